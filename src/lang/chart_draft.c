#include "lang/chart_draft.h"

#include "lang/spelling.h"

#include <stdlib.h>

typedef struct route_count {
    const char *name;
    unsigned count;
} route_count;

typedef struct flattener {
    diagnostics *log;
    arena *scratch, *kept;
    const chart_def *before;
    table known; /* the specs of the states that there will be */
    table routes;
    VEC(const state_spec *) states;
    VEC(const transition_spec *) transitions;
    VEC(const ability_spec *) abilities;
} flattener;

static state_refs one_state(flattener *self, const char *name, location where)
{
    state_ref only = {name, where};
    return (state_refs){imp_keep(self->kept, &only, 1, sizeof only), 1};
}

/* Whether a state is named as a transformation's would be: `route`, perhaps with a number. */
static bool is_on_route(const char *name, const char *route)
{
    size_t length = strlen(route);
    return strncmp(name, route, length) == 0 && (!name[length] || name[length] == '#');
}

/* The state of a transformation goes with its row. */
static void mark_routes(flattener *self, const state_def *source, const struct chart_edit *edit,
                        bool *is_removed)
{
    const char *route = imp_format(self->scratch, "%s->%s", source->name, edit->subject);
    for (uint32_t i = 0; i < source->transition_count; i++) {
        const transition_spec *row = source->transitions[i].spec;
        bool goes =
            !edit->event || (row->event_count == 1 && same_name(row->events[0].name, edit->event));
        if (goes && row->targets.count == 1 && is_on_route(row->targets.items[0].name, route)) {
            uint32_t target = source->transitions[i].targets[0];
            is_removed[target] |= self->before->states[target].leaving != NO_INDEX;
        }
    }
}

/* Notes the states that outlast the edits. */
static void add_survivors(flattener *self, const chart_draft *draft)
{
    const chart_def *def = self->before;
    bool *is_removed = ARENA_ARRAY(self->scratch, bool, def->state_count);
    for (size_t i = 0; i < draft->edits.count; i++) {
        const struct chart_edit *edit = &draft->edits.items[i];
        uint32_t state = edit->state ? chart_find_state(def, edit->state) : NO_INDEX;
        if (state != NO_INDEX && edit->kind == REMOVE_STATE) {
            is_removed[state] = true;
        } else if (state != NO_INDEX && edit->kind == REMOVE_TRANSITION) {
            mark_routes(self, &def->states[state], edit, is_removed);
        }
    }
    for (uint32_t i = 0; i < def->state_count; i++) {
        const state_def *each = &def->states[i];
        is_removed[i] |= (each->parent != NO_INDEX && is_removed[each->parent]) ||
                         (each->leaving != NO_INDEX && is_removed[each->leaving]);
        if (!is_removed[i]) {
            file_by_name(self->scratch, &self->known, (void *)each->spec);
        }
    }
}

static void add_state(flattener *self, const state_spec *spec)
{
    state_spec *added = imp_keep(self->kept, spec, 1, sizeof *spec);
    if (!imp_names_find(&self->known, added->name)) {
        file_by_name(self->scratch, &self->known, added);
    }
    APPEND(self->scratch, &self->states, added);
}

static const state_spec *find_state(flattener *self, state_ref wanted)
{
    const state_spec *found = imp_names_find(&self->known, wanted.name);
    if (!found && !imp_enough_errors(self->log)) {
        guess spelling = {.written = wanted.name};
        imp_guess_among(&spelling, &self->known);
        imp_error(self->log, wanted.where, "unknown state '%s'%s", wanted.name,
                  imp_did_you_mean(self->scratch, &spelling));
    }
    return found;
}

/* "Packed->Unpacked"; a second such is "Packed->Unpacked#2". */
static const char *name_route(flattener *self, const transition_spec *row)
{
    text route = {.allocator = &self->scratch->allocator};
    imp_text_printf(&route, "%s->", row->source.name);
    for (uint32_t i = 0; i < row->targets.count; i++) {
        imp_text_printf(&route, "%s%s", i > 0 ? "," : "", row->targets.items[i].name);
    }
    route_count *taken = imp_names_find(&self->routes, imp_text_string(&route));
    if (!taken) {
        taken = ARENA_NEW(self->scratch, route_count);
        *taken = (route_count){imp_text_string(&route), 1};
        file_by_name(self->scratch, &self->routes, taken);
    }
    const char *name = taken->name;
    while (imp_names_find(&self->known, name)) {
        name = imp_format(self->scratch, "%s#%u", taken->name, ++taken->count);
    }
    return imp_arena_string(self->kept, name);
}

static transition_spec *add_transition(flattener *self, const transition_spec *spec,
                                       const char *source)
{
    transition_spec *added = imp_keep(self->kept, spec, 1, sizeof *spec);
    added->source.name = source ? source : spec->source.name;
    APPEND(self->scratch, &self->transitions, added);
    return added;
}

static void add_contents(flattener *self, const draft_lists *contents, const char *holder);

