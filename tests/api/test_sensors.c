/* Sensors: each report is the whole set of its type. */
#include "game.h"

#include <string.h>

typedef struct enemy {
    int32_t id, hp;
} enemy;

/* What a sensor reports, and what it was last asked. */
typedef struct feed {
    const void *items;
    size_t count, item_size;
    bool unchanged;
    int calls;
    impel_sensing sensing;
    impel_status status;
} feed;

#define SHOW(feed, type, ...) \
    show(feed, (type[]){__VA_ARGS__}, COUNT_OF(((type[]){__VA_ARGS__})), sizeof(type))

static void show(feed *f, const void *items, size_t count, size_t item_size)
{
    f->items = items;
    f->count = count;
    f->item_size = item_size;
}

static void sense(const impel_sensing *sensing, void *user)
{
    feed *f = user;
    f->calls++;
    f->sensing = *sensing;
    for (size_t i = 0; i < f->count; i++) {
        const char *item = f->items ? (const char *)f->items + i * f->item_size : NULL;
        f->status = impel_report(sensing, item, f->item_size);
    }
    if (f->unchanged) {
        f->status = impel_report_unchanged(sensing);
    }
}

static void bind_fields(game *g, const char *name, feed *f, const impel_field *fields, size_t count)
{
    expect_ok(
        g, impel_bind_sensor(g->world, OPTIONS(impel_sensor, .name = name, .sense = sense,
                                               .user = f, .fields = fields, .field_count = count)));
}

static void bind_feed(game *g, const char *name, feed *f)
{
    bind_fields(g, name, f, NULL, 0);
}

static void start_sensing_enemies(game *g, feed *f, const char *rest)
{
    text members = {0};
    append(&members, "wme Enemy { key int id; int hp; } register wme Enemy; %s", rest);
    bind_feed(g, "Enemy", f);
    start_agent(g, members.chars);
}

static void agent_senses_before_its_first_decision(game *g)
{
    feed f = {0};
    SHOW(&f, enemy, {1, 10});
    start_sensing_enemies(g, &f,
                          "int h; initial_tree { if { (Enemy hp::h) } act say(\"hp \" + h); }");
    assert_int_equal(f.calls, 0);
    expect_tick(g, "hp 10");
}

static void sensing_tells_who_asks_for_what_and_when(game *g)
{
    feed f = {0};
    bind_feed(g, "Eyes", &f);
    load_agent(g, "wme Enemy { int id; } register wme Enemy with Eyes; initial_tree { wait; }");
    char name[] = "bob";
    spawn(g, "Agent", name);
    tick(g);
    assert_ptr_equal(f.sensing.world, g->world);
    assert_ptr_equal(f.sensing.agent_user, name);
    expect_same_id(f.sensing.agent, g->agent);
    assert_string_equal(f.sensing.type, "Enemy");
    assert_int_equal(f.sensing.now, TICK);
    assert_true(f.sensing.previous < 0);
    advance(g, 5);
    assert_int_equal(f.sensing.now, TICK + 5);
    assert_int_equal(f.sensing.previous, TICK);
    assert_int_equal(f.calls, 2);
}

static void calls_before_one_thought_share_a_round(game *g)
{
    feed enemies = {0};
    feed spots = {0};
    bind_feed(g, "Spot", &spots);
    start_sensing_enemies(g, &enemies, "wme Spot {} register wme Spot in Arena; initial_tree {}");
    for (uint64_t round = 1; round <= 3; round++) {
        advance(g, 0);
        assert_int_equal(enemies.sensing.round, round);
        assert_int_equal(spots.sensing.round, round);
    }
}

static void report_updates_by_key_and_removes_what_it_leaves_out(game *g)
{
    feed f = {0};
    start_sensing_enemies(g, &f, "initial_tree { wait; }");
    SHOW(&f, enemy, {1, 10}, {2, 20}, {3, 30});
    tick(g);
    expect_own_wmes(g, "Enemy(1, 10); Enemy(2, 20); Enemy(3, 30)");
    SHOW(&f, enemy, {4, 40}, {3, 31}, {1, 10});
    tick(g);
    expect_own_wmes(g, "Enemy(1, 10); Enemy(3, 31); Enemy(4, 40)");
    f.count = 0;
    tick(g);
    expect_own_wmes(g, "");
}

static void key_reported_twice_keeps_the_later_values(game *g)
{
    feed f = {0};
    start_sensing_enemies(g, &f, "initial_tree { wait; }");
    SHOW(&f, enemy, {1, 10}, {1, 11});
    tick(g);
    expect_own_wmes(g, "Enemy(1, 11)");
}

