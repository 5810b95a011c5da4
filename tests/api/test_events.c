/* Events from the game and between agents. */
#include "game.h"

static void start_listening(game *g)
{
    start_agent(g, "event Hit { int damage; } event Shot extends Hit { String weapon; } int d;"
                   "initial_tree { with (persistent) sequential {"
                   "    with (success_test { (Hit damage::d) }) wait; act say(\"hit \" + d); } }");
}

static void hit(game *g, int32_t damage)
{
    expect_ok(g, impel_send(g->world, g->agent, "Hit", VALUES(impel_int(damage))));
}

static void handler_sees_each_event_once_and_in_order(game *g)
{
    start_listening(g);
    expect_tick(g, "");
    hit(g, 1);
    hit(g, 1);
    expect_ok(g, impel_send(g->world, g->agent, "Shot", VALUES(impel_int(2), impel_string("bow"))));
    expect_tick(g, "hit 1; hit 1; hit 2");
    expect_tick(g, "");
    expect_own_wmes(g, "");
}

static void event_reaches_only_its_agent(game *g)
{
    start_listening(g);
    spawn(g, "Agent", "bob");
    expect_tick(g, "");
    hit(g, 1);
    expect_tick(g, "bob: hit 1");
}

static void event_sent_before_the_first_tick_meets_the_initial_tree(game *g)
{
    start_agent(g, "event Stop {} initial_tree { with (success_test { (Stop) }) act a(); }");
    send_event(g, "Stop");
    expect_tick(g, "");
}

static void event_that_nothing_takes_is_dropped(game *g)
{
    start_agent(g,
                "event Stop {}"
                "initial_tree { sequential { act a(); with (success_test { (Stop) }) act b(); } }");
    expect_tick(g, "start a");
    send_event(g, "Stop");
    expect_tick(g, "");
    finish(g, "a", IMPEL_SUCCESS);
    expect_tick(g, "start b");
}

static void every_active_condition_sees_the_event(game *g)
{
    start_agent(g, "event Stop {} initial_tree { with (success_test { (Stop) }) act a();"
                   "    sequential { context_condition { !(Stop) } act b(); }"
                   "    sequential { success_condition { (Stop) } act c(); } }");
    expect_tick(g, "start a; start b; start c");
    send_event(g, "Stop");
    expect_tick(g, "abort a; abort b; abort c");
}

static void values_are_copied_and_structs_travel_as_their_members(game *g)
{
    start_agent(g, "struct Point { int x; int y; } event Call { Point at; String word; }"
                   "Point p; String w; initial_tree { sequential {"
                   "    with (success_test { (Call at::p word::w) }) wait; act say(w + p); } }");
    expect_tick(g, "");
    char word[] = "help";
    expect_ok(g, impel_send(g->world, g->agent, "Call",
                            VALUES(impel_int(1), impel_int(2), impel_string(word))));
    word[0] = '?';
    expect_tick(g, "helpPoint(1, 2)");
}

static void event_must_match_its_declaration(game *g)
{
    start_listening(g);
    load(g, "wme Noise {}");
    expect_tick(g, "");
    expect_status(g, impel_send(g->world, g->agent, "Hti", NULL, 0), IMPEL_NOT_FOUND);
    expect_error_part(g, "Hti");
    expect_status(g, impel_send(g->world, g->agent, "Noise", NULL, 0), IMPEL_NOT_FOUND);
    expect_status(g, impel_send(g->world, g->agent, "Hit", NULL, 0), IMPEL_INVALID);
    expect_status(g, impel_send(g->world, g->agent, "Hit", VALUES(impel_float(1))), IMPEL_INVALID);
    expect_error_part(g, "Hit");
    expect_status(g, impel_send(g->world, g->agent, "Shot", VALUES(impel_int(1))), IMPEL_INVALID);
    expect_tick(g, "");
}

static void fields_of_an_event_can_be_asked_for(game *g)
{
    load(g, "struct Point { int x; float y; } event Hit { long by; } event Shot extends Hit { "
            "Point at; } wme Noise { int n; }");
    const char *name = NULL;
    impel_type type = IMPEL_BOOL;
    assert_true(impel_event_field(g->world, "Shot", 2, &name, &type));
    assert_string_equal(name, "at.y");
    assert_int_equal(type, IMPEL_FLOAT);
    assert_true(impel_event_field(g->world, "Hit", 0, NULL, NULL));
    assert_false(impel_event_field(g->world, "Hit", 1, &name, &type));
    assert_false(impel_event_field(g->world, "Noise", 0, &name, &type));
    assert_false(impel_event_field(g->world, NULL, 0, &name, &type));
}

static void agent_answers_the_agent_that_the_game_introduced(game *g)
{
    load_agent(g, "event Meet { BehavingEntity other; } event Hello {} BehavingEntity o;"
                  "initial_tree {"
                  "    with (persistent) sequential { with (success_test { (Meet other::o) }) wait;"
                  "                                   mental_act { o.send(new Hello()); } }"
                  "    with (persistent) sequential { with (success_test { (Hello) }) wait;"
                  "                                   act say(\"hello\"); } }");
    impel_agent_id ann = spawn(g, "Agent", "ann");
    impel_agent_id bob = spawn(g, "Agent", "bob");
    expect_tick(g, "");
    expect_ok(g, impel_send(g->world, ann, "Meet", VALUES(impel_agent_value(bob))));
    expect_tick(g, "bob: hello");
    expect_ok(g, impel_send(g->world, bob, "Meet", VALUES(impel_agent_value(ann))));
    expect_tick(g, "");
    expect_tick(g, "ann: hello");

    expect_ok(g, impel_send(g->world, ann, "Meet", VALUES(impel_agent_value(bob))));
    expect_ok(g, impel_agent_destroy(g->world, bob));
    spawn(g, "Agent", "cat");
    expect_tick(g, "");
    expect_tick(g, "");
}

int main(void)
{
    const game_test tests[] = {
        TEST(handler_sees_each_event_once_and_in_order),
        TEST(event_reaches_only_its_agent),
        TEST(event_sent_before_the_first_tick_meets_the_initial_tree),
        TEST(event_that_nothing_takes_is_dropped),
        TEST(every_active_condition_sees_the_event),
        TEST(values_are_copied_and_structs_travel_as_their_members),
        TEST(event_must_match_its_declaration),
        TEST(fields_of_an_event_can_be_asked_for),
        TEST(agent_answers_the_agent_that_the_game_introduced),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
