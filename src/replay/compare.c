#include "replay/compare.h"

#include "lang/unicode.h"
#include "replay/reading.h"
#include "replay/showing.h"
#include "replay/sources.h"

#include <stdlib.h>

/* A decision of either side. */
typedef struct choice {
    impel_decision_kind kind;
    const json *record;
    const char *agent;
    noted_decision noted; /* zero on the recorded side */
    struct choice *next;
} choice;

static choice **append(impel_replay *self, choice **end, choice added)
{
    if (added.kind == IMPEL_DECISION_NOTICE) {
        return end;
    }
    *end = ARENA_NEW(page_of(self), choice);
    **end = added;
    return &(*end)->next;
}

static const choice *recorded_choices(impel_replay *self, const json *recorded)
{
    choice *first = NULL;
    choice **end = &first;
    JSON_FOR_EACH(each, recorded)
    {
        size_t kind = 0;
        const json *subject = imp_read_kind(self, each, &imp_decision_words, &kind);
        if (!json_get(subject, "bytes")) {
            imp_read_string(self, each, subject->string);
        }
        if (kind == IMPEL_DECISION_START && !imp_read_array(self, each, "args")) {
            imp_replay_refuse(self, "the start of an act has no 'args'");
        }
        if (kind == IMPEL_DECISION_STATE) {
            imp_read_string(self, each, "chart");
        }
        const char *agent_name = imp_read_string(self, each, "agent");
        end = append(
            self, end,
            (choice){.kind = (impel_decision_kind)kind, .record = each, .agent = agent_name});
    }
    return first;
}

static const choice *replayed_choices(impel_replay *self, const frame *output)
{
    choice *first = NULL;
    choice **end = &first;
    for (const record *each = NULL; (each = frame_next(output, each));) {
        noted_decision noted = imp_scribe_decision(&self->scribe, each);
        if (noted.record) {
            imp_show_decision(self, &noted, each);
            end = append(self, end,
                         (choice){noted.kind, noted.record, noted.agent->name, noted, NULL});
        }
    }
    return first;
}

/* Comparing. */

static bool same_number(const json *then, const json *now)
{
    double values[2];
    return strcmp(then->valuestring, now->valuestring) == 0 ||
           (imp_json_to_real(then, false, &values[0]) && imp_json_to_real(now, false, &values[1]) &&
            real_cell(values[0]).bits == real_cell(values[1]).bits);
}

static bool same_value(const json *then, const json *now);

bool imp_same_member(const json *then, const json *now, const char *key)
{
    return same_value(json_get(then, key), json_get(now, key));
}

/* The serial of a WME does not count, nor does a field that an edit has added. */
static bool same_object(const json *then, const json *now)
{
    const json *fields = json_get(then, "fields");
    JSON_FOR_EACH(field, fields)
    {
        if (!field->string ||
            !same_value(field, json_get(json_get(now, "fields"), field->string))) {
            return false;
        }
    }
    return imp_same_member(then, now, "wme") && imp_same_member(then, now, "bytes");
}

static bool same_value(const json *then, const json *now)
{
    if (!then || !now || (then->type ^ now->type) & ~cJSON_StringIsConst) {
        return then == now;
    }
    if (json_is_number(then)) {
        return same_number(then, now);
    }
    if (cJSON_IsString(then)) {
        return strcmp(then->valuestring, now->valuestring) == 0;
    }
    if (cJSON_IsObject(then)) {
        return same_object(then, now);
    }
    for (then = then->child, now = now->child; then && same_value(then, now); then = then->next) {
        now = now->next;
    }
    return !then && !now;
}

uint64_t imp_hash_value(const json *value)
{
    double number = 0;
    if (json_is_number(value)) {
        return imp_json_to_real(value, false, &number) ? imp_hash_number(real_cell(number).bits)
                                                       : 0;
    }
    if (cJSON_IsString(value)) {
        return imp_hash_name(value->valuestring);
    }
    uint64_t hash = cJSON_IsTrue(value) ? 1 : 0;
    const json *parts = cJSON_IsObject(value) ? json_get(value, "fields") : value;
    JSON_FOR_EACH(part, parts)
    {
        /* The order of an object's members does not count. */
        hash = (part->string ? hash + imp_hash_name(part->string) : imp_hash_number(hash + 1)) +
               imp_hash_value(part);
    }
    return hash;
}

/* What a fault says after its place and before its chain of goals, both of which an edit may move.
 */
static frame_text gist_of(const json *fault)
{
    const json *said = json_get(fault, "fault");
    const json *bytes = json_get(said, "bytes");
    const char *whole = cJSON_GetStringValue(bytes ? bytes : said);
    const char *mark = whole ? strstr(whole, ": error: ") : NULL;
    const char *start = mark ? mark + strlen(": error: ") : whole ? whole : "";
    return (frame_text){start, strcspn(start, "\n")};
}

static bool same_fault(const json *then, const json *now)
{
    frame_text left = gist_of(then);
    frame_text right = gist_of(now);
    return left.length == right.length && memcmp(left.bytes, right.bytes, left.length) == 0;
}

static bool same_choice(const choice *then, const choice *now)
{
    if (!then || !now || then->kind != now->kind || strcmp(then->agent, now->agent) != 0) {
        return false;
    }
    const json *left = then->record;
    const json *right = now->record;
    if (then->kind == IMPEL_DECISION_FAULT) {
        return same_fault(left, right);
    }
    bool has_number = then->kind == IMPEL_DECISION_START
                          ? !json_get(left, "number") == !json_get(right, "number")
                          : imp_same_member(left, right, "number");
    return has_number && imp_same_member(left, right, imp_decision_words.words[then->kind]) &&
           imp_same_member(left, right, "args") && imp_same_member(left, right, "outcome") &&
           imp_same_member(left, right, "chart") && imp_same_member(left, right, "text");
}

