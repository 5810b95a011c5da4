#include "api/copy.h"

#include "api/bindings.h"
#include "api/programs.h"

/* Payload: the bytes that were there. */
typedef struct region {
    record head;
    void *address;
    size_t size;
} region;

static bool copy_region(frame *regions, void *address, size_t size)
{
    if (size == 0) {
        return true;
    }
    frame_begin(regions, &(region){.address = address, .size = size}, sizeof(region));
    frame_put_bytes(regions, address, size);
    if (size % sizeof(cell) != 0) { /* where a pointer is half a cell */
        (void)frame_extend(regions, size % sizeof(cell));
    }
    return frame_end(regions);
}

static bool copy_wiring(frame *regions, loaded_entity *entity)
{
    size_t function_count = entity->owner->program->function_count;
    return copy_region(regions, entity, sizeof *entity) &&
           copy_region(regions, (void *)entity->actuators,
                       entity->def->act_count * sizeof(void *)) &&
           copy_region(regions, (void *)entity->feeds,
                       entity->def->sensor_count * sizeof(void *)) &&
           copy_region(regions, (void *)entity->functions, function_count * sizeof(void *));
}

static bool copy_users(frame *regions, const table *bound)
{
    for (uint32_t row = 0; row < bound->capacity; row++) {
        binding *each = bound->rows[row].item;
        if (each && !copy_region(regions, &each->users, sizeof each->users)) {
            return false;
        }
    }
    return true;
}

static bool copy_regions(impel_world *world, frame *regions)
{
    frame_clear(regions);
    for (uint32_t row = 0; row < world->entities.capacity; row++) {
        loaded_entity *each = world->entities.rows[row].item;
        if (each && !copy_wiring(regions, each)) {
            return false;
        }
    }
    return copy_users(regions, &world->actuators) && copy_users(regions, &world->sensors) &&
           copy_users(regions, &world->functions) &&
           copy_region(regions, (char *)world + offsetof(impel_world, now),
                       sizeof *world - offsetof(impel_world, now));
}

bool imp_make_room_for(frame *to, const frame *from)
{
    return VEC_RESERVE(to->allocator, &to->bytes, from->bytes.count);
}

bool imp_copy_frame(frame *to, const frame *from)
{
    if (!imp_make_room_for(to, from)) {
        return false;
    }
    if (from->bytes.count > 0) {
        memcpy(to->bytes.items, from->bytes.items, from->bytes.count);
    }
    to->bytes.count = from->bytes.count;
    return true;
}

bool imp_copy_world(impel_world *world, world_copy *into)
{
    into->regions.allocator = into->changes.allocator = into->output.allocator =
        &world->options.allocator;
    return imp_core_copy(&world->core, &into->core) && imp_pool_copy(&world->pool, &into->pool) &&
           copy_regions(world, &into->regions) &&
           imp_copy_frame(&into->changes, &world->pending.changes) &&
           imp_copy_frame(&into->output, &world->output);
}

bool imp_prepare_to_revert(impel_world *world, const world_copy *earlier)
{
    return imp_make_room_for(&world->pending.changes, &earlier->changes) &&
           imp_make_room_for(&world->output, &earlier->output);
}

void imp_revert_world(impel_world *world, const world_copy *earlier)
{
    imp_core_revert(&world->core, &earlier->core);
    lock_take(&world->mailbox.lock);
    imp_pool_revert(&world->pool, &earlier->pool);
    for (const record *each = NULL; (each = frame_next(&earlier->regions, each));) {
        const region *copied = (const region *)each;
        memcpy(copied->address, copied + 1, copied->size);
    }
    lock_release(&world->mailbox.lock);
    (void)imp_copy_frame(&world->pending.changes, &earlier->changes);
    (void)imp_copy_frame(&world->output, &earlier->output);
    frame_clear(&world->pending.reports);
}

size_t imp_world_copy_size(const world_copy *self)
{
    return sizeof *self + self->core.pool.bytes.count + self->pool.bytes.count +
           self->regions.bytes.count + self->changes.bytes.count + self->output.bytes.count;
}

void imp_drop_world_copy(impel_world *world, world_copy *dropped)
{
    imp_core_drop_copy(&world->core, &dropped->core);
    imp_pool_drop_copy(&world->pool, &dropped->pool);
    imp_frame_free(&dropped->regions);
    imp_frame_free(&dropped->changes);
    imp_frame_free(&dropped->output);
}
