/* The contract of acts: each ends exactly once, and aborts come before replacements. */
#include "game.h"

#include <string.h>

static const char *const parents[] = {
    "act a();",
    "sequential { act a(); act b(); }",
    "parallel { act a(); wait; }",
    "collection { act a(); wait; }",
    "parallel { with (effect_only) act a(); wait; }",
    "if { (true) } act a();",
    "if { (false) } act b(); else act a();",
    "with (persistent) act a();",
    "with (ignore_failure, timeout 1min) act a();",
    "subgoal inSequence();",
    "subgoal inParallel();",
    "subgoal inCollection();",
    "subgoal atomically();",
};

/* The act `a` runs under `parent`, which is the body of the goal `work`. */
static void load_work(game *g, const char *parent, const char *tree)
{
    text members = {0};
    append(&members,
           "event Stop {} conflict work rival;"
           "sequential behavior inSequence() { act a(); }"
           "parallel behavior inParallel() { act a(); wait; }"
           "collection behavior inCollection() { act a(); wait; }"
           "atomic sequential behavior atomically() { act a(); }"
           "sequential behavior stop() { with (success_test { (Stop) }) wait; }"
           "sequential behavior rival() { wait; }"
           "sequential behavior work() { %s }"
           "initial_tree { %s }",
           parent, tree);
    restart(g, (impel_world_desc){0});
    start_agent(g, members.chars);
}

static void act_interrupted_by_the_agent_gets_one_abort_under_every_parent(game *g)
{
    static const char *const interruptions[] = {
        "with (success_test { (Stop) }) subgoal work();",
        "with (timeout 10ms) subgoal work();",
        "sequential { context_condition { !(Stop) } subgoal work(); }",
        "sequential { success_condition { (Stop) } subgoal work(); }",
        "parallel { subgoal work(); sequential { subgoal stop(); fail_step; } }",
        "parallel { number_needed_for_success 1; subgoal work(); subgoal stop(); }",
        "subgoal work(); sequential { subgoal stop(); with (priority 1) subgoal rival(); }",
        "with (effect_only) subgoal work(); subgoal stop();",
        "with (effect_only) spawngoal work(); subgoal stop();",
    };
    for (size_t p = 0; p < COUNT_OF(parents); p++) {
        for (size_t i = 0; i < COUNT_OF(interruptions); i++) {
            load_work(g, parents[p], interruptions[i]);
            expect_tick(g, "start a");
            send_event(g, "Stop");
            expect_tick(g, "abort a");
            expect_tick(g, "");
            destroy_world(g);
            expect_log(g, "");
        }
    }
}

static void act_interrupted_by_the_game_gets_one_abort_under_every_parent(game *g)
{
    for (size_t p = 0; p < COUNT_OF(parents); p++) {
        load_work(g, parents[p], "wait;");
        impel_goal_id goal = start_goal(g, "work", 0);
        expect_tick(g, "start a");
        expect_ok(g, impel_goal_cancel(g->world, goal));
        expect_tick(g, "abort a; goal cancelled");

        start_goal(g, "work", 0);
        expect_tick(g, "start a");
        expect_ok(g, impel_agent_destroy(g->world, g->agent));
        expect_log(g, "abort a; goal cancelled");
        expect_tick(g, "");
        destroy_world(g);
        expect_log(g, "");
    }
}

static void outcome_of_start_is_heard_in_the_next_tick(game *g)
{
    start_agent(g, "initial_tree { sequential { act win(); act lose(); act a(); }"
                   "               with (priority -1) sequential { wait 20ms; act b(); } }");
    expect_tick(g, "start win");
    expect_tick(g, "start lose");
    expect_tick(g, "start b");
}

static void running_act_holds_its_step_until_it_is_finished(game *g)
{
    start_agent(g, "sequential behavior go() { specificity 1; act a(); act b(); act say(\"no\"); }"
                   "sequential behavior go() { act say(\"fallback\"); }"
                   "initial_tree { subgoal go(); }");
    expect_tick(g, "start a");
    expect_tick(g, "");
    finish(g, "a", IMPEL_SUCCESS);
    expect_log(g, "");
    expect_tick(g, "start b");
    finish(g, "b", IMPEL_FAILURE);
    expect_tick(g, "fallback");
}

