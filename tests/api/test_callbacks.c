/* Any call is legal inside any callback, or returns an error. */
#include "game.h"

#include <string.h>

/* What bob logs, one entry for each kind of callback. */
static const char *const callbacks[] = {"bob: sense",          "bob: start a", "bob: abort b",
                                        "bob: instant",        "bob: fault",   "bob: printed",
                                        "bob: goal succeeded", "rest"};

typedef struct scene {
    impel_agent_id ann, bob, cat;
    impel_layout_id items;
    impel_goal_id anns_goal;
    text results; /* of the calls made in the callback */
} scene;

static void sense_self(const impel_sensing *sensing, void *user)
{
    const int32_t id = 1;
    impel_report(sensing, &id, sizeof id);
    note(user, sensing->agent_user, "sense");
    impel_report(sensing, &id, sizeof id);
}

static void log_rest(impel_world *world, void *user)
{
    (void)world;
    note(user, NULL, "rest");
}

/* Three agents, whose next tick runs every kind of callback for bob, the middle one. */
static void set_scene(game *g, scene *s)
{
    restart(g, (impel_world_desc){0});
    expect_ok(g, impel_bind_sensor(g->world, OPTIONS(impel_sensor, .name = "Self", .user = g,
                                                     .sense = sense_self)));
    load_agent(g, "wme Self { key int id; } wme Item { key int id; } register wme Self;"
                  "event Hit {} int zero; register goal stay, brief;"
                  "sequential behavior stay() { wait; }"
                  "sequential behavior brief() { wait 1ms; }"
                  "initial_tree { act c(); sequential { wait 20ms; act fade(); }"
                  "    sequential { with (success_test { (Hit) }) wait; act say(\"hit\"); }"
                  "    sequential { with (timeout 1ms, ignore_failure) act b();"
                  "        act say(\"instant\"); with (ignore_failure) mental_act { zero /= zero; }"
                  "        mental_act { System.out.println(\"printed\"); } act a(); } }");
    *s = (scene){.items = plain_layout(g, "Item", sizeof(int32_t))};
    s->ann = spawn(g, "Agent", "ann");
    s->anns_goal = start_goal(g, "stay", 0);
    s->bob = spawn(g, "Agent", "bob");
    start_goal(g, "brief", 0);
    s->cat = spawn(g, "Agent", "cat");
    tick(g);
    expect_ok(g, impel_on_rest(g->world, log_rest, g));
    g->user = s;
}

/* Returns the log of the tick in which `reaction` ran. */
static const char *react_in(game *g, scene *s, const char *callback, void (*reaction)(game *g))
{
    set_scene(g, s);
    when(g, callback, reaction);
    const char *log = tick(g);
    assert_null(g->trigger);
    return log;
}

static void record(game *g, impel_status status)
{
    scene *s = g->user;
    if (status != IMPEL_OK) {
        append(&s->results, "%s ", status_name(status));
    }
}

static int occurrences(const char *log, const char *part)
{
    int count = 0;
    for (const char *at = strstr(log, part); at; at = strstr(at + 1, part)) {
        count++;
    }
    return count;
}

static void destroy_bob(game *g)
{
    scene *s = g->user;
    record(g, impel_agent_destroy(g->world, s->bob));
    note(g, NULL, "destroyed");
}

static void agent_destroyed_from_its_own_callback_is_never_heard_of_again(game *g)
{
    for (size_t i = 0; i < COUNT_OF(callbacks); i++) {
        scene s;
        const char *log = react_in(g, &s, callbacks[i], destroy_bob);
        assert_string_equal(s.results.chars, "");
        assert_null(strstr(strstr(log, "destroyed"), "bob"));
        assert_int_equal(occurrences(log, "bob: abort a"), occurrences(log, "bob: start a"));
        assert_int_equal(occurrences(log, "bob: abort b"), 1);
        assert_int_equal(occurrences(log, "bob: abort c"), 1);
        assert_int_equal(occurrences(log, "bob: goal"), 1);
        expect_part(log, "ann: start a");
        expect_part(log, "cat: start a");
        expect_tick(g, "ann: sense; cat: sense; ann: start fade; cat: start fade; rest");
    }
}

static void destroy_the_others(game *g)
{
    scene *s = g->user;
    record(g, impel_agent_destroy(g->world, s->ann));
    record(g, impel_agent_destroy(g->world, s->cat));
    note(g, NULL, "destroyed");
}

