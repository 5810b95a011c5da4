/* A save that cannot be used, or memory that runs out, leaves the world as it was. */
#include "forgery.h"
#include "saves.h"

#include <string.h>

enum { FORGERIES = 600 };

static saved_game saved, before, after;
static camp played;

/* Of a camp some turns ago. */
static void save_and_play_on(game *g, bool is_whole)
{
    open_camp(g, &played, 3);
    play_camp(g, &played, 28);
    impel_agent_id dancer = spawn(g, "Dancer", NULL);
    play_camp(g, &played, 2);
    impel_save_desc squad = {sizeof squad,
                             (impel_agent_id[]){played.agents[1], played.agents[3], dancer}, 3};
    save_agents(g, is_whole ? NULL : &squad, &saved);
    play_camp(g, &played, 5);
    save_world(g, &before);
}

static void expect_no_change(game *g)
{
    save_world(g, &after);
    expect_log(g, "");
    assert_int_equal(after.size, before.size);
    assert_memory_equal(after.bytes, before.bytes, before.size);
}

static void expect_refusal(game *g, const saved_game *given, const char *reason)
{
    expect_status(g, restore(g, given), IMPEL_BAD_SAVE);
    expect_error_part(g, reason);
}

static void save_that_is_cut_short_or_damaged_is_refused(game *g)
{
    save_and_play_on(g, true);
    expect_refusal(g, &(saved_game){saved.bytes, 0}, "the save is empty");
    for (size_t size = 1; size < saved.size; size += 1 + size / 40) {
        expect_refusal(g, &(saved_game){saved.bytes, size}, "the save is cut short");
    }
    for (size_t at = 0; at < saved.size; at += 1 + at / 40) {
        saved.bytes[at] ^= (unsigned char)(1U << at % 8);
        expect_refusal(g, &saved, at < 8 ? "not an Impel save" : "the save is ");
        saved.bytes[at] ^= (unsigned char)(1U << at % 8);
    }
    expect_no_change(g);
}

static void save_of_a_newer_format_is_refused(game *g)
{
    save_and_play_on(g, true);
    saved.bytes[strlen("IMPELSAV")] = 2;
    expect_refusal(g, &saved, "the save is of format 2; this release reads up to 1");
}

static void save_from_another_game_is_refused(game *g)
{
    save_and_play_on(g, true);
    restart(g, (impel_world_desc){.game = "Chess"});
    expect_refusal(g, &saved, "the save is from another game: 'Camp', not 'Chess'");
    restart(g, (impel_world_desc){.game = "Camp"});
    start_agent(g, "initial_tree { sequential { act a(); act b(); } }");
    expect_tick(g, "start a");
    finish(g, "a", IMPEL_SUCCESS);
    expect_refusal(g, &saved, "an agent of entity 'Chief', which is not loaded");
    expect_tick(g, "start b");
}

static void save_that_needs_a_missing_binding_is_refused(game *g)
{
    start_agent(g, "initial_tree { act a(); }");
    save_world(g, &saved);
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    expect_ok(g, impel_unbind_actuator(g->world, "Say"));
    expect_status(g, restore(g, &saved), IMPEL_UNBOUND);
    expect_error_part(g, "no actuator is bound for 'Say'");
    expect_ok(g, impel_unbind_actuator(g->world, "Hold"));
}

/* As another thread might; and then it makes the restore fail. */
static impel_handle send_and_refuse_memory(impel_handle handle, void *user)
{
    game *g = user;
    note(g, NULL, status_name(impel_send(g->world, g->agent, "go", NULL, 0)));
    g->heap.refuse_to = SIZE_MAX;
    return handle;
}

static void event_that_is_sent_during_a_restore_that_fails_arrives(game *g)
{
    load_agent(g, "event go; handle prey; initial_tree { sequential {"
                  "    with (success_test { (go) }) wait; act say(\"heard\"); } }");
    impel_named_value prey = {"prey", impel_handle_value(7)};
    expect_ok(g, impel_spawn(g->world,
                             OPTIONS(impel_agent_desc, .variables = &prey, .variable_count = 1),
                             NULL));
    save_world(g, &saved);
    spawn(g, "Agent", NULL);
    tick(g);
    impel_status status =
        restore_with(g, &saved, (impel_restore_desc){.map_handle = send_and_refuse_memory});
    g->heap.refuse_to = 0;
    expect_status(g, status, IMPEL_NO_MEMORY);
    expect_log(g, status_name(IMPEL_OK));
    expect_tick(g, "heard");
}