static void report_without_keys_updates_by_place(game *g)
{
    feed f = {0};
    bind_feed(g, "Spot", &f);
    start_agent(g, "wme Spot { int x; } register wme Spot; Spot second;"
                   "initial_tree { sequential { if { second = (Spot x == 2) } wait 1ms;"
                   "                            act say(\"x \" + second.x); } }");
    SHOW(&f, int32_t, 1, 2, 3);
    expect_tick(g, "");
    SHOW(&f, int32_t, 7, 8);
    expect_tick(g, "x 8");
    expect_own_wmes(g, "Spot(7); Spot(8)");
}

static void reference_follows_its_key_and_stays_safe_after_removal(game *g)
{
    feed f = {0};
    start_sensing_enemies(g, &f,
                          "Enemy foe; initial_tree { if { foe = (Enemy id == 2) }"
                          "    with (persistent) act say(\"hp \" + foe.hp); }");
    SHOW(&f, enemy, {1, 10}, {2, 20});
    expect_tick(g, "hp 20");
    SHOW(&f, enemy, {2, 19}, {1, 10});
    expect_tick(g, "hp 19");
    SHOW(&f, enemy, {1, 10});
    expect_tick(g, "hp 19");
    SHOW(&f, enemy, {2, 5});
    expect_tick(g, "hp 19");
}

static void equal_report_wakes_nobody(game *g)
{
    feed f = {0};
    start_sensing_enemies(g, &f,
                          "int tests; initial_tree {"
                          "    with (success_test { (Enemy hp::h) (++tests < 0) }) wait; }");
    SHOW(&f, enemy, {1, 10});
    for (int i = 0; i < 3; i++) {
        tick(g);
        expect_variable(g, "tests", "1");
    }
    SHOW(&f, enemy, {1, 9});
    tick(g);
    expect_variable(g, "tests", "2");
}

static void field_that_an_agent_set_survives_until_the_sensor_has_a_new_value(game *g)
{
    feed f = {0};
    start_sensing_enemies(
        g, &f, "Enemy e; initial_tree { if { e = (Enemy) } mental_act { e.setHp(0); } }");
    SHOW(&f, enemy, {1, 10});
    tick(g);
    tick(g);
    expect_own_wmes(g, "Enemy(1, 0)");
    SHOW(&f, enemy, {1, 11});
    tick(g);
    expect_own_wmes(g, "Enemy(1, 11)");
}

static void wme_that_an_agent_deleted_is_sensed_again(game *g)
{
    feed f = {0};
    start_sensing_enemies(
        g, &f,
        "initial_tree { mental_act {"
        "    BehavingEntity.getBehavingEntity().deleteAllWMEClass(\"Enemy\"); } }");
    SHOW(&f, enemy, {1, 10});
    tick(g);
    expect_own_wmes(g, "");
    tick(g);
    expect_own_wmes(g, "Enemy(1, 10)");
}

static void unchanged_leaves_the_wmes_whatever_the_call_reports(game *g)
{
    feed f = {0};
    start_sensing_enemies(g, &f, "initial_tree { wait; }");
    SHOW(&f, enemy, {1, 10});
    tick(g);
    f.unchanged = true;
    SHOW(&f, enemy, {2, 20});
    tick(g);
    assert_int_equal(f.status, IMPEL_OK);
    expect_own_wmes(g, "Enemy(1, 10)");
    f.unchanged = false;
    tick(g);
    expect_own_wmes(g, "Enemy(2, 20)");
}

static void plain_layout_is_the_fields_in_order_less_references(game *g)
{
    typedef struct boss {
        const char *name;
        bool awake;
        struct {
            bool known;
            double x;
            int32_t y;
        } at;
        int32_t rank;
        int64_t gold;
        float speed;
        impel_handle body;
        impel_agent_id rival;
        bool last;
    } boss;
    feed f = {0};
    bind_feed(g, "Boss", &f);
    start_agent(g, "struct Place { boolean known; double x; int y; }"
                   "wme Being { key String name; boolean awake; Being friend; }"
                   "wme Boss extends Being { Place at; short rank; long gold; float speed;"
                   "                         handle body; BehavingEntity rival; boolean last; }"
                   "register wme Boss; initial_tree { wait; }");
    SHOW(&f, boss, {"ogre", true, {true, 0.5, 2}, 3, INT64_MIN, 1.5F, 99, {0}, true});
    tick(g);
    expect_own_wmes(
        g, "Boss(ogre, true, null, true, 0.5, 2, 3, -9223372036854775808, 1.5, #99, null, true)");
}

