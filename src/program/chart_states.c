/* Builds the tree of a chart's states. */
#include "base/limits.h"
#include "program/chart_site.h"

typedef struct sprout {
    const char *name;
    const state_spec *spec;
    struct sprout *parent;
    uint32_t depth, size;
    uint32_t index, next_index; /* its own, and the one for its next child */
} sprout;

static bool is_history(const state_spec *spec)
{
    return spec->kind == STATE_SHALLOW_HISTORY || spec->kind == STATE_DEEP_HISTORY;
}

static void check_place(chart_site *self, const sprout *placed)
{
    const state_spec *spec = placed->spec;
    const state_spec *parent = placed->parent->spec;
    if (parent->kind == STATE_FINAL || is_history(parent)) {
        imp_site_error(self, spec->where, "'%s' is a %s, so it cannot hold other states",
                       parent->name, is_history(parent) ? "history" : "final state");
    } else if (spec->kind == STATE_FINAL && parent->kind == STATE_PARALLEL) {
        imp_site_error(self, spec->where,
                       "the final state '%s' cannot be a region of '%s'; put it inside one",
                       spec->name, parent->name);
    }
}

/* Links each state to its parent, leaving out duplicates. Gives how many there are, or zero if
 * they nest too deeply to go on. */
static uint32_t link_sprouts(chart_site *self, sprout *sprouts)
{
    table by_name = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < self->spec->state_count; i++) {
        const state_spec *spec = self->spec->states[i];
        const sprout *earlier = imp_names_find(&by_name, spec->name);
        if (earlier) {
            imp_site_error(self, spec->where, "there is already a state named '%s', at line %u",
                           spec->name, (unsigned)earlier->spec->where.line);
            continue;
        }
        sprout *made = &sprouts[count++];
        *made = (sprout){.name = spec->name, .spec = spec, .size = 1};
        if (i > 0) {
            sprout *parent = imp_site_find(self, &by_name, (state_ref){spec->parent, spec->where});
            made->parent = parent ? parent : sprouts;
            made->depth = made->parent->depth + 1;
            check_place(self, made);
        }
        if (made->depth > LIMIT_NESTING) {
            imp_site_error(self, spec->where, "states are nested more than %d deep", LIMIT_NESTING);
            return 0;
        }
        (void)imp_names_add(&by_name, &self->scratch->allocator, made);
    }
    return count;
}

static void number_states(chart_site *self, sprout *sprouts, uint32_t count)
{
    for (uint32_t i = count - 1; i > 0; i--) {
        sprouts[i].parent->size += sprouts[i].size;
    }
    self->states = ARENA_ARRAY(self->kept, state_def, count);
    self->def->states = self->states;
    self->def->state_count = count;
    for (sprout *each = sprouts; each < sprouts + count; each++) {
        if (each->parent) {
            each->index = each->parent->next_index;
            each->parent->next_index += each->size;
        }
        each->next_index = each->index + 1;
        state_def *made = &self->states[each->index];
        *made = (state_def){.name = each->name,
                            .spec = each->spec,
                            .index = each->index,
                            .parent = each->parent ? each->parent->index : NO_INDEX,
                            .end = each->index + each->size,
                            .depth = each->parent ? each->depth - 1 : 0,
                            .is_atomic = !is_history(each->spec),
                            .is_final = each->spec->kind == STATE_FINAL,
                            .is_parallel = each->spec->kind == STATE_PARALLEL,
                            .is_history = is_history(each->spec),
                            .leaving = NO_INDEX};
        (void)imp_names_add(&self->def->by_name, &self->kept->allocator, made);
        if (each->parent) {
            self->states[made->parent].is_atomic &= made->is_history;
            self->states[made->parent].history_count += made->is_history;
            self->def->history_count += made->is_history;
        }
    }
}

static void list_histories(chart_site *self)
{
    uint32_t *histories = ARENA_ARRAY(self->kept, uint32_t, self->def->history_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < self->def->state_count; i++) {
        state_def *parent = &self->states[i];
        if (parent->history_count == 0) {
            continue;
        }
        parent->first_history = count;
        for (uint32_t child = i + 1; child < parent->end; child = self->states[child].end) {
            if (self->states[child].is_history) {
                self->states[child].first_history = count;
                histories[count++] = child;
            }
        }
    }
    self->def->histories = histories;
}

