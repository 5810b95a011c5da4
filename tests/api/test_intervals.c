/* Agents that sense and think less often than the world ticks. */
#include "edits.h"
#include "saves.h"

#include <string.h>

#define INTERVAL (10 * TICK)

/* It acts on each thing that it senses, and senses a new one each time. */
#define WATCHER                                                                                \
    "wme Sight { int number; } register wme Sight with Eyes; int last;"                        \
    "register act saw(int) with Saw;"                                                          \
    "sequential behavior look() { with (success_test { (Sight number != last number::last) })" \
    "    wait; act saw(last); }"                                                               \
    "initial_tree { with (persistent) subgoal look(); }"

typedef struct watcher {
    impel_agent_id id;
    int32_t sensed, seen;
    impel_time sensed_at;
    struct watcher *hurried; /* whose interval its sensor takes away */
} watcher;

static void sense(const impel_sensing *sensing, void *user)
{
    (void)user;
    watcher *self = sensing->agent_user;
    self->sensed += self->sensed == 0 || self->sensed_at != sensing->now;
    self->sensed_at = sensing->now;
    impel_report(sensing, &self->sensed, sizeof self->sensed);
    if (self->hurried) {
        impel_agent_set_interval(sensing->world, self->hurried->id, 0);
    }
}

static impel_outcome see(const impel_act *act, void *user)
{
    (void)user;
    ((watcher *)act->agent_user)->seen = act->args[0].as.i;
    return IMPEL_SUCCESS;
}

static void post(game *g, watcher *posted, impel_time interval)
{
    *posted = (watcher){.sensed_at = impel_now(g->world)};
    impel_agent_desc desc = {.size = sizeof desc, .user = posted, .interval = interval};
    expect_ok(g, impel_spawn(g->world, &desc, &posted->id));
}

static void post_all(game *g, watcher *watchers, size_t count, impel_time interval)
{
    expect_ok(g,
              impel_bind_sensor(g->world, OPTIONS(impel_sensor, .name = "Eyes", .sense = sense)));
    expect_ok(g, impel_bind_actuator(g->world, OPTIONS(impel_actuator, .name = "Saw", .start = see,
                                                       .instant = true)));
    load_agent(g, WATCHER);
    for (size_t i = 0; i < count; i++) {
        post(g, &watchers[i], interval);
    }
}

static void set_interval(game *g, impel_time interval)
{
    expect_ok(g, impel_agent_set_interval(g->world, g->agent, interval));
}

static void expect_quiet_ticks(game *g, int count)
{
    for (int i = 0; i < count; i++) {
        expect_tick(g, "");
    }
}

static void crowd_takes_its_turns_evenly(game *g)
{
    watcher crowd[200];
    post_all(g, crowd, COUNT_OF(crowd), INTERVAL);
    for (int turn = 1; turn <= 30; turn++) {
        expect_tick(g, "");
        int thinkers = 0;
        for (const watcher *each = crowd; each < crowd + COUNT_OF(crowd); each++) {
            thinkers += each->sensed_at == impel_now(g->world);
            assert_in_range(each->sensed, turn / 10, (turn + 9) / 10);
            assert_int_equal(each->seen, each->sensed);
        }
        assert_in_range(thinkers, 18, 22);
    }
}

/* The first agent's turns are at the multiples of its interval. */
static void outcomes_events_and_waits_wait_for_the_turn(game *g)
{
    start_agent(g, "event Hit {} initial_tree { sequential { act a(); act say(\"outcome\"); }"
                   "    sequential { wait 20ms; act say(\"wait\"); }"
                   "    sequential { with (success_test { (Hit) }) wait; act say(\"event\"); } }");
    expect_tick(g, "start a");
    set_interval(g, INTERVAL);
    finish(g, "a", IMPEL_SUCCESS);
    send_event(g, "Hit");
    expect_quiet_ticks(g, 8);
    const char *log = tick(g);
    expect_part(log, "outcome");
    expect_part(log, "wait");
    expect_part(log, "event");
}

