/* The flight recorder. */
#define _POSIX_C_SOURCE 200809L

#include "charts.h"
#include "tracing.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SECOND IMPEL_MS(1000)

static void start_flight(game *g, impel_flight_desc desc)
{
    desc.size = sizeof desc;
    expect_ok(g, impel_flight_start(g->world, &desc));
}

static const replayed *write_and_replay(game *g)
{
    expect_ok(g, impel_sync(g->world));
    expect_ok(g, impel_flight_write(g->world, trace_path()));
    return expect_whole_replay(g);
}

/* A long game. */

static const char crew[] =
    "register function int roll(int sides);\n"
    "wme Crate lifetime 300ms { key int id; int weight; }\n"
    "behaving_entity Agent { int lifted; event Alarm;\n"
    "    register act heave(int); register act rest(); register act say(String) with Say;\n"
    "    conflict heave rest;\n"
    "    joint sequential behavior carry(int weight) {\n"
    "        teammembers Left Right;\n"
    "        act heave(weight + roll(6));\n"
    "        mental_act { lifted += weight; }\n"
    "    }\n"
    "    sequential behavior work() {\n"
    "        int weight;\n"
    "        with (success_test { GroupMemory (Crate weight::weight) }) wait;\n"
    "        with (ignore_failure, priority 1, timeout 200ms) joint subgoal carry(weight);\n"
    "        wait 50ms;\n"
    "    }\n"
    "    fsm behavior Machine() {\n"
    "        state Calm { with (persistent) act rest(); }\n"
    "        state Wary { act say(\"lifted \" + lifted + \", \" + new Random().nextInt(99)); wait; "
    "}\n"
    "        Calm -> Wary on Alarm;\n"
    "        Wary -> Calm after 120ms;\n"
    "    }\n"
    "    initial_tree { with (persistent) subgoal work(); subgoal Machine(); }\n"
    "}\n";

enum { PAIRS = 2, KEPT_ACTS = 16 };

typedef struct long_game {
    uint64_t random;
    uint64_t rolls;    /* the agents' thread's */
    uint64_t checksum; /* of all that the game has heard */
    impel_group_id groups[PAIRS];
    impel_agent_id agents[2 * PAIRS];
    impel_act_id acts[KEPT_ACTS];
    size_t act_count;
    impel_layout_id crates;
    impel_patch_id patch;
} long_game;

static void roll_die(const impel_call *call, void *user)
{
    long_game *self = user;
    impel_call_return(
        call, VALUES(impel_int((int32_t)draw_below(&self->rolls, (uint32_t)call->args[0].as.i))));
}

/* Both a start and an abort take time. */
static impel_outcome take_time(const impel_act *act, void *user)
{
    long_game *self = user;
    self->acts[self->act_count++ % KEPT_ACTS] = act->id;
    self->checksum = self->checksum * 31 + (uint64_t)impel_now(act->world) + act->id.generation +
                     (uint64_t)(act->arg_count ? act->args[0].as.i : 0);
    return IMPEL_RUNNING;
}

static void enlist_worker(game *g, long_game *self, size_t index)
{
    self->agents[index] = enlist(g, self->groups[index / 2], index % 2 ? "Right" : "Left");
}

static void begin_long_game(game *g, long_game *self)
{
    *self = (long_game){.random = 1, .rolls = 2};
    expect_ok(
        g, impel_bind_function(g->world, OPTIONS(impel_function, .name = "roll", .call = roll_die,
                                                 .user = self, .thread_safe = true)));
    expect_ok(g,
              impel_bind_actuator(g->world, OPTIONS(impel_actuator, .name = "*", .start = take_time,
                                                    .abort = take_time, .user = self)));
    load(g, crew);
    self->crates = plain_layout(g, "Crate", 2 * sizeof(int32_t));
    for (size_t i = 0; i < COUNT_OF(self->agents); i++) {
        if (i % 2 == 0) {
            self->groups[i / 2] = create_group(g, NULL);
        }
        enlist_worker(g, self, i);
    }
}

