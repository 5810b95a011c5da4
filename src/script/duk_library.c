/* Duktape itself, and the two functions that reach into it. */
#define DUK_COMPILING_DUKTAPE
#include "script/duk.h"

#include "base/power.h"

/* The C library's results differ from one machine to the next. */
#undef DUK_POW
#define DUK_POW imp_power

#include <duktape.c> /* NOLINT(bugprone-suspicious-include) */

void imp_halt_duktape(duk_context *js)
{
    js->interrupt_counter = 0;
    if (js->heap->ms_prevent_count == 0) {
        js->heap->ms_prevent_count = 1;
    }
}

void imp_release_duktape(duk_context *js)
{
    js->heap->ms_prevent_count = 0;
}
