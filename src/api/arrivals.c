/* All of this runs within an attempt of the core, and leaves by that jump if it fails. */
#include "api/arrivals.h"

#include "api/goals.h"
#include "api/held_acts.h"
#include "api/memories.h"
#include "api/pacing.h"
#include "api/patches.h"
#include "api/restarts.h"
#include "api/restoring.h"
#include "api/values.h"
#include "api/wiring.h"
#include "archive/slot_tables.h"
#include "save/save.h"

#include <stdlib.h>

static _Noreturn void give_up(arrivals *self, impel_status status)
{
    self->failure = status;
    longjmp(*self->loader.store->pool.on_failure, 1);
}

static void require(arrivals *self, impel_status status)
{
    if (status != IMPEL_OK) {
        give_up(self, status);
    }
}

static void require_memory(arrivals *self, bool had_memory)
{
    if (!had_memory || self->world->broken) {
        give_up(self, imp_out_of_memory(self->world));
    }
}

static bool is_whole(const arrivals *self)
{
    return self->loader.replaces_world;
}

static const datum *list_at(arrivals *self, const datum *map, const char *key)
{
    return imp_load_datum(&self->loader, map, key, DATUM_LIST);
}

static arrival *find(const arrival_list *among, uint64_t saved_id)
{
    return imp_table_find(&among->by_saved_id, imp_hash_number(saved_id), NULL, NULL);
}

/* The core calls for some of these, when the scratch cannot jump. */
static arrival *note(arrivals *self, arrival_list *among, const arrival *noted)
{
    if (!noted->saved_id || find(among, noted->saved_id)) {
        imp_reject_save(&self->loader, "an id is zero, or used twice");
    }
    const impel_allocator *scratch = &self->loader.scratch->allocator;
    arrival *made = ARENA_NEW(self->loader.scratch, arrival);
    require_memory(self, made && VEC_PUSH(scratch, &among->all, made) &&
                             imp_table_add(&among->by_saved_id, scratch,
                                           imp_hash_number(noted->saved_id), made));
    *made = *noted;
    return made;
}

static void note_restart(arrivals *self, uint64_t agent_id, impel_restart noted)
{
    noted.agent = UNPACKED(impel_agent_id, agent_id);
    require_memory(self, imp_note_restart(&self->restarts, &noted));
}

/* Asking the game, which meanwhile cannot use the world. */

static void lock_out_game(const arrivals *self, bool is_locked_out)
{
    atomic_store(&self->world->calling_thread, is_locked_out ? GAME_THREAD : NO_THREAD);
}

static uint64_t map_handle(void *user, uint64_t saved)
{
    const arrivals *self = user;
    if (!saved || !self->desc->map_handle) {
        return saved;
    }
    lock_out_game(self, true);
    impel_handle mapped = self->desc->map_handle(saved, self->desc->user);
    lock_out_game(self, false);
    return mapped;
}

static uint64_t map_agent(void *user, uint64_t saved)
{
    const arrivals *self = user;
    if (is_whole(self)) {
        return saved;
    }
    const arrival *found = find(&self->agents, saved);
    if (found || !saved || !self->desc->map_agent) {
        return found ? found->id : 0;
    }
    impel_agent_id mapped = {0};
    lock_out_game(self, true);
    self->desc->map_agent(UNPACKED(impel_agent_id, saved), &mapped, self->desc->user);
    lock_out_game(self, false);
    return PACKED(mapped);
}

static uint64_t ask_for_group(arrivals *self, uint64_t saved, const char *name)
{
    if (is_whole(self) || !self->desc->map_group) {
        return 0;
    }
    impel_group_id mapped = {0};
    lock_out_game(self, true);
    self->desc->map_group(UNPACKED(impel_group_id, saved), name, &mapped, self->desc->user);
    lock_out_game(self, false);
    const opened_memory *found = find_opened_memory(self->world, PACKED(mapped));
    if (PACKED(mapped) && !(found && found->is_group)) {
        give_up(self, imp_fail(self->world, IMPEL_STALE_ID,
                               "the group that the game gave for '%s' does not exist", name));
    }
    return PACKED(mapped);
}

