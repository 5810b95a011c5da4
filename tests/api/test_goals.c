/* Goals that the game gives an agent. */
#include "game.h"

static impel_status try_goal(game *g, const char *name, const impel_value *args, size_t count)
{
    impel_goal_desc desc = {sizeof desc, name, args, count, 0, log_goal_end, g};
    return impel_goal_start(g->world, g->agent, &desc, NULL);
}

static void start_taking_orders(game *g)
{
    start_agent(g, "conflict a b; register goal first, second;"
                   "sequential behavior first() { act a(); }"
                   "sequential behavior second() { act b(); } initial_tree { wait; }");
}

static void game_hears_how_its_goal_ends(game *g)
{
    start_taking_orders(g);
    spawn(g, "Agent", "bob");
    impel_goal_id goal = start_goal(g, "first", 0);
    expect_log(g, "");
    expect_tick(g, "bob: start a");
    finish(g, "bob: a", IMPEL_SUCCESS);
    expect_tick(g, "bob: goal succeeded");
    assert_ptr_equal(g->goal_end.world, g->world);
    expect_same_id(g->goal_end.goal, goal);
    expect_same_id(g->goal_end.agent, g->agent);

    start_goal(g, "first", 0);
    expect_tick(g, "bob: start a");
    finish(g, "bob: a", IMPEL_FAILURE);
    expect_tick(g, "bob: goal failed");
    destroy_world(g);
    expect_log(g, "");
}

static void goal_competes_at_its_priority(game *g)
{
    start_taking_orders(g);
    start_goal(g, "first", 1);
    expect_tick(g, "start a");
    impel_goal_id equal = start_goal(g, "second", 1);
    expect_tick(g, "");
    expect_ok(g, impel_goal_cancel(g->world, equal));
    expect_tick(g, "goal cancelled");
    start_goal(g, "second", 2);
    expect_tick(g, "abort a; start b");
}

static void goal_runs_after_the_initial_tree_has_ended(game *g)
{
    start_agent(g, "sequential behavior order() { act say(\"order\"); }"
                   "initial_tree { act say(\"tree\"); }");
    expect_tick(g, "tree");
    for (int i = 0; i < 2; i++) {
        start_goal(g, "order", 0);
        expect_tick(g, "order; goal succeeded");
    }
}

static void goal_keeps_the_root_alive(game *g)
{
    start_agent(g, "sequential behavior order() { act b(); }"
                   "initial_tree { act a(); with (effect_only) act c(); }");
    expect_tick(g, "start a; start c");
    start_goal(g, "order", 0);
    expect_tick(g, "start b");
    finish(g, "a", IMPEL_SUCCESS);
    expect_tick(g, "");
    finish(g, "b", IMPEL_SUCCESS);
    expect_part(tick(g), "abort c");
}

static void types_of_the_arguments_choose_among_overloads(game *g)
{
    start_agent(g, "struct Point { int x; int y; }"
                   "sequential behavior go(int n) { act say(\"int \" + n); }"
                   "sequential behavior go(float x) { act say(\"float \" + x); }"
                   "sequential behavior go(Point p, String s) { act say(p + s); }"
                   "initial_tree { wait; }");
    expect_ok(g, try_goal(g, "go", VALUES(impel_float(2))));
    expect_tick(g, "float 2.0; goal succeeded");
    expect_ok(g, try_goal(g, "go", VALUES(impel_int(1))));
    expect_tick(g, "int 1; goal succeeded");
    char manner[] = " fast";
    expect_ok(g, try_goal(g, "go", VALUES(impel_int(3), impel_int(4), impel_string(manner))));
    manner[1] = '?';
    expect_tick(g, "Point(3, 4) fast; goal succeeded");

    expect_status(g, try_goal(g, "go", VALUES(impel_long(1))), IMPEL_NOT_FOUND);
    expect_status(g, try_goal(g, "go", NULL, 0), IMPEL_NOT_FOUND);
    expect_status(g, try_goal(g, "og", VALUES(impel_int(1))), IMPEL_NOT_FOUND);
    expect_error_part(g, "og");
    expect_tick(g, "");
}

