/* Each method that is built in, and the term that a call of it becomes. */
#include "lang/library.h"
#include "lang/reflection.h"

static term *operation(checker *c, invocation *call)
{
    const method *called = call->method;
    return imp_operation(c, (opcode)called->detail, imp_type(called->result), call->values[0],
                         call->values[1]);
}

static term *rounding(checker *c, invocation *call)
{
    term *rounded = imp_operation(c, OP_ROUND, imp_type(TYPE_DOUBLE), call->values[0], NULL);
    return imp_convert(c, rounded, imp_type(call->method->result));
}

static term *plain(checker *c, invocation *call)
{
    const method *called = call->method;
    term *made =
        imp_builtin(c, (uint32_t)called->detail, called->result, call->node->token->where, NULL);
    for (size_t i = 0; i < call->count; i++) {
        imp_attach(c, made, call->values[i]);
    }
    return made;
}

/* As in Java, chars are a text here, though not where they are joined to a String. */
static term *as_text(checker *c, invocation *call)
{
    term *value = call->values[0];
    if (value->type->element == imp_type(TYPE_CHAR)) {
        return imp_builtin(c, BUILTIN_JOIN_CHARS, TYPE_STRING, call->node->token->where, value);
    }
    return imp_join_texts(c, &value, 1);
}

static term *printing(checker *c, invocation *call)
{
    call->values[0] =
        call->count > 0 ? as_text(c, call) : imp_string(c, string_of(""), call->node->start);
    call->count = 1;
    return plain(c, call);
}

/* No role stands for all of them. */
static term *for_all_roles(checker *c, invocation *call)
{
    call->values[1] = call->values[0];
    call->values[0] = imp_constant(c, imp_type(TYPE_STRING), int_cell(0), call->node->start);
    call->count++;
    return plain(c, call);
}

static term *unchanged(checker *c, invocation *call)
{
    return imp_retype(c, call->values[0], imp_type(call->method->result));
}

static term *converted(checker *c, invocation *call)
{
    return imp_convert(c, call->values[0], imp_type(call->method->result));
}

static term *integer(checker *c, const invocation *call, int value)
{
    return imp_constant(c, imp_type(TYPE_INT), int_cell(value), call->node->start);
}

static term *combine(checker *c, const invocation *call, term *left, const char *symbol,
                     term *right)
{
    return imp_binary(c, symbol, call->node->token->where, left, right);
}

static term *scaling(checker *c, invocation *call)
{
    double factor = call->method->detail ? 57.29577951308232 : 0.017453292519943295;
    return combine(c, call, call->values[0], "*",
                   imp_constant(c, imp_type(TYPE_DOUBLE), real_cell(factor), call->node->start));
}

/* In longs, where the sum cannot overflow. */
static term *floor_modulus(checker *c, invocation *call)
{
    term *sequence = imp_statement(c, TERM_SEQUENCE, call->node->start);
    term *dividend = imp_temporary(c, sequence, imp_type(TYPE_LONG), call->values[0]);
    term *divisor = imp_temporary(c, sequence, imp_type(TYPE_LONG), call->values[1]);
    term *sum = combine(c, call, combine(c, call, dividend, "%", divisor), "+", divisor);
    return imp_yield(c, sequence,
                     imp_convert(c, combine(c, call, sum, "%", divisor), imp_type(TYPE_INT)));
}

static term *is_nan(checker *c, invocation *call)
{
    term *sequence = imp_statement(c, TERM_SEQUENCE, call->node->start);
    term *value = imp_temporary(c, sequence, call->values[0]->type, call->values[0]);
    return imp_yield(c, sequence, combine(c, call, value, "!=", value));
}

static term *not_null(checker *c, const invocation *call, term *value)
{
    if (!is_nullable(value->type)) {
        return value;
    }
    term *checked = imp_builtin(c, BUILTIN_NOT_NULL, TYPE_VOID, call->node->token->where, value);
    return imp_retype(c, checked, value->type);
}

static term *own_text(checker *c, invocation *call)
{
    return imp_join_texts(c, (term *[]){not_null(c, call, call->values[0])}, 1);
}

