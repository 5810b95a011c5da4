/* What acts carry: arguments to the game, results and reasons back. */
#include "game.h"

#include <string.h>

static void succeed_with(game *g, const char *label, const impel_value *values, size_t count)
{
    expect_ok(g,
              impel_act_finish(g->world, act_id(g, label), IMPEL_SUCCESS,
                               OPTIONS(impel_act_result, .values = values, .value_count = count)));
}

/* Keeps the last act that started or was aborted, and logs the types of what it carries. */
static impel_outcome describe(const impel_act *act, void *user)
{
    static const char letters[] = "?BILFDSHAW";
    game *g = user;
    text entry = {0};
    append(&entry, "%s(", act->name);
    for (size_t i = 0; i < act->arg_count; i++) {
        append(&entry, "%c", letters[act->args[i].type]);
    }
    append(&entry, ")");
    for (size_t i = 0; i < act->result_count; i++) {
        append(&entry, "%c", letters[act->result_types[i]]);
    }
    note(g, NULL, entry.chars);
    if (g->user) {
        *(impel_act *)g->user = *act;
    }
    return IMPEL_RUNNING;
}

static void bind_describer(game *g)
{
    expect_ok(g, impel_bind_actuator(g->world, OPTIONS(impel_actuator, .name = "*", .user = g,
                                                       .start = describe, .abort = describe)));
}

static void act_names_its_world_its_agent_and_itself(game *g)
{
    impel_act seen = {0};
    bind_describer(g);
    load_agent(g, "register act walk(int); initial_tree { with (timeout 1ms) act walk(1); }");
    char name[] = "bob";
    spawn(g, "Agent", name);
    g->user = &seen;
    expect_tick(g, "walk(I)");
    impel_act started = seen;
    expect_tick(g, "walk()");
    g->user = NULL;

    assert_ptr_equal(started.world, g->world);
    assert_ptr_equal(started.agent_user, name);
    assert_string_equal(started.name, "walk");
    expect_same_id(started.agent, g->agent);
    assert_ptr_equal(seen.agent_user, name);
    expect_same_id(seen.id, started.id);
}

static void arguments_and_results_have_their_declared_types(game *g)
{
    bind_describer(g);
    start_agent(g, "struct Point { int x; float y; } wme Base { long n; }"
                   "wme Path extends Base { Point end; String name; }"
                   "register act Point all(boolean, byte, short, char, int, long, float, double,"
                   "                       String, handle, BehavingEntity, Path, Point);"
                   "register act Path plan(); byte b; short s;"
                   "initial_tree { act all(true, b, s, 'c', 1, 1, 1.5, 1, null, null, null, null,"
                   "                       new Point());"
                   "               act plan(); }");
    expect_tick(g, "all(BIIIILFDSHAWIF)IF; plan()LIFS");
}

static void primitive_arguments_keep_their_values(game *g)
{
    start_agent(g, "register act f(boolean, int, long, float, double, String, String) with Hold;"
                   "initial_tree {"
                   "    act f(true, -7, 1L << 40, 0.1f, 0.1 + 0.2, \"caf\xc3\xa9\" + 1, null); }");
    expect_tick(g, "start f(true, -7, 1099511627776, 0.1, 0.30000000000000004, caf\xc3\xa9"
                   "1, null)");
}

static void struct_argument_travels_as_its_members(game *g)
{
    start_agent(g,
                "struct Point { int x; int y; } struct Line { Point from; Point to; String s; }"
                "register act draw(Line, int) with Hold;"
                "initial_tree { act draw(new Line(new Point(1, 2), new Point(3, 4), \"s\"), 5); }");
    expect_tick(g, "start draw(1, 2, 3, 4, s, 5)");
}

static void wme_argument_is_a_copy_from_the_moment_of_the_act(game *g)
{
    start_agent(g, "wme Thing { int n; } wme Box extends Thing { String label; Thing inside; }"
                   "register act take(Thing) with Hold; Box box = new Box(\"old\", new Thing(2));"
                   "initial_tree { act take(box); mental_act { box.setLabel(\"new\"); }"
                   "               act take(null); }");
    expect_tick(g, "start take(Box(0, old, Thing)); start take(null)");
}

