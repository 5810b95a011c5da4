/* start, cancel, and the subject goal. */
#include "scenario/history.h"
#include "scenario/terms.h"
#include "scenario/values.h"
#include "scenario/verbs.h"

#include <inttypes.h>

static bool start(stage *self, const order *line);

/* Sets the line's agent and words. */
static call_list read_goal_name(reader *self, order *line, bool must_live)
{
    line->agent = imp_read_addressee(self, must_live);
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
    if (overloads.count == 0) {
        imp_reject_name(self, name, &word, "'%s' has no goal '%s'", entity->name, name->text);
    }
    line->words = name->text;
    return overloads;
}

static bool starts_goal_of(const order *earlier, const order *line)
{
    return earlier->verb->run == start && earlier->agent == line->agent &&
           same_name(earlier->words, line->words);
}

static void require_start(reader *self, const order *line, const token *at)
{
    for (size_t i = 0; i < self->test->orders.count; i++) {
        if (starts_goal_of(self->test->orders.items[i], line)) {
            return;
        }
    }
    imp_reject_untimely(self, at, "this needs a goal that the test has started, with 'start'");
}

static void read_start(reader *self, order *line)
{
    call_list fitting = imp_read_call(self, read_goal_name(self, line, true), GIVEN);
    const call *nearest = &fitting.items[0];
    for (size_t i = 1; i < fitting.count; i++) {
        nearest = fitting.items[i].conversions < nearest->conversions ? &fitting.items[i] : nearest;
    }
    line->terms = nearest->arguments;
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
                                                   .outcome = end->outcome});
        }
    }
}

static bool start(stage *self, const order *line)
{
    impel_goal_desc desc = {.size = sizeof desc,
                            .name = line->words,
                            .args = imp_given_values(self, line->terms),
                            .arg_count = line->terms.count,
                            .priority = (int32_t)line->number,
                            .on_end = hear_end,
                            .user = self};
    started_goal goal = {.start = line};
    impel_status status = impel_goal_start(self->world, line->agent->id, &desc, &goal.id);
    APPEND(self->memory, &self->goals, goal);
    return imp_succeeded(self, status);
}

static void read_cancel(reader *self, order *line)
{
    const token *name = self->at;
    read_goal_name(self, line, true);
    require_start(self, line, name);
}

static bool cancel(stage *self, const order *line)
{
    for (size_t i = 0; i < self->goals.count; i++) {
        started_goal *goal = &self->goals.items[i];
        if (!goal->is_ending && starts_goal_of(goal->start, line)) {
            goal->is_ending = true;
            return imp_succeeded(self, impel_goal_cancel(self->world, goal->id));
        }
    }
    imp_text_printf(imp_begin_failure(self, line), "That goal has ended already.\n");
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

static void read_goal(reader *self, order *line)
{
    static const struct {
        const char *word;
        bool is_state;
        int meaning;
    } standings[] = {{"running", true, IMPEL_NODE_RUNNING},
                     {"suspended", true, IMPEL_NODE_SUSPENDED},
                     {"succeeded", false, IMPEL_SUCCESS},
                     {"failed", false, IMPEL_FAILURE},
                     {"cancelled", false, IMPEL_CANCELLED}};
    static const char wanted[] = "running, suspended, succeeded, failed or cancelled";
    const token *name = self->at;
    read_goal_name(self, line, false);
    const token *standing = imp_scan_word(self, wanted);
    guess word = {.written = standing->text};
    size_t i = 0;
    while (!is_meant(&word, standings[i].word)) {
        if (++i == COUNT_OF(standings)) {
            imp_reject_name(self, standing, &word, "expected %s, not '%s'", wanted, standing->text);
        }
    }
    line->number = standings[i].meaning;
    if (standings[i].is_state) {
        imp_require_alive(self, line->agent, standing);
        line->holds = has_goal;
    } else {
        require_start(self, line, name);
        line->kind = OCCURRED_GOAL_END;
        line->matches = is_its_end;
    }
}

const topic imp_goal_topic = {.verbs = (const verb[]){{"start", CHANGES, read_start, start},
                                                      {"cancel", CHANGES, read_cancel, cancel},
                                                      {0}},
                              .subjects = (const subject[]){{"goal", read_goal}, {0}}};
