/* Traces of charts, patches, groups and host functions. */
#include "charts.h"
#include "tracing.h"

#include <string.h>

#define CHARTS_TRACE IMPEL_SOURCE_DIR "/tests/traces/charts.jsonl"

static const char vendor[] =
    "register function int price(String item);\n"
    "behaving_entity Agent {\n"
    "    event close, Go;\n"
    "    register act vend(int) with Hold;\n"
    "    fsm behavior Machine() {\n"
    "        state Idle { ability vend; }\n"
    "        state Sale { act vend(price(\"tea\")); }\n"
    "        state Jam { act vend(price(\"gum\")); }\n"
    "        Idle -> Sale on \"coin\";\n"
    "        Sale -> Idle on close;\n"
    "        Sale -> Jam on \"kick\";\n"
    "        on close do { Group.order(new Go()); }\n"
    "        on Go do { System.out.println(Group.role() + Group.size()); }\n"
    "    }\n"
    "    initial_tree { subgoal Machine(); }\n"
    "}\n";

static void quote_price(const impel_call *call, void *user)
{
    (void)user;
    if (strcmp(call->args[0].as.s, "tea") == 0) {
        impel_call_return(call, VALUES(impel_int(3)));
    } else {
        impel_call_fail(call, "sold out");
    }
}

static void bind_function(game *g, void (*body)(const impel_call *call, void *user))
{
    expect_ok(g, impel_bind_function(g->world, OPTIONS(impel_function, .name = "*", .call = body,
                                                       .user = g, .thread_safe = true)));
}

static void order_vend(game *g)
{
    impel_value count = impel_int(2);
    expect_ok(g,
              impel_ability_invoke(
                  g->world, g->agent,
                  OPTIONS(impel_goal_desc, .name = "vend", .args = &count, .arg_count = 1), NULL));
}

static void tour_signals_and_abilities(game *g)
{
    order_vend(g);
    tick(g);
    expect_ok(g, impel_send(g->world, g->agent, "coin",
                            VALUES(impel_float(0.5F), impel_agent_value(g->agent))));
    order_vend(g);
    tick(g);
    expect_ok(g, impel_send_text(g->world, g->agent, "coin", "{\"cents\": 5}"));
    expect_ok(g, impel_send_text(g->world, g->agent, "kick", "hard"));
    tick(g);
}

static void tour_patches_and_groups(game *g, impel_group_id row)
{
    impel_agent_id first = g->agent;
    impel_patch_id patch = {0};
    expect_ok(g, patch_agent(g, "patch Machine { Jam -> Idle on \"key\"; }", &patch));
    send_event(g, "key");
    enlist(g, row, "Spare");
    tick(g);
    expect_ok(g, impel_patch_revert(g->world, patch));
    expect_ok(g, impel_group_set_commander(g->world, row, g->agent));
    expect_ok(g, impel_agent_set_group(g->world, first, row, "Left"));
    send_event(g, "close");
    tick(g);
    tick(g);
    expect_ok(g, impel_group_set_commander(g->world, row, (impel_agent_id){0}));
    expect_ok(g, impel_agent_set_group(g->world, first, (impel_group_id){0}, NULL));
    expect_ok(g, impel_group_destroy(g->world, row));
    send_event(g, "Go");
    send_event(g, "test");
    tick(g);
}

static const char tour_log[] =
    "0: enter Idle; 1: start vend(2); 2: abort vend; 2: goal vend cancelled; 2: enter Sale on "
    "coin; "
    "2: start vend(3); 2: goal vend failed; 3: ignore coin {\"cents\": 5}; 3: abort vend; "
    "3: enter Jam on kick; 3: fault; 4: enter Idle on key; 4: enter Idle; 6: print Left2; "
    "7: print Spare2; 7: enter Test on test";

/* charts.jsonl was recorded from this game. */
static void record_tour(game *g)
{
    bind_function(g, quote_price);
    load(g, vendor);
    impel_group_id row = create_group(g, "Row");
    expect_ok(g, patch_entity(g, "patch Machine { state Test; Idle -> Test on \"test\"; }", NULL));
    start_recording(g);
    enlist(g, row, NULL);
    tick(g);
    tour_signals_and_abilities(g);
    tour_patches_and_groups(g, row);
}

