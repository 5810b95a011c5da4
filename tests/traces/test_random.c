/* Random programs, given random input of every kind, replay as they were recorded. The programs
 * pass on what they are told, so that input which a replay gets wrong shows in a decision. Half of
 * the games start recording late, and restore, roll back and reload as they go. */
#include "tracing.h"

#include <string.h>

enum { SEEDS = 80, TICKS = 50, AGENTS = 3, GOALS = 3, KEPT_ACTS = 16 };

typedef struct thing {
    int32_t id;
    float size;
    double weight;
    const char *name;
    impel_agent_id owner;
} thing;

typedef struct dice {
    uint64_t state;
    game *g;
    impel_agent_id agents[AGENTS];
    impel_act_id acts[KEPT_ACTS];
    impel_goal_id goal;
    impel_layout_id things;
    impel_patch_id patch;
    impel_group_id group;
    impel_snapshot *snapshot;
    impel_bytes save;
    uint64_t source_seeds[2 * GOALS + 1]; /* one for each behavior, so that a reload keeps some */
} dice;

static uint64_t any_bits(dice *d)
{
    d->state ^= d->state << 13;
    d->state ^= d->state >> 7;
    d->state ^= d->state << 17;
    return d->state;
}

static int below(dice *d, size_t bound)
{
    return (int)((any_bits(d) >> 20) % bound);
}

#define ANY_OF(d, choices) ((choices)[below((d), COUNT_OF(choices))])

static void write_steps(dice *d, text *to, int first_goal)
{
    static const char *const modifiers[] = {"ignore_failure",
                                            "persistent",
                                            "persistent when_fails",
                                            "priority 2, ignore_failure",
                                            "timeout 70ms",
                                            "success_test { (Ping n::n) }",
                                            "success_test { Yard t = (Thing id == 1) }"};
    static const char *const steps[] = {
        "act show(t);",
        "act show(t);",
        "n = act ask(n);",
        "t = act find();",
        "act note(n, why);",
        "wait 30ms;",
        "mental_act { n += new Random().nextInt(9); }",
        "mental_act { System.out.println(t.name + t.owner + t.weight / t.size + n / t.id); }",
        "if { t = (Thing id == 2) } mental_act { __$thisEntity.deleteWME(t); t.size++; }",
        "if { t = (Thing) } mental_act { t.owner.send(new Ping(n)); }",
        "sequential { with (failure_reason why, ignore_failure) act show(t); act note(0, why); }"};
    for (int count = 1 + below(d, 4); count > 0; count--) {
        append(to, "with (%s) ", ANY_OF(d, modifiers));
        if (first_goal < GOALS && below(d, 3) == 0) {
            append(to, "subgoal g%d(n);\n", first_goal + below(d, (size_t)(GOALS - first_goal)));
        } else {
            append(to, "%s\n", ANY_OF(d, steps));
        }
    }
    append(to, "}\n");
}

static void write_source(const dice *game_dice, text *to)
{
    static const char *const kinds[] = {"sequential", "parallel", "collection"};
    static const char *const headers[] = {
        "", "precondition { (Thing size > 0) }", "context_condition { Yard !(Thing id == 0) }",
        "on_exit { System.out.println(given + \" at \" + System.currentTimeMillis()); }"};
    append(to, "wme Thing lifetime 200ms { key int id; float size; double weight; String name;"
               "    BehavingEntity owner; } event Ping { long n; }\n"
               "behaving_entity Agent { long n; String why; Thing t = new Thing();\n"
               "register wme Thing with Eyes; register act show(Thing); register act Thing find();"
               "register act long ask(long); register act note(long, String) with Note;"
               "conflict show ask;\n"
               "fsm behavior mood() { state Calm { ability ask; } Calm -> Cross on Ping;"
               "    Cross -> Calm after 40ms; }\n");
    dice *d = &(dice){0};
    for (int i = 0; i < 2 * GOALS; i++) {
        d->state = game_dice->source_seeds[i];
        append(to, "%s behavior g%d(long given) { ", ANY_OF(d, kinds), i / 2);
        append(to, "%s\n", ANY_OF(d, headers));
        write_steps(d, to, i / 2 + 1);
    }
    d->state = game_dice->source_seeds[2 * GOALS];
    append(to, "initial_tree { with (persistent) subgoal g0(0L); subgoal mood();");
    write_steps(d, to, 0);
    append(to, "}");
}

static thing any_thing(dice *d)
{
    static const char *const names[] = {NULL, "", "caf\xC3\xA9", "a\"b\\c\n", "Agent#1", "%00"};
    thing made = {.id = below(d, 3)};
    uint64_t bits = any_bits(d);
    memcpy(&made.size, &bits, sizeof made.size);
    memcpy(&made.weight, &bits, sizeof made.weight);
    made.name = ANY_OF(d, names);
    made.owner = ANY_OF(d, d->agents);
    made.owner.generation += below(d, 4) == 0;
    return made;
}

