/* The actuators that print: the stock ones and the logger. */
#include "game.h"

#include <impel/actuators.h>

#include <string.h>

static void print(const char *line, void *g)
{
    note(g, NULL, line);
}

/* Without the time and the agent. */
static void print_end(const char *line, void *g)
{
    note(g, NULL, strstr(line, ": ") + 2);
}

static void release(void *g)
{
    note(g, NULL, "released");
}

/* The test game has actuators of the same names. */
static void free_stock_names(game *g)
{
    expect_ok(g, impel_unbind_actuator(g->world, "Finish"));
    expect_ok(g, impel_unbind_actuator(g->world, "Fail"));
    expect_ok(g, impel_unbind_actuator(g->world, "Hold"));
}

static impel_stock *create_stock(game *g)
{
    impel_stock *stock = NULL;
    free_stock_names(g);
    expect_ok(g, impel_bind_stock(g->world, print, g, &stock));
    return stock;
}

static void stock_acts_end_together_at_the_update(game *g)
{
    impel_stock *stock = create_stock(g);
    start_agent(g, "register act now(String) with Instant; register act good(String) with Finish;"
                   "register act bad(String) with Fail; register act hold(String) with Hold;"
                   "initial_tree { { act good(\"a\"); act now(\"b\"); act now(\"c\"); }"
                   "parallel { act bad(\"d\"); act hold(\"e\"); } }");
    expect_tick(g, "start a; start d; start e");
    expect_tick(g, "");
    assert_int_equal(impel_stock_pending(stock), 2);
    expect_ok(g, impel_stock_update(stock));
    assert_int_equal(impel_stock_pending(stock), 0);
    expect_tick(g, "abort e; act b; act c");
}

static void an_aborted_stock_act_is_no_longer_pending(game *g)
{
    impel_stock *stock = create_stock(g);
    start_agent(g, "register act go(int, String, double) with Finish;"
                   "initial_tree { act go(1, null, 2.5); act win(); }");
    expect_tick(g, "start 1, null, 2.5; start");
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    expect_part(take_log(g), "abort 1, null, 2.5");
    assert_int_equal(impel_stock_pending(stock), 0);
}

static void a_long_line_is_whole(game *g)
{
    create_stock(g);
    start_agent(g,
                "register act now(int, String) with Instant; String s = \"\";"
                "initial_tree { { mental_act { while (s.length() < 3000) { s += \"0123456789\"; } }"
                "act now(5, s); } }");
    const char *line = tick(g);
    assert_int_equal(strlen(line), strlen("act 5, ") + 3000);
    assert_memory_equal(line, "act 5, 0123", 11);
}

static void stock_binds_all_or_none(game *g)
{
    impel_stock *stock = NULL;
    expect_status(g, impel_bind_stock(g->world, print, g, &stock), IMPEL_IN_USE);
    expect_error_part(g, "Finish");
    assert_null(stock);
    create_stock(g);
}

static void the_logger_alone_succeeds_with_zeros(game *g)
{
    expect_ok(g, impel_bind_logged(g->world, OPTIONS(impel_actuator, .name = "*"), print, g));
    start_agent(g, "register act String ask(int, boolean); String s = \"?\";"
                   "initial_tree { { s = act ask(3, true); act say(\"got \" + s); } }");
    text expected = {0};
    append(&expected, "2.005 s, agent %u: ask(3, true) succeeded", (unsigned)g->agent.slot);
    assert_string_equal(advance(g, IMPEL_MS(2005)), expected.chars);
    expect_tick(g, "got null");
}

static void the_logger_passes_everything_on(game *g)
{
    impel_actuator inner = {.size = sizeof inner,
                            .name = "Hold",
                            .signature = "int",
                            .start = start_and_hold,
                            .abort = abort_at_once,
                            .release = release,
                            .user = g};
    expect_status(g, impel_bind_logged(g->world, &inner, print_end, g), IMPEL_IN_USE);
    inner.name = "dig";
    expect_status(g, impel_bind_logged(g->world, &inner, NULL, g), IMPEL_INVALID);
    expect_ok(g, impel_bind_logged(g->world, &inner, print_end, g));
    load(g, "behaving_entity Wrong { register act dig(); initial_tree { act dig(); } }");
    expect_status(g, impel_spawn(g->world, NULL, NULL), IMPEL_UNBOUND);

    start_agent(g, "register act dig(int); initial_tree { act dig(4); }");
    expect_tick(g, "start dig(4); dig(4) started");
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    expect_ok(g, impel_unbind_actuator(g->world, "dig"));
    expect_log(g, "abort dig; dig aborted; released");
}

static impel_status bind_logged_queue(game *g)
{
    impel_queue *queue = NULL;
    return impel_bind_queue(
        g->world, OPTIONS(impel_queue_desc, .name = "walk", .log = print_end, .user = g), &queue);
}

static impel_status bind_logged_timer(game *g)
{
    impel_timers *timers = NULL;
    return impel_bind_timed(
        g->world, OPTIONS(impel_timed_desc, .name = "nap", .log = print_end, .user = g), &timers);
}

static impel_status bind_stock(game *g)
{
    impel_stock *stock = NULL;
    return impel_bind_stock(g->world, print, g, &stock);
}

/* A failure that left a name bound would make the next try IMPEL_IN_USE. */
static void binding_survives_each_refused_allocation(game *g)
{
    impel_status (*const binders[])(game *) = {bind_logged_queue, bind_logged_timer, bind_stock};
    free_stock_names(g);
    for (size_t i = 0; i < COUNT_OF(binders); i++) {
        impel_status status = IMPEL_NO_MEMORY;
        for (size_t refused = 1; status == IMPEL_NO_MEMORY; refused++) {
            g->heap.refuse_from = g->heap.refuse_to = heap_requests(&g->heap) + refused;
            status = binders[i](g);
        }
        g->heap.refuse_to = 0;
        expect_ok(g, status);
    }
    start_agent(g, "register act walk(); register act nap(); initial_tree { act walk(); act nap(); "
                   "act a(); }");
    expect_tick(g, "walk() started; nap() started; start");
}

int main(void)
{
    const game_test tests[] = {
        TEST(stock_acts_end_together_at_the_update),
        TEST(an_aborted_stock_act_is_no_longer_pending),
        TEST(a_long_line_is_whole),
        TEST(stock_binds_all_or_none),
        TEST(the_logger_alone_succeeds_with_zeros),
        TEST(the_logger_passes_everything_on),
        TEST(binding_survives_each_refused_allocation),
    };
    return run_in_mode(IMPEL_MODE_INLINE, tests, COUNT_OF(tests));
}
