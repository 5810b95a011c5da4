/* Traces that are cut, saved again by other tools, or damaged. */
#include "tracing.h"

#include <string.h>

static const char *whole_log(game *g)
{
    static text log;
    const char *whole = read_trace(VERSION_1_TRACE);
    write_trace(whole, strlen(whole));
    log = replay(g)->log;
    return log.chars;
}

static void version_1_has_every_kind_of_record_and_replays(game *g)
{
    static const char *const kinds[] = {
        "tick",  "flush",     "load",  "unload", "end",      "spawn",  "destroy",
        "pause", "resume",    "goal",  "cancel", "event",    "finish", "open",
        "close", "put",       "add",   "remove", "clear",    "report", "notice",
        "fault", "unchanged", "start", "abort",  "goal_end", "print"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        text opening = {0};
        append(&opening, "{\"%s\":", kinds[i]);
        expect_part(read_trace(VERSION_1_TRACE), opening.chars);
    }
    assert_string_equal(
        whole_log(g),
        "0: start search(\"yard\"); 1: start search(\"yardPoint(3, 4)\"); "
        "2: start say(\"too dark\"); 2: start count(); 3: fault; 3: start count(); "
        "4: goal patrol succeeded; 5: start search(\"yard\"); 6: abort search; "
        "6: goal patrol cancelled; 7: start aim(Enemy{id: 7, at.x: 1, at.y: -2}); 8: abort aim; "
        "8: print lost; "
        "9: print -9223372036854775808 agent#1.1 handle#18446744073709551615 0.30000000000000004; "
        "9: notice; 13: start say(\"rank 9 rolls 55\")");
    assert_int_equal(replay(g)->status, IMPEL_OK);
}

static void a_trace_cut_at_any_byte_replays_to_its_last_whole_tick(game *g)
{
    const char *whole = read_trace(VERSION_1_TRACE);
    const char *line = whole;
    uint64_t ticks = 0;
    for (const char *cut = whole; cut[0] && cut[1]; cut++) {
        if (*cut == '\n') {
            ticks += strncmp(line, "{\"tick\"", strlen("{\"tick\"")) == 0;
            line = cut + 1;
        }
        write_trace(whole, (size_t)(cut - whole));
        const replayed *result = replay(g);
        assert_int_equal(result->status, IMPEL_OK);
        assert_int_equal(result->ticks, ticks);
        text said = {0};
        append(&said, ticks ? "cut short; its last whole tick is %d" : "cut short", (int)ticks - 1);
        expect_part(result->warnings.chars, said.chars);
    }
    assert_int_equal(ticks, 14);
}

static void expect_replayed_log(game *g, const char *log)
{
    assert_string_equal(expect_whole_replay(g)->log.chars, log);
}

static void marks_line_endings_and_blank_lines_change_nothing(game *g)
{
    static const char *const endings[] = {"\r\n", "\r", "\n\n \t\n", "  \r\n\r\n\t"};
    const char *log = whole_log(g);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        text saved = {0};
        append(&saved, "\xEF\xBB\xBF%s", i % 2 ? "\n" : "");
        for (const char *at = read_trace(VERSION_1_TRACE); *at; at = strchr(at, '\n') + 1) {
            append(&saved, "%.*s%s", (int)strcspn(at, "\n"), at, endings[i]);
        }
        write_trace(saved.chars, saved.length);
        expect_replayed_log(g, log);
    }
}

typedef struct change {
    const char *old, *replacement;
    const char *error; /* after "TRACE:" */
} change;

