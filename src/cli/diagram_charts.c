/* A chart as a diagram, much as UML draws one. */
#include "cli/diagram.h"
#include "program/branches.h"
#include "program/chart.h"

typedef struct drawn_state {
    node *node;
    node *stand_in;  /* inside it, for the edges between it and its own descendants */
    node *any_child; /* for `*` */
} drawn_state;

typedef struct chart_drawing {
    diagram *diagram;
    const chart_def *chart;
    drawn_state *states;
    table transitions; /* the specs that have been drawn */
} chart_drawing;

static void add_note(chart_drawing *self, uint32_t state, const char *note)
{
    APPEND(self->diagram->memory, &self->states[state].node->notes, note);
}

/* As in "cooldown 4s", or the bare word if the time is computed. */
static void write_timed(text *out, const char *word, const routine *duration)
{
    imp_text_printf(out, "%s", word);
    if (duration && duration->length == 2 && duration->code[0].op == OP_INTEGER) {
        int milliseconds = (int32_t)wide_operand(duration->code[0]);
        bool is_in_seconds = milliseconds % 1000 == 0;
        imp_text_printf(out, is_in_seconds ? " %ds" : " %dms",
                        is_in_seconds ? milliseconds / 1000 : milliseconds);
    }
}

/* States. */

static figure figure_of(const chart_def *chart, const state_def *state)
{
    const state_spec *spec = state->spec;
    if (spec->kind == STATE_FINAL) {
        return spec->fails ? FIGURE_FAILURE : FIGURE_SUCCESS;
    }
    if (spec->kind == STATE_SHALLOW_HISTORY || spec->kind == STATE_DEEP_HISTORY) {
        return FIGURE_HISTORY;
    }
    if (spec->leaving) {
        return FIGURE_PASSAGE;
    }
    return chart->states[state->parent].spec->kind == STATE_PARALLEL ? FIGURE_REGION : FIGURE_BOX;
}

/* The recursion follows the blocks in the source, which nest to a limit. */
static void list_steps(text *out, const behavior_def *block)
{
    for (uint32_t i = 0; block && i < block->step_count; i++) {
        const step_def *each = &block->steps[i];
        const char *separator = out->bytes.count ? ", " : "do: ";
        if (imp_step_name(each)) {
            imp_text_printf(out, "%s%s%s", separator, each->kind == STEP_ACT ? "act " : "",
                            imp_step_name(each));
        } else if (each->kind == STEP_WAIT) {
            imp_text_printf(out, "%s", separator);
            write_timed(out, "wait", each->code);
        }
        FOR_EACH_BRANCH (branch, each) {
            list_steps(out, branch->body);
            list_steps(out, last_else_of(branch));
        }
    }
}

static void note_activities(chart_drawing *self, uint32_t index)
{
    arena *memory = self->diagram->memory;
    const state_spec *spec = self->chart->states[index].spec;
    text steps = {.allocator = &memory->allocator};
    list_steps(&steps, spec->body ? spec->body->body : NULL);
    for (uint32_t i = 0; i < spec->invoke_count; i++) {
        const invoke_spec *each = &spec->invokes[i];
        const char *name = each->source.literal ? each->source.literal : each->id;
        if (each->body) {
            list_steps(&steps, each->body->body);
        } else {
            add_note(self, index, imp_format(memory, "invoke: %s", name ? name : "a chart"));
        }
    }
    if (steps.bytes.count > 0) {
        add_note(self, index, imp_text_string(&steps));
    }
}

static void draw_state(chart_drawing *self, uint32_t index)
{
    const state_def *state = &self->chart->states[index];
    const state_spec *spec = state->spec;
    figure form = figure_of(self->chart, state);
    const char *title = form != FIGURE_HISTORY             ? spec->name
                        : spec->kind == STATE_DEEP_HISTORY ? "H*"
                                                           : "H";
    if (spec->kind == STATE_PARALLEL) {
        title = imp_format(self->diagram->memory, "%s (parallel)", title);
    }
    self->states[index].node =
        imp_add_node(self->diagram, self->states[state->parent].node, form, title);
    if (form == FIGURE_HISTORY && !same_name(spec->name, title)) {
        add_note(self, index, spec->name);
    } else if (form == FIGURE_FAILURE) {
        add_note(self, index, "fails");
    }
}

static void note_abilities(chart_drawing *self)
{
    text *lists = ARENA_ARRAY(self->diagram->memory, text, self->chart->state_count);
    for (uint32_t i = 0; i < self->chart->ability_count; i++) {
        const ability_def *each = &self->chart->abilities[i];
        text *list = &lists[each->state];
        list->allocator = &self->diagram->memory->allocator;
        imp_text_printf(list, "%s%s", list->bytes.count ? ", " : "can: ", each->spec->name);
        if (each->spec->guard) {
            imp_text_printf(list, " when %s", each->spec->guard->text);
        }
        imp_text_printf(list, "%s", each->is_disabled ? " (disabled)" : "");
    }
    for (uint32_t i = 0; i < self->chart->state_count; i++) {
        if (lists[i].bytes.count > 0) {
            add_note(self, i, imp_text_string(&lists[i]));
        }
    }
}

/* Transitions. */

/* Whether `outer` is drawn as a frame, and `inner` is that or lies in it. */
static bool contains(const chart_drawing *self, uint32_t outer, uint32_t inner)
{
    return outer == inner ? !self->chart->states[outer].is_atomic
                          : state_holds(self->chart, outer, inner);
}

