/* The step budget of a whole tick. */
#include "charts.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WORKERS = 40 };

/* It does as many acts as it is asked for. */
#define WORKER                                                                  \
    "register act step() with Step;"                                            \
    "sequential behavior work(int n) { precondition { (n == 1) } act step(); }" \
    "sequential behavior work(int n) { precondition { (n > 1) }"                \
    "    subgoal work(n / 2); subgoal work(n - n / 2); }"                       \
    "initial_tree { wait; }"

typedef struct worker {
    impel_agent_id id;
    int asked, done;
} worker;

static impel_outcome count_step(const impel_act *act, void *user)
{
    (void)user;
    ((worker *)act->agent_user)->done++;
    return IMPEL_SUCCESS;
}

static void hire(game *g, worker *hired)
{
    *hired = (worker){0};
    expect_ok(g, impel_spawn(g->world, OPTIONS(impel_agent_desc, .user = hired), &hired->id));
}

static void open_shop(game *g, uint32_t budget, worker *workers, size_t count)
{
    restart(g, (impel_world_desc){.tick_budget = budget});
    expect_ok(g, impel_bind_actuator(g->world, OPTIONS(impel_actuator, .name = "Step",
                                                       .start = count_step, .instant = true)));
    load_agent(g, WORKER);
    for (size_t i = 0; i < count; i++) {
        hire(g, &workers[i]);
    }
}

static void ask(game *g, worker *asked, int acts)
{
    impel_value count = impel_int(acts);
    impel_goal_desc goal = {.size = sizeof goal, .name = "work", .args = &count, .arg_count = 1};
    expect_ok(g, impel_goal_start(g->world, asked->id, &goal, NULL));
    asked->asked += acts;
}

static void expect_backlog(game *g, size_t agents, impel_time delay)
{
    impel_backlog behind = impel_tick_backlog(g->world);
    assert_int_equal(behind.agents, agents);
    assert_int_equal(behind.delay, delay);
}

static void start_three(game *g, uint32_t budget, const char *members)
{
    restart(g, (impel_world_desc){.tick_budget = budget});
    load_agent(g, members);
    spawn(g, "Agent", "a");
    spawn(g, "Agent", "b");
    spawn(g, "Agent", "c");
}

#define COUNTING "initial_tree { act say(\"1\"); act say(\"2\"); }"

static void those_left_waiting_come_first_and_get_no_notice(game *g)
{
    start_three(g, 2, COUNTING);
    expect_backlog(g, 0, 0);
    expect_tick(g, "a: 1; b: 1");
    expect_backlog(g, 3, 0);
    assert_int_equal(impel_idle_time(g->world), 0);
    spawn(g, "Agent", "d");
    expect_tick(g, "c: 1; a: 2");
    expect_backlog(g, 3, TICK);
    expect_tick(g, "b: 2; d: 1");
    expect_tick(g, "c: 2; d: 2");
    expect_backlog(g, 0, 0);
    assert_int_equal(impel_idle_time(g->world), IMPEL_NEVER);
}

static void ample_budget_changes_nothing(game *g)
{
    start_three(g, 1000, COUNTING);
    expect_tick(g, "a: 1; a: 2; b: 1; b: 2; c: 1; c: 2");
    expect_backlog(g, 0, 0);
}

static void tick_of_no_time_has_what_is_left_and_the_budget_can_change(game *g)
{
    start_three(g, 1, COUNTING);
    expect_tick(g, "a: 1");
    assert_string_equal(advance(g, 0), "");
    expect_ok(g, impel_set_tick_budget(g->world, 2));
    assert_string_equal(advance(g, 0), "b: 1");
    expect_ok(g, impel_set_tick_budget(g->world, 0));
    expect_tick(g, "c: 1; c: 2; a: 2; b: 2");
    assert_int_equal(impel_set_tick_budget(NULL, 1), IMPEL_INVALID);
}

static void paused_and_destroyed_agents_leave_the_backlog(game *g)
{
    start_three(g, 1, COUNTING);
    impel_agent_id paused = g->agent;
    impel_agent_id destroyed = spawn(g, "Agent", "d");
    expect_tick(g, "a: 1");
    expect_ok(g, impel_agent_set_paused(g->world, paused, true));
    expect_ok(g, impel_agent_destroy(g->world, destroyed));
    expect_tick(g, "b: 1");
    expect_backlog(g, 2, TICK);
    expect_ok(g, impel_agent_set_paused(g->world, paused, false));
    expect_ok(g, impel_set_tick_budget(g->world, 0));
    expect_tick(g, "a: 2; b: 2; c: 1; c: 2");
}

static void greedy_agent_gets_only_what_the_others_leave(game *g)
{
    worker workers[4];
    open_shop(g, 400, workers, 4);
    ask(g, &workers[0], 100000);
    for (int turn = 1; turn <= 5; turn++) {
        int before = workers[0].done;
        for (size_t i = 1; i < 4; i++) {
            ask(g, &workers[i], 4);
        }
        expect_tick(g, "");
        for (size_t i = 1; i < 4; i++) {
            assert_int_equal(workers[i].done, 4 * turn);
        }
        assert_in_range(workers[0].done - before, 100, 400 / 3);
        expect_backlog(g, 1, 0);
    }
}

static void own_budget_still_holds_and_is_reported(game *g)
{
    restart(g, (impel_world_desc){.step_budget = 1, .tick_budget = 100});
    start_agent(g, COUNTING);
    expect_tick(g, "1; notice");
    expect_backlog(g, 0, 0);
    expect_tick(g, "2");
}