static void tour_of_charts_groups_and_functions_replays(game *g)
{
    record_tour(g);
    assert_string_equal(expect_same_replay(g)->log.chars, tour_log);
}

static void copy_kept_trace(void)
{
    const char *kept = read_trace(CHARTS_TRACE);
    write_trace(kept, strlen(kept));
}

static void kept_trace_has_each_kind_of_record_and_replays(game *g)
{
    static const char *const kinds[] = {"signal",     "ability",     "patch",  "revert",
                                        "open_group", "close_group", "join",   "command",
                                        "call",       "enter",       "ignored"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        text opening = {0};
        append(&opening, "{\"%s\":", kinds[i]);
        expect_part(read_trace(CHARTS_TRACE), opening.chars);
    }
    copy_kept_trace();
    const replayed *result = replay(g);
    assert_string_equal(result->error.chars, "");
    assert_string_equal(result->log.chars, tour_log);
}

static void damage_is_an_error_with_its_line(game *g)
{
    static const char *const changes[][3] = {
        {"{\"open_group\":\"Row\"}", "{\"open\":\"Row\"}", "2: error: no group is named 'Row'"},
        {"\"patch\":1", "\"patch\":2", "2: error: 'patch' is 2, but must be at most 1"},
        {"\"entity\":\"Agent\"", "\"entity\":\"Agnet\"", "2: error: no entity is named 'Agnet'"},
        {"{\"ability\":\"vend\"", "{\"ability\":\"x\"",
         "3: error: entity 'Agent' has no goal, act"},
        {"[\"float\",", "[\"Point\",", "4: error: 'types' must name a type"},
        {"{\"signal\":\"coin\"", "{\"signal\":\"\"", "4: error: a signal needs a name"},
        {"\"result\":3", "\"result\":\"x\"", "4: error: 'result' is of type int"},
        {"\"args\":[\"tea\"],", "", "4: error: the call of a function has no 'args'"},
        {"\"text\":\"hard\"", "\"text\":1", "5: error: 'text' must be a string"},
        {"\"reason\":\"sold out\"", "\"reason\":[]", "5: error: 'reason' must be a string"},
        {"{\"revert\":2}", "{\"revert\":7}", "7: error: there is no such patch"},
        {"\"role\":\"Left\"", "\"role\":\"\"", "7: error: a role needs a name"},
        {"\"chart\":\"Machine\",", "", "2: error: 'chart' is missing"},
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        write_changed_trace(read_trace(CHARTS_TRACE), changes[i][0], changes[i][1]);
        const replayed *result = replay(g);
        expect_part(result->error.chars, changes[i][2]);
        assert_int_equal(result->status, IMPEL_BAD_TRACE);
    }
}

/* Calls that fail are part of the game: they must leave no mark on the trace. */
static void make_random_call(game *g, uint64_t *seed, impel_agent_id *agents, impel_group_id *group)
{
    static const char *const events[] = {"coin", "close", "kick", "key", "test", "Go"};
    static const char *const patches[] = {
        "patch Machine { state Test { ability vend; act vend(price(\"tea\") + 1); } Idle -> Test "
        "on \"test\"; }",
        "patch Machine { Test -> Idle on \"key\" takes 20ms; }",
        "patch Machine { Jam -> Idle after 30ms; }",
        "patch Machine { remove state Jam; remove Sale -> Jam; }",
        "patch Machine { disable ability vend; }",
        "patch Machine { state Sale { String s = \"s\" + Group.size(); wait 20ms; mental_act { "
        "System.out.println(s); } } }"};
    impel_world *world = g->world;
    impel_agent_id *agent = &agents[draw_below(seed, 3)];
    impel_value one = impel_int(1);
    g->agent = *agent;
    switch (draw_below(seed, 20)) {
    case 0:
        impel_agent_destroy(world, *agent);
        *agent = enlist(g, *group, NULL);
        break;
    case 1:
        patch_entity(g, patches[draw_below(seed, COUNT_OF(patches))], NULL);
        break;
    case 2:
        patch_agent(g, patches[draw_below(seed, COUNT_OF(patches))], NULL);
        break;
    case 3:
    case 4:
        impel_patch_revert(world, (impel_patch_id){draw_below(seed, 12)});
        break;
    case 5:
    case 6:
        impel_ability_invoke(world, *agent,
                             OPTIONS(impel_goal_desc, .name = "vend", .args = &one, .arg_count = 1),
                             NULL);
        break;
    case 7:
        impel_goal_cancel(world, (impel_goal_id){draw_below(seed, 8)});
        break;
    case 8:
        impel_agent_set_paused(world, *agent, draw_below(seed, 3) == 0);
        break;
    case 9:
        impel_group_destroy(world, *group);
        *group = create_group(g, NULL);
        break;
    case 10:
        impel_agent_set_group(world, *agent, *group, "Spare");
        impel_group_set_commander(world, *group, *agent);
        break;
    default:
        impel_send(world, *agent, events[draw_below(seed, COUNT_OF(events))], NULL, 0);
    }
}

