/* Game time: waits, timeouts, ticks of zero time, pauses and step budgets. */
#include "game.h"

static void set_paused(game *g, bool paused)
{
    expect_ok(g, impel_agent_set_paused(g->world, g->agent, paused));
}

static void start_waiting_a_second(game *g)
{
    start_agent(g, "initial_tree { sequential { wait 1s; act say(\"done\"); } }");
}

static void wait_ends_on_the_first_tick_at_or_after_its_time_at_any_rate(game *g)
{
    static const impel_time rates[] = {997,    4000,    6944,    16667,   33333,
                                       999999, 1000000, 1000001, 60000000};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        restart(g, (impel_world_desc){0});
        start_waiting_a_second(g);
        assert_string_equal(advance(g, rates[i]), "");
        for (impel_time waited = rates[i]; waited < IMPEL_MS(1000); waited += rates[i]) {
            assert_string_equal(advance(g, rates[i]), "");
        }
        assert_string_equal(advance(g, rates[i]), "done");
    }
}

static void pausing_the_game_adds_nothing_to_a_wait(game *g)
{
    start_waiting_a_second(g);
    expect_tick(g, "");
    assert_string_equal(advance(g, IMPEL_MS(1000) - 1), "");
    for (int i = 0; i < 100; i++) {
        assert_string_equal(advance(g, 0), "");
    }
    assert_string_equal(advance(g, 1), "done");
}

static void waits_and_timeouts_of_a_paused_agent_stand_still(game *g)
{
    start_agent(g, "initial_tree { sequential { wait 1s; act say(\"done\"); }"
                   "               with (timeout 1s) act a(); }");
    expect_tick(g, "start a");
    assert_string_equal(advance(g, IMPEL_MS(400)), "");
    set_paused(g, true);
    assert_string_equal(advance(g, 0), "");
    assert_string_equal(advance(g, IMPEL_MS(5000)), "");
    set_paused(g, false);
    assert_string_equal(advance(g, 0), "");
    assert_string_equal(advance(g, IMPEL_MS(600) - 1), "");
    assert_string_equal(advance(g, 1), "abort a; done");
}

static void pause_takes_out_exactly_the_ticks_between_the_calls(game *g)
{
    start_waiting_a_second(g);
    expect_tick(g, "");
    set_paused(g, true);
    assert_string_equal(advance(g, IMPEL_MS(5000)), "");
    set_paused(g, false);
    assert_string_equal(advance(g, IMPEL_MS(1000) - 1), "");
    assert_string_equal(advance(g, 1), "done");
}

static void outcomes_events_and_goals_wait_for_a_paused_agent(game *g)
{
    start_agent(g, "event Hit {} sequential behavior order() { act say(\"order\"); }"
                   "initial_tree { with (priority 2) sequential { act a(); act say(\"outcome\"); }"
                   "    with (priority 1) sequential {"
                   "        with (success_test { (Hit) }) wait; act say(\"event\"); }"
                   "    act b(); }");
    expect_tick(g, "start a; start b");
    set_paused(g, true);
    finish(g, "a", IMPEL_SUCCESS);
    send_event(g, "Hit");
    start_goal(g, "order", 0);
    expect_tick(g, "");
    expect_tick(g, "");
    set_paused(g, false);
    expect_tick(g, "outcome; event; order; goal succeeded");
}

static void pause_holds_one_agent_and_does_not_nest(game *g)
{
    load_agent(g, "initial_tree { with (persistent) act say(\"step\"); }");
    spawn(g, "Agent", "ann");
    spawn(g, "Agent", "bob");
    set_paused(g, true);
    set_paused(g, true);
    expect_tick(g, "ann: step");
    set_paused(g, false);
    expect_tick(g, "ann: step; bob: step");
}

static void outcome_beats_a_timeout_in_the_same_tick(game *g)
{
    start_agent(g, "initial_tree { sequential { with (timeout 1ms) act a(); act b(); } }");
    expect_tick(g, "start a");
    finish(g, "a", IMPEL_SUCCESS);
    expect_tick(g, "start b");
}

static void agents_read_the_games_clock(game *g)
{
    start_agent(g, "initial_tree { sequential {"
                   "    with (success_test { (System.currentTimeMillis() >= 40) }) wait;"
                   "    act say(\"\" + System.currentTimeMillis()); } }");
    assert_int_equal(impel_now(g->world), 0);
    expect_tick(g, "");
    expect_tick(g, "");
    expect_tick(g, "48");
    assert_int_equal(impel_now(g->world), 3 * TICK);
}

static void longest_wait_never_ends(game *g)
{
    start_agent(g, "initial_tree { sequential { wait 9223372036854775807L; act a(); } }");
    expect_tick(g, "");
    assert_string_equal(advance(g, INT64_MAX / 2), "");
}

static void tick_of_zero_time_does_not_restart_a_sleeping_step(game *g)
{
    start_agent(g, "initial_tree { with (persistent) act say(\"step\"); }");
    expect_tick(g, "step");
    assert_string_equal(advance(g, 0), "");
    assert_string_equal(advance(g, 1), "step");
}

static void tick_of_zero_time_carries_input(game *g)
{
    start_agent(g, "initial_tree { sequential { act a(); act b(); } }");
    assert_string_equal(advance(g, 0), "start a");
    finish(g, "a", IMPEL_SUCCESS);
    assert_string_equal(advance(g, 0), "start b");
}

