/* Turns what happens to a core into the lines of a trace. It does no writing, and one thread at a
 * time uses it: whichever has the core. */
#ifndef IMPEL_TRACE_RECORDER_H
#define IMPEL_TRACE_RECORDER_H

#include "trace/scribe.h"

typedef struct traced_program {
    uint64_t id;
    const program *program;
    uint32_t file_count;   /* without those of patches */
    uint32_t listed_count; /* the others were included */
} traced_program;

/* What makes one line. */
typedef struct trace_entry {
    line_kind kind;
    const impel_world_desc *options; /* HEADER */
    const traced_program *programs;  /* HEADER; and one for LOAD and UNLOAD */
    size_t program_count;
    const input *given;  /* TICK, FLUSH */
    const frame *output; /* likewise; what came of the input begins at `output_start` */
    size_t output_start;
} trace_entry;

/* It cannot be moved. All but the line lies in the troupe's pool. */
typedef struct recorder {
    scribe scribe;
    text line;
    slots programs, memories; /* by the game's ids */
    table spawn_counts;
    uint64_t program_count;
    frame reports, earlier_reports;
} recorder;

void imp_recorder_init(recorder *self, const impel_allocator *allocator, const catalog *types);
void imp_recorder_free(recorder *self);

/* Replaces `line`, newline included. False if memory ran out, and then the recorder can only be
 * freed. */
bool imp_record(recorder *self, const trace_entry *what);

/* For recorder_inputs.c. */

typedef struct known_program {
    const program *program;
    uint64_t number;
    bool **instant; /* for each entity, and each of its acts */
    arena storage;
} known_program;

/* These give arrays, without the records that the core ignores. */
json *imp_record_changes(recorder *self, const frame *changes);
json *imp_record_reports(recorder *self, const frame *reports);

#endif