/* Telling. */

static const char *next_line(const char *at)
{
    at += strcspn(at, "\r\n");
    return at + (at[0] == '\r' && at[1] == '\n' ? 2 : at[0] != '\0');
}

void imp_quote_line(text *out, const source_file *file, unsigned long line)
{
    enum { LONGEST = 160 };
    const char *at = file->text;
    for (unsigned long i = 1; i < line && *at; i++) {
        at = next_line(at);
    }
    imp_text_printf(out, "\n    %s:%lu: ", file->path, line);
    at += strspn(at, " \t");
    const char *end = at + strcspn(at, "\r\n");
    for (int shown = 0; at < end && shown < LONGEST; shown++) {
        imp_write_character(out, imp_read_character(&at));
    }
    imp_text_printf(out, "%s", at < end ? "..." : "");
}

static void quote_recorded_line(impel_replay *self, text *out, const choice *then,
                                const character *owner)
{
    const char *at = imp_json_to_string(json_get(then->record, "at"), page_of(self));
    const char *colon = at ? strrchr(at, ':') : NULL;
    if (!colon) {
        return;
    }
    const char *name = imp_copy_text(&page_of(self)->allocator, at, (size_t)(colon - at));
    const source_file *file = owner ? imp_recorded_file(self, owner->program, name) : NULL;
    if (file) {
        imp_quote_line(out, file, strtoul(colon + 1, NULL, 10));
    } else {
        imp_text_printf(out, "\n    %s", at);
    }
}

/* The first that fits a recorded start, which is enough to show its arguments by. */
static const act_def *act_meant(const character *owner, const json *start)
{
    const char *name = cJSON_GetStringValue(json_get(start, "start"));
    int count = cJSON_GetArraySize(json_get(start, "args"));
    for (uint32_t i = 0; owner && name && i < owner->entity->act_count; i++) {
        const act_def *act = &owner->entity->acts[i];
        if (strcmp(act->name, name) == 0 && (int)act->parameters.slot_count == count) {
            return act;
        }
    }
    return NULL;
}

static void tell_choice(impel_replay *self, text *out, const choice *told, const choice *other)
{
    static const char *const verbs[] = {
        [IMPEL_DECISION_START] = "act",      [IMPEL_DECISION_ABORT] = "abort",
        [IMPEL_DECISION_GOAL_END] = "goal",  [IMPEL_DECISION_PRINT] = "print",
        [IMPEL_DECISION_LOG] = "log",        [IMPEL_DECISION_STATE] = "enter",
        [IMPEL_DECISION_IGNORED] = "ignore", [IMPEL_DECISION_FAULT] = "fault:"};
    if (!told) {
        imp_text_printf(out, "nothing");
        return;
    }
    const noted_decision *noted = &told->noted;
    const character *owner = imp_names_find(&self->scribe.troupe.by_name, told->agent);
    bool has_twin = other && other->kind == told->kind;
    if (other && strcmp(told->agent, other->agent) != 0) {
        imp_text_printf(out, "%s: ", told->agent);
    }
    imp_text_printf(out, "%s ", verbs[told->kind]);
    if (told->kind == IMPEL_DECISION_PRINT || told->kind == IMPEL_DECISION_LOG) {
        imp_json_print(out, json_get(told->record, imp_decision_words.words[told->kind]));
    } else if (told->kind == IMPEL_DECISION_FAULT) {
        frame_text gist = gist_of(told->record);
        imp_text_append(out, gist.bytes, gist.length);
    } else {
        imp_say_decision(out, told->kind, told->record,
                         noted->agent ? noted->act : act_meant(owner, told->record));
    }
    if (has_twin && told->kind == IMPEL_DECISION_STATE &&
        !imp_same_member(told->record, other->record, "chart")) {
        imp_text_printf(out, ", in ");
        imp_json_print(out, json_get(told->record, "chart"));
    }
    if (has_twin && !json_get(told->record, "number") && json_get(other->record, "number")) {
        imp_text_printf(out, ", instant");
    }
    if (!noted->agent) {
        quote_recorded_line(self, out, told, owner);
    } else if (has_location(told->kind)) {
        imp_quote_line(out, &noted->agent->program->files[noted->where.file], noted->where.line);
    }
}

static const choice *next_of(const choice *from, const char *agent_name)
{
    while (from && strcmp(from->agent, agent_name) != 0) {
        from = from->next;
    }
    return from;
}

/* When one agent decides more or less than it did, the other side has got to the next agent. */
static void narrow_to_one_agent(const choice **then, const choice **now)
{
    if (!*then || !*now) {
        return;
    }
    const choice *answer = next_of(*now, (*then)->agent);
    const choice *precedent = next_of(*then, (*now)->agent);
    if (!same_choice(*then, answer)) {
        *now = answer;
    } else if (!same_choice(precedent, *now)) {
        *then = precedent;
    }
}

const char *imp_compare_decisions(impel_replay *self, const frame *output, const json *recorded)
{
    const choice *then = recorded_choices(self, recorded);
    const choice *now = replayed_choices(self, output);
    while (then && now && same_choice(then, now)) {
        then = then->next;
        now = now->next;
    }
    narrow_to_one_agent(&then, &now);
    const choice *either = then ? then : now;
    if (!either) {
        return NULL;
    }
    text words = {.allocator = &page_of(self)->allocator};
    imp_text_printf(&words, "%s diverges\n  recorded: ", either->agent);
    tell_choice(self, &words, then, now);
    imp_text_printf(&words, "\n  replayed: ");
    tell_choice(self, &words, now, then);
    return imp_text_string(&words);
}