/* Before the core's part. */

static const char *load_memory_name(arrivals *self, const datum *map, const char *key)
{
    const char *name = imp_load_name(&self->loader, map, key);
    if (!is_name(name)) {
        imp_reject_save(&self->loader, "the name of a memory is empty, or not UTF-8");
    }
    return name;
}

/* In a whole save it takes its name from a memory, whose id then means the group's. */
static uint64_t create_group(arrivals *self, uint64_t saved, const char *name)
{
    impel_world *world = self->world;
    const opened_memory *namesake = imp_names_find(&world->memory_names, name);
    if (is_whole(self) && namesake && !namesake->is_group) {
        imp_names_remove(&world->memory_names, namesake);
        namesake = NULL;
    }
    if (is_whole(self) && imp_datum_at(self->game, "group_slots")) {
        imp_check_saved_id(&self->loader, &world->groups, id_within_table(saved));
        reclaim_slot(&world->groups, id_within_table(saved));
    }
    impel_group_id made = {0};
    require(self, impel_group_create(world, namesake ? NULL : name, &made));
    return PACKED(made);
}

static void admit_groups(arrivals *self)
{
    FOR_EACH_DATUM (each, list_at(self, self->loader.whole, "groups")) {
        uint64_t saved = imp_load_bits(&self->loader, each, "id");
        const char *name = load_memory_name(self, each, "name");
        arrival *noted = note(self, &self->groups, &(arrival){.saved_id = saved});
        noted->id = ask_for_group(self, saved, name);
        noted->id = noted->id ? noted->id : create_group(self, saved, name);
    }
}

static void admit_agent(arrivals *self, const datum *saved)
{
    impel_world *world = self->world;
    const char *name = imp_load_name(&self->loader, saved, "entity");
    loaded_entity *entity = imp_names_find(&world->entities, name);
    if (!entity) {
        give_up(self,
                imp_fail(world, IMPEL_BAD_SAVE,
                         "the save has an agent of entity '%.100s', which is not loaded", name));
    }
    uint64_t saved_id = imp_load_bits(&self->loader, saved, "id");
    arrival *noted =
        note(self, &self->agents, &(arrival){.saved_id = saved_id, .name = entity->name});
    require(self, imp_use_entity(world, entity));
    if (is_whole(self)) {
        imp_check_saved_id(&self->loader, &world->agents, saved_id);
        lock_take(&world->mailbox.lock);
        reclaim_slot(&world->agents, saved_id);
        lock_release(&world->mailbox.lock);
    }
    noted->agent = imp_admit_agent(world, entity);
    require_memory(self, noted->agent != NULL);
    noted->id = noted->agent->id;
    const arrival *joined = find(&self->groups, imp_load_bits(&self->loader, saved, "group"));
    noted->group = joined ? joined->id : 0;
    noted->agent->paused = imp_load_flag(&self->loader, saved, "paused");
    noted->agent->sensed_at = is_whole(self) ? world->now : -1;
}

static agent_proxy *saved_agent(arrivals *self, const datum *map, const char *key)
{
    const arrival *found = find(&self->agents, imp_load_bits(&self->loader, map, key));
    if (!found) {
        imp_reject_save(&self->loader, "the game's part names an agent that is not there");
    }
    return found->agent;
}

static void note_dropped_patch(void *user, const agent_proxy *proxy, const source_file *source,
                               const char *why)
{
    arrivals *self = user;
    impel_restart noted = {.kind = IMPEL_RESTART_DROPPED_PATCH,
                           .agent = UNPACKED(impel_agent_id, proxy ? proxy->id : 0),
                           .name = source->path,
                           .errors = why};
    self->world->broken |= !imp_note_restart(&self->restarts, &noted);
}