static void fallback_gets_the_same_arguments(game *g)
{
    start_agent(g, "sequential behavior go(String s) {"
                   "    specificity 1; mental_act { s = null; } act lose(); }"
                   "sequential behavior go(String s) { act say(s); } initial_tree { wait; }");
    expect_ok(g, try_goal(g, "go", VALUES(impel_string("home"))));
    expect_tick(g, "start lose");
    expect_tick(g, "home; goal succeeded");
}

static void goal_needs_no_callback(game *g)
{
    start_taking_orders(g);
    impel_goal_id goal;
    expect_ok(
        g, impel_goal_start(g->world, g->agent, OPTIONS(impel_goal_desc, .name = "first"), &goal));
    expect_tick(g, "start a");
    expect_ok(g, impel_goal_cancel(g->world, goal));
    expect_tick(g, "abort a");
}

static void cancelled_goal_ends_once_and_then_its_id_is_stale(game *g)
{
    start_taking_orders(g);
    impel_goal_id goal = start_goal(g, "first", 0);
    expect_tick(g, "start a");
    expect_ok(g, impel_goal_cancel(g->world, goal));
    expect_ok(g, impel_goal_cancel(g->world, goal));
    start_goal(g, "second", 0);
    expect_tick(g, "abort a; goal cancelled; start b");
    expect_status(g, impel_goal_cancel(g->world, goal), IMPEL_STALE_ID);
    expect_tick(g, "");
}

static void goal_cancelled_before_the_agent_heard_of_it_never_runs(game *g)
{
    start_taking_orders(g);
    expect_ok(g, impel_goal_cancel(g->world, start_goal(g, "first", 0)));
    expect_tick(g, "goal cancelled");
}

static void cancel_the_goal(game *g)
{
    note(g, NULL, status_name(impel_goal_cancel(g->world, *(impel_goal_id *)g->user)));
}

static void goal_that_ended_before_the_agent_heard_of_the_cancel_keeps_its_outcome(game *g)
{
    start_agent(g, "sequential behavior order() { act say(\"last\"); } initial_tree { wait; }");
    impel_goal_id goal = start_goal(g, "order", 0);
    g->user = &goal;
    when(g, "last", cancel_the_goal);
    expect_tick(g, "last; IMPEL_OK; goal succeeded");
    expect_tick(g, "");
}

static void goal_of_an_agent_destroyed_before_the_tick_is_cancelled(game *g)
{
    start_taking_orders(g);
    impel_goal_id goal = start_goal(g, "first", 0);
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    expect_log(g, "goal cancelled");
    expect_status(g, impel_goal_cancel(g->world, goal), IMPEL_STALE_ID);
    expect_tick(g, "");
}

static void result_given_before_a_cancel_reaches_the_agent(game *g)
{
    start_agent(g, "register act int borrow() with Hold; register goal use;"
                   "sequential behavior use() { int loan; on_exit { System.out.println(loan); } "
                   "loan = act borrow(); act a(); }"
                   "initial_tree {}");
    impel_goal_id goal = start_goal(g, "use", 0);
    expect_tick(g, "start borrow");
    impel_act_id act = act_id(g, "borrow");
    impel_value seven = impel_int(7);
    assert_true(impel_act_is_running(g->world, act));
    expect_ok(g, impel_act_finish(g->world, act, IMPEL_SUCCESS,
                                  OPTIONS(impel_act_result, .values = &seven, .value_count = 1)));
    expect_ok(g, impel_goal_cancel(g->world, goal));
    assert_false(impel_act_is_running(g->world, act));
    expect_tick(g, "7; goal cancelled");
}

int main(void)
{
    const game_test tests[] = {
        TEST(game_hears_how_its_goal_ends),
        TEST(goal_competes_at_its_priority),
        TEST(goal_runs_after_the_initial_tree_has_ended),
        TEST(goal_keeps_the_root_alive),
        TEST(types_of_the_arguments_choose_among_overloads),
        TEST(fallback_gets_the_same_arguments),
        TEST(goal_needs_no_callback),
        TEST(result_given_before_a_cancel_reaches_the_agent),
        TEST(cancelled_goal_ends_once_and_then_its_id_is_stale),
        TEST(goal_cancelled_before_the_agent_heard_of_it_never_runs),
        TEST(goal_that_ended_before_the_agent_heard_of_the_cancel_keeps_its_outcome),
        TEST(goal_of_an_agent_destroyed_before_the_tick_is_cancelled),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
