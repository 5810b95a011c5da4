#include "explain/words.h"

#include "lang/unicode.h"
#include "memory/array.h"
#include "plan/charts.h"
#include "plan/teams.h"

#include <inttypes.h>

void imp_say_place(text *out, const agent *owner, location where)
{
    imp_text_printf(out, "%s:%u", owner->mind.image->program->files[where.file].path,
                    (unsigned)where.line);
}

static void say_body(text *out, const step *body)
{
    const chart_def *def = imp_chart_def(imp_chart_of(body->parent));
    const state_def *owner = def->states;
    while (owner < def->states + def->state_count && owner->spec->body != body->def) {
        owner++;
    }
    bool is_named = owner < def->states + def->state_count && *owner->name;
    imp_text_printf(out, "the body of %s%s", is_named ? "state " : "a state",
                    is_named ? owner->name : "");
}

void imp_say_step(text *out, const agent *owner, const step *said)
{
    static const char *const kinds[] = {[STEP_GOAL] = "goal ",    [STEP_BLOCK] = "block",
                                        [STEP_IF] = "if",         [STEP_SPAWN] = "spawngoal ",
                                        [STEP_ACT] = "act ",      [STEP_MENTAL] = "mental_act",
                                        [STEP_WAIT] = "wait",     [STEP_SUCCEED] = "succeed_step",
                                        [STEP_FAIL] = "fail_step"};
    const char *name = imp_step_name(said->def);
    bool is_joint = said->def->kind == STEP_GOAL && said->def->goal->is_joint;
    if (as_chart(said->parent) && is_state_body(said)) {
        say_body(out, said);
    } else {
        imp_text_printf(out, "%s%s%s", is_joint ? "joint " : "", kinds[said->def->kind],
                        name ? name : "");
    }
    imp_text_printf(out, " (");
    if (request_of(said)) {
        imp_text_printf(out, "from the game");
    } else if (said->is_spawned && said->def->kind == STEP_ACT) {
        imp_text_printf(out, "from an action"); /* its step has only the place of its declaration */
    } else if (member_of(said) && !is_initiator(member_of(said))) {
        imp_text_printf(out, "from ");
        imp_say_agent(out, member_of(said)->team->members[0].agent);
    } else {
        imp_say_place(out, owner, said->def->where);
    }
    imp_text_printf(out, ")");
}

void imp_say_behavior(text *out, const agent *owner, const behavior_def *said)
{
    imp_text_printf(out, "%s%s (", said->name ? "behavior " : "block",
                    said->name ? said->name : "");
    imp_say_place(out, owner, said->where);
    if (said->specificity != 0) {
        imp_text_printf(out, ", specificity %d", (int)said->specificity);
    }
    imp_text_printf(out, ")");
}

static void say_role(text *out, const char *memory_name)
{
    imp_text_append(out, memory_name, strlen(memory_name) - strlen(ROLE_SUFFIX));
}

void imp_say_team(text *out, const program *source, const behavior_def *joint)
{
    for (uint32_t i = 0; i < joint->team_size; i++) {
        imp_text_printf(out, "%s", i ? ", " : "");
        say_role(out, source->memory_names[joint->team[i]]);
    }
}

void imp_say_agent(text *out, const agent *said)
{
    if (said) {
        say_role(out, said->mind.memory.role->name);
    } else {
        imp_text_printf(out, "a teammate that is gone");
    }
}

/* The name of a transformation has an arrow of its own. */
static void say_end(text *out, const char *before, const char *state)
{
    const char *quote = strstr(state, "->") ? "\"" : "";
    imp_text_printf(out, "%s%s%s%s", before, quote, state, quote);
}

void imp_say_row(text *out, const char *source, const transition_spec *said)
{
    if (!source) {
        source = said->from_each_child ? "" : said->source.name;
    }
    say_end(out, "", *source ? source : "*");
    for (uint32_t i = 0; i < said->joined.count; i++) {
        say_end(out, " & ", said->joined.items[i].name);
    }
    for (uint32_t i = 0; i < said->targets.count; i++) {
        say_end(out, i ? ", " : " -> ", said->targets.items[i].name);
    }
    imp_text_printf(out, "%s", said->targets.count == 0 ? " (stays)" : "");
    if (said->label && *said->label) {
        bool needs_on = said->trigger != TRIGGER_NONE && said->trigger != TRIGGER_TIME;
        imp_text_printf(out, " %s%s", needs_on ? "on " : "", said->label);
    }
}

