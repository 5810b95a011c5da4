/* The monkey's calls. Arguments are drawn in whatever order the compiler likes, so a seed means one
 * game only for one compiler. */
#include "monkey.h"

#include <string.h>

#define WORLD (below(self, 64) ? self->world : NULL)
#define ID(kind) ANY(self->kept.kind)
#define NEW_ID(kind) RARELY_NULL(&ANY(self->kept.kind))
#define DESC(type, ...) RARELY_NULL(OPTIONS(type, __VA_ARGS__))

static impel_status count_binding(monkey *self, impel_status status)
{
    self->bindings += status == IMPEL_OK;
    return status;
}

static impel_status bind_actuator(monkey *self, const char *name)
{
    impel_actuator bound = {.size = sizeof bound,
                            .name = name,
                            .start = handle_act,
                            .abort = handle_act,
                            .user = self,
                            .instant = name && strcmp(name, "Quick") == 0,
                            .release = hear_release};
    return count_binding(self, below(self, 2)
                                   ? impel_bind_actuator(self->world, &bound)
                                   : impel_bind_logged(self->world, &bound, hear_line, self));
}

static impel_status bind_sensor(monkey *self, const char *name)
{
    impel_sensor sensor = {.size = sizeof sensor,
                           .name = name,
                           .sense = sense_items,
                           .user = self,
                           .release = hear_release};
    impel_array_desc array = {.size = sizeof array,
                              .name = name,
                              .array = list_items,
                              .item_size = sizeof(item),
                              .user = self};
    switch (below(self, 4)) {
    case 0:
        return count_binding(self, impel_bind_sensor(self->world, &sensor));
    case 1:
        return count_binding(self, impel_bind_periodic(self->world, &sensor, 2 * TICK));
    case 2:
        return impel_bind_array(self->world, &array);
    default:
        return impel_bind_radius(self->world, &array,
                                 OPTIONS(impel_radius_desc, .radius = 2, .locate = locate_agent,
                                         .offsets = {offsetof(item, x)}, .dimensions = 1));
    }
}

static impel_status bind_function(monkey *self, const char *name)
{
    return count_binding(
        self,
        impel_bind_function(self->world,
                            OPTIONS(impel_function, .name = name, .call = answer_call, .user = self,
                                    .thread_safe = true, .release = hear_release)));
}

/* The world does not know that this is a callback, and so would not refuse a tick. */
static impel_outcome complete_act(const impel_act *act, void *user)
{
    if (!below(user, 16)) {
        impel_agent_destroy(act->world, act->agent);
    }
    return (impel_outcome)below(user, 3);
}

static void bind_parts(monkey *self)
{
    if (!self->queue && !self->is_closing) {
        impel_bind_queue(self->world,
                         OPTIONS(impel_queue_desc, .name = "Queue", .slow_abort = below(self, 2),
                                 .log = hear_line, .user = self),
                         &self->queue);
    }
    if (!self->timers && !self->is_closing) {
        impel_bind_timed(self->world,
                         OPTIONS(impel_timed_desc, .name = "Timed", .duration = TICK,
                                 .complete = complete_act, .abort = handle_act, .user = self),
                         &self->timers);
    }
}

static impel_status change_bindings(monkey *self)
{
    switch (below(self, 9)) {
    case 0:
        return bind_actuator(self, NAME("*", "a", "Quick"));
    case 1:
        return bind_sensor(self, NAME("Item", "*"));
    case 2:
        return bind_function(self, NAME("roll", "*"));
    case 3:
        return impel_unbind_actuator(WORLD, NAME("*", "a", "Quick"));
    case 4:
        return impel_unbind_sensor(WORLD, NAME("Item", "*"));
    case 5:
        return impel_unbind_function(WORLD, NAME("roll", "*"));
    case 6:
        self->queue = impel_unbind_actuator(WORLD, "Queue") == IMPEL_OK ? NULL : self->queue;
        self->timers = impel_unbind_actuator(WORLD, "Timed") == IMPEL_OK ? NULL : self->timers;
        bind_parts(self);
        return IMPEL_OK;
    case 7:
        impel_on_rest(WORLD, RARELY_NULL(hear_rest), self);
        return impel_on_state(WORLD, RARELY_NULL(hear_state), self);
    default:
        return impel_on_reload(WORLD, RARELY_NULL(hear_reload), self);
    }
}