static void play_long_game(game *g, long_game *self, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        size_t index = draw_below(&self->random, COUNT_OF(self->agents));
        uint32_t deed = draw_below(&self->random, 40);
        int32_t crate[] = {(int32_t)deed % 2, (int32_t)deed};
        g->agent = self->agents[index];
        if (deed == 0) {
            expect_ok(g, impel_agent_destroy(g->world, g->agent));
            enlist_worker(g, self, index);
        } else if (deed == 1) {
            impel_patch_revert(g->world, self->patch);
            expect_ok(g, patch_agent(g,
                                     "patch Machine { state Shy { act rest(); } "
                                     "Wary -> Shy after 40ms; Shy -> Calm after 900ms; }",
                                     &self->patch));
        } else if (deed < 6) {
            send_event(g, "Alarm");
        } else if (deed < 10) {
            expect_ok(g, impel_wme_put(g->world, impel_group_memory(self->groups[index / 2]),
                                       self->crates, crate));
        }
        for (int finished = 0; finished < 3; finished++) {
            impel_act_finish(g->world, self->acts[draw_below(&self->random, KEPT_ACTS)],
                             IMPEL_SUCCESS, NULL);
        }
        expect_ok(g, impel_tick(g->world, TICK));
        if (g->mode == IMPEL_MODE_ASYNC && deed % 2) {
            expect_ok(g, impel_sync(g->world));
        }
        take_log(g);
    }
}

static void the_middle_of_a_long_game_replays(game *g)
{
    enum { ROUNDS = 12, TICKS_A_ROUND = 331, TICKS_KEPT = 2 * SECOND / TICK };
    static const char *const parts[] = {"start heave", "abort rest", "enter Shy", "say(\"lifted"};
    bool has_part[COUNT_OF(parts)] = {false};
    long_game played;
    begin_long_game(g, &played);
    start_flight(g, (impel_flight_desc){.duration = 2 * SECOND});
    for (uint64_t round = 1; round <= ROUNDS; round++) {
        play_long_game(g, &played, TICKS_A_ROUND);
        const replayed *result = write_and_replay(g);
        assert_int_equal(result->last_tick, round * TICKS_A_ROUND - 1);
        assert_true(result->first_tick > 0);
        if (g->mode != IMPEL_MODE_ASYNC) {
            assert_in_range(result->ticks, TICKS_KEPT, TICKS_KEPT * 3 / 2 + 2);
        }
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            has_part[i] = has_part[i] || strstr(result->log.chars, parts[i]);
        }
    }
    assert_null(memchr(has_part, false, sizeof has_part));
    destroy_world(g);
}

static void recording_changes_nothing_in_the_game(game *g)
{
    skip_unless(g->mode != IMPEL_MODE_ASYNC);
    long_game plain;
    begin_long_game(g, &plain);
    play_long_game(g, &plain, 600);
    uint64_t checksum = plain.checksum;
    restart(g, (impel_world_desc){0});

    long_game recorded;
    begin_long_game(g, &recorded);
    play_long_game(g, &recorded, 100);
    start_flight(g, (impel_flight_desc){.duration = 5 * TICK});
    for (int i = 0; i < 10; i++) {
        start_recording(g);
        play_long_game(g, &recorded, 50);
        expect_ok(g, impel_record_stop(g->world));
        expect_ok(g, impel_flight_write(g->world, trace_path()));
    }
    assert_int_equal(recorded.checksum, checksum);
    destroy_world(g);
}

static void its_memory_does_not_grow_with_the_game(game *g)
{
    long_game played;
    begin_long_game(g, &played);
    start_flight(g, (impel_flight_desc){.duration = SECOND});
    play_long_game(g, &played, 1000);
    expect_ok(g, impel_sync(g->world));
    size_t early = heap_bytes(&g->heap);
    size_t held = impel_flight_size(g->world);
    play_long_game(g, &played, 5000);
    expect_ok(g, impel_sync(g->world));
    assert_in_range(heap_bytes(&g->heap), 0, early + 2 * held);
    destroy_world(g);
}

static void at_its_byte_limit_it_keeps_less_time(game *g)
{
    enum { LIMIT = 60000 };
    long_game played;
    begin_long_game(g, &played);
    start_flight(g, (impel_flight_desc){.duration = 100 * SECOND, .byte_limit = LIMIT});
    for (int i = 0; i < 800; i++) {
        play_long_game(g, &played, 1);
        assert_in_range(impel_flight_size(g->world), i < 400 ? 1 : LIMIT / 2, LIMIT);
    }
    assert_string_equal(g->message_text.chars, "note: the flight recorder has met its limit of "
                                               "60000 bytes, and keeps less than its duration");
    assert_true(write_and_replay(g)->first_tick > 400);
    destroy_world(g);
}

static void it_holds_nothing_while_a_save_is_too_large(game *g)
{
    load_agent(g, "String s = \"x\"; initial_tree { sequential {"
                  "    mental_act { for (int i = 0; i < 15; i++) { s += s; } } wait 1s;"
                  "    mental_act { s = null; } wait; } }");
    spawn(g, "Agent", NULL);
    tick(g);
    start_flight(g, (impel_flight_desc){.duration = 10 * TICK, .byte_limit = 100000});
    expect_tick(g, "notice");
    expect_part(g->message_text.chars, "which is more than a quarter of its limit");
    for (int i = 0; i < 30; i++) {
        expect_tick(g, "");
    }
    expect_status(g, impel_flight_write(g->world, trace_path()), IMPEL_NOT_FOUND);
    advance(g, SECOND);
    tick(g);
    assert_int_equal(write_and_replay(g)->ticks, 1);
}

