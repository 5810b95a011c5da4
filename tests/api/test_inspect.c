/* Read-only copies of trees and memories. */
#include "game.h"

static impel_inspection *inspect(game *g)
{
    impel_inspection *seen = NULL;
    expect_ok(g, impel_inspect(g->world, g->agent, &seen));
    return seen;
}

/* A line for each node, indented by its depth. */
static const char *tree_text(game *g)
{
    static const char *const kinds[] = {"sequential", "parallel", "collection", "goal",
                                        "block",      "if",       "spawngoal",  "act",
                                        "mental_act", "wait",     "succeed",    "fail"};
    static const char *const states[] = {"ready", "running", "waiting", "sleeping", "suspended"};
    impel_inspection *seen = inspect(g);
    clear(&g->answer);
    for (size_t i = 0; i < seen->node_count; i++) {
        const impel_node *node = seen->nodes[i];
        append(&g->answer, "%*s%s '%s' %s\n", (int)node->depth, "", kinds[node->kind], node->name,
               states[node->state]);
    }
    impel_inspection_free(seen);
    return g->answer.chars;
}

static void tree_is_depth_first_with_the_kind_and_state_of_each_node(game *g)
{
    start_agent(g, "conflict patrol b;"
                   "sequential behavior patrol() { act a(); }"
                   "initial_tree { subgoal patrol();"
                   "    with (priority 1) sequential { wait 1ms; parallel { act b(); wait; } }"
                   "    with (persistent) act say(\"\"); if { (true) } wait; }");
    assert_string_equal(tree_text(g), "");
    tick(g);
    tick(g);
    assert_string_equal(tree_text(g), "collection 'initial_tree' running\n"
                                      " goal 'patrol' suspended\n"
                                      "  sequential 'patrol' suspended\n"
                                      "   act 'a' suspended\n"
                                      " block '' running\n"
                                      "  sequential '' running\n"
                                      "   block '' running\n"
                                      "    parallel '' running\n"
                                      "     act 'b' running\n"
                                      "     wait '' waiting\n"
                                      " act 'say' sleeping\n"
                                      " if '' running\n"
                                      "  sequential '' running\n"
                                      "   wait '' waiting\n");
}

static void steps_that_a_spent_budget_left_are_ready(game *g)
{
    restart(g, (impel_world_desc){.step_budget = 1});
    start_agent(g, "sequential behavior go() { wait; } initial_tree {"
                   "    act a(); mental_act {} spawngoal go(); succeed_step; fail_step; }");
    tick(g);
    assert_string_equal(tree_text(g), "collection 'initial_tree' running\n"
                                      " act 'a' running\n"
                                      " mental_act '' ready\n"
                                      " spawngoal 'go' ready\n"
                                      " succeed '' ready\n"
                                      " fail '' ready\n");
}

static void node_has_its_place_priority_act_time_and_variables(game *g)
{
    start_agent(g, "struct Point { int x; int y; }\n"
                   "parallel behavior go(Point to) { specificity 3; String how = \"fast\";\n"
                   "    with (priority_modifier 2, timeout 1s) act a();\n"
                   "    wait 2s; }\n"
                   "initial_tree { with (priority 5, persistent) subgoal go(new Point(1, 2)); }");
    tick(g);
    tick(g);
    impel_inspection *seen = inspect(g);
    assert_string_equal(seen->entity, "Agent");
    assert_int_equal(seen->now, 2 * TICK);
    assert_int_equal(seen->node_count, 5);

    const impel_node *goal = seen->nodes[1];
    assert_string_equal(goal->file, "agent.abl");
    assert_int_equal(goal->line, 5);
    assert_true(goal->is_persistent);
    assert_int_equal(goal->time_left, IMPEL_NEVER);

    const impel_node *behavior = seen->nodes[2];
    assert_int_equal(behavior->line, 2);
    assert_int_equal(behavior->priority, 5);
    assert_int_equal(behavior->specificity, 3);
    assert_int_equal(behavior->variable_count, 3);
    assert_string_equal(behavior->variables[1].name, "to.y");
    assert_int_equal(behavior->variables[1].value.as.i, 2);
    assert_string_equal(behavior->variables[2].value.as.s, "fast");

    const impel_node *act = seen->nodes[3];
    impel_act_id started = act_id(g, "a");
    expect_same_id(act->act, started);
    assert_int_equal(act->priority, 7);
    assert_false(act->is_persistent);
    assert_int_equal(act->time_left, IMPEL_MS(1000) - TICK);
    assert_int_equal(seen->nodes[4]->time_left, IMPEL_MS(2000) - TICK);
    impel_inspection_free(seen);
}

