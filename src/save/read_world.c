#include "archive/slot_tables.h"
#include "chart/saving.h"
#include "plan/charts.h"
#include "plan/checks.h"
#include "plan/command.h"
#include "plan/cycle.h"
#include "plan/events.h"
#include "save/edits.h"
#include "save/forms.h"
#include "save/turns.h"

static void *user_of(const reading *self)
{
    return self->host->outside.user;
}

const read_agent *imp_find_read_agent(reading *self, const datum *map, const char *key)
{
    uint64_t id = imp_load_bits(&self->loader, map, key);
    return imp_table_find(&self->by_saved_id, imp_hash_number(id), NULL, NULL);
}

/* NULL for the world's own. */
static group *group_at(reading *self, const datum *map, const char *key)
{
    uint64_t saved = imp_load_bits(&self->loader, map, key);
    uint64_t id = saved ? self->host->group(user_of(self), saved) : 0;
    return slots_find(&self->core->groups, id & ~NAMED_MEMORY_BIT);
}

static void read_clock(reading *self)
{
    const datum *whole = self->loader.whole;
    self->last_serial = load_count(&self->loader, whole, "serial");
    uint64_t serial = (uint64_t)self->last_serial;
    self->planner->serial = serial > self->planner->serial ? serial : self->planner->serial;
    if (self->loader.replaces_world) {
        self->planner->store.now = load_count(&self->loader, whole, "time");
        self->core->has_begun = imp_load_flag(&self->loader, whole, "begun");
    }
}

static void read_named_memories(reading *self)
{
    store *shared = &self->planner->store;
    FOR_EACH_DATUM (each, list_at(self, self->loader.whole, "memories")) {
        named_memory *named = imp_named_open(shared, imp_load_name(&self->loader, each, "name"));
        imp_load_memory(&self->loader, imp_datum_at(each, "memory"), &named->shared);
        imp_named_close(shared, named);
    }
}

/* A group that is in use keeps its own memory. */
static void read_group_memories(reading *self)
{
    FOR_EACH_DATUM (each, list_at(self, self->loader.whole, "groups")) {
        group *opened = group_at(self, each, "id");
        if (opened && opened->member_count == 0 && opened->common->shared.count == 0) {
            imp_load_memory(&self->loader, imp_datum_at(each, "memory"), &opened->common->shared);
        }
    }
}

static void read_commanders(reading *self, const char *key)
{
    FOR_EACH_DATUM (each, list_at(self, self->loader.whole, key)) {
        group *commanded = group_at(self, each, "id");
        uint64_t saved = imp_load_bits(&self->loader, each, "commander");
        agent *commander =
            saved ? find_agent(self->planner, self->host->outside.agent(user_of(self), saved))
                  : NULL;
        if (commanded && commander && !commanded->commander) {
            imp_appoint_commander(self->planner, commanded, commander);
        }
    }
}

static void read_turn(reading *self, agent *read, const datum *saved)
{
    loader *from = &self->loader;
    read->paused = imp_load_flag(from, saved, "paused");
    read->overran = imp_load_flag(from, saved, "overran");
    read->paused_at = self->planner->store.now;
    /* One that has been resumed since the last tick may be behind zero until the next. */
    impel_time least = from->replaces_world ? -LARGEST_SAVED : 0;
    impel_time own = imp_load_integer(from, saved, "own_time", -LARGEST_SAVED, LARGEST_SAVED);
    read->time_paused = read->paused_at - (own < least ? least : own);
    read->turn_tick = self->planner->tick - !imp_datum_at(saved, "steps_left");
    read->steps_left = imp_load_integer(from, saved, "steps_left", -LARGEST_SAVED, UINT32_MAX);
    read->tests_in_vain = (uint8_t)imp_load_integer(from, saved, "tests_in_vain", 0, UINT8_MAX);
}

static void create_agent(reading *self, const datum *saved)
{
    loader *from = &self->loader;
    uint64_t saved_id = imp_load_bits(from, saved, "id");
    in_spawn order = {.agent = self->host->outside.agent(user_of(self), saved_id),
                      .seed = imp_load_bits(from, saved, "random"),
                      .step_budget =
                          (uint32_t)imp_load_integer(from, saved, "step_budget", 1, UINT32_MAX)};
    self->host->entity(user_of(self), order.agent, &order.program, &order.entity);
    agent *made =
        imp_agent_allocate(self->planner, slots_find(&self->core->images, order.program), &order);
    const string *role = imp_load_string(from, imp_datum_at(saved, "role"));
    imp_join_group(made, group_at(self, saved, "group"), role ? role->bytes : NULL);
    const chart_def *form;
    for (size_t i = 0; (form = self->host->form(user_of(self), order.agent, i)); i++) {
        imp_use_chart_form(made, form);
    }
    read_turn(self, made, saved);
    imp_read_cadence(self, made, saved);
    from->image = made->mind.image;
    imp_load_memory(from, imp_datum_at(saved, "memory"), &made->mind.memory);

    read_agent *noted = ARENA_NEW(from->scratch, read_agent);
    *noted = (read_agent){.agent = made, .saved = saved};
    (void)VEC_PUSH(&from->scratch->allocator, &self->agents, noted);
    (void)imp_table_add(&self->by_saved_id, &from->scratch->allocator, imp_hash_number(saved_id),
                        noted);
}

static void read_seniority(reading *self)
{
    FOR_EACH_DATUM (each, list_at(self, self->loader.whole, "seniority")) {
        const read_agent *found = imp_find_read_agent(self, each, NULL);
        if (found) {
            memory *own = &found->agent->mind.memory;
            own->role->users++;
            imp_group_join(&self->planner->store, group_of(own), own, own->role);
        }
    }
    take_woken_checks(self->planner);
}

