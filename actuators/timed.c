#include "timers.h"

typedef struct timed_actuator {
    part part;
    impel_timers *timers;
    impel_timed_desc desc;
} timed_actuator;

static void clear_timed(void *user)
{
    timed_actuator *self = user;
    if (self->timers) {
        imp_part_release(self->timers);
    }
}

static impel_outcome abort_timed(const impel_act *act, void *user)
{
    timed_actuator *self = user;
    imp_timers_set_due(self->timers, act->id, IMPEL_NEVER);
    return self->desc.abort ? self->desc.abort(act, self->desc.user) : IMPEL_SUCCESS;
}

static impel_outcome start_timed(const impel_act *act, void *user)
{
    timed_actuator *self = user;
    act_ending ending = {IMPEL_SUCCESS, self->desc.complete, self->desc.user};
    /* Room comes first, so that an act that the game has begun cannot then be lost. */
    if (!imp_timers_add(self->timers, act, ending)) {
        return IMPEL_FAILURE;
    }
    impel_time duration =
        self->desc.begin ? self->desc.begin(act, self->desc.user) : self->desc.duration;
    if (duration < 0 || !impel_agent_is_alive(act->world, act->agent)) {
        return IMPEL_FAILURE;
    }
    impel_time now = impel_now(act->world);
    impel_time due = duration < IMPEL_NEVER - now ? now + duration : IMPEL_NEVER;
    imp_timers_set_due(self->timers, act->id, due);
    return IMPEL_RUNNING;
}

static const char *mistake_in(const impel_timed_desc *desc, const impel_world *world, bool has_out)
{
    if (desc->duration < 0) {
        return "the duration of a timed actuator is negative";
    }
    if (desc->share && desc->share->part.world != world) {
        return "the shared timers belong to another world";
    }
    return desc->share || has_out ? NULL : "there is nowhere to put the new timers";
}

impel_status impel_bind_timed(impel_world *world, const impel_timed_desc *desc, impel_timers **out)
{
    impel_timed_desc options;
    impel_status status = PART_OPTIONS(world, impel_timed_desc, user, desc, &options);
    if (status != IMPEL_OK) {
        return status;
    }
    const char *mistake = mistake_in(&options, world, out != NULL);
    if (mistake) {
        return impel_set_error(world, IMPEL_INVALID, mistake);
    }
    timed_actuator *self = imp_part_create(world, sizeof *self, clear_timed);
    if (!self) {
        return IMPEL_NO_MEMORY;
    }
    self->desc = options;
    self->timers = options.share ? imp_part_hold(&options.share->part)
                                 : imp_part_create(world, sizeof(impel_timers), imp_timers_clear);
    impel_actuator actuator = {.name = options.name,
                               .signature = options.signature,
                               .start = start_timed,
                               .abort = abort_timed};
    status = self->timers ? imp_part_bind_actuator(&self->part, actuator, options.log, options.user)
                          : IMPEL_NO_MEMORY;
    if (status == IMPEL_OK && out) {
        *out = self->timers;
    }
    imp_part_release(self);
    return status;
}
