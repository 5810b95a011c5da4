#include "stand_in.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STEP_BUDGET = 100, MOST_BYTES = 24 * 1024 * 1024, TICK = IMPEL_MS(16) };

static void *reallocate(void *user, void *block, size_t old_size, size_t new_size)
{
    stand_in *self = user;
    if (new_size > old_size && new_size - old_size > MOST_BYTES - self->bytes_held) {
        self->ran_out = true;
        return NULL;
    }
    self->bytes_held += new_size - old_size;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, new_size);
}

bool succeeded(stand_in *self, impel_status status, impel_status excusable)
{
    if (status != IMPEL_OK && !self->ran_out) {
        const char *message = impel_last_error(self->world);
        require(status == excusable && *message, "a call fails only as it may", message);
    }
    return status == IMPEL_OK;
}

static void note(stand_in *self, const char *kind, const char *words)
{
    size_t room = sizeof self->transcript - self->transcript_length;
    if (!self->is_deaf) {
        size_t length = (size_t)snprintf(self->transcript + self->transcript_length, room,
                                         "%u: %s %.200s\n", self->ticks, kind, words);
        self->transcript_length += length < room ? length : room - 1;
    }
}

static size_t make_zeros(impel_value *zeros, const impel_type *types, size_t count)
{
    count = count < MOST_VALUES ? count : MOST_VALUES;
    for (size_t i = 0; i < count; i++) {
        memset(&zeros[i], 0, sizeof zeros[i]);
        zeros[i].type = types[i];
    }
    return count;
}

static void keep_act(stand_in *self, const impel_act *act)
{
    struct running_act *kept = &self->acts[act->id.slot % MOST_ACTS];
    kept->id = act->id;
    kept->count = make_zeros(kept->result, act->result_types, act->result_count);
}

static impel_outcome start_act(const impel_act *act, void *user)
{
    note(user, "start", act->name);
    for (size_t i = 0; i < act->arg_count; i++) {
        char value[64];
        impel_value_format(&act->args[i], value, sizeof value);
        note(user, "with", value);
    }
    if (act->id.generation == 0) {
        return IMPEL_SUCCESS;
    }
    keep_act(user, act);
    return IMPEL_RUNNING;
}

static impel_outcome abort_act(const impel_act *act, void *user)
{
    stand_in *self = user;
    note(self, "abort", act->name);
    return self->lingers && act->id.generation % 2 ? IMPEL_RUNNING : IMPEL_SUCCESS;
}

static void answer(const impel_call *call, void *user)
{
    (void)user;
    impel_value zeros[MOST_VALUES];
    impel_call_return(call, zeros, make_zeros(zeros, call->result_types, call->result_count));
}

static void hear_state(const impel_state_change *change, void *user)
{
    note(user, change->entered ? "enter" : "leave", change->state);
}

static void hear_message(const impel_message *message, void *user)
{
    note(user, "message", message->text);
}

static void bind_everything(stand_in *self)
{
    impel_actuator any = {.size = sizeof any, "*", start_act, abort_act, self};
    impel_actuator instant = {
        .size = sizeof instant, "Instant", start_act, .user = self, .instant = true};
    impel_function function = {.size = sizeof function, "*", answer};
    impel_sensor sensor = {.size = sizeof sensor, .name = "*"};
    succeeded(self, impel_bind_actuator(self->world, &any), IMPEL_OK);
    succeeded(self, impel_bind_actuator(self->world, &instant), IMPEL_OK);
    succeeded(self, impel_bind_function(self->world, &function), IMPEL_OK);
    succeeded(self, impel_bind_sensor(self->world, &sensor), IMPEL_OK);
    succeeded(self, impel_on_state(self->world, hear_state, self), IMPEL_OK);
}

bool open_game(stand_in *self, const bundle *files, const char *name)
{
    const bundled_file *events = find_file(files, "events");
    *self = (stand_in){.events = events ? events->bytes : NULL,
                       .events_end = events ? events->bytes + events->size : NULL};
    impel_world_desc desc = {.size = sizeof desc,
                             .mode = IMPEL_MODE_INLINE,
                             .step_budget = STEP_BUDGET,
                             .on_message = hear_message,
                             .user = self,
                             .allocator = {reallocate, self},
                             .game = name};
    succeeded(self, impel_world_create(&desc, &self->world), IMPEL_OK);
    bind_everything(self);
    impel_status status =
        impel_load(self->world, &(impel_source){.path = "input"}, 1, &self->program);
    require(!self->ran_out, "a small source loads in little memory", "");
    return status != IMPEL_NOT_FOUND && succeeded(self, status, IMPEL_BAD_PROGRAM);
}

void close_game(stand_in *self)
{
    impel_world_destroy(self->world);
    require(self->bytes_held == 0, "a world gives back the bytes that it took", "");
}

void spawn_agents(stand_in *self)
{
    impel_agent_desc desc = {.size = sizeof desc};
    for (size_t i = 0;
         i < MOST_AGENTS && (desc.entity = impel_program_entity(self->world, self->program, i));
         i++) {
        impel_status status = impel_spawn(self->world, &desc, &self->agents[self->agent_count]);
        self->agent_count += succeeded(self, status, IMPEL_UNBOUND);
    }
}

