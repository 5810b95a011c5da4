/* How the library uses the world's allocator. The runner checks that each test frees everything.
 *
 * With any argument, the longest game has each of its allocations refused, and not a sample. */
#include "saves.h"

#if IMPEL_WITH_CJSON
#include "traces/tracing.h"
#endif

#include <string.h>

static size_t peak_bytes(game *g, void (*step)(game *g), int steps)
{
    size_t peak = 0;
    for (int i = 0; i < steps; i++) {
        step(g);
        size_t bytes = heap_bytes(&g->heap);
        peak = bytes > peak ? bytes : peak;
    }
    return peak;
}

/* Four times the work may not take a quarter more memory. */
static void expect_flat_memory(game *g, void (*step)(game *g), int steps)
{
    size_t settled = peak_bytes(g, step, steps);
    assert_in_range(peak_bytes(g, step, 3 * steps), 0, settled + settled / 4);
}

static void just_tick(game *g)
{
    expect_tick(g, "");
}

static void unreachable_strings_and_cycles_of_wmes_are_collected(game *g)
{
    start_agent(g, "wme Link { String name; Link next; } Link kept = new Link(\"kept \" + 1, null);"
                   "initial_tree { with (persistent) sequential { mental_act {"
                   "    for (int i = 0; i < 200; i++) { Link one = new Link(\"link \" + i, kept);"
                   "        one.next = new Link(one.name + one.name, one); } } wait 1ms; } }");
    expect_flat_memory(g, just_tick, 150);
    expect_variable(g, "kept", "Link");
}

static void collecting_spares_what_an_agent_can_still_reach(game *g)
{
    start_agent(g,
                "wme Link { String name; Link next; }"
                "Link chain; struct Pair { int n; String s; } Pair pair = new Pair(1, \"p\" + 1);"
                "sequential behavior litter() { mental_act { String s = \"x\";"
                "    for (int i = 0; i < 18; i++) { s += s; } } wait 1ms; }"
                "sequential behavior tell(String arg) { String own = \"v\" + 2;"
                "    precondition { Attic (Link name::bound) }"
                "    wait 1s; act say(arg + own + bound + pair.s + chain.next.name); }"
                "initial_tree { with (persistent) subgoal litter();"
                "    sequential { mental_act {"
                "        WorkingMemory.addWME(\"Attic\", new Link(\"m\" + 3, null));"
                "        for (int i = 0; i < 50000; i++) { chain = new Link(\"c\" + i, chain); }"
                "        } spawngoal tell(\"a\" + 4); } }");
    for (int i = 0; i < 40; i++) {
        expect_tick(g, "");
    }
    assert_string_equal(advance(g, IMPEL_MS(1000)), "a4v2m3p1c49998");
}

static void named_memories_that_agents_have_emptied_are_collected(game *g)
{
    start_agent(g,
                "wme Mark {} int n; initial_tree {"
                "    with (persistent) sequential { wait 1ms; mental_act {"
                "        for (int i = 0; i < 20; i++) { WorkingMemory room ="
                "                WorkingMemory.lookupRegisteredMemory(\"Room\" + n++);"
                "            room.addWME(new Mark()); room.deleteAllWMEClass(\"Mark\"); } } } }");
    expect_flat_memory(g, just_tick, 100);
}

static void live_briefly(game *g)
{
    spawn(g, "Agent", NULL);
    start_goal(g, "order", 0);
    expect_tick(g, "start fade; start a");
    send_event(g, "Hit");
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    take_log(g);
}

static void load_brief_liver(game *g)
{
    load_agent(g,
               "wme Link { String name; Link next; } event Hit {} Link own = new Link();"
               "sequential behavior order() { act a(); }"
               "initial_tree { wait 60min; act fade(); with (success_test { Board (Link) }) wait;"
               "    mental_act { own.next = own; own.name = \"n\" + Math.random();"
               "                 BehavingEntity.getBehavingEntity().addWME(own); } }");
}

static void destroyed_agents_leave_nothing_behind(game *g)
{
    load_brief_liver(g);
    expect_flat_memory(g, live_briefly, 2000);
}

static void play_a_level(game *g)
{
    load_brief_liver(g);
    impel_memory_id memory = named_memory(g, "Level");
    const char *name = "link";
    expect_ok(g, impel_wme_add(g->world, memory, plain_layout(g, "Link", sizeof name), &name));
    live_briefly(g);
    expect_ok(g, impel_memory_destroy(g->world, memory));
    expect_ok(g, impel_unload(g->world, g->program));
}

