/* Groups of three, each of which enters a joint goal in one tick and leaves it in the next. */
#include "workloads.h"

static const char *const crew[] = {"Foreman", "Porter", "Porter"};

enum { CREW_SIZE = sizeof crew / sizeof *crew };

typedef struct yard {
    trial trial;
    int tick;
    impel_agent_id *workers;
} yard;

static impel_outcome lift(const impel_act *act, void *user)
{
    yard *self = user;
    const impel_agent_id *worker = act->agent_user;
    trial_record(&self->trial, self->tick, worker - self->workers, (uint32_t)act->args[0].as.i);
    return IMPEL_SUCCESS;
}

static void spawn_crew(impel_world *world, impel_agent_id *workers)
{
    impel_group_id group;
    check(world, impel_group_create(world, NULL, &group));
    for (size_t i = 0; i < CREW_SIZE; i++) {
        impel_agent_desc worker = {
            .size = sizeof worker, .entity = crew[i], .user = &workers[i], .group = group};
        check(world, impel_spawn(world, &worker, &workers[i]));
    }
}

void play_teams(impel_world *world, trial asked)
{
    yard self = {.trial = asked,
                 .workers = allocate(asked.count * CREW_SIZE, sizeof(impel_agent_id))};
    impel_actuator arms = {.size = sizeof arms, .name = "lift", .start = lift, .user = &self};
    check(world, impel_bind_actuator(world, &arms));
    check(world, impel_load_file(world, IMPEL_BENCH_DIR "/teams.abl"));
    for (int team = 0; team < asked.count; team++) {
        spawn_crew(world, self.workers + team * CREW_SIZE);
    }

    self.trial.started = clock();
    for (; self.tick < asked.ticks; self.tick++) {
        play_tick(world, self.tick);
    }
    trial_report(&self.trial, self.trial.count);
    free(self.workers);
}
