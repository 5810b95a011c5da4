/* Pushed WMEs, lifetimes and shared memories. */
#include "game.h"

#include <math.h>
#include <string.h>

typedef struct item {
    int32_t id, n;
} item;

/* The latest agent's own memory, and the layout of one type. */
typedef struct shelf {
    game *g;
    impel_memory_id memory;
    impel_layout_id layout;
} shelf;

static shelf start_with(game *g, const char *types, const char *rest)
{
    text members = {0};
    append(&members, "%s %s", types, rest);
    start_agent(g, members.chars);
    return (shelf){g, impel_agent_memory(g->agent), plain_layout(g, "Item", sizeof(item))};
}

static shelf start_keyed(game *g, const char *rest)
{
    return start_with(g, "wme Item { key int id; int n; } wme Gem extends Item {}", rest);
}

static shelf start_unkeyed(game *g, const char *rest)
{
    return start_with(g, "wme Item { int id; int n; } wme Gem extends Item {}", rest);
}

static shelf gems_on(shelf s)
{
    s.layout = plain_layout(s.g, "Gem", sizeof(item));
    return s;
}

static void put(shelf s, int32_t id, int32_t n)
{
    expect_ok(s.g, impel_wme_put(s.g->world, s.memory, s.layout, &(item){id, n}));
}

static void add(shelf s, int32_t id, int32_t n)
{
    expect_ok(s.g, impel_wme_add(s.g->world, s.memory, s.layout, &(item){id, n}));
}

static void take(shelf s, int32_t id)
{
    expect_ok(s.g, impel_wme_remove(s.g->world, s.memory, s.layout, impel_int(id)));
}

#define expect_after_tick(s, wmes) (tick((s).g), expect_wmes((s).g, (s).memory, wmes))

#define IDLE "initial_tree { wait; }"
#define COUNTING \
    "initial_tree { with (persistent) { int n; if { n = count (Item) } act say(\"\" + n); } }"

static void pushes_take_effect_in_the_next_tick(game *g)
{
    shelf s = start_keyed(g, IDLE);
    expect_after_tick(s, "");
    put(s, 1, 10);
    expect_ok(g, impel_sync(g->world));
    expect_wmes(g, s.memory, "");
    expect_after_tick(s, "Item(1, 10)");
}

static void put_writes_in_place_and_add_replaces(game *g)
{
    shelf s = start_keyed(g, IDLE);
    put(s, 1, 10);
    put(s, 2, 20);
    put(s, 3, 30);
    tick(g);
    put(s, 1, 11);
    add(s, 2, 21);
    expect_after_tick(s, "Item(1, 11); Item(3, 30); Item(2, 21)");
}

static void pushes_of_one_key_apply_in_order(game *g)
{
    shelf s = start_keyed(g, IDLE);
    put(s, 1, 10);
    tick(g);
    put(s, 1, 11);
    take(s, 1);
    put(s, 1, 12);
    put(s, 2, 20);
    add(s, 2, 21);
    put(s, 2, 22);
    tick(g);
    expect_after_tick(s, "Item(1, 12); Item(2, 22)");
}

static void put_without_a_key_writes_the_oldest_of_exactly_that_type(game *g)
{
    shelf s = start_unkeyed(g, IDLE);
    add(gems_on(s), 0, 1);
    put(s, 0, 2);
    add(s, 0, 3);
    expect_after_tick(s, "Gem(0, 1); Item(0, 2); Item(0, 3)");
    put(s, 0, 4);
    expect_after_tick(s, "Gem(0, 1); Item(0, 4); Item(0, 3)");
}

static void type_and_its_subtypes_share_their_keys(game *g)
{
    shelf s = start_keyed(g, IDLE);
    put(s, 1, 10);
    tick(g);
    put(gems_on(s), 1, 11);
    expect_after_tick(s, "Gem(1, 11)");
    take(s, 1);
    take(s, 2);
    expect_after_tick(s, "");
}

static void clear_takes_subtypes_and_nothing_else(game *g)
{
    shelf s = start_keyed(g, "wme Other { int id; int n; }" IDLE);
    shelf others = {g, s.memory, plain_layout(g, "Other", sizeof(item))};
    put(s, 1, 10);
    put(gems_on(s), 2, 20);
    put(others, 3, 30);
    tick(g);
    expect_ok(g, impel_wme_clear(g->world, s.memory, s.layout));
    put(s, 4, 40);
    expect_after_tick(s, "Other(3, 30); Item(4, 40)");
}

