/* What is recorded replays the same, in each mode. */
#include "tracing.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const char types_source[] = "// caf\xE9, 100%\r\n"
                                   "struct Point { int x; int y; }\r\n"
                                   "wme Enemy { key int id; Point at; }\r\n"
                                   "wme Noise { float loudness; }\r\n"
                                   "wme Self { double health; }\r\n"
                                   "event Hit { long damage; BehavingEntity by; handle with; }\r\n";

static const char guard_source[] =
    "include \"common/types.abl\";\n"
    "behaving_entity Guard {\n"
    "    register wme Self with Eyes;\n"
    "    register act aim(Enemy) with Hold;\n"
    "    register act Point search(String) with Hold;\n"
    "    register act int count() with Hold;\n"
    "    register act say(String) with Say;\n"
    "    register goal patrol;\n"
    "    int rank; long d; BehavingEntity b; handle w; double h;\n"
    "    sequential behavior patrol(String area) {\n"
    "        Point found;\n"
    "        String why;\n"
    "        found = act search(area);\n"
    "        with (failure_reason why, ignore_failure) act search(area + found);\n"
    "        act say(why);\n"
    "        with (ignore_failure) rank = act count();\n"
    "        rank = act count();\n"
    "    }\n"
    "    sequential behavior watch() {\n"
    "        precondition { Arena e = (Enemy id == 7) }\n"
    "        context_condition { Arena (Enemy id == 7) }\n"
    "        on_exit { System.out.println(\"lost\"); }\n"
    "        act aim(e);\n"
    "    }\n"
    "    initial_tree {\n"
    "        with (persistent) subgoal watch();\n"
    "        sequential {\n"
    "            with (success_test { (Hit damage::d by::b with::w) (Self health::h) }) wait;\n"
    "            mental_act { System.out.println(d + \" \" + b + \" \" + w + \" \" + h); }\n"
    "            wait 40ms;\n"
    "            act say(\"rank \" + rank + \" rolls \" + new Random().nextInt(100));\n"
    "        }\n"
    "    }\n"
    "}\n";

static const char fly_source[] =
    "behaving_entity Fly { initial_tree { with (persistent) sequential {\n"
    "    on_exit { n = 0; } mental_act { n++; } } } int n; }\n";

static bool open_source(const char *path, const char **bytes, size_t *size, void *user)
{
    (void)user;
    *bytes = strcmp(path, "ai/guard.abl") == 0 ? guard_source : types_source;
    *size = strlen(*bytes);
    return true;
}

static void sense_health(const impel_sensing *sensing, void *user)
{
    (void)user;
    impel_report(sensing, &(double){0.1 + 0.2}, sizeof(double));
}

static void finish_with(game *g, const char *label, const impel_value *values, size_t count)
{
    expect_ok(g,
              impel_act_finish(g->world, act_id(g, label), IMPEL_SUCCESS,
                               OPTIONS(impel_act_result, .values = values, .value_count = count)));
    tick(g);
}

static void tour_goals_and_acts(game *g)
{
    impel_value area = impel_string("yard");
    impel_goal_desc goal = {.size = sizeof goal, .name = "patrol", .args = &area, .arg_count = 1};
    expect_ok(g, impel_goal_start(g->world, g->agent, &goal, NULL));
    tick(g);
    finish_with(g, "search(yard)", VALUES(impel_int(3), impel_int(4)));
    expect_ok(g, impel_act_finish(g->world, act_id(g, "search(yardPoint(3, 4))"), IMPEL_FAILURE,
                                  OPTIONS(impel_act_result, .reason = "too dark")));
    tick(g);
    finish_with(g, "count", VALUES(impel_bool(true)));
    finish_with(g, "count", VALUES(impel_int(9)));
    impel_goal_id cancelled;
    expect_ok(g, impel_goal_start(g->world, g->agent, &goal, &cancelled));
    tick(g);
    expect_ok(g, impel_goal_cancel(g->world, cancelled));
    tick(g);
}