/* Faults. */

static void start_faulty_agent(game *g)
{
    start_agent(g, "event Trip; int zero; initial_tree { with (persistent) sequential {"
                   "    with (success_test { (Trip) }) wait; mental_act { zero = 1 / zero; } } }");
    start_flight(g, (impel_flight_desc){.duration = SECOND, .fault_path = trace_path()});
    remove(trace_path());
}

static int notices_in(const char *log)
{
    int count = 0;
    for (const char *at = log; (at = strstr(at, "notice")); at++) {
        count++;
    }
    return count;
}

static int trip_for(game *g, int ticks)
{
    int notices = 0;
    for (int i = 0; i < ticks; i++) {
        send_event(g, "Trip");
        notices += notices_in(tick(g));
    }
    return notices;
}

static int stop_flight(game *g)
{
    expect_ok(g, impel_flight_stop(g->world));
    return notices_in(take_log(g));
}

static void a_storm_of_faults_is_written_once(game *g)
{
    start_faulty_agent(g);
    for (int i = 0; i < 200; i++) {
        tick(g);
    }
    assert_int_not_equal(access(trace_path(), F_OK), 0);
    int notices = trip_for(g, 300);
    assert_int_equal(notices + stop_flight(g), 1);
    const replayed *result = expect_whole_replay(g);
    assert_string_equal(result->log.chars, "200: fault");
    assert_int_equal(result->last_tick, 200);
}

static void a_fault_after_a_quiet_while_is_written_again(game *g)
{
    start_faulty_agent(g);
    int notices = trip_for(g, 2);
    notices += notices_in(advance(g, SECOND));
    notices += trip_for(g, 1);
    assert_int_equal(notices + stop_flight(g), 2);
    assert_int_equal(expect_whole_replay(g)->last_tick, 3);
}

static void a_fault_that_the_game_never_heard_is_written_at_the_end(game *g)
{
    start_faulty_agent(g);
    tick(g);
    send_event(g, "Trip");
    expect_ok(g, impel_tick(g->world, TICK));
    destroy_world(g);
    assert_string_equal(expect_whole_replay(g)->log.chars, "1: fault");
}

/* Writing. */

static void a_failed_write_leaves_the_earlier_file(game *g)
{
    start_flight(g, (impel_flight_desc){0});
    start_agent(g, "initial_tree { with (persistent) act win(); }");
    tick(g);
    tick(g);
    for (size_t number = 1;; number++) {
        write_trace("earlier", strlen("earlier"));
        refuse_request(g, number);
        impel_status status = impel_flight_write(g->world, trace_path());
        refuse_request(g, 0);
        if (status == IMPEL_OK) {
            break;
        }
        assert_string_equal(read_trace(trace_path()), "earlier");
    }
    assert_int_equal(expect_whole_replay(g)->ticks, 2);
}

/* Nothing reads the pipe until the game has gone on, so the write is under way throughout. */
static void the_game_goes_on_while_another_thread_writes(game *g)
{
    skip_unless(g->mode != IMPEL_MODE_INLINE);
    long_game played;
    begin_long_game(g, &played);
    start_flight(g, (impel_flight_desc){.duration = SECOND / 2});
    play_long_game(g, &played, 200);
    expect_ok(g, impel_sync(g->world));
    remove(trace_path());
    assert_int_equal(mkfifo(trace_path(), 0600), 0);
    expect_ok(g, impel_flight_write_later(g->world, trace_path()));

    play_long_game(g, &played, 200);
    text edited = {0};
    append(&edited, "%s // edited", crew);
    expect_ok(g,
              impel_reload(g->world, g->program, &(impel_source){"agent.abl", edited.chars, 0}, 1));
    play_long_game(g, &played, 200);
    const char *written = read_trace(trace_path());
    expect_ok(g, impel_flight_stop(g->world));
    expect_part(g->message_text.chars, " to 199");
    destroy_world(g);
    write_trace(written, strlen(written));
    assert_int_equal(expect_whole_replay(g)->last_tick, 199);
}

static void write_again(game *g)
{
    when(g, "notice", write_again);
    impel_flight_write_later(g->world, trace_path());
}

static void a_game_that_writes_at_every_notice_still_ticks_and_ends(game *g)
{
    start_flight(g, (impel_flight_desc){0});
    start_agent(g, "initial_tree { act a(); }");
    tick(g);
    write_again(g);
    tick(g);
    destroy_world(g);
    assert_string_equal(expect_whole_replay(g)->log.chars, "0: start a()");
}

