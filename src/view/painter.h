/* Writes down one tick of a replay: the chosen agents, and the shared memories. */
#ifndef IMPEL_VIEW_PAINTER_H
#define IMPEL_VIEW_PAINTER_H

#include "view/cast.h"
#include "view/stays.h"
#include "view/things.h"

typedef struct painter {
    records *out;
    const cast *cast;
    things things;
    uint64_t number; /* of the last tick that was written */
    impel_time now;
    VEC(struct ancestor {
        uint64_t thing;
        uint32_t child_count;
    })
    ancestors; /* of the node that is being written: the agent, the root, and so on */
    bool has_painted;
    uint64_t reload_count; /* a reload may rename fields and keep their values */
} painter;

void imp_painter_init(painter *self, records *out, const cast *chosen);
void imp_painter_free(painter *self);

/* On failure the world has the message. */
impel_status imp_paint_tick(painter *self, impel_world *world, const impel_replay_tick *tick,
                            const stays *seen);

#endif