static void unloaded_levels_leave_nothing_behind(game *g)
{
    expect_flat_memory(g, play_a_level, 2000);
}

typedef struct enemy {
    int32_t id, x;
    const char *name;
} enemy;

static void sense_enemies(const impel_sensing *sensing, void *user)
{
    (void)user;
    for (int32_t id = 0; id < 3; id++) {
        enemy seen = {id, (int32_t)(sensing->now / TICK + id) % 4, "orc"};
        impel_report(sensing, &seen, sizeof seen);
    }
}

static impel_status bind_enemy_sensor(game *g)
{
    return impel_bind_sensor(g->world,
                             OPTIONS(impel_sensor, .name = "Enemy", .sense = sense_enemies));
}

static void steady_tick_allocates_nothing(game *g)
{
    expect_ok(g, bind_enemy_sensor(g));
    start_agent(g, "wme Enemy { key int id; int x; String name; } register wme Enemy;"
                   "wme Clock { int n; } register act aim(int, String) with Hold; conflict aim a;"
                   "sequential behavior fight() { precondition { (Enemy id::i x == 0 name::s) }"
                   "    context_condition { (Enemy id == i x < 2) } act aim(i, s); }"
                   "initial_tree { with (persistent, priority 1) subgoal fight();"
                   "    with (persistent) act a(); with (persistent) act say(\"step\");"
                   "    with (success_test { Arena (Clock n < 0) }) wait;"
                   "    with (persistent) parallel { act win(); wait 40ms; } }");
    spawn(g, "Agent", NULL);
    impel_layout_id clock = plain_layout(g, "Clock", sizeof(int32_t));
    impel_memory_id arena = named_memory(g, "Arena");
    size_t settled = 0;
    for (int32_t i = 0; i < 500; i++) {
        if (i == 100) {
            settled = heap_requests(&g->heap);
        }
        expect_ok(g, impel_wme_put(g->world, arena, clock, &i));
        expect_part(tick(g), "step");
    }
    assert_int_equal(heap_requests(&g->heap), settled);
}

static void large_blocks_that_grow_in_each_tick_are_kept(game *g)
{
    start_agent(g, "initial_tree { with (persistent) mental_act { String s = \"\";"
                   "    for (int i = 0; i < 12; i++) { s = s + s + \"abc\"; } } }");
    size_t settled = 0;
    for (int i = 0; i < 400; i++) {
        settled = i == 200 ? heap_requests(&g->heap) : settled;
        expect_tick(g, "");
    }
    assert_int_equal(heap_requests(&g->heap), settled);
}

static void room_for_setting_up_is_given_back(game *g)
{
    enum { PUTS = 10000 };
    start_agent(g, "wme Clock { int n; } initial_tree { wait; }");
    impel_layout_id clock = plain_layout(g, "Clock", sizeof(int32_t));
    size_t before = heap_bytes(&g->heap);
    for (int32_t i = 0; i < PUTS; i++) {
        expect_ok(g, impel_wme_put(g->world, impel_agent_memory(g->agent), clock, &i));
    }
    expect_tick(g, "");
    assert_in_range(heap_bytes(&g->heap), 0, before + PUTS * sizeof(int32_t));
}

/* A game that makes every kind of call, one at a time. */
typedef struct script {
    impel_memory_id arena;
    impel_layout_id layout;
    impel_goal_id goal;
    impel_group_id group;
    impel_patch_id patch;
    impel_snapshot *snapshot;
    impel_bytes saved;
    bool stopped; /* by a tick that ran out of memory */
} script;

static bool open_types(const char *path, const char **bytes, size_t *size, void *user)
{
    (void)user;
    (void)path;
    *bytes = "struct Point { int x; int y; } event Call { String word; } const int TWO = 1 + 1;"
             "wme Enemy { key int id; int x; String name; } "
             "wme Ghost extends Enemy lifetime 20ms {}";
    *size = strlen(*bytes);
    return true;
}

