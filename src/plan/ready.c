#include "plan/ready.h"

/* Only a goal can be off its own parent's line. */
static bool is_off_line(const step *tested)
{
    return tested->parent->current && tested->parent->current != tested && is_goal(tested);
}

bool imp_is_in_line(const step *tested)
{
    for (const step *at = tested; at; at = at->parent->fork) {
        if (is_off_line(at)) {
            return false;
        }
    }
    return true;
}

/* Whether only the behavior's current step need be searched, however many it has. */
static bool is_narrowed(const behavior *searched, bool in_line_only)
{
    return in_line_only && searched->current && searched->leaf_count == 0;
}

static step *first_to_search(const behavior *searched, bool in_line_only)
{
    return is_narrowed(searched, in_line_only) ? searched->current
                                               : LIST_FIRST(&searched->steps, step, sibling);
}

/* The first ready step under `scope`, of all or of those that are in line from there down. */
static step *search(const behavior *scope, bool in_line_only)
{
    step *best = NULL;
    for (step *at = first_to_search(scope, in_line_only); at;) {
        bool counts = at->suspensions == 0 && !(in_line_only && is_off_line(at));
        if (counts && at->state == STATE_EXPANDED && at->child->steps.first) {
            at = first_to_search(at->child, in_line_only);
            continue;
        }
        if (counts && at->state == STATE_READY && (!best || imp_runs_before(at, best))) {
            best = at;
        }
        while (at && (!at->sibling.next || is_narrowed(at->parent, in_line_only))) {
            at = at->parent == scope ? NULL : goal_above(at);
        }
        at = at ? LIST_NEXT(at, step, sibling) : NULL;
    }
    return best;
}

/* `first` is the first ready step under `scope`. */
static step *prefer_line(const behavior *scope, step *first)
{
    if (imp_is_in_line(first) || (scope->goal && !imp_is_in_line(scope->goal))) {
        return first;
    }
    step *in_line = search(scope, true);
    return in_line && in_line->priority == first->priority ? in_line : first;
}

step *imp_best_of_several(const agent *self)
{
    for (const behavior *atomic = self->latest_atomic; atomic; atomic = atomic->earlier_atomic) {
        step *first = imp_is_inside(self->ready, atomic) ? self->ready : search(atomic, false);
        if (first) {
            return prefer_line(atomic, first);
        }
    }
    return imp_heap_has_tie(self->ready) ? prefer_line(self->root, self->ready) : self->ready;
}

void imp_leave_atomic(agent *self, const behavior *left)
{
    behavior **link = &self->latest_atomic;
    while (*link != left) {
        link = &(*link)->earlier_atomic;
    }
    *link = left->earlier_atomic;
}
