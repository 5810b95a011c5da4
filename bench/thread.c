/* What the crowd costs the game's thread, when the agents think on the loop while the game renders.
 *
 * The chasers' bodies move whenever their acts have been delivered. So the checksum is the crowd's,
 * unless an async loop has been too slow for a frame. */
#include "workloads.h"

typedef struct session {
    crowd game;
    int32_t frame, echoed; /* the present frame, and the first that no act has yet answered */
    double *delays;        /* for each frame, the frames until an act answered it */
    double moving;         /* the time that the bodies took to move in this frame */
} session;

static double wall_microseconds(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static void render_until(double end)
{
    while (wall_microseconds() < end) {
    }
}

static void sense_frame(const impel_sensing *sensing, void *user)
{
    const session *self = user;
    impel_report(sensing, &self->frame, sizeof self->frame);
}

/* It answers the frames that were skipped too. */
static impel_outcome echo(const impel_act *act, void *user)
{
    session *self = user;
    for (; self->echoed <= act->args[0].as.i; self->echoed++) {
        self->delays[self->echoed] = self->frame - self->echoed;
    }
    return IMPEL_SUCCESS;
}

static void move_bodies(impel_world *world, void *user)
{
    (void)world;
    session *self = user;
    double started = wall_microseconds();
    crowd_end_tick(&self->game);
    crowd_begin_tick(&self->game);
    self->moving = wall_microseconds() - started;
}

static void attach_echo(impel_world *world, session *self)
{
    impel_sensor sensor = {
        .size = sizeof sensor, .name = "Frame", .sense = sense_frame, .user = self};
    impel_actuator actuator = {
        .size = sizeof actuator, .name = "echo", .start = echo, .user = self};
    impel_agent_desc desc = {.size = sizeof desc, .entity = "Echo"};
    check(world, impel_bind_sensor(world, &sensor));
    check(world, impel_bind_actuator(world, &actuator));
    check(world, impel_load_file(world, IMPEL_BENCH_DIR "/thread.abl"));
    check(world, impel_spawn(world, &desc, NULL));
}

static void sense_directly(const body *self, point *into)
{
    *into = self->at;
}

/* A callback is too short to be timed by itself. So this times a tick's worth of what they do, on
 * another crowd, by calls that the compiler cannot leave out. */
static double time_callbacks(crowd *copy)
{
    void (*volatile sense)(const body *, point *) = sense_directly;
    void (*volatile move)(crowd *, body *, int) = crowd_move;
    double started = wall_microseconds();
    point sensed;
    for (int id = 0; id < copy->trial.count; id++) {
        sense(&copy->bodies[id], &sensed);
    }
    for (int id = 0; id < copy->trial.count; id++) {
        move(copy, &copy->bodies[id], STAY);
    }
    return wall_microseconds() - started;
}

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Prints the median and the worst, and frees the samples. The first frame does not count. */
static void report(const char *name, double *samples, int count)
{
    qsort(samples + 1, (size_t)count - 1, sizeof *samples, by_value);
    printf(" median_%s=%.0f worst_%s=%.0f", name, samples[count / 2], name, samples[count - 1]);
    free(samples);
}

void play_thread(impel_world *world, trial asked)
{
    session self = {.game = crowd_create(asked), .delays = allocate(asked.ticks, sizeof(double))};
    crowd copy = crowd_create(asked);
    double *ticks = allocate(asked.ticks, sizeof(double));
    double *callbacks = allocate(asked.ticks, sizeof(double));
    attach_chasers(world, &self.game);
    attach_echo(world, &self);
    check(world, impel_on_rest(world, move_bodies, &self));
    crowd_begin_tick(&self.game);
    play_tick(world, 0);
    check(world, impel_sync(world)); /* spawning is part of loading the level */

    for (self.frame = 1; self.frame < asked.ticks; self.frame++) {
        self.moving = 0;
        double started = wall_microseconds();
        play_tick(world, self.frame);
        ticks[self.frame] = wall_microseconds() - started - self.moving;
        callbacks[self.frame] = time_callbacks(&copy);
        render_until(started + TICK_MS * 1e3);
    }
    check(world, impel_sync(world));
    check(world, impel_on_rest(world, NULL, NULL));

    printf("workload=%s n=%d ticks=%d checksum=%08" PRIx32 " skipped_ticks=%d", asked.workload,
           asked.count, asked.ticks, self.game.trial.checksum, asked.ticks - self.game.tick);
    report("tick_us", ticks, asked.ticks);
    report("callbacks_us", callbacks, asked.ticks);
    report("delay_ticks", self.delays, asked.ticks);
    putchar('\n');
    free(copy.bodies);
    free(self.game.bodies);
}
