/* Spawning and destroying agents, and the bindings that they need. */
#include "game.h"

#include <stdlib.h>
#include <string.h>

static impel_status try_spawn(game *g)
{
    return impel_spawn(g->world, NULL, &g->agent);
}

static impel_status bind_holder(game *g, const char *name, const char *signature)
{
    return impel_bind_actuator(g->world, OPTIONS(impel_actuator, .name = name, .user = g,
                                                 .start = start_and_hold, .signature = signature));
}

static void log_sensing(const impel_sensing *sensing, void *user)
{
    note(user, sensing->agent_user, "sense");
}

static impel_status bind_logging_sensor(game *g, const char *name)
{
    return impel_bind_sensor(g->world,
                             OPTIONS(impel_sensor, .name = name, .sense = log_sensing, .user = g));
}

static void ids_are_the_same_if_slot_and_generation_are(game *g)
{
    (void)g;
    for (uint32_t slot = 1; slot <= 2; slot++) {
        for (uint32_t age = 1; age <= 2; age++) {
            bool is_same = slot == 1 && age == 2;
            assert_true(is_same ==
                        impel_agent_is_same((impel_agent_id){1, 2}, (impel_agent_id){slot, age}));
            assert_true(is_same ==
                        impel_group_is_same((impel_group_id){1, 2}, (impel_group_id){slot, age}));
            assert_true(is_same == impel_program_is_same((impel_program_id){1, 2},
                                                         (impel_program_id){slot, age}));
            assert_true(is_same ==
                        impel_act_is_same((impel_act_id){1, 2, 3}, (impel_act_id){slot, age, 4}));
        }
    }
}

static void entity_may_go_unnamed_only_if_it_is_the_only_one(game *g)
{
    expect_status(g, try_spawn(g), IMPEL_NOT_FOUND);
    load_agent(g, "initial_tree { act a(); }");
    expect_ok(g, impel_spawn(g->world, NULL, NULL));
    load(g, "behaving_entity Other { initial_tree { wait; } }");
    expect_status(g, try_spawn(g), IMPEL_INVALID);
    expect_status(g, impel_spawn(g->world, OPTIONS(impel_agent_desc, .entity = "Agnet"), NULL),
                  IMPEL_NOT_FOUND);
    expect_error_part(g, "Agnet");
    expect_tick(g, "start a");
}

static void first_values_replace_initializers(game *g)
{
    load_agent(g, "struct Point { int x; int y; } int runs; int hp = ++runs; int twice = 2 * hp;"
                  "String name = \"none\"; Point home; handle body; initial_tree { wait; }");
    char name[] = "bob";
    const impel_named_value variables[] = {{"name", impel_string(name)},
                                           {"hp", impel_int(21)},
                                           {"home.y", impel_int(4)},
                                           {"body", impel_handle_value(9)}};
    impel_agent_desc desc = {
        .size = sizeof desc, .variables = variables, .variable_count = COUNT_OF(variables)};
    expect_ok(g, impel_spawn(g->world, &desc, &g->agent));
    name[0] = '?';
    tick(g);
    expect_variable(g, "runs", "0");
    expect_variable(g, "twice", "42");
    expect_variable(g, "name", "bob");
    expect_variable(g, "home.x", "0");
    expect_variable(g, "home.y", "4");
    expect_variable(g, "body", "#9");
}

static void first_value_of_one_member_leaves_the_rest_to_the_initializer(game *g)
{
    load_agent(g, "struct Point { int x; int y; } Point home = new Point(1, 2);"
                  "initial_tree { act say(\"\" + home); wait; }");
    impel_named_value y = {"home.y", impel_int(4)};
    expect_ok(g,
              impel_spawn(g->world, OPTIONS(impel_agent_desc, .variables = &y, .variable_count = 1),
                          NULL));
    expect_tick(g, "Point(1, 4)");
}

static void first_value_needs_a_variable_of_its_type(game *g)
{
    load_agent(g, "int hp; initial_tree { act a(); }");
    impel_named_value variable = {"hq", impel_int(1)};
    impel_agent_desc desc = {.size = sizeof desc, .variables = &variable, .variable_count = 1};
    expect_status(g, impel_spawn(g->world, &desc, NULL), IMPEL_NOT_FOUND);
    expect_error_part(g, "hq");
    variable = (impel_named_value){"hp", impel_float(1)};
    expect_status(g, impel_spawn(g->world, &desc, NULL), IMPEL_INVALID);
    expect_error_part(g, "hp");
    variable = (impel_named_value){NULL, impel_int(1)};
    expect_status(g, impel_spawn(g->world, &desc, NULL), IMPEL_INVALID);
    expect_tick(g, "");
}