static void start_looping(game *g, uint32_t world_budget, uint32_t agent_budget)
{
    restart(g, (impel_world_desc){.step_budget = world_budget});
    load_agent(g, "int n; initial_tree {\n"
                  "    with (persistent) mental_act { n++; } }");
    expect_ok(g, impel_spawn(g->world, OPTIONS(impel_agent_desc, .step_budget = agent_budget),
                             &g->agent));
    expect_tick(g, "notice");
}

static void spent_budget_is_a_notice_with_the_line_and_the_agent_goes_on(game *g)
{
    start_looping(g, 50, 0);
    expect_variable(g, "n", "50");
    assert_int_equal(g->message.line, 2);
    expect_part(g->message_text.chars, "agent.abl:2:");
    tick(g);
    expect_variable(g, "n", "100");
}

static void budget_is_the_agents_or_the_worlds_or_ten_thousand(game *g)
{
    start_looping(g, 50, 7);
    expect_variable(g, "n", "7");
    start_looping(g, 0, 0);
    expect_variable(g, "n", "10000");
}

static void tick_of_zero_time_gives_no_new_budget(game *g)
{
    start_looping(g, 50, 0);
    advance(g, 0);
    expect_variable(g, "n", "50");
}

static void budget_that_is_just_enough_gives_no_notice(game *g)
{
    restart(g, (impel_world_desc){.step_budget = 2});
    start_agent(g, "initial_tree { act a(); act b(); }");
    expect_tick(g, "start a; start b");
}

static void looping_agent_does_not_starve_the_next(game *g)
{
    start_looping(g, 50, 0);
    load(g, "behaving_entity Other { initial_tree { act a(); }" STOCK_ACTS "}");
    spawn(g, "Other", "other");
    expect_part(tick(g), "other: start a");
}

static void idle_time_is_how_long_the_agents_have_nothing_to_do(game *g)
{
    assert_int_equal(impel_idle_time(g->world), IMPEL_NEVER);
    start_agent(g, "initial_tree { sequential {"
                   "    wait 1s; act a(); with (persistent) act say(\"step\"); } }");
    expect_ok(g, impel_tick(g->world, TICK));
    assert_int_equal(impel_idle_time(g->world), IMPEL_MS(1000));
    expect_tick(g, "");
    assert_int_equal(impel_idle_time(g->world), IMPEL_MS(1000) - TICK);
    assert_string_equal(advance(g, impel_idle_time(g->world)), "start a");
    assert_int_equal(impel_idle_time(g->world), IMPEL_NEVER);
    finish(g, "a", IMPEL_SUCCESS);
    expect_tick(g, "step");
    assert_int_equal(impel_idle_time(g->world), 0);
}

static void idle_time_is_zero_while_input_waits(game *g)
{
    start_agent(g, "initial_tree { sequential { act win(); act a(); } }");
    assert_int_equal(impel_idle_time(g->world), 0);
    expect_tick(g, "start win");
    assert_int_equal(impel_idle_time(g->world), 0);
    expect_tick(g, "start a");
    finish(g, "a", IMPEL_SUCCESS);
    assert_int_equal(impel_idle_time(g->world), 0);
}

static void idle_time_leaves_out_timers_that_cannot_fire(game *g)
{
    start_agent(g, "initial_tree { sequential { with (timeout 1s) act a(); act b(); wait 1s; } }");
    expect_tick(g, "start a");
    finish(g, "a", IMPEL_SUCCESS);
    expect_tick(g, "start b");
    assert_int_equal(impel_idle_time(g->world), IMPEL_NEVER);
    finish(g, "b", IMPEL_SUCCESS);
    expect_tick(g, "");
    set_paused(g, true);
    expect_tick(g, "");
    assert_int_equal(impel_idle_time(g->world), IMPEL_NEVER);
}

int main(void)
{
    const game_test tests[] = {
        TEST(wait_ends_on_the_first_tick_at_or_after_its_time_at_any_rate),
        TEST(pausing_the_game_adds_nothing_to_a_wait),
        TEST(waits_and_timeouts_of_a_paused_agent_stand_still),
        TEST(pause_takes_out_exactly_the_ticks_between_the_calls),
        TEST(outcomes_events_and_goals_wait_for_a_paused_agent),
        TEST(pause_holds_one_agent_and_does_not_nest),
        TEST(outcome_beats_a_timeout_in_the_same_tick),
        TEST(agents_read_the_games_clock),
        TEST(longest_wait_never_ends),
        TEST(tick_of_zero_time_does_not_restart_a_sleeping_step),
        TEST(tick_of_zero_time_carries_input),
        TEST(spent_budget_is_a_notice_with_the_line_and_the_agent_goes_on),
        TEST(budget_is_the_agents_or_the_worlds_or_ten_thousand),
        TEST(tick_of_zero_time_gives_no_new_budget),
        TEST(budget_that_is_just_enough_gives_no_notice),
        TEST(looping_agent_does_not_starve_the_next),
        TEST(idle_time_is_how_long_the_agents_have_nothing_to_do),
        TEST(idle_time_is_zero_while_input_waits),
        TEST(idle_time_leaves_out_timers_that_cannot_fire),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
