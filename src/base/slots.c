#include "base/slots.h"

bool imp_slots_extend(slots *self, const impel_allocator *allocator, size_t count)
{
    if (!VEC_RESERVE_SNUGLY(allocator, &self->all, count)) {
        return false;
    }
    while (self->all.count < count) {
        self->all.items[self->all.count++] = (struct slot){0};
    }
    return true;
}
