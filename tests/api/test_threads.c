/* Other threads, for ThreadSanitizer to watch. Only the test's own thread may assert. */
#include "game.h"
#include "stack.h"

#include <sched.h>
#include <string.h>

static pthread_t start_thread(void *(*run)(void *), void *argument)
{
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, run, argument), 0);
    return thread;
}

/* Plays a game from the creation of its world to its destruction, leaving the log. */
static void *play_alone(void *argument)
{
    game *g = argument;
    if (create_world(g, (impel_world_desc){.seed = 7}) == IMPEL_OK &&
        bind_actuators(g) == IMPEL_OK &&
        try_load(g,
                 "behaving_entity Agent { wme Roll lifetime 40ms { double x; } double x;" STOCK_ACTS
                 "    initial_tree { with (persistent) sequential {"
                 "        mental_act { WorkingMemory.addWME(\"Pot\", new Roll(Math.random())); }"
                 "        if { Pot (Roll x::x) } act say(\"\" + x);"
                 "        act win(); with (timeout 1ms) act a(); } } }") == IMPEL_OK) {
        impel_spawn(g->world, NULL, NULL);
        impel_spawn(g->world, NULL, NULL);
        for (int i = 0; i < 200; i++) {
            impel_tick(g->world, TICK);
            impel_sync(g->world);
        }
    }
    impel_world_destroy(g->world);
    g->world = NULL;
    return NULL;
}

static void eight_worlds_on_eight_threads_each_play_as_if_alone(game *g)
{
    enum { WORLDS = 8 };
    destroy_world(g);
    play_alone(g);
    expect_part(g->log.chars, "abort a");

    game *games = test_calloc(WORLDS, sizeof *games);
    pthread_t threads[WORLDS];
    for (int i = 0; i < WORLDS; i++) {
        games[i].mode = g->mode;
        heap_init(&games[i].heap);
        threads[i] = start_thread(play_alone, &games[i]);
    }
    for (int i = 0; i < WORLDS; i++) {
        pthread_join(threads[i], NULL);
    }
    for (int i = 0; i < WORLDS; i++) {
        assert_string_equal(games[i].log.chars, g->log.chars);
        assert_int_equal(heap_bytes(&games[i].heap), 0);
        heap_destroy(&games[i].heap);
    }
    test_free(games);
}

static void *recurse_deeply(void *argument)
{
    game *g = argument;
    impel_inspection *seen = NULL;
    impel_tick(g->world, TICK);
    impel_inspect(g->world, g->agent, &seen);
    note(g, NULL, seen && seen->node_count > 18000 ? "deep" : "shallow");
    impel_inspection_free(seen);
    impel_agent_destroy(g->world, g->agent);
    impel_tick(g->world, TICK);
    impel_sync(g->world);
    return NULL;
}

static void deep_tree_needs_no_deep_stack(game *g)
{
    restart(g, (impel_world_desc){.step_budget = 100000});
    start_agent(g,
                "sequential behavior down(int n) { precondition { (n > 0) } subgoal down(n - 1); }"
                "sequential behavior down(int n) { specificity -1; wait; }"
                "initial_tree { subgoal down(9000); }");
    run_on_small_stack(recurse_deeply, g);
    expect_log(g, "deep");
}

enum { SENDERS = 4, EVENTS = 500 };

typedef struct sender {
    impel_world *world;
    impel_agent_id agent;
    int32_t number;
    int sent, stale;
    atomic_bool done;
} sender;

static void *send_events(void *argument)
{
    sender *s = argument;
    for (int32_t i = 0; i < EVENTS; i++) {
        impel_status status =
            impel_send(s->world, s->agent, "Hit", VALUES(impel_int(s->number), impel_int(i)));
        s->sent += status == IMPEL_OK;
        s->stale += status == IMPEL_STALE_ID;
        sched_yield();
    }
    atomic_store(&s->done, true);
    return NULL;
}

/* The agent counts, for each sender, the events that come in order. */
static void send_while(game *g, sender senders[SENDERS], void (*meanwhile)(game *g))
{
    start_agent(g, "event Hit { int sender; int n; } wme Tally { key int sender; int n; } Tally t;"
                   "initial_tree { mental_act { for (int i = 0; i < 4; i++) {"
                   "        BehavingEntity.getBehavingEntity().addWME(new Tally(i, 0)); } }"
                   "    with (persistent) sequential { with (success_test {"
                   "        (Hit sender::s n::n) t = (Tally sender == s n == n) }) wait;"
                   "        mental_act { t.n++; } } }");
    tick(g);
    pthread_t threads[SENDERS];
    for (int i = 0; i < SENDERS; i++) {
        senders[i] = (sender){.world = g->world, .agent = g->agent, .number = i};
        threads[i] = start_thread(send_events, &senders[i]);
    }
    for (int i = 0; i < SENDERS; i++) {
        do {
            impel_tick(g->world, TICK);
            meanwhile(g);
        } while (!atomic_load(&senders[i].done));
        pthread_join(threads[i], NULL);
    }
    tick(g);
}

