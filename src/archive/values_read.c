/* Bytecode trusts its types, so each cell is checked against its own. A reference that does not fit
 * may be the work of an edit, and becomes null. */
#include "archive/archive.h"
#include "archive/vocabulary.h"
#include "base/limits.h"
#include "frame/frame.h"
#include "lang/unicode.h"

#include <float.h>

typedef struct loaded_objects {
    vocabulary words;
    object **all; /* NULL where the type is gone */
    uint32_t count;
    table strings; /* those written in place, by the address of their word */
    table serials;
    int64_t last_serial;
} loaded_objects;

static bool is_ascii(const datum *words)
{
    unsigned bits = 0;
    for (uint32_t i = 0; i < words->length; i++) {
        bits |= (unsigned char)words->bytes[i];
    }
    return bits < 0x80;
}

/* A byte that is not UTF-8 is taken for Latin-1, as it is everywhere. */
static frame_text as_unicode(loader *self, const datum *words)
{
    if (is_ascii(words)) {
        return (frame_text){words->bytes, words->length};
    }
    text clean = {.allocator = &self->scratch->allocator};
    for (const char *at = words->bytes; at < words->bytes + words->length;) {
        imp_write_character(&clean, imp_read_character(&at));
    }
    return (frame_text){imp_text_string(&clean), clean.bytes.count};
}

static object *make_string(loader *self, uint64_t maker, const datum *words)
{
    frame_text clean = as_unicode(self, words);
    return &imp_string_create(self->store, maker, clean.bytes, clean.length)->head;
}

static object *load_reference(loader *self, const datum *value)
{
    loaded_objects *known = self->objects;
    if (!value || value->kind != DATUM_TEXT) {
        int64_t number = imp_load_integer(self, value, NULL, 0, known->count);
        return number > 0 ? known->all[number - 1] : NULL;
    }
    uint64_t hash = imp_hash_number((uintptr_t)value->bytes);
    object *found = imp_table_find(&known->strings, hash, NULL, NULL);
    if (!found) {
        found = make_string(self, NO_MAKER, value);
        (void)imp_table_add(&known->strings, &self->scratch->allocator, hash, found);
    }
    return found;
}

string *imp_load_string(loader *self, const datum *value)
{
    object *found = load_reference(self, value);
    if (found && found->kind != OBJECT_STRING) {
        imp_reject_save(self, "a String is some other object");
    }
    return (string *)found;
}

wme *imp_load_wme(loader *self, const datum *value)
{
    object *found = load_reference(self, value);
    return found && found->kind == OBJECT_WME ? (wme *)found : NULL;
}

static cell load_real(loader *self, const datum *value, value_kind kind)
{
    const datum *found = imp_load_datum(self, value, NULL, DATUM_REAL);
    double real = found ? found->real : 0;
    if (kind == KIND_FLOAT && isfinite(real) &&
        (fabs(real) > (double)FLT_MAX || (double)(float)real != real)) {
        imp_reject_save(self, "a float has the value of a double");
    }
    return canonical_real(real);
}

static cell load_outside(loader *self, const datum *value, uint64_t (*map)(void *, uint64_t))
{
    uint64_t saved = imp_load_bits(self, value, NULL);
    return bits_cell(saved ? map(self->outside.user, saved) : 0);
}

static cell load_cell(loader *self, const datum *value, const cell_type *type)
{
    switch (type->kind) {
    case KIND_BOOL:
        return int_cell(imp_load_flag(self, value, NULL));
    case KIND_INT:
        return int_cell(imp_load_integer(self, value, NULL, INT32_MIN, INT32_MAX));
    case KIND_LONG:
        return int_cell(imp_load_integer(self, value, NULL, INT64_MIN, INT64_MAX));
    case KIND_FLOAT:
    case KIND_DOUBLE:
        return load_real(self, value, type->kind);
    case KIND_HANDLE:
        return load_outside(self, value, self->outside.handle);
    case KIND_AGENT:
        return load_outside(self, value, self->outside.agent);
    case KIND_STRING:
    case KIND_MEMORY:
        return ref_cell(imp_load_string(self, value));
    default: {
        object *found = load_reference(self, value);
        return ref_cell(found && imp_type_allows(type, found) ? found : NULL);
    }
    }
}

