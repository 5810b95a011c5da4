/* Saves as files: opened by another process, kept from version 1, and never half written. */
#define _XOPEN_SOURCE 700

#include "saves.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static char *own_path;
static char folder[] = "/tmp/impel-saves-XXXXXX";
static char path[sizeof folder + 16], other_path[sizeof folder + 16];
static saved_game saved, again;

static impel_status restore_file(game *g, const char *from)
{
    impel_restore_desc desc = going_on();
    desc.path = from;
    return restore_with(g, &(saved_game){0}, desc);
}

/* In another process. */

static void load_sleeper(game *g)
{
    load_agent(g, "initial_tree { sequential { wait 1s; act say(\"awake\"); } }");
}

static void load_timer(game *g)
{
    load(g, SCXML_TAG "datamodel='null' name='Agent'><state id='lit'>"
                      "<onentry><send event='bang' delay='1s'/></onentry>"
                      "<transition event='bang' target='over'/></state><state id='over'/></scxml>");
}

static void load_trebuchet(game *g)
{
    expect_ok(
        g, impel_bind_actuator(g->world, OPTIONS(impel_actuator, .name = "*", .user = g,
                                                 .start = start_and_hold, .abort = abort_at_once)));
    expect_ok(g, impel_load_file(g->world, IMPEL_SOURCE_DIR "/agents/trebuchet.abl"));
}

static void load_worker(game *g)
{
    load_agent(g, "conflict work rest;"
                  "sequential behavior work() { act say(\"begins\"); act a(); }"
                  "sequential behavior rest() { wait 900ms; }"
                  "initial_tree { subgoal work();"
                  "    sequential { wait 100ms; with (priority 9) subgoal rest(); } }");
}

static void (*const programs[])(game *g) = {load_sleeper, load_timer, load_trebuchet, load_worker};

/* Prints "600 ms: awake" for each tick that logs anything. */
static int play_on_in_this_process(size_t program, const char *from)
{
    static game g = {.mode = IMPEL_MODE_INLINE};
    heap_init(&g.heap);
    restart(&g, (impel_world_desc){0});
    programs[program](&g);
    expect_ok(&g, impel_on_state(g.world, log_state, &g));
    expect_ok(&g, restore_file(&g, from));
    for (int elapsed = 1; elapsed <= 3000; elapsed++) {
        if (*advance(&g, IMPEL_MS(1))) {
            printf("%d ms: %s\n", elapsed, g.answer.chars);
        }
    }
    destroy_world(&g);
    return 0;
}

static const char *play_on_in_another_process(game *g, void (*loader)(game *g))
{
    char number[] = "0";
    while (programs[number[0] - '0'] != loader) {
        number[0]++;
    }
    expect_ok(g, impel_save_file(g->world, NULL, path));
    destroy_world(g);
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t child = fork();
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        execv(own_path, (char *[]){own_path, number, path, NULL});
        _exit(1);
    }
    close(ends[1]);
    int status = 1;
    waitpid(child, &status, 0);
    ssize_t size = read(ends[0], g->answer.chars, sizeof g->answer.chars - 1);
    close(ends[0]);
    assert_int_equal(status, 0);
    g->answer.chars[size > 0 ? size : 0] = '\0';
    return g->answer.chars;
}

static void begin(game *g, void (*loader)(game *g))
{
    loader(g);
    spawn(g, NULL, NULL);
    advance(g, 0);
}

static void wait_of_a_second_ends_600_ms_later(game *g)
{
    begin(g, load_sleeper);
    advance(g, IMPEL_MS(400));
    assert_string_equal(play_on_in_another_process(g, load_sleeper), "600 ms: awake\n");
}

static void delayed_scxml_event_comes_600_ms_later(game *g)
{
    skip_unless(IMPEL_WITH_EXPAT);
    begin(g, load_timer);
    advance(g, IMPEL_MS(400));
    assert_string_equal(play_on_in_another_process(g, load_timer), "600 ms: -lit; +over on bang\n");
}

static void trebuchet_that_is_half_unpacked_takes_the_other_half(game *g)
{
    begin(g, load_trebuchet);
    send_event(g, "unpack");
    assert_string_equal(advance(g, 0), "start assemble");
    advance(g, IMPEL_MS(2500));
    assert_string_equal(play_on_in_another_process(g, load_trebuchet),
                        "2500 ms: abort assemble; -Packed->Unpacked; +Unpacked\n");
}

static void goal_that_a_conflict_has_suspended_resumes_once(game *g)
{
    begin(g, load_worker);
    assert_string_equal(advance(g, IMPEL_MS(100)), "abort a");
    advance(g, IMPEL_MS(300));
    assert_string_equal(play_on_in_another_process(g, load_worker), "600 ms: start a\n");
}

/* Version 1. The files are never to be made again: later releases must open them as they are. */

enum { KEPT_SEED = 1, KEPT_TURNS = 40 };

/* What random play would seldom have all at once. */
static void add_the_rare(game *g, const camp *played)
{
    g->agent = played->agents[2];
    expect_ok(g, patch_agent(g, "patch Mood { Asleep -> Calm after 300ms; }", NULL));
    expect_ok(g, impel_goal_start(g->world, g->agent,
                                  OPTIONS(impel_goal_desc, .name = "errand", .arg_count = 1,
                                          .args = &(impel_value){IMPEL_INT, {.i = 4}},
                                          .on_end = log_goal_end, .user = g),
                                  NULL));
    expect_ok(
        g, impel_patch_apply(g->world,
                             OPTIONS(impel_patch_desc, .entity = "Soldier",
                                     .source.text = "patch Mood { Calm -> Asleep after 400ms; }"),
                             NULL));
    expect_ok(g, impel_agent_set_paused(g->world, played->agents[4], true));
    send_event(g, "nap");
    expect_ok(g, impel_send(g->world, played->agents[4], "Hit", VALUES(impel_int(3))));
}

