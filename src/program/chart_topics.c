/* Numbers what a chart's transitions wait for, and sorts each state's transitions by that. */
#include "program/chart_topics.h"

#include "program/chart_site.h"

#include <stdlib.h>

typedef struct indexer {
    chart_site *site;
    VEC(chart_topic *) topics; /* by number */
    chart_topic *eventless;
} indexer;

const chart_topic *imp_topic_above(const chart_def *def, const char *name, uint32_t length)
{
    const chart_topic *found = NULL;
    while (!found && length-- > 0) {
        if (length == 0 || name[length] == '.') {
            found = topic_named(def, name, length);
        }
    }
    return found;
}

static chart_topic *add_topic(indexer *self, const char *name, uint32_t length)
{
    chart_topic *made = ARENA_NEW(self->site->kept, chart_topic);
    uint32_t number = (uint32_t)self->topics.count;
    *made = (chart_topic){.name = name,
                          .length = length,
                          .number = number,
                          .cues = (cue_set)1 << number % 64,
                          .seat = NO_INDEX};
    (void)VEC_PUSH(&self->site->kept->allocator, &self->topics, made);
    return made;
}

static uint32_t count_topics(const transition_spec *row)
{
    return row->trigger == TRIGGER_EVENT ? row->event_count : 1;
}

/* One of those that a row waits for. It is made if it is new. */
static chart_topic *topic_of_row(indexer *self, const transition_spec *row, uint32_t index)
{
    chart_def *def = self->site->def;
    if (row->trigger != TRIGGER_EVENT) {
        self->eventless = self->eventless ? self->eventless : add_topic(self, NULL, 0);
        return self->eventless;
    }
    const event_filter *filter = &row->events[index];
    chart_topic *found = topic_named(def, filter->name, filter->length);
    if (!found) {
        found = add_topic(self, filter->name, filter->length);
        (void)imp_table_add(&def->topics, &self->site->kept->allocator,
                            hash_words(filter->name, filter->length), found);
    }
    return found;
}

/* The chart listens even for the events of a row that leaves from no state. */
static void list_topics(indexer *self, const transition_spec *row)
{
    chart_def *def = self->site->def;
    /* In SCXML an eventless transition can depend on the last event. */
    def->hears_all |= def->spec->is_scxml && row->trigger == TRIGGER_NONE && row->guard &&
                      def->spec->model != MODEL_NULL;
    for (uint32_t i = 0; i < count_topics(row); i++) {
        const chart_topic *listed = topic_of_row(self, row, i);
        def->hears_all |= listed != self->eventless && listed->length == 0;
    }
}

static int compare_reactions(const void *a, const void *b)
{
    reaction left = *(const reaction *)a;
    reaction right = *(const reaction *)b;
    return (left > right) - (left < right);
}

static void list_reactions(indexer *self, state_def *state)
{
    size_t room = 0;
    for (uint32_t i = 0; i < state->transition_count; i++) {
        room += count_topics(state->transitions[i].spec);
    }
    reaction *listed = ARENA_ARRAY(self->site->kept, reaction, room);
    for (uint32_t i = 0; i < state->transition_count; i++) {
        const transition_spec *spec = state->transitions[i].spec;
        for (uint32_t j = 0; j < count_topics(spec); j++) {
            chart_topic *awaited = topic_of_row(self, spec, j);
            topic_cover(awaited, &(chart_topic){.seat = state->seat, .seat_end = state->seat_end});
            state->cues |= awaited->cues;
            listed[state->reaction_count++] = reaction_to(awaited, i);
        }
    }
    if (room > 1) {
        qsort(listed, room, sizeof *listed, compare_reactions);
    }
    state->reactions = listed;
}

static void spread_cues(const chart_site *site)
{
    state_def *states = site->states;
    for (uint32_t i = 0; i < site->def->state_count; i++) {
        states[i].outward_cues =
            states[i].cues | (i > 0 ? states[states[i].parent].outward_cues : 0);
        states[i].family_cues = states[i].outward_cues;
    }
    for (uint32_t i = site->def->state_count - 1; i > 0; i--) {
        states[states[i].parent].family_cues |= states[i].family_cues;
    }
}

static void link_topics(const indexer *self)
{
    for (size_t i = 0; i < self->topics.count; i++) {
        chart_topic *each = self->topics.items[i];
        each->broader = imp_topic_above(self->site->def, each->name, each->length);
    }
    for (size_t i = 0; i < self->topics.count; i++) {
        chart_topic *each = self->topics.items[i];
        for (const chart_topic *above = each->broader; above; above = above->broader) {
            topic_cover(each, above);
        }
    }
}

typedef struct source_list {
    topic_source items[FEW_SOURCES];
    uint32_t count;
    bool is_unfit, may_conflict;
} source_list;

/* Only such a transition can conflict with one from a state that is beside its source. */
static bool leaves_region(const chart_def *def, const transition_def *taken)
{
    uint32_t state = taken->source;
    while (taken->domain != NO_INDEX && state != taken->domain) {
        state = def->states[state].parent;
        if (def->states[state].is_parallel) {
            return true;
        }
    }
    return false;
}

static void add_source(const chart_def *def, source_list *to, const transition_def *waiting)
{
    uint32_t latest = to->count > 0 ? to->items[to->count - 1].state : NO_INDEX;
    to->is_unfit |= waiting->recalls;
    to->may_conflict |= leaves_region(def, waiting);
    if (latest == waiting->source) {
        return;
    }
    to->is_unfit |=
        to->count == FEW_SOURCES || (to->count > 0 && state_holds(def, latest, waiting->source));
    if (!to->is_unfit) {
        to->items[to->count++] =
            (topic_source){waiting->source, def->states[waiting->source].seat, waiting};
    }
}

static void list_sources(const indexer *self)
{
    const chart_def *def = self->site->def;
    source_list *lists = ARENA_ARRAY(self->site->scratch, source_list, self->topics.count);
    for (const state_def *state = def->states; state < def->states + def->state_count; state++) {
        for (uint32_t i = 0; i < state->reaction_count; i++) {
            reaction each = state->reactions[i];
            add_source(def, &lists[each >> 32], &state->transitions[(uint32_t)each]);
        }
    }
    for (size_t i = 0; i < self->topics.count; i++) {
        chart_topic *each = self->topics.items[i];
        const source_list *found = &lists[i];
        if (!found->is_unfit && (found->count == 1 || !found->may_conflict) && !each->broader) {
            topic_source *kept = ARENA_ARRAY(self->site->kept, topic_source, found->count + 1);
            each->sources = memcpy(kept, found->items, found->count * sizeof *kept);
        }
    }
}

void imp_build_topics(chart_site *self)
{
    indexer work = {.site = self};
    for (uint32_t i = 0; i < self->spec->transition_count; i++) {
        list_topics(&work, self->spec->transitions[i]);
    }
    for (uint32_t i = 0; i < self->def->state_count; i++) {
        state_def *state = &self->states[i];
        list_reactions(&work, state);
        for (uint32_t j = 0; j < state->spec->invoke_count; j++) {
            self->def->hears_all |= state->spec->invokes[j].forwards;
        }
    }
    spread_cues(self);
    link_topics(&work);
    list_sources(&work);
    self->def->eventless = work.eventless;
    self->def->numbered = (const chart_topic *const *)work.topics.items;
}
