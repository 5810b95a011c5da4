/* Replaying against edited sources. */
#include "tracing.h"

#include <string.h>

static const char types[] = "wme Alarm {}\n"
                            "wme Enemy { key int id; int range; }\n"
                            "event Hit { int damage; }\n";

static const char guard[] = "include \"types.abl\"; // not behaving_entity Scout\n"
                            "behaving_entity Guard { int rank; Enemy e; int d;\n"
                            "    register act aim(Enemy) with Finish;\n"
                            "    register act say(String) with Say;\n"
                            "    initial_tree { sequential {\n"
                            "        with (success_test { e = (Enemy) (Alarm) }) wait;\n"
                            "        act aim(e);\n"
                            "        with (success_test { (Hit damage::d) }) wait;\n"
                            "        act say(\"ouch \" + d + rank);\n"
                            "    } }\n"
                            "}\n";

static const char scout[] = "behaving_entity Scout { register act a() with Hold;\n"
                            "    initial_tree { sequential { wait 32ms; act a(); } } }\n";

static bool open_types(const char *path, const char **bytes, size_t *size, void *user)
{
    (void)user;
    (void)path;
    *bytes = types;
    *size = strlen(types);
    return true;
}

/* The guard aims in tick 0. In tick 2 it says "ouch 53", and then the scout acts. */
static void record_game(game *g)
{
    restart(g, (impel_world_desc){.files.open = open_types});
    start_recording(g);
    impel_source sources[] = {{"ai/guard.abl", guard, 0}, {"ai/scout.abl", scout, 0}};
    expect_ok(g, impel_load(g->world, sources, COUNT_OF(sources), NULL));
    impel_named_value rank = {"rank", impel_int(3)};
    impel_agent_id first;
    expect_ok(g, impel_spawn(g->world,
                             OPTIONS(impel_agent_desc, .entity = "Guard", .variables = &rank,
                                     .variable_count = 1),
                             &first));
    spawn(g, "Scout", NULL);
    impel_memory_id own = impel_agent_memory(first);
    expect_ok(g, impel_wme_put(g->world, own, plain_layout(g, "Alarm", 0), NULL));
    expect_ok(g, impel_wme_put(g->world, own, plain_layout(g, "Enemy", 8), (int32_t[]){7, 20}));
    tick(g);
    tick(g);
    expect_ok(g, impel_send(g->world, first, "Hit", VALUES(impel_int(5))));
    tick(g);
    expect_same_replay(g);
}

/* The source, with the first `old` replaced, under that path. */
static impel_source edited(text *storage, const char *path, const char *source, const char *old,
                           const char *replacement)
{
    expect_part(source, old);
    const char *found = strstr(source, old);
    clear(storage);
    append(storage, "%.*s%s%s", (int)(found - source), source, replacement, found + strlen(old));
    return (impel_source){path, storage->chars, 0};
}

static const char *error_with(game *g, const char *path, const char *source, const char *old,
                              const char *replacement)
{
    text storage;
    impel_source with = edited(&storage, path, source, old, replacement);
    return replay_with(g, &with, 1)->error.chars;
}

static void a_divergence_shows_both_decisions_and_their_lines(game *g)
{
    record_game(g);
    assert_string_equal(error_with(g, "new/guard.abl", guard, "act say(\"ouch", "\n\tact say(\"ow"),
                        "TRACE:5: tick 2, at 0.048 s: Guard#1 diverges\n"
                        "  recorded: act say(\"ouch 53\")\n"
                        "    ai/guard.abl:9: act say(\"ouch \" + d + rank);\n"
                        "  replayed: act say(\"ow 53\")\n"
                        "    new/guard.abl:10: act say(\"ow \" + d + rank);");
    assert_int_equal(replay_with(g, &(impel_source){"x.abl", guard, 0}, 1)->status, IMPEL_OK);
}

static void the_agent_that_does_less_or_more_is_the_one_named(game *g)
{
    record_game(g);
    const char *error = error_with(g, "guard.abl", guard, "act say(\"", "wait 1s; act say(\"");
    expect_part(error, "Guard#1 diverges\n  recorded: act say(");
    expect_part(error, "replayed: nothing");
    error = error_with(g, "guard.abl", guard, "rank);", "rank); act say(\"more\");");
    expect_part(error, "Guard#1 diverges\n  recorded: nothing\n  replayed: act say(\"more\")");
    expect_part(error_with(g, "any-name.abl", scout, "32ms", "16ms"),
                "tick 1, at 0.032 s: Scout#1");
}

