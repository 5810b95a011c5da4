/* Traces that begin in the middle of a game, and those in which it restores, rolls back or reloads.
 */
#include "charts.h"
#include "forgery.h"
#include "tracing.h"

#include <string.h>

#define LEAPS_TRACE IMPEL_SOURCE_DIR "/tests/traces/leaps.jsonl"

#define SENTRY(duty)                                                                   \
    "register function int bell();\n"                                                  \
    "behaving_entity Agent {\n"                                                        \
    "    register act a() with Hold; register act b() with Hold;\n"                    \
    "    register act c() with Hold; register act say(String) with Say;\n"             \
    "    sequential behavior duty() {\n"                                               \
    "        on_exit { System.out.println(\"relieved at \" + bell()); }\n"             \
    "        " duty "\n"                                                               \
    "    }\n"                                                                          \
    "    sequential behavior errand() { act c(); } register goal errand;\n"            \
    "    fsm behavior Machine() { state Idle; state Busy; Idle -> Busy on \"go\"; }\n" \
    "    initial_tree { with (persistent) subgoal duty(); subgoal Machine(); }\n"      \
    "}\n"

static const char first_sentry[] = SENTRY("act a(); act say(\"done\");");
static const char second_sentry[] = "// Relieved.\n" SENTRY("act b(); act say(\"over\");");

static void ring_eight(const impel_call *call, void *user)
{
    (void)user;
    impel_call_return(call, VALUES(impel_int(8)));
}

static void load_sentry(game *g)
{
    expect_ok(g, impel_bind_function(g->world, OPTIONS(impel_function, .name = "bell",
                                                       .call = ring_eight, .thread_safe = true)));
    load(g, first_sentry);
}

static void reload(game *g, const char *source)
{
    expect_ok(g, impel_reload(g->world, g->program, &(impel_source){"agent.abl", source, 0}, 1));
}

static void restore(game *g, impel_bytes *save)
{
    expect_ok(g, impel_restore(g->world, OPTIONS(impel_restore_desc, .bytes = save->data,
                                                 .length = save->length)));
    impel_bytes_free(save);
}

/* leaps.jsonl was recorded from this game. */
static void record_tour(game *g)
{
    load_sentry(g);
    spawn(g, "Agent", NULL);
    start_goal(g, "errand", 0);
    expect_ok(g, patch_agent(g, "patch Machine { Busy -> Idle on \"stop\"; }", NULL));
    tick(g);
    tick(g);
    start_recording(g);

    impel_snapshot *snapshot = NULL;
    expect_ok(g, impel_snapshot_create(g->world, &snapshot));
    expect_ok(g, impel_snapshot_take(g->world, snapshot));
    impel_agent_id first = g->agent;
    finish(g, "c", IMPEL_SUCCESS);
    spawn(g, "Agent", NULL);
    tick(g);
    expect_ok(g, impel_rollback(g->world, snapshot));
    g->agent = first;
    send_event(g, "go");
    tick(g);

    impel_bytes save = {0};
    expect_ok(g, impel_save(g->world, NULL, &save));
    tick(g);
    restore(g, &save);
    tick(g);

    reload(g, second_sentry);
    tick(g);
    finish(g, "b", IMPEL_SUCCESS);
    send_event(g, "stop");
    tick(g);
}

static const char tour_log[] =
    "2: goal errand succeeded; 2: start a(); 2: enter Idle; 3: enter Busy on go; 5: start c(); "
    "5: start a(); 6: abort a; 6: print relieved at 8; 6: start b(); 7: enter Idle on stop; "
    "7: start say(\"over\"); 7: print relieved at 8";

static void a_tour_of_leaps_replays(game *g)
{
    record_tour(g);
    assert_string_equal(expect_same_replay(g)->log.chars, tour_log);
}

static const char *copy_kept_trace(void)
{
    const char *kept = read_trace(LEAPS_TRACE);
    write_trace(kept, strlen(kept));
    return kept;
}

