/* A wrong call or a stale id gets an error with a message, and the world stays as it was. */
#include "game.h"

#include <stdlib.h>
#include <string.h>

/* The message is emptied first, so that an earlier one cannot pass for this call's. */
#define expect_refusal(g, call, status) \
    (impel_set_error((g)->world, IMPEL_OK, ""), expect_status(g, call, status))

#define expect_invalid(g, call) expect_refusal(g, call, IMPEL_INVALID)
#define expect_stale(g, call) expect_refusal(g, call, IMPEL_STALE_ID)

typedef struct ids {
    impel_program_id program;
    impel_agent_id agent;
    impel_memory_id own, named;
    impel_layout_id layout;
    impel_goal_id goal;
} ids;

static const int32_t one = 1;

static ids populate(game *g)
{
    start_agent(g, "wme Item { key int id; } event Hit {} sequential behavior go() { act a(); }"
                   "initial_tree { with (success_test { (Hit) }) wait; }");
    ids made = {.program = g->program, .agent = g->agent, .own = impel_agent_memory(g->agent)};
    made.named = named_memory(g, "Arena");
    made.layout = plain_layout(g, "Item", sizeof one);
    made.goal = start_goal(g, "go", 0);
    expect_ok(g, impel_wme_put(g->world, made.own, made.layout, &one));
    expect_ok(g, impel_wme_put(g->world, made.named, made.layout, &one));
    expect_tick(g, "start a");
    return made;
}

static void expect_as_populated(game *g, ids live)
{
    expect_tick(g, "");
    expect_wmes(g, live.own, "Item(1)");
    expect_wmes(g, live.named, "Item(1)");
    finish(g, "a", IMPEL_SUCCESS);
    expect_tick(g, "goal succeeded");
}

static void expect_pushes_refused(game *g, impel_memory_id memory, impel_layout_id layout)
{
    expect_stale(g, impel_wme_put(g->world, memory, layout, &one));
    expect_stale(g, impel_wme_add(g->world, memory, layout, &one));
    expect_stale(g, impel_wme_remove(g->world, memory, layout, impel_int(1)));
    expect_stale(g, impel_wme_clear(g->world, memory, layout));
}

static void expect_all_stale(game *g, ids stale, ids live)
{
    impel_world *world = g->world;
    impel_inspection *seen = NULL;
    assert_false(impel_agent_is_alive(world, stale.agent));
    expect_stale(g, impel_agent_destroy(world, stale.agent));
    expect_stale(g, impel_agent_set_paused(world, stale.agent, true));
    expect_stale(g, impel_send(world, stale.agent, "Hit", NULL, 0));
    expect_stale(g, impel_inspect(world, stale.agent, &seen));
    expect_stale(
        g, impel_goal_start(world, stale.agent, OPTIONS(impel_goal_desc, .name = "go"), NULL));
    expect_stale(g, impel_goal_cancel(world, stale.goal));
    expect_stale(g, impel_inspect_memory(world, stale.own, &seen));
    expect_stale(g, impel_inspect_memory(world, stale.named, &seen));
    expect_stale(g, impel_memory_destroy(world, stale.named));
    expect_pushes_refused(g, stale.own, live.layout);
    expect_pushes_refused(g, stale.named, live.layout);
    expect_pushes_refused(g, live.own, stale.layout);
    expect_stale(g, impel_layout_destroy(world, stale.layout));
    expect_stale(g, impel_unload(world, stale.program));
    assert_null(impel_program_entity(world, stale.program, 0));
    expect_as_populated(g, live);
}

static void zeroed_id_names_nothing(game *g)
{
    expect_all_stale(g, (ids){0}, populate(g));
}

static void id_that_was_never_given_out_names_nothing(game *g)
{
    ids garbage;
    memset(&garbage, 0xFF, sizeof garbage);
    expect_all_stale(g, garbage, populate(g));
}

static void id_of_something_destroyed_does_not_reach_its_successor(game *g)
{
    ids old = populate(g);
    expect_ok(g, impel_agent_destroy(g->world, old.agent));
    expect_ok(g, impel_memory_destroy(g->world, old.named));
    expect_ok(g, impel_layout_destroy(g->world, old.layout));
    expect_ok(g, impel_unload(g->world, old.program));
    expect_tick(g, "abort a; goal cancelled");
    expect_all_stale(g, old, populate(g));
}

