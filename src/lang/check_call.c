/* Which behaviors or which act a step means, by the types of its arguments. */
#include "lang/members.h"

#include <stdlib.h>

typedef struct resolved_goal {
    const char *signature;
    goal_def *goal;
} resolved_goal;

const char *imp_signature(checker *c, const char *name, const term_list *arguments)
{
    text signature = {.allocator = &c->scratch->allocator};
    imp_text_printf(&signature, "%s(", name);
    for (size_t i = 0; i < arguments->count; i++) {
        imp_text_printf(&signature, "%s%s", i > 0 ? ", " : "", arguments->items[i]->type->name);
    }
    imp_text_printf(&signature, ")");
    return imp_text_string(&signature);
}

/* Arguments of exactly the parameters' types. */
static term_list arguments_for(checker *c, const layout *parameters)
{
    term_list arguments = {0};
    for (size_t i = 0; i < parameters->members.count; i++) {
        variable *each = parameters->members.items[i];
        APPEND(c->scratch, &arguments, imp_read(c, each, each->where));
    }
    return arguments;
}

overload *imp_overload(checker *c, callables *among, const token *name, const layout *parameters)
{
    family *named = imp_names_find(&among->families, name->text);
    if (!named) {
        named = ARENA_NEW(c->scratch, family);
        named->name = name->text;
        named->is_joint = among->is_joint;
        file_by_name(c->scratch, &among->families, named);
    }
    named->damaged |= parameters->is_full;
    term_list arguments = arguments_for(c, parameters);
    const char *signature = imp_signature(c, name->text, &arguments);
    overload *found = imp_names_find(&among->overloads, signature);
    if (!found) {
        found = ARENA_NEW(c->scratch, overload);
        *found = (overload){.signature = imp_arena_string(c->memory, signature),
                            .family = named,
                            .parameters = *parameters};
        file_by_name(c->scratch, &among->overloads, found);
        APPEND(c->scratch, &named->overloads, found);
    }
    return found;
}

static const data_type *parameter_type(const overload *self, size_t index)
{
    return self->parameters.members.items[index]->type;
}

static bool is_same(const data_type *argument, const data_type *parameter)
{
    return argument == parameter;
}

static bool any_fits(const family *named, const term_list *arguments, fit_rule *rule)
{
    for (size_t i = 0; i < named->overloads.count; i++) {
        if (imp_fits(named->overloads.items[i], arguments, rule)) {
            return true;
        }
    }
    return false;
}

/* The original took 1.5 for a float. Such literals become floats if some overload then fits. */
static bool fit_float_literals(checker *c, const family *named, const step_node *call,
                               term_list *arguments, fit_rule *rule)
{
    term_list tried = {KEEP(c->scratch, arguments), arguments->count, arguments->count};
    for (size_t i = 0; i < named->overloads.count; i++) {
        const overload *each = named->overloads.items[i];
        for (size_t j = 0; j < tried.count && j < each->parameters.members.count; j++) {
            bool wants_float = parameter_type(each, j)->tag == TYPE_FLOAT;
            term *single = wants_float ? imp_as_float_literal(c, call->arguments.items[j]) : NULL;
            tried.items[j] = single ? single : arguments->items[j];
        }
        if (imp_fits(each, &tried, rule)) {
            *arguments = tried;
            return true;
        }
    }
    return false;
}

static const callables *callables_for(const checker *c, const step_node *call)
{
    if (call->kind == STEP_ACT) {
        return &c->entity->acts;
    }
    return call->is_joint ? &c->entity->joint_goals : &c->entity->goals;
}

static const char *sort_called(const step_node *call, const char *act)
{
    if (call->kind == STEP_ACT) {
        return act;
    }
    return call->is_joint ? "joint behavior" : "behavior";
}

static void reject_name(checker *c, const step_node *call)
{
    const token *name = call->name;
    const char *verb = call->kind == STEP_SPAWN ? "spawngoal" : "subgoal";
    if (imp_names_find(&c->entity->joint_goals.families, name->text)) {
        imp_error(c->log, name->where, "'%s' is a joint goal; write 'joint %s'", name->text, verb);
        return;
    }
    guess spelling = {.written = name->text};
    imp_guess_among(&spelling, &callables_for(c, call)->families);
    const char *advice = imp_did_you_mean(c->scratch, &spelling);
    if (imp_names_find(&c->entity->goals.families, name->text)) {
        advice = call->is_joint ? "; it is a plain goal, so leave out 'joint'"
                                : "; it is a goal, so write 'subgoal'";
    } else if (imp_names_find(&c->entity->acts.families, name->text)) {
        advice = "; it is an act, so write 'act'";
    }
    imp_error(c->log, name->where, "no %s is named '%s'%s", sort_called(call, "registered act"),
              name->text, advice);
}