static impel_status change_programs(monkey *self)
{
    static const impel_table_row rows[] = {{"Free", "go", "Held"}, {"*", "Hit", "Free"}};
    static const impel_table_state states[] = {{"Held", hear_state}};
    impel_source source = {.path = NAME("agent.abl", "agent.abl", "chart.scxml")};
    switch (below(self, 7)) {
    case 0:
        return impel_load(WORLD, RARELY_NULL(&source), 1, NEW_ID(programs));
    case 1:
        return impel_load_table(WORLD,
                                DESC(impel_table_desc, .name = NAME("Table"), .rows = rows,
                                     .row_count = 2, .states = states, .state_count = 1,
                                     .user = self),
                                NEW_ID(programs));
    case 2:
        return impel_unload(WORLD, ID(programs));
    case 3:
        return impel_reload(WORLD, ID(programs), RARELY_NULL(&source), below(self, 2));
    case 4:
        impel_watch(WORLD, ID(programs), false);
        return impel_reload_watched(WORLD);
    case 5:
        source = (impel_source){
            .text = NAME("patch Machine { state Odd { act a(); } Idle -> Odd after 20ms; }",
                         "patch Machine { Odd -> Busy on go; }")};
        return impel_patch_apply(
            WORLD,
            below(self, 2) ? DESC(impel_patch_desc, .agent = ID(agents), .source = source)
                           : DESC(impel_patch_desc, .entity = NAME("Agent"), .source = source),
            NEW_ID(patches));
    default:
        return impel_patch_revert(WORLD, ID(patches));
    }
}

static impel_status change_agents(monkey *self)
{
    impel_named_value variable = {NAME("n"), any_value(self)};
    impel_time interval = ONE_OF(impel_time, 0, 0, 0, 3 * TICK, -1, IMPEL_NEVER);
    switch (below(self, 10)) {
    case 0:
    case 1:
    case 2:
        return impel_spawn(WORLD,
                           DESC(impel_agent_desc,
                                .entity = NAME("Agent", "Agent", "Chart", "Table"),
                                .variables = &variable, .variable_count = !below(self, 4),
                                .group = below(self, 3) ? (impel_group_id){0} : ID(groups),
                                .role = NAME("Agent", "Mate"), .interval = interval),
                           NEW_ID(agents));
    case 3:
        return impel_agent_destroy(WORLD, ID(agents));
    case 4:
        return impel_agent_set_paused(WORLD, ID(agents), !below(self, 4));
    case 5:
        return impel_agent_set_interval(WORLD, ID(agents), interval);
    case 6:
        return impel_group_create(WORLD, NAME("Squad", "Board", "MateMemory"), NEW_ID(groups));
    case 7:
        return impel_group_destroy(WORLD, ID(groups));
    case 8:
        return impel_group_set_commander(WORLD, ID(groups), ID(agents));
    default:
        return impel_agent_set_group(WORLD, ID(agents), ID(groups), NAME("Agent", "Mate"));
    }
}