static void admit_patch(arrivals *self, const datum *saved, uint64_t serial)
{
    loader *from = &self->loader;
    bool has_agent = !is_whole(self) || imp_datum_at(saved, "agent");
    agent_proxy *proxy = has_agent ? saved_agent(self, saved, "agent") : NULL;
    loaded_entity *entity =
        proxy ? proxy->entity
              : imp_names_find(&self->world->entities, imp_load_name(from, saved, "entity"));
    source_file source = {.path = imp_load_name(from, saved, "path"),
                          .text = imp_load_name(from, saved, "text")};
    source.length = strlen(source.text);
    if (!entity) {
        note_dropped_patch(self, NULL, &source, "its entity is not loaded");
    }
    require_memory(self,
                   !entity || imp_reinstate_patch(self->world, entity, proxy, serial, &source,
                                                  &(patch_listener){note_dropped_patch, self}));
}

static void admit_patches(arrivals *self)
{
    impel_world *world = self->world;
    int64_t latest = 0;
    FOR_EACH_DATUM (each, list_at(self, self->game, "patches")) {
        latest = imp_load_integer(&self->loader, each, "serial", latest + 1, LARGEST_SAVED);
        uint64_t serial = is_whole(self) ? (uint64_t)latest : world->patch_count + 1;
        world->patch_count = serial > world->patch_count ? serial : world->patch_count;
        admit_patch(self, each, serial);
    }
    patch_listener listener = {note_dropped_patch, self};
    for (size_t slot = 0; is_whole(self) && slot < world->programs.all.count; slot++) {
        const loaded_program *loaded = world->programs.all.items[slot].item;
        for (uint32_t i = 0; loaded && i < loaded->program->entity_count; i++) {
            require_memory(self, imp_fit_patches(world, &loaded->entities[i], NULL, &listener));
        }
    }
    for (size_t i = 0; i < self->agents.all.count; i++) {
        agent_proxy *proxy = self->agents.all.items[i]->agent;
        require_memory(self, imp_fit_patches(world, proxy->entity, proxy, &listener));
    }
}

static void begin_whole(arrivals *self)
{
    impel_world *world = self->world;
    loader *from = &self->loader;
    world->now = load_count(from, from->whole, "time");
    if (imp_datum_at(self->game, "seed")) {
        world->seed = imp_load_bits(from, self->game, "seed");
    }
    world->spawn_count = (uint64_t)load_count(from, self->game, "spawn_count");
    world->goal_count = (uint64_t)load_count(from, self->game, "goal_count");
    world->patch_count = (uint64_t)load_count(from, self->game, "patch_count");
    world->unnamed_group_count = (uint64_t)load_count(from, self->game, "unnamed_group_count");
    imp_load_slots(from, imp_datum_at(self->game, "group_slots"), &world->groups,
                   &world->pool.allocator);
    slots agent_slots = {0};
    imp_load_slots(from, imp_datum_at(self->game, "agent_slots"), &agent_slots,
                   &world->pool.allocator);
    lock_take(&world->mailbox.lock);
    world->agents = agent_slots;
    lock_release(&world->mailbox.lock);
}

static int64_t load_sensing_time(arrivals *self, const datum *map)
{
    return imp_load_integer(&self->loader, map, "sensed_at", -1, self->world->now);
}

/* Their order is that of their reports. */
static void resume_feed(arrivals *self, const datum *saved)
{
    loader *from = &self->loader;
    list *feeds = &self->world->shared_feeds;
    LIST_FOR_EACH (feed, each, feeds, link) {
        if (strcmp(each->sensor->binding.name, imp_load_name(from, saved, "sensor")) == 0 &&
            strcmp(each->layout->type->name, imp_load_name(from, saved, "type")) == 0 &&
            strcmp(each->memory_name, imp_load_name(from, saved, "memory")) == 0) {
            each->sensed_at = load_sensing_time(self, saved);
            list_remove(feeds, &each->link);
            list_append(feeds, &each->link);
            return;
        }
    }
}

static void end_whole(arrivals *self)
{
    impel_world *world = self->world;
    imp_link_vacant_slots(&self->loader, imp_datum_at(self->game, "agent_slots"), &world->agents);
    imp_link_vacant_slots(&self->loader, imp_datum_at(self->game, "group_slots"), &world->groups);
    FOR_EACH_DATUM (each, list_at(self, self->game, "open_memories")) {
        require(self, impel_memory_open(world, load_memory_name(self, each, NULL),
                                        &(impel_memory_id){0}));
    }
    FOR_EACH_DATUM (each, list_at(self, self->game, "shared_sensors")) {
        resume_feed(self, each);
    }
}

