/* The examples in C of the pages on saves, reloading, traces and performance. Their files are made
 * in the current folder. */
#include "charts.h"

#include <inttypes.h>
#include <stdio.h>

static text shown;

/* What the examples print is kept, to be compared. */
#undef printf
#define printf(...) append(&shown, __VA_ARGS__)

static void show_error(const char *message)
{
    printf("%s", message);
}

static void write_guard(const char *steps)
{
    FILE *file = fopen("guard.abl", "wb");
    assert_non_null(file);
    assert_true(fprintf(file,
                        "behaving_entity Guard { " STOCK_ACTS " sequential behavior work() { %s }"
                        " initial_tree { subgoal work(); } }",
                        steps) > 0);
    assert_int_equal(fclose(file), 0);
}

static void *npc_with_agent_id(game *g, impel_agent_id id)
{
    static char name[] = "bob";
    return impel_agent_is_same(id, g->agent) ? name : NULL;
}

static void *find_npc(const impel_restored_agent *agent, void *user)
{
    return npc_with_agent_id(user, agent->saved_id); /* its user pointer */
}

static void restore_slot(impel_world *world, void *user)
{
    impel_restore_desc desc = {
        .size = sizeof desc, .path = "slot1.save", .user = user, .on_agent = find_npc};
    if (impel_restore(world, &desc) != IMPEL_OK) {
        show_error(impel_last_error(world)); /* the world is as it was */
    }
}

static void slot_gives_an_agent_its_pointer(game *g)
{
    impel_world *world = g->world;
    start_agent(g, "initial_tree { act a(); }");
    expect_tick(g, "start a");
    impel_save_file(world, NULL, "slot1.save"); /* or impel_save, to bytes for your own file */

    restart(g, (impel_world_desc){0});
    load_agent(g, "initial_tree { act a(); }");
    restore_slot(g->world, g);
    expect_tick(g, "bob: start a");
    assert_int_equal(remove("slot1.save"), 0);
}

static void chosen_agents_come_back(game *g)
{
    impel_world *world = g->world;
    start_agent(g, "initial_tree { act a(); }");
    const impel_agent_id *ids = &g->agent;
    size_t count = 1;

    impel_bytes saved;
    impel_save_desc chosen = {.size = sizeof chosen, .agents = ids, .agent_count = count};
    impel_save(world, &chosen, &saved);

    expect_ok(g, impel_restore(world, OPTIONS(impel_restore_desc, .bytes = saved.data,
                                              .length = saved.length)));
    impel_bytes_free(&saved);
    expect_tick(g, "start a; start a");
}

static void ring_goes_back_to_a_late_frame(game *g)
{
    impel_world *world = g->world;
    start_agent(g, "int n; initial_tree { with (persistent) { wait 1ms; mental_act { n++; } } }");
    impel_snapshot *ring[8]; /* each from impel_snapshot_create */
    for (size_t i = 0; i < COUNT_OF(ring); i++) {
        expect_ok(g, impel_snapshot_create(world, &ring[i]));
    }
    for (int frame = 0; frame < 12; frame++) {
        impel_snapshot_take(world,
                            ring[frame % 8]); /* beside the game's own copy, in every frame */
        impel_tick(world, IMPEL_MS(16));
        expect_ok(g, impel_sync(world));
    }
    expect_variable(g, "n", "11");
    int late_frame = 9;
    impel_rollback(world,
                   ring[late_frame % 8]); /* a late input has come: simulate again from there */
    expect_variable(g, "n", "8");
}

static void on_reload(const impel_reload_report *report, void *user)
{
    (void)user;
    if (report->status != IMPEL_OK) {
        show_error(report->errors); /* the old program is still running */
    }
    for (size_t i = 0; i < report->restart_count; i++) {
        printf("restarted %s\n", report->restarts[i]->name);
    }
}

static void reload_reports_restarts_and_errors(game *g)
{
    impel_world *world = g->world;
    clear(&shown);
    write_guard("act a();");

    impel_program_id guards; /* impel_load_file gives no id */
    impel_load(world, &(impel_source){.path = "guard.abl"}, 1, &guards);
    impel_on_reload(world, on_reload, NULL);
    impel_watch(world, guards, true); /* from now on, impel_tick reloads it */

    spawn(g, "Guard", NULL);
    expect_tick(g, "start a");
    write_guard("act b();");
    impel_reload(world, guards, NULL,
                 0); /* or do it yourself, from the same files or from others */
    assert_string_equal(shown.chars, "restarted work()\n");

    write_guard("act d();");
    expect_status(g, impel_reload(world, guards, NULL, 0), IMPEL_BAD_PROGRAM);
    expect_part(shown.chars, "no registered act is named 'd'");
    assert_int_equal(remove("guard.abl"), 0);
}

#if IMPEL_WITH_CJSON
static void flight_is_written_on_a_fault_and_on_request(game *g)
{
    impel_world *world = g->world;
    start_agent(g, "int n; initial_tree { mental_act { n /= n; } }");

    impel_flight_desc desc = {
        .size = sizeof desc, .duration = IMPEL_MS(30000), .fault_path = "fault.jsonl"};
    impel_flight_start(world, &desc);

    const char *heard = tick(g);
    expect_part(heard, "fault");
    impel_flight_write_later(world, "bug.jsonl"); /* the tester pressed a key */
    expect_ok(g, impel_flight_stop(world));
    assert_int_equal(remove("fault.jsonl"), 0);
    assert_int_equal(remove("bug.jsonl"), 0);
}
#endif

static void profile_names_a_behavior(game *g)
{
    impel_world *world = g->world;
    clear(&shown);
    start_agent(g, "sequential behavior work() { act a(); } initial_tree { subgoal work(); }");
    impel_profile_start(world);
    /* ...ticks... */
    tick(g);
    impel_profile *profile;
    if (impel_profile_read(world, &profile) == IMPEL_OK) {
        for (size_t i = 0; i < profile->cost_count; i++) {
            const impel_cost *each = profile->costs[i];
            printf("%s:%u %s: %" PRIu64 "\n", each->file, each->line, each->name, each->work);
        }
        impel_profile_free(profile);
    }
    impel_profile_stop(world);
    expect_part(shown.chars, "agent.abl:1 work");
}

int main(void)
{
    const game_test tests[] = {
        TEST(slot_gives_an_agent_its_pointer),
        TEST(chosen_agents_come_back),
        TEST(ring_goes_back_to_a_late_frame),
        TEST(reload_reports_restarts_and_errors),
#if IMPEL_WITH_CJSON
        TEST(flight_is_written_on_a_fault_and_on_request),
#endif
        TEST(profile_names_a_behavior),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
