#include "plan/ready.h"

/* The last resort is age. An address or a slot would let allocation history change a replay. */
static bool runs_before(const step *a, const step *b)
{
    if (a->priority != b->priority) {
        return a->priority > b->priority;
    }
    if (a->def->order != b->def->order) {
        return a->def->order < b->def->order;
    }
    return a->serial < b->serial;
}

/* Searches from both ends at once, since a step nearly always belongs close to one of them. */
void imp_ready_insert(agent *self, step *inserted)
{
    list_link *front = self->ready.first;
    list_link *back = list_last(&self->ready);
    while (front && !runs_before(inserted, CONTAINER_OF(front, step, queue))) {
        if (!runs_before(inserted, CONTAINER_OF(back, step, queue))) {
            front = back->next;
            break;
        }
        front = front->next;
        back = back->prev;
    }
    list_insert(&self->ready, front, &inserted->queue);
}

bool imp_is_in_line(const step *tested)
{
    const step *at = is_goal(tested) ? tested : tested->parent->fork;
    for (; at; at = at->parent->fork) {
        if (at->parent->current && at->parent->current != at) {
            return false;
        }
    }
    return true;
}

static bool ties_with(const step *other, const step *best)
{
    return other && other->priority == best->priority;
}

/* With no `scope`, the best of all. */
static step *best_inside(const agent *self, const behavior *scope)
{
    step *first = LIST_FIRST(&self->ready, step, queue);
    while (first && scope && !imp_is_inside(first, scope)) {
        first = LIST_NEXT(first, step, queue);
    }
    if (!first || !ties_with(LIST_NEXT(first, step, queue), first)) {
        return first;
    }
    for (step *tied = first; ties_with(tied, first); tied = LIST_NEXT(tied, step, queue)) {
        if (imp_is_in_line(tied) && (!scope || imp_is_inside(tied, scope))) {
            return tied;
        }
    }
    return first;
}

step *imp_best_step(const agent *self)
{
    for (const behavior *atomic = self->latest_atomic; atomic; atomic = atomic->earlier_atomic) {
        step *best = best_inside(self, atomic);
        if (best) {
            return best;
        }
    }
    return best_inside(self, NULL);
}

void imp_leave_atomic(agent *self, const behavior *left)
{
    behavior **link = &self->latest_atomic;
    while (*link != left) {
        link = &(*link)->earlier_atomic;
    }
    *link = left->earlier_atomic;
}
