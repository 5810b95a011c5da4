#include "memory/memory.h"

#include "memory/memo.h"

bucket *imp_add_bucket(store *shared, memory *self, const wme_type *type)
{
    bucket *added = &self->first_bucket;
    if (added->type) {
        added = pool_take(&shared->pool, sizeof *added);
        (void)imp_table_add(&self->other_buckets, &shared->pool.allocator, type->id, added);
    }
    *added = (bucket){.type = type};
    return added;
}

wme_key imp_wme_key(const wme *keyed)
{
    cell value = keyed->fields[keyed->type->key];
    if (keyed->type->fields.slots[keyed->type->key].kind != KIND_STRING) {
        return (wme_key){.bits = value.bits};
    }
    const string *name = value.ref;
    return name ? (wme_key){.bytes = name->bytes, .length = name->length} : (wme_key){0};
}

static bool has_text_key(const wme *keyed, wme_key key)
{
    return string_is(keyed->fields[keyed->type->key].ref, key.bytes, key.length);
}

entry *imp_memory_find(store *shared, memory *self, const wme_type *type, wme_key key)
{
    const bucket *family = bucket_of(shared, self, type->lineage[type->key_depth]);
    if (type->fields.slots[type->key].kind != KIND_STRING) {
        return find_numbered(family, bits_cell(key.bits));
    }
    uint64_t code = key.bytes ? imp_hash_bytes(key.bytes, key.length) : imp_hash_number(0);
    place *found = first_with_code(&family->keys, code);
    while (found && !has_text_key(found->wme, key)) {
        found = next_with_code(found->link.next, code);
    }
    return entry_after(found);
}

/* For the entry of a WME that has a key. */
static key_table *keys_of(const entry *keyed, const wme_type *type)
{
    return &keyed->places[type->key_depth].bucket->keys;
}

static void set_expiry(store *shared, entry *timed, impel_time span, impel_time while_waiting)
{
    impel_time end = shared->is_between_ticks ? while_waiting : time_after(shared->now, span);
    (void)imp_timer_set(&shared->lifetimes, &shared->pool.allocator, &timed->expiry, end);
}

void imp_entry_renew(store *shared, entry *renewed)
{
    int64_t lifetime = entry_wme(renewed)->type->lifetime;
    if (lifetime > 0) {
        set_expiry(shared, renewed, span_of_milliseconds(lifetime), AWAITS_LIFETIME);
    } else if (renewed->expiry.position) {
        imp_timer_cancel(&shared->lifetimes, &renewed->expiry);
    }
}

static entry *append(store *shared, memory *self, wme *added)
{
    const wme_type *type = added->type;
    void *block = pool_take(&shared->pool, entry_size(type));
    entry *made = type->key == NO_INDEX ? block : entry_after(block);
    *made = (entry){.memory = self, .serial = ++shared->entry_serial, .round = shared->round};
    for (uint32_t level = 0; level <= type->depth; level++) {
        bucket *into = bucket_of(shared, self, type->lineage[level]);
        made->places[level] = (place){.wme = added, .bucket = into};
        list_append(&into->places, &made->places[level].link);
        into->oldest = into->count++ == 0 ? added : into->oldest;
        wake_watchers(shared, &into->watches, WATCH_MEMBERS);
        if (into->indexes.first) {
            imp_list_entry(shared, into, made);
        }
    }
    if (type->key != NO_INDEX) {
        imp_keys_add(shared, made->places[type->key_depth].bucket, block, added);
    }
    list_append(&added->entries, &made->link);
    added->entry_count++;
    self->count++;
    shared->allocated += entry_size(type);
    return made;
}

entry *imp_memory_add(store *shared, memory *self, wme *added)
{
    entry *member = NULL;
    if (added->type->key != NO_INDEX) {
        member = imp_memory_find(shared, self, added->type, imp_wme_key(added));
    }
    if (member && entry_wme(member) != added) {
        imp_entry_remove(shared, member);
        member = NULL;
    }
    if (!member) {
        member = append(shared, self, added);
    }
    imp_entry_renew(shared, member);
    return member;
}

entry *imp_memory_entry_of(const memory *self, const wme *member)
{
    LIST_FOR_EACH (entry, each, &member->entries, link) {
        if (each->memory == self) {
            return each;
        }
    }
    return NULL;
}