static void other_spellings_of_the_same_json_change_nothing(game *g)
{
    static const change changes[] = {
        {"{\"end\":true}\n", "{\"end\":true}", NULL},
        {"{\"tick\":10,\"time\":1160000}", "{ \"time\" : 1.16e6,\t\"tick\" : 10.0 }", NULL},
        {"\"impel_trace\":1,\"release\":\"0.1.0\"", "\"release\":\"9.9\",\"impel_trace\":1", NULL},
        {"{\"put\":\"Enemy\",\"memory\":\"Arena\",\"fields\":{\"id\":7,\"at.x\":1,\"at.y\":-2}}",
         "{\"fields\":{\"at.y\":-2,\"at.x\":1,\"id\":7},\"memory\":\"\\u0041rena\",\"put\":"
         "\"Enemy\"}",
         NULL},
        {"{\"wme\":\"Enemy\",\"serial\":2,\"fields\":{\"id\":7,\"at.x\":1,",
         "{\"serial\":99,\"wme\":\"Enemy\",\"fields\":{\"at.x\":1e0,\"id\":7,", NULL},
        {"{\"tick\":7,", "{\"tick\":7,\"weather\":{\"rain\":[1]},", NULL},
        {"{\"start\":\"aim\",", "{\"cost\":3,\"start\":\"aim\",", NULL},
        {"\"at\":\"guard.abl:23\"", "\"at\":\"elsewhere.abl:1\"", NULL},
        {"the budget of 3 steps", "other words", NULL},
    };
    const char *log = whole_log(g);
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        write_changed_trace(read_trace(VERSION_1_TRACE), changes[i].old, changes[i].replacement);
        expect_replayed_log(g, log);
    }
}

static void damage_is_an_error_with_its_line(game *g)
{
    static const change changes[] = {
        {"\"impel_trace\":1", "\"impel_trace\":2", "1: error: this trace is in format version 2"},
        {"\"impel_trace\":1", "\"other\":1", "1: error: this is not an Impel trace"},
        {"{\"impel_trace\"", "\xFF\xFE{", "1: error: this file is in UTF-16"},
        {"{\"impel_trace\"", "{\n\"impel_trace\"", "1: error: a trace has each record on one line"},
        {"caf%E9", "caf%E", "1: error: 'text' must be a string"},
        {"\"Guard#1\",\"id\"", "\"Gourd#1\",\"id\"", "2: error: no entity is named 'Gourd'"},
        {"{\"rank\":2}", "{\"rang\":2}", "2: error: 'Guard' has no variable 'rang'"},
        {"[\"Say\"]", "[\"Hold\"]", "2: error: act 'search' has a result"},
        {"[\"String\"]", "[]", "2: error: 'types' must name a type"},
        {"{\"goal\":\"patrol\"", "{\"goal\":\"x\"", "2: error: entity 'Guard' has no behavior x("},
        {"[{\"health\":0.3", "[{},{\"health\":0.3",
         "2: error: the WMEs in a report of 'Self' must"},
        {"0.30000000000000004}", "1e999}", "2: error: 'health' is of type double, which cannot"},
        {"{\"tick\":1,", "{\"tick\":01,", "3: error: this line is damaged: it is not valid JSON"},
        {"{\"tick\":1,", "{\"tick\":1,\"tick\":1,",
         "3: error: this line is damaged: an object has"},
        {"{\"tick\":1,", "{1:1,\"tick\":1,", "3: error: this line is damaged"},
        {"{\"tick\":1,", "{\"Tick\":1,", "3: error: a record is of no known kind"},
        {"{\"tick\":1,", "{\"tick\":2,", "3: error: tick 2 comes where tick 1 should"},
        {"\"time\":32000", "\"time\":5", "3: error: 'time' is 5, but must be at least 16000"},
        {"{\"unchanged\":1}", "{\"unchanged\":2}", "3: error: more reports are unchanged than"},
        {"{\"x\":3,", "{\"z\":3,", "3: error: 'Point' has no field 'z'"},
        {"\"too dark\"}", "\"too\\u0000\"}",
         "4: error: this line is damaged: a string holds a NUL"},
        {"\"too dark\"}", "\"too\\uZZZZ\"}", "4: error: this line is damaged"},
        {"\"too dark\"}", "\"t\xF6\"}", "4: error: this line is damaged: it is not UTF-8"},
        {"\"too dark\"}", "{\"bytes\":\"%F6\"}}", "4: error: the reason is not UTF-8"},
        {"2,\"outcome\":\"failed\"", "1,\"outcome\":\"failed\"", "4: error: no running act has"},
        {"\"wrong_result\"", "\"fine\"", "5: error: 'outcome' cannot be 'fine'"},
        {"\"result\":9", "\"result\":9.5",
         "6: error: 'result' is of type int, which cannot hold 9.5"},
        {"\"result\":9", "\"result\":2147483648", "6: error: 'result' is of type int"},
        {"{\"open\":\"Arena\"}", "{\"open\":\"A\",\"close\":\"A\"}",
         "9: error: a record cannot be"},
        {"{\"id\":7,\"at.x\"", "{\"id\":7,\"at.z\"", "9: error: 'Enemy' has no field 'at.z'"},
        {"{\"id\":7,", "{", "9: error: the fields must include 'id'"},
        {"{\"add\":\"Noise\"", "{\"add\":\"Hit\"",
         "9: error: no program declares a WME type 'Hit'"},
        {"{\"clear\":", "{\"remove\":", "10: error: 'Noise' has no key to remove by"},
        {"\"by\":\"Fly#1\"", "\"by\":\"Fly#2\"", "12: error: 'by' is of type BehavingEntity"},
        {"{\"destroy\":\"Fly#1\"}", "{\"destroy\":\"Fly#2\"}",
         "13: error: no living agent is named"},
        {"\"time\":160000}", "\"time\":160001}",
         "13: error: 'time' is 160001, but must be at most"},
        {"{\"unload\":2}", "{\"unload\":1}", "14: error: entity 'Guard' still has living agents"},
        {"\"time\":1160000}\n", "\"time\":1160000} x\n", "15: error: this line is damaged"},
        {"{\"tick\":10,\"time\":1160000}", "[]", "15: error: a record must be a JSON object"},
        {"{\"end\":true}\n", "{\"end\":tru}\n", "19: error: this line is damaged"},
        {"{\"end\":true}\n", "{\"end\":true}\n\n{}", "21: error: this line comes after the end"},
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        write_changed_trace(read_trace(VERSION_1_TRACE), changes[i].old, changes[i].replacement);
        const replayed *result = replay(g);
        text expected = {0};
        append(&expected, "TRACE:%s", changes[i].error);
        expect_part(result->error.chars, expected.chars);
        assert_int_equal(result->status, IMPEL_BAD_TRACE);
    }
}

