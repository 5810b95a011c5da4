/* No sequence of calls crashes, leaks, or records a trace that does not replay.
 *
 * usage: test_games [GAMES [FIRST_SEED]] */
#include "monkey.h"

#if IMPEL_WITH_CJSON
#include "traces/tracing.h"
#endif

#include <stdlib.h>

enum { CALLS_IN_A_GAME = 300 };

static uint64_t game_count = 10, first_seed = 1;

static void expect_trace_to_replay(game *g, monkey *self)
{
#if IMPEL_WITH_CJSON
    if (self->has_trace && g->heap.refuse_to == 0) {
        game aside = {0}; /* the world's threads are still using the first one's heap */
        heap_init(&aside.heap);
        assert_string_equal(replay(&aside)->error.chars, "");
        heap_destroy(&aside.heap);
    }
#endif
    (void)g;
    self->has_trace = false;
}

/* Returns how many acts were started or aborted. */
static int play(game *g, uint64_t seed)
{
    monkey guest = {.random = ~seed};
    monkey self = {.random = seed, .guest = &guest};
#if IMPEL_WITH_CJSON
    self.trace_path = trace_path();
#endif
    impel_world_desc desc = {.size = sizeof desc,
                             .mode = g->mode,
                             .step_budget = 200,
                             .queue_limit = seed % 4 ? 0 : 3,
                             .on_message = hear_message,
                             .user = &self,
                             .allocator = heap_allocator(&g->heap),
                             .files = {open_file, close_file, &self}};
    if (impel_world_create(&desc, &self.world) != IMPEL_OK) {
        return 0;
    }
    guest.world = self.world;
    set_up(&self);
    for (int i = 0; i < CALLS_IN_A_GAME; i++) {
        impel_status status = make_any_call(&self);
        assert_true(status != IMPEL_NO_MEMORY || g->heap.refuse_to > 0);
        assert_int_not_equal(status, IMPEL_IN_CALLBACK);
        expect_trace_to_replay(g, &self);
    }
    self.is_closing = true;
    self.snapshot = NULL;
    self.queue = NULL;
    self.timers = NULL;
    self.stock = NULL;
    assert_int_equal(impel_world_destroy(self.world), IMPEL_OK);
    impel_bytes_free(&self.saved);
    assert_int_equal(self.bindings, 0);
    assert_int_equal(heap_bytes(&g->heap), 0);
    return self.acts;
}

/* Each game is played again with a run of its requests for memory refused. */
static void any_sequence_of_calls_is_harmless(game *g)
{
    destroy_world(g);
    uint64_t acts = 0;
    for (uint64_t seed = first_seed; seed < first_seed + game_count; seed++) {
        print_message("seed %llu\n", (unsigned long long)seed);
        g->heap.requests = g->heap.refuse_to = 0;
        acts += (uint64_t)play(g, seed);

        uint64_t random = seed;
        g->heap.refuse_from = 1 + draw_below(&random, (uint32_t)heap_requests(&g->heap));
        g->heap.refuse_to = g->heap.refuse_from + ((size_t)1 << draw_below(&random, 8)) - 1;
        g->heap.requests = 0;
        play(g, seed);
    }
    assert_true(acts > game_count * 10);
}

int main(int argc, char **argv)
{
    game_count = argc > 1 ? strtoull(argv[1], NULL, 10) : game_count;
    first_seed = argc > 2 ? strtoull(argv[2], NULL, 10) : first_seed;
    return run_in_each_mode(&TEST(any_sequence_of_calls_is_harmless), 1);
}
