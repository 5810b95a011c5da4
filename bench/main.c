#include "workloads.h"

static const struct {
    const char *name;
    void (*play)(impel_world *world, trial asked);
} workloads[] = {{"crowd", play_crowd},  {"idle", play_idle},   {"match", play_match},
                 {"chart", play_chart},  {"teams", play_teams}, {"saves", play_saves},
                 {"flight", play_flight}};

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

int main(int argc, char **argv)
{
    for (size_t i = 0; i < sizeof workloads / sizeof *workloads; i++) {
        trial asked;
        if (trial_parse(&asked, workloads[i].name, argc, argv) &&
            (workloads[i].play != play_chart || asked.count == 1)) {
            impel_world *world;
            tally heap = {0};
            impel_world_desc options = {.size = sizeof options,
                                        .mode = IMPEL_MODE_INLINE,
                                        .allocator = {tally_reallocate, &heap}};
            asked.heap = &heap;
            check(NULL, impel_world_create(&options, &world));
            workloads[i].play(world, asked);
            impel_world_destroy(world);
            return 0;
        }
    }
    fputs("usage: impel-bench crowd CHASERS TICKS\n"
          "       impel-bench idle GUARDS TICKS\n"
          "       impel-bench match UNITS TICKS\n"
          "       impel-bench chart 1 EVENTS\n"
          "       impel-bench teams TEAMS TICKS\n"
          "       impel-bench saves CHASERS TICKS\n"
          "       impel-bench flight CHASERS TICKS\n",
          stderr);
    return 2;
}
