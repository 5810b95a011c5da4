#define _POSIX_C_SOURCE 200809L

#include "tracing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void remove_trace(void)
{
    remove(trace_path());
}

const char *trace_path(void)
{
    static char path[1024];
    if (!path[0]) {
        const char *folder = getenv("TMPDIR");
        snprintf(path, sizeof path, "%s/impel-trace-XXXXXX", folder ? folder : "/tmp");
        assert_int_equal(close(mkstemp(path)), 0);
        atexit(remove_trace);
    }
    return path;
}

void start_recording(game *g)
{
    expect_ok(g, impel_record_start(g->world, trace_path()));
}

const char *read_trace(const char *path)
{
    static char bytes[1 << 16];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t length = fread(bytes, 1, sizeof bytes - 1, file);
    assert_true(feof(file));
    fclose(file);
    bytes[length] = '\0';
    return bytes;
}

/* A new file each time, since some file systems flush one that is truncated and written again. */
void write_trace(const char *bytes, size_t length)
{
    remove_trace();
    FILE *file = fopen(trace_path(), "wbx");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, length, file), length);
    assert_int_equal(fclose(file), 0);
}

void write_changed_trace(const char *source, const char *old, const char *replacement)
{
    expect_part(source, old);
    const char *found = strstr(source, old);
    text changed = {0};
    append(&changed, "%.*s%s%s", (int)(found - source), source, replacement, found + strlen(old));
    write_trace(changed.chars, changed.length);
}

static void append_without_path(text *to, const char *message)
{
    for (const char *path; (path = strstr(message, trace_path()));) {
        append(to, "%.*sTRACE", (int)(path - message), message);
        message = path + strlen(trace_path());
    }
    append(to, "%s", message);
}

static void keep_warning(const impel_message *message, void *user)
{
    replayed *result = user;
    if (message->kind == IMPEL_MESSAGE_WARNING && strcmp(message->file, trace_path()) == 0) {
        append_without_path(&result->warnings, message->text);
    }
}

static void log_tick(replayed *result, const impel_replay_tick *played)
{
    static const char *const kinds[] = {"start", "abort", "goal",  "print", "notice",
                                        "fault", "log",   "enter", "ignore"};
    result->first_tick = result->ticks++ == 0 ? played->number : result->first_tick;
    result->last_tick = played->number;
    result->decisions += played->decision_count;
    for (size_t i = 0; i < played->decision_count; i++) {
        const impel_decision *decision = played->decisions[i];
        bool has_words =
            decision->kind != IMPEL_DECISION_NOTICE && decision->kind != IMPEL_DECISION_FAULT;
        append(&result->log, "%s%d: %s%s%s", result->log.length ? "; " : "", (int)played->number,
               kinds[decision->kind], has_words ? " " : "", has_words ? decision->text : "");
    }
}

const replayed *replay_with(game *g, const impel_source *with, size_t count)
{
    static replayed result;
    memset(&result, 0, sizeof result);
    size_t before = heap_bytes(&g->heap);
    impel_replay *played = NULL;
    result.status = impel_replay_open(
        OPTIONS(impel_replay_desc, .path = trace_path(), .edits = with, .edit_count = count,
                .on_message = keep_warning, .user = &result, .allocator = heap_allocator(&g->heap)),
        &played);
    while (result.status == IMPEL_OK) {
        const impel_replay_tick *next = NULL;
        result.status = impel_replay_step(played, &next);
        if (!next) {
            break;
        }
        log_tick(&result, next);
        size_t bytes = heap_bytes(&g->heap) - before;
        result.peak_bytes = bytes > result.peak_bytes ? bytes : result.peak_bytes;
    }
    if (result.status != IMPEL_OK) {
        append_without_path(&result.error, impel_last_error(impel_replay_world(played)));
    }
    impel_replay_close(played);
    assert_int_equal(heap_bytes(&g->heap), before);
    return &result;
}

const replayed *replay(game *g)
{
    return replay_with(g, NULL, 0);
}

const replayed *expect_whole_replay(game *g)
{
    const replayed *result = replay(g);
    assert_string_equal(result->error.chars, "");
    assert_string_equal(result->warnings.chars, "");
    assert_int_equal(result->status, IMPEL_OK);
    return result;
}

const replayed *expect_same_replay(game *g)
{
    expect_ok(g, impel_record_stop(g->world));
    return expect_whole_replay(g);
}

void refuse_request(game *g, size_t number)
{
    g->heap.refuse_from = g->heap.refuse_to = number ? heap_requests(&g->heap) + number : 0;
}

void expect_replay_to_survive_any_refusal(game *g)
{
    for (size_t number = 1;; number++) {
        refuse_request(g, number);
        impel_status status = replay(g)->status;
        if (heap_requests(&g->heap) < g->heap.refuse_from) {
            assert_int_equal(status, IMPEL_OK);
            break;
        }
        if (status != IMPEL_OK) {
            assert_string_equal(status_name(status), status_name(IMPEL_NO_MEMORY));
        }
    }
    refuse_request(g, 0);
}