static void save_and_restore_from_a_callback(game *g)
{
    impel_bytes bytes;
    bool are_refused = impel_save(g->world, NULL, &bytes) == IMPEL_IN_CALLBACK &&
                       impel_save_file(g->world, NULL, "") == IMPEL_IN_CALLBACK &&
                       restore(g, &saved) == IMPEL_IN_CALLBACK;
    note(g, NULL, are_refused ? "refused" : "allowed");
}

static void wrong_calls_are_refused(game *g)
{
    impel_bytes bytes;
    start_agent(g, "initial_tree { act a(); }");
    impel_agent_id twice[] = {g->agent, g->agent};
    impel_agent_id gone[] = {g->agent, {7, 1}};
    assert_int_equal(impel_save(NULL, NULL, &bytes), IMPEL_INVALID);
    expect_status(g, impel_save(g->world, NULL, NULL), IMPEL_INVALID);
    expect_status(g, impel_save(g->world, &(impel_save_desc){0}, &bytes), IMPEL_INVALID);
    expect_status(g, impel_save(g->world, OPTIONS(impel_save_desc, .agent_count = 1), &bytes),
                  IMPEL_INVALID);
    expect_status(g, impel_save(g->world, OPTIONS(impel_save_desc, twice, 2), &bytes),
                  IMPEL_INVALID);
    expect_status(g, impel_save(g->world, OPTIONS(impel_save_desc, gone, 2), &bytes),
                  IMPEL_STALE_ID);
    expect_error_part(g, "agent 2 of those to save does not exist");
    impel_bytes_free(&bytes);
    expect_status(g, impel_save_file(g->world, NULL, NULL), IMPEL_INVALID);
    expect_status(g, impel_restore(g->world, NULL), IMPEL_INVALID);
    expect_status(g, restore(g, &(saved_game){0}), IMPEL_INVALID);
    save_world(g, &saved);
    expect_status(g, restore_with(g, &saved, (impel_restore_desc){.path = "too"}), IMPEL_INVALID);
    when(g, "start a", save_and_restore_from_a_callback);
    expect_tick(g, "start a; refused");
}

static void start_and_cancel(const impel_goal_end *end, void *user)
{
    impel_goal_id next = {0};
    impel_goal_start(
        end->world, end->agent,
        OPTIONS(impel_goal_desc, .name = "errand", .on_end = start_and_cancel, .user = user),
        &next);
    impel_goal_cancel(end->world, next);
}

static void callbacks_that_never_come_to_rest_fail_the_save(game *g)
{
    impel_bytes bytes;
    start_agent(g, "sequential behavior errand() { wait 1s; } initial_tree { wait; }");
    start_and_cancel(&(impel_goal_end){.world = g->world, .agent = g->agent}, NULL);
    expect_status(g, impel_save(g->world, NULL, &bytes), IMPEL_IN_USE);
}

static void world_that_is_too_old_to_restore_is_not_saved(game *g)
{
    impel_bytes bytes;
    start_agent(g, "initial_tree { act a(); }");
    advance(g, IMPEL_NEVER / 4);
    save_world(g, &saved);
    expect_ok(g, restore(g, &saved));
    advance(g, 1);
    expect_status(g, impel_save(g->world, NULL, &bytes), IMPEL_INVALID);
    expect_error_part(g, "cannot save the world: its time is beyond 73,000 years");
}

/* Refuses one request after another, until the call needs no more. */
static void refuse_each_allocation(game *g, impel_status (*call)(game *g))
{
    for (size_t n = 1;; n++) {
        g->heap.refuse_from = heap_requests(&g->heap) + n;
        g->heap.refuse_to = n % 2 ? g->heap.refuse_from : SIZE_MAX;
        impel_status status = call(g);
        g->heap.refuse_to = 0;
        if (status == IMPEL_OK) {
            assert_true(heap_requests(&g->heap) < g->heap.refuse_from);
            return;
        }
        expect_status(g, status, IMPEL_NO_MEMORY);
        expect_no_change(g);
    }
}

static impel_status save_and_free(game *g)
{
    impel_bytes bytes;
    impel_status status = impel_save(g->world, NULL, &bytes);
    impel_bytes_free(&bytes);
    return status;
}

static impel_status restore_the_save(game *g)
{
    return restore(g, &saved);
}

