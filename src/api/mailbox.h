/* Where outcomes and events wait, since any thread may bring them, until the game's thread takes
 * them into the next input frame. */
#ifndef IMPEL_API_MAILBOX_H
#define IMPEL_API_MAILBOX_H

#include "base/slots.h"
#include "base/text.h"
#include "frame/frame.h"
#include "loop/lock.h"

#include <stdatomic.h>

/* An outcome as the game gave it, before it is known which act it is for. Payload: a text with the
 * reason, the type of each value as a cell, and the values. */
enum { MAIL_OUTCOME = 0x1000 };

typedef struct mail_outcome {
    record head;
    uint64_t act;
    uint32_t epoch;
    uint16_t succeeded, value_count;
} mail_outcome;

typedef struct mailbox {
    lock lock;
    atomic_bool has_mail; /* lets the game's thread look without the lock */
    frame incoming;
    bool has_outcomes; /* false only if it has none */
    uint32_t waiting;  /* posted since the last frame went to the agents */
    char error[256];   /* empty unless a call that posts was the last to fail */
    /* While a restore that may yet fail has taken the agents away: the program of each. */
    const slots *addressees;
    frame taken; /* the game's thread's */
} mailbox;

void imp_mailbox_init(mailbox *self, const impel_allocator *allocator);
void imp_mailbox_free(mailbox *self);

/* If there is an error, it replaces the text of `into`, which may be NULL, and is forgotten. */
void imp_mailbox_take_error(mailbox *self, text *into);

void imp_discard_mail(mailbox *self);
void imp_set_addressees(mailbox *self, const slots *addressees);

static inline bool has_mail(mailbox *self)
{
    return atomic_load_explicit(&self->has_mail, memory_order_acquire);
}

/* Moves the mail into the pending input. Calls no callback. `frame_is_leaving` says that this input
 * is about to go to the agents, which makes room for more. */
void imp_read_mail(impel_world *world, bool frame_is_leaving);

#endif
