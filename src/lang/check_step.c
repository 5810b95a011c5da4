/* Steps and their modifiers. */
#include "lang/check_step.h"

#include "lang/fingerprint.h"
#include "lang/reflection.h"
#include "lang/teams.h"

/* A routine that leaves the values from R[0] on. */
static const routine *emit_values(checker *c, term *const *values, size_t count, location where)
{
    term *sequence = imp_statement(c, TERM_SEQUENCE, where);
    for (size_t i = 0; i < count; i++) {
        (void)imp_temporary(c, sequence, values[i]->type, values[i]);
    }
    return imp_emit_statements(&c->emitter, sequence);
}

/* A routine that assigns what it finds from R[0] on. */
static const routine *check_store(checker *c, const expr_node *target, const data_type *type,
                                  const char *what)
{
    term *sequence = imp_statement(c, TERM_SEQUENCE, target->start);
    term *input = imp_temporary(c, sequence, type, NULL);
    term *place = imp_check_place(c, target);
    if (imp_widens(type, place->type)) {
        imp_attach(c, sequence, imp_assign(c, place, imp_convert(c, input, place->type)));
    } else if (target->kind == EXPR_INDEX) {
        imp_error(c->log, target->start, "this element is of type %s, but %s is of type %s",
                  place->type->name, what, type->name);
    } else {
        imp_error(c->log, target->start, "'%s' is declared as %s, but %s is of type %s",
                  target->token->text, place->type->name, what, type->name);
    }
    return imp_emit_statements(&c->emitter, sequence);
}

const routine *imp_check_duration(checker *c, const expr_node *node)
{
    if (!node) {
        return NULL;
    }
    term *duration = imp_check_value(c, node);
    if (!imp_widens(duration->type, imp_type(TYPE_LONG))) {
        imp_error(c->log, node->start,
                  "expected whole milliseconds, such as 500ms or 1.5s, found %s",
                  duration->type->name);
    }
    return emit_values(c, &duration, 1, node->start);
}

static const routine *check_step_test(checker *c, const test_node *node, test_role role)
{
    return node ? imp_emit_test(&c->emitter, imp_check_test(c, node, role)) : NULL;
}

static void check_priority(checker *c, const expr_node *node, const char *what, step_def *out)
{
    int64_t priority;
    if (node && imp_check_integer(c, node, TYPE_INT, what, &priority)) {
        out->priority = (int32_t)priority;
    }
}

static void check_modifiers(checker *c, const step_node *node, step_def *out)
{
    out->modifiers = node->modifiers | (node->priority ? HAS_OWN_PRIORITY : 0);
    check_priority(c, node->priority_modifier, "a priority modifier", out);
    check_priority(c, node->priority, "a priority", out);
    out->success_test = check_step_test(c, node->success_test, SUCCESS_TEST);
    out->timeout = imp_check_duration(c, node->timeout);
    out->modifiers |= imp_check_mode(c, node);
    out->properties = imp_check_step_properties(c, node);
    if (node->modifiers & POSTS) {
        (void)imp_need_reflection_type(c, "CompletedStepWME", node->where);
        out->post_memory = imp_memory_index(c, node->post_memory);
    }
    if (node->failure_reason && node->kind != STEP_ACT) {
        imp_error(c->log, node->failure_reason->start, "only an act has a 'failure_reason'");
    } else if (node->failure_reason) {
        out->store_reason =
            check_store(c, node->failure_reason, imp_type(TYPE_STRING), "a failure's reason");
    }
}

static void check_goal(checker *c, const step_node *node, step_def *out)
{
    term_list arguments = imp_check_values(c, &node->arguments);
    out->goal = imp_resolve_goal(c, node, &arguments);
    out->code = emit_values(c, arguments.items, arguments.count, node->where);
    const callables *among = node->is_joint ? &c->entity->joint_goals : &c->entity->goals;
    const family *named = imp_names_find(&among->families, node->name->text);
    out->conflict = named ? named->conflict : NULL;
}

