/* What a save keeps of variables, memories and scripts, and what it makes of them after an edit. */
#include "charts.h"
#include "forgery.h"

#include <string.h>

static impel_bytes save(game *g)
{
    impel_bytes made;
    expect_ok(g, impel_save(g->world, NULL, &made));
    return made;
}

static impel_resumption go_on(const impel_act *act, impel_act_id saved_id, void *user)
{
    (void)act, (void)saved_id, (void)user;
    return IMPEL_RESUMPTION_CONTINUE;
}

static void log_restart(const impel_restart *restart, void *user)
{
    note(user, NULL, restart->name);
}

static impel_status restore(game *g, const void *bytes, size_t length)
{
    return impel_restore(g->world, OPTIONS(impel_restore_desc, .bytes = bytes, .length = length,
                                           .on_restart = log_restart, .on_act = go_on, .user = g));
}

/* Into a new world with that program. Returns its log. */
static const char *move_to(game *g, void (*load_as)(game *g, const char *), const char *source)
{
    impel_bytes saved = save(g);
    impel_agent_id agent = g->agent;
    restart(g, (impel_world_desc){0});
    load_as(g, source);
    g->agent = agent;
    impel_status status = restore(g, saved.data, saved.length);
    impel_bytes_free(&saved);
    expect_ok(g, status);
    return take_log(g);
}

/* Into a new world with the same program, whose own save must be the same. */
static void reopen(game *g, void (*load_as)(game *g, const char *), const char *source)
{
    impel_bytes before = save(g);
    assert_string_equal(move_to(g, load_as, source), "");
    impel_bytes after = save(g);
    bool is_same =
        before.length == after.length && memcmp(before.data, after.data, after.length) == 0;
    impel_bytes_free(&before);
    impel_bytes_free(&after);
    assert_true(is_same);
}

#define ON_GO(statements)                                                      \
    "event go; initial_tree { sequential { with (success_test { (go) }) wait;" \
    "mental_act { " statements " } } }"
#define PRINT(value) "System.out.println(" value ");"

static const char *after_go(game *g)
{
    send_event(g, "go");
    return tick(g);
}

static void every_kind_of_value_is_kept_with_its_identity(game *g)
{
    const char *members =
        "struct Spot { float x; String name; } wme Node { Node next; Object held; }"
        "long least = Long.MIN_VALUE; double odd = 0.0 / 0.0; float zero = -0f; char c = 'é';"
        "String none; String words = \"a\\0é\"; Spot[] spots = new Spot[2]; int[][] grid = {{1}, "
        "null};"
        "Node ring = new Node(); Object same = ring; Object box = 7; Object row = grid[0];"
        "Random dice = new Random(42); int first = dice.nextInt(100);"
        "sequential behavior link() { mental_act { ring.next = ring; spots[1].name = \"n\"; } }"
        "event go; initial_tree { subgoal link(); sequential { with (success_test { (go) }) wait;"
        "mental_act { ((int[]) row)[0] = 5;" PRINT("least + \" \" + odd + \" \" + zero + \" \" + c "
                                                   "+ \" \" + none + \" \" + words.length()")
            PRINT("spots[1].name + grid[0][0] + (ring.next == same) + ((int) box + 1) + ring")
                PRINT("first + \" \" + dice.nextInt(100) + \" \" + new Node()") "} } }";
    start_agent(g, members);
    tick(g);
    reopen(g, load_agent, members);
    assert_string_equal(after_go(g),
                        "-9223372036854775808 NaN -0.0 é null 3; n5true8Node#4; 30 63 Node#7");
}

static void type_may_have_the_name_of_a_built_in_one(game *g)
{
    const char *members =
        "wme List { int n = 3; } List[] all = {new List()};" ON_GO(PRINT("all[0].n"));
    start_agent(g, members);
    reopen(g, load_agent, members);
    assert_string_equal(after_go(g), "3");
}

static void long_string_is_written_once_and_a_long_chain_takes_no_stack(game *g)
{
    const char *members =
        "wme Node { Node next; String words; } Node head; String words = \"x\";"
        "initial_tree { mental_act { for (int i = 0; i < 16; i++) { words += words; }"
        "for (int i = 0; i < 20000; i++) {"
        "Node n = new Node(); n.next = head; n.words = words; head = n; } } }";
    start_agent(g, members);
    tick(g);
    reopen(g, load_agent, members);
    impel_bytes saved = save(g);
    size_t size = saved.length;
    impel_bytes_free(&saved);
    assert_in_range(size, 65536, 65536 + 20000 * 64);
}