/* Leads a row through a state beside its source. */
static void add_detour(flattener *self, transition_spec *row, const transformation *via)
{
    const state_spec *source = find_state(self, row->source);
    if (!source) {
        return;
    }
    const state_spec *parent = source->parent ? imp_names_find(&self->known, source->parent) : NULL;
    if (!parent || parent->kind == STATE_PARALLEL) {
        imp_error(self->log, row->source.where, "a row that takes time cannot leave from %s",
                  parent ? "a whole region; name a state in it" : "the chart itself; name a state");
        return;
    }
    state_spec between = via->state;
    between.name = name_route(self, row);
    between.parent = parent->name;
    between.leaving = source->leaving ? source->leaving : source->name;
    between.duration = via->arrival.after;
    add_state(self, &between);
    add_contents(self, &via->contents, between.name);
    if (between.body) {
        transition_spec retreat = {.source.where = row->where,
                                   .targets = one_state(self, between.leaving, row->where),
                                   .where = row->where,
                                   .label = "failure",
                                   .trigger = TRIGGER_FAILURE};
        (void)add_transition(self, &retreat, between.name);
    }
    add_transition(self, &via->arrival, between.name)->targets = row->targets;
    row->targets = one_state(self, between.name, row->where);
}

/* `holder` is NULL, unless they are the contents of a transformation. */
static void add_contents(flattener *self, const draft_lists *contents, const char *holder)
{
    for (size_t i = 0; i < contents->rows.count; i++) {
        const row_draft *row = &contents->rows.items[i];
        transition_spec *added = add_transition(self, &row->spec, holder);
        if (row->via) {
            add_detour(self, added, row->via);
        }
    }
    for (size_t i = 0; i < contents->abilities.count; i++) {
        ability_spec *added = imp_keep(self->kept, &contents->abilities.items[i], 1, sizeof *added);
        added->state.name = holder ? holder : added->state.name;
        APPEND(self->scratch, &self->abilities, added);
    }
}

/* A row with several sources repeats the abilities of its `during`. */
static int compare_abilities(const void *left, const void *right)
{
    const ability_spec *a = *(const ability_spec *const *)left;
    const ability_spec *b = *(const ability_spec *const *)right;
    int order = imp_compare_locations(a->where, b->where);
    return order != 0 ? order : strcmp(a->state.name, b->state.name);
}

chart_patch imp_flatten_draft(diagnostics *log, arena *kept, const chart_draft *draft,
                              const chart_def *before)
{
    flattener self = {.log = log, .scratch = log->scratch, .kept = kept, .before = before};
    if (before) {
        add_survivors(&self, draft);
    }
    for (size_t i = 0; i < draft->states.count; i++) {
        const state_draft *each = &draft->states.items[i];
        if (!each->is_implied || !imp_names_find(&self.known, each->spec.name)) {
            add_state(&self, &each->spec);
        }
    }
    for (size_t i = 0; i < draft->extended.count; i++) {
        (void)find_state(&self, draft->extended.items[i]);
    }
    add_contents(&self, &draft->contents, NULL);
    if (self.abilities.count > 1) {
        qsort(self.abilities.items, self.abilities.count, sizeof *self.abilities.items,
              compare_abilities);
    }
    return (chart_patch){.edits = draft->edits.items,
                         .edit_count = (uint32_t)draft->edits.count,
                         .added = {.model = MODEL_IMPEL,
                                   .states = KEEP(kept, &self.states),
                                   .transitions = KEEP(kept, &self.transitions),
                                   .abilities = KEEP(kept, &self.abilities),
                                   .state_count = (uint32_t)self.states.count,
                                   .transition_count = (uint32_t)self.transitions.count,
                                   .ability_count = (uint32_t)self.abilities.count}};
}

void imp_log_chart_problem(void *user, const chart_problem *problem)
{
    diagnostics *log = user;
    guess spelling = {.written = problem->unknown};
    if (problem->unknown && !imp_enough_errors(log)) {
        imp_guess_among(&spelling, problem->known);
    }
    if (problem->is_warning) {
        imp_warning(log, problem->where, "%s", problem->message);
    } else {
        imp_error(log, problem->where, "%s%s", problem->message,
                  imp_did_you_mean(log->scratch, &spelling));
    }
}

chart_builder imp_chart_builder(diagnostics *log, arena *kept)
{
    return (chart_builder){kept, log->scratch, true, imp_log_chart_problem, log};
}

static bool takes_signals(const chart_spec *spec)
{
    for (uint32_t i = 0; i < spec->transition_count; i++) {
        for (uint32_t k = 0; k < spec->transitions[i]->event_count; k++) {
            if (spec->transitions[i]->events[k].type == NO_INDEX) {
                return true;
            }
        }
    }
    return spec->is_scxml;
}

void imp_add_chart(program *self, chart_def *added)
{
    added->index = self->chart_count;
    EXTEND(&self->arena, self->charts, self->chart_count, &added, 1);
    self->takes_signals |= takes_signals(added->spec);
}
