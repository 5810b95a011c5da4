#include "chart_game.h"
#include "workloads.h"

enum { PLACES = 1024 };

/* The world's own pointer to each name stays the same, so it serves as a key. */
typedef struct observer {
    trial trial;
    struct known_state {
        const char *name;
        uint32_t index;
    } known[PLACES];
} observer;

static uint32_t index_of(observer *self, const char *state)
{
    struct known_state *known = &self->known[(uintptr_t)state % PLACES];
    if (known->name != state) {
        *known = (struct known_state){state, 0};
        while (known->index < STATE_COUNT && strcmp(states[known->index], state) != 0) {
            known->index++;
        }
    }
    return known->index;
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
        for (int i = 0; i < CYCLE_LENGTH && sent < asked.ticks; i++, sent++) {
            check(world, impel_send(world, agent, cycle[i], NULL, 0));
        }
        play_tick(world, sent);
    }
    trial_report(&self.trial, self.trial.count);
    check(world, impel_on_state(world, NULL, NULL));
}
