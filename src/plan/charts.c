#include "plan/charts.h"

#include "chart/saving.h"
#include "plan/abilities.h"
#include "plan/chart_host.h"
#include "plan/checks.h"
#include "plan/outcome.h"

const chart *imp_chart_of(const behavior *running)
{
    return ((const chart_behavior *)running)->engine;
}

static chart_form *find_form(const agent *self, const chart_def *original)
{
    LIST_FOR_EACH (chart_form, each, &self->chart_forms, link) {
        if (each->def->original == original) {
            return each;
        }
    }
    return NULL;
}

/* A patch may bring variables of its own, after the behavior's. Goals that were spawned elsewhere
 * keep the old ones. */
static void make_room(agent *self, behavior *node, const shape *needed)
{
    variables *old = node->variables;
    uint32_t old_count = old ? old->count : 0;
    if (!needed || needed->slot_count <= old_count) {
        return;
    }
    node->variables = variables_create(store_of(self), needed, old ? old->cells : NULL, old_count);
    step *at = first_step(node);
    while (at) {
        if (at->parent == node && is_state_body(at)) {
            variables_release(store_of(self), origin_of(at)->scope);
            origin_of(at)->scope = variables_hold(node->variables);
        }
        bool holds_block = child_of(at) && !at->child->def->name;
        if (holds_block) {
            at->child->variables = node->variables;
        }
        at = imp_next_step(node->goal, at, holds_block);
    }
    variables_release(store_of(self), old);
}

const chart_def *imp_chart_form(const agent *self, const chart_def *original)
{
    const chart_form *form = find_form(self, original);
    return form ? form->def : original;
}

void imp_plant_chart(agent *self, behavior *node, chart *engine)
{
    chart_behavior *running = as_chart(node);
    running->engine = engine;
    running->is_patched = false;
    list_append(&self->charts, &running->link);
    imp_add_check(self, node->goal, CHECK_CHART);
    running->driver = node->goal->checks;
}

void imp_start_chart(agent *self, behavior *started)
{
    const chart_def *def = imp_chart_form(self, started->def->chart);
    imp_plant_chart(self, started, imp_chart_create(store_of(self), def));
    make_room(self, started, def->variables);
}

static void await_deadline(const chart_behavior *running)
{
    impel_time deadline = imp_chart_deadline(running->engine);
    if (deadline != IMPEL_NEVER) {
        imp_set_check_timer(running->driver, deadline);
    }
}

bool imp_watch_chart_again(agent *self, check *driver)
{
    chart_behavior *running = as_chart(driver->step->child);
    tree_host host = imp_tree_host(self, running, HOST_PEEKING);
    impel_time deadline = imp_chart_deadline(running->engine);
    await_deadline(running);
    return (deadline == IMPEL_NEVER || (!self->paused && deadline > own_time(self))) &&
           imp_chart_watch_again(running->engine, &host.host);
}

void imp_stop_chart(agent *self, behavior *stopped)
{
    chart_behavior *running = as_chart(stopped);
    running->driver = NULL;
    tree_host host = imp_tree_host(self, running, HOST_MOVING);
    imp_chart_destroy(running->engine, &host.host);
    running->engine = NULL;
    list_remove(&self->charts, &running->link);
}

void imp_follow_chart(agent *self, chart_behavior *running, chart_status status)
{
    if (status == CHART_SUCCEEDED) {
        imp_end_step(self, running->node.goal, IMPEL_SUCCESS);
    } else if (status == CHART_FAILED) {
        imp_fall_back(self, running->node.goal);
    } else if (status == CHART_BUSY) {
        if (self->steps_left <= 0) {
            self->steps_left = -STEP_OVERDRAFT; /* it comes before any step, so none can run */
        }
        imp_wake_check(running->driver);
    } else {
        await_deadline(running);
        if (running->is_patched) {
            running->is_patched = false;
            imp_withdraw_abilities(self, running, NULL);
        }
    }
}

void imp_advance_chart(agent *self, check *driver)
{
    driver->is_dormant = driver->step->suspensions > 0;
    imp_timer_cancel(&self->planner->deadlines, &driver->timer);
    if (!driver->is_dormant) {
        chart_behavior *running = as_chart(driver->step->child);
        tree_host host = imp_tree_host(self, running, HOST_MOVING);
        imp_follow_chart(self, running, imp_chart_advance(running->engine, &host.host));
    }
}

void imp_tell_chart(agent *self, step *ended, bool succeeded)
{
    chart_behavior *running = as_chart(ended->parent);
    if (is_state_body(ended)) {
        imp_chart_hear_outcome(running->engine, origin_of(ended)->token, succeeded);
        imp_wake_check(running->driver);
    }
    imp_discard_step(self, ended);
}

void imp_post_to_chart(chart_behavior *receiver, const queued_event *posted)
{
    imp_chart_post(receiver->engine, posted);
    imp_mark_passes_changed(receiver->node.goal);
    imp_wake_check(receiver->driver);
}

bool imp_charts_await(agent *self, const queued_event *offered)
{
    LIST_FOR_EACH (chart_behavior, each, &self->charts, link) {
        tree_host host = imp_tree_host(self, each, HOST_PEEKING);
        if (each->node.goal->suspensions == 0 &&
            imp_chart_forecast(each->engine, &host.host, offered, true).refusal !=
                REFUSED_BY_STATE) {
            return true;
        }
    }
    return false;
}

bool imp_offer_to_charts(agent *self, const queued_event *offered)
{
    bool is_given = false;
    LIST_FOR_EACH (chart_behavior, each, &self->charts, link) {
        if (each->node.goal->suspensions == 0 && imp_chart_listens(each->engine, offered)) {
            imp_post_to_chart(each, offered);
            is_given = true;
        }
    }
    return is_given;
}

void imp_use_chart_form(agent *self, const chart_def *form)
{
    chart_form *used = find_form(self, form->original);
    if (!used) {
        used = pool_take(pool_of(self), sizeof *used);
        list_append(&self->chart_forms, &used->link);
    }
    used->def = form;
    LIST_FOR_EACH (chart_behavior, each, &self->charts, link) {
        if (each->node.def->chart == form->original) {
            /* They may be watching the variables. Whether those move depends on what other
             * patches have been compiled, which must not show. */
            imp_wake_all_checks(self);
            make_room(self, &each->node, form->variables);
            imp_chart_replace(each->engine, form);
            each->is_patched = true;
            imp_wake_check(each->driver);
        }
    }
}

void imp_forget_chart_forms(agent *self)
{
    while (self->chart_forms.first) {
        chart_form *forgotten = LIST_FIRST(&self->chart_forms, chart_form, link);
        list_remove(&self->chart_forms, &forgotten->link);
        pool_give(pool_of(self), forgotten, sizeof *forgotten);
    }
}
