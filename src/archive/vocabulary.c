#include "archive/vocabulary.h"

#include "base/limits.h"
#include "vm/image.h"

/* Before the name of an array of WMEs whose type hides a built-in one. */
#define DECLARED "wme "

static const named_class built_in[] = {
    {"boolean", {.kind = KIND_BOOL}, NULL},
    {"byte", {.kind = KIND_INT}, NULL},
    {"short", {.kind = KIND_INT}, NULL},
    {"int", {.kind = KIND_INT}, NULL},
    {"long", {.kind = KIND_LONG}, NULL},
    {"float", {.kind = KIND_FLOAT}, NULL},
    {"double", {.kind = KIND_DOUBLE}, NULL},
    {"handle", {.kind = KIND_HANDLE}, NULL},
    {"BehavingEntity", {.kind = KIND_AGENT}, NULL},
    {"WorkingMemory", {.kind = KIND_MEMORY}, NULL},
    {"char", {.base = CLASS_CHAR, .kind = KIND_INT}, NULL},
    {"String", {.base = CLASS_STRING, .kind = KIND_STRING}, NULL},
    {"Random", {.base = CLASS_RANDOM, .kind = KIND_RANDOM}, NULL},
    {"List", {.base = CLASS_LIST, .kind = KIND_OBJECT}, NULL},
    {"Object", {.base = CLASS_OBJECT, .kind = KIND_OBJECT}, NULL},
    {"WME", {.base = CLASS_WME, .kind = KIND_WME}, NULL},
};

static text new_text(const vocabulary *self)
{
    return (text){.allocator = &self->scratch->allocator};
}

static named_class *add_class(vocabulary *self, named_class added)
{
    named_class *kept = ARENA_NEW(self->scratch, named_class);
    *kept = added;
    (void)imp_names_add(&self->classes, &self->scratch->allocator, kept);
    return kept;
}

static void add_base(vocabulary *self, named_class added)
{
    named_class *kept = add_class(self, added);
    if (kept->class.base == CLASS_VALUE) {
        kept->class.fingerprint = imp_hash_name(kept->name);
        (void)imp_table_add(&self->values, &self->scratch->allocator, kept->class.fingerprint,
                            kept);
    }
}

/* Named as the compiler names it, with the types of its members. */
static void add_struct(vocabulary *self, const struct_def *def)
{
    text name = new_text(self);
    imp_text_printf(&name, "%s(", def->name);
    for (uint32_t i = 0; i < def->members.slot_count; i++) {
        imp_text_printf(&name, "%s%s", i > 0 ? ", " : "", def->members.slots[i].type_name);
    }
    imp_text_printf(&name, ")");
    add_base(self, (named_class){imp_text_string(&name), {.kind = KIND_STRUCT}, &def->members});
}

static void learn_bases(vocabulary *self)
{
    if (self->classes.count > 0) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(built_in); i++) {
        add_base(self, built_in[i]);
    }
    for (size_t i = 0; i < self->images->all.count; i++) {
        const image *linked = self->images->all.items[i].item;
        for (uint32_t j = 0; linked && j < linked->program->struct_count; j++) {
            add_struct(self, &linked->program->structs[j]);
        }
    }
}

static const named_class *declared_class(vocabulary *self, const char *name)
{
    const wme_type *type = imp_catalog_find(self->catalog, name);
    if (!type) {
        return NULL;
    }
    named_class *made = ARENA_NEW(self->scratch, named_class);
    *made = (named_class){name, {.type = type, .base = CLASS_WME, .kind = KIND_WME}, NULL};
    return made;
}

const named_class *imp_class_named(vocabulary *self, const char *name)
{
    learn_bases(self);
    const named_class *known = imp_names_find(&self->classes, name);
    size_t length = strlen(name);
    uint32_t dimensions = 0;
    for (; length > 2 && memcmp(name + length - 2, "[]", 2) == 0; length -= 2) {
        dimensions++;
    }
    if (known || dimensions == 0 || dimensions > LIMIT_DIMENSIONS) {
        return known;
    }
    char *stem = imp_arena_string(self->scratch, name);
    stem[length] = '\0';
    const named_class *base = imp_names_find(&self->classes, stem);
    if (!base) {
        bool is_marked = strncmp(stem, DECLARED, strlen(DECLARED)) == 0;
        base = declared_class(self, is_marked ? stem + strlen(DECLARED) : stem);
    }
    if (!base) {
        return NULL;
    }
    named_class made = {name, base->class, base->members};
    made.class.dimensions = dimensions;
    return add_class(self, made);
}