static void chart_that_loops_is_cut_short_like_any_agent(game *g)
{
    restart(g, (impel_world_desc){.tick_budget = 100});
    load_chart(g, "int laps;", "state A { on_entry { laps++; } } state B; A -> B; B -> A;");
    impel_agent_id first = spawn(g, "Agent", NULL);
    impel_agent_id second = spawn(g, "Agent", NULL);
    for (int turn = 0; turn < 10; turn++) {
        expect_tick(g, "");
    }
    for (int i = 0; i < 2; i++) {
        g->agent = i ? second : first;
        assert_in_range(strtol(variable_text(g, "laps"), NULL, 10), 100, 250);
    }
}

#define CLAIMING                                                                  \
    "wme Prize { int taken; }"                                                    \
    "sequential behavior claim() { precondition { Level p = (Prize taken == 0) }" \
    "    mental_act { p.taken = 1; } act say(\"mine\"); }"

static void expect_one_winner(game *g, const char *members)
{
    for (uint32_t budget = 1; budget <= 24; budget++) {
        start_three(g, budget, members);
        impel_layout_id prizes = plain_layout(g, "Prize", sizeof(int32_t));
        expect_ok(g, impel_wme_add(g->world, named_memory(g, "Level"), prizes, &(int32_t){0}));
        for (int turn = 0; turn < 40; turn++) {
            expect_ok(g, impel_tick(g->world, TICK));
            expect_ok(g, impel_sync(g->world));
        }
        assert_string_equal(take_log(g) + 1, ": mine");
    }
}

static void nobody_comes_between_a_precondition_and_its_claim(game *g)
{
    expect_one_winner(g, CLAIMING "initial_tree { with (ignore_failure) subgoal claim(); }");
}

/* The precondition binds a variable of the entity's, which wakes the chart. */
static void nor_does_a_chart_that_moves_between_them_let_anybody(game *g)
{
    expect_one_winner(
        g,
        "wme Prize { int taken; } int found = -1;"
        "sequential behavior claim() { precondition { Level p = (Prize taken == 0 taken::found) }"
        "    mental_act { p.taken = 1; } act say(\"mine\"); }"
        "fsm behavior mood() { state A; state B; state C; A -> B when (found == 0); B -> C; }"
        "initial_tree { with (priority 1) subgoal mood(); with (ignore_failure) subgoal claim(); "
        "}");
}

/* Whoever has work gets some done within a time that depends only on the size of the crowd. */
static void play_at_random(game *g, uint64_t random)
{
    enum { TICKS = 150, SIZES = 10 };
    worker workers[MOST_WORKERS];
    int waited[MOST_WORKERS] = {0};
    uint32_t count = 2 + draw_below(&random, MOST_WORKERS - 1);
    uint32_t budget = 32 + draw_below(&random, 200);
    int longest_wait = (int)(2 * (count * 16 / budget + 2));
    open_shop(g, budget, workers, count);
    for (int turn = 0; turn < TICKS; turn++) {
        worker *chosen = &workers[draw_below(&random, count)];
        if (draw_below(&random, 10) == 0) {
            expect_ok(g, impel_agent_destroy(g->world, chosen->id));
            hire(g, chosen);
        } else if (chosen->done == chosen->asked) {
            ask(g, chosen, 1 << draw_below(&random, SIZES));
        }
        worker before[MOST_WORKERS];
        memcpy(before, workers, count * sizeof *workers);
        expect_tick(g, "");
        int acts = 0;
        size_t unfinished = 0;
        for (size_t i = 0; i < count; i++) {
            bool has_work = workers[i].done < workers[i].asked;
            acts += workers[i].done - before[i].done;
            unfinished += has_work;
            waited[i] = has_work && workers[i].done == before[i].done ? waited[i] + 1 : 0;
            assert_in_range(waited[i], 0, longest_wait);
        }
        assert_in_range(acts, 0, budget / 2);
        assert_int_equal(impel_tick_backlog(g->world).agents, unfinished);
        assert_in_range(impel_tick_backlog(g->world).delay, 0, longest_wait / 2 * TICK);
    }
}

static void nobody_starves_and_no_tick_passes_the_budget(game *g)
{
    for (uint64_t seed = 1; seed <= 12; seed++) {
        play_at_random(g, seed);
    }
}

static void equally_greedy_agents_get_equal_parts(game *g)
{
    enum { COUNT = 7, TICKS = 140 };
    for (uint32_t budget = 1; budget < 300; budget = budget * 3 + 1) {
        worker workers[COUNT];
        open_shop(g, budget, workers, COUNT);
        for (size_t i = 0; i < COUNT; i++) {
            ask(g, &workers[i], 4096);
        }
        for (int turn = 0; turn < TICKS; turn++) {
            expect_tick(g, "");
        }
        /* An act takes three steps, after twelve to reach the first. */
        int due = ((int)budget * TICKS / COUNT - 12) / 3;
        for (size_t i = 0; i < COUNT; i++) {
            assert_in_range(workers[i].done, due - due / 10 - 1, due + due / 10 + 3);
        }
    }
}

int main(void)
{
    const game_test tests[] = {
        TEST(those_left_waiting_come_first_and_get_no_notice),
        TEST(ample_budget_changes_nothing),
        TEST(tick_of_no_time_has_what_is_left_and_the_budget_can_change),
        TEST(paused_and_destroyed_agents_leave_the_backlog),
        TEST(greedy_agent_gets_only_what_the_others_leave),
        TEST(own_budget_still_holds_and_is_reported),
        TEST(chart_that_loops_is_cut_short_like_any_agent),
        TEST(nobody_comes_between_a_precondition_and_its_claim),
        TEST(nor_does_a_chart_that_moves_between_them_let_anybody),
        TEST(nobody_starves_and_no_tick_passes_the_budget),
        TEST(equally_greedy_agents_get_equal_parts),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
