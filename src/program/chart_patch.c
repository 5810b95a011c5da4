/* Applies patches to the description of a chart. The lists are made anew, and share with the old
 * ones whatever has not changed. */
#include "program/chart_site.h"

#include <string.h>

typedef struct chart_edit chart_edit;

typedef struct draft_state {
    const char *name;
    const state_spec *spec;
    struct draft_state *parent;
    const transition_spec *arrival;   /* of a transit state: what ends it in due course */
    const transition_spec *spared_by; /* the last transition from each child that spared it */
    bool is_gone, is_entered, is_added;
} draft_state;

typedef enum edit_topic { ON_TRANSITION, ON_EACH_CHILD, ON_ABILITY } edit_topic;

/* The edits that are about the same thing, in order. */
typedef struct docket {
    edit_topic topic;
    const char *state, *subject; /* the first is NULL for all states */
    VEC(const chart_edit *) edits;
} docket;

typedef struct patcher {
    chart_site *site;
    const impel_allocator *kept, *scratch;
    const chart_spec *old;
    const chart_patch *patch;
    bool *has_applied; /* for each edit */
    table dockets, by_name;
    VEC(draft_state *) states;
    VEC(const transition_spec *) survivors;
} patcher;

static uint64_t hash_docket(const docket *key)
{
    uint64_t state = key->state ? imp_hash_name(key->state) : 0;
    return imp_hash_number(state + key->topic) ^ imp_hash_name(key->subject);
}

static bool same_docket(const void *item, const void *key)
{
    const docket *a = item;
    const docket *b = key;
    bool same_state = a->state && b->state ? strcmp(a->state, b->state) == 0 : a->state == b->state;
    return a->topic == b->topic && same_state && strcmp(a->subject, b->subject) == 0;
}

/* Empty if there are no such edits. */
static docket docket_of(const patcher *self, edit_topic topic, const char *state,
                        const char *subject)
{
    docket key = {.topic = topic, .state = state, .subject = subject};
    const docket *found = imp_table_find(&self->dockets, hash_docket(&key), same_docket, &key);
    return found ? *found : key;
}

static void file_edit(patcher *self, edit_topic topic, const char *state, const chart_edit *edit)
{
    docket key = {.topic = topic, .state = state, .subject = edit->subject};
    docket *found = imp_table_find(&self->dockets, hash_docket(&key), same_docket, &key);
    if (!found) {
        found = ARENA_NEW(self->site->scratch, docket);
        *found = key;
        (void)imp_table_add(&self->dockets, self->scratch, hash_docket(&key), found);
    }
    (void)VEC_PUSH(self->scratch, &found->edits, edit);
}

static void note_applied(patcher *self, const chart_edit *edit)
{
    self->has_applied[edit - self->patch->edits] = true;
}

static draft_state *state_named(const patcher *self, const char *name)
{
    return name ? imp_names_find(&self->by_name, name) : NULL;
}

static bool is_gone(const patcher *self, const char *name)
{
    const draft_state *state = state_named(self, name);
    return state && state->is_gone;
}

static draft_state *add_state(patcher *self, const state_spec *spec)
{
    draft_state *made = ARENA_NEW(self->site->scratch, draft_state);
    *made =
        (draft_state){.name = spec->name, .spec = spec, .parent = state_named(self, spec->parent)};
    (void)VEC_PUSH(self->scratch, &self->states, made);
    (void)imp_names_add(&self->by_name, self->scratch, made);
    return made;
}

static void read_old_chart(patcher *self)
{
    for (uint32_t i = 0; i < self->old->state_count; i++) {
        add_state(self, self->old->states[i]);
    }
    for (uint32_t i = 0; i < self->old->transition_count; i++) {
        const transition_spec *row = self->old->transitions[i];
        draft_state *source = state_named(self, row->source.name);
        if (source && source->spec->leaving && row->trigger == TRIGGER_TIME) {
            source->arrival = row;
        }
    }
}