static void kept_trace_has_each_kind_of_line_and_replays(game *g)
{
    static const char *const parts[] = {"{\"restore\":\"start\"", "{\"restore\":\"rollback\"",
                                        "{\"restore\":\"save\"",  "{\"restart\":",
                                        "{\"reload\":",           "\"ended\":"};
    const char *kept = copy_kept_trace();
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        expect_part(kept, parts[i]);
    }
    const replayed *result = replay(g);
    assert_string_equal(result->error.chars, "");
    assert_string_equal(result->log.chars, tour_log);
}

static void ticks_say_what_came_before_them(game *g)
{
    copy_kept_trace();
    impel_replay *played = NULL;
    expect_ok(g, impel_replay_open(OPTIONS(impel_replay_desc, .path = trace_path()), &played));
    text seen = {0};
    for (const impel_replay_tick *next; impel_replay_step(played, &next) == IMPEL_OK && next;) {
        append(&seen, "%d at %d, %s%s%s%s; ", (int)next->number, (int)(next->now / TICK),
               next->agents[next->agent_count - 1]->name, next->was_restored ? " restored" : "",
               next->was_rolled_back ? " rolled back" : "", next->was_reloaded ? " reloaded" : "");
    }
    impel_replay_close(played);
    assert_string_equal(seen.chars, "2 at 3, Agent#2 restored; 3 at 3, Agent#1 rolled back; "
                                    "4 at 4, Agent#1; 5 at 4, Agent#1 restored; "
                                    "6 at 5, Agent#1 reloaded; 7 at 6, Agent#1; ");
}

/* The agents still have what the game's side has already let go. */
static void what_is_pending_at_the_start_is_in_the_first_tick(game *g)
{
    load_chart(g, "", "state Idle;");
    impel_patch_id shared = {0};
    expect_ok(
        g, patch_entity(g, "patch Machine { state A { act a(); } Idle -> A on \"a\"; }", &shared));
    impel_agent_id doomed = spawn(g, "Agent", NULL);
    expect_ok(g,
              patch_agent(g, "patch Machine { state B { act b(); } Idle -> B on \"b\"; }", NULL));
    send_event(g, "b");
    spawn(g, "Agent", NULL);
    send_event(g, "a");
    tick(g);
    expect_ok(g, impel_agent_destroy(g->world, doomed));
    expect_ok(g, impel_patch_revert(g->world, shared));
    expect_ok(g, patch_agent(g, "patch Machine { state C { act c(); } Idle -> C; }", NULL));
    start_recording(g);
    tick(g);
    assert_string_equal(expect_same_replay(g)->log.chars,
                        "1: abort b; 1: abort a; 1: enter Idle; 1: enter C; 1: start c()");
}

static void start_recording_unchecked(game *g)
{
    impel_record_start(g->world, trace_path());
}

static void a_recording_may_start_in_a_callback(game *g)
{
    start_agent(g, "initial_tree { act a(); sequential { act win(); act b(); } }");
    when(g, "start a", start_recording_unchecked);
    expect_tick(g, "start a; start win");
    expect_tick(g, "start b");
    assert_string_equal(expect_same_replay(g)->log.chars, "1: start b()");
}

static void starting_delivers_nothing(game *g)
{
    start_agent(g, "initial_tree { act a(); }");
    expect_ok(g, impel_tick(g->world, TICK));
    take_log(g);
    start_recording(g);
    expect_log(g, "");
    expect_tick(g, g->mode == IMPEL_MODE_INLINE ? "" : "start a");
    finish(g, "a", IMPEL_SUCCESS);
    tick(g);
    assert_int_equal(expect_same_replay(g)->last_tick, 2);
}