static impel_status tell_agents(monkey *self)
{
    impel_value value = any_value(self);
    size_t count = !below(self, 3);
    impel_goal_desc goal = {sizeof goal,
                            NAME("errand", "errand", "Machine"),
                            RARELY_NULL(&value),
                            count,
                            (int32_t)below(self, 3),
                            hear_goal_end,
                            self};
    switch (below(self, 7)) {
    case 0:
        return impel_goal_start(WORLD, ID(agents), RARELY_NULL(&goal), NEW_ID(goals));
    case 1:
        return impel_ability_invoke(WORLD, ID(agents), RARELY_NULL(&goal), NEW_ID(goals));
    case 2:
        return impel_goal_cancel(WORLD, ID(goals));
    case 3:
        return impel_send(WORLD, ID(agents), NAME("go", "Hit", "signal"), goal.args, count);
    case 4:
        return impel_send_text(WORLD, ID(agents), NAME("go", "signal"), NAME("{\"a\": [1]}"));
    default:
        return impel_act_finish(WORLD, ID(acts), (impel_outcome)(below(self, 10) / 3 % 3),
                                DESC(impel_act_result, .values = goal.args, .value_count = count,
                                     .reason = NAME("because")));
    }
}

static impel_status change_memories(monkey *self)
{
    impel_memory_id memory = ONE_OF(impel_memory_id, ID(memories), impel_agent_memory(ID(agents)),
                                    impel_group_memory(ID(groups)));
    item pushed = {(int32_t)below(self, 3), (float)below(self, 3), NAME("pushed")};
    switch (below(self, 9)) {
    case 0:
        return impel_memory_open(WORLD, NAME("Board", "Squad", "AgentMemory"), NEW_ID(memories));
    case 1:
        return impel_memory_destroy(WORLD, memory);
    case 2:
    case 3:
        return impel_layout_create(
            WORLD,
            DESC(impel_layout_desc, .type = NAME("Item", "Hit"), .struct_size = sizeof pushed),
            NEW_ID(layouts));
    case 4:
        return impel_layout_destroy(WORLD, ID(layouts));
    case 5:
        return impel_wme_put(WORLD, memory, ID(layouts), RARELY_NULL(&pushed));
    case 6:
        return impel_wme_add(WORLD, memory, ID(layouts), RARELY_NULL(&pushed));
    case 7:
        return impel_wme_remove(WORLD, memory, ID(layouts), any_value(self));
    default:
        return impel_wme_clear(WORLD, memory, ID(layouts));
    }
}

static impel_status look(monkey *self)
{
    impel_inspection *seen = NULL;
    impel_profile *profile = NULL;
    const char *words = NULL;
    impel_status status = IMPEL_OK;
    switch (below(self, 9)) {
    case 0:
        status = impel_inspect(WORLD, ID(agents), RARELY_NULL(&seen));
        break;
    case 1:
        status = impel_inspect_memory(WORLD, ID(memories), RARELY_NULL(&seen));
        break;
    case 2:
        status = impel_profile_read(WORLD, RARELY_NULL(&profile));
        break;
    case 3:
        return below(self, 2) ? impel_profile_start(WORLD) : impel_profile_stop(WORLD);
    case 4:
        return impel_keep_reasons(WORLD, ID(agents), below(self, 2));
    case 5:
        return impel_why(WORLD, ID(agents), NAME("work", NULL), RARELY_NULL(&words));
    case 6:
        return impel_agent_states(WORLD, ID(agents), RARELY_NULL(&(impel_state_list){0}));
    case 7:
        return impel_agent_abilities(WORLD, ID(agents), RARELY_NULL(&(impel_ability_list){0}));
    default:
        impel_agent_is_alive(WORLD, ID(agents));
        impel_act_is_running(WORLD, ID(acts));
        impel_program_entity(WORLD, ID(programs), below(self, 2));
        impel_event_field(WORLD, NAME("Hit"), below(self, 2), RARELY_NULL(&words), NULL);
        impel_now(WORLD);
        impel_idle_time(WORLD);
        impel_tick_backlog(WORLD);
        impel_flight_size(WORLD);
        impel_snapshot_size(self->snapshot);
    }
    impel_inspection_free(seen);
    impel_profile_free(profile);
    return status;
}

