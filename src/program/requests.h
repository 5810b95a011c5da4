/* The builtins that need the tree, other agents or the game, which the interpreter hands to its
 * caller. Each comment gives the arguments and the result. A null receiver is a fault. */
#ifndef IMPEL_PROGRAM_REQUESTS_H
#define IMPEL_PROGRAM_REQUESTS_H

/* They are the operand of OP_BUILTIN, as the other builtins are. */
typedef enum request_kind {
    FIRST_REQUEST = 0x1000,

    /* These change nothing, and so may be in a test. */
    REQUEST_FUNCTION = FIRST_REQUEST, /* the function's index, its arguments -> its result */
    REQUEST_IN_STATE,                 /* String -> boolean; in a chart's actions and guards */
    REQUEST_EVENT_NAME,               /* -> String; likewise */
    REQUEST_EVENT,                    /* -> the declared event, or null; likewise */
    REQUEST_ROLE,                     /* -> String */
    REQUEST_MEMBER,                   /* String role -> BehavingEntity, or null */
    REQUEST_MEMBER_COUNT,             /* String role, or null for all -> int */
    REQUEST_COMMANDER,                /* -> BehavingEntity, or null */
    REQUEST_SUBORDINATE,              /* String role or null, int -> BehavingEntity, or null */
    REQUEST_SUBORDINATE_COUNT,        /* String role or null -> int */
    REQUEST_OWN_STEP,                 /* -> StepWME */
    REQUEST_IS_PARENT,                /* step or behavior WME, another -> boolean */
    REQUEST_CHILD_COUNT,              /* MultiStepBehaviorWME -> int */
    REQUEST_CHILD,                    /* MultiStepBehaviorWME, int -> StepWME, or null */

    FIRST_EFFECT,
    REQUEST_ORDER = FIRST_EFFECT, /* String role or null, event: to those subordinates */
    REQUEST_REPORT,               /* event: to the commander, if there is one */
    REQUEST_BROADCAST,            /* event: to the other members of the group */
    REQUEST_RAISE,                /* event; in a chart's actions */
    REQUEST_ACT,                  /* the act's index, its arguments; likewise */

    /* These take a StepWME first, and are faults outside a mental act. */
    FIRST_TREE_CHANGE,
    REQUEST_SUCCEED = FIRST_TREE_CHANGE,
    REQUEST_FAIL,
    REQUEST_RESET,
    REQUEST_SUSPEND,
    REQUEST_UNSUSPEND,
    REQUEST_SET_PRIORITY, /* int */
    REQUEST_SET_MODIFIERS /* int: step_modifiers; boolean: on or off */
} request_kind;

#endif