static void read_edit(patcher *self, const chart_edit *edit)
{
    bool is_wild = !edit->state || (edit->kind == REMOVE_TRANSITION && !strcmp(edit->state, "*"));
    draft_state *state = NULL;
    if (!is_wild) {
        state = imp_site_find(self->site, &self->by_name, (state_ref){edit->state, edit->where});
        if (!state) {
            note_applied(self, edit); /* one error is enough */
            return;
        }
    }
    if (edit->kind == REMOVE_TRANSITION) {
        file_edit(self, ON_TRANSITION, state ? state->name : NULL, edit);
        if (state && state->parent) {
            file_edit(self, ON_EACH_CHILD, state->parent->name, edit);
        }
    } else if (edit->kind != REMOVE_STATE) {
        file_edit(self, ON_ABILITY, edit->state, edit);
    } else if (state && state->parent) {
        state->is_gone = true;
        note_applied(self, edit);
    }
}

static void remove_contents(patcher *self)
{
    for (size_t i = 0; i < self->states.count; i++) {
        draft_state *state = self->states.items[i];
        state->is_gone |= state->parent && state->parent->is_gone;
    }
}

/* The transit state that it leads through, or NULL. */
static draft_state *transit_of(const patcher *self, const transition_spec *row)
{
    draft_state *first =
        row->targets.count == 1 ? state_named(self, row->targets.items[0].name) : NULL;
    return first && first->spec->leaving ? first : NULL;
}

/* Where it leads as it was written. */
static state_refs destinations(const patcher *self, const transition_spec *row)
{
    const draft_state *transit = transit_of(self, row);
    return transit && transit->arrival ? transit->arrival->targets : row->targets;
}

static bool is_named(const event_filter *filter, const char *name)
{
    return strlen(name) == filter->length && memcmp(filter->name, name, filter->length) == 0;
}

static transition_spec *copy_row(patcher *self, const transition_spec *row)
{
    transition_spec *copy = ARENA_NEW(self->site->kept, transition_spec);
    *copy = *row;
    return copy;
}

/* What is left of the row: itself, one with fewer events, or NULL. */
static const transition_spec *cut_row(patcher *self, const transition_spec *row,
                                      const chart_edit *edit)
{
    event_filter *events = ARENA_ARRAY(self->site->kept, event_filter, row->event_count);
    uint32_t count = 0;
    for (uint32_t i = 0; edit->event && i < row->event_count; i++) {
        if (!is_named(&row->events[i], edit->event)) {
            events[count++] = row->events[i];
        }
    }
    if (edit->event && count == row->event_count) {
        return row;
    }
    note_applied(self, edit);
    if (count == 0) {
        return NULL;
    }
    transition_spec *narrowed = copy_row(self, row);
    narrowed->events = events;
    narrowed->event_count = count;
    return narrowed;
}

static const transition_spec *edit_row(patcher *self, const transition_spec *row)
{
    state_refs ends = destinations(self, row);
    const char *source = row->from_each_child ? NULL : row->source.name;
    for (uint32_t i = 0; i < ends.count; i++) {
        docket due = docket_of(self, ON_TRANSITION, source, ends.items[i].name);
        for (size_t j = 0; row && j < due.edits.count; j++) {
            row = cut_row(self, row, due.edits.items[j]);
        }
    }
    return row;
}

static bool is_orphaned(const patcher *self, const transition_spec *row)
{
    const draft_state *transit = transit_of(self, row);
    if (transit && transit->is_gone) {
        return true;
    }
    for (uint32_t i = 0; i < row->joined.count; i++) {
        if (is_gone(self, row->joined.items[i].name)) {
            return true;
        }
    }
    return is_gone(self, row->source.name);
}

static void keep_row(patcher *self, const transition_spec *row)
{
    if (!row || is_orphaned(self, row)) {
        return;
    }
    (void)VEC_PUSH(self->scratch, &self->survivors, row);
    draft_state *transit = transit_of(self, row);
    if (transit) {
        transit->is_entered = true;
    }
}

static void mark_spared(patcher *self, const transition_spec *row, state_refs names)
{
    for (uint32_t i = 0; i < names.count; i++) {
        draft_state *state = state_named(self, names.items[i].name);
        if (state) {
            state->spared_by = row;
        }
    }
}

