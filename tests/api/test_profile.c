#include "edits.h"
#include "saves.h"

#include <string.h>

/* The first cost of that kind whose name begins so. Its strings and its owner are gone. */
static impel_cost cost_of(game *g, impel_cost_kind kind, const char *name)
{
    impel_profile *profile = NULL;
    expect_ok(g, impel_profile_read(g->world, &profile));
    impel_cost found = {0};
    clear(&g->answer);
    for (size_t i = 0; i < profile->cost_count && found.line == 0; i++) {
        const impel_cost *each = profile->costs[i];
        if (each->kind == kind && strncmp(each->name, name, strlen(name)) == 0) {
            found = *each;
            append(&g->answer, "%s %s:%u in %s reads %s", each->entity, each->file,
                   (unsigned)each->line, each->owner ? each->owner->name : "-", each->reads);
        }
    }
    impel_profile_free(profile);
    return found;
}

static void start_profiled(game *g, const char *types, const char *members)
{
    static text source;
    clear(&source);
    append(&source, "%s behaving_entity Agent { " STOCK_ACTS "%s }", types, members);
    load(g, source.chars);
    spawn(g, NULL, NULL);
    expect_ok(g, impel_profile_start(g->world));
}

#define ENEMY "wme Enemy { key int id; int hp; }"

static void put_enemy(game *g, int32_t id, int32_t hp)
{
    impel_layout_id layout = plain_layout(g, "Enemy", 2 * sizeof(int32_t));
    expect_ok(g,
              impel_wme_put(g->world, impel_agent_memory(g->agent), layout, (int32_t[]){id, hp}));
}

static void wakes_are_in_vain_while_the_answer_stays(game *g)
{
    start_profiled(g, ENEMY,
                   "sequential behavior watch() {\n"
                   "    context_condition { (Enemy hp < 100) }\n"
                   "    with (success_test { (Enemy hp == 0) }) wait; act a(); }\n"
                   "initial_tree { subgoal watch(); }");
    for (int32_t hp = 3; hp >= 0; hp--) {
        put_enemy(g, 1, hp);
        tick(g);
        tick(g);
    }
    impel_cost test = cost_of(g, IMPEL_COST_SUCCESS_TEST, "(Enemy hp == 0)");
    assert_string_equal(g->answer.chars, "Agent agent.abl:3 in watch() reads Enemy(hp)");
    assert_int_equal(test.runs, 4);
    assert_int_equal(test.wakes, 3);
    assert_int_equal(test.in_vain, 2);
    assert_int_equal(test.wmes_tried, 4);
    impel_cost context = cost_of(g, IMPEL_COST_CONTEXT_CONDITION, "");
    assert_int_equal(context.wakes, 3);
    assert_int_equal(context.in_vain, 3);
    impel_cost whole = cost_of(g, IMPEL_COST_BEHAVIOR, "watch()");
    assert_int_equal(whole.runs, 1);
    assert_int_equal(whole.steps, 2);
    assert_int_equal(whole.in_vain, 5);
    assert_int_equal(whole.work, test.work + context.work + 2 * 30);
}

static void index_stays_on(game *g)
{
    start_profiled(g, ENEMY,
                   "initial_tree { if { (Enemy hp == 70) } { act a(); } "
                   "               if { (Enemy hp > 69) } { act b(); } }");
    for (int32_t id = 1; id <= 100; id++) {
        put_enemy(g, id, id);
    }
    expect_tick(g, "start a; start b");
    assert_int_equal(cost_of(g, IMPEL_COST_IF, "(Enemy hp == 70)").wmes_tried, 1);
    assert_int_equal(cost_of(g, IMPEL_COST_IF, "(Enemy hp > 69)").wmes_tried, 70);
}