static const char busy_agent[] =
    "include \"types.abl\"; behaving_entity Agent { register wme Enemy; String name; String word;"
    "    register act a(); register act String ask(Enemy, Point); int zero; conflict a ask;"
    "    sequential behavior unused() { wait; } register goal order;"
    "    sequential behavior order(String s) { precondition { e = (Enemy x::x) maximize (x) }"
    "        on_exit { System.out.println(s + word); } word = act ask(e, new Point(TWO, x)); }"
    "    initial_tree { act a(); mental_act { zero /= zero; }"
    "        mental_act { WorkingMemory.addWME(\"Room\" + 1, new Enemy(9, 9, name + 9)); }"
    "        sequential { with (success_test { Arena (Ghost) }) wait; wait 1ms;"
    "                     mental_act { BehavingEntity.broadcast(new Call(name)); } }"
    "        with (persistent) sequential { with (success_test { (Call word::word) }) wait;"
    "                                       mental_act { System.out.println(word); } } } }";

static impel_status tick_and_sync(game *g, script *s)
{
    impel_status status = impel_tick(g->world, TICK);
    status = status == IMPEL_OK ? impel_sync(g->world) : status;
    s->stopped = status != IMPEL_OK;
    return status;
}

static impel_status inspect_and_free(game *g)
{
    impel_inspection *seen = NULL;
    impel_status status = impel_inspect(g->world, g->agent, &seen);
    impel_inspection_free(seen);
    return status;
}

enum { SCRIPT_CALLS = 20 };

static impel_status make_call(game *g, script *s, int number)
{
    impel_value word = impel_string("word");
    impel_named_value name = {"name", word};
    switch (number) {
    case 0:
        return create_world(g, (impel_world_desc){.files = {.open = open_types}});
    case 1:
        return impel_bind_actuator(g->world,
                                   OPTIONS(impel_actuator, .name = "*", .user = g,
                                           .start = start_and_hold, .abort = abort_at_once));
    case 2:
        return bind_enemy_sensor(g);
    case 3:
        return try_load(g, busy_agent);
    case 4:
    case 5:
        return impel_spawn(g->world,
                           OPTIONS(impel_agent_desc, .variables = &name, .variable_count = 1),
                           &g->agent);
    case 6:
        return impel_memory_open(g->world, "Arena", &s->arena);
    case 7:
        return impel_layout_create(
            g->world, OPTIONS(impel_layout_desc, .type = "Ghost", .struct_size = sizeof(enemy)),
            &s->layout);
    case 9:
        return impel_wme_put(g->world, s->arena, s->layout, &(enemy){1, 2, "ghost"});
    case 10:
        return impel_send(g->world, g->agent, "Call", &word, 1);
    case 11:
        return impel_goal_start(
            g->world, g->agent,
            &(impel_goal_desc){sizeof(impel_goal_desc), "order", &word, 1, 1, log_goal_end, g},
            &s->goal);
    case 13:
        return inspect_and_free(g);
    case 14:
        return impel_act_finish(g->world, g->acts[g->act_count - 1].id, IMPEL_SUCCESS,
                                OPTIONS(impel_act_result, .values = &word, .value_count = 1));
    case 16:
        return impel_agent_destroy(g->world, g->agent);
    case 17:
        return impel_memory_destroy(g->world, s->arena);
    default:
        return tick_and_sync(g, s);
    }
}

static void give_seven(const impel_call *call, void *user)
{
    (void)user;
    impel_call_return(call, VALUES(impel_string("seven")));
}

static const char chart_agent[] =
    "behaving_entity Agent { register act a(); register function String word(String);"
    "    fsm behavior Machine() { state Idle { ability a when (word(\"x\") != null); } Idle -> "
    "Idle on \"x\"; }"
    "    initial_tree { subgoal Machine(); } }";