static void tour_memories(game *g)
{
    impel_memory_id arena = named_memory(g, "Arena");
    impel_layout_id enemies = plain_layout(g, "Enemy", sizeof(int32_t[3]));
    impel_layout_id noises = plain_layout(g, "Noise", sizeof(float));
    expect_ok(g, impel_wme_put(g->world, arena, enemies, (int32_t[]){7, 1, -2}));
    expect_ok(g, impel_wme_add(g->world, impel_agent_memory(g->agent), noises, &(float){0.1F}));
    tick(g);
    expect_ok(g, impel_wme_remove(g->world, arena, enemies, impel_int(7)));
    expect_ok(g, impel_wme_clear(g->world, impel_agent_memory(g->agent), noises));
    expect_ok(g, impel_memory_destroy(g->world, arena));
    tick(g);
}

static void tour_programs_and_pauses(game *g)
{
    impel_agent_id guard = g->agent;
    load(g, fly_source);
    impel_agent_id fly;
    expect_ok(g, impel_spawn(g->world, OPTIONS(impel_agent_desc, .entity = "Fly", .step_budget = 3),
                             &fly));
    expect_ok(g, impel_send(g->world, guard, "Hit",
                            VALUES(impel_long(INT64_MIN), impel_agent_value(fly),
                                   impel_handle_value(UINT64_MAX))));
    tick(g);
    expect_ok(g, impel_agent_destroy(g->world, fly));
    expect_ok(g, impel_agent_set_paused(g->world, guard, true));
    expect_ok(g, impel_unload(g->world, g->program));
    advance(g, IMPEL_MS(1000));
    expect_ok(g, impel_agent_set_paused(g->world, guard, false));
    for (int i = 0; i < 3; i++) {
        tick(g);
    }
}

/* version1.jsonl was recorded from this game. */
static void every_kind_of_record_replays(game *g)
{
    restart(g, (impel_world_desc){.seed = 42, .files.open = open_source});
    expect_ok(g, impel_bind_sensor(g->world,
                                   OPTIONS(impel_sensor, .name = "Eyes", .sense = sense_health)));
    expect_ok(g, impel_load_file(g->world, "ai/guard.abl"));
    impel_named_value rank = {"rank", impel_int(2)};
    expect_ok(g, impel_spawn(g->world,
                             OPTIONS(impel_agent_desc, .variables = &rank, .variable_count = 1),
                             &g->agent));
    start_recording(g);
    tour_goals_and_acts(g);
    tour_memories(g);
    tour_programs_and_pauses(g);

    text log = expect_same_replay(g)->log;
    expect_part(read_trace(trace_path()), "{\"bytes\":\"// caf%E9, 100%25\\r\\n");
    const char *kept = read_trace(VERSION_1_TRACE);
    write_trace(kept, strlen(kept));
    assert_string_equal(replay(g)->log.chars, log.chars);
}

typedef struct sample {
    int64_t l;
    impel_handle handle;
    double d;
    const char *s;
    float f;
    int32_t i;
} sample;

static void expect_sample(impel_world *world, impel_agent_id agent, const sample *expected)
{
    impel_inspection *seen = NULL;
    assert_int_equal(impel_inspect(world, agent, &seen), IMPEL_OK);
    const impel_named_value *fields = seen->wmes[0]->fields;
    assert_memory_equal(&fields[0].value.as.l, &expected->l, sizeof expected->l);
    assert_memory_equal(&fields[1].value.as.handle, &expected->handle, sizeof expected->handle);
    assert_memory_equal(&fields[2].value.as.d, &expected->d, sizeof expected->d);
    assert_int_equal(!fields[3].value.as.s, !expected->s);
    if (expected->s) {
        assert_string_equal(fields[3].value.as.s, expected->s);
    }
    assert_memory_equal(&fields[4].value.as.f, &expected->f, sizeof expected->f);
    assert_int_equal(fields[5].value.as.i, expected->i);
    impel_inspection_free(seen);
}

