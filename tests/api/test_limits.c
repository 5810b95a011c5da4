/* Both sides of the limits in docs/limits.md, on a small stack. Those that take long to reach are
 * in tests/limits and test_chart_limits.c. */
#define _POSIX_C_SOURCE 200809L

#include "charts.h"
#include "stack.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In `source`, "[[text]]" stands for the text n times, and "#" for n. In such a text, "#" counts
 * from zero and "$" from one. */
typedef struct limit {
    const char *source;
    size_t most;
    const char *complaint; /* at one more */
} limit;

#define AGENT(members, steps) "behaving_entity A { " members " initial_tree { " steps " } }"
#define CODE(members, statements) AGENT(members, "mental_act { " statements " }")
#define CHART(model, contents) "<scxml name='A' datamodel='" model "'>" contents "</scxml>"
#define WIDE                                                                             \
    "struct S0 { int a, b, c, d, e, f, g, h; } struct S1 { S0 a, b, c, d, e, f, g, h; }" \
    "struct S2 { S1 a, b, c, d, e, f, g, h; } struct S3 { S2 a, b, c, d, e, f, g, h; }"

#define TOO_DEEP "nested too deeply (the limit is 200)"

/* What lies around the repeated part takes some of the 200 levels. */
static const limit nestings[] = {
    {CODE("", "int x = [[(]] 1 [[)]];"), 197, TOO_DEEP},
    {CODE("int x;", "x = [[~]] x;"), 196, TOO_DEEP},
    {CODE("int x;", "x = [[(int)]] x;"), 196, TOO_DEEP},
    {CODE("int x;", "[[x = ]] 1;"), 197, TOO_DEEP},
    {CODE("int x;", "x = [[x > 0 ? 1 :]] 2;"), 196, TOO_DEEP},
    {CODE("int f(int x) { return x; }", "[[f(]] 1 [[)]];"), 197, TOO_DEEP},
    {CODE("String s = \"\";", "s = s[[.trim()]];"), 196, TOO_DEEP},
    {CODE("wme W { W w; }", "[[new W(]] null [[)]];"), 197, TOO_DEEP},
    {CODE("", "[[{]] [[}]]"), 199, TOO_DEEP},
    {CODE("int x;", "[[if (x == 0)]] x++;"), 196, TOO_DEEP},
    {CODE("int x;", "[[switch (x) { case 0:]] [[}]]"), 198, TOO_DEEP},
    {AGENT("", "[[parallel {]] wait 1s; [[}]]"), 198, TOO_DEEP},
    {AGENT("wme W {}", "with (success_test { [[!]] (W) }) wait 1s;"), 197, TOO_DEEP},
    {AGENT("wme W {}", "with (success_test { [[{]] (W) [[}]] }) wait 1s;"), 197, TOO_DEEP},
    {AGENT("fsm behavior M() { [[state S# {]] [[}]] }", "subgoal M();"), 200, TOO_DEEP},
    {AGENT("fsm behavior M() { [[parallel state P# { state R#;]] state Q, S; [[}]] }",
           "subgoal M();"),
     199, "nested more than 200 deep"},
};

static const limit chart_nestings[] = {
    {CHART("null", "[[<state>]][[</state>]]"), 199, TOO_DEEP},
    {CHART("null", "<state id='a'><onentry>[[<if cond=\"In('a')\">]][[</if>]]</onentry></state>"),
     197, TOO_DEEP},
    {CHART("impel", "<state><onentry>[[<if cond='true'>]]<log "
                    "expr='[[(]]1[[)]]'/>[[</if>]]</onentry></state>"),
     196, TOO_DEEP},
};

static const limit sizes[] = {
    {AGENT("wme T0 {} [[wme T$ extends T# {}]]", ""), 32, "extend each other too deeply"},
    {AGENT("struct T0 { int n; } [[struct T$ { T# t; }]]", ""), 32,
     "contain each other too deeply"},
    {AGENT("int[[[] ]] a;", ""), 32, "too many dimensions"},
    {AGENT("wme W { [[int f#;]] }", ""), 4096, "this type has too many values"},
    {AGENT("[[int v#;]]", ""), 4096, "this entity has too many values"},
    {CODE(WIDE, "S3 a; [[S2 b#;]]"), 8, "too many registers"},
    {CODE(WIDE "S3 s;", "[[s = ]] s;"), 14, "too many instructions"},
    {AGENT("register act g() with Hold;",
           "{ int x; if { (x == 1) } wait 1s; [[else if { (x == 1) } wait 1s;]] }"),
     9999, "too many 'else if' steps"},
    {AGENT("String s = \"[[x]]\";", ""), 1 << 20, "the limit is 1048576 bytes"},
    {CODE("", "int[] a = new int[#];"), 4000000, "more than 4000000 values"},
    {CODE("int f(int n) { return n == 1 ? 0 : f(n - 1) + 1; }", "f(#);"), 10000,
     "calls are nested"},
    {CODE(WIDE "int f(int n) { S3 s; return n == 1 ? 0 : f(n - 1) + 1; }", "f(#);"), 975,
     "calls are nested 975 deep"},
    {CODE("wme W {} String s = \"[[x]]\";", "WorkingMemory.addWME(s, new W());"), 1024,
     "names of up to 1024 bytes"},
    {AGENT("sequential behavior g(int n) { precondition { (n > 1) } subgoal g(n - 1); }"
           "sequential behavior g(int n) { precondition { (n == 1) } wait 1s; }",
           "subgoal g(#);"),
     10000, "goals are nested"},
};

