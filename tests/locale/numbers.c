/* A game may set a locale whose decimal point is a comma, or is not ASCII. */
#include "saves.h"

#if IMPEL_WITH_CJSON
#include "traces/tracing.h"
#endif

#include <locale.h>
#include <string.h>

static const char agent[] =
    "event Weigh { double kilos; } register act carry(double, float) with Hold;"
    "double total = 1.5e-7 + Double.parseDouble(\"0.25\");"
    "initial_tree { with (persistent) sequential { double kilos;"
    "    with (success_test { (Weigh kilos::kilos) }) wait;"
    "    mental_act { total += kilos; System.out.println(total + \" TITLE\".toLowerCase()); }"
    "    with (timeout 0.02s) act carry(total, 0.1f); } }";

static const char chart[] =
    "<scxml name='Chart' datamodel='ecmascript'><datamodel><data id='x'>[1.5]</data></datamodel>"
    "<state><transition event='go'><send event='later' delay='0.02s'>"
    "<param name='sum' expr='x[0] + _event.data.y + parseFloat(\"0.125\")'/></send></transition>"
    "<transition event='later'><log expr='[_event.data.sum, (0.5).toFixed(2), 1e21]'/></transition>"
    "</state></scxml>";

static void tick_through_a_save(game *g, text *story)
{
    saved_game saved = {0};
    append(story, "%s|", tick(g));
    save_world(g, &saved);
    expect_ok(g, restore(g, &saved));
    free_save(&saved);
}

/* All that the game hears and reads. */
static void play(game *g, text *story)
{
    const char *why = NULL;
    restart(g, (impel_world_desc){0});
#if IMPEL_WITH_CJSON
    start_recording(g);
#endif
    if (IMPEL_WITH_DUKTAPE) {
        load(g, chart);
        expect_ok(g, impel_send_text(g->world, spawn(g, "Chart", NULL), "go", "{\"y\": 2.25}"));
    }
    start_agent(g, agent);
    expect_ok(g, impel_keep_reasons(g->world, (impel_agent_id){0}, true));
    tick(g);
    expect_ok(g, impel_send(g->world, g->agent, "Weigh", VALUES(impel_double(1234.5))));
    for (int i = 0; i < 4; i++) {
        tick_through_a_save(g, story);
        expect_ok(g, impel_why(g->world, g->agent, NULL, &why));
        append(story, "%s%s|", why, variable_text(g, "total"));
    }
#if IMPEL_WITH_CJSON
    expect_same_replay(g);
    append(story, "%s", read_trace(trace_path()));
#endif
}

static void expect_the_same_in(game *g, const char *locale)
{
    text plain = {0};
    text local = {0};
    setlocale(LC_ALL, "C");
    play(g, &plain);
    expect_part(plain.chars, "1234.75000015 title; start carry(1234.75000015, 0.1)");
    expect_part(plain.chars, IMPEL_WITH_DUKTAPE ? "3.875" : "");
    assert_non_null(setlocale(LC_ALL, locale));
    assert_string_not_equal(localeconv()->decimal_point, ".");
    play(g, &local);
    assert_string_equal(local.chars, plain.chars);
}

static void german_changes_nothing(game *g)
{
    expect_the_same_in(g, "de_DE.UTF-8");
}

static void pashto_changes_nothing(game *g)
{
    expect_the_same_in(g, "ps_AF.UTF-8");
}

int main(void)
{
    const game_test tests[] = {TEST(german_changes_nothing), TEST(pashto_changes_nothing)};
    return run_in_mode(IMPEL_MODE_INLINE, tests, COUNT_OF(tests));
}
