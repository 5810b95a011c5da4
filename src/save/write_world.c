#include "archive/slot_tables.h"
#include "chart/saving.h"
#include "plan/events.h"
#include "save/forms.h"
#include "save/turns.h"

#include <stdlib.h>

typedef struct save_order {
    writing *writing;
    const uint64_t *agents;
    size_t count;
} save_order;

static const impel_allocator *scratch_of(writing *self)
{
    return &self->saver.scratch->allocator;
}

static bool is_chosen(const writing *self, const agent *tested)
{
    return tested && imp_table_find(&self->chosen, imp_hash_number(id_of(tested)), NULL, NULL);
}

static int by_rank(const void *a, const void *b)
{
    uint32_t left = (*(agent *const *)a)->rank;
    uint32_t right = (*(agent *const *)b)->rank;
    return (left > right) - (left < right);
}

static void choose_agents(writing *self, const save_order *order)
{
    const roster *everyone = &self->planner->roster;
    size_t count = order->agents ? order->count : everyone->agents.count;
    for (size_t i = 0; i < count; i++) {
        agent *each =
            order->agents ? find_agent(self->planner, order->agents[i]) : everyone->agents.items[i];
        if (each) {
            (void)VEC_PUSH(scratch_of(self), &self->agents, each);
            (void)imp_table_add(&self->chosen, scratch_of(self), imp_hash_number(id_of(each)),
                                each);
        }
    }
    if (order->agents && self->agents.count > 0) {
        qsort(self->agents.items, self->agents.count, sizeof(agent *), by_rank);
    }
}

static void write_events(writing *self, const agent *owner)
{
    imp_begin_list(self->out, "events");
    LIST_FOR_EACH (waiting_event, each, &owner->events, event.link) {
        imp_begin_map(self->out, NULL);
        write_nonzero(self->out, "request", (int64_t)each->request);
        imp_save_event(&self->saver, &each->event);
        imp_write_waiting_forms(self, owner, each);
        imp_end_datum(self->out);
    }
    imp_end_datum(self->out);
}

static void write_turn(writing *self, const agent *written)
{
    imp_write_integer(self->out, "own_time", own_time(written));
    imp_write_integer(self->out, "step_budget", written->step_budget);
    if (written->turn_tick == self->planner->tick) {
        imp_write_integer(self->out, "steps_left", written->steps_left);
        write_nonzero(self->out, "tests_in_vain", written->tests_in_vain);
    }
    write_flag(self->out, "paused", written->paused);
    write_flag(self->out, "overran", written->overran);
    write_flag(self->out, "awake", imp_awaits_turn(written));
    imp_write_cadence(self, written);
}

static void write_agent(writing *self, const agent *written)
{
    const memory *own = &written->mind.memory;
    const variables *globals = written->mind.globals;
    self->saver.subject = written->entity->def->name;
    imp_begin_map(self->out, NULL);
    imp_write_bits(self->out, "id", id_of(written));
    imp_write_word(self->out, "entity", written->entity->def->name);
    if (own->role != written->entity->role) {
        char *role = imp_arena_string(self->saver.scratch, own->role->name);
        role[strlen(role) - strlen(ROLE_SUFFIX)] = '\0';
        imp_write_word(self->out, "role", role);
    }
    if (group_of(own)) {
        imp_write_bits(self->out, "group", group_of(own)->id);
    }
    imp_write_bits(self->out, "random", written->mind.random);
    write_turn(self, written);
    if (globals) {
        imp_save_cells(&self->saver, "variables", globals->shape, globals->cells);
    }
    imp_save_memory(&self->saver, "memory", own);
    if (written->events.first) {
        imp_write_present_forms(self, written);
        write_events(self, written);
    }
    imp_write_tree(self, written);
    imp_end_datum(self->out);
    self->saver.subject = NULL;
}

