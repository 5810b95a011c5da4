#include "chart/selection.h"

#include "chart/histories.h"
#include "chart/matching.h"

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

uint32_t imp_select_by_seat(stint *self, const chart_topic *awaited, choice *choices)
{
    const configuration *at = &self->session->at;
    selection made = {.choices = choices};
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
                choose(&made, at, found);
            }
            i = state->next_seat;
        }
    }
    return made.count;
}
