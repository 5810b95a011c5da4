#include "cli/run_game.h"

#include "api/values.h"
#include "api/world.h"
#include "plan/tree.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void run_out_of_memory(game *self)
{
    imp_memory_error();
    self->faulted = true;
}

static void print_line(const char *line, void *user)
{
    game *self = user;
    self->deliveries++;
    if (!self->is_deaf) {
        puts(line);
    }
}

/* Agents are spawned into a new world, so their slots are their numbers. */
static void hear_of_trouble(game *self, const impel_message *message)
{
    bool is_overrun =
        message->kind == IMPEL_MESSAGE_NOTICE && strstr(message->text, "the budget of");
    bool is_limit = message->kind == IMPEL_MESSAGE_LIMIT;
    self->faulted |= message->kind == IMPEL_MESSAGE_FAULT || is_limit;
    self->overruns += is_overrun;
    self->limits_passed += is_limit;
    const char *kept = imp_tally_show(&self->messages, message->text);
    if (is_overrun || is_limit) {
        self->overrun_notes.items[message->agent.slot] = kept;
    }
}

static void hear(const impel_message *message, void *user)
{
    game *self = user;
    if (self->is_deaf) {
        return;
    }
    if (message->kind == IMPEL_MESSAGE_PRINT) {
        print_line(message->text, self);
    } else if (message->kind == IMPEL_MESSAGE_LOG) {
        imp_diagnose("%s", message->text);
    } else {
        hear_of_trouble(self, message);
    }
}

static void follow_state(const impel_state_change *change, void *user)
{
    game *self = user;
    self->deliveries++;
    if (!imp_states_follow(&self->states, change)) {
        run_out_of_memory(self);
    }
}

static bool print_value(const impel_value *value)
{
    size_t size = impel_value_format(value, NULL, 0) + 1;
    char *buffer = malloc(size);
    if (!buffer) {
        return false;
    }
    impel_value_format(value, buffer, size);
    fputs(buffer, stdout);
    free(buffer);
    return true;
}

static bool print_act(const impel_act *act)
{
    bool is_whole = true;
    printf("act %s(", act->name);
    for (size_t i = 0; i < act->arg_count; i++) {
        fputs(i > 0 ? ", " : "", stdout);
        is_whole &= print_value(&act->args[i]);
    }
    puts(")");
    return is_whole;
}

/* For free, or NULL. */
static impel_value *make_zeros(const impel_type *types, size_t count)
{
    impel_value *zeros = calloc(count + 1, sizeof *zeros);
    for (size_t i = 0; zeros && i < count; i++) {
        zeros[i].type = types[i];
    }
    return zeros;
}

static impel_outcome start_any_act(const impel_act *act, void *user)
{
    game *self = user;
    self->deliveries++;
    impel_value *zeros = make_zeros(act->result_types, act->result_count);
    impel_act_result result = {
        .size = sizeof result, .values = zeros, .value_count = act->result_count};
    bool has_finished = zeros && print_act(act) &&
                        impel_act_finish(act->world, act->id, IMPEL_SUCCESS, &result) == IMPEL_OK;
    free(zeros);
    if (!has_finished) {
        run_out_of_memory(self);
    }
    return has_finished ? IMPEL_RUNNING : IMPEL_FAILURE;
}

static void call_any_function(const impel_call *call, void *user)
{
    (void)user;
    impel_value *zeros = make_zeros(call->result_types, call->result_count);
    if (zeros) {
        impel_call_return(call, zeros, call->result_count);
    } else {
        impel_call_fail(call, "out of memory");
    }
    free(zeros);
}

bool imp_game_blame_loop(game *self, const char *words)
{
    for (size_t i = 0; i < self->overrun_notes.count; i++) {
        const char *note = self->overrun_notes.items[i];
        const agent *found = find_agent(&self->world->core.planner, PACKED(self->agents.items[i]));
        if (note && found && found->overran) {
            const char *kind = strstr(note, ": note: ");
            kind = kind ? kind : strstr(note, ": error: ");
            imp_diagnose("%.*s: error: %s", (int)(kind - note), note, words);
            self->faulted = true;
            return true;
        }
    }
    return false;
}

void imp_game_blame_recursion(game *self)
{
    enum { SUSPECT_DEPTH = 1000 };
    for (size_t i = 0; i < self->agents.count; i++) {
        const agent *found = find_agent(&self->world->core.planner, PACKED(self->agents.items[i]));
        const step *at = found ? first_step(found->root) : NULL;
        while (at && !(child_of(at) && at->child->depth == SUSPECT_DEPTH)) {
            at = imp_next_step(NULL, at, true);
        }
        if (at) {
            location where = at->def->where;
            imp_diagnose(
                "%s:%u:%u: error: goals are still nested over %d deep; does the recursion end?",
                found->mind.image->program->files[where.file].path, (unsigned)where.line,
                (unsigned)where.column, SUSPECT_DEPTH);
            self->faulted = true;
        }
    }
}

