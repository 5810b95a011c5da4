/* Statecharts: their states and abilities, tables, and patches. All of it holds for any chart,
 * whether it is an `fsm behavior`, SCXML or a table. */
#ifndef IMPEL_CHART_H
#define IMPEL_CHART_H

#include <impel/agent.h>
#include <impel/program.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A state that was entered or left. */
typedef struct impel_state_change {
    impel_world *world;
    impel_agent_id agent;
    void *agent_user;
    const char *chart, *state; /* valid until the program is unloaded or reloaded */
    uint32_t depth;            /* zero for a state at the top of its chart */
    bool entered;
    bool is_atomic, is_final;
    bool is_invoked; /* the chart is one that an SCXML <invoke> started */
    /* The event that caused it, or NULL. Its data is the values, or else the text. */
    const char *event;
    const impel_value *values;
    size_t value_count;
    const char *text;
} impel_state_change;

typedef void impel_state_callback(const impel_state_change *change, void *user);

/* Has every change of state in the world delivered, in order with the acts and messages. There is
 * one such callback; NULL removes it. */
IMPEL_API impel_status impel_on_state(impel_world *world, impel_state_callback *callback,
                                      void *user);

typedef struct impel_state {
    const char *chart, *name;
    uint32_t depth; /* zero for a state at the top of its chart */
    bool is_atomic, is_final;
    impel_time elapsed;  /* since it was entered, not counting pauses */
    impel_time duration; /* from then to its first timed transition, or IMPEL_NEVER */
    double progress;     /* towards that, from 0 to 1; zero if there is none */
    /* If it stands for a transition that takes time, the states at its ends; otherwise NULL. */
    const char *source, *target;
} impel_state;

typedef struct impel_state_list {
    const impel_state *const *items;
    size_t count;
} impel_state_list;

/* The active states of the agent's running charts, each before those within it; but not those of
 * invoked charts. Waits for the loop. The list is valid until the next call of this function, or
 * until the program is unloaded or reloaded. */
IMPEL_API impel_status impel_agent_states(impel_world *world, impel_agent_id agent,
                                          impel_state_list *out);

typedef enum impel_ability_kind {
    IMPEL_ABILITY_GOAL = 0,
    IMPEL_ABILITY_ACT = 1,
    IMPEL_ABILITY_EVENT = 2
} impel_ability_kind;

typedef struct impel_ability {
    const char *name;
    impel_ability_kind kind;
    bool is_enabled, is_running;
    const char *reason;       /* why it is not enabled; otherwise NULL */
    impel_time cooldown_left; /* or zero */
} impel_ability;

typedef struct impel_ability_list {
    const impel_ability *const *items;
    size_t count;
} impel_ability_list;

/* Each ability of the agent's running charts, enabled or not, in source order. Waits for the loop.
 * The list is valid until the next call of this function, or until the program is unloaded or
 * reloaded. */
IMPEL_API impel_status impel_agent_abilities(impel_world *world, impel_agent_id agent,
                                             impel_ability_list *out);

/* Invokes the ability that `desc` names, with its arguments or its event's fields; `priority` is
 * not used. Waits for the loop. `out` may be NULL.
 *
 * Fails with IMPEL_NOT_FOUND, or with IMPEL_REFUSED and the reason if the ability is not enabled as
 * the agent now stands. Otherwise it is a goal like those of impel_goal_start. If it is no longer
 * enabled by the time that it reaches the agent, it fails with a `reason`. */
IMPEL_API impel_status impel_ability_invoke(impel_world *world, impel_agent_id agent,
                                            const impel_goal_desc *desc, impel_goal_id *out);

/* As in SCXML, "hit" also matches "hit.head", and "*" any event. The state "*" is all but `next`.
 */
typedef struct impel_table_row {
    const char *state, *event, *next;
} impel_table_row;

typedef struct impel_table_state {
    const char *name;
    impel_state_callback *on_entry;
} impel_table_state;

typedef struct impel_table_desc {
    size_t size;
    const char *name;            /* of the entity and of its chart; an ABL identifier */
    const impel_table_row *rows; /* the first state but "*" that one leaves is the initial one */
    size_t row_count;
    const impel_table_state *states; /* only those that have a callback need be listed */
    size_t state_count;
    void *user;
} impel_table_desc;

/* Loads a flat machine as a program with one entity. Drive its agents with impel_send, with any
 * values. An event for which the state has no row is ignored. `out` may be NULL. Fails as
 * impel_load does, and with IMPEL_INVALID for a row or a callback that could never be used. */
IMPEL_API impel_status impel_load_table(impel_world *world, const impel_table_desc *table,
                                        impel_program_id *out);

typedef struct impel_patch_id {
    uint64_t serial;
} impel_patch_id;

typedef struct impel_patch_desc {
    size_t size;
    /* One of these two. An entity's patch is for all its agents, those spawned later too. */
    impel_agent_id agent;
    const char *entity;
    impel_source source; /* `patch Chart { ... }`; with a text, the path is optional */
} impel_patch_desc;

/* Changes charts from the next tick on, on top of the patches before it. Waits for the loop. `out`
 * may be NULL. Fails with IMPEL_BAD_PROGRAM, and changes nothing, if the text has errors or would
 * leave any agent's chart invalid. A patch lasts as long as its agent, or its entity's program. */
IMPEL_API impel_status impel_patch_apply(impel_world *world, const impel_patch_desc *desc,
                                         impel_patch_id *out);

/* Takes a patch back, and keeps the later ones. Waits for the loop. Fails with IMPEL_IN_USE, and
 * changes nothing, if one of those depends on it. */
IMPEL_API impel_status impel_patch_revert(impel_world *world, impel_patch_id patch);

#ifdef __cplusplus
}
#endif

#endif