void imp_entry_remove(store *shared, entry *removed)
{
    wme *member = entry_wme(removed);
    const wme_type *type = member->type;
    if (removed->listings) {
        imp_unlist_entry(shared, removed);
    }
    void *block = removed;
    if (type->key != NO_INDEX) {
        block = key_place_of(removed);
        imp_keys_remove(shared, keys_of(removed, type), block);
    }
    for (uint32_t level = 0; level <= type->depth; level++) {
        bucket *from = removed->places[level].bucket;
        list_remove(&from->places, &removed->places[level].link);
        from->oldest = --from->count > 0 ? LIST_FIRST(&from->places, place, link)->wme : NULL;
        wake_watchers(shared, &from->watches, WATCH_MEMBERS);
    }
    if (removed->expiry.position) {
        imp_timer_cancel(&shared->lifetimes, &removed->expiry);
    }
    list_remove(&member->entries, &removed->link);
    member->entry_count--;
    removed->memory->count--;
    pool_give(&shared->pool, block, entry_size(type));
}

void imp_entry_withdraw(store *shared, entry *withdrawn)
{
    if (withdrawn->round == shared->round) {
        set_expiry(shared, withdrawn, 1, AWAITS_WITHDRAWAL);
    } else {
        imp_entry_remove(shared, withdrawn);
    }
}

/* Start `row` at zero; NULL is the end. */
static bucket *next_bucket(const memory *self, uint32_t *row)
{
    while (self->first_bucket.type && *row <= self->other_buckets.capacity) {
        uint32_t at = (*row)++;
        bucket *each = at ? self->other_buckets.rows[at - 1].item : (bucket *)&self->first_bucket;
        if (each) {
            return each;
        }
    }
    return NULL;
}

bucket *imp_memory_next_top_bucket(const memory *self, uint32_t *row)
{
    bucket *each = next_bucket(self, row);
    while (each && each->type->depth > 0) {
        each = next_bucket(self, row);
    }
    return each;
}

static void empty_bucket(store *shared, bucket *emptied)
{
    while (emptied && emptied->places.first) {
        imp_entry_remove(shared, entry_at(LIST_FIRST(&emptied->places, place, link)));
    }
}

void imp_memory_clear(store *shared, memory *self, const wme_type *type)
{
    if (type) {
        empty_bucket(shared, find_bucket(self, type));
        return;
    }
    for (uint32_t row = 0; self->count > 0;) {
        empty_bucket(shared, imp_memory_next_top_bucket(self, &row));
    }
}

void imp_start_waiting_timers(store *shared)
{
    shared->is_between_ticks = false;
    timer *waiting;
    while ((waiting = imp_timers_pop(&shared->lifetimes, AWAITS_LIFETIME))) {
        imp_entry_renew(shared, CONTAINER_OF(waiting, entry, expiry));
    }
    while ((waiting = imp_timers_pop(&shared->lifetimes, AWAITS_WITHDRAWAL))) {
        imp_entry_withdraw(shared, CONTAINER_OF(waiting, entry, expiry));
    }
}

void imp_expire_wmes(store *shared)
{
    timer *due;
    while ((due = imp_timers_pop(&shared->lifetimes, shared->now))) {
        imp_entry_remove(shared, CONTAINER_OF(due, entry, expiry));
    }
}

void imp_wme_announce(store *shared, wme *self, slot_mask changed)
{
    wake_watchers(shared, &self->watches, changed);
    LIST_FOR_EACH (entry, member, &self->entries, link) {
        for (uint32_t level = 0; level <= self->type->depth; level++) {
            wake_watchers(shared, &member->places[level].bucket->watches, changed);
        }
        if (self->type->key != NO_INDEX) {
            key_row *row = key_row_for(keys_of(member, self->type), key_place_of(member)->code);
            wake_watchers(shared, &row->watches, changed);
        }
        if (member->listings) {
            imp_relist_entry(shared, member, changed);
        }
    }
}

void imp_wme_keep_reported(store *shared, wme *self)
{
    if (self->sensed && !self->reported) {
        size_t size = self->type->fields.slot_count * sizeof(cell);
        self->reported = memcpy(pool_take(&shared->pool, size), self->fields, size);
    }
}

void imp_memory_mark(store *shared, const memory *self)
{
    const bucket *top;
    imp_mark_memos(shared, self);
    for (uint32_t row = 0; (top = imp_memory_next_top_bucket(self, &row));) {
        LIST_FOR_EACH (place, each, &top->places, link) {
            imp_mark_object(shared, &each->wme->head);
        }
    }
}

void imp_memory_free(store *shared, memory *self)
{
    imp_free_own_memos(shared, self);
    imp_memory_clear(shared, self, NULL);
    bucket *freed;
    for (uint32_t row = 0; (freed = next_bucket(self, &row));) {
        wake_watchers(shared, &freed->watches, WATCH_ALL);
        imp_free_memos_of(shared, freed);
        imp_free_indexes(shared, freed);
        imp_keys_free(shared, &freed->keys);
        if (freed != &self->first_bucket) {
            pool_give(&shared->pool, freed, sizeof *freed);
        }
    }
    imp_table_free(&self->other_buckets, &shared->pool.allocator);
}
