#include "saves.h"

#include <impel/actuators.h>

#define ACTS                                                                 \
    "register act walk(String) with Walk; register act wave(int) with Wave;" \
    "register act point(Spot) with Walk; wme Spot { String name; Spot next; } event Stop {}"

#define UNTIL_STOPPED "with (success_test { (Stop) }) "

static impel_queue *bind_queue(game *g, bool slow_abort)
{
    impel_queue *queue = NULL;
    expect_ok(g, impel_bind_queue(
                     g->world, OPTIONS(impel_queue_desc, .name = "Walk", .slow_abort = slow_abort),
                     &queue));
    expect_ok(g, impel_bind_queue(
                     g->world,
                     OPTIONS(impel_queue_desc, .name = "Wave", .instant = true, .share = queue),
                     NULL));
    return queue;
}

/* Logs the waiting commands as if callbacks had brought them. */
static const char *drain(game *g, impel_queue *queue)
{
    for (const impel_command *next = impel_queue_poll(queue); next;
         next = impel_queue_poll(queue)) {
        (next->kind == IMPEL_COMMAND_START ? start_and_hold : abort_at_once)(next->act, g);
    }
    return take_log(g);
}

static void commands_keep_their_order_and_arguments(game *g)
{
    impel_queue *queue = bind_queue(g, false);
    start_agent(g, ACTS "initial_tree { { act wave(1); act walk(\"to \" + 2); act wave(3); } }");
    for (int i = 0; i < 3; i++) {
        expect_tick(g, "");
    }
    assert_string_equal(drain(g, queue), "start wave(1); start walk(to 2)");
    finish(g, "walk(to 2)", IMPEL_SUCCESS);
    tick(g);
    assert_string_equal(drain(g, queue), "start wave(3)");
}

static void a_wme_argument_is_copied_whole(game *g)
{
    impel_queue *queue = bind_queue(g, false);
    start_agent(g, ACTS "initial_tree { act point(new Spot(\"gate\", new Spot())); }");
    tick(g);
    tick(g);
    const impel_wme *spot = impel_queue_poll(queue)->act->args[0].as.wme;
    assert_string_equal(spot->type, "Spot");
    assert_int_equal(spot->field_count, 2);
    assert_string_equal(spot->fields[0].name, "name");
    assert_string_equal(spot->fields[0].value.as.s, "gate");
    assert_string_equal(spot->fields[1].value.as.wme->type, "Spot");
}

static void an_abort_comes_only_if_the_start_was_taken(game *g)
{
    impel_queue *queue = bind_queue(g, false);
    start_agent(g, ACTS "initial_tree { {" UNTIL_STOPPED "act walk(\"a\");" UNTIL_STOPPED
                        "act walk(\"b\"); act walk(\"c\"); } }");
    tick(g);
    assert_string_equal(drain(g, queue), "start walk(a)");
    for (int i = 0; i < 2; i++) {
        send_event(g, "Stop");
        tick(g);
    }
    assert_string_equal(drain(g, queue), "abort walk; start walk(c)");
}

static void a_slow_abort_holds_back_conflicting_acts(game *g)
{
    impel_queue *queue = bind_queue(g, true);
    start_agent(g, ACTS "conflict walk a; initial_tree { {" UNTIL_STOPPED
                        "act walk(\"a\"); act a(); } }");
    tick(g);
    drain(g, queue);
    send_event(g, "Stop");
    expect_tick(g, "");
    assert_string_equal(drain(g, queue), "abort walk");
    expect_tick(g, "");
    finish(g, "walk(a)", IMPEL_SUCCESS);
    expect_tick(g, "start a");
}

static void a_destroyed_agents_pointer_is_not_handed_out(game *g)
{
    impel_queue *queue = bind_queue(g, false);
    load_agent(g, ACTS "initial_tree { act walk(\"a\"); act wave(1); }");
    impel_agent_id seen = spawn(g, "Agent", "seen");
    tick(g);
    assert_string_equal(drain(g, queue), "seen: start walk(a); seen: start wave(1)");
    impel_agent_id unseen = spawn(g, "Agent", "unseen");
    tick(g);
    expect_ok(g, impel_agent_destroy(g->world, seen));
    expect_ok(g, impel_agent_destroy(g->world, unseen));
    expect_ok(g, impel_unload(g->world, g->program));
    assert_string_equal(drain(g, queue), "abort walk");
}

