/* The instruction set: a register machine whose opcodes carry the types.
 *
 * Below, R[x] is a register, `wide` is b and c together, and a jump goes to instruction c. Only
 * LOOP and NEXT jump backwards; they pay for the instructions that they repeat. Registers begin
 * with no particular value. */
#ifndef IMPEL_PROGRAM_BYTECODE_H
#define IMPEL_PROGRAM_BYTECODE_H

#include "program/arithmetic.h"
#include "program/requests.h"

#define OPCODE_OF_ROW(name, result) OP_##name,
#define CASE_OF_ROW(name, result) case OP_##name:

typedef enum opcode {
    OP_RETURN,   /* ends the routine; in a test, a is whether it holds */
    OP_MOVE,     /* R[a] = R[b] */
    OP_INTEGER,  /* R[a] = wide, as a signed 32-bit number; zero serves as any default */
    OP_CONSTANT, /* R[a] = the routine's constant b */
    OP_STRING,   /* R[a] = the program's string `wide` */

    OP_GET_LOCAL,  /* R[a] = the behavior's variable b */
    OP_SET_LOCAL,  /* the behavior's variable b = R[a] */
    OP_GET_GLOBAL, /* R[a] = the entity's variable b */
    OP_SET_GLOBAL, /* the entity's variable b = R[a] */

    OP_NEW,         /* R[a] = a WME of type `wide`, with its constant defaults */
    OP_INIT_FIELD,  /* field c of the new WME R[b] = R[a] */
    OP_GET_FIELD,   /* R[a] = field c of R[b]; faults on null */
    OP_SET_FIELD,   /* field c of R[b] = R[a]; faults on null; never the key */
    OP_INSTANCE_OF, /* R[a] = whether the WME R[a] is of type `wide`; null is not */
    OP_CAST,        /* faults unless the WME R[a] is null or of type `wide` */

    /* The place of an element takes two registers: the array in R[b], and the index after it. */
    OP_GET_ELEMENT, /* R[a] = cell c of the element; faults on null, and out of bounds */
    OP_SET_ELEMENT, /* cell c of the element = R[a]; likewise, and on a value of the wrong class */

    /* Constant b of the routine is a class_def. */
    OP_NEW_ARRAY,   /* R[a] = an array, and those within it, with the c lengths from R[a] on */
    OP_BOX,         /* R[a] = an Object that holds the value R[a] */
    OP_IS_OF_CLASS, /* R[a] = whether the Object R[a] is of the class; null is not */
    OP_CAST_OBJECT, /* faults unless it is, or is null; a box is replaced by its value */

    /* Constant b is a procedure, whose result replaces its arguments, from R[a] on. If c is set,
     * the type of the WME R[a] picks among its overrides. */
    OP_CALL,
    OP_LEAVE, /* ends a procedure, whose result is from R[a] on */

    /* A pattern takes two registers: a cursor in R[a], and the WME that it is at in R[a + 1]. */
    OP_FIRST, /* moves to the oldest WME of the routine's pattern b; jumps if there is none */
    OP_NEXT,  /* moves to the next WME; jumps if there is one. b: the pattern `is_remembered` */
    OP_SOLE,  /* in a screen: R[a] = the one WME of pattern b; else the routine returns false */
    OP_MATCH_FIELD, /* R[a] = field c of the WME R[b], which its pattern lists as read */

    OP_JUMP,
    OP_LOOP,
    OP_JUMP_ZERO,           /* if R[a] is false, 0 or null */
    OP_JUMP_NONZERO,        /* if it is not */
    OP_JUMP_EQUAL_STRING,   /* R[a] and R[b] by content; null equals only null */
    OP_JUMP_UNEQUAL_STRING, /* likewise */
    COMPARISONS(OPCODE_OF_ROW)

        OP_ADD_SMALL,                /* R[a] = the int R[b] + c, as a signed 16-bit number */
    UNARY_OPERATIONS(OPCODE_OF_ROW)  /* R[a] = from R[b] */
    BINARY_OPERATIONS(OPCODE_OF_ROW) /* R[a] = from R[b] and R[c] */
    SLOW_OPERATIONS(OPCODE_OF_ROW) DIVISIONS(OPCODE_OF_ROW)

        OP_TO_STRING, /* R[a] = the text of R[b], whose kind is c; null gives "null" */
    OP_CONCAT,        /* R[a] = the c Strings from R[b] on, joined; null counts as "null" */

    /* R[a] = a working memory, valid for this run, for the builtins that take one. */
    OP_OWN_MEMORY,
    OP_NAMED_MEMORY, /* the program's memory name `wide` */

    OP_PROBE, /* never compiled: see `probe` in vm.h */

    OP_BUILTIN /* calls builtin b on the registers from R[a] on; its result replaces R[a] */
} opcode;