void imp_load_cells(loader *self, const datum *map, const shape *layout, cell *cells, bool *found)
{
    const keyed_shape *keyed = imp_keys_of(&self->objects->words, layout);
    FOR_EACH_DATUM (each, imp_load_datum(self, map, NULL, DATUM_MAP)) {
        const keyed_slot *slot = imp_names_find(&keyed->by_key, each->key);
        if (!slot) {
            continue;
        }
        cells[slot - keyed->slots] = load_cell(self, each, &slot->type);
        if (found) {
            found[slot - keyed->slots] = true;
        }
    }
}

static void put_tagged(loader *self, frame *into, const datum *saved)
{
    const datum *value = first_in(imp_load_datum(self, saved, NULL, DATUM_MAP));
    int kind = KIND_BOOL;
    while (value && kind <= KIND_AGENT &&
           strcmp(value->key, imp_kind_name((value_kind)kind)) != 0) {
        kind++;
    }
    if (!value || kind > KIND_AGENT) {
        imp_reject_save(self, "an event has a value of no known type");
    }
    frame_put(into, int_cell(kind));
    if (kind != KIND_STRING) {
        frame_put(into, load_cell(self, value, &(cell_type){.kind = (value_kind)kind}));
        return;
    }
    const datum *words = imp_load_datum(self, value, NULL, DATUM_TEXT);
    frame_text clean = words ? as_unicode(self, words) : (frame_text){0};
    imp_frame_put_text(into, clean.bytes, clean.length);
}

string *imp_load_tagged(loader *self, const datum *value)
{
    if (!imp_load_datum(self, value, NULL, DATUM_LIST)) {
        return NULL;
    }
    frame packed = {.allocator = &self->scratch->allocator};
    FOR_EACH_DATUM (each, value) {
        put_tagged(self, &packed, each);
    }
    return imp_string_create(self->store, NO_MAKER, packed.bytes.items, packed.bytes.count);
}

/* An edit may have shortened its lifetime, or taken that away. A withdrawal has the least time. */
static void load_time_left(loader *self, const datum *saved, entry *timed)
{
    store *shared = self->store;
    impel_time left = imp_load_integer(self, saved, "time_left", -LARGEST_SAVED, IMPEL_NEVER);
    impel_time most = span_of_milliseconds(entry_wme(timed)->type->lifetime);
    if (most > 0 || left <= 1) {
        left = most > 0 && most < left ? most : left;
        (void)imp_timer_set(&shared->lifetimes, &shared->pool.allocator, &timed->expiry,
                            time_after(shared->now, left > 0 ? left : 0));
    }
}

void imp_load_memory(loader *self, const datum *saved, memory *into)
{
    store *shared = self->store;
    bool was_between_ticks = shared->is_between_ticks;
    shared->is_between_ticks = true;
    FOR_EACH_DATUM (each, imp_load_datum(self, saved, NULL, DATUM_LIST)) {
        wme *member = imp_load_wme(self, imp_datum_at(each, "wme"));
        if (!member) {
            continue;
        }
        entry *added = imp_memory_add(shared, into, member);
        added->round = shared->round;
        if (imp_load_flag(self, each, "withdrawn")) {
            imp_entry_withdraw(shared, added);
        } else if (imp_datum_at(each, "time_left")) {
            load_time_left(self, each, added);
        }
        added->round -= !imp_load_flag(self, each, "unseen");
    }
    shared->is_between_ticks = was_between_ticks;
}

/* The planner knows a WME by its serial, so no two may share one. */
static void load_serial(loader *self, const datum *saved, uint64_t *serial)
{
    if (!self->replaces_world) {
        return;
    }
    *serial = (uint64_t)imp_load_integer(self, saved, "serial", 1, self->objects->last_serial);
    uint64_t hash = imp_hash_number(*serial);
    if (imp_table_find(&self->objects->serials, hash, NULL, NULL)) {
        imp_reject_save(self, "two objects have one serial");
    }
    (void)imp_table_add(&self->objects->serials, &self->scratch->allocator, hash, serial);
}