static const char *name_of_base(const vocabulary *self, object_class class)
{
    if (class.type) {
        return class.type->name;
    }
    const named_class *found = built_in;
    if (class.base == CLASS_VALUE) {
        found = imp_table_find(&self->values, class.fingerprint, NULL, NULL);
    }
    while (found && found->class.base != class.base) {
        found++;
    }
    return found ? found->name : NULL;
}

const char *imp_name_of_class(vocabulary *self, object_class class)
{
    learn_bases(self);
    const char *base = name_of_base(self, class);
    if (!base || class.dimensions == 0) {
        return base;
    }
    text name = new_text(self);
    bool hides = class.type && imp_names_find(&self->classes, base);
    imp_text_printf(&name, "%s%s", hides ? DECLARED : "", base);
    for (uint32_t i = 0; i < class.dimensions; i++) {
        imp_text_append(&name, "[]", 2);
    }
    return imp_text_string(&name);
}

bool imp_type_allows(const cell_type *self, const object *value)
{
    if (self->kind == KIND_RANDOM) {
        return value->kind == OBJECT_RANDOM;
    }
    if (self->kind != KIND_WME || !self->class || self->class->type) {
        return self->class && imp_is_instance(value, *self->class);
    }
    return value->kind == OBJECT_WME &&
           (!self->wants_event || ((const wme *)value)->type->is_event);
}

cell_type imp_element_type(const array *self, uint32_t part, object_class *element)
{
    *element = self->class;
    element->dimensions -= element->dimensions > 0;
    return (cell_type){.kind = element_kind(self, part), .class = element};
}

static cell_type type_of_slot(vocabulary *self, const slot_def *slot)
{
    cell_type made = {.kind = slot->kind};
    const named_class *found = NULL;
    if (slot->kind == KIND_OBJECT) {
        found = imp_class_named(self, slot->type_name);
    } else if (slot->kind == KIND_WME) {
        made.wants_event = strcmp(slot->type_name, "an event") == 0;
        bool is_general = made.wants_event || strcmp(slot->type_name, "WME") == 0;
        found = is_general ? imp_class_named(self, "WME") : declared_class(self, slot->type_name);
    }
    made.class = found ? &found->class : NULL;
    return made;
}

static const char *key_of_slot(vocabulary *self, const keyed_shape *among, const slot_def *slot)
{
    text key = new_text(self);
    imp_text_printf(&key, "%s%s%s", slot->type_name, *slot->name ? " " : "", slot->name);
    if (slot->patch) { /* patches may be compiled in another order next time */
        imp_text_printf(&key, " of patch %016llx", (unsigned long long)slot->patch);
    }
    keyed_slot *first = imp_names_find(&among->by_key, imp_text_string(&key));
    if (first) {
        imp_text_printf(&key, " #%lu", (unsigned long)++first->namesakes + 1);
    }
    return imp_text_string(&key);
}

const keyed_shape *imp_keys_of(vocabulary *self, const shape *layout)
{
    const impel_allocator *allocator = &self->scratch->allocator;
    uint64_t hash = imp_hash_number((uintptr_t)layout);
    keyed_shape *keyed = imp_table_find(&self->shapes, hash, NULL, NULL);
    if (keyed) {
        return keyed;
    }
    keyed = ARENA_NEW(self->scratch, keyed_shape);
    keyed->slots = ARENA_ARRAY(self->scratch, keyed_slot, layout->slot_count);
    for (uint32_t i = 0; i < layout->slot_count; i++) {
        keyed->slots[i].key = key_of_slot(self, keyed, &layout->slots[i]);
        keyed->slots[i].type = type_of_slot(self, &layout->slots[i]);
        (void)imp_names_add(&keyed->by_key, allocator, &keyed->slots[i]);
    }
    (void)imp_table_add(&self->shapes, allocator, hash, keyed);
    return keyed;
}
