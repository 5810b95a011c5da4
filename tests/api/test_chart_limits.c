/* Charts that run away, and what a chart costs when it does not. */
#include "game.h"

#include <string.h>

#define CHART(model, contents) "<scxml name='C' datamodel='" model "'>" contents "</scxml>"
#define TEN(contents) \
    contents contents contents contents contents contents contents contents contents contents

static void start_chart(game *g, const char *source)
{
    load(g, source);
    spawn(g, "C", NULL);
}

static void note_final_state(const impel_state_change *change, void *user)
{
    if (change->is_final && change->entered && !change->is_invoked) {
        note(user, NULL, change->state);
    }
}

/* It may first spend the budget of many ticks. */
static void expect_to_reach(game *g, const char *source, const char *entry)
{
    expect_ok(g, impel_on_state(g->world, note_final_state, g));
    start_chart(g, source);
    int ticks = 0;
    while (!strstr(tick(g), entry)) {
        assert_true(++ticks < 100);
    }
}

static void storm_of_raised_events_fails_the_chart(game *g)
{
    expect_to_reach(g,
                    CHART("null",
                          "<state id='a'><onentry>" TEN(
                              "<raise event='e'/>") "</onentry>"
                                                    "<transition event='e' target='a'/></state>"),
                    "limit");
    expect_part(g->message_text.chars, "more than 1000000 events wait in its queues");
}

static void flood_of_delayed_events_fails_the_chart(game *g)
{
    expect_to_reach(g,
                    CHART("null", "<state id='a'><onentry><send event='e' delay='1h'/></onentry>"
                                  "<transition target='a'/></state>"),
                    "limit");
    expect_part(g->message_text.chars, "more than 10000 of its events are delayed");
}

static void delayed_event_reaches_a_chart_that_never_rests(game *g)
{
    expect_to_reach(g,
                    CHART("null", "<state id='a'>"
                                  "<onentry><send event='stop' delay='40ms'/><send event='e'/>"
                                  "</onentry>"
                                  "<transition event='e'><send event='e'/></transition>"
                                  "<transition event='stop' target='end'/></state>"
                                  "<final id='end'/>"),
                    "end");
}

static void event_cancels_a_later_one_that_falls_due_in_the_same_tick(game *g)
{
    expect_to_reach(g,
                    CHART("null", "<state id='a'><onentry>"
                                  "<send id='x' event='late' delay='.005s'/>"
                                  "<send event='last' delay='5ms'/>"
                                  "<send event='soon' delay='4'/></onentry>"
                                  "<transition event='soon'><cancel sendid='x'/></transition>"
                                  "<transition event='late' target='wrong'/>"
                                  "<transition event='last' target='right'/></state>"
                                  "<final id='wrong'/><final id='right'/>"),
                    "right");
}

static void chart_goes_on_where_its_budget_ran_out(game *g)
{
    restart(g, (impel_world_desc){.step_budget = 1});
    expect_to_reach(
        g,
        CHART(
            "null",
            "<state id='a'><invoke><content>" CHART(
                "null",
                "<state id='x'><transition target='y'/></state>"
                "<final id='y'/>") "</content></invoke>"
                                   "<transition event='done.invoke' target='b'/></state>"
                                   "<state id='b'><onentry><raise event='e'/></onentry>"
                                   "<transition event='e' target='end'/></state><final id='end'/>"),
        "end");
}

static void error_that_no_transition_takes_is_reported_once(game *g)
{
    start_chart(g, CHART("null", "<state id='a'><transition event='go'>\n"
                                 "<send event='e' delay='soon'/></transition></state>"));
    send_event(g, "go");
    send_event(g, "go");
    expect_tick(g, "notice");
    expect_part(g->message_text.chars, "agent.abl:2:1: note: the delay 'soon' is not a time");
}

static void steady_events_allocate_nothing(game *g)
{
    start_chart(g,
                CHART("null", "<state id='a'><history id='h'/>"
                              "<state id='a1'><transition event='go' target='b'/></state></state>"
                              "<state id='b'><onentry><send event='e' delay='1ms'/></onentry>"
                              "<transition event='e' target='h'/></state>"));
    size_t requests = 0;
    for (int i = 0; i < 40000; i++) {
        requests = i == 20000 ? heap_requests(&g->heap) : requests;
        send_event(g, "go");
        expect_tick(g, "");
    }
    assert_int_equal(heap_requests(&g->heap), requests);
}

static void nested_loops_fail_the_chart(game *g)
{
    expect_to_reach(g,
                    CHART("ecmascript",
                          "<datamodel><data id='a' expr='new Array(2000)'/></datamodel>"
                          "<state><onentry><foreach array='a' item='x'>"
                          "<foreach array='a' item='y'/></foreach></onentry></state>"),
                    "limit");
    expect_part(g->message_text.chars,
                "more than 30000 steps beyond the budget went on one microstep");
}

static void endless_condition_ends_its_loop(game *g)
{
    start_chart(g, CHART("ecmascript", "<state><onentry><foreach array='[1, 2, 3]' item='x'>"
                                       "<if cond='(function () { for (;;); })()'/>"
                                       "</foreach></onentry></state>"));
    expect_tick(g, "limit");
}

static void loop_of_long_scripts_fails_the_chart_in_its_first_tick(game *g)
{
    start_chart(g,
                CHART("ecmascript", "<state><onentry><foreach array='new Array(100000)' item='x'>"
                                    "<script>'a'.repeat(1e6).indexOf('b')</script>"
                                    "</foreach></onentry></state>"));
    expect_tick(g, "limit");
    expect_part(g->message_text.chars, "steps beyond the budget");
}

