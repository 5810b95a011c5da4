#include "kept_act.h"
#include "line.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct logger {
    part part;
    impel_actuator inner;
    impel_print_callback *print;
    void *user;
    part_buffer scratch;
} logger;

static void clear_logger(void *user)
{
    logger *self = user;
    imp_part_free(&self->part, self->scratch.bytes, self->scratch.size);
    if (self->inner.release) {
        self->inner.release(self->inner.user);
    }
}

static void begin_line(act_line *line, const impel_act *act)
{
    char when_and_who[64];
    int64_t ms = impel_now(act->world) / IMPEL_MS(1);
    snprintf(when_and_who, sizeof when_and_who, "%" PRId64 ".%03d s, agent %" PRIu32 ": ",
             ms / 1000, (int)(ms % 1000), act->agent.slot);
    imp_line_add(line, when_and_who);
    imp_line_add(line, act->name);
}

static impel_outcome start_inner(logger *self, const impel_act *act)
{
    if (self->inner.start) {
        return self->inner.start(act, self->inner.user);
    }
    bool done =
        act->result_count == 0 || imp_act_succeed(&self->part, &self->scratch, act) == IMPEL_OK;
    return done ? IMPEL_SUCCESS : IMPEL_FAILURE;
}

/* Each line is printed after the call that it tells of. Printed first, it would let the game
 * destroy the agent just before the inner actuator was given its user pointer. */
static impel_outcome log_start(const impel_act *act, void *user)
{
    logger *self = imp_part_hold(user);
    act_line line = {.owner = &self->part};
    begin_line(&line, act);
    imp_line_add(&line, "(");
    imp_line_add_values(&line, act->args, act->arg_count);

    impel_outcome outcome = start_inner(self, act);
    imp_line_add(&line, outcome == IMPEL_RUNNING   ? ") started"
                        : outcome == IMPEL_SUCCESS ? ") succeeded"
                                                   : ") failed");
    imp_line_print(&line, self->print, self->user);
    imp_part_release(self);
    return outcome;
}

static impel_outcome log_abort(const impel_act *act, void *user)
{
    logger *self = imp_part_hold(user);
    act_line line = {.owner = &self->part};
    begin_line(&line, act);

    impel_outcome outcome =
        self->inner.abort ? self->inner.abort(act, self->inner.user) : IMPEL_SUCCESS;
    imp_line_add(&line, outcome == IMPEL_RUNNING ? " aborted, and is stopping" : " aborted");
    imp_line_print(&line, self->print, self->user);
    imp_part_release(self);
    return outcome;
}

impel_status impel_bind_logged(impel_world *world, const impel_actuator *actuator,
                               impel_print_callback *print, void *user)
{
    impel_actuator inner;
    impel_status status = PART_OPTIONS(world, impel_actuator, release, actuator, &inner);
    if (status != IMPEL_OK) {
        return status;
    }
    if (!print) {
        return impel_set_error(world, IMPEL_INVALID, "a logged actuator needs a print callback");
    }
    logger *self = imp_part_create(world, sizeof *self, clear_logger);
    if (!self) {
        return IMPEL_NO_MEMORY;
    }
    impel_actuator outer = inner;
    outer.start = log_start;
    outer.abort = log_abort;
    status = imp_part_bind_actuator(&self->part, outer, NULL, NULL);
    if (status == IMPEL_OK) {
        self->inner = inner;
        self->print = print;
        self->user = user;
    }
    imp_part_release(self);
    return status;
}