static void random_games_replay(game *g)
{
    for (uint64_t number = 0; number < 25; number++) {
        uint64_t seed = number;
        restart(g, (impel_world_desc){0});
        start_recording(g);
        bind_function(g, quote_price);
        load(g, vendor);
        impel_group_id group = create_group(g, NULL);
        impel_agent_id agents[3] = {0};
        for (size_t i = 0; i < COUNT_OF(agents); i++) {
            agents[i] = enlist(g, group, NULL);
        }
        for (int i = 0; i < 200; i++) {
            make_random_call(g, &seed, agents, &group);
            if (draw_below(&seed, 3) == 0) {
                expect_ok(g, impel_tick(g->world, TICK));
            }
        }
        tick(g);
        assert_true(expect_same_replay(g)->decisions > 10);
    }
}

/* Edits. */

static const replayed *replay_edited(game *g, const char *path, const char *source, const char *old,
                                     const char *replacement)
{
    expect_part(source, old);
    const char *found = strstr(source, old);
    text edited = {0};
    append(&edited, "%.*s%s%s", (int)(found - source), source, replacement, found + strlen(old));
    return replay_with(g, &(impel_source){path, edited.chars, 0}, 1);
}

static void other_state_or_an_event_not_ignored_is_a_divergence(game *g)
{
    copy_kept_trace();
    const replayed *result =
        replay_edited(g, "agent.abl", vendor, "Sale -> Jam on", "Sale -> Idle on");
    assert_int_equal(result->status, IMPEL_DIVERGED);
    expect_part(result->error.chars, "recorded: enter Jam on kick\n    agent.abl:8: state Jam {");
    expect_part(result->error.chars, "replayed: enter Idle on kick\n    agent.abl:6: state Idle {");

    result = replay_edited(g, "agent.abl", vendor, "on Go do", "on \"coin\" do { } on Go do");
    expect_part(result->error.chars,
                "recorded: ignore coin {\"cents\": 5}\n  replayed: abort vend");
}

static void call_that_is_not_on_record_stops_the_replay(game *g)
{
    copy_kept_trace();
    const replayed *result = replay_edited(g, "agent.abl", vendor, "\"tea\"", "\"ale\"");
    assert_int_equal(result->status, IMPEL_DIVERGED);
    assert_string_equal(result->error.chars,
                        "TRACE:4: tick 2, at 0.048 s: Agent#1 calls price(\"ale\"), and the trace "
                        "has no result for that\n"
                        "    agent.abl:7: state Sale { act vend(price(\"ale\")); }");
    assert_null(strstr(result->log.chars, "fault"));

    result = replay_edited(g, "agent.abl", vendor, "price(\"tea\")",
                           "price(\"tea\") * 2 - price(\"t\" + \"ea\")");
    assert_string_equal(result->error.chars, "");
}

static void count_up(const impel_call *call, void *user)
{
    int32_t *counter = ((game *)user)->user;
    impel_call_return(call, VALUES(impel_int(++*counter), impel_string("caf\xC3\xA9")));
}

