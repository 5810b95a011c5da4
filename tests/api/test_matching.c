/* Indexes and memos change no match. Two agents run the same random tests on the same memory, but
 * those of one assign a variable, which leaves them to the plain scan. */
#include "dice.h"
#include "game.h"

#include <string.h>

enum { SEEDS = 60, TICKS = 40, IDS = 48, TYPES = 3, SIGNS = 24, MANY = 9000 };

#define ONE_OF(choices) (choices)[roll((int)COUNT_OF(choices))]

/* The first item binds v and w; p is a parameter, and mood and seen are the entity's. */
static const char *const openings[] = {
    "(A id::v x::w)",
    "(A x == p id::v y::w)",
    "(A id::v y::w x == mood)",
    "(B tag == \"red\" id::v x::w)",
    "(Sub y > 2 id::v x::w)",
    "a = (A x < 5) (A id == 7 y::v) (B id::w x == v) (a.y != w)",
    "!{ (B id::u x == 0) (A id == u y == 0) } (A y::v x::w)",
    "(A x == p id::v y::w) maximize (w)",
    "(A id == mood x::v y::w)",
    "(B x == p id > seen id::seen id::v y::w)",
    "(A id == mood x::v y::w) (B x == w id::seen)",
    "(A x == p y::seen id::v x::w) (B y == seen id::seen)",
    "(A x == p id::v y::w x::seen) minimize (w)",
    "v = count (B x == p) (A x == v id::w)",
};

static const char *const joins[] = {
    "(B id == v)",
    "(B x == w y > 3)",
    "!(B id == v)",
    "!(Sub x == w y == p)",
    "(A y == w id != v)",
    "(v + w > 20 + mood)",
    "(B tag == tag(w) id == v)",
    "(B tag == name id == v)",
    "!{ (B y == w id::k) (A id == k x > 5) }",
    "(w == p)",
    "(Sign tag == name x > w)",
    "!(Sign tag == tag(v))",
    "(Sign tag == \"blue\" y != w)",
    "(Sub id == w)",
};

static void write_test(text *test)
{
    append(test, "%s", ONE_OF(openings));
    const char *last = NULL;
    for (int n = roll(3); n > 0; n--) {
        const char *join = ONE_OF(joins);
        append(test, " %s", join == last ? "" : join);
        last = join;
    }
}

/* Each kind of test, by two goals at once that differ in their parameter. */
static void write_entity(text *source, const char *name, const char *prefix, const text *tests)
{
    const char *show = "act say(p + \":\" + v + \",\" + w + \",\" + seen);";
    append(source,
           "behaving_entity %s { register act say(String) with Say; int plain = 1, mood, seen;",
           name);
    append(source, "String name = \"red\"; String tag(int n) { return n > 3 ? \"red\" : null; }");
    append(source, "sequential behavior choose(int p) { precondition { Sky %s %s } %s }", prefix,
           tests[0].chars, show);
    append(source,
           "sequential behavior await(int p) { int v; int w;"
           "with (success_test { Sky %s %s }) wait; %s wait 30ms; }",
           prefix, tests[1].chars, show);
    append(source,
           "sequential behavior keep(int p) { context_condition { Sky %s %s }"
           "with (persistent) sequential { %s wait 50ms; } }",
           prefix, tests[2].chars, show);
    append(source,
           "sequential behavior ask(int p) { int v; int w; if { Sky %s %s } { %s }"
           "else { %s } }",
           prefix, tests[3].chars, show, tests[3].length % 2 ? show : "");
    append(source, "initial_tree {");
    static const char *const goals[] = {"choose", "await", "keep", "ask"};
    for (size_t i = 0; i < 2 * COUNT_OF(goals); i++) {
        append(source, "with (persistent) { with (ignore_failure) subgoal %s(%s); wait 1ms; }",
               goals[i / 2], i % 2 ? "mood" : "2");
    }
    append(source, "with (persistent) sequential { wait 130ms;"
                   "mental_act { mood = (mood + 3) %% 7; name = tag(mood); seen %%= 9; } } } }");
}

typedef struct fact {
    int32_t id, x, y;
    const char *tag;
} fact;

static const char *const tags[] = {"red", "blue", NULL};

static void stir(game *g, impel_memory_id sky, const impel_layout_id *layouts, int changes)
{
    for (; changes > 0; changes--) {
        impel_layout_id layout = layouts[roll(TYPES)];
        fact changed = {.id = roll(IDS)};
        changed.x = roll(8);
        changed.y = roll(8);
        changed.tag = ONE_OF(tags);
        int kind = roll(8);
        expect_ok(g, kind == 0   ? impel_wme_remove(g->world, sky, layout, impel_int(changed.id))
                     : kind == 1 ? impel_wme_add(g->world, sky, layout, &changed)
                                 : impel_wme_put(g->world, sky, layout, &changed));
    }
}