static impel_status take_a_snapshot(game *g)
{
    impel_snapshot *snapshot = NULL;
    impel_status status = impel_snapshot_create(g->world, &snapshot);
    status = status == IMPEL_OK ? impel_snapshot_take(g->world, snapshot) : status;
    impel_snapshot_destroy(snapshot);
    return status;
}

static void each_allocation_may_fail(game *g)
{
    for (int is_whole = 0; is_whole < 2; is_whole++) {
        save_and_play_on(g, is_whole);
        refuse_each_allocation(g, save_and_free);
        refuse_each_allocation(g, take_a_snapshot);
        refuse_each_allocation(g, restore_the_save);
    }
}

static void each_allocation_for_a_patch_and_a_held_act_may_fail(game *g)
{
    const char *members = "conflict fade say; event go; fsm behavior Machine() {"
                          "state One { act fade(); } state Two { act say(\"two\"); } }"
                          "initial_tree { subgoal Machine(); }";
    start_agent(g, members);
    expect_ok(g, patch_agent(g, "patch Machine { One -> Two on go; }", NULL));
    expect_tick(g, "start fade");
    send_event(g, "go");
    expect_tick(g, "abort fade");
    save_world(g, &saved);
    restart(g, (impel_world_desc){0});
    load_agent(g, members);
    save_world(g, &before);
    refuse_each_allocation(g, restore_the_save);
    expect_tick(g, "two");
}

/* The next step would have had the serial of one that is there, and no later save would open. */
static void save_with_a_step_from_its_future_is_refused(game *g)
{
    start_agent(g, "initial_tree { act a(); }");
    expect_tick(g, "start a");
    save_world(g, &saved);
    forgery forged = take_apart(&(impel_bytes){.data = saved.bytes, .length = saved.size});
    find_piece(&forged, find_piece(&forged, NULL, "steps"), "serial")->number++;
    put_together(&forged);
    impel_status status = restore(g, &(saved_game){(unsigned char *)forged.bytes, forged.size});
    discard_forgery(&forged);
    expect_status(g, status, IMPEL_BAD_SAVE);
    expect_error_part(g, "'serial' is out of range");
}

/* The checksum is right. */
static void forged_save_is_refused_or_harmless(game *g)
{
    uint64_t random = 1;
    int refused = 0;
    for (int round = 0; round < FORGERIES; round++) {
        if (round % 100 == 0) {
            save_and_play_on(g, round % 200 == 0);
        }
        forgery forged = take_apart(&(impel_bytes){.data = saved.bytes, .length = saved.size});
        mutate(&forged, &random);
        put_together(&forged);
        impel_snapshot *snapshot = NULL;
        expect_ok(g, impel_snapshot_create(g->world, &snapshot));
        expect_ok(g, impel_snapshot_take(g->world, snapshot));
        impel_status status = restore(g, &(saved_game){(unsigned char *)forged.bytes, forged.size});
        discard_forgery(&forged);
        if (status == IMPEL_OK) {
            tick(g);
            tick(g);
            save_world(g, &after);
            expect_ok(g, impel_rollback(g->world, snapshot));
            clear(&g->log);
        } else {
            expect_status(g, status, IMPEL_BAD_SAVE);
            expect_no_change(g);
            refused++;
        }
        impel_snapshot_destroy(snapshot);
    }
    assert_in_range(refused, 1, FORGERIES - 1);
}

int main(void)
{
    const game_test tests[] = {
        TEST(save_that_is_cut_short_or_damaged_is_refused),
        TEST(save_of_a_newer_format_is_refused),
        TEST(save_from_another_game_is_refused),
        TEST(save_that_needs_a_missing_binding_is_refused),
        TEST(event_that_is_sent_during_a_restore_that_fails_arrives),
        TEST(save_with_a_step_from_its_future_is_refused),
        TEST(wrong_calls_are_refused),
        TEST(world_that_is_too_old_to_restore_is_not_saved),
        TEST(callbacks_that_never_come_to_rest_fail_the_save),
    };
    const game_test slow[] = {
        TEST(each_allocation_may_fail),
        TEST(each_allocation_for_a_patch_and_a_held_act_may_fail),
        TEST(forged_save_is_refused_or_harmless),
    };
    int failures = run_in_each_mode(tests, COUNT_OF(tests));
    failures += run_in_mode(IMPEL_MODE_INLINE, slow, COUNT_OF(slow));
    free_save(&saved);
    free_save(&before);
    free_save(&after);
    return failures;
}
