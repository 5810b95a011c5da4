/* The crowd, with a snapshot and a rollback in every tick, and a save and a restore in some. They
 * must change nothing, so the checksum is the crowd's. */
#include "workloads.h"

enum { TICKS_BETWEEN_SAVES = 20 };

typedef struct stopwatch {
    clock_t total;
    int laps;
} stopwatch;

typedef struct costs {
    stopwatch tick, snapshot, rollback, save, restore;
    size_t save_bytes;
} costs;

/* Returns the start of the next lap. */
static clock_t lap(stopwatch *self, clock_t started)
{
    clock_t now = clock();
    self->total += now - started;
    self->laps++;
    return now;
}

static double microseconds(stopwatch measured)
{
    return (double)measured.total * 1e6 / CLOCKS_PER_SEC / measured.laps;
}

static void *find_body(const impel_restored_agent *agent, void *user)
{
    crowd *game = user;
    return &game->bodies[agent->id.slot];
}

static void save_and_restore(impel_world *world, crowd *game, costs *spent)
{
    impel_bytes saved;
    clock_t started = clock();
    check(world, impel_save(world, NULL, &saved));
    started = lap(&spent->save, started);
    impel_restore_desc desc = {.size = sizeof desc,
                               .bytes = saved.data,
                               .length = saved.length,
                               .user = game,
                               .on_agent = find_body};
    check(world, impel_restore(world, &desc));
    lap(&spent->restore, started);
    spent->save_bytes = saved.length;
    impel_bytes_free(&saved);
}

void play_saves(impel_world *world, trial asked)
{
    crowd game = crowd_create(asked);
    costs spent = {0};
    impel_snapshot *snapshot;
    attach_chasers(world, &game);
    check(world, impel_snapshot_create(world, &snapshot));
    while (crowd_begin_tick(&game)) {
        clock_t started = clock();
        play_tick(world, game.tick);
        started = lap(&spent.tick, started);
        check(world, impel_snapshot_take(world, snapshot));
        started = lap(&spent.snapshot, started);
        check(world, impel_rollback(world, snapshot));
        lap(&spent.rollback, started);
        crowd_end_tick(&game);
        if ((asked.ticks - game.tick) % TICKS_BETWEEN_SAVES == 0) {
            save_and_restore(world, &game, &spent);
        }
    }
    crowd_finish(&game);
    printf("tick_us=%.0f snapshot_us=%.0f rollback_us=%.0f save_us=%.0f restore_us=%.0f "
           "snapshot_bytes=%zu save_bytes=%zu\n",
           microseconds(spent.tick), microseconds(spent.snapshot), microseconds(spent.rollback),
           microseconds(spent.save), microseconds(spent.restore), impel_snapshot_size(snapshot),
           spent.save_bytes);
}
