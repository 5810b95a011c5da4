/* Groups, roles and commanders, as the game arranges them. */
#include "charts.h"

static void load_soldiers(game *g)
{
    load_agent(g, "event Go {} event Done {} wme Flag { int n; }"
                  "sequential behavior tell() { act say(Group.role() + \" of \" + Group.size()); }"
                  "sequential behavior lead() { mental_act { Group.order(new Go()); } }"
                  "sequential behavior shout() { mental_act { Group.broadcast(new Done()); } }"
                  "sequential behavior look() { precondition { GroupMemory (Flag n::n) } act "
                  "say(\"flag \" + n); }"
                  "initial_tree {"
                  "    with (persistent) sequential { with (success_test { (Go) }) wait;"
                  "        act say(\"go\"); mental_act { Group.report(new Done()); } }"
                  "    with (persistent) sequential { with (success_test { (Done) }) wait; act "
                  "say(\"done\"); } }");
}

/* What comes of a goal in two ticks. */
static const char *pursue(game *g, impel_agent_id agent, const char *goal)
{
    tick(g);
    expect_ok(g, impel_goal_start(g->world, agent, OPTIONS(impel_goal_desc, .name = goal), NULL));
    expect_ok(g, impel_tick(g->world, TICK));
    expect_ok(g, impel_sync(g->world));
    return tick(g);
}

#define expect_pursuit(g, agent, goal, log) assert_string_equal(pursue(g, agent, goal), log)

static void agent_has_a_group_and_a_role_that_can_change(game *g)
{
    load_soldiers(g);
    impel_agent_id loner = spawn(g, "Agent", NULL);
    impel_group_id squad = create_group(g, NULL);
    impel_agent_id medic = enlist(g, squad, "Medic");
    enlist(g, squad, "Gunner");
    expect_pursuit(g, loner, "tell", "Agent of 1");
    expect_pursuit(g, medic, "tell", "Medic: Medic of 2");
    expect_ok(g, impel_agent_set_group(g->world, loner, squad, "Scout"));
    expect_pursuit(g, loner, "tell", "Scout of 3");
    expect_ok(g, impel_agent_set_group(g->world, loner, (impel_group_id){0}, NULL));
    expect_pursuit(g, loner, "tell", "Agent of 1");
    expect_ok(g, impel_group_destroy(g->world, squad));
    expect_pursuit(g, medic, "tell", "Medic: Medic of 3");
}

static void broadcast_to_a_group_reaches_its_other_members_alone(game *g)
{
    load_soldiers(g);
    impel_agent_id ann = spawn(g, "Agent", "ann");
    spawn(g, "Agent", "bob");
    impel_group_id squad = create_group(g, NULL);
    impel_agent_id medic = enlist(g, squad, "Medic");
    enlist(g, squad, "Gunner");
    enlist(g, squad, "Scout");
    enlist(g, create_group(g, NULL), "Stranger");
    expect_pursuit(g, medic, "shout", "Gunner: done; Scout: done");
    expect_pursuit(g, ann, "shout", "bob: done");
}

static void each_group_has_its_own_memory(game *g)
{
    load_soldiers(g);
    impel_layout_id flags = plain_layout(g, "Flag", sizeof(int32_t));
    impel_group_id red = create_group(g, "Red");
    impel_group_id blue = create_group(g, NULL);
    expect_ok(g, impel_wme_add(g->world, named_memory(g, "Red"), flags, &(int32_t){1}));
    expect_ok(g, impel_wme_add(g->world, impel_group_memory(blue), flags, &(int32_t){2}));
    expect_pursuit(g, enlist(g, red, NULL), "look", "flag 1");
    expect_ok(g, impel_agent_set_group(g->world, g->agent, blue, NULL));
    expect_pursuit(g, g->agent, "look", "flag 2");
    expect_wmes(g, impel_group_memory(red), "Flag(1)");

    expect_status(g, impel_memory_destroy(g->world, impel_group_memory(red)), IMPEL_INVALID);
    expect_ok(g, impel_group_destroy(g->world, red));
    expect_status(g, impel_wme_clear(g->world, impel_group_memory(red), flags), IMPEL_STALE_ID);
    expect_pursuit(g, enlist(g, create_group(g, "Red"), NULL), "look", "");
}

