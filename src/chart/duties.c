#include "chart/duties.h"

#include "chart/actions.h"
#include "chart/invocation.h"
#include "chart/letters.h"
#include "chart/model.h"

void imp_set_timer(stint *self, const transition_def *timed)
{
    configuration *at = &self->session->at;
    impel_time span = imp_routine_span(self, timed->spec->after, IMPEL_NEVER);
    at->timers[timed->timer] = time_after(seat_of(at, timed->source)->entered, span);
}

static void raise_done(stint *self, const state_def *done, const event_content *content)
{
    queued_event raised = {.data_is_text = true, .class = EVENT_PLATFORM};
    if (content && !imp_model(self)->data(self, content, &raised.data)) {
        raised.data = NULL;
    }
    raised.name = imp_chart_format(self->chart, "done.state.%s", done->name);
    imp_raise_event(self->chart, &raised);
}

static void reach_final(stint *self, const state_def *final)
{
    const configuration *at = &self->session->at;
    if (final->parent == 0) {
        self->session->is_finished = true;
    } else if (at->def->spec->is_scxml) {
        const state_def *parent = &at->def->states[final->parent];
        const state_def *grandparent = &at->def->states[parent->parent];
        raise_done(self, parent, &final->spec->outcome);
        if (grandparent->is_parallel && imp_verdict(at, parent->parent) != UNDECIDED) {
            raise_done(self, grandparent, NULL);
        }
    }
}

static void run_default_histories(stint *self, const state_def *entered)
{
    configuration *at = &self->session->at;
    for (uint32_t i = entered->first_history; i < entered->first_history + entered->history_count;
         i++) {
        if (at->histories[i].is_defaulting) {
            at->histories[i].is_defaulting = false;
            (void)imp_run_actions(self,
                                  at->def->states[at->def->histories[i]].spec->initial_actions);
        }
    }
}

void imp_set_going(stint *self, seat *taken, const state_def *entered, bool is_by_default)
{
    const state_spec *spec = entered->spec;
    imp_bind_late(self, taken->state);
    imp_run_blocks(self, spec->on_entry);
    if (is_by_default) {
        (void)imp_run_actions(self, spec->initial_actions);
    }
    run_default_histories(self, entered);
    for (uint32_t i = 0; i < entered->transition_count; i++) {
        if (entered->transitions[i].timer != NO_INDEX) {
            imp_set_timer(self, &entered->transitions[i]);
        }
    }
    if (spec->body) {
        taken->token = make_token(self->chart, entered->seat);
        self->host->calls->pursue(self->host, spec->body, taken->token);
    }
    if (spec->invoke_count > 0) {
        taken->must_invoke = self->session->must_invoke = true;
    }
    if (entered->is_final) {
        reach_final(self, entered);
    }
}

/* Its body ends first, as a behavior's steps do before its `on_exit`. */
void imp_wind_up(stint *self, const seat *left, const state_spec *spec)
{
    if (left->token) {
        self->host->calls->abandon(self->host, left->token);
    }
    imp_run_blocks(self, spec->on_exit);
    if (self->session->invocations.first) {
        imp_cancel_invocations(self, left->state);
    }
}

/* A transition that does not leave its source would otherwise be taken for ever. */
static void use_up_trigger(configuration *self, const transition_def *taken)
{
    if (taken->spec->trigger == TRIGGER_TIME) {
        self->timers[taken->timer] = IMPEL_NEVER;
    } else if (taken->spec->trigger > TRIGGER_TIME) {
        seat_of(self, taken->source)->outcome = UNDECIDED;
    }
}

void imp_commit_to(stint *self, const transition_def *taken)
{
    use_up_trigger(&self->session->at, taken);
    (void)imp_run_routine(self, taken->spec->payment);
}

void imp_carry_out(stint *self, const transition_def *taken)
{
    if (taken->cooldown != NO_INDEX) {
        impel_time span = imp_routine_span(self, taken->spec->cooldown, 0);
        self->session->at.cooldowns[taken->cooldown] = time_after(self->host->now, span);
    }
    if (taken->spec->actions.count > 0) {
        (void)imp_run_actions(self, taken->spec->actions);
    }
}