static void edits_that_decide_the_same_replay_the_same(game *g)
{
    static const struct {
        const char *path, *source, *old, *replacement;
    } edits[] = {
        {"types.abl", types, "Alarm {}", "Alarm { boolean heard; }"},
        {"types.abl", types, "key int id; int range;", "String name; long range; key int id;"},
        {"types.abl", types, "int damage;", "String kind = \"blunt\"; int damage;"},
        {"types.abl", types, "wme Alarm", "wme First { int x; } wme Alarm"},
        {"far/away/guard.abl", guard, "int rank;", "long added; register act z(); int rank;"},
        {"guard.abl", guard, "include \"types.abl\";", types},
    };
    record_game(g);
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        assert_string_equal(
            error_with(g, edits[i].path, edits[i].source, edits[i].old, edits[i].replacement), "");
    }
}

static void faults_are_compared_but_not_their_places(game *g)
{
    static const char source[] =
        "behaving_entity Agent { int d; Thing t; wme Thing { int x; }\n"
        "initial_tree { with (ignore_failure) mental_act { d = 1 / d; } } }";
    start_recording(g);
    load(g, source);
    spawn(g, "Agent", NULL);
    tick(g);
    expect_same_replay(g);
    assert_string_equal(error_with(g, "moved/other.abl", source, "\n", "\n\n  "), "");
    expect_part(error_with(g, "agent.abl", source, "1 / d", "1"),
                "Agent#1 diverges\n  recorded: fault: division by zero\n    agent.abl:2: ");
    expect_part(error_with(g, "agent.abl", source, "1 / d", "t.x"), "\n  replayed: fault: ");
    expect_part(error_with(g, "agent.abl", source, "d; } }", "d; } mental_act { d = d / d; } }"),
                "recorded: nothing\n  replayed: fault: division by zero");
}

static void an_edit_may_bring_new_files(game *g)
{
    record_game(g);
    text storage;
    impel_source with[] = {{"elsewhere/more.abl", "const int DELAY = 32;", 0},
                           edited(&storage, "scout.abl", scout, "32ms", "DELAY")};
    assert_string_equal(replay_with(g, with, 2)->error.chars, "");
    with[1] = edited(&storage, "guard.abl", guard, "// not", "include \"more.abl\"; //");
    assert_string_equal(replay_with(g, with, 2)->error.chars, "");
    expect_part(replay_with(g, &with[1], 1)->error.chars, "cannot read 'more.abl'");
}

static void an_edit_that_does_not_fit_is_a_located_error(game *g)
{
    record_game(g);
    assert_string_equal(error_with(g, "types.abl", types, "int range;", ""),
                        "TRACE:3: error: 'Enemy' has no field 'range'");
    assert_string_equal(error_with(g, "types.abl", types, "int range;", "String range;"),
                        "TRACE:3: error: 'range' is of type String, which cannot hold 20");
    expect_part(error_with(g, "new/types.abl", types, "int range;", "innt range;"),
                "new/types.abl:2:25: error: ");
    expect_part(error_with(g, "scout.abl", scout, "Scout", "Spy"),
                "scout.abl: error: this replaces nothing");
    const replayed *result = replay_with(g, &(impel_source){.path = "no/such.abl"}, 1);
    assert_int_equal(result->status, IMPEL_NOT_FOUND);
}

static void files_of_one_name_are_told_apart_by_their_entities(game *g)
{
    start_recording(g);
    start_agent(g, "initial_tree { act b(); }");
    load(g, scout);
    spawn(g, "Scout", NULL);
    tick(g);
    expect_same_replay(g);
    expect_part(error_with(g, "agent.abl", scout, "wait 32ms;", ""), "Scout#1 diverges");
}

int main(void)
{
    const game_test tests[] = {
        TEST(a_divergence_shows_both_decisions_and_their_lines),
        TEST(the_agent_that_does_less_or_more_is_the_one_named),
        TEST(edits_that_decide_the_same_replay_the_same),
        TEST(faults_are_compared_but_not_their_places),
        TEST(an_edit_may_bring_new_files),
        TEST(an_edit_that_does_not_fit_is_a_located_error),
        TEST(files_of_one_name_are_told_apart_by_their_entities),
    };
    return run_in_mode(IMPEL_MODE_INLINE, tests, COUNT_OF(tests));
}
