/* Gives each state its transitions. */
#include "program/chart_site.h"

typedef struct router {
    chart_site *site;
    VEC(transition_def) found; /* in the order of the spec */
    VEC(const routine *) cooldowns;
    table cooldown_places;
    const transition_spec **skipped_by; /* for each state: the last to leave from all but it */
} router;

static uint32_t place_cooldown(router *self, const routine *cooldown)
{
    arena *scratch = self->site->scratch;
    uint64_t hash = imp_hash_number((uintptr_t)cooldown);
    uint32_t *place = imp_table_find(&self->cooldown_places, hash, NULL, NULL);
    if (!place) {
        place = ARENA_NEW(scratch, uint32_t);
        *place = (uint32_t)self->cooldowns.count;
        (void)imp_table_add(&self->cooldown_places, &scratch->allocator, hash, place);
        (void)VEC_PUSH(&self->site->kept->allocator, &self->cooldowns, cooldown);
    }
    return *place;
}

uint32_t imp_domain_for(const chart_def *self, const transition_def *taken, state_range targets)
{
    const state_def *states = self->states;
    for (uint32_t i = 0; i < taken->spec->joined.count; i++) {
        widen_range(&targets, taken->joined[i]);
    }
    /* In SCXML even an internal transition leaves a parallel source. */
    bool may_stay =
        taken->spec->is_internal && !(states[taken->source].is_parallel && self->spec->is_scxml);
    for (uint32_t domain = taken->source; domain > 0; domain = states[domain].parent) {
        bool is_fit = domain == taken->source ? may_stay : !states[domain].is_parallel;
        if (is_fit && domain < targets.first && targets.last < states[domain].end) {
            return domain;
        }
    }
    return 0;
}

/* The atomic state that a target leads to, if it leads to just one; or NO_INDEX. */
static uint32_t sole_leaf(const state_def *states, uint32_t state)
{
    while (!states[state].is_history && states[state].initial_count == 1) {
        state = states[state].initial[0];
    }
    return states[state].is_atomic ? state : NO_INDEX;
}

static void plan_descent(const chart_site *site, transition_def *made)
{
    enum { LONGEST = 8 };
    const state_def *line[LONGEST];
    uint32_t length = 0;
    uint32_t state = sole_leaf(site->states, made->targets[0]);
    for (; state != NO_INDEX && state != made->domain; state = site->states[state].parent) {
        const state_def *entered = &site->states[state];
        if (length == LONGEST || entered->spec->initial_actions.count > 0 ||
            entered->parent == NO_INDEX || site->states[entered->parent].is_parallel) {
            return;
        }
        line[LONGEST - ++length] = entered;
    }
    const state_def **kept = ARENA_ARRAY(site->kept, const state_def *, length);
    for (uint32_t i = 0; i < length; i++) {
        kept[i] = line[LONGEST - length + i];
    }
    made->descent = kept;
    made->descent_length = length;
}

static void add(router *self, transition_def made, uint32_t source)
{
    const chart_def *def = self->site->def;
    state_range targets = NO_STATES;
    for (uint32_t i = 0; i < made.spec->targets.count; i++) {
        widen_range(&targets, made.targets[i]);
        const state_def *target = &def->states[made.targets[i]];
        made.recalls |= target->is_history && state_holds(def, target->parent, source);
    }
    made.source = source;
    made.domain = made.spec->targets.count > 0 ? imp_domain_for(def, &made, targets) : NO_INDEX;
    if (made.spec->targets.count == 1) {
        plan_descent(self->site, &made);
    }
    (void)VEC_PUSH(&self->site->scratch->allocator, &self->found, made);
    self->site->states[source].transition_count++;
}

static bool can_be_left(const state_def *state)
{
    return !state->is_history && !state->is_final;
}

static void add_to_each_child(router *self, transition_def made, uint32_t parent)
{
    const transition_spec *spec = made.spec;
    const state_def *states = self->site->states;
    for (uint32_t i = 0; i < spec->targets.count; i++) {
        self->skipped_by[made.targets[i]] = spec;
    }
    for (uint32_t i = 0; i < spec->spared.count; i++) {
        uint32_t spared = chart_find_state(self->site->def, spec->spared.items[i].name);
        if (spared != NO_INDEX) {
            self->skipped_by[spared] = spec;
        }
    }
    for (uint32_t child = parent + 1; child < states[parent].end; child = states[child].end) {
        if (can_be_left(&states[child]) && self->skipped_by[child] != spec) {
            add(self, made, child);
        }
    }
}

static void check_sources(chart_site *site, const transition_def *made, uint32_t source)
{
    const transition_spec *spec = made->spec;
    if (!can_be_left(&site->states[source])) {
        imp_site_error(site, spec->source.where, "no transition can leave from the %s '%s'",
                       site->states[source].is_history ? "history" : "final state",
                       spec->source.name);
    }
    for (uint32_t i = 0; i < spec->joined.count; i++) {
        if (site->states[made->joined[i]].is_history) {
            imp_site_error(site, spec->joined.items[i].where,
                           "the history '%s' is never active, so it cannot be joined",
                           spec->joined.items[i].name);
        }
    }
    imp_site_check_together(site, spec->joined, made->joined, source);
}

static transition_def classify(const transition_spec *spec)
{
    transition_def made = {.spec = spec};
    made.is_sure = spec->trigger == TRIGGER_EVENT && spec->joined.count == 0 && !spec->guard &&
                   !spec->affordable && !spec->cooldown;
    for (uint32_t i = 0; i < spec->event_count; i++) {
        made.is_sure &= spec->events[i].type == NO_INDEX;
    }
    made.is_inert = spec->trigger < TRIGGER_TIME && spec->actions.count == 0 && !spec->payment &&
                    !spec->cooldown;
    return made;
}