static void fail_a(game *g)
{
    impel_act_finish(g->world, act_id(g, "a"), IMPEL_FAILURE, NULL);
}

static void start_may_finish_its_own_act(game *g)
{
    start_agent(g, "initial_tree { sequential { with (ignore_failure) act a(); act b(); } }");
    when(g, "start a", fail_a);
    expect_tick(g, "start a");
    expect_tick(g, "start b");
}

static void fail_win(game *g)
{
    impel_act_finish(g->world, act_id(g, "win"), IMPEL_FAILURE, NULL);
}

static void outcome_given_inside_start_beats_what_start_returns(game *g)
{
    start_agent(g, "initial_tree { sequential { act win(); act say(\"succeeded\"); } }");
    when(g, "start win", fail_win);
    expect_tick(g, "start win");
    expect_tick(g, "");
}

static void finished_act_is_not_aborted_by_an_interruption_in_the_same_tick(game *g)
{
    start_agent(g, "event Stop {}"
                   "initial_tree { with (success_test { (Stop) }, timeout 1ms) act a(); }");
    expect_tick(g, "start a");
    send_event(g, "Stop");
    finish(g, "a", IMPEL_SUCCESS);
    expect_tick(g, "");
}

static void finished_act_is_not_aborted_though_the_agent_dropped_it_first(game *g)
{
    start_agent(g, "initial_tree { parallel { act a();"
                   "    sequential { wait 1ms; act say(\"dropping\"); fail_step; } } }");
    expect_tick(g, "start a");
    when(g, "dropping", fail_a);
    expect_tick(g, "dropping");
    expect_tick(g, "");
}

static void act_that_ends_as_it_starts_is_never_aborted(game *g)
{
    start_agent(g, "initial_tree { parallel { act win(); act lose(); fail_step; } }");
    assert_null(strstr(tick(g), "abort"));
    expect_tick(g, "");
}

static void finished_act_is_not_aborted_when_its_agent_is_destroyed(game *g)
{
    start_agent(g, "initial_tree { act a(); act b(); act win(); }");
    expect_tick(g, "start a; start b; start win");
    finish(g, "a", IMPEL_SUCCESS);
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    expect_log(g, "abort b");
}

static void old_abort_comes_before_the_new_start(game *g)
{
    static const char *const replacements[] = {
        "initial_tree { sequential { with (success_test { (Stop) }) act a(); act b(); } }",
        ("sequential behavior go() { specificity 1; context_condition { !(Stop) } act a(); }"
         "sequential behavior go() { act b(); } initial_tree { subgoal go(); }"),
        ("conflict a b; initial_tree { act a();"
         "    with (priority 1) sequential { with (success_test { (Stop) }) wait; act b(); } }"),
    };
    for (size_t i = 0; i < COUNT_OF(replacements); i++) {
        text members = {0};
        append(&members, "event Stop {} %s", replacements[i]);
        restart(g, (impel_world_desc){0});
        start_agent(g, members.chars);
        expect_tick(g, "start a");
        send_event(g, "Stop");
        expect_tick(g, "abort a; start b");
    }
}

static void suspended_act_starts_again_when_its_rival_ends(game *g)
{
    start_agent(g, "conflict a b;"
                   "initial_tree { act a(); with (priority 1) sequential { wait 1ms; act b(); } }");
    expect_tick(g, "start a");
    expect_tick(g, "abort a; start b");
    finish(g, "b", IMPEL_FAILURE);
    expect_tick(g, "start a");
}

static void act_aborted_before_the_game_saw_it_gives_start_then_abort_or_neither(game *g)
{
    start_agent(g, "initial_tree { parallel { act a(); fail_step; } }");
    const char *log = tick(g);
    if (log[0] != '\0') {
        assert_string_equal(log, "start a; abort a");
    }
    destroy_world(g);
    expect_log(g, "");
}

