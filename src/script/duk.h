/* Duktape as Impel compiles it: the distribution's configuration, changed so that a script can be
 * stopped, fits a small stack, and learns nothing of the machine that it runs on. */
#ifndef IMPEL_SCRIPT_DUK_H
#define IMPEL_SCRIPT_DUK_H

#define DUK_SINGLE_FILE
#include <duk_config.h>
#include <duk_renamed.h>

#include <stdbool.h>
#include <stddef.h>

#undef DUK_EXTERNAL
#undef DUK_EXTERNAL_DECL
#define DUK_EXTERNAL
#define DUK_EXTERNAL_DECL extern

/* Each of these is given the script. The first three say whether it must stop. */
bool imp_script_on_interrupt(void *user);
bool imp_script_on_descent(void *user);
bool imp_script_on_scan(void *user, size_t work);
double imp_script_random(void *user);
double imp_script_clock(void *user);

#define DUK_USE_INTERRUPT_COUNTER
#define DUK_USE_EXEC_TIMEOUT_CHECK imp_script_on_interrupt
#define DUK_USE_NATIVE_STACK_CHECK() imp_script_on_descent(thr->heap->heap_udata)
#define DUK_USE_GET_RANDOM_DOUBLE imp_script_random

/* Dates are game time, in UTC and in no locale. */
#undef DUK_USE_DATE_GET_NOW
#undef DUK_USE_DATE_GET_LOCAL_TZOFFSET
#undef DUK_USE_DATE_PARSE_STRING
#undef DUK_USE_DATE_FORMAT_STRING
#undef DUK_USE_GET_MONOTONIC_TIME
#define DUK_USE_DATE_GET_NOW(thr) imp_script_clock((thr)->heap->heap_udata)
#define DUK_USE_DATE_GET_LOCAL_TZOFFSET(time) 0

#undef DUK_USE_NATIVE_CALL_RECLIMIT
#undef DUK_USE_COMPILER_RECLIMIT
#undef DUK_USE_REGEXP_COMPILER_RECLIMIT
#undef DUK_USE_REGEXP_EXECUTOR_RECLIMIT
#undef DUK_USE_JSON_DEC_RECLIMIT
#undef DUK_USE_JSON_ENC_RECLIMIT
#undef DUK_USE_MARK_AND_SWEEP_RECLIMIT
#define DUK_USE_NATIVE_CALL_RECLIMIT 48
#define DUK_USE_COMPILER_RECLIMIT 128
#define DUK_USE_REGEXP_COMPILER_RECLIMIT 64
#define DUK_USE_REGEXP_EXECUTOR_RECLIMIT 900
#define DUK_USE_JSON_DEC_RECLIMIT 128
#define DUK_USE_JSON_ENC_RECLIMIT 128
#define DUK_USE_MARK_AND_SWEEP_RECLIMIT 128

/* A traceback names Duktape's own files, and the cache of literals goes by their addresses. */
#undef DUK_USE_TRACEBACKS
#undef DUK_USE_LITCACHE_SIZE
#undef DUK_USE_NONSTD_STRING_FROMCHARCODE_32BIT

#include <duktape.h>

#if DUK_VERSION / 100 != 207
#error "Impel needs Duktape 2.7"
#endif

/* Has the built-ins that go through a whole string or array count that as work. */
void imp_meter_duktape(duk_context *js);

/* Has the next instruction interrupted. Until it is released, an allocation that fails does so at
 * once, and not after ten collections. */
void imp_halt_duktape(duk_context *js);
void imp_release_duktape(duk_context *js);

#endif
