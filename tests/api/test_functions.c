/* Host functions. Outside inline mode they run on the loop's thread, which the tests wait for. */
#include "charts.h"

#include <string.h>

typedef void function_body(const impel_call *call, void *user);

static impel_status bind_function(game *g, const char *name, function_body *body)
{
    return impel_bind_function(g->world, OPTIONS(impel_function, .name = name, .call = body,
                                                 .user = g, .thread_safe = true));
}

/* An agent that runs those statements once, with every function bound to `body`. */
static void start_calling(game *g, function_body *body, const char *declarations,
                          const char *statements)
{
    text members = {0};
    append(&members, "%s initial_tree { mental_act { %s } }", declarations, statements);
    expect_ok(g, bind_function(g, "*", body));
    load_agent(g, members.chars);
    spawn(g, "Agent", "bob");
}

static void describe_call(const impel_call *call, void *user)
{
    (void)user;
    text words = {0};
    append(&words, "%s by %s at %d:", call->name, (const char *)call->agent_user, (int)call->now);
    for (size_t i = 0; i < call->arg_count; i++) {
        append(&words, " ");
        if (call->args[i].type == IMPEL_WME) {
            append_wme(&words, call->args[i].as.wme);
        } else {
            append_value(&words, &call->args[i]);
        }
    }
    impel_call_return(call, VALUES(impel_string(words.chars)));
    memset(words.chars, '?', words.length);
}

static void function_gets_what_an_act_does_and_its_result_is_copied(game *g)
{
    start_calling(g, describe_call,
                  "struct Point { int x; int y; } wme Foe { String name; }"
                  "register function String show(Point, Foe, float);",
                  "System.out.println(show(new Point(1, 2), new Foe(\"orc\"), 0.5f));");
    expect_tick(g, "bob: show by bob at 16000: 1 2 Foe(orc) 0.5");
}

static void give_back(const impel_call *call, void *user)
{
    (void)user;
    impel_call_fail(call, "not the last answer");
    impel_call_return(call, call->args, call->arg_count);
}

static void result_may_be_a_struct_a_wme_or_nothing(game *g)
{
    start_calling(
        g, give_back,
        "struct Point { int x; int y; } wme Foe { String name; int hp; }"
        "register function Point point(int, int); register function Foe foe(String, int);"
        "register function void nothing();",
        "nothing(); Foe f = foe(\"orc\", 7); System.out.println(f.name + f.hp + point(1, 2));");
    expect_tick(g, "bob: orc7Point(1, 2)");
}

static void misbehave(const impel_call *call, void *user)
{
    (void)user;
    switch (call->args[0].as.i) {
    case 0:
        impel_call_fail(call, "no map is loaded");
        break;
    case 1:
        impel_call_return(call, VALUES(impel_int(1)));
        break;
    case 2:
        impel_call_return(call, VALUES(impel_string("a"), impel_string("b")));
        break;
    case 3:
        impel_call_return(call, VALUES(impel_string("caf\xE9")));
        break;
    case 4:
        impel_call_return(call, NULL, 1);
        break;
    default:
        break;
    }
}

static void failure_and_wrong_results_are_faults(game *g)
{
    static const char *const reasons[] = {"no map is loaded",
                                          "must be of type String, not int",
                                          "returned 2 values, but its result has 1",
                                          "is not UTF-8",
                                          "returned 0 values",
                                          "returned nothing"};
    expect_ok(g, bind_function(g, "Ask", misbehave));
    start_agent(g, "register function String ask(int) with Ask; initial_tree { wait; }"
                   "sequential behavior tell(int n) { act say(ask(n)); }");
    for (int32_t i = 0; i < (int32_t)COUNT_OF(reasons); i++) {
        impel_value number = impel_int(i);
        expect_ok(g, impel_goal_start(
                         g->world, g->agent,
                         OPTIONS(impel_goal_desc, .name = "tell", .args = &number, .arg_count = 1),
                         NULL));
        expect_tick(g, "fault");
        expect_part(g->message_text.chars, reasons[i]);
        expect_part(g->message_text.chars, "ask");
    }
}

