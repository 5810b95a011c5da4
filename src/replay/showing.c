#include "replay/showing.h"

#include "api/arguments.h"
#include "api/values.h"
#include "memory/directory.h"

#include <stdlib.h>

static void say(text *out, const char *words)
{
    imp_text_append(out, words, strlen(words));
}

/* Without the quotes. */
static void say_bare(text *out, const json *value)
{
    if (cJSON_IsString(value) || json_is_number(value)) {
        say(out, value->valuestring);
    } else if (value) {
        imp_json_print(out, value);
    }
}

static void say_value(text *out, const json *value, bool may_be_string)
{
    const json *type = json_get(value, "wme");
    const json *fields = json_get(value, "fields");
    if (!type && may_be_string) {
        imp_json_print(out, value);
        return;
    }
    say_bare(out, type ? type : value);
    if (type && cJSON_IsObject(fields)) {
        say(out, "{");
        JSON_FOR_EACH(field, fields)
        {
            imp_text_printf(out, "%s%s: ", field == fields->child ? "" : ", ", field->string);
            say_value(out, field, true);
        }
        say(out, "}");
    }
}

void imp_say_arguments(text *out, const json *arguments, const act_def *act)
{
    uint32_t slot = 0;
    say(out, "(");
    JSON_FOR_EACH(argument, arguments)
    {
        bool is_known = act && slot < act->parameters.slot_count;
        say(out, slot > 0 ? ", " : "");
        say_value(out, argument, !is_known || act->parameters.slots[slot].kind == KIND_STRING);
        slot++;
    }
    say(out, ")");
}

void imp_say_decision(text *out, impel_decision_kind kind, const json *decided, const act_def *act)
{
    say_bare(out, json_get(decided, imp_decision_words.words[kind]));
    if (json_get(decided, "args")) {
        imp_say_arguments(out, json_get(decided, "args"), act);
    } else if (json_get(decided, "text")) {
        say(out, " ");
        say_bare(out, json_get(decided, "text"));
    } else if (json_get(decided, "on")) {
        say(out, " on ");
        say_bare(out, json_get(decided, "on"));
    } else if (kind == IMPEL_DECISION_GOAL_END) {
        say(out, " ");
        say_bare(out, json_get(decided, "outcome"));
    }
}

/* Copies, since the frame is reused and the program may be unloaded before the tick ends. */

static impel_value keep_value(arena *page, impel_value value)
{
    if (value.type == IMPEL_STRING && value.as.s) {
        value.as.s = imp_arena_string(page, value.as.s);
    } else if (value.type == IMPEL_WME && value.as.wme) {
        impel_wme *copy = ARENA_NEW(page, impel_wme);
        *copy = *value.as.wme;
        impel_named_value *fields = ARENA_ARRAY(page, impel_named_value, copy->field_count);
        for (size_t i = 0; i < copy->field_count; i++) {
            fields[i].name = copy->fields[i].name;
            fields[i].value = keep_value(page, copy->fields[i].value);
        }
        copy->fields = fields;
        value.as.wme = copy;
    }
    return value;
}

static const char *keep_member(arena *page, const json *holder, const char *key)
{
    const char *value = imp_json_to_string(json_get(holder, key), page);
    return value ? imp_arena_string(page, value) : NULL;
}

static void show_arguments(impel_replay *self, impel_decision *shown, const shape *parameters,
                           const out_start *start)
{
    if (!imp_unpack_arguments(&self->world->arguments, parameters, PAYLOAD_OF(start))) {
        imp_replay_stop(self, imp_out_of_memory(self->world));
    }
    impel_value *args = ARENA_ARRAY(page_of(self), impel_value, parameters->slot_count);
    for (uint32_t i = 0; i < parameters->slot_count; i++) {
        args[i] = keep_value(page_of(self), self->world->arguments.values.items[i]);
    }
    shown->args = args;
    shown->arg_count = parameters->slot_count;
}

void imp_show_decision(impel_replay *self, const noted_decision *noted, const record *decided)
{
    arena *page = page_of(self);
    impel_decision *shown = ARENA_NEW(page, impel_decision);
    text words = {.allocator = &page->allocator};
    if (decided->kind == OUT_MESSAGE) {
        payload said = PAYLOAD_OF((const out_message *)decided);
        say(&words, imp_payload_text(&said).bytes);
    } else {
        imp_say_decision(&words, noted->kind, noted->record, noted->act);
    }
    *shown = (impel_decision){
        .kind = noted->kind, .agent = noted->agent->shown.id, .text = imp_text_string(&words)};
    if (has_location(noted->kind)) {
        shown->file = imp_arena_string(page, noted->agent->program->files[noted->where.file].path);
        shown->line = noted->where.line;
    }
    if (noted->act) {
        shown->name = imp_arena_string(page, noted->act->name);
        shown->act = UNPACKED(impel_act_id, noted->errand ? noted->errand->id : 0);
    }
    if (noted->kind == IMPEL_DECISION_STATE || noted->kind == IMPEL_DECISION_IGNORED) {
        shown->name = keep_member(page, noted->record, imp_decision_words.words[noted->kind]);
        shown->chart = keep_member(page, noted->record, "chart");
        shown->event = keep_member(page, noted->record, "on");
    }
    if (noted->act && decided->kind == OUT_START) {
        show_arguments(self, shown, &noted->act->parameters, (const out_start *)decided);
    }
    (void)VEC_PUSH(lasting(self), &self->decisions, shown);
}

static void list_agents(impel_replay *self)
{
    self->agents.count = 0;
    LIST_FOR_EACH (const character, each, &self->scribe.troupe.living, link) {
        (void)VEC_PUSH(lasting(self), &self->agents, &each->shown);
    }
    self->agents_changed = false;
}

/* "GuardMemory" is a name for an agent's own memory. */
static bool is_role(impel_replay *self, const char *name)
{
    size_t length = strlen(name);
    size_t suffix = strlen("Memory");
    if (length <= suffix || strcmp(name + length - suffix, "Memory") != 0) {
        return false;
    }
    const char *entity = imp_copy_text(&page_of(self)->allocator, name, length - suffix);
    return imp_names_find(&self->world->entities, entity) != NULL;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void list_memories(impel_replay *self)
{
    const table *named = &self->world->core.planner.store.named;
    self->memories.count = 0;
    for (uint32_t row = 0; row < named->capacity; row++) {
        const named_memory *each = named->rows[row].item;
        if (each && !each->players.first && !is_role(self, each->name)) {
            (void)VEC_PUSH(lasting(self), &self->memories, each->name);
        }
    }
    if (self->memories.count > 1) {
        qsort((void *)self->memories.items, self->memories.count, sizeof(const char *),
              compare_names);
    }
}

void imp_show_tick(impel_replay *self)
{
    if (self->agents_changed) {
        list_agents(self);
    }
    list_memories(self);
    impel_replay_tick *tick = &self->tick;
    tick->now = self->world->now;
    tick->decisions = self->decisions.items;
    tick->decision_count = self->decisions.count;
    tick->agents = self->agents.items;
    tick->agent_count = self->agents.count;
    tick->memories = self->memories.items;
    tick->memory_count = self->memories.count;
    tick->progress = imp_lines_progress(&self->lines);
}