static void agents_that_are_added_from_a_save_get_new_names(game *g)
{
    start_recording(g);
    start_agent(g, "initial_tree { act a(); }");
    tick(g);
    impel_bytes save = {0};
    expect_ok(g,
              impel_save(g->world, OPTIONS(impel_save_desc, .agents = &g->agent, .agent_count = 1),
                         &save));
    restore(g, &save);
    tick(g);
    assert_string_equal(expect_same_replay(g)->log.chars, "0: start a(); 1: start a()");
    expect_part(read_trace(trace_path()), "{\"start\":\"a\",\"agent\":\"Agent#2\"");
}

static void a_table_replays_from_the_middle(game *g)
{
    static const impel_table_row rows[] = {{"Free", "enter", "Held"}, {"Held", "leave", "Free"}};
    impel_table_desc table = {.size = sizeof table, .name = "Sector", .rows = rows, .row_count = 2};
    expect_ok(g, impel_load_table(g->world, &table, NULL));
    spawn(g, NULL, NULL);
    send_event(g, "enter");
    tick(g);
    start_recording(g);
    send_event(g, "leave");
    tick(g);
    assert_string_equal(expect_same_replay(g)->log.chars, "1: enter Free on leave");
}

static void a_reload_of_an_included_file_replays(game *g)
{
    impel_source files[] = {{"ai/agent.abl",
                             "include \"words.abl\"; behaving_entity Agent {" STOCK_ACTS
                             "initial_tree { with (persistent) act say(WORD); } }",
                             0},
                            {"ai/words.abl", "const String WORD = \"one\";", 0},
                            {0}};
    restart_with_files(g, files);
    start_recording(g);
    expect_ok(g, impel_load(g->world, &(impel_source){.path = files[0].path}, 1, &g->program));
    spawn(g, "Agent", NULL);
    tick(g);
    files[1].text = "const String WORD = \"two\";";
    expect_ok(g, impel_reload(g->world, g->program, NULL, 0));
    tick(g);
    assert_string_equal(expect_same_replay(g)->log.chars,
                        "0: start say(\"one\"); 1: start say(\"two\")");
    impel_source edit = {"words.abl", "const String WORD = \"three\";", 0};
    expect_part(replay_with(g, &edit, 1)->error.chars, "tick 1, at 0.032 s: Agent#1 diverges");
}

static void kept_reasons_start_afresh_after_each_leap(game *g)
{
    load_sentry(g);
    spawn(g, "Agent", NULL);
    impel_snapshot *snapshot = NULL;
    impel_bytes save = {0};
    expect_ok(g, impel_save(g->world, NULL, &save));
    expect_ok(g, impel_snapshot_create(g->world, &snapshot));
    expect_ok(g, impel_snapshot_take(g->world, snapshot));
    expect_ok(g, impel_keep_reasons(g->world, g->agent, true));
    tick(g);
    for (int leap = 0; leap < 3; leap++) {
        const char *words = NULL;
        if (leap == 0) {
            expect_ok(g, impel_rollback(g->world, snapshot));
        } else if (leap == 1) {
            restore(g, &save);
        } else {
            reload(g, second_sentry);
        }
        expect_ok(g, impel_why(g->world, g->agent, "duty", &words));
        assert_null(strstr(words, "picked"));
        tick(g);
        expect_ok(g, impel_why(g->world, g->agent, "duty", &words));
        expect_part(words, "picked behavior duty");
    }
}

/* Edits. */

static const replayed *replay_edited(game *g, const char *source, const char *old, const char *new)
{
    text edited = {0};
    const char *found = strstr(source, old);
    append(&edited, "%.*s%s%s", (int)(found - source), source, new, found + strlen(old));
    return replay_with(g, &(impel_source){"agent.abl", edited.chars, 0}, 1);
}

static void an_edit_takes_the_place_of_the_last_reload(game *g)
{
    copy_kept_trace();
    assert_string_equal(replay_edited(g, second_sentry, "Relieved", "As it was")->error.chars, "");
    expect_part(replay_edited(g, second_sentry, "over", "out")->error.chars,
                "tick 7, at 0.096 s: Agent#1 diverges\n  recorded: act say(\"over\")");
    expect_part(replay_edited(g, first_sentry, "", "")->error.chars,
                "in the reload after tick 5, at 0.064 s: Agent#1 diverges\n  recorded: abort a");
}

