#include "chart_game.h"
#include "workloads.h"

typedef struct observer {
    trial trial;
    const char *known[STATE_COUNT]; /* the world's own pointer to each name */
} observer;

static uint32_t index_of(observer *self, const char *state)
{
    for (uint32_t i = 0; i < STATE_COUNT; i++) {
        if (self->known[i] == state || (!self->known[i] && strcmp(states[i], state) == 0)) {
            self->known[i] = state;
            return i;
        }
    }
    return STATE_COUNT;
}

static void note_entry(const impel_state_change *change, void *user)
{
    observer *self = user;
    if (change->entered) {
        record_entry(&self->trial, index_of(self, change->state));
    }
}

void play_chart(impel_world *world, trial asked)
{
    observer self = {.trial = asked};
    impel_agent_id agent;
    check(world, impel_on_state(world, note_entry, &self));
    check(world, impel_load_file(world, IMPEL_BENCH_DIR "/chart.scxml"));
    check(world, impel_spawn(world, NULL, &agent));
    play_tick(world, 0);

    self.trial.started = clock();
    for (int sent = 0; sent < asked.ticks;) {
        check(world, impel_send(world, agent, cycle[sent % CYCLE_LENGTH], NULL, 0));
        if (++sent % CYCLE_LENGTH == 0 || sent == asked.ticks) {
            play_tick(world, sent);
        }
    }
    trial_report(&self.trial, self.trial.count);
    check(world, impel_on_state(world, NULL, NULL));
}
