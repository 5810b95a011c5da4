/* An event as it waits in a queue: an agent's, or a chart's own. It is either of a declared type,
 * or a signal, which is a name with whatever data its sender gave it. */
#ifndef IMPEL_CHART_EVENT_H
#define IMPEL_CHART_EVENT_H

#include "base/words.h"
#include "memory/object.h"

typedef enum event_class { EVENT_EXTERNAL, EVENT_INTERNAL, EVENT_PLATFORM } event_class;

typedef struct queued_event {
    list_link link;
    wme *declared; /* NULL for a signal */
    string *name;  /* of a signal */
    /* Of a signal; may be NULL. Text is JSON, XML or words; otherwise it is tagged values, as
     * frame/input.h describes them. */
    string *data;
    bool data_is_text;
    uint8_t class;
    uint8_t hint;                         /* where its name may be among the recent signals */
    string *send_id, *invoke_id, *origin; /* as in SCXML; may be NULL */
} queued_event;

/* Gives a signal its name, which is made only if it is not a recent one. */
static inline void name_signal(queued_event *self, store *shared, const char *name, size_t length)
{
    enum { LONGEST_SHARED = 64 }; /* a save would show that longer ones are one and the same */
    uint64_t last = last_word(name, length);
    self->hint = (uint8_t)(fold_words(name, length, last) >> 56);
    recent_signal *recent = &shared->signals[self->hint];
    if (recent->last_word != last || !recent->name || recent->name->length != length ||
        length > LONGEST_SHARED || !same_first_words(recent->name->bytes, name, length)) {
        *recent =
            (recent_signal){imp_string_create(shared, NO_MAKER, name, length), last, NULL, NULL};
    }
    self->name = recent->name;
}

static inline const char *event_name(const queued_event *self)
{
    return self->declared ? self->declared->type->name : self->name->bytes;
}

static inline void event_mark(store *shared, const queued_event *self)
{
    void *const objects[] = {self->declared, self->name,      self->data,
                             self->send_id,  self->invoke_id, self->origin};
    for (size_t i = 0; i < sizeof objects / sizeof *objects; i++) {
        imp_mark_object(shared, objects[i]);
    }
}

#endif
