/* What a world's two recorders share. Each is given the same entries: one writes them to a file as
 * they come, and the flight recorder keeps the latest. A rollback must not touch any of this, so
 * none of it lies in the world's pool. */
#ifndef IMPEL_API_RECORDERS_H
#define IMPEL_API_RECORDERS_H

#include "api/programs.h"
#include "archive/document.h"
#include "trace/census.h"

typedef struct trace_file trace_file;
typedef struct flight flight;

typedef struct recording {
    census census;
    trace_file *file; /* either may be NULL */
    flight *flight;
    void (*on_reload)(void *user, const frame *farewell); /* for a replay: see imp_trace_reload */
    void *on_reload_user;
} recording;

/* recording.c */

/* Waits for the loop, and makes the world's, unless it has one. Sets a message if it fails. */
impel_status imp_open_recording(impel_world *world);

/* Frees it, if it has no user left. */
void imp_close_recording(impel_world *world);

/* All that a trace needs to begin with the core as it is. It cannot be moved. */
typedef struct checkpoint {
    trace_entry entry;
    impel_status status;
    text problem; /* if that is IMPEL_INVALID: what cannot be saved */
    VEC(traced_program) programs;
    frame roll;
    document_writer save;
} checkpoint;

/* For the thread that has the core. `pending` is NULL straight after a frame. Free it even if its
 * status is a failure. */
void imp_take_checkpoint(impel_world *world, checkpoint *out, restore_cause cause,
                         const frame *pending);
void imp_free_checkpoint(impel_world *world, checkpoint *freed);
const char *imp_checkpoint_problem(const checkpoint *failed);

/* A notice about a recording. The callback may stop either recorder. */
void imp_tell_of_recording(impel_world *world, const char *format, ...) PRINTF_LIKE(2, 3);

/* recording_file.c */

void imp_file_take(trace_file *self, const trace_entry *what);

/* Unless it has stopped already. */
void imp_file_stop(trace_file *self, const char *problem);
bool imp_file_has_stopped(const trace_file *self);

/* flight.c */

/* May take a checkpoint of its own. */
void imp_flight_take(flight *self, const trace_entry *what);

/* After a restore. `taken` may be NULL if it wants none. */
bool imp_flight_wants_checkpoint(const flight *self);
void imp_flight_jump(flight *self, const checkpoint *taken);

/* For an entry that there was no memory to make. */
void imp_flight_lose_track(flight *self);

void imp_flight_retire(flight *self, program *retired);

/* These are the halves of imp_check_recording and imp_end_recording, for a world that has that
 * recorder. */
void imp_check_file(impel_world *world);
void imp_end_file(impel_world *world);
void imp_check_flight(impel_world *world);
void imp_end_flight(impel_world *world);

#endif
