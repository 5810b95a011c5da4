/* The events that wait in a chart's queues. */
#ifndef IMPEL_CHART_LETTERS_H
#define IMPEL_CHART_LETTERS_H

#include "chart/session.h"

static inline void write_letter(letter *self, const queued_event *content, uint64_t serial)
{
    self->event = *content;
    self->session = serial;
    self->target = NULL;
    self->where = NOWHERE;
}

/* With a copy of the event, and in no queue. */
static inline letter *make_letter(chart *self, const queued_event *content, uint64_t serial)
{
    if (++self->letter_count > LIMIT_WAITING_EVENTS) {
        self->excess = EXCESS_WAITING;
    }
    letter *made = pool_take(&self->store->pool, sizeof *made);
    write_letter(made, content, serial);
    return made;
}

/* NULL is ignored. */
static inline void free_letter(chart *self, letter *freed)
{
    if (freed) {
        self->letter_count--;
        pool_give(&self->store->pool, freed, sizeof *freed);
    }
}

/* NULL if it is empty. */
static inline letter *take_letter(list *queue)
{
    letter *first = LIST_FIRST(queue, letter, event.link);
    if (first) {
        list_remove(queue, &first->event.link);
    }
    return first;
}

/* To the session's external queue. */
static inline void post_to(chart *self, const session *receiver, const queued_event *posted)
{
    list_append(&self->waiting, &make_letter(self, posted, receiver->serial)->event.link);
}

/* To the running session's internal queue. */
letter *imp_raise_event(chart *self, const queued_event *raised);

/* Raise `error.execution` or `error.communication` in an SCXML chart, and give false. The last is
 * for a fault that the host has reported. */
bool imp_execution_error(stint *self, const location *where, const char *format, ...)
    PRINTF_LIKE(3, 4);
bool imp_communication_error(stint *self, const location *where, const char *format, ...)
    PRINTF_LIKE(3, 4);
bool imp_reported_error(stint *self, const char *words);

/* Reports it if it is an error. */
void imp_note_unheeded(stint *self, const letter *unheeded);

/* Frees those that the running session holds, and those that it has delayed. */
void imp_drop_letters(stint *self);

/* Frees the running session's delayed letters with that id, or all if that is NULL. */
void imp_recall_letters(stint *self, const string *send_id);

void imp_mark_letters(store *shared, const list *queue);

#endif
