#include "memory/object.h"

#include "memory/array.h"
#include "memory/memory.h"

/* Collecting costs about as much as there are objects and roots, so that much may be allocated
 * between collections. */
enum { LEAST_ALLOWANCE = 64 * 1024, ALLOWANCE_PER_ROOT = 64 };

static size_t string_size(size_t length)
{
    return offsetof(string, bytes) + length + 1;
}

static size_t fields_size(const wme_type *type)
{
    return type->fields.slot_count * sizeof(cell);
}

static size_t size_of(const object *self)
{
    if (self->kind == OBJECT_STRING) {
        return string_size(((const string *)self)->length);
    }
    if (self->kind == OBJECT_WME) {
        return sizeof(wme) + fields_size(((const wme *)self)->type);
    }
    if (self->kind == OBJECT_ARRAY) {
        return array_size(((const array *)self)->length, ((const array *)self)->width);
    }
    return sizeof(random_source);
}

void *imp_object_create(store *shared, uint64_t maker, object_kind kind, size_t size)
{
    object *made = pool_take(&shared->pool, size);
    *made = (object){.next = shared->objects,
                     .maker_slot = id_slot(maker),
                     .maker_generation = (uint16_t)id_generation(maker),
                     .kind = (uint8_t)kind};
    shared->objects = made;
    shared->allocated += size;
    return made;
}

string *imp_string_create(store *shared, uint64_t maker, const char *bytes, size_t length)
{
    string *made = imp_object_create(shared, maker, OBJECT_STRING, string_size(length));
    made->length = (uint32_t)length;
    made->units = 0;
    if (bytes) {
        memcpy(made->bytes, bytes, length);
    }
    made->bytes[length] = '\0';
    return made;
}

wme *imp_wme_create(store *shared, uint64_t maker, const wme_type *type)
{
    wme *made = imp_object_create(shared, maker, OBJECT_WME, sizeof(wme) + fields_size(type));
    *made = (wme){.head = made->head, .type = type, .serial = ++shared->wme_serial};
    for (uint32_t i = 0; i < type->fields.slot_count; i++) {
        const slot_def *slot = &type->fields.slots[i];
        const char *initial = slot->initial_string;
        made->fields[i] = initial
                              ? ref_cell(imp_string_create(shared, maker, initial, strlen(initial)))
                              : slot->initial;
    }
    return made;
}

random_source *imp_random_create(store *shared, uint64_t maker, uint64_t state)
{
    random_source *made = imp_object_create(shared, maker, OBJECT_RANDOM, sizeof *made);
    made->state = state;
    return made;
}

bool imp_objects_equal(const object *a, const object *b)
{
    if (!a || !b || a->kind != b->kind) {
        return a == b;
    }
    if (is_box(a) && is_box(b)) {
        const array *left = (const array *)a;
        const array *right = (const array *)b;
        return imp_is_instance(a, right->class) &&
               cells_same(left->class.kind, left->cells[0], right->cells[0]);
    }
    return a->kind == OBJECT_STRING ? strings_equal((const string *)a, (const string *)b) : a == b;
}

void imp_mark_object(store *shared, object *reached)
{
    if (!reached || reached->marked) {
        return;
    }
    reached->marked = true;
    if (reached->kind == OBJECT_WME || reached->kind == OBJECT_ARRAY) {
        (void)VEC_PUSH(&shared->pool.allocator, &shared->unscanned, (void *)reached);
    }
}

void imp_mark_cells(store *shared, const shape *layout, const cell *cells)
{
    for (uint32_t i = 0; i < layout->slot_count; i++) {
        if (kind_is_reference(layout->slots[i].kind)) {
            imp_mark_object(shared, cells[i].ref);
        }
    }
}

static void mark_fields(store *shared, const wme *scanned)
{
    imp_mark_cells(shared, &scanned->type->fields, scanned->fields);
    if (scanned->reported) {
        imp_mark_cells(shared, &scanned->type->fields, scanned->reported);
    }
}

static void mark_elements(store *shared, const array *scanned)
{
    for (uint32_t part = 0; part < scanned->width; part++) {
        size_t count = kind_is_reference(element_kind(scanned, part)) ? scanned->length : 0;
        for (size_t i = 0; i < count; i++) {
            imp_mark_object(shared, scanned->cells[i * scanned->width + part].ref);
        }
    }
}

static void mark_contents(store *shared)
{
    while (shared->unscanned.count > 0) {
        const object *scanned = (const object *)shared->unscanned.items[--shared->unscanned.count];
        if (scanned->kind == OBJECT_WME) {
            mark_fields(shared, (const wme *)scanned);
        } else {
            mark_elements(shared, (const array *)scanned);
        }
    }
}

static void destroy(store *shared, object *unreachable)
{
    if (unreachable->kind == OBJECT_WME) {
        wme *record = (wme *)unreachable;
        imp_abandon_watches(&record->watches);
        if (record->reported) {
            pool_give(&shared->pool, record->reported, fields_size(record->type));
        }
    } else if (unreachable->kind == OBJECT_ARRAY) {
        imp_abandon_watches(&((array *)unreachable)->watches);
    }
    pool_give(&shared->pool, unreachable, size_of(unreachable));
}

/* Returns the size of what is kept. */
static size_t charge_maker(const store *shared, const object *kept)
{
    size_t size = size_of(kept);
    if (kept->kind == OBJECT_WME) {
        size += ((const wme *)kept)->entry_count * entry_size(((const wme *)kept)->type);
    }
    if (kept->maker_slot < shared->owned.all.count) {
        memory *maker = shared->owned.all.items[kept->maker_slot].item;
        if (maker && (uint16_t)id_generation(maker->owner) == kept->maker_generation) {
            maker->held =
                size < UINT32_MAX - maker->held ? maker->held + (uint32_t)size : UINT32_MAX;
        }
    }
    return size;
}

void imp_sweep(store *shared, size_t root_count)
{
    mark_contents(shared);
    memset(shared->signals, 0, sizeof shared->signals);
    for (size_t i = 0; i < shared->owned.all.count; i++) {
        memory *owned = shared->owned.all.items[i].item;
        if (owned) {
            owned->held = 0;
        }
    }
    size_t kept = 0;
    for (object **link = &shared->objects; *link;) {
        object *each = *link;
        if (each->marked) {
            each->marked = false;
            kept += charge_maker(shared, each);
            link = &each->next;
        } else {
            *link = each->next;
            destroy(shared, each);
        }
    }
    shared->allocated = 0;
    shared->allowance = LEAST_ALLOWANCE + kept / 2 + root_count * ALLOWANCE_PER_ROOT;
}
