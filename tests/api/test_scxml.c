/* Loading SCXML in a game: the file hook, and input that is cut off, long or short of memory. */
#include "game.h"

#include <stdlib.h>
#include <string.h>

#define IMPEL_CHART(contents) \
    "<scxml xmlns:impel='urn:impel' datamodel='impel'>" contents "</scxml>"

static const char *const level[][2] = {
    {"npc/guard.scxml",
     "<?xml version='1.0'?><!-- caf\xE9 -->\n" IMPEL_CHART(
         "<impel:declare>register act say(String) with Say;</impel:declare>"
         "<datamodel><data id='word' src='../lib/word.txt'/></datamodel>"
         "<state id='a'><invoke src='file:../lib/shout.scxml'/>"
         "  <transition event='done.invoke' cond='word != null &amp;&amp; true' "
         "target='b'/></state>"
         "<state id='b'><onentry><script><![CDATA[ act say(word); ]]></script></onentry>"
         "  <invoke srcexpr='\"./../lib/shout.scxml\"'/></state>")},
    {"lib/word.txt", "\"halt\""},
    {"lib/shout.scxml", IMPEL_CHART("<final><onentry><script src='shout.txt'/></onentry></final>")},
    {"lib/shout.txt", "act say(\"hey\");"},
};

static bool open_level(const char *path, const char **bytes, size_t *size, void *user)
{
    note(user, NULL, path);
    for (size_t i = 0; i < COUNT_OF(level); i++) {
        if (strcmp(level[i][0], path) == 0) {
            *bytes = level[i][1];
            *size = strlen(*bytes);
            return true;
        }
    }
    return false;
}

static void mount_level(game *g)
{
    restart(g, (impel_world_desc){.files = {.open = open_level, .user = g}});
}

static void files_are_read_through_the_hook_once_each_and_only_at_load(game *g)
{
    mount_level(g);
    expect_ok(g, impel_load_file(g->world, level[0][0]));
    expect_log(g, "npc/guard.scxml; lib/word.txt; lib/shout.scxml; lib/shout.txt");
    spawn(g, "guard", NULL);
    expect_tick(g, "hey; halt; hey");
}

static void file_that_the_hook_lacks_is_not_sought_on_the_disk(game *g)
{
    mount_level(g);
    expect_status(g,
                  try_load(g, "<scxml><state><invoke src='" IMPEL_SOURCE_DIR
                              "/tests/scxml/timers.scxml'/></state></scxml>"),
                  IMPEL_BAD_PROGRAM);
    expect_error_part(g, "agent.abl:1:28: error: cannot read");
}

static void chart_cut_off_anywhere_is_refused_with_a_place(game *g)
{
    mount_level(g);
    for (size_t length = 1; length < strlen(level[0][1]); length++) {
        const impel_source source = {level[0][0], level[0][1], length};
        expect_status(g, impel_load(g->world, &source, 1, NULL), IMPEL_BAD_PROGRAM);
        expect_error_part(g, length > strcspn(level[0][1], "\n") ? "guard.scxml:2:"
                                                                 : "guard.scxml:1:");
    }
}

static void any_allocation_may_fail_while_charts_load(game *g)
{
    size_t refusals = 0;
    for (impel_status status = IMPEL_NO_MEMORY; status == IMPEL_NO_MEMORY; refusals++) {
        mount_level(g);
        g->heap.refuse_from = g->heap.refuse_to = heap_requests(&g->heap) + refusals + 1;
        status = impel_load_file(g->world, level[0][0]);
        g->heap.refuse_from = g->heap.refuse_to = 0;
        expect_status(g, status, status == IMPEL_NO_MEMORY ? status : IMPEL_OK);
    }
    assert_true(refusals > 5);
}

enum { CHAIN_LENGTH = 2000 };

/* The file named N invokes the one named N + 1. */
static bool open_link(const char *path, const char **bytes, size_t *size, void *user)
{
    text *chart = user;
    long next = strtol(path, NULL, 10) + 1;
    clear(chart);
    append(chart, "<scxml><state><invoke src='%ld'/></state></scxml>", next % CHAIN_LENGTH);
    *bytes = chart->chars;
    *size = chart->length;
    return true;
}

static void long_ring_of_invoked_files_loads(game *g)
{
    restart(g, (impel_world_desc){.files = {.open = open_link, .user = &g->answer}});
    expect_ok(g, impel_load_file(g->world, "0"));
    expect_part(g->answer.chars, "src='0'");
}

static void chart_is_refused_by_a_build_without_expat(game *g)
{
    expect_status(g, try_load(g, "<scxml><state/></scxml>"), IMPEL_BAD_PROGRAM);
    expect_error_part(g, "agent.abl:1:1: error: this build cannot read SCXML");
}

int main(void)
{
    const game_test tests[] = {
        TEST(files_are_read_through_the_hook_once_each_and_only_at_load),
        TEST(file_that_the_hook_lacks_is_not_sought_on_the_disk),
        TEST(chart_cut_off_anywhere_is_refused_with_a_place),
        TEST(any_allocation_may_fail_while_charts_load),
        TEST(long_ring_of_invoked_files_loads),
    };
    if (!IMPEL_WITH_EXPAT) {
        return run_in_mode(IMPEL_MODE_INLINE, &TEST(chart_is_refused_by_a_build_without_expat), 1);
    }
    return run_in_mode(IMPEL_MODE_INLINE, tests, COUNT_OF(tests));
}
