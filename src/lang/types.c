#include "lang/types.h"

#define BUILT_IN(type_name, type_tag, value_kind) \
    [type_tag] = {.name = (type_name), .tag = (type_tag), .kind = (value_kind), .width = 1}

static const data_type built_in[] = {
    [TYPE_VOID] = {.name = "void"},
    BUILT_IN("?", TYPE_INVALID, KIND_INT),
    BUILT_IN("boolean", TYPE_BOOLEAN, KIND_BOOL),
    BUILT_IN("byte", TYPE_BYTE, KIND_INT),
    BUILT_IN("short", TYPE_SHORT, KIND_INT),
    BUILT_IN("char", TYPE_CHAR, KIND_INT),
    BUILT_IN("int", TYPE_INT, KIND_INT),
    BUILT_IN("long", TYPE_LONG, KIND_LONG),
    BUILT_IN("float", TYPE_FLOAT, KIND_FLOAT),
    BUILT_IN("double", TYPE_DOUBLE, KIND_DOUBLE),
    BUILT_IN("null", TYPE_NULL, KIND_WME),
    BUILT_IN("String", TYPE_STRING, KIND_STRING),
    BUILT_IN("handle", TYPE_HANDLE, KIND_HANDLE),
    BUILT_IN("BehavingEntity", TYPE_AGENT, KIND_AGENT),
    BUILT_IN("Random", TYPE_RANDOM, KIND_RANDOM),
    BUILT_IN("WorkingMemory", TYPE_MEMORY, KIND_MEMORY),
    BUILT_IN("WME", TYPE_WME, KIND_WME),
    BUILT_IN("an event", TYPE_EVENT, KIND_WME),
    BUILT_IN("List", TYPE_LIST, KIND_OBJECT),
    BUILT_IN("Object", TYPE_OBJECT, KIND_OBJECT),
    BUILT_IN("an array", TYPE_ARRAY, KIND_OBJECT),
};

static const char *const wrappers[TYPE_WME + 1] = {
    [TYPE_BOOLEAN] = "Boolean", [TYPE_BYTE] = "Byte",     [TYPE_SHORT] = "Short",
    [TYPE_CHAR] = "Character",  [TYPE_INT] = "Integer",   [TYPE_LONG] = "Long",
    [TYPE_FLOAT] = "Float",     [TYPE_DOUBLE] = "Double",
};

const data_type *imp_type(type_tag tag)
{
    return &built_in[tag];
}

const data_type *imp_built_in_type(const char *name)
{
    for (type_tag tag = TYPE_BOOLEAN; tag <= TYPE_WME; tag++) {
        if ((tag != TYPE_NULL && same_name(built_in[tag].name, name)) ||
            (wrappers[tag] && same_name(wrappers[tag], name))) {
            return &built_in[tag];
        }
    }
    return NULL;
}

void imp_guess_built_in_type(guess *spelling)
{
    for (type_tag tag = TYPE_BOOLEAN; tag <= TYPE_WME; tag++) {
        if (tag != TYPE_NULL) {
            imp_guess_name(spelling, built_in[tag].name);
        }
    }
}

bool imp_is_subtype(const data_type *type, const data_type *supertype)
{
    if (is_invalid(type) || is_invalid(supertype)) {
        return true;
    }
    if (type->tag == TYPE_NULL) {
        return is_nullable(supertype);
    }
    if (supertype->tag == TYPE_OBJECT) {
        return is_nullable(type) && !is_boxed(type);
    }
    if (type->element && supertype->element) {
        return imp_is_subtype(type->element, supertype->element);
    }
    while (type && type != supertype) {
        type = type->parent;
    }
    return type != NULL;
}

bool imp_widens(const data_type *from, const data_type *to)
{
    bool is_wider = is_number(from) && is_number(to) && from->tag < to->tag && to->tag != TYPE_CHAR;
    return is_wider || (to->tag == TYPE_OBJECT && is_boxed(from)) || imp_is_subtype(from, to);
}

const data_type *imp_promoted(const data_type *a, const data_type *b)
{
    type_tag wider = a->tag > b->tag ? a->tag : b->tag;
    return imp_type(wider > TYPE_INT ? wider : TYPE_INT);
}

const data_type *imp_common_supertype(const data_type *a, const data_type *b)
{
    if (imp_is_subtype(a, b)) {
        return b;
    }
    while (a && !imp_is_subtype(b, a)) {
        a = a->parent;
    }
    return a;
}
