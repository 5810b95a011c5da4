#include "chart/selection.h"

#include "chart/enabling.h"
#include "chart/histories.h"
#include "chart/matching.h"
#include "chart/microstep.h"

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
            const transition_def *found = &state->transitions[first];
            if (!found->is_sure || self->cause->declared) {
                found = imp_first_enabled(self, state, awaited, first);
            }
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
    uint32_t count, cost_count;
    choice *latest; /* to have a domain, or NULL */
} selection;

/* Whether they would leave some state in common. `earlier` may be NULL. */
static bool conflicts(const chart_def *def, const choice *earlier, uint32_t domain)
{
    return earlier && def->states[earlier->domain].end > domain;
}

/* Of two that conflict, the earlier wins, unless the later leaves from inside its source. The
 * domains chosen so far are apart and in order, so only the last two can matter. */
static void choose(selection *self, const configuration *at, const transition_def *found)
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
    self->cost_count += found->spec->affordable != NULL;
}

static void select_transitions(stint *self, const chart_topic *awaited, selection *made)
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
static void take_in_instalments(stint *self, const selection *made)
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
        if (imp_is_still_affordable(self, postponed.items[i].transition)) {
            imp_take_transition(self, &postponed.items[i]);
        }
    }
    VEC_FREE(spare, &postponed);
}

static void tell_of_event(const stint *self, bool is_taken)
{
    TELL(self, .kind = is_taken ? NEWS_EVENT_TAKEN : NEWS_EVENT_IGNORED);
    if (is_taken || self->cause->class == EVENT_EXTERNAL) {
        self->host->calls->record_event(self->host, self->cause, is_taken);
    }
}

bool imp_try_microstep(stint *self, const chart_topic *awaited)
{
    enum { FEW = 16 };
    choice few[FEW];
    pool *spare = &self->chart->store->pool;
    size_t most = awaited && awaited->seat_end > 0 ? awaited->seat_end - awaited->seat : 0;
    selection made = {.choices = most <= FEW ? few : pool_take(spare, most * sizeof(choice))};
    if (awaited) {
        select_transitions(self, awaited, &made);
    }
    if (is_overdrawn(self)) {
        made.count = made.cost_count = 0; /* some guards were not tested */
    }
    if (self->cause) {
        tell_of_event(self, made.count > 0);
    }
    if (made.count == 1) {
        imp_take_transition(self, made.choices);
    } else if (made.cost_count > 1) {
        take_in_instalments(self, &made);
    } else if (made.count > 0) {
        imp_take_transitions(self, made.choices, made.count);
    }
    if (most > FEW) {
        pool_give(spare, made.choices, most * sizeof(choice));
    }
    return made.count > 0;
}