static void programs_that_came_and_went_are_in_the_trace(game *g)
{
    start_flight(g, (impel_flight_desc){.duration = 4 * TICK});
    for (int i = 0; i < 10; i++) {
        start_agent(g, "initial_tree { act a(); }");
        tick(g);
        expect_ok(g, impel_agent_destroy(g->world, g->agent));
        expect_ok(g, impel_unload(g->world, g->program));
    }
    tick(g);
    expect_part(write_and_replay(g)->log.chars,
                "8: start a(); 9: abort a; 9: start a(); 10: abort a");
    expect_part(read_trace(trace_path()), "{\"spawn\":\"Agent#10\"");
}

static void a_script_that_cannot_be_saved_is_a_notice(game *g)
{
    skip_unless(IMPEL_WITH_EXPAT && IMPEL_WITH_DUKTAPE);
    start_flight(g, (impel_flight_desc){.duration = 2 * TICK});
    load(g, SCXML_TAG "name='Agent' datamodel='ecmascript'><state><onentry>"
                      "<script>later = [function () {}]</script></onentry></state></scxml>");
    spawn(g, "Agent", NULL);
    int notices = 0;
    for (int i = 0; i < 10; i++) {
        notices += notices_in(tick(g));
    }
    assert_int_equal(notices, 1);
    expect_part(g->message_text.chars, "note: the flight recorder cannot save the agents: ");
    assert_int_equal(write_and_replay(g)->ticks, 10);
    expect_status(g, impel_record_start(g->world, trace_path()), IMPEL_INVALID);
    expect_error_part(g, "later");
    assert_int_equal(expect_whole_replay(g)->ticks, 10);
}

static void any_allocation_may_fail(game *g)
{
    bool was_refused = true;
    for (size_t number = 1; was_refused; number++) {
        restart(g, (impel_world_desc){0});
        start_agent(g, "initial_tree { with (persistent) act win(); }");
        for (int i = 0; i < 3; i++) {
            tick(g);
        }
        refuse_request(g, number);
        impel_flight_start(g->world, OPTIONS(impel_flight_desc, .duration = 2 * TICK));
        for (int i = 0; i < 5; i++) {
            impel_tick(g->world, TICK);
            impel_sync(g->world);
        }
        was_refused = heap_requests(&g->heap) >= g->heap.refuse_from;
        refuse_request(g, 0);
        if (impel_flight_write(g->world, trace_path()) == IMPEL_OK) {
            expect_whole_replay(g);
        }
    }
    assert_true(impel_flight_size(g->world) > 0);
}

static void wrong_calls_are_refused(game *g)
{
    expect_status(g, impel_flight_write(g->world, trace_path()), IMPEL_INVALID);
    expect_status(g, impel_flight_stop(g->world), IMPEL_INVALID);
    expect_status(g, impel_flight_start(g->world, OPTIONS(impel_flight_desc, .duration = -1)),
                  IMPEL_INVALID);
    assert_int_equal(impel_flight_size(g->world), 0);
    expect_ok(g, impel_flight_start(g->world, NULL));
    expect_status(g, impel_flight_start(g->world, NULL), IMPEL_IN_USE);
    expect_status(g, impel_record_stop(g->world), IMPEL_INVALID);
    expect_status(g, impel_flight_write(g->world, NULL), IMPEL_INVALID);
    expect_status(g, impel_flight_write(g->world, "no/such/folder"), IMPEL_IO_ERROR);
    expect_error_part(g, "no/such/folder");
    expect_ok(g, impel_flight_write_later(g->world, "no/such/folder"));
    assert_int_equal(stop_flight(g), 1);
    expect_part(g->message_text.chars, "no/such/folder: note: cannot write this trace: ");
}

int main(void)
{
    const game_test tests[] = {
        TEST(the_middle_of_a_long_game_replays),
        TEST(recording_changes_nothing_in_the_game),
        TEST(its_memory_does_not_grow_with_the_game),
        TEST(at_its_byte_limit_it_keeps_less_time),
        TEST(it_holds_nothing_while_a_save_is_too_large),
        TEST(a_storm_of_faults_is_written_once),
        TEST(a_fault_after_a_quiet_while_is_written_again),
        TEST(a_fault_that_the_game_never_heard_is_written_at_the_end),
        TEST(a_failed_write_leaves_the_earlier_file),
        TEST(the_game_goes_on_while_another_thread_writes),
        TEST(a_game_that_writes_at_every_notice_still_ticks_and_ends),
        TEST(programs_that_came_and_went_are_in_the_trace),
        TEST(a_script_that_cannot_be_saved_is_a_notice),
        TEST(any_allocation_may_fail),
        TEST(wrong_calls_are_refused),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
