/* The runtime's shortcuts for choosing behaviors are off while reasons are kept. So a
 * random program that is fit for them must act the same either way. */
#include "dice.h"
#include "game.h"

enum { SEEDS = 300, TICKS = 30 };

static const char *const preconditions[] = {
    "{ (A x::v) (v > 1) }",
    "{ (A x::v y::w) { Sky (B x > v) } (w != 2) }",
    "{ Sky (B y::v) !(B x == v) }",
    "{ a = (A y < 3 x::v) b = (A) (a == b) }",
    "{ !{ (A x::w) (w > 2) } (A y::v) }",
    "{ v = count { (A x::w) { Sky (B y >= w) } } (v == 1) }",
    "{ (A x::v y::w) (v * 1.5 < w + mood) minimize (w - v) }",
    "{ (Rare x::v) }",
    "{ { Sky (B x::w) } (A y::v) (Math.abs(v - w) < 2 || v == 0) }",
    "{ (A x::v) maximize (v) (A y <= v) }",
};

static void write_candidate(text *source, const char *parameters, int number, bool is_plain)
{
    append(source, "sequential behavior go(%s) { specificity %d;", parameters, roll(3));
    bool has_precondition = roll(6) > 0;
    if (has_precondition) {
        append(source, "precondition %s", preconditions[roll((int)COUNT_OF(preconditions))]);
    }
    static const char *const acts[] = {"good", "good", "good", "bad", "say"};
    append(source, "act %s(\"%d \" + (%s + %s));", acts[roll((int)COUNT_OF(acts))], number,
           has_precondition ? "v" : "0", *parameters ? "p" : "0");
    append(source, "%s }\n", is_plain ? "" : "mental_act { mood = (mood + 1) % 3; }");
}

static void write_program(text *source)
{
    bool has_parameter = roll(4) == 0;
    bool is_plain = roll(4) > 0;
    append(source, "wme A { key int id; int x; int y; } wme B { key int id; int x; int y; }"
                   "wme Rare { int x; } behaving_entity Agent { int mood;"
                   "register act good(String) with Finish; register act bad(String) with Fail;"
                   "register act say(String) with Say;");
    for (int n = 2 + roll(5); n > 0; n--) {
        write_candidate(source, has_parameter ? "int p" : "", n, is_plain);
    }
    append(source,
           "initial_tree { with (persistent) subgoal go(%s);"
           "with (persistent, priority %d) sequential { wait %dms; act say(\"\" + Math.random()); "
           "} } }",
           has_parameter ? "mood" : "", roll(3) - 1, 20 + roll(100));
}

/* Mostly one WME of each type, as the shortcuts need, but sometimes none or two. */
static void stir(game *g, impel_memory_id memory, impel_layout_id layout)
{
    int32_t fields[3] = {roll(8) == 0, 0, 0};
    fields[1] = roll(4);
    fields[2] = roll(4);
    expect_ok(g, impel_wme_remove(g->world, memory, layout, impel_int(roll(10) > 0)));
    if (roll(8) > 0) {
        expect_ok(g, impel_wme_put(g->world, memory, layout, fields));
    }
}

static void play(game *g, uint64_t seed, bool keep_reasons, text *log)
{
    seed_dice(seed);
    text source = {0};
    write_program(&source);
    impel_world_desc desc = {.seed = seed, .step_budget = roll(5) == 0 ? 3 : 100};
    desc.tick_budget = roll(4) == 0 ? 1 + (uint32_t)roll(4) : 0;
    restart(g, desc);
    load(g, source.chars);
    spawn(g, NULL, NULL);
    expect_ok(g, impel_keep_reasons(g->world, g->agent, keep_reasons));
    impel_layout_id a = plain_layout(g, "A", 3 * sizeof(int32_t));
    impel_layout_id b = plain_layout(g, "B", 3 * sizeof(int32_t));
    clear(log);
    for (int i = 0; i < TICKS; i++) {
        stir(g, impel_agent_memory(g->agent), a);
        stir(g, named_memory(g, "Sky"), b);
        append(log, "%s\n", advance(g, roll(6) == 0 ? 0 : TICK));
    }
}

static void shortcuts_change_no_decision(game *g)
{
    static text quick;
    static text plain;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        play(g, seed, false, &quick);
        play(g, seed, true, &plain);
        assert_string_equal(quick.chars, plain.chars);
    }
}

/* The leader thinks first, and so suspends the team while the other's outcome still waits. */
static void a_suspended_goal_does_not_repeat(game *g)
{
    load(g, "wme A { int x; } behaving_entity Leader {" STOCK_ACTS "conflict task a;"
            "joint parallel behavior task() { teammembers Leader Mate; wait; }"
            "sequential behavior dodge() { act a(); } initial_tree { joint subgoal task(); } }"
            "behaving_entity Mate {" STOCK_ACTS
            "sequential behavior go() { precondition { (A x > 0) } act c(); }"
            "sequential behavior go() { precondition { (A x == 0) } act b(); }"
            "joint parallel behavior task() { teammembers Leader Mate;"
            "with (persistent) subgoal go(); } initial_tree { wait; } }");
    impel_agent_id leader = spawn(g, "Leader", NULL);
    impel_memory_id known = impel_agent_memory(spawn(g, "Mate", NULL));
    expect_ok(g, impel_wme_put(g->world, known, plain_layout(g, "A", 4), &(int32_t){0}));
    expect_tick(g, "start b");

    finish(g, "b", IMPEL_SUCCESS);
    impel_goal_desc dodge = {.size = sizeof dodge, .name = "dodge", .priority = 1};
    expect_ok(g, impel_goal_start(g->world, leader, &dodge, NULL));
    expect_tick(g, "start a");
    finish(g, "a", IMPEL_SUCCESS);
    expect_tick(g, "start b");
}

int main(void)
{
    const game_test tests[] = {TEST(shortcuts_change_no_decision),
                               TEST(a_suspended_goal_does_not_repeat)};
    return run_in_mode(IMPEL_MODE_INLINE, tests, COUNT_OF(tests));
}
