/* Snapshots. test_save_interruptions.c rolls a random game back and forth. */
#include "saves.h"

#define TWO_ACTS "event go; initial_tree { sequential { act a(); act b(); } }"

static impel_snapshot *take_snapshot(game *g)
{
    impel_snapshot *taken = NULL;
    expect_ok(g, impel_snapshot_create(g->world, &taken));
    expect_ok(g, impel_snapshot_take(g->world, taken));
    return taken;
}

static void rollback_calls_nothing_and_brings_back_ids_and_user_pointers(game *g)
{
    load_agent(g, TWO_ACTS);
    impel_agent_id ann = spawn(g, "Agent", "ann");
    expect_tick(g, "ann: start a");
    impel_snapshot *before = take_snapshot(g);
    expect_ok(g, impel_agent_destroy(g->world, ann));
    impel_agent_id bob = spawn(g, "Agent", "bob");
    expect_tick(g, "ann: abort a; bob: start a");

    expect_ok(g, impel_rollback(g->world, before));
    expect_log(g, "");
    assert_int_equal(impel_now(g->world), TICK);
    assert_false(impel_agent_is_alive(g->world, bob));
    finish(g, "ann: a", IMPEL_SUCCESS);
    expect_tick(g, "ann: start b");
}

/* As a worker would, that has not heard that the world was taken back. */
static void expect_outcome_to_miss(game *g, impel_act_id late, const char *label)
{
    impel_act_id namesake = act_id(g, label);
    assert_true(impel_act_is_same(late, namesake));
    assert_false(impel_act_is_running(g->world, late));
    expect_ok(g, impel_act_finish(g->world, late, IMPEL_SUCCESS, NULL));
    expect_tick(g, "");
    assert_true(impel_act_is_running(g->world, namesake));
}

static void outcome_from_before_a_rollback_ends_no_newer_act(game *g)
{
    start_agent(g, TWO_ACTS);
    impel_snapshot *before = take_snapshot(g);
    expect_tick(g, "start a");
    impel_act_id undone = act_id(g, "a");
    expect_ok(g, impel_rollback(g->world, before));
    expect_tick(g, "start a");
    expect_outcome_to_miss(g, undone, "a");
    finish(g, "a", IMPEL_SUCCESS);
    expect_tick(g, "start b");
}

static void outcome_from_before_a_restore_ends_no_restored_act(game *g)
{
    saved_game saved = {0};
    start_agent(g, TWO_ACTS);
    expect_tick(g, "start a");
    impel_act_id replaced = act_id(g, "a");
    save_world(g, &saved);
    expect_ok(g, restore(g, &saved));
    free_save(&saved);
    expect_log(g, "abort a");
    expect_outcome_to_miss(g, replaced, "a");
    finish(g, "a", IMPEL_SUCCESS);
    expect_tick(g, "start b");
}

static void mail_is_as_it_was(game *g)
{
    start_agent(g, TWO_ACTS);
    tick(g);
    impel_snapshot *without = take_snapshot(g);
    finish(g, "a", IMPEL_SUCCESS);
    impel_snapshot *with = take_snapshot(g);
    expect_ok(g, impel_rollback(g->world, without));
    expect_tick(g, "");
    expect_ok(g, impel_rollback(g->world, with));
    expect_tick(g, "start b");
}

static void lockstep_delivers_in_the_same_tick_again(game *g)
{
    start_agent(g, TWO_ACTS);
    expect_ok(g, impel_tick(g->world, TICK));
    impel_snapshot *thinking = take_snapshot(g);
    for (int round = 0; round < 2; round++) {
        expect_log(g, "");
        expect_ok(g, impel_tick(g->world, TICK));
        expect_log(g, "start a");
        expect_ok(g, impel_rollback(g->world, thinking));
    }
}

static void binding_is_in_use_again_after_a_rollback(game *g)
{
    start_agent(g, TWO_ACTS);
    impel_snapshot *before = take_snapshot(g);
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    expect_ok(g, impel_rollback(g->world, before));
    expect_status(g, impel_unbind_actuator(g->world, "Hold"), IMPEL_IN_USE);
    expect_tick(g, "start a");
}

static void snapshot_outlasts_a_restore(game *g)
{
    saved_game saved = {0};
    start_agent(g, TWO_ACTS);
    save_world(g, &saved);
    expect_tick(g, "start a");
    impel_snapshot *before = take_snapshot(g);
    expect_ok(g, restore(g, &saved));
    free_save(&saved);
    expect_ok(g, impel_rollback(g->world, before));
    finish(g, "a", IMPEL_SUCCESS);
    expect_tick(g, "abort a; start b");
}

static void expect_stale(game *g, impel_snapshot *snapshot)
{
    expect_status(g, impel_rollback(g->world, snapshot), IMPEL_STALE_ID);
    expect_error_part(g, "the snapshot is stale");
    expect_ok(g, impel_snapshot_take(g->world, snapshot));
    expect_ok(g, impel_rollback(g->world, snapshot));
}

static void change_of_programs_bindings_or_layouts_makes_it_stale(game *g)
{
    impel_snapshot *snapshot = take_snapshot(g);
    expect_status(g, try_load(g, "behaving_entity {"), IMPEL_BAD_PROGRAM);
    expect_ok(g, impel_rollback(g->world, snapshot));
    load_agent(g, "wme Foe { int x; }" TWO_ACTS);
    expect_stale(g, snapshot);
    impel_layout_id layout = plain_layout(g, "Foe", sizeof(int32_t));
    expect_stale(g, snapshot);
    expect_ok(g, impel_layout_destroy(g->world, layout));
    expect_stale(g, snapshot);
    impel_source edited = {"agent.abl", "behaving_entity Agent { initial_tree { wait 1s; } }", 0};
    expect_ok(g, impel_reload(g->world, g->program, &edited, 1));
    expect_stale(g, snapshot);
    expect_ok(g, impel_unload(g->world, g->program));
    expect_stale(g, snapshot);
    expect_ok(g, impel_bind_sensor(g->world, OPTIONS(impel_sensor, .name = "Eyes")));
    expect_stale(g, snapshot);
    expect_ok(g, impel_unbind_sensor(g->world, "Eyes"));
    expect_stale(g, snapshot);
}

