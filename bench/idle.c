#include "idle_game.h"
#include "workloads.h"

typedef struct post {
    int32_t alarm;
} post;

typedef struct garrison {
    trial trial;
    int tick;
    impel_agent_id *guards;
    impel_layout_id posts;
} garrison;

static void set_alarm(impel_world *world, const garrison *self, impel_agent_id guard, int level)
{
    check(world, impel_wme_put(world, impel_agent_memory(guard), self->posts, &(post){level}));
}

static impel_outcome respond(const impel_act *act, void *user)
{
    garrison *self = user;
    const impel_agent_id *guard = act->agent_user;
    trial_record(&self->trial, self->tick, guard - self->guards, (uint32_t)act->args[0].as.i);
    set_alarm(act->world, self, act->agent, 0);
    return IMPEL_SUCCESS;
}

static void set_up(impel_world *world, garrison *self)
{
    impel_actuator responder = {.size = sizeof responder,
                                .name = "Respond",
                                .start = respond,
                                .user = self,
                                .instant = true};
    impel_sensor pushed = {.size = sizeof pushed, .name = "Post"};
    impel_layout_desc posts = {.size = sizeof posts, .type = "Post", .struct_size = sizeof(post)};
    check(world, impel_bind_actuator(world, &responder));
    check(world, impel_bind_sensor(world, &pushed));
    check(world, impel_load_file(world, IMPEL_BENCH_DIR "/idle.abl"));
    check(world, impel_layout_create(world, &posts, &self->posts));
    for (int i = 0; i < self->trial.count; i++) {
        impel_agent_desc guard = {.size = sizeof guard, .user = &self->guards[i]};
        check(world, impel_spawn(world, &guard, &self->guards[i]));
        set_alarm(world, self, self->guards[i], 0);
    }
    play_tick(world, 0);
}

void play_idle(impel_world *world, trial asked)
{
    garrison self = {.trial = asked, .guards = allocate(asked.count, sizeof *self.guards)};
    set_up(world, &self);
    self.trial.agents = asked.count;
    for (; trial_begin_tick(&self.trial, self.tick); self.tick++) {
        for (int level = 1; level <= alarms_per_tick(&asked); level++) {
            set_alarm(world, &self, self.guards[alarmed_guard(&asked, self.tick, level)], level);
        }
        play_tick(world, self.tick + 1);
    }
    trial_report(&self.trial, 1);
    free(self.guards);
}