static term *joining(checker *c, invocation *call)
{
    return imp_join_texts(
        c, (term *[]){not_null(c, call, call->values[0]), not_null(c, call, call->values[1])}, 2);
}

static term *equality(checker *c, invocation *call)
{
    const data_type *object = imp_type(TYPE_OBJECT);
    if (call->values[0]->type->tag == TYPE_STRUCT) {
        return combine(c, call, call->values[0], "==", call->values[1]);
    }
    call->values[0] = imp_convert(c, call->values[0], object);
    call->values[1] = imp_coerce(c, call->values[1], object, call->node->operands.items[0]->start);
    return plain(c, call);
}

/* A char stands for the String of it, and a search begins at one end unless it is told where. */
static term *searching(checker *c, invocation *call)
{
    for (size_t i = 1; i < call->count; i++) {
        if (call->values[i]->type->tag == TYPE_CHAR) {
            call->values[i] = imp_join_texts(c, &call->values[i], 1);
        }
    }
    if (call->count == 2) {
        bool is_backwards = call->method->detail == BUILTIN_LAST_INDEX_OF;
        call->values[call->count++] = integer(c, call, is_backwards ? INT32_MAX : 0);
    }
    return plain(c, call);
}

static term *as_integer(checker *c, term *made)
{
    return imp_retype(c, made, imp_type(TYPE_INT));
}

static term *containing(checker *c, invocation *call)
{
    term *index = call->method->detail == BUILTIN_INDEX_OF ? searching(c, call) : plain(c, call);
    return combine(c, call, as_integer(c, index), ">=", integer(c, call, 0));
}

static term *comparing(checker *c, invocation *call)
{
    call->values[call->count++] =
        integer(c, call, strstr(call->method->name, "IgnoreCase") != NULL);
    return plain(c, call);
}

/* Null equals no String. */
static term *equal_but_for_case(checker *c, invocation *call)
{
    term *sequence = imp_statement(c, TERM_SEQUENCE, call->node->start);
    bool has_two = call->count == 2;
    term *first = has_two ? not_null(c, call, call->values[0])
                          : imp_string(c, string_of("true"), sequence->where);
    term *second = call->values[has_two];
    call->values[0] = imp_temporary(c, sequence, first->type, first);
    call->values[1] = second = imp_temporary(c, sequence, second->type, second);
    call->values[2] = integer(c, call, true);
    call->count = 3;
    term *is_there = imp_comparison(c, OP_JUMP_UNEQUAL, false, second, integer(c, call, 0));
    term *is_same = combine(c, call, as_integer(c, plain(c, call)), "==", integer(c, call, 0));
    return imp_yield(c, sequence, imp_term_of(c, TERM_ALL, is_same->type, is_there, is_same));
}

/* Java takes a regular expression. This takes those that match only one text. */
static term *splitting(checker *c, invocation *call)
{
    static const char special[] = "\\^$.|?*+()[]{}";
    const string_def *written = &call->values[1]->string;
    location where = call->node->operands.items[0]->start;
    text separator = {.allocator = &c->scratch->allocator};
    bool is_plain = written->bytes != NULL;
    for (uint32_t i = 0; is_plain && i < written->length; i++) {
        bool is_escaped = written->bytes[i] == '\\';
        i += is_escaped;
        is_plain = (memchr(special, written->bytes[i], sizeof special - 1) != NULL) == is_escaped;
        imp_text_append(&separator, &written->bytes[i], 1);
    }
    if (!is_plain) {
        imp_error(c->log, where,
                  "'split' takes a constant that matches one text, such as \",\" or \"\\\\.\"; "
                  "there are no regular expressions");
    }
    call->values[1] = imp_string(
        c, (string_def){imp_text_string(&separator), (uint32_t)separator.bytes.count}, where);
    return imp_retype(c, plain(c, call), imp_array_of(c, imp_type(TYPE_STRING), 1, where));
}

/* A List that is only counted need not be made. */
static term *size(checker *c, invocation *call)
{
    term *counted = call->values[0];
    if (counted->op != OP_BUILTIN || counted->index != BUILTIN_LIST_WMES) {
        return as_integer(c, plain(c, call));
    }
    counted = as_integer(c, counted);
    counted->index = BUILTIN_COUNT_WMES;
    return counted;
}