static void write_if_chosen(writing *self, memory *owned)
{
    if (is_chosen(self, owner_of(owned))) {
        imp_write_bits(self->out, NULL, owned->owner);
    }
}

/* Within each group, and each role of the world's own, the longest-standing comes first. */
static void write_seniority(writing *self)
{
    table written = {0};
    imp_begin_list(self->out, "seniority");
    for (size_t i = 0; i < self->agents.count; i++) {
        const memory *own = &self->agents.items[i]->mind.memory;
        const list *fellows = group_of(own) ? &group_of(own)->members : &own->role->players;
        uint64_t hash = imp_hash_number((uintptr_t)fellows);
        if (imp_table_find(&written, hash, NULL, NULL)) {
            continue;
        }
        (void)imp_table_add(&written, scratch_of(self), hash, (void *)fellows);
        for (list_link *at = fellows->first; at; at = at->next) {
            write_if_chosen(self, group_of(own) ? CONTAINER_OF(at, standing, member_link)->owner
                                                : CONTAINER_OF(at, memory, role_link));
        }
    }
    imp_end_datum(self->out);
}

static bool has_chosen_member(const writing *self, const group *tested)
{
    LIST_FOR_EACH (standing, each, &tested->members, member_link) {
        if (is_chosen(self, owner_of(each->owner))) {
            return true;
        }
    }
    return false;
}

/* Returns the names of their memories. */
static table write_groups(writing *self, const core *source, bool all)
{
    table names = {0};
    imp_begin_list(self->out, "groups");
    for (size_t i = 0; i < source->groups.all.count; i++) {
        const group *each = source->groups.all.items[i].item;
        if (!each || !(all || has_chosen_member(self, each))) {
            continue;
        }
        (void)imp_names_add(&names, scratch_of(self), each->common);
        imp_begin_map(self->out, NULL);
        imp_write_bits(self->out, "id", each->id);
        imp_write_word(self->out, "name", each->common->name);
        imp_save_memory(&self->saver, "memory", &each->common->shared);
        if (each->commander && !is_chosen(self, owner_of(each->commander))) {
            imp_write_bits(self->out, "commander", each->commander->owner);
        }
        imp_end_datum(self->out);
    }
    imp_end_datum(self->out);
    return names;
}

/* By commander, as the order of one's groups is that of its subordinates. */
static void write_commands(writing *self)
{
    imp_begin_list(self->out, "commands");
    for (size_t i = 0; i < self->agents.count; i++) {
        const standing *own = self->agents.items[i]->mind.memory.standing;
        const group *each = own ? LIST_FIRST(&own->commands, group, command_link) : NULL;
        for (; each; each = LIST_NEXT(each, group, command_link)) {
            imp_begin_map(self->out, NULL);
            imp_write_bits(self->out, "id", each->id);
            imp_write_bits(self->out, "commander", own->owner->owner);
            imp_end_datum(self->out);
        }
    }
    imp_end_datum(self->out);
}

static int by_name(const void *a, const void *b)
{
    return strcmp((*(named_memory *const *)a)->name, (*(named_memory *const *)b)->name);
}

static void write_named_memories(writing *self, const table *of_groups)
{
    const table *all = &self->planner->store.named;
    VEC(named_memory *) written = {0};
    for (uint32_t row = 0; row < all->capacity; row++) {
        named_memory *each = all->rows[row].item;
        if (each && each->shared.count > 0 && !imp_names_find(of_groups, each->name)) {
            (void)VEC_PUSH(scratch_of(self), &written, each);
        }
    }
    if (written.count > 0) {
        qsort(written.items, written.count, sizeof(named_memory *), by_name);
    }
    imp_begin_list(self->out, "memories");
    for (size_t i = 0; i < written.count; i++) {
        imp_begin_map(self->out, NULL);
        imp_write_word(self->out, "name", written.items[i]->name);
        imp_save_memory(&self->saver, "memory", &written.items[i]->shared);
        imp_end_datum(self->out);
    }
    imp_end_datum(self->out);
}

