/* What each kind of edit does to running agents. */
#include "edits.h"

#include <sched.h>

#define WORK "sequential behavior work() { act a(); act b(); }"
#define PLAY "sequential behavior play() { act c(); }"
#define TREE "initial_tree { subgoal work(); subgoal play(); }"

static void unchanged_behaviors_go_on_wherever_they_have_moved(game *g)
{
    start_agent(g, WORK PLAY TREE);
    expect_tick(g, "start a; start c");
    expect_reload(g, "register act first(int) with Hold;\n" TREE "/* moved */" PLAY "\n\n" WORK,
                  "reloaded");
    expect_tick(g, "");
    assert_true(impel_act_is_running(g->world, act_id(g, "a")));
    finish(g, "a", IMPEL_SUCCESS);
    expect_tick(g, "start b");
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    expect_log(g, "abort c; abort b");
}

static void identical_source_delivers_nothing_and_keeps_snapshots(game *g)
{
    start_agent(g, "sequential behavior unused() { wait; wait; }" WORK PLAY TREE);
    expect_ok(g, impel_tick(g->world, TICK));
    take_log(g);
    impel_snapshot *before = NULL;
    expect_ok(g, impel_snapshot_create(g->world, &before));
    expect_ok(g, impel_snapshot_take(g->world, before));
    clear(&g->warnings);
    expect_reload(g, "sequential behavior unused() { wait; wait; }" WORK PLAY TREE, "unchanged");
    expect_ok(g, impel_reload(g->world, g->program, NULL, 0));
    assert_string_equal(g->warnings.chars, "");
    expect_ok(g, impel_rollback(g->world, before));
    expect_ok(g, try_reload_agent(g, PLAY WORK TREE));
    expect_status(g, impel_rollback(g->world, before), IMPEL_STALE_ID);
}

static void changed_behavior_is_aborted_once_and_its_goal_chooses_again(game *g)
{
    load_agent(g, "sequential behavior work() { on_exit { System.out.println(\"old exit\"); }"
                  "    act a(); }" PLAY TREE);
    spawn(g, "Agent", "ann");
    expect_tick(g, "ann: start a; ann: start c");
    expect_reload(g, "sequential behavior work() { act b(); }" PLAY TREE,
                  "ann: abort a; ann: old exit; reloaded, restarting ann's work()");
    expect_tick(g, "ann: start b");
    expect_tick(g, "");
}

static void behaviors_above_a_changed_one_keep_their_place(game *g)
{
#define OUTER                                                                      \
    "sequential behavior outer() { int n = 7; act say(\"once\"); subgoal inner();" \
    "    act say(\"n is \" + n); } initial_tree { subgoal outer(); }"
    start_agent(g, OUTER "sequential behavior inner() { act a(); }");
    expect_tick(g, "once; start a");
    expect_reload(g, OUTER "sequential behavior inner() { act say(\"new\"); }",
                  "abort a; reloaded, restarting inner()");
    expect_tick(g, "new; n is 7");
}

static void new_behavior_waits_for_the_next_choice(game *g)
{
#define LOOP \
    "sequential behavior work() { act a(); } initial_tree { with (persistent) subgoal work(); }"
    start_agent(g, LOOP);
    expect_tick(g, "start a");
    expect_reload(g, LOOP "sequential behavior work() { specificity 9; act b(); }", "reloaded");
    expect_tick(g, "");
    finish(g, "a", IMPEL_SUCCESS);
    expect_tick(g, "start b");
}

static void changed_constants_and_functions_take_effect_without_a_restart(game *g)
{
#define TUNED                                                                                   \
    "int level = 5; sequential behavior work() { with (success_test { (level > LIMIT) }) wait;" \
    "    act say(word()); }" PLAY TREE
    start_agent(g, "const int LIMIT = 9; String word() { return \"old\"; }" TUNED);
    expect_tick(g, "start c");
    expect_reload(g, "const int LIMIT = 3; String word() { return \"new\"; }" TUNED, "reloaded");
    expect_tick(g, "new");
}

