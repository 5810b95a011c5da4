/* Where the modes differ: when acts come, and what happens while the loop is busy. */
#include "game.h"

static void tick_without_sync(game *g)
{
    expect_ok(g, impel_tick(g->world, TICK));
}

static void start_telling_the_time(game *g)
{
    start_agent(g,
                "initial_tree { with (persistent) act say(\"\" + System.currentTimeMillis()); }");
}

static void expect_times_from(game *g, int first)
{
    for (int i = first; i < 200; i++) {
        text time = {0};
        append(&time, "%d", i * 16);
        tick_without_sync(g);
        expect_log(g, i > 0 ? time.chars : "");
    }
}

static void inline_acts_come_in_the_same_tick(game *g)
{
    start_telling_the_time(g);
    expect_times_from(g, 1);
}

static void lockstep_acts_come_exactly_one_tick_later(game *g)
{
    start_telling_the_time(g);
    expect_times_from(g, 0);
}

static void threaded_modes_need_libuv(game *g)
{
    destroy_world(g);
    impel_status expected = IMPEL_WITH_LIBUV ? IMPEL_OK : IMPEL_UNSUPPORTED;
    for (g->mode = IMPEL_MODE_ASYNC; g->mode <= IMPEL_MODE_LOCKSTEP; g->mode++) {
        expect_status(g, create_world(g, (impel_world_desc){0}), expected);
        destroy_world(g);
    }
}

static void default_mode_is_async_or_else_inline(game *g)
{
    destroy_world(g);
    expect_ok(g, impel_world_create(NULL, &g->world));
    expect_ok(g, bind_actuators(g));
    start_telling_the_time(g);
    tick_without_sync(g);
    expect_log(g, IMPEL_WITH_LIBUV ? "" : "16");
}

static void async_tick_delivers_the_decisions_that_are_ready(game *g)
{
    start_telling_the_time(g);
    tick_without_sync(g);
    assert_int_equal(impel_idle_time(g->world), 0);
    tick_without_sync(g);
    expect_log(g, "16");
}

/* Stops the loop in the middle of a thought: an agent asks the allocator for a long String. */
static void hold_the_loop(game *g)
{
    load(g, "behaving_entity Thinker { initial_tree { mental_act {"
            "    String s = \"x\"; for (int i = 0; i < 19; i++) { s += s; } } } }");
    expect_ok(g, impel_spawn(g->world, OPTIONS(impel_agent_desc, .entity = "Thinker"), NULL));
    heap_close_gate(&g->heap);
    tick_without_sync(g);
    heap_await_gate(&g->heap);
}

static const char *release_the_loop(game *g)
{
    heap_open_gate(&g->heap);
    expect_ok(g, impel_sync(g->world));
    return take_log(g);
}

typedef struct item {
    int32_t id, n;
} item;

static impel_status put(game *g, impel_layout_id layout, int32_t id, int32_t n)
{
    return impel_wme_put(g->world, impel_agent_memory(g->agent), layout, &(item){id, n});
}

static impel_status hit(game *g, int32_t n)
{
    return impel_send(g->world, g->agent, "Hit", VALUES(impel_int(n)));
}

/* `hits` counts the events that come in order, from zero. */
static impel_layout_id start_counting_hits(game *g, uint32_t queue_limit)
{
    restart(g, (impel_world_desc){.queue_limit = queue_limit});
    start_agent(g,
                "wme Item { key int id; int n; } event Hit { int n; } int hits;"
                "sequential behavior order() { act c(); }"
                "initial_tree { sequential { act a(); act b(); }"
                "    with (persistent) sequential { with (success_test { (Hit n == hits) }) wait;"
                "                                   mental_act { hits++; } } }");
    expect_tick(g, "start a");
    return plain_layout(g, "Item", sizeof(item));
}

static void busy_loop_does_not_hold_up_the_tick_and_nothing_sent_is_lost(game *g)
{
    impel_layout_id layout = start_counting_hits(g, 0);
    hold_the_loop(g);
    finish(g, "a", IMPEL_SUCCESS);
    start_goal(g, "order", -1);
    for (int32_t i = 0; i < 1000; i++) {
        expect_ok(g, hit(g, i));
        expect_ok(g, put(g, layout, i % 2, i));
        tick_without_sync(g);
    }
    assert_int_equal(impel_now(g->world), 1002 * TICK);
    expect_log(g, "");
    assert_string_equal(release_the_loop(g), "start b; start c");
    expect_variable(g, "hits", "1000");
    expect_own_wmes(g, "Item(0, 998); Item(1, 999)");
}

