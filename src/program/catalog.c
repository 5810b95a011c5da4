#include "program/catalog.h"

#include <string.h>

void imp_catalog_init(catalog *self, const impel_allocator *allocator)
{
    *self = (catalog){0};
    imp_arena_init(&self->arena, allocator);
}

void imp_catalog_free(catalog *self)
{
    imp_arena_free(&self->arena);
}

static wme_type *find_in_use(const catalog *self, const char *name)
{
    wme_type *type = imp_names_find(&self->by_name, name);
    while (type && type->users == 0) {
        type = type->former;
    }
    return type;
}

const wme_type *imp_catalog_find(const catalog *self, const char *name)
{
    return find_in_use(self, name);
}

static bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool same_slot(const slot_def *a, const slot_def *b)
{
    return a->kind == b->kind && a->offset == b->offset && a->initial.bits == b->initial.bits &&
           same_text(a->name, b->name) && same_text(a->type_name, b->type_name) &&
           same_text(a->initial_string, b->initial_string);
}

static bool same_type(const wme_type *type, const type_def *def, const wme_type *parent)
{
    if ((type->depth ? type->lineage[type->depth - 1] : NULL) != parent || type->key != def->key ||
        type->lifetime != def->lifetime || type->is_event != def->is_event ||
        type->struct_size != def->struct_size ||
        type->fields.slot_count != def->fields.slot_count) {
        return false;
    }
    for (uint32_t i = 0; i < def->fields.slot_count; i++) {
        if (!same_slot(&type->fields.slots[i], &def->fields.slots[i])) {
            return false;
        }
    }
    return true;
}

static shape copy_slots(arena *storage, const shape *fields)
{
    slot_def *copies = ARENA_ARRAY(storage, slot_def, fields->slot_count);
    for (uint32_t i = 0; copies && i < fields->slot_count; i++) {
        copies[i] = fields->slots[i];
        copies[i].name = imp_arena_string(storage, copies[i].name);
        copies[i].type_name = imp_arena_string(storage, copies[i].type_name);
        if (copies[i].initial_string) {
            copies[i].initial_string = imp_arena_string(storage, copies[i].initial_string);
        }
    }
    return (shape){.slots = copies, .slot_count = fields->slot_count};
}

static bool is_small_and_numeric(const shape *fields)
{
    for (uint32_t i = 0; i < fields->slot_count; i++) {
        if (fields->slots[i].kind == KIND_STRING || i == SLOT_BITS) {
            return false;
        }
    }
    return fields->slot_count > 0;
}

static wme_type *copy_type(arena *storage, const type_def *def, const wme_type *parent)
{
    storage->failed = false;
    uint32_t depth = parent ? parent->depth + 1 : 0;
    wme_type *type = ARENA_NEW(storage, wme_type);
    const wme_type **lineage = ARENA_ARRAY(storage, const wme_type *, depth + 1);
    if (!type || !lineage) {
        return NULL;
    }
    for (uint32_t i = 0; i < depth; i++) {
        lineage[i] = parent->lineage[i];
    }
    lineage[depth] = type;
    *type = (wme_type){
        .name = imp_arena_string(storage, def->name),
        .depth = depth,
        .lineage = lineage,
        .fields = copy_slots(storage, &def->fields),
        .struct_size = def->struct_size,
        .key = def->key,
        .key_depth = parent && parent->key != NO_INDEX ? parent->key_depth : depth,
        .lifetime = def->lifetime,
        .is_event = def->is_event,
        .is_small_and_numeric = is_small_and_numeric(&def->fields),
    };
    type->is_simple = type->is_small_and_numeric && def->fields.slot_count > 0 && !parent &&
                      def->key == NO_INDEX && def->lifetime == 0;
    return storage->failed ? NULL : type;
}

/* Reusing a type that fell out of use keeps the catalog from growing as levels come and go. */
static wme_type *find_or_add(catalog *self, const type_def *def, const wme_type *parent)
{
    wme_type *latest = imp_names_find(&self->by_name, def->name);
    for (wme_type *type = latest; type; type = type->former) {
        if (same_type(type, def, parent)) {
            return type;
        }
    }
    const impel_allocator *allocator = &self->arena.allocator;
    wme_type *added = copy_type(&self->arena, def, parent);
    if (!added || !VEC_RESERVE(allocator, &self->types, self->types.count + 1) ||
        !imp_names_add(&self->by_name, allocator, added)) {
        return NULL;
    }
    if (latest) {
        imp_names_remove(&self->by_name, latest);
    }
    added->former = latest;
    added->id = (uint32_t)self->types.count;
    self->types.items[self->types.count++] = added;
    return added;
}

impel_status imp_catalog_enter(catalog *self, const program *entering, wme_type **types,
                               text *error)
{
    for (uint32_t i = 0; i < entering->type_count; i++) {
        const type_def *def = &entering->types[i];
        const wme_type *parent = def->parent == NO_INDEX ? NULL : types[def->parent];
        const wme_type *in_use = find_in_use(self, def->name);
        if (in_use && !same_type(in_use, def, parent)) {
            imp_text_printf(error,
                            "%s:%u:%u: error: a program that is already loaded declares '%s' "
                            "differently",
                            entering->files[def->where.file].path, (unsigned)def->where.line,
                            (unsigned)def->where.column, def->name);
            imp_catalog_leave(types, i);
            return IMPEL_BAD_PROGRAM;
        }
        types[i] = find_or_add(self, def, parent);
        if (!types[i]) {
            imp_catalog_leave(types, i);
            return IMPEL_NO_MEMORY;
        }
        types[i]->users++;
    }
    return IMPEL_OK;
}

void imp_catalog_leave(wme_type *const *types, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        types[i]->users--;
    }
}
