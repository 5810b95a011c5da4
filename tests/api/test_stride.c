/* Striding and repeating in place are off while reasons are kept, and in a program that reflects no
 * step or test counts as plain at all. So a random program, mostly plain, must go the same way. */
#include "dice.h"
#include "game.h"

#include <string.h>

enum { SEEDS = 250, TICKS = 40, GOALS = 4 };

#define ONE_OF(choices) (choices)[roll((int)COUNT_OF(choices))]

typedef enum manner { QUICK, OBSERVED, REFLECTING } manner;

static const char *const plain_steps[] = {
    "act say(\"\" + v + w + mood);",
    "act good(v);",
    "act good(v + 1);",
    "act held(w);",
    "wait 20ms;",
    "wait 0ms;",
    "with (success_test { (A x > 1 y::v) }) wait;",
    "with (success_test { (A x::v y::w) (v != w) }) wait;",
    "with (success_test { !(A x == v) }) wait;",
    "with (success_test { (A x::w y == v) (mood < 2) }) wait;",
    "with (success_test { (Poke) }) wait;",
    "mental_act { v = (v + 1) % 4; }",
    "mental_act { mood = (mood + 1) % 3; }",
    "act good(bump());",
};

static const char *const other_steps[] = {
    "act bad(v);",
    "act good(4 / v);",
    "act rival(v);",
    "with (success_test { (4 / mood > 1) }) wait;",
    "with (timeout 30ms) act held(9);",
    "with (success_test { (mood == 1) }) act held(8);",
    "with (success_test { (v == 2) }) spawngoal last();",
    "with (success_test { (v == 2) }) spawngoal last(); with (success_test { (A y::v) }) wait;",
    "with (persistent, success_test { (A y::w) }) wait;",
    "with (priority 3) act rival(0); act good(0);",
    "mental_act { BehavingEntity.getBehavingEntity().send(new Poke()); }",
    "mental_act { v = 4 / w; }",
    "sequential { with (success_test { (A y::w) (w > 1) }) wait; act good(w); }",
    "parallel { with (success_test { (A x == w y::v) }) wait; mental_act { w = 2; } }",
    "if { (A x > 1 y::w) } { act good(w); }",
    "with (timeout 0ms) wait;",
};

static const char *const modifiers[] = {
    "persistent", "persistent when_succeeds", "persistent when_fails", "ignore_failure",
    "priority 2", "priority_modifier -1",     "persistent, priority 1"};

static void write_step(text *source, int goal)
{
    bool is_subgoal = goal + 1 < GOALS && roll(4) == 0;
    const char *step = roll(6) > 0 ? ONE_OF(plain_steps) : ONE_OF(other_steps);
    if (roll(8) == 0 && (is_subgoal || strncmp(step, "with", 4) != 0)) {
        append(source, "with (%s) ", ONE_OF(modifiers));
    }
    if (is_subgoal) {
        append(source, "subgoal g%d(v);", goal + 1 + roll(GOALS - goal - 1));
    } else {
        append(source, "%s", step);
    }
}

static void write_behavior(text *source, int goal)
{
    static const char *const clauses[] = {"context_condition { (mood < 2) }",
                                          "success_condition { (A x == 3 y == v) }",
                                          "on_exit { mood = 0; }"};
    append(source, "%s %s behavior g%d(int v) {", roll(12) == 0 ? "atomic" : "",
           roll(10) == 0 ? "parallel" : "sequential", goal);
    static const char *const preconditions[] = {"", "", "precondition { (A x::u) (u != v) }",
                                                "precondition { (A y::t) (t != 0) }"};
    append(source, "%s", ONE_OF(preconditions));
    append(source, "%s", roll(8) == 0 ? ONE_OF(clauses) : "");
    append(source, "int w%s;", roll(8) == 0 ? " = v" : "");
    for (int steps = 1 + roll(3); steps > 0; steps--) {
        write_step(source, goal);
    }
    append(source, "}\n");
}

/* A goal that may repeat in place. */
static void write_twitch(text *source)
{
    static const char *const preconditions[] = {"(A x::v) (v > 1)", "(A y::v x::w) (v != w)",
                                                "(A x::v) (v < mood + 2)"};
    static const char *const acts[] = {"good(v)", "good(v + mood)", "held(v)", "bad(v)",
                                       "say(\"twitch\")"};
    for (int behaviors = 1 + roll(4); behaviors > 0; behaviors--) {
        append(source, "sequential behavior twitch() { specificity %d;", roll(2));
        append(source, "precondition { %s }", ONE_OF(preconditions));
        append(source, "act %s; }\n", ONE_OF(acts));
    }
}