static void act_id_that_names_nothing_touches_no_act(game *g)
{
    ids live = populate(g);
    impel_act_id next = act_id(g, "a");
    next.generation++;
    const impel_act_id strangers[] = {{0}, {UINT32_MAX, UINT32_MAX, 0}, next};
    for (size_t i = 0; i < COUNT_OF(strangers); i++) {
        impel_status status = impel_act_finish(g->world, strangers[i], IMPEL_FAILURE, NULL);
        assert_true(status == IMPEL_OK || status == IMPEL_STALE_ID);
    }
    expect_as_populated(g, live);
}

static void null_world_is_invalid(game *g)
{
    ids live = populate(g);
    impel_inspection *seen = NULL;
    const impel_status statuses[] = {
        impel_tick(NULL, TICK),
        impel_sync(NULL),
        impel_load(NULL, &(impel_source){"empty.abl", " ", 0}, 1, NULL),
        impel_load_file(NULL, "agent.abl"),
        impel_unload(NULL, live.program),
        impel_spawn(NULL, NULL, NULL),
        impel_agent_destroy(NULL, live.agent),
        impel_agent_set_paused(NULL, live.agent, true),
        impel_goal_start(NULL, live.agent, OPTIONS(impel_goal_desc, .name = "go"), NULL),
        impel_goal_cancel(NULL, live.goal),
        impel_send(NULL, live.agent, "Hit", NULL, 0),
        impel_bind_actuator(NULL, OPTIONS(impel_actuator, .name = "A", .start = start_and_hold)),
        impel_unbind_actuator(NULL, "Hold"),
        impel_act_finish(NULL, act_id(g, "a"), IMPEL_SUCCESS, NULL),
        impel_bind_sensor(NULL, OPTIONS(impel_sensor, .name = "Item")),
        impel_unbind_sensor(NULL, "Item"),
        impel_report(NULL, &one, sizeof one),
        impel_report_unchanged(NULL),
        impel_memory_open(NULL, "Arena", &live.named),
        impel_memory_destroy(NULL, live.named),
        impel_layout_create(NULL, OPTIONS(impel_layout_desc, .type = "Item"), &live.layout),
        impel_layout_destroy(NULL, live.layout),
        impel_wme_put(NULL, live.own, live.layout, &one),
        impel_wme_add(NULL, live.own, live.layout, &one),
        impel_wme_remove(NULL, live.own, live.layout, impel_int(1)),
        impel_wme_clear(NULL, live.own, live.layout),
        impel_inspect(NULL, live.agent, &seen),
        impel_inspect_memory(NULL, live.own, &seen),
        impel_on_rest(NULL, NULL, NULL),
        impel_set_error(NULL, IMPEL_INVALID, "no world"),
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        assert_int_equal(statuses[i], IMPEL_INVALID);
    }
    assert_int_equal(impel_world_destroy(NULL), IMPEL_OK);
    assert_non_null(impel_last_error(NULL));
    assert_null(impel_world_allocator(NULL));
    assert_null(impel_program_entity(NULL, live.program, 0));
    assert_false(impel_agent_is_alive(NULL, live.agent));
    assert_int_equal(impel_now(NULL), 0);
    assert_int_equal(impel_idle_time(NULL), IMPEL_NEVER);
    impel_inspection_free(NULL);
}