static void idle_time_leads_to_the_next_turn_that_has_work(game *g)
{
    start_agent(g, "initial_tree { sequential { act a(); act b(); } }");
    set_interval(g, INTERVAL);
    expect_tick(g, "");
    assert_int_equal(impel_idle_time(g->world), INTERVAL - TICK);
    assert_string_equal(advance(g, INTERVAL - TICK - 1), "");
    assert_string_equal(advance(g, 1), "start a");
    assert_int_equal(impel_idle_time(g->world), IMPEL_NEVER);
    expect_tick(g, "");
    finish(g, "a", IMPEL_SUCCESS);
    assert_string_equal(advance(g, 0), "");
    assert_int_equal(impel_idle_time(g->world), INTERVAL - TICK);
    set_interval(g, 0);
    assert_string_equal(advance(g, 0), "start b");
}

static void idle_time_of_a_loop_is_the_interval(game *g)
{
    start_agent(g, "initial_tree { with (persistent) act say(\"again\"); }");
    set_interval(g, INTERVAL);
    assert_string_equal(advance(g, INTERVAL), "again");
    assert_int_equal(impel_idle_time(g->world), INTERVAL);
}

static void tick_of_no_time_continues_a_turn(game *g)
{
    start_agent(g, "initial_tree { sequential { act a(); act b(); } }");
    set_interval(g, INTERVAL);
    assert_string_equal(advance(g, INTERVAL + 1), "start a");
    finish(g, "a", IMPEL_SUCCESS);
    assert_string_equal(advance(g, 0), "start b");
}

static void turn_that_the_budget_cuts_goes_on_in_the_next_tick(game *g)
{
    restart(g, (impel_world_desc){.tick_budget = 1});
    start_agent(g, "initial_tree { act a(); act b(); }");
    set_interval(g, INTERVAL);
    assert_string_equal(advance(g, INTERVAL), "start a");
    expect_tick(g, "start b");
}

static void teammate_accepts_at_once_and_acts_in_its_turn(game *g)
{
    load_agent(g, "joint sequential behavior lift() { teammembers Left Right; act a(); }"
                  "sequential behavior order() { joint subgoal lift(); } initial_tree { wait; }");
    impel_group_id pair = create_group(g, "Pair");
    enlist(g, pair, "Right");
    set_interval(g, INTERVAL);
    enlist(g, pair, "Left");
    start_goal(g, "order", 0);
    expect_tick(g, "Left: start a");
    expect_quiet_ticks(g, 8);
    expect_tick(g, "Right: start a");
}

static void agent_that_a_sensor_hurries_senses_in_that_tick(game *g)
{
    watcher pair[2];
    post_all(g, pair, 2, IMPEL_MS(60000));
    pair[1].hurried = &pair[0];
    expect_ok(g, impel_agent_set_interval(g->world, pair[1].id, 0));
    expect_tick(g, "");
    assert_int_equal(pair[0].seen, 1);
}

static void agent_with_an_interval_senses_once_a_reload_gives_it_a_sensor(game *g)
{
    watcher one;
    post_all(g, &one, 1, INTERVAL);
    expect_ok(g, try_reload_agent(g, "initial_tree { wait; }"));
    expect_quiet_ticks(g, 15);
    expect_ok(g, try_reload_agent(g, WATCHER));
    expect_quiet_ticks(g, 4);
    assert_int_equal(one.sensed, 0);
    expect_tick(g, "");
    assert_int_equal(one.seen, 1);
}

static void agent_saved_alone_keeps_its_interval(game *g)
{
    saved_game saved = {0};
    start_agent(g, "initial_tree { with (persistent) act say(\"again\"); }");
    set_interval(g, INTERVAL);
    save_agents(g, OPTIONS(impel_save_desc, .agents = &g->agent, .agent_count = 1), &saved);
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    expect_quiet_ticks(g, 23);
    expect_ok(g, restore(g, &saved));
    free_save(&saved);
    expect_quiet_ticks(g, 6);
    expect_tick(g, "again");
    expect_quiet_ticks(g, 9);
}

