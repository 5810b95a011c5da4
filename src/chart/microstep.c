#include "chart/microstep.h"

#include "chart/duties.h"
#include "chart/histories.h"
#include "chart/selection.h"

/* Not for the root. */
static inline void tell_of_state(const stint *self, const state_def *def, bool is_entered)
{
    TELL(self, .kind = is_entered ? NEWS_STATE_ENTERED : NEWS_STATE_LEFT, .state = def->index);
    out_state *told = frame_add_in_place(self->output, sizeof *told);
    if (!told) {
        longjmp(*self->chart->store->pool.on_failure, 1);
    }
    bool is_atomic = def->is_atomic; /* read together, ahead of the writes */
    bool is_final = def->is_final;
    *told = self->told;
    told->state = def->index;
    told->is_entered = is_entered;
    told->is_atomic = is_atomic;
    told->is_final = is_final;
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

static void leave_within(stint *self, const state_def *outer);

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
            leave_within(self, def);
            break;
        }
    }
    leave(self, left, def);
    while (left > outermost) {
        left--;
        leave(self, left, state_in(self, left));
    }
}

static void leave_within(stint *self, const state_def *outer)
{
    const configuration *at = &self->session->at;
    if (!outer->is_parallel) {
        leave_from(self, &at->seats[outer->seat + 1]);
        return;
    }
    for (uint32_t i = outer->initial_count; i-- > 0;) {
        leave_from(self, seat_of(at, outer->initial[i]));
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

static inline void depart(stint *self, const transition_def *taken, uint32_t domain)
{
    const configuration *at = &self->session->at;
    if (taken->descent_length > 0) {
        leave_from(self, &at->seats[taken->descent_seat]);
    } else if (domain != NO_INDEX) {
        leave_within(self, &at->def->states[domain]);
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
        seat *next = &self->session->at.seats[taken->descent_seat];
        const state_def *const *end = taken->descent + taken->descent_length;
        for (const state_def *const *each = taken->descent; each < end; each++, next++) {
            next->state = (*each)->index;
            occupy(self, next, *each, false);
        }
    } else if (domain != NO_INDEX) {
        seat_states(&self->session->at, targets_of(taken));
        imp_enter_within(self, domain);
    }
}

static inline void take_alone(stint *self, const transition_def *taken, uint32_t domain)
{
    begin(self, taken);
    depart(self, taken, domain);
    cross(self, taken);
    arrive(self, taken, domain);
}

static void take_in_stages(stint *self, const choice *choices, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (choices[i].transition) {
            begin(self, choices[i].transition);
        }
    }
    for (uint32_t i = count; i-- > 0;) {
        if (choices[i].transition) {
            depart(self, choices[i].transition, choices[i].domain);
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

/* Several that have costs were each found affordable alone. All but the first therefore follow in
 * microsteps of their own, if they still are. */
OUT_OF_LINE static void take_together(stint *self, choice *choices, uint32_t count)
{
    VEC(choice) postponed = {0};
    const impel_allocator *spare = &self->chart->store->pool.allocator;
    bool is_paying = false;
    for (choice *each = choices; each < choices + count; each++) {
        if (each->transition && each->transition->spec->affordable) {
            if (is_paying) {
                (void)VEC_PUSH(spare, &postponed, *each);
                each->transition = NULL;
            }
            is_paying = true;
        }
    }
    take_in_stages(self, choices, count);
    for (size_t i = 0; i < postponed.count; i++) {
        const choice *costly = &postponed.items[i];
        if (imp_is_still_affordable(self, costly->transition)) {
            take_in_stages(self, costly, 1);
        }
    }
    VEC_FREE(spare, &postponed);
}

/* Whether the topic's name says all that an OUT_EVENT would. */
static inline bool is_summed_up_by(const queued_event *event, const chart_topic *awaited)
{
    enum { LONGEST_FREE = 1000 }; /* the record of a much longer name costs steps */
    if (event->data || awaited->length > LONGEST_FREE) {
        return false;
    }
    if (!event->declared) {
        return event->name->length == awaited->length;
    }
    const wme_type *type = event->declared->type;
    return type->depth == 0 && type->fields.slot_count == 0 && type->name[awaited->length] == '\0';
}

static inline void tell_of_event(stint *self, const chart_topic *awaited, bool is_taken)
{
    const queued_event *cause = self->cause;
    TELL(self, .kind = is_taken ? NEWS_EVENT_TAKEN : NEWS_EVENT_IGNORED);
    /* An invoked chart, which the microstep may end, has other topics. */
    if (is_taken && is_summed_up_by(cause, awaited) && !self->chart->children.first) {
        self->told.cause = FIRST_TOPIC + awaited->number;
    } else if (is_taken || cause->class == EVENT_EXTERNAL) {
        self->told.cause = LATEST_OUT_EVENT;
        self->host->calls->record_event(self->host, cause, is_taken);
    }
}

static size_t room_for_choices(const chart_topic *awaited)
{
    return (awaited->seat_end - awaited->seat) * sizeof(choice);
}

bool imp_try_microstep(stint *self, const chart_topic *awaited)
{
    choice few[FEW_SOURCES];
    choice *choices = few;
    uint32_t count = 0;
    if (awaited && awaited->sources) {
        count = select_by_source(self, awaited, few);
    } else if (awaited && awaited->seat < awaited->seat_end) {
        if (awaited->seat_end - awaited->seat > FEW_SOURCES) {
            choices = pool_take(&self->chart->store->pool, room_for_choices(awaited));
        }
        count = imp_select_by_seat(self, awaited, choices);
    }
    /* If it is overdrawn, some guards were not tested. */
    bool is_taken = count > 0 && !is_overdrawn(self);
    if (self->cause) {
        tell_of_event(self, awaited, is_taken);
    }
    if (is_taken && count == 1) {
        take_alone(self, choices->transition, choices->domain);
    } else if (is_taken) {
        take_together(self, choices, count);
    }
    if (choices != few) {
        pool_give(&self->chart->store->pool, choices, room_for_choices(awaited));
    }
    return is_taken;
}