static void read_flag(const impel_call *call, void *user)
{
    const game *g = user;
    impel_call_return(call, VALUES(impel_bool(g->user != NULL)));
}

static void condition_that_calls_one_is_tested_each_tick(game *g)
{
    expect_ok(g, bind_function(g, "isLit", read_flag));
    start_agent(g, "register function boolean isLit(); initial_tree { with (success_test { "
                   "(isLit()) }) act a(); }");
    expect_tick(g, "start a");
    expect_tick(g, "");
    g->user = g;
    expect_tick(g, "abort a");
}

static void list_abilities(game *g)
{
    impel_ability_list abilities = {0};
    for (int i = 0; i < 100; i++) {
        impel_agent_abilities(g->world, g->agent, &abilities);
    }
    note(g, NULL, abilities.count == 1 && abilities.items[0]->is_enabled ? "lit" : "dark");
}

static void ability_guard_calls_one_even_from_a_callback(game *g)
{
    expect_ok(g, bind_function(g, "isLit", read_flag));
    load_chart(g, "register function boolean isLit();",
               "state A { ability c when (isLit()); parallel { act a(); act b(); } }");
    spawn(g, "Agent", NULL);
    when(g, "start a", list_abilities);
    expect_tick(g, "start a; dark; start b");
    g->user = g;
    expect_abilities(g, "c");
    expect_ok(g, invoke(g, "c"));
    expect_tick(g, "start c");
}

/* Answers with the number of calls that were not turned away. */
static void call_everything(const impel_call *call, void *user)
{
    game *g = user;
    impel_world *world = call->world;
    impel_agent_id agent = call->agent;
    const impel_status statuses[] = {
        impel_tick(world, TICK),
        impel_sync(world),
        impel_world_destroy(world),
        impel_load_file(world, "agent.abl"),
        impel_unload(world, g->program),
        impel_spawn(world, NULL, NULL),
        impel_agent_destroy(world, agent),
        impel_agent_set_paused(world, agent, true),
        impel_goal_cancel(world, (impel_goal_id){1}),
        impel_inspect(world, agent, &(impel_inspection *){0}),
        impel_inspect_memory(world, impel_agent_memory(agent), &(impel_inspection *){0}),
        impel_why(world, agent, NULL, &(const char *){0}),
        impel_keep_reasons(world, (impel_agent_id){0}, true),
        impel_agent_states(world, agent, &(impel_state_list){0}),
        impel_agent_abilities(world, agent, &(impel_ability_list){0}),
        invoke(g, "a"),
        patch_agent(g, "patch X {}", NULL),
        impel_patch_revert(world, (impel_patch_id){1}),
        impel_group_create(world, NULL, &(impel_group_id){0}),
        impel_group_destroy(world, (impel_group_id){0}),
        impel_memory_open(world, "Level", &(impel_memory_id){0}),
        impel_memory_destroy(world, (impel_memory_id){0}),
        impel_wme_clear(world, impel_agent_memory(agent), (impel_layout_id){0}),
        impel_layout_destroy(world, (impel_layout_id){0}),
        impel_unbind_function(world, "*"),
        impel_unbind_actuator(world, "Fail"),
        bind_function(g, "x", read_flag),
        impel_on_rest(world, NULL, NULL),
        impel_on_state(world, NULL, NULL),
        impel_record_stop(world)};
    int32_t let_in = impel_agent_is_alive(world, agent) + (impel_idle_time(world) != 0) +
                     (impel_now(world) != 0);
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        let_in += statuses[i] != IMPEL_IN_CALLBACK;
    }
    let_in += !strstr(impel_last_error(world), "host function");
    impel_send(world, agent, "Ping", NULL, 0);
    impel_call_return(call, VALUES(impel_int(let_in)));
}

static void function_may_send_and_do_nothing_else(game *g)
{
    expect_ok(g, bind_function(g, "*", call_everything));
    start_agent(g,
                "event Ping {} register function int meddle(); initial_tree { sequential {"
                "    act say(\"\" + meddle()); with (success_test { (Ping) }) wait; act a(); } }");
    expect_tick(g, "0");
    expect_tick(g, "start a");
}

