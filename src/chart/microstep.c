#include "chart/microstep.h"

#include "chart/actions.h"
#include "chart/invocation.h"
#include "chart/letters.h"
#include "chart/model.h"
#include "frame/output.h"

typedef struct state_set {
    const uint32_t *items;
    uint32_t count;
} state_set;

static state_set targets_of(const transition_def *taken)
{
    return (state_set){taken->targets, taken->spec->targets.count};
}

static state_set initial_of(const state_def *state)
{
    return (state_set){state->initial, state->initial_count};
}

static state_set recall(const configuration *self, const state_def *history)
{
    const history_record *kept = &self->histories[history->first_history];
    return kept->count > 0 ? (state_set){kept->states, kept->count} : initial_of(history);
}

static void widen(const configuration *self, state_range *range, state_set states)
{
    for (uint32_t i = 0; i < states.count; i++) {
        uint32_t state = states.items[i];
        if (self->def->states[state].is_history) {
            widen(self, range, recall(self, &self->def->states[state]));
        } else {
            widen_range(range, state);
        }
    }
}

uint32_t imp_recalled_domain(const configuration *self, const transition_def *taken)
{
    state_range range = NO_STATES;
    widen(self, &range, targets_of(taken));
    return imp_domain_for(self->def, taken, range);
}

/* What a history keeps for a transit state: where it began, or NO_INDEX if that is not inside. */
static uint32_t origin_within(const chart_def *def, uint32_t holder, uint32_t transit, bool is_deep)
{
    uint32_t origin = def->states[transit].leaving;
    if (!state_holds(def, holder, origin)) {
        return NO_INDEX;
    }
    while (!is_deep && def->states[origin].parent != holder) {
        origin = def->states[origin].parent;
    }
    return origin;
}

static void record_history(stint *self, uint32_t history)
{
    configuration *at = &self->session->at;
    const state_def *states = at->def->states;
    uint32_t holder = states[history].parent;
    bool is_deep = states[history].spec->kind == STATE_DEEP_HISTORY;
    history_record *kept = imp_history_record(at, self->chart->store, history);
    kept->count = 0;
    for (uint32_t i = states[holder].seat + 1; i < states[holder].seat_end; i++) {
        uint32_t state = at->seats[i].state;
        if (state == NO_INDEX) {
            continue;
        }
        bool is_transit = states[state].leaving != NO_INDEX;
        if (is_transit || !is_deep || states[state].is_atomic) {
            i = states[state].seat_end - 1;
            state = is_transit ? origin_within(at->def, holder, state, is_deep) : state;
            kept->states[kept->count] = state;
            kept->count += state != NO_INDEX;
        }
    }
}

static inline void tell_of_state(const stint *self, uint32_t state, bool is_entered)
{
    TELL(self, .kind = is_entered ? NEWS_STATE_ENTERED : NEWS_STATE_LEFT, .state = state);
    out_state *told = frame_begin_in_place(self->host->output, sizeof *told);
    if (!told) {
        longjmp(*self->chart->store->pool.on_failure, 1);
    }
    memset(told, 0, sizeof *told);
    told->head = (record){OUT_STATE, sizeof *told};
    told->agent = self->host->agent;
    told->chart = self->session->at.def->index;
    told->state = state;
    told->is_entered = is_entered;
    told->is_invoked = self->session->invoked_by != NULL;
    told->has_event = self->cause != NULL;
}

/* Its body ends first, as a behavior's steps do before its `on_exit`. */
static void wind_up(stint *self, const seat *left, const state_spec *spec)
{
    if (left->token) {
        self->host->calls->abandon(self->host, left->token);
    }
    imp_run_blocks(self, spec->on_exit);
    if (self->session->invocations.first) {
        imp_cancel_invocations(self, left->state);
    }
}

static inline void vacate(stint *self, seat *left, const state_def *def)
{
    uint32_t state = left->state;
    if (!def->is_inert) {
        wind_up(self, left, def->spec);
    }
    *left = (seat){.state = NO_INDEX};
    if (state > 0) {
        tell_of_state(self, state, false);
    }
}

