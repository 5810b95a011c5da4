#include "chart/microstep.h"

#include "chart/duties.h"
#include "chart/histories.h"
#include "frame/output.h"

/* Not for the root. */
static inline void tell_of_state(const stint *self, const state_def *def, bool is_entered)
{
    TELL(self, .kind = is_entered ? NEWS_STATE_ENTERED : NEWS_STATE_LEFT, .state = def->index);
    const chart_host *host = self->host;
    out_state *told = frame_add_in_place(host->output, sizeof *told);
    if (!told) {
        longjmp(*self->chart->store->pool.on_failure, 1);
    }
    *told = (out_state){.head = {OUT_STATE, sizeof *told},
                        .agent = host->agent,
                        .chart = self->session->at.def->index,
                        .cause = self->told_cause,
                        .state = def->index,
                        .is_entered = is_entered,
                        .is_atomic = def->is_atomic,
                        .is_final = def->is_final,
                        .is_invoked = self->session->depth > 0};
}

static inline const state_def *state_in(const stint *self, const seat *taken)
{
    return &self->session->at.def->states[taken->state];
}

/* Leaving. */

static inline void vacate(stint *self, seat *left, const state_def *def)
{
    if (!def->is_inert) {
        imp_wind_up(self, left, def->spec);
    }
    *left = (seat){.state = NO_INDEX};
}

static inline void leave(stint *self, seat *left, const state_def *def)
{
    vacate(self, left, def);
    tell_of_state(self, def, false);
}

void imp_leave_seat(stint *self, uint32_t index)
{
    seat *left = &self->session->at.seats[index];
    if (left->is_active && index > 0) {
        leave(self, left, state_in(self, left));
    } else if (left->is_active) {
        vacate(self, left, state_in(self, left));
    }
}

static void leave_regions(stint *self, const state_def *parallel);

/* Leaves the state in that seat, and its descendants, from the last. */
static inline void leave_from(stint *self, seat *outermost)
{
    seat *left = outermost;
    const state_def *def = state_in(self, left);
    for (; !def->is_atomic; def = state_in(self, ++left)) {
        if (def->history_count > 0) {
            imp_record_histories(self, def);
        }
        if (def->is_parallel) {
            leave_regions(self, def);
            break;
        }
    }
    leave(self, left, def);
    while (left > outermost) {
        left--;
        leave(self, left, state_in(self, left));
    }
}

static void leave_regions(stint *self, const state_def *parallel)
{
    for (uint32_t i = parallel->initial_count; i-- > 0;) {
        leave_from(self, seat_of(&self->session->at, parallel->initial[i]));
    }
}

/* Entering. */

/* Seats each, and its ancestors up to the first that has its seat. */
static void seat_states(configuration *self, state_set targets)
{
    const state_def *states = self->def->states;
    for (uint32_t i = 0; i < targets.count; i++) {
        uint32_t state = targets.items[i];
        if (states[state].is_history) {
            history_record *kept = &self->histories[states[state].first_history];
            kept->is_defaulting = kept->count == 0 && !is_active(self, states[state].parent);
            seat_states(self, imp_recall(self, &states[state]));
            continue;
        }
        for (; seat_of(self, state)->state == NO_INDEX; state = states[state].parent) {
            seat_of(self, state)->state = state;
        }
    }
}

static inline void occupy(stint *self, seat *taken, const state_def *def, bool is_by_default)
{
    taken->is_active = true;
    taken->entered = self->host->now;
    if (def->index > 0) {
        tell_of_state(self, def, true);
    }
    if (!def->is_inert) {
        imp_set_going(self, taken, def, is_by_default);
    }
}

void imp_enter_within(stint *self, uint32_t outermost)
{
    configuration *at = &self->session->at;
    const state_def *outer = &at->def->states[outermost];
    for (uint32_t i = outer->seat; i < outer->seat_end;) {
        seat *each = &at->seats[i];
        const state_def *def = state_in(self, each);
        i = def->is_atomic ? def->next_seat : i + 1;
        bool is_by_default = !def->is_atomic && (def->is_parallel || each[1].state == NO_INDEX);
        if (is_by_default) {
            seat_states(at, initial_of(def));
        }
        if (!each->is_active) {
            occupy(self, each, def, is_by_default);
        }
    }
}

/* The four stages of a transition. */

static inline void begin(stint *self, const transition_def *taken)
{
    self->chart->place = taken->spec->where;
    TELL(self, .kind = NEWS_TRANSITION, .transition = taken);
    if (!taken->is_inert) {
        imp_commit_to(self, taken);
    }
}

static inline void depart(stint *self, uint32_t domain)
{
    if (domain == NO_INDEX) {
        return;
    }
    const configuration *at = &self->session->at;
    const state_def *outer = &at->def->states[domain];
    if (outer->is_parallel) {
        leave_regions(self, outer);
    } else {
        leave_from(self, at->seats + outer->seat + 1);
    }
}

static inline void cross(stint *self, const transition_def *taken)
{
    if (!taken->is_inert) {
        imp_carry_out(self, taken);
    }
}

static inline void arrive(stint *self, const transition_def *taken, uint32_t domain)
{
    if (taken->descent_length > 0) {
        seat *next = &self->session->at.seats[taken->descent[0]->seat];
        for (uint32_t i = 0; i < taken->descent_length; i++, next++) {
            next->state = taken->descent[i]->index;
            occupy(self, next, taken->descent[i], false);
        }
    } else if (domain != NO_INDEX) {
        seat_states(&self->session->at, targets_of(taken));
        imp_enter_within(self, domain);
    }
}

void imp_take_transition(stint *self, const transition_def *taken, uint32_t domain)
{
    begin(self, taken);
    depart(self, domain);
    cross(self, taken);
    arrive(self, taken, domain);
}

void imp_take_transitions(stint *self, const choice *choices, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (choices[i].transition) {
            begin(self, choices[i].transition);
        }
    }
    for (uint32_t i = count; i-- > 0;) {
        if (choices[i].transition) {
            depart(self, choices[i].domain);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (choices[i].transition) {
            cross(self, choices[i].transition);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (choices[i].transition) {
            arrive(self, choices[i].transition, choices[i].domain);
        }
    }
}
