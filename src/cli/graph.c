#include "cli/compile.h"
#include "cli/compose.h"
#include "cli/diagram.h"
#include "program/chart.h"

enum { FORMAT, CHART, ENTITY, OUTPUT };

static bool is_named(const chart_def *chart, const char *name)
{
    return chart->original == chart && chart->spec->name && same_name(chart->spec->name, name);
}

static exit_status list_choices(const diagram *drawn, const char *complaint)
{
    const program *source = drawn->program;
    text choices = {.allocator = &drawn->memory->allocator};
    for (uint32_t i = 0; i < source->chart_count; i++) {
        const char *name = source->charts[i]->spec->name;
        if (name && *name && is_named(source->charts[i], name)) {
            imp_text_printf(&choices, "\n  --chart %s", name);
        }
    }
    for (uint32_t i = 0; i < source->entity_count; i++) {
        imp_text_printf(&choices, "\n  --entity %s", source->entities[i].name);
    }
    return choices.bytes.count > 0
               ? imp_input_error("%s; the choices are:%s", complaint, imp_text_string(&choices))
               : imp_input_error("the program has no entity, so there is nothing to draw");
}

/* A goal may have several behaviors, so a name may have several charts. */
static exit_status draw_charts(diagram *drawn, const char *name)
{
    const program *source = drawn->program;
    uint32_t count = 0;
    for (uint32_t i = 0; i < source->chart_count; i++) {
        count += is_named(source->charts[i], name);
    }
    if (count == 0) {
        return list_choices(drawn, imp_format(drawn->memory, "there is no chart '%s'", name));
    }
    drawn->root.title = name;
    for (uint32_t i = 0; i < source->chart_count; i++) {
        const chart_def *each = source->charts[i];
        if (is_named(each, name)) {
            location where = each->spec->where;
            const char *place = imp_format(drawn->memory, "%s:%u", source->files[where.file].path,
                                           (unsigned)where.line);
            node *frame =
                count > 1 ? imp_add_node(drawn, &drawn->root, FIGURE_BOX, place) : &drawn->root;
            imp_draw_chart(drawn, frame, imp_latest_form(source, each));
        }
    }
    return EXIT_OK;
}

static exit_status draw_entity(diagram *drawn, const char *name)
{
    for (uint32_t i = 0; i < drawn->program->entity_count; i++) {
        if (same_name(drawn->program->entities[i].name, name)) {
            drawn->root.title = name;
            imp_draw_goals(drawn, &drawn->program->entities[i]);
            return EXIT_OK;
        }
    }
    return list_choices(drawn, imp_format(drawn->memory, "there is no entity '%s'", name));
}

/* Not counting those that are invoked. NULL unless there is exactly one. */
static const chart_def *only_chart(const program *source)
{
    const chart_def *found = NULL;
    for (uint32_t i = 0; i < source->entity_count; i++) {
        for (uint32_t j = 0; j < source->entities[i].behavior_count; j++) {
            const chart_def *each = source->entities[i].behaviors[j].chart;
            if (each && found) {
                return NULL;
            }
            found = each ? each : found;
        }
    }
    return found;
}

static exit_status draw(diagram *drawn, const invocation *call)
{
    if (call->values[CHART]) {
        return draw_charts(drawn, call->values[CHART]);
    }
    if (call->values[ENTITY]) {
        return draw_entity(drawn, call->values[ENTITY]);
    }
    const chart_def *only = only_chart(drawn->program);
    if (only) {
        drawn->root.title = only->spec->name ? only->spec->name : "";
        imp_draw_chart(drawn, &drawn->root, imp_latest_form(drawn->program, only));
        return EXIT_OK;
    }
    return drawn->program->entity_count == 1 ? draw_entity(drawn, drawn->program->entities[0].name)
                                             : list_choices(drawn, "say what to draw");
}

static const char *format_of(const invocation *call)
{
    const char *extension = call->values[OUTPUT] ? strrchr(call->values[OUTPUT], '.') : NULL;
    if (call->values[FORMAT]) {
        return call->values[FORMAT];
    }
    return extension && same_name(extension, ".mmd") ? "mermaid" : "dot";
}

static exit_status compose_graph(const invocation *call, const program *compiled, arena *memory,
                                 text *out)
{
    diagram drawn = {.memory = memory, .program = compiled};
    exit_status status = draw(&drawn, call);
    if (status == EXIT_OK) {
        (same_name(format_of(call), "dot") ? imp_write_dot : imp_write_mermaid)(out, &drawn);
    }
    return status;
}

static exit_status graph(const invocation *call)
{
    const char *format = format_of(call);
    if (!same_name(format, "dot") && !same_name(format, "mermaid")) {
        return imp_usage_error(call->command, "'--format' takes dot or mermaid, not '%s'", format);
    }
    if (call->values[CHART] && call->values[ENTITY]) {
        return imp_usage_error(call->command, "give '--chart' or '--entity', not both");
    }
    return imp_compose(call, "a graph", call->values[OUTPUT], compose_graph);
}

const command imp_graph_command = {
    .name = "graph",
    .synopsis = "FILE... [--format dot|mermaid] [--chart NAME | --entity NAME] [-o FILE]",
    .summary = "draw a chart, or an entity's goals, for Graphviz or Mermaid",
    .description =
        "Draws a chart's states and transitions, or an entity's goals, behaviors and acts. By\n"
        "default that is the program's only chart, or else its only entity. Files that are\n"
        "patches are applied first, in order. For a picture:\n"
        "  impel graph guard.abl | dot -Tsvg >guard.svg",
    .options = {[FORMAT] = {.name = "--format",
                            .value_name = "F",
                            .help = "dot or mermaid (default dot; mermaid for -o NAME.mmd)"},
                [CHART] = {.name = "--chart", .value_name = "NAME", .help = "draw this chart"},
                [ENTITY] = {.name = "--entity",
                            .value_name = "NAME",
                            .help = "draw the goals of this entity"},
                [OUTPUT] = {.name = "--output",
                            .short_name = "-o",
                            .value_name = "FILE",
                            .help = "write there instead of to standard output"}},
    .run = graph};