static void write_program(text *source, bool reflects)
{
    append(source, "wme A { key int id; int x; int y; } event Poke {}"
                   "behaving_entity Agent { int mood; register act say(String) with Say;"
                   "register act good(int) with Finish; register act bad(int) with Fail;"
                   "register act held(int) with Hold; register act rival(int) with Hold;"

                   "conflict rival rival g3; int bump() { mood = (mood + 2) %% 3; return mood; }"
                   "sequential behavior last() { wait 40ms; act say(\"last\"); }\n");
    for (int goal = 0; goal < GOALS; goal++) {
        for (int behaviors = 1 + roll(2); behaviors > 0; behaviors--) {
            write_behavior(source, goal);
        }
    }
    write_twitch(source);
    append(source, "initial_tree {");
    bool twitches = roll(2) == 0;
    if (twitches) {
        append(source, "with (persistent, priority %d) subgoal twitch();", roll(3));
    }
    for (int strands = !twitches + roll(3); strands > 0; strands--) {
        int priority = roll(3);
        append(source, "with (persistent, priority %d) subgoal g%d(mood);", priority, roll(2));
    }
    append(source, "} }\n%s",
           reflects ? "behaving_entity Unused { initial_tree { with (success_test { (StepWME) }) "
                      "wait; } }"
                    : "");
}

static void meddle(game *g, impel_layout_id layout)
{
    /* Now and then too many for a glance. */
    for (int changes = roll(60) == 0 ? 20 : roll(2); changes > 0; changes--) {
        int32_t fields[3] = {changes - roll(8) / 7};
        fields[1] = roll(4);
        fields[2] = roll(4);
        expect_ok(g, impel_wme_put(g->world, impel_agent_memory(g->agent), layout, fields));
    }
    if (roll(12) == 0) {
        expect_ok(g, impel_wme_clear(g->world, impel_agent_memory(g->agent), layout));
    }
    if (roll(8) == 0) {
        send_event(g, "Poke");
    }
    for (size_t back = 1; back <= 6 && back <= g->act_count; back++) {
        impel_act_id id = g->acts[(g->act_count - back) % COUNT_OF(g->acts)].id;
        if (roll(2) == 0) {
            impel_act_finish(g->world, id, roll(8) > 0 ? IMPEL_SUCCESS : IMPEL_FAILURE, NULL);
        }
    }
}

/* A save holds the whole tree, down to the age of each step. */
static uint64_t hash_of_save(game *g)
{
    impel_bytes saved;
    expect_ok(g, impel_save(g->world, NULL, &saved));
    uint64_t hash = 0;
    for (size_t i = 0; i < saved.length; i++) {
        hash = hash * 1000003 + ((const unsigned char *)saved.data)[i];
    }
    impel_bytes_free(&saved);
    return hash;
}

/* Gives a hash of the saves along the way. */
static uint64_t play(game *g, uint64_t seed, manner played, text *log)
{
    static text source;
    seed_dice(seed);
    clear(&source);
    write_program(&source, played == REFLECTING);
    impel_world_desc desc = {.seed = seed,
                             .step_budget = roll(3) == 0 ? 2 + (uint32_t)roll(5) : 24};
    desc.tick_budget = roll(4) == 0 ? 1U << roll(3) : 0;
    restart(g, desc);
    g->act_count = 0;
    load(g, source.chars);
    spawn(g, "Agent", NULL);
    expect_ok(g, impel_keep_reasons(g->world, g->agent, played == OBSERVED));
    impel_layout_id layout = plain_layout(g, "A", 3 * sizeof(int32_t));
    uint64_t hash = 0;
    clear(log);
    for (int i = 0; i < TICKS; i++) {
        meddle(g, layout);
        append(log, "%s\n", advance(g, roll(8) == 0 ? 0 : TICK));
        hash += i % 4 == 3 && played != REFLECTING ? hash_of_save(g) : 0;
    }
    return hash;
}

static void stride_leaves_the_same_tree(game *g)
{
    static text quick;
    static text slow;
    size_t said = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        uint64_t quick_hash = play(g, seed, QUICK, &quick);
        uint64_t observed_hash = play(g, seed, OBSERVED, &slow);
        assert_string_equal(quick.chars, slow.chars);
        assert_int_equal(quick_hash, observed_hash);
        play(g, seed, REFLECTING, &slow);
        assert_string_equal(quick.chars, slow.chars);
        said += quick.length - TICKS;
    }
    assert_true(said > (size_t)SEEDS * TICKS * 5);
}

int main(void)
{
    const game_test tests[] = {TEST(stride_leaves_the_same_tree)};
    return run_in_mode(IMPEL_MODE_INLINE, tests, COUNT_OF(tests));
}