static const routine *check_host(checker *c, const expr_node *node)
{
    const data_type *wanted = imp_need_reflection_type(c, "MultiStepBehaviorWME", node->start);
    term *host = imp_check_value(c, node);
    if (!imp_is_subtype(host->type, wanted)) {
        imp_error(c->log, node->start, "'at' needs a parallel or a collection, as a %s, not %s",
                  wanted->name, host->type->name);
    }
    return emit_values(c, &host, 1, node->start);
}

/* Splits a goal step into the one that spawns and the one that is spawned. */
static void split_spawn(checker *c, const step_node *node, step_def *spawn)
{
    unsigned passed = EFFECT_ONLY | IGNORES_FAILURE | POSTS | NEEDS_TEAM;
    if (!(spawn->modifiers & RESTARTS_ON_SUCCESS)) {
        passed |= RESTARTS_ON_FAILURE;
    }
    step_def *spawned = imp_keep(c->memory, spawn, 1, sizeof *spawn);
    spawned->kind = STEP_GOAL;
    spawned->modifiers &= passed | HAS_OWN_PRIORITY;
    spawned->code = NULL;
    imp_note_spawn_site(c, spawned, node);
    spawn->spawned = spawned;
    spawn->modifiers &= ~passed;
    spawn->timeout = NULL;
    spawn->properties = NULL;
    spawn->conflict = NULL;
    spawn->goal = NULL;
}

static void check_act(checker *c, const step_node *node, step_def *out)
{
    term_list arguments = imp_check_values(c, &node->arguments);
    const overload *chosen = imp_resolve_act(c, node, &arguments);
    const data_type *result = chosen ? chosen->result : imp_type(TYPE_INVALID);
    out->act = chosen ? chosen->act : NULL;
    out->conflict = chosen ? chosen->family->conflict : NULL;
    out->code = emit_values(c, arguments.items, arguments.count, node->where);
    if (node->result && result->tag == TYPE_VOID) {
        imp_error(c->log, node->name->where,
                  "'%s' has no result; to give it one, write its type after 'register act'",
                  node->name->text);
    } else if (node->result) {
        out->store_result = check_store(c, node->result, result, "the act's result");
    }
}

static void begin_step(checker *c, step_kind kind, location where, step_def *out)
{
    out->kind = kind;
    out->where = where;
    out->order = c->entity->step_count++;
    out->first_inner_slot = c->frame->width;
}

/* Each `else if` is a block that holds one more `if`. */
static void check_if(checker *c, const step_node *node, step_def *out)
{
    for (size_t i = 0; i < node->branches.count; i++) {
        const branch_node *branch = &node->branches.items[i];
        if (i > 0) {
            step_def *inner = ARENA_NEW(c->memory, step_def);
            behavior_def *block = ARENA_NEW(c->memory, behavior_def);
            *block = (behavior_def){.where = branch->where, .steps = inner, .step_count = 1};
            begin_step(c, STEP_IF, branch->where, inner);
            out->otherwise = block;
            out = inner;
        }
        out->code = check_step_test(c, branch->test, IF_TEST);
        out->body = imp_check_block(c, branch->body);
    }
    out->otherwise = node->body ? imp_check_block(c, node->body) : NULL;
}

void imp_check_step(checker *c, const step_node *node, behavior_kind parent, step_def *out)
{
    begin_step(c, node->kind, node->where, out);
    check_modifiers(c, node, out);
    switch (node->kind) {
    case STEP_GOAL:
        check_goal(c, node, out);
        break;
    case STEP_SPAWN:
        check_goal(c, node, out);
        split_spawn(c, node, out);
        out->host = node->host ? check_host(c, node->host) : NULL;
        break;
    case STEP_ACT:
        check_act(c, node, out);
        break;
    case STEP_BLOCK:
        out->body = imp_check_block(c, node->body);
        break;
    case STEP_IF:
        check_if(c, node, out);
        break;
    case STEP_MENTAL:
        out->code = imp_emit_statements(&c->emitter, imp_check_statement(c, node->statements));
        break;
    case STEP_WAIT:
        out->code = imp_check_duration(c, node->duration);
        break;
    case STEP_SUCCEED:
    case STEP_FAIL:
        break;
    }
    if (parent == SEQUENTIAL) {
        out->modifiers &= ~(unsigned)EFFECT_ONLY;
    }
}
