/* Listing and invoking what a chart's states enable. */
#include "charts.h"

static void start_trebuchet(game *g)
{
    start_chart(g,
                "event unpack, pack; event aim { int angle; } int stamina = 15; int angle;"
                "register act fire(int) with Hold;"
                "sequential behavior move() { act a(); }",
                "state Packed { ability move, unpack; }"
                "state Unpacked { ability fire, aim, pack; on aim e do { angle = e.angle; } }"
                "Packed -> Unpacked on unpack takes 1s cost 10 from stamina;"
                "Unpacked -> Packed on pack;");
}

static void unpack(game *g)
{
    expect_ok(g, invoke(g, "unpack"));
    tick(g);
    advance(g, IMPEL_MS(1000));
}

static impel_status invoke_with(game *g, const char *name, impel_value argument, impel_goal_id *out)
{
    return impel_ability_invoke(g->world, g->agent,
                                OPTIONS(impel_goal_desc, .name = name, .args = &argument,
                                        .arg_count = 1, .on_end = log_goal_end, .user = g),
                                out);
}

static impel_ability ability_at(game *g, size_t index)
{
    impel_ability_list abilities = {0};
    expect_ok(g, impel_agent_abilities(g->world, g->agent, &abilities));
    assert_true(index < abilities.count);
    return *abilities.items[index];
}

static void states_enable_them_and_a_transformation_enables_none(game *g)
{
    start_trebuchet(g);
    expect_abilities(g, "move unpack -fire -aim -pack");
    assert_int_equal(ability_at(g, 0).kind, IMPEL_ABILITY_GOAL);
    assert_int_equal(ability_at(g, 1).kind, IMPEL_ABILITY_EVENT);
    assert_int_equal(ability_at(g, 2).kind, IMPEL_ABILITY_ACT);
    expect_ok(g, invoke(g, "unpack"));
    expect_tick(g, "goal succeeded");
    expect_abilities(g, "-move -unpack -fire -aim -pack");
    advance(g, IMPEL_MS(1000));
    expect_abilities(g, "-move -unpack fire aim pack");
    expect_variable(g, "stamina", "5");
}

static void disabled_one_is_refused_with_the_listed_reason(game *g)
{
    start_trebuchet(g);
    expect_status(g, invoke(g, "pack"), IMPEL_REFUSED);
    assert_string_equal(impel_last_error(g->world), ability_at(g, 4).reason);
    expect_tick(g, "");

    unpack(g);
    expect_ok(g, invoke(g, "pack"));
    tick(g);
    expect_status(g, invoke(g, "unpack"), IMPEL_REFUSED);
    expect_error_part(g, "stamina");
}

static void goal_and_act_run_until_they_end_or_are_cancelled(game *g)
{
    start_trebuchet(g);
    expect_ok(g, invoke(g, "move"));
    expect_tick(g, "start a");
    expect_abilities(g, "move* unpack -fire -aim -pack");
    finish(g, "a", IMPEL_FAILURE);
    expect_tick(g, "goal failed");
    assert_null(g->goal_end.reason);

    unpack(g);
    impel_goal_id shot = {0};
    expect_ok(g, invoke_with(g, "fire", impel_int(7), &shot));
    expect_tick(g, "start fire(7)");
    expect_ok(g, impel_goal_cancel(g->world, shot));
    expect_tick(g, "abort fire; goal cancelled");
    expect_status(g, impel_goal_cancel(g->world, shot), IMPEL_STALE_ID);
}

static void leaving_the_state_or_dying_cancels_it(game *g)
{
    start_trebuchet(g);
    expect_ok(g, invoke(g, "move"));
    tick(g);
    send_event(g, "unpack");
    expect_tick(g, "abort a; goal cancelled");
    advance(g, IMPEL_MS(1000));
    expect_ok(g, invoke_with(g, "fire", impel_int(1), NULL));
    tick(g);
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    expect_log(g, "abort fire; goal cancelled");
}

static void event_takes_its_fields(game *g)
{
    start_trebuchet(g);
    unpack(g);
    expect_ok(g, invoke_with(g, "aim", impel_int(30), NULL));
    expect_tick(g, "goal succeeded");
    expect_variable(g, "angle", "30");
}

static void one_that_is_overtaken_fails_with_a_reason(game *g)
{
    start_trebuchet(g);
    send_event(g, "unpack");
    expect_ok(g, invoke(g, "move"));
    expect_tick(g, "goal failed");
    assert_non_null(g->goal_end.reason);
}

static void cooldown_is_listed_as_it_runs_out(game *g)
{
    start_chart(g, "event dash;", "state Run { ability dash; } Run -> Run on dash cooldown 3s;");
    expect_ok(g, invoke(g, "dash"));
    tick(g);
    advance(g, IMPEL_MS(1000));
    assert_int_equal(ability_at(g, 0).cooldown_left, IMPEL_MS(2000));
    expect_status(g, invoke(g, "dash"), IMPEL_REFUSED);
    advance(g, IMPEL_MS(2000));
    expect_abilities(g, "dash");
    assert_int_equal(ability_at(g, 0).cooldown_left, 0);
}

static void invoke_next(game *g)
{
    note(g, NULL, status_name(invoke(g, "b")));
}

static void callback_may_invoke_one(game *g)
{
    load_chart(g, "", "state A { ability b; act a(); act c(); }");
    spawn(g, "Agent", NULL);
    when(g, "start a", invoke_next);
    expect_tick(g, "start a; IMPEL_OK");
    expect_tick(g, "start b");
}

static void bad_invocations_change_nothing(game *g)
{
    start_trebuchet(g);
    unpack(g);
    expect_status(g, invoke(g, "fier"), IMPEL_NOT_FOUND);
    expect_error_part(g, "entity 'Agent' has no goal, act or event 'fier'");
    expect_status(g, invoke(g, NULL), IMPEL_INVALID);
    expect_status(g, invoke(g, "win"), IMPEL_REFUSED);
    expect_status(g, invoke(g, "fire"), IMPEL_REFUSED);
    expect_status(g, invoke_with(g, "fire", impel_float(1), NULL), IMPEL_REFUSED);
    expect_status(g, invoke_with(g, "aim", impel_string("up"), NULL), IMPEL_REFUSED);
    expect_status(g, invoke_with(g, "fire", impel_string("caf\xE9"), NULL), IMPEL_INVALID);
    expect_status(g, impel_ability_invoke(g->world, g->agent, NULL, NULL), IMPEL_INVALID);
    expect_status(g, impel_agent_abilities(g->world, g->agent, NULL), IMPEL_INVALID);
    expect_tick(g, "");

    spawn(g, "Agent", NULL);
    expect_abilities(g, "");
    expect_status(g, invoke(g, "move"), IMPEL_REFUSED);
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    expect_status(g, invoke(g, "move"), IMPEL_STALE_ID);
}

int main(void)
{
    const game_test tests[] = {
        TEST(states_enable_them_and_a_transformation_enables_none),
        TEST(disabled_one_is_refused_with_the_listed_reason),
        TEST(goal_and_act_run_until_they_end_or_are_cancelled),
        TEST(leaving_the_state_or_dying_cancels_it),
        TEST(event_takes_its_fields),
        TEST(one_that_is_overtaken_fails_with_a_reason),
        TEST(cooldown_is_listed_as_it_runs_out),
        TEST(callback_may_invoke_one),
        TEST(bad_invocations_change_nothing),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
