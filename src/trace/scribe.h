/* Turns what frames hold into JSON. A recording prints it; a replay compares it. */
#ifndef IMPEL_TRACE_SCRIBE_H
#define IMPEL_TRACE_SCRIBE_H

#include "frame/output.h"
#include "program/catalog.h"
#include "trace/format.h"
#include "trace/json.h"
#include "trace/troupe.h"

/* It cannot be moved. */
typedef struct scribe {
    troupe troupe;
    arena page; /* holds the trees, which also point into the frames and the programs */
    const catalog *catalog;
    const out_event *latest_event;
} scribe;

void imp_scribe_init(scribe *self, const impel_allocator *allocator, const catalog *types);
void imp_scribe_free(scribe *self);

/* Says where to jump if memory runs out. All that follows needs it. */
void imp_scribe_guard(scribe *self, jmp_buf *on_failure);

/* An object whose first key is a word for its kind. */
json *imp_scribe_record(scribe *self, const char *kind, json *subject);

static inline void add_string(scribe *self, json *to, const char *key, const char *value)
{
    imp_json_add(to, key, imp_json_string(&self->page, value));
}

static inline void add_integer(scribe *self, json *to, const char *key, int64_t value)
{
    imp_json_add(to, key, imp_json_integer(&self->page, value));
}

static inline void add_unsigned(scribe *self, json *to, const char *key, uint64_t value)
{
    imp_json_add(to, key, imp_json_unsigned(&self->page, value));
}

/* A record about an act or a goal, with its name, agent and number. */
json *imp_scribe_errand(scribe *self, const char *kind, const errand *subject);

/* An id as agents print it, for an agent that has no name in the trace. */
json *imp_scribe_id(scribe *self, uint64_t agent_id);

/* These take values from a payload: one, a list, or an object with the plain ones by name. */
json *imp_scribe_value(scribe *self, value_kind kind, payload *from);
json *imp_scribe_arguments(scribe *self, const shape *parameters, payload from);
json *imp_scribe_fields(scribe *self, const shape *fields, payload from);

/* These add to a record, from a payload: "types" and "args"; those or else "text"; "result". */
void imp_scribe_tagged(scribe *self, json *to, payload from);
void imp_scribe_data(scribe *self, json *to, bool is_text, payload from);
void imp_scribe_result(scribe *self, json *to, const program *source, const act_def *act,
                       payload from);

/* A call of a host function: without its result, and with it. */
json *imp_scribe_question(scribe *self, const program *source, const out_call *call);
json *imp_scribe_call(scribe *self, const out_call *call);

typedef struct noted_decision {
    impel_decision_kind kind;
    json *record; /* NULL if it is no decision */
    const character *agent;
    const errand *errand; /* NULL for an instant act or a message */
    const act_def *act;   /* START, ABORT */
    location where;       /* see has_location */
} noted_decision;

static inline bool has_location(impel_decision_kind kind)
{
    return kind != IMPEL_DECISION_GOAL_END && kind != IMPEL_DECISION_IGNORED;
}

/* Each output record must pass through here once, in order, as the troupe follows them. */
noted_decision imp_scribe_decision(scribe *self, const record *decided);

#endif
