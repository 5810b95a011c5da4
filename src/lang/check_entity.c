/* An entity: its variables, acts, sensors, conflicts and goals. */
#include "lang/members.h"
#include "lang/reflection.h"

typedef VEC(overload *) overload_list;

/* The declarations that list one name. */
typedef struct listed_name {
    const char *name;
    conflict_name *conflict;
    VEC(struct conflict_listing) listings;
} listed_name;

static void check_variables(checker *c, const variable_node_list *nodes, entity_def *out)
{
    layout variables = {.owner = "this entity"};
    size_t first = c->in_scope.count;
    for (size_t i = 0; i < nodes->count; i++) {
        variable *each = imp_variable_of(c, ENTITY_VARIABLE, &nodes->items[i]);
        const variable *constant = imp_names_find(c->entity_constants, each->name);
        if (constant) {
            imp_error(c->log, each->where, "'%s' is also the name of the constant %s", each->name,
                      imp_place_of(c, constant->where, each->where));
        }
        each->is_pending = true;
        imp_lay_out(c, &variables, each);
        imp_declare(c, each);
    }
    const routine **initializers = ARENA_ARRAY(c->memory, const routine *, nodes->count);
    for (size_t i = 0; i < nodes->count; i++) {
        variable *each = c->in_scope.items[first + i];
        if (each->node->value) {
            term *value = imp_check_as(c, each->node->value, each->type);
            term *assignment = imp_assign(c, imp_read(c, each, each->where), value);
            initializers[i] = imp_emit_statements(&c->emitter, assignment);
        }
        each->is_pending = false;
    }
    out->variables = imp_make_shape(c, &variables);
    out->initializers = initializers;
}

/* An act that is registered again in just the same way is one act. */
static void register_act(checker *c, const act_node *node, act_def *acts, uint32_t *count)
{
    const data_type *result =
        node->result ? imp_resolve_type(c, node->result) : imp_type(TYPE_VOID);
    layout parameters = imp_lay_out_parameters(c, &node->parameters, BEHAVIOR_VARIABLE);
    const char *actuator = node->actuator ? node->actuator->text : node->name->text;
    overload *registered = imp_overload(c, &c->entity->acts, node->name, &parameters);
    if (registered->act) {
        if (registered->result != result || !same_name(registered->act->actuator, actuator)) {
            imp_error(c->log, node->name->where, "%s is already registered %s",
                      registered->signature,
                      imp_place_of(c, registered->act->where, node->name->where));
        }
        return;
    }
    act_def *act = &acts[*count];
    *act = (act_def){.name = node->name->text,
                     .actuator = actuator,
                     .where = node->name->where,
                     .index = (*count)++};
    imp_define_external(c, "an act", &parameters, node->result, act);
    registered->act = act;
    registered->result = result;
}

static void note_sensed(const checker *c, const data_type *type, const token *memory)
{
    const char *own_name = imp_format(c->scratch, "%sMemory", c->entity->node->name->text);
    if (!memory || token_is(memory, own_name)) {
        imp_note_in_own_memory(type);
    }
    for (; memory && type->record; type = type->parent) {
        type->record->sensed_in = memory->text;
    }
}

static void register_sensors(checker *c, const entity_node *node, entity_def *out)
{
    sensor_def *sensors = ARENA_ARRAY(c->memory, sensor_def, node->sensors.count);
    table registered = {0};
    for (size_t i = 0; i < node->sensors.count; i++) {
        const sensor_node *each = &node->sensors.items[i];
        location where = each->type->where;
        const data_type *type = imp_resolve_wme_type(c, each->type->text, where);
        if (type->tag == TYPE_EVENT) {
            imp_error(c->log, where, "'%s' is an event, which the game sends and needs no sensor",
                      type->name);
        }
        if (is_reflection(type)) {
            imp_error(c->log, where, "'%s' is built in, and needs no sensor", type->name);
        }
        if (type->tag != TYPE_WME) {
            continue;
        }
        note_sensed(c, type, each->memory);
        sensor_def sensor = {each->sensor ? each->sensor->text : type->name, where,
                             type->record->index, imp_memory_index(c, each->memory)};
        uint64_t hash = imp_hash_number((uint64_t)sensor.memory << 32 | sensor.type);
        const sensor_def *earlier = imp_table_find(&registered, hash, NULL, NULL);
        if (!earlier) {
            sensors[out->sensor_count] = sensor;
            (void)imp_table_add(&registered, &c->scratch->allocator, hash,
                                &sensors[out->sensor_count++]);
        } else if (!same_name(earlier->sensor, sensor.sensor)) {
            imp_error(c->log, where, "'%s' already has the sensor '%s', %s", type->name,
                      earlier->sensor, imp_place_of(c, earlier->where, where));
        }
    }
    out->sensors = sensors;
}

