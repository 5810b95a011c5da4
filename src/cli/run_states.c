#include "cli/run_states.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The index after the agent's latest state of that name, or of any if it is NULL; else zero. */
static size_t find(const active_states *self, impel_agent_id agent, const char *name)
{
    size_t after = self->entered.count;
    for (; after > 0; after--) {
        const struct active_state *each = &self->entered.items[after - 1];
        if (each->agent.slot == agent.slot && (!name || strcmp(each->name, name) == 0)) {
            break;
        }
    }
    return after;
}

static void leave(active_states *self, const impel_state_change *change)
{
    size_t after = find(self, change->agent, change->state);
    if (after > 0) {
        struct active_state *next = self->entered.items + after;
        memmove(next - 1, next, (self->entered.count - after) * sizeof *next);
        self->entered.count--;
    }
}

bool imp_states_follow(active_states *self, const impel_state_change *change)
{
    if (change->is_invoked) {
        return true;
    }
    if (!change->entered) {
        leave(self, change);
        return true;
    }
    if (change->is_final && change->depth == 0 && find(self, change->agent, NULL) == 0) {
        self->final = change->state;
    }
    impel_allocator allocator = imp_system_allocator();
    return VEC_PUSH(&allocator, &self->entered,
                    (struct active_state){change->agent, change->state, change->is_atomic});
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool imp_print_configuration(const active_states *self)
{
    const char **names = calloc(self->entered.count + 1, sizeof *names);
    if (!names) {
        return false;
    }
    size_t count = 0;
    for (size_t i = 0; i < self->entered.count; i++) {
        if (self->entered.items[i].is_atomic) {
            names[count++] = self->entered.items[i].name;
        }
    }
    if (self->entered.count == 0 && self->final) {
        names[count++] = self->final;
    }
    qsort((void *)names, count, sizeof *names, compare_names);
    fputs("configuration:", stdout);
    for (size_t i = 0; i < count; i++) {
        printf(" %s", names[i]);
    }
    putchar('\n');
    free((void *)names);
    return true;
}

void imp_states_free(active_states *self)
{
    impel_allocator allocator = imp_system_allocator();
    VEC_FREE(&allocator, &self->entered);
}
