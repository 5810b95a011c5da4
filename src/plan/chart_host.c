#include "plan/chart_host.h"

#include "plan/abilities.h"
#include "plan/acts.h"
#include "plan/checks.h"
#include "plan/command.h"
#include "plan/cycle.h"
#include "plan/events.h"
#include "plan/messages.h"
#include "plan/observer.h"
#include "plan/requests.h"

static tree_host *own(chart_host *host)
{
    return CONTAINER_OF(host, tree_host, host);
}

static step *goal_of(const tree_host *self)
{
    return self->running->node.goal;
}

static vm_stop test(chart_host *host, const routine *code, bool watched)
{
    tree_host *self = own(host);
    check *driver = self->running->driver;
    vm *machine = host->vm;
    vm_begin(machine, host->mind, code, self->running->node.variables);
    machine->is_test = true;
    machine->keeping = self->mode == HOST_MOVING ? KEEPS_IF_TRUE : KEEPS_NEVER;
    /* A check that is due has no watches. */
    machine->reader = watched && driver && !driver->is_due ? &driver->watcher : NULL;
    if (self->mode == HOST_PEEKING) {
        vm_stop stop = imp_peek(self->agent, goal_of(self), machine);
        return stop == VM_TRUE || (stop == VM_REQUEST && !watched) ? VM_TRUE : VM_FALSE;
    }
    static const vm_stop stops[] = {
        [VERDICT_FALSE] = VM_FALSE, [VERDICT_TRUE] = VM_TRUE, [VERDICT_FAULT] = VM_FAULT};
    return stops[run_prepared(self->agent, goal_of(self), machine)];
}

static bool run(chart_host *host, const routine *code)
{
    tree_host *self = own(host);
    return run_code(self->agent, goal_of(self), code, self->running->node.variables);
}

static void forget_watches(chart_host *host)
{
    check *driver = own(host)->running->driver;
    if (driver) {
        imp_unwatch(host->vm->store, &driver->watcher);
    }
}

static bool spend(chart_host *host, uint32_t steps)
{
    agent *spender = own(host)->agent;
    bool had_any = spender->steps_left > 0;
    spender->steps_left -= steps;
    OBSERVE(CHART_SPENT, spender, .step = goal_of(own(host)), .count = steps);
    return had_any;
}

static bool must_yield(chart_host *host)
{
    return imp_is_cut_short(own(host)->agent);
}

static void pursue(chart_host *host, const step_def *body, uint64_t token)
{
    tree_host *self = own(host);
    behavior *node = &self->running->node;
    imp_spawn_step(self->agent, node, body, priority_under(node, body),
                   (spawning){.scope = variables_hold(node->variables), .token = token});
}

/* States are left in the opposite order to that in which they were entered. */
static void abandon(chart_host *host, uint64_t token)
{
    tree_host *self = own(host);
    const list *steps = &self->running->bundle.strands;
    for (list_link *at = list_last(steps); at; at = list_before(steps, at)) {
        step *each = step_at_link(at);
        if (is_state_body(each) && origin_of(each)->token == token) {
            imp_discard_step(self->agent, each);
            return;
        }
    }
}

static void call_act(chart_host *host, const act_def *act, const cell *arguments, location where)
{
    imp_call_act(own(host)->agent, goal_of(own(host)), act, arguments, where);
}

static bool send(chart_host *host, const char *target, const queued_event *sent)
{
    return imp_send_to_target(own(host)->agent, target, sent);
}

static void say(chart_host *host, impel_message_kind kind, location where, const char *words)
{
    agent *speaker = own(host)->agent;
    if (kind != IMPEL_MESSAGE_LOG) {
        imp_report(speaker, kind, goal_of(own(host)), where, "%s", words);
    } else {
        text *line = &speaker->planner->message;
        imp_text_clear(line);
        imp_text_append(line, words, strlen(words));
        imp_emit(speaker, kind, where, line);
    }
    if (kind == IMPEL_MESSAGE_LIMIT) {
        imp_forfeit_turn(speaker);
    }
}

static void record_event(chart_host *host, const queued_event *event, bool is_taken)
{
    imp_tell_of_event(own(host)->agent, event, is_taken);
}

static void hear(chart_host *host, const chart_news *news)
{
    tree_host *self = own(host);
    OBSERVE(CHART_NEWS, self->agent, .step = goal_of(self), .news = news);
    if ((news->kind == NEWS_STATE_LEFT || news->kind == NEWS_STATE_ENTERED) && !news->is_invoked) {
        imp_withdraw_abilities(self->agent, self->running, news);
    }
}

tree_host imp_tree_host(agent *self, chart_behavior *running, host_mode mode)
{
    static const chart_host_calls calls = {test,       run,    forget_watches, spend,
                                           must_yield, pursue, abandon,        call_act,
                                           send,       say,    record_event,   hear};
    planner *shared = self->planner;
    return (tree_host){
        .host = {.calls = &calls,
                 .vm = &shared->vm,
                 .mind = &self->mind,
                 .entity = self->entity->def,
                 .variables = running->node.variables,
                 .now = own_time(self),
                 .output = shared->output,
                 .agent = id_of(self),
                 .steps_left = &self->steps_left,
                 .reserve = shared->observers ? INT64_MAX : shared->schedule.withheld,
                 .is_curious = shared->observers || as_ability(first_step(&running->node))},
        .agent = self,
        .running = running,
        .mode = mode};
}