static impel_status save(monkey *self)
{
    impel_bytes bytes = {0};
    impel_save_desc some = {sizeof some, RARELY_NULL(self->kept.agents), below(self, 3)};
    impel_status status = impel_save(WORLD, below(self, 2) ? &some : NULL, RARELY_NULL(&bytes));
    if (status == IMPEL_OK) {
        impel_bytes_free(&self->saved);
        self->saved = bytes;
    }
    return status;
}

static impel_status turn_back(monkey *self)
{
    impel_restore_desc restoring = restore_callbacks(self);
    restoring.bytes = self->saved.data;
    restoring.length = self->saved.length / (below(self, 16) ? 1 : 2);
    switch (below(self, 7)) {
    case 0:
        return save(self);
    case 1:
    case 2:
        return impel_restore(WORLD, RARELY_NULL(&restoring));
    case 3:
        if (!self->snapshot && !self->is_closing) {
            impel_snapshot_create(WORLD, RARELY_NULL(&self->snapshot));
        }
        return impel_snapshot_take(WORLD, self->snapshot);
    case 4:
    case 5:
        return impel_rollback(WORLD, self->snapshot);
    default:
        impel_snapshot_destroy(self->snapshot);
        self->snapshot = NULL;
        return impel_save_file(WORLD, NULL, RARELY_NULL("/dev/null/save"));
    }
}

static impel_status record(monkey *self)
{
    impel_status status = IMPEL_OK;
    switch (below(self, 12)) {
    case 0:
        status = impel_record_stop(WORLD);
        self->has_trace |= status == IMPEL_OK;
        return status;
    case 1:
        return impel_flight_start(WORLD, DESC(impel_flight_desc, .duration = 4 * TICK));
    case 2:
        return impel_flight_stop(WORLD);
    case 3:
        return impel_flight_write(WORLD, RARELY_NULL("/dev/null/flight"));
    case 4:
        return impel_flight_write_later(WORLD, RARELY_NULL("/dev/null/flight"));
    default:
        return self->has_trace ? status : impel_record_start(WORLD, RARELY_NULL(self->trace_path));
    }
}

static impel_status pass_time(monkey *self)
{
    switch (below(self, 10)) {
    case 0:
        return self->depth > 0 ? impel_world_destroy(WORLD) : impel_sync(WORLD);
    case 1:
        return impel_set_tick_budget(WORLD, ONE_OF(uint32_t, 0, 0, 1, 20));
    case 2:
        while (below(self, 4) && impel_queue_poll(self->queue)) {
        }
        return impel_stock_update(self->stock);
    case 3:
        return impel_timers_update(self->timers);
    default:
        return impel_tick(WORLD, ONE_OF(impel_time, TICK, TICK, TICK, TICK, 0, 1, 100 * TICK, -1));
    }
}

void set_up(monkey *self)
{
    bind_actuator(self, "*");
    bind_actuator(self, "Quick");
    bind_sensor(self, "Item");
    bind_function(self, "roll");
    bind_parts(self);
    impel_bind_stock(self->world, hear_line, self, &self->stock);
    impel_on_state(self->world, hear_state, self);
    impel_load(self->world, &(impel_source){.path = "agent.abl"}, 1, &self->kept.programs[0]);
    for (size_t i = 0; i < KEPT_IDS; i++) {
        self->kept.programs[i] = self->kept.programs[0];
        impel_spawn(self->world,
                    OPTIONS(impel_agent_desc, .entity = "Agent", .role = i % 2 ? "Mate" : NULL),
                    &self->kept.agents[i]);
    }
}

impel_status make_any_call(monkey *self)
{
    static impel_status (*const kinds[])(monkey * self) = {
        change_bindings, change_programs, change_agents, change_agents, change_memories,
        tell_agents,     tell_agents,     look,          turn_back,     record,
        pass_time,       pass_time,       pass_time};
    return ANY(kinds)(self);
}
