/* What the other uv_ files need of a loop. */
#ifndef IMPEL_LOOP_UV_LOOP_H
#define IMPEL_LOOP_UV_LOOP_H

#include "loop/loop.h"

#include <uv.h>

/* Only the loop's thread may use it. */
uv_loop_t *imp_loop_events(loop *self);

/* Runs another job than the usual one, once, and waits for it. */
void imp_loop_call(loop *self, void (*job)(void *context), void *context);

#endif