static void choosing_is_one_test_unless_reasons_are_kept(game *g)
{
    start_profiled(g, ENEMY,
                   "sequential behavior go() { precondition { (Enemy hp > 5) } act win(); }"
                   "sequential behavior go() { precondition { (Enemy hp <= 5) } act win(); }"
                   "initial_tree { with (persistent) subgoal go(); }");
    put_enemy(g, 1, 9);
    for (int i = 0; i < 10; i++) {
        expect_ok(g, impel_keep_reasons(g->world, g->agent, i >= 6));
        tick(g);
    }
    assert_int_equal(cost_of(g, IMPEL_COST_CHOICE, "go()").runs, 6);
    assert_int_equal(cost_of(g, IMPEL_COST_PRECONDITION, "(Enemy hp > 5)").runs, 4);
    assert_int_equal(cost_of(g, IMPEL_COST_BEHAVIOR, "go()").runs, 10);
    assert_int_equal(cost_of(g, IMPEL_COST_BEHAVIOR, "go()").steps, 10);
    assert_int_equal(cost_of(g, IMPEL_COST_BEHAVIOR, "initial_tree").steps, 10);
}

static void goal_that_finds_no_behavior_is_a_poll(game *g)
{
    start_profiled(g, ENEMY,
                   "sequential behavior go() { precondition { (Enemy) } act a(); }\n"
                   "initial_tree { with (persistent) subgoal go(); }");
    for (int i = 0; i < 5; i++) {
        tick(g);
    }
    put_enemy(g, 1, 1);
    expect_tick(g, "start a");
    assert_int_equal(cost_of(g, IMPEL_COST_POLL, "go()").in_vain, 5);
    assert_string_equal(g->answer.chars, "Agent agent.abl:2 in initial_tree reads ");
    assert_int_equal(cost_of(g, IMPEL_COST_BEHAVIOR, "initial_tree").steps, 6);
}

static uint64_t instructions_to_sum(game *g, int count)
{
    restart(g, (impel_world_desc){0});
    text members = {0};
    append(&members,
           "int sum(int n) { int s = 0; for (int i = 0; i < n; i++) { s += i; } return s; }"
           "int total; initial_tree { mental_act { total = sum(%d); } }",
           count);
    start_profiled(g, "", members.chars);
    tick(g);
    return cost_of(g, IMPEL_COST_CODE, "").instructions;
}

static void function_is_charged_to_its_caller(game *g)
{
    uint64_t base = instructions_to_sum(g, 100);
    uint64_t each = instructions_to_sum(g, 101) - base;
    assert_in_range(each, 3, 12);
    assert_int_equal(instructions_to_sum(g, 200), base + 100 * each);
    expect_variable(g, "total", "19900");
}

static void chart_has_guards_states_and_transitions(game *g)
{
    start_profiled(g, ENEMY "event go;",
                   "fsm behavior Machine() { state A; state B; state C;\n"
                   "    A -> B when (Enemy hp == 0);\n"
                   "    B -> C when (Enemy hp == 9);\n"
                   "    B -> A on go; } initial_tree { subgoal Machine(); }");
    for (int32_t hp = 3; hp >= 0; hp--) {
        put_enemy(g, 1, hp);
        tick(g);
    }
    send_event(g, "go");
    tick(g);
    assert_int_equal(cost_of(g, IMPEL_COST_GUARD, "(Enemy hp == 0)").in_vain, 2);
    assert_string_equal(g->answer.chars, "Agent agent.abl:2 in Machine() reads Enemy(hp)");
    assert_int_equal(cost_of(g, IMPEL_COST_GUARD, "(Enemy hp == 9)").wakes, 0);
    assert_int_equal(cost_of(g, IMPEL_COST_STATE, "B").runs, 2);
    assert_int_equal(cost_of(g, IMPEL_COST_TRANSITION, "B -> A: go").runs, 1);
    assert_in_range(cost_of(g, IMPEL_COST_CHART, "Machine()").steps, 3, 5);
}

#define WORKER \
    "sequential behavior work() { act win(); } initial_tree { with (persistent) subgoal work(); }"

static void counts_outlast_rollbacks_restores_and_reloads(game *g)
{
    start_agent(g, WORKER);
    expect_ok(g, impel_profile_start(g->world));
    impel_snapshot *snapshot = NULL;
    saved_game saved = {0};
    tick(g);
    save_world(g, &saved);
    expect_ok(g, impel_snapshot_create(g->world, &snapshot));
    expect_ok(g, impel_snapshot_take(g->world, snapshot));
    tick(g);
    expect_ok(g, impel_rollback(g->world, snapshot));
    tick(g);
    expect_ok(g, restore(g, &saved));
    free_save(&saved);
    tick(g);
    expect_ok(g, try_reload_agent(g, WORKER "int added;"));
    tick(g);
    assert_int_equal(cost_of(g, IMPEL_COST_BEHAVIOR, "work()").runs, 5);

    expect_ok(g, impel_profile_start(g->world));
    tick(g);
    assert_int_equal(cost_of(g, IMPEL_COST_BEHAVIOR, "work()").runs, 1);
}

