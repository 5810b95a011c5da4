/* What a restore gives back, and what it asks of the game. */
#include "saves.h"

#include <string.h>

#define TWO_ACTS "initial_tree { sequential { act a(); act b(); } }"
#define ERRAND "sequential behavior errand() { act a(); } initial_tree { wait; }"
#define FADE_THEN(acts)                                                      \
    "conflict fade a say show; wme Foe { int x; String name; handle body; }" \
    "register act show(Foe, float) with Hold; initial_tree { sequential {"   \
    "with (success_test { (Foe) }) act fade(); " acts " } }"

static saved_game saved;

static void act_starts_again_by_default_without_an_abort(game *g)
{
    start_agent(g, TWO_ACTS);
    expect_tick(g, "start a");
    save_world(g, &saved);
    restart(g, (impel_world_desc){0});
    load_agent(g, TWO_ACTS);
    expect_ok(g, restore_with(g, &saved, (impel_restore_desc){0}));
    expect_tick(g, "start a");
    finish(g, "a", IMPEL_SUCCESS);
    expect_tick(g, "start b");
}

static void act_continues_under_its_slot_and_generation(game *g)
{
    start_agent(g, TWO_ACTS);
    expect_tick(g, "start a");
    impel_act_id before = act_id(g, "a");
    move_to_agent(g, TWO_ACTS);
    impel_act_id after = act_id(g, "a");
    assert_true(impel_act_is_same(before, after));
    assert_true(impel_act_is_running(g->world, after));
    expect_tick(g, "");
    finish(g, "a", IMPEL_SUCCESS);
    expect_tick(g, "start b");
}

static impel_resumption fail_it(const impel_act *act, impel_act_id saved_id, void *user)
{
    (void)act, (void)saved_id, (void)user;
    return IMPEL_RESUMPTION_FAIL;
}

static void replaced_act_is_aborted_and_the_restored_one_may_fail(game *g)
{
    start_agent(g, "sequential behavior work() { specificity 1; act a(); }"
                   "sequential behavior work() { act b(); } initial_tree { subgoal work(); }");
    expect_tick(g, "start a");
    save_world(g, &saved);
    expect_ok(g, restore_with(g, &saved, (impel_restore_desc){.on_act = fail_it}));
    expect_log(g, "abort a");
    expect_tick(g, "start b");
}

static void outcome_that_was_waiting_is_in_the_save(game *g)
{
    start_agent(g, TWO_ACTS);
    expect_tick(g, "start a");
    finish(g, "a", IMPEL_SUCCESS);
    move_to_agent(g, TWO_ACTS);
    assert_int_equal(g->act_count, 0);
    expect_tick(g, "start b");
}

static void saving_delivers_what_the_loop_has_decided(game *g)
{
    start_agent(g, TWO_ACTS);
    expect_ok(g, impel_tick(g->world, TICK));
    save_world(g, &saved);
    expect_log(g, "start a");
}

static void meddle(game *g)
{
    finish(g, "a", IMPEL_SUCCESS);
    expect_status(g, impel_spawn(g->world, NULL, NULL), IMPEL_IN_CALLBACK);
    expect_status(g, impel_unbind_actuator(g->world, "Say"), IMPEL_IN_CALLBACK);
    expect_status(g, try_load(g, "behaving_entity Other { initial_tree { wait; } }"),
                  IMPEL_IN_CALLBACK);
    expect_status(g, impel_agent_destroy(g->world, g->agent), IMPEL_STALE_ID);
}

static void last_callbacks_of_replaced_agents_cannot_reach_the_restored(game *g)
{
    start_agent(g, ERRAND);
    start_goal(g, "errand", 0);
    expect_tick(g, "start a");
    save_world(g, &saved);
    when(g, "abort a", meddle);
    expect_ok(g, restore(g, &saved));
    expect_log(g, "abort a; goal cancelled");
    expect_tick(g, "");
    finish(g, "a", IMPEL_SUCCESS);
    expect_tick(g, "goal succeeded");
}