/* Each comment gives the arguments and the result. A null receiver or WME is a fault. */
typedef enum builtin {
    BUILTIN_PRINT,      /* String: adds it to the agent's unfinished line */
    BUILTIN_PRINT_LINE, /* String: adds it and ends the line */
    BUILTIN_TIME,       /* -> long, in milliseconds */

    BUILTIN_CHAR_TO_STRING,  /* char -> String */
    BUILTIN_STRING_LENGTH,   /* String -> int */
    BUILTIN_STRING_EQUALS,   /* String, String -> boolean */
    BUILTIN_CHAR_AT,         /* String, int -> char */
    BUILTIN_SUBSTRING,       /* String, int, int -> String */
    BUILTIN_STRING_TAIL,     /* String, int -> String */
    BUILTIN_INDEX_OF,        /* String, String, int from -> int */
    BUILTIN_LAST_INDEX_OF,   /* likewise */
    BUILTIN_STARTS_WITH,     /* String, String, int from -> boolean */
    BUILTIN_ENDS_WITH,       /* String, String -> boolean */
    BUILTIN_COMPARE_STRINGS, /* String, String, boolean: whether to ignore case -> int */
    BUILTIN_TO_LOWER,        /* String -> String */
    BUILTIN_TO_UPPER,        /* likewise */
    BUILTIN_TRIM,            /* likewise */
    BUILTIN_REPLACE,         /* String, String, String -> String */
    BUILTIN_SPLIT,           /* String, String: plain text -> String[] */
    BUILTIN_TO_CHARS,        /* String -> char[] */
    BUILTIN_JOIN_CHARS,      /* char[] -> String */
    BUILTIN_STRING_HASH,     /* String -> int */
    BUILTIN_PARSE_INT,       /* String -> int */
    BUILTIN_PARSE_LONG,      /* String -> long */
    BUILTIN_PARSE_FLOAT,     /* String -> float */
    BUILTIN_PARSE_DOUBLE,    /* String -> double */

    BUILTIN_EQUALS,          /* Object, Object -> boolean */
    BUILTIN_SAME,            /* likewise, but the first may be null */
    BUILTIN_NOT_NULL,        /* any reference -> the same */
    BUILTIN_LENGTH,          /* array or List -> int */
    BUILTIN_RESIZE,          /* array, int -> a copy of that length */
    BUILTIN_ARRAY_COPY,      /* array, int, array, int, int */
    BUILTIN_ARRAY_TO_STRING, /* array or List, or null -> String */
    BUILTIN_TO_ARRAY,        /* List -> Object[] */
    BUILTIN_LIST_INDEX_OF,   /* List, Object -> int */
    BUILTIN_SHUFFLE,         /* List, Random */

    BUILTIN_MATH_RANDOM,       /* -> double */
    BUILTIN_NEW_RANDOM,        /* -> Random, seeded by the agent's generator */
    BUILTIN_NEW_SEEDED_RANDOM, /* long -> Random */
    BUILTIN_NEXT_BOOLEAN,      /* Random -> boolean */
    BUILTIN_NEXT_INT,          /* Random -> int */
    BUILTIN_NEXT_INT_BELOW,    /* Random, int -> int */
    BUILTIN_NEXT_LONG,         /* Random -> long */
    BUILTIN_NEXT_FLOAT,        /* Random -> float */
    BUILTIN_NEXT_DOUBLE,       /* Random -> double */

    BUILTIN_MEMORY_BY_NAME,  /* String or WorkingMemory -> memory */
    BUILTIN_MEMORY_OF_AGENT, /* BehavingEntity -> memory */
    BUILTIN_ADD_WME,         /* memory, WME */
    BUILTIN_DELETE_WME,      /* memory, WME; null is ignored */
    BUILTIN_DELETE_ALL,      /* memory, the index of a type */
    BUILTIN_LIST_WMES,       /* memory, the index of a type -> List */
    BUILTIN_COUNT_WMES,      /* memory, the index of a type -> int */

    BUILTIN_THIS_AGENT, /* -> BehavingEntity */
    BUILTIN_FIND_AGENT, /* String -> BehavingEntity: the oldest living one of that name, or null */
    BUILTIN_SEND,       /* BehavingEntity, event */
    BUILTIN_BROADCAST   /* event: to every other agent */
} builtin;

