#include "plan/ready.h"

/* Only a goal can be off its own parent's line. */
static bool is_off_line(const step *tested)
{
    const step *line = line_of(tested->parent);
    return line && line != tested && is_goal(tested);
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
    return in_line_only && line_of(searched) && as_bundle(searched)->leaf_count == 0;
}

static step *first_to_search(const behavior *searched, bool in_line_only)
{
    return is_narrowed(searched, in_line_only) ? line_of(searched) : first_step(searched);
}

/* The first ready step under `scope`, of all or of those that are in line from there down. */
static step *search(const behavior *scope, bool in_line_only)
{
    step *best = NULL;
    for (step *at = first_to_search(scope, in_line_only); at;) {
        bool counts = at->suspensions == 0 && !(in_line_only && is_off_line(at));
        if (counts && at->state == STATE_EXPANDED && first_step(at->child)) {
            at = first_to_search(at->child, in_line_only);
            continue;
        }
        if (counts && at->state == STATE_READY && (!best || imp_runs_before(at, best))) {
            best = at;
        }
        while (at && (!next_sibling(at) || is_narrowed(at->parent, in_line_only))) {
            at = at->parent == scope ? NULL : goal_above(at);
        }
        at = at ? next_sibling(at) : NULL;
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
    for (const behavior *atomic = NULL; (atomic = imp_earlier_atomic(self, atomic));) {
        step *first = imp_is_inside(self->ready, atomic) ? self->ready : search(atomic, false);
        if (first) {
            return prefer_line(atomic, first);
        }
    }
    return imp_heap_has_tie(self->ready) ? prefer_line(self->root, self->ready) : self->ready;
}

void imp_enter_atomic(agent *self, behavior *entered)
{
    entered->in_atomics = true;
    list_append(&self->atomics, &imp_annex_of(self, entered->goal)->atomic_link);
}

void imp_leave_atomic(agent *self, behavior *left)
{
    left->in_atomics = false;
    list_remove(&self->atomics, &left->goal->annex->atomic_link);
    imp_trim_annex(self, left->goal);
}

behavior *imp_earlier_atomic(const agent *self, const behavior *later)
{
    list_link *link = later ? list_before(&self->atomics, &later->goal->annex->atomic_link)
                            : list_last(&self->atomics);
    return link ? CONTAINER_OF(link, annex, atomic_link)->step->child : NULL;
}
