/* The folder of `--record`, which gets a trace of each test. */
#ifndef IMPEL_SCENARIO_RECORDINGS_H
#define IMPEL_SCENARIO_RECORDINGS_H

#include "scenario/scenario.h"

/* Gives each test a `trace` of its own in the folder, which is none of the inputs. */
void imp_name_traces(arena *memory, const char *folder, const scenario *files, size_t count,
                     const path_list *inputs);

#endif