static void listed_layout_writes_only_its_fields(game *g)
{
    typedef struct monster {
        char unrelated[3];
        float y;
        impel_handle self;
    } monster;
    char path[] = "at.y";
    impel_field fields[] = {{path, IMPEL_FLOAT, offsetof(monster, y)},
                            {"body", IMPEL_HANDLE, offsetof(monster, self)}};
    feed f = {0};
    bind_fields(g, "Enemy", &f, fields, COUNT_OF(fields));
    memset(fields, 0, sizeof fields);
    path[0] = '?';
    start_agent(g, "struct Point { float x; float y; }"
                   "wme Enemy { key handle body; Point at; int hp = 100; boolean seen; }"
                   "register wme Enemy;"
                   "Enemy e; initial_tree { if { e = (Enemy) } mental_act { e.seen = true; } }");
    SHOW(&f, monster, {"", 1, 7});
    tick(g);
    SHOW(&f, monster, {"", 2, 7});
    tick(g);
    expect_own_wmes(g, "Enemy(#7, 0.0, 2.0, 100, true)");
}

static void sensors_of_a_type_and_its_subtype_leave_each_other_alone(game *g)
{
    feed enemies = {0};
    feed bosses = {0};
    bind_feed(g, "Boss", &bosses);
    start_sensing_enemies(
        g, &enemies,
        "wme Boss extends Enemy {} register wme Boss; initial_tree { with (persistent) {"
        "    int n; if { n = count (Enemy) } act say(\"\" + n); } }");
    SHOW(&enemies, enemy, {1, 10});
    SHOW(&bosses, enemy, {2, 200});
    expect_tick(g, "2");
    enemies.count = 0;
    expect_tick(g, "1");
    expect_own_wmes(g, "Boss(2, 200)");
}

static void sense_own_name(const impel_sensing *sensing, void *user)
{
    (void)user;
    const char *name = sensing->agent_user;
    impel_report(sensing, &name, sizeof name);
}

static void each_agent_senses_into_its_own_memory(game *g)
{
    expect_ok(g, impel_bind_sensor(g->world,
                                   OPTIONS(impel_sensor, .name = "Self", .sense = sense_own_name)));
    load_agent(g, "wme Self { String name; } register wme Self; String n;"
                  "initial_tree { if { (Self name::n) } act say(n); }");
    spawn(g, "Agent", "ann");
    spawn(g, "Agent", "bob");
    expect_tick(g, "ann: ann; bob: bob");
}

static void named_memory_is_sensed_once_for_all_while_any_agent_needs_it(game *g)
{
    feed f = {0};
    SHOW(&f, int32_t, 5);
    bind_feed(g, "Camera", &f);
    load_agent(g, "wme Player { int x; } register wme Player in Arena with Camera; int x;"
                  "initial_tree { if { Arena (Player x::x) } act say(\"x \" + x); }");
    impel_agent_id ann = spawn(g, "Agent", "ann");
    impel_agent_id bob = spawn(g, "Agent", "bob");
    expect_tick(g, "ann: x 5; bob: x 5");
    assert_int_equal(f.calls, 1);
    assert_int_equal(f.sensing.agent.generation, 0);
    assert_null(f.sensing.agent_user);
    expect_own_wmes(g, "");
    expect_wmes(g, named_memory(g, "Arena"), "Player(5)");

    expect_ok(g, impel_agent_destroy(g->world, ann));
    tick(g);
    assert_int_equal(f.calls, 2);
    expect_ok(g, impel_agent_destroy(g->world, bob));
    tick(g);
    assert_int_equal(f.calls, 2);
}

static void destroyed_named_memory_is_sensed_again(game *g)
{
    feed f = {0};
    SHOW(&f, int32_t, 5);
    bind_feed(g, "Player", &f);
    start_agent(g, "wme Player { int x; } register wme Player in Arena; initial_tree { wait; }");
    tick(g);
    expect_ok(g, impel_memory_destroy(g->world, named_memory(g, "Arena")));
    tick(g);
    expect_wmes(g, named_memory(g, "Arena"), "Player(5)");
}

static void paused_agent_does_not_sense(game *g)
{
    feed f = {0};
    start_sensing_enemies(g, &f, "initial_tree { wait; }");
    SHOW(&f, enemy, {1, 10});
    tick(g);
    expect_ok(g, impel_agent_set_paused(g->world, g->agent, true));
    tick(g);
    assert_int_equal(f.calls, 1);
    expect_own_wmes(g, "Enemy(1, 10)");
    expect_ok(g, impel_agent_set_paused(g->world, g->agent, false));
    tick(g);
    assert_int_equal(f.sensing.previous, TICK);
}