/* The random number that the last of `count` agents draws. */
static double draw(game *g, uint64_t world_seed, uint64_t agent_seed, int count)
{
    restart(g, (impel_world_desc){.seed = world_seed});
    load_agent(g, "double drawn = Math.random(); initial_tree { wait; }");
    for (int i = 0; i < count; i++) {
        expect_ok(g,
                  impel_spawn(g->world, OPTIONS(impel_agent_desc, .seed = agent_seed), &g->agent));
    }
    tick(g);
    return strtod(variable_text(g, "drawn"), NULL);
}

static void seed_is_the_agents_own_or_comes_from_the_world_and_the_order(game *g)
{
    double own = draw(g, 1, 7, 1);
    assert_true(draw(g, 2, 7, 3) == own);
    assert_true(draw(g, 1, 8, 1) != own);
    double derived = draw(g, 1, 0, 1);
    assert_true(draw(g, 1, 0, 1) == derived);
    assert_true(draw(g, 2, 0, 1) != derived);
    assert_true(draw(g, 1, 0, 2) != derived);
}

static void agents_think_in_the_order_of_their_creation(game *g)
{
    load_agent(g, "initial_tree { with (persistent) act say(\"go\"); }");
    impel_agent_id ann = spawn(g, "Agent", "ann");
    spawn(g, "Agent", "bob");
    expect_tick(g, "ann: go; bob: go");
    expect_ok(g, impel_agent_destroy(g->world, ann));
    expect_tick(g, "bob: go");
    spawn(g, "Agent", "cat");
    expect_tick(g, "bob: go; cat: go");
}

static void agent_whose_tree_has_ended_stays_alive(game *g)
{
    start_agent(g, "initial_tree { succeed_step; }");
    tick(g);
    assert_true(impel_agent_is_alive(g->world, g->agent));
}

static void agent_destroyed_before_its_first_tick_never_runs(game *g)
{
    start_agent(g, "initial_tree { mental_act { WorkingMemory.addWME(\"Board\", new Flag()); } }"
                   "wme Flag {}");
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    expect_tick(g, "");
    expect_wmes(g, named_memory(g, "Board"), "");
}

static void start_busy_agent(game *g, char *name)
{
    expect_ok(g, bind_logging_sensor(g, "Self"));
    load_agent(g, "wme Self {} register wme Self; event Hit {}"
                  "sequential behavior order() {"
                  "    on_exit { System.out.println(\"exit\"); } act b(); }"
                  "initial_tree { act a(); sequential { act win(); act c(); }"
                  "    sequential { wait 40ms; act c(); }"
                  "    sequential { with (success_test { (Hit) }) wait; act c(); } }");
    spawn(g, "Agent", name);
    start_goal(g, "order", -1);
    expect_tick(g, "bob: sense; bob: start a; bob: start win; bob: start b");
}

static void agent_destroyed_with_acts_and_timers_pending_is_never_heard_of_again(game *g)
{
    char name[] = "bob";
    start_busy_agent(g, name);
    send_event(g, "Hit");
    finish(g, "bob: a", IMPEL_SUCCESS);
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    expect_log(g, "bob: abort b; bob: goal cancelled");
    finish(g, "bob: b", IMPEL_SUCCESS);
    for (int i = 0; i < 5; i++) {
        assert_null(strstr(tick(g), name));
    }
    assert_int_equal(impel_idle_time(g->world), IMPEL_NEVER);
}

static void destroying_the_world_ends_every_act_and_goal(game *g)
{
    start_busy_agent(g, "bob");
    destroy_world(g);
    const char *log = take_log(g);
    expect_part(log, "bob: abort a");
    expect_part(log, "bob: abort b");
    expect_part(log, "bob: goal cancelled");
    assert_null(strstr(log, "abort win"));
}

static void on_exit_of_a_destroyed_agent_gives_back_what_it_claimed(game *g)
{
    start_agent(g, "wme Claim {} initial_tree { sequential {"
                   "    on_exit { WorkingMemory.deleteAllWMEClass(\"Board\", \"Claim\"); }"
                   "    mental_act { WorkingMemory.addWME(\"Board\", new Claim()); } wait; } }");
    tick(g);
    expect_wmes(g, named_memory(g, "Board"), "Claim()");
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    tick(g);
    expect_wmes(g, named_memory(g, "Board"), "");
}