static void callback_may_destroy_other_agents(game *g)
{
    for (size_t i = 0; i < COUNT_OF(callbacks); i++) {
        scene s;
        const char *log = react_in(g, &s, callbacks[i], destroy_the_others);
        assert_string_equal(s.results.chars, "");
        assert_null(strstr(strstr(log, "destroyed"), "ann"));
        assert_null(strstr(strstr(log, "destroyed"), "cat"));
        expect_tick(g, "bob: sense; bob: start fade; rest");
        expect_wmes(g, impel_agent_memory(s.bob), "Self(1)");
    }
}

static void call_what_cannot_nest(game *g)
{
    record(g, impel_tick(g->world, TICK));
    record(g, impel_sync(g->world));
    record(g, impel_unload(g->world, g->program));
    record(g, impel_world_destroy(g->world));
}

#define FOUR_REFUSALS "IMPEL_IN_CALLBACK IMPEL_IN_CALLBACK IMPEL_IN_CALLBACK IMPEL_IN_CALLBACK "

static void callback_cannot_tick_sync_unload_or_destroy_the_world(game *g)
{
    for (size_t i = 0; i < COUNT_OF(callbacks); i++) {
        scene s;
        expect_part(react_in(g, &s, callbacks[i], call_what_cannot_nest), "cat: start a");
        assert_string_equal(s.results.chars, FOUR_REFUSALS);
        assert_int_equal(impel_now(g->world), 2 * TICK);
    }
}

static void give_input(game *g)
{
    scene *s = g->user;
    impel_memory_id own = impel_agent_memory(s->bob);
    const int32_t id = 7;
    record(g, impel_wme_put(g->world, own, s->items, &id));
    record(g, impel_send(g->world, s->bob, "Hit", NULL, 0));
    record(g, impel_goal_cancel(g->world, s->anns_goal));
    record(g, impel_act_finish(g->world, act_id(g, "bob: c"), IMPEL_SUCCESS, NULL));
    record(g, impel_agent_set_paused(g->world, s->cat, true));
    impel_goal_desc brief = {
        .size = sizeof brief, .name = "brief", .on_end = log_goal_end, .user = g};
    record(g, impel_goal_start(g->world, s->ann, &brief, NULL));
}

static void input_given_in_a_callback_arrives(game *g)
{
    for (size_t i = 0; i < COUNT_OF(callbacks); i++) {
        scene s;
        text log = {0};
        append(&log, "%s", react_in(g, &s, callbacks[i], give_input));
        append(&log, "%s", tick(g));
        append(&log, "%s", tick(g));
        assert_string_equal(s.results.chars, "");
        assert_int_equal(occurrences(log.chars, "bob: hit"), 1);
        assert_int_equal(occurrences(log.chars, "ann: goal cancelled"), 1);
        assert_int_equal(occurrences(log.chars, "ann: goal succeeded"), 1);
        assert_int_equal(occurrences(log.chars, "cat: start fade"), 0);
        expect_wmes(g, impel_agent_memory(s.bob), "Self(1); Item(7)");
    }
}

/* Enough of each to move the world's tables while the library is in the middle of them. */
static void make_many_things(game *g)
{
    record(g, try_load(g, "behaving_entity New { wme Self { key int id; } register wme Self;"
                          "    register act say(String) with Say;"
                          "    initial_tree { if { (Self) } act say(\"new\"); } }"));
    for (int i = 0; i < 70; i++) {
        char name[] = {'n', (char)('0' + i), '\0'};
        impel_memory_id memory;
        impel_layout_id layout;
        impel_layout_desc item = {.size = sizeof item, .type = "Item", .struct_size = 4};
        record(g, impel_spawn(g->world, OPTIONS(impel_agent_desc, .entity = "New"), NULL));
        record(g, impel_memory_open(g->world, name, &memory));
        record(g, impel_layout_create(g->world, &item, &layout));
        record(g, impel_bind_sensor(g->world, OPTIONS(impel_sensor, .name = name)));
        record(g, impel_bind_actuator(
                      g->world, OPTIONS(impel_actuator, .name = name, .start = start_and_hold)));
    }
}

static void callback_may_load_bind_and_spawn(game *g)
{
    for (size_t i = 0; i < COUNT_OF(callbacks); i++) {
        scene s;
        const char *log = react_in(g, &s, callbacks[i], make_many_things);
        assert_string_equal(s.results.chars, "");
        expect_part(log, "cat: start a");
        int spawned = occurrences(log, "new");
        assert_int_equal(spawned + occurrences(tick(g), "new"), 70);
    }
}

static void look_at_bob(game *g)
{
    scene *s = g->user;
    impel_inspection *seen = NULL;
    record(g, impel_inspect(g->world, s->bob, &seen));
    append(&s->results, "%s", seen ? seen->wmes[0]->type : "");
    impel_inspection_free(seen);
}