static void sensor_without_a_callback_leaves_the_type_to_pushes(game *g)
{
    expect_ok(g, impel_bind_sensor(g->world, OPTIONS(impel_sensor, .name = "Enemy")));
    start_agent(g, "wme Enemy { key int id; int hp; } register wme Enemy; initial_tree { wait; }");
    expect_ok(g, impel_wme_put(g->world, impel_agent_memory(g->agent),
                               plain_layout(g, "Enemy", sizeof(enemy)), &(enemy){1, 10}));
    tick(g);
    tick(g);
    expect_own_wmes(g, "Enemy(1, 10)");
}

static void star_stands_in_for_a_sensor_that_is_not_bound(game *g)
{
    feed enemies = {0};
    feed others = {0};
    bind_feed(g, "*", &others);
    start_sensing_enemies(g, &enemies,
                          "wme Spot { int x; } register wme Spot; initial_tree { wait; }");
    tick(g);
    assert_int_equal(enemies.calls, 1);
    assert_int_equal(others.calls, 1);
    assert_string_equal(others.sensing.type, "Spot");
}

static void sense_one_good_and_one_short(const impel_sensing *sensing, void *user)
{
    game *g = user;
    enemy next = {(int32_t)(sensing->now / TICK), 10};
    impel_report(sensing, &next, sizeof next);
    if (sensing->previous >= 0) {
        note(g, NULL, status_name(impel_report(sensing, &next, sizeof next - 1)));
    }
}

static void report_of_the_wrong_size_is_dropped_whole_and_the_tick_goes_on(game *g)
{
    expect_ok(g, impel_bind_sensor(g->world, OPTIONS(impel_sensor, .name = "Enemy", .user = g,
                                                     .sense = sense_one_good_and_one_short)));
    start_agent(g, "wme Enemy { key int id; int hp; } register wme Enemy;"
                   "initial_tree { sequential { wait 1ms; act a(); } }");
    expect_tick(g, "");
    expect_status(g, impel_tick(g->world, TICK), IMPEL_INVALID);
    expect_error_part(g, "Enemy");
    expect_ok(g, impel_sync(g->world));
    expect_log(g, "IMPEL_INVALID; start a");
    expect_own_wmes(g, "Enemy(1, 10)");
}

static void report_too_short_for_a_listed_field_is_refused(game *g)
{
    feed f = {0};
    bind_fields(g, "Spot", &f, &(impel_field){"x", IMPEL_INT, sizeof(int32_t)}, 1);
    start_agent(g, "wme Spot { int x; } register wme Spot; initial_tree { wait; }");
    SHOW(&f, int32_t, 1);
    expect_status(g, impel_tick(g->world, TICK), IMPEL_INVALID);
    assert_int_equal(f.status, IMPEL_INVALID);
}

static void report_of_null_is_refused(game *g)
{
    feed f = {.count = 1, .item_size = sizeof(enemy)};
    start_sensing_enemies(g, &f, "initial_tree { wait; }");
    expect_status(g, impel_tick(g->world, TICK), IMPEL_INVALID);
    assert_int_equal(f.status, IMPEL_INVALID);
}

int main(void)
{
    const game_test tests[] = {
        TEST(agent_senses_before_its_first_decision),
        TEST(sensing_tells_who_asks_for_what_and_when),
        TEST(calls_before_one_thought_share_a_round),
        TEST(report_updates_by_key_and_removes_what_it_leaves_out),
        TEST(key_reported_twice_keeps_the_later_values),
        TEST(report_without_keys_updates_by_place),
        TEST(reference_follows_its_key_and_stays_safe_after_removal),
        TEST(equal_report_wakes_nobody),
        TEST(field_that_an_agent_set_survives_until_the_sensor_has_a_new_value),
        TEST(wme_that_an_agent_deleted_is_sensed_again),
        TEST(unchanged_leaves_the_wmes_whatever_the_call_reports),
        TEST(plain_layout_is_the_fields_in_order_less_references),
        TEST(listed_layout_writes_only_its_fields),
        TEST(sensors_of_a_type_and_its_subtype_leave_each_other_alone),
        TEST(each_agent_senses_into_its_own_memory),
        TEST(named_memory_is_sensed_once_for_all_while_any_agent_needs_it),
        TEST(destroyed_named_memory_is_sensed_again),
        TEST(paused_agent_does_not_sense),
        TEST(sensor_without_a_callback_leaves_the_type_to_pushes),
        TEST(star_stands_in_for_a_sensor_that_is_not_bound),
        TEST(report_of_the_wrong_size_is_dropped_whole_and_the_tick_goes_on),
        TEST(report_too_short_for_a_listed_field_is_refused),
        TEST(report_of_null_is_refused),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