static void a_save_opens_under_an_edit(game *g)
{
    static const char source[] =
        "behaving_entity Agent { register act a() with Hold; register act say(String) with Say;\n"
        "sequential behavior hold() { act a(); }\n"
        "sequential behavior nap() { wait 30ms; subgoal talk(); }\n"
        "sequential behavior talk() { act say(\"hi\"); }\n"
        "initial_tree { subgoal hold(); subgoal nap(); } }";
    load(g, source);
    spawn(g, "Agent", NULL);
    tick(g);
    start_recording(g);
    tick(g);
    tick(g);
    expect_same_replay(g);
    const replayed *result = replay_edited(g, source, "hi", "ho");
    assert_string_equal(result->warnings.chars, "");
    expect_part(result->error.chars, "replayed: act say(\"ho\")");
    result = replay_edited(g, source, "30ms", "10ms");
    assert_string_equal(result->warnings.chars, "TRACE:2: warning: this save was made before the "
                                                "edit, which restarts nap() in Agent#1");
    assert_string_equal(result->error.chars, "");
    result = replay_edited(g, source, "{ act a();", "{ act a(); wait;");
    assert_int_equal(result->status, IMPEL_DIVERGED);
    assert_string_equal(result->error.chars,
                        "TRACE:2: before the first tick, at 0.016 s: Agent#1 diverges\n"
                        "  recorded: act a goes on\n  replayed: the edit ends it");
}

static void an_edit_replaces_a_patch_in_a_save(game *g)
{
    copy_kept_trace();
    impel_source edit = {"patch", "patch Machine { Busy -> Idle on \"halt\"; }", 0};
    const replayed *result = replay_with(g, &edit, 1);
    expect_part(result->warnings.chars, "TRACE:2: warning: this save was made before the edit");
    expect_part(result->error.chars, "replayed: enter Idle");
}

/* Damage. */

static void damage_is_an_error_with_its_line(game *g)
{
    static const char *const changes[][3] = {
        {"\"save\":\"SU1Q", "\"save\":\"*U1Q", "2: error: 'save' must be in base64"},
        {"\"save\":\"SU1Q", "\"save\":\"U1Q", "2: error: 'save' must be in base64"},
        {"\"save\":\"SU1Q", "\"save\":\"TU1Q", "2: error: this is not"},
        {"\"save\":\"SU1Q", "\"save\":\"\",\"other\":\"", "2: error: "},
        {"\"save\":", "\"other\":", "2: error: 'save' is missing"},
        {"\"restore\":\"start\"", "\"restore\":\"end\"", "2: error: 'restore' cannot be 'end'"},
        {"\"id\":\"agent#0.1\"", "\"id\":\"agent#1.1\"", "2: error: the save has no agent for"},
        {"\"agents\":", "\"other\":", "2: error: the save has an agent that 'agents' lacks"},
        {"\"acts\":", "\"other\":", "2: error: the save has more than 'acts' lists"},
        {"\"goals\":", "\"other\":", "2: error: the save has more than 'goals' lists"},
        {"\"number\":1,\"id\":1}", "\"number\":1,\"id\":2}", "2: error: the save lacks the goal"},
        {"\"number\":1,\"id\":1}", "\"number\":2,\"id\":1}", "2: error: 'number' is 2"},
        {"{\"tick\":3,", "{\"tick\":4,", "5: error: tick 4 comes where tick 3 should"},
        {"{\"reload\":1", "{\"reload\":2", "9: error: program 2 is not loaded"},
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        write_changed_trace(read_trace(LEAPS_TRACE), changes[i][0], changes[i][1]);
        const replayed *result = replay(g);
        expect_part(result->error.chars, changes[i][2]);
        assert_int_equal(result->status, IMPEL_BAD_TRACE);
    }
}

