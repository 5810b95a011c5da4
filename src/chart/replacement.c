#include "chart/replacement.h"

#include "chart/duties.h"
#include "chart/microstep.h"

static bool is_same_state(const state_def *a, const state_def *b)
{
    if (a->spec->duration || b->spec->duration) {
        return a->spec->duration == b->spec->duration;
    }
    return a->is_history == b->is_history && strcmp(a->name, b->name) == 0;
}

static uint32_t find_same_state(const chart_def *in, const state_def *wanted)
{
    uint32_t named = chart_find_state(in, wanted->name);
    if (named != NO_INDEX && is_same_state(wanted, &in->states[named])) {
        return named;
    }
    for (uint32_t i = 0; wanted->spec->duration && i < in->state_count; i++) {
        if (is_same_state(wanted, &in->states[i])) {
            return i;
        }
    }
    return NO_INDEX;
}

/* The same state in `to`, with the same line of ancestors; or NO_INDEX. */
static uint32_t counterpart(const chart_def *from, const chart_def *to, uint32_t state)
{
    uint32_t found = find_same_state(to, &from->states[state]);
    if (found == NO_INDEX) {
        return NO_INDEX;
    }
    uint32_t ours = from->states[state].parent;
    uint32_t theirs = to->states[found].parent;
    while (ours != NO_INDEX && theirs != NO_INDEX &&
           from->states[ours].is_parallel == to->states[theirs].is_parallel &&
           is_same_state(&from->states[ours], &to->states[theirs])) {
        ours = from->states[ours].parent;
        theirs = to->states[theirs].parent;
    }
    return ours == NO_INDEX && theirs == NO_INDEX ? found : NO_INDEX;
}

/* A transformation that is gone gives way to its source, which is beside it. */
static uint32_t successor(const chart_def *from, const chart_def *to, uint32_t state)
{
    uint32_t found = counterpart(from, to, state);
    uint32_t source = from->states[state].leaving;
    return found == NO_INDEX && source != NO_INDEX ? counterpart(from, to, source) : found;
}

/* Seats the successor of each active state. Only one that can go on undisturbed is active. */
static void carry_seats(const configuration *old, configuration *new)
{
    for (const seat *each = old->seats; each < old->seats + seat_count(old->def); each++) {
        uint32_t state = each->is_active ? successor(old->def, new->def, each->state) : NO_INDEX;
        if (state == NO_INDEX) {
            continue;
        }
        const state_def *kept = &new->def->states[state];
        if (is_same_declaration(old->def->states[each->state].spec, kept->spec) &&
            (state == 0 || is_active(new, kept->parent))) {
            new->seats[kept->seat] = *each;
        }
        new->seats[kept->seat].state = state;
    }
}

static void leave_the_rest(stint *self, const configuration *new)
{
    const configuration *old = &self->session->at;
    for (uint32_t i = seat_count(old->def); i-- > 0;) {
        if (old->seats[i].is_active) {
            uint32_t state = counterpart(old->def, new->def, old->seats[i].state);
            if (state == NO_INDEX || !is_active(new, state)) {
                imp_leave_seat(self, i);
            }
        }
    }
}

/* A history that remembers a state which is gone forgets the rest too. */
static void carry_history(const configuration *old, configuration *new, store *shared,
                          uint32_t index)
{
    const history_record *before = &old->histories[index];
    uint32_t history = counterpart(old->def, new->def, old->def->histories[index]);
    if (history == NO_INDEX || before->count == 0) {
        return;
    }
    history_record *after = imp_history_record(new, shared, history);
    for (uint32_t i = 0; i < before->count; i++) {
        uint32_t state = counterpart(old->def, new->def, before->states[i]);
        if (state == NO_INDEX) {
            return;
        }
        after->states[i] = state;
    }
    after->count = before->count;
}

static void carry_cooldown(const configuration *old, configuration *new, uint32_t index)
{
    for (uint32_t i = 0; i < new->def->cooldown_count; i++) {
        if (new->def->cooldowns[i] == old->def->cooldowns[index]) {
            new->cooldowns[i] = old->cooldowns[index];
        }
    }
}

static void carry_records(stint *self, const configuration *old, configuration *new)
{
    for (uint32_t i = 0; i < old->def->history_count; i++) {
        carry_history(old, new, self->chart->store, i);
    }
    for (uint32_t i = 0; i < old->def->cooldown_count; i++) {
        if (old->cooldowns[i] > self->host->now) {
            carry_cooldown(old, new, i);
        }
    }
    for (uint32_t i = 0; old->def->spec->binds_late && i < old->def->state_count; i++) {
        uint32_t state = counterpart(old->def, new->def, i);
        if (state != NO_INDEX) {
            new->is_bound[state] = old->is_bound[i];
        }
    }
    LIST_FOR_EACH (invocation, each, &self->session->invocations, link) {
        each->state = counterpart(old->def, new->def, each->state);
    }
}

/* A timed transition that is new counts from when its source was entered. */
static void carry_timer(stint *self, const configuration *old, const transition_def *timed)
{
    configuration *new = &self->session->at;
    const state_def *source = &old->def->states[counterpart(new->def, old->def, timed->source)];
    for (uint32_t i = 0; i < source->transition_count; i++) {
        const transition_def *before = &source->transitions[i];
        if (before->timer != NO_INDEX && before->spec->after == timed->spec->after) {
            new->timers[timed->timer] = old->timers[before->timer];
            return;
        }
    }
    imp_set_timer(self, timed);
}

static void carry_timers(stint *self, const configuration *old)
{
    const configuration *new = &self->session->at;
    for (const seat *each = new->seats; each < new->seats + seat_count(new->def); each++) {
        const state_def *kept = each->is_active ? &new->def->states[each->state] : NULL;
        for (uint32_t i = 0; kept && i < kept->transition_count; i++) {
            if (kept->transitions[i].timer != NO_INDEX) {
                carry_timer(self, old, &kept->transitions[i]);
            }
        }
    }
}

void imp_change_form(stint *self, const chart_def *def)
{
    configuration old = self->session->at;
    configuration new;
    imp_configuration_init(&new, self->chart->store, def);
    carry_seats(&old, &new);
    leave_the_rest(self, &new);
    carry_records(self, &old, &new);
    self->session->at = new;
    self->told.chart = def->index;
    carry_timers(self, &old);
    imp_configuration_free(&old, self->chart->store);
    imp_enter_within(self, 0);
}
