#include "trace/scribe.h"

#include "base/files.h"
#include "program/chart.h"

void imp_scribe_init(scribe *self, const impel_allocator *allocator, const catalog *types)
{
    imp_troupe_init(&self->troupe, allocator);
    imp_arena_init(&self->page, allocator);
    self->catalog = types;
}

void imp_scribe_free(scribe *self)
{
    imp_troupe_free(&self->troupe);
    imp_arena_free(&self->page);
}

void imp_scribe_guard(scribe *self, jmp_buf *on_failure)
{
    self->troupe.pool.on_failure = on_failure;
    self->page.on_failure = on_failure;
}

json *imp_scribe_record(scribe *self, const char *kind, json *subject)
{
    json *made = imp_json_object(&self->page);
    imp_json_add(made, kind, subject);
    return made;
}

json *imp_scribe_errand(scribe *self, const char *kind, const errand *subject)
{
    json *made = imp_scribe_record(self, kind, imp_json_string(&self->page, subject->name));
    add_string(self, made, "agent", subject->owner->name);
    if (subject->number) {
        add_unsigned(self, made, "number", subject->number);
    }
    return made;
}

/* Values. */

json *imp_scribe_id(scribe *self, uint64_t agent_id)
{
    char *printed = ARENA_ARRAY(&self->page, char, NUMBER_TEXT_SIZE);
    imp_format_cell(KIND_AGENT, bits_cell(agent_id), printed);
    return imp_json_string(&self->page, printed);
}

static json *agent_value(scribe *self, uint64_t id)
{
    const character *known = find_by_number(&self->troupe.by_id, id);
    return known ? imp_json_string(&self->page, known->name) : imp_scribe_id(self, id);
}

/* An argument has its fields. A WME that one of those refers to does not. */
static json *wme_value(scribe *self, uint64_t type_id, payload *from, bool has_fields)
{
    const wme_type *type = self->catalog->types.items[type_id - 1];
    json *made = imp_scribe_record(self, "wme", imp_json_string(&self->page, type->name));
    add_unsigned(self, made, "serial", payload_cell(from).bits);
    json *fields = has_fields ? imp_json_add(made, "fields", imp_json_object(&self->page)) : NULL;
    for (uint32_t i = 0; fields && i < type->fields.slot_count; i++) {
        const slot_def *slot = &type->fields.slots[i];
        if (slot->kind <= KIND_WME) {
            imp_json_add(fields, slot->name, imp_scribe_value(self, slot->kind, from));
        }
    }
    return made;
}

static json *take_value(scribe *self, value_kind kind, payload *from, bool has_fields)
{
    arena *page = &self->page;
    if (kind == KIND_STRING) {
        frame_text given = imp_payload_text(from);
        return imp_json_text(page, given.bytes, given.length);
    }
    cell value = payload_cell(from);
    switch (kind) {
    case KIND_BOOL:
        return imp_json_bool(page, value.i != 0);
    case KIND_INT:
    case KIND_LONG:
        return imp_json_integer(page, value.i);
    case KIND_FLOAT:
    case KIND_DOUBLE:
        return imp_json_real(page, value.d, kind == KIND_FLOAT);
    case KIND_HANDLE:
        return value.bits ? imp_json_unsigned(page, value.bits) : imp_json_null(page);
    case KIND_AGENT:
        return value.bits ? agent_value(self, value.bits) : imp_json_null(page);
    default:
        return value.bits ? wme_value(self, value.bits, from, has_fields) : imp_json_null(page);
    }
}

json *imp_scribe_value(scribe *self, value_kind kind, payload *from)
{
    return take_value(self, kind, from, false);
}

json *imp_scribe_arguments(scribe *self, const shape *parameters, payload from)
{
    json *made = imp_json_array(&self->page);
    for (uint32_t i = 0; i < parameters->slot_count; i++) {
        imp_json_add(made, NULL, take_value(self, parameters->slots[i].kind, &from, true));
    }
    return made;
}

json *imp_scribe_fields(scribe *self, const shape *fields, payload from)
{
    json *made = imp_json_object(&self->page);
    for (uint32_t i = 0; i < fields->slot_count; i++) {
        const slot_def *slot = &fields->slots[i];
        if (kind_is_plain(slot->kind)) {
            imp_json_add(made, slot->name, imp_scribe_value(self, slot->kind, &from));
        }
    }
    return made;
}