static term *emptiness(checker *c, invocation *call)
{
    return combine(c, call, size(c, call), "==", integer(c, call, 0));
}

static term *item(checker *c, invocation *call)
{
    return imp_element(c, call->values[0], call->values[1], call->node->token->where);
}

static term *to_array(checker *c, invocation *call)
{
    type_tag element = call->method->detail == BUILTIN_TO_CHARS ? TYPE_CHAR : TYPE_OBJECT;
    return imp_retype(c, plain(c, call), imp_array_of(c, imp_type(element), 1, call->node->start));
}

static term *shuffling(checker *c, invocation *call)
{
    if (call->count == 1) {
        call->values[call->count++] =
            imp_builtin(c, BUILTIN_NEW_RANDOM, TYPE_RANDOM, call->node->start, NULL);
    }
    return plain(c, call);
}

/* NULL after an error: a null literal fits a parameter that is an array, but has no elements. */
static const data_type *element_type(checker *c, const invocation *call)
{
    if (!call->values[0]->type->element) {
        imp_error(c->log, call->node->token->where, "'%s' needs an array, not null",
                  call->method->name);
    }
    return call->values[0]->type->element;
}

/* With no length it keeps the array's own. */
static term *copying(checker *c, invocation *call)
{
    if (!element_type(c, call)) {
        return imp_invalid(c);
    }
    term *sequence = imp_statement(c, TERM_SEQUENCE, call->node->start);
    term *items = call->values[0] =
        imp_temporary(c, sequence, call->values[0]->type, call->values[0]);
    if (call->count == 1) {
        call->values[call->count++] = imp_length_of(c, items, call->node->token->where);
    }
    return imp_yield(c, sequence, imp_retype(c, plain(c, call), items->type));
}

static term *filling(checker *c, invocation *call)
{
    const data_type *type = element_type(c, call);
    location where = call->node->token->where;
    if (!type) {
        return imp_invalid(c);
    }
    term *sequence = imp_statement(c, TERM_SEQUENCE, where);
    term *items = imp_temporary(c, sequence, call->values[0]->type, call->values[0]);
    term *value =
        imp_temporary(c, sequence, type,
                      imp_coerce(c, call->values[1], type, call->node->operands.items[1]->start));
    term *index;
    term *body = imp_count_up(c, sequence, imp_length_of(c, items, where), &index);
    imp_attach(c, body, imp_assign(c, imp_element(c, items, index, where), value));
    imp_end_counting(c, sequence, body, index);
    return sequence;
}

/* Only compiled code can show a struct, or call a declared `toString`. */
static term *texts_of(checker *c, term *items, location where)
{
    term *sequence = imp_statement(c, TERM_SEQUENCE, where);
    const data_type *type = imp_array_of(c, imp_type(TYPE_STRING), 1, where);
    items = imp_temporary(c, sequence, items->type, items);
    term *null = imp_constant(c, type, int_cell(0), where);
    term *texts = imp_temporary(c, sequence, type, null);

    term *loop = imp_statement(c, TERM_SEQUENCE, where);
    term *length = imp_length_of(c, items, where);
    imp_attach(c, loop, imp_assign(c, texts, imp_new_array(c, type, length, where)));
    term *index;
    term *body = imp_count_up(c, loop, length, &index);
    term *each = imp_element(c, items, index, where);
    imp_attach(c, body,
               imp_assign(c, imp_element(c, texts, index, where), imp_join_texts(c, &each, 1)));
    imp_end_counting(c, loop, body, index);

    term *is_there = imp_comparison(c, OP_JUMP_UNEQUAL, false, items, null);
    imp_attach(c, sequence, imp_term_of(c, TERM_CHOICE, loop->type, is_there, loop));
    return imp_yield(c, sequence, texts);
}

static term *listing(checker *c, invocation *call)
{
    const data_type *type = element_type(c, call);
    if (type && type->record) {
        call->values[0] = texts_of(c, call->values[0], call->node->token->where);
    }
    return plain(c, call);
}