static void a_changed_input_or_decision_diverges(game *g)
{
    static const change changes[] = {
        {"\"result\":9", "\"result\":8", "18: tick 13, at 1.208 s: Guard#1 diverges"},
        {"\"seed\":\"1094", "\"seed\":\"1095", "18: tick 13"},
        {"\"time\":1160000}],", "\"time\":1176000}],", "18: tick 13"},
        {"0.30000000000000004}", "0.3}", "12: tick 9"},
        {"\"at.y\":-2}}]", "\"at.y\":2}}]", "9: tick 7"},
        {"\"cancelled\"", "\"failed\"", "8: tick 6"},
        {"\"print\":\"lost\"", "\"print\":\"found\"", "10: tick 8"},
        {"\"time\":160000}]}", "\"time\":160000}],\"out\":[{\"print\":\"\",\"agent\":\"Fly#1\"}]}",
         "13: after tick 9"},
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        write_changed_trace(read_trace(VERSION_1_TRACE), changes[i].old, changes[i].replacement);
        const replayed *result = replay(g);
        expect_part(result->error.chars, changes[i].error);
        assert_int_equal(result->status, IMPEL_DIVERGED);
    }
}

/* Under the sanitizers this is also a search for crashes. */
static void any_changed_byte_is_harmless_or_reported_with_a_line(game *g)
{
    static const char strays[] = "019-\"{}[],:x \n";
    text damaged = {0};
    append(&damaged, "%s", read_trace(VERSION_1_TRACE));
    for (size_t at = strcspn(damaged.chars, "\n"); at < damaged.length; at++) {
        char kept = damaged.chars[at];
        damaged.chars[at] = strays[at % sizeof strays];
        write_trace(damaged.chars, damaged.length);
        damaged.chars[at] = kept;
        const replayed *result = replay(g);
        if (result->status != IMPEL_OK) {
            expect_part(result->error.chars, "TRACE:");
        }
    }
}

int main(void)
{
    const game_test tests[] = {
        TEST(version_1_has_every_kind_of_record_and_replays),
        TEST(a_trace_cut_at_any_byte_replays_to_its_last_whole_tick),
        TEST(marks_line_endings_and_blank_lines_change_nothing),
        TEST(other_spellings_of_the_same_json_change_nothing),
        TEST(damage_is_an_error_with_its_line),
        TEST(a_changed_input_or_decision_diverges),
        TEST(any_changed_byte_is_harmless_or_reported_with_a_line),
    };
    return run_in_mode(IMPEL_MODE_INLINE, tests, COUNT_OF(tests));
}