static void admit_before_core(arrivals *self)
{
    if (is_whole(self)) {
        begin_whole(self);
    }
    admit_groups(self);
    FOR_EACH_DATUM (each, list_at(self, self->loader.whole, "agents")) {
        admit_agent(self, each);
    }
    admit_patches(self);
    if (is_whole(self)) {
        end_whole(self);
    }
}

/* What the core asks and tells. */

static uint64_t map_group(void *user, uint64_t saved)
{
    const arrivals *self = user;
    const arrival *found = find(&self->groups, saved);
    return found ? found->id : 0;
}

static void tell_entity(void *user, uint64_t agent_id, uint64_t *program_id, uint32_t *index)
{
    const arrivals *self = user;
    const loaded_entity *entity = find_proxy(self->world, agent_id)->entity;
    *program_id = entity->owner->id;
    *index = (uint32_t)(entity - entity->owner->entities);
}

static const chart_def *tell_form(void *user, uint64_t agent_id, size_t index)
{
    const arrivals *self = user;
    return imp_patched_chart(find_proxy(self->world, agent_id), index);
}

static uint64_t hear_of_goal(void *user, uint64_t agent_id, uint64_t saved, const char *name)
{
    arrivals *self = user;
    arrival goal = {.saved_id = saved,
                    .id = is_whole(self) ? saved : ++self->world->goal_count,
                    .name = imp_arena_string(self->loader.scratch, name),
                    .agent = find_proxy(self->world, agent_id)};
    require_memory(self, goal.name != NULL);
    return note(self, &self->goals, &goal)->id;
}

static void hear_of_act(void *user, uint64_t agent_id, uint64_t saved, uint64_t id,
                        const char *name, const act_def *def)
{
    arrivals *self = user;
    if (id) {
        note(self, &self->acts,
             &(arrival){saved, id, .agent = find_proxy(self->world, agent_id), .act = def});
    } else {
        note_restart(self, agent_id,
                     (impel_restart){IMPEL_RESTART_ENDED_ACT, .name = name,
                                     .act = UNPACKED(impel_act_id, saved)});
    }
}

static void hear_of_restart(void *user, uint64_t agent_id, const char *signature)
{
    note_restart(user, agent_id, (impel_restart){IMPEL_RESTART_BEHAVIOR, .name = signature});
}

/* After the core's part. */

static void admit_act(arrivals *self, arrival *act, const datum *held)
{
    if (!held) {
        imp_admit_act(self->world, act->agent, act->act, act->id);
    } else if (!imp_load_held_act(&self->loader, held, self->world, act->agent, act->id,
                                  act->act)) {
        imp_admit_act(self->world, act->agent, act->act, act->id);
        self->world->broken |= !imp_start_act_again(self->world, act->id);
    }
    act->act = NULL;
    require_memory(self, true);
}

/* In the order that they started. */
static void admit_listed_acts(arrivals *self, agent_proxy *proxy, const datum *acts)
{
    FOR_EACH_DATUM (each, acts) {
        const datum *held = each->kind == DATUM_MAP ? each : NULL;
        uint64_t saved = imp_load_bits(&self->loader, each, held ? "id" : NULL);
        arrival *act = find(&self->acts, saved);
        if (act && act->act && act->agent == proxy) {
            admit_act(self, act, held);
        } else if (held && !saved) {
            (void)imp_load_held_act(&self->loader, held, self->world, proxy, 0, NULL);
        }
    }
}

static int by_saved_id(const void *a, const void *b)
{
    uint64_t left = (*(arrival *const *)a)->saved_id;
    uint64_t right = (*(arrival *const *)b)->saved_id;
    return (left > right) - (left < right);
}

static void admit_paces(arrivals *self)
{
    impel_world *world = self->world;
    if (is_whole(self)) {
        world->pacing.span = world->core.planner.schedule.span;
        imp_note_backlog(world);
    }
    for (size_t i = 0; i < self->agents.all.count; i++) {
        require_memory(self, imp_restore_pace(world, self->agents.all.items[i]->agent));
    }
}