static void bad_interval_is_refused(game *g)
{
    start_agent(g, "initial_tree { act a(); }");
    expect_status(g, impel_agent_set_interval(g->world, g->agent, -1), IMPEL_INVALID);
    expect_error_part(g, "a thinking interval of -1 microseconds is not between 0 and an hour");
    expect_status(g,
                  impel_spawn(g->world, OPTIONS(impel_agent_desc, .interval = IMPEL_NEVER), NULL),
                  IMPEL_INVALID);
    expect_status(g, impel_agent_set_interval(g->world, (impel_agent_id){0}, 1), IMPEL_STALE_ID);
    expect_tick(g, "start a");
}

static void interval_that_finds_no_memory_changes_nothing(game *g)
{
    size_t refused = 0;
    for (impel_status status = IMPEL_NO_MEMORY; status == IMPEL_NO_MEMORY;) {
        restart(g, (impel_world_desc){0});
        start_agent(g, "initial_tree { with (persistent) act say(\"again\"); }");
        expect_tick(g, "again");
        /* Leaves no room for another change. */
        g->heap.refuse_from = g->heap.refuse_to = heap_requests(&g->heap) + 1;
        for (uint32_t budget = 1000; impel_set_tick_budget(g->world, budget) == IMPEL_OK;) {
            budget++;
        }
        g->heap.refuse_from = g->heap.refuse_to = heap_requests(&g->heap) + ++refused;
        status = impel_agent_set_interval(g->world, g->agent, INTERVAL);
        g->heap.refuse_from = g->heap.refuse_to = 0;
        expect_tick(g, status == IMPEL_OK ? "" : "again");
    }
    assert_true(refused > 1);
}

static void crowd_that_is_behind_and_turns_over_allocates_nothing(game *g)
{
    watcher crowd[50];
    size_t settled = 0;
    post_all(g, crowd, COUNT_OF(crowd), 3 * TICK);
    expect_ok(g, impel_set_tick_budget(g->world, 40));
    for (size_t turn = 0; turn < 2400; turn++) {
        watcher *relieved = &crowd[turn % COUNT_OF(crowd)];
        expect_ok(g, impel_agent_destroy(g->world, relieved->id));
        post(g, relieved, 3 * TICK);
        expect_tick(g, "");
        /* By then the WMEs of the dead have been collected twice. */
        settled = turn == 1400 ? heap_requests(&g->heap) : settled;
    }
    assert_true(impel_tick_backlog(g->world).agents > 0);
    assert_int_equal(heap_requests(&g->heap), settled);
}

static void each_turn_senses_and_thinks_and_no_change_puts_one_off(game *g)
{
    enum { COUNT = 70, TICKS = 400 };
    watcher crowd[COUNT];
    uint64_t random = 1;
    post_all(g, crowd, COUNT, 0);
    for (int turn = 0; turn < TICKS; turn++) {
        for (int changes = 0; changes < COUNT / 4; changes++) {
            watcher *chosen = &crowd[draw_below(&random, COUNT)];
            impel_time interval = draw_below(&random, 8) ? draw_below(&random, INTERVAL) : 0;
            if (draw_below(&random, 50) == 0) {
                expect_ok(g, impel_agent_destroy(g->world, chosen->id));
                post(g, chosen, interval);
            } else {
                expect_ok(g, impel_agent_set_interval(g->world, chosen->id, interval));
            }
        }
        assert_string_equal(advance(g, draw_below(&random, 6) ? draw_below(&random, TICK) : 0), "");
        for (const watcher *each = crowd; each < crowd + COUNT; each++) {
            assert_int_equal(each->seen, each->sensed);
            assert_in_range(impel_now(g->world) - each->sensed_at, 0, INTERVAL);
        }
    }
}

/* The camp, under a budget and intervals that keep changing. */

typedef enum interruption { BY_NOTHING, BY_RESTORE, BY_ROLLBACK, BY_RELOAD } interruption;