static impel_outcome compare_serials(const impel_act *act, void *user)
{
    const impel_wme *left = act->args[0].as.wme;
    const impel_wme *right = act->args[1].as.wme->fields[0].value.as.wme;
    bool same = left->serial == right->serial && right->field_count == 0;
    note(user, NULL, same ? "same" : "other");
    return IMPEL_SUCCESS;
}

static void wme_keeps_its_serial_and_a_cycle_ends_at_the_first_reference(game *g)
{
    expect_ok(g, impel_bind_actuator(g->world, OPTIONS(impel_actuator, .name = "compare", .user = g,
                                                       .start = compare_serials)));
    start_agent(g, "wme Link { Link next; } register act compare(Link, Link);"
                   "Link one = new Link(); Link two = new Link(one);"
                   "initial_tree { sequential { mental_act { one.setNext(two); }"
                   "    act compare(one, two); act compare(one, one); } }");
    expect_tick(g, "same");
    expect_tick(g, "other");
}

static impel_outcome check_agent(const impel_act *act, void *user)
{
    bool self = memcmp(&act->args[0].as.agent, &act->agent, sizeof act->agent) == 0;
    bool nobody = act->args[1].as.agent.slot == 0 && act->args[1].as.agent.generation == 0;
    note(user, NULL, self && nobody ? "self, nobody" : "wrong");
    return IMPEL_SUCCESS;
}

static void agent_argument_is_the_id_that_spawn_gave(game *g)
{
    expect_ok(g, impel_bind_actuator(g->world, OPTIONS(impel_actuator, .name = "greet", .user = g,
                                                       .start = check_agent)));
    start_agent(g, "register act greet(BehavingEntity, BehavingEntity);"
                   "initial_tree { act greet(BehavingEntity.getBehavingEntity(), null); }");
    spawn(g, "Agent", NULL);
    expect_tick(g, "self, nobody; self, nobody");
}

static void handle_comes_back_with_all_its_bits(game *g)
{
    start_agent(
        g, "register act handle find() with Hold; register act use(handle) with Hold;"
           "handle found; initial_tree { sequential { found = act find(); act use(found); } }");
    expect_tick(g, "start find");
    succeed_with(g, "find", VALUES(impel_handle_value(UINT64_MAX - 1)));
    expect_tick(g, "start use(#18446744073709551614)");
}

static void result_is_assigned_on_success(game *g)
{
    start_agent(g,
                "struct Point { int x; int y; } wme Path { Point end; String name; }"
                "register act String ask() with Hold; register act Point find() with Hold;"
                "register act Path plan() with Hold; register act BehavingEntity who() with Hold;"
                "String s; Point p; Path path; BehavingEntity other;"
                "initial_tree { sequential {"
                "    parallel { s = act ask(); p = act find(); path = act plan();"
                "               other = act who(); }"
                "    act say(s + p + path.end + path.name"
                "            + (other == BehavingEntity.getBehavingEntity())); } }");
    expect_tick(g, "start ask; start find; start plan; start who");
    char answer[] = "yes";
    succeed_with(g, "ask", VALUES(impel_string(answer)));
    answer[0] = '?';
    succeed_with(g, "find", VALUES(impel_int(1), impel_int(2)));
    succeed_with(g, "plan", VALUES(impel_int(3), impel_int(4), impel_string("home")));
    succeed_with(g, "who", VALUES(impel_agent_value(g->agent)));
    expect_tick(g, "yesPoint(1, 2)Point(3, 4)hometrue");
}

static void start_counting(game *g)
{
    start_agent(g, "register act int tally() with Hold; int n = 7;"
                   "sequential behavior go() { specificity 1; n = act tally(); act say(\"got\"); }"
                   "sequential behavior go() { act say(\"failed\"); }"
                   "initial_tree { with (persistent) subgoal go(); }");
    expect_tick(g, "start tally");
}

static void failed_act_assigns_no_result(game *g)
{
    start_counting(g);
    finish(g, "tally", IMPEL_FAILURE);
    expect_tick(g, "failed");
    expect_variable(g, "n", "7");
}