static void admit_after_core(arrivals *self)
{
    impel_world *world = self->world;
    admit_paces(self);
    FOR_EACH_DATUM (each, list_at(self, self->game, "agents")) {
        agent_proxy *proxy = saved_agent(self, each, "id");
        if (is_whole(self) && imp_datum_at(each, "sensed_at")) {
            proxy->sensed_at = load_sensing_time(self, each);
        }
        admit_listed_acts(self, proxy, list_at(self, each, "acts"));
    }
    for (size_t i = 0; i < self->acts.all.count; i++) {
        if (self->acts.all.items[i]->act) {
            admit_act(self, self->acts.all.items[i], NULL);
        }
    }
    if (self->goals.all.count > 0) {
        qsort((void *)self->goals.all.items, self->goals.all.count, sizeof(void *), by_saved_id);
    }
    for (size_t i = 0; i < self->goals.all.count; i++) {
        const arrival *goal = self->goals.all.items[i];
        require_memory(self, imp_admit_goal(world, goal->agent, goal->id));
    }
    /* So that what the game answers about its acts cannot fail. */
    frame *changes = &world->pending.changes;
    size_t answers = self->acts.all.count * (sizeof(in_outcome) + sizeof(cell));
    require_memory(
        self, VEC_RESERVE(changes->allocator, &changes->bytes, changes->bytes.count + answers));
}

/* Putting the three together. */

typedef struct stage {
    arrivals *arrivals;
    void (*work)(arrivals *self);
} stage;

static void run_stage(core *agents, const void *argument)
{
    const stage *self = argument;
    self->arrivals->loader.scratch->on_failure = agents->planner.store.pool.on_failure;
    self->work(self->arrivals);
}

static bool attempt(arrivals *self, void (*work)(arrivals *self))
{
    bool is_done = imp_core_attempt(&self->world->core, run_stage, &(stage){self, work});
    self->loader.scratch->on_failure = NULL;
    return is_done;
}

/* Of the groups, the bindings and the patches. */
static bool tell_core(arrivals *self)
{
    impel_world *world = self->world;
    bool is_told = true;
    if (is_whole(self)) {
        is_told = imp_renew_core(world);
    } else {
        for (size_t slot = 0; is_told && slot < world->programs.all.count; slot++) {
            const loaded_program *loaded = world->programs.all.items[slot].item;
            is_told = !loaded || imp_core_relink(&world->core, loaded->id);
        }
        imp_core_apply(&world->core, &world->pending.changes, &world->output);
    }
    frame_clear(&world->pending.changes);
    return is_told && !world->core.broken;
}

static bool refuse_call(void *user, const program *caller, const out_call *call, frame *result)
{
    (void)user, (void)caller, (void)call;
    imp_frame_put_string(result, "the agent is being restored, and has no user pointer yet");
    return false;
}

/* The initializer of a variable that an edit has added may call a function. */
static bool restore_core(arrivals *self)
{
    impel_world *world = self->world;
    restorer host = {self->loader.outside, map_group,   tell_entity,    tell_form,
                     hear_of_goal,         hear_of_act, hear_of_restart};
    function_host functions = world->core.planner.functions;
    if (self->desc->on_agent) {
        world->core.planner.functions = (function_host){.call = refuse_call};
    }
    impel_status status = imp_core_restore(&world->core, self->loader.whole, is_whole(self), &host,
                                           &world->output, self->loader.problem);
    world->core.planner.functions = functions;
    return status == IMPEL_OK;
}

impel_status imp_admit_arrivals(arrivals *self)
{
    const text *problem = self->loader.problem;
    self->loader.outside = (outside){map_agent, map_handle, self};
    if (attempt(self, admit_before_core) && tell_core(self) && restore_core(self) &&
        attempt(self, admit_after_core)) {
        return IMPEL_OK;
    }
    if (self->failure != IMPEL_OK) {
        return self->failure;
    }
    return problem->bytes.count > 0 && !problem->failed
               ? imp_fail(self->world, IMPEL_BAD_SAVE, "%s", imp_text_string(problem))
               : imp_out_of_memory(self->world);
}
