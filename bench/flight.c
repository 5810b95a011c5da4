/* The crowd under a flight recorder that keeps 10 s, which is written out at the end. It must
 * change nothing, so the checksum is the crowd's. */
#include "workloads.h"

#define TRACE_PATH "impel-bench-flight.jsonl"

static double microseconds(clock_t ticks)
{
    return (double)ticks * 1e6 / CLOCKS_PER_SEC;
}

void play_flight(impel_world *world, trial asked)
{
    crowd game = crowd_create(asked);
    clock_t slowest = 0;
    size_t most_bytes = 0;
    attach_chasers(world, &game);
    impel_flight_desc desc = {.size = sizeof desc, .byte_limit = SIZE_MAX};
    check(world, impel_flight_start(world, &desc));
    while (crowd_begin_tick(&game)) {
        clock_t started = clock();
        play_tick(world, game.tick);
        clock_t spent = clock() - started;
        size_t bytes = impel_flight_size(world);
        slowest = spent > slowest && game.tick > 0 ? spent : slowest;
        most_bytes = bytes > most_bytes ? bytes : most_bytes;
        crowd_end_tick(&game);
    }
    crowd_finish(&game);
    clock_t started = clock();
    check(world, impel_flight_write(world, TRACE_PATH));
    printf("slowest_tick_us=%.0f most_bytes=%zu write_us=%.0f\n", microseconds(slowest), most_bytes,
           microseconds(clock() - started));
    (void)remove(TRACE_PATH);
}