static object *make_wme(loader *self, uint64_t maker, const datum *saved)
{
    const wme_type *type = imp_catalog_find(self->catalog, imp_load_name(self, saved, "wme"));
    if (!type) {
        return NULL;
    }
    wme *made = imp_wme_create(self->store, maker, type);
    load_serial(self, saved, &made->serial);
    return &made->head;
}

static object *make_array(loader *self, uint64_t maker, const datum *saved)
{
    const named_class *named =
        imp_class_named(&self->objects->words, imp_load_name(self, saved, "class"));
    if (!named) {
        return NULL;
    }
    object_class class = named->class;
    const shape *members = class.dimensions == 1 ? named->members : NULL;
    const datum *values = imp_load_datum(self, saved, "values", DATUM_LIST);
    int64_t length = imp_load_integer(self, saved, "length", 0, LIMIT_ARRAY_VALUES);
    bool is_list = class.dimensions == 0 && class.base == CLASS_LIST;
    bool can_be_box = class.base <= CLASS_CHAR && !named->members && length == 1;
    if (!values || values->length != length * (members ? members->slot_count : 1) ||
        (class.dimensions == 0 && !is_list && !can_be_box)) {
        imp_reject_save(self, "an array does not fit its class");
    }
    class.kind = is_list ? KIND_WME : class.kind;
    array *made = imp_array_create(self->store, maker, class, (uint32_t)length, members);
    load_serial(self, saved, &made->serial);
    return &made->head;
}

static object *make_object(loader *self, const datum *saved)
{
    uint64_t maker = load_outside(self, imp_datum_at(saved, "maker"), self->outside.agent).bits;
    maker = maker ? maker : NO_MAKER;
    const datum *words = imp_load_datum(self, saved, "string", DATUM_TEXT);
    if (words) {
        return make_string(self, maker, words);
    }
    if (imp_datum_at(saved, "random")) {
        return &imp_random_create(self->store, maker, imp_load_bits(self, saved, "random"))->head;
    }
    return imp_datum_at(saved, "class") ? make_array(self, maker, saved)
                                        : make_wme(self, maker, saved);
}

static void fill_wme(loader *self, const datum *saved, wme *into)
{
    const shape *layout = &into->type->fields;
    const datum *reported = imp_datum_at(saved, "reported");
    imp_load_cells(self, imp_datum_at(saved, "fields"), layout, into->fields, NULL);
    into->sensed = imp_load_flag(self, saved, "sensed");
    if (reported && into->sensed && layout->slot_count > 0) {
        imp_wme_keep_reported(self->store, into);
        imp_load_cells(self, reported, layout, into->reported, NULL);
    }
}

static void fill_array(loader *self, const datum *saved, array *into)
{
    size_t index = 0;
    FOR_EACH_DATUM (each, imp_datum_at(saved, "values")) {
        object_class element;
        cell_type type = imp_element_type(into, (uint32_t)(index % into->width), &element);
        into->cells[index++] = load_cell(self, each, &type);
    }
}

void imp_load_objects(loader *self)
{
    const datum *saved = imp_load_datum(self, self->whole, "objects", DATUM_LIST);
    loaded_objects *known = self->objects = ARENA_NEW(self->scratch, loaded_objects);
    known->words =
        (vocabulary){.scratch = self->scratch, .catalog = self->catalog, .images = self->images};
    known->last_serial = load_count(self, self->whole, "object_serial");
    known->all = ARENA_ARRAY(self->scratch, object *, saved ? saved->length : 0);
    FOR_EACH_DATUM (each, saved) {
        known->all[known->count++] = make_object(self, each);
    }
    if (self->replaces_world) {
        self->store->wme_serial = (uint64_t)known->last_serial;
    }
    object **next = known->all;
    FOR_EACH_DATUM (each, saved) {
        object *made = *next++;
        if (made && made->kind == OBJECT_WME) {
            fill_wme(self, each, (wme *)made);
        } else if (made && made->kind == OBJECT_ARRAY) {
            fill_array(self, each, (array *)made);
        }
    }
}

void imp_visit_loaded_wmes(loader *self, void (*visit)(wme *each, void *user), void *user)
{
    for (uint32_t i = 0; i < self->objects->count; i++) {
        object *each = self->objects->all[i];
        if (each && each->kind == OBJECT_WME) {
            visit((wme *)each, user);
        }
    }
}