/* A line is a name, and perhaps a blank and data. A declared event has zeros instead. */
static void send_line(stand_in *self, char *name)
{
    char *data = strchr(name, ' ');
    if (data) {
        *data++ = '\0';
    }
    impel_type types[MOST_VALUES];
    size_t count = 0;
    while (count < MOST_VALUES &&
           impel_event_field(self->world, name, count, NULL, &types[count])) {
        count++;
    }
    impel_value zeros[MOST_VALUES];
    make_zeros(zeros, types, count);
    for (size_t i = 0; i < self->agent_count; i++) {
        (void)(count > 0 ? impel_send(self->world, self->agents[i], name, zeros, count)
                         : impel_send_text(self->world, self->agents[i], name, data));
    }
}

static void send_next_event(stand_in *self)
{
    char line[256];
    size_t length = 0;
    while (self->events != self->events_end && length + 1 < sizeof line &&
           (line[length] = *self->events++) != '\n') {
        length++;
    }
    line[length] = '\0';
    if (length > 0) {
        send_line(self, line);
    }
}

static void end_some_acts(stand_in *self)
{
    for (struct running_act *each = self->acts; each < self->acts + MOST_ACTS; each++) {
        uint32_t lot = each->id.slot + each->id.generation + self->ticks;
        if (each->id.generation > 0 && lot % 2 == 0) {
            impel_act_result result = {sizeof result, each->result, each->count, "unlucky"};
            (void)impel_act_finish(self->world, each->id, lot % 10 ? IMPEL_SUCCESS : IMPEL_FAILURE,
                                   &result);
            each->id = (impel_act_id){0};
        }
    }
}

static void invoke_an_ability(stand_in *self, impel_agent_id agent)
{
    impel_ability_list abilities;
    if (impel_agent_abilities(self->world, agent, &abilities) == IMPEL_OK && abilities.count > 0) {
        impel_goal_desc desc = {.size = sizeof desc,
                                .name = abilities.items[self->ticks % abilities.count]->name};
        (void)impel_ability_invoke(self->world, agent, &desc, NULL);
    }
}

void play(stand_in *self, uint32_t ticks)
{
    for (; ticks > 0 && !self->ran_out; ticks--, self->ticks++) {
        send_next_event(self);
        end_some_acts(self);
        for (size_t i = 0; i < self->agent_count; i++) {
            invoke_an_ability(self, self->agents[i]);
        }
        impel_time idle = impel_idle_time(self->world);
        bool leaps = self->ticks % 2 && idle > TICK && idle < IMPEL_MS(3600000);
        succeeded(self, impel_tick(self->world, leaps ? idle : TICK), IMPEL_OK);
    }
}

void look_at_agents(stand_in *self)
{
    for (size_t i = 0; i < self->agent_count && !self->ran_out; i++) {
        impel_inspection *seen = NULL;
        impel_state_list states;
        const char *why;
        succeeded(self, impel_inspect(self->world, self->agents[i], &seen), IMPEL_OK);
        succeeded(self, impel_agent_states(self->world, self->agents[i], &states), IMPEL_OK);
        succeeded(self, impel_why(self->world, self->agents[i], NULL, &why), IMPEL_OK);
        impel_inspection_free(seen);
    }
}

static void *welcome(const impel_restored_agent *agent, void *user)
{
    stand_in *self = user;
    if (self->agent_count < MOST_AGENTS) {
        self->agents[self->agent_count++] = agent->id;
    }
    return NULL;
}

static impel_resumption resume(const impel_act *act, impel_act_id saved_id, void *user)
{
    static const impel_resumption turns[] = {IMPEL_RESUMPTION_CONTINUE, IMPEL_RESUMPTION_CONTINUE,
                                             IMPEL_RESUMPTION_RESTART, IMPEL_RESUMPTION_FAIL};
    stand_in *self = user;
    keep_act(self, act);
    return turns[self->is_fickle ? (saved_id.slot + saved_id.generation) % COUNT_OF(turns) : 0];
}

bool restore(stand_in *self, const void *bytes, size_t size)
{
    impel_restore_desc desc = {.size = sizeof desc,
                               .bytes = bytes,
                               .length = size,
                               .user = self,
                               .on_agent = welcome,
                               .on_act = resume};
    size_t former_count = self->agent_count;
    self->agent_count = 0;
    self->is_deaf = true;
    bool is_restored = succeeded(self, impel_restore(self->world, &desc), IMPEL_BAD_SAVE);
    self->is_deaf = false;
    self->agent_count = is_restored ? self->agent_count : former_count;
    return is_restored;
}

void save(stand_in *self, bool and_restore)
{
    impel_bytes saved = {0};
    if (!self->ran_out && succeeded(self, impel_save(self->world, NULL, &saved), IMPEL_INVALID) &&
        and_restore && !restore(self, saved.data, saved.length)) {
        /* A forged count may have been at the end of its range. */
        const char *message = impel_last_error(self->world);
        require(self->ran_out || (self->is_fickle && strstr(message, "out of range")),
                "a save opens", message);
    }
    impel_bytes_free(&saved);
}
