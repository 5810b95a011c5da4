#include "trace/scribe.h"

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
                      .where = {start->file, start->line, start->column},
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
    return noted;
}

static noted_decision note_message(scribe *self, const out_message *said)
{
    payload words = PAYLOAD_OF(said);
    noted_decision noted = {.kind = said->kind == IMPEL_PRINT    ? IMPEL_DECISION_PRINT
                                    : said->kind == IMPEL_NOTICE ? IMPEL_DECISION_NOTICE
                                                                 : IMPEL_DECISION_FAULT,
                            .agent = find_by_number(&self->troupe.by_id, said->agent),
                            .where = {said->file, said->line, said->column}};
    noted.record = imp_scribe_record(self, imp_decision_words.words[noted.kind],
                                     imp_scribe_value(self, KIND_STRING, &words));
    add_string(self, noted.record, "agent", noted.agent->name);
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
        break;
    }
    return note_message(self, (const out_message *)decided);
}
