/* Signals, and what the game hears and can ask of a chart's states. */
#include "charts.h"

static void watch_states(game *g)
{
    expect_ok(g, impel_on_state(g->world, log_state, g));
}

static void changes_come_in_order_with_acts_and_carry_their_event(game *g)
{
    watch_states(g);
    load_chart(
        g, "event Hit { int damage; String by; }",
        "state Work { state Dig { act a(); } } state Flee { act b(); } Work -> Flee on Hit;");
    spawn(g, "Agent", "bob");
    expect_tick(g, "bob: +Work; bob: +Dig; bob: start a");
    expect_ok(g, impel_send(g->world, g->agent, "Hit", VALUES(impel_int(3), impel_string("orc"))));
    expect_tick(g, "bob: abort a; bob: -Dig; bob: -Work; bob: +Flee on Hit(3, orc); bob: start b");
    expect_ok(g, impel_on_state(g->world, NULL, NULL));
    spawn(g, "Agent", NULL);
    expect_tick(g, "start a");
}

static void log_details(const impel_state_change *change, void *user)
{
    text entry = {0};
    append(&entry, "%s.%s %u%s%s", change->chart, change->state, (unsigned)change->depth,
           change->is_atomic ? " atomic" : "", change->is_final ? " final" : "");
    if (change->entered) {
        note(user, NULL, entry.chars);
    }
}

static void change_says_where_its_state_lies(game *g)
{
    expect_ok(g, impel_on_state(g->world, log_details, g));
    load_chart(g, "", "state A { state B { state C { -> D after 0ms; } final D; } }");
    spawn(g, "Agent", NULL);
    expect_tick(g, "Machine.A 0; Machine.B 1; Machine.C 2 atomic; Machine.D 2 atomic final");
}

static void destroy_agent(game *g)
{
    impel_agent_destroy(g->world, g->agent);
}

static void destroyed_agent_reports_no_more_changes(game *g)
{
    watch_states(g);
    load_chart(g, "", "state A { state B { act a(); } }");
    spawn(g, "Agent", NULL);
    when(g, "+A", destroy_agent);
    expect_tick(g, "+A");
    expect_tick(g, "");
}

static void watch_details(game *g)
{
    impel_on_state(g->world, log_details, g);
}

static void callback_that_is_replaced_hears_no_more(game *g)
{
    watch_states(g);
    load_chart(g, "", "state A { state B; }");
    spawn(g, "Agent", NULL);
    when(g, "+A", watch_details);
    expect_tick(g, "+A; Machine.B 1 atomic");
}

static void signal_has_any_values_or_a_text(game *g)
{
    start_chart(g, "", "A -> B on \"door\"; B -> A on \"back\";");
    watch_states(g);
    expect_ok(g, impel_send(g->world, g->agent, "door.open",
                            VALUES(impel_string(NULL), impel_double(0.5), impel_bool(true))));
    expect_ok(g, impel_send(g->world, g->agent, "unheard", NULL, 0));
    expect_ok(g, impel_send_text(g->world, g->agent, "back", "{\"n\": 1}"));
    expect_ok(g, impel_send_text(g->world, g->agent, "door", NULL));
    expect_tick(g,
                "-A; +B on door.open(null, 0.5, true); -B; +A on back {\"n\": 1}; -A; +B on door");
}

static void only_a_chart_that_takes_signals_is_sent_them(game *g)
{
    start_chart(g, "event go; event Hit { int damage; }", "A -> B on go; B -> A on Hit;");
    expect_status(g, impel_send(g->world, g->agent, "og", NULL, 0), IMPEL_NOT_FOUND);
    expect_status(g, impel_send_text(g->world, g->agent, "og", "1"), IMPEL_NOT_FOUND);
    expect_status(g, impel_send_text(g->world, g->agent, "Hit", "1"), IMPEL_INVALID);
    expect_error_part(g, "event 'Hit' is declared, so it takes no text");
    expect_ok(g, impel_send_text(g->world, g->agent, "go", NULL));
    tick(g);
    expect_states(g, "B");
}

static void another_programs_event_is_still_a_signal(game *g)
{
    start_chart(g, "", "A -> B on \"Hit\"; state B;");
    load(g, "event Hit { int damage; }");
    send_event(g, "Hit");
    tick(g);
    expect_states(g, "B");
}