static void goal_keeps_its_id(game *g)
{
    start_agent(g, ERRAND);
    impel_goal_id ended = start_goal(g, "errand", 0);
    impel_goal_id going = start_goal(g, "errand", 0);
    expect_ok(g, impel_goal_cancel(g->world, ended));
    tick(g);
    move_to_agent(g, ERRAND);
    expect_status(g, impel_goal_cancel(g->world, ended), IMPEL_STALE_ID);
    expect_ok(g, impel_goal_cancel(g->world, going));
    expect_tick(g, "abort a; goal cancelled");
    assert_int_equal(start_goal(g, "errand", 0).serial, going.serial + 1);
}

typedef struct foe {
    int32_t x;
    const char *name;
    impel_handle body;
} foe;

static void show_foe(game *g, impel_memory_id memory)
{
    expect_ok(g, impel_wme_add(g->world, memory, plain_layout(g, "Foe", sizeof(foe)),
                               &(foe){4, "orc", 7}));
}

static void acts_that_were_held_back_start_with_their_arguments(game *g)
{
    const char *members =
        FADE_THEN("act say(\"first\"); act show(new Foe(1, \"imp\", null), 0.5f); act b();");
    start_agent(g, members);
    expect_tick(g, "start fade");
    show_foe(g, impel_agent_memory(g->agent));
    expect_tick(g, "abort fade");
    move_to_agent(g, members);
    assert_int_equal(g->act_count, 0);
    expect_tick(g, "first; start show(Foe(1, imp, #0), 0.5)");
    finish(g, "show(Foe(1, imp, #0), 0.5)", IMPEL_SUCCESS);
    expect_tick(g, "start b");
}

static impel_handle add_a_hundred(impel_handle handle, void *user)
{
    game *g = user;
    bool is_locked_out = impel_spawn(g->world, NULL, NULL) == IMPEL_IN_CALLBACK;
    return is_locked_out ? handle + 100 : 0;
}

static void *name_it(const impel_restored_agent *agent, void *user)
{
    game *g = user;
    g->agent = agent->id;
    note(g, NULL, agent->entity);
    return "ann";
}

static void game_maps_handles_and_user_pointers(game *g)
{
    start_agent(g, "wme Foe { int x; String name; handle body; } handle none;" TWO_ACTS);
    show_foe(g, impel_agent_memory(g->agent));
    save_world(g, &saved);
    expect_ok(g,
              restore_with(g, &saved,
                           (impel_restore_desc){.map_handle = add_a_hundred, .on_agent = name_it}));
    expect_tick(g, "Agent; ann: start a");
    text expected = {0};
    append(&expected, "Foe(4, orc, ");
    append_value(&expected, &(impel_value){IMPEL_HANDLE, {.handle = 107}});
    append(&expected, ")");
    expect_own_wmes(g, expected.chars);
    expect_variable(g, "none", "#0");
}

static void *destroy_it(const impel_restored_agent *agent, void *user)
{
    (void)user;
    impel_agent_destroy(agent->world, agent->id);
    return NULL;
}

static void agent_that_is_destroyed_on_arrival_is_never_heard_of(game *g)
{
    start_agent(g, ERRAND);
    start_goal(g, "errand", 0);
    tick(g);
    save_world(g, &saved);
    restart(g, (impel_world_desc){0});
    load_agent(g, ERRAND);
    impel_restore_desc desc = going_on();
    desc.on_agent = destroy_it;
    expect_ok(g, restore_with(g, &saved, desc));
    expect_tick(g, "");
    assert_int_equal(g->act_count, 0);
}