static const limit chart_sizes[] = {
    {CHART("null", "<state><e:x[[x]] xmlns:e='u'/></state>"), 995, "1000"},
    {CHART("impel",
           "<datamodel><data id='a' expr='new int[100000 + "
           "#]'/></datamodel><state><onentry><foreach array='a' item='x'/></onentry></state>"),
     29997, "steps beyond the budget"},
    {CHART("null", "<state><onentry>[[<send event='e' delay='1h'/>]]</onentry></state>"), 10000,
     "events are delayed"},
    {CHART("null",
           "<state>[[<invoke><content><scxml><state/></scxml></content></invoke>]]</state>"),
     1000, "1000 invocations"},
    {CHART("null",
           "[[<state><invoke><content><scxml>]]<state/>[[</scxml></content></invoke></state>]]"),
     16, "invoked 16 deep"},
};

static void write_part(FILE *out, const char *from, const char *to, size_t number)
{
    for (; from < to; from++) {
        if (*from == '#' || *from == '$') {
            fprintf(out, "%zu", number + (*from == '$'));
        } else {
            fputc(*from, out);
        }
    }
}

/* For free. */
static char *expand(const char *pattern, size_t count)
{
    char *source = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&source, &size);
    assert_non_null(out);
    for (const char *open; (open = strstr(pattern, "[[")); pattern = strstr(open, "]]") + 2) {
        write_part(out, pattern, open, count);
        for (size_t i = 0; i < count; i++) {
            write_part(out, open + 2, strstr(open, "]]"), i);
        }
    }
    write_part(out, pattern, pattern + strlen(pattern), count);
    fclose(out);
    return source;
}

/* Whatever walks a program or a tree. Leaves the complaint, if there is one, as the message. */
static void *load_and_use(void *argument)
{
    game *g = argument;
    impel_inspection *seen = NULL;
    impel_bytes saved = {0};
    const char *why = NULL;
    bool works = try_load(g, g->user) == IMPEL_OK &&
                 impel_spawn(g->world, NULL, &g->agent) == IMPEL_OK &&
                 impel_keep_reasons(g->world, g->agent, true) == IMPEL_OK &&
                 impel_tick(g->world, TICK) == IMPEL_OK &&
                 impel_inspect(g->world, g->agent, &seen) == IMPEL_OK &&
                 impel_why(g->world, g->agent, NULL, &why) == IMPEL_OK &&
                 impel_why(g->world, g->agent, "g", &why) != IMPEL_NO_MEMORY &&
                 impel_save(g->world, NULL, &saved) == IMPEL_OK &&
                 impel_restore(g->world, OPTIONS(impel_restore_desc, .bytes = saved.data,
                                                 .length = saved.length)) == IMPEL_OK;
    if (!works || !strstr(g->log.chars, "limit")) {
        clear(&g->message_text);
        append(&g->message_text, "%s", works ? "" : impel_last_error(g->world));
    }
    impel_inspection_free(seen);
    impel_bytes_free(&saved);
    impel_world_destroy(g->world);
    g->world = NULL;
    return NULL;
}

static const char *complaint_about(game *g, const limit *tried, size_t count)
{
    restart(g, (impel_world_desc){.step_budget = 100000});
    g->user = expand(tried->source, count);
    run_on_small_stack(load_and_use, g);
    free(g->user);
    return g->message_text.chars;
}

static void expect_limits(game *g, const limit *limits, size_t count)
{
    for (const limit *each = limits; each < limits + count; each++) {
        assert_string_equal(complaint_about(g, each, each->most), "");
        expect_part(complaint_about(g, each, each->most + 1), each->complaint);
        expect_part(g->message_text.chars, "agent.abl:1:");
    }
}

static void programs_nest_up_to_the_limit(game *g)
{
    expect_limits(g, nestings, COUNT_OF(nestings));
}

static void programs_grow_up_to_each_limit(game *g)
{
    expect_limits(g, sizes, COUNT_OF(sizes));
}

static void charts_nest_and_grow_up_to_each_limit(game *g)
{
    skip_unless(IMPEL_WITH_EXPAT);
    expect_limits(g, chart_nestings, COUNT_OF(chart_nestings));
    expect_limits(g, chart_sizes, COUNT_OF(chart_sizes));
}

/* The file named N includes the one named N - 1. */
static bool open_includer(const char *path, const char **bytes, size_t *size, void *user)
{
    text *source = user;
    long number = strtol(path, NULL, 10);
    clear(source);
    append(source, number > 0 ? "include \"%ld\";" : "const int LAST = %ld;", number - 1);
    *bytes = source->chars;
    *size = source->length;
    return true;
}

static void includes_nest_up_to_the_limit(game *g)
{
    restart(g, (impel_world_desc){.files = {.open = open_includer, .user = &g->answer}});
    expect_ok(g, impel_load_file(g->world, "64"));
    expect_status(g, impel_load_file(g->world, "65"), IMPEL_BAD_PROGRAM);
    expect_error_part(g, "1:1:9: error: includes are nested too deeply");
}

int main(void)
{
    const game_test tests[] = {
        TEST(programs_nest_up_to_the_limit),
        TEST(programs_grow_up_to_each_limit),
        TEST(charts_nest_and_grow_up_to_each_limit),
        TEST(includes_nest_up_to_the_limit),
    };
    return run_in_mode(IMPEL_MODE_INLINE, tests, COUNT_OF(tests));
}