static void string_keys_are_copied_and_compared_by_content(game *g)
{
    start_agent(g, "wme Door { key String name; }" IDLE);
    shelf s = {g, impel_agent_memory(g->agent), plain_layout(g, "Door", sizeof(const char *))};
    char name[] = "door 0";
    const char *door = name;
    for (int i = 0; i < 6; i++) {
        name[5] = (char)('0' + i % 3);
        expect_ok(g, impel_wme_put(g->world, s.memory, s.layout, &door));
    }
    expect_after_tick(s, "Door(door 0); Door(door 1); Door(door 2)");
    expect_ok(g, impel_wme_remove(g->world, s.memory, s.layout, impel_string("door 1")));
    expect_after_tick(s, "Door(door 0); Door(door 2)");
}

static void remove_needs_a_key_of_the_right_type(game *g)
{
    shelf s = start_keyed(g, "wme Other { int n; }" IDLE);
    impel_layout_id other = plain_layout(g, "Other", sizeof(int32_t));
    put(s, 1, 10);
    expect_status(g, impel_wme_remove(g->world, s.memory, s.layout, impel_long(1)), IMPEL_INVALID);
    expect_status(g, impel_wme_remove(g->world, s.memory, other, impel_int(1)), IMPEL_INVALID);
    tick(g);
    expect_after_tick(s, "Item(1, 10)");
}

static void listed_layouts_each_write_their_own_fields(game *g)
{
    start_agent(g, "wme Item { key int id; int x = 5; int y = 6; }" IDLE);
    shelf shelves[2];
    for (size_t i = 0; i < COUNT_OF(shelves); i++) {
        const impel_field fields[] = {{i == 0 ? "x" : "y", IMPEL_INT, offsetof(item, n)},
                                      {"id", IMPEL_INT, offsetof(item, id)}};
        impel_layout_desc desc = {sizeof desc, "Item", sizeof(item), fields, COUNT_OF(fields)};
        shelves[i] = (shelf){.g = g, .memory = impel_agent_memory(g->agent)};
        expect_ok(g, impel_layout_create(g->world, &desc, &shelves[i].layout));
    }
    put(shelves[0], 1, 10);
    put(shelves[1], 1, 11);
    put(shelves[1], 2, 21);
    expect_after_tick(shelves[0], "Item(1, 10, 11); Item(2, 5, 21)");
}

static void layout_must_fit_a_declared_type(game *g)
{
    static const struct {
        const char *type;
        size_t struct_size;
        impel_field fields[2];
        size_t field_count;
        impel_status status;
        const char *mentions;
    } cases[] = {
        {"Iten", 8, {{0}}, 0, IMPEL_NOT_FOUND, "Iten"},
        {"Item", 4, {{0}}, 0, IMPEL_INVALID, "Item"},
        {"Item", 12, {{0}}, 0, IMPEL_INVALID, "Item"},
        {"Hit", 4, {{0}}, 0, IMPEL_NOT_FOUND, "Hit"},
        {"Item", 8, {{"id", IMPEL_INT, 0}, {"hp", IMPEL_INT, 4}}, 2, IMPEL_NOT_FOUND, "hp"},
        {"Item", 8, {{"id", IMPEL_FLOAT, 0}}, 1, IMPEL_INVALID, "id"},
        {"Item", 8, {{"n", IMPEL_INT, 0}}, 1, IMPEL_INVALID, "id"},
        {"Item", 8, {{"id", IMPEL_INT, 5}}, 1, IMPEL_INVALID, "Item"},
        {"Item", 8, {{"id", IMPEL_INT, SIZE_MAX - 1}}, 1, IMPEL_INVALID, "field"},
        {"Item", 8, {{NULL, IMPEL_INT, 0}}, 1, IMPEL_INVALID, "field"},
        {"Box", 8, {{"inside", IMPEL_WME, 0}}, 1, IMPEL_INVALID, "field"},
    };
    start_keyed(g, "event Hit { int n; } wme Box { Item inside; }" IDLE);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        impel_layout_desc desc = {sizeof desc, cases[i].type, cases[i].struct_size,
                                  cases[i].field_count ? cases[i].fields : NULL,
                                  cases[i].field_count};
        impel_layout_id layout;
        expect_status(g, impel_layout_create(g->world, &desc, &layout), cases[i].status);
        expect_error_part(g, cases[i].mentions);
    }
}

