/* Random programs in a random game. Whatever happens, the contracts hold and the modes agree. */
#include "charts.h"

#include <string.h>

enum { SEEDS = 150, TICKS = 40, ACTS = 5, GOALS = 4, AGENTS = 3, MOST_RUNNING = 1024 };

typedef struct running_act {
    impel_act_id id;
    int agent, kind;
    bool lingering;
} running_act;

typedef struct trial {
    game *g;
    uint64_t random;
    text source;
    bool conflicts[ACTS][ACTS];
    bool is_explained;

    impel_agent_id agents[AGENTS];
    running_act running[MOST_RUNNING];
    int running_count, open_goals;
    impel_goal_id last_goal;
    uint64_t digest;    /* of the log */
    const char *broken; /* the first promise that did not hold */
} trial;

static int roll(trial *t, int sides)
{
    return (int)draw_below(&t->random, (uint32_t)sides);
}

static bool one_in(trial *t, int times)
{
    return roll(t, times) == 0;
}

#define PICK(t, ...) \
    ((const char *[]){__VA_ARGS__})[roll(t, (int)COUNT_OF(((const char *[]){__VA_ARGS__})))]

/* The program. A goal only calls those after it, so that trees stay small. */

static void write_test(trial *t, const char *keyword, bool usually)
{
    const char *negation = usually ? "!" : "";
    if (one_in(t, 4)) {
        append(&t->source, "%s { (mood %s %d) } ", keyword, usually ? "!=" : "==", roll(t, 3));
    } else if (strcmp(keyword, "if") != 0 && strcmp(keyword, "precondition") != 0 && one_in(t, 3)) {
        append(&t->source, "%s { %s(Poke) } ", keyword, negation);
    } else {
        append(&t->source, "%s { Sky %s(Flag id == %d) } ", keyword, negation, roll(t, 3));
    }
}

static void write_modifiers(trial *t)
{
    append(&t->source, "with (priority_modifier %d", roll(t, 4) - 1);
    append(&t->source, "%s",
           PICK(t, "", "", "", ", persistent", ", persistent when_fails", ", ignore_failure",
                ", persistent when_succeeds", ", effect_only"));
    if (one_in(t, 5)) {
        append(&t->source, ", timeout %dms", roll(t, 100));
    }
    if (one_in(t, 5)) {
        write_test(t, ", success_test", false);
    }
    append(&t->source, ") ");
}

static void write_step(trial *t, int first_goal, int depth);

static void write_body(trial *t, int first_goal, int depth)
{
    if (one_in(t, 4)) {
        write_test(t, "context_condition", true);
    }
    if (one_in(t, 6)) {
        write_test(t, "success_condition", false);
    }
    if (one_in(t, 3)) {
        append(&t->source, "long entry = ++book.entries;"
                           "on_exit { book.exits++; book.sum += entry; }\n");
    }
    for (int steps = 1 + roll(t, 3); steps > 0; steps--) {
        write_step(t, first_goal, depth);
    }
    append(&t->source, "}\n");
}

static const char *some_kind(trial *t)
{
    return PICK(t, "sequential", "sequential", "parallel", "collection");
}

static void write_step(trial *t, int first_goal, int depth)
{
    int kind = roll(t, depth > 0 ? 12 : 9);
    if (kind == 0) {
        append(&t->source, "%s\n", PICK(t, "fail_step;", "succeed_step;"));
        return;
    }
    write_modifiers(t);
    if (kind == 1) {
        append(&t->source, "wait %dms;\n", roll(t, 60));
    } else if (kind == 2) {
        append(&t->source, "mental_act { mood = %d; System.out.println(mood); }\n", roll(t, 3));
    } else if (kind <= 4 && first_goal < GOALS) {
        append(&t->source, "subgoal g%d();\n", first_goal + roll(t, GOALS - first_goal));
    } else if (kind <= 8) {
        append(&t->source, "act a%d();\n", roll(t, ACTS));
    } else {
        if (kind == 9) {
            write_test(t, "if", true);
        }
        append(&t->source, "%s { ", some_kind(t));
        write_body(t, first_goal, depth - 1);
    }
}

static void write_conflicts(trial *t)
{
    for (int n = roll(t, 6); n > 0; n--) {
        int left = roll(t, ACTS);
        int right = roll(t, ACTS);
        t->conflicts[left][right] = t->conflicts[right][left] = true;
        append(&t->source, "conflict a%d a%d;\n", left, right);
    }
    for (int n = roll(t, 3); n > 0; n--) {
        append(&t->source, "conflict g%d ", roll(t, GOALS));
        append(&t->source, "%s;\n", PICK(t, "g1", "g3", "a0"));
    }
}

