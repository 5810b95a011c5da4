/* A cell that refers to an object holds its number, from 1, in the list "objects". Only a short
 * String is written in place. */
#include "archive/archive.h"
#include "archive/vocabulary.h"
#include "frame/frame.h"

#include <stdlib.h>

enum { LONGEST_IN_PLACE = 64 };

typedef struct saved_objects {
    vocabulary words;
    VEC(const object *) in_order;
    table numbers;
    table makers; /* the memories of the agents that are saved, by slot */
} saved_objects;

static saved_objects *objects_of(saver *self)
{
    if (!self->objects) {
        self->objects = ARENA_NEW(self->scratch, saved_objects);
        self->objects->words = (vocabulary){
            .scratch = self->scratch, .catalog = self->catalog, .images = self->images};
    }
    return self->objects;
}

static int64_t number_of(saver *self, const object *saved)
{
    saved_objects *all = objects_of(self);
    uint64_t hash = imp_hash_number((uintptr_t)saved);
    int64_t *number = imp_table_find(&all->numbers, hash, NULL, NULL);
    if (!number) {
        (void)VEC_PUSH(&self->scratch->allocator, &all->in_order, saved);
        number = ARENA_NEW(self->scratch, int64_t);
        *number = (int64_t)all->in_order.count;
        (void)imp_table_add(&all->numbers, &self->scratch->allocator, hash, number);
    }
    return *number;
}

void imp_save_object(saver *self, const char *key, const object *saved)
{
    const string *words = saved && saved->kind == OBJECT_STRING ? (const string *)saved : NULL;
    if (!saved) {
        imp_write_null(self->out, key);
    } else if (words && words->length <= LONGEST_IN_PLACE &&
               strlen(words->bytes) == words->length) {
        imp_write_word(self->out, key, words->bytes);
    } else {
        imp_write_integer(self->out, key, number_of(self, saved));
    }
}

static void save_cell(saver *self, const char *key, value_kind kind, cell value)
{
    if (kind_is_reference(kind)) {
        imp_save_object(self, key, value.ref);
    } else if (kind == KIND_BOOL) {
        imp_write_bool(self->out, key, value.i != 0);
    } else if (kind == KIND_INT || kind == KIND_LONG) {
        imp_write_integer(self->out, key, value.i);
    } else if (kind == KIND_FLOAT || kind == KIND_DOUBLE) {
        imp_write_real(self->out, key, canonical_real(value.d).d);
    } else if (value.bits) {
        imp_write_bits(self->out, key, value.bits);
    } else {
        imp_write_null(self->out, key);
    }
}

void imp_save_cells(saver *self, const char *key, const shape *layout, const cell *cells)
{
    const keyed_shape *keyed = imp_keys_of(&objects_of(self)->words, layout);
    imp_begin_map(self->out, key);
    for (uint32_t i = 0; i < layout->slot_count; i++) {
        /* Which patches have made room in a chart's variables is a matter of history. */
        if (!layout->slots[i].patch || cells[i].bits) {
            save_cell(self, keyed->slots[i].key, keyed->slots[i].type.kind, cells[i]);
        }
    }
    imp_end_datum(self->out);
}

/* Each is a map of one key, the name of its kind. */
void imp_save_tagged(saver *self, const char *key, const string *tagged)
{
    imp_begin_list(self->out, key);
    for (payload rest = {tagged->bytes, tagged->bytes + tagged->length}; rest.at < rest.end;) {
        value_kind kind = (value_kind)payload_cell(&rest).i;
        imp_begin_map(self->out, NULL);
        frame_text words = kind == KIND_STRING ? imp_payload_text(&rest) : (frame_text){0};
        if (words.bytes) {
            imp_write_bytes(self->out, imp_kind_name(kind), words.bytes, words.length);
        } else {
            save_cell(self, imp_kind_name(kind), kind,
                      kind == KIND_STRING ? int_cell(0) : payload_cell(&rest));
        }
        imp_end_datum(self->out);
    }
    imp_end_datum(self->out);
}

