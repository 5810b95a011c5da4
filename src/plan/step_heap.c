/* In a step's `queue`, `next` is the next heap in its list, and `prev` is the one before or else
 * the list's owner. */
#include "plan/step_heap.h"

#include "plan/tree.h"

/* The last resort is age. An address or a slot would let allocation history change a replay. */
bool imp_runs_before(const step *a, const step *b)
{
    if (a->priority != b->priority) {
        return a->priority > b->priority;
    }
    if (a->def->order != b->def->order) {
        return a->def->order < b->def->order;
    }
    return a->serial < b->serial;
}

static step *meld(step *a, step *b)
{
    if (!a || !b) {
        return a ? a : b;
    }
    step *first = imp_runs_before(a, b) ? a : b;
    step *second = first == a ? b : a;
    second->queue = (list_link){.prev = &first->queue};
    if (first->first_behind) {
        second->queue.next = &first->first_behind->queue;
        first->first_behind->queue.prev = &second->queue;
    }
    first->first_behind = second;
    return first;
}

/* In pairs from the left, and then the pairs from the right, which keeps the heap shallow. */
static step *meld_list(step *first)
{
    step *pairs = NULL;
    while (first) {
        step *second = LIST_NEXT(first, step, queue);
        step *rest = second ? LIST_NEXT(second, step, queue) : NULL;
        step *pair = meld(first, second);
        pair->queue.next = pairs ? &pairs->queue : NULL;
        pairs = pair;
        first = rest;
    }
    step *whole = NULL;
    while (pairs) {
        step *rest = LIST_NEXT(pairs, step, queue);
        whole = meld(whole, pairs);
        pairs = rest;
    }
    return whole;
}

step *imp_heap_insert(step *heap, step *inserted)
{
    return meld(heap, inserted);
}

step *imp_heap_remove(step *heap, step *removed)
{
    if (removed == heap) {
        return meld_list(removed->first_behind);
    }
    step *before = CONTAINER_OF(removed->queue.prev, step, queue);
    if (before->first_behind == removed) {
        before->first_behind = LIST_NEXT(removed, step, queue);
    } else {
        before->queue.next = removed->queue.next;
    }
    if (removed->queue.next) {
        removed->queue.next->prev = &before->queue;
    }
    return meld(heap, meld_list(removed->first_behind));
}

bool imp_heap_has_tie(const step *heap)
{
    const step *other = heap->first_behind;
    while (other && other->priority != heap->priority) {
        other = LIST_NEXT(other, step, queue);
    }
    return other != NULL;
}
