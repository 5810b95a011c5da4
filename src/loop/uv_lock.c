#include "loop/lock.h"

#include <uv.h>

struct lock {
    uv_mutex_t mutex;
};

lock *imp_lock_create(const impel_allocator *allocator)
{
    lock *self = imp_alloc(allocator, sizeof *self);
    if (self && uv_mutex_init(&self->mutex) != 0) {
        imp_free(allocator, self, sizeof *self);
        return NULL;
    }
    return self;
}

void imp_lock_destroy(lock *self, const impel_allocator *allocator)
{
    if (self) {
        uv_mutex_destroy(&self->mutex);
        imp_free(allocator, self, sizeof *self);
    }
}

void imp_lock(lock *self)
{
    uv_mutex_lock(&self->mutex);
}

void imp_unlock(lock *self)
{
    uv_mutex_unlock(&self->mutex);
}