static void push_outlives_its_layout(game *g)
{
    shelf s = start_keyed(g, IDLE);
    put(s, 1, 10);
    expect_ok(g, impel_layout_destroy(g->world, s.layout));
    expect_after_tick(s, "Item(1, 10)");
}

static void condition_is_tested_again_only_when_what_it_read_has_changed(game *g)
{
    struct {
        double x;
        const char *name;
        int32_t unread;
    } spot = {NAN, "hall", 0};
    start_agent(g, "wme Spot { double x; String name; int unread; } int tests; initial_tree {"
                   "    with (success_test { (Spot x::x name::s) (++tests < 0) }) wait; }");
    impel_layout_id layout = plain_layout(g, "Spot", sizeof spot);
    for (spot.unread = 0; spot.unread < 3; spot.unread++) {
        expect_ok(g, impel_wme_put(g->world, impel_agent_memory(g->agent), layout, &spot));
        tick(g);
        expect_variable(g, "tests", "1");
    }
    spot.name = "yard";
    expect_ok(g, impel_wme_put(g->world, impel_agent_memory(g->agent), layout, &spot));
    tick(g);
    expect_variable(g, "tests", "2");
}

static void adding_writing_and_removing_each_wake_a_condition(game *g)
{
    shelf s = start_keyed(g, "initial_tree { sequential {"
                             "    with (success_test { (Item) }) act a();"
                             "    with (success_test { (Item n > 5) }) act b();"
                             "    with (success_test { !(Item) }) act c(); } }");
    expect_tick(g, "start a");
    put(gems_on(s), 1, 5);
    expect_tick(g, "abort a; start b");
    put(gems_on(s), 1, 6);
    expect_tick(g, "abort b; start c");
    take(s, 1);
    expect_tick(g, "abort c");
}

static void wme_pushed_and_removed_unseen_stays_for_one_tick(game *g)
{
    shelf s = start_keyed(g, COUNTING);
    put(s, 1, 10);
    take(s, 1);
    expect_tick(g, "1");
    expect_tick(g, "0");
    add(s, 2, 20);
    expect_ok(g, impel_wme_clear(g->world, s.memory, s.layout));
    expect_tick(g, "1");
    expect_tick(g, "0");
}

static void wme_that_the_agents_have_seen_is_removed_at_once(game *g)
{
    shelf s = start_keyed(g, COUNTING);
    put(s, 1, 10);
    expect_tick(g, "1");
    put(s, 1, 11);
    take(s, 1);
    expect_tick(g, "0");
}

static void wme_fades_a_lifetime_after_the_game_last_wrote_it(game *g)
{
    shelf s = start_with(g, "wme Item lifetime 1s { key int id; int n; }",
                         "initial_tree { with (success_test { !(Item) }) act a(); }");
    put(s, 1, 10);
    put(s, 2, 20);
    expect_tick(g, "start a");
    put(s, 2, 20);
    advance(g, IMPEL_MS(500));
    assert_int_equal(impel_idle_time(g->world), IMPEL_MS(500));
    advance(g, IMPEL_MS(500) - 1);
    expect_wmes(g, s.memory, "Item(1, 10); Item(2, 20)");
    advance(g, 1);
    expect_wmes(g, s.memory, "Item(2, 20)");
    assert_string_equal(advance(g, IMPEL_MS(500)), "abort a");
}

static void wme_shorter_lived_than_a_tick_is_still_seen(game *g)
{
    shelf s = start_with(g, "wme Item lifetime 1ms { int id; int n; }", COUNTING);
    add(s, 1, 10);
    expect_tick(g, "1");
    expect_tick(g, "0");
}

static void named_memory_keeps_its_id_until_it_is_destroyed(game *g)
{
    impel_memory_id first = named_memory(g, "Arena");
    impel_memory_id again = named_memory(g, "Arena");
    impel_memory_id other = named_memory(g, "Yard");
    expect_same_id(first, again);
    assert_memory_not_equal(&first, &other, sizeof first);
    expect_ok(g, impel_memory_destroy(g->world, first));
    again = named_memory(g, "Arena");
    assert_memory_not_equal(&first, &again, sizeof first);
}