static void sense_things(const impel_sensing *sensing, void *user)
{
    dice *d = user;
    int count = below(d, 5) - 2;
    if (count == -2) {
        impel_report_unchanged(sensing);
    }
    for (int i = 0; i < count; i++) {
        thing seen = below(d, 2) ? any_thing(d) : (thing){.id = 2, .size = 1};
        impel_report(sensing, &seen, sizeof seen);
    }
}

/* The act may have ended long ago, and the result may be of the wrong type. */
static void finish_any_act(dice *d)
{
    thing found = any_thing(d);
    impel_value values[] = {impel_int(found.id),
                            impel_float(found.size),
                            impel_double(found.weight),
                            impel_string(found.name),
                            impel_agent_value(found.owner),
                            impel_long((int64_t)(any_bits(d) >> 1))};
    int shape = below(d, 3);
    impel_act_result result = {sizeof result, shape == 1 ? values + 5 : values,
                               shape == 2 ? 5 : (size_t)shape, found.name};
    impel_outcome outcome = below(d, 4) ? IMPEL_SUCCESS : IMPEL_FAILURE;
    impel_act_finish(d->g->world, ANY_OF(d, d->acts), outcome, &result);
}

static void change_a_memory(dice *d)
{
    impel_world *world = d->g->world;
    impel_memory_id memory = impel_agent_memory(ANY_OF(d, d->agents));
    if (below(d, 2)) {
        impel_memory_open(world, "Yard", &memory);
    }
    thing given = any_thing(d);
    int way = below(d, 8);
    if (way < 5) {
        (way < 4 ? impel_wme_put : impel_wme_add)(world, memory, d->things, &given);
    } else if (way == 5) {
        impel_wme_remove(world, memory, d->things, impel_int(given.id));
    } else if (way == 6) {
        impel_wme_clear(world, memory, d->things);
    } else {
        impel_memory_destroy(world, memory);
    }
}

static void change_a_chart_or_group(dice *d, impel_agent_id agent, const impel_value *number)
{
    static const char *const patches[] = {
        "patch mood { state Odd { act show(t); } Calm -> Odd after 20ms; Odd -> Calm on Ping; }",
        "patch mood { state Glad; Cross -> Glad after 10ms; Glad -> Calm after 50ms; }"};
    impel_world *world = d->g->world;
    impel_patch_desc patch = {.size = sizeof patch, .source.text = ANY_OF(d, patches)};
    int way = below(d, 8);
    if (way == 0) {
        patch.entity = "Agent";
    } else {
        patch.agent = agent;
    }
    if (way < 3) {
        impel_patch_apply(world, &patch, &d->patch);
    } else if (way == 3) {
        impel_patch_revert(world, d->patch);
    } else if (way == 4) {
        impel_group_destroy(world, d->group);
        impel_group_create(world, below(d, 2) ? "Yard" : NULL, &d->group);
    } else if (way == 5) {
        impel_agent_set_group(world, agent, d->group, NULL);
    } else {
        impel_ability_invoke(
            world, agent, OPTIONS(impel_goal_desc, .name = "ask", .args = number, .arg_count = 1),
            &d->goal);
    }
}

/* Callbacks do this too. Calls that fail are part of the game. */
static void do_anything(dice *d)
{
    impel_world *world = d->g->world;
    impel_agent_id *agent = &ANY_OF(d, d->agents);
    impel_value number = impel_long(-(int64_t)(any_bits(d) >> 1));
    impel_program_id passing = {0};
    switch (below(d, 22)) {
    case 0:
        impel_agent_destroy(world, *agent);
        impel_spawn(world,
                    OPTIONS(impel_agent_desc, .entity = "Agent", .interval = below(d, 3) * TICK),
                    agent);
        break;
    case 1:
        impel_agent_set_paused(world, *agent, below(d, 3) == 0);
        break;
    case 2:
        impel_goal_start(world, *agent,
                         OPTIONS(impel_goal_desc, .name = "g1", .args = &number, .arg_count = 1),
                         &d->goal);
        break;
    case 3:
        impel_goal_cancel(world, d->goal);
        break;
    case 4:
        if (below(d, 4) == 0) { /* seldom, as it makes the snapshot stale */
            impel_load(world, &(impel_source){"level.abl", "wme Level {}", 0}, 1, &passing);
            impel_unload(world, passing);
        }
        break;
    case 5:
    case 6:
        impel_send(world, *agent, "Ping", &number, 1);
        break;
    case 7:
    case 8:
        change_a_chart_or_group(d, *agent, &number);
        break;
    case 9:
        impel_set_tick_budget(world, below(d, 2) ? 0 : (uint32_t)below(d, 40));
        break;
    case 10:
        impel_agent_set_interval(world, *agent, below(d, 2) ? 0 : below(d, 4 * TICK));
        break;
    default:
        (below(d, 2) ? finish_any_act : change_a_memory)(d);
    }
}

static impel_outcome act_anyhow(const impel_act *act, void *user)
{
    dice *d = user;
    ANY_OF(d, d->acts) = act->id;
    if (below(d, 8) == 0) {
        do_anything(d);
    }
    return below(d, 3) ? IMPEL_RUNNING : (impel_outcome)below(d, 2);
}

