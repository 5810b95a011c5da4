#include "workloads.h"

typedef struct workload {
    const char *name, *arguments;
    void (*play)(impel_world *world, trial asked);
    impel_mode mode;
} workload;

static const workload workloads[] = {
    {"crowd", "CHASERS TICKS", play_crowd, IMPEL_MODE_INLINE},
    {"idle", "GUARDS TICKS", play_idle, IMPEL_MODE_INLINE},
    {"match", "UNITS TICKS", play_match, IMPEL_MODE_INLINE},
    {"chart", "1 EVENTS", play_chart, IMPEL_MODE_INLINE},
    {"teams", "TEAMS TICKS", play_teams, IMPEL_MODE_INLINE},
    {"saves", "CHASERS TICKS", play_saves, IMPEL_MODE_INLINE},
    {"flight", "CHASERS TICKS", play_flight, IMPEL_MODE_INLINE},
    {"lockstep", "CHASERS TICKS", play_thread, IMPEL_MODE_LOCKSTEP},
    {"async", "CHASERS TICKS", play_thread, IMPEL_MODE_ASYNC},
};

enum { WORKLOAD_COUNT = sizeof workloads / sizeof *workloads, TRIAL_ARGUMENTS = 4 };

void check(impel_world *world, impel_status status)
{
    if (status != IMPEL_OK) {
        fprintf(stderr, "impel-bench: %s\n",
                world ? impel_last_error(world) : impel_status_text(status));
        exit(1);
    }
}

void play_tick(impel_world *world, int tick)
{
    check(world, impel_tick(world, tick == 0 ? 0 : IMPEL_MS(TICK_MS)));
}

static void play(const workload *chosen, trial asked)
{
    tally heap = {0};
    impel_world *world;
    impel_world_desc options = {.size = sizeof options, .mode = chosen->mode};
    if (chosen->mode == IMPEL_MODE_INLINE) {
        options.allocator = (impel_allocator){tally_reallocate, &heap};
        asked.heap = &heap;
    }
    check(NULL, impel_world_create(&options, &world));
    chosen->play(world, asked);
    impel_world_destroy(world);
}

int main(int argc, char **argv)
{
    trial asked;
    for (const workload *each = workloads; each < workloads + WORKLOAD_COUNT; each++) {
        if (trial_parse(&asked, each->name, argc, argv) &&
            (each->play != play_chart || asked.count == 1)) {
            play(each, asked);
            return 0;
        }
    }
    if (argc >= TRIAL_ARGUMENTS && trial_parse(&asked, "cliffs", TRIAL_ARGUMENTS, argv)) {
        find_cliffs(asked, argv + TRIAL_ARGUMENTS, (size_t)argc - TRIAL_ARGUMENTS);
        return 0;
    }
    fputs("usage: impel-bench cliffs N UNITS_OF_WORK [DIMENSION...]\n", stderr);
    for (const workload *each = workloads; each < workloads + WORKLOAD_COUNT; each++) {
        fprintf(stderr, "       impel-bench %s %s\n", each->name, each->arguments);
    }
    return 2;
}
