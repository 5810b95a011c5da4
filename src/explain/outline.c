#include "explain/outline.h"

#include "plan/charts.h"

static void add_item(outline *self, outline_item above, step *added, uint32_t state)
{
    bool is_in_behavior = above.state == NO_INDEX;
    (void)VEC_PUSH(self->allocator, &self->pending,
                   (outline_item){added, state, above.level + 1, above.depth + 1 + is_in_behavior});
}

static void add_steps(outline *self, outline_item above, const behavior *holder)
{
    FOR_EACH_STEP (each, holder) {
        add_item(self, above, each, NO_INDEX);
    }
}

static bool is_body_of(const state_spec *state, const step *candidate)
{
    for (uint32_t i = 0; i < state->invoke_count; i++) {
        if (state->invokes[i].body == candidate->def) {
            return true;
        }
    }
    return state->body == candidate->def;
}

static bool is_body_of_active(const chart *running, const step *candidate)
{
    const chart_def *def = imp_chart_def(running);
    for (uint32_t i = 1; i < def->state_count;) {
        bool is_active = imp_chart_is_active(running, i);
        if (is_active && is_body_of(def->states[i].spec, candidate)) {
            return true;
        }
        i = is_active ? i + 1 : def->states[i].end;
    }
    return false;
}

/* A body is a block, which the state itself stands for. */
static void add_bodies(outline *self, outline_item above, const state_spec *state)
{
    if (!state->body && state->invoke_count == 0) {
        return;
    }
    FOR_EACH_STEP (each, above.step->child) {
        if (is_body_of(state, each) && child_of(each)) {
            add_steps(self, above, each->child);
        } else if (is_body_of(state, each)) {
            add_item(self, above, each, NO_INDEX);
        }
    }
}

static void add_states(outline *self, outline_item above, uint32_t parent)
{
    const chart *running = imp_chart_of(above.step->child);
    const state_def *states = imp_chart_def(running)->states;
    if (parent != 0) {
        add_bodies(self, above, states[parent].spec);
    }
    for (uint32_t i = parent + 1; i < states[parent].end; i = states[i].end) {
        if (imp_chart_is_active(running, i)) {
            add_item(self, above, above.step, i);
        }
    }
}

static void add_children(outline *self, outline_item above)
{
    const behavior *held = child_of(above.step);
    if (above.state != NO_INDEX) {
        add_states(self, above, above.state);
    } else if (held && held->def->kind == STATECHART) {
        add_states(self, above, 0);
        FOR_EACH_STEP (each, held) {
            if (!is_body_of_active(imp_chart_of(held), each)) {
                add_item(self, above, each, NO_INDEX);
            }
        }
    } else if (held) {
        add_steps(self, above, held);
    }
}

static void reverse_from(outline *self, size_t first)
{
    outline_item *items = self->pending.items;
    for (size_t end = self->pending.count; first + 1 < end; first++, end--) {
        outline_item swapped = items[first];
        items[first] = items[end - 1];
        items[end - 1] = swapped;
    }
}

bool imp_outline_next(outline *self, outline_item *out)
{
    if (!self->has_begun) {
        self->has_begun = true;
        FOR_EACH_STEP (each, self->owner->root) {
            (void)VEC_PUSH(self->allocator, &self->pending, (outline_item){each, NO_INDEX, 0, 1});
        }
        reverse_from(self, 0);
    }
    if (self->pending.count == 0) {
        VEC_FREE(self->allocator, &self->pending);
        return false;
    }
    *out = self->pending.items[--self->pending.count];
    size_t first_child = self->pending.count;
    add_children(self, *out);
    reverse_from(self, first_child);
    return true;
}

impel_time imp_state_time_left(const agent *owner, outline_item state)
{
    impel_time deadline = imp_chart_clock(imp_chart_of(state.step->child), state.state).deadline;
    impel_time now = own_time(owner);
    if (deadline == IMPEL_NEVER) {
        return IMPEL_NEVER;
    }
    return deadline > now ? deadline - now : 0;
}