static impel_status make_chart_call(game *g, script *s, int number)
{
    static const impel_table_row rows[] = {{"Free", "enter", "Held"}};
    static const impel_table_state states[] = {{"Held", log_state}};
    switch (number) {
    case 0:
    case 1:
        return make_call(g, s, number);
    case 2:
        return impel_bind_function(g->world, OPTIONS(impel_function, .name = "word",
                                                     .call = give_seven, .thread_safe = true));
    case 3:
        return impel_load_table(
            g->world,
            &(impel_table_desc){sizeof(impel_table_desc), "Sector", rows, 1, states, 1, g}, NULL);
    case 4:
        return try_load(g, chart_agent);
    case 5:
        return impel_group_create(g->world, NULL, &s->group);
    case 6:
        return patch_entity(
            g, "patch Machine { state New { mental_act { System.out.println(word(\"y\")); } } }",
            &s->patch);
    case 7:
        return impel_spawn(
            g->world,
            OPTIONS(impel_agent_desc, .entity = "Agent", .group = s->group, .role = "Cook"),
            &g->agent);
    case 9:
        return invoke(g, "a");
    case 11:
        return patch_agent(g, "patch Machine { Idle -> New on \"go\"; }", &s->patch);
    case 12:
        return impel_send_text(g->world, g->agent, "go", "{}");
    case 14:
        return impel_agent_abilities(g->world, g->agent, &(impel_ability_list){0});
    case 15:
        return impel_agent_states(g->world, g->agent, &(impel_state_list){0});
    case 16:
        return impel_patch_revert(g->world, s->patch);
    case 17:
        return impel_group_destroy(g->world, s->group);
    default:
        return tick_and_sync(g, s);
    }
}

static const char scribe[] =
    "<scxml name='Scribe' datamodel='impel'><datamodel><data id='n' expr='1'/></datamodel>"
    "<state id='a'><onentry><send event='e' delay='20ms' namelist='n'/></onentry>"
    "<transition event='e' target='a'><script>System.out.println(n++);</script></transition>"
    "</state></scxml>";

static impel_status load_busy(game *g, const char *more, bool is_reload)
{
    const impel_source sources[] = {{.path = IMPEL_SOURCE_DIR "/tests/api/busy.abl"},
                                    {.path = "scribe.scxml", .text = scribe},
                                    {.path = "more.abl", .text = more}};
    return is_reload ? impel_reload(g->world, g->program, sources, COUNT_OF(sources))
                     : impel_load(g->world, sources, COUNT_OF(sources), &g->program);
}

/* Those who only watch give up if memory is short, and the game goes on without them. */
static impel_status start_watchers(game *g)
{
#if IMPEL_WITH_CJSON
    impel_record_start(g->world, trace_path());
#endif
    impel_flight_start(g->world, OPTIONS(impel_flight_desc, .duration = 2 * TICK));
    impel_profile_start(g->world);
    return impel_keep_reasons(g->world, (impel_agent_id){0}, true);
}

static impel_status spawn_in_role(game *g, const char *entity, const char *role)
{
    return impel_spawn(g->world, OPTIONS(impel_agent_desc, .entity = entity, .role = role),
                       &g->agent);
}

static impel_status make_saving_call(game *g, script *s, int number)
{
    impel_restore_desc restoring = going_on();
    restoring.size = sizeof restoring;
    restoring.bytes = s->saved.data;
    restoring.length = s->saved.length;
    restoring.user = g;
    switch (number) {
    case 0:
        return create_world(g, (impel_world_desc){0});
    case 1:
        return make_call(g, s, number);
    case 2:
        return load_busy(g, "wme Old { int a; }", false);
    case 3:
        return spawn_in_role(g, "Scribe", NULL);
    case 4:
    case 5:
        return spawn_in_role(g, "Agent", number == 4 ? "Front" : "Back");
    case 6:
        return patch_agent(g, "patch Modes { state Lost; }", &s->patch);
    case 8:
        return start_watchers(g);
    case 9:
        return impel_send(g->world, g->agent, "poke", VALUES(impel_int(3)));
    case 11:
        return impel_save(g->world, NULL, &s->saved);
    case 12:
        return impel_snapshot_create(g->world, &s->snapshot);
    case 13:
        return impel_snapshot_take(g->world, s->snapshot);
    case 14:
        return impel_restore(g->world, &restoring);
    case 16:
        return impel_rollback(g->world, s->snapshot);
    case 17:
        return load_busy(g, "wme Old { String b; int a; } wme New {}", true);
    case 19:
        return impel_why(g->world, g->agent, NULL, &(const char *){NULL});
    default:
        return tick_and_sync(g, s);
    }
}

/* A recording that stops says so, and a spawn that failed has used up a generation. */
static void drop_what_may_differ(text *log)
{
    for (char *at = log->chars; (at = strstr(at, "agent#"));) {
        at = strchr(at, '.');
        at[1] = '?';
    }
    for (char *at; (at = strstr(log->chars, "; notice")); log->length = strlen(log->chars)) {
        memmove(at, at + strlen("; notice"), strlen(at + strlen("; notice")) + 1);
    }
}

