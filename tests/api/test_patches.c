/* Changing the charts of running agents, and taking that back. */
#include "charts.h"

#define ADD_SERVICE "patch Machine { state Service { -> Idle on close; } Idle -> Service on card; }"
#define NEEDS_SERVICE "patch Machine { Sale -> Service on card; }"
#define REMOVE_SALE "patch Machine { remove state Sale; remove Idle -> Sale; }"

static void start_vending(game *g)
{
    start_chart(g, "event coin, card, close; int sold;",
                "state Idle { ability b; disabled ability c; } state Sale { act a(); }"
                "Idle -> Sale on coin; Sale -> Idle on close;");
}

/* Where an event takes an agent from Idle, to which it then goes back. */
static void expect_path(game *g, impel_agent_id agent, const char *event, const char *state)
{
    tick(g);
    expect_ok(g, impel_send(g->world, agent, event, NULL, 0));
    tick(g);
    assert_string_equal(states_text(g, agent), state);
    expect_ok(g, impel_send(g->world, agent, "close", NULL, 0));
    tick(g);
}

static void agents_patch_is_its_own_and_can_be_reverted(game *g)
{
    start_vending(g);
    impel_agent_id other = g->agent;
    spawn(g, "Agent", NULL);
    impel_patch_id patch = {0};
    expect_ok(g, patch_agent(g, ADD_SERVICE, &patch));
    expect_path(g, g->agent, "card", "Service");
    expect_path(g, other, "card", "Idle");
    expect_ok(g, impel_patch_revert(g->world, patch));
    expect_path(g, g->agent, "card", "Idle");
    expect_status(g, impel_patch_revert(g->world, patch), IMPEL_STALE_ID);
}

static void entitys_patch_reaches_later_agents_until_it_is_reverted(game *g)
{
    start_vending(g);
    impel_agent_id first = g->agent;
    impel_patch_id patch = {0};
    impel_patch_id later = {0};
    expect_ok(g, patch_entity(g, ADD_SERVICE, &patch));
    expect_ok(g, patch_entity(g, REMOVE_SALE, &later));
    expect_path(g, first, "card", "Service");
    expect_path(g, spawn(g, "Agent", NULL), "coin", "Idle");
    expect_ok(g, impel_patch_revert(g->world, later));
    expect_path(g, g->agent, "coin", "Sale");
    expect_path(g, spawn(g, "Agent", NULL), "card", "Service");
    expect_ok(g, impel_patch_revert(g->world, patch));
    expect_path(g, first, "card", "Idle");
    expect_path(g, spawn(g, "Agent", NULL), "card", "Idle");
}

static void event_sent_after_a_patch_meets_the_new_chart(game *g)
{
    start_vending(g);
    expect_ok(g, patch_agent(g, ADD_SERVICE, NULL));
    send_event(g, "card");
    tick(g);
    expect_states(g, "Service");
}

static void active_state_goes_on_unless_the_patch_takes_it_away(game *g)
{
    start_vending(g);
    send_event(g, "coin");
    expect_tick(g, "start a");
    expect_ok(g, patch_agent(g, ADD_SERVICE, NULL));
    expect_tick(g, "");
    expect_ok(g, patch_agent(g, "patch Machine { state Sale { act b(); } }", NULL));
    expect_tick(g, "abort a; start b");
    expect_ok(g, patch_agent(g, REMOVE_SALE, NULL));
    expect_tick(g, "abort b");
    expect_states(g, "Idle");
}

static void patch_changes_abilities(game *g)
{
    start_vending(g);
    expect_abilities(g, "b -c");
    expect_ok(
        g, patch_agent(
               g, "patch Machine { disable ability b; enable ability c; in Idle { ability win; } }",
               NULL));
    tick(g);
    expect_abilities(g, "-b c win");
}

static void patch_may_bring_signals_strings_and_variables(game *g)
{
    start_vending(g);
    expect_status(g, impel_send(g->world, g->agent, "kick", NULL, 0), IMPEL_NOT_FOUND);
    expect_ok(g, patch_agent(g,
                             "patch Machine { state Tilt { int n = sold + 2; act say(\"tilt \" + "
                             "n); } Idle -> Tilt on \"kick\"; }",
                             NULL));
    send_event(g, "kick");
    expect_tick(g, "tilt 2");
}

static void later_patch_of_either_kind_wins(game *g)
{
    start_vending(g);
    expect_ok(
        g,
        patch_agent(g, "patch Machine { state X { -> Idle on close; } Idle -> X on coin; }", NULL));
    expect_ok(g,
              patch_entity(g, "patch Machine { state Y { -> Idle on close; } Idle -> Y on coin; }",
                           NULL));
    expect_path(g, g->agent, "coin", "Y");
    expect_ok(g, patch_agent(g, "patch Machine { Idle -> X on coin; }", NULL));
    expect_path(g, g->agent, "coin", "X");
}

static void patch_that_one_agent_cannot_take_changes_none(game *g)
{
    start_vending(g);
    impel_agent_id first = g->agent;
    spawn(g, "Agent", NULL);
    expect_ok(g, patch_agent(g, REMOVE_SALE, NULL));
    expect_status(g, patch_entity(g, "patch Machine { Idle -> Sale on card; }", NULL),
                  IMPEL_BAD_PROGRAM);
    expect_error_part(g, "patch:1:25: error: ");
    expect_error_part(g, "which has patches of its own");
    expect_path(g, first, "card", "Idle");
    expect_path(g, spawn(g, "Agent", NULL), "card", "Idle");
}

