/* The thread that agents think on. uv_loop.c runs it with libuv; bare_loop.c is for builds without.
 * All but the job itself happens on the game's thread. */
#ifndef IMPEL_LOOP_LOOP_H
#define IMPEL_LOOP_LOOP_H

#include "base/alloc.h"

typedef struct loop loop;

bool imp_loop_is_available(void);

/* The allocator must outlive the loop. Fails with IMPEL_NO_MEMORY or IMPEL_UNSUPPORTED. */
impel_status imp_loop_create(const impel_allocator *allocator, void (*job)(void *context),
                             void *context, loop **out);

/* Waits for the job first. */
void imp_loop_destroy(loop *self);

/* Runs the job once. What it touches is the loop's until the loop is seen to be at rest. */
void imp_loop_start(loop *self);

/* Whether the caller is on the loop's thread. Any thread may ask. */
bool imp_loop_is_current(const loop *self);

bool imp_loop_is_busy(loop *self);
void imp_loop_wait(loop *self);

#endif
