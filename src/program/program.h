/* A compiled program: immutable, shared by its agents, and all in one arena. */
#ifndef IMPEL_PROGRAM_PROGRAM_H
#define IMPEL_PROGRAM_PROGRAM_H

#include "base/arena.h"
#include "base/text.h"
#include "program/bytecode.h"

#define NO_INDEX UINT32_MAX

/* A type as it was declared. */
typedef struct type_ref {
    value_kind kind;
    const char *name; /* as ABL spells it: "short", "Point", "EnemyWME" */
    uint32_t index;   /* into the program's structs or types; else, and for `WME`, NO_INDEX */
} type_ref;

/* A field, parameter or variable as it was declared. */
typedef struct member_def {
    const char *name; /* empty for an act's unnamed parameter or its result */
    type_ref type;
    uint32_t slot; /* its first */
} member_def;

/* One cell of a shape. A struct member takes a slot for each value in it. */
typedef struct slot_def {
    const char *name;      /* "hp", "position.x" */
    const char *type_name; /* as ABL spells it */
    value_kind kind;
    uint64_t patch; /* the fingerprint of the patch that declares it, or zero */
    /* Only the slots of WME types have the rest. */
    uint32_t offset;            /* of a plain slot in the C struct */
    cell initial;               /* the constant default, unless it is a String */
    const char *initial_string; /* NULL for null */
} slot_def;

/* A run of cells: a WME's fields, a parameter list, the variables of a behavior or an entity. */
typedef struct shape {
    const member_def *members;
    const slot_def *slots;
    uint32_t member_count, slot_count;
} shape;

/* A value struct. Its members are plain, or structs that come before it. */
typedef struct struct_def {
    const char *name;
    shape members;
} struct_def;

/* A `wme` or `event` declaration. */
typedef struct type_def {
    const char *name;
    location where;
    uint32_t parent; /* the index of a type that comes before it, or NO_INDEX */
    shape fields;    /* inherited ones first */
    /* The size of the C struct of its plain and struct fields, in order; zero if it has none. */
    uint32_t struct_size;
    uint32_t key;     /* the slot of its own or inherited key, or NO_INDEX */
    int64_t lifetime; /* its own or inherited, in milliseconds; zero for none */
    bool is_event;
} type_def;

/* The `conflict` declarations that list one name. */
typedef struct conflict_name {
    const struct conflict_listing {
        uint32_t declaration; /* in rising order, each once */
        bool repeated;        /* the name is there twice, and so conflicts with itself */
        const struct conflict_name *const *names; /* all in that declaration, ending with NULL */
    } * listings;
    uint32_t count;
    size_t reach; /* the names in all of those together */
} conflict_name;

typedef struct act_def {
    const char *name;
    const char *actuator; /* the last part of the name after `with`, or else the act's name */
    location where;
    uint32_t index;   /* among the entity's acts */
    shape parameters; /* plain, struct or WME */
    type_ref result;  /* KIND_VOID, or one of the same */
    /* What the game supplies for the result: its slots, or the plain slots of a WME. */
    const impel_type *result_types;
    uint32_t result_count;
    const conflict_name *conflict; /* NULL if it is in none */
} act_def;

/* A `register function`. It takes and gives what an act can. Its `actuator` is the name that the
 * game binds, and its `index` is among the program's functions. */
typedef act_def function_def;

/* A `register wme`. */
typedef struct sensor_def {
    const char *sensor; /* the last part of the name after `with`, or else the type's name */
    location where;
    uint32_t type;
    uint32_t memory; /* an index into the program's memory names, or OWN_MEMORY */
} sensor_def;

typedef enum step_kind {
    STEP_GOAL,
    STEP_BLOCK,
    STEP_IF,
    STEP_SPAWN,
    STEP_ACT,
    STEP_MENTAL,
    STEP_WAIT,
    STEP_SUCCEED,
    STEP_FAIL
} step_kind;