static void spawning_and_destroying_do_not_wait_for_a_busy_loop(game *g)
{
    start_counting_hits(g, 0);
    hold_the_loop(g);
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    expect_log(g, "abort a");
    expect_ok(g, impel_agent_destroy(g->world, spawn(g, "Agent", "ann")));
    spawn(g, "Agent", "bob");
    expect_ok(g, impel_wme_put(g->world, named_memory(g, "Arena"),
                               plain_layout(g, "Item", sizeof(item)), &(item){1, 2}));
    tick_without_sync(g);
    assert_string_equal(release_the_loop(g), "bob: start a");
    expect_wmes(g, named_memory(g, "Arena"), "Item(1, 2)");
}

static void log_sensing(const impel_sensing *sensing, void *user)
{
    text entry = {0};
    append(&entry, "sense at %d", (int)(sensing->now / TICK));
    note(user, NULL, entry.chars);
}

static void ticks_that_a_busy_loop_missed_become_one_with_one_sensing(game *g)
{
    expect_ok(g, impel_bind_sensor(g->world, OPTIONS(impel_sensor, .name = "Self", .user = g,
                                                     .sense = log_sensing)));
    start_agent(g,
                "wme Self {} register wme Self;"
                "initial_tree { with (persistent) act say(\"\" + System.currentTimeMillis()); }");
    hold_the_loop(g);
    for (int i = 0; i < 9; i++) {
        tick_without_sync(g);
    }
    expect_log(g, "sense at 1");
    assert_string_equal(release_the_loop(g), "16; sense at 10; 160");
}

static void pause_between_missed_ticks_is_left_out_of_a_wait(game *g)
{
    start_agent(g, "initial_tree { sequential { wait 1s; act a(); } }");
    hold_the_loop(g);
    expect_ok(g, impel_tick(g->world, IMPEL_MS(400)));
    expect_ok(g, impel_agent_set_paused(g->world, g->agent, true));
    expect_ok(g, impel_tick(g->world, IMPEL_MS(5000)));
    expect_ok(g, impel_agent_set_paused(g->world, g->agent, false));
    expect_ok(g, impel_tick(g->world, IMPEL_MS(600) - 1));
    assert_string_equal(release_the_loop(g), "");
    assert_string_equal(advance(g, 1), "start a");
}

static void rewriting_a_waiting_put_takes_no_more_room(game *g)
{
    impel_layout_id layout = start_counting_hits(g, 4);
    hold_the_loop(g);
    for (int32_t i = 0; i < 1000; i++) {
        expect_ok(g, put(g, layout, i % 3, i));
        tick_without_sync(g);
    }
    release_the_loop(g);
    expect_own_wmes(g, "Item(0, 999); Item(1, 997); Item(2, 998)");
}

static void rewriting_a_waiting_put_keeps_the_order_of_the_calls(game *g)
{
    impel_layout_id layout = start_counting_hits(g, 0);
    impel_memory_id own = impel_agent_memory(g->agent);
    hold_the_loop(g);
    expect_ok(g, put(g, layout, 1, 10));
    expect_ok(g, impel_wme_clear(g->world, own, layout));
    expect_ok(g, put(g, layout, 1, 11));
    expect_ok(g, put(g, layout, 2, 20));
    expect_ok(g, impel_wme_remove(g->world, own, layout, impel_int(2)));
    expect_ok(g, put(g, layout, 2, 21));
    expect_ok(g, put(g, layout, 3, 30));
    expect_ok(g, impel_wme_add(g->world, own, layout, &(item){3, 31}));
    expect_ok(g, put(g, layout, 3, 32));
    tick_without_sync(g);
    release_the_loop(g);
    tick(g);
    expect_own_wmes(g, "Item(1, 11); Item(2, 21); Item(3, 32)");
}

static void full_queue_refuses_events_and_outcomes_and_drops_none(game *g)
{
    start_counting_hits(g, 10);
    hold_the_loop(g);
    for (int32_t i = 0; i < 10; i++) {
        expect_ok(g, hit(g, i));
        tick_without_sync(g);
    }
    expect_status(g, hit(g, 10), IMPEL_QUEUE_FULL);
    expect_status(g, impel_act_finish(g->world, act_id(g, "a"), IMPEL_SUCCESS, NULL),
                  IMPEL_QUEUE_FULL);
    assert_string_equal(release_the_loop(g), "");
    expect_variable(g, "hits", "10");
    finish(g, "a", IMPEL_SUCCESS);
    expect_tick(g, "start b");
}