static void result_that_does_not_match_is_a_fault_and_fails_the_act(game *g)
{
    start_counting(g);
    succeed_with(g, "tally", VALUES(impel_float(1)));
    expect_tick(g, "fault; failed");
    expect_part(g->message_text.chars, "tally");
    expect_tick(g, "start tally");
    succeed_with(g, "tally", VALUES(impel_int(1), impel_int(2)));
    expect_tick(g, "fault; failed");
    expect_tick(g, "start tally");
    finish(g, "tally", IMPEL_SUCCESS);
    expect_tick(g, "fault; failed");
    expect_variable(g, "n", "7");
}

static void success_returned_by_start_without_the_result_is_a_fault(game *g)
{
    start_agent(g, "register act int tally() with Finish; int n;"
                   "initial_tree { sequential { n = act tally(); act say(\"got\"); } }");
    expect_tick(g, "start tally");
    expect_tick(g, "fault");
}

static void answer_42(game *g)
{
    impel_value answer = impel_int(42);
    impel_act_finish(g->world, act_id(g, "tally"), IMPEL_SUCCESS,
                     OPTIONS(impel_act_result, .values = &answer, .value_count = 1));
}

static void start_may_give_the_result_at_once(game *g)
{
    when(g, "start tally", answer_42);
    start_counting(g);
    expect_tick(g, "got; start tally");
    expect_variable(g, "n", "42");
}

static void failure_reason_is_the_games_or_null_or_timeout(game *g)
{
    start_agent(g, "String why = \"unset\";"
                   "initial_tree { with (persistent) sequential {"
                   "    with (ignore_failure, failure_reason why, timeout 1s) act a();"
                   "    act say(why); act b(); } }");
    expect_tick(g, "start a");
    expect_ok(g, impel_act_finish(g->world, act_id(g, "a"), IMPEL_SUCCESS,
                                  OPTIONS(impel_act_result, .reason = "no failure")));
    expect_tick(g, "unset; start b");

    finish(g, "b", IMPEL_SUCCESS);
    expect_tick(g, "start a");
    char reason[] = "blocked";
    expect_ok(g, impel_act_finish(g->world, act_id(g, "a"), IMPEL_FAILURE,
                                  OPTIONS(impel_act_result, .reason = reason)));
    reason[0] = '?';
    expect_tick(g, "blocked; start b");

    finish(g, "b", IMPEL_SUCCESS);
    expect_tick(g, "start a");
    finish(g, "a", IMPEL_FAILURE);
    expect_tick(g, "null; start b");

    finish(g, "b", IMPEL_SUCCESS);
    expect_tick(g, "start a");
    assert_string_equal(advance(g, IMPEL_MS(1000)), "abort a; timeout; start b");
}

static void values_format_as_abl_prints_them(game *g)
{
    const impel_value values[] = {impel_bool(false),  impel_int(INT32_MIN), impel_long(INT64_MAX),
                                  impel_float(1e10F), impel_double(100),    impel_string("text"),
                                  impel_string(NULL), impel_handle_value(0)};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        char formatted[32];
        size_t length = impel_value_format(&values[i], formatted, sizeof formatted);
        assert_int_equal(length, strlen(formatted));
        note(g, NULL, formatted);
    }
    expect_log(g, "false; -2147483648; 9223372036854775807; 1.0E10; 100.0; text; null; null");

    char cut[4];
    assert_int_equal(impel_value_format(&values[1], cut, sizeof cut), 11);
    assert_string_equal(cut, "-21");
    assert_int_equal(impel_value_format(&values[5], NULL, 0), 4);
}

int main(void)
{
    const game_test tests[] = {
        TEST(act_names_its_world_its_agent_and_itself),
        TEST(arguments_and_results_have_their_declared_types),
        TEST(primitive_arguments_keep_their_values),
        TEST(struct_argument_travels_as_its_members),
        TEST(wme_argument_is_a_copy_from_the_moment_of_the_act),
        TEST(wme_keeps_its_serial_and_a_cycle_ends_at_the_first_reference),
        TEST(agent_argument_is_the_id_that_spawn_gave),
        TEST(handle_comes_back_with_all_its_bits),
        TEST(result_is_assigned_on_success),
        TEST(failed_act_assigns_no_result),
        TEST(result_that_does_not_match_is_a_fault_and_fails_the_act),
        TEST(success_returned_by_start_without_the_result_is_a_fault),
        TEST(start_may_give_the_result_at_once),
        TEST(failure_reason_is_the_games_or_null_or_timeout),
        TEST(values_format_as_abl_prints_them),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