static void subordinates_outlive_their_commander_and_can_be_reassigned(game *g)
{
    load_soldiers(g);
    impel_group_id squad = create_group(g, NULL);
    impel_agent_id captain = spawn(g, "Agent", "captain");
    impel_agent_id sergeant = enlist(g, squad, "Sergeant");
    enlist(g, squad, "Medic");
    expect_ok(g, impel_group_set_commander(g->world, squad, captain));
    expect_pursuit(g, captain, "lead", "Sergeant: go; Medic: go; captain: done; captain: done");
    expect_ok(g, impel_agent_destroy(g->world, captain));
    expect_pursuit(g, sergeant, "lead", "");
    expect_ok(g, impel_group_set_commander(g->world, squad, sergeant));
    expect_pursuit(g, sergeant, "lead", "Medic: go; Sergeant: done");
    expect_ok(g, impel_group_set_commander(g->world, squad, (impel_agent_id){0}));
    expect_pursuit(g, sergeant, "lead", "");
}

static void bad_groups_and_roles_are_refused(game *g)
{
    load_soldiers(g);
    impel_world *world = g->world;
    impel_group_id gone = create_group(g, "Group#1");
    impel_group_id squad = create_group(g, NULL);
    impel_memory_id level = named_memory(g, "Level");
    impel_agent_id agent = enlist(g, squad, NULL);
    expect_status(g, impel_group_create(world, "Group#1", &gone), IMPEL_IN_USE);
    expect_status(g, impel_group_create(world, "Level", &gone), IMPEL_IN_USE);
    expect_status(g, impel_group_create(world, "", &gone), IMPEL_INVALID);
    expect_status(g, impel_group_create(world, NULL, NULL), IMPEL_INVALID);
    expect_ok(g, impel_group_destroy(world, gone));
    expect_status(g, impel_group_destroy(world, gone), IMPEL_STALE_ID);
    expect_status(g, impel_group_destroy(world, (impel_group_id){0}), IMPEL_STALE_ID);
    expect_status(g, impel_group_destroy(world, (impel_group_id){level.slot, level.generation}),
                  IMPEL_STALE_ID);
    expect_status(g, impel_group_set_commander(world, gone, agent), IMPEL_STALE_ID);
    expect_error_part(g, "was it destroyed?");
    expect_status(g, impel_group_set_commander(world, (impel_group_id){0}, agent), IMPEL_STALE_ID);
    expect_error_part(g, "the world's own group");
    expect_status(g, impel_group_set_commander(world, squad, (impel_agent_id){9, 9}),
                  IMPEL_STALE_ID);
    expect_status(g, impel_agent_set_group(world, agent, gone, NULL), IMPEL_STALE_ID);
    expect_status(g, impel_agent_set_group(world, agent, squad, ""), IMPEL_INVALID);
    expect_status(g, impel_spawn(world, OPTIONS(impel_agent_desc, .group = gone), NULL),
                  IMPEL_STALE_ID);
    expect_status(g, impel_spawn(world, OPTIONS(impel_agent_desc, .role = "caf\xE9"), NULL),
                  IMPEL_INVALID);
    assert_int_equal(impel_group_destroy(NULL, squad), IMPEL_INVALID);
    expect_pursuit(g, agent, "tell", "Agent of 1");
}

static void squads_of_one_program_are_teams_apart(game *g)
{
    load_agent(g, "joint sequential behavior carry() { teammembers Front Back; act a(); }"
                  "sequential behavior lead() { joint subgoal carry(); } initial_tree { wait; }");
    impel_group_id other = create_group(g, NULL);
    impel_group_id crew = create_group(g, NULL);
    enlist(g, other, "Back");
    enlist(g, crew, "Front");
    start_goal(g, "lead", 0);
    expect_tick(g, "Front: goal failed");

    start_goal(g, "lead", 0);
    impel_agent_id back = enlist(g, crew, "Back");
    expect_tick(g, "Front: start a; Back: start a");
    expect_ok(g, impel_agent_set_group(g->world, back, other, "Back"));
    const char *log = tick(g);
    expect_part(log, "Back: abort a");
    expect_part(log, "Front: abort a");
    expect_part(log, "Front: goal failed");
}

int main(void)
{
    const game_test tests[] = {
        TEST(agent_has_a_group_and_a_role_that_can_change),
        TEST(broadcast_to_a_group_reaches_its_other_members_alone),
        TEST(each_group_has_its_own_memory),
        TEST(subordinates_outlive_their_commander_and_can_be_reassigned),
        TEST(bad_groups_and_roles_are_refused),
        TEST(squads_of_one_program_are_teams_apart),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
