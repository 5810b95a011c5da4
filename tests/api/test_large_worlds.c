/* Once a world outgrows the cache, it follows pointers ahead of the records and turns that need
 * them. So the same random game must go the same way alone and beside a crowd of sleepers. */
#include "dice.h"
#include "game.h"

#include <string.h>

enum { SEEDS = 3, TICKS = 60, PLAYERS = 12, IDS = 40, SLEEPERS = 6000 };

static const char program[] =
    "wme Own { int x; } wme Mark { int id; int x; } wme Tag extends Mark { key int serial; }"
    "wme Unit { key int id; int x; } wme Scout extends Unit {} wme Post { key int id; int x; }"
    "wme Sign { key String name; int x; }"
    "behaving_entity Sleeper { initial_tree { wait; } }"
    "behaving_entity Agent { register act hold(int) with Hold; register act win(int) with Finish;"
    "    sequential behavior go() { precondition { (Own x::v) (v > 3) } act win(v); }"
    "    sequential behavior go() { precondition { (Own x::v) (v <= 3) } act hold(v); }"
    "    sequential behavior meet() { int v; int w;"
    "        with (success_test { Sky (Unit x > 4 id::v x::w) (Post x == w id == v) }) wait;"
    "        act hold(v); }"
    "    sequential behavior keep() { context_condition { (Mark x::v) !(Unit x == v) }"
    "        act hold(v); }"
    "    initial_tree { with (persistent) subgoal go(); with (persistent) subgoal meet();"
    "        with (persistent) subgoal keep(); } }";

/* Their fields are all ints. Those from FIRST_KEYED on have keys. */
static const char *const types[] = {"Own", "Mark", "Tag", "Unit", "Scout", "Post"};
static const size_t field_counts[] = {1, 2, 3, 2, 2, 2};
enum { FIRST_KEYED = 2 };

typedef struct board {
    impel_agent_id players[PLAYERS];
    impel_layout_id layouts[COUNT_OF(types)], signs;
} board;

static void seat(game *g, board *t, int place)
{
    static char names[PLAYERS][2];
    names[place][0] = (char)('a' + place);
    impel_agent_desc desc = {
        .size = sizeof desc, .entity = "Agent", .user = names[place], .seed = 1};
    expect_ok(g, impel_spawn(g->world, &desc, &t->players[place]));
}

static void change_wmes(game *g, const board *t, impel_memory_id memory)
{
    int type = roll((int)COUNT_OF(types));
    impel_layout_id layout = t->layouts[type];
    int32_t fields[3] = {roll(type == 0 ? 8 : IDS)};
    fields[1] = roll(8);
    fields[2] = roll(IDS);
    int kind = roll(200);
    if (kind == 0) {
        expect_ok(g, impel_wme_clear(g->world, memory, layout));
    } else if (kind < 40 && type >= FIRST_KEYED) {
        expect_ok(g, impel_wme_remove(g->world, memory, layout, impel_int(fields[0])));
    } else if (kind < 50 && type > 0) {
        expect_ok(g, impel_wme_add(g->world, memory, layout, fields));
    } else {
        expect_ok(g, impel_wme_put(g->world, memory, layout, fields));
    }
}

typedef struct sign {
    const char *name;
    int32_t x;
} sign;

static void change_sign(game *g, const board *t, impel_memory_id memory)
{
    sign put = {roll(2) ? "north" : "south", 0};
    put.x = roll(8);
    expect_ok(g, roll(2) ? impel_wme_put(g->world, memory, t->signs, &put)
                         : impel_wme_remove(g->world, memory, t->signs, impel_string(put.name)));
}

static void make_a_move(game *g, board *t)
{
    int place = roll(PLAYERS);
    impel_memory_id memory =
        roll(2) ? impel_agent_memory(t->players[place]) : named_memory(g, "Sky");
    int kind = roll(1000);
    if (kind < 1) {
        expect_ok(g, impel_memory_destroy(g->world, named_memory(g, "Sky")));
    } else if (kind < 15) {
        expect_ok(g, impel_agent_destroy(g->world, t->players[place]));
        seat(g, t, place);
    } else if (kind < 50) {
        change_sign(g, t, memory);
    } else if (kind < 300) {
        impel_act_id act = g->acts[roll((int)COUNT_OF(g->acts))].id;
        if (impel_act_is_running(g->world, act)) {
            expect_ok(g,
                      impel_act_finish(g->world, act, place ? IMPEL_SUCCESS : IMPEL_FAILURE, NULL));
        }
    } else {
        change_wmes(g, t, memory);
    }
}