static void bad_signals_are_refused(game *g)
{
    start_chart(g, "", "A -> B on \"*\"; state B;");
    impel_world *world = g->world;
    expect_status(g, impel_send(world, g->agent, "", NULL, 0), IMPEL_INVALID);
    expect_status(g, impel_send(world, g->agent, "caf\xE9", NULL, 0), IMPEL_INVALID);
    expect_status(g, impel_send(world, g->agent, "x", NULL, 1), IMPEL_INVALID);
    expect_status(g, impel_send(world, g->agent, "x", VALUES(impel_int(1), {.type = IMPEL_WME})),
                  IMPEL_INVALID);
    expect_error_part(g, "value 2 of the signal");
    expect_status(g, impel_send_text(world, g->agent, "x", "caf\xE9"), IMPEL_INVALID);
    expect_status(g, impel_send_text(world, g->agent, NULL, "1"), IMPEL_INVALID);
    expect_status(g, impel_send_text(world, (impel_agent_id){0}, "x", "1"), IMPEL_STALE_ID);
    assert_int_equal(impel_send_text(NULL, g->agent, "x", "1"), IMPEL_INVALID);
    assert_int_equal(impel_on_state(NULL, log_state, g), IMPEL_INVALID);
    expect_status(g, impel_agent_states(world, g->agent, NULL), IMPEL_INVALID);
    expect_status(g, impel_agent_states(world, (impel_agent_id){0}, &(impel_state_list){0}),
                  IMPEL_STALE_ID);
    tick(g);
    expect_states(g, "A");
}

static void text_is_the_data_of_an_scxml_event(game *g)
{
    skip_unless(IMPEL_WITH_EXPAT && IMPEL_WITH_DUKTAPE);
    load(g, SCXML_TAG "name='Agent'><state id='A'><transition event='hit'>"
                      "<log expr='_event.data.n + _event.data.by'/></transition></state></scxml>");
    spawn(g, "Agent", NULL);
    tick(g);
    expect_ok(g, impel_send_text(g->world, g->agent, "hit", "{\"n\": 2, \"by\": \" orcs\"}"));
    expect_tick(g, "log 2 orcs");
}

static void states_are_listed_for_each_running_chart(game *g)
{
    load_chart(g, "fsm behavior Inner() { state In1; }",
               "parallel state Both { state L { state L1; } state R { subgoal Inner(); } }");
    spawn(g, "Agent", NULL);
    expect_states(g, "");
    tick(g);
    expect_states(g, "Both L L1 R In1");
}

static impel_state only_state(game *g)
{
    impel_state_list states = {0};
    expect_ok(g, impel_agent_states(g->world, g->agent, &states));
    assert_int_equal(states.count, 1);
    return *states.items[0];
}

static void transformation_shows_its_progress_and_stands_still_in_a_pause(game *g)
{
    start_chart(g, "event unpack;", "Packed -> Unpacked on unpack takes 4s; state Unpacked;");
    advance(g, IMPEL_MS(100));
    impel_state state = only_state(g);
    assert_int_equal(state.elapsed, IMPEL_MS(100));
    assert_true(state.duration == IMPEL_NEVER && state.progress == 0 && !state.source &&
                !state.target);

    send_event(g, "unpack");
    tick(g);
    advance(g, IMPEL_MS(1000));
    state = only_state(g);
    assert_string_equal(state.source, "Packed");
    assert_string_equal(state.target, "Unpacked");
    assert_true(state.duration == IMPEL_MS(4000) && state.progress == 0.25);

    expect_ok(g, impel_agent_set_paused(g->world, g->agent, true));
    advance(g, IMPEL_MS(9000));
    assert_true(only_state(g).progress == 0.25);
    expect_ok(g, impel_agent_set_paused(g->world, g->agent, false));
    advance(g, IMPEL_MS(2000));
    assert_true(only_state(g).progress == 0.75);
    advance(g, IMPEL_MS(1000));
    expect_states(g, "Unpacked");
}

static void asking_in_every_frame_allocates_nothing(game *g)
{
    start_chart(g, "event go, stop;",
                "state A { ability go; } state B { ability stop; } A -> B on go; B -> A on stop;");
    size_t settled = 0;
    for (int i = 0; i < 20000; i++) {
        settled = i == 10000 ? heap_requests(&g->heap) : settled;
        expect_abilities(g, "go -stop");
        expect_states(g, "A");
        if (i % 100 == 0) {
            tick(g);
        }
    }
    assert_int_equal(heap_requests(&g->heap), settled);
}

int main(void)
{
    const game_test tests[] = {
        TEST(changes_come_in_order_with_acts_and_carry_their_event),
        TEST(change_says_where_its_state_lies),
        TEST(destroyed_agent_reports_no_more_changes),
        TEST(callback_that_is_replaced_hears_no_more),
        TEST(signal_has_any_values_or_a_text),
        TEST(only_a_chart_that_takes_signals_is_sent_them),
        TEST(another_programs_event_is_still_a_signal),
        TEST(bad_signals_are_refused),
        TEST(text_is_the_data_of_an_scxml_event),
        TEST(states_are_listed_for_each_running_chart),
        TEST(transformation_shows_its_progress_and_stands_still_in_a_pause),
        TEST(asking_in_every_frame_allocates_nothing),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