/* The memory of an agent, or the one of a name. */
static term *memory_of(checker *c, term *owner, location where)
{
    term *memory = imp_term(c, TERM_INSTRUCTION, imp_type(TYPE_MEMORY), where);
    if (owner->op == OP_BUILTIN && owner->index == BUILTIN_THIS_AGENT) {
        memory->op = OP_OWN_MEMORY;
    } else if (owner->string.bytes && strlen(owner->string.bytes) == owner->string.length) {
        memory->op = OP_NAMED_MEMORY;
        memory->index = imp_pool_index(&c->memory_names, owner->string);
    } else {
        bool is_agent = owner->type->tag == TYPE_AGENT;
        return imp_builtin(c, is_agent ? BUILTIN_MEMORY_OF_AGENT : BUILTIN_MEMORY_BY_NAME,
                           TYPE_MEMORY, where, owner);
    }
    return memory;
}

static void require_loose(checker *c, const data_type *type, location where)
{
    if (imp_is_reflection_of(type, "StepWME") || imp_is_reflection_of(type, "BehaviorWME")) {
        imp_error(c->log, where, MIRRORS_ARE_THE_TREES);
    }
}

static term *on_memory(checker *c, invocation *call)
{
    require_loose(c, call->values[1]->type, call->node->token->where);
    call->values[0] = memory_of(c, call->values[0], call->node->token->where);
    return plain(c, call);
}

/* The last argument names a type. */
static term *on_type(checker *c, invocation *call)
{
    const char *name = call->values[1]->string.bytes;
    location where = call->node->operands.items[call->node->operands.count - 1]->start;
    if (!name) {
        imp_error(c->log, where, "the name of the type must be a constant String");
        return imp_invalid(c);
    }
    const char *last_dot = strrchr(name, '.');
    const data_type *type = imp_resolve_wme_type(c, last_dot ? last_dot + 1 : name, where);
    if (type->tag == TYPE_EVENT) {
        imp_error(c->log, where, "'%s' is an event, and events are never in a memory", type->name);
    }
    if (type->tag != TYPE_WME) {
        return imp_invalid(c);
    }
    if (call->method->detail == BUILTIN_DELETE_ALL) {
        require_loose(c, type, where);
    }
    call->values[1] = imp_constant(c, imp_type(TYPE_INT), int_cell(type->record->index), where);
    return on_memory(c, call);
}

