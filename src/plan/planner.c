#include "plan/planner.h"

void imp_planner_init(planner *self, const impel_allocator *allocator)
{
    *self = (planner){0};
    imp_pool_init(&self->store.pool, allocator);
    imp_planner_attach(self);
}

void imp_planner_attach(planner *self)
{
    imp_vm_init(&self->vm, &self->store);
    self->call.allocator = &self->store.pool.allocator;
    self->result.allocator = &self->store.pool.allocator;
    self->refusal.allocator = &self->store.pool.allocator;
    self->message.allocator = &self->store.pool.allocator;
}

void imp_planner_reserve(planner *self, uint32_t register_count)
{
    const impel_allocator *allocator = &self->store.pool.allocator;
    size_t wanted = (size_t)register_count + 1;
    (void)VEC_RESERVE(allocator, &self->vm.registers, wanted);
    (void)VEC_RESERVE(allocator, &self->arguments, wanted);
    (void)VEC_RESERVE(allocator, &self->bindings, wanted);
}