static void patch_that_a_later_one_needs_stays(game *g)
{
    start_vending(g);
    impel_agent_id first = g->agent;
    impel_patch_id base = {0};
    expect_ok(g, patch_entity(g, ADD_SERVICE, &base));
    spawn(g, "Agent", NULL);
    impel_patch_id own = {0};
    expect_ok(g, patch_agent(g, NEEDS_SERVICE, &own));
    expect_status(g, impel_patch_revert(g->world, base), IMPEL_IN_USE);
    expect_error_part(g, "a later patch depends on");
    expect_path(g, first, "card", "Service");

    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    expect_status(g, impel_patch_revert(g->world, own), IMPEL_STALE_ID);
    expect_ok(g, impel_patch_revert(g->world, base));
    expect_path(g, first, "card", "Idle");
}

static void patches_go_with_their_program(game *g)
{
    start_vending(g);
    impel_patch_id patch = {0};
    expect_ok(g, patch_entity(g, ADD_SERVICE, &patch));
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    expect_ok(g, impel_unload(g->world, g->program));
    expect_status(g, impel_patch_revert(g->world, patch), IMPEL_STALE_ID);
    start_vending(g);
    expect_path(g, g->agent, "card", "Idle");
}

static void patch_is_read_through_the_file_hook(game *g)
{
    static const impel_source files[] = {
        {"card.abl", "\xEF\xBB\xBF" ADD_SERVICE "\r\n", 0}, {"empty.abl", "", 0}, {0}};
    restart_with_files(g, files);
    start_vending(g);
    impel_patch_desc desc = {.size = sizeof desc, .agent = g->agent, .source.path = "cart.abl"};
    expect_status(g, impel_patch_apply(g->world, &desc, NULL), IMPEL_NOT_FOUND);
    desc.source.path = "empty.abl";
    expect_status(g, impel_patch_apply(g->world, &desc, NULL), IMPEL_BAD_PROGRAM);
    desc.source.path = "card.abl";
    expect_ok(g, impel_patch_apply(g->world, &desc, NULL));
    expect_path(g, g->agent, "card", "Service");
}

static void patch_at_once(game *g)
{
    note(g, NULL,
         status_name(patch_agent(g, "patch Machine { state Sale { act say(\"new\"); } }", NULL)));
}

static void callback_may_patch(game *g)
{
    start_vending(g);
    send_event(g, "coin");
    when(g, "start a", patch_at_once);
    expect_tick(g, "start a; IMPEL_OK");
    expect_tick(g, "abort a; new");
}

static void patching_again_and_again_takes_no_more_memory(game *g)
{
    start_vending(g);
    size_t settled = 0;
    for (int i = 0; i < 150; i++) {
        settled = i == 30 ? heap_bytes(&g->heap) : settled;
        impel_patch_id patch = {0};
        expect_ok(g, patch_agent(g, ADD_SERVICE, &patch));
        expect_status(g, patch_agent(g, "patch Machine { Idle -> Nowhere on card; }", NULL),
                      IMPEL_BAD_PROGRAM);
        tick(g);
        expect_ok(g, impel_patch_revert(g->world, patch));
    }
    assert_in_range(heap_bytes(&g->heap), 0, settled + settled / 8);
}

static void bad_patches_are_refused(game *g)
{
    static const char *const sources[] = {"",
                                          "patch Machine {",
                                          "patch Other { }",
                                          NEEDS_SERVICE,
                                          "wme Thing {}",
                                          "patch Machine { Idle -> Sale on cion; }",
                                          "patch Machine { remove state Sale; }",
                                          "patch Machine { state New { act missing(); } }"};
    start_vending(g);
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        expect_status(g, patch_agent(g, sources[i], NULL), IMPEL_BAD_PROGRAM);
        expect_error_part(g, ": error: ");
    }
    impel_patch_desc desc = {.size = sizeof desc, .source.text = ADD_SERVICE};
    expect_status(g, impel_patch_apply(g->world, &desc, NULL), IMPEL_INVALID);
    desc.entity = "Agnet";
    expect_status(g, impel_patch_apply(g->world, &desc, NULL), IMPEL_NOT_FOUND);
    desc.agent = g->agent;
    expect_status(g, impel_patch_apply(g->world, &desc, NULL), IMPEL_INVALID);
    expect_status(g, patch_agent(g, NULL, NULL), IMPEL_INVALID);
    expect_status(g, impel_patch_revert(g->world, (impel_patch_id){0}), IMPEL_STALE_ID);
    expect_path(g, g->agent, "coin", "Sale");
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    expect_status(g, patch_agent(g, ADD_SERVICE, NULL), IMPEL_STALE_ID);
}

int main(void)
{
    const game_test tests[] = {
        TEST(agents_patch_is_its_own_and_can_be_reverted),
        TEST(entitys_patch_reaches_later_agents_until_it_is_reverted),
        TEST(event_sent_after_a_patch_meets_the_new_chart),
        TEST(active_state_goes_on_unless_the_patch_takes_it_away),
        TEST(patch_changes_abilities),
        TEST(patch_may_bring_signals_strings_and_variables),
        TEST(later_patch_of_either_kind_wins),
        TEST(patch_that_one_agent_cannot_take_changes_none),
        TEST(patch_that_a_later_one_needs_stays),
        TEST(patches_go_with_their_program),
        TEST(patch_is_read_through_the_file_hook),
        TEST(callback_may_patch),
        TEST(patching_again_and_again_takes_no_more_memory),
        TEST(bad_patches_are_refused),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
