/* Slots, shapes, and where a C compiler puts a WME's fields. */
#include "lang/checker.h"

#include "base/limits.h"

static const record *struct_of(const data_type *type)
{
    return type->tag == TYPE_STRUCT ? type->record : NULL;
}

void imp_lay_out(checker *c, layout *into, variable *member)
{
    const record *nested = struct_of(member->type);
    uint32_t weight = nested && nested->fields.weight > 0 ? nested->fields.weight : 1;
    if (into->weight + weight > LIMIT_SLOTS) {
        if (!into->is_full) {
            imp_error(c->log, member->where, "%s has too many values (the limit is %d)",
                      into->owner, LIMIT_SLOTS);
        }
        into->is_full = true;
        member->type = imp_type(TYPE_INVALID);
        return;
    }
    member->slot = into->width;
    into->width += member->type->width;
    into->weight += weight;
    APPEND(c->scratch, &into->members, member);
}

type_ref imp_type_ref(const data_type *type)
{
    return (type_ref){type->kind, type->name, type->record ? type->record->index : NO_INDEX};
}

slot_def imp_describe_slot(arena *memory, const variable *member, uint32_t index)
{
    const record *nested = struct_of(member->type);
    if (!nested) {
        return (slot_def){.name = member->name,
                          .type_name = imp_exact_name(memory, member->type),
                          .kind = member->type->kind};
    }
    const slot_def *inner = &nested->shape.slots[index];
    const char *path =
        imp_format(memory, "%s%s%s", member->name, *member->name ? "." : "", inner->name);
    return (slot_def){.name = path, .type_name = inner->type_name, .kind = inner->kind};
}

static shape make_shape(checker *c, const layout *from, slot_def *defs)
{
    member_def *members = ARENA_ARRAY(c->memory, member_def, from->members.count);
    for (size_t i = 0; i < from->members.count; i++) {
        const variable *member = from->members.items[i];
        members[i] = (member_def){member->name, imp_type_ref(member->type), member->slot};
        for (uint32_t j = 0; j < member->type->width; j++) {
            defs[member->slot + j] = imp_describe_slot(c->memory, member, j);
        }
    }
    return (shape){members, defs, (uint32_t)from->members.count, from->width};
}

shape imp_make_shape(checker *c, const layout *from)
{
    if (c->log->errors.count > 0) {
        return (shape){0};
    }
    return make_shape(c, from, ARENA_ARRAY(c->memory, slot_def, from->width));
}

static uint32_t align(uint32_t offset, uint32_t alignment)
{
    return (offset + alignment - 1) / alignment * alignment;
}

static void place_in_c_struct(record *self, const variable *field, slot_def *defs)
{
    const record *nested = struct_of(field->type);
    value_kind kind = field->type->kind;
    uint32_t alignment = nested ? nested->alignment : (uint32_t)imp_kind_alignment(kind);
    uint32_t offset = align(self->size, alignment);
    for (uint32_t i = 0; i < field->type->width; i++) {
        defs[i].offset = offset + (nested ? nested->shape.slots[i].offset : 0);
    }
    self->size = offset + (nested ? nested->size : (uint32_t)imp_kind_size(kind));
    self->alignment = alignment > self->alignment ? alignment : self->alignment;
}

/* Returns the slot after the value's last. */
static slot_def *write_default(checker *c, const term *value, slot_def *defs)
{
    if (value->kind == TERM_STRUCT) {
        for (size_t i = 0; i < value->operands.count; i++) {
            defs = write_default(c, value->operands.items[i], defs);
        }
        return defs;
    }
    if (value->string.bytes) {
        defs->initial_string =
            imp_copy_text(&c->memory->allocator, value->string.bytes, value->string.length);
    } else if (value->type->tag != TYPE_STRUCT) {
        defs->initial = value->value;
    }
    return defs + value->type->width;
}

void imp_shape_record(checker *c, record *self)
{
    if (c->log->errors.count > 0) {
        return;
    }
    c->log->latest = self->node->name->where;
    slot_def *defs = ARENA_ARRAY(c->memory, slot_def, self->fields.width);
    self->shape = make_shape(c, &self->fields, defs);
    self->alignment = 1;
    for (size_t i = 0; i < self->fields.members.count; i++) {
        const variable *field = self->fields.members.items[i];
        if (is_plain_or_struct(field->type)) {
            place_in_c_struct(self, field, defs + field->slot);
        }
        if (field->initial && imp_is_default(field->initial)) {
            (void)write_default(c, field->initial, defs + field->slot);
        }
    }
    self->size = align(self->size, self->alignment);
}
