/* What the text of a patch can say, and what it can use of its program. */
#include "charts.h"

#include <string.h>

static void apply(game *g, const char *items)
{
    text source = {0};
    append(&source, "patch Machine { %s }", items);
    expect_ok(g, patch_agent(g, source.chars, NULL));
}

static void expect_move(game *g, const char *event, const char *states)
{
    send_event(g, event);
    tick(g);
    expect_states(g, states);
}

static void code_sees_the_program_and_the_behavior(game *g)
{
    start_chart(g,
                "event go; const int BONUS = 100; wme Note { String words; } int level = 1;"
                "String twice(String s) { return s + s; }"
                "sequential behavior first() { act say(\"an earlier String\"); }"
                "sequential behavior tell() { precondition { Board (Note words::w) } act say(w); }",
                "int own = 20; state Idle;");
    apply(g,
          "state Busy { subgoal tell(); subgoal first(); } Idle -> Busy on go do {"
          "    WorkingMemory.addWME(\"Board\", new Note(twice(\"n\" + (BONUS + own + level)))); }");
    send_event(g, "go");
    expect_tick(g, "n121n121; an earlier String");
}

static void steps_are_in_the_programs_conflicts(game *g)
{
    start_chart(g,
                "event go; conflict a b; conflict slow c;"
                "sequential behavior slow() { act fade(); }",
                "parallel state Both { state Old { parallel { act a(); act c(); } } state New; }");
    apply(g, "state New { with (priority 5) parallel { act b(); subgoal slow(); } }");
    expect_tick(g, "abort a; start b; abort c; start fade");
}

static void goal_of_a_patch_runs_the_loaded_chart(game *g)
{
    start_chart(g, "fsm behavior Inner() { state Within; }", "state Idle;");
    apply(g, "state Idle { subgoal Inner(); }");
    expect_ok(g, patch_agent(g, "patch Inner { state Beyond; Within -> Beyond; }", NULL));
    tick(g);
    expect_states(g, "Idle Beyond");
}

static void each_patch_binds_variables_of_its_own(game *g)
{
    start_chart(g, "event Hit { int n; } event Word { String s; } event tell;",
                "state Idle { on Hit e; }");
    apply(g, "state Heard { on tell do { act say(e.s); } } Idle -> Heard on Word e;");
    apply(g,
          "in Heard { on Hit e do { act say(\"hit \" + e.n); } on Word e do { act say(e.s); } }");
    expect_ok(g, impel_send(g->world, g->agent, "Word", VALUES(impel_string("one"))));
    expect_ok(g, impel_send(g->world, g->agent, "Hit", VALUES(impel_int(7))));
    expect_ok(g, impel_send(g->world, g->agent, "Word", VALUES(impel_string("two"))));
    send_event(g, "tell");
    expect_tick(g, "hit 7; two; one");
}

static void row_declares_a_source_only_if_the_chart_lacks_it(game *g)
{
    start_chart(g, "event go, back;", "state Idle;");
    apply(g, "state Kept { act a(); }");
    apply(g, "Idle -> Fresh on go; Fresh -> Kept on go; Kept -> Idle on back;");
    expect_move(g, "go", "Fresh");
    send_event(g, "go");
    expect_tick(g, "start a");
}

static void replaced_state_keeps_its_place_and_what_is_in_it(game *g)
{
    start_chart(g, "event go;",
                "state Outer { state Mid { initial B; state A; state B; -> Away on go; } }"
                "state Away;");
    apply(g, "state Mid { on_entry { act say(\"new\"); } }");
    expect_tick(g, "new");
    expect_states(g, "Outer Mid B");
    expect_move(g, "go", "Away");
}

static void row_is_removed_by_event_or_by_source(game *g)
{
    start_chart(g, "event go, run, smash;",
                "Idle -> Walk on go, run; * -> Broken on smash;"
                "state Walk, Broken;");
    apply(g, "remove Idle -> Walk on go; remove Idle -> Broken;");
    expect_move(g, "go", "Idle");
    expect_move(g, "smash", "Idle");
    expect_move(g, "run", "Walk");
    expect_move(g, "smash", "Broken");
}

static void transformation_is_added_beside_the_old_or_in_its_place(game *g)
{
    start_chart(g, "event slow, fast, back;",
                "state Top { A -> B on slow takes 9s; state B; -> A on back; }");
    apply(g, "A -> B on fast takes 1s;");
    expect_move(g, "fast", "Top A->B#2");
    expect_move(g, "back", "Top A");
    apply(g, "remove A -> B; A -> B on slow takes 2s during { act a(); }");
    expect_move(g, "fast", "Top A");
    expect_move(g, "slow", "Top A->B");
    assert_string_equal(advance(g, IMPEL_MS(2000)), "abort a");
    expect_states(g, "Top B");
}