static void goal_that_found_no_behavior_tries_the_edited_ones(game *g)
{
#define PICKY "wme Fact { int n; } initial_tree { with (persistent) subgoal work(); }"
    start_agent(g, PICKY "sequential behavior work() { precondition { (Fact n == 1) } act a(); }");
    tick(g);
    expect_tick(g, "");
    expect_reload(g, PICKY "sequential behavior work() { act a(); }", "reloaded");
    expect_tick(g, "start a");
}

static void paused_agent_stays_paused(game *g)
{
    start_agent(g, WORK PLAY TREE);
    tick(g);
    expect_ok(g, impel_agent_set_paused(g->world, g->agent, true));
    expect_reload(g, "sequential behavior work() { act b(); }" PLAY TREE,
                  "abort a; reloaded, restarting work()");
    expect_tick(g, "");
    expect_ok(g, impel_agent_set_paused(g->world, g->agent, false));
    expect_tick(g, "start b");
}

static void spawned_goal_outlives_an_edit_of_its_spawner_if_its_step_does(game *g)
{
#define BOSS "initial_tree { subgoal boss(); }" PLAY
    start_agent(g, BOSS "sequential behavior boss() { spawngoal play(); }");
    expect_tick(g, "start c");
    expect_reload(g, BOSS "sequential behavior boss() { act a(); spawngoal play(); }", "reloaded");
    expect_tick(g, "");
    expect_reload(g, BOSS "sequential behavior boss() { act a(); }",
                  "abort c; reloaded, restarting play()");
}

static void wait_keeps_the_time_that_it_has_left(game *g)
{
#define SLEEPER "sequential behavior work() { wait 1s; act a(); }"
    start_agent(g, SLEEPER PLAY TREE);
    advance(g, 0);
    advance(g, IMPEL_MS(400));
    expect_reload(g, PLAY SLEEPER TREE, "reloaded");
    assert_string_equal(advance(g, IMPEL_MS(599)), "");
    assert_string_equal(advance(g, IMPEL_MS(1)), "start a");
}

static void changed_initial_tree_starts_afresh(game *g)
{
    start_agent(g, WORK PLAY "initial_tree { subgoal work(); }");
    expect_tick(g, "start a");
    expect_ok(g, try_reload_agent(g, WORK PLAY "initial_tree { subgoal play(); }"));
    expect_log(g, "abort a");
    expect_tick(g, "start c");
}

static void variables_are_kept_by_name_and_type(game *g)
{
#define COUNTER "initial_tree { mental_act { kept += 10; } }"
    start_agent(g, "int gone = 1; int retyped = 2; int kept = 3;" COUNTER);
    tick(g);
    expect_reload(g, "int kept = 0; String retyped = \"fresh\"; int added = kept + 1;" COUNTER,
                  "reloaded");
    expect_variable(g, "kept", "13");
    expect_variable(g, "retyped", "fresh");
    expect_variable(g, "added", "14");
}

typedef struct enemy {
    int32_t id, hp;
} enemy;

#define IDLE "initial_tree { wait; }"

static void layouts_and_wmes_are_fitted_by_name(game *g)
{
    start_agent(g, "wme Enemy { key int id; int hp; }" IDLE);
    impel_layout_id layout = plain_layout(g, "Enemy", sizeof(enemy));
    impel_memory_id board = named_memory(g, "Board");
    expect_ok(g, impel_wme_put(g->world, board, layout, &(enemy){1, 10}));
    tick(g);
    expect_ok(g, impel_wme_put(g->world, board, layout, &(enemy){2, 20})); /* still pending */
    expect_reload(g, "wme Enemy { long armor = 5; int hp; key int id; }" IDLE, "reloaded");
    expect_ok(g, impel_wme_put(g->world, board, layout, &(enemy){1, 11}));
    tick(g);
    expect_wmes(g, board, "Enemy(5, 11, 1); Enemy(5, 20, 2)");
}

