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
    uint64_t ticks, last_tick, decisions;
    size_t peak_bytes;
} replayed;

/* Replays the trace to its end or its failure, on the game's heap. Valid until the next call. */
const replayed *replay_with(game *g, const impel_source *with, size_t count);
const replayed *replay(game *g);

/* Stops the recording, and fails unless it replays whole and the same. */
const replayed *expect_same_replay(game *g);

#endif
