/* Checked code: a tree with names resolved, conversions spelt out and constants folded. Statements
 * and tests are terms too. A finished term never changes, so it may be used in several places. */
#ifndef IMPEL_LANG_TERM_H
#define IMPEL_LANG_TERM_H

#include "lang/syntax.h"

typedef struct term term;

typedef enum storage {
    LOCAL_VARIABLE, /* in registers, which the emitter chooses */
    BEHAVIOR_VARIABLE,
    ENTITY_VARIABLE,
    FIELD,
    CONSTANT
} storage;

typedef enum progress { NOT_BEGUN, UNDER_WAY, DONE } progress;

/* Anything that has a name and a value. */
typedef struct variable {
    const char *name;
    location where;
    const data_type *type;
    storage storage;
    uint32_t slot;
    const variable_node *node; /* NULL if a test or the checker made it */

    struct variable *hidden; /* what its name meant before */
    size_t position;         /* among the variables in scope */
    bool is_pending;         /* initializers before its own cannot see it */
    const term *last_clause; /* that read it */

    /* The value of a constant, or the initializer of a field, is checked when it is first needed.
     */
    progress progress;
    term *initial;
    const table *entity_constants;     /* those that it can see; may be NULL */
    const struct member_scope *within; /* its class or type; may be NULL */
} variable;

/* The name and the type of one of its cells. */
slot_def imp_describe_slot(arena *memory, const variable *member, uint32_t index);

/* A type as instructions know it. Structs must have their shapes by now. */
const struct class_def *imp_class_of(arena *memory, const data_type *type);

typedef VEC(variable *) variable_list;
typedef VEC(term *) term_list;

/* Each comment gives the operands in parentheses, and the other members that matter. */
typedef enum term_kind {
    TERM_CONSTANT, /* value, or string; a struct is all zeros */
    TERM_VARIABLE, /* variable, from its `slot`th cell on */
    TERM_FIELD,    /* (WME, or array and index) slot, op; variable is the field */
    TERM_ASSIGN,   /* (a variable or a field, value) */
    TERM_STRUCT,   /* (members...) */
    TERM_ARRAY,    /* (elements...) class */
    TERM_NEW,      /* (TERM_INIT...) index of the type */
    TERM_INIT,     /* (value) slot */

    TERM_OPERATION,   /* (left [, right]) op, from arithmetic.h */
    TERM_INSTRUCTION, /* (arguments...) op, index: it works on the registers from R[a] on */
    TERM_TEXT,        /* (value) */
    TERM_CONCAT,      /* (Strings...) */

    TERM_COMPARE, /* (left, right) op is the jump if it holds, after any swap of the two */
    TERM_ALL,     /* (conditions...) */
    TERM_ANY,     /* (conditions...) */

    /* (TERM_MATCH, conditions and void terms...) backtracks over the matches. As a condition it
     * stops at the first; as a statement it goes through all. */
    TERM_SEARCH,
    TERM_MATCH,  /* pattern; variable takes each WME */
    TERM_CLAUSE, /* (the variables that it reads) string is its source: an item of a test begins */
    TERM_CLAUSE_END,

    TERM_SEQUENCE, /* (terms...) has the value of the last, unless it is void */
    TERM_DECLARE,  /* ([value]) variable, to the end of the sequence */
    TERM_CHOICE,   /* (condition, term, condition, term... [, otherwise]) */
    TERM_LOOP,     /* (body, what follows it or a `continue`) */
    TERM_SWITCH,   /* (TERM_CASE and statements...) goes to the first case that holds */
    TERM_CASE,     /* ([condition]) with none, it holds if no other does */
    TERM_BREAK,
    TERM_CONTINUE,
    TERM_RETURN /* ([value]) op */
} term_kind;

struct term {
    term_kind kind;
    location where; /* for a fault */
    const data_type *type;
    term_list operands;
    uint32_t height; /* how deep the emitter must recurse */
    bool assigns;    /* somewhere within, to a variable */
    bool swapped;

    opcode op;
    uint32_t slot, index;
    variable *variable;
    cell value;
    string_def string; /* no bytes for null */
    pattern pattern;
    /* An instruction with one of these has it as constant b, and its index as c. */
    const data_type *class;
    const struct procedure *procedure;
};

static inline bool is_constant(const term *self)
{
    return self->kind == TERM_CONSTANT;
}

static inline term *operand_of(const term *self, size_t index)
{
    return index < self->operands.count ? self->operands.items[index] : NULL;
}

#endif