/* Gives each behavior what a call needs to know of it. Returns the distinct parameter lists. */
static overload_list declare_behaviors(checker *c, const entity_node *node, behavior_def *behaviors,
                                       layout *parameters)
{
    overload_list distinct = {0};
    for (size_t i = 0; i < node->behaviors.count; i++) {
        const behavior_node *each = node->behaviors.items[i];
        int64_t specificity = 0;
        if (each->specificity) {
            (void)imp_check_integer(c, each->specificity, TYPE_INT, "a specificity", &specificity);
        }
        behaviors[i].name = each->name->text;
        behaviors[i].where = each->where;
        behaviors[i].specificity = (int32_t)specificity;
        parameters[i] = imp_lay_out_parameters(c, &each->parameters, BEHAVIOR_VARIABLE);
        callables *among = each->is_joint ? &c->entity->joint_goals : &c->entity->goals;
        overload *shared = imp_overload(c, among, each->name, &parameters[i]);
        behaviors[i].signature = shared->signature;
        if (shared->behaviors.count == 0) {
            APPEND(c->scratch, &distinct, shared);
        }
        APPEND(c->scratch, &shared->behaviors, &behaviors[i]);
    }
    return distinct;
}

static const char *suggest_name(checker *c, const token *name, bool in_conflict)
{
    guess spelling = {.written = name->text};
    imp_guess_among(&spelling, &c->entity->goals.families);
    if (in_conflict) {
        imp_guess_among(&spelling, &c->entity->joint_goals.families);
        imp_guess_among(&spelling, &c->entity->acts.families);
    }
    return imp_did_you_mean(c->scratch, &spelling);
}

/* The goals and the acts of one name share their conflicts. NULL if there are none. */
static listed_name *new_listed_name(checker *c, const char *name)
{
    family *goals = imp_names_find(&c->entity->goals.families, name);
    family *acts = imp_names_find(&c->entity->acts.families, name);
    family *joint_goals = imp_names_find(&c->entity->joint_goals.families, name);
    if (!goals && !acts && !joint_goals) {
        return NULL;
    }
    listed_name *listed = ARENA_NEW(c->scratch, listed_name);
    listed->name = name;
    listed->conflict = ARENA_NEW(c->memory, conflict_name);
    if (goals) {
        goals->conflict = listed->conflict;
    }
    if (joint_goals) {
        joint_goals->conflict = listed->conflict;
    }
    for (size_t i = 0; acts && i < acts->overloads.count; i++) {
        acts->conflict = acts->overloads.items[i]->act->conflict = listed->conflict;
    }
    return listed;
}

/* Gives the name if it is new to the declaration, whose listing is `all` and which has `length`
 * names. */
static const conflict_name *list_in_conflict(checker *c, table *names, const token *name,
                                             struct conflict_listing all, size_t length)
{
    listed_name *listed = imp_names_find(names, name->text);
    if (!listed) {
        listed = new_listed_name(c, name->text);
        if (!listed) {
            if (!imp_enough_warnings(c->log)) {
                imp_warning(c->log, name->where, "no behavior or act is named '%s'%s", name->text,
                            suggest_name(c, name, true));
            }
            return NULL;
        }
        file_by_name(c->scratch, names, listed);
    }
    size_t count = listed->listings.count;
    if (count > 0 && listed->listings.items[count - 1].declaration == all.declaration) {
        listed->listings.items[count - 1].repeated = true;
        return NULL;
    }
    APPEND(c->memory, &listed->listings, all);
    *listed->conflict = (conflict_name){listed->listings.items, (uint32_t)listed->listings.count,
                                        listed->conflict->reach + length};
    return listed->conflict;
}

static void check_conflicts(checker *c, const entity_node *node)
{
    table names = {0};
    for (uint32_t i = 0; i < node->conflicts.count; i++) {
        size_t length = node->conflicts.items[i].count;
        const conflict_name **next = ARENA_ARRAY(c->memory, const conflict_name *, length + 1);
        struct conflict_listing all = {.declaration = i, .names = next};
        for (size_t j = 0; j < length; j++) {
            *next = list_in_conflict(c, &names, node->conflicts.items[i].items[j], all, length);
            next += *next != NULL;
        }
    }
}