static impel_resumption resume_anyhow(const impel_act *act, impel_act_id saved_id, void *user)
{
    (void)saved_id;
    dice *d = user;
    ANY_OF(d, d->acts) = act->id;
    return (impel_resumption)below(d, 3);
}

static void adopt_snapshot_or_save(dice *d, bool is_snapshot)
{
    impel_world *world = d->g->world;
    if (is_snapshot) {
        impel_rollback(world, d->snapshot);
    } else if (d->save.data) {
        expect_ok(d->g, impel_restore(world, OPTIONS(impel_restore_desc, .bytes = d->save.data,
                                                     .length = d->save.length, .user = d,
                                                     .on_act = resume_anyhow)));
    }
}

static void leap(dice *d)
{
    game *g = d->g;
    text source = {0};
    int way = below(d, 30);
    if (way < 4) {
        expect_ok(g, impel_snapshot_take(g->world, d->snapshot));
    } else if (way < 6) {
        impel_bytes_free(&d->save);
        impel_save_desc first = {sizeof first, d->agents, 1};
        impel_save(g->world, way == 4 ? NULL : &first, &d->save);
    } else if (way < 11) {
        adopt_snapshot_or_save(d, way < 9);
    } else if (way == 11) {
        ANY_OF(d, d->source_seeds) = any_bits(d);
        write_source(d, &source);
        expect_ok(g, impel_reload(g->world, g->program,
                                  &(impel_source){"agent.abl", source.chars, 0}, 1));
    }
}

static uint64_t replay_or_fail(game *g, uint64_t seed, const char *recorder)
{
    const replayed *result = replay(g);
    if (result->status != IMPEL_OK || result->warnings.length > 0) {
        fail_msg("seed %d, %s: %s%s", (int)seed, recorder, result->warnings.chars,
                 result->error.chars);
    }
    return result->decisions;
}

static void play(dice *d, bool leaps)
{
    game *g = d->g;
    int first_recorded = leaps ? below(d, TICKS / 2) : 0;
    int first_kept = below(d, TICKS / 2);
    for (int i = 0; i < TICKS; i++) {
        for (int calls = below(d, 8); calls > 0; calls--) {
            do_anything(d);
        }
        if (leaps) {
            leap(d);
        }
        if (i == first_recorded) {
            start_recording(g);
        }
        if (i == first_kept) {
            impel_flight_desc desc = {.size = sizeof desc, .duration = below(d, 20 * TICK)};
            expect_ok(g, impel_flight_start(g->world, &desc));
        }
        expect_ok(g, impel_tick(g->world, below(d, 6) ? below(d, 2 * TICK) : 0));
        if (below(d, 3) == 0) {
            expect_ok(g, impel_sync(g->world));
        }
        take_log(g);
    }
}

static uint64_t record_and_replay(game *g, uint64_t seed)
{
    dice d = {.state = seed * 0x9E3779B97F4A7C15U, .g = g};
    for (size_t i = 0; i < COUNT_OF(d.source_seeds); i++) {
        d.source_seeds[i] = any_bits(&d) * 0x9E3779B97F4A7C15U;
    }
    text source = {0};
    write_source(&d, &source);
    restart(g, (impel_world_desc){.seed = seed - 1,
                                  .step_budget = seed % 4 ? 40 : 4,
                                  .tick_budget = seed % 3 ? 0 : 9});
    impel_actuator actuator = {
        .size = sizeof actuator, .name = "*", .start = act_anyhow, .abort = act_anyhow, .user = &d};
    expect_ok(g, impel_bind_actuator(g->world, &actuator));
    actuator.name = "Note";
    actuator.instant = seed % 2;
    expect_ok(g, impel_bind_actuator(g->world, &actuator));
    expect_ok(g, impel_bind_sensor(g->world, OPTIONS(impel_sensor, .name = "Eyes", .user = &d,
                                                     .sense = sense_things)));
    load(g, source.chars);
    d.things = plain_layout(g, "Thing", sizeof(thing));
    for (int i = 0; i < AGENTS; i++) {
        d.agents[i] = spawn(g, "Agent", NULL);
    }
    expect_ok(g, impel_snapshot_create(g->world, &d.snapshot));
    play(&d, seed > SEEDS / 2);
    impel_bytes_free(&d.save);
    expect_ok(g, impel_record_stop(g->world));
    uint64_t decisions = replay_or_fail(g, seed, "recording");
    expect_ok(g, impel_flight_write(g->world, trace_path()));
    destroy_world(g);
    replay_or_fail(g, seed, "flight recorder");
    return decisions;
}

static void random_games_replay_the_same(game *g)
{
    uint64_t decisions = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        decisions += record_and_replay(g, seed);
    }
    assert_true(decisions > SEEDS * TICKS);
}

int main(void)
{
    return run_in_each_mode(&TEST(random_games_replay_the_same), 1);
}