static void act_of_a_destroyed_agent_is_aborted_only_if_the_game_saw_it_start(game *g)
{
    start_agent(g, "initial_tree { act a(); }");
    expect_ok(g, impel_tick(g->world, TICK));
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    expect_tick(g, g->mode == IMPEL_MODE_INLINE ? "start a; abort a" : "");
}

static void repeated_outcome_does_not_touch_a_newer_act(game *g)
{
    start_agent(g, "initial_tree { sequential { act a(); act a(); act b(); } }");
    expect_tick(g, "start a");
    impel_act_id first = act_id(g, "a");
    finish(g, "a", IMPEL_SUCCESS);
    finish(g, "a", IMPEL_FAILURE);
    expect_tick(g, "start a");
    expect_ok(g, impel_act_finish(g->world, first, IMPEL_SUCCESS, NULL));
    expect_tick(g, "");
    finish(g, "a", IMPEL_SUCCESS);
    expect_tick(g, "start b");
}

static void late_outcome_does_not_touch_a_newer_act(game *g)
{
    start_agent(g, "event Again {}"
                   "initial_tree { with (persistent) sequential {"
                   "    context_condition { !(Again) } act a(); act b(); } }");
    expect_tick(g, "start a");
    impel_act_id aborted[20];
    for (size_t i = 0; i < COUNT_OF(aborted); i++) {
        aborted[i] = act_id(g, "a");
        send_event(g, "Again");
        expect_tick(g, "abort a; start a");
    }
    for (size_t i = 0; i < COUNT_OF(aborted); i++) {
        expect_ok(g, impel_act_finish(g->world, aborted[i], IMPEL_SUCCESS, NULL));
    }
    expect_tick(g, "");
}

static void late_outcome_does_not_touch_the_next_agent(game *g)
{
    start_agent(g, "initial_tree { sequential { act a(); act b(); } }");
    expect_tick(g, "start a");
    impel_act_id old = act_id(g, "a");
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    expect_tick(g, "abort a");
    spawn(g, "Agent", NULL);
    expect_tick(g, "start a");
    expect_ok(g, impel_act_finish(g->world, old, IMPEL_SUCCESS, NULL));
    expect_tick(g, "");
}

static void lingering_abort_ends_the_step_but_delays_acts_in_conflict(game *g)
{
    start_agent(g, "conflict fade a;"
                   "initial_tree { sequential { with (timeout 1ms, ignore_failure) act fade();"
                   "    parallel { act a(); act b(); } } }");
    expect_tick(g, "start fade");
    expect_tick(g, "abort fade; start b");
    expect_tick(g, "");
    finish(g, "fade", IMPEL_FAILURE);
    expect_tick(g, "start a");
    finish(g, "fade", IMPEL_FAILURE);
    expect_tick(g, "");
}

static void start_fading_for_a_rival(game *g)
{
    start_agent(g, "event Stop {} conflict fade a;"
                   "initial_tree { act fade(); with (priority 1) sequential {"
                   "    wait 1ms; with (success_test { (Stop) }) act a(); } }");
    expect_tick(g, "start fade");
    expect_tick(g, "abort fade");
}

static void outcome_of_a_lingering_abort_is_ignored(game *g)
{
    start_fading_for_a_rival(g);
    finish(g, "fade", IMPEL_SUCCESS);
    expect_tick(g, "start a");
    finish(g, "a", IMPEL_SUCCESS);
    expect_tick(g, "start fade");
}

static void act_dropped_while_it_waits_for_a_lingering_abort_is_never_seen(game *g)
{
    start_fading_for_a_rival(g);
    impel_act_id lingering = act_id(g, "fade");
    send_event(g, "Stop");
    expect_tick(g, "start fade");
    expect_ok(g, impel_act_finish(g->world, lingering, IMPEL_SUCCESS, NULL));
    expect_tick(g, "");
}

static void lingering_act_is_not_aborted_again_when_its_agent_is_destroyed(game *g)
{
    start_fading_for_a_rival(g);
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    finish(g, "fade", IMPEL_SUCCESS);
    expect_tick(g, "");
}