static void route(router *self, const transition_spec *spec)
{
    chart_site *site = self->site;
    const state_def *source = imp_site_find(site, &site->def->by_name, spec->source);
    transition_def made = classify(spec);
    made.joined = imp_site_resolve(site, spec->joined);
    made.targets = imp_site_resolve(site, spec->targets);
    if (!source || !made.joined || !made.targets) {
        return;
    }
    uint32_t index = (uint32_t)(source - site->states);
    check_sources(site, &made, index);
    imp_site_check_together(site, spec->targets, made.targets, NO_INDEX);
    for (uint32_t i = 0; i < spec->targets.count; i++) {
        if (made.targets[i] == 0) {
            imp_site_error(site, spec->targets.items[i].where, "a target must be a state's name");
        }
    }
    made.cooldown = spec->cooldown ? place_cooldown(self, spec->cooldown) : NO_INDEX;
    if (spec->from_each_child) {
        add_to_each_child(self, made, index);
    } else {
        add(self, made, index);
    }
}

typedef struct extent {
    uint32_t seats, timers;
} extent;

static uint32_t combine(bool side_by_side, uint32_t a, uint32_t b)
{
    if (side_by_side) {
        return a + b;
    }
    return a > b ? a : b;
}

static uint32_t count_timers(const state_def *state)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < state->transition_count; i++) {
        count += state->transitions[i].spec->trigger == TRIGGER_TIME;
    }
    return count;
}

/* What each state needs, with its descendants. */
static const extent *measure(chart_site *site)
{
    extent *needs = ARENA_ARRAY(site->scratch, extent, site->def->state_count);
    for (uint32_t i = site->def->state_count; i-- > 0;) {
        const state_def *state = &site->states[i];
        needs[i].seats += !state->is_history;
        needs[i].timers += count_timers(state);
        if (i > 0) {
            extent *outer = &needs[state->parent];
            bool side_by_side = site->states[state->parent].is_parallel;
            outer->seats = combine(side_by_side, outer->seats, needs[i].seats);
            outer->timers = combine(side_by_side, outer->timers, needs[i].timers);
        }
    }
    return needs;
}

static bool is_inert(const chart_def *def, const state_def *state)
{
    for (uint32_t i = 0; i < state->history_count; i++) {
        if (def->states[def->histories[state->first_history + i]].spec->initial_actions.count > 0) {
            return false;
        }
    }
    const state_spec *spec = state->spec;
    return !state->is_final && !spec->body && spec->invoke_count == 0 &&
           spec->on_entry.count == 0 && spec->on_exit.count == 0 && spec->data.count == 0 &&
           spec->initial_actions.count == 0 && count_timers(state) == 0;
}

static uint32_t next_seat(const state_def *states, const state_def *state)
{
    const state_def *parent = state->parent == NO_INDEX ? NULL : &states[state->parent];
    bool ends_parent = parent && (!parent->is_parallel || state->seat_end == parent->seat_end);
    return ends_parent ? parent->next_seat : state->seat_end;
}

/* `sorted` is the transitions of all the states, one after another. */
static void assign_seats(chart_site *site, transition_def *sorted)
{
    const extent *needs = measure(site);
    extent *vacant = ARENA_ARRAY(site->scratch, extent, site->def->state_count);
    site->def->timer_count = needs[0].timers;
    for (uint32_t i = 0; i < site->def->state_count; i++) {
        state_def *state = &site->states[i];
        extent first = i > 0 ? vacant[state->parent] : (extent){0};
        if (i > 0 && site->states[state->parent].is_parallel) {
            vacant[state->parent].seats += needs[i].seats;
            vacant[state->parent].timers += needs[i].timers;
        }
        state->seat = first.seats;
        state->seat_end = first.seats + needs[i].seats;
        state->next_seat = next_seat(site->states, state);
        state->is_inert = is_inert(site->def, state);
        for (uint32_t j = 0; j < state->transition_count; j++, sorted++) {
            sorted->timer = sorted->spec->trigger == TRIGGER_TIME ? first.timers++ : NO_INDEX;
        }
        vacant[i] = (extent){first.seats + 1, first.timers};
    }
}

static transition_def *sort_by_source(const router *self)
{
    chart_site *site = self->site;
    transition_def *sorted = ARENA_ARRAY(site->kept, transition_def, self->found.count);
    size_t *next = ARENA_ARRAY(site->scratch, size_t, site->def->state_count);
    size_t placed = 0;
    for (uint32_t i = 0; i < site->def->state_count; i++) {
        next[i] = placed;
        site->states[i].transitions = sorted + placed;
        placed += site->states[i].transition_count;
    }
    for (size_t i = 0; i < self->found.count; i++) {
        sorted[next[self->found.items[i].source]++] = self->found.items[i];
    }
    return sorted;
}

void imp_build_transitions(chart_site *self)
{
    router work = {.site = self};
    work.skipped_by = ARENA_ARRAY(self->scratch, const transition_spec *, self->def->state_count);
    for (uint32_t i = 0; i < self->spec->transition_count; i++) {
        route(&work, self->spec->transitions[i]);
    }
    self->def->cooldowns = work.cooldowns.items;
    self->def->cooldown_count = (uint32_t)work.cooldowns.count;
    transition_def *sorted = sort_by_source(&work);
    assign_seats(self, sorted);
    for (size_t i = 0; i < work.found.count; i++) {
        sorted[i].descent_seat = sorted[i].descent_length > 0 ? sorted[i].descent[0]->seat : 0;
    }
}
