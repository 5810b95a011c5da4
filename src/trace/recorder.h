/* Turns what happens to a core into the lines of a trace. It does no writing, and looks at nothing
 * but its entries, their programs and the catalog. One thread at a time uses it. */
#ifndef IMPEL_TRACE_RECORDER_H
#define IMPEL_TRACE_RECORDER_H

#include "trace/entry.h"
#include "trace/scribe.h"

/* It cannot be moved. All but the line lies in the troupe's pool. */
typedef struct recorder {
    scribe scribe;
    const impel_world_desc *options;
    text line;
    bool has_begun;
    slots programs, memories; /* by the game's ids */
    table spawn_counts;
    uint64_t program_count;
    frame reports, earlier_reports;
} recorder;

void imp_recorder_init(recorder *self, const impel_world_desc *options, const catalog *types);
void imp_recorder_free(recorder *self);

/* Replaces `line`, newline included. The first entry is a RESTORE, and gives the header too; a
 * later one that is only a start gives nothing. False if memory ran out, and then the recorder can
 * only be freed. */
bool imp_record(recorder *self, const trace_entry *what);

/* For recorder_inputs.c and recorder_rolls.c. */

typedef struct known_program {
    const program *program;
    uint64_t number;
    bool **instant; /* for each entity, and each of its acts */
    arena storage;
} known_program;

/* These give arrays, without the records that the core ignores. */
json *imp_record_changes(recorder *self, payload changes);
json *imp_record_reports(recorder *self, payload reports);

/* NULL for a record that the trace leaves out. */
json *imp_record_change(recorder *self, const record *change);

/* The count of an entity's spawns so far. */
uint64_t *imp_spawn_count(recorder *self, const char *entity);

/* "Guard#3" */
const char *imp_agent_name(recorder *self, const char *entity, uint64_t number);

/* The names of the instant actuators of one of its entities. */
json *imp_record_instant(recorder *self, const known_program *known, size_t index);

/* Forgets all agents, acts, goals and memories, and adds those of the roll to the line. */
void imp_record_roll(recorder *self, json *line, payload roll);

/* Takes in the roll's bindings, and adds "instant" to the line. */
void imp_record_bindings(recorder *self, json *line, payload roll);

#endif