static void write_program(trial *t)
{
    append(&t->source, "wme Flag { key int id; } wme Book { long entries; long exits; long sum; }"
                       "event Poke {} behaving_entity Agent { int mood; Book book = new Book();\n");
    for (int i = 0; i < ACTS; i++) {
        append(&t->source, "register act a%d();\n", i);
    }
    write_conflicts(t);
    for (int goal = 0; goal < GOALS; goal++) {
        for (int n = 1 + roll(t, 2); n > 0; n--) {
            append(&t->source, "%s", one_in(t, 8) ? "atomic " : "");
            append(&t->source, "%s behavior g%d() { ", some_kind(t), goal);
            if (one_in(t, 4)) {
                write_test(t, "precondition", true);
            }
            write_body(t, goal + 1, 1);
        }
    }
    append(&t->source,
           "initial_tree { with (persistent) subgoal g0();"
           "with (priority 99) mental_act { WorkingMemory.addWME(\"Shelf\", book); }\n");
    write_step(t, 0, 2);
    write_step(t, 0, 2);
    append(&t->source, "} }\n");
}

/* The game. */

static void require(trial *t, bool holds, const char *promise)
{
    if (!holds && !t->broken) {
        t->broken = promise;
    }
}

static int index_of(trial *t, impel_agent_id agent)
{
    for (int i = 0; i < AGENTS; i++) {
        if (memcmp(&t->agents[i], &agent, sizeof agent) == 0) {
            return i;
        }
    }
    require(t, false, "a destroyed agent is never heard of again");
    return 0;
}

static running_act *find_running(trial *t, impel_act_id id)
{
    for (int i = 0; i < t->running_count; i++) {
        if (memcmp(&t->running[i].id, &id, sizeof id) == 0) {
            return &t->running[i];
        }
    }
    return NULL;
}

static void forget(trial *t, running_act *act)
{
    *act = t->running[--t->running_count];
}

static void log_act(trial *t, const char *what, const impel_act *act)
{
    append(&t->g->log, "; %d: %s %s", index_of(t, act->agent), what, act->name);
}

static impel_outcome start(const impel_act *act, void *user)
{
    trial *t = user;
    running_act started = {act->id, index_of(t, act->agent), act->name[1] - '0', false};
    log_act(t, "start", act);
    require(t, !find_running(t, act->id), "an act starts once");
    for (int i = 0; i < t->running_count; i++) {
        const running_act *other = &t->running[i];
        require(t, other->agent != started.agent || !t->conflicts[other->kind][started.kind],
                "acts in conflict never overlap");
    }
    if (one_in(t, 4) || t->running_count == MOST_RUNNING) {
        return one_in(t, 2) ? IMPEL_SUCCESS : IMPEL_FAILURE;
    }
    t->running[t->running_count++] = started;
    return IMPEL_RUNNING;
}

static impel_outcome abort_act(const impel_act *act, void *user)
{
    trial *t = user;
    log_act(t, "abort", act);
    running_act *aborted = find_running(t, act->id);
    require(t, aborted && !aborted->lingering, "only a running act is aborted, and once");
    if (aborted && one_in(t, 3)) {
        aborted->lingering = true;
        return IMPEL_RUNNING;
    }
    if (aborted) {
        forget(t, aborted);
    }
    return IMPEL_SUCCESS;
}

static void end_goal(const impel_goal_end *end, void *user)
{
    trial *t = user;
    t->open_goals--;
    append(&t->g->log, "; %d: goal ends %d", index_of(t, end->agent), (int)end->outcome);
}

static void destroy_agent(trial *t, int agent)
{
    expect_ok(t->g, impel_agent_destroy(t->g->world, t->agents[agent]));
    t->agents[agent] = (impel_agent_id){0};
    for (int i = t->running_count - 1; i >= 0; i--) {
        if (t->running[i].agent == agent) {
            require(t, t->running[i].lingering, "destroying an agent ends its acts");
            forget(t, &t->running[i]);
        }
    }
}

static void finish_some_acts(trial *t)
{
    for (int i = t->running_count - 1; i >= 0; i--) {
        if (one_in(t, 4)) {
            impel_outcome outcome = one_in(t, 3) ? IMPEL_FAILURE : IMPEL_SUCCESS;
            expect_ok(t->g, impel_act_finish(t->g->world, t->running[i].id, outcome, NULL));
            forget(t, &t->running[i]);
        }
    }
}

static void meddle(trial *t, impel_layout_id flags)
{
    game *g = t->g;
    int agent = roll(t, AGENTS);
    int32_t flag = roll(t, 3);
    impel_goal_desc goal = {.size = sizeof goal, .name = "g2", .on_end = end_goal, .user = t};
    switch (roll(t, 12)) {
    case 0:
        destroy_agent(t, agent);
        t->agents[agent] = spawn(g, NULL, NULL);
        break;
    case 1:
        expect_ok(g, impel_agent_set_paused(g->world, t->agents[agent], one_in(t, 3)));
        break;
    case 2:
        goal.priority = roll(t, 5);
        expect_ok(g, impel_goal_start(g->world, t->agents[agent], &goal, &t->last_goal));
        t->open_goals++;
        break;
    case 3:
        impel_goal_cancel(g->world, t->last_goal);
        break;
    case 4:
    case 5:
        expect_ok(g, impel_wme_put(g->world, named_memory(g, "Sky"), flags, &flag));
        break;
    case 6:
    case 7:
        expect_ok(g, impel_send(g->world, t->agents[agent], "Poke", NULL, 0));
        break;
    default:
        expect_ok(g, impel_wme_remove(g->world, named_memory(g, "Sky"), flags, impel_int(flag)));
    }
}