static void every_value_survives_exactly(game *g)
{
    const sample samples[] = {
        {INT64_MAX, UINT64_MAX, 0.1 + 0.2, "\"\\\n\t\x01\x7F/", 0.1F, INT32_MAX},
        {INT64_MIN, 0, -0.0, "", -0.0F, INT32_MIN},
        {(INT64_C(1) << 53) + 1, UINT64_C(1) << 53, DBL_MAX, NULL, FLT_MAX, 0},
        {5000000000000001, 1, DBL_TRUE_MIN, "\xF0\x9F\x98\x80 \xC3\xA9 %41", FLT_TRUE_MIN, -1},
        {-1, 2, (double)INFINITY, "NaN", -INFINITY, 1},
        {0, 3, (double)NAN, "\\u0000", NAN, 2},
        {1, 4, -(double)INFINITY, "-1", 16777216.0F, 3},
        {2, 5, 1e23, "Agent#1", 7.038531e-26F, 4},
    };
    start_recording(g);
    start_agent(g, "wme Sample { long l; handle h; double d; String s; float f; int i; }"
                   "register act echo(Sample) with Finish;"
                   "sequential behavior echo() { precondition { s = (Sample) } act echo(s); }"
                   "initial_tree { with (persistent) subgoal echo(); }");
    impel_layout_id layout = plain_layout(g, "Sample", sizeof(sample));
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        expect_ok(g, impel_wme_put(g->world, impel_agent_memory(g->agent), layout, &samples[i]));
        tick(g);
    }
    assert_int_equal(expect_same_replay(g)->decisions, COUNT_OF(samples));

    impel_replay *played = NULL;
    expect_ok(g, impel_replay_open(OPTIONS(impel_replay_desc, .path = trace_path()), &played));
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        const impel_replay_tick *next = NULL;
        expect_ok(g, impel_replay_step(played, &next));
        expect_sample(impel_replay_world(played), g->agent, &samples[i]);
    }
    impel_replay_close(played);
}

static void what_follows_a_nul_in_a_string_is_compared(game *g)
{
    start_recording(g);
    start_agent(g, "initial_tree { act say(\"a\\0b\"); }");
    tick(g);
    expect_same_replay(g);
    write_changed_trace(read_trace(trace_path()), "a%00b", "a%00c");
    assert_int_equal(replay(g)->status, IMPEL_DIVERGED);
}

static void an_unchanged_report_still_restores_what_an_agent_deleted(game *g)
{
    start_recording(g);
    expect_ok(g, impel_bind_sensor(g->world,
                                   OPTIONS(impel_sensor, .name = "Self", .sense = sense_health)));
    start_agent(g, "wme Self { double health; } register wme Self; Self s;"
                   "initial_tree { with (persistent) sequential {"
                   "    with (success_test { s = (Self) }) wait;"
                   "    mental_act { __$thisEntity.deleteWME(s); } act say(\"gone\"); } }");
    for (int i = 0; i < 4; i++) {
        expect_tick(g, "gone");
    }
    assert_int_equal(expect_same_replay(g)->decisions, 4);
    expect_part(read_trace(trace_path()), "\"reports\":[{\"unchanged\":1}]");
}

static void a_step_shows_agents_memories_and_decisions(game *g)
{
    start_recording(g);
    load_agent(g, "register act go(int, String) with Hold;\n"
                  "initial_tree { if { Sky !(Cloud) } act go(3, \"up\"); } wme Cloud {}");
    impel_agent_id first = spawn(g, NULL, NULL);
    spawn(g, NULL, NULL);
    expect_ok(g, impel_agent_destroy(g->world, first));
    spawn(g, NULL, NULL);
    named_memory(g, "Earth");
    tick(g);
    expect_same_replay(g);

    impel_replay *played = NULL;
    const impel_replay_tick *next = NULL;
    expect_ok(g, impel_replay_open(OPTIONS(impel_replay_desc, .path = trace_path()), &played));
    expect_ok(g, impel_replay_step(played, &next));
    assert_int_equal(next->now, TICK);
    assert_int_equal(next->agent_count, 2);
    assert_string_equal(next->agents[1]->name, "Agent#3");
    assert_string_equal(next->agents[1]->entity, "Agent");
    expect_same_id(next->agents[1]->id, g->agent);
    assert_int_equal(next->memory_count, 2);
    assert_string_equal(next->memories[0], "Earth");
    assert_string_equal(next->memories[1], "Sky");
    assert_int_equal(next->decision_count, 2);
    const impel_decision *decision = next->decisions[1];
    expect_same_id(decision->agent, g->agent);
    assert_string_equal(decision->text, "go(3, \"up\")");
    assert_string_equal(decision->name, "go");
    assert_string_equal(decision->args[1].as.s, "up");
    assert_string_equal(decision->file, "agent.abl");
    assert_int_equal(decision->line, 2);
    assert_true(next->progress > 0.5 && next->progress < 1);
    for (int i = 0; i < 2; i++) {
        expect_ok(g, impel_replay_step(played, &next));
        assert_null(next);
    }
    impel_replay_close(played);
}

