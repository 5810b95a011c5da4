/* The agents of a replay, and which of them the page shows. */
#ifndef IMPEL_VIEW_CAST_H
#define IMPEL_VIEW_CAST_H

#include "view/records.h"

#include <impel/impel.h>

enum { DEFAULT_CAST_SIZE = 12 };

typedef struct member {
    impel_agent_id id;
    text name;
    bool is_chosen;
    bool is_counted;
    bool is_replaced; /* since a restore, its id is another agent's */
    /* Only the chosen have the rest. */
    text description; /* of its thing */
    uint64_t thing;
    uint32_t file_count; /* of its program, which the page has; zero after a reload */
    text explanation;    /* the last that was written */
} member;

typedef struct cast {
    records *out;
    const char *wanted;    /* names and entities, between commas; NULL for the first few agents */
    VEC(member *) members; /* the living, and those that died in this tick; oldest first */
    table by_id;
    size_t places_taken;
    bool is_closed;
    uint64_t shown_count, left_out_count;
    text first_left_out;
    VEC(struct entity_count {
        text name;
        uint64_t first;
        uint64_t last; /* of the numbers in their names */
    })
    entities;
} cast;

void imp_cast_init(cast *self, records *out, const char *wanted);
void imp_cast_free(cast *self);

/* One that it has already, under that id and name, has only been restored. */
void imp_cast_add(cast *self, impel_world *world, const impel_replay_agent *spawned);

/* Gives the page what is new among a living agent's sources: patches, or after a reload all. */
void imp_cast_add_sources(const cast *self, const impel_world *world, member *chosen);
void imp_cast_forget_sources(const cast *self);

static inline bool member_is_alive(const member *self, const impel_world *world)
{
    return !self->is_replaced && impel_agent_is_alive(world, self->id);
}

/* NULL if there is none. */
member *imp_cast_find(const cast *self, impel_agent_id id);

/* Forgets the dead. One that died before the page began leaves its place to another. */
void imp_cast_end_tick(cast *self, impel_world *world, const impel_replay_tick *tick,
                       bool was_shown);

/* Says that no more ticks will be shown, so that the rest can be replayed at full speed. */
void imp_cast_close(cast *self, impel_world *world);

/* If a wanted name fits none of the agents so far, says so and what there is, and returns false. */
bool imp_cast_check_names(const cast *self, text *complaint);

#endif
