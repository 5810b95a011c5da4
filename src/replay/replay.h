/* A replay plays the game's part in an inline world. It says what the trace says, through the
 * checks that a game's calls pass, so no trace can hand the core a bad frame.
 *
 * A failure anywhere in this folder sets the world's message and jumps back to the public call. */
#ifndef IMPEL_REPLAY_REPLAY_H
#define IMPEL_REPLAY_REPLAY_H

#include "api/programs.h"
#include "trace/lines.h"
#include "trace/scribe.h"

/* One of the `with` sources. */
typedef struct edit {
    impel_source source; /* always with its text */
    bool is_used;
} edit;

struct impel_replay {
    arena storage; /* holds the replay itself, and copies of what its description points at */
    impel_replay_desc desc;
    impel_world *world;

    jmp_buf *escape; /* set during a public call */
    impel_status status;
    text failure;
    bool has_header, has_ended;
    bool has_ticked, has_restored;
    bool may_skip_ticks;

    line_reader lines;
    text scratch;
    json *line;
    scribe scribe; /* its page lasts for one step, and its pool holds the rest of this struct's */

    /* sources.c */
    table programs;     /* by their numbers in the trace */
    table last_reloads; /* likewise, the numbers of their lines; only if there are edits */
    edit *edits;

    /* calls.c */
    table calls; /* it lies in the page and points into the line */
    const char *missing_call;
    size_t missing_call_offset; /* in the world's output */

    /* feed_wmes.c */
    frame earlier_reports;

    /* showing.c */
    impel_replay_tick tick;
    VEC(const impel_decision *) decisions;
    VEC(const impel_replay_agent *) agents;
    VEC(const char *) memories;
    bool agents_changed;
};

static inline const impel_allocator *lasting(impel_replay *self)
{
    return &self->scribe.troupe.pool.allocator;
}

static inline arena *page_of(impel_replay *self)
{
    return &self->scribe.page;
}

/* Does the work of a public call, on a fresh page, and gives its status. */
impel_status imp_replay_attempt(impel_replay *self, void (*work)(impel_replay *self));

/* For work in a callback, whose failure must not jump out through the world: only sets `status`. */
void imp_replay_shield(impel_replay *self, void (*work)(impel_replay *self, void *context),
                       void *context);

/* A warning about the current line. */
void imp_replay_warn(impel_replay *self, const char *format, ...) PRINTF_LIKE(2, 3);

/* With the world's message as it stands. */
_Noreturn void imp_replay_stop(impel_replay *self, impel_status status);

/* Blames the current line of the trace. */
_Noreturn void imp_replay_refuse(impel_replay *self, const char *format, ...) PRINTF_LIKE(2, 3);

/* For what a call on the world returned: its failure is the line's fault. */
void imp_replay_require(impel_replay *self, impel_status status);

#endif