static void missing_argument_is_invalid(game *g)
{
    ids live = populate(g);
    impel_world *world = g->world;
    impel_layout_id layout;
    impel_memory_id memory;
    assert_int_equal(impel_world_create(NULL, NULL), IMPEL_INVALID);
    expect_invalid(g, impel_load(world, NULL, 1, NULL));
    expect_invalid(g, impel_load(world, &(impel_source){0}, 1, NULL));
    expect_invalid(g, impel_load_file(world, NULL));
    expect_invalid(g, impel_spawn(world, OPTIONS(impel_agent_desc, .variable_count = 1), NULL));
    expect_invalid(g, impel_goal_start(world, live.agent, NULL, NULL));
    expect_invalid(
        g, impel_goal_start(world, live.agent, OPTIONS(impel_goal_desc, .name = NULL), NULL));
    expect_invalid(g,
                   impel_goal_start(world, live.agent,
                                    OPTIONS(impel_goal_desc, .name = "go", .arg_count = 1), NULL));
    expect_invalid(g, impel_send(world, live.agent, NULL, NULL, 0));
    expect_invalid(g, impel_send(world, live.agent, "Hit", NULL, 1));
    expect_invalid(g, impel_bind_actuator(world, NULL));
    expect_invalid(g, impel_bind_actuator(world, OPTIONS(impel_actuator, .name = "A")));
    expect_invalid(g, impel_bind_actuator(world, OPTIONS(impel_actuator, .start = start_and_hold)));
    expect_invalid(g, impel_unbind_actuator(world, NULL));
    expect_invalid(g, impel_act_finish(world, act_id(g, "a"), IMPEL_SUCCESS,
                                       OPTIONS(impel_act_result, .value_count = 1)));
    expect_invalid(g, impel_bind_sensor(world, NULL));
    expect_invalid(g, impel_bind_sensor(world, OPTIONS(impel_sensor, .name = NULL)));
    expect_invalid(g,
                   impel_bind_sensor(world, OPTIONS(impel_sensor, .name = "S", .field_count = 1)));
    expect_invalid(g, impel_bind_sensor(world, OPTIONS(impel_sensor, .name = "S", .field_count = 1,
                                                       .fields = &(impel_field){0})));
    expect_invalid(g, impel_unbind_sensor(world, NULL));
    expect_invalid(g, impel_memory_open(world, NULL, &memory));
    expect_invalid(g, impel_memory_open(world, "Yard", NULL));
    expect_invalid(g, impel_layout_create(world, NULL, &layout));
    expect_invalid(g,
                   impel_layout_create(world, OPTIONS(impel_layout_desc, .type = NULL), &layout));
    impel_layout_desc item = {.size = sizeof item, .type = "Item", .struct_size = sizeof one};
    expect_invalid(g, impel_layout_create(world, &item, NULL));
    item.field_count = 1;
    expect_invalid(g, impel_layout_create(world, &item, &layout));
    expect_invalid(g, impel_wme_put(world, live.own, live.layout, NULL));
    expect_invalid(g, impel_wme_add(world, live.own, live.layout, NULL));
    expect_invalid(g, impel_inspect(world, live.agent, NULL));
    expect_invalid(g, impel_inspect_memory(world, live.own, NULL));
    expect_as_populated(g, live);
}

static void argument_out_of_range_is_invalid(game *g)
{
    ids live = populate(g);
    impel_world *other = NULL;
    assert_int_equal(impel_world_create(OPTIONS(impel_world_desc, .mode = (impel_mode)9), &other),
                     IMPEL_INVALID);
    expect_invalid(g, impel_tick(g->world, -1));
    expect_invalid(g, impel_tick(g->world, INT64_MAX));
    assert_int_equal(impel_now(g->world), TICK);
    expect_invalid(g, impel_act_finish(g->world, act_id(g, "a"), IMPEL_RUNNING, NULL));
    expect_invalid(g, impel_act_finish(g->world, act_id(g, "a"), IMPEL_CANCELLED, NULL));
    expect_invalid(g, impel_memory_destroy(g->world, live.own));
    expect_invalid(g, impel_wme_remove(g->world, live.own, live.layout, (impel_value){0}));
    expect_as_populated(g, live);
}

static void string_past_the_limit_is_invalid(game *g)
{
    enum { LIMIT = 1024 * 1024 };
    start_agent(g, "wme Note { String s; } event Call { String s; } String s; initial_tree {"
                   "    if { (Note s::s) } act say(\"\" + s.length()); }");
    impel_layout_id layout = plain_layout(g, "Note", sizeof(char *));
    char *letters = test_calloc(LIMIT + 2, 1);
    memset(letters, 'x', LIMIT + 1);
    expect_invalid(g, impel_send(g->world, g->agent, "Call", VALUES(impel_string(letters))));
    expect_invalid(g, impel_wme_put(g->world, impel_agent_memory(g->agent), layout, &letters));
    letters[LIMIT] = '\0';
    expect_ok(g, impel_wme_put(g->world, impel_agent_memory(g->agent), layout, &letters));
    test_free(letters);
    expect_tick(g, "1048576");
}

static impel_outcome answer_nonsense(const impel_act *act, void *user)
{
    start_and_hold(act, user);
    return IMPEL_CANCELLED;
}

static void start_that_returns_no_outcome_of_an_act_fails_it(game *g)
{
    expect_ok(g, impel_bind_actuator(g->world, OPTIONS(impel_actuator, .name = "odd", .user = g,
                                                       .start = answer_nonsense)));
    start_agent(g, "register act odd(); sequential behavior go() { act odd(); } initial_tree {}");
    start_goal(g, "go", 0);
    expect_tick(g, "start odd");
    expect_part(tick(g), "goal failed");
}

