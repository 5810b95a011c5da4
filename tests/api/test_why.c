#include "game.h"

#include <string.h>

static void start_explained(game *g, const char *members)
{
    start_agent(g, members);
    expect_ok(g, impel_keep_reasons(g->world, g->agent, true));
}

static const char *why(game *g, const char *goal)
{
    const char *explanation = "";
    expect_ok(g, impel_why(g->world, g->agent, goal, &explanation));
    return explanation;
}

static void says_which_step_was_chosen_over_what(game *g)
{
    start_explained(g, "initial_tree {\n act a();\n act b();\n with (priority 2) act c(); }");
    tick(g);
    expect_part(why(g, NULL),
                "chose act c (agent.abl:4) at priority 2, over act a (agent.abl:2) at "
                "priority 0; act b (agent.abl:3) at priority 0\n");
    expect_part(why(g, NULL),
                "over act b (agent.abl:3) at priority 0, which is later in the source");
}

static void names_the_clause_that_failed_and_the_values_that_it_saw(game *g)
{
    start_explained(g, "wme Foe { int hp; String name; } int nerve = 4;\n"
                       "sequential behavior go(int edge) { specificity 2;\n"
                       "  precondition { (Foe hp::hp)\n"
                       "                 (hp + edge < nerve) } act a(); }\n"
                       "sequential behavior go(int edge) { specificity 1;\n"
                       "  precondition { !(Foe name == \"ogre\") } act b(); }\n"
                       "sequential behavior go(int edge) { precondition { Sky (Foe) } act c(); }\n"
                       "initial_tree { sequential {"
                       "  mental_act { __$thisEntity.addWME(new Foe(9, \"ogre\")); }"
                       "  subgoal go(1); } }");
    tick(g);
    const char *explanation = why(g, "go");
    expect_part(explanation,
                "(agent.abl:2, specificity 2): the precondition fails at "
                "(hp + edge < nerve), agent.abl:4, where hp = 9, edge = 1, nerve = 4\n");
    expect_part(explanation, "agent.abl:6, where there is 1 Foe, Foe#1.name = \"ogre\"\n");
    expect_part(explanation, "agent.abl:7, where there is no Foe in Sky\n");
    expect_part(explanation, "no behavior is left for go with arguments (1)\n");
}

static void says_what_waiting_steps_wait_for_without_kept_reasons(game *g)
{
    start_agent(g, "int n = 1; initial_tree {\n"
                   "with (success_test { (n > 2) }, timeout 2s) wait;\n wait 1s;\n act a(); }");
    tick(g);
    tick(g);
    const char *explanation = why(g, NULL);
    expect_part(explanation, "not being kept");
    expect_part(explanation,
                "until { (n > 2) }, which now fails at (n > 2), agent.abl:2, where n = 1");
    expect_part(explanation, "times out in 1984 ms");
    expect_part(explanation, "ends in 984 ms");
    expect_part(explanation, "act a (agent.abl:4) at priority 0: waiting for the game");
}

static void says_which_conflict_suspends_what(game *g)
{
    start_explained(g, "conflict a b; initial_tree {\n act a();\n"
                       "sequential { wait 10ms;\n with (priority 5) act b(); } }");
    tick(g);
    tick(g);
    expect_part(why(g, "a"), "act a (agent.abl:2) at priority 0 is suspended by its conflict with "
                             "act b (agent.abl:4) at priority 5\n");
    expect_part(why(g, "a"), "at priority 0: suspended by its conflict with act b (agent.abl:4)");
    finish(g, "b", IMPEL_FAILURE);
    tick(g);
    expect_part(why(g, NULL), "the game reported that act b (agent.abl:4) failed");
    expect_part(why(g, "a"), "is released by act b");
}

static void a_quiet_tick_shows_the_last_decisions(game *g)
{
    start_explained(g, "initial_tree { act lose(); }");
    for (int i = 0; i < 5; i++) {
        tick(g);
    }
    expect_part(why(g, NULL), "Tick 4, at 80 ms.\nNothing was decided in this tick. The last "
                              "decisions were in tick 1, at 32 ms:\n");
    expect_part(why(g, NULL), "empty: every step of initial_tree has ended");
}

static void a_goal_narrows_the_explanation(game *g)
{
    start_explained(g, "sequential behavior rest() { act b(); }\n"
                       "sequential behavior work() { act a();\n subgoal rest(); }\n"
                       "initial_tree { subgoal work(); act c(); }");
    tick(g);
    assert_null(strstr(why(g, "work"), "started c"));
    expect_part(why(g, "work"), "started a()");
    expect_part(why(g, "rest"), "rest is not in the tree\n  it would come from agent.abl:3, in "
                                "behavior work\n");
    const char *unused;
    expect_status(g, impel_why(g->world, g->agent, "wrok", &unused), IMPEL_NOT_FOUND);
    expect_error_part(g, "did you mean 'work'?");
}