static void edit_keeps_what_has_the_same_name_and_type(game *g)
{
    start_agent(g, "wme Item { int kept; int retyped; int gone; } wme Relic {}"
                   "Item item = new Item(1, 2, 3); WME relic = new Relic(); int a = 4; int b = 5;"
                   "initial_tree {}");
    move_to(g, load_agent,
            "wme Item { int added = 9; long retyped = 8; int kept; }"
            "long b = 6; Item item; WME relic; int a; int c = a + 3;" ON_GO(
                PRINT("\"\" + item.added + item.retyped + item.kept + relic + a + b + c")));
    assert_string_equal(after_go(g), "981null467");
}

static void variables_of_one_name_in_two_blocks_stay_apart(game *g)
{
    const char *members = "event go; parallel behavior both() {"
                          "{ int n = 1; with (success_test { (go) }) wait; act say(\"\" + n); }"
                          "{ int n = 2; with (success_test { (go) }) wait; act say(\"\" + n); } }"
                          "initial_tree { subgoal both(); }";
    start_agent(g, members);
    tick(g);
    reopen(g, load_agent, members);
    assert_string_equal(after_go(g), "2; 1");
}

static void lifetimes_go_on_or_still_wait_to_start(game *g)
{
    const char *members = "wme Noise lifetime 100ms { int n; } initial_tree {}";
    start_agent(g, members);
    impel_layout_id noise = plain_layout(g, "Noise", sizeof(int32_t));
    impel_memory_id own = impel_agent_memory(g->agent);
    expect_ok(g, impel_wme_add(g->world, own, noise, &(int32_t){1}));
    advance(g, 0);
    advance(g, IMPEL_MS(40));
    expect_ok(g, impel_wme_add(g->world, own, noise, &(int32_t){2}));
    reopen(g, load_agent, members);
    advance(g, IMPEL_MS(59));
    expect_own_wmes(g, "Noise(1); Noise(2)");
    advance(g, IMPEL_MS(1));
    expect_own_wmes(g, "Noise(2)");
    advance(g, IMPEL_MS(98));
    expect_own_wmes(g, "Noise(2)");
    advance(g, IMPEL_MS(1));
    expect_own_wmes(g, "");
}

static void parallel_that_needs_more_than_it_had_still_waits(game *g)
{
    const char *members = "parallel behavior stuck() { number_needed_for_success 2; succeed_step; }"
                          "initial_tree { sequential { subgoal stuck(); act a(); } }";
    start_agent(g, members);
    expect_tick(g, "");
    reopen(g, load_agent, members);
    expect_tick(g, "");
}

/* Gives the value under `key` that of the one under `model`, and restores the outcome. */
static impel_status restore_forged(game *g, const char *key, const char *model)
{
    impel_bytes saved = save(g);
    forgery forged = take_apart(&saved);
    piece *changed = find_piece(&forged, NULL, key);
    piece other = *find_piece(&forged, NULL, model);
    other.key = changed->key;
    other.depth = changed->depth;
    *changed = other;
    put_together(&forged);
    impel_status status = restore(g, forged.bytes, forged.size);
    discard_forgery(&forged);
    impel_bytes_free(&saved);
    return status;
}

static void forged_cell_holds_only_what_its_type_allows(game *g)
{
    start_agent(
        g, "wme Small {} wme Large { int n; } struct Pair { int a; int b; }"
           "Small small = new Small(); Large large = new Large(); Random dice = new Random(1);"
           "int[] ints = {1}; Pair[] pairs = new Pair[1]; String[] texts = {\"a\"};"
           "int narrow; long wide = 1L << 40; float rough; double fine = 0.1; String words;" ON_GO(
               PRINT("\"\" + small + large + dice + texts + pairs")));
    const char *const dropped[][2] = {{"Large large", "Small small"},
                                      {"Random dice", "Small small"},
                                      {"String[] texts", "int[] ints"},
                                      {"Pair(int, int)[] pairs", "int[] ints"}};
    for (size_t i = 0; i < COUNT_OF(dropped); i++) {
        expect_ok(g, restore_forged(g, dropped[i][0], dropped[i][1]));
    }
    assert_string_equal(after_go(g), "Small#1nullnullnullnull");
    const char *const refused[][2] = {{"int narrow", "long wide"},
                                      {"float rough", "double fine"},
                                      {"String words", "Small small"},
                                      {"length", "int narrow"}};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        expect_status(g, restore_forged(g, refused[i][0], refused[i][1]), IMPEL_BAD_SAVE);
    }
}

static uint64_t saved_number(game *g, const char *within, const char *key)
{
    impel_bytes saved = save(g);
    forgery parts = take_apart(&saved);
    uint64_t number = find_piece(&parts, find_piece(&parts, NULL, within), key)->number;
    discard_forgery(&parts);
    impel_bytes_free(&saved);
    return number;
}