static void scxml_chart_takes_a_patch_in_abl(game *g)
{
    skip_unless(IMPEL_WITH_EXPAT);
    static const impel_source files[] = {
        {"door.scxml", SCXML_TAG "name='Door'><state id='shut'/><state id='open'/></scxml>", 0},
        {0}};
    restart_with_files(g, files);
    start_chart(g, "int keys = 1;", "from \"door.scxml\";");
    expect_ok(g, patch_agent(g,
                             "patch Door { shut -> open on \"knock\" when (keys > 0) do {"
                             "    act say(\"creak\"); } }",
                             NULL));
    send_event(g, "knock");
    expect_tick(g, "creak");
    expect_states(g, "open");
}

static void only_the_patchs_own_warnings_are_heard(game *g)
{
    start_chart(g, "sequential behavior unused() { act a(); }", "state Idle, Island;");
    clear(&g->warnings);
    apply(g, "state Atoll;");
    expect_part(g->warnings.chars, "'Atoll' cannot be reached");
    assert_null(strstr(g->warnings.chars, "Island"));
    assert_null(strstr(g->warnings.chars, "unused"));
}

static void errors_are_located_and_explained(game *g)
{
    static const char *const cases[][2] = {
        {"path Machine { }", "1:1: error: unknown word 'path'; did you mean 'patch'?"},
        {"patch Machin { }", "1:7: error: 'Agent' has no chart named 'Machin'; did you mean"},
        {"patch Twice { }", "1:7: error: 'Agent' has more than one chart named 'Twice'"},
        {"patch Machine { } patch Machine { }", "1:19: error: a patch is one 'patch' block"},
        {"patch Machine { int n; }", "1:21: error: a patch holds only states, rows"},
        {"patch Machine { initial Walk; }", "1:25: error: a patch holds only states, rows"},
        {"patch Machine { in Idle { act a(); } }", "1:27: error: 'in' adds only states, rows"},
        {"patch Machine { in Idel { } }", "1:20: error: unknown state 'Idel'; did you mean"},
        {"patch Machine { Idel -> Walk; }", "1:17: error: unknown state 'Idel'; did you mean"},
        {"patch Machine { Idel -> Walk takes 1s; }", "1:17: error: unknown state 'Idel'"},
        {"patch Machine { remvoe state Walk; }", "1:17: error: unknown word 'remvoe'"},
        {"patch Machine { remove Walk; }", "1:24: error: expected 'state', 'ability' or a row"},
        {"patch Machine { remove state Walk; }", "error: the patch removes 'Walk', which is"},
        {"patch Machine { remove Walk -> Idle; }", "1:24: error: there is no transition"},
        {"patch Machine { enable ability a; }", "1:32: error: no state has the ability 'a'"},
        {"patch Machine { state Walk { with (post) act a(); } }",
         "1:7: error: a patch cannot be the first part of a program to use reflection"},
    };
    start_chart(
        g, "event go; fsm behavior Twice() { state A; } fsm behavior Twice(int n) { state A; }",
        "Idle -> Walk on go; state Walk;");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_status(g, patch_agent(g, cases[i][0], NULL), IMPEL_BAD_PROGRAM);
        expect_error_part(g, cases[i][1]);
        assert_null(strstr(strstr(impel_last_error(g->world), "error: ") + 1, "error: "));
    }
    expect_move(g, "go", "Walk");
}

static void patch_that_runs_out_of_memory_changes_nothing(game *g)
{
    start_chart(g, "event go;", "Idle -> Walk on go; state Walk;");
    impel_status status = IMPEL_NO_MEMORY;
    size_t granted = 0;
    for (; status == IMPEL_NO_MEMORY; granted++) {
        g->heap.refuse_from = heap_requests(&g->heap) + granted + 1;
        g->heap.refuse_to = SIZE_MAX;
        status = patch_agent(
            g, "patch Machine { state Run { act say(\"ran\"); } Idle -> Run on go; }", NULL);
        g->heap.refuse_from = g->heap.refuse_to = 0;
    }
    expect_ok(g, status);
    assert_true(granted > 3);
    send_event(g, "go");
    expect_tick(g, "ran");
}

int main(void)
{
    const game_test tests[] = {
        TEST(code_sees_the_program_and_the_behavior),
        TEST(steps_are_in_the_programs_conflicts),
        TEST(goal_of_a_patch_runs_the_loaded_chart),
        TEST(each_patch_binds_variables_of_its_own),
        TEST(row_declares_a_source_only_if_the_chart_lacks_it),
        TEST(replaced_state_keeps_its_place_and_what_is_in_it),
        TEST(row_is_removed_by_event_or_by_source),
        TEST(transformation_is_added_beside_the_old_or_in_its_place),
        TEST(scxml_chart_takes_a_patch_in_abl),
        TEST(only_the_patchs_own_warnings_are_heard),
        TEST(errors_are_located_and_explained),
        TEST(patch_that_runs_out_of_memory_changes_nothing),
    };
    return run_in_mode(IMPEL_MODE_INLINE, tests, COUNT_OF(tests));
}