static void keep_reasons(impel_world *world, const impel_replay_agent *agent, void *user)
{
    (void)user;
    impel_keep_reasons(world, agent->id, true);
}

static void results_come_back_in_order_even_while_tests_are_explained(game *g)
{
    int32_t counter = 0;
    g->user = &counter;
    start_recording(g);
    bind_function(g, count_up);
    start_agent(g,
                "struct Roll { int n; String s; } wme Die { double weight; } register function "
                "Roll roll(Die);"
                "Die die = new Die(0.1);"
                "sequential behavior play() { precondition { (roll(die).n % 3 == 0) } act say(\"\" "
                "+ roll(die) + roll(die)); }"
                "sequential behavior play() { specificity -1; act say(\"pass \" + roll(die).n); }"
                "initial_tree { subgoal play(); subgoal play(); with (success_test { (roll(die).n "
                "> 99) }) wait; }");
    spawn(g, "Agent", NULL);
    for (int i = 0; i < 3; i++) {
        tick(g);
    }
    expect_same_replay(g);

    impel_replay *played = NULL;
    const impel_replay_tick *next = NULL;
    impel_replay_open(OPTIONS(impel_replay_desc, .path = trace_path(), .on_spawn = keep_reasons),
                      &played);
    impel_status status;
    const char *why = "";
    while ((status = impel_replay_step(played, &next)) == IMPEL_OK && next) {
        impel_why(impel_replay_world(played), next->agents[0]->id, NULL, &why);
        assert_null(strstr(why, "no result"));
    }
    impel_replay_close(played);
    assert_int_equal(status, IMPEL_OK);
}

static void table_replays_without_the_game_and_shows_what_it_ignored(game *g)
{
    static const impel_table_row rows[] = {{"Free", "enter", "Held"}, {"Held", "leave", "Free"}};
    start_recording(g);
    expect_ok(g,
              impel_load_table(
                  g->world,
                  OPTIONS(impel_table_desc, .name = "Sector", .rows = rows, .row_count = 2), NULL));
    spawn(g, NULL, NULL);
    send_event(g, "enter");
    expect_ok(g, impel_send(g->world, g->agent, "enter", VALUES(impel_string("red"))));
    tick(g);
    assert_string_equal(expect_same_replay(g)->log.chars,
                        "0: enter Free; 0: enter Held on enter; 0: ignore enter(\"red\")");
}

static void patch_file_can_be_edited(game *g)
{
    static const impel_source files[] = {
        {"mods/key.abl", "patch Machine { A -> B on \"key\"; }", 0}, {0}};
    restart_with_files(g, files);
    start_recording(g);
    start_chart(g, "", "A -> B on \"b\"; A -> C on \"c\"; state B; state C;");
    expect_ok(g, impel_patch_apply(
                     g->world,
                     OPTIONS(impel_patch_desc, .agent = g->agent, .source.path = files[0].path),
                     NULL));
    send_event(g, "key");
    tick(g);
    expect_same_replay(g);
    expect_part(replay_edited(g, "key.abl", files[0].text, "-> B", "-> C")->error.chars,
                "replayed: enter C");
    const replayed *result = replay_edited(g, "key.abl", files[0].text, "-> B", "-> D");
    assert_int_equal(result->status, IMPEL_BAD_PROGRAM);
    expect_part(result->error.chars, "note: in the patch that is applied here");
}

/* SCXML. */

static void record_files(game *g, const impel_source *files)
{
    restart_with_files(g, files);
    start_recording(g);
    expect_ok(g, impel_load_file(g->world, files[0].path));
    spawn(g, NULL, NULL);
    tick(g);
    send_event(g, "go");
    tick(g);
}