static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static size_t decode(const char *encoded, unsigned char *out)
{
    size_t bits = 6 * strspn(encoded, base64);
    for (size_t bit = 0; bit < bits; bit++) {
        size_t digit = (size_t)(strchr(base64, encoded[bit / 6]) - base64);
        out[bit / 8] = (unsigned char)((size_t)out[bit / 8] << 1 | (digit >> (5 - bit % 6) & 1));
    }
    return bits / 8;
}

static void append_encoded(text *to, const char *bytes, size_t size)
{
    for (size_t start = 0; start < (size + 2) / 3 * 24; start += 6) {
        unsigned digit = 0;
        for (size_t bit = start; bit < start + 6; bit++) {
            unsigned byte = bit / 8 < size ? (unsigned char)bytes[bit / 8] : 0;
            digit = digit << 1 | (byte >> (7 - bit % 8) & 1);
        }
        append(to, "%c", start < size * 8 ? base64[digit] : '=');
    }
}

static void a_crafted_save_is_refused_with_its_line_or_played(game *g)
{
    enum { FORGERIES = 400 };
    text kept = {0};
    append(&kept, "%s", read_trace(LEAPS_TRACE));
    const char *start = strstr(kept.chars, "\"save\":\"") + strlen("\"save\":\"");
    unsigned char bytes[sizeof kept.chars] = {0};
    impel_bytes save = {.data = bytes, .length = decode(start, bytes)};
    uint64_t random = 1;
    int refused = 0;
    for (int i = 0; i < FORGERIES; i++) {
        forgery forged = take_apart(&save);
        if (i > 0) {
            mutate(&forged, &random);
        }
        put_together(&forged);
        text trace = {0};
        append(&trace, "%.*s", (int)(start - kept.chars), kept.chars);
        append_encoded(&trace, forged.bytes, forged.size);
        append(&trace, "%s", strchr(start, '"'));
        discard_forgery(&forged);
        write_trace(trace.chars, trace.length);
        const replayed *result = replay(g);
        if (result->status != IMPEL_OK) {
            assert_true(i > 0 &&
                        (result->status == IMPEL_BAD_TRACE || result->status == IMPEL_DIVERGED));
            assert_memory_equal(result->error.chars, "TRACE:", strlen("TRACE:"));
        }
        refused += strncmp(result->error.chars, "TRACE:2: error", strlen("TRACE:2: error")) == 0;
    }
    assert_true(refused > FORGERIES / 10);
}

static void any_allocation_may_fail_in_the_replay(game *g)
{
    copy_kept_trace();
    expect_replay_to_survive_any_refusal(g);
}

int main(void)
{
    const game_test in_each_mode[] = {
        TEST(a_tour_of_leaps_replays),
        TEST(what_is_pending_at_the_start_is_in_the_first_tick),
        TEST(a_recording_may_start_in_a_callback),
        TEST(starting_delivers_nothing),
        TEST(agents_that_are_added_from_a_save_get_new_names),
        TEST(a_table_replays_from_the_middle),
        TEST(a_reload_of_an_included_file_replays),
        TEST(kept_reasons_start_afresh_after_each_leap),
    };
    const game_test once[] = {
        TEST(kept_trace_has_each_kind_of_line_and_replays),
        TEST(ticks_say_what_came_before_them),
        TEST(an_edit_takes_the_place_of_the_last_reload),
        TEST(a_save_opens_under_an_edit),
        TEST(an_edit_replaces_a_patch_in_a_save),
        TEST(damage_is_an_error_with_its_line),
        TEST(a_crafted_save_is_refused_with_its_line_or_played),
        TEST(any_allocation_may_fail_in_the_replay),
    };
    return run_in_each_mode(in_each_mode, COUNT_OF(in_each_mode)) +
           run_in_mode(IMPEL_MODE_INLINE, once, COUNT_OF(once));
}
