#include "chart/microstep.h"

#include "chart/duties.h"
#include "chart/histories.h"
#include "frame/output.h"

/* What each change of state needs, fetched once. */
typedef struct mover {
    stint *turn;
    seat *seats;
    const state_def *states;
    frame *output;
    uint64_t agent;
    uint32_t chart;
    bool is_invoked;
} mover;

static inline mover make_mover(stint *turn)
{
    const configuration *at = &turn->session->at;
    return (mover){.turn = turn,
                   .seats = at->seats,
                   .states = at->def->states,
                   .output = turn->host->output,
                   .agent = turn->host->agent,
                   .chart = at->def->index,
                   .is_invoked = turn->session->invoked_by != NULL};
}

static inline void tell_of_state(const mover *self, uint32_t state, const state_def *def,
                                 bool is_entered)
{
    TELL(self->turn, .kind = is_entered ? NEWS_STATE_ENTERED : NEWS_STATE_LEFT, .state = state);
    out_state *told = frame_begin_in_place(self->output, sizeof *told);
    if (!told) {
        longjmp(*self->turn->chart->store->pool.on_failure, 1);
    }
    *told = (out_state){.head = {OUT_STATE, sizeof *told},
                        .agent = self->agent,
                        .chart = self->chart,
                        .cause = self->turn->told_cause,
                        .state = state,
                        .is_entered = is_entered,
                        .is_atomic = def->is_atomic,
                        .is_final = def->is_final,
                        .is_invoked = self->is_invoked};
}

/* Leaving. */

static inline void vacate(const mover *self, seat *left, const state_def *def)
{
    uint32_t state = left->state;
    if (!def->is_inert) {
        imp_wind_up(self->turn, left, def->spec);
    }
    *left = (seat){.state = NO_INDEX};
    if (state > 0) {
        tell_of_state(self, state, def, false);
    }
}

void imp_leave_seat(stint *self, uint32_t index)
{
    mover moving = make_mover(self);
    seat *left = &moving.seats[index];
    if (left->is_active) {
        vacate(&moving, left, &moving.states[left->state]);
    }
}

static void leave_regions(stint *self, const state_def *parallel);

/* Leaves the state in that seat, and its descendants, from the last. */
static inline void leave_from(const mover *self, seat *outermost)
{
    seat *left = outermost;
    const state_def *def = &self->states[left->state];
    for (; !def->is_atomic; def = &self->states[(++left)->state]) {
        if (def->history_count > 0) {
            imp_record_histories(self->turn, def);
        }
        if (def->is_parallel) {
            leave_regions(self->turn, def);
            break;
        }
    }
    vacate(self, left, def);
    while (left > outermost) {
        left--;
        vacate(self, left, &self->states[left->state]);
    }
}

static void leave_regions(stint *self, const state_def *parallel)
{
    mover moving = make_mover(self);
    for (uint32_t i = parallel->initial_count; i-- > 0;) {
        leave_from(&moving, &moving.seats[moving.states[parallel->initial[i]].seat]);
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

static inline void occupy(const mover *self, seat *taken, const state_def *def, bool is_by_default)
{
    taken->is_active = true;
    taken->entered = self->turn->host->now;
    if (taken->state > 0) {
        tell_of_state(self, taken->state, def, true);
    }
    if (!def->is_inert) {
        imp_set_going(self->turn, taken, def, is_by_default);
    }
}

void imp_enter_within(stint *self, uint32_t outermost)
{
    mover moving = make_mover(self);
    for (uint32_t i = moving.states[outermost].seat; i < moving.states[outermost].seat_end;) {
        seat *each = &moving.seats[i];
        const state_def *def = &moving.states[each->state];
        i = def->is_atomic ? def->next_seat : i + 1;
        bool is_by_default = !def->is_atomic && (def->is_parallel || each[1].state == NO_INDEX);
        if (is_by_default) {
            seat_states(&self->session->at, initial_of(def));
        }
        if (!each->is_active) {
            occupy(&moving, each, def, is_by_default);
        }
    }
}

/* The four stages of a transition. */

static inline void begin(const mover *self, const choice *chosen)
{
    const transition_def *taken = chosen->transition;
    self->turn->chart->place = taken->spec->where;
    TELL(self->turn, .kind = NEWS_TRANSITION, .transition = taken);
    if (!taken->is_inert) {
        imp_commit_to(self->turn, taken);
    }
}

static inline void depart(const mover *self, const choice *chosen)
{
    const state_def *domain = chosen->domain == NO_INDEX ? NULL : &self->states[chosen->domain];
    if (domain && domain->is_parallel) {
        leave_regions(self->turn, domain);
    } else if (domain) {
        leave_from(self, &self->seats[domain->seat + 1]);
    }
}

static inline void cross(const mover *self, const choice *chosen)
{
    if (!chosen->transition->is_inert) {
        imp_carry_out(self->turn, chosen->transition);
    }
}

static inline void arrive(const mover *self, const choice *chosen)
{
    const transition_def *taken = chosen->transition;
    for (uint32_t i = 0; i < taken->descent_length; i++) {
        const state_def *entered = &self->states[taken->descent[i]];
        self->seats[entered->seat].state = taken->descent[i];
        occupy(self, &self->seats[entered->seat], entered, false);
    }
    if (taken->descent_length == 0 && chosen->domain != NO_INDEX) {
        seat_states(&self->turn->session->at, targets_of(taken));
        imp_enter_within(self->turn, chosen->domain);
    }
}

void imp_take_transition(stint *self, const choice *chosen)
{
    mover moving = make_mover(self);
    begin(&moving, chosen);
    depart(&moving, chosen);
    cross(&moving, chosen);
    arrive(&moving, chosen);
}

void imp_take_transitions(stint *self, const choice *choices, uint32_t count)
{
    mover moving = make_mover(self);
    for (uint32_t i = 0; i < count; i++) {
        if (choices[i].transition) {
            begin(&moving, &choices[i]);
        }
    }
    for (uint32_t i = count; i-- > 0;) {
        if (choices[i].transition) {
            depart(&moving, &choices[i]);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (choices[i].transition) {
            cross(&moving, &choices[i]);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (choices[i].transition) {
            arrive(&moving, &choices[i]);
        }
    }
}