static void wmes_lose_what_their_types_have_lost(game *g)
{
    start_agent(g, "wme Note { int kept; int retyped; int gone; } wme Old { int n; }"
                   "sequential behavior write() { mental_act {"
                   "    BehavingEntity.getBehavingEntity().addWME(new Note(1, 2, 3));"
                   "    BehavingEntity.getBehavingEntity().addWME(new Old(4)); } }" IDLE);
    start_goal(g, "write", 0);
    expect_tick(g, "goal succeeded");
    expect_reload(g, "wme Note { long retyped = 9; int kept; }" IDLE, "reloaded");
    expect_own_wmes(g, "Note(9, 1)");
}

static void sense_enemy(const impel_sensing *sensing, void *user)
{
    *(impel_time *)user = sensing->previous;
    impel_report(sensing, &(enemy){1, 10}, sizeof(enemy));
}

static void bind_eyes(game *g, impel_time *previous)
{
    expect_ok(g, impel_bind_sensor(g->world, OPTIONS(impel_sensor, .name = "Eyes",
                                                     .sense = sense_enemy, .user = previous)));
}

static void sensor_keeps_its_struct_even_for_later_agents(game *g)
{
    impel_time previous = 0;
    bind_eyes(g, &previous);
    start_agent(g, "wme Enemy { key int id; int hp; } register wme Enemy with Eyes;" IDLE);
    tick(g);
    expect_reload(g, "wme Enemy { int hp; key int id; } register wme Enemy with Eyes;" IDLE,
                  "reloaded");
    expect_reload(g, "wme Enemy { int hp; int x; key int id; } register wme Enemy with Eyes;" IDLE,
                  "reloaded");
    tick(g);
    assert_int_equal(previous, TICK);
    expect_own_wmes(g, "Enemy(10, 0, 1)");
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    spawn(g, "Agent", NULL);
    tick(g);
    expect_own_wmes(g, "Enemy(10, 0, 1)");
}

static void registrations_come_and_go(game *g)
{
#define ENEMY "wme Enemy { key int id; int hp; }"
    impel_time previous = 0;
    bind_eyes(g, &previous);
    start_agent(g, ENEMY IDLE);
    tick(g);
    expect_reload(g, ENEMY "register wme Enemy with Eyes;" IDLE, "reloaded");
    tick(g);
    expect_own_wmes(g, "Enemy(1, 10)");
    expect_reload(g, ENEMY "register wme Enemy in Board with Eyes;" IDLE, "reloaded");
    tick(g);
    expect_reload(g,
                  "wme Enemy { int hp; key int id; } register wme Enemy in Board with Eyes;" IDLE,
                  "reloaded");
    tick(g);
    assert_int_equal(previous, 3 * TICK);
    expect_wmes(g, named_memory(g, "Board"), "Enemy(10, 1)");
    expect_status(g, impel_unbind_sensor(g->world, "Eyes"), IMPEL_IN_USE);
    expect_reload(g, ENEMY IDLE, "reloaded");
    expect_ok(g, impel_unbind_sensor(g->world, "Eyes"));
    expect_tick(g, "");
}

static void games_goals_go_on_or_are_cancelled(game *g)
{
    start_agent(g, WORK PLAY IDLE);
    start_goal(g, "work", 1);
    start_goal(g, "play", 0);
    expect_tick(g, "start a; start c");
    expect_reload(
        g, "sequential behavior work() { act b(); }" IDLE,
        "abort a; goal cancelled; abort c; reloaded, restarting work(), restarting play()");
    expect_tick(g, "start b");
    finish(g, "b", IMPEL_SUCCESS);
    expect_tick(g, "goal succeeded");
}

static void act_that_gets_another_actuator_starts_again(game *g)
{
#define GO "sequential behavior work() { act go(); } initial_tree { subgoal work(); }"
    start_agent(g, "register act go() with Hold;" GO);
    expect_tick(g, "start go");
    expect_ok(g, try_reload_agent(g, "register act go() with Linger;" GO));
    expect_log(g, "abort go");
    expect_tick(g, "start go");
    expect_tick(g, "");
}

