/* start, cancel, and the subject goal. */
#include "scenario/goals.h"

#include "scenario/history.h"
#include "scenario/terms.h"
#include "scenario/values.h"
#include "scenario/verbs.h"

#include <inttypes.h>

/* Sets the line's words. Joint goals can be seen in the tree, but not started. */
static call_list read_goal_name(reader *self, order *line, bool may_be_joint)
{
    const entity_def *entity = line->agent->entity;
    const token *name = imp_scan_word(self, "a goal");
    guess word = {.written = name->text};
    call_list overloads = {0};
    for (uint32_t i = 0; i < entity->goal_count; i++) {
        const goal_def *goal = entity->goals[i].goal;
        if (is_meant(&word, goal->name)) {
            APPEND(self->memory, &overloads,
                   (call){.name = goal->name, .parameters = &goal->parameters});
        }
    }
    bool is_joint = false;
    for (uint32_t i = 0; i < entity->joint_goal_count; i++) {
        is_joint |= is_meant(&word, entity->joint_goals[i].goal->name);
    }
    if (overloads.count == 0 && is_joint && !may_be_joint) {
        imp_reject(self, name, "'%s' is a joint goal, which only an agent can start", name->text);
    }
    if (overloads.count == 0 && !is_joint) {
        imp_reject_name(self, name, &word, "'%s' has no goal '%s'", entity->name, name->text);
    }
    line->words = name->text;
    return overloads;
}

static bool starts_goal_of(const order *earlier, const actor *agent, const char *name)
{
    return earlier->starts_goal && earlier->agent == agent && same_name(earlier->words, name);
}

static bool was_started(const reader *self, const actor *agent, const char *name)
{
    for (size_t i = 0; i < self->test->orders.count; i++) {
        if (starts_goal_of(self->test->orders.items[i], agent, name)) {
            return true;
        }
    }
    return false;
}

static void require_start(reader *self, const order *line, const token *at)
{
    if (!was_started(self, line->agent, line->words)) {
        imp_reject_untimely(self, at, "this needs an earlier 'start' or 'invoke' of it");
    }
}

static void read_start(reader *self, order *line)
{
    line->agent = imp_read_addressee(self, true);
    line->terms = imp_read_given_arguments(self, read_goal_name(self, line, false));
    line->starts_goal = true;
    if (imp_read_if(self, "priority")) {
        line->number = imp_scan_integer(self, "a priority", INT32_MIN, INT32_MAX);
    }
}

static void hear_end(const impel_goal_end *end, void *user)
{
    stage *self = user;
    for (size_t i = 0; i < self->goals.count; i++) {
        started_goal *goal = &self->goals.items[i];
        if (goal->id.serial == end->goal.serial) {
            goal->is_ending = true;
            imp_note_occurrence(self, (occurrence){.kind = OCCURRED_GOAL_END,
                                                   .agent = goal->start->agent,
                                                   .words = goal->start->words,
                                                   .detail = end->reason,
                                                   .outcome = end->outcome,
                                                   .is_ability = goal->start->is_invocation});
        }
    }
}

impel_status imp_begin_goal(stage *self, const order *line, goal_starter *starter)
{
    impel_goal_desc desc = {.size = sizeof desc,
                            .name = line->words,
                            .args = imp_given_values(self, line->terms),
                            .arg_count = line->terms.count,
                            .priority = (int32_t)line->number,
                            .on_end = hear_end,
                            .user = self};
    started_goal goal = {.start = line};
    impel_status status = starter(self->world, line->agent->id, &desc, &goal.id);
    if (status == IMPEL_OK) {
        APPEND(self->memory, &self->goals, goal);
    }
    return status;
}

static bool start(stage *self, const order *line)
{
    return imp_succeeded(self, imp_begin_goal(self, line, impel_goal_start));
}

static void read_cancel(reader *self, order *line)
{
    const token *name = self->at;
    line->agent = imp_read_addressee(self, true);
    if (was_started(self, line->agent, name->text)) {
        line->words = next_token(self)->text;
    } else {
        read_goal_name(self, line, false);
        require_start(self, line, name);
    }
}

static bool cancel(stage *self, const order *line)
{
    for (size_t i = 0; i < self->goals.count; i++) {
        started_goal *goal = &self->goals.items[i];
        if (!goal->is_ending && starts_goal_of(goal->start, line->agent, line->words)) {
            goal->is_ending = true;
            return imp_succeeded(self, impel_goal_cancel(self->world, goal->id));
        }
    }
    imp_text_printf(imp_begin_failure(self, line), "That has ended already.\n");
    return false;
}

static bool is_its_end(const stage *self, const order *line, const occurrence *end)
{
    (void)self;
    return end->outcome == line->number && same_name(end->words, line->words);
}

static bool has_goal(stage *self, const order *line, text *seen)
{
    static const char *const states[] = {[IMPEL_NODE_READY] = "ready",
                                         [IMPEL_NODE_RUNNING] = "running",
                                         [IMPEL_NODE_WAITING] = "waiting",
                                         [IMPEL_NODE_SLEEPING] = "sleeping",
                                         [IMPEL_NODE_SUSPENDED] = "suspended"};
    impel_inspection *view;
    if (!imp_succeeded(self, impel_inspect(self->world, line->agent->id, &view))) {
        return false;
    }
    bool is_there = false;
    bool holds = false;
    for (size_t i = 0; i < view->node_count; i++) {
        const impel_node *node = view->nodes[i];
        if (node->kind != IMPEL_NODE_GOAL || !same_name(node->name, line->words)) {
            continue;
        }
        is_there = true;
        holds = holds || node->state == line->number;
        if (seen) {
            imp_text_printf(seen, "  goal %s, from %s:%" PRIu32 ", is %s\n", node->name, node->file,
                            node->line, states[node->state]);
        }
    }
    if (seen && !is_there) {
        imp_text_printf(seen, "  %s has no goal %s\n", line->agent->name, line->words);
    }
    impel_inspection_free(view);
    return holds;
}

void imp_claim_end(reader *self, order *line, const token *name, size_t ending)
{
    static const impel_outcome outcomes[] = {IMPEL_SUCCESS, IMPEL_FAILURE, IMPEL_CANCELLED};
    require_start(self, line, name);
    line->number = outcomes[ending];
    line->kind = OCCURRED_GOAL_END;
    line->matches = is_its_end;
}

static void read_goal(reader *self, order *line)
{
    static const char *const words[] = {"running", "suspended", ENDING_WORDS};
    static const impel_node_state states[] = {IMPEL_NODE_RUNNING, IMPEL_NODE_SUSPENDED};
    const token *name = self->at;
    line->agent = imp_read_addressee(self, false);
    read_goal_name(self, line, true);
    const token *word = self->at;
    size_t choice = imp_read_choice(self, words, COUNT_OF(words));
    if (choice >= COUNT_OF(states)) {
        imp_claim_end(self, line, name, choice - COUNT_OF(states));
        return;
    }
    imp_require_alive(self, line->agent, word);
    line->number = states[choice];
    line->holds = has_goal;
}

const topic imp_goal_topic = {.verbs = (const verb[]){{"start", CHANGES, read_start, start},
                                                      {"cancel", CHANGES, read_cancel, cancel},
                                                      {0}},
                              .subjects = (const subject[]){{"goal", read_goal}, {0}}};