static void one_push_to_a_named_memory_wakes_every_reader(game *g)
{
    shelf s = start_keyed(g, "initial_tree { with (persistent) sequential {"
                             "    with (success_test { Arena (Item) }) wait; act say(\"full\");"
                             "    with (success_test { Arena !(Item) }) wait; act say(\"empty\");"
                             "} }");
    spawn(g, "Agent", "bob");
    for (int i = 0; i < 2; i++) {
        expect_tick(g, "");
        s.memory = named_memory(g, "Arena");
        put(s, 1, 10);
        expect_tick(g, "full; bob: full");
        expect_ok(g, impel_memory_destroy(g->world, s.memory));
        expect_tick(g, "empty; bob: empty");
    }
}

static void game_sees_what_agents_write_to_a_named_memory(game *g)
{
    start_keyed(g, "initial_tree { mental_act {"
                   "    WorkingMemory.addWME(\"Room\" + 1, new Item(1, 10)); } }");
    tick(g);
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    tick(g);
    expect_wmes(g, named_memory(g, "Room1"), "Item(1, 10)");
}

static void agent_woken_after_its_turn_thinks_in_the_next_tick(game *g)
{
    load(g, "wme Flag {}"
            "behaving_entity Reader { initial_tree { sequential {"
            "    with (success_test { Board (Flag) }) wait; act say(\"seen\"); } }" STOCK_ACTS "}"
            "behaving_entity Writer { initial_tree { sequential {"
            "    wait 1ms; mental_act { WorkingMemory.addWME(\"Board\", new Flag()); } } } }");
    spawn(g, "Reader", "earlier");
    spawn(g, "Writer", NULL);
    spawn(g, "Reader", "later");
    expect_tick(g, "");
    expect_tick(g, "later: seen");
    expect_tick(g, "earlier: seen");
}

static void finding_cover_and_claiming_it_needs_no_lock_under_any_budget(game *g)
{
    for (uint32_t budget = 1; budget <= 4; budget++) {
        restart(g, (impel_world_desc){.step_budget = budget});
        shelf s = start_keyed(g, "sequential behavior hide() {"
                                 "    precondition { Arena c = (Item n == 0) }"
                                 "    mental_act { c.n += 1; } wait; }"
                                 "initial_tree { sequential { succeed_step; subgoal hide(); } }");
        spawn(g, "Agent", NULL);
        spawn(g, "Agent", NULL);
        s.memory = named_memory(g, "Arena");
        put(s, 1, 0);
        put(s, 2, 0);
        for (int i = 0; i < 6; i++) {
            tick(g);
        }
        expect_wmes(g, s.memory, "Item(1, 1); Item(2, 1)");
    }
}

int main(void)
{
    const game_test tests[] = {
        TEST(pushes_take_effect_in_the_next_tick),
        TEST(put_writes_in_place_and_add_replaces),
        TEST(pushes_of_one_key_apply_in_order),
        TEST(put_without_a_key_writes_the_oldest_of_exactly_that_type),
        TEST(type_and_its_subtypes_share_their_keys),
        TEST(clear_takes_subtypes_and_nothing_else),
        TEST(string_keys_are_copied_and_compared_by_content),
        TEST(remove_needs_a_key_of_the_right_type),
        TEST(listed_layouts_each_write_their_own_fields),
        TEST(layout_must_fit_a_declared_type),
        TEST(push_outlives_its_layout),
        TEST(condition_is_tested_again_only_when_what_it_read_has_changed),
        TEST(adding_writing_and_removing_each_wake_a_condition),
        TEST(wme_pushed_and_removed_unseen_stays_for_one_tick),
        TEST(wme_that_the_agents_have_seen_is_removed_at_once),
        TEST(wme_fades_a_lifetime_after_the_game_last_wrote_it),
        TEST(wme_shorter_lived_than_a_tick_is_still_seen),
        TEST(named_memory_keeps_its_id_until_it_is_destroyed),
        TEST(one_push_to_a_named_memory_wakes_every_reader),
        TEST(game_sees_what_agents_write_to_a_named_memory),
        TEST(agent_woken_after_its_turn_thinks_in_the_next_tick),
        TEST(finding_cover_and_claiming_it_needs_no_lock_under_any_budget),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