void imp_scribe_tagged(scribe *self, json *to, payload from)
{
    json *types = imp_json_add(to, "types", imp_json_array(&self->page));
    json *args = imp_json_add(to, "args", imp_json_array(&self->page));
    while (from.at < from.end) {
        value_kind kind = (value_kind)payload_cell(&from).i;
        add_string(self, types, NULL, imp_kind_name(kind));
        imp_json_add(args, NULL, imp_scribe_value(self, kind, &from));
    }
}

void imp_scribe_data(scribe *self, json *to, bool is_text, payload from)
{
    if (is_text) {
        imp_json_add(to, "text", imp_scribe_value(self, KIND_STRING, &from));
    } else if (from.at < from.end) {
        imp_scribe_tagged(self, to, from);
    }
}

void imp_scribe_result(scribe *self, json *to, const program *source, const act_def *act,
                       payload from)
{
    const shape *fields = imp_result_fields(source, act);
    if (fields) {
        imp_json_add(to, "result", imp_scribe_fields(self, fields, from));
    } else if (act->result_count > 0) {
        imp_json_add(to, "result", imp_scribe_value(self, act->result.kind, &from));
    }
}

/* Decisions. */

/* The base name of the file, unless another of the program's has it too. */
static const char *short_path(const program *source, uint32_t file)
{
    const char *path = source->files[file].path;
    const char *name = imp_base_name(path);
    for (uint32_t i = 0; i < source->file_count; i++) {
        if (i != file && strcmp(imp_base_name(source->files[i].path), name) == 0) {
            return path;
        }
    }
    return name;
}

static void add_location(scribe *self, const noted_decision *noted)
{
    text at = {.allocator = &self->page.allocator};
    imp_text_printf(&at, "%s:%u", short_path(noted->agent->program, noted->where.file),
                    (unsigned)noted->where.line);
    add_string(self, noted->record, "at", imp_text_string(&at));
}

static noted_decision note_errand(scribe *self, impel_decision_kind kind, const errand *subject)
{
    return (noted_decision){.kind = kind,
                            .record =
                                imp_scribe_errand(self, imp_decision_words.words[kind], subject),
                            .agent = subject->owner,
                            .errand = subject->number ? subject : NULL,
                            .act = subject->act,
                            .where = subject->where};
}

static noted_decision note_start(scribe *self, const out_start *start)
{
    character *owner = find_by_number(&self->troupe.by_id, start->agent);
    const act_def *act = &owner->entity->acts[start->index];
    errand started = {.id = start->act,
                      .name = act->name,
                      .act = act,
                      .where = {.file = start->file, .line = start->line},
                      .owner = owner};
    noted_decision noted =
        note_errand(self, IMPEL_DECISION_START,
                    start->act ? imp_troupe_begin(&self->troupe, started) : &started);
    imp_json_add(noted.record, "args",
                 imp_scribe_arguments(self, &act->parameters, PAYLOAD_OF(start)));
    add_location(self, &noted);
    return noted;
}

static noted_decision note_abort(scribe *self, const out_abort *order)
{
    errand *aborted = find_by_number(&self->troupe.acts.by_id, order->act);
    imp_troupe_end(&self->troupe, aborted);
    noted_decision noted = note_errand(self, IMPEL_DECISION_ABORT, aborted);
    add_location(self, &noted);
    return noted;
}

static noted_decision note_goal_end(scribe *self, const out_goal_end *end)
{
    errand *goal = find_by_number(&self->troupe.goals.by_id, end->request);
    imp_troupe_end(&self->troupe, goal);
    noted_decision noted = note_errand(self, IMPEL_DECISION_GOAL_END, goal);
    add_string(self, noted.record, "outcome", imp_outcome_words.words[end->outcome]);
    payload rest = PAYLOAD_OF(end);
    if (rest.at < rest.end) {
        imp_json_add(noted.record, "reason", imp_scribe_value(self, KIND_STRING, &rest));
    }
    return noted;
}

static noted_decision note(scribe *self, impel_decision_kind kind, uint64_t agent_id, json *subject)
{
    noted_decision noted = {.kind = kind,
                            .record =
                                imp_scribe_record(self, imp_decision_words.words[kind], subject),
                            .agent = find_by_number(&self->troupe.by_id, agent_id)};
    add_string(self, noted.record, "agent", noted.agent->name);
    return noted;
}

