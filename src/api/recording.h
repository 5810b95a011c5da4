/* Where a world tells its recorders what happens. These need the core to themselves, and do nothing
 * unless the world is recording. In a build without cJSON, untraced.c has them. */
#ifndef IMPEL_API_RECORDING_H
#define IMPEL_API_RECORDING_H

#include "api/programs.h"

/* For when the core has had the submitted input, or between ticks the pending changes. What came of
 * it begins at that offset in the output. */
void imp_trace_tick(impel_world *world, size_t output_start);
void imp_trace_flush(impel_world *world, size_t output_start);

void imp_trace_load(impel_world *world, const loaded_program *loaded);
void imp_trace_unload(impel_world *world, const loaded_program *unloaded);

/* These two are for when it has succeeded, before any callback. `farewell` is what came of ending
 * the changed behaviors of the former program; the world's output is what came after. */
void imp_trace_restore(impel_world *world, bool is_rollback);
void imp_trace_reload(impel_world *world, const loaded_program *loaded, const frame *farewell);

/* Destroys a program that has just been unloaded or replaced, once no recorder needs it. */
void imp_retire_program(impel_world *world, program *retired);

/* Tells the game what has become of its recordings, and writes one if an agent has faulted. */
void imp_check_recording(impel_world *world);

/* For a world that is being destroyed. */
void imp_end_recording(impel_world *world);

#endif
