/* Printed lines, faults and limits. */
#include "game.h"

#include <stdlib.h>
#include <string.h>

static void printed_line_arrives_whole_in_order_with_the_acts(game *g)
{
    load_agent(g, "initial_tree { sequential { act say(\"first\");"
                  "    mental_act { System.out.print(\"a \"); System.out.println(1); }"
                  "    act a(); } }");
    spawn(g, "Agent", "bob");
    expect_tick(g, "bob: first; bob: a 1; bob: start a");
    assert_int_equal(g->message.kind, IMPEL_MESSAGE_PRINT);
    expect_same_id(g->message.agent, g->agent);
}

static void world_without_a_callback_discards_messages(game *g)
{
    destroy_world(g);
    expect_ok(g, impel_world_create(OPTIONS(impel_world_desc, .mode = g->mode), &g->world));
    expect_ok(g, bind_actuators(g));
    start_agent(g, "int zero; sequential behavior unused() { wait; }"
                   "initial_tree { mental_act { System.out.println(1); zero /= zero; } act a(); }");
    expect_tick(g, "start a");
}

static void fault_has_its_place_and_the_chain_of_goals(game *g)
{
    start_agent(g, "int zero;\n"
                   "sequential behavior aim() {\n"
                   "    mental_act { int n = 1;\n"
                   "                 n /= zero; } }\n"
                   "sequential behavior attack() { subgoal aim(); }\n"
                   "initial_tree { subgoal attack(); }");
    expect_tick(g, "fault");
    expect_same_id(g->message.agent, g->agent);
    assert_string_equal(g->message_file.chars, "agent.abl");
    assert_int_equal(g->message.line, 4);

    text place = {0};
    append(&place, "agent.abl:4:%u: ", (unsigned)g->message.column);
    const char *said = g->message_text.chars;
    assert_memory_equal(said, place.chars, place.length);
    expect_part(said, "zero");
    expect_part(said, "aim");
    expect_part(said, "attack");
    assert_int_not_equal(said[strlen(said) - 1], '\n');
}

/* `body` is the preferred behavior of a goal that has a fallback. `b` is another agent's act. */
static void expect_failure(game *g, const char *body, const char *log)
{
    text members = {0};
    append(&members,
           "wme Item { int n; Item next; } Item none; Item kept; int zero; String s = \"x\";"
           "sequential behavior deeper() { subgoal deeper(); }"
           "sequential behavior go() { specificity 1;\n%s }\n"
           "sequential behavior go() { act say(\"fallback\"); }"
           "initial_tree { subgoal go(); with (priority -1) act a(); }",
           body);
    restart(g, (impel_world_desc){.step_budget = 100000});
    start_agent(g, members.chars);
    load(g, "behaving_entity Other { initial_tree { act b(); }" STOCK_ACTS "}");
    spawn(g, "Other", NULL);
    expect_tick(g, log);
    expect_part(g->message_text.chars, "agent.abl:");
}

static void fault_anywhere_fails_only_its_step_or_behavior(game *g)
{
    static const char *const bodies[] = {
        "mental_act { none.n = 1; }",
        "act say(\"\" + none.n);",
        "if { (1 / zero > 0) } wait;",
        "with (success_test { (none.n > 0) }) wait;",
        "wait 1 % zero;",
        "with (timeout 1 / zero) wait;",
        "precondition { (none.n > 0) } wait;",
        "int n = none.n; wait;",
        "context_condition { (none.n > 0) } wait;",
        "success_condition { (none.n > 0) } wait;",
    };
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        expect_failure(g, bodies[i], "fault; fallback; start a; start b");
        assert_int_equal(g->message.line, 2);
    }
}

/* An agent that meets a limit has had its turn, and falls back in the next tick. */
static void expect_limit(game *g, const char *body)
{
    expect_failure(g, body, "limit; start b");
    assert_in_range(g->message_text.length, 1, 4000);
    expect_tick(g, "fallback; start a");
}

static void passing_a_limit_fails_the_step_and_the_game_goes_on(game *g)
{
    expect_limit(g, "mental_act { while (true) { s += s; } }");
    assert_int_equal(g->message.line, 2);
    expect_limit(g, "subgoal deeper();");
}

/* These take long, and the mode plays no part in them. */
static void endless_mental_act_meets_a_limit(game *g)
{
    expect_limit(g, "mental_act { while (true) { zero++; } }");
    expect_limit(g, "mental_act { Item i = new Item();"
                    "    while (true) { BehavingEntity.getBehavingEntity().addWME(i); } }");
    expect_limit(g, "mental_act { while (true) { kept = new Item(0, kept); } }");
}

static void tree_that_grows_too_wide_meets_a_limit(game *g)
{
    text members = {0};
    append(&members,
           "int depth; parallel behavior spread() { int level = ++depth; subgoal spread();");
    for (int i = 0; i < 199; i++) {
        append(&members, "wait;");
    }
    append(&members, "} initial_tree { subgoal spread(); wait; }");
    start_agent(g, members.chars);
    expect_tick(g, "limit");
    assert_in_range(strtoul(variable_text(g, "depth"), NULL, 10), 4990, 5000);
}

static void writes_before_a_fault_stay(game *g)
{
    start_agent(g, "int n; int zero;"
                   "initial_tree { mental_act { n = 1; n /= zero; n = 2; } wait; }");
    expect_tick(g, "fault");
    expect_variable(g, "n", "1");
}

static void persistent_step_faults_once_a_tick(game *g)
{
    start_agent(g, "int zero; initial_tree { with (persistent) mental_act { zero /= zero; } }");
    expect_tick(g, "fault");
    expect_tick(g, "fault");
}

int main(void)
{
    const game_test tests[] = {
        TEST(printed_line_arrives_whole_in_order_with_the_acts),
        TEST(world_without_a_callback_discards_messages),
        TEST(fault_has_its_place_and_the_chain_of_goals),
        TEST(fault_anywhere_fails_only_its_step_or_behavior),
        TEST(passing_a_limit_fails_the_step_and_the_game_goes_on),
        TEST(writes_before_a_fault_stay),
        TEST(persistent_step_faults_once_a_tick),
    };
    const game_test slow[] = {TEST(endless_mental_act_meets_a_limit),
                              TEST(tree_that_grows_too_wide_meets_a_limit)};
    int failures = run_in_each_mode(tests, COUNT_OF(tests));
    return failures + run_in_mode(IMPEL_MODE_INLINE, slow, COUNT_OF(slow));
}