/* A variable that is new gets its initializer, which sees all that are not. */
static void read_variables(reading *self, const read_agent *target)
{
    const entity_def *def = target->agent->entity->def;
    const shape *layout = &def->variables;
    variables *globals = target->agent->mind.globals;
    if (!globals) {
        return;
    }
    const datum *saved = imp_datum_at(target->saved, "variables");
    bool *found = ARENA_ARRAY(self->loader.scratch, bool, layout->slot_count + 1);
    bool has_new = false;
    imp_load_cells(&self->loader, saved, layout, globals->cells, found);
    for (uint32_t i = 0; def->initializers && i < layout->member_count; i++) {
        uint32_t end =
            i + 1 < layout->member_count ? layout->members[i + 1].slot : layout->slot_count;
        const bool *first = found + layout->members[i].slot;
        if (def->initializers[i] && memchr(first, false, (size_t)(found + end - first))) {
            run_code(target->agent, NULL, def->initializers[i], NULL);
            has_new = true;
        }
    }
    if (has_new) { /* of a struct, some members may have been saved */
        imp_load_cells(&self->loader, saved, layout, globals->cells, NULL);
    }
}

static void read_event(reading *self, agent *owner, const datum *saved)
{
    queued_event read;
    uint64_t request = (uint64_t)load_count(&self->loader, saved, "request");
    if (!imp_load_event(&self->loader, saved, &read)) {
        return;
    }
    if (request && (read.declared || read.data_is_text)) {
        imp_reject_save(&self->loader, "an ability is invoked with an event");
    }
    if (request) {
        request = self->host->request(user_of(self), id_of(owner), request, event_name(&read));
    }
    (void)imp_queue_ability(owner, &read, request);
}

static void read_events(reading *self, read_agent *target)
{
    imp_read_forms(self, target, target->saved);
    FOR_EACH_DATUM (each, list_at(self, target->saved, "events")) {
        read_event(self, target->agent, each);
        imp_read_forms(self, target, each);
    }
    imp_queue_final_forms(target);
}

static void read_own_parts(reading *self, read_agent *target)
{
    read_variables(self, target);
    read_events(self, target);
    imp_read_tree(self, target);
    imp_read_ties(self, target);
}

static void finish_agent(reading *self, read_agent *target)
{
    agent *read = target->agent;
    imp_read_checks(self, target);
    if (!imp_load_flag(&self->loader, target->saved, "awake") && !imp_wants_turn(read)) {
        roster_rest(&self->planner->roster, read->rank);
    }
}

static void for_each_agent(reading *self, void (*read)(reading *self, read_agent *target))
{
    for (size_t i = 0; i < self->agents.count; i++) {
        self->loader.image = self->agents.items[i]->agent->mind.image;
        read(self, self->agents.items[i]);
        flush_line(self->agents.items[i]->agent);
    }
}

static void read_scopes(reading *self)
{
    const datum *scopes = list_at(self, self->loader.whole, "scopes");
    self->scopes =
        ARENA_ARRAY(self->loader.scratch, struct shared_scope, scopes ? scopes->length : 0);
    FOR_EACH_DATUM (each, scopes) {
        self->scopes[self->scope_count++].saved = each;
    }
}

static void close_emptied(reading *self, read_agent *target)
{
    (void)self;
    imp_end_emptied_behaviors(target->agent);
}

static void read_world(core *target, const void *argument)
{
    reading *self = *(reading *const *)argument;
    self->loader.scratch->on_failure = target->planner.store.pool.on_failure;
    const datum *act_slots = imp_datum_at(self->loader.whole, "act_slots");
    read_clock(self);
    imp_load_objects(&self->loader);
    read_scopes(self);
    if (self->loader.replaces_world) {
        read_named_memories(self);
        imp_load_slots(&self->loader, act_slots, &self->planner->acts,
                       &self->planner->store.pool.allocator);
    }
    read_group_memories(self);
    FOR_EACH_DATUM (each, list_at(self, self->loader.whole, "agents")) {
        create_agent(self, each);
    }
    imp_read_passing_forms(self);
    read_seniority(self);
    read_commanders(self, "commands");
    read_commanders(self, "groups");
    for_each_agent(self, read_own_parts);
    if (self->loader.replaces_world) {
        imp_link_vacant_slots(&self->loader, act_slots, &self->planner->acts);
        imp_read_schedule(self);
    }
    imp_read_teams(self);
    imp_read_mirrors(self);
    take_woken_checks(self->planner);
    for_each_agent(self, finish_agent);
    imp_settle_teams(self->planner);
    for_each_agent(self, close_emptied);
}

impel_status imp_core_restore(core *self, const datum *whole, bool replaces_world,
                              const restorer *host, frame *output, text *problem)
{
    planner *shared = &self->planner;
    arena scratch;
    imp_arena_init(&scratch, &shared->store.pool.source);
    reading *state = &(reading){.loader = {.whole = whole,
                                           .store = &shared->store,
                                           .catalog = self->catalog,
                                           .images = &self->images,
                                           .scratch = &scratch,
                                           .problem = problem,
                                           .outside = host->outside,
                                           .replaces_world = replaces_world},
                                .core = self,
                                .planner = shared,
                                .host = host};
    struct observer *observers = shared->observers;
    shared->observers = NULL;
    shared->output = output;
    bool is_read = imp_core_attempt(self, read_world, &state);
    shared->observers = observers;
    imp_arena_free(&scratch);
    if (is_read) {
        return IMPEL_OK;
    }
    return problem->bytes.count > 0 ? IMPEL_INVALID : IMPEL_NO_MEMORY;
}