exit_status imp_game_check(const game *self, impel_status status)
{
    if (status == IMPEL_OK) {
        return EXIT_OK;
    }
    const char *message = impel_last_error(self->world);
    if (status == IMPEL_BAD_PROGRAM || status == IMPEL_NOT_FOUND || status == IMPEL_UNBOUND) {
        imp_diagnose("%s", message); /* these say where the error is */
        return EXIT_BAD_INPUT;
    }
    return imp_input_error("%s", message);
}

static impel_status bind_stand_ins(game *self)
{
    impel_actuator any_act = {
        .size = sizeof any_act, .name = "*", .start = start_any_act, .user = self};
    impel_sensor any_sensor = {.size = sizeof any_sensor, .name = "*"};
    impel_function any_function = {
        .size = sizeof any_function, .name = "*", .call = call_any_function};
    impel_status status = impel_bind_stock(self->world, print_line, self, &self->stock);
    if (status == IMPEL_OK) {
        status = impel_bind_actuator(self->world, &any_act);
    }
    if (status == IMPEL_OK) {
        status = impel_bind_function(self->world, &any_function);
    }
    return status == IMPEL_OK ? impel_bind_sensor(self->world, &any_sensor) : status;
}

static exit_status create_world(game *self)
{
    impel_status status = impel_world_create(&self->desc, &self->world);
    if (status != IMPEL_OK) {
        return imp_input_error("%s", impel_status_text(status));
    }
    status = bind_stand_ins(self);
    if (status == IMPEL_OK) {
        status = impel_on_state(self->world, follow_state, self);
    }
    return imp_game_check(self, status);
}

exit_status imp_game_open(game *self, impel_world_desc desc)
{
    self->allocator = imp_system_allocator();
    imp_tally_init(&self->messages);
    self->desc = desc;
    self->desc.mode = IMPEL_MODE_INLINE;
    self->desc.on_message = hear;
    self->desc.user = self;
    return create_world(self);
}

void imp_game_close(game *self)
{
    self->is_deaf = true;
    impel_world_destroy(self->world);
    imp_tally_close(&self->messages);
    imp_states_free(&self->states);
    VEC_FREE(&self->allocator, &self->agents);
    VEC_FREE(&self->allocator, &self->overrun_notes);
}

exit_status imp_game_populate(game *self, const invocation *call)
{
    self->call = call;
    impel_program_id loaded = {0};
    impel_status status = impel_load(self->world, call->sources, call->source_count, &loaded);
    for (size_t i = 0; status == IMPEL_OK; i++) {
        const char *entity = impel_program_entity(self->world, loaded, i);
        if (!entity) {
            return i > 0 ? EXIT_OK : imp_input_error("the program has no behaving_entity to run");
        }
        if (!VEC_PUSH(&self->allocator, &self->agents, (impel_agent_id){0}) ||
            !VEC_PUSH(&self->allocator, &self->overrun_notes, NULL)) {
            return imp_memory_error();
        }
        impel_agent_desc desc = {.size = sizeof desc, .entity = entity};
        status = impel_spawn(self->world, &desc, &self->agents.items[i]);
    }
    return imp_game_check(self, status);
}

typedef struct stock_move {
    impel_stock *to;
    const impel_stock *from;
} stock_move;

static impel_resumption take_over(const impel_act *act, impel_act_id saved_id, void *user)
{
    const stock_move *stocks = user;
    return impel_stock_adopt(stocks->to, act, stocks->from, saved_id);
}

static exit_status restore_anew(game *self, const impel_bytes *saved)
{
    const impel_stock *former = self->stock;
    exit_status created = create_world(self);
    if (created != EXIT_OK) {
        return created;
    }
    self->is_deaf = true;
    impel_status status =
        impel_load(self->world, self->call->sources, self->call->source_count, NULL);
    self->is_deaf = false;
    impel_restore_desc desc = {.size = sizeof desc,
                               .bytes = saved->data,
                               .length = saved->length,
                               .user = &(stock_move){self->stock, former},
                               .on_act = take_over};
    return imp_game_check(self, status == IMPEL_OK ? impel_restore(self->world, &desc) : status);
}

exit_status imp_game_move(game *self)
{
    impel_bytes saved;
    exit_status status = imp_game_check(self, impel_save(self->world, NULL, &saved));
    if (status != EXIT_OK) {
        return status;
    }
    impel_world *former = self->world;
    status = restore_anew(self, &saved);
    impel_bytes_free(&saved);
    self->is_deaf = true;
    impel_world_destroy(former);
    self->is_deaf = false;
    return status;
}