static void spawn_lists_every_binding_that_is_missing(game *g)
{
    load_agent(g, "\n"
                  "register act fire() with Gun;\n"
                  "register act stop();\n"
                  "wme Player {} register wme Player with Camera;\n"
                  "initial_tree { act fire(); act stop(); }");
    expect_status(g, try_spawn(g), IMPEL_UNBOUND);
    static const char *const parts[] = {
        "agent.abl:2:", "Gun", "agent.abl:3:", "stop", "agent.abl:4:", "Camera"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        expect_error_part(g, parts[i]);
    }
    expect_tick(g, "");

    expect_ok(g, bind_holder(g, "Gun", NULL));
    expect_ok(g, bind_holder(g, "stop", NULL));
    expect_ok(g, bind_logging_sensor(g, "Camera"));
    expect_ok(g, try_spawn(g));
    expect_tick(g, "sense; start fire; start stop");
}

static void signature_must_be_that_of_the_act(game *g)
{
    static const struct {
        const char *signature;
        impel_status status;
    } cases[] = {{"int, Point", IMPEL_OK},           {" int,Point ", IMPEL_OK},
                 {"int, int, int", IMPEL_UNBOUND},   {"int", IMPEL_UNBOUND},
                 {"int, Point, int", IMPEL_UNBOUND}, {"", IMPEL_UNBOUND}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        restart(g, (impel_world_desc){0});
        expect_ok(g, bind_holder(g, "move", cases[i].signature));
        load_agent(g, "struct Point { int x; int y; } register act move(int speed, Point to);"
                      "initial_tree { wait; }");
        expect_status(g, try_spawn(g), cases[i].status);
    }
}

static void act_with_a_result_cannot_be_instant(game *g)
{
    load_agent(g, "register act int ask(String) with Say; initial_tree { wait; }");
    expect_status(g, try_spawn(g), IMPEL_UNBOUND);
    expect_error_part(g, "ask");
}

static void sensors_fields_must_fit_the_type(game *g)
{
    static const impel_field misfits[] = {
        {"di", IMPEL_INT, 0}, {"id", IMPEL_LONG, 0}, {"hp", IMPEL_INT, 0}};
    load_agent(g, "wme Enemy { key int id; int hp; } register wme Enemy; initial_tree { wait; }");
    for (size_t i = 0; i < COUNT_OF(misfits); i++) {
        impel_sensor sensor = {.size = sizeof sensor,
                               .name = "Enemy",
                               .sense = log_sensing,
                               .user = g,
                               .fields = &misfits[i],
                               .field_count = 1};
        expect_ok(g, impel_bind_sensor(g->world, &sensor));
        expect_status(g, try_spawn(g), IMPEL_UNBOUND);
        expect_error_part(g, i == 0 ? "di" : "id");
        expect_ok(g, impel_unbind_sensor(g->world, "Enemy"));
    }
}

static void star_takes_only_the_acts_that_have_no_other_actuator(game *g)
{
    expect_ok(g, bind_holder(g, "*", NULL));
    start_agent(g, "register act walk() with Legs; initial_tree { act walk(); act say(\"hi\"); }");
    expect_tick(g, "start walk; hi");
    expect_status(g, impel_unbind_actuator(g->world, "*"), IMPEL_IN_USE);
}

static void name_is_bound_once_and_unbound_only_when_no_agent_uses_it(game *g)
{
    expect_ok(g, bind_logging_sensor(g, "Self"));
    expect_status(g, bind_logging_sensor(g, "Self"), IMPEL_IN_USE);
    expect_status(g, bind_holder(g, "Hold", NULL), IMPEL_IN_USE);
    start_agent(g, "wme Self {} register wme Self; initial_tree { act a(); }");
    expect_status(g, impel_unbind_sensor(g->world, "Self"), IMPEL_IN_USE);
    expect_status(g, impel_unbind_actuator(g->world, "Hold"), IMPEL_IN_USE);
    expect_tick(g, "sense; start a");

    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    expect_ok(g, impel_unbind_sensor(g->world, "Self"));
    expect_ok(g, impel_unbind_actuator(g->world, "Hold"));
    expect_status(g, impel_unbind_sensor(g->world, "Self"), IMPEL_NOT_FOUND);
    expect_status(g, impel_unbind_actuator(g->world, "Hold"), IMPEL_NOT_FOUND);
    expect_status(g, try_spawn(g), IMPEL_UNBOUND);
}

