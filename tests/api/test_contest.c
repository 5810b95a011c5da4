/* An agent with many running steps finds rivals through an index, and one with few by a scan. So a
 * random program must act the same beside a crowd of acts that are nobody's rivals. */
#include "dice.h"
#include "game.h"

enum { SEEDS = 150, TICKS = 40, NAMES = 4, BYSTANDERS = 80 };

/* A goal pursues only those before it. */
static void write_step(text *source, int goals)
{
    int priority = roll(4);
    append(source, "with (persistent, priority %d, timeout %d) ", priority, 16 + roll(200));
    if (goals > 0 && roll(2) == 0) {
        append(source, "subgoal g%d();", roll(goals));
    } else {
        append(source, "act a%d();", roll(NAMES));
    }
}

static void write_program(text *source, int bystanders)
{
    append(source, "behaving_entity Agent { register act stand() with Hold;"
                   "register act sit() with Hold; conflict stand sit;");
    for (int i = 0; i < NAMES; i++) {
        append(source, "register act a%d() with Hold; parallel behavior g%d() {", i, i);
        write_step(source, i);
        write_step(source, i);
        append(source, "} conflict");
        for (int n = 2 + roll(2); n > 0; n--) {
            char kind = roll(2) ? 'a' : 'g';
            append(source, " %c%d", kind, roll(NAMES));
        }
        append(source, ";");
    }
    append(source, "initial_tree { { wait 1ms; parallel {");
    for (int i = 0; i < 4; i++) {
        write_step(source, NAMES);
    }
    append(source, "} }");
    for (int i = 0; i < bystanders; i++) {
        append(source, "act stand();");
    }
    append(source, "} }");
}

static void play(game *g, uint64_t seed, int bystanders, text *log)
{
    static text source;
    clear(&source);
    seed_dice(seed);
    write_program(&source, bystanders);
    restart(g, (impel_world_desc){0});
    load(g, source.chars);
    spawn(g, "Agent", NULL);
    tick(g);
    clear(log);
    for (int t = 0; t < TICKS; t++) {
        append(log, "%s\n", tick(g));
    }
}

static void bystanders_change_no_conflict(game *g)
{
    static text alone;
    static text crowded;
    size_t logged = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        play(g, seed, 0, &alone);
        play(g, seed, BYSTANDERS, &crowded);
        assert_string_equal(crowded.chars, alone.chars);
        logged += alone.length;
    }
    assert_true(logged > (size_t)SEEDS * TICKS * 10);
}

int main(void)
{
    const game_test tests[] = {TEST(bystanders_change_no_conflict)};
    return run_in_mode(IMPEL_MODE_INLINE, tests, COUNT_OF(tests));
}
