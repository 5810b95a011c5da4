/* Takes a world through its life at N and at ten times N, in each dimension, and prints how much
 * dearer a unit of work has become. Near 1 is as it should be, and near 10 is a cliff. */
#include "cliffs.h"

typedef enum phase { LOAD, START, RUN, SAVE, RESTORE, RELOAD, END, PHASE_COUNT } phase;

static const char *const phase_names[PHASE_COUNT] = {"load",    "start",  "run", "save",
                                                     "restore", "reload", "end"};

enum { GROWTH = 10, ROUNDS = 3 };

/* Too short to be timed, or to matter. */
static const double NEGLIGIBLE_NS = 200e3;

/* The least that each phase has taken in any round. */
typedef struct timing {
    double nanoseconds[PHASE_COUNT], units[PHASE_COUNT];
    clock_t lap_start;
} timing;

static void lap(timing *self, phase ended, double units)
{
    double spent = (double)(clock() - self->lap_start) * 1e9 / CLOCKS_PER_SEC;
    if (self->units[ended] == 0 || spent < self->nanoseconds[ended]) {
        self->nanoseconds[ended] = spent;
    }
    self->units[ended] = units;
    self->lap_start = clock();
}

static double unit_cost(const timing *self, phase measured)
{
    return self->nanoseconds[measured] / self->units[measured];
}

static void stop_at_fault(const impel_message *message, void *user)
{
    (void)user;
    if (message->kind != IMPEL_MESSAGE_WARNING) {
        fprintf(stderr, "impel-bench: %s\n", message->text);
        exit(1);
    }
}

static void start(probe *self, const dimension *way)
{
    bind_game(self);
    if (way->before_spawning) {
        way->before_spawning(self);
    }
    impel_group_id group = {0};
    for (int id = 0; id < self->agent_count; id++) {
        if (way->cast == PAIRS && id % 2 == 0) {
            check(self->world, impel_group_create(self->world, NULL, &group));
        }
        spawn_probe(self, id, group);
    }
    if (way->after_spawning) {
        way->after_spawning(self);
    }
    play_tick(self->world, self->tick++);
}

/* Exits unless the agents do just what the pace says. */
static void advance(probe *self, const dimension *way)
{
    uint64_t before = self->trial.acts;
    int expected = way->pace == EACH ? self->trial.count : 1;
    if (way->before_tick) {
        way->before_tick(self);
    }
    play_tick(self->world, self->tick++);
    if (self->trial.acts - before != (uint64_t)expected) {
        fprintf(stderr, "impel-bench: %s: tick %d had %" PRIu64 " acts, not %d\n", way->name,
                self->tick - 1, self->trial.acts - before, expected);
        exit(1);
    }
}

/* Returns the units of work done, which are no fewer than the trial's ticks. */
static int run(probe *self, const dimension *way)
{
    int units = 0;
    for (; units < self->trial.ticks; units += way->pace == ONE ? 1 : self->trial.count) {
        advance(self, way);
    }
    return units;
}

static impel_resumption continue_act(const impel_act *act, impel_act_id saved_id, void *user)
{
    (void)saved_id;
    probe *self = user;
    self->held[act->id.slot] = act->id;
    return IMPEL_RESUMPTION_CONTINUE;
}

/* Restoring and reloading each include a tick, for what they leave to be done then. Returns the
 * checksum. */
static uint32_t live(const dimension *way, trial asked, timing *spent)
{
    int n = asked.count;
    const char *section = way->program ? way->program : way->name;
    char *first = write_program(section, n, "");
    char *edited = write_program(section, n, "const int EDITED = 1;");
    probe self = {.trial = asked,
                  .agent_count = way->cast == PAIRS   ? 2 * n
                                 : way->cast == CROWD ? n
                                                      : 1,
                  .agents = allocate(2 * n, sizeof *self.agents),
                  .held = allocate(2 * n, sizeof *self.held),
                  .goals = allocate(n, sizeof *self.goals)};
    impel_world_desc options = {.size = sizeof options,
                                .mode = IMPEL_MODE_INLINE,
                                .step_budget = UINT32_MAX,
                                .on_message = stop_at_fault};
    check(NULL, impel_world_create(&options, &self.world));
    impel_world *world = self.world;
    impel_program_id program;
    impel_bytes saved;

    spent->lap_start = clock();
    check(world, impel_load(world, &(impel_source){way->name, first, 0}, 1, &program));
    lap(spent, LOAD, n);
    start(&self, way);
    lap(spent, START, n);
    lap(spent, RUN, run(&self, way));
    check(world, impel_save(world, NULL, &saved));
    lap(spent, SAVE, n);
    impel_restore_desc desc = {.size = sizeof desc,
                               .bytes = saved.data,
                               .length = saved.length,
                               .user = &self,
                               .on_act = continue_act};
    check(world, impel_restore(world, &desc));
    advance(&self, way);
    lap(spent, RESTORE, n);
    check(world, impel_reload(world, program, &(impel_source){way->name, edited, 0}, 1));
    advance(&self, way);
    lap(spent, RELOAD, n);
    impel_world_destroy(world);
    lap(spent, END, n);

    impel_bytes_free(&saved);
    free(self.goals);
    free(self.held);
    free(self.agents);
    free(edited);
    free(first);
    return self.trial.checksum;
}

/* Prints a row, and returns the checksum. */
static uint32_t measure(const dimension *way, trial asked)
{
    trial small = asked;
    small.count = way->divisor ? (asked.count + way->divisor - 1) / way->divisor : asked.count;
    trial large = small;
    large.count *= GROWTH;
    timing before = {0};
    timing after = {0};
    uint32_t checksum = 0;
    for (int round = 0; round < ROUNDS; round++) {
        checksum = live(way, small, &before);
        checksum += live(way, large, &after);
    }
    printf("%-15s %6d", way->name, large.count);
    for (phase each = LOAD; each < PHASE_COUNT; each++) {
        if (after.nanoseconds[each] < NEGLIGIBLE_NS || before.nanoseconds[each] == 0) {
            printf(" %7s", "-");
        } else {
            printf(" %7.1f", unit_cost(&after, each) / unit_cost(&before, each));
        }
    }
    printf(" %8.0f  %s\n", unit_cost(&after, RUN), way->meaning);
    fflush(stdout);
    return checksum;
}

static const dimension *find_dimension(const char *name)
{
    for (size_t i = 0; i < dimension_count; i++) {
        if (strcmp(dimensions[i].name, name) == 0) {
            return &dimensions[i];
        }
    }
    fprintf(stderr, "impel-bench: there is no dimension '%s', only:", name);
    for (size_t i = 0; i < dimension_count; i++) {
        fprintf(stderr, " %s", dimensions[i].name);
    }
    fputc('\n', stderr);
    exit(2);
}

void find_cliffs(trial asked, char **names, size_t name_count)
{
    uint32_t checksum = 0;
    printf("%-15s %6s", "", "10 N");
    for (phase each = LOAD; each < PHASE_COUNT; each++) {
        printf(" %7s", phase_names[each]);
    }
    printf(" %8s  %s\n", "run, ns", "N is the number of");
    for (size_t i = 0; i < (name_count ? name_count : dimension_count); i++) {
        checksum += measure(name_count ? find_dimension(names[i]) : &dimensions[i], asked);
    }
    printf("checksum=%08" PRIx32 "\n", checksum);
}
