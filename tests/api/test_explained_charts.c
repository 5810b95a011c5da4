/* Charts and teams, as inspection and explanations show them. */
#include "game.h"

/* A line for each node, indented by its depth. */
static const char *outline_text(game *g)
{
    impel_inspection *seen = NULL;
    expect_ok(g, impel_inspect(g->world, g->agent, &seen));
    clear(&g->answer);
    for (size_t i = 1; i < seen->node_count; i++) {
        const impel_node *node = seen->nodes[i];
        append(&g->answer, "%*s%s%s%s", (int)node->depth - 1, "",
               node->kind == IMPEL_NODE_CHART   ? "chart "
               : node->kind == IMPEL_NODE_STATE ? "state "
                                                : "",
               node->name, node->is_parallel ? ", parallel" : "");
        if (node->kind == IMPEL_NODE_STATE && node->time_left != IMPEL_NEVER) {
            append(&g->answer, ", %d ms", (int)(node->time_left / IMPEL_MS(1)));
        }
        for (size_t j = 0; j < node->team_size; j++) {
            append(&g->answer, ", %s%s", node->team[j]->role,
                   node->team[j]->is_done ? " done" : "");
        }
        append(&g->answer, "\n");
    }
    impel_inspection_free(seen);
    return g->answer.chars;
}

static void states_nest_with_their_bodies_under_them(game *g)
{
    start_agent(g, "fsm behavior inner() { state Deep { act b(); } }"
                   "fsm behavior outer() {"
                   "    ability c;"
                   "    parallel state Both {"
                   "        state Left { act a(); state One { -> Two after 1s; } state Two; }"
                   "        state Right { subgoal inner(); }"
                   "    }"
                   "}"
                   "initial_tree { subgoal outer(); }");
    tick(g);
    expect_ok(
        g, impel_ability_invoke(g->world, g->agent, OPTIONS(impel_goal_desc, .name = "c"), NULL));
    tick(g);
    assert_string_equal(outline_text(g), "outer\n"
                                         " chart outer\n"
                                         "  state Both, parallel\n"
                                         "   state Left\n"
                                         "    a\n"
                                         "    state One, 984 ms\n"
                                         "   state Right\n"
                                         "    inner\n"
                                         "     chart inner\n"
                                         "      state Deep\n"
                                         "       b\n"
                                         "  c\n");
}

static impel_agent_id spawn_as(game *g, impel_group_id group, char *role)
{
    expect_ok(g, impel_spawn(g->world,
                             OPTIONS(impel_agent_desc, .user = role, .group = group, .role = role),
                             &g->agent));
    return g->agent;
}

static void joint_goal_has_its_team_and_agent_its_group(game *g)
{
    static char front[] = "Front";
    static char back[] = "Back";
    load_agent(g, "joint sequential behavior carry() { teammembers Front Back; act a(); }"
                  "initial_tree { if { (Group.role() == \"Front\") }"
                  "    with (team_needed_for_success) joint subgoal carry(); wait; }");
    impel_group_id crew;
    expect_ok(g, impel_group_create(g->world, "crew", &crew));
    impel_agent_id leader = spawn_as(g, crew, front);
    spawn_as(g, crew, back);
    expect_ok(g, impel_group_set_commander(g->world, crew, leader));
    tick(g);
    finish(g, "Front: a", IMPEL_SUCCESS);
    tick(g);
    expect_part(outline_text(g), "carry, Front done, Back\n carry\n  a\n");

    impel_inspection *seen = NULL;
    expect_ok(g, impel_inspect(g->world, g->agent, &seen));
    assert_string_equal(seen->group, "crew");
    assert_string_equal(seen->role, "Back");
    expect_same_id(seen->commander, leader);
    impel_inspection_free(seen);
}

static void count_call(const impel_call *call, void *user)
{
    impel_value count = impel_int(++*(int32_t *)user);
    (void)impel_call_return(call, &count, 1);
}

/* Its guards draw numbers, bind variables, call the game and ask the chart. */
static void play_by_chance(game *g, bool is_explained, text *log)
{
    static int32_t calls;
    calls = 0;
    restart(g, (impel_world_desc){0});
    expect_ok(g, impel_bind_function(g->world,
                                     OPTIONS(impel_function, .name = "count", .call = count_call,
                                             .user = &calls, .thread_safe = true)));
    load(g, "wme Coin { int side; } event Toss { int n; } register function int count();"
            "behaving_entity Agent {" STOCK_ACTS "Random dice = new Random(5);"
            "    fsm behavior live() {"
            "        on Toss t when (t.n + dice.nextInt(9) > 8) "
            "            do { BehavingEntity.getBehavingEntity().addWME(new Coin(t.n)); }"
            "        A -> B on Toss when (Math.random() < 0.3);"
            "        A -> B when { (In(\"A\")) (Coin side::seen) (count() % 5 == 0) };"
            "        B -> A when (dice.nextInt(3) == count() % 3) do { act say(seen + \" \" + "
            "count()); }"
            "    }"
            "    initial_tree { subgoal live(); } }");
    spawn(g, NULL, NULL);
    expect_ok(g, impel_keep_reasons(g->world, g->agent, is_explained));
    for (int32_t i = 0; i < 100; i++) {
        const char *why;
        expect_ok(g, impel_send(g->world, g->agent, "Toss", VALUES(impel_int(i % 4))));
        append(log, "%s;", tick(g));
        if (is_explained) {
            expect_ok(g, impel_why(g->world, g->agent, NULL, &why));
        }
    }
    append(log, "%d calls", (int)calls);
}

static void explaining_a_chart_leaves_no_mark(game *g)
{
    text plain = {0};
    text explained = {0};
    play_by_chance(g, false, &plain);
    play_by_chance(g, true, &explained);
    expect_part(plain.chars, ";3 ");
    assert_string_equal(explained.chars, plain.chars);
}

int main(void)
{
    const game_test tests[] = {
        TEST(states_nest_with_their_bodies_under_them),
        TEST(joint_goal_has_its_team_and_agent_its_group),
        TEST(explaining_a_chart_leaves_no_mark),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