static void scxml_in_any_encoding_replays(game *g)
{
    skip_unless(IMPEL_WITH_EXPAT);
    static const char chart[] = SCXML_TAG "datamodel='null'><state id='caf\xE9'/></scxml>";
    text latin = {0};
    append(&latin, "<?xml version='1.0' encoding='ISO-8859-1'?>\r\n%s", chart);
    char wide[2 * sizeof chart] = "\xFF\xFE";
    for (size_t i = 0; chart[i]; i++) {
        wide[2 + 2 * i] = chart[i];
    }
    const impel_source forms[] = {{"Door.scxml", latin.chars, 0},
                                  {"Door.scxml", wide, sizeof wide}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        record_files(g, (impel_source[]){forms[i], {0}});
        assert_string_equal(expect_same_replay(g)->log.chars, "0: enter caf\xC3\xA9; 1: ignore go");
        assert_string_equal(replay_with(g, &forms[1 - i], 1)->error.chars, "");
    }
}

static const impel_source game_files[] = {
    {"ai/door.scxml",
     "<!-- name='Other' --> " SCXML_TAG "name='Door' datamodel='ecmascript'>"
     "<datamodel><data id='a' src='data/n.json'/><data id='b' src='data/n.json'/></datamodel>"
     "<state id='Shut'><onentry><log expr='a.n + b.n'/></onentry><invoke src='lock.scxml'/>"
     "<transition event='go' target='Open'/></state><state id='Open'/><state id='Ajar'/></scxml>",
     0},
    {"ai/data/n.json", "{\"n\": 2}", 0},
    {"ai/lock.scxml", SCXML_TAG "><state id='Locked'/></scxml>", 0},
    {0}};

static void files_that_a_chart_reads_replay_and_can_be_edited(game *g)
{
    skip_unless(IMPEL_WITH_EXPAT && IMPEL_WITH_DUKTAPE);
    record_files(g, game_files);
    assert_string_equal(expect_same_replay(g)->log.chars,
                        "0: enter Shut; 0: log 4; 0: enter Locked; 1: enter Open on go");
    const char *door = game_files[0].text;
    assert_string_equal(replay_edited(g, "new/door.scxml", door, "Ajar", "Wide")->error.chars, "");
    expect_part(replay_edited(g, "copy.xml", door, "target='Open'", "target='Ajar'")->error.chars,
                "replayed: enter Ajar");
    expect_part(replay_edited(g, "n.json", game_files[1].text, "2", "3")->error.chars,
                "replayed: log \"6\"");
    expect_part(replay_edited(g, "lock.scxml", game_files[2].text, "Locked", "Loose")->error.chars,
                "replayed: enter Loose");
    expect_part(replay_edited(g, "gate.scxml", door, "'Door'", "'Gate'")->error.chars,
                "replaces nothing");
}

static void chart_of_a_behavior_can_be_edited(game *g)
{
    static const impel_source files[] = {
        {"ai/hero.abl",
         "behaving_entity Hero { fsm behavior Jump() { from \"jump.scxml\"; } initial_tree { "
         "subgoal Jump(); } }",
         0},
        {"ai/jump.scxml", SCXML_TAG "datamodel='null'><state id='Up'/></scxml>", 0},
        {0}};
    skip_unless(IMPEL_WITH_EXPAT);
    record_files(g, files);
    expect_same_replay(g);
    expect_part(replay_edited(g, "jump.scxml", files[1].text, "Up", "Down")->error.chars,
                "replayed: enter Down");
    assert_string_equal(
        replay_edited(g, "new/hero.abl", files[0].text, "{ fsm", "{ int n; fsm")->error.chars, "");
}

int main(void)
{
    const game_test tests[] = {
        TEST(tour_of_charts_groups_and_functions_replays),
        TEST(kept_trace_has_each_kind_of_record_and_replays),
        TEST(damage_is_an_error_with_its_line),
        TEST(random_games_replay),
        TEST(other_state_or_an_event_not_ignored_is_a_divergence),
        TEST(call_that_is_not_on_record_stops_the_replay),
        TEST(results_come_back_in_order_even_while_tests_are_explained),
        TEST(table_replays_without_the_game_and_shows_what_it_ignored),
        TEST(patch_file_can_be_edited),
        TEST(scxml_in_any_encoding_replays),
        TEST(files_that_a_chart_reads_replay_and_can_be_edited),
        TEST(chart_of_a_behavior_can_be_edited),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