void imp_leave_seat(stint *self, uint32_t index)
{
    seat *left = &self->session->at.seats[index];
    if (left->is_active) {
        vacate(self, left, &self->session->at.def->states[left->state]);
    }
}

/* Leaves the descendants of a state that has some, from the last. */
static void leave_within(stint *self, const state_def *outer)
{
    const configuration *at = &self->session->at;
    const state_def *states = at->def->states;
    for (uint32_t count = outer->is_parallel ? outer->initial_count : 1; count-- > 0;) {
        seat *left =
            &at->seats[outer->is_parallel ? states[outer->initial[count]].seat : outer->seat + 1];
        const state_def *child = &states[left->state];
        if (!child->is_atomic) {
            for (uint32_t i = 0; i < child->history_count; i++) {
                record_history(self, at->def->histories[child->first_history + i]);
            }
            leave_within(self, child);
        }
        vacate(self, left, child);
    }
}

/* Seats each, and its ancestors up to the first that has its seat. */
static void seat_states(configuration *self, state_set targets)
{
    const state_def *states = self->def->states;
    for (uint32_t i = 0; i < targets.count; i++) {
        uint32_t state = targets.items[i];
        if (states[state].is_history) {
            history_record *kept = &self->histories[states[state].first_history];
            kept->is_defaulting = kept->count == 0 && !is_active(self, states[state].parent);
            seat_states(self, recall(self, &states[state]));
            continue;
        }
        for (; seat_of(self, state)->state == NO_INDEX; state = states[state].parent) {
            seat_of(self, state)->state = state;
        }
    }
}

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

static void set_going(stint *self, seat *taken, const state_def *entered, bool is_by_default)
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

void imp_enter_within(stint *self, uint32_t outermost)
{
    configuration *at = &self->session->at;
    const state_def *states = at->def->states;
    for (uint32_t i = states[outermost].seat; i < states[outermost].seat_end;) {
        seat *each = &at->seats[i];
        const state_def *entered = &states[each->state];
        i = entered->is_atomic ? entered->next_seat : i + 1;
        bool is_by_default =
            !entered->is_atomic && (entered->is_parallel || each[1].state == NO_INDEX);
        if (is_by_default) {
            seat_states(at, initial_of(entered));
        }
        if (each->is_active) {
            continue;
        }
        each->is_active = true;
        each->entered = self->host->now;
        if (each->state > 0) {
            tell_of_state(self, each->state, true);
        }
        if (!entered->is_inert) {
            set_going(self, each, entered, is_by_default);
        }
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

static void carry_out(stint *self, const transition_def *taken)
{
    if (taken->cooldown != NO_INDEX) {
        impel_time span = imp_routine_span(self, taken->spec->cooldown, 0);
        self->session->at.cooldowns[taken->cooldown] = time_after(self->host->now, span);
    }
    if (taken->spec->actions.count > 0) {
        (void)imp_run_actions(self, taken->spec->actions);
    }
}

static bool has_domain(const choice *chosen)
{
    return chosen->transition && chosen->domain != NO_INDEX;
}

void imp_take_transitions(stint *self, const choice *choices, uint32_t count)
{
    configuration *at = &self->session->at;
    for (uint32_t i = 0; i < count; i++) {
        const transition_def *taken = choices[i].transition;
        if (taken) {
            self->chart->place = taken->spec->where;
            TELL(self, .kind = NEWS_TRANSITION, .transition = taken);
            if (!taken->is_inert) {
                use_up_trigger(at, taken);
                (void)imp_run_routine(self, taken->spec->payment);
            }
        }
    }
    for (uint32_t i = count; i-- > 0;) {
        if (has_domain(&choices[i])) {
            leave_within(self, &at->def->states[choices[i].domain]);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (choices[i].transition && !choices[i].transition->is_inert) {
            carry_out(self, choices[i].transition);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (has_domain(&choices[i])) {
            seat_states(at, targets_of(choices[i].transition));
            imp_enter_within(self, choices[i].domain);
        }
    }
}
