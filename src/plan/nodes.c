#include "plan/nodes.h"

bool imp_is_inside(const step *inner, const behavior *outer)
{
    const behavior *at = inner->parent;
    while (at->depth > outer->depth) {
        at = at->goal->parent;
    }
    return at == outer;
}

step *imp_next_step(const step *top, const step *at, bool descend)
{
    const behavior *child = descend ? child_of(at) : NULL;
    if (child && first_step(child)) {
        return first_step(child);
    }
    for (; at != top; at = goal_above(at)) {
        if (next_sibling(at)) {
            return next_sibling(at);
        }
    }
    return NULL;
}

const behavior *imp_named_behavior_of(const step *inner)
{
    const behavior *at = inner->parent;
    while (!at->def->name) {
        at = at->goal->parent;
    }
    return at;
}
