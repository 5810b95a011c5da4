/* What an SCXML commander sends becomes the event that its subordinate declares. */
#include "charts.h"

#include <stdio.h>

static const char soldier[] =
    "struct Point { int x; float y; }"
    "event Order { int n = 7; byte b; long l; double d; boolean ok; String s; Point at;"
    "              handle h; BehavingEntity who; }"
    "behaving_entity Agent {" STOCK_ACTS "fsm behavior Obey() { state Ready {"
    "  on Order o do { act say(o.n + \" \" + o.b + \" \" + o.l + \" \" + o.d + \" \" + o.ok + \" \""
    "                          + o.s + \" \" + o.at + \" \" + o.h + \" \" + (o.who != null)); } } }"
    "initial_tree { subgoal Obey(); } }";

/* The log of the ticks in which the order is given and obeyed. */
static const char *give_order(game *g, const char *model, const char *content)
{
    char commander[1024];
    snprintf(commander, sizeof commander,
             SCXML_TAG "name='Boss' datamodel='%s'><state><transition event='go'>"
                       "<send event='Order' target='#_subordinates'>%s</send></transition>"
                       "<transition event='error.communication' target='refused'/></state>"
                       "<state id='refused'/></scxml>",
             model, content);
    restart(g, (impel_world_desc){0});
    load(g, soldier);
    impel_group_id squad = create_group(g, "squad");
    enlist(g, squad, "m");
    load(g, commander);
    expect_ok(g, impel_group_set_commander(g->world, squad, spawn(g, "Boss", NULL)));
    tick(g);
    send_event(g, "go");
    expect_ok(g, impel_tick(g->world, TICK));
    return tick(g);
}

#define PARAM(name, value) "<param name='" name "' expr='" value "'/>"
#define expect_order(g, model, content, words) expect_part(give_order(g, model, content), words)

static void params_fill_the_fields_and_the_rest_keep_their_defaults(game *g)
{
    expect_order(g, "null", "", "7 0 0 0.0 false null Point(0, 0.0) null false");
    expect_order(g, "impel",
                 PARAM("n", "-5") PARAM("b", "127") PARAM("l", "Long.MIN_VALUE")
                     PARAM("d", "1.5e-10") PARAM("ok", "true") PARAM("s", "\"a\\\"\\\\é\"")
                         PARAM("who", "BehavingEntity.getBehavingEntity()"),
                 "-5 127 -9223372036854775808 1.5E-10 true a\"\\é Point(0, 0.0) null true");
    expect_order(g, "impel", PARAM("d", "-1 / 0.0") PARAM("n", "3.0"), "3 0 0 -Infinity");
    expect_order(g, "null",
                 "<content>{ \"at\": {\"y\": 2.5, \"x\": 1}, \"s\": \"\\ud83d\\ude00\\t\","
                 " \"l\": \"9007199254740993\", \"h\": 4 }</content>",
                 "7 0 9007199254740993 0.0 false 😀\t Point(1, 2.5) handle#4 false");
    if (IMPEL_WITH_DUKTAPE) {
        expect_order(g, "ecmascript",
                     PARAM("n", "2 + 3") PARAM("at", "({x: 1, y: NaN})") PARAM("d", "-0"),
                     "5 0 0 -0.0 false null Point(1, NaN)");
    }
}

static void data_that_does_not_fit_is_an_error_of_communication(game *g)
{
    static const char *const misfits[] = {"{\"m\": 1}",
                                          "{\"\": 1}",
                                          "{\"n\": 1.5}",
                                          "{\"n\": 2147483648}",
                                          "{\"b\": 128}",
                                          "{\"n\": \"1\"}",
                                          "{\"n\": null}",
                                          "{\"ok\": 1}",
                                          "{\"s\": 1}",
                                          "{\"at\": 1}",
                                          "{\"at\": {\"z\": 1}}",
                                          "{\"l\": 9223372036854775808}",
                                          "{\"s\": \"open",
                                          "{\"s\": \"\\",
                                          "{\"n\": 1,}",
                                          "{\"n\": 1} 2",
                                          "{\"d\": 1e}",
                                          "[1]",
                                          "words"};
    for (size_t i = 0; i < COUNT_OF(misfits); i++) {
        char content[128];
        snprintf(content, sizeof content, "<content>%s</content>", misfits[i]);
        assert_string_equal(give_order(g, "null", content), "");
        expect_states(g, "refused");
    }
}

int main(void)
{
    const game_test tests[] = {
        TEST(params_fill_the_fields_and_the_rest_keep_their_defaults),
        TEST(data_that_does_not_fit_is_an_error_of_communication),
    };
    return IMPEL_WITH_EXPAT ? run_in_mode(IMPEL_MODE_INLINE, tests, COUNT_OF(tests)) : 0;
}