#define SPAWNER "sequential behavior w() { wait; } initial_tree { spawngoal w(); subgoal w(); }"
#define CHART(body) SCXML_TAG "name='Agent'>" body "</scxml>"

/* If one of these changes, every save that a player has restarts its behaviors. */
static void fingerprints_are_fixed_for_good(game *g)
{
    start_agent(g, SPAWNER);
    tick(g);
    assert_int_equal(saved_number(g, "root", "fingerprint"), 0x80A4AD81893DC438);
    assert_int_equal(saved_number(g, "behavior", "fingerprint"), 0xBB866E2124C7C929);
    assert_int_equal(saved_number(g, "steps", "spawngoal"), 0xCF325830DB4D1EF8);
    skip_unless(IMPEL_WITH_EXPAT);
    restart(g, (impel_world_desc){0});
    load(g, CHART("<state id='a'/>"));
    spawn(g, "Agent", NULL);
    tick(g);
    assert_int_equal(saved_number(g, "behavior", "fingerprint"), 0xE6778CBD50F02274);
}

static void only_the_tokens_of_a_behavior_count(game *g)
{
    start_agent(g, SPAWNER);
    tick(g);
    assert_string_equal(move_to(g, load_agent,
                                "initial_tree {\n spawngoal w( ); /* new */ subgoal w(); }\n"
                                "sequential behavior v() {} sequential behavior w() {wait;}"),
                        "");
    assert_string_equal(move_to(g, load_agent,
                                "sequential behavior w() { wait 1s; }"
                                "initial_tree { spawngoal w(); subgoal w(); }"),
                        "w(); w()");
}

static void layout_of_xml_does_not_count(game *g)
{
    skip_unless(IMPEL_WITH_EXPAT);
    load(g, CHART("<state id='a'><transition event='e' target='a'/></state>"));
    spawn(g, "Agent", NULL);
    tick(g);
    assert_string_equal(move_to(g, load,
                                CHART("\n <!-- new --> <state id=\"a\">\n"
                                      "<transition target='a' event='e'></transition></state>")),
                        "");
    assert_string_equal(
        move_to(g, load, CHART("<state id='a'><transition event='f' target='a'/></state>")),
        "Agent()");
}

/* It runs the data of `run`, and says what that gives. */
#define EVALUATOR                                                                 \
    SCXML_TAG "name='Agent' datamodel='ecmascript' xmlns:impel='urn:impel'>"      \
              "<impel:declare>register act say(String) with Say;</impel:declare>" \
              "<datamodel><data id='page'><p xmlns=''/></data></datamodel>"       \
              "<state><transition event='run'>"                                   \
              "<script>act.say(String(eval(_event.data)))</script></transition></state></scxml>"

static const char *evaluate(game *g, const char *source)
{
    expect_ok(g, impel_send(g->world, g->agent, "run", VALUES(impel_string(source))));
    return tick(g);
}

static void start_evaluator(game *g)
{
    restart(g, (impel_world_desc){0});
    load(g, EVALUATOR);
    spawn(g, "Agent", NULL);
}

static void script_keeps_its_data(game *g)
{
    skip_unless(IMPEL_WITH_EXPAT && IMPEL_WITH_DUKTAPE);
    start_evaluator(g);
    evaluate(g, "page = undefined; var odd = [NaN, -Infinity, -0, undefined, , '\\ud800\\u0000'];"
                "var ring = {odd: odd}; ring.self = ring; var ice = Object.freeze([1]);"
                "escape = 2; var bare = Object.create(null); var last = _event;"
                "var deep = 0; for (var i = 0; i < 5000; i++) { deep = [deep] } 0");
    reopen(g, load, EVALUATOR);
    assert_string_equal(evaluate(g, "[odd[0], odd[1], 1 / odd[2], 3 in odd, 4 in odd,"
                                    "odd[5] === '\\ud800\\u0000', ring.self.odd === odd]"),
                        "NaN,-Infinity,-Infinity,true,false,true,true");
    assert_string_equal(evaluate(g,
                                 "for (i = 0; deep; i++) { deep = deep[0] }"
                                 "[i, Object.isFrozen(ice), escape, 'valueOf' in bare, last.name]"),
                        "5000,true,2,false,run");
}

static void last_event_is_still_there(game *g)
{
    skip_unless(IMPEL_WITH_EXPAT && IMPEL_WITH_DUKTAPE);
    const char *chart = SCXML_TAG "name='Agent' datamodel='ecmascript'><state>"
                                  "<transition event='e' target='last'/></state><state id='last'>"
                                  "<onexit><log expr='_event.data.n'/></onexit></state></scxml>";
    load(g, chart);
    spawn(g, "Agent", NULL);
    expect_ok(g, impel_send_text(g->world, g->agent, "e", "{\"n\": 7}"));
    tick(g);
    reopen(g, load, chart);
    expect_ok(g, patch_agent(g, "patch Agent { state over; last -> over; }", NULL));
    expect_tick(g, "log 7");
}

