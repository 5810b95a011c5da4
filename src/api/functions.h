/* Calls the game's functions for the core, on whichever thread that runs. */
#ifndef IMPEL_API_FUNCTIONS_H
#define IMPEL_API_FUNCTIONS_H

#include "api/world.h"

typedef struct open_call {
    impel_call shown;
    const program *caller;
    const function_def *def;
    const out_call *record;
    bool is_rehearsal; /* only to explain or to forecast, and so in no trace */
    bool is_answered, has_failed;
} open_call;

static inline const open_call *open_call_of(const impel_call *shown)
{
    return (const open_call *)shown;
}

/* Has the core call the functions that the game binds. */
void imp_host_functions(impel_world *world);

/* Whether a test that is only rehearsed calls them too. Returns the earlier setting. */
bool imp_allow_rehearsed_calls(impel_world *world, bool allowed);

#endif
