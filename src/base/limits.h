/* Every limit on programs and agents. docs/limits.md lists them for users. */
#ifndef IMPEL_BASE_LIMITS_H
#define IMPEL_BASE_LIMITS_H

/* A fuzzer would spend its time on the way to the limits on work, so it has lower ones. */
#ifdef IMPEL_FUZZING
#define WORK_LIMIT(amount) ((amount) / 100)
#else
#define WORK_LIMIT(amount) (amount)
#endif

enum {
    /* When a program is compiled. */
    LIMIT_SOURCE_BYTES = 64 * 1024 * 1024, /* in one file */
    LIMIT_INCLUDE_DEPTH = 64,
    LIMIT_NESTING = 200,    /* of blocks, statements, expressions and tests, together */
    LIMIT_TYPE_DEPTH = 32,  /* supertypes above a WME type; structs within structs */
    LIMIT_DIMENSIONS = 32,  /* of an array type */
    LIMIT_SLOTS = 4096,     /* values in one WME, struct, parameter list, behavior or entity */
    LIMIT_REGISTERS = 8192, /* of one routine */
    LIMIT_CODE = 65535,     /* instructions in one routine */
    /* Of memory, with so much more for each byte of source: a short text can ask for any amount. */
    LIMIT_COMPILING_BYTES = 128 * 1024 * 1024,
    LIMIT_COMPILING_RATIO = 256,

    /* While an agent runs. */
    LIMIT_TREE_DEPTH = 10000,             /* goals within goals */
    LIMIT_TREE_STEPS = 1000000,           /* steps in one agent's tree */
    LIMIT_TREE_BYTES = 256 * 1024 * 1024, /* of its behaviors' variables and charts' scripts */
    LIMIT_WMES = 1000000,                 /* in one memory; also events that wait for one agent */
    LIMIT_NAMED_MEMORIES = 100000,        /* made by agents, in one world */
    LIMIT_STRING_BYTES = 1024 * 1024,     /* in one String */
    LIMIT_ARRAY_VALUES = 4000000,         /* in one array; a struct counts as its members */
    LIMIT_CALL_DEPTH = 10000,             /* functions within functions */
    LIMIT_CALL_REGISTERS = 4000000,       /* of all those together */
    LIMIT_INSTRUCTIONS = WORK_LIMIT(100000000), /* run by one mental act or test */
    LIMIT_RUN_BYTES = 128 * 1024 * 1024,        /* of objects made by one mental act or test */
    LIMIT_HELD_BYTES =
        128 * 1024 * 1024,           /* of those that one agent made and that are still in use */
    LIMIT_STEP_INSTRUCTIONS = 16384, /* that count as one step of the budget */

    /* In a running chart, with those that it has invoked. */
    LIMIT_WAITING_EVENTS = LIMIT_WMES,
    LIMIT_DELAYED_EVENTS = 10000,
    LIMIT_OVERDRAFT =
        WORK_LIMIT(30000),    /* steps that one microstep takes once the budget is spent */
    LIMIT_INVOCATIONS = 1000, /* at one time */
    LIMIT_INVOCATION_DEPTH = 16,
    /* Instructions of ECMAScript, or their worth, in one evaluation. */
    LIMIT_SCRIPT_WORK = WORK_LIMIT(20000000),
    LIMIT_SCRIPT_BYTES = 32 * 1024 * 1024
};

#endif
