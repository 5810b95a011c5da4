#include "archive/slot_tables.h"

void imp_save_slots(document_writer *out, const char *key, const slots *saved)
{
    imp_begin_map(out, key);
    imp_begin_list(out, "generations");
    for (size_t i = 0; i < saved->all.count; i++) {
        imp_write_integer(out, NULL, saved->all.items[i].generation);
    }
    imp_end_datum(out);
    imp_begin_list(out, "vacant");
    for (uint32_t next = saved->first_vacant; next; next = saved->all.items[next - 1].next_vacant) {
        imp_write_integer(out, NULL, next - 1);
    }
    imp_end_datum(out);
    imp_end_datum(out);
}

void imp_load_slots(loader *self, const datum *map, slots *into, const impel_allocator *allocator)
{
    FOR_EACH_DATUM (each, imp_load_datum(self, map, "generations", DATUM_LIST)) {
        uint32_t generation = (uint32_t)imp_load_integer(self, each, NULL, 0, UINT32_MAX);
        if (!VEC_PUSH(allocator, &into->all, (struct slot){.generation = generation})) {
            longjmp(*self->store->pool.on_failure, 1);
        }
    }
}

void imp_check_saved_id(loader *self, const slots *among, uint64_t id)
{
    const struct slot *claimed =
        id_slot(id) < among->all.count ? &among->all.items[id_slot(id)] : NULL;
    if (!claimed || claimed->item || claimed->generation != id_generation(id) ||
        claimed->generation == 0) {
        imp_reject_save(self, "an id is used twice, or was never given out");
    }
}

void imp_link_vacant_slots(loader *self, const datum *map, slots *among)
{
    bool *is_linked = ARENA_ARRAY(self->scratch, bool, among->all.count);
    uint32_t *link = &among->first_vacant;
    const datum *listed = first_in(imp_load_datum(self, map, "vacant", DATUM_LIST));
    for (size_t unlisted = 0; listed || unlisted < among->all.count;) {
        int64_t last = (int64_t)among->all.count - 1;
        size_t index = listed ? (size_t)imp_load_integer(self, listed, NULL, 0, last) : unlisted++;
        listed = listed ? listed->next : NULL;
        struct slot *each = &among->all.items[index];
        if (!is_linked[index] && !each->item && each->generation != UINT32_MAX) {
            is_linked[index] = true;
            *link = (uint32_t)index + 1;
            link = &each->next_vacant;
        }
    }
    *link = 0;
}
