/* Where transformations lead when they are disturbed, and what many patches cost. */
#include "charts.h"

#include <stdio.h>

static void start_siege(game *g)
{
    start_chart(g, "event go, x, y;", "Off -> Packed on go; state Packed, Ready;");
    send_event(g, "go");
    tick(g);
}

static void transformation_outlasts_an_earlier_one_between_the_same_states(game *g)
{
    start_siege(g);
    impel_patch_id first;
    expect_ok(g, patch_agent(g, "patch Machine { Packed -> Ready on x takes 1s; }", &first));
    expect_ok(g,
              patch_agent(g, "patch Machine { Packed -> Ready on y takes 2s during { act a(); } }",
                          NULL));
    send_event(g, "y");
    expect_tick(g, "start a");
    expect_ok(g, impel_patch_revert(g->world, first));
    assert_string_equal(advance(g, IMPEL_MS(1999)), "");
    expect_states(g, "Packed->Ready");
    assert_string_equal(advance(g, IMPEL_MS(1)), "abort a");
    expect_states(g, "Ready");
}

static void transformation_that_is_taken_away_goes_back_to_its_source(game *g)
{
    start_siege(g);
    impel_patch_id first;
    expect_ok(g,
              patch_agent(g, "patch Machine { Packed -> Ready on x takes 1s during { act a(); } }",
                          &first));
    expect_ok(g,
              patch_agent(g, "patch Machine { Packed -> Ready on y takes 2s during { act b(); } }",
                          NULL));
    send_event(g, "x");
    expect_tick(g, "start a");
    expect_ok(g, impel_patch_revert(g->world, first));
    expect_tick(g, "abort a");
    expect_states(g, "Packed");
    send_event(g, "y");
    expect_tick(g, "start b");
    expect_ok(g, patch_agent(g, "patch Machine { remove Packed -> Ready; }", NULL));
    expect_tick(g, "abort b");
    expect_states(g, "Packed");
}

static void ability_outlasts_a_patch_before_the_one_that_grants_it(game *g)
{
    start_siege(g);
    impel_patch_id first;
    expect_ok(g, patch_agent(g, "patch Machine { Packed -> Ready on x takes 1s; }", &first));
    expect_ok(
        g, patch_agent(g, "patch Machine { Packed -> Ready on y takes 2s during { ability a; } }",
                       NULL));
    send_event(g, "y");
    tick(g);
    expect_ok(g, invoke(g, "a"));
    expect_tick(g, "start a");
    expect_ok(g, impel_patch_revert(g->world, first));
    expect_tick(g, "");
    expect_part(advance(g, IMPEL_MS(2000)), "abort a");
}

static void expect_after(game *g, const char *event, const char *states)
{
    send_event(g, event);
    tick(g);
    expect_states(g, states);
}

static void source_is_entered_afresh_unless_a_row_leads_to_its_history(game *g)
{
    start_chart(g, "event next, x, y;",
                "state P { deep history H; P1 -> P2 on next; state P2; } state Q;"
                "P -> Q on x takes 1s during { act lose(); }"
                "P -> Q on y takes 1s during { act lose(); -> H on failure; }");
    expect_after(g, "next", "P P2");
    send_event(g, "y");
    tick(g);
    tick(g);
    expect_states(g, "P P2");
    send_event(g, "x");
    tick(g);
    tick(g);
    expect_states(g, "P P1");
}

static void table_begins_in_the_first_state_that_is_a_source(game *g)
{
    impel_table_row rows[] = {{"*", "die", "Dead"}, {"Idle", "enter", "Busy"}};
    expect_ok(g, impel_load_table(g->world, OPTIONS(impel_table_desc, "Sector", rows, 2), NULL));
    spawn(g, "Sector", NULL);
    tick(g);
    expect_states(g, "Idle");
    expect_after(g, "die", "Dead");
}

/* The memory that so many more patches keep, each with a String and a spawned goal of its own. */
static size_t weigh_patches(game *g, int first, int count)
{
    size_t before = heap_bytes(&g->heap);
    for (int i = first; i < first + count; i++) {
        char source[128];
        snprintf(source, sizeof source,
                 "patch Machine { state Off { act say(\"%d\"); spawngoal rest(); } }", i);
        impel_patch_id patch;
        expect_ok(g, patch_agent(g, source, &patch));
        snprintf(source, sizeof source, "%d", i);
        expect_part(tick(g), source);
        expect_ok(g, impel_patch_revert(g->world, patch));
    }
    return heap_bytes(&g->heap) - before;
}

static void later_patches_take_no_more_memory_than_earlier_ones(game *g)
{
    start_chart(g, "register goal rest; sequential behavior rest() { succeed_step; }",
                "state Off;");
    size_t earlier = weigh_patches(g, 0, 512);
    assert_in_range(weigh_patches(g, 512, 512), 1, earlier + earlier / 4);
}

int main(void)
{
    const game_test tests[] = {
        TEST(transformation_outlasts_an_earlier_one_between_the_same_states),
        TEST(transformation_that_is_taken_away_goes_back_to_its_source),
        TEST(ability_outlasts_a_patch_before_the_one_that_grants_it),
        TEST(source_is_entered_afresh_unless_a_row_leads_to_its_history),
        TEST(table_begins_in_the_first_state_that_is_a_source),
        TEST(later_patches_take_no_more_memory_than_earlier_ones),
    };
    return run_in_mode(IMPEL_MODE_INLINE, tests, COUNT_OF(tests));
}
