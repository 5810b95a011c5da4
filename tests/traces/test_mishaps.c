/* A recording meets a full disk, a stalled one, a killed process and a lack of memory. */
#define _POSIX_C_SOURCE 200809L

#include "tracing.h"

#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { VICTIM_TICKS = 1000, TICKS_IN_HALF_A_SECOND = 31 };

extern char **environ;

static char *this_program;

/* A loop's write fails in its own time. */
static void tick_until_notice(game *g)
{
    while (!strstr(tick(g), "notice")) {
        sched_yield();
    }
}

static void a_full_disk_stops_the_recording_and_not_the_game(game *g)
{
    if (access("/dev/full", W_OK) != 0) {
        skip();
    }
    expect_ok(g, impel_record_start(g->world, "/dev/full"));
    start_agent(g, "initial_tree { with (persistent) act win(); }");
    tick_until_notice(g);
    expect_part(g->message_text.chars, "/dev/full: note: the recording has stopped: ");
    expect_part(g->message_text.chars, "space left");
    expect_tick(g, "start win");
    expect_status(g, impel_record_stop(g->world), IMPEL_IO_ERROR);
    expect_tick(g, "start win");

    restart(g, (impel_world_desc){0});
    expect_ok(g, impel_record_start(g->world, "/dev/full"));
    destroy_world(g);
    expect_log(g, "notice");
}

static void *read_to_the_end(void *descriptor)
{
    static char chunk[1 << 16];
    while (read(*(int *)descriptor, chunk, sizeof chunk) > 0) {
    }
    return NULL;
}

/* Nothing reads the pipe until the ticks are over. */
static void a_stalled_disk_holds_up_no_tick_and_its_backlog_is_bounded(game *g)
{
    int ends[2];
    char path[32];
    assert_int_equal(pipe(ends), 0);
    snprintf(path, sizeof path, "/dev/fd/%d", ends[1]);
    expect_ok(g, impel_record_start(g->world, path));
    close(ends[1]);
    start_agent(g, "String s = \"x\"; register act send(String) with Finish;"
                   "initial_tree { sequential {"
                   "    mental_act { for (int i = 0; i < 20; i++) { s += s; } }"
                   "    with (persistent) act send(s); } }");
    for (int i = 0; i < 200 && g->message.kind != IMPEL_MESSAGE_NOTICE; i++) {
        tick(g);
    }
    pthread_t reader;
    assert_int_equal(pthread_create(&reader, NULL, read_to_the_end, &ends[0]), 0);
    impel_status status = impel_record_stop(g->world);
    pthread_join(reader, NULL);
    close(ends[0]);
    assert_int_equal(status, IMPEL_IO_ERROR);
    expect_part(g->message_text.chars, "the disk has fallen");
}

/* Inline it kills itself. With a loop it hangs, and waits to be killed. */
static int be_the_victim(impel_mode mode, const char *path)
{
    impel_world *world = NULL;
    impel_source source = {"a.abl", "behaving_entity A { initial_tree { wait 60s; } }", 0};
    if (impel_world_create(OPTIONS(impel_world_desc, .mode = mode), &world) != IMPEL_OK ||
        impel_record_start(world, path) != IMPEL_OK ||
        impel_load(world, &source, 1, NULL) != IMPEL_OK ||
        impel_spawn(world, NULL, NULL) != IMPEL_OK) {
        return 1;
    }
    for (int i = 0; i < VICTIM_TICKS; i++) {
        impel_tick(world, TICK);
    }
    impel_sync(world);
    if (mode == IMPEL_MODE_INLINE) {
        raise(SIGKILL);
    }
    alarm(100);
    return pause();
}

static void a_killed_game_leaves_a_trace_that_replays(game *g)
{
    write_trace("", 0);
    char mode[] = {(char)('0' + g->mode), '\0'};
    char *arguments[] = {this_program, mode, (char *)trace_path(), NULL};
    pid_t victim;
    int status = 0;
    assert_int_equal(posix_spawn(&victim, this_program, NULL, NULL, arguments, environ), 0);
    while (waitpid(victim, &status, WNOHANG) == 0) {
        if (replay(g)->last_tick == VICTIM_TICKS - 1) {
            kill(victim, SIGKILL);
        }
    }
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    const replayed *result = replay(g);
    assert_int_equal(result->status, IMPEL_OK);
    expect_part(result->warnings.chars, "cut short");
    assert_in_range(result->last_tick, VICTIM_TICKS - TICKS_IN_HALF_A_SECOND, VICTIM_TICKS - 1);
}

/* Whatever fails, a trace that is written agrees with what the agents did. */
static void any_allocation_may_fail_in_a_recording(game *g)
{
    bool was_refused = true;
    for (size_t number = 1; was_refused; number++) {
        restart(g, (impel_world_desc){0});
        start_agent(g, "initial_tree { with (persistent) act win(); }");
        write_trace("", 0);
        refuse_request(g, number);
        impel_record_start(g->world, trace_path());
        for (int i = 0; i < 3; i++) {
            impel_tick(g->world, TICK);
        }
        impel_status stopped = impel_record_stop(g->world);
        impel_sync(g->world); /* the loop shares the heap that the replay is measured on */
        was_refused = heap_requests(&g->heap) >= g->heap.refuse_from;
        refuse_request(g, 0);
        const replayed *result = replay(g);
        assert_int_equal(result->status, IMPEL_OK);
        assert_int_equal(stopped == IMPEL_OK, result->warnings.length == 0);
    }
}

static void any_allocation_may_fail_in_a_replay(game *g)
{
    const char *kept = read_trace(VERSION_1_TRACE);
    write_trace(kept, strlen(kept));
    expect_replay_to_survive_any_refusal(g);
}

int main(int argc, char **argv)
{
    if (argc == 3) {
        return be_the_victim((impel_mode)(argv[1][0] - '0'), argv[2]);
    }
    this_program = argv[0];
    const game_test in_each_mode[] = {
        TEST(a_full_disk_stops_the_recording_and_not_the_game),
        TEST(a_killed_game_leaves_a_trace_that_replays),
        TEST(any_allocation_may_fail_in_a_recording),
    };
    return run_in_each_mode(in_each_mode, COUNT_OF(in_each_mode)) +
           run_in_mode(IMPEL_MODE_LOCKSTEP,
                       &TEST(a_stalled_disk_holds_up_no_tick_and_its_backlog_is_bounded), 1) +
           run_in_mode(IMPEL_MODE_INLINE, &TEST(any_allocation_may_fail_in_a_replay), 1);
}
