/* The ECMAScript data model as a game meets it: values, memory and the stack. */
#include "charts.h"
#include "stack.h"

#define SCRIPTED(contents)                                                                 \
    SCXML_TAG "name='Agent' datamodel='ecmascript' xmlns:impel='urn:impel'>"               \
              "<impel:declare>register act say(String) with Say;</impel:declare>" contents \
              "</scxml>"

/* It says what the data of `show` is, and what evaluating that of `run` gives. */
#define ECHO                                                                              \
    SCRIPTED("<state><transition event='show'>"                                           \
             "<script>act.say(String(JSON.stringify(_event.data)))</script></transition>" \
             "<transition event='run'><script>"                                           \
             "try { act.say(String(eval(_event.data))) } catch (e) { act.say(e.name) }"   \
             "</script></transition></state>")

static void start_echo(game *g)
{
    load(g, ECHO);
    spawn(g, "Agent", NULL);
    expect_tick(g, "");
}

static void one_value_is_the_data_and_several_are_an_array(game *g)
{
    start_echo(g);
    expect_ok(g, impel_send(g->world, g->agent, "show", NULL, 0));
    expect_ok(g, impel_send(g->world, g->agent, "show", VALUES(impel_string("12"))));
    expect_ok(g, impel_send(g->world, g->agent, "show",
                            VALUES(impel_int(-1), impel_bool(true), impel_float(0.5F),
                                   impel_string(NULL), impel_long(INT64_MIN))));
    expect_tick(g, "undefined; \"12\"; [-1,true,0.5,null,\"-9223372036854775808\"]");
}

static void text_is_json_if_it_can_be_and_else_words(game *g)
{
    start_echo(g);
    const char *const texts[] = {" {\"a\": [1]} ", "12", " two\n\twords ", "<open", ""};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        expect_ok(g, impel_send_text(g->world, g->agent, "show", texts[i]));
    }
    expect_tick(g, "{\"a\":[1]}; 12; \"two words\"; \"<open\"; \"\"");
}

static const char *const recursions[] = {
    "(function f() { [1].forEach(f) })()",
    "(function f() { 'a'.replace(/a/, f) })()",
    "eval(Array(5000).join('function f() {'))",
    "new RegExp(Array(5000).join('('))",
    "/^(a|b)*$/.test(Array(5000).join('a'))",
    "JSON.parse(Array(5000).join('['))",
    "(function f() { JSON.parse(Array(120).join('[') + Array(120).join(']'), f) })()",
};

static void *run_recursions(void *argument)
{
    game *g = argument;
    for (size_t i = 0; i < COUNT_OF(recursions); i++) {
        impel_send(g->world, g->agent, "run", VALUES(impel_string(recursions[i])));
        impel_tick(g->world, TICK);
    }
    return NULL;
}

static void recursion_is_an_error_before_a_small_stack_runs_out(game *g)
{
    start_echo(g);
    run_on_small_stack(run_recursions, g);
    expect_log(g, "RangeError; RangeError; RangeError; RangeError; RangeError; RangeError; "
                  "RangeError");
}

static void endless_script_holds_up_no_other_agent(game *g)
{
    load(g, ECHO);
    impel_agent_id stuck = spawn(g, "Agent", "stuck");
    impel_agent_id other = spawn(g, "Agent", "other");
    expect_ok(g, impel_send_text(g->world, stuck, "run", "for (;;) {}"));
    expect_ok(g, impel_send_text(g->world, stuck, "run", "1 + 1"));
    expect_ok(g, impel_send_text(g->world, other, "run", "2 + 2"));
    expect_tick(g, "stuck: limit; other: 4");
    expect_tick(g, "stuck: 2");
}

static void charts_that_have_ended_leave_nothing_behind(game *g)
{
    load(g, ECHO);
    size_t settled = 0;
    for (int i = 0; i < 60; i++) {
        spawn(g, "Agent", NULL);
        expect_ok(g, impel_send_text(g->world, g->agent, "run", "var o = {}; o.o = o; 1"));
        expect_tick(g, "1");
        expect_ok(g, impel_agent_destroy(g->world, g->agent));
        settled = i == 10 ? heap_bytes(&g->heap) : settled;
    }
    assert_in_range(heap_bytes(&g->heap), 0, settled + settled / 4);
}

/* The script would catch the error, if it were shown one, and so part ways with its trace. */
static void lack_of_memory_stops_the_world_and_not_the_script(game *g)
{
    impel_status status = IMPEL_NO_MEMORY;
    for (size_t granted = 0; status == IMPEL_NO_MEMORY; granted++) {
        restart(g, (impel_world_desc){0});
        load(g, ECHO);
        spawn(g, "Agent", NULL);
        expect_ok(g, impel_send_text(g->world, g->agent, "show", "<a b='c'/>"));
        expect_ok(g, impel_send_text(g->world, g->agent, "run", "Array(1e5).join('ab').length"));
        g->heap.refuse_from = g->heap.refuse_to = heap_requests(&g->heap) + granted + 1;
        status = impel_tick(g->world, TICK);
        g->heap.refuse_to = 0;
    }
    expect_ok(g, status);
    expect_part(take_log(g), "; 199998");
}

static void chart_is_refused_by_a_build_without_duktape(game *g)
{
    expect_status(g, try_load(g, ECHO), IMPEL_BAD_PROGRAM);
    expect_error_part(g, IMPEL_WITH_EXPAT ? "Duktape" : "IMPEL_WITH_EXPAT");
}

int main(void)
{
    const game_test tests[] = {
        TEST(one_value_is_the_data_and_several_are_an_array),
        TEST(text_is_json_if_it_can_be_and_else_words),
        TEST(recursion_is_an_error_before_a_small_stack_runs_out),
        TEST(endless_script_holds_up_no_other_agent),
        TEST(charts_that_have_ended_leave_nothing_behind),
        TEST(lack_of_memory_stops_the_world_and_not_the_script),
    };
    if (!IMPEL_WITH_DUKTAPE) {
        return run_in_mode(IMPEL_MODE_INLINE, &TEST(chart_is_refused_by_a_build_without_duktape),
                           1);
    }
    return run_in_mode(IMPEL_MODE_INLINE, tests, COUNT_OF(tests));
}