/* `persistent` alone is both of the RESTARTS flags. */
enum step_modifiers {
    RESTARTS_ON_SUCCESS = 1 << 0,
    RESTARTS_ON_FAILURE = 1 << 1,
    IGNORES_FAILURE = 1 << 2,
    EFFECT_ONLY = 1 << 3, /* never set in a sequential behavior */
    HAS_OWN_PRIORITY = 1 << 4,
    TEAM_EFFECT_ONLY = 1 << 5, /* always with EFFECT_ONLY, in the top level of a joint behavior */
    POSTS = 1 << 6,
    NEEDS_TEAM = 1 << 7 /* a joint goal that succeeds only once all its parts have */
};

typedef struct behavior_def behavior_def;
typedef struct chart_def chart_def;

/* The behaviors that fit one list of argument types. */
typedef struct goal_def {
    const char *name;
    const char *signature; /* "Walk(int, String)" */
    bool is_joint;         /* and so are all its candidates */
    shape parameters;
    const behavior_def *const *candidates; /* by falling specificity, then in source order */
    uint32_t candidate_count;
    const struct screen *screen; /* may be NULL: see screen.h */
} goal_def;

/* A step's routines see the variables of the named behavior that it is written in. A routine that
 * would do nothing is NULL. */
typedef struct step_def {
    step_kind kind;
    unsigned modifiers;
    int32_t priority; /* its own, or else what it adds to that of the goal above */
    uint32_t order;   /* rises through the entity's source */
    /* Variables declared inside this step have this slot or a higher one. Those that it sees from
     * outside have lower ones. */
    uint32_t first_inner_slot;
    /* A goal, an act, a mental act or a wait, that only the decision cycle's simplest rules
     * concern: see plan/stride.h. */
    bool is_plain;
    bool repeats_acts; /* it is a goal that is fit for plan/repeat.h */
    location where;
    const conflict_name *conflict; /* of a goal or an act; NULL if it is in none */
    const routine *success_test;
    const routine *timeout; /* leaves a long in R[0]: milliseconds */
    /* GOAL, SPAWN, ACT: leaves the arguments from R[0] on. MENTAL: the statements. IF: the test.
     * WAIT: like `timeout`. */
    const routine *code;

    uint32_t post_memory;      /* with POSTS: an index into the memory names, or OWN_MEMORY */
    const routine *properties; /* gives them to the step's WME, which it finds in R[0] */

    const goal_def *goal; /* GOAL */
    uint64_t fingerprint; /* of a spawned GOAL: see spawn_site; zero in every other step */
    const routine *host;  /* SPAWN: leaves the WME of the behavior after `at` in R[0] */
    /* SPAWN: the GOAL step that it adds to the root. That one has no `code`. It takes the modifiers
     * `persistent when_fails`, `effect_only`, `ignore_failure`, `timeout`, `post` and `property`
     * away from the SPAWN, and shares its success test. */
    const struct step_def *spawned;
    const behavior_def *body;      /* BLOCK, IF */
    const behavior_def *otherwise; /* IF; NULL without `else` */
    const act_def *act;            /* ACT */
    const routine *store_result;   /* ACT: assigns the result, which it finds from R[0] on */
    const routine *store_reason;   /* ACT: assigns the String in R[0] */
} step_def;

typedef enum behavior_kind { SEQUENTIAL, PARALLEL, COLLECTION, STATECHART } behavior_kind;

/* A named behavior, a block, a branch of an `if`, or `initial_tree`. */
struct behavior_def {
    const char *name;      /* NULL for a block or a branch */
    const char *signature; /* likewise; the root's is "ENTITY_RootCollectionBehavior()" */
    behavior_kind kind;
    bool atomic;
    bool is_plain; /* it is a sequence of steps and nothing more */
    /* Of a named one: a hash of its entity's name and its tokens, and of how many before it have
     * the same. Comments, layout and its place in the files do not count. Saves hold it. */
    uint64_t fingerprint;
    /* Likewise, of the names and types of its variables, which other declarations can change. */
    uint64_t shape_fingerprint;
    int32_t specificity;
    /* PARALLEL, COLLECTION: the successes that end it. Zero if every step is effect_only. */
    uint32_t needed;
    location where;
    /* Parameters, then what the precondition binds, then all others, those of its blocks included.
     * A block has none of its own. */
    shape variables;
    /* The precondition runs before there are any variables. It has the parameters from R[0] on,
     * and when it holds, these many registers become the first variables. */
    uint32_t entry_slots;
    const routine *precondition;
    /* Runs as the behavior starts. The other variables are zero by then, but a block resets its
     * own here. */
    const routine *initializer;
    const routine *context_condition;
    const routine *success_condition;
    const routine *on_exit;
    const step_def *steps;
    uint32_t step_count;
    /* A joint behavior's `teammembers`, in order of name: each role as the index of its memory's
     * name. One that is there twice means two agents. */
    const uint32_t *team;
    uint32_t team_size;
    const chart_def *chart; /* STATECHART, which has no `steps` */
};

