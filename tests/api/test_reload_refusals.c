/* A reload that is refused changes nothing. */
#include "edits.h"

#include <string.h>

typedef struct enemy {
    int32_t id, hp;
} enemy;

#define ENEMY "wme Enemy { key int id; int hp; }"
#define NOISE "wme Noise { int loudness; } register wme Noise in Air with Ears;"
#define WORK                                                                          \
    "sequential behavior work() { on_exit { System.out.println(\"exit\"); } act a();" \
    "    act b(); }"
#define REST                                                                   \
    "event go; String word = \"word\"; fsm behavior Machine() { state Idle; }" \
    "initial_tree { subgoal work(); subgoal Machine(); }"
#define IDLE "initial_tree { wait; }"
#define NEW_WORK "sequential behavior work() { act c(); }"

static void sense_noise(const impel_sensing *sensing, void *user)
{
    (void)user;
    impel_report(sensing, &(int32_t){3}, sizeof(int32_t));
}

/* An agent with a running act, two patches, a sensor, and a layout, which this returns. */
static impel_layout_id set_scene(game *g)
{
    expect_ok(g, impel_bind_sensor(g->world,
                                   OPTIONS(impel_sensor, .name = "Ears", .sense = sense_noise)));
    start_agent(g, ENEMY NOISE WORK REST);
    expect_ok(g, patch_entity(g, "patch Machine { state Busy; Idle -> Busy on go; }", NULL));
    expect_ok(g, patch_agent(g, "patch Machine { state Own; Busy -> Own; }", NULL));
    expect_tick(g, "start a");
    return plain_layout(g, "Enemy", sizeof(enemy));
}

static void expect_scene_goes_on(game *g, impel_layout_id layout)
{
    expect_ok(g, impel_wme_put(g->world, impel_agent_memory(g->agent), layout, &(enemy){1, 10}));
    finish(g, "a", IMPEL_SUCCESS);
    send_event(g, "go");
    expect_tick(g, "start b");
    expect_states(g, "Own");
    expect_own_wmes(g, "Enemy(1, 10)");
    expect_wmes(g, named_memory(g, "Air"), "Noise(3)");
}

static void each_refusal_is_explained(game *g)
{
    static const struct {
        const char *members;
        impel_status status;
        const char *error;
    } edits[] = {
        {ENEMY NOISE REST "\nsequential behavior work() { act c() }", IMPEL_BAD_PROGRAM,
         "agent.abl:2:"},
        {ENEMY NOISE NEW_WORK REST "\nregister act jump() with Legs;", IMPEL_UNBOUND,
         "agent.abl:2:14: error: no actuator is bound for 'Legs'"},
        {ENEMY NOISE NEW_WORK REST "register wme Enemy with Eyes;", IMPEL_UNBOUND,
         "no sensor is bound for 'Eyes'"},
        {ENEMY NOISE NEW_WORK REST "register function int roll() with Dice;", IMPEL_UNBOUND,
         "no function is bound for 'Dice'"},
        {ENEMY NOISE NEW_WORK REST "register act int ask() with Say;", IMPEL_UNBOUND,
         "cannot be instant"},
        {ENEMY "wme Noise { int volume; } register wme Noise in Air with Ears;" NEW_WORK REST,
         IMPEL_UNBOUND, "sensor 'Ears' does not fit: 'Noise' has no field 'loudness'"},
        {"\nwme Enemy { key int id; float hp; }" NOISE NEW_WORK REST, IMPEL_UNBOUND,
         "agent.abl:2:5: error: a layout of the game's does not fit: field 'hp' of 'Enemy' is of "
         "type float, not int"},
        {"wme Enemy { key int serial; int id; int hp; }" NOISE NEW_WORK REST, IMPEL_UNBOUND,
         "the fields must include 'serial'"},
        {NOISE NEW_WORK REST, IMPEL_UNBOUND,
         "WME type 'Enemy' is gone, but the game has a layout for it"},
        {ENEMY NOISE NEW_WORK REST "wme Shared { long n; }", IMPEL_BAD_PROGRAM,
         "declares 'Shared' differently"},
        {ENEMY NOISE IDLE "} behaving_entity Other { initial_tree { wait; }", IMPEL_IN_USE,
         "an entity named 'Other' is already loaded"}};
    load(g, "wme Shared { int n; } behaving_entity Other { initial_tree { wait; } }");
    impel_layout_id layout = set_scene(g);
    log_reloads(g);
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        expect_status(g, try_reload_agent(g, edits[i].members), edits[i].status);
        expect_error_part(g, edits[i].error);
        expect_part(g->message_text.chars, edits[i].error);
        expect_tick(g, "refused");
    }
    expect_scene_goes_on(g, layout);
}