/* A child that an edit names is spared the row, and gets a copy of its own to be edited. */
static const transition_spec *spare_children(patcher *self, const transition_spec *row)
{
    VEC(state_ref) spared = {0};
    for (uint32_t i = 0; i < row->spared.count; i++) {
        (void)VEC_PUSH(self->kept, &spared, row->spared.items[i]);
    }
    mark_spared(self, row, row->spared);
    mark_spared(self, row, row->targets);
    state_refs ends = destinations(self, row);
    for (uint32_t i = 0; i < ends.count; i++) {
        docket due = docket_of(self, ON_EACH_CHILD, row->source.name, ends.items[i].name);
        for (size_t j = 0; j < due.edits.count; j++) {
            draft_state *child = state_named(self, due.edits.items[j]->state);
            state_kind kind = child->spec->kind;
            if (child->spared_by != row && (kind == STATE_PLAIN || kind == STATE_PARALLEL)) {
                child->spared_by = row;
                transition_spec *own = copy_row(self, row);
                own->source.name = child->name;
                own->from_each_child = false;
                (void)VEC_PUSH(self->kept, &spared, own->source);
                keep_row(self, edit_row(self, own));
            }
        }
    }
    transition_spec *rest = copy_row(self, row);
    rest->spared = (state_refs){spared.items, (uint32_t)spared.count};
    return rest;
}

static void patch_transitions(patcher *self, chart_spec *made)
{
    for (uint32_t i = 0; i < self->old->transition_count; i++) {
        const transition_spec *row = edit_row(self, self->old->transitions[i]);
        keep_row(self, row && row->from_each_child ? spare_children(self, row) : row);
    }
    for (size_t i = 0; i < self->states.count; i++) {
        draft_state *state = self->states.items[i];
        state->is_gone |= state->spec->leaving && !state->is_entered;
    }
    remove_contents(self);

    const chart_spec *added = &self->patch->added;
    const transition_spec **rows = ARENA_ARRAY(self->site->kept, const transition_spec *,
                                               added->transition_count + self->survivors.count);
    uint32_t count = 0;
    for (; count < added->transition_count; count++) {
        rows[count] = added->transitions[count];
    }
    for (size_t i = 0; i < self->survivors.count; i++) {
        if (!is_orphaned(self, self->survivors.items[i])) {
            rows[count++] = self->survivors.items[i];
        }
    }
    made->transitions = rows;
    made->transition_count = count;
}

/* Applies the edits that remove it, or else the others. The last to be written wins. */
static const ability_spec *edit_ability(patcher *self, const ability_spec *ability, bool removes)
{
    const docket due[] = {docket_of(self, ON_ABILITY, NULL, ability->name),
                          docket_of(self, ON_ABILITY, ability->state.name, ability->name)};
    const chart_edit *last = NULL;
    for (size_t i = 0; i < COUNT_OF(due); i++) {
        for (size_t j = 0; j < due[i].edits.count; j++) {
            const chart_edit *edit = due[i].edits.items[j];
            if ((edit->kind == REMOVE_ABILITY) == removes) {
                note_applied(self, edit);
                last = last && last > edit ? last : edit;
            }
        }
    }
    if (!last || removes) {
        return last ? NULL : ability;
    }
    ability_spec *switched = ARENA_NEW(self->site->kept, ability_spec);
    *switched = *ability;
    switched->is_disabled = last->kind == DISABLE_ABILITY;
    return switched;
}

static void patch_abilities(patcher *self, chart_spec *made)
{
    const chart_spec *added = &self->patch->added;
    const ability_spec **abilities = ARENA_ARRAY(self->site->kept, const ability_spec *,
                                                 self->old->ability_count + added->ability_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < self->old->ability_count; i++) {
        const ability_spec *ability = edit_ability(self, self->old->abilities[i], true);
        if (ability && !is_gone(self, ability->state.name)) {
            abilities[count++] = edit_ability(self, ability, false);
        }
    }
    for (uint32_t i = 0; i < added->ability_count; i++) {
        abilities[count++] = edit_ability(self, added->abilities[i], false);
    }
    made->abilities = abilities;
    made->ability_count = count;
}