static void full_queue_refuses_pushes_and_drops_none(game *g)
{
    impel_layout_id layout = start_counting_hits(g, 2);
    hold_the_loop(g);
    tick_without_sync(g);
    expect_ok(g, put(g, layout, 1, 10));
    expect_ok(g, put(g, layout, 2, 20));
    expect_status(g, put(g, layout, 3, 30), IMPEL_QUEUE_FULL);
    expect_ok(g, put(g, layout, 1, 11));
    release_the_loop(g);
    expect_own_wmes(g, "Item(1, 11); Item(2, 20)");
    expect_ok(g, put(g, layout, 3, 30));
}

static void full_queue_does_not_keep_an_agent_from_being_destroyed(game *g)
{
    start_counting_hits(g, 1);
    hold_the_loop(g);
    expect_ok(g, hit(g, 0));
    expect_status(g, hit(g, 1), IMPEL_QUEUE_FULL);
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    expect_log(g, "abort a");
    assert_string_equal(release_the_loop(g), "");
}

static void queue_limit_drops_no_outcome_of_start(game *g)
{
    restart(g, (impel_world_desc){.queue_limit = 1});
    start_agent(g, "initial_tree { sequential {"
                   "    parallel { act win(); act win(); act win(); } act a(); } }");
    expect_tick(g, "start win; start win; start win");
    expect_tick(g, "start a");
}

static void puts_of_different_fields_of_one_wme_merge_too(game *g)
{
    restart(g, (impel_world_desc){.queue_limit = 4});
    start_agent(g, "wme Pair { key int id; int left; int right; } initial_tree { act a(); }");
    expect_tick(g, "start a");
    impel_layout_id sides[2];
    for (int i = 0; i < 2; i++) {
        impel_field fields[] = {{"id", IMPEL_INT, offsetof(item, id)},
                                {i ? "right" : "left", IMPEL_INT, offsetof(item, n)}};
        expect_ok(g, impel_layout_create(g->world,
                                         OPTIONS(impel_layout_desc, .type = "Pair",
                                                 .struct_size = sizeof(item), .fields = fields,
                                                 .field_count = 2),
                                         &sides[i]));
    }
    hold_the_loop(g);
    for (int32_t i = 0; i < 100; i++) {
        expect_ok(g, put(g, sides[i % 2], 7, i));
        tick_without_sync(g);
    }
    release_the_loop(g);
    expect_own_wmes(g, "Pair(7, 98, 99)");
}

int main(void)
{
    const game_test in_inline[] = {
        TEST(inline_acts_come_in_the_same_tick),
        TEST(threaded_modes_need_libuv),
        TEST(default_mode_is_async_or_else_inline),
    };
    const game_test in_lockstep[] = {TEST(lockstep_acts_come_exactly_one_tick_later)};
    const game_test in_async[] = {
        TEST(async_tick_delivers_the_decisions_that_are_ready),
        TEST(busy_loop_does_not_hold_up_the_tick_and_nothing_sent_is_lost),
        TEST(spawning_and_destroying_do_not_wait_for_a_busy_loop),
        TEST(ticks_that_a_busy_loop_missed_become_one_with_one_sensing),
        TEST(pause_between_missed_ticks_is_left_out_of_a_wait),
        TEST(rewriting_a_waiting_put_takes_no_more_room),
        TEST(puts_of_different_fields_of_one_wme_merge_too),
        TEST(rewriting_a_waiting_put_keeps_the_order_of_the_calls),
        TEST(full_queue_refuses_events_and_outcomes_and_drops_none),
        TEST(full_queue_refuses_pushes_and_drops_none),
        TEST(full_queue_does_not_keep_an_agent_from_being_destroyed),
    };
    const game_test in_each[] = {TEST(queue_limit_drops_no_outcome_of_start)};
    int failures = run_in_mode(IMPEL_MODE_INLINE, in_inline, COUNT_OF(in_inline));
    failures += run_in_mode(IMPEL_MODE_LOCKSTEP, in_lockstep, COUNT_OF(in_lockstep));
    failures += run_in_mode(IMPEL_MODE_ASYNC, in_async, COUNT_OF(in_async));
    return failures + run_in_each_mode(in_each, COUNT_OF(in_each));
}