static void play(game *g, uint64_t seed, int sleepers, text *logs)
{
    board t;
    seed_dice(seed);
    restart(g, (impel_world_desc){0});
    memset(g->acts, 0, sizeof g->acts);
    g->act_count = 0;
    load(g, program);
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        t.layouts[i] = plain_layout(g, types[i], field_counts[i] * sizeof(int32_t));
    }
    t.signs = plain_layout(g, "Sign", sizeof(sign));
    for (int place = 0; place < PLAYERS; place++) {
        seat(g, &t, place);
        for (int i = 0; i < sleepers / PLAYERS; i++) {
            spawn(g, "Sleeper", NULL);
        }
    }
    for (text *log = logs; log < logs + TICKS; log++) {
        for (int moves = roll(150); moves > 0; moves--) {
            make_a_move(g, &t);
        }
        clear(log);
        append(log, "%s\n", tick(g));
        append(log, "%s\n", memory_text(g, named_memory(g, "Sky")));
        append(log, "%s", memory_text(g, impel_agent_memory(t.players[roll(PLAYERS)])));
    }
}

static void a_crowd_changes_nothing(game *g)
{
    static text alone[TICKS];
    static text crowded[TICKS];
    int eventful = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        play(g, seed, 0, alone);
        play(g, seed, SLEEPERS, crowded);
        for (int i = 0; i < TICKS; i++) {
            assert_string_equal(crowded[i].chars, alone[i].chars);
            eventful += strstr(alone[i].chars, "start hold") && strstr(alone[i].chars, "abort");
        }
    }
    assert_true(eventful > SEEDS * TICKS / 2);
}

typedef struct runner {
    impel_agent_id id;
    int32_t pace; /* what it senses */
    int32_t ran;  /* what it last did */
} runner;

static void sense_pace(const impel_sensing *sensing, void *user)
{
    (void)user;
    const runner *self = sensing->agent_user;
    impel_report(sensing, &self->pace, sizeof self->pace);
}

static impel_outcome run(const impel_act *act, void *user)
{
    (void)user;
    ((runner *)act->agent_user)->ran = act->args[0].as.i;
    return IMPEL_SUCCESS;
}

/* Outcomes and reports are followed only in a still larger world. */
static void each_of_a_crowd_acts_on_its_own_report(game *g)
{
    static runner runners[10000];
    seed_dice(1);
    expect_ok(
        g, impel_bind_sensor(g->world, OPTIONS(impel_sensor, .name = "Pace", .sense = sense_pace)));
    expect_ok(g,
              impel_bind_actuator(g->world, OPTIONS(impel_actuator, .name = "Run", .start = run)));
    load_agent(g, "wme Pace { int x; } register wme Pace; register act run(int) with Run;"
                  "sequential behavior go() { precondition { (Pace x::v) } act run(v); }"
                  "initial_tree { with (persistent) subgoal go(); }");
    for (int round = 0; round < 5; round++) {
        for (runner *each = runners; each < runners + COUNT_OF(runners); each++) {
            bool is_replaced = round > 0 && roll(20) == 0;
            if (is_replaced) {
                expect_ok(g, impel_agent_destroy(g->world, each->id));
            }
            if (is_replaced || round == 0) {
                expect_ok(
                    g, impel_spawn(g->world, OPTIONS(impel_agent_desc, .user = each), &each->id));
            }
            each->pace = 1 + roll(1000);
        }
        expect_tick(g, "");
        for (size_t i = 0; i < COUNT_OF(runners); i++) {
            assert_int_equal(runners[i].ran, runners[i].pace);
        }
    }
}

int main(void)
{
    const game_test tests[] = {TEST(a_crowd_changes_nothing),
                               TEST(each_of_a_crowd_acts_on_its_own_report)};
    return run_in_mode(IMPEL_MODE_INLINE, tests, COUNT_OF(tests));
}
