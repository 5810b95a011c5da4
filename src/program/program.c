#include "program/program.h"

#include <string.h>

program *imp_program_create(const impel_allocator *allocator)
{
    program *self = imp_alloc(allocator, sizeof *self);
    if (self) {
        imp_arena_init(&self->arena, allocator);
    }
    return self;
}

void imp_program_destroy(program *self)
{
    if (self) {
        impel_allocator allocator = self->arena.source;
        imp_arena_free(&self->arena);
        imp_free(&allocator, self, sizeof *self);
    }
}

bool imp_in_conflict(const conflict_name *a, const conflict_name *b)
{
    if (!a || !b) {
        return false;
    }
    for (uint32_t i = 0, j = 0; i < a->count && j < b->count;) {
        uint32_t left = a->listings[i].declaration;
        uint32_t right = b->listings[j].declaration;
        if (left == right && (a != b || a->listings[i].repeated)) {
            return true;
        }
        i += left <= right;
        j += right <= left;
    }
    return false;
}

uint32_t imp_shape_find(const shape *self, const char *name)
{
    for (uint32_t slot = 0; slot < self->slot_count; slot++) {
        if (strcmp(self->slots[slot].name, name) == 0) {
            return slot;
        }
    }
    return NO_INDEX;
}
