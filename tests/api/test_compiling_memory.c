/* The memory that compiling may take is in proportion to the source. */
#include "charts.h"

#include <stdlib.h>
#include <string.h>

#define TOO_MUCH \
    ": error: compiling this takes too much memory (the limit is 128 MiB, and 256 bytes"

/* A type of 4,096 values, and so many more that have it in them. For free. */
static char *wide_types(int count, size_t padding)
{
    text types = {0};
    append(&types, "struct S0 { int a; }\n");
    for (int i = 0; i < 12; i++) {
        append(&types, "struct S%d { S%d a; S%d b; }\n", i + 1, i, i);
    }
    for (int i = 0; i < count; i++) {
        append(&types, "struct Wide%d { S12 s; }\n", i);
    }
    char *source = calloc(types.length + padding + 1, 1);
    assert_non_null(source);
    memset(source, ' ', types.length + padding);
    return memcpy(source, types.chars, types.length);
}

static void short_source_that_needs_much_is_refused_and_a_long_one_is_not(game *g)
{
    char *source = wide_types(280, 0);
    impel_status status = try_load(g, source);
    free(source);
    expect_status(g, status, IMPEL_BAD_PROGRAM);
    expect_error_part(g, TOO_MUCH);
    expect_error_part(g, "\nstruct Wide");

    source = wide_types(280, 300000);
    status = try_load(g, source);
    free(source);
    expect_ok(g, status);
}

static void patch_that_needs_much_is_refused(game *g)
{
    start_agent(g, "fsm behavior Machine() { state Idle; } initial_tree { subgoal Machine(); }");
    text patch = {0};
    append(&patch, "patch Machine {");
    for (int i = 0; i < 1300; i++) {
        append(&patch, "state S%d;*->S%d;", i, i);
    }
    append(&patch, "}");
    expect_status(g, patch_agent(g, patch.chars, NULL), IMPEL_BAD_PROGRAM);
    expect_error_part(g, ":1:1" TOO_MUCH);
    expect_ok(g, patch_agent(g, "patch Machine { state Busy { act a(); } Idle -> Busy; }", NULL));
    expect_tick(g, "start a");
}

int main(void)
{
    const game_test tests[] = {
        TEST(short_source_that_needs_much_is_refused_and_a_long_one_is_not),
        TEST(patch_that_needs_much_is_refused),
    };
    return run_in_mode(IMPEL_MODE_INLINE, tests, COUNT_OF(tests));
}
