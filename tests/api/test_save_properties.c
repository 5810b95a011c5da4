/* Saves of a busy world under random play: true ones change nothing, and forged ones do no harm. */
#include "charts.h"
#include "forgery.h"

#include <string.h>

enum { AGENTS = 2, GAMES = 8, TURNS = 60, FORGERIES = 300 };

#define BUSY IMPEL_SOURCE_DIR "/tests/api/busy.abl"
#define PATCH                                                                           \
    "patch Modes { state Jammed { -> Packed after 35ms; spawngoal errand(); act b(); }" \
    "Packed -> Jammed on poke jam when (jam.n == 1); }"

typedef struct scene {
    uint64_t random;
    impel_agent_id agents[AGENTS];
    impel_patch_id patch;
} scene;

/* A small budget leaves the agents in the middle of things. */
static scene begin_scene(game *g, uint64_t seed)
{
    scene made = {.random = seed};
    restart(g, (impel_world_desc){.seed = seed, .step_budget = seed % 2 ? 0 : 5});
    g->act_count = 0;
    expect_ok(g, impel_load(g->world, &(impel_source){.path = BUSY}, 1, &g->program));
    impel_group_id pair = create_group(g, "Pair");
    const char *const roles[AGENTS] = {"Front", "Back"};
    for (size_t i = 0; i < AGENTS; i++) {
        made.agents[i] = spawn(g, "Agent", NULL);
        expect_ok(g, impel_agent_set_group(g->world, made.agents[i], pair, roles[i]));
    }
    expect_ok(g, impel_group_set_commander(g->world, pair, made.agents[0]));
    return made;
}

/* After a forgery any of these may fail. */
static void meddle(game *g, scene *self)
{
    static const char *const events[] = {"go", "stop", "unpack"};
    g->agent = self->agents[draw_below(&self->random, AGENTS)];
    uint32_t choice = draw_below(&self->random, 16);
    uint32_t number = draw_below(&self->random, 5);
    if (choice < 3) {
        impel_send(g->world, g->agent, events[choice], NULL, 0);
    } else if (choice < 7) {
        impel_send(g->world, g->agent, choice < 6 ? "poke" : "signal",
                   VALUES(impel_int((int32_t)number)));
    } else if (choice == 7) {
        impel_goal_start(g->world, g->agent, OPTIONS(impel_goal_desc, .name = "errand"), NULL);
    } else if (choice == 8) {
        impel_ability_invoke(g->world, g->agent,
                             OPTIONS(impel_goal_desc, .name = number % 2 ? "errand" : "unpack"),
                             NULL);
    } else if (choice == 9) {
        impel_agent_set_paused(g->world, g->agent, number == 0);
    } else if (choice == 10 && number < 2) {
        if (impel_patch_revert(g->world, self->patch) != IMPEL_OK) {
            patch_agent(g, PATCH, &self->patch);
        }
    } else if (number < g->act_count) {
        impel_act_id act = g->acts[(g->act_count - 1 - number) % COUNT_OF(g->acts)].id;
        impel_act_finish(g->world, act, choice == 11 ? IMPEL_FAILURE : IMPEL_SUCCESS, NULL);
    }
}

static void meddle_awhile(game *g, scene *self)
{
    for (uint32_t left = draw_below(&self->random, 5); left > 0; left--) {
        meddle(g, self);
    }
}

static void pass_time(game *g, scene *self)
{
    expect_ok(g, impel_tick(g->world, IMPEL_MS(8) * draw_below(&self->random, 4)));
}

static impel_resumption go_on(const impel_act *act, impel_act_id saved_id, void *user)
{
    game *g = user;
    for (started_act *each = g->acts; each < g->acts + COUNT_OF(g->acts); each++) {
        each->id = impel_act_is_same(each->id, saved_id) ? act->id : each->id;
    }
    return IMPEL_RESUMPTION_CONTINUE;
}