static const method methods[] = {
    {"Math", "abs", {TYPE_INT}, TYPE_INT, OP_ABS_INT, operation},
    {"Math", "abs", {TYPE_LONG}, TYPE_LONG, OP_ABS_LONG, operation},
    {"Math", "abs", {TYPE_FLOAT}, TYPE_FLOAT, OP_ABS_REAL, operation},
    {"Math", "abs", {TYPE_DOUBLE}, TYPE_DOUBLE, OP_ABS_REAL, operation},
    {"Math", "min", {TYPE_INT, TYPE_INT}, TYPE_INT, OP_MIN, operation},
    {"Math", "min", {TYPE_LONG, TYPE_LONG}, TYPE_LONG, OP_MIN, operation},
    {"Math", "min", {TYPE_FLOAT, TYPE_FLOAT}, TYPE_FLOAT, OP_MIN_REAL, operation},
    {"Math", "min", {TYPE_DOUBLE, TYPE_DOUBLE}, TYPE_DOUBLE, OP_MIN_REAL, operation},
    {"Math", "max", {TYPE_INT, TYPE_INT}, TYPE_INT, OP_MAX, operation},
    {"Math", "max", {TYPE_LONG, TYPE_LONG}, TYPE_LONG, OP_MAX, operation},
    {"Math", "max", {TYPE_FLOAT, TYPE_FLOAT}, TYPE_FLOAT, OP_MAX_REAL, operation},
    {"Math", "max", {TYPE_DOUBLE, TYPE_DOUBLE}, TYPE_DOUBLE, OP_MAX_REAL, operation},
    {"Math", "round", {TYPE_FLOAT}, TYPE_INT, 0, rounding},
    {"Math", "round", {TYPE_DOUBLE}, TYPE_LONG, 0, rounding},
    {"Math", "floor", {TYPE_DOUBLE}, TYPE_DOUBLE, OP_FLOOR, operation},
    {"Math", "ceil", {TYPE_DOUBLE}, TYPE_DOUBLE, OP_CEIL, operation},
    {"Math", "sqrt", {TYPE_DOUBLE}, TYPE_DOUBLE, OP_SQRT, operation},
    {"Math", "pow", {TYPE_DOUBLE, TYPE_DOUBLE}, TYPE_DOUBLE, OP_POWER, operation},
    {"Math", "rint", {TYPE_DOUBLE}, TYPE_DOUBLE, OP_RINT, operation},
    {"Math", "signum", {TYPE_FLOAT}, TYPE_FLOAT, OP_SIGNUM, operation},
    {"Math", "signum", {TYPE_DOUBLE}, TYPE_DOUBLE, OP_SIGNUM, operation},
    {"Math", "floorMod", {TYPE_INT, TYPE_INT}, TYPE_INT, 0, floor_modulus},
    {"Math", "exp", {TYPE_DOUBLE}, TYPE_DOUBLE, OP_EXP, operation},
    {"Math", "log", {TYPE_DOUBLE}, TYPE_DOUBLE, OP_LOG, operation},
    {"Math", "log10", {TYPE_DOUBLE}, TYPE_DOUBLE, OP_LOG10, operation},
    {"Math", "sin", {TYPE_DOUBLE}, TYPE_DOUBLE, OP_SIN, operation},
    {"Math", "cos", {TYPE_DOUBLE}, TYPE_DOUBLE, OP_COS, operation},
    {"Math", "tan", {TYPE_DOUBLE}, TYPE_DOUBLE, OP_TAN, operation},
    {"Math", "asin", {TYPE_DOUBLE}, TYPE_DOUBLE, OP_ASIN, operation},
    {"Math", "acos", {TYPE_DOUBLE}, TYPE_DOUBLE, OP_ACOS, operation},
    {"Math", "atan", {TYPE_DOUBLE}, TYPE_DOUBLE, OP_ATAN, operation},
    {"Math", "atan2", {TYPE_DOUBLE, TYPE_DOUBLE}, TYPE_DOUBLE, OP_ATAN2, operation},
    {"Math", "hypot", {TYPE_DOUBLE, TYPE_DOUBLE}, TYPE_DOUBLE, OP_HYPOT, operation},
    {"Math", "toRadians", {TYPE_DOUBLE}, TYPE_DOUBLE, false, scaling},
    {"Math", "toDegrees", {TYPE_DOUBLE}, TYPE_DOUBLE, true, scaling},
    {"Math", "random", {0}, TYPE_DOUBLE, BUILTIN_MATH_RANDOM, plain},

    {"System", "currentTimeMillis", {0}, TYPE_LONG, BUILTIN_TIME, plain},
    {"System.out", "print", {ANYTHING}, TYPE_VOID, BUILTIN_PRINT, printing},
    {"System.out", "println", {0}, TYPE_VOID, BUILTIN_PRINT_LINE, printing},
    {"System.out", "println", {ANYTHING}, TYPE_VOID, BUILTIN_PRINT_LINE, printing},

    {"a String", "length", {0}, TYPE_INT, BUILTIN_STRING_LENGTH, plain},
    {"a String", "equals", {TYPE_STRING}, TYPE_BOOLEAN, BUILTIN_STRING_EQUALS, plain},
    {"a String", "isEmpty", {0}, TYPE_BOOLEAN, BUILTIN_STRING_LENGTH, emptiness},
    {"a String", "charAt", {TYPE_INT}, TYPE_CHAR, BUILTIN_CHAR_AT, plain},
    {"a String", "substring", {TYPE_INT}, TYPE_STRING, BUILTIN_STRING_TAIL, plain},
    {"a String", "substring", {TYPE_INT, TYPE_INT}, TYPE_STRING, BUILTIN_SUBSTRING, plain},
    {"a String", "indexOf", {TYPE_CHAR}, TYPE_INT, BUILTIN_INDEX_OF, searching},
    {"a String", "indexOf", {TYPE_STRING}, TYPE_INT, BUILTIN_INDEX_OF, searching},
    {"a String", "indexOf", {TYPE_CHAR, TYPE_INT}, TYPE_INT, BUILTIN_INDEX_OF, searching},
    {"a String", "indexOf", {TYPE_STRING, TYPE_INT}, TYPE_INT, BUILTIN_INDEX_OF, searching},
    {"a String", "lastIndexOf", {TYPE_CHAR}, TYPE_INT, BUILTIN_LAST_INDEX_OF, searching},
    {"a String", "lastIndexOf", {TYPE_STRING}, TYPE_INT, BUILTIN_LAST_INDEX_OF, searching},
    {"a String", "lastIndexOf", {TYPE_CHAR, TYPE_INT}, TYPE_INT, BUILTIN_LAST_INDEX_OF, searching},
    {"a String",
     "lastIndexOf",
     {TYPE_STRING, TYPE_INT},
     TYPE_INT,
     BUILTIN_LAST_INDEX_OF,
     searching},
    {"a String", "contains", {TYPE_STRING}, TYPE_BOOLEAN, BUILTIN_INDEX_OF, containing},
    {"a String", "startsWith", {TYPE_STRING}, TYPE_BOOLEAN, BUILTIN_STARTS_WITH, searching},
    {"a String", "startsWith", {TYPE_STRING, TYPE_INT}, TYPE_BOOLEAN, BUILTIN_STARTS_WITH, plain},
    {"a String", "endsWith", {TYPE_STRING}, TYPE_BOOLEAN, BUILTIN_ENDS_WITH, plain},
    {"a String", "compareTo", {TYPE_STRING}, TYPE_INT, BUILTIN_COMPARE_STRINGS, comparing},
    {"a String",
     "compareToIgnoreCase",
     {TYPE_STRING},
     TYPE_INT,
     BUILTIN_COMPARE_STRINGS,
     comparing},
    {"a String",
     "equalsIgnoreCase",
     {TYPE_STRING},
     TYPE_BOOLEAN,
     BUILTIN_COMPARE_STRINGS,
     equal_but_for_case},
    {"a String", "toLowerCase", {0}, TYPE_STRING, BUILTIN_TO_LOWER, plain},
    {"a String", "toUpperCase", {0}, TYPE_STRING, BUILTIN_TO_UPPER, plain},
    {"a String", "trim", {0}, TYPE_STRING, BUILTIN_TRIM, plain},
    {"a String", "concat", {TYPE_STRING}, TYPE_STRING, 0, joining},
    {"a String", "replace", {TYPE_CHAR, TYPE_CHAR}, TYPE_STRING, BUILTIN_REPLACE, searching},
    {"a String", "replace", {TYPE_STRING, TYPE_STRING}, TYPE_STRING, BUILTIN_REPLACE, searching},
    {"a String", "split", {TYPE_STRING}, TYPE_ARRAY, BUILTIN_SPLIT, splitting},
    {"a String", "toCharArray", {0}, TYPE_ARRAY, BUILTIN_TO_CHARS, to_array},
    {"a String", "hashCode", {0}, TYPE_INT, BUILTIN_STRING_HASH, plain},
    {"String", "valueOf", {ANYTHING}, TYPE_STRING, 0, as_text},
    {"anything", "equals", {ANYTHING}, TYPE_BOOLEAN, BUILTIN_EQUALS, equality},
    {"anything", "toString", {0}, TYPE_STRING, 0, own_text},

    {"Integer", "toString", {TYPE_INT}, TYPE_STRING, 0, as_text},
    {"Integer", "valueOf", {TYPE_INT}, TYPE_INT, 0, converted},
    {"Integer", "valueOf", {TYPE_STRING}, TYPE_INT, BUILTIN_PARSE_INT, plain},
    {"Integer", "parseInt", {TYPE_STRING}, TYPE_INT, BUILTIN_PARSE_INT, plain},
    {"Long", "toString", {TYPE_LONG}, TYPE_STRING, 0, as_text},
    {"Long", "valueOf", {TYPE_LONG}, TYPE_LONG, 0, converted},
    {"Long", "valueOf", {TYPE_STRING}, TYPE_LONG, BUILTIN_PARSE_LONG, plain},
    {"Long", "parseLong", {TYPE_STRING}, TYPE_LONG, BUILTIN_PARSE_LONG, plain},
    {"Float", "toString", {TYPE_FLOAT}, TYPE_STRING, 0, as_text},
    {"Float", "valueOf", {TYPE_FLOAT}, TYPE_FLOAT, 0, converted},
    {"Float", "valueOf", {TYPE_STRING}, TYPE_FLOAT, BUILTIN_PARSE_FLOAT, plain},
    {"Float", "parseFloat", {TYPE_STRING}, TYPE_FLOAT, BUILTIN_PARSE_FLOAT, plain},
    {"Double", "toString", {TYPE_DOUBLE}, TYPE_STRING, 0, as_text},
    {"Double", "valueOf", {TYPE_DOUBLE}, TYPE_DOUBLE, 0, converted},
    {"Double", "valueOf", {TYPE_STRING}, TYPE_DOUBLE, BUILTIN_PARSE_DOUBLE, plain},
    {"Double", "parseDouble", {TYPE_STRING}, TYPE_DOUBLE, BUILTIN_PARSE_DOUBLE, plain},
    {"Boolean", "toString", {TYPE_BOOLEAN}, TYPE_STRING, 0, as_text},
    {"Boolean", "valueOf", {TYPE_BOOLEAN}, TYPE_BOOLEAN, 0, converted},
    {"Boolean",
     "valueOf",
     {TYPE_STRING},
     TYPE_BOOLEAN,
     BUILTIN_COMPARE_STRINGS,
     equal_but_for_case},
    {"Boolean",
     "parseBoolean",
     {TYPE_STRING},
     TYPE_BOOLEAN,
     BUILTIN_COMPARE_STRINGS,
     equal_but_for_case},
    {"Character", "toString", {TYPE_CHAR}, TYPE_STRING, 0, as_text},
    {"Float", "isNaN", {TYPE_FLOAT}, TYPE_BOOLEAN, 0, is_nan},
    {"Double", "isNaN", {TYPE_DOUBLE}, TYPE_BOOLEAN, 0, is_nan},
    {"a number", "byteValue", {0}, TYPE_BYTE, 0, converted},
    {"a number", "shortValue", {0}, TYPE_SHORT, 0, converted},
    {"a number", "intValue", {0}, TYPE_INT, 0, converted},
    {"a number", "longValue", {0}, TYPE_LONG, 0, converted},
    {"a number", "floatValue", {0}, TYPE_FLOAT, 0, converted},
    {"a number", "doubleValue", {0}, TYPE_DOUBLE, 0, converted},
    {"a boolean", "booleanValue", {0}, TYPE_BOOLEAN, 0, converted},
    {"a char", "charValue", {0}, TYPE_CHAR, 0, converted},

    {"an array", "clone", {0}, TYPE_ARRAY, BUILTIN_RESIZE, copying},
    {"Arrays", "copyOf", {TYPE_ARRAY, TYPE_INT}, TYPE_ARRAY, BUILTIN_RESIZE, copying},
    {"Arrays", "fill", {TYPE_ARRAY, ANYTHING}, TYPE_VOID, 0, filling},
    {"Arrays", "toString", {TYPE_ARRAY}, TYPE_STRING, BUILTIN_ARRAY_TO_STRING, listing},
    {"System",
     "arraycopy",
     {TYPE_ARRAY, TYPE_INT, TYPE_ARRAY, TYPE_INT, TYPE_INT},
     TYPE_VOID,
     BUILTIN_ARRAY_COPY,
     plain},

    {"a Random", "nextBoolean", {0}, TYPE_BOOLEAN, BUILTIN_NEXT_BOOLEAN, plain},
    {"a Random", "nextInt", {0}, TYPE_INT, BUILTIN_NEXT_INT, plain},
    {"a Random", "nextInt", {TYPE_INT}, TYPE_INT, BUILTIN_NEXT_INT_BELOW, plain},
    {"a Random", "nextLong", {0}, TYPE_LONG, BUILTIN_NEXT_LONG, plain},
    {"a Random", "nextFloat", {0}, TYPE_FLOAT, BUILTIN_NEXT_FLOAT, plain},
    {"a Random", "nextDouble", {0}, TYPE_DOUBLE, BUILTIN_NEXT_DOUBLE, plain},

    {"BehavingEntity", "getBehavingEntity", {0}, TYPE_AGENT, BUILTIN_THIS_AGENT, plain},
    {"BehavingEntity", "getBehavingEntity", {TYPE_STRING}, TYPE_AGENT, BUILTIN_FIND_AGENT, plain},
    {"BehavingEntity", "broadcast", {TYPE_EVENT}, TYPE_VOID, BUILTIN_BROADCAST, plain},
    {"an agent", "send", {TYPE_EVENT}, TYPE_VOID, BUILTIN_SEND, plain},

    {"Group", "role", {0}, TYPE_STRING, REQUEST_ROLE, plain},
    {"Group", "member", {TYPE_STRING}, TYPE_AGENT, REQUEST_MEMBER, plain},
    {"Group", "size", {0}, TYPE_INT, REQUEST_MEMBER_COUNT, for_all_roles},
    {"Group", "size", {TYPE_STRING}, TYPE_INT, REQUEST_MEMBER_COUNT, plain},
    {"Group", "commander", {0}, TYPE_AGENT, REQUEST_COMMANDER, plain},
    {"Group", "subordinate", {TYPE_INT}, TYPE_AGENT, REQUEST_SUBORDINATE, for_all_roles},
    {"Group", "subordinate", {TYPE_STRING, TYPE_INT}, TYPE_AGENT, REQUEST_SUBORDINATE, plain},
    {"Group", "subordinateCount", {0}, TYPE_INT, REQUEST_SUBORDINATE_COUNT, for_all_roles},
    {"Group", "subordinateCount", {TYPE_STRING}, TYPE_INT, REQUEST_SUBORDINATE_COUNT, plain},
    {"Group", "order", {TYPE_EVENT}, TYPE_VOID, REQUEST_ORDER, for_all_roles},
    {"Group", "order", {TYPE_STRING, TYPE_EVENT}, TYPE_VOID, REQUEST_ORDER, plain},
    {"Group", "report", {TYPE_EVENT}, TYPE_VOID, REQUEST_REPORT, plain},
    {"Group", "broadcast", {TYPE_EVENT}, TYPE_VOID, REQUEST_BROADCAST, plain},

    {"a chart", "In", {TYPE_STRING}, TYPE_BOOLEAN, REQUEST_IN_STATE, plain},
    {"a chart", "raise", {TYPE_EVENT}, TYPE_VOID, REQUEST_RAISE, plain},

    {"WorkingMemory", "lookupRegisteredMemory", {TYPE_STRING}, TYPE_MEMORY, 0, unchanged},
    {"a List", "size", {0}, TYPE_INT, BUILTIN_LENGTH, size},
    {"a List", "isEmpty", {0}, TYPE_BOOLEAN, BUILTIN_LENGTH, emptiness},
    {"a List", "get", {TYPE_INT}, TYPE_WME, 0, item},
    {"a List", "indexOf", {TYPE_OBJECT}, TYPE_INT, BUILTIN_LIST_INDEX_OF, plain},
    {"a List", "contains", {TYPE_OBJECT}, TYPE_BOOLEAN, BUILTIN_LIST_INDEX_OF, containing},
    {"a List", "toArray", {0}, TYPE_ARRAY, BUILTIN_TO_ARRAY, to_array},
    {"Collections", "shuffle", {TYPE_LIST}, TYPE_VOID, BUILTIN_SHUFFLE, shuffling},
    {"Collections", "shuffle", {TYPE_LIST, TYPE_RANDOM}, TYPE_VOID, BUILTIN_SHUFFLE, shuffling},

    /* An agent has these too, as does the class, with the name of a memory first. */
    {"a memory", "addWME", {TYPE_WME}, TYPE_VOID, BUILTIN_ADD_WME, on_memory},
    {"a memory", "deleteWME", {TYPE_WME}, TYPE_VOID, BUILTIN_DELETE_WME, on_memory},
    {"a memory", "deleteAllWMEClass", {TYPE_STRING}, TYPE_VOID, BUILTIN_DELETE_ALL, on_type},
    {"a memory", "lookupWME", {TYPE_STRING}, TYPE_LIST, BUILTIN_LIST_WMES, on_type},
};

const method *imp_library_method(size_t index)
{
    return index < COUNT_OF(methods) ? &methods[index] : NULL;
}
