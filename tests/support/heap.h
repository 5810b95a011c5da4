/* An allocator that counts, refuses on request, and can hold up the thread that calls it. */
#ifndef IMPEL_TESTS_HEAP_H
#define IMPEL_TESTS_HEAP_H

#include <impel/impel.h>

#include <pthread.h>
#include <stdatomic.h>

/* The counts are relaxed atomics: a lock would order the library's threads, and so hide their races
 * from ThreadSanitizer. */
typedef struct heap {
    atomic_size_t bytes;    /* in use, by the sizes that the library states */
    atomic_size_t requests; /* for a new block or a new size */
    size_t refuse_from;     /* the requests numbered from here, counting from one, ... */
    size_t refuse_to;       /* ...to here are refused */

    pthread_mutex_t lock;
    pthread_cond_t changed;
    pthread_t gatekeeper;
    bool gate_closed, gate_reached;
} heap;

enum { HEAP_LARGE_BLOCK = 500000 };

void heap_init(heap *h);
void heap_destroy(heap *h);
impel_allocator heap_allocator(heap *h);
size_t heap_bytes(const heap *h);
size_t heap_requests(const heap *h);

/* While the gate is closed, any other thread that asks for a large block waits at it. */
void heap_close_gate(heap *h);
void heap_await_gate(heap *h);
void heap_open_gate(heap *h);

#endif