typedef impel_status scripted_call(game *g, script *s, int number);

/* Makes a refused call again, since it must have changed nothing. Returns whether all succeeded. */
static bool play_script(game *g, scripted_call *call, size_t refuse_from, size_t refuse_to)
{
    script s = {0};
    clear(&g->log);
    g->act_count = 0;
    g->heap.requests = 0;
    g->heap.refuse_from = refuse_from;
    g->heap.refuse_to = refuse_to;
    impel_status status = IMPEL_OK;
    for (int number = 0; number < SCRIPT_CALLS && status == IMPEL_OK; number++) {
        status = call(g, &s, number);
        if (status == IMPEL_NO_MEMORY && !s.stopped) {
            status = call(g, &s, number);
        }
    }
    if (status != IMPEL_OK) {
        expect_status(g, status, IMPEL_NO_MEMORY);
    }
    destroy_world(g);
    impel_bytes_free(&s.saved);
    drop_what_may_differ(&g->log);
    assert_int_equal(heap_bytes(&g->heap), 0);
    return status == IMPEL_OK;
}

static void refuse_each_allocation(game *g, scripted_call *call, const char *logged, size_t stride)
{
    destroy_world(g);
    assert_true(play_script(g, call, 0, 0));
    text unhindered = g->log;
    expect_part(unhindered.chars, logged);
    size_t requests = heap_requests(&g->heap);
    print_message("refusing %zu of %zu requests\n", (requests + stride - 1) / stride, requests);
    for (size_t n = 1; n <= requests; n += stride) {
        if (play_script(g, call, n, n)) {
            expect_log(g, unhindered.chars);
        }
        if (play_script(g, call, n, SIZE_MAX)) {
            expect_log(g, unhindered.chars);
        }
    }
}

static void each_allocation_may_fail(game *g)
{
    refuse_each_allocation(g, make_call, "wordword; goal succeeded", 1);
}

static void each_allocation_for_charts_groups_and_functions_may_fail(game *g)
{
    refuse_each_allocation(g, make_chart_call, "start a; abort a; goal cancelled; seven", 1);
}

static size_t sample_stride = 37;

static void each_allocation_for_scxml_traces_saves_and_reloads_may_fail(game *g)
{
    skip_unless(IMPEL_WITH_DUKTAPE);
    refuse_each_allocation(g, make_saving_call, "start c(9)", sample_stride);
}

static void world_that_ran_out_of_memory_thinks_no_more_but_still_aborts_its_acts(game *g)
{
    start_agent(g, "initial_tree { act a(); sequential { wait 1ms; mental_act {"
                   "    String s = \"x\"; for (int i = 0; i < 19; i++) { s += s; } } act b(); } }");
    expect_tick(g, "start a");
    g->heap.refuse_to = SIZE_MAX;
    script s = {0};
    expect_status(g, tick_and_sync(g, &s), IMPEL_NO_MEMORY);
    g->heap.refuse_to = 0;
    expect_status(g, impel_tick(g->world, TICK), IMPEL_NO_MEMORY);
    destroy_world(g);
    expect_log(g, "abort a");
}

int main(int argc, char **argv)
{
    (void)argv;
    sample_stride = argc > 1 ? 1 : sample_stride;
    const game_test tests[] = {
        TEST(unreachable_strings_and_cycles_of_wmes_are_collected),
        TEST(collecting_spares_what_an_agent_can_still_reach),
        TEST(named_memories_that_agents_have_emptied_are_collected),
        TEST(destroyed_agents_leave_nothing_behind),
        TEST(steady_tick_allocates_nothing),
        TEST(large_blocks_that_grow_in_each_tick_are_kept),
        TEST(room_for_setting_up_is_given_back),
        TEST(each_allocation_may_fail),
        TEST(each_allocation_for_charts_groups_and_functions_may_fail),
        TEST(each_allocation_for_scxml_traces_saves_and_reloads_may_fail),
        TEST(world_that_ran_out_of_memory_thinks_no_more_but_still_aborts_its_acts),
    };
    const game_test slow[] = {TEST(unloaded_levels_leave_nothing_behind)};
    int failures = run_in_each_mode(tests, COUNT_OF(tests));
    return failures + run_in_mode(IMPEL_MODE_INLINE, slow, COUNT_OF(slow));
}