static void program_is_not_taken_for_an_unloaded_one(game *g)
{
    for (int i = 0; i < 4; i++) {
        text members = {0};
        append(&members, "sequential behavior b%d() { wait; } initial_tree { subgoal b%d(); }", i,
               i);
        start_agent(g, members.chars);
        if (i == 0) {
            expect_ok(g, impel_profile_start(g->world));
        }
        tick(g);
        expect_ok(g, impel_agent_destroy(g->world, g->agent));
        expect_ok(g, impel_unload(g->world, g->program));
    }
    assert_int_equal(cost_of(g, IMPEL_COST_BEHAVIOR, "b0()").runs, 1);
    assert_int_equal(cost_of(g, IMPEL_COST_BEHAVIOR, "b3()").runs, 1);
}

static void profiling_changes_no_decision(game *g)
{
    static text plain;
    for (uint64_t seed = 1; seed <= 10; seed++) {
        camp scene;
        open_camp(g, &scene, seed);
        clear(&plain);
        append(&plain, "%s", play_camp(g, &scene, 40));
        open_camp(g, &scene, seed);
        expect_ok(g, impel_profile_start(g->world));
        assert_string_equal(play_camp(g, &scene, 40), plain.chars);
        assert_true(cost_of(g, IMPEL_COST_CHART, "").work > 0);
    }
}

static void lost_counts_are_an_error_and_harm_no_agent(game *g)
{
    start_agent(g, WORKER);
    for (int i = 0; i < 4; i++) {
        tick(g);
    }
    for (size_t refused = 1;; refused++) {
        expect_ok(g, impel_profile_stop(g->world));
        g->heap.refuse_from = g->heap.refuse_to = heap_requests(&g->heap) + refused;
        impel_profile *profile = NULL;
        impel_status status = impel_profile_start(g->world);
        expect_tick(g, "start win");
        status = status == IMPEL_OK ? impel_profile_read(g->world, &profile) : status;
        impel_profile_free(profile);
        if (heap_requests(&g->heap) < g->heap.refuse_to) {
            expect_ok(g, status);
            assert_true(refused > 3);
            break;
        }
        expect_status(g, status, IMPEL_NO_MEMORY);
    }
    g->heap.refuse_to = 0;
}

static void reading_needs_a_start_and_the_copy_outlives_the_world(game *g)
{
    impel_profile *profile = NULL;
    expect_status(g, impel_profile_read(g->world, &profile), IMPEL_INVALID);
    expect_error_part(g, "impel_profile_start");
    assert_int_equal(impel_profile_start(NULL), IMPEL_INVALID);
    start_profiled(g, "", WORKER);
    tick(g);
    expect_status(g, impel_profile_read(g->world, NULL), IMPEL_INVALID);
    expect_ok(g, impel_profile_read(g->world, &profile));
    expect_ok(g, impel_world_destroy(g->world));
    g->world = NULL;
    assert_int_equal(profile->total->steps, 2);
    assert_string_equal(profile->costs[0]->name, "work()");
    impel_profile_free(profile);
}

int main(void)
{
    const game_test tests[] = {TEST(wakes_are_in_vain_while_the_answer_stays),
                               TEST(index_stays_on),
                               TEST(choosing_is_one_test_unless_reasons_are_kept),
                               TEST(goal_that_finds_no_behavior_is_a_poll),
                               TEST(function_is_charged_to_its_caller),
                               TEST(chart_has_guards_states_and_transitions),
                               TEST(counts_outlast_rollbacks_restores_and_reloads),
                               TEST(program_is_not_taken_for_an_unloaded_one),
                               TEST(profiling_changes_no_decision),
                               TEST(lost_counts_are_an_error_and_harm_no_agent),
                               TEST(reading_needs_a_start_and_the_copy_outlives_the_world)};
    return run_in_each_mode(tests, COUNT_OF(tests));
}