static void entity_with_agents_cannot_go(game *g)
{
    impel_layout_id layout = set_scene(g);
    static const char renamed[] = ENEMY "behaving_entity Renamed { initial_tree { wait; } }";
    expect_status(g, try_reload(g, renamed), IMPEL_IN_USE);
    expect_error_part(g, "agent.abl:1:1: error: entity 'Agent' is gone, but it still has living");
    expect_scene_goes_on(g, layout);
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    take_log(g);
    log_reloads(g);
    expect_ok(g, try_reload(g, renamed));
    expect_log(g, "reloaded, dropping patch");
}

static void bad_arguments_are_refused(game *g)
{
    impel_source missing = {.path = "no/such/file.abl"};
    impel_layout_id layout = set_scene(g);
    assert_int_equal(impel_reload(NULL, g->program, NULL, 0), IMPEL_INVALID);
    assert_int_equal(impel_watch(NULL, g->program, true), IMPEL_INVALID);
    assert_int_equal(impel_on_reload(NULL, NULL, NULL), IMPEL_INVALID);
    assert_int_equal(impel_reload_watched(NULL), IMPEL_INVALID);
    expect_status(g, impel_reload(g->world, (impel_program_id){0}, NULL, 0), IMPEL_STALE_ID);
    expect_status(g, impel_watch(g->world, (impel_program_id){0}, true), IMPEL_STALE_ID);
    expect_status(g, impel_reload(g->world, g->program, NULL, 1), IMPEL_INVALID);
    expect_status(g, impel_reload(g->world, g->program, &missing, 0), IMPEL_INVALID);
    expect_status(g, impel_reload(g->world, g->program, &(impel_source){0}, 1), IMPEL_INVALID);
    expect_status(g, impel_reload(g->world, g->program, &missing, 1), IMPEL_NOT_FOUND);
    expect_status(g, impel_watch(g->world, g->program, true),
                  IMPEL_WITH_LIBUV ? IMPEL_INVALID : IMPEL_UNSUPPORTED);
    expect_error_part(g, IMPEL_WITH_LIBUV ? "no files to watch" : "no libuv");
    expect_scene_goes_on(g, layout);
}

static void chart_that_holds_a_function_is_not_torn_from_it(game *g)
{
    skip_unless(IMPEL_WITH_EXPAT && IMPEL_WITH_DUKTAPE);
#define HOLDER                                                                             \
    SCXML_TAG "datamodel='ecmascript'><datamodel><data id='f'/></datamodel><state id='s'>" \
              "<onentry><assign location='f' expr='(function (n) { return function () {"   \
              " return n; }; })(7)'/></onentry><transition event='go'><log expr='f()'/>"   \
              "</transition></state></scxml>"
    impel_source chart = {.path = "holder.scxml", .text = HOLDER};
    expect_ok(g, impel_load(g->world, &chart, 1, &g->program));
    spawn(g, NULL, NULL);
    tick(g);
    chart.text = HOLDER "<!-- a comment -->";
    expect_status(g, impel_reload(g->world, g->program, &chart, 1), IMPEL_INVALID);
    expect_error_part(g, "'f'");
    send_event(g, "go");
    expect_part(tick(g), "7");
}

static void each_allocation_may_fail(game *g)
{
    static const char edited[] =
        "wme Enemy { int hp; key int id; } wme Noise { int pitch; int loudness; }"
        "register wme Noise in Air with Ears;" NEW_WORK REST "String added = word + 1;";
    size_t refused = 0;
    for (bool is_short = true; is_short; refused++) {
        for (int lasting = 0; lasting < 2; lasting++) {
            restart(g, (impel_world_desc){0});
            impel_layout_id layout = set_scene(g);
            g->heap.refuse_from = heap_requests(&g->heap) + refused + 1;
            g->heap.refuse_to = lasting ? SIZE_MAX : g->heap.refuse_from;
            impel_status status = try_reload_agent(g, edited);
            is_short = heap_requests(&g->heap) >= g->heap.refuse_from;
            g->heap.refuse_to = 0;
            if (status == IMPEL_OK) {
                expect_tick(g, "abort a; exit; start c");
                expect_variable(g, "added", "word1");
            } else {
                assert_int_equal(status, IMPEL_NO_MEMORY);
                expect_scene_goes_on(g, layout);
                expect_ok(g, try_reload_agent(g, edited));
            }
        }
    }
    assert_true(refused > 10);
}

int main(void)
{
    const game_test tests[] = {
        TEST(each_refusal_is_explained),
        TEST(entity_with_agents_cannot_go),
        TEST(bad_arguments_are_refused),
        TEST(chart_that_holds_a_function_is_not_torn_from_it),
    };
    const game_test slow[] = {TEST(each_allocation_may_fail)};
    int failures = run_in_each_mode(tests, COUNT_OF(tests));
    return failures + run_in_mode(IMPEL_MODE_INLINE, slow, COUNT_OF(slow));
}
