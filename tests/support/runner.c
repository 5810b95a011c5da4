/* Runs each test as a cmocka test with a game of its own. */
#include "game.h"

#include <stdlib.h>

typedef struct test_run {
    const game_test *test;
    game game;
} test_run;

static void play(void **state)
{
    test_run *run = *state;
    restart(&run->game, (impel_world_desc){0});
    run->test->run(&run->game);
    destroy_world(&run->game);
    assert_int_equal(heap_bytes(&run->game.heap), 0);
}

/* A test that failed has left its world, and perhaps the loop at the gate. */
static int clean_up(void **state)
{
    test_run *run = *state;
    run->game.trigger = NULL;
    heap_open_gate(&run->game.heap);
    impel_world_destroy(run->game.world);
    heap_destroy(&run->game.heap);
    return 0;
}

int run_in_mode(impel_mode mode, const game_test *tests, size_t count)
{
    static const char *const names[] = {"default", "async", "lockstep", "inline"};
    if (mode != IMPEL_MODE_INLINE && !IMPEL_WITH_LIBUV) {
        return 0;
    }
    test_run *runs = calloc(count, sizeof *runs);
    struct CMUnitTest *group = calloc(count, sizeof *group);
    int failures = 1;
    if (runs && group) {
        for (size_t i = 0; i < count; i++) {
            runs[i].test = &tests[i];
            runs[i].game.mode = mode;
            heap_init(&runs[i].game.heap);
            group[i] = (struct CMUnitTest){.name = tests[i].name,
                                           .test_func = play,
                                           .teardown_func = clean_up,
                                           .initial_state = &runs[i]};
        }
        print_message("Mode: %s\n", names[mode]);
        failures = _cmocka_run_group_tests(names[mode], group, count, NULL, NULL);
    }
    free(group);
    free(runs);
    return failures;
}

int run_in_each_mode(const game_test *tests, size_t count)
{
    int failures = run_in_mode(IMPEL_MODE_INLINE, tests, count);
    failures += run_in_mode(IMPEL_MODE_LOCKSTEP, tests, count);
    failures += run_in_mode(IMPEL_MODE_ASYNC, tests, count);
    return failures;
}