static void groups_get_their_ids_back_while_memories_and_layouts_keep_theirs(game *g)
{
    const char *members = "wme Foe { int x; String name; handle body; } initial_tree { wait; }";
    load_agent(g, members);
    impel_group_id red = create_group(g, "Red");
    show_foe(g, impel_group_memory(red));
    show_foe(g, named_memory(g, "Arena"));
    tick(g);
    text expected = {0};
    append(&expected, "%s", memory_text(g, impel_group_memory(red)));
    expect_part(expected.chars, "orc");
    save_world(g, &saved);

    restart(g, (impel_world_desc){0});
    load_agent(g, members);
    impel_memory_id other = named_memory(g, "Other");
    impel_memory_id arena = named_memory(g, "Arena");
    impel_layout_id layout = plain_layout(g, "Foe", sizeof(foe));
    create_group(g, "Green");
    impel_group_id blue = create_group(g, "Blue");
    show_foe(g, other);
    tick(g);
    expect_ok(g, restore(g, &saved));
    expect_wmes(g, arena, expected.chars);
    expect_wmes(g, impel_group_memory(red), expected.chars);
    expect_wmes(g, other, "");
    expect_status(g, impel_group_destroy(g->world, blue), IMPEL_STALE_ID);
    expect_ok(g, impel_wme_clear(g->world, arena, layout));
    tick(g);
    expect_wmes(g, arena, "");
}

static void later_agents_get_the_ids_and_seeds_that_they_would_have(game *g)
{
    const char *members = "initial_tree { act say(\"\" + Math.random()); }";
    restart(g, (impel_world_desc){.seed = 99});
    start_agent(g, members);
    impel_agent_id first = g->agent;
    impel_agent_id second = spawn(g, "Agent", NULL);
    expect_ok(g, impel_agent_destroy(g->world, first));
    expect_ok(g, impel_agent_destroy(g->world, second));
    save_world(g, &saved);
    impel_agent_id expected = spawn(g, "Agent", NULL);
    text drawn = {0};
    append(&drawn, "%s", tick(g));

    restart(g, (impel_world_desc){0});
    load_agent(g, members);
    expect_ok(g, restore(g, &saved));
    assert_false(impel_agent_is_alive(g->world, second));
    spawn(g, "Agent", NULL);
    expect_same_id(g->agent, expected);
    expect_tick(g, drawn.chars);
}

/* Chosen agents. */

static void save_latest(game *g)
{
    save_agents(g, OPTIONS(impel_save_desc, .agents = &g->agent, .agent_count = 1), &saved);
}

static void chosen_agent_is_added_and_keeps_the_time_that_it_had_left(game *g)
{
    start_agent(g, "sequential behavior errand() { act a(); }"
                   "initial_tree { sequential { wait 1s; act say(\"awake\"); } }");
    impel_goal_id goal = start_goal(g, "errand", 0);
    assert_string_equal(advance(g, 0), "start a");
    advance(g, IMPEL_MS(400));
    save_latest(g);
    impel_agent_id original = g->agent;
    assert_string_equal(advance(g, IMPEL_MS(5000)), "awake");

    impel_restore_desc desc = going_on();
    desc.on_agent = name_it;
    expect_ok(g, restore_with(g, &saved, desc));
    assert_true(impel_agent_is_alive(g->world, original));
    assert_int_not_equal(g->agent.slot, original.slot);
    assert_int_equal(impel_now(g->world), IMPEL_MS(5400));
    assert_string_equal(advance(g, IMPEL_MS(599)), "Agent");
    assert_string_equal(advance(g, IMPEL_MS(1)), "ann: awake");
    finish(g, "a", IMPEL_SUCCESS);
    expect_tick(g, "ann: goal succeeded");
    assert_int_not_equal(g->goal_end.goal.serial, goal.serial);
}

static void keep_agent(impel_agent_id agent, impel_agent_id *out, void *user)
{
    (void)user;
    *out = agent;
}

static void keep_group(impel_group_id group, const char *name, impel_group_id *out, void *user)
{
    note(user, NULL, name);
    *out = group;
}

