/* Host functions: what `register function` calls, in the middle of an agent's turn.
 *
 * Unlike all other callbacks they run on the thread that the agents think on. In one, the only
 * calls on the world are those that any thread may make. The others do nothing: they fail with
 * IMPEL_IN_CALLBACK or, if they have no status, give false, NULL or zero.
 *
 * A function should change nothing that agents can see: conditions call it as often as they need
 * to, and so does the guard of an ability that is listed or invoked, on the game's thread. */
#ifndef IMPEL_FUNCTION_H
#define IMPEL_FUNCTION_H

#include <impel/types.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct impel_call {
    impel_world *world;
    impel_agent_id agent;
    void *agent_user;
    const char *name; /* as in `register function` */
    const impel_value *args;
    size_t arg_count;
    const impel_type *result_types; /* the values that it must return */
    size_t result_count;
    impel_time now; /* game time */
} impel_call;

typedef struct impel_function {
    size_t size;
    /* The name after `with`, or the function's own name if there is no `with`. A function named "*"
     * takes every call that has no other. Spawning needs all of a program's functions. */
    const char *name;
    /* Answers with impel_call_return or impel_call_fail. A `void` function need not answer. */
    void (*call)(const impel_call *call, void *user);
    void *user;
    bool thread_safe; /* it may run beside the game's thread; required outside inline mode */
    /* Optional: the parameter types that `call` expects, as for an actuator. */
    const char *signature;
    /* Optional. Called once, on the game's thread, when it is unbound or the world destroyed. */
    void (*release)(void *user);
} impel_function;

/* Fails with IMPEL_IN_USE if the name is bound already, and with IMPEL_INVALID if the world's mode
 * needs it to be thread-safe. */
IMPEL_API impel_status impel_bind_function(impel_world *world, const impel_function *function);

/* Fails with IMPEL_NOT_FOUND if the name is not bound, and with IMPEL_IN_USE while a living agent
 * uses it. */
IMPEL_API impel_status impel_unbind_function(impel_world *world, const char *name);

/* Gives the result, from inside `call`: for a struct or a WME, its fields, inherited ones first.
 * The last answer counts. Values that do not match `result_types` fail with IMPEL_INVALID, and are
 * a fault in the agent. */
IMPEL_API impel_status impel_call_return(const impel_call *call, const impel_value *values,
                                         size_t count);

/* Likewise, makes the call a fault in the agent. `reason` may be NULL. */
IMPEL_API impel_status impel_call_fail(const impel_call *call, const char *reason);

#ifdef __cplusplus
}
#endif

#endif
