/* An event as it waits in a queue: an agent's, or a chart's own. It is either of a declared type,
 * or a signal, which is a name with whatever data its sender gave it. */
#ifndef IMPEL_CHART_EVENT_H
#define IMPEL_CHART_EVENT_H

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
    string *send_id, *invoke_id, *origin; /* as in SCXML; may be NULL */
} queued_event;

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