static impel_status restore(game *g, const void *bytes, size_t length)
{
    return impel_restore(g->world, OPTIONS(impel_restore_desc, .bytes = bytes, .length = length,
                                           .user = g, .on_act = go_on));
}

static void expect_same_save(game *g, const impel_bytes *expected)
{
    impel_bytes actual;
    expect_ok(g, impel_save(g->world, NULL, &actual));
    bool is_same = actual.length == expected->length &&
                   memcmp(actual.data, expected->data, actual.length) == 0;
    impel_bytes_free(&actual);
    assert_true(is_same);
}

static void restoring_at_every_tick_changes_nothing(game *g)
{
    static text logs[TURNS];
    for (uint64_t seed = 1; seed <= GAMES; seed++) {
        impel_bytes saves[TURNS];
        scene played = begin_scene(g, seed);
        for (size_t i = 0; i < TURNS; i++) {
            meddle_awhile(g, &played);
            expect_ok(g, impel_save(g->world, NULL, &saves[i]));
            take_log(g);
            pass_time(g, &played);
            logs[i] = g->log;
        }
        played = begin_scene(g, seed);
        for (size_t i = 0; i < TURNS; i++) {
            meddle_awhile(g, &played);
            expect_same_save(g, &saves[i]);
            expect_ok(g, restore(g, saves[i].data, saves[i].length));
            expect_same_save(g, &saves[i]);
            impel_bytes_free(&saves[i]);
            take_log(g);
            pass_time(g, &played);
            assert_string_equal(g->log.chars, logs[i].chars);
        }
    }
}

static void use_thoroughly(game *g, scene *self)
{
    for (int turn = 0; turn < 6; turn++) {
        meddle_awhile(g, self);
        pass_time(g, self);
    }
    for (size_t i = 0; i < AGENTS; i++) {
        impel_inspection *seen = NULL;
        impel_inspect(g->world, self->agents[i], &seen);
        impel_inspection_free(seen);
    }
    impel_bytes again = {0};
    impel_save(g->world, NULL, &again);
    impel_bytes_free(&again);
}

/* The sanitizers are the judges of those that are accepted. */
static void forged_save_is_refused_or_harmless(game *g)
{
    size_t refused = 0;
    scene played = begin_scene(g, 2);
    for (size_t i = 0; i < FORGERIES; i++) {
        meddle_awhile(g, &played);
        pass_time(g, &played);
        meddle_awhile(g, &played);
        impel_bytes genuine;
        expect_ok(g, impel_save(g->world, NULL, &genuine));
        impel_bytes model;
        impel_save_desc chosen = {sizeof chosen, played.agents, 1 + i / 4 % AGENTS};
        expect_ok(g, impel_save(g->world, i % 4 ? NULL : &chosen, &model));
        forgery forged = take_apart(&model);
        for (uint32_t left = 1 + draw_below(&played.random, 3); left > 0; left--) {
            mutate(&forged, &played.random);
        }
        put_together(&forged);
        impel_status status = restore(g, forged.bytes, forged.size);
        discard_forgery(&forged);
        impel_bytes_free(&model);
        if (status == IMPEL_OK) {
            use_thoroughly(g, &played);
            expect_ok(g, restore(g, genuine.data, genuine.length));
        } else {
            refused++;
            expect_status(g, status, IMPEL_BAD_SAVE);
            expect_same_save(g, &genuine);
        }
        impel_bytes_free(&genuine);
        take_log(g);
        if (i % TURNS == TURNS - 1) {
            played = begin_scene(g, i / TURNS);
        }
    }
    assert_in_range(refused, FORGERIES / 10, FORGERIES * 9 / 10);
}

int main(void)
{
    const game_test tests[] = {
        TEST(restoring_at_every_tick_changes_nothing),
        TEST(forged_save_is_refused_or_harmless),
    };
    return IMPEL_WITH_EXPAT && IMPEL_WITH_DUKTAPE
               ? run_in_mode(IMPEL_MODE_INLINE, tests, COUNT_OF(tests))
               : 0;
}
