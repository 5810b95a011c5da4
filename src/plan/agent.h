/* An agent, and what the outside can do to one between its turns. */
#ifndef IMPEL_PLAN_AGENT_H
#define IMPEL_PLAN_AGENT_H

#include "frame/input.h"
#include "plan/planner.h"

typedef struct step step;
typedef struct behavior behavior;

/* How far past its budget an agent may go to open a behavior that it has chosen. */
enum { STEP_OVERDRAFT = 100000 };

/* A room for its tree follows it. What every turn touches lies together, from HOT_PART_OF_AGENT on.
 */
struct agent {
    behavior *root;
    list contenders;         /* running steps whose names have conflicts */
    struct contest *contest; /* NULL until it needs one */
    list atomics; /* the annexes of the goals whose atomic behaviors have taken hold, in order */
    list charts;  /* running, oldest first */
    list chart_forms; /* those that patches have given it */
    /* Its waits run on game time less the time that it has spent paused. */
    impel_time paused_at, time_paused;
    struct annex *root_annex; /* NULL unless it reflects */

    mind mind;
    const entity_image *entity;
    step *ready;   /* a heap */
    list sleeping; /* steps */
    list events;
    int64_t steps_left; /* of this tick's budget */
    uint32_t step_budget, step_count, event_count;
    uint8_t tests_in_vain; /* in this tick; only the low bits matter */
    bool paused;
    bool has_resuming; /* some contender may be `resuming` */
    bool overran : 1;  /* the game has been told why its last turn was cut short */
    bool has_shuffled_checks : 1;
    bool has_many_contenders : 1;
    uint32_t turn_tick; /* when it last began a turn */
    uint32_t rank;      /* in the roster */
    planner *planner;
    list completed; /* steps, in the order of their outcomes */
    list due;       /* checks that need testing, in the order that they settle in */
};

enum { HOT_PART_OF_AGENT = offsetof(agent, mind.memory.first_bucket.watches) };

static inline store *store_of(const agent *self)
{
    return &self->planner->store;
}

static inline pool *pool_of(const agent *self)
{
    return &self->planner->store.pool;
}

static inline size_t agent_size(const entity_image *entity)
{
    return sizeof(agent) + sizeof(struct room) + entity->room_size;
}

/* For a node of its tree. */
static inline void *take_node(agent *self, size_t size)
{
    return room_take(ROOM_OF(self), pool_of(self), size);
}

static inline void give_node(agent *self, void *block, size_t size)
{
    room_give(ROOM_OF(self), pool_of(self), block, size);
}

static inline variables *create_variables(agent *self, const shape *layout, const cell *given,
                                          uint32_t given_count)
{
    return variables_create_in(store_of(self), ROOM_OF(self), layout, given, given_count);
}

static inline uint64_t id_of(const agent *self)
{
    return self->mind.memory.owner;
}

/* The time that its waits run on. */
static inline impel_time own_time(const agent *self)
{
    return (self->paused ? self->paused_at : store_of(self)->now) - self->time_paused;
}

static inline agent *owner_of(memory *owned)
{
    return owned ? CONTAINER_OF(owned, agent, mind.memory) : NULL;
}

static inline void wake_agent(const agent *self)
{
    roster_wake(&self->planner->roster, self->rank);
}

/* NULL if it is gone. */
static inline agent *find_agent(const planner *shared, uint64_t id)
{
    return owner_of(slots_find(&shared->store.owned, id));
}

/* The first and the last part of making one. In between it must join a group. */
agent *imp_agent_allocate(planner *shared, const image *linked, const in_spawn *order);
void imp_plant_root(agent *self);

/* Runs the entity's initializers and plants `initial_tree`. */
agent *imp_agent_create(planner *shared, const image *linked, const in_spawn *order, group *joined);

/* Removes its tree, with each `on_exit`, and frees it. */
void imp_agent_destroy(agent *self);

void imp_agent_pause(agent *self, impel_time since);
void imp_agent_resume(agent *self, impel_time since);

void imp_agent_start_goal(agent *self, const in_goal *order);

/* A goal that has ended is ignored. */
void imp_agent_cancel_goal(agent *self, uint64_t request);

/* Marks the objects that its variables and events refer to. */
void imp_agent_mark(const agent *self);

#endif
