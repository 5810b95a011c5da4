/* Arrays, and what an instruction needs to know of the class of an Object. */
#include "lang/checker.h"

#include "base/limits.h"
#include "program/classes.h"

const data_type *imp_array_of(checker *c, const data_type *element, uint32_t dimensions,
                              location where)
{
    for (; dimensions > 0 && !is_invalid(element); dimensions--) {
        if (element->dimensions == LIMIT_DIMENSIONS) {
            imp_error(c->log, where, "this array has too many dimensions (the limit is %d)",
                      LIMIT_DIMENSIONS);
            return imp_type(TYPE_INVALID);
        }
        const char *name = imp_format(c->scratch, "%s[]", element->name);
        data_type *found = imp_names_find(&c->array_types, name);
        if (!found) {
            found = ARENA_NEW(c->scratch, data_type);
            *found = *imp_type(TYPE_ARRAY);
            found->name = imp_arena_string(c->memory, name);
            found->element = element;
            found->dimensions = element->dimensions + 1;
            file_by_name(c->scratch, &c->array_types, found);
        }
        element = found;
    }
    return element;
}

static const data_type *innermost(const data_type *type)
{
    while (type->element) {
        type = type->element;
    }
    return type;
}

const char *imp_exact_name(arena *memory, const data_type *type)
{
    const data_type *base = innermost(type);
    if (base->tag != TYPE_STRUCT) {
        bool hides = type->element && base->record && imp_built_in_type(base->name);
        return hides ? imp_format(memory, "wme %s", type->name) : type->name;
    }
    const shape *members = &base->record->shape;
    text name = {.allocator = &memory->allocator};
    imp_text_printf(&name, "%s(", base->name);
    for (uint32_t i = 0; i < members->slot_count; i++) {
        imp_text_printf(&name, "%s%s", i > 0 ? ", " : "", members->slots[i].type_name);
    }
    imp_text_printf(&name, ")%s", type->name + strlen(base->name));
    return imp_text_string(&name);
}

static class_base base_of(const data_type *type)
{
    static const class_base bases[TYPE_STRUCT + 1] = {
        [TYPE_CHAR] = CLASS_CHAR, [TYPE_STRING] = CLASS_STRING, [TYPE_RANDOM] = CLASS_RANDOM,
        [TYPE_LIST] = CLASS_LIST, [TYPE_OBJECT] = CLASS_OBJECT, [TYPE_WME] = CLASS_WME,
        [TYPE_EVENT] = CLASS_WME,
    };
    return bases[type->tag];
}

const struct class_def *imp_class_of(arena *memory, const data_type *type)
{
    const data_type *base = innermost(type);
    class_def *made = ARENA_NEW(memory, class_def);
    *made = (class_def){type->name, type->dimensions, base_of(base), base->kind, .type = NO_INDEX};
    if (made->base == CLASS_VALUE) {
        made->fingerprint = imp_hash_name(imp_exact_name(memory, base));
    }
    if (base->tag == TYPE_STRUCT) {
        made->members = imp_keep(memory, &base->record->shape, 1, sizeof(shape));
    } else if (base->record) {
        made->type = base->record->index;
    }
    return made;
}

term *imp_on_class(checker *c, opcode op, const data_type *class, const data_type *result,
                   term *operand, location where)
{
    term *made = imp_term(c, TERM_INSTRUCTION, result, where);
    made->op = op;
    made->class = class;
    imp_attach(c, made, operand);
    return made;
}

term *imp_new_array(checker *c, const data_type *type, term *length, location where)
{
    term *made = imp_on_class(c, OP_NEW_ARRAY, type, type, length, where);
    made->index = 1;
    return made;
}

term *imp_length_of(checker *c, term *items, location where)
{
    return imp_builtin(c, BUILTIN_LENGTH, TYPE_INT, where, items);
}

/* To the emitter it is a field of what takes two registers. */
term *imp_element(checker *c, term *items, term *index, location where)
{
    static const data_type array_and_index = {.name = "an element", .tag = TYPE_ARRAY, .width = 2};
    const data_type *type = items->type->element ? items->type->element : imp_type(TYPE_WME);
    term *made = imp_term(c, TERM_FIELD, type, where);
    imp_attach(c, made, imp_term_of(c, TERM_STRUCT, &array_and_index, items, index));
    made->op = OP_GET_ELEMENT;
    bool is_of_constant = items->variable && items->variable->storage == CONSTANT;
    made->variable = is_of_constant ? items->variable : imp_new_variable(c, FIELD, NULL, type);
    return made;
}

term *imp_check_index(checker *c, const expr_node *node)
{
    term *items = imp_check_value(c, node->subject);
    term *index = imp_check_as(c, node->operands.items[0], imp_type(TYPE_INT));
    if (items->type->element) {
        return imp_element(c, items, index, node->token->where);
    }
    if (!is_invalid(items->type)) {
        const char *method = items->type->tag == TYPE_STRING ? "; write '.charAt(...)'" : "";
        imp_error(c->log, node->token->where, "%s is not an array%s", items->type->name,
                  items->type->tag == TYPE_LIST ? "; write '.get(...)'" : method);
    }
    return imp_invalid(c);
}

term *imp_check_elements(checker *c, const expr_node *node, const data_type *type)
{
    if (!type->element) {
        if (!is_invalid(type)) {
            imp_error(c->log, node->start, "expected %s, found the elements of an array",
                      type->name);
        }
        return imp_invalid(c);
    }
    term *made = imp_term(c, TERM_ARRAY, type, node->start);
    made->class = type;
    for (size_t i = 0; i < node->operands.count; i++) {
        imp_attach(c, made, imp_check_as(c, node->operands.items[i], type->element));
    }
    return made;
}

term *imp_check_new_array(checker *c, const expr_node *node)
{
    const data_type *type =
        imp_array_of(c, imp_resolve_type(c, node->token), node->dimensions, node->start);
    if (node->subject) {
        return imp_check_elements(c, node->subject, type);
    }
    term *made = imp_new_array(c, type, NULL, node->start);
    made->index = (uint32_t)node->operands.count;
    for (size_t i = 0; i < node->operands.count; i++) {
        imp_attach(c, made, imp_check_as(c, node->operands.items[i], imp_type(TYPE_INT)));
    }
    return is_invalid(type) ? imp_invalid(c) : made;
}

term *imp_count_up(checker *c, term *sequence, term *count, term **index)
{
    const data_type *integer = imp_type(TYPE_INT);
    location where = sequence->where;
    term *end = imp_temporary(c, sequence, integer, count);
    *index = imp_temporary(c, sequence, integer, imp_constant(c, integer, int_cell(0), where));
    term *body = imp_statement(c, TERM_SEQUENCE, where);
    term *is_done = imp_comparison(c, OP_JUMP_AT_MOST, false, end, *index);
    imp_attach(
        c, body,
        imp_term_of(c, TERM_CHOICE, body->type, is_done, imp_statement(c, TERM_BREAK, where)));
    return body;
}

void imp_end_counting(checker *c, term *sequence, term *body, term *index)
{
    term *one = imp_constant(c, index->type, int_cell(1), index->where);
    term *step = imp_assign(c, index, imp_operation(c, OP_ADD_INT, index->type, index, one));
    imp_attach(c, sequence, imp_term_of(c, TERM_LOOP, body->type, body, step));
}