/* The steps by which the game, or else a teammate, starts goals. They come after all those in the
 * source. */
static const step_def *define_goals(checker *c, const overload_list *distinct, bool joint,
                                    uint32_t *count)
{
    VEC(step_def) goals = {0};
    for (size_t i = 0; i < distinct->count; i++) {
        const overload *each = distinct->items[i];
        if (each->family->is_joint != joint) {
            continue;
        }
        step_def goal = {.kind = STEP_GOAL,
                         .order = c->entity->step_count,
                         .where = each->behaviors.items[0]->where,
                         .conflict = each->family->conflict,
                         .goal = imp_goal_of(c, each)};
        APPEND(c->scratch, &goals, goal);
    }
    *count = (uint32_t)goals.count;
    return KEEP(c->memory, &goals);
}

static void define_act_calls(checker *c, entity_def *out)
{
    step_def *calls = ARENA_ARRAY(c->memory, step_def, out->act_count);
    for (uint32_t i = 0; i < out->act_count; i++) {
        const act_def *act = &out->acts[i];
        calls[i] = (step_def){
            .kind = STEP_ACT, .where = act->where, .conflict = act->conflict, .act = act};
    }
    out->act_calls = calls;
}

static void register_goals(checker *c, const token_list *names)
{
    for (size_t i = 0; i < names->count; i++) {
        const token *name = names->items[i];
        family *named = imp_names_find(&c->entity->goals.families, name->text);
        if (named) {
            named->is_registered = true;
        } else if (imp_names_find(&c->entity->joint_goals.families, name->text)) {
            imp_error(
                c->log, name->where,
                "the game cannot start the joint goal '%s'; register a plain behavior that does",
                name->text);
        } else if (!imp_in_doubt(c->log, name->text)) {
            imp_error(c->log, name->where, "no behavior is named '%s'%s", name->text,
                      suggest_name(c, name, false));
        }
    }
}

/* In the order of the source, which is that of their steps. */
static void check_behaviors(checker *c, const entity_node *node, behavior_def *behaviors,
                            const layout *parameters, behavior_def *root)
{
    const behavior_node *tree = node->initial_tree;
    for (size_t i = 0; i <= node->behaviors.count; i++) {
        const behavior_node *next = i < node->behaviors.count ? node->behaviors.items[i] : NULL;
        if (tree && (!next || imp_compare_locations(tree->where, next->where) < 0)) {
            imp_check_behavior(c, tree, &(layout){0}, root);
            tree = NULL;
        }
        if (next) {
            imp_check_behavior(c, next, &parameters[i], &behaviors[i]);
        }
    }
}

void imp_check_entity(checker *c, entity_scope *scope, entity_def *out)
{
    const entity_node *node = scope->node;
    c->entity = scope;
    c->entity_constants = &scope->constants;
    scope->joint_goals.is_joint = true;
    out->name = node->name->text;
    out->where = node->name->where;

    act_def *acts = ARENA_ARRAY(c->memory, act_def, node->acts.count);
    for (size_t i = 0; i < node->acts.count; i++) {
        register_act(c, &node->acts.items[i], acts, &out->act_count);
    }
    out->acts = acts;
    register_sensors(c, node, out);

    size_t outer = imp_open_scope(c);
    check_variables(c, &node->variables, out);
    behavior_def *behaviors = ARENA_ARRAY(c->memory, behavior_def, node->behaviors.count);
    layout *parameters = ARENA_ARRAY(c->scratch, layout, node->behaviors.count);
    overload_list distinct = declare_behaviors(c, node, behaviors, parameters);
    check_conflicts(c, node);
    register_goals(c, &node->registered_goals);

    behavior_def *root = ARENA_NEW(c->memory, behavior_def);
    root->name = "initial_tree";
    root->signature = imp_format(c->memory, "%s_RootCollectionBehavior()", out->name);
    out->behaviors = behaviors;
    out->behavior_count = (uint32_t)node->behaviors.count;
    out->root = root;
    imp_check_entity_functions(c);
    check_behaviors(c, node, behaviors, parameters, root);
    imp_close_scope(c, outer);
    out->goals = define_goals(c, &distinct, false, &out->goal_count);
    out->joint_goals = define_goals(c, &distinct, true, &out->joint_goal_count);
    define_act_calls(c, out);
    if (c->log->errors.count == 0) {
        imp_warn_of_reach(c, out, behaviors, node->behaviors.count);
    }
}