static void stopped_guards_add_up_and_no_later_row_is_taken(game *g)
{
    expect_ok(g, impel_on_state(g->world, note_final_state, g));
    start_chart(
        g,
        CHART("ecmascript",
              "<state>" TEN(
                  "<transition cond='new Array(4e9).sort()'"
                  " target='wrong'/>") "<transition target='wrong'/></state><final id='wrong'/>"));
    expect_tick(g, "limit; limit; limit; limit");
    expect_part(g->message_text.chars, "steps beyond the budget");
}

static void endless_search_of_a_long_string_is_stopped(game *g)
{
    start_chart(g, CHART("ecmascript",
                         "<script>var s = 'a'.repeat(1e6);"
                         "for (var i = 0; i != 1000; i++) s.indexOf('b');</script><state/>"));
    expect_tick(g, "limit");
    expect_part(g->message_text.chars, "the script ran for too long");
}

static void search_pays_only_for_as_far_as_it_goes(game *g)
{
    expect_to_reach(g,
                    CHART("ecmascript",
                          "<script>var s = 'abcdefghi,'.repeat(20000), n = 0, i = -1;"
                          "while ((i = s.indexOf(',', i + 1)) > 0) n++;"
                          "for (i = s.length; (i = s.lastIndexOf('b', i - 1)) > 0;) n++;</script>"
                          "<state><transition cond='n == 40000' target='all'/></state>"
                          "<final id='all'/>"),
                    "all");
}

static void loop_of_long_routines_fails_the_chart(game *g)
{
    restart(g, (impel_world_desc){.step_budget = 1});
    expect_to_reach(
        g,
        CHART("impel",
              "<datamodel><data id='a' expr='new int[20000]'/></datamodel>"
              "<state><onentry><foreach array='a' item='x'>"
              "<script>for (int i = 0; i != 32; i++) { String s = \"\" + (double)i; }</script>"
              "</foreach></onentry></state>"),
        "limit");
    expect_part(g->message_text.chars, "steps beyond the budget");
}

/* The child sends back 2 for the 1 that it is given. */
#define RETURNING(finalize)                                                              \
    CHART("ecmascript",                                                                  \
          "<datamodel><data id='o' expr='({n: 1})'/><data id='v' expr='1'/></datamodel>" \
          "<state><invoke namelist='v'><param name='w' location='o.n'/>" finalize        \
          "<content><scxml datamodel='ecmascript'><final><donedata>"                     \
          "<param name='v' expr='2'/><param name='w' expr='2'/>"                         \
          "</donedata></final></scxml></content></invoke>"                               \
          "<transition event='done.invoke' cond='v + o.n == 4' target='copied'/>"        \
          "<transition event='done.invoke' cond='v + o.n == 2' target='kept'/></state>"  \
          "<final id='copied'/><final id='kept'/>")

static void empty_finalize_copies_back(game *g)
{
    expect_to_reach(g, RETURNING("<finalize/>"), "copied");
}

static void no_finalize_copies_nothing(game *g)
{
    expect_to_reach(g, RETURNING(""), "kept");
}

static void regions_cannot_spend_the_same_resource_twice(game *g)
{
    start_agent(g, "event go; int gold = 25;"
                   "fsm behavior Buy() { parallel state All {"
                   "  state A { state A1 { -> A2 on go cost 10 from gold; } state A2; }"
                   "  state B { state B1 { -> B2 on go cost 20 from gold; } state B2; }"
                   "  state C { state C1 { -> C2 on go cost 12 from gold; } state C2; } } }"
                   "initial_tree { subgoal Buy(); }");
    tick(g);
    send_event(g, "go");
    tick(g);
    expect_variable(g, "gold", "3");
}

int main(void)
{
    const game_test tests[] = {
        TEST(storm_of_raised_events_fails_the_chart),
        TEST(flood_of_delayed_events_fails_the_chart),
        TEST(delayed_event_reaches_a_chart_that_never_rests),
        TEST(event_cancels_a_later_one_that_falls_due_in_the_same_tick),
        TEST(chart_goes_on_where_its_budget_ran_out),
        TEST(error_that_no_transition_takes_is_reported_once),
        TEST(steady_events_allocate_nothing),
        TEST(loop_of_long_routines_fails_the_chart),
    };
    const game_test scripted[] = {
        TEST(nested_loops_fail_the_chart),
        TEST(endless_condition_ends_its_loop),
        TEST(loop_of_long_scripts_fails_the_chart_in_its_first_tick),
        TEST(stopped_guards_add_up_and_no_later_row_is_taken),
        TEST(endless_search_of_a_long_string_is_stopped),
        TEST(search_pays_only_for_as_far_as_it_goes),
        TEST(empty_finalize_copies_back),
        TEST(no_finalize_copies_nothing),
    };
    int failures =
        run_in_mode(IMPEL_MODE_INLINE, &TEST(regions_cannot_spend_the_same_resource_twice), 1);
    if (!IMPEL_WITH_EXPAT) {
        return failures;
    }
    failures += run_in_mode(IMPEL_MODE_INLINE, tests, COUNT_OF(tests));
    return failures +
           (IMPEL_WITH_DUKTAPE ? run_in_mode(IMPEL_MODE_INLINE, scripted, COUNT_OF(scripted)) : 0);
}
