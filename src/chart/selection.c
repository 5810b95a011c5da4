#include "chart/selection.h"

#include "chart/enabling.h"
#include "chart/histories.h"
#include "chart/matching.h"
#include "chart/microstep.h"
#include "frame/output.h"

/* Of those that wait for the topic in the same state as `first`; or NULL. */
static inline const transition_def *first_enabled(stint *self, const transition_def *first,
                                                  const chart_topic *awaited)
{
    return first->is_sure && !self->cause->declared ? first
                                                    : imp_first_enabled(self, first, awaited);
}

/* The first that is enabled, from an atomic state outwards. It stops at a state in which an earlier
 * search has tried any, as that has found whatever lies beyond. */
static const transition_def *search(stint *self, const configuration *at, const state_def *state,
                                    const chart_topic *awaited)
{
    for (;; state = &at->def->states[state->parent]) {
        uint32_t first = next_waiting(state, awaited, 0);
        if (first != NO_INDEX) {
            if (at->seats[state->seat].was_searched) {
                return NULL;
            }
            at->seats[state->seat].was_searched = true;
            const transition_def *found = first_enabled(self, &state->transitions[first], awaited);
            if (found) {
                return found;
            }
        }
        if (state->parent == NO_INDEX || !(state->outward_cues & awaited->cues)) {
            return NULL;
        }
    }
}

typedef struct selection {
    choice *choices;
    uint32_t count;
    choice *latest; /* to have a domain, or NULL */
} selection;

/* Whether they would leave some state in common. `earlier` may be NULL. */
static bool conflicts(const chart_def *def, const choice *earlier, uint32_t domain)
{
    return earlier && def->states[earlier->domain].end > domain;
}

/* Of two that conflict, the earlier wins, unless the later leaves from inside its source. The
 * domains chosen so far are apart and in order, so only the last two can matter. */
static inline void choose(selection *self, const configuration *at, const transition_def *found)
{
    choice made = {found, found->recalls ? imp_recalled_domain(at, found) : found->domain,
                   self->latest};
    if (made.domain != NO_INDEX) {
        choice *rival = self->latest;
        if (conflicts(at->def, rival, made.domain)) {
            if (!state_holds(at->def, rival->transition->source, found->source) ||
                conflicts(at->def, rival->earlier, made.domain)) {
                return;
            }
            rival->transition = NULL;
            made.earlier = rival->earlier;
        }
        self->latest = &self->choices[self->count];
    }
    self->choices[self->count++] = made;
}

static void select_by_source(stint *self, const chart_topic *awaited, selection *made)
{
    const configuration *at = &self->session->at;
    const topic_source *end = awaited->sources + awaited->source_count;
    for (const topic_source *each = awaited->sources; each < end; each++) {
        if (at->seats[each->seat].state == each->state) {
            const transition_def *found = first_enabled(self, each->first, awaited);
            if (found) {
                choose(made, at, found);
            }
        }
    }
}

static void select_by_seat(stint *self, const chart_topic *awaited, selection *made)
{
    const configuration *at = &self->session->at;
    for (uint32_t i = awaited->seat; i < awaited->seat_end;) {
        seat *each = &at->seats[i++];
        if (!each->is_active) {
            continue;
        }
        each->was_searched = false;
        const state_def *state = &at->def->states[each->state];
        if (!(state->family_cues & awaited->cues)) {
            i = state->next_seat;
        } else if (state->is_atomic) {
            const transition_def *found = search(self, at, state, awaited);
            if (found) {
                choose(made, at, found);
            }
            i = state->next_seat;
        }
    }
}

/* Several that have costs were each found affordable alone. All but the first therefore follow in
 * microsteps of their own, if they still are. */
static void take_together(stint *self, const selection *made)
{
    VEC(choice) postponed = {0};
    const impel_allocator *spare = &self->chart->store->pool.allocator;
    bool is_paying = false;
    for (choice *each = made->choices; each < made->choices + made->count; each++) {
        if (each->transition && each->transition->spec->affordable) {
            if (is_paying) {
                (void)VEC_PUSH(spare, &postponed, *each);
                each->transition = NULL;
            }
            is_paying = true;
        }
    }
    imp_take_transitions(self, made->choices, made->count);
    for (size_t i = 0; i < postponed.count; i++) {
        const choice *costly = &postponed.items[i];
        if (imp_is_still_affordable(self, costly->transition)) {
            imp_take_transition(self, costly->transition, costly->domain);
        }
    }
    VEC_FREE(spare, &postponed);
}

/* Whether the topic's name says all that an OUT_EVENT would. */
static bool is_summed_up_by(const queued_event *event, const chart_topic *awaited)
{
    enum { LONGEST_FREE = 1000 }; /* the record of a much longer name costs steps */
    const wme *declared = event->declared;
    bool is_bare =
        !event->data &&
        (!declared || (declared->type->depth == 0 && declared->type->fields.slot_count == 0));
    return is_bare && awaited->length <= LONGEST_FREE && event_name(event)[awaited->length] == '\0';
}

static void tell_of_event(stint *self, const chart_topic *awaited, bool is_taken)
{
    const queued_event *cause = self->cause;
    TELL(self, .kind = is_taken ? NEWS_EVENT_TAKEN : NEWS_EVENT_IGNORED);
    /* An invoked chart, which the microstep may end, has other topics. */
    if (is_taken && is_summed_up_by(cause, awaited) && !self->chart->children.first) {
        self->told_cause = FIRST_TOPIC + awaited->number;
    } else if (is_taken || cause->class == EVENT_EXTERNAL) {
        self->told_cause = LATEST_OUT_EVENT;
        self->host->calls->record_event(self->host, cause, is_taken);
    }
}

static inline bool take(stint *self, const chart_topic *awaited, const selection *made)
{
    /* If it is overdrawn, some guards were not tested. */
    bool is_taken = made->count > 0 && !is_overdrawn(self);
    if (self->cause) {
        tell_of_event(self, awaited, is_taken);
    }
    if (!is_taken) {
        return false;
    }
    if (made->count == 1) {
        imp_take_transition(self, made->choices->transition, made->choices->domain);
    } else {
        take_together(self, made);
    }
    return true;
}

bool imp_try_microstep(stint *self, const chart_topic *awaited)
{
    choice few[FEW_SOURCES];
    selection made = {.choices = few};
    size_t size = 0; /* of the choices, if they are not few */
    if (awaited && awaited->source_count > 0) {
        select_by_source(self, awaited, &made);
    } else if (awaited && awaited->seat < awaited->seat_end) {
        if (awaited->seat_end - awaited->seat > FEW_SOURCES) {
            size = (awaited->seat_end - awaited->seat) * sizeof(choice);
            made.choices = pool_take(&self->chart->store->pool, size);
        }
        select_by_seat(self, awaited, &made);
    }
    bool is_taken = take(self, awaited, &made);
    if (size > 0) {
        pool_give(&self->chart->store->pool, made.choices, size);
    }
    return is_taken;
}