static const state_spec *replace_state(patcher *self, const state_spec *old,
                                       const state_spec *given)
{
    state_spec *made = ARENA_NEW(self->site->kept, state_spec);
    *made = *old;
    made->where = given->where;
    made->on_entry = given->on_entry;
    made->on_exit = given->on_exit;
    made->body = given->body;
    if (given->kind != STATE_PLAIN) {
        made->kind = given->kind;
        made->fails = given->fails;
    }
    if (given->initial.count > 0) {
        made->initial = given->initial;
    }
    return made;
}

static void patch_states(patcher *self, chart_spec *made)
{
    for (uint32_t i = 0; i < self->patch->added.state_count; i++) {
        const state_spec *given = self->patch->added.states[i];
        draft_state *state = state_named(self, given->name);
        if (state && !state->is_gone && !state->is_added) {
            state->spec = replace_state(self, state->spec, given);
        } else {
            state = add_state(self, given);
        }
        state->is_added = true;
    }
    const state_spec **states =
        ARENA_ARRAY(self->site->kept, const state_spec *, self->states.count);
    made->states = states;
    made->state_count = 0;
    for (size_t i = 0; i < self->states.count; i++) {
        if (!self->states.items[i]->is_gone) {
            states[made->state_count++] = self->states.items[i]->spec;
        }
    }
}

static void report_idle_edit(chart_site *site, const chart_edit *edit)
{
    if (edit->kind == REMOVE_STATE) {
        imp_site_error(site, edit->where, "the chart itself cannot be removed");
    } else if (edit->kind == REMOVE_TRANSITION) {
        imp_site_error(site, edit->where, "there is no transition from '%s' to '%s'%s%s%s",
                       edit->state ? edit->state : "*", edit->subject, edit->event ? " on '" : "",
                       edit->event ? edit->event : "", edit->event ? "'" : "");
    } else if (edit->state) {
        imp_site_error(site, edit->where, "the state '%s' has no ability '%s'", edit->state,
                       edit->subject);
    } else {
        imp_site_error(site, edit->where, "no state has the ability '%s'", edit->subject);
    }
}

static const chart_spec *apply(chart_site *site, const chart_spec *old, const chart_patch *patch)
{
    patcher self = {.site = site,
                    .kept = &site->kept->allocator,
                    .scratch = &site->scratch->allocator,
                    .old = old,
                    .patch = patch,
                    .has_applied = ARENA_ARRAY(site->scratch, bool, patch->edit_count)};
    read_old_chart(&self);
    for (uint32_t i = 0; i < patch->edit_count; i++) {
        read_edit(&self, &patch->edits[i]);
    }
    remove_contents(&self);

    chart_spec *made = ARENA_NEW(site->kept, chart_spec);
    *made = *old;
    patch_transitions(&self, made);
    patch_abilities(&self, made);
    patch_states(&self, made);
    for (uint32_t i = 0; i < patch->edit_count; i++) {
        if (!self.has_applied[i]) {
            report_idle_edit(site, &patch->edits[i]);
        }
    }
    return made;
}

typedef struct patch_order {
    const chart_def *original;
    const chart_patch *const *patches;
    uint32_t count;
} patch_order;

static chart_def *apply_all(chart_site *site, const void *user)
{
    const patch_order *order = user;
    const chart_spec *spec = order->original->spec;
    const shape *largest = order->original->variables;
    for (uint32_t i = 0; i < order->count; i++) {
        const shape *needed = order->patches[i]->variables;
        if (needed && (!largest || needed->slot_count > largest->slot_count)) {
            largest = needed;
        }
        spec = apply(site, spec, order->patches[i]);
    }
    chart_def *built = imp_build_chart(site->builder, spec);
    if (!built || site->has_erred) {
        return NULL;
    }
    built->original = order->original->original;
    built->variables = largest;
    return built;
}

chart_def *imp_patch_chart(const chart_builder *builder, const chart_def *original,
                           const chart_patch *const *patches, uint32_t patch_count)
{
    return imp_open_site(builder, apply_all, &(patch_order){original, patches, patch_count});
}