static void later_agents_use_the_actuator_that_is_bound_then(game *g)
{
    expect_ok(g, bind_holder(g, "*", NULL));
    start_agent(g, "register act walk(); initial_tree { with (timeout 1ms) act walk(); }");
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    expect_ok(
        g, impel_bind_actuator(g->world, OPTIONS(impel_actuator, .name = "walk", .user = g,
                                                 .start = start_and_hold, .abort = abort_at_once)));
    spawn(g, "Agent", NULL);
    expect_tick(g, "start walk");
    expect_tick(g, "abort walk");
}

static void log_release(void *user)
{
    note(user, NULL, "release");
}

static void binding_is_released_once_when_it_is_unbound_or_the_world_ends(game *g)
{
    impel_sensor sensor = {
        .size = sizeof sensor, .name = "Self", .user = g, .release = log_release};
    impel_actuator actuator = {.size = sizeof actuator,
                               .name = "walk",
                               .start = start_and_hold,
                               .abort = abort_at_once,
                               .user = g,
                               .release = log_release};
    expect_ok(g, impel_bind_sensor(g->world, &sensor));
    expect_ok(g, impel_bind_actuator(g->world, &actuator));
    expect_status(g, impel_bind_sensor(g->world, &sensor), IMPEL_IN_USE);
    expect_status(g, impel_bind_actuator(g->world, &actuator), IMPEL_IN_USE);
    expect_log(g, "");
    expect_ok(g, impel_unbind_sensor(g->world, "Self"));
    expect_ok(g, impel_unbind_actuator(g->world, "walk"));
    expect_log(g, "release; release");

    expect_ok(g, impel_bind_sensor(g->world, &sensor));
    expect_ok(g, impel_bind_actuator(g->world, &actuator));
    start_agent(g, "register act walk(); initial_tree { act walk(); }");
    expect_tick(g, "start walk");
    destroy_world(g);
    expect_log(g, "abort walk; release; release");
}

static void only_the_latest_of_many_agents_in_one_slot_is_alive(game *g)
{
    impel_agent_id ids[600];
    load_agent(g, "initial_tree { wait; }");
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        ids[i] = spawn(g, NULL, NULL);
        assert_int_equal(ids[i].slot, ids[0].slot);
        for (size_t earlier = 0; earlier <= i; earlier++) {
            assert_int_equal(impel_agent_is_alive(g->world, ids[earlier]), earlier == i);
        }
        assert_false(impel_agent_is_alive(g->world, (impel_agent_id){0}));
        expect_ok(g, impel_agent_destroy(g->world, ids[i]));
        assert_false(impel_agent_is_alive(g->world, ids[i]));
    }
}

int main(void)
{
    const game_test tests[] = {
        TEST(only_the_latest_of_many_agents_in_one_slot_is_alive),
        TEST(ids_are_the_same_if_slot_and_generation_are),
        TEST(entity_may_go_unnamed_only_if_it_is_the_only_one),
        TEST(first_values_replace_initializers),
        TEST(first_value_of_one_member_leaves_the_rest_to_the_initializer),
        TEST(first_value_needs_a_variable_of_its_type),
        TEST(seed_is_the_agents_own_or_comes_from_the_world_and_the_order),
        TEST(agents_think_in_the_order_of_their_creation),
        TEST(agent_whose_tree_has_ended_stays_alive),
        TEST(agent_destroyed_before_its_first_tick_never_runs),
        TEST(agent_destroyed_with_acts_and_timers_pending_is_never_heard_of_again),
        TEST(destroying_the_world_ends_every_act_and_goal),
        TEST(on_exit_of_a_destroyed_agent_gives_back_what_it_claimed),
        TEST(spawn_lists_every_binding_that_is_missing),
        TEST(signature_must_be_that_of_the_act),
        TEST(act_with_a_result_cannot_be_instant),
        TEST(sensors_fields_must_fit_the_type),
        TEST(star_takes_only_the_acts_that_have_no_other_actuator),
        TEST(name_is_bound_once_and_unbound_only_when_no_agent_uses_it),
        TEST(later_agents_use_the_actuator_that_is_bound_then),
        TEST(binding_is_released_once_when_it_is_unbound_or_the_world_ends),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