static void camp_of_version_1_plays_on_as_the_camp_that_it_was_saved_from(game *g)
{
    camp played;
    open_camp(g, &played, KEPT_SEED);
    play_camp(g, &played, KEPT_TURNS - 2);
    spawn(g, "Dancer", NULL);
    play_camp(g, &played, 2);
    add_the_rare(g, &played);
    finish(g, "fade", IMPEL_SUCCESS);
    camp then = played;
    text expected = {0};
    append(&expected, "%s", play_camp(g, &played, 40));

    expect_part(expected.chars, "start bow(Rumor(encore");

    played = then;
    prepare_camp(g, &played);
    expect_ok(g, restore_file(g, SAVES_FOLDER "camp-1.save"));
    resume_camp(g, &played);
    expect_log(g, "");
    assert_int_equal(impel_now(g->world), KEPT_TURNS * TICK);
    assert_string_equal(play_camp(g, &played, 40), expected.chars);
}

static void chart_of_version_1_keeps_its_data_its_child_and_its_events(game *g)
{
    skip_unless(IMPEL_WITH_DUKTAPE);
    expect_ok(g, impel_load_file(g->world, SAVES_FOLDER "fuse.scxml"));
    expect_ok(g, restore_file(g, SAVES_FOLDER "fuse-1.save"));
    assert_string_equal(advance(g, IMPEL_MS(299)), "");
    assert_string_equal(advance(g, IMPEL_MS(1)), "log hiss");
    assert_string_equal(advance(g, IMPEL_MS(300)), "log 3,two,true,NaN,-Infinity");
}

/* Writing and reading. */

static void write_that_fails_leaves_the_earlier_save(game *g)
{
    begin(g, load_sleeper);
    expect_ok(g, impel_save_file(g->world, NULL, path));
    read_save(path, &saved);
    advance(g, TICK);

    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){saved.size / 2, usual.rlim_max});
    impel_status status = impel_save_file(g->world, NULL, path);
    setrlimit(RLIMIT_FSIZE, &usual);
    expect_status(g, status, IMPEL_IO_ERROR);
    expect_error_part(g, "cannot write the save");

    read_save(path, &again);
    assert_int_equal(again.size, saved.size);
    assert_memory_equal(again.bytes, saved.bytes, saved.size);
    text partial = {0};
    append(&partial, "%s.partial", path);
    assert_int_equal(access(partial.chars, F_OK), -1);
}

static void link_and_mode_of_the_earlier_save_stay(game *g)
{
    begin(g, load_sleeper);
    expect_ok(g, impel_save_file(g->world, NULL, path));
    assert_int_equal(chmod(path, 0600), 0);
    assert_int_equal(symlink(path, other_path), 0);
    advance(g, TICK);
    expect_ok(g, impel_save_file(g->world, NULL, other_path));
    remove(other_path);
    advance(g, TICK);
    expect_ok(g, restore_file(g, path));
    assert_int_equal(impel_now(g->world), TICK);
    struct stat replaced;
    assert_int_equal(stat(path, &replaced), 0);
    assert_int_equal(replaced.st_mode & 0777, 0600);
}

static void name_may_be_as_long_as_any(game *g)
{
    text long_path = {0};
    append(&long_path, "%s/%0255d", folder, 1);
    expect_ok(g, impel_save_file(g->world, NULL, long_path.chars));
    assert_int_equal(remove(long_path.chars), 0);
}

static void file_that_is_missing_or_no_save_is_named(game *g)
{
    expect_status(g, impel_save_file(g->world, NULL, folder), IMPEL_IO_ERROR);
    expect_status(g, impel_save_file(g->world, NULL, ""), IMPEL_IO_ERROR);
    expect_status(g, restore_file(g, folder), IMPEL_IO_ERROR);
    expect_status(g, restore_file(g, other_path), IMPEL_IO_ERROR);
    expect_error_part(g, other_path);
    expect_status(g, restore_file(g, SAVES_FOLDER "camp.abl"), IMPEL_BAD_SAVE);
    expect_error_part(g, "camp.abl: this is not an Impel save");
}

int main(int argc, char **argv)
{
    if (argc == 3) {
        return play_on_in_this_process((size_t)(argv[1][0] - '0'), argv[2]);
    }
    const game_test tests[] = {
        TEST(wait_of_a_second_ends_600_ms_later),
        TEST(delayed_scxml_event_comes_600_ms_later),
        TEST(trebuchet_that_is_half_unpacked_takes_the_other_half),
        TEST(goal_that_a_conflict_has_suspended_resumes_once),
        TEST(camp_of_version_1_plays_on_as_the_camp_that_it_was_saved_from),
        TEST(chart_of_version_1_keeps_its_data_its_child_and_its_events),
        TEST(write_that_fails_leaves_the_earlier_save),
        TEST(link_and_mode_of_the_earlier_save_stay),
        TEST(name_may_be_as_long_as_any),
        TEST(file_that_is_missing_or_no_save_is_named),
    };
    if (!mkdtemp(folder)) {
        return 1;
    }
    own_path = argv[0];
    snprintf(path, sizeof path, "%s/game.save", folder);
    snprintf(other_path, sizeof other_path, "%s/other.save", folder);
    int failures = run_in_each_mode(tests, COUNT_OF(tests));
    free_save(&saved);
    free_save(&again);
    remove(path);
    return failures + (rmdir(folder) != 0);
}