static void act_still_waits_for_one_that_the_reload_aborted(game *g)
{
#define WORKER "initial_tree { subgoal work(); }"
    start_agent(g, "conflict fade a; sequential behavior work() { act fade(); }" WORKER);
    expect_tick(g, "start fade");
    expect_reload(g,
                  "conflict b c; conflict fade a; sequential behavior work() { act a(); }" WORKER,
                  "abort fade; reloaded, restarting work()");
    expect_tick(g, "");
    expect_reload(g,
                  "register act first() with Hold; conflict fade a;"
                  "sequential behavior work() { act a(); }" WORKER,
                  "reloaded");
    finish(g, "fade", IMPEL_FAILURE);
    expect_tick(g, "start a");
}

#define MACHINE(body) \
    "event go; fsm behavior Machine() { " body " } initial_tree { subgoal Machine(); }"

static void changed_chart_leaves_its_states_as_they_were_written(game *g)
{
    start_agent(
        g, "register act bye(String) with Say;" MACHINE(
               "state Idle; state Busy { on_exit { act bye(\"bye\"); } } Idle -> Busy on go;"));
    send_event(g, "go");
    tick(g);
    expect_ok(g, impel_on_state(g->world, log_state, g));
    expect_reload(g, MACHINE("state Only;"), "bye; -Busy; reloaded, restarting Machine()");
    expect_tick(g, "+Only");
}

static void abilities_end_once_whatever_becomes_of_their_chart(game *g)
{
    start_agent(g, PLAY MACHINE("state Idle { ability play; }"));
    tick(g);
    expect_ok(g, invoke(g, "play"));
    expect_tick(g, "start c");
    expect_reload(g, MACHINE("state Idle { ability play; }") PLAY, "reloaded");
    expect_abilities(g, "play*");
    expect_ok(g, try_reload_agent(g, PLAY MACHINE("state Other { ability go; on go; }")));
    expect_part(g->log.chars, "abort c; goal cancelled");
    take_log(g);
    expect_tick(g, "");
    expect_ok(g, invoke(g, "go"));
    expect_reload(g, IDLE, "reloaded, restarting initial_tree");
    expect_tick(g, "goal failed");
}

static void patches_go_on_under_their_ids(game *g)
{
    start_agent(g, MACHINE("state Idle;"));
    impel_agent_id plain = g->agent;
    spawn(g, "Agent", NULL);
    impel_patch_id shared;
    impel_patch_id own;
    expect_ok(g, patch_entity(g, "patch Machine { state Busy; Idle -> Busy on go; }", &shared));
    expect_ok(g, patch_agent(g, "patch Machine { state Own; Busy -> Own; }", &own));
    send_event(g, "go");
    tick(g);
    expect_reload(g, PLAY MACHINE("state Idle;"), "reloaded");
    expect_states(g, "Own");
    expect_status(g, impel_patch_revert(g->world, shared), IMPEL_IN_USE);
    expect_ok(g, impel_patch_revert(g->world, own));
    expect_ok(g, impel_patch_revert(g->world, shared));
    tick(g);
    expect_states(g, "Idle");
    assert_string_equal(states_text(g, plain), "Idle");
}

static void patch_that_no_longer_fits_is_left_off(game *g)
{
    load_agent(g, PLAY MACHINE("state Idle; state Spare;"));
    impel_patch_id fits;
    impel_patch_id misfit;
    spawn(g, "Agent", "ann");
    expect_ok(g, patch_entity(g, "patch Machine { state Busy { subgoal play(); } }", NULL));
    expect_ok(g, patch_agent(g, "patch Machine { Idle -> Spare on go; }", &misfit));
    expect_ok(g, patch_entity(g, "patch Machine { state New; Idle -> New on go; }", &fits));
    tick(g);
    expect_reload(g, MACHINE("state Idle;"),
                  "reloaded, dropping patch, dropping ann's patch, restarting ann's Machine()");
    expect_part(g->message_text.chars, "'play'");
    expect_part(g->message_text.chars, "'Spare'");
    expect_status(g, impel_patch_revert(g->world, misfit), IMPEL_STALE_ID);
    tick(g);
    send_event(g, "go");
    tick(g);
    expect_states(g, "New");
    spawn(g, "Agent", NULL);
    send_event(g, "go");
    tick(g);
    expect_states(g, "New");
    expect_ok(g, impel_patch_revert(g->world, fits));
}

