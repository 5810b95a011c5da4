/* What makes one line of a trace, before it is JSON. */
#ifndef IMPEL_TRACE_ENTRY_H
#define IMPEL_TRACE_ENTRY_H

#include "program/program.h"
#include "trace/format.h"

typedef struct traced_program {
    uint64_t id;
    const program *program;
    uint32_t file_count;   /* without those of patches */
    uint32_t listed_count; /* the others were included */
} traced_program;

/* All but the last are whole records of a frame. */
typedef enum entry_part {
    PART_CHANGES,  /* TICK, FLUSH */
    PART_REPORTS,  /* TICK */
    PART_FAREWELL, /* RELOAD: the output of the former program */
    PART_OUTPUT,   /* TICK, FLUSH, RELOAD */
    PART_ROLL,     /* RELOAD, RESTORE: see roll.h */
    PART_SAVE,     /* RESTORE; empty if the agents have been given nothing yet */
    PART_COUNT
} entry_part;

/* A trace can begin at any RESTORE, and one whose cause is CAUSE_START has no other use. */
typedef struct trace_entry {
    line_kind kind;
    restore_cause cause;
    uint64_t tick;
    impel_time now;
    const traced_program *programs; /* RESTORE: all; LOAD, UNLOAD, RELOAD: the one */
    size_t program_count;
    payload parts[PART_COUNT];
} trace_entry;

static inline payload part_from(const frame *whole, size_t offset)
{
    const char *start = whole->bytes.items;
    return start ? (payload){start + offset, start + whole->bytes.count} : (payload){0};
}

static inline size_t part_size(payload part)
{
    return part.at ? (size_t)(part.end - part.at) : 0;
}

#endif