static void reject_arguments(checker *c, const family *named, const step_node *call,
                             const term_list *arguments)
{
    bool would_widen = any_fits(named, arguments, imp_widens);
    imp_error(c->log, call->name->where, "no %s fits %s%s; there %s", sort_called(call, "act"),
              imp_signature(c, named->name, arguments),
              would_widen ? ", as a goal does not widen numbers" : "",
              imp_list_overloads(c, named));
}

/* The family of which some overload fits the call; NULL after an error. */
static const family *find_family(checker *c, const step_node *call, term_list *arguments,
                                 fit_rule *rule)
{
    const family *named = imp_names_find(&callables_for(c, call)->families, call->name->text);
    bool in_doubt = imp_in_doubt(c->log, call->name->text);
    if (!named) {
        if (!in_doubt) {
            reject_name(c, call);
        }
        return NULL;
    }
    for (size_t i = 0; i < arguments->count; i++) {
        if (is_invalid(arguments->items[i]->type)) {
            return NULL;
        }
    }
    if (any_fits(named, arguments, rule) || fit_float_literals(c, named, call, arguments, rule)) {
        return named;
    }
    if (!in_doubt && !named->damaged) {
        reject_arguments(c, named, call, arguments);
    }
    return NULL;
}

static int compare_candidates(const void *a, const void *b)
{
    return imp_compare_candidates(*(const behavior_def *const *)a, *(const behavior_def *const *)b);
}

/* The arguments' own types, under the names that an overload gives them. */
static shape shape_of_arguments(checker *c, const overload *fitting, const term_list *arguments)
{
    layout parameters = {.owner = fitting->parameters.owner};
    for (size_t i = 0; i < arguments->count; i++) {
        variable *parameter =
            imp_keep(c->scratch, fitting->parameters.members.items[i], 1, sizeof(variable));
        if (arguments->items[i]->type->tag == TYPE_WME ||
            arguments->items[i]->type->tag == TYPE_EVENT) {
            parameter->type = arguments->items[i]->type;
        }
        imp_lay_out(c, &parameters, parameter);
    }
    return imp_make_shape(c, &parameters);
}

static goal_def *make_goal(checker *c, const family *named, const term_list *arguments)
{
    VEC(const behavior_def *) candidates = {0};
    goal_def *goal = ARENA_NEW(c->memory, goal_def);
    goal->name = named->name;
    goal->is_joint = named->is_joint;
    for (size_t i = 0; i < named->overloads.count; i++) {
        const overload *each = named->overloads.items[i];
        if (!imp_fits(each, arguments, imp_is_subtype)) {
            continue;
        }
        if (candidates.count == 0) {
            goal->parameters = shape_of_arguments(c, each, arguments);
        }
        if (candidates.count == 0 || imp_fits(each, arguments, is_same)) {
            goal->signature = each->signature;
        }
        for (size_t j = 0; j < each->behaviors.count; j++) {
            APPEND(c->scratch, &candidates, each->behaviors.items[j]);
        }
    }
    const behavior_def **sorted = KEEP(c->memory, &candidates);
    qsort((void *)sorted, candidates.count, sizeof *sorted, compare_candidates);
    goal->candidates = sorted;
    goal->candidate_count = (uint32_t)candidates.count;
    return goal;
}

static const goal_def *goal_for(checker *c, const family *named, const term_list *arguments)
{
    const char *name =
        named->is_joint ? imp_format(c->scratch, "joint %s", named->name) : named->name;
    const char *signature = imp_signature(c, name, arguments);
    resolved_goal *resolved = imp_names_find(&c->entity->resolved_goals, signature);
    if (!resolved) {
        resolved = ARENA_NEW(c->scratch, resolved_goal);
        *resolved = (resolved_goal){signature, make_goal(c, named, arguments)};
        file_by_name(c->scratch, &c->entity->resolved_goals, resolved);
    }
    return resolved->goal;
}

const goal_def *imp_goal_of(checker *c, const overload *exact)
{
    term_list arguments = arguments_for(c, &exact->parameters);
    return goal_for(c, exact->family, &arguments);
}

const goal_def *imp_resolve_goal(checker *c, const step_node *call, term_list *arguments)
{
    const family *named = find_family(c, call, arguments, imp_is_subtype);
    return named ? goal_for(c, named, arguments) : NULL;
}

const overload *imp_resolve_act(checker *c, const step_node *call, term_list *arguments)
{
    const family *named = find_family(c, call, arguments, imp_widens);
    return named ? imp_choose_overload(c, named, call->name, arguments) : NULL;
}
