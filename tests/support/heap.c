#include "heap.h"

#include <stdlib.h>

void heap_init(heap *h)
{
    *h = (heap){0};
    pthread_mutex_init(&h->lock, NULL);
    pthread_cond_init(&h->changed, NULL);
}

void heap_destroy(heap *h)
{
    pthread_cond_destroy(&h->changed);
    pthread_mutex_destroy(&h->lock);
}

static void pass_gate(heap *h)
{
    pthread_mutex_lock(&h->lock);
    while (h->gate_closed && !pthread_equal(h->gatekeeper, pthread_self())) {
        h->gate_reached = true;
        pthread_cond_broadcast(&h->changed);
        pthread_cond_wait(&h->changed, &h->lock);
    }
    pthread_mutex_unlock(&h->lock);
}

static void *reallocate(void *user, void *block, size_t old_size, size_t new_size)
{
    heap *h = user;
    if (new_size == 0) {
        atomic_fetch_sub_explicit(&h->bytes, old_size, memory_order_relaxed);
        free(block);
        return NULL;
    }
    size_t request = atomic_fetch_add_explicit(&h->requests, 1, memory_order_relaxed) + 1;
    if (request >= h->refuse_from && request <= h->refuse_to) {
        return NULL;
    }
    if (new_size >= HEAP_LARGE_BLOCK) {
        pass_gate(h);
    }
    void *moved = realloc(block, new_size);
    if (moved) {
        atomic_fetch_add_explicit(&h->bytes, new_size - old_size, memory_order_relaxed);
    }
    return moved;
}

impel_allocator heap_allocator(heap *h)
{
    return (impel_allocator){.reallocate = reallocate, .user = h};
}

size_t heap_bytes(const heap *h)
{
    return atomic_load_explicit(&h->bytes, memory_order_relaxed);
}

size_t heap_requests(const heap *h)
{
    return atomic_load_explicit(&h->requests, memory_order_relaxed);
}

static void set_gate(heap *h, bool closed)
{
    pthread_mutex_lock(&h->lock);
    h->gatekeeper = pthread_self();
    h->gate_closed = closed;
    h->gate_reached = false;
    pthread_cond_broadcast(&h->changed);
    pthread_mutex_unlock(&h->lock);
}

void heap_close_gate(heap *h)
{
    set_gate(h, true);
}

void heap_await_gate(heap *h)
{
    pthread_mutex_lock(&h->lock);
    while (!h->gate_reached) {
        pthread_cond_wait(&h->changed, &h->lock);
    }
    pthread_mutex_unlock(&h->lock);
}

void heap_open_gate(heap *h)
{
    set_gate(h, false);
}
