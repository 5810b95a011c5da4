/* Agents, and the goals and events that the game gives them. All of it reaches the agents with the
 * next tick, in the order of the calls. */
#ifndef IMPEL_AGENT_H
#define IMPEL_AGENT_H

#include <impel/types.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct impel_agent_desc {
    size_t size;
    const char *entity;   /* default: the only entity that is loaded */
    void *user;           /* comes back in callbacks as `agent_user` */
    uint64_t seed;        /* default: from the world's seed and the order of spawning */
    uint32_t step_budget; /* default: the world's */
    /* First values of entity variables. They replace those variables' initializers. */
    const impel_named_value *variables;
    size_t variable_count;
    impel_group_id group; /* default: the world's own */
    const char *role;     /* default: the entity's name */
    impel_time interval;  /* as for impel_agent_set_interval; default: every tick */
} impel_agent_desc;

/* Creates an agent, which senses and then thinks in the next tick, or with an interval at its first
 * turn. `desc` and `out` may be NULL. Fails with IMPEL_UNBOUND, listing each binding that is
 * missing or does not fit; with IMPEL_NOT_FOUND for an unknown entity or variable; and with
 * IMPEL_IN_CALLBACK while the world is being destroyed or replaced. */
IMPEL_API impel_status impel_spawn(impel_world *world, const impel_agent_desc *desc,
                                   impel_agent_id *out);

/* Aborts the agent's running acts and cancels its goals, within this call, and drops whatever else
 * it had decided. No later callback carries its user pointer. Legal in its own callbacks.
 * If its program registers functions, this waits for the loop. */
IMPEL_API impel_status impel_agent_destroy(impel_world *world, impel_agent_id agent);

/* Whether it has been spawned and not destroyed. An agent whose tree has ended is alive. */
IMPEL_API bool impel_agent_is_alive(const impel_world *world, impel_agent_id agent);

/* Whether two ids are equal, which C cannot tell with `==`. */
IMPEL_API bool impel_agent_is_same(impel_agent_id a, impel_agent_id b);

/* A paused agent neither senses nor thinks, and its waits and timeouts stand still. Its acts go on;
 * their outcomes, and events, wait for it. */
IMPEL_API impel_status impel_agent_set_paused(impel_world *world, impel_agent_id agent,
                                              bool paused);

/* From now on the agent senses and thinks once in each `interval` of game time, up to an hour; zero
 * means in every tick. Its next turn is at most that far off. Outcomes, events, goals and waits
 * that have ended wait for its turn. Setting the interval that it has does nothing. */
IMPEL_API impel_status impel_agent_set_interval(impel_world *world, impel_agent_id agent,
                                                impel_time interval);

typedef struct impel_goal_id {
    uint64_t serial;
} impel_goal_id;

typedef struct impel_goal_end {
    impel_world *world;
    impel_goal_id goal;
    impel_outcome outcome; /* success, failure or cancelled */
    impel_agent_id agent;
    void *agent_user;
    const char *reason; /* why an ability was refused; otherwise NULL */
} impel_goal_end;

typedef struct impel_goal_desc {
    size_t size;
    const char *name;
    const impel_value *args; /* their types choose among overloads, and must match exactly */
    size_t arg_count;
    int32_t priority;
    void (*on_end)(const impel_goal_end *end, void *user); /* optional; called exactly once */
    void *user;
} impel_goal_desc;

/* Adds a goal to the root of the agent's tree, as `spawngoal` does. `out` may be NULL. Fails with
 * IMPEL_NOT_FOUND if no behavior has that name and those parameters. */
IMPEL_API impel_status impel_goal_start(impel_world *world, impel_agent_id agent,
                                        const impel_goal_desc *desc, impel_goal_id *out);

/* Removes the goal and aborts its acts. `on_end` hears IMPEL_CANCELLED, unless the goal ended
 * before the agent heard of this. Fails with IMPEL_STALE_ID once the end has been delivered. */
IMPEL_API impel_status impel_goal_cancel(impel_world *world, impel_goal_id goal);

/* Sends an event, with a value for each field of its `event` declaration, inherited ones first.
 * If the agent's program has a chart that takes signals (SCXML, a table, an event in quotes), a
 * name that the program does not declare is a signal, and may have any values.
 *
 * Any thread may call this. Fails with IMPEL_NOT_FOUND for any other name, and with
 * IMPEL_QUEUE_FULL past the world's queue limit. */
IMPEL_API impel_status impel_send(impel_world *world, impel_agent_id agent, const char *event,
                                  const impel_value *values, size_t count);

/* Likewise, for a signal whose data is text: JSON, XML or words, which an SCXML chart finds in
 * `_event.data`. With NULL it is impel_send with no values. */
IMPEL_API impel_status impel_send_text(impel_world *world, impel_agent_id agent, const char *event,
                                       const char *data);

/* The name and type of a declared event's field, counting from zero in the order of impel_send. A
 * struct's members are fields of their own, as in "at.x". The name is valid until the program is
 * unloaded or reloaded. False past the last, and if no such event is declared. Either result may be
 * NULL. */
IMPEL_API bool impel_event_field(const impel_world *world, const char *event, size_t index,
                                 const char **name, impel_type *type);

#ifdef __cplusplus
}
#endif

#endif
