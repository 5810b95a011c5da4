/* What every script finds defined: SCXML's system variables, In(), and `act`. */
#ifndef IMPEL_SCRIPT_DUK_GLOBALS_H
#define IMPEL_SCRIPT_DUK_GLOBALS_H

#include "script/duk_heap.h"

typedef struct script_identity {
    const char *name, *session_id;
} script_identity;

/* A task, whose job is a script_identity. */
duk_ret_t imp_define_globals(duk_context *js, void *job);

#endif