/* Their keys are the tags, and enough others to need no scan. */
static void stir_signs(game *g, impel_memory_id sky, impel_layout_id layout, int changes)
{
    for (; changes > 0; changes--) {
        char other[] = {(char)('a' + roll(SIGNS)), '\0'};
        fact changed = {.x = roll(8)};
        changed.y = roll(8);
        changed.tag = roll(4) == 0 ? ONE_OF(tags) : other;
        expect_ok(g, roll(5) == 0
                         ? impel_wme_remove(g->world, sky, layout, impel_string(changed.tag))
                         : impel_wme_put(g->world, sky, layout, &changed));
    }
}

/* Returns how many things each agent said. */
static size_t expect_agreement(const char *log)
{
    text said[2] = {0};
    size_t count = 0;
    for (; *log; log += strspn(log, "; ")) {
        int length = (int)strcspn(log, ";");
        assert_true(length > 3 && log[1] == ':');
        count += *log == 'a';
        append(&said[*log == 'a'], "%.*s; ", length - 3, log + 3);
        log += length;
    }
    assert_string_equal(said[1].chars, said[0].chars);
    return count;
}

static size_t play(game *g)
{
    static text source;
    static text tests[4];
    clear(&source);
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        clear(&tests[i]);
        write_test(&tests[i]);
    }
    append(&source, "wme A { key int id; int x; int y; String tag; } wme Sub extends A {}"
                    "wme B { key int id; int x; int y; String tag; }"
                    "wme Sign { int id; int x; int y; key String tag; }");
    write_entity(&source, "Quick", "", tests);
    write_entity(&source, "Plain", "((plain = 1) == 1)", tests);
    restart(g, (impel_world_desc){0});
    load(g, source.chars);
    spawn(g, "Quick", "a");
    spawn(g, "Plain", "b");
    impel_memory_id sky = named_memory(g, "Sky");
    impel_layout_id layouts[TYPES] = {plain_layout(g, "A", sizeof(fact)),
                                      plain_layout(g, "B", sizeof(fact)),
                                      plain_layout(g, "Sub", sizeof(fact))};
    impel_layout_id signs = plain_layout(g, "Sign", sizeof(fact));
    size_t said = 0;
    for (int t = 0; t < TICKS; t++) {
        if (roll(30) == 0) {
            expect_ok(g, impel_wme_clear(g->world, sky, layouts[roll(TYPES)]));
        }
        stir(g, sky, layouts, t % 20 == 0 ? 40 + roll(120) : roll(6));
        stir_signs(g, sky, signs, t == 0 ? 3 * SIGNS : roll(4));
        said += expect_agreement(tick(g));
    }
    return said;
}

static void shortcuts_find_what_a_plain_scan_finds(game *g)
{
    size_t said = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        seed_dice(seed);
        said += play(g);
    }
    assert_true(said > (size_t)SEEDS * TICKS);
}

static void oldest_match_is_found_among_thousands_that_come_and_go(game *g)
{
    static text source;
    append(&source, "wme A { key int id; int x; }");
    for (int plain = 0; plain < 2; plain++) {
        append(&source,
               "behaving_entity E%d { register act say(String) with Say; int plain = 1;"
               "sequential behavior await() { int v;"
               "with (success_test { Sky %s (A x > 0 id::v) }) wait; act say(\"\" + v); }"
               "initial_tree { with (persistent) subgoal await(); } }",
               plain, plain ? "((plain = 1) == 1)" : "");
    }
    load(g, source.chars);
    spawn(g, "E0", "a");
    spawn(g, "E1", "b");
    impel_memory_id sky = named_memory(g, "Sky");
    impel_layout_id layout = plain_layout(g, "A", 2 * sizeof(int32_t));
    seed_dice(1);
    for (int32_t id = 0; id < MANY; id++) {
        expect_ok(g, impel_wme_put(g->world, sky, layout, (int32_t[]){id, 0}));
    }
    expect_tick(g, "");
    int32_t raised[3] = {0};
    for (int t = 0; t < TICKS; t++) {
        for (int i = 0; i < MANY / 16; i++) {
            expect_ok(g, impel_wme_remove(g->world, sky, layout, impel_int(roll(MANY))));
        }
        int32_t *id = &raised[t % 3];
        expect_ok(g, impel_wme_put(g->world, sky, layout, (int32_t[]){*id, 0}));
        *id = roll(MANY);
        expect_ok(g, impel_wme_put(g->world, sky, layout, (int32_t[]){*id, 1}));
        assert_int_equal(expect_agreement(tick(g)), 1);
    }
}

int main(void)
{
    const game_test tests[] = {TEST(shortcuts_find_what_a_plain_scan_finds),
                               TEST(oldest_match_is_found_among_thousands_that_come_and_go)};
    return run_in_mode(IMPEL_MODE_INLINE, tests, COUNT_OF(tests));
}
