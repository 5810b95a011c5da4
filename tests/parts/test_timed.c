#include "game.h"

#include <impel/actuators.h>

#define NAP "register act nap(int) with Nap;"

static impel_time argument_as_ms(const impel_act *act, void *user)
{
    start_and_hold(act, user);
    return IMPEL_MS(act->args[0].as.i);
}

static impel_outcome succeed_if_even(const impel_act *act, void *user)
{
    text entry = {0};
    int32_t ms = act->args[0].as.i;
    append(&entry, "complete %d", (int)ms);
    note(user, act->agent_user, entry.chars);
    return ms % 2 == 0 ? IMPEL_SUCCESS : IMPEL_FAILURE;
}

static impel_timers *bind_nap(game *g)
{
    impel_timers *timers = NULL;
    impel_timed_desc desc = {.size = sizeof desc,
                             .name = "Nap",
                             .begin = argument_as_ms,
                             .complete = succeed_if_even,
                             .abort = abort_at_once,
                             .user = g};
    expect_ok(g, impel_bind_timed(g->world, &desc, &timers));
    return timers;
}

static const char *pass(game *g, impel_timers *timers, int ms)
{
    expect_ok(g, impel_tick(g->world, IMPEL_MS(ms)));
    expect_ok(g, impel_sync(g->world));
    expect_ok(g, impel_timers_update(timers));
    return take_log(g);
}

static void an_act_succeeds_when_its_time_is_up(game *g)
{
    impel_timers *timers = bind_nap(g);
    expect_ok(g, impel_bind_timed(g->world,
                                  OPTIONS(impel_timed_desc, .name = "load",
                                          .duration = IMPEL_MS(100), .share = timers),
                                  NULL));
    start_agent(g, "register act int load(); int n = 7; initial_tree { { n = act load(); act "
                   "say(\"got \" + n); } }");
    assert_string_equal(pass(g, timers, 10), "");
    assert_string_equal(pass(g, timers, 99), "");
    assert_string_equal(pass(g, timers, 1), "");
    assert_string_equal(pass(g, timers, 1), "got 0");
}

static void callbacks_choose_the_time_and_the_outcome(game *g)
{
    impel_timers *timers = bind_nap(g);
    start_agent(
        g,
        NAP "initial_tree { { act nap(20); act say(\"even\"); } { act nap(5); act say(\"odd\"); }"
            "{ act nap(-2); act say(\"negative\"); } }");
    pass(g, timers, 1);
    assert_string_equal(pass(g, timers, 4), "");
    assert_string_equal(pass(g, timers, 16), "complete 5; complete 20");
    assert_string_equal(pass(g, timers, 1), "even");
}

static void many_acts_end_in_order_and_aborted_ones_never(game *g)
{
    enum { COUNT = 101 };
    impel_timers *timers = bind_nap(g);
    load_agent(g, NAP "int ms; initial_tree { act nap(ms); }");
    impel_agent_id by_time[COUNT];
    for (int i = 0; i < COUNT; i++) {
        int ms = i * 37 % COUNT;
        impel_named_value first = {"ms", impel_int(ms + 1)};
        expect_ok(g,
                  impel_spawn(g->world,
                              OPTIONS(impel_agent_desc, .variables = &first, .variable_count = 1),
                              &by_time[ms]));
    }
    pass(g, timers, 1);

    text expected = {0};
    for (int ms = 0; ms < COUNT; ms++) {
        if (ms % 3 == 1) {
            expect_ok(g, impel_agent_destroy(g->world, by_time[ms]));
            expect_log(g, "abort nap");
        } else {
            append(&expected, "%scomplete %d", ms > 0 ? "; " : "", ms + 1);
        }
    }
    assert_string_equal(pass(g, timers, COUNT), expected.chars);
}

static void an_act_finished_early_leaves_no_trace(game *g)
{
    impel_timers *timers = bind_nap(g);
    load_agent(g, NAP "initial_tree { { act nap(10); act nap(50); } }");
    spawn(g, "Agent", "bob");
    pass(g, timers, 1);
    finish(g, "bob: nap(10)", IMPEL_SUCCESS);
    assert_string_equal(pass(g, timers, 1), "bob: start nap(50)");
    finish(g, "bob: nap(50)", IMPEL_SUCCESS);
    pass(g, timers, 1);
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    assert_string_equal(pass(g, timers, 100), "");
}

static void destroy_and_unbind(game *g)
{
    impel_agent_destroy(g->world, g->agent);
    note(g, NULL, impel_unbind_actuator(g->world, "Nap") == IMPEL_OK ? "unbound" : "refused");
}

static void completing_may_take_everything_away(game *g)
{
    impel_timers *timers = bind_nap(g);
    start_agent(g, NAP "initial_tree { act nap(2); act nap(4); }");
    pass(g, timers, 1);
    when(g, "complete 2", destroy_and_unbind);
    assert_string_equal(pass(g, timers, 10), "complete 2; abort nap; abort nap; unbound");
}

static void a_steady_tick_allocates_nothing(game *g)
{
    impel_timers *timers = bind_nap(g);
    start_agent(g, NAP "initial_tree { with (persistent) act nap(0); with (persistent, timeout "
                       "3ms) act nap(9); }");
    size_t settled = 0;
    for (int i = 0; i < 100; i++) {
        settled = i == 50 ? heap_requests(&g->heap) : settled;
        expect_part(pass(g, timers, 1), "complete 0");
    }
    assert_int_equal(heap_requests(&g->heap), settled);
}

static void wrong_options_are_refused(game *g)
{
    impel_timers *timers = NULL;
    impel_timed_desc desc = {.size = sizeof desc, .name = "Nap", .duration = -1};
    expect_status(g, impel_bind_timed(g->world, &desc, &timers), IMPEL_INVALID);
    expect_error_part(g, "negative");
    desc.duration = 1;
    expect_status(g, impel_bind_timed(g->world, &desc, NULL), IMPEL_INVALID);
    desc.name = NULL;
    expect_status(g, impel_bind_timed(g->world, &desc, &timers), IMPEL_INVALID);
    assert_null(timers);
    assert_int_equal(impel_timers_update(NULL), IMPEL_INVALID);
}

static void an_act_that_the_game_has_failed_is_not_completed(game *g)
{
    impel_timers *timers = bind_nap(g);
    start_agent(g, NAP "initial_tree { act nap(10); }");
    pass(g, timers, 1);
    finish(g, "nap(10)", IMPEL_FAILURE);
    assert_string_equal(pass(g, timers, 100), "");
}

int main(void)
{
    const game_test tests[] = {
        TEST(an_act_succeeds_when_its_time_is_up),
        TEST(callbacks_choose_the_time_and_the_outcome),
        TEST(many_acts_end_in_order_and_aborted_ones_never),
        TEST(an_act_finished_early_leaves_no_trace),
        TEST(an_act_that_the_game_has_failed_is_not_completed),
        TEST(completing_may_take_everything_away),
        TEST(a_steady_tick_allocates_nothing),
        TEST(wrong_options_are_refused),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