static void callback_may_inspect(game *g)
{
    for (size_t i = 0; i < COUNT_OF(callbacks); i++) {
        scene s;
        react_in(g, &s, callbacks[i], look_at_bob);
        assert_string_equal(s.results.chars, "Self");
    }
}

static void dismantle_everything(game *g)
{
    destroy_bob(g);
    destroy_the_others(g);
    record(g, impel_unbind_sensor(g->world, "Self"));
    record(g, impel_unbind_actuator(g->world, "Hold"));
    record(g, impel_unbind_actuator(g->world, "Say"));
    record(g, impel_on_rest(g->world, NULL, NULL));
}

/* Sensing holds on to the agent's bindings until it is over. */
static void callback_may_unbind_itself_once_no_agent_uses_it(game *g)
{
    for (size_t i = 0; i < COUNT_OF(callbacks); i++) {
        scene s;
        react_in(g, &s, callbacks[i], dismantle_everything);
        bool sensing = i == 0;
        assert_string_equal(s.results.chars,
                            sensing ? "IMPEL_IN_USE IMPEL_IN_USE IMPEL_IN_USE " : "");
        expect_tick(g, "");
    }
}

static void destroy_bob_again(game *g)
{
    destroy_bob(g);
    call_what_cannot_nest(g);
}

static void agent_is_already_gone_in_the_aborts_of_its_destruction(game *g)
{
    scene s;
    set_scene(g, &s);
    when(g, "bob: abort c", destroy_bob_again);
    expect_ok(g, impel_agent_destroy(g->world, s.bob));
    assert_string_equal(s.results.chars, "IMPEL_STALE_ID " FOUR_REFUSALS);
    assert_int_equal(occurrences(take_log(g), "bob: abort"), 2);
}

static void spawn_with_a_goal(game *g)
{
    impel_agent_id late;
    if (impel_spawn(g->world, NULL, &late) == IMPEL_OK) {
        impel_goal_desc stay = {
            .size = sizeof stay, .name = "stay", .on_end = log_goal_end, .user = g};
        if (impel_goal_start(g->world, late, &stay, NULL) == IMPEL_OK) {
            note(g, NULL, "goal started");
        }
    }
}

static void world_takes_with_it_what_its_last_callbacks_made(game *g)
{
    scene s;
    set_scene(g, &s);
    when(g, "cat: abort c", spawn_with_a_goal);
    destroy_world(g);
    const char *log = take_log(g);
    assert_int_equal(occurrences(log, "goal cancelled"), 2 + occurrences(log, "goal started"));
}

static bool open_and_call_back(const char *path, const char **bytes, size_t *size, void *user)
{
    (void)path;
    call_what_cannot_nest(user);
    *bytes = "wme Flag {}";
    *size = strlen(*bytes);
    return true;
}

static void file_hook_is_a_callback_like_the_others(game *g)
{
    scene s = {0};
    g->user = &s;
    restart(g, (impel_world_desc){.files = {.open = open_and_call_back, .user = g}});
    load(g, "wme Other {}");
    expect_ok(g, impel_load_file(g->world, "flag.abl"));
    assert_string_equal(s.results.chars, FOUR_REFUSALS);
}

static void release_and_call_back(void *user)
{
    call_what_cannot_nest(user);
}

static void release_is_a_callback_like_the_others(game *g)
{
    scene s = {0};
    g->user = &s;
    load(g, "wme Other {}");
    expect_ok(g, impel_bind_sensor(g->world, OPTIONS(impel_sensor, .name = "Self", .user = g,
                                                     .release = release_and_call_back)));
    expect_ok(g, impel_unbind_sensor(g->world, "Self"));
    assert_string_equal(s.results.chars, FOUR_REFUSALS);
}

int main(void)
{
    const game_test tests[] = {
        TEST(agent_destroyed_from_its_own_callback_is_never_heard_of_again),
        TEST(callback_may_destroy_other_agents),
        TEST(callback_cannot_tick_sync_unload_or_destroy_the_world),
        TEST(input_given_in_a_callback_arrives),
        TEST(callback_may_load_bind_and_spawn),
        TEST(callback_may_inspect),
        TEST(callback_may_unbind_itself_once_no_agent_uses_it),
        TEST(agent_is_already_gone_in_the_aborts_of_its_destruction),
        TEST(world_takes_with_it_what_its_last_callbacks_made),
        TEST(file_hook_is_a_callback_like_the_others),
        TEST(release_is_a_callback_like_the_others),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