static void lingering_abort_delays_only_its_own_agent(game *g)
{
    start_fading_for_a_rival(g);
    load(g, "behaving_entity Other { conflict fade a; initial_tree { act a(); }" STOCK_ACTS "}");
    spawn(g, "Other", "other");
    expect_tick(g, "other: start a");
}

static void instant_acts_fit_in_one_tick_and_are_never_aborted(game *g)
{
    start_agent(g, "initial_tree { parallel { act a();"
                   "    sequential { act say(\"1\"); act say(\"2\"); wait 1ms; act say(\"3\");"
                   "                 fail_step; } } }");
    expect_tick(g, "start a; 1; 2");
    expect_tick(g, "3; abort a");
}

static void persistent_instant_act_happens_once_a_tick(game *g)
{
    start_agent(g, "initial_tree { with (persistent, priority 1) act say(\"step\"); act a(); }");
    expect_tick(g, "step; start a");
    expect_tick(g, "step");
    expect_tick(g, "step");
}

static impel_outcome refuse(const impel_act *act, void *user)
{
    start_and_hold(act, user);
    return IMPEL_FAILURE;
}

static void failure_of_an_instant_act_is_only_a_notice(game *g)
{
    expect_ok(g, impel_bind_actuator(g->world, OPTIONS(impel_actuator, .name = "blink", .user = g,
                                                       .start = refuse, .instant = true)));
    start_agent(g, "register act blink();"
                   "initial_tree { sequential { act blink(); act a(); } }");
    expect_tick(g, "start blink; notice; start a");
    expect_part(g->message_text.chars, "agent.abl:1:");
    expect_part(g->message_text.chars, "blink");
    assert_int_equal(act_id(g, "blink").generation, 0);
}

static void actuator_needs_no_abort_callback(game *g)
{
    expect_ok(g, impel_bind_actuator(g->world, OPTIONS(impel_actuator, .name = "walk", .user = g,
                                                       .start = start_and_hold)));
    start_agent(g, "register act walk(); conflict walk a;"
                   "initial_tree { sequential {"
                   "    with (timeout 1ms, ignore_failure) act walk(); act a(); } }");
    expect_tick(g, "start walk");
    expect_tick(g, "start a");
}

int main(void)
{
    const game_test tests[] = {
        TEST(act_interrupted_by_the_agent_gets_one_abort_under_every_parent),
        TEST(act_interrupted_by_the_game_gets_one_abort_under_every_parent),
        TEST(outcome_of_start_is_heard_in_the_next_tick),
        TEST(running_act_holds_its_step_until_it_is_finished),
        TEST(start_may_finish_its_own_act),
        TEST(outcome_given_inside_start_beats_what_start_returns),
        TEST(finished_act_is_not_aborted_by_an_interruption_in_the_same_tick),
        TEST(finished_act_is_not_aborted_though_the_agent_dropped_it_first),
        TEST(act_that_ends_as_it_starts_is_never_aborted),
        TEST(finished_act_is_not_aborted_when_its_agent_is_destroyed),
        TEST(old_abort_comes_before_the_new_start),
        TEST(suspended_act_starts_again_when_its_rival_ends),
        TEST(act_aborted_before_the_game_saw_it_gives_start_then_abort_or_neither),
        TEST(act_of_a_destroyed_agent_is_aborted_only_if_the_game_saw_it_start),
        TEST(repeated_outcome_does_not_touch_a_newer_act),
        TEST(late_outcome_does_not_touch_a_newer_act),
        TEST(late_outcome_does_not_touch_the_next_agent),
        TEST(lingering_abort_ends_the_step_but_delays_acts_in_conflict),
        TEST(outcome_of_a_lingering_abort_is_ignored),
        TEST(act_dropped_while_it_waits_for_a_lingering_abort_is_never_seen),
        TEST(lingering_act_is_not_aborted_again_when_its_agent_is_destroyed),
        TEST(lingering_abort_delays_only_its_own_agent),
        TEST(instant_acts_fit_in_one_tick_and_are_never_aborted),
        TEST(persistent_instant_act_happens_once_a_tick),
        TEST(failure_of_an_instant_act_is_only_a_notice),
        TEST(actuator_needs_no_abort_callback),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
