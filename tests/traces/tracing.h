/* Recording the tests' game, and replaying what it wrote. */
#ifndef IMPEL_TESTS_TRACING_H
#define IMPEL_TESTS_TRACING_H

#include "game.h"

#define VERSION_1_TRACE IMPEL_SOURCE_DIR "/tests/traces/version1.jsonl"

/* A file of this process's own, which is removed as it exits. */
const char *trace_path(void);

void start_recording(game *g);

/* The trace's bytes, and a NUL. Valid until the next call. */
const char *read_trace(const char *path);
void write_trace(const char *bytes, size_t length);

/* Writes `source` as the trace, with the first `old` in it replaced. */
void write_changed_trace(const char *source, const char *old, const char *replacement);

typedef struct replayed {
    impel_status status;
    text error;    /* as in the rest, with "TRACE" for the trace's path */
    text warnings; /* about the trace */
    text log;      /* "0: start a(); 2: abort a" */
    uint64_t ticks, first_tick, last_tick, decisions;
    size_t peak_bytes;
} replayed;

/* Replays the trace to its end or its failure, on the game's heap. Valid until the next call. */
const replayed *replay_with(game *g, const impel_source *with, size_t count);
const replayed *replay(game *g);

/* These fail unless it replays whole and the same. The second stops the recording first. */
const replayed *expect_whole_replay(game *g);
const replayed *expect_same_replay(game *g);

/* Has the heap refuse the request of that number from now; none, for zero. */
void refuse_request(game *g, size_t number);

/* Replays the trace once for each request that it makes, with that one refused. */
void expect_replay_to_survive_any_refusal(game *g);

#endif
