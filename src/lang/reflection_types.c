/* The built-in WME types. The planner finds them and their fields by name. */
#include "lang/reflection.h"

enum { MOST_FIELDS = 13 };

typedef struct built_in_type {
    const char *name, *parent;
    struct {
        const char *type, *name;
    } fields[MOST_FIELDS];
} built_in_type;

static const built_in_type tree_types[] = {
    {"StepWME",
     NULL,
     {{"BehaviorWME", "parent"},
      {"boolean", "valid"},
      {"int", "priority"},
      {"boolean", "isSuspended"},
      {"boolean", "ignoreFailure"},
      {"boolean", "effectOnly"},
      {"boolean", "hasSuccessTest"},
      {"boolean", "persistent"},
      {"boolean", "persistentWhenFails"},
      {"boolean", "persistentWhenSucceeds"},
      {"int", "stepType"},
      {ANY_PROPERTY, FIRST_PROPERTY}}},
    {.name = "MentalStepWME", .parent = "StepWME"},
    {.name = "WaitStepWME", .parent = "StepWME"},
    {.name = "FailStepWME", .parent = "StepWME"},
    {.name = "SucceedStepWME", .parent = "StepWME"},
    {"ExecutableStepWME", "StepWME", {{"boolean", "isExecuting"}}},
    {"GoalStepWME",
     "ExecutableStepWME",
     {{"String", "signature"}, {"boolean", "isExpanded"}, {"BehaviorWME", "child"}}},
    {"PrimitiveStepWME", "ExecutableStepWME", {{"String", "name"}, {"int", "completionStatus"}}},
    {"BehaviorWME",
     NULL,
     {{"String", "signature"},
      {"GoalStepWME", "parent"},
      {"boolean", "valid"},
      {"int", "specificity"},
      {"boolean", "hasContextCondition"},
      {"int", "behaviorType"},
      {ANY_PROPERTY, FIRST_PROPERTY}}},
    {"SequentialBehaviorWME", "BehaviorWME", {{"StepWME", "child"}}},
    {"MultiStepBehaviorWME",
     "BehaviorWME",
     {{"int", "numberOfSteps"},
      {"int", "numberOfCompletedSteps"},
      {"int", "numberNeededForSuccess"}}},
    {.name = "ParallelBehaviorWME", .parent = "MultiStepBehaviorWME"},
    {.name = "CollectionBehaviorWME", .parent = "MultiStepBehaviorWME"},
    {ANY_PROPERTY, NULL, {{ANY_PROPERTY, "next"}, {"boolean", "isSet"}}},
};

static const built_in_type posted_types[] = {
    {"CompletedStepWME",
     NULL,
     {{"String", "behaviorSignature"}, {"String", "agent"}, {"long", "timestamp"}}},
    {"CompletedGoalWME",
     "CompletedStepWME",
     {{"String", "signature"}, {"int", "completionStatus"}}},
    {"CompletedActWME", "CompletedStepWME", {{"String", "signature"}, {"int", "completionStatus"}}},
    {.name = "CompletedMentalActWME", .parent = "CompletedStepWME"},
    {.name = "CompletedWaitWME", .parent = "CompletedStepWME"},
};

/* Types that are declared together. */
typedef struct kin {
    const built_in_type *types;
    size_t count;
} kin;

static const kin all_kin[] = {{tree_types, COUNT_OF(tree_types)},
                              {posted_types, COUNT_OF(posted_types)}};

static const kin *kin_of(const char *name)
{
    for (const kin *each = all_kin; each < all_kin + COUNT_OF(all_kin); each++) {
        for (size_t i = 0; i < each->count; i++) {
            if (same_name(each->types[i].name, name)) {
                return each;
            }
        }
    }
    return NULL;
}

/* A type of the program's own that has one of their names, or NULL. */
static const record *namesake_of(const checker *c, const kin *wanted)
{
    for (size_t i = 0; i < wanted->count; i++) {
        const record *found = imp_names_find(&c->types, wanted->types[i].name);
        if (found && !found->node->is_built_in) {
            return found;
        }
    }
    return NULL;
}