static int by_age(const void *a, const void *b)
{
    uint64_t left = (*(const team *const *)a)->serial;
    uint64_t right = (*(const team *const *)b)->serial;
    return (left > right) - (left < right);
}

/* A member that is not saved is an empty map. */
static void write_team(writing *self, const team *written)
{
    imp_begin_map(self->out, NULL);
    imp_write_integer(self->out, "serial", (int64_t)written->serial);
    imp_write_bits(self->out, "founder", written->founder->fingerprint);
    write_flag(self->out, "needs_all", written->needs_all);
    imp_begin_list(self->out, "members");
    for (const member *each = written->members; each < written->members + written->size; each++) {
        imp_begin_map(self->out, NULL);
        if (is_chosen(self, each->agent)) {
            imp_write_bits(self->out, "agent", id_of(each->agent));
            imp_write_integer(self->out, "goal", (int64_t)each->goal->serial);
            write_flag(self->out, "done", each->is_done);
        }
        imp_end_datum(self->out);
    }
    imp_end_datum(self->out);
    imp_end_datum(self->out);
}

static void write_shared_parts(writing *self)
{
    if (self->teams.count > 0) {
        qsort(self->teams.items, self->teams.count, sizeof(team *), by_age);
    }
    imp_begin_list(self->out, "teams");
    for (size_t i = 0; i < self->teams.count; i++) {
        write_team(self, self->teams.items[i]);
    }
    imp_end_datum(self->out);
    imp_begin_list(self->out, "scopes");
    for (size_t i = 0; i < self->scopes.count; i++) {
        imp_save_cells(&self->saver, NULL, self->scopes.items[i]->shape,
                       self->scopes.items[i]->cells);
    }
    imp_end_datum(self->out);
}

static void write_world(core *source, const void *argument)
{
    const save_order *order = argument;
    writing *self = order->writing;
    const store *shared = &source->planner.store;
    bool is_whole = !order->agents;
    self->saver.scratch->on_failure = shared->pool.on_failure;
    if (shared->now > LARGEST_SAVED) {
        imp_refuse_save(&self->saver, "its time is beyond 73,000 years");
    }
    choose_agents(self, order);

    write_flag(self->out, "whole", is_whole);
    write_flag(self->out, "begun", source->has_begun);
    imp_write_integer(self->out, "time", shared->now);
    imp_write_integer(self->out, "serial", (int64_t)source->planner.serial);
    imp_begin_list(self->out, "agents");
    for (size_t i = 0; i < self->agents.count; i++) {
        write_agent(self, self->agents.items[i]);
    }
    imp_end_datum(self->out);
    table of_groups = write_groups(self, source, is_whole);
    write_commands(self);
    write_seniority(self);
    write_shared_parts(self);
    imp_write_passing_forms(self);
    if (is_whole) {
        write_named_memories(self, &of_groups);
        imp_write_schedule(self);
        imp_save_slots(self->out, "act_slots", &source->planner.acts);
    }
    imp_save_objects(&self->saver);
}

impel_status imp_core_save(core *self, const uint64_t *agents, size_t count, document_writer *out,
                           text *problem)
{
    store *shared = &self->planner.store;
    arena scratch;
    imp_arena_init(&scratch, &shared->pool.source);
    writing state = {.saver = {.out = out,
                               .store = shared,
                               .catalog = self->catalog,
                               .images = &self->images,
                               .scratch = &scratch,
                               .problem = problem},
                     .out = out,
                     .planner = &self->planner};
    bool is_written = imp_core_attempt(self, write_world, &(save_order){&state, agents, count});
    imp_arena_free(&scratch);
    if (is_written && !out->bytes.failed) {
        return IMPEL_OK;
    }
    return problem->bytes.count > 0 ? IMPEL_INVALID : IMPEL_NO_MEMORY;
}