static node *node_within(chart_drawing *self, uint32_t state, node **kept, const char *title)
{
    if (!*kept) {
        *kept = imp_add_node(self->diagram, self->states[state].node, FIGURE_PASSAGE, title);
    }
    return *kept;
}

/* Neither format can draw an edge between a box and something inside it. */
static const node *end_at(chart_drawing *self, uint32_t state, bool from_within)
{
    const char *name = state == 0 ? "*" : self->chart->states[state].spec->name;
    return from_within || state == 0 ? node_within(self, state, &self->states[state].stand_in, name)
                                     : self->states[state].node;
}

static uint32_t common_ancestor(const chart_drawing *self, uint32_t outer, const uint32_t *states,
                                uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        while (outer != 0 && !state_holds(self->chart, outer, states[i])) {
            outer = self->chart->states[outer].parent;
        }
    }
    return outer;
}

static void draw_through_bar(chart_drawing *self, const transition_def *drawn, const node *source,
                             const char *label)
{
    const transition_spec *spec = drawn->spec;
    uint32_t home = common_ancestor(self, drawn->source, &drawn->source, 1);
    home = common_ancestor(self, home, drawn->joined, spec->joined.count);
    home = common_ancestor(self, home, drawn->targets, spec->targets.count);
    const node *bar = imp_add_node(self->diagram, self->states[home].node, FIGURE_BAR, "");
    bool is_join = spec->joined.count > 0;
    imp_add_edge(self->diagram, source, bar, is_join ? "" : label);
    for (uint32_t i = 0; i < spec->joined.count; i++) {
        imp_add_edge(self->diagram, self->states[drawn->joined[i]].node, bar, "");
    }
    for (uint32_t i = 0; i < spec->targets.count; i++) {
        imp_add_edge(self->diagram, bar, self->states[drawn->targets[i]].node,
                     is_join && i == 0 ? label : "");
    }
}

static const char *label_of(arena *memory, const transition_spec *spec)
{
    text label = {.allocator = &memory->allocator};
    imp_text_printf(&label, "%s", spec->label ? spec->label : "");
    if (spec->affordable) {
        imp_text_printf(&label, "%scost %s", label.bytes.count ? "; " : "", spec->affordable->text);
    }
    if (spec->cooldown) {
        write_timed(&label, label.bytes.count ? "; cooldown" : "cooldown", spec->cooldown);
    }
    return imp_text_string(&label);
}

static void draw_transition(chart_drawing *self, const transition_def *drawn)
{
    const transition_spec *spec = drawn->spec;
    const char *label = label_of(self->diagram->memory, spec);
    uint32_t source =
        spec->from_each_child ? self->chart->states[drawn->source].parent : drawn->source;
    if (spec->targets.count == 0) {
        add_note(self, source,
                 imp_format(self->diagram->memory, "%s%s",
                            spec->trigger == TRIGGER_EVENT ? "on " : "", label));
        return;
    }
    bool has_bar = spec->targets.count > 1 || spec->joined.count > 0;
    const node *from =
        spec->from_each_child
            ? node_within(self, source, &self->states[source].any_child, "*")
            : end_at(self, source, !has_bar && contains(self, source, drawn->targets[0]));
    if (has_bar) {
        draw_through_bar(self, drawn, from, label);
    } else {
        imp_add_edge(self->diagram, from,
                     end_at(self, drawn->targets[0], contains(self, drawn->targets[0], source)),
                     label);
    }
}

/* A `*` row is a transition of each child, and is drawn once. */
static void draw_transitions(chart_drawing *self, const state_def *source)
{
    for (uint32_t i = 0; i < source->transition_count; i++) {
        const transition_def *each = &source->transitions[i];
        uint64_t hash = imp_hash_number((uintptr_t)each->spec);
        if (!imp_table_find(&self->transitions, hash, NULL, NULL)) {
            (void)imp_table_add(&self->transitions, &self->diagram->memory->allocator, hash,
                                (void *)each);
            draw_transition(self, each);
        }
    }
}

static void draw_defaults(chart_drawing *self, uint32_t index)
{
    const state_def *state = &self->chart->states[index];
    const node *own = self->states[index].node;
    for (uint32_t i = 0; state->spec->kind != STATE_PARALLEL && i < state->initial_count; i++) {
        const node *target = self->states[state->initial[i]].node;
        if (own->figure == FIGURE_HISTORY) {
            imp_add_dashed_edge(self->diagram, own, target, "");
        } else {
            imp_add_edge(self->diagram, own->children.items[0], target, "");
        }
    }
}

void imp_draw_chart(diagram *self, node *parent, const chart_def *chart)
{
    chart_drawing drawing = {.diagram = self,
                             .chart = chart,
                             .states = ARENA_ARRAY(self->memory, drawn_state, chart->state_count)};
    drawing.states[0].node = parent;
    for (uint32_t i = 0; i < chart->state_count; i++) {
        if (i > 0) {
            draw_state(&drawing, i);
        }
        note_activities(&drawing, i);
        if (chart->states[i].spec->kind == STATE_PLAIN && chart->states[i].initial_count > 0) {
            imp_add_node(self, drawing.states[i].node, FIGURE_START, "");
        }
    }
    note_abilities(&drawing);
    for (uint32_t i = 0; i < chart->state_count; i++) {
        draw_defaults(&drawing, i);
        draw_transitions(&drawing, &chart->states[i]);
    }
}
