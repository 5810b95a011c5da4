/* Reloading as files are written. Each test waits for what it expects, however long that takes, and
 * shows that nothing came of a write by what it hears next. */
#define _POSIX_C_SOURCE 200809L

#include "edits.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { PATIENCE_MS = 60000, NAP_MS = 2 };

#define SPEAKER(word)                                                                      \
    "behaving_entity Agent {" STOCK_ACTS "sequential behavior talk() { act say(" word ");" \
    "wait; } initial_tree { subgoal talk(); } }"

#define RESTARTED "reloaded, restarting talk()"

static void write_file(const char *path, const char *contents)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_true(fputs(contents, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

static void write_by_rename(const char *path, const char *contents)
{
    write_file("draft", contents);
    assert_int_equal(rename("draft", path), 0);
}

static void nap(void)
{
    nanosleep(&(struct timespec){.tv_nsec = NAP_MS * 1000000L}, NULL);
}

/* The log of the first tick that has one. */
static const char *await(game *g)
{
    for (int waited = 0; waited < PATIENCE_MS; waited += NAP_MS) {
        const char *log = tick(g);
        if (*log) {
            return log;
        }
        nap();
    }
    return "nothing was noticed";
}

#define expect_soon(g, log) assert_string_equal(await(g), log)

static void watch_speaker(game *g, const char *path, const char *first_word)
{
    skip_unless(IMPEL_WITH_LIBUV);
    expect_ok(g, impel_load(g->world, &(impel_source){.path = path}, 1, &g->program));
    spawn(g, NULL, NULL);
    expect_tick(g, first_word);
    log_reloads(g);
    expect_ok(g, impel_watch(g->world, g->program, true));
}

static void watch_agent(game *g)
{
    write_file("agent.abl", SPEAKER("\"one\""));
    watch_speaker(g, "agent.abl", "one");
}

static void each_save_is_noticed_in_place_or_by_rename(game *g)
{
    watch_agent(g);
    for (int round = 0; round < 2; round++) {
        write_by_rename("agent.abl", SPEAKER("\"two\""));
        expect_soon(g, RESTARTED "; two");
        write_by_rename("agent.abl", SPEAKER("\"three\""));
        expect_soon(g, RESTARTED "; three");
        write_file("agent.abl", SPEAKER("\"four\""));
        expect_soon(g, RESTARTED "; four");
    }
}

static void broken_file_does_no_harm_and_its_mending_is_heard(game *g)
{
    watch_agent(g);
    assert_int_equal(remove("agent.abl"), 0);
    expect_soon(g, "refused");
    expect_part(g->message_text.chars, "agent.abl");
    write_file("agent.abl", "");
    expect_soon(g, "refused");
    write_file("agent.abl", "behaving_entity Agent { sequential beha");
    expect_soon(g, "refused");
    expect_part(g->message_text.chars, "agent.abl:1:");
    write_file("agent.abl", SPEAKER("\"one\""));
    expect_soon(g, "unchanged");
}

static void emptied_include_is_not_taken_for_an_edit(game *g)
{
    write_file("types.abl", "wme Fact { int n; }");
    write_file("agent.abl", "include \"types.abl\";" SPEAKER("\"one\""));
    watch_speaker(g, "agent.abl", "one");
    write_file("types.abl", "");
    expect_soon(g, "refused");
    assert_string_equal(g->message_text.chars, "types.abl:1:1: error: this file has become empty");
    write_file("types.abl", "// nothing\n");
    expect_soon(g, "reloaded");
    assert_int_equal(remove("types.abl"), 0);
}

static void includes_are_followed_into_folders_that_come_and_go(game *g)
{
    watch_agent(g);
    write_file("agent.abl", "include \"lib/speaker.abl\";");
    expect_soon(g, "refused");
    assert_int_equal(mkdir("lib", 0700), 0);
    write_by_rename("lib/speaker.abl", SPEAKER("\"two\""));
    expect_soon(g, RESTARTED "; two");
    assert_int_equal(rename("lib", "old"), 0);
    expect_soon(g, "refused");
    assert_int_equal(mkdir("lib", 0700), 0);
    write_by_rename("lib/speaker.abl", SPEAKER("\"three\""));
    expect_soon(g, RESTARTED "; three");
    write_by_rename("lib/speaker.abl", SPEAKER("\"four\""));
    expect_soon(g, RESTARTED "; four");
    assert_int_equal(
        remove("lib/speaker.abl") | rmdir("lib") | remove("old/speaker.abl") | rmdir("old"), 0);
}

static void link_is_followed(game *g)
{
    skip_unless(IMPEL_WITH_LIBUV);
    assert_int_equal(mkdir("real", 0700), 0);
    write_file("real/target.abl", SPEAKER("\"one\""));
    assert_int_equal(symlink("real/target.abl", "link.abl"), 0);
    watch_speaker(g, "link.abl", "one");
    write_by_rename("real/target.abl", SPEAKER("\"two\""));
    expect_soon(g, RESTARTED "; two");
    write_by_rename("real/target.abl", SPEAKER("\"three\""));
    expect_soon(g, RESTARTED "; three");
    assert_int_equal(remove("link.abl") | remove("real/target.abl") | rmdir("real"), 0);
}

static void files_that_a_chart_names_are_watched(game *g)
{
    skip_unless(IMPEL_WITH_LIBUV && IMPEL_WITH_EXPAT && IMPEL_WITH_DUKTAPE);
    write_file("word.json", "\"one\"");
    write_file("chart.scxml",
               SCXML_TAG "datamodel='ecmascript'><datamodel><data id='word' src='word.json'/>"
                         "</datamodel><state id='s'><onentry><log expr='word'/></onentry></state>"
                         "</scxml>");
    watch_speaker(g, "chart.scxml", "log one");
    write_by_rename("word.json", "\"two\"");
    expect_part(await(g), "; log two");
    write_by_rename("word.json", "\"three\"");
    expect_part(await(g), "; log three");
    assert_int_equal(remove("word.json") | remove("chart.scxml"), 0);
}

static void edit_from_before_the_watch_is_noticed(game *g)
{
    watch_agent(g);
    expect_ok(g, impel_watch(g->world, g->program, false));
    write_file("agent.abl", SPEAKER("\"two\""));
    expect_ok(g, impel_watch(g->world, g->program, true));
    expect_ok(g, impel_watch(g->world, g->program, true));
    expect_soon(g, RESTARTED "; two");
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    expect_ok(g, impel_unload(g->world, g->program));
}

static void watch_moves_to_the_files_of_a_reload(game *g)
{
    watch_agent(g);
    write_file("other.abl", SPEAKER("\"two\""));
    expect_ok(g, impel_reload(g->world, g->program, &(impel_source){.path = "other.abl"}, 1));
    expect_tick(g, RESTARTED "; two");
    write_file("other.abl", SPEAKER("\"three\""));
    expect_soon(g, RESTARTED "; three");
    write_file("other.abl", SPEAKER("\"four\""));
    expect_soon(g, RESTARTED "; four");
    assert_int_equal(remove("other.abl"), 0);
}

static void stop_watching(game *g)
{
    impel_watch(g->world, g->program, false);
}

static void paused_game_can_reload_and_a_callback_can_stop_the_watch(game *g)
{
    watch_agent(g);
    when(g, RESTARTED, stop_watching);
    write_file("agent.abl", SPEAKER("\"two\""));
    for (int waited = 0; waited < PATIENCE_MS && g->log.length == 0; waited += NAP_MS) {
        nap();
        if (impel_idle_time(g->world) == 0) {
            expect_ok(g, impel_reload_watched(g->world));
        }
    }
    expect_log(g, RESTARTED);
    expect_tick(g, "two");
}

static void errors_are_messages_if_there_is_no_callback(game *g)
{
    watch_agent(g);
    expect_ok(g, impel_on_reload(g->world, NULL, NULL));
    write_file("agent.abl", SPEAKER("nonsense"));
    expect_soon(g, "notice");
    expect_part(g->message_text.chars, "'nonsense'");
}

static void each_allocation_of_a_watch_may_fail(game *g)
{
    watch_agent(g);
    impel_status status = IMPEL_NO_MEMORY;
    for (size_t granted = 0; status == IMPEL_NO_MEMORY; granted++) {
        expect_ok(g, impel_watch(g->world, g->program, false));
        g->heap.refuse_from = g->heap.refuse_to = heap_requests(&g->heap) + granted + 1;
        status = impel_watch(g->world, g->program, true);
        g->heap.refuse_to = 0;
    }
    expect_ok(g, status);
    write_file("agent.abl", SPEAKER("\"two\""));
    expect_soon(g, RESTARTED "; two");
}

int main(void)
{
    const game_test tests[] = {
        TEST(each_save_is_noticed_in_place_or_by_rename),
        TEST(broken_file_does_no_harm_and_its_mending_is_heard),
        TEST(emptied_include_is_not_taken_for_an_edit),
        TEST(includes_are_followed_into_folders_that_come_and_go),
        TEST(link_is_followed),
        TEST(files_that_a_chart_names_are_watched),
        TEST(edit_from_before_the_watch_is_noticed),
        TEST(watch_moves_to_the_files_of_a_reload),
        TEST(paused_game_can_reload_and_a_callback_can_stop_the_watch),
        TEST(errors_are_messages_if_there_is_no_callback),
        TEST(each_allocation_of_a_watch_may_fail),
    };
    char folder[] = "watched-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0) {
        perror(folder);
        return EXIT_FAILURE;
    }
    int failures = run_in_each_mode(tests, COUNT_OF(tests));
    (void)remove("agent.abl");
    if (chdir("..") == 0) {
        (void)rmdir(folder);
    }
    return failures;
}