static void a_queue_lives_as_long_as_any_of_its_names(game *g)
{
    impel_queue *queue = bind_queue(g, false);
    expect_ok(g, impel_unbind_actuator(g->world, "Walk"));
    start_agent(g, "register act wave(int) with Wave; initial_tree { act wave(1); act wave(2); }");
    tick(g);
    assert_int_equal(impel_queue_poll(queue)->act->args[0].as.i, 1);
}

static void a_steady_tick_allocates_nothing(game *g)
{
    impel_queue *queue = bind_queue(g, false);
    start_agent(g, ACTS
                "initial_tree { with (persistent) act wave(1); with (persistent) act walk(\"on\");"
                "with (persistent, timeout 40ms) act point(null); }");
    size_t settled = 0;
    for (int i = 0; i < 100; i++) {
        settled = i == 50 ? heap_requests(&g->heap) : settled;
        tick(g);
        expect_part(drain(g, queue), "start walk(on)");
        finish(g, "walk(on)", IMPEL_SUCCESS);
    }
    assert_int_equal(heap_requests(&g->heap), settled);
}

static void wrong_options_are_refused(game *g)
{
    impel_queue *queue = NULL;
    impel_queue_desc desc = {.name = "Walk"};
    expect_status(g, impel_bind_queue(g->world, NULL, &queue), IMPEL_INVALID);
    expect_status(g, impel_bind_queue(g->world, &desc, &queue), IMPEL_INVALID);
    desc.size = sizeof(void *);
    expect_status(g, impel_bind_queue(g->world, &desc, &queue), IMPEL_INVALID);
    expect_error_part(g, "sizeof(impel_queue_desc)");
    desc.size = sizeof desc;
    expect_status(g, impel_bind_queue(g->world, &desc, NULL), IMPEL_INVALID);
    assert_int_equal(impel_bind_queue(NULL, &desc, &queue), IMPEL_INVALID);
    desc.name = "Hold";
    expect_status(g, impel_bind_queue(g->world, &desc, &queue), IMPEL_IN_USE);
    assert_null(queue);
    assert_null(impel_queue_poll(NULL));

    impel_world *other = NULL;
    desc.share = bind_queue(g, false);
    assert_int_equal(impel_world_create(NULL, &other), IMPEL_OK);
    impel_status status = impel_bind_queue(other, &desc, NULL);
    impel_world_destroy(other);
    assert_int_equal(status, IMPEL_INVALID);
}

static void abort_for_an_agent_that_a_restore_has_replaced_has_no_user_pointer(game *g)
{
    impel_queue *queue = bind_queue(g, false);
    load_agent(g, ACTS "initial_tree { act walk(\"home\"); }");
    spawn(g, "Agent", "ann");
    tick(g);
    assert_string_equal(drain(g, queue), "ann: start walk(home)");
    saved_game saved = {0};
    save_world(g, &saved);
    expect_ok(g, restore_with(g, &saved, (impel_restore_desc){0}));
    free_save(&saved);
    tick(g);
    assert_string_equal(drain(g, queue), "abort walk; start walk(home)");
}

int main(void)
{
    const game_test tests[] = {
        TEST(commands_keep_their_order_and_arguments),
        TEST(a_wme_argument_is_copied_whole),
        TEST(abort_for_an_agent_that_a_restore_has_replaced_has_no_user_pointer),
        TEST(an_abort_comes_only_if_the_start_was_taken),
        TEST(a_slow_abort_holds_back_conflicting_acts),
        TEST(a_destroyed_agents_pointer_is_not_handed_out),
        TEST(a_queue_lives_as_long_as_any_of_its_names),
        TEST(a_steady_tick_allocates_nothing),
        TEST(wrong_options_are_refused),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