/* Each kind of options, with room after it for the fields of a later version. */
typedef union options {
    size_t size;
    impel_world_desc world;
    impel_agent_desc agent;
    impel_goal_desc goal;
    impel_actuator actuator;
    impel_act_result result;
    impel_sensor sensor;
    impel_layout_desc layout;
    unsigned char bytes[512];
} options;

static options *blank(options *o, size_t size, unsigned char last_byte)
{
    memset(o, 0, sizeof *o);
    o->size = size;
    o->bytes[sizeof o->bytes - 1] = last_byte;
    return o;
}

static void expect_of_all_options(game *g, size_t size, unsigned char last, impel_status status)
{
    options o;
    impel_world *other = NULL;
    assert_int_equal(impel_world_create(&blank(&o, size, last)->world, &other), status);
    impel_world_destroy(other);
    expect_refusal(g, impel_spawn(g->world, &blank(&o, size, last)->agent, NULL), status);
    expect_refusal(
        g,
        impel_act_finish(g->world, act_id(g, "a"), IMPEL_SUCCESS, &blank(&o, size, last)->result),
        status);
    blank(&o, size, last)->goal.name = "go";
    expect_refusal(g, impel_goal_start(g->world, g->agent, &o.goal, NULL), status);
    blank(&o, size, last)->sensor.name = "Sensor";
    expect_refusal(g, impel_bind_sensor(g->world, &o.sensor), status);
    blank(&o, size, last)->actuator.name = "Actuator";
    o.actuator.start = start_and_hold;
    expect_refusal(g, impel_bind_actuator(g->world, &o.actuator), status);
    impel_layout_id layout;
    blank(&o, size, last)->layout.type = "Item";
    o.layout.struct_size = sizeof one;
    expect_refusal(g, impel_layout_create(g->world, &o.layout, &layout), status);
}

static void options_with_too_small_a_size_are_invalid(game *g)
{
    ids live = populate(g);
    expect_of_all_options(g, 0, 0, IMPEL_INVALID);
    expect_of_all_options(g, sizeof(size_t), 0, IMPEL_INVALID);
    expect_as_populated(g, live);
}

static void options_of_a_later_version_are_accepted_while_the_new_fields_are_zero(game *g)
{
    populate(g);
    expect_of_all_options(g, sizeof(options), 1, IMPEL_INVALID);
    expect_of_all_options(g, sizeof(options), 0, IMPEL_OK);
}

static void library_may_set_the_message_and_borrow_the_allocator(game *g)
{
    char message[] = "100%s wrong";
    assert_int_equal(impel_set_error(g->world, IMPEL_IN_USE, message), IMPEL_IN_USE);
    message[0] = '?';
    assert_string_equal(impel_last_error(g->world), "100%s wrong");
    impel_set_error(g->world, IMPEL_INVALID, impel_last_error(g->world));
    assert_string_equal(impel_last_error(g->world), "100%s wrong");
    assert_ptr_equal(impel_world_allocator(g->world)->user, &g->heap);
}

static void every_status_has_its_own_words(game *g)
{
    (void)g;
    for (int i = IMPEL_OK; i <= IMPEL_UNSUPPORTED + 1; i++) {
        for (int j = IMPEL_OK; j < i; j++) {
            assert_string_not_equal(impel_status_text((impel_status)i),
                                    impel_status_text((impel_status)j));
        }
    }
    assert_string_equal(impel_version(), IMPEL_VERSION);
}

int main(void)
{
    const game_test tests[] = {
        TEST(zeroed_id_names_nothing),
        TEST(id_that_was_never_given_out_names_nothing),
        TEST(id_of_something_destroyed_does_not_reach_its_successor),
        TEST(act_id_that_names_nothing_touches_no_act),
        TEST(null_world_is_invalid),
        TEST(missing_argument_is_invalid),
        TEST(argument_out_of_range_is_invalid),
        TEST(string_past_the_limit_is_invalid),
        TEST(start_that_returns_no_outcome_of_an_act_fails_it),
        TEST(options_with_too_small_a_size_are_invalid),
        TEST(options_of_a_later_version_are_accepted_while_the_new_fields_are_zero),
        TEST(library_may_set_the_message_and_borrow_the_allocator),
        TEST(every_status_has_its_own_words),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
