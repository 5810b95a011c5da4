#include "cli/c_writer.h"

#include <string.h>

enum { LINE_WIDTH = 100, DEEPEST_INDENT = 64, SHALLOW_INDENT = 8 };

const c_kind *imp_c_kind(value_kind kind)
{
    static const c_kind kinds[] = {
        [KIND_BOOL] = {"bool ", "IMPEL_BOOL", "b", "impel_bool"},
        [KIND_INT] = {"int32_t ", "IMPEL_INT", "i", "impel_int"},
        [KIND_LONG] = {"int64_t ", "IMPEL_LONG", "l", "impel_long"},
        [KIND_FLOAT] = {"float ", "IMPEL_FLOAT", "f", "impel_float"},
        [KIND_DOUBLE] = {"double ", "IMPEL_DOUBLE", "d", "impel_double"},
        [KIND_STRING] = {"const char *", "IMPEL_STRING", "s", "impel_string"},
        [KIND_HANDLE] = {"impel_handle ", "IMPEL_HANDLE", "handle", "impel_handle_value"},
        [KIND_AGENT] = {"impel_agent_id ", "IMPEL_AGENT", "agent", "impel_agent_value"},
        [KIND_WME] = {"const impel_wme *", "IMPEL_WME", "wme", NULL},
    };
    return &kinds[kind];
}

const char *imp_c_format(c_writer *self, const char *format, ...)
{
    text result = {.allocator = &self->arena->allocator};
    va_list arguments;
    va_start(arguments, format);
    imp_text_vprintf(&result, format, arguments);
    va_end(arguments);
    return imp_text_string(&result);
}

void imp_c_push(c_writer *self, c_list *list, const char *item)
{
    (void)VEC_PUSH(&self->arena->allocator, list, item);
}

static void add_member(c_writer *self, c_shape *result, const char *name, const member_def *member,
                       const slot_def *defs)
{
    const impel_allocator *allocator = &self->arena->allocator;
    const char *declaration = NULL;
    if (member->type.kind == KIND_STRUCT) {
        const c_record *inner = &self->structs[member->type.index];
        declaration = imp_c_format(self, "%s %s", inner->name, name);
        for (size_t i = 0; i < inner->shape.slots.count; i++) {
            const char *path = imp_c_format(self, "%s.%s", name, inner->shape.slots.items[i].path);
            (void)VEC_PUSH(allocator, &result->slots, (c_slot){path, &defs[i]});
        }
    } else {
        declaration = imp_c_format(self, "%s%s", imp_c_kind(member->type.kind)->type, name);
        (void)VEC_PUSH(allocator, &result->slots, (c_slot){name, defs});
    }
    (void)VEC_PUSH(allocator, &result->members, (c_member){name, declaration, member});
}

static c_shape translate(c_writer *self, const shape *from, c_scope *names, bool with_wmes)
{
    c_shape result = {0};
    for (uint32_t i = 0; i < from->member_count; i++) {
        const member_def *member = &from->members[i];
        value_kind kind = member->type.kind;
        if (kind_is_plain(kind) || (kind == KIND_WME && with_wmes) ||
            (kind == KIND_STRUCT && self->structs[member->type.index].shape.slots.count > 0)) {
            const char *name = *member->name ? member->name : imp_c_format(self, "arg%u", i + 1);
            add_member(self, &result, imp_c_local(names, name), member, &from->slots[member->slot]);
        }
    }
    return result;
}

c_shape imp_c_members(c_writer *self, const shape *members)
{
    c_scope names = {.arena = self->arena, .prefix = self->globals.prefix};
    return translate(self, members, &names, false);
}

c_shape imp_c_parameters(c_writer *self, const shape *parameters)
{
    static const char *const own[] = {"act", "agent", "call", "user", "values", "world"};
    c_scope names = {.arena = self->arena, .prefix = self->globals.prefix};
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        imp_c_local(&names, own[i]);
    }
    return translate(self, parameters, &names, true);
}

void imp_c_write(c_writer *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    imp_text_vprintf(&self->out, format, arguments);
    va_end(arguments);
}

void imp_c_write_list(c_writer *self, const char *opening, const c_list *items,
                      const char *separator, const char *closing)
{
    imp_c_write(self, "%s", opening);
    size_t column = strlen(opening);
    size_t indent = column <= DEEPEST_INDENT ? column : SHALLOW_INDENT;
    for (size_t i = 0; i < items->count; i++) {
        const char *after = i + 1 < items->count ? separator : closing;
        size_t width = strlen(items->items[i]) + strlen(after);
        if (i > 0 ? column + 1 + width > LINE_WIDTH : column != indent) {
            imp_c_write(self, "\n%*s", (int)indent, "");
            column = indent;
        } else if (i > 0) {
            imp_c_write(self, " ");
            column++;
        }
        imp_c_write(self, "%s%s", items->items[i], after);
        column += width;
    }
    imp_c_write(self, "%s\n", items->count > 0 ? "" : closing);
}

void imp_c_write_head(c_writer *self, const char *opening, const char *first,
                      const c_shape *parameters, const char *last, const char *closing)
{
    c_list declarations = {0};
    imp_c_push(self, &declarations, first);
    for (size_t i = 0; parameters && i < parameters->members.count; i++) {
        imp_c_push(self, &declarations, parameters->members.items[i].declaration);
    }
    if (last) {
        imp_c_push(self, &declarations, last);
    }
    imp_c_write_list(self, opening, &declarations, ",", closing);
}

const char *imp_c_write_values(c_writer *self, const char *owner, const c_shape *from)
{
    if (from->slots.count == 0) {
        return "NULL";
    }
    c_list values = {0};
    for (size_t i = 0; i < from->slots.count; i++) {
        const c_slot *slot = &from->slots.items[i];
        const char *constructor = imp_c_kind(slot->def->kind)->constructor;
        imp_c_push(self, &values, imp_c_format(self, "%s(%s%s)", constructor, owner, slot->path));
    }
    imp_c_write_list(self, "    const impel_value values[] = {", &values, ",", "};");
    return "values";
}