static void save_entry(saver *self, const entry *saved)
{
    const store *shared = self->store;
    imp_begin_map(self->out, NULL);
    imp_save_object(self, "wme", &entry_wme(saved)->head);
    write_flag(self->out, "unseen", saved->round == shared->round);
    if (saved->expiry.position) {
        impel_time end = shared->lifetimes.heap.items[saved->expiry.position - 1].time;
        if (end >= 0) {
            imp_write_integer(self->out, "time_left", end == IMPEL_NEVER ? end : end - shared->now);
        } else {
            imp_write_bool(self->out, end == AWAITS_LIFETIME ? "renewed" : "withdrawn", true);
        }
    }
    imp_end_datum(self->out);
}

static int by_age(const void *a, const void *b)
{
    uint64_t left = (*(const entry *const *)a)->serial;
    uint64_t right = (*(const entry *const *)b)->serial;
    return (left > right) - (left < right);
}

void imp_save_memory(saver *self, const char *key, const memory *saved)
{
    const entry **entries = ARENA_ARRAY(self->scratch, const entry *, saved->count);
    size_t count = 0;
    const bucket *top;
    for (uint32_t row = 0; (top = imp_memory_next_top_bucket(saved, &row));) {
        LIST_FOR_EACH (place, each, &top->places, link) {
            entries[count++] = entry_at(each);
        }
    }
    qsort((void *)entries, count, sizeof(const entry *), by_age);
    if (saved->owner) {
        (void)imp_table_add(&objects_of(self)->makers, &self->scratch->allocator,
                            imp_hash_number(id_slot(saved->owner)), (void *)saved);
    }
    imp_begin_list(self->out, key);
    for (size_t i = 0; i < count; i++) {
        save_entry(self, entries[i]);
    }
    imp_end_datum(self->out);
}

static void save_wme(saver *self, const wme *saved)
{
    imp_write_word(self->out, "wme", saved->type->name);
    imp_write_integer(self->out, "serial", (int64_t)saved->serial);
    imp_save_cells(self, "fields", &saved->type->fields, saved->fields);
    write_flag(self->out, "sensed", saved->sensed);
    if (saved->reported) {
        imp_save_cells(self, "reported", &saved->type->fields, saved->reported);
    }
}

static void save_array(saver *self, const array *saved)
{
    const char *name = imp_name_of_class(&self->objects->words, saved->class);
    imp_write_word(self->out, "class", name ? name : "unknown");
    imp_write_integer(self->out, "serial", (int64_t)saved->serial);
    imp_write_integer(self->out, "length", saved->length);
    imp_begin_list(self->out, "values");
    for (size_t i = 0; i < (size_t)saved->length * saved->width; i++) {
        save_cell(self, NULL, element_kind(saved, (uint32_t)(i % saved->width)), saved->cells[i]);
    }
    imp_end_datum(self->out);
}

static void save_maker(saver *self, const object *saved)
{
    const memory *maker =
        imp_table_find(&self->objects->makers, imp_hash_number(saved->maker_slot), NULL, NULL);
    if (maker && (uint16_t)id_generation(maker->owner) == saved->maker_generation) {
        imp_write_bits(self->out, "maker", maker->owner);
    }
}

void imp_save_objects(saver *self)
{
    const saved_objects *all = objects_of(self);
    imp_write_integer(self->out, "object_serial", (int64_t)self->store->wme_serial);
    imp_begin_list(self->out, "objects");
    for (size_t i = 0; i < all->in_order.count; i++) { /* which grows as they are written */
        const object *each = all->in_order.items[i];
        imp_begin_map(self->out, NULL);
        imp_write_integer(self->out, "number", (int64_t)i + 1);
        if (each->kind == OBJECT_WME) {
            save_wme(self, (const wme *)each);
        } else if (each->kind == OBJECT_ARRAY) {
            save_array(self, (const array *)each);
        } else if (each->kind == OBJECT_RANDOM) {
            imp_write_bits(self->out, "random", ((const random_source *)each)->state);
        } else {
            imp_write_bytes(self->out, "string", ((const string *)each)->bytes,
                            ((const string *)each)->length);
        }
        save_maker(self, each);
        imp_end_datum(self->out);
    }
    imp_end_datum(self->out);
}