static void teams_and_groups_go_on(game *g)
{
#define TEAM                                                                        \
    "joint sequential behavior lift() { teammembers Left Right; subgoal heave(); }" \
    "sequential behavior lead() { joint subgoal lift(); act say(\"done\"); }" IDLE
    load_agent(g, TEAM "sequential behavior heave() { act a(); }");
    impel_group_id pair = create_group(g, "Pair");
    enlist(g, pair, "Right");
    enlist(g, pair, "Left");
    start_goal(g, "lead", 0);
    for (int i = 0; i < 4; i++) {
        tick(g);
    }
    expect_reload(g, "sequential behavior heave() { act win(); }" TEAM,
                  "Right: abort a; Left: abort a; reloaded, restarting Right's heave(), "
                  "restarting Left's heave()");
    text log = {0};
    for (int i = 0; i < 6; i++) {
        append(&log, "%s", tick(g));
    }
    expect_part(log.chars, "Left: done; Left: goal succeeded");
    expect_ok(g, impel_group_destroy(g->world, pair));
}

static void other_programs_are_left_alone(game *g)
{
    load(g, "behaving_entity Other {" STOCK_ACTS WORK "initial_tree { subgoal work(); } }");
    spawn(g, "Other", "bob");
    load(g, "behaving_entity Unused { initial_tree { wait; } }");
    expect_tick(g, "bob: start a");
    expect_reload(g, PLAY "initial_tree { subgoal play(); }", "reloaded");
    assert_string_equal(impel_program_entity(g->world, g->program, 0), "Agent");
    expect_status(g, impel_spawn(g->world, OPTIONS(impel_agent_desc, .entity = "Unused"), NULL),
                  IMPEL_NOT_FOUND);
    spawn(g, "Agent", NULL);
    finish(g, "bob: a", IMPEL_SUCCESS);
    expect_tick(g, "bob: start b; start c");
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    expect_ok(g, impel_unload(g->world, g->program));
}

static void replace_the_agent(game *g)
{
    impel_agent_destroy(g->world, g->agent);
    impel_spawn(g->world, NULL, &g->agent);
    note(g, NULL, status_name(try_reload_agent(g, IDLE)));
}

static void callbacks_of_a_reload_may_change_the_world(game *g)
{
    start_agent(g, WORK PLAY TREE);
    tick(g);
    when(g, "abort a", replace_the_agent);
    expect_reload(
        g, "register act first() with Finish; sequential behavior work() { act b(); }" PLAY TREE,
        "abort a; abort c; IMPEL_IN_CALLBACK; reloaded, restarting work()");
    expect_tick(g, "start b; start c");
}

static void files_are_read_again_but_text_stays(game *g)
{
    impel_source files[] = {{"words.abl", "const String WORD = \"old\";", 0}, {0}};
    restart_with_files(g, files);
    load(g, "include \"words.abl\"; behaving_entity Agent {" STOCK_ACTS
            "sequential behavior talk() { act say(WORD); wait 1ms; }"
            "initial_tree { with (persistent) subgoal talk(); } }");
    spawn(g, "Agent", NULL);
    expect_tick(g, "old");
    files[0].text = "const String WORD = \"new\";";
    expect_ok(g, impel_reload(g->world, g->program, NULL, 0));
    expect_tick(g, "new");
}

enum { PINGS = 300 };

static void *send_pings(void *user)
{
    const game *g = user;
    for (int i = 0; i < PINGS; i++) {
        impel_send(g->world, g->agent, "go", NULL, 0);
        sched_yield();
    }
    return NULL;
}

static void events_from_another_thread_are_not_lost(game *g)
{
#define LISTENER "int heard;" MACHINE("state Idle { on go do { heard++; } }")
    skip_unless(IMPEL_WITH_LIBUV);
    start_agent(g, LISTENER);
    tick(g);
    pthread_t sender;
    assert_int_equal(pthread_create(&sender, NULL, send_pings, g), 0);
    int reloads = 0;
    for (int round = 0; round < 20; round++) {
        reloads += try_reload_agent(g, round % 2 ? LISTENER : PLAY LISTENER) == IMPEL_OK;
    }
    assert_int_equal(pthread_join(sender, NULL), 0);
    assert_int_equal(reloads, 20);
    tick(g);
    expect_variable(g, "heard", "300");
}

