#include "scenario/stage.h"

#include "cli/command.h"
#include "scenario/actuators.h"
#include "scenario/functions.h"
#include "scenario/history.h"
#include "scenario/states.h"
#include "scenario/verbs.h"

#include <inttypes.h>

text *imp_begin_failure(stage *self, const order *line)
{
    imp_text_printf(&self->failure, "%s:%" PRIu32 ": %s\n", self->file->path, line->line,
                    line->text);
    if (self->tick_count > 0) {
        self->blamed = (moment){line->agent, self->tick_count - 1};
    }
    return &self->failure;
}

bool imp_succeeded(stage *self, impel_status status)
{
    if (status != IMPEL_OK) {
        imp_text_printf(self->line ? imp_begin_failure(self, self->line) : &self->failure, "%s\n",
                        self->world ? impel_last_error(self->world) : impel_status_text(status));
    }
    return status == IMPEL_OK;
}

bool imp_was_refused(stage *self, impel_status status, impel_status refusal)
{
    if (status == IMPEL_OK) {
        imp_text_printf(imp_begin_failure(self, self->line), "That was not refused.\n");
        return false;
    }
    if (status != refusal) {
        return imp_succeeded(self, status);
    }
    bool is_as_said = strstr(impel_last_error(self->world), self->line->detail) != NULL;
    if (!is_as_said) {
        imp_text_printf(imp_begin_failure(self, self->line),
                        "That was refused for another reason:\n%s\n",
                        impel_last_error(self->world));
    }
    return is_as_said;
}

bool imp_tick_off(stage *self, time_span *left)
{
    impel_time elapsed = self->tick_count == 0 ? 0 : self->interval;
    if (left->ticks > 0) {
        left->ticks--;
    } else {
        elapsed = elapsed < left->time ? elapsed : left->time;
        left->time -= elapsed;
    }
    if (!imp_finish_due_acts(self, elapsed) ||
        !imp_succeeded(self, impel_tick(self->world, elapsed)) || !imp_close_tick(self)) {
        return false;
    }
    self->is_settled = true;
    return ++self->tick_count != self->tick_limit;
}

static void hear(const impel_message *message, void *user)
{
    static const occurrence_kind kinds[] = {[IMPEL_MESSAGE_PRINT] = OCCURRED_PRINT,
                                            [IMPEL_MESSAGE_NOTICE] = OCCURRED_NOTICE,
                                            [IMPEL_MESSAGE_FAULT] = OCCURRED_FAULT,
                                            [IMPEL_MESSAGE_LIMIT] = OCCURRED_FAULT,
                                            [IMPEL_MESSAGE_LOG] = OCCURRED_LOG};
    /* The notice that a trace cannot be written is of no agent, and is given again at its end. */
    if (message->kind != IMPEL_MESSAGE_WARNING && message->agent_user) {
        imp_note_occurrence(user, (occurrence){.kind = kinds[message->kind],
                                               .agent = message->agent_user,
                                               .words = message->text});
    }
}

/* Each test gets the texts that the scenario was checked against, whatever the disk has by now. */
static bool open_as_checked(const char *path, const char **bytes, size_t *size, void *user)
{
    const scenario *file = ((const stage *)user)->file;
    for (size_t i = 0; i < file->opened.count; i++) {
        if (same_name(file->opened.items[i].path, path)) {
            *bytes = file->opened.items[i].text;
            *size = file->opened.items[i].length;
            return true;
        }
    }
    return false;
}

static bool raise_curtain(stage *self)
{
    impel_world_desc desc = {.size = sizeof desc,
                             .mode = IMPEL_MODE_INLINE,
                             .on_message = hear,
                             .user = self,
                             .allocator = self->memory->source,
                             .files = {.open = open_as_checked, .user = self}};
    impel_sensor silent = {.size = sizeof silent, .name = "*"};
    const scenario *file = self->file;
    return imp_succeeded(self, impel_world_create(&desc, &self->world)) &&
           imp_succeeded(self,
                         impel_load(self->world, file->sources.items, file->sources.count, NULL)) &&
           imp_succeeded(self, impel_bind_sensor(self->world, &silent)) &&
           imp_bind_stand_in_acts(self) && imp_bind_stand_in_functions(self) &&
           imp_follow_states(self);
}

static bool was_recorded(const stage *self, impel_status status)
{
    if (status != IMPEL_OK) {
        (void)imp_input_error("%s", impel_last_error(self->world));
    }
    return status == IMPEL_OK;
}

static void lower_curtain(stage *self)
{
    self->is_deaf = true;
    impel_world_destroy(self->world);
}

static bool play(stage *self)
{
    for (size_t i = 0; i < self->test->orders.count; i++) {
        self->line = self->test->orders.items[i];
        const verb *doing = self->line->verb;
        if (doing->effect == CHANGES || doing->effect == ADVANCES) {
            self->is_settled = false;
            if (!imp_clear_view(self)) {
                return false;
            }
        }
        if (!doing->run(self, self->line) || self->failure.bytes.count > 0) {
            return false;
        }
    }
    return imp_clear_view(self);
}

static stage empty_stage(arena *memory, const scenario *file, const test_case *test)
{
    return (stage){.memory = memory,
                   .file = file,
                   .test = test,
                   .interval = DEFAULT_INTERVAL,
                   .failure = {.allocator = &memory->allocator}};
}

/* The tick at fault may be long past, so the test runs again and stops there. */
static void explain(stage *failed)
{
    moment blamed = failed->blamed;
    stage again = empty_stage(failed->memory, failed->file, failed->test);
    again.tick_limit = blamed.tick + 1;
    const char *why;
    if (raise_curtain(&again) &&
        impel_keep_reasons(again.world, (impel_agent_id){0}, true) == IMPEL_OK && !play(&again) &&
        impel_why(again.world, blamed.agent->id, NULL, &why) == IMPEL_OK) {
        imp_text_printf(&failed->failure, "Why:\n");
        for (size_t length; *why; why += length + (why[length] == '\n')) {
            length = strcspn(why, "\n");
            imp_text_printf(&failed->failure, "|%s%.*s\n", length ? " " : "", (int)length, why);
        }
    }
    lower_curtain(&again);
}

const char *imp_run_test(arena *memory, const scenario *file, test_case *test, coverage *covered)
{
    if (!test->expects_something) {
        return "This test has no 'expect' or 'forbid' of its own, so it shows nothing.\n";
    }
    arena scratch;
    imp_arena_init(&scratch, &memory->source);
    stage self = empty_stage(&scratch, file, test);
    bool has_passed = raise_curtain(&self);
    if (has_passed) {
        imp_watch_coverage(covered, &scratch, file->program, self.world);
        bool records =
            test->trace && was_recorded(&self, impel_record_start(self.world, test->trace));
        has_passed = play(&self);
        test->is_recorded = records && was_recorded(&self, impel_record_stop(self.world));
    }
    lower_curtain(&self);
    if (!has_passed && self.blamed.agent) {
        explain(&self);
    }
    const char *failure =
        has_passed ? NULL : imp_arena_string(memory, imp_text_string(&self.failure));
    imp_arena_free(&scratch);
    return failure;
}