/* Has `led` lead to the first child of `holder`, or to all if they are regions. */
static void lead_to_children(chart_site *self, state_def *led, uint32_t holder)
{
    const state_def *outer = &self->states[holder];
    uint32_t room = 0;
    for (uint32_t child = holder + 1; child < outer->end; child = self->states[child].end) {
        room += !self->states[child].is_history;
        if (room > 0 && !outer->is_parallel) {
            break;
        }
    }
    uint32_t *children = ARENA_ARRAY(self->kept, uint32_t, room);
    for (uint32_t child = holder + 1; led->initial_count < room; child = self->states[child].end) {
        if (!self->states[child].is_history) {
            children[led->initial_count++] = child;
        }
    }
    led->initial = children;
}

static bool is_history_of(const chart_site *self, uint32_t state, uint32_t holder)
{
    return self->states[state].is_history && self->states[state].parent == holder;
}

static void lead_as_written(chart_site *self, state_def *led, uint32_t holder)
{
    state_refs names = led->spec->initial;
    const uint32_t *states = imp_site_resolve(self, names);
    if (!states) {
        return;
    }
    for (uint32_t i = 0; i < names.count; i++) {
        state_ref named = names.items[i];
        if (!state_holds(self->def, holder, states[i])) {
            imp_site_error(self, named.where, "the %s state '%s' is not inside '%s'",
                           led->is_history ? "default" : "initial", named.name,
                           self->states[holder].name);
            return;
        }
        if (led->is_history && is_history_of(self, states[i], holder)) {
            imp_site_error(self, named.where,
                           "the default of a history cannot be a history of the same state");
            return;
        }
    }
    imp_site_check_together(self, names, states, NO_INDEX);
    led->initial = states;
    led->initial_count = names.count;
}

static void lead_history(chart_site *self, state_def *history)
{
    const state_def *parent = &self->states[history->parent];
    if (parent->is_atomic) {
        imp_site_error(self, history->spec->where,
                       "the history '%s' has no states beside it to remember", history->name);
    } else if (history->spec->initial.count > 0) {
        lead_as_written(self, history, history->parent);
    } else if (parent->initial && !is_history_of(self, parent->initial[0], history->parent)) {
        history->initial = parent->initial;
        history->initial_count = parent->initial_count;
    } else {
        lead_to_children(self, history, history->parent);
    }
}

static void lead_state(chart_site *self, uint32_t index)
{
    state_def *led = &self->states[index];
    state_refs written = led->spec->initial;
    if (led->is_history) {
        lead_history(self, led);
    } else if (written.count > 0 && (led->is_parallel || led->is_atomic)) {
        imp_site_error(self, written.items[0].where, "'%s' cannot have an initial state, as %s",
                       led->name, led->is_parallel ? "it is parallel" : "it holds no states");
    } else if (written.count > 0) {
        lead_as_written(self, led, index);
    } else if (!led->is_atomic) {
        lead_to_children(self, led, index);
    }
}

static void find_leaving(chart_site *self, state_def *transit)
{
    state_ref named = {transit->spec->leaving, transit->spec->where};
    const uint32_t *found = imp_site_resolve(self, (state_refs){&named, 1});
    transit->leaving = found ? *found : NO_INDEX;
}

bool imp_build_states(chart_site *self)
{
    sprout *sprouts = ARENA_ARRAY(self->scratch, sprout, self->spec->state_count);
    uint32_t count = link_sprouts(self, sprouts);
    if (count == 1 || self->spec->state_count == 0) {
        imp_site_error(self, self->spec->where, "a chart needs at least one state");
    }
    if (count < 2) {
        return false;
    }
    number_states(self, sprouts, count);
    list_histories(self);
    for (uint32_t i = 0; i < count; i++) {
        lead_state(self, i);
        if (self->states[i].spec->leaving) {
            find_leaving(self, &self->states[i]);
        }
    }
    return true;
}
