#include "cli/run_states.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Several charts may have a state of one name. It is copied, as the world may be replaced. */
typedef struct active_name {
    const char *name;
    size_t count;
    list_link link;
} active_name;

static bool enter(active_states *self, const impel_allocator *allocator, const char *name)
{
    active_name *entered = imp_names_find(&self->by_name, name);
    if (!entered) {
        entered = malloc(sizeof *entered + strlen(name) + 1);
        if (!entered) {
            return false;
        }
        *entered = (active_name){.name = memcpy(entered + 1, name, strlen(name) + 1)};
        if (!imp_names_add(&self->by_name, allocator, entered)) {
            free(entered);
            return false;
        }
        list_append(&self->names, &entered->link);
    }
    entered->count++;
    self->count++;
    return true;
}

static void forget(active_states *self, active_name *left)
{
    list_remove(&self->names, &left->link);
    free(left);
}

static void leave(active_states *self, const char *name)
{
    active_name *left = imp_names_find(&self->by_name, name);
    if (!left) {
        return;
    }
    self->count--;
    if (--left->count == 0) {
        imp_names_remove(&self->by_name, left);
        forget(self, left);
    }
}

bool imp_states_follow(active_states *self, const impel_state_change *change)
{
    if (change->is_invoked || !change->is_atomic) {
        return true;
    }
    impel_allocator allocator = imp_system_allocator();
    if (!VEC_RESERVE(&allocator, &self->counts, (size_t)change->agent.slot + 1)) {
        return false;
    }
    size_t *own_count = &self->counts.items[change->agent.slot];
    if (!change->entered) {
        --*own_count;
        leave(self, change->state);
        return true;
    }
    if (change->is_final && change->depth == 0 && *own_count == 0) {
        size_t size = strlen(change->state) + 1;
        char *copy = realloc(self->final, size);
        if (!copy) {
            return false;
        }
        self->final = memcpy(copy, change->state, size);
    }
    ++*own_count;
    return enter(self, &allocator, change->state);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool imp_print_configuration(const active_states *self)
{
    const char **names = calloc(self->count + 1, sizeof *names);
    if (!names) {
        return false;
    }
    size_t count = 0;
    for (const list_link *link = self->names.first; link; link = link->next) {
        const active_name *each = CONTAINER_OF(link, active_name, link);
        for (size_t i = 0; i < each->count; i++) {
            names[count++] = each->name;
        }
    }
    if (self->count == 0 && self->final) {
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
    while (self->names.first) {
        forget(self, LIST_FIRST(&self->names, active_name, link));
    }
    free(self->final);
    imp_table_free(&self->by_name, &allocator);
    VEC_FREE(&allocator, &self->counts);
}
