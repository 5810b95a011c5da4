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
    out_state change; /* but for the state and the direction */
} mover;

static inline void init_mover(mover *self, stint *turn)
{
    const session *running = turn->session;
    self->turn = turn;
    self->seats = running->at.seats;
    self->states = running->at.def->states;
    self->output = turn->host->output;
    memset(&self->change, 0, sizeof self->change);
    self->change.head = (record){OUT_STATE, sizeof self->change};
    self->change.agent = turn->host->agent;
    self->change.chart = running->at.def->index;
    self->change.is_invoked = running->invoked_by != NULL;
    self->change.has_event = turn->cause != NULL;
}

static inline void tell_of_state(const mover *self, uint32_t state, bool is_entered)
{
    TELL(self->turn, .kind = is_entered ? NEWS_STATE_ENTERED : NEWS_STATE_LEFT, .state = state);
    out_state *told = frame_begin_in_place(self->output, sizeof *told);
    if (!told) {
        longjmp(*self->turn->chart->store->pool.on_failure, 1);
    }
    memcpy(told, &self->change, sizeof *told);
    told->state = state;
    told->is_entered = is_entered;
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
        tell_of_state(self, state, false);
    }
}

void imp_leave_seat(stint *self, uint32_t index)
{
    mover moving;
    init_mover(&moving, self);
    seat *left = &moving.seats[index];
    if (left->is_active) {
        vacate(&moving, left, &moving.states[left->state]);
    }
}

static void leave_from(const mover *self, seat *outermost);

/* Leaves the descendants of a state that has some, from the last. */
static inline void leave_within(const mover *self, const state_def *outer)
{
    if (!outer->is_parallel) {
        leave_from(self, &self->seats[outer->seat + 1]);
        return;
    }
    for (uint32_t i = outer->initial_count; i-- > 0;) {
        leave_from(self, &self->seats[self->states[outer->initial[i]].seat]);
    }
}

/* Leaves the state in that seat, and its descendants. */
static void leave_from(const mover *self, seat *outermost)
{
    seat *left = outermost;
    for (const state_def *def; !(def = &self->states[left->state])->is_atomic; left++) {
        if (def->history_count > 0) {
            imp_record_histories(self->turn, def);
        }
        if (def->is_parallel) {
            leave_within(self, def);
            break;
        }
    }
    for (seat *end = left + 1; end-- > outermost;) {
        vacate(self, end, &self->states[end->state]);
    }
}

/* Entering. */

static void seat_recalled(const mover *self, const state_def *history);

/* Seats each, and its ancestors up to the first that has its seat. */
static inline void seat_states(const mover *self, state_set targets)
{
    const state_def *states = self->states;
    for (uint32_t i = 0; i < targets.count; i++) {
        uint32_t state = targets.items[i];
        if (states[state].is_history) {
            seat_recalled(self, &states[state]);
            continue;
        }
        for (; self->seats[states[state].seat].state == NO_INDEX; state = states[state].parent) {
            self->seats[states[state].seat].state = state;
        }
    }
}

static void seat_recalled(const mover *self, const state_def *history)
{
    const configuration *at = &self->turn->session->at;
    history_record *kept = &at->histories[history->first_history];
    kept->is_defaulting = kept->count == 0 && !is_active(at, history->parent);
    seat_states(self, imp_recall(at, history));
}

static inline void occupy(const mover *self, seat *taken, const state_def *def, bool is_by_default)
{
    taken->is_active = true;
    taken->entered = self->turn->host->now;
    if (taken->state > 0) {
        tell_of_state(self, taken->state, true);
    }
    if (!def->is_inert) {
        imp_set_going(self->turn, taken, def, is_by_default);
    }
}

/* Enters the targets, and whatever else is seated from that state down and is not yet active. */
static void enter(const mover *self, const state_def *outermost, state_set targets)
{
    seat_states(self, targets);
    for (uint32_t i = outermost->seat; i < outermost->seat_end;) {
        seat *each = &self->seats[i];
        const state_def *def = &self->states[each->state];
        i = def->is_atomic ? def->next_seat : i + 1;
        bool is_by_default = !def->is_atomic && (def->is_parallel || each[1].state == NO_INDEX);
        if (is_by_default) {
            seat_states(self, initial_of(def));
        }
        if (!each->is_active) {
            occupy(self, each, def, is_by_default);
        }
    }
}

void imp_enter_within(stint *self, uint32_t outermost)
{
    mover moving;
    init_mover(&moving, self);
    enter(&moving, &moving.states[outermost], (state_set){0});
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
    if (chosen->transition->is_hop) {
        const state_def *source = &self->states[chosen->transition->source];
        vacate(self, &self->seats[source->seat], source);
    } else if (chosen->domain != NO_INDEX) {
        leave_within(self, &self->states[chosen->domain]);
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
    if (taken->is_hop) {
        const state_def *target = &self->states[taken->targets[0]];
        self->seats[target->seat].state = taken->targets[0];
        occupy(self, &self->seats[target->seat], target, false);
    } else if (chosen->domain != NO_INDEX) {
        enter(self, &self->states[chosen->domain], targets_of(taken));
    }
}

void imp_take_transition(stint *self, const choice *chosen)
{
    mover moving;
    init_mover(&moving, self);
    begin(&moving, chosen);
    depart(&moving, chosen);
    cross(&moving, chosen);
    arrive(&moving, chosen);
}

void imp_take_transitions(stint *self, const choice *choices, uint32_t count)
{
    mover moving;
    init_mover(&moving, self);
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