static void say_string(text *out, const char *bytes, size_t length)
{
    enum { LONGEST = 60 };
    imp_text_printf(out, "\"");
    for (size_t i = 0; i < length; i++) {
        char byte = bytes[i];
        if (i >= LONGEST && !continues_character(byte)) {
            imp_text_printf(out, "...");
            break;
        }
        if (byte == '"' || byte == '\\' || byte == '\n') {
            imp_text_printf(out, "\\%c", byte == '\n' ? 'n' : byte);
        } else if ((unsigned char)byte < ' ') {
            imp_text_printf(out, "\\u%04x", (unsigned)byte);
        } else {
            imp_text_append(out, &byte, 1);
        }
    }
    imp_text_printf(out, "\"");
}

void imp_say_value(text *out, value_kind kind, cell value)
{
    if (kind != KIND_STRING && kind_is_plain(kind)) {
        char digits[NUMBER_TEXT_SIZE];
        imp_text_append(out, digits, imp_format_cell(kind, value, digits));
    } else if (!value.ref) {
        imp_text_printf(out, "null");
    } else if (kind == KIND_WME) {
        const wme *said = value.ref;
        imp_text_printf(out, "%s#%" PRIu64, said->type->name, said->serial);
    } else if (kind == KIND_RANDOM) {
        imp_text_printf(out, "a Random");
    } else if (((const object *)value.ref)->kind != OBJECT_STRING) {
        imp_describe_object(out, value.ref);
    } else {
        const string *said = value.ref;
        say_string(out, said->bytes, said->length);
    }
}

void imp_say_values(text *out, const shape *layout, const cell *values)
{
    imp_text_printf(out, "(");
    for (uint32_t i = 0; i < layout->slot_count; i++) {
        imp_text_printf(out, "%s", i ? ", " : "");
        imp_say_value(out, layout->slots[i].kind, values[i]);
    }
    imp_text_printf(out, ")");
}

static void say_tagged(text *out, const string *data)
{
    payload rest = {data->bytes, data->bytes + data->length};
    for (const char *separator = "("; rest.at < rest.end; separator = ", ") {
        value_kind kind = (value_kind)payload_cell(&rest).i;
        imp_text_printf(out, "%s", separator);
        if (kind != KIND_STRING) {
            imp_say_value(out, kind, payload_cell(&rest));
            continue;
        }
        frame_text said = imp_payload_text(&rest);
        if (said.bytes) {
            say_string(out, said.bytes, said.length);
        } else {
            imp_text_printf(out, "null");
        }
    }
    imp_text_printf(out, ")");
}

void imp_say_event(text *out, const queued_event *said)
{
    imp_text_printf(out, "event %s", event_name(said));
    if (said->declared) {
        imp_say_values(out, &said->declared->type->fields, said->declared->fields);
    } else if (said->data && said->data_is_text) {
        imp_text_printf(out, " with ");
        say_string(out, said->data->bytes, said->data->length);
    } else if (said->data && said->data->length > 0) {
        say_tagged(out, said->data);
    }
}

/* Of the clause's first pattern. */
static uint32_t memory_of(const routine *test, const clause *item)
{
    for (uint32_t i = item->first; i < item->end; i++) {
        if (test->code[i].op == OP_FIRST) {
            return test->patterns[test->code[i].b].memory;
        }
    }
    return OWN_MEMORY;
}

void imp_say_test(text *out, const agent *owner, const routine *test)
{
    imp_text_printf(out, "{");
    for (const clause *item = test->clauses; item < test->clauses + test->clause_count; item++) {
        imp_text_printf(out, " %s", item->text);
        if (memory_of(test, item) != OWN_MEMORY) {
            imp_text_printf(out, " in %s",
                            owner->mind.image->program->memory_names[memory_of(test, item)]);
        }
    }
    imp_text_printf(out, " }");
}

void imp_say_time(text *out, impel_time time)
{
    imp_text_printf(out, "%" PRId64, time / IMPEL_MS(1));
    if (time % IMPEL_MS(1) != 0) {
        imp_text_printf(out, ".%03d", (int)(time % IMPEL_MS(1)));
    }
    imp_text_printf(out, " ms");
}