static void reloading_over_and_over_takes_no_more_memory(game *g)
{
    start_agent(g, WORK PLAY TREE);
    size_t settled = 0;
    for (int round = 0; round < 40; round++) {
        expect_ok(g, try_reload_agent(g, round % 2 ? ENEMY WORK PLAY TREE
                                                   : "wme Enemy { int x; }" PLAY TREE
                                                     "sequential behavior work() { act b(); }"));
        tick(g);
        settled = round == 9 ? heap_bytes(&g->heap) : settled;
    }
    assert_int_equal(heap_bytes(&g->heap), settled);
}

static void goal_that_a_behavior_spawned_outlives_a_new_initial_tree(game *g)
{
#define QUEST                                                                     \
    WORK PLAY "boolean met; sequential behavior meet() { precondition { (!met) }" \
              "mental_act { met = true; } spawngoal work(); }"
    start_agent(g, QUEST "initial_tree { subgoal meet(); spawngoal play(); }");
    expect_tick(g, "start a; start c");
    expect_ok(
        g, try_reload_agent(g, QUEST "initial_tree { subgoal meet(); spawngoal play(); wait; }"));
    take_log(g);
    expect_tick(g, "start c");
    finish(g, "a", IMPEL_SUCCESS);
    expect_tick(g, "start b");
}

static void behavior_whose_variable_changes_type_starts_again(game *g)
{
#define READER \
    "sequential behavior read(Point at) { act a(); } initial_tree { subgoal read(new Point(7)); }"
    start_agent(g, "struct Point { int x; }" READER);
    expect_tick(g, "start a");
    expect_reload(g, "struct Point { long x; }" READER,
                  "abort a; reloaded, restarting read(Point)");
    expect_tick(g, "start a");
}

int main(void)
{
    const game_test tests[] = {
        TEST(unchanged_behaviors_go_on_wherever_they_have_moved),
        TEST(identical_source_delivers_nothing_and_keeps_snapshots),
        TEST(changed_behavior_is_aborted_once_and_its_goal_chooses_again),
        TEST(behaviors_above_a_changed_one_keep_their_place),
        TEST(new_behavior_waits_for_the_next_choice),
        TEST(changed_constants_and_functions_take_effect_without_a_restart),
        TEST(goal_that_found_no_behavior_tries_the_edited_ones),
        TEST(paused_agent_stays_paused),
        TEST(spawned_goal_outlives_an_edit_of_its_spawner_if_its_step_does),
        TEST(wait_keeps_the_time_that_it_has_left),
        TEST(changed_initial_tree_starts_afresh),
        TEST(behavior_whose_variable_changes_type_starts_again),
        TEST(goal_that_a_behavior_spawned_outlives_a_new_initial_tree),
        TEST(variables_are_kept_by_name_and_type),
        TEST(layouts_and_wmes_are_fitted_by_name),
        TEST(wmes_lose_what_their_types_have_lost),
        TEST(sensor_keeps_its_struct_even_for_later_agents),
        TEST(registrations_come_and_go),
        TEST(games_goals_go_on_or_are_cancelled),
        TEST(act_that_gets_another_actuator_starts_again),
        TEST(act_still_waits_for_one_that_the_reload_aborted),
        TEST(changed_chart_leaves_its_states_as_they_were_written),
        TEST(abilities_end_once_whatever_becomes_of_their_chart),
        TEST(patches_go_on_under_their_ids),
        TEST(patch_that_no_longer_fits_is_left_off),
        TEST(teams_and_groups_go_on),
        TEST(other_programs_are_left_alone),
        TEST(callbacks_of_a_reload_may_change_the_world),
        TEST(files_are_read_again_but_text_stays),
        TEST(events_from_another_thread_are_not_lost),
        TEST(reloading_over_and_over_takes_no_more_memory),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