static void destroying_the_world_ends_the_trace(game *g)
{
    start_recording(g);
    start_agent(g, "initial_tree { act a(); }");
    expect_ok(g, impel_tick(g->world, TICK));
    destroy_world(g);
    const replayed *result = replay(g);
    assert_string_equal(result->log.chars, "0: start a()");
    assert_string_equal(result->warnings.chars, "");
}

static void wrong_calls_are_refused(game *g)
{
    expect_status(g, impel_record_start(g->world, NULL), IMPEL_INVALID);
    expect_status(g, impel_record_stop(g->world), IMPEL_INVALID);
    expect_status(g, impel_record_start(g->world, "no/such/folder"), IMPEL_IO_ERROR);
    expect_error_part(g, "no/such/folder");
    start_recording(g);
    expect_status(g, impel_record_start(g->world, trace_path()), IMPEL_IN_USE);
    expect_ok(g, impel_record_stop(g->world));

    impel_replay *played = NULL;
    const impel_replay_tick *next = NULL;
    expect_status(g, impel_replay_open(NULL, &played), IMPEL_INVALID);
    expect_status(g, impel_replay_step(played, &next), IMPEL_INVALID);
    expect_status(g, impel_replay_open(OPTIONS(impel_replay_desc, .path = "missing"), &played),
                  IMPEL_IO_ERROR);
    expect_status(g, impel_replay_step(played, &next), IMPEL_IO_ERROR);
    expect_part(impel_last_error(impel_replay_world(played)), "missing: error: cannot read");
    impel_replay_close(played);
}

static void ticks_that_a_busy_loop_merged_replay_as_one(game *g)
{
    start_recording(g);
    start_agent(g, "wme Clock { int hour; } int h; initial_tree { sequential {"
                   "    mental_act { String s = \"x\"; for (int i = 0; i < 20; i++) { s += s; } }"
                   "    with (success_test { (Clock hour::h) }) wait; act say(\"at \" + h); } }");
    impel_layout_id clock = plain_layout(g, "Clock", sizeof(int32_t));
    heap_close_gate(&g->heap);
    expect_ok(g, impel_tick(g->world, TICK));
    heap_await_gate(&g->heap);
    for (int32_t hour = 1; hour <= 5; hour++) {
        expect_ok(g, impel_wme_put(g->world, impel_agent_memory(g->agent), clock, &hour));
        expect_ok(g, impel_tick(g->world, TICK));
    }
    heap_open_gate(&g->heap);
    expect_ok(g, impel_sync(g->world));
    const replayed *result = expect_same_replay(g);
    assert_int_equal(result->ticks, 2);
    assert_string_equal(result->log.chars, "5: start say(\"at 5\")");
}

static size_t peak_of_a_replay(game *g, int ticks)
{
    restart(g, (impel_world_desc){0});
    start_recording(g);
    load_agent(g, "sequential behavior order() { act a(); }"
                  "initial_tree { with (persistent) act win(); }");
    for (int i = 0; i < ticks; i++) {
        spawn(g, NULL, NULL);
        start_goal(g, "order", 0);
        tick(g);
        tick(g);
        expect_ok(g, impel_agent_destroy(g->world, g->agent));
    }
    return expect_same_replay(g)->peak_bytes;
}

static void a_longer_trace_takes_no_more_memory(game *g)
{
    size_t peak = peak_of_a_replay(g, 300);
    assert_in_range(peak_of_a_replay(g, 3000), 1, peak + peak / 10);
}

int main(void)
{
    const game_test tests[] = {
        TEST(every_kind_of_record_replays),
        TEST(every_value_survives_exactly),
        TEST(what_follows_a_nul_in_a_string_is_compared),
        TEST(an_unchanged_report_still_restores_what_an_agent_deleted),
        TEST(a_step_shows_agents_memories_and_decisions),
        TEST(destroying_the_world_ends_the_trace),
        TEST(wrong_calls_are_refused),
    };
    return run_in_each_mode(tests, COUNT_OF(tests)) +
           run_in_mode(IMPEL_MODE_ASYNC, &TEST(ticks_that_a_busy_loop_merged_replay_as_one), 1) +
           run_in_mode(IMPEL_MODE_INLINE, &TEST(a_longer_trace_takes_no_more_memory), 1);
}