/* After a sync, an act that the game is running and no step holds would never end. */
static void require_a_step_for_each_act(trial *t, int agent)
{
    int without_a_step = 0;
    for (int i = 0; i < t->running_count; i++) {
        without_a_step += t->running[i].agent == agent && !t->running[i].lingering;
    }
    impel_inspection *seen = NULL;
    expect_ok(t->g, impel_inspect(t->g->world, t->agents[agent], &seen));
    for (size_t i = 0; i < seen->node_count; i++) {
        without_a_step -= find_running(t, seen->nodes[i]->act) != NULL;
    }
    impel_inspection_free(seen);
    require(t, without_a_step == 0, "an act that leaves the tree is aborted");
}

static void require_balanced_books(trial *t)
{
    impel_inspection *seen = NULL;
    expect_ok(t->g, impel_inspect_memory(t->g->world, named_memory(t->g, "Shelf"), &seen));
    for (size_t i = 0; i < seen->wme_count; i++) {
        const impel_named_value *book = seen->wmes[i]->fields;
        int64_t entries = book[0].value.as.l;
        require(t,
                book[1].value.as.l == entries && 2 * book[2].value.as.l == entries * (entries + 1),
                "on_exit runs once for each entry");
    }
    impel_inspection_free(seen);
}

static void digest_log(trial *t)
{
    const char *log = take_log(t->g);
    require(t, !strstr(log, "fault"), "a correct program does not fault");
    for (; *log; log++) {
        t->digest = (t->digest ^ (unsigned char)*log) * 0x100000001b3U;
    }
}

static void play_ticks(trial *t, bool sync)
{
    game *g = t->g;
    impel_layout_id flags = plain_layout(g, "Flag", sizeof(int32_t));
    for (int i = 0; i < TICKS; i++) {
        expect_ok(g, impel_tick(g->world, one_in(t, 8) ? 0 : TICK));
        if (sync) {
            expect_ok(g, impel_sync(g->world));
            require_a_step_for_each_act(t, i % AGENTS);
        }
        if (t->is_explained) {
            const char *why;
            expect_ok(g, impel_why(g->world, t->agents[i % AGENTS], NULL, &why));
        }
        finish_some_acts(t);
        meddle(t, flags);
        meddle(t, flags);
        digest_log(t);
    }
}

typedef enum manner { UNSYNCED, SYNCED, EXPLAINED } manner;

/* Returns a digest of all that the game heard. */
static uint64_t play(game *g, uint64_t seed, manner how)
{
    trial t = {.g = g, .random = seed, .is_explained = how == EXPLAINED};
    write_program(&t);
    restart(g, (impel_world_desc){.seed = seed, .step_budget = one_in(&t, 4) ? 5 : 60});
    expect_ok(g, impel_bind_actuator(g->world, OPTIONS(impel_actuator, .name = "*", .user = &t,
                                                       .start = start, .abort = abort_act)));
    load(g, t.source.chars);
    for (int i = 0; i < AGENTS; i++) {
        t.agents[i] = spawn(g, NULL, NULL);
    }
    expect_ok(g, impel_keep_reasons(g->world, (impel_agent_id){0}, t.is_explained));
    play_ticks(&t, how != UNSYNCED);
    for (int i = 0; i < AGENTS; i++) {
        destroy_agent(&t, i);
    }
    digest_log(&t);
    expect_tick(g, "");
    require(&t, t.open_goals == 0, "each goal ends once");
    require_balanced_books(&t);
    destroy_world(g);
    if (t.broken) {
        fail_msg("seed %d breaks \"%s\"", (int)seed, t.broken);
    }
    return t.digest;
}

static void contracts_hold_in_random_games(game *g)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        play(g, seed, UNSYNCED);
    }
}

static void with_sync_every_mode_tells_the_game_the_same(game *g)
{
    impel_mode mode = g->mode;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        g->mode = IMPEL_MODE_INLINE;
        uint64_t expected = play(g, SEEDS + seed, SYNCED);
        g->mode = mode;
        if (play(g, SEEDS + seed, SYNCED) != expected) {
            fail_msg("seed %d gives another log than inline", (int)(SEEDS + seed));
        }
    }
}

static void explaining_changes_no_decision(game *g)
{
    for (uint64_t seed = 1; seed <= SEEDS / 3; seed++) {
        if (play(g, seed, EXPLAINED) != play(g, seed, SYNCED)) {
            fail_msg("seed %d gives another log when it is explained", (int)seed);
        }
    }
}

int main(void)
{
    const game_test tests[] = {
        TEST(contracts_hold_in_random_games),
        TEST(with_sync_every_mode_tells_the_game_the_same),
        TEST(explaining_changes_no_decision),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
