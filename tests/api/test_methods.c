/* Functions, methods and arrays, where they meet other programs and the game. */
#include "game.h"

static void programs_that_share_a_type_each_keep_their_methods(game *g)
{
    load(g, "wme Animal { String noise() { return \"first\"; } }"
            "wme Dog extends Animal { } wme Pug extends Dog { String noise() { return \"pug\"; } }"
            "behaving_entity Breeder { register act say(String) with Say; initial_tree {"
            "  mental_act { WorkingMemory.addWME(\"Yard\", new Pug()); }"
            "  if { Yard pet = (Animal) (pet.noise() == \"pug\") } act say(\"pug\"); } }");
    spawn(g, "Breeder", NULL);
    start_agent(g, "wme Animal { String noise() { return \"second\"; } }"
                   "wme Dog extends Animal { String noise() { return \"dog\"; } } Animal pet;"
                   "initial_tree { if { Yard pet = (Animal) } act say(pet.noise()); }");
    expect_tick(g, "pug; dog");
}

static void arrays_of_differing_structs_are_not_one_type(game *g)
{
    load(g, "struct Spot { long x; } wme Route { Spot[] stops; } wme Parcel { Object item; }"
            "behaving_entity Sender { initial_tree { mental_act {"
            "  WorkingMemory.addWME(\"Post\", new Parcel(new Spot[] {new Spot(1)})); } } }");
    spawn(g, "Sender", NULL);
    expect_status(g, try_load(g, "struct Spot { String x; } wme Route { Spot[] stops; }"),
                  IMPEL_BAD_PROGRAM);
    (void)take_log(g);
    start_agent(g, "struct Spot { String x; } wme Parcel { Object item; } Object item;"
                   "initial_tree { if { Post (Parcel item::item) }"
                   "  act say(\"\" + (item instanceof Spot[])); }");
    expect_tick(g, "false");
}

static void the_game_sees_all_but_arrays_and_objects(game *g)
{
    start_agent(g, "wme Bag { int before = 1; int[] items = {5}; Object any = 6; int after = 2; }"
                   "int[] scores = {3}; int last = 4;"
                   "initial_tree { mental_act { this.addWME(new Bag()); } wait; }");
    tick(g);
    expect_own_wmes(g, "Bag(1, 2)");
    expect_variable(g, "last", "4");
}

static const char *draw_after_asking(game *g, bool asks)
{
    restart(g, (impel_world_desc){0});
    start_agent(g, "Random dice = new Random(1); int[] faces = {1, 2};"
                   "int roll(int[] among) { return among.clone()[dice.nextInt(2)]; }"
                   "sequential behavior go() { precondition { (roll(faces) > 2) } }"
                   "wme Mark { } initial_tree { sequential { with (ignore_failure) subgoal go();"
                   "  wait 1ms; act say(dice.nextInt() + \" \" + new Mark()); } }");
    expect_ok(g, impel_keep_reasons(g->world, g->agent, asks));
    tick(g);
    if (asks) {
        const char *explanation = "";
        expect_ok(g, impel_why(g->world, g->agent, "go", &explanation));
        expect_part(explanation, "faces = array[2]");
    }
    return tick(g);
}

static void explaining_a_call_leaves_no_mark(game *g)
{
    static text undisturbed;
    clear(&undisturbed);
    append(&undisturbed, "%s", draw_after_asking(g, false));
    expect_part(undisturbed.chars, "Mark#");
    assert_string_equal(draw_after_asking(g, true), undisturbed.chars);
}

int main(void)
{
    const game_test tests[] = {
        TEST(programs_that_share_a_type_each_keep_their_methods),
        TEST(arrays_of_differing_structs_are_not_one_type),
        TEST(the_game_sees_all_but_arrays_and_objects),
        TEST(explaining_a_call_leaves_no_mark),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