typedef struct instruction {
    uint16_t op, a, b, c;
} instruction;

static inline uint32_t wide_operand(instruction code)
{
    return (uint32_t)code.c << 16 | code.b;
}

/* Of an INTEGER. */
static inline cell wide_integer(instruction code)
{
    return wrap_int(wide_operand(code));
}

typedef struct location {
    uint32_t file;         /* an index into the program's files */
    uint32_t line, column; /* from 1 */
} location;

/* A set of fields or variables. Slots far apart share a bit, which at worst wakes a condition in
 * vain. The top bit is kept for "a WME came or went". */
typedef uint32_t slot_mask;

enum { SLOT_BITS = 31 };

static inline slot_mask slot_bit(uint32_t slot)
{
    return (slot_mask)1 << (slot < SLOT_BITS ? slot : slot % SLOT_BITS);
}

#define OWN_MEMORY UINT32_MAX

/* Where a value is as a pattern begins. */
typedef struct holding {
    enum { FROM_NOWHERE, FROM_REGISTER, FROM_LOCAL, FROM_GLOBAL } source;
    value_kind kind;
    uint32_t index;
} holding;

enum { MOST_INPUTS = 32 };

/* Looking through that many of the variables that a test has bound counts as one instruction. */
enum { TRIALS_PER_INSTRUCTION = 4 };

/* Whether trying a test leaves something behind, so that it matters which WMEs it tries, and how
 * often it is woken. */
typedef enum residue {
    RESIDUE_IF_READ, /* as its routine's `leaves_bindings` says */
    RESIDUE_ALWAYS,
    RESIDUE_NONE
} residue;

typedef struct pattern {
    uint32_t memory; /* an index into the program's memory names, or OWN_MEMORY */
    uint32_t type;   /* an index into the program's types */
    slot_mask reads; /* the fields that MATCH_FIELD takes from its WMEs */
    /* The rest is for shortcuts, and changes no result. */
    bool is_indexed; /* it matches only where `field` equals `value`, or a constant with that `code`
                      */
    bool is_gated;   /* and it tests that first, before it binds anything that lasts */
    uint8_t residue; /* of its test */
    /* It is the test's first, and whether a WME fails depends only on the `inputs` and on what can
     * be watched. */
    bool is_remembered;
    uint16_t field;
    holding value;
    uint32_t input_count;
    const holding *inputs;
    uint64_t code; /* see memory/keys.h */
} pattern;

/* One item of a test, for explanations. Items inside a negation or a count belong to that item. */
typedef struct clause {
    location where;
    const char *text;    /* its source, on one line */
    uint32_t first, end; /* the instructions that try it, without those that backtrack into it */
    /* The variables that it reads from registers, and that are bound before it begins. */
    const struct clause_input {
        const char *name;
        value_kind kind;
        uint32_t reg;
    } * inputs;
    uint32_t input_count;
} clause;

typedef struct routine {
    const instruction *code;
    const location *locations; /* one for each instruction */
    const cell *constants;
    const pattern *patterns;
    const clause *clauses; /* of a test, in order; `minimize` and `maximize` have none */
    uint32_t length, clause_count, register_count;
    bool leaves_bindings; /* it sets variables that may be read after it has failed as a test */
    /* It is a test with few bindings, and while it waits nothing else can read or write its
     * behavior's variables. */
    bool has_sole_access;
    /* It is a check's test of one pattern in the agent's own memory, with no more than arithmetic,
     * and no variables but those that it has sole access to. */
    bool is_glance;
    bool is_pure;   /* it only computes from registers and variables, and cannot fault */
    location where; /* of the whole: the test, the mental act */
} routine;

#endif
