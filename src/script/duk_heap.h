/* A script's Duktape heap, and the limits that it runs within. */
#ifndef IMPEL_SCRIPT_DUK_HEAP_H
#define IMPEL_SCRIPT_DUK_HEAP_H

#include "base/limits.h"
#include "script/duk.h"
#include "script/script.h"

typedef enum script_halt {
    NOT_HALTED,
    HALTED_BY_WORK,
    HALTED_BY_SIZE,
    HALTED_BY_HOST, /* before it began */
    HALTED_BY_POOL  /* the world's memory has run out */
} script_halt;

/* What a script keeps out of the reach of its own code. */
typedef enum stash_slot {
    STASH_EVENT,
    STASH_NAME,
    STASH_SESSION_ID,
    STASH_PROCESSORS,
    STASH_STRINGIFY,
    STASH_XML_METHODS,
    STASH_FUNCTIONS, /* keeps alive those that `compiled` points at */
    STASH_LOOPS      /* the array of each open <foreach> */
} stash_slot;

struct script {
    store *store;
    mind *owner;
    duk_context *js;
    impel_allocator allocator; /* counts towards `held`, and may fail */
    size_t held;
    table compiled;
    uint32_t loop_depth;
    text scratch;

    /* The call in progress. */
    script_host *host;
    location where; /* of the expression last begun */
    int64_t work;   /* in instructions */
    int64_t upkeep; /* the part of that which depends on the heap's past: allocating, compiling */
    bool was_interrupted;
    uint32_t refusals;
    uintptr_t stack_base;
    script_halt halt;
    bool went_too_deep; /* what it threw is Duktape's answer to recursion */
    text result;        /* what it gives, or else what it threw */
};

/* Runs `task`, which may throw, within the limits. False if it did not finish. */
bool imp_script_call(script *self, script_host *host, duk_safe_call_function task, void *job);

/* Ends the call in progress, in a way that the script cannot catch. */
void imp_script_halt(script *self, script_halt reason);

/* Counts what is done outside Duktape. */
void imp_script_charge(script *self, size_t work);

/* A String of the agent's, with a copy of the text. */
string *imp_script_keep(script *self, const text *kept);

script *imp_script_of(duk_context *js);
void imp_push_stashed(duk_context *js, stash_slot slot);

/* Pops the value. */
void imp_stash(duk_context *js, stash_slot slot);

/* Throws unless `allocated`. */
void imp_require_memory(duk_context *js, bool allocated);

#endif