static void keep_call(const impel_call *call, void *user)
{
    *(impel_call *)((game *)user)->user = *call;
}

static void only_a_running_function_can_answer(game *g)
{
    impel_call kept = {0};
    g->user = &kept;
    start_calling(g, keep_call, "register function void poke();", "poke();");
    expect_tick(g, "");
    assert_ptr_equal(kept.world, g->world);
    assert_int_equal(impel_call_return(&kept, NULL, 0), IMPEL_INVALID);
    assert_int_equal(impel_call_fail(&kept, "late"), IMPEL_INVALID);
    assert_int_equal(impel_call_return(NULL, NULL, 0), IMPEL_INVALID);
}

static void count_call(const impel_call *call, void *user)
{
    (void)user;
    ++*(int *)call->agent_user;
}

static void destroyed_agents_pointer_reaches_no_function(game *g)
{
    expect_ok(g, bind_function(g, "poke", count_call));
    load_agent(g, "register function void poke(); initial_tree { sequential { on_exit { poke(); }"
                  "    mental_act { for (int i = 0; i < 20000; i++) { poke(); } } wait; } }");
    int calls = 0;
    expect_ok(g, impel_spawn(g->world, OPTIONS(impel_agent_desc, .user = &calls), &g->agent));
    expect_ok(g, impel_tick(g->world, TICK));
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    assert_int_equal(calls, 20000);
    expect_ok(g, impel_unbind_function(g->world, "poke"));
    expect_tick(g, "");
    assert_int_equal(calls, 20000);
}

static void note_release(void *user)
{
    note(user, NULL, "released");
}

static void binding_is_checked_at_the_spawn(game *g)
{
    load_agent(g, "register function int near(int, String) with Near; initial_tree { wait; }");
    expect_status(g, impel_spawn(g->world, NULL, NULL), IMPEL_UNBOUND);
    expect_error_part(g, "error: no function is bound for 'Near'");
    impel_function near = {sizeof near, "Near", give_back, g, true, "int", note_release};
    expect_ok(g, impel_bind_function(g->world, &near));
    expect_status(g, impel_bind_function(g->world, &near), IMPEL_IN_USE);
    expect_status(g, impel_spawn(g->world, NULL, NULL), IMPEL_UNBOUND);
    expect_error_part(g,
                      "function 'near' takes (int, String), but the game's 'Near' expects (int)");
    expect_ok(g, impel_unbind_function(g->world, "Near"));
    expect_log(g, "released");

    near.signature = "int,String";
    expect_ok(g, impel_bind_function(g->world, &near));
    spawn(g, "Agent", NULL);
    expect_status(g, impel_unbind_function(g->world, "Near"), IMPEL_IN_USE);
    destroy_world(g);
    expect_log(g, "released");
}

static void bad_bindings_are_refused(game *g)
{
    expect_status(g, bind_function(g, "f", NULL), IMPEL_INVALID);
    expect_status(g, bind_function(g, NULL, give_back), IMPEL_INVALID);
    expect_status(g, impel_bind_function(g->world, NULL), IMPEL_INVALID);
    expect_status(g, impel_unbind_function(g->world, "f"), IMPEL_NOT_FOUND);
    impel_function unsafe = {.size = sizeof unsafe, .name = "f", .call = give_back};
    expect_status(g, impel_bind_function(g->world, &unsafe),
                  g->mode == IMPEL_MODE_INLINE ? IMPEL_OK : IMPEL_INVALID);
}

int main(void)
{
    const game_test tests[] = {
        TEST(function_gets_what_an_act_does_and_its_result_is_copied),
        TEST(result_may_be_a_struct_a_wme_or_nothing),
        TEST(failure_and_wrong_results_are_faults),
        TEST(condition_that_calls_one_is_tested_each_tick),
        TEST(ability_guard_calls_one_even_from_a_callback),
        TEST(function_may_send_and_do_nothing_else),
        TEST(only_a_running_function_can_answer),
        TEST(destroyed_agents_pointer_reaches_no_function),
        TEST(binding_is_checked_at_the_spawn),
        TEST(bad_bindings_are_refused),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