static noted_decision note_message(scribe *self, const out_message *said)
{
    static const impel_decision_kind kinds[] = {[IMPEL_MESSAGE_PRINT] = IMPEL_DECISION_PRINT,
                                                [IMPEL_MESSAGE_WARNING] = IMPEL_DECISION_NOTICE,
                                                [IMPEL_MESSAGE_NOTICE] = IMPEL_DECISION_NOTICE,
                                                [IMPEL_MESSAGE_FAULT] = IMPEL_DECISION_FAULT,
                                                [IMPEL_MESSAGE_LIMIT] = IMPEL_DECISION_FAULT,
                                                [IMPEL_MESSAGE_LOG] = IMPEL_DECISION_LOG};
    payload words = PAYLOAD_OF(said);
    noted_decision noted =
        note(self, kinds[said->kind], said->agent, imp_scribe_value(self, KIND_STRING, &words));
    noted.where = (location){said->file, said->line, said->column};
    add_location(self, &noted);
    return noted;
}

static noted_decision note_event(scribe *self, const out_event *heard)
{
    self->latest_event = heard;
    if (heard->is_taken) {
        return (noted_decision){0};
    }
    payload rest = PAYLOAD_OF(heard);
    noted_decision noted = note(self, IMPEL_DECISION_IGNORED, heard->agent,
                                imp_scribe_value(self, KIND_STRING, &rest));
    imp_scribe_data(self, noted.record, heard->is_text, rest);
    return noted;
}

static noted_decision note_state(scribe *self, const out_state *change)
{
    if (!change->is_entered) {
        return (noted_decision){0};
    }
    const character *owner = find_by_number(&self->troupe.by_id, change->agent);
    const chart_def *def = owner->program->charts[change->chart];
    const state_def *state = &def->states[change->state];
    noted_decision noted =
        note(self, IMPEL_DECISION_STATE, change->agent, imp_json_string(&self->page, state->name));
    add_string(self, noted.record, "chart", def->spec->name);
    if (change->cause >= FIRST_TOPIC) {
        add_string(self, noted.record, "on", def->numbered[change->cause - FIRST_TOPIC]->name);
    } else if (change->cause == LATEST_OUT_EVENT) {
        payload cause = PAYLOAD_OF(self->latest_event);
        imp_json_add(noted.record, "on", imp_scribe_value(self, KIND_STRING, &cause));
    }
    noted.where = state->spec->where;
    add_location(self, &noted);
    return noted;
}

noted_decision imp_scribe_decision(scribe *self, const record *decided)
{
    switch ((output_kind)decided->kind) {
    case OUT_START:
        return note_start(self, (const out_start *)decided);
    case OUT_ABORT:
        return note_abort(self, (const out_abort *)decided);
    case OUT_GOAL_END:
        return note_goal_end(self, (const out_goal_end *)decided);
    case OUT_MESSAGE:
        return note_message(self, (const out_message *)decided);
    case OUT_EVENT:
        return note_event(self, (const out_event *)decided);
    case OUT_STATE:
        return note_state(self, (const out_state *)decided);
    case OUT_CALL:
        break;
    }
    return (noted_decision){0};
}

/* Calls. */

static payload call_arguments_of(const out_call *call)
{
    const char *start = (const char *)(call + 1);
    return (payload){start, start + call->argument_bytes};
}

json *imp_scribe_question(scribe *self, const program *source, const out_call *call)
{
    const character *caller = find_by_number(&self->troupe.by_id, call->agent);
    const function_def *def = &source->functions[call->function];
    json *made = imp_scribe_record(self, "call", imp_json_string(&self->page, def->name));
    add_string(self, made, "agent", caller->name);
    imp_json_add(made, "args",
                 imp_scribe_arguments(self, &def->parameters, call_arguments_of(call)));
    return made;
}

json *imp_scribe_call(scribe *self, const out_call *call)
{
    const program *source =
        ((const character *)find_by_number(&self->troupe.by_id, call->agent))->program;
    json *made = imp_scribe_question(self, source, call);
    payload rest = {call_arguments_of(call).end, PAYLOAD_OF(call).end};
    if (call->has_failed) {
        imp_json_add(made, "reason", imp_scribe_value(self, KIND_STRING, &rest));
    } else {
        imp_scribe_result(self, made, source, &source->functions[call->function], rest);
    }
    return made;
}
