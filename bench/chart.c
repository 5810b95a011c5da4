/* One SCXML chart with two regions and a history, given a cycle of sixteen events in each tick. */
#include "workloads.h"

static const char *const cycle[] = {"faster", "step", "jump",  "see",  "step", "land",
                                    "faster", "step", "noise", "jump", "step", "lose",
                                    "land",   "step", "halt",  "step"};

static const char *const states[] = {"npc",  "body",   "ground", "stand", "walk", "run",
                                     "air",  "rise",   "fall",   "mind",  "calm", "patrol",
                                     "rest", "combat", "aim",    "shoot"};

enum { CYCLE_LENGTH = sizeof cycle / sizeof *cycle, STATE_COUNT = sizeof states / sizeof *states };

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
        self->trial.checksum = self->trial.checksum * 31 + index_of(self, change->state) + 1;
        self->trial.acts++;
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