static void play_turn(game *g, camp *self)
{
    uint32_t way = draw_below(&self->random, 8);
    if (way == 0) {
        expect_ok(g, impel_set_tick_budget(g->world, draw_below(&self->random, 14)));
    } else if (way < 3) {
        impel_agent_id paced = self->agents[draw_below(&self->random, CAMP_SIZE)];
        impel_time interval = IMPEL_MS(25) * draw_below(&self->random, 4);
        expect_ok(g, impel_agent_set_interval(g->world, paced, interval));
    }
    make_moves(g, self);
    if (draw_below(&self->random, 5) == 0) {
        expect_ok(g, impel_tick(g->world, 0));
        expect_ok(g, impel_sync(g->world));
    }
    tick_camp(g, self);
    impel_backlog behind = impel_tick_backlog(g->world);
    append(&g->log, " [%zu behind by %lld]", behind.agents, (long long)behind.delay);
}

static void stray_and_roll_back(game *g, camp copy)
{
    camp *original = g->user;
    impel_snapshot *snapshot = NULL;
    expect_ok(g, impel_snapshot_create(g->world, &snapshot));
    expect_ok(g, impel_snapshot_take(g->world, snapshot));
    g->user = &copy;
    copy.random++;
    play_turn(g, &copy);
    g->user = original;
    expect_ok(g, impel_rollback(g->world, snapshot));
    impel_snapshot_destroy(snapshot);
}

static void reload_with_a_comment(game *g, const camp *self)
{
    saved_game file = {0};
    text source = {0};
    read_save(SAVES_FOLDER "camp.abl", &file);
    append(&source, "%.*s// %d\n", (int)file.size, (const char *)file.bytes, self->ticks);
    free_save(&file);
    expect_ok(g, impel_reload(g->world, (impel_program_id){0, 1},
                              &(impel_source){SAVES_FOLDER "camp.abl", source.chars, 0}, 1));
}

/* Each saves, since that settles the world. */
static void interrupt(game *g, camp *self, interruption how)
{
    saved_game saved = {0};
    save_world(g, &saved);
    if (how == BY_RESTORE) {
        prepare_camp(g, self);
        expect_ok(g, restore(g, &saved));
        resume_camp(g, self);
    } else if (how == BY_ROLLBACK) {
        stray_and_roll_back(g, *self);
    } else if (how == BY_RELOAD) {
        reload_with_a_comment(g, self);
    }
    free_save(&saved);
    take_log(g);
}

static void restoring_rolling_back_and_reloading_change_no_decision(game *g)
{
    enum { SEEDS = 2, TURNS = 50 };
    static text logs[TURNS];
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        for (interruption how = BY_NOTHING; how <= BY_RELOAD; how++) {
            camp played;
            open_camp(g, &played, seed);
            expect_ok(g, impel_set_tick_budget(g->world, (uint32_t)seed * 3));
            for (size_t turn = 0; turn < TURNS; turn++) {
                play_turn(g, &played);
                if (how == BY_NOTHING) {
                    logs[turn] = g->log;
                }
                expect_log(g, logs[turn].chars);
                interrupt(g, &played, how);
            }
            destroy_world(g);
        }
    }
}

int main(void)
{
    const game_test tests[] = {
        TEST(crowd_takes_its_turns_evenly),
        TEST(outcomes_events_and_waits_wait_for_the_turn),
        TEST(idle_time_leads_to_the_next_turn_that_has_work),
        TEST(idle_time_of_a_loop_is_the_interval),
        TEST(tick_of_no_time_continues_a_turn),
        TEST(turn_that_the_budget_cuts_goes_on_in_the_next_tick),
        TEST(teammate_accepts_at_once_and_acts_in_its_turn),
        TEST(agent_that_a_sensor_hurries_senses_in_that_tick),
        TEST(agent_with_an_interval_senses_once_a_reload_gives_it_a_sensor),
        TEST(agent_saved_alone_keeps_its_interval),
        TEST(bad_interval_is_refused),
        TEST(interval_that_finds_no_memory_changes_nothing),
        TEST(crowd_that_is_behind_and_turns_over_allocates_nothing),
        TEST(each_turn_senses_and_thinks_and_no_change_puts_one_off),
        TEST(restoring_rolling_back_and_reloading_change_no_decision),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