static void start_remembering(game *g)
{
    start_agent(g, "struct Point { int x; int y; } wme Spot { Point at; String name; Spot next; }"
                   "Spot first = new Spot(new Point(1, 2), \"spot \" + 1, null);"
                   "initial_tree { wait; mental_act {"
                   "    BehavingEntity me = BehavingEntity.getBehavingEntity();"
                   "    me.addWME(first); me.addWME(new Spot(new Point(), null, first)); } }");
    tick(g);
}

static void memory_is_oldest_first_with_named_fields_and_serials(game *g)
{
    start_remembering(g);
    impel_inspection *seen = NULL;
    expect_ok(g, impel_inspect_memory(g->world, impel_agent_memory(g->agent), &seen));
    assert_null(seen->entity);
    assert_int_equal(seen->node_count, 0);
    assert_int_equal(seen->wme_count, 2);
    const impel_wme *first = seen->wmes[0];
    assert_string_equal(first->fields[1].name, "at.y");
    assert_null(first->fields[3].value.as.wme);
    assert_int_not_equal(seen->wmes[1]->serial, first->serial);
    assert_int_equal(seen->wmes[1]->fields[3].value.as.wme->serial, first->serial);
    impel_inspection_free(seen);
}

static void copy_outlives_the_world(game *g)
{
    start_remembering(g);
    impel_inspection *seen = inspect(g);
    destroy_world(g);
    assert_string_equal(seen->entity, "Agent");
    assert_string_equal(seen->nodes[0]->file, "agent.abl");
    assert_string_equal(seen->nodes[0]->variables[0].name, "first");
    assert_string_equal(seen->nodes[0]->variables[0].value.as.wme->type, "Spot");
    assert_string_equal(seen->wmes[0]->fields[2].name, "name");
    assert_string_equal(seen->wmes[0]->fields[2].value.as.s, "spot 1");
    impel_inspection_free(seen);
}

static void inspecting_waits_for_the_loop_but_delivers_nothing(game *g)
{
    start_agent(g, "initial_tree { act a(); }");
    expect_ok(g, impel_tick(g->world, TICK));
    expect_part(tree_text(g), "act 'a' running");
    expect_log(g, g->mode == IMPEL_MODE_INLINE ? "start a" : "");
    expect_tick(g, g->mode == IMPEL_MODE_INLINE ? "" : "start a");
}

static void inspect_at_rest(impel_world *world, void *user)
{
    impel_inspection *seen = NULL;
    if (impel_inspect(world, ((game *)user)->agent, &seen) == IMPEL_OK) {
        note(user, NULL, seen->node_count > 0 ? seen->nodes[seen->node_count - 1]->name : "none");
    }
    impel_inspection_free(seen);
}

static void rest_callback_follows_each_delivery_until_it_is_removed(game *g)
{
    start_agent(g, "initial_tree { sequential { act win(); act a(); } }");
    expect_ok(g, impel_on_rest(g->world, inspect_at_rest, g));
    expect_tick(g, "start win; win");
    expect_tick(g, "start a; a");
    expect_tick(g, "a");
    expect_ok(g, impel_on_rest(g->world, NULL, NULL));
    expect_tick(g, "");
}

int main(void)
{
    const game_test tests[] = {
        TEST(tree_is_depth_first_with_the_kind_and_state_of_each_node),
        TEST(steps_that_a_spent_budget_left_are_ready),
        TEST(node_has_its_place_priority_act_time_and_variables),
        TEST(memory_is_oldest_first_with_named_fields_and_serials),
        TEST(copy_outlives_the_world),
        TEST(inspecting_waits_for_the_loop_but_delivers_nothing),
        TEST(rest_callback_follows_each_delivery_until_it_is_removed),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