static const token *name_token(checker *c, const char *name)
{
    token *made = ARENA_NEW(c->scratch, token);
    *made = (token){.kind = TOKEN_NAME, .text = name, .next = made};
    return made;
}

static record_node *node_of(checker *c, const built_in_type *type)
{
    record_node *node = ARENA_NEW(c->scratch, record_node);
    *node = (record_node){.tag = TYPE_WME,
                          .name = name_token(c, type->name),
                          .parent = type->parent ? name_token(c, type->parent) : NULL,
                          .is_built_in = true};
    for (size_t i = 0; i < MOST_FIELDS && type->fields[i].name; i++) {
        variable_node field = {.type = name_token(c, type->fields[i].type),
                               .name = name_token(c, type->fields[i].name)};
        APPEND(c->scratch, &node->fields, field);
    }
    return node;
}

/* They refer to each other, so each stage is done for all before the next. */
static void declare_kin(checker *c, const kin *wanted)
{
    size_t first = c->records.count;
    for (size_t i = 0; i < wanted->count; i++) {
        (void)imp_declare_record(c, node_of(c, &wanted->types[i]), NULL);
    }
    for (size_t i = first; i < c->records.count; i++) {
        imp_resolve_record(c, c->records.items[i]);
    }
    for (size_t i = first; i < c->records.count; i++) {
        imp_shape_record(c, c->records.items[i]);
    }
    c->program->reflects |= wanted->types == tree_types;
}

const data_type *imp_find_reflection_type(checker *c, const char *name)
{
    const kin *wanted = kin_of(name);
    if (!wanted || namesake_of(c, wanted)) {
        return NULL;
    }
    if (!imp_names_find(&c->types, name)) {
        declare_kin(c, wanted);
    }
    const record *found = imp_names_find(&c->types, name);
    return &found->type;
}

void imp_redeclare_reflection_types(checker *c, const type_def *types, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        (void)imp_find_reflection_type(c, types[i].name);
    }
}

const data_type *imp_need_reflection_type(checker *c, const char *name, location where)
{
    const record *namesake = namesake_of(c, kin_of(name));
    if (!namesake) {
        return imp_find_reflection_type(c, name);
    }
    imp_error(c->log, where, "this needs the built-in type '%s'; rename the one declared %s",
              namesake->type.name, imp_place_of(c, namesake->node->name->where, where));
    return imp_type(TYPE_INVALID);
}

void imp_guess_reflection_type(guess *spelling)
{
    for (const kin *each = all_kin; each < all_kin + COUNT_OF(all_kin); each++) {
        for (size_t i = 0; i < each->count; i++) {
            const char *name = each->types[i].name;
            if (!same_name(name, ANY_PROPERTY) && !same_name(name, spelling->written)) {
                imp_guess_name(spelling, name);
            }
        }
    }
}

bool imp_is_reflection_of(const data_type *type, const char *name)
{
    while (type && type->record && !same_name(type->name, name)) {
        type = type->parent;
    }
    return type && is_reflection(type);
}

/* Its name is its whole declaration, so that programs which share a world agree on it. */
record *imp_declare_property_type(checker *c, const variable_node *property)
{
    const char *type = imp_exact_name(c->scratch, imp_resolve_type(c, property->type));
    const char *name = imp_format(c->memory, "(property %s %s)", type, property->name->text);
    record *found = imp_names_find(&c->types, name);
    if (!found) {
        record_node *node = node_of(c, &(built_in_type){.name = name, .parent = ANY_PROPERTY});
        variable_node value = *property;
        value.name = name_token(c, imp_format(c->memory, "(%s)", property->name->text));
        APPEND(c->scratch, &node->fields, value);
        found = imp_declare_record(c, node, NULL);
        imp_resolve_record(c, found);
        imp_shape_record(c, found);
    }
    return found;
}