static void use_it_from_a_callback(game *g)
{
    note(g, NULL, status_name(impel_snapshot_take(g->world, g->user)));
    note(g, NULL, status_name(impel_rollback(g->world, g->user)));
}

static void empty_foreign_or_untimely_snapshot_is_refused(game *g)
{
    start_agent(g, TWO_ACTS);
    impel_snapshot *empty = NULL;
    expect_status(g, impel_snapshot_create(g->world, NULL), IMPEL_INVALID);
    expect_ok(g, impel_snapshot_create(g->world, &empty));
    expect_status(g, impel_rollback(g->world, empty), IMPEL_INVALID);
    expect_status(g, impel_rollback(g->world, NULL), IMPEL_INVALID);
    assert_int_equal(impel_snapshot_size(empty), 0);

    impel_world *other = NULL;
    expect_ok(g, impel_world_create(NULL, &other));
    impel_status status = impel_snapshot_take(other, empty);
    impel_world_destroy(other);
    assert_int_equal(status, IMPEL_INVALID);

    g->user = take_snapshot(g);
    when(g, "start a", use_it_from_a_callback);
    text expected = {0};
    append(&expected, "start a; %s; %s", status_name(IMPEL_IN_CALLBACK),
           status_name(IMPEL_IN_CALLBACK));
    expect_tick(g, expected.chars);
}

static void steady_snapshots_and_rollbacks_allocate_nothing(game *g)
{
    start_agent(g, "initial_tree { with (persistent) act win(); }");
    impel_snapshot *snapshot = take_snapshot(g);
    size_t requests = 0;
    for (int round = 0; round < 20; round++) {
        requests = round == 10 ? heap_requests(&g->heap) : requests;
        expect_ok(g, impel_snapshot_take(g->world, snapshot));
        tick(g);
        expect_ok(g, impel_rollback(g->world, snapshot));
        tick(g);
    }
    assert_int_equal(heap_requests(&g->heap), requests);
    size_t held = heap_bytes(&g->heap);
    size_t size = impel_snapshot_size(snapshot);
    impel_snapshot_destroy(snapshot);
    assert_in_range(size, 1, held - heap_bytes(&g->heap));
}

/* Each of its Strings is too long for the blocks that the earlier ones have left. */
static size_t bytes_after_growing(game *g)
{
    for (int i = 0; i < 100; i++) {
        tick(g);
    }
    return heap_bytes(&g->heap);
}

static void old_snapshot_keeps_only_the_memory_that_it_needs(game *g)
{
    start_agent(g, "String s = \"x\"; initial_tree { sequential {"
                   "    mental_act { for (int i = 0; i < 17; i++) { s += s; } } act a();"
                   "    with (persistent) sequential { wait 1ms; mental_act { s += \"x\"; } } } }");
    expect_tick(g, "start a");
    impel_snapshot *early = take_snapshot(g);
    finish(g, "a", IMPEL_SUCCESS);
    size_t settled = bytes_after_growing(g);
    assert_in_range(bytes_after_growing(g), 0, settled + settled / 2);
    expect_ok(g, impel_rollback(g->world, early));
    finish(g, "a", IMPEL_SUCCESS);
    assert_in_range(bytes_after_growing(g), 0, settled + settled / 2);
}

static void rollback_revives_a_world_that_ran_out_of_memory(game *g)
{
    start_agent(g, "initial_tree { sequential { wait 1ms; mental_act {"
                   "    String s = \"x\"; for (int i = 0; i < 19; i++) { s += s; } } act b(); } }");
    tick(g);
    impel_snapshot *before = take_snapshot(g);
    g->heap.refuse_to = SIZE_MAX;
    impel_status status = impel_tick(g->world, TICK);
    expect_status(g, status == IMPEL_OK ? impel_sync(g->world) : status, IMPEL_NO_MEMORY);
    g->heap.refuse_to = 0;
    expect_status(g, impel_snapshot_take(g->world, before), IMPEL_NO_MEMORY);
    expect_ok(g, impel_rollback(g->world, before));
    expect_tick(g, "start b");
}

int main(void)
{
    const game_test tests[] = {
        TEST(rollback_calls_nothing_and_brings_back_ids_and_user_pointers),
        TEST(outcome_from_before_a_rollback_ends_no_newer_act),
        TEST(outcome_from_before_a_restore_ends_no_restored_act),
        TEST(mail_is_as_it_was),
        TEST(binding_is_in_use_again_after_a_rollback),
        TEST(snapshot_outlasts_a_restore),
        TEST(change_of_programs_bindings_or_layouts_makes_it_stale),
        TEST(empty_foreign_or_untimely_snapshot_is_refused),
        TEST(steady_snapshots_and_rollbacks_allocate_nothing),
        TEST(old_snapshot_keeps_only_the_memory_that_it_needs),
        TEST(rollback_revives_a_world_that_ran_out_of_memory),
    };
    const game_test lockstep[] = {TEST(lockstep_delivers_in_the_same_tick_again)};
    int failures = run_in_each_mode(tests, COUNT_OF(tests));
    return failures + run_in_mode(IMPEL_MODE_LOCKSTEP, lockstep, COUNT_OF(lockstep));
}