static void change_the_level(game *g)
{
    impel_agent_id extra;
    try_load(g, "event Other {} behaving_entity Extra { initial_tree { wait; } }");
    impel_spawn(g->world, OPTIONS(impel_agent_desc, .entity = "Extra"), &extra);
    impel_agent_destroy(g->world, extra);
    impel_unload(g->world, g->program);
}

static void events_from_other_threads_all_arrive_in_order(game *g)
{
    sender senders[SENDERS];
    send_while(g, senders, change_the_level);
    expect_own_wmes(g, "Tally(0, 500); Tally(1, 500); Tally(2, 500); Tally(3, 500)");
}

static void destroy_the_agent(game *g)
{
    if (impel_agent_destroy(g->world, g->agent) != IMPEL_OK) {
        clear(&g->answer);
        append(&g->answer, "%s", impel_last_error(g->world));
    }
}

static void event_that_races_with_the_destruction_is_sent_or_stale(game *g)
{
    sender senders[SENDERS];
    send_while(g, senders, destroy_the_agent);
    for (int i = 0; i < SENDERS; i++) {
        assert_int_equal(senders[i].sent + senders[i].stale, EVENTS);
    }
}

enum { JOBS = 300 };

/* Finishes each act on its own thread, with twice the act's argument. */
typedef struct worker {
    impel_world *world;
    pthread_t game_thread;
    struct {
        impel_act_id id;
        int32_t n;
    } jobs[JOBS];
    atomic_int given, finished;
    int refused, off_thread;
} worker;

static impel_outcome give_job(const impel_act *act, void *user)
{
    worker *w = user;
    w->off_thread += !pthread_equal(pthread_self(), w->game_thread);
    int given = atomic_load(&w->given);
    if (given < JOBS) {
        w->jobs[given].id = act->id;
        w->jobs[given].n = act->args[0].as.i;
        atomic_store(&w->given, given + 1);
    }
    return IMPEL_RUNNING;
}

static void *work(void *argument)
{
    worker *w = argument;
    for (int i = 0; i < JOBS; i++) {
        while (atomic_load(&w->given) <= i) {
            sched_yield();
        }
        impel_value twice = impel_int(2 * w->jobs[i].n);
        impel_act_result result = {.size = sizeof result, .values = &twice, .value_count = 1};
        w->refused += impel_act_finish(w->world, w->jobs[i].id, IMPEL_SUCCESS, &result) != IMPEL_OK;
        atomic_store(&w->finished, i + 1);
    }
    return NULL;
}

/* The agent counts the results that are `right` and `wrong` for their act. */
static void run_jobs(game *g, const char *modifiers)
{
    worker w = {.world = g->world, .game_thread = pthread_self()};
    expect_ok(g, impel_bind_actuator(g->world, OPTIONS(impel_actuator, .name = "twice", .user = &w,
                                                       .start = give_job)));
    text members = {0};
    append(&members,
           "register act int twice(int); int n; int right; int wrong;"
           "initial_tree { with (persistent) sequential { int m = ++n; int result;"
           "    with (%s) result = act twice(m);"
           "    mental_act { if (result == 2 * m) { right++; } else { wrong++; } } } }",
           modifiers);
    start_agent(g, members.chars);
    pthread_t thread = start_thread(work, &w);
    while (atomic_load(&w.finished) < JOBS) {
        impel_tick(g->world, TICK);
        sched_yield();
    }
    pthread_join(thread, NULL);
    tick(g);
    assert_int_equal(w.refused, 0);
    assert_int_equal(w.off_thread, 0);
    expect_variable(g, "wrong", "0");
}

static void outcomes_from_another_thread_all_arrive(game *g)
{
    run_jobs(g, "priority 0");
    expect_variable(g, "right", "300");
}

static void outcome_that_races_with_an_abort_reaches_no_other_act(game *g)
{
    run_jobs(g, "timeout 1ms");
}

int main(void)
{
    const game_test tests[] = {
        TEST(eight_worlds_on_eight_threads_each_play_as_if_alone),
        TEST(deep_tree_needs_no_deep_stack),
        TEST(events_from_other_threads_all_arrive_in_order),
        TEST(event_that_races_with_the_destruction_is_sent_or_stale),
        TEST(outcomes_from_another_thread_all_arrive),
        TEST(outcome_that_races_with_an_abort_reaches_no_other_act),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
