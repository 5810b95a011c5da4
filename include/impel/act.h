/* Actuators: how agents act on the game.
 *
 * Every act that starts ends exactly once, by an outcome or by an abort. The abort of an act comes
 * before the start of its replacement. */
#ifndef IMPEL_ACT_H
#define IMPEL_ACT_H

#include <impel/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Slots are small numbers, so a game may index a table of its running acts by them. A slot is free
 * for another act from the abort on, so an act that takes time to stop must be kept elsewhere. */
typedef struct impel_act_id {
    uint32_t slot, generation; /* the same whenever the agents are given the same input */
    /* Tells apart acts that have those two in common, because the world has been taken back. It is
     * this world's own: no save holds it, and a checksum between peers should leave it out. */
    uint32_t epoch;
} impel_act_id;

typedef struct impel_act {
    impel_world *world;
    impel_act_id id; /* zero for an instant act */
    impel_agent_id agent;
    void *agent_user;
    /* As in `register act`. Valid until the program is unloaded or reloaded. */
    const char *name;
    const impel_value *args; /* given to `start` only */
    size_t arg_count;
    const impel_type *result_types; /* the values that its success must carry */
    size_t result_count;
} impel_act;

typedef struct impel_actuator {
    size_t size;
    /* The name after `with`, or the act's own name if there is no `with`. An actuator named "*"
     * takes every act that has no other. Names are looked up when an entity that has no living
     * agents is spawned. */
    const char *name;
    /* Returns IMPEL_SUCCESS, IMPEL_FAILURE, or IMPEL_RUNNING to finish the act later. Whichever it
     * is, the agent hears the outcome in the next tick. */
    impel_outcome (*start)(const impel_act *act, void *user);
    /* Optional. Returns IMPEL_RUNNING if stopping takes time: then acts in conflict with this one
     * do not start until the game finishes it. Any other outcome means that it has stopped. */
    impel_outcome (*abort)(const impel_act *act, void *user);
    void *user;
    /* The step succeeds as the act is issued, so several fit in one tick. Such an act is never
     * aborted and has no result, and its failure is only a notice. */
    bool instant;
    /* Optional: the parameter types that `start` expects, as ABL spells them: "int, Point". An act
     * that is registered with others fails the spawn. */
    const char *signature;
    /* Optional. Called once, when the actuator is unbound or the world destroyed. */
    void (*release)(void *user);
} impel_actuator;

/* Fails with IMPEL_IN_USE if the name is bound already. */
IMPEL_API impel_status impel_bind_actuator(impel_world *world, const impel_actuator *actuator);

/* Fails with IMPEL_NOT_FOUND if the name is not bound, and with IMPEL_IN_USE while a living agent
 * uses it. */
IMPEL_API impel_status impel_unbind_actuator(impel_world *world, const char *name);

/* What an outcome may carry. */
typedef struct impel_act_result {
    size_t size;
    /* On success: the result. For a struct or a WME, its fields, inherited ones first. Values that
     * do not match `result_types` are reported as a fault, and fail the act. */
    const impel_value *values;
    size_t value_count;
    const char *reason; /* on failure: what `failure_reason` receives */
} impel_act_result;

/* Ends a running act with IMPEL_SUCCESS or IMPEL_FAILURE. `result` may be NULL. Any thread may call
 * this, and so may `start` itself. For an act that has ended it is harmless, and no error; so it is
 * for one that a restore or a rollback has done away with. Fails with IMPEL_QUEUE_FULL past the
 * world's queue limit, towards which every call counts. */
IMPEL_API impel_status impel_act_finish(impel_world *world, impel_act_id act, impel_outcome outcome,
                                        const impel_act_result *result);

/* Whether the act has started, and has been neither finished nor aborted. */
IMPEL_API bool impel_act_is_running(impel_world *world, impel_act_id act);

/* Whether two ids are equal but for their epochs. So an act that a restore or a rollback has
 * brought back is the same as it was, although only its new id can finish it. */
IMPEL_API bool impel_act_is_same(impel_act_id a, impel_act_id b);

#ifdef __cplusplus
}
#endif

#endif