static void what_lies_outside_chosen_agents_is_null_or_new_unless_it_is_mapped(game *g)
{
    load_agent(g, "wme Foe { int x; String name; handle body; } BehavingEntity friend;"
                  "initial_tree { with (persistent) sequential { wait 1s;"
                  "    act say(\"\" + (friend != null));"
                  "    if { { GroupMemory (Foe) } } act say(\"foe\"); } }");
    impel_group_id red = create_group(g, "Red");
    impel_named_value friend = {"friend", impel_agent_value(spawn(g, "Agent", NULL))};
    expect_ok(g, impel_agent_set_paused(g->world, g->agent, true));
    expect_ok(g, impel_spawn(g->world,
                             OPTIONS(impel_agent_desc, .group = red, .variables = &friend,
                                     .variable_count = 1),
                             &g->agent));
    tick(g);
    save_latest(g);
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    show_foe(g, impel_group_memory(red));

    expect_ok(g, restore(g, &saved));
    impel_restore_desc mapping = {.map_agent = keep_agent, .map_group = keep_group};
    expect_ok(g, restore_with(g, &saved, mapping));
    assert_string_equal(advance(g, IMPEL_MS(1000)), "Red; false; true; foe");

    expect_ok(g, impel_group_destroy(g->world, red));
    expect_status(g, restore_with(g, &saved, mapping), IMPEL_STALE_ID);
    expect_error_part(g, "the group that the game gave for 'Red' does not exist");
}

static void *destroy_its_group(const impel_restored_agent *agent, void *user)
{
    note(user, NULL, status_name(impel_group_destroy(agent->world, agent->group)));
    return NULL;
}

static void game_learns_of_the_group_that_is_made_for_chosen_agents(game *g)
{
    load_agent(g, "initial_tree { wait; }");
    impel_group_id red = create_group(g, "Red");
    g->agent = enlist(g, red, "ann");
    save_latest(g);
    expect_ok(g, restore_with(g, &saved, (impel_restore_desc){.on_agent = destroy_its_group}));
    expect_log(g, status_name(IMPEL_OK));
    expect_ok(g, impel_group_destroy(g->world, red));
}

#define VENDING \
    "event coin; fsm behavior Machine() { state Idle; } initial_tree { subgoal Machine(); }"
#define ADD_SALE "patch Machine { state Sale { act a(); } Idle -> Sale on coin; }"

static void chosen_agent_brings_its_own_patch(game *g)
{
    start_agent(g, VENDING);
    expect_ok(g, patch_agent(g, ADD_SALE, NULL));
    send_event(g, "coin");
    expect_tick(g, "start a");
    save_latest(g);
    restart(g, (impel_world_desc){0});
    start_agent(g, VENDING);
    impel_agent_id plain = g->agent;
    send_event(g, "coin");
    expect_ok(g, restore_with(g, &saved, (impel_restore_desc){.on_agent = name_it}));
    expect_tick(g, "Agent; ann: start a");
    expect_states(g, "Sale");
    assert_string_equal(states_text(g, plain), "Idle");
}

static void save_of_no_agents_adds_none(game *g)
{
    start_agent(g, TWO_ACTS);
    save_agents(g, OPTIONS(impel_save_desc, .agents = NULL), &saved);
    expect_tick(g, "start a");
    expect_ok(g, restore(g, &saved));
    expect_tick(g, "");
}

/* Under an edited program. */

static void edit_restarts_only_the_behavior_that_it_changed(game *g)
{
    start_agent(g, "int gold = 1; int lost = 2; sequential behavior kept() { act a(); act win(); }"
                   "sequential behavior changed() { mental_act { gold = 5; } act b(); }"
                   "initial_tree { subgoal kept(); subgoal changed(); }");
    expect_tick(g, "start a; start b");
    move_to_agent(g, "int gold = 1; int added = gold + 1; // moved, and with a comment\n"
                     "sequential behavior changed() { act c(); }"
                     "sequential behavior kept() { act a(); act win(); }"
                     "initial_tree { subgoal kept(); subgoal changed(); }");
    expect_log(g, "restarted changed(); ended b");
    expect_variable(g, "gold", "5");
    expect_variable(g, "added", "6");
    expect_tick(g, "start c");
    finish(g, "a", IMPEL_SUCCESS);
    expect_tick(g, "start win");
}

