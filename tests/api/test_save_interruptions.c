/* Saving, restoring or rolling back at random moments of a random game changes no decision. */
#include "saves.h"

#include <stdlib.h>
#include <string.h>

enum { SEEDS = 4, TURNS = 80, SNAPSHOTS = 4 };

/* The log of each turn. */
typedef struct history {
    char *turns[TURNS];
} history;

static void record_history(game *g, uint64_t seed, history *into)
{
    camp played;
    open_camp(g, &played, seed);
    for (int turn = 0; turn < TURNS; turn++) {
        size_t size = strlen(play_camp(g, &played, 1)) + 1;
        into->turns[turn] = test_malloc(size);
        memcpy(into->turns[turn], g->answer.chars, size);
    }
}

static void free_history(history *freed)
{
    for (int turn = 0; turn < TURNS; turn++) {
        test_free(freed->turns[turn]);
    }
}

static void expect_turn(game *g, const camp *played, const history *expected, uint64_t seed)
{
    if (strcmp(g->log.chars, expected->turns[played->ticks - 1]) != 0) {
        print_error("seed %d, turn %d\n", (int)seed, played->ticks - 1);
    }
    expect_log(g, expected->turns[played->ticks - 1]);
}

typedef void interruption(game *g, camp *played);

static void save_only(game *g, camp *played)
{
    (void)played;
    saved_game saved = {0};
    save_world(g, &saved);
    free_save(&saved);
}

/* What the world does between the two, and as it ends, is no part of the log. */
static void save_and_restore(game *g, camp *played, bool in_new_world)
{
    saved_game saved = {0};
    save_world(g, &saved);
    camp then = *played;
    text log = g->log;
    if (in_new_world) {
        prepare_camp(g, played);
    } else {
        play_camp(g, played, 2);
        make_moves(g, played);
    }
    expect_ok(g, restore(g, &saved));
    assert_null(strstr(g->log.chars, "restarted"));
    *played = then;
    resume_camp(g, played);
    g->log = log;
    free_save(&saved);
}

static void restore_in_place(game *g, camp *played)
{
    save_and_restore(g, played, false);
}

static void restore_in_new_world(game *g, camp *played)
{
    save_and_restore(g, played, true);
}

static void interrupt_at_random(game *g, interruption *interrupt)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        history expected;
        record_history(g, seed, &expected);
        camp played;
        uint64_t random = ~seed;
        open_camp(g, &played, seed);
        while (played.ticks < TURNS) {
            uint32_t moment = draw_below(&random, 6);
            if (moment == 0) {
                interrupt(g, &played);
            }
            make_moves(g, &played);
            if (moment == 1) {
                interrupt(g, &played);
            }
            tick_camp(g, &played);
            expect_turn(g, &played, &expected, seed);
        }
        free_history(&expected);
    }
}

static void saving_changes_no_decision(game *g)
{
    interrupt_at_random(g, save_only);
}

static void restoring_in_the_same_world_changes_no_decision(game *g)
{
    interrupt_at_random(g, restore_in_place);
}

static void restoring_in_a_new_world_changes_no_decision(game *g)
{
    interrupt_at_random(g, restore_in_new_world);
}

typedef struct moment {
    impel_snapshot *snapshot;
    camp camp;
    text log;
} moment;

/* Each is taken with the game's moves pending, and may be later than the present. */
static void jump_about(game *g, uint64_t seed, const history *expected)
{
    camp played;
    moment moments[SNAPSHOTS] = {{0}};
    uint64_t random = ~seed;
    open_camp(g, &played, seed);
    for (int turn = 0; turn < 3 * TURNS && played.ticks < TURNS; turn++) {
        make_moves(g, &played);
        moment *drawn = &moments[draw_below(&random, SNAPSHOTS)];
        if (drawn->snapshot && draw_below(&random, 6) == 0) {
            expect_ok(g, impel_rollback(g->world, drawn->snapshot));
            played = drawn->camp;
            g->log = drawn->log;
        } else {
            if (!drawn->snapshot) {
                expect_ok(g, impel_snapshot_create(g->world, &drawn->snapshot));
            }
            expect_ok(g, impel_snapshot_take(g->world, drawn->snapshot));
            drawn->camp = played;
            drawn->log = g->log;
        }
        tick_camp(g, &played);
        expect_turn(g, &played, expected, seed);
    }
}

static void rolling_back_and_forth_changes_no_decision(game *g)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        history expected;
        record_history(g, seed, &expected);
        jump_about(g, seed, &expected);
        free_history(&expected);
    }
}

static void restored_world_saves_as_the_same_bytes(game *g)
{
    camp played;
    saved_game first = {0};
    saved_game second = {0};
    open_camp(g, &played, 1);
    for (int round = 0; round < 10; round++) {
        play_camp(g, &played, 5);
        save_world(g, &first);
        prepare_camp(g, &played);
        expect_ok(g, restore(g, &first));
        resume_camp(g, &played);
        save_world(g, &second);
        assert_int_equal(first.size, second.size);
        assert_memory_equal(first.bytes, second.bytes, first.size);
    }
    free_save(&first);
    free_save(&second);
}

int main(void)
{
    const game_test tests[] = {
        TEST(saving_changes_no_decision),
        TEST(restoring_in_the_same_world_changes_no_decision),
        TEST(restoring_in_a_new_world_changes_no_decision),
        TEST(rolling_back_and_forth_changes_no_decision),
        TEST(restored_world_saves_as_the_same_bytes),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