typedef struct entity_def {
    const char *name;
    location where;
    shape variables;
    const routine *const *initializers; /* one for each member of `variables`; may be NULL */
    const act_def *acts;
    const sensor_def *sensors;
    /* A GOAL step, with no `code`, for each parameter list of each name: what the game can start.
     */
    const step_def *goals;
    const step_def *joint_goals; /* likewise, for the joint ones: what a teammate is asked for */
    const step_def *act_calls; /* an ACT step for each act, with no `code` and an `order` of zero */
    const behavior_def *behaviors; /* the named ones, in source order */
    uint32_t act_count, sensor_count, goal_count, joint_goal_count, behavior_count;
    const behavior_def *root; /* a collection named "initial_tree" */
} entity_def;

/* A `spawngoal`, whose goal may outlive its behavior, and an edit of that too. The goal's
 * fingerprint is a hash of the step's tokens, the behavior's signature, and how many such steps
 * come before it. */
typedef struct spawn_site {
    const step_def *goal;
    const shape *scope; /* the variables that its modifiers read */
    uint32_t entity;
} spawn_site;

typedef struct source_file {
    const char *path;
    const char *text; /* as it was read, with a NUL after it */
    size_t length;
} source_file;

/* The text of a String constant, which may hold NULs. */
typedef struct string_def {
    const char *bytes;
    uint32_t length;
} string_def;

/* Compiling a patch, while no agent thinks, appends to its files, strings, memory names and charts.
 * No index ever changes its meaning. */
typedef struct program {
    arena arena;
    const source_file *files;
    const struct_def *structs;
    const type_def *types;
    const entity_def *entities;
    const string_def *strings;
    const char *const *memory_names;
    uint32_t file_count, struct_count, type_count, entity_count, string_count, memory_name_count;
    const function_def *functions;
    const chart_def *const *charts; /* invoked ones and patched forms too */
    const spawn_site *spawn_sites;  /* those of patches too */
    uint32_t function_count, chart_count, spawn_site_count;
    uint32_t listed_file_count; /* the first files; they name the rest */
    /* The compiler's own, the newest first. */
    const struct compiled_patch *patches;
    const struct patched_form *forms;
    bool reflects;      /* it has the types of steps and behaviors, so its agents keep such WMEs */
    bool takes_signals; /* some chart can hear events that are not declared */
    uint32_t register_count; /* enough for any routine, parameter list or result */
} program;

/* An empty program, or NULL. */
program *imp_program_create(const impel_allocator *allocator);

/* NULL is ignored. */
void imp_program_destroy(program *self);

bool imp_is_pure(const instruction *code, uint32_t length);

/* The order of a goal's candidates. */
int imp_compare_candidates(const behavior_def *a, const behavior_def *b);

/* The place among them of one that is there. */
uint32_t imp_candidate_index(const goal_def *self, const behavior_def *candidate);

/* The name of its goal or act, or NULL. */
const char *imp_step_name(const step_def *self);

/* For a GOAL or an ACT. */
const shape *imp_step_parameters(const step_def *self);

/* Whether a spawned goal has code that runs with the variables of its spawner. */
static inline bool reads_spawner(const step_def *self)
{
    return self->success_test || self->timeout || self->properties;
}

bool imp_has_goal_or_act(const entity_def *self, const char *name);

/* NULL is in no conflict. */
bool imp_in_conflict(const conflict_name *a, const conflict_name *b);

/* Appends the types of the members, as in "int, Point". */
void imp_describe_types(text *out, const shape *parameters);

/* The slot of that name, or NO_INDEX. */
uint32_t imp_shape_find(const shape *self, const char *name);

#endif