static void goal_that_an_edit_removed_is_reported_and_stale(game *g)
{
    start_agent(g, ERRAND);
    impel_goal_id goal = start_goal(g, "errand", 0);
    tick(g);
    move_to_agent(g, "initial_tree { wait; }");
    expect_log(g, "restarted errand(); ended a");
    expect_status(g, impel_goal_cancel(g->world, goal), IMPEL_STALE_ID);
}

static void patch_goes_on_under_its_id_until_an_edit_breaks_it(game *g)
{
    start_agent(g, VENDING);
    impel_patch_id patch = {0};
    expect_ok(g, patch_entity(g, ADD_SALE, &patch));
    move_to_agent(g, VENDING);
    spawn(g, "Agent", NULL);
    send_event(g, "coin");
    expect_tick(g, "start a");
    move_to_agent(g, "fsm behavior Machine() { state Idle; } initial_tree { subgoal Machine(); }");
    expect_part(take_log(g), "dropped patch");
    expect_part(g->warnings.chars, "coin");
    tick(g);
    expect_states(g, "Idle");
    expect_status(g, impel_patch_revert(g->world, patch), IMPEL_STALE_ID);
}

static void read_user(const impel_call *call, void *user)
{
    (void)user;
    impel_call_return(call, VALUES(impel_int((int32_t)strlen(call->agent_user))));
}

static void function_is_not_called_before_its_agent_has_a_user_pointer(game *g)
{
    start_agent(g, "initial_tree { wait; }");
    save_world(g, &saved);
    restart(g, (impel_world_desc){0});
    expect_ok(g, impel_bind_function(g->world, OPTIONS(impel_function, .name = "length",
                                                       .call = read_user, .thread_safe = true)));
    load_agent(g, "register function int length(); int added = length(); initial_tree { wait; }");
    expect_ok(g, restore_with(g, &saved, (impel_restore_desc){.on_agent = name_it}));
    expect_tick(g, "Agent; ann: fault");
    expect_part(g->message_text.chars, "has no user pointer yet");
}

int main(void)
{
    const game_test tests[] = {
        TEST(act_starts_again_by_default_without_an_abort),
        TEST(act_continues_under_its_slot_and_generation),
        TEST(replaced_act_is_aborted_and_the_restored_one_may_fail),
        TEST(outcome_that_was_waiting_is_in_the_save),
        TEST(saving_delivers_what_the_loop_has_decided),
        TEST(last_callbacks_of_replaced_agents_cannot_reach_the_restored),
        TEST(goal_keeps_its_id),
        TEST(acts_that_were_held_back_start_with_their_arguments),
        TEST(game_maps_handles_and_user_pointers),
        TEST(agent_that_is_destroyed_on_arrival_is_never_heard_of),
        TEST(groups_get_their_ids_back_while_memories_and_layouts_keep_theirs),
        TEST(later_agents_get_the_ids_and_seeds_that_they_would_have),
        TEST(chosen_agent_is_added_and_keeps_the_time_that_it_had_left),
        TEST(what_lies_outside_chosen_agents_is_null_or_new_unless_it_is_mapped),
        TEST(game_learns_of_the_group_that_is_made_for_chosen_agents),
        TEST(chosen_agent_brings_its_own_patch),
        TEST(save_of_no_agents_adds_none),
        TEST(edit_restarts_only_the_behavior_that_it_changed),
        TEST(goal_that_an_edit_removed_is_reported_and_stale),
        TEST(patch_goes_on_under_its_id_until_an_edit_breaks_it),
        TEST(function_is_not_called_before_its_agent_has_a_user_pointer),
    };
    int failures = run_in_each_mode(tests, COUNT_OF(tests));
    free_save(&saved);
    return failures;
}
