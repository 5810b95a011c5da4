/* An idle agent's chart takes its events by a shortcut, which keeping reasons turns off. Random
 * charts must do the same either way, in the same ticks, whatever the budget. */
#include "charts.h"

#include <stdio.h>
#include <string.h>

enum { SEEDS = 150, TICKS = 12, STATES = 5, ROWS = 12 };

#define PICK(random, choices) ((choices)[draw_below(random, COUNT_OF(choices))])

static void write_chart(text *body, uint64_t *random)
{
    static const char *const contents[] = {
        "",
        "",
        "on_entry { n++; }",
        "on_exit { raise(new Hit(1)); }",
        "act win();",
        "with (success_test { (Hit damage > 1) }) wait; act a();"};
    static const char *const triggers[] = {"on \"go\"",
                                           "on \"go.far\"",
                                           "on \"stop\", calm",
                                           "on Blow",
                                           "on Hit h when (h.damage > 1)",
                                           "on calm cooldown 40ms",
                                           "on \"go\" do { act say(\"go\"); }",
                                           "after 30ms",
                                           "on success",
                                           "when (n > 2) do { n = 0; }"};
    uint32_t variety = 1 + draw_below(random, COUNT_OF(triggers));
    append(body, "int n = 0;");
    for (int i = 0; i < STATES; i++) {
        append(body, "state S%d { %s }", i, PICK(random, contents));
    }
    for (int i = 0; i < ROWS; i++) {
        append(body, "S%u -> ", (unsigned)draw_below(random, STATES));
        append(body, "S%u ", (unsigned)draw_below(random, STATES));
        const char *trigger = triggers[i == 0 ? 0 : draw_below(random, variety)];
        append(body, "%s%s", trigger, strchr(trigger, '}') ? "" : ";");
    }
}

static void send_any(game *g, uint64_t *random)
{
    static const char *const names[] = {"go", "go", "go.far", "go.near", "stop", "noise", "calm"};
    if (draw_below(random, 4) > 0) {
        send_event(g, PICK(random, names));
    } else {
        int32_t damage = (int32_t)draw_below(random, 4);
        expect_ok(g, impel_send(g->world, g->agent, "Hit", VALUES(impel_int(damage))));
    }
}

static void play(game *g, uint64_t seed, bool keeps_reasons, text *log)
{
    static text body;
    uint64_t random = seed;
    impel_world_desc desc = {.step_budget = 1 + draw_below(&random, 24)};
    desc.tick_budget = draw_below(&random, 2) ? 0 : 1 + draw_below(&random, 24);
    restart(g, desc);
    clear(&body);
    write_chart(&body, &random);
    load_chart(g, "event calm; event Blow { int damage; } event Hit extends Blow { }", body.chars);
    expect_ok(g, impel_on_state(g->world, log_state, g));
    spawn(g, "Agent", "other");
    spawn(g, "Agent", NULL);
    expect_ok(g, impel_keep_reasons(g->world, g->agent, keeps_reasons));
    clear(log);
    for (int i = 0; i < TICKS; i++) {
        for (uint32_t count = draw_below(&random, 8); count > 0; count--) {
            send_any(g, &random);
        }
        append(log, "%s\n", tick(g));
    }
}

static void the_shortcut_changes_nothing(game *g)
{
    static text quick;
    static text slow;
    int with_events = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        play(g, seed, false, &quick);
        play(g, seed, true, &slow);
        assert_string_equal(quick.chars, slow.chars);
        with_events += strstr(quick.chars, " on go") != NULL;
    }
    assert_true(with_events > SEEDS / 3);
}

/* There are more names than the world keeps at hand, and they differ only in the middle. */
static void each_of_many_signals_finds_its_own_row(game *g)
{
    enum { NAMES = 300 };
    static text body;
    for (int i = 0; i < NAMES; i++) {
        append(&body, "on \"a_signal_%03d_of_many\" do { act say(\"%d\"); }", i, i);
    }
    append(&body, "state Idle;");
    start_chart(g, "", body.chars);
    for (int i = 0; i < NAMES * 3; i++) {
        char name[32];
        char said[8];
        (void)snprintf(name, sizeof name, "a_signal_%03d_of_many", i * 7 % NAMES);
        (void)snprintf(said, sizeof said, "%d", i * 7 % NAMES);
        send_event(g, name);
        expect_tick(g, said);
    }
}

static void a_signal_means_to_each_chart_what_that_says(game *g)
{
    load(g, "behaving_entity Door { fsm behavior Run() { A -> B on \"hit\"; B -> A on \"hit\"; }"
            "  initial_tree { subgoal Run(); } }"
            "behaving_entity Lamp { fsm behavior Run() { C -> C on \"use\"; C -> D on \"hit\";"
            "  D -> C on \"hit\"; } initial_tree { subgoal Run(); } }");
    impel_agent_id door = spawn(g, "Door", NULL);
    spawn(g, "Lamp", NULL);
    tick(g);
    expect_ok(g, impel_on_state(g->world, log_state, g));
    for (int i = 0; i < 4; i++) {
        expect_ok(g, impel_send(g->world, door, "hit", NULL, 0));
        send_event(g, "hit");
        expect_tick(g, i % 2 ? "-B; +A on hit; -D; +C on hit" : "-A; +B on hit; -C; +D on hit");
    }
}

static void steady_signals_allocate_nothing(game *g)
{
    start_chart(g, "", "A -> B on \"go\"; B -> A on \"stop\";");
    size_t settled = 0;
    for (int i = 0; i < 3000; i++) {
        settled = i == 2 ? heap_requests(&g->heap) : settled;
        send_event(g, "go");
        send_event(g, "noise");
        send_event(g, "stop");
        tick(g);
    }
    assert_int_equal(heap_requests(&g->heap), settled);
}

int main(void)
{
    const game_test tests[] = {
        TEST(the_shortcut_changes_nothing),
        TEST(each_of_many_signals_finds_its_own_row),
        TEST(a_signal_means_to_each_chart_what_that_says),
        TEST(steady_signals_allocate_nothing),
    };
    return run_in_mode(IMPEL_MODE_INLINE, tests, COUNT_OF(tests));
}
