/* The stack that the library promises to run on. */
#ifndef IMPEL_TESTS_STACK_H
#define IMPEL_TESTS_STACK_H

/* Calls `work` on a thread with 256 KB, and waits for it. It must not assert. */
void run_on_small_stack(void *(*work)(void *argument), void *argument);

#endif
