#include "api/merge.h"

enum { REMEMBERED = 8 };

/* The latest records about one WME, or that clear one family of types, in one memory; newest first.
 * Two subjects with the same hash share one, which can only prevent a merge. */
typedef struct latest_write {
    size_t offsets[REMEMBERED];
    size_t count;
} latest_write;

static const in_wmes *write_at(const impel_world *world, size_t offset)
{
    return (const in_wmes *)frame_record_at(&world->pending.changes, offset);
}

/* The bytes of a record's key; none if its type has no key. */
static payload key_of(const impel_world *world, const in_wmes *write)
{
    const wme_type *type = world->catalog.types.items[write->type];
    payload rest =
        write->head.kind == IN_REMOVE ? PAYLOAD_OF(write) : wmes_in(write, type->fields.slot_count);
    const char *start = rest.at;
    if (type->key != NO_INDEX && type->fields.slots[type->key].kind == KIND_STRING) {
        imp_payload_text(&rest);
    } else if (type->key != NO_INDEX) {
        payload_cell(&rest);
    }
    return (payload){start, rest.at};
}

static uint64_t family_hash(const impel_world *world, const in_wmes *write)
{
    return imp_hash_number(imp_hash_number(write->memory) +
                           world->catalog.types.items[write->type]->lineage[0]->id);
}

static uint64_t subject_hash(const impel_world *world, const in_wmes *write)
{
    uint64_t family = family_hash(world, write);
    if (write->head.kind == IN_CLEAR) {
        return family;
    }
    if (world->catalog.types.items[write->type]->key == NO_INDEX) {
        return imp_hash_number(family + 1 + write->type);
    }
    payload key = key_of(world, write);
    return imp_hash_number(family + 1 + imp_hash_bytes(key.at, (size_t)(key.end - key.at)));
}

static bool remember(impel_world *world, size_t offset)
{
    const impel_allocator *allocator = &world->pool.allocator;
    uint64_t hash = subject_hash(world, write_at(world, offset));
    latest_write *latest = imp_table_find(&world->latest_writes, hash, NULL, NULL);
    if (!latest) {
        latest = imp_alloc(allocator, sizeof *latest);
        if (!latest || !imp_table_add(&world->latest_writes, allocator, hash, latest)) {
            imp_free(allocator, latest, sizeof *latest);
            return false;
        }
    }
    latest->count += latest->count < REMEMBERED;
    memmove(latest->offsets + 1, latest->offsets, (latest->count - 1) * sizeof offset);
    latest->offsets[0] = offset;
    return true;
}

/* Frames that never merge, which is nearly all, are never indexed. */
static bool index_up_to(impel_world *world, size_t end)
{
    while (world->merged_up_to < end) {
        const record *next = frame_record_at(&world->pending.changes, world->merged_up_to);
        if (next->kind >= IN_PUT && !remember(world, world->merged_up_to)) {
            return false;
        }
        world->merged_up_to += next->size;
    }
    return true;
}

/* Whether two puts of one WME give the same result in either order. */
static bool commute(const impel_world *world, const in_wmes *a, const in_wmes *b)
{
    if (a->head.kind != IN_PUT || a->type != b->type) {
        return false;
    }
    const wme_type *type = world->catalog.types.items[a->type];
    for (uint32_t slot = 0; slot < type->fields.slot_count; slot++) {
        if (is_given(a, slot) && is_given(b, slot)) {
            return false;
        }
    }
    return true;
}

/* The waiting put that this one can overwrite, or NULL. */
static record *superseded_by(const impel_world *world, const in_wmes *put)
{
    const table *index = &world->latest_writes;
    const latest_write *latest = imp_table_find(index, subject_hash(world, put), NULL, NULL);
    const latest_write *cleared = imp_table_find(index, family_hash(world, put), NULL, NULL);
    size_t identity_size = (size_t)(key_of(world, put).end - (const char *)put) - sizeof(record);
    for (size_t i = 0; latest && i < latest->count; i++) {
        if (cleared && cleared->offsets[0] > latest->offsets[i]) {
            break;
        }
        record *earlier = frame_record_at(&world->pending.changes, latest->offsets[i]);
        if (earlier->kind == IN_PUT && earlier->size >= put->head.size &&
            memcmp(earlier + 1, &put->head + 1, identity_size) == 0) {
            return earlier;
        }
        if (!commute(world, (const in_wmes *)earlier, put)) {
            break;
        }
    }
    return NULL;
}

impel_status imp_merge_last_change(impel_world *world)
{
    frame *changes = &world->pending.changes;
    if (!index_up_to(world, changes->open)) {
        frame_cancel(changes);
        return imp_out_of_memory(world);
    }
    const in_wmes *last = write_at(world, changes->open);
    record *earlier = last->head.kind == IN_PUT ? superseded_by(world, last) : NULL;
    if (earlier) {
        memcpy(earlier + 1, &last->head + 1, last->head.size - sizeof(record));
        frame_cancel(changes);
    } else if (world->backlog < world->options.queue_limit) {
        world->backlog++;
    } else {
        frame_cancel(changes);
        return imp_fail(world, IMPEL_QUEUE_FULL,
                        "%u changes to WMEs are waiting for a busy loop, the world's queue_limit",
                        (unsigned)world->backlog);
    }
    return IMPEL_OK;
}

void imp_reset_merging(impel_world *world)
{
    for (uint32_t row = 0; row < world->latest_writes.capacity; row++) {
        imp_free(&world->pool.allocator, world->latest_writes.rows[row].item, sizeof(latest_write));
    }
    imp_table_free(&world->latest_writes, &world->pool.allocator);
    world->merged_up_to = 0;
    world->backlog = 0;
}