static void script_value_that_would_be_lost_fails_the_save(game *g)
{
    skip_unless(IMPEL_WITH_EXPAT && IMPEL_WITH_DUKTAPE);
    const char *const lost[][2] = {
        {"0", "the variable 'page' of the chart 'Agent' holds XML"},
        {"page = [{f: function () {}}]",
         "the variable 'page' of the chart 'Agent' holds a function"},
        {"page = Math.sin", "holds a function"},
        {"page = {get x() { act.say('got') }}; 0", "holds a getter or a setter"},
        {"page = new Date(0)", "holds an object that is not plain data"},
        {"page = Object.create({})", "holds an object that is not plain data"},
        {"page = [Symbol()]; 0", "holds a symbol"},
        {"page = 0; Array.prototype.extra = 1", "has changed the built-in 'Array'"},
        {"page = 0; Math.random = function () {}", "has changed the built-in 'Math'"}};
    for (size_t i = 0; i < COUNT_OF(lost); i++) {
        start_evaluator(g);
        evaluate(g, lost[i][0]);
        expect_status(g, impel_save(g->world, NULL, &(impel_bytes){0}), IMPEL_INVALID);
        expect_error_part(g, lost[i][1]);
        assert_string_equal(evaluate(g, "1"), "1");
    }
}

static void chart_saved_before_a_patch_takes_effect_still_changes(game *g)
{
    const char *members =
        "fsm behavior Machine() { state Old { on_exit { act say(\"left\"); } } state Spare; }"
        "initial_tree { subgoal Machine(); }";
    start_agent(g, members);
    tick(g);
    expect_ok(g, patch_agent(g, "patch Machine { remove state Old; }", NULL));
    reopen(g, load_agent, members);
    expect_tick(g, "left");
    expect_states(g, "Spare");
}

#define MACHINE \
    "event e; fsm behavior Machine() { state Idle; } initial_tree { subgoal Machine(); }"
#define SAYING(word) "patch Machine { on e do { act say(\"" word "\"); } }"

static void patch_that_is_taken_back_still_has_its_say_in_another_world(game *g)
{
    impel_patch_id patch;
    start_agent(g, MACHINE);
    expect_ok(g,
              patch_agent(
                  g, "patch Machine { state Odd { on_exit { act say(\"left\"); } } Idle -> Odd; }",
                  &patch));
    tick(g);
    expect_ok(g, impel_patch_revert(g->world, patch));
    reopen(g, load_agent, MACHINE);
    expect_tick(g, "left");
    expect_states(g, "Idle");
}

static void patches_keep_their_places_among_events(game *g)
{
    const char *const patches[] = {SAYING("first"), SAYING("second")};
    start_agent(g, MACHINE);
    tick(g);
    for (size_t i = 0; i < COUNT_OF(patches); i++) {
        impel_patch_id patch;
        expect_ok(g, patch_agent(g, patches[i], &patch));
        send_event(g, "e");
        expect_ok(g, impel_patch_revert(g->world, patch));
        send_event(g, "e");
    }
    reopen(g, load_agent, MACHINE);
    expect_tick(g, "first; second");
}

int main(void)
{
    const game_test tests[] = {
        TEST(every_kind_of_value_is_kept_with_its_identity),
        TEST(type_may_have_the_name_of_a_built_in_one),
        TEST(long_string_is_written_once_and_a_long_chain_takes_no_stack),
        TEST(edit_keeps_what_has_the_same_name_and_type),
        TEST(variables_of_one_name_in_two_blocks_stay_apart),
        TEST(lifetimes_go_on_or_still_wait_to_start),
        TEST(parallel_that_needs_more_than_it_had_still_waits),
        TEST(forged_cell_holds_only_what_its_type_allows),
        TEST(fingerprints_are_fixed_for_good),
        TEST(only_the_tokens_of_a_behavior_count),
        TEST(layout_of_xml_does_not_count),
        TEST(script_keeps_its_data),
        TEST(last_event_is_still_there),
        TEST(script_value_that_would_be_lost_fails_the_save),
        TEST(chart_saved_before_a_patch_takes_effect_still_changes),
        TEST(patch_that_is_taken_back_still_has_its_say_in_another_world),
        TEST(patches_keep_their_places_among_events),
    };
    return run_in_mode(IMPEL_MODE_INLINE, tests, COUNT_OF(tests));
}