static void says_what_became_of_an_event(game *g)
{
    start_explained(g, "event Ring {} event Knock {}"
                       "initial_tree { with (success_test { (Knock) }) act a(); }");
    tick(g);
    send_event(g, "Ring");
    send_event(g, "Knock");
    tick(g);
    expect_part(why(g, NULL), "event Ring() is dropped");
    expect_part(why(g, NULL), "event Knock() is taken");
}

static const char *draws_after_asking(game *g, bool asks)
{
    restart(g, (impel_world_desc){.seed = 7});
    start_agent(g,
                "wme Box {} int tests; Random dice = new Random(1); initial_tree { sequential {"
                "with (ignore_failure, timeout 20ms, success_test { (tests++ < 0 ||"
                "  dice.nextInt(6) < 0 || Math.random() < 0 || new Box() == null) }) wait;"
                "act say(tests + \" \" + dice.nextInt() + \" \" + Math.random() + new Box()); } }");
    for (int i = 0; i < 2; i++) {
        tick(g);
        if (asks) {
            expect_part(why(g, NULL), "which now fails");
        }
    }
    return tick(g);
}

static void asking_leaves_no_mark_on_a_test_with_side_effects(game *g)
{
    text unasked = {0};
    append(&unasked, "%s", draws_after_asking(g, false));
    expect_part(unasked.chars, "Box#");
    assert_string_equal(draws_after_asking(g, true), unasked.chars);
}

static void wrong_calls_are_refused(game *g)
{
    start_explained(g, "initial_tree { act a(); }");
    expect_part(why(g, NULL), "has not had a tick");
    expect_status(g, impel_why(g->world, g->agent, NULL, NULL), IMPEL_INVALID);
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    const char *unused;
    expect_status(g, impel_why(g->world, g->agent, NULL, &unused), IMPEL_STALE_ID);
    expect_status(g, impel_keep_reasons(g->world, g->agent, true), IMPEL_STALE_ID);
}

static void a_busy_goal_does_not_push_out_the_reasons_of_another(game *g)
{
    start_explained(g, "int n; sequential behavior late() { precondition { (n > 0) } act a(); }"
                       "initial_tree { subgoal late(); with (persistent) act win(); }");
    for (int i = 0; i < 600; i++) {
        tick(g);
    }
    expect_part(why(g, "late"),
                "Nothing about late was decided in this tick. The last decisions were in tick 0");
    expect_part(why(g, "late"), "fails at (n > 0)");
}

static void a_goal_is_told_what_kept_it_out_or_removed_it(game *g)
{
    start_explained(
        g,
        "int n; sequential behavior never() { precondition { (n > 5) } act b(); }"
        "sequential behavior outer() { context_condition { (n == 0) } act a(); }"
        "initial_tree { subgoal never(); subgoal outer(); { wait 1ms; mental_act { n = 1; } } }");
    tick(g);
    tick(g);
    expect_part(why(g, "a"), "fails at (n == 0), agent.abl:1, where n = 1");
    expect_part(why(g, "b"), "fails at (n > 5)");
}

static void shows_several_tries_at_a_clause(game *g)
{
    start_explained(g, "wme Foe { int d; } initial_tree { sequential { mental_act {"
                       "for (int d = 11; d < 17; d++) { __$thisEntity.addWME(new Foe(d)); } }"
                       "with (success_test { (Foe d::d) (d < 10) }) wait; } }");
    tick(g);
    expect_part(
        why(g, NULL),
        "where d = 11; and where d = 12; and where d = 13; ...; and where d = 16 (6 tries)");
}

static void says_that_a_starved_goal_ran_out_of_budget(game *g)
{
    start_explained(
        g, "int n; initial_tree { act a(); with (persistent, priority 1) mental_act { n++; } }");
    tick(g);
    expect_part(why(g, "a"),
                "Only the first 1000 lines of this tick were kept.\nThe step budget ran out");
}

int main(void)
{
    const game_test tests[] = {
        TEST(says_which_step_was_chosen_over_what),
        TEST(names_the_clause_that_failed_and_the_values_that_it_saw),
        TEST(says_what_waiting_steps_wait_for_without_kept_reasons),
        TEST(says_which_conflict_suspends_what),
        TEST(a_quiet_tick_shows_the_last_decisions),
        TEST(a_goal_narrows_the_explanation),
        TEST(says_that_a_starved_goal_ran_out_of_budget),
        TEST(shows_several_tries_at_a_clause),
        TEST(a_goal_is_told_what_kept_it_out_or_removed_it),
        TEST(a_busy_goal_does_not_push_out_the_reasons_of_another),
        TEST(says_what_became_of_an_event),
        TEST(asking_leaves_no_mark_on_a_test_with_side_effects),
        TEST(wrong_calls_are_refused),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
