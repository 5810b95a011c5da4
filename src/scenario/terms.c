#include "scenario/terms.h"

#include "api/values.h"

/* What a list of terms is being read for. */
typedef struct purpose {
    term_use use;
    term_list *out;
} purpose;

static void read_value(reader *self, const type_ref *type, term place, purpose to);

static const char *a_value_of(reader *self, const type_ref *type)
{
    return imp_format(self->memory, "a value of type %s", type->name);
}

static int32_t read_int(reader *self, const type_ref *type)
{
    static const struct {
        const char *name;
        int32_t least, most;
    } ranges[] = {{"byte", INT8_MIN, INT8_MAX},
                  {"short", INT16_MIN, INT16_MAX},
                  {"char", 0, UINT16_MAX},
                  {"int", INT32_MIN, INT32_MAX}};
    size_t i = 0;
    while (i + 1 < COUNT_OF(ranges) && !same_name(type->name, ranges[i].name)) {
        i++;
    }
    return (int32_t)imp_scan_integer(self, a_value_of(self, type), ranges[i].least, ranges[i].most);
}

static impel_value read_real(reader *self, const type_ref *type)
{
    const token *first = self->at;
    literal number = imp_read_signed(self, a_value_of(self, type));
    bool is_whole = number.type < TYPE_FLOAT;
    if (type->kind == KIND_DOUBLE) {
        return impel_double(is_whole ? (double)number.value.i : number.value.d);
    }
    if (number.type == TYPE_DOUBLE && !number.may_be_float) {
        imp_reject(self, first, "this is a double that does not fit a float");
    }
    return impel_float(is_whole ? (float)number.value.i : (float)number.as_float);
}

static bool read_bool(reader *self)
{
    if (!token_is(self->at, "true") && !token_is(self->at, "false")) {
        imp_reject_next(self, "'true' or 'false'");
    }
    return token_is(next_token(self), "true");
}

bool imp_extends(const program *source, const type_def *type, const type_def *ancestor)
{
    while (type != ancestor && type->parent != NO_INDEX) {
        type = &source->types[type->parent];
    }
    return type == ancestor;
}

static term_list read_fields_in_parentheses(reader *self, const type_def *type, term_use use)
{
    if (!imp_read_if(self, "(")) {
        return (term_list){0};
    }
    term_list fields = imp_scan_fields(self, &type->fields, type->name, use);
    imp_read_symbol(self, ")");
    return fields;
}

static void read_reference(reader *self, const type_ref *declared, term *place, term_use use)
{
    const token *name = self->at;
    place->wme = imp_read_type_name(self, false);
    if (declared->index != NO_INDEX &&
        !imp_extends(self->program, place->wme, &self->program->types[declared->index])) {
        imp_reject(self, name, "'%s' does not extend '%s'", name->text, declared->name);
    }
    if (use != TESTED_FULLY && token_is(self->at, "(")) {
        imp_reject(self, self->at, "only the type of this WME can be tested, not its fields");
    }
    place->fields = read_fields_in_parentheses(self, place->wme, TESTED);
}

static void read_single(reader *self, const type_ref *type, term *place, term_use use)
{
    if (type->kind > KIND_WME || (type->kind == KIND_WME && use == GIVEN)) {
        imp_reject(self, self->at, "a scenario cannot %s a value of type %s",
                   use == GIVEN ? "give" : "test", type->name);
    }
    impel_value *value = &place->value;
    value->type = (impel_type)type->kind;
    const literal *written = token_is(self->at, "-") ? self->at->next->literal : self->at->literal;
    if (type->kind >= KIND_STRING && imp_read_if(self, "null")) {
        return;
    }
    switch (value->type) {
    case IMPEL_BOOL:
        value->as.b = read_bool(self);
        break;
    case IMPEL_INT:
        value->as.i = read_int(self, type);
        break;
    case IMPEL_LONG:
    case IMPEL_HANDLE:
        value->as.l = imp_scan_integer(self, a_value_of(self, type), INT64_MIN, INT64_MAX);
        break;
    case IMPEL_FLOAT:
    case IMPEL_DOUBLE:
        *value = read_real(self, type);
        break;
    case IMPEL_STRING:
        value->as.s = imp_scan_string(self, "a String in double quotes");
        break;
    case IMPEL_AGENT:
        place->agent = imp_find_actor(self, imp_scan_word(self, "the name of an agent"));
        break;
    case IMPEL_WME:
        read_reference(self, type, place, use);
        break;
    }
    self->conversions += written && imp_type(written->type)->kind != type->kind;
}

/* False if none is next. */
static bool read_relation(reader *self, const type_ref *type, relation *out)
{
    static const struct {
        const char *spelling;
        relation meaning;
    } relations[] = {{"=", EQUAL},    {"==", EQUAL},  {"!=", UNEQUAL}, {"<", LESS},
                     {"<=", AT_MOST}, {">", GREATER}, {">=", AT_LEAST}};
    for (size_t i = 0; i < COUNT_OF(relations); i++) {
        if (!token_is(self->at, relations[i].spelling)) {
            continue;
        }
        *out = relations[i].meaning;
        bool is_ordered = type->kind >= KIND_INT && type->kind <= KIND_DOUBLE;
        if ((*out > UNEQUAL && !is_ordered) || (*out == UNEQUAL && type->kind == KIND_STRUCT)) {
            imp_reject(self, self->at, "'%s' cannot compare values of type %s", self->at->text,
                       type->name);
        }
        next_token(self);
        return true;
    }
    return false;
}

static const char *signature_of(reader *self, const char *name, const shape *members)
{
    text types = {.allocator = &self->memory->allocator};
    imp_describe_types(&types, members);
    return imp_format(self->memory, "%s(%s)", name, imp_text_string(&types));
}

/* The values of a struct or of a call, after the opening parenthesis. */
static void read_in_order(reader *self, const char *name, const shape *members, uint32_t first_slot,
                          purpose to)
{
    for (uint32_t i = 0; i < members->member_count; i++) {
        if (token_is(self->at, ")")) {
            imp_reject(self, self->at, "too few values for %s", signature_of(self, name, members));
        }
        if (i > 0) {
            imp_read_symbol(self, ",");
        }
        const member_def *member = &members->members[i];
        term place = {.slot = first_slot + member->slot};
        if (to.use != GIVEN) {
            read_relation(self, &member->type, &place.relation);
        }
        read_value(self, &member->type, place, to);
    }
    if (token_is(self->at, ",") || (members->member_count == 0 && self->at->literal)) {
        imp_reject(self, self->at, "too many values for %s", signature_of(self, name, members));
    }
    imp_read_symbol(self, ")");
}

static void read_value(reader *self, const type_ref *type, term place, purpose to)
{
    if (to.use != GIVEN && place.relation == EQUAL && imp_read_if(self, "_")) {
        return;
    }
    if (type->kind != KIND_STRUCT) {
        read_single(self, type, &place, to.use);
        APPEND(self->memory, to.out, place);
        return;
    }
    const shape *members = &self->program->structs[type->index].members;
    imp_read_if(self, type->name);
    if (!imp_read_if(self, "(")) {
        imp_reject_next(self, signature_of(self, type->name, members));
    }
    read_in_order(self, type->name, members, place.slot, to);
}

/* Reads a name, or a path through structs, and adds its place among the slots to `*slot`. */
static const type_ref *read_path(reader *self, const shape *members, const char *owner,
                                 uint32_t *slot)
{
    const token *name = imp_scan_word(self, "a name");
    guess word = {.written = name->text};
    for (uint32_t i = 0; i < members->member_count; i++) {
        const type_ref *type = &members->members[i].type;
        if (!is_meant(&word, members->members[i].name)) {
            continue;
        }
        *slot += members->members[i].slot;
        if (type->kind != KIND_STRUCT || !imp_read_if(self, ".")) {
            return type;
        }
        return read_path(self, &self->program->structs[type->index].members, type->name, slot);
    }
    imp_reject_name(self, name, &word, "'%s' has no '%s'", owner, name->text);
}

static void read_field(reader *self, const shape *fields, const char *owner, purpose to)
{
    const token *name = self->at;
    term place = {0};
    const type_ref *type = read_path(self, fields, owner, &place.slot);
    if (to.use == GIVEN) {
        imp_read_symbol(self, "=");
    } else if (!read_relation(self, type, &place.relation)) {
        imp_reject_next(self, "a comparison such as '=='");
    }
    size_t earlier_count = to.out->count;
    read_value(self, type, place, to);
    for (size_t i = earlier_count; i < to.out->count; i++) {
        term *added = &to.out->items[i];
        added->name = fields->slots[added->slot].name;
        for (size_t j = 0; to.use == GIVEN && j < earlier_count; j++) {
            if (to.out->items[j].slot == added->slot) {
                imp_reject(self, name, "'%s' is given twice", added->name);
            }
        }
    }
}

term_list imp_scan_fields(reader *self, const shape *fields, const char *owner, term_use use)
{
    term_list terms = {0};
    while (self->at->kind == TOKEN_NAME && (imp_at_field(self) || !token_is(self->at, "within"))) {
        read_field(self, fields, owner, (purpose){use, &terms});
        imp_read_if(self, ",");
    }
    return terms;
}

term_list imp_with_defaults(arena *memory, const type_def *type, term_list given)
{
    term_list all = {0};
    for (uint32_t i = 0; i < type->fields.slot_count; i++) {
        const slot_def *slot = &type->fields.slots[i];
        if (!kind_is_plain(slot->kind)) {
            continue;
        }
        term field = {.slot = i, .name = slot->name};
        field.value = slot->kind == KIND_STRING ? impel_string(slot->initial_string)
                                                : value_of_cell(slot->kind, slot->initial);
        for (size_t j = 0; j < given.count; j++) {
            field = given.items[j].slot == i ? given.items[j] : field;
        }
        APPEND(memory, &all, field);
    }
    return all;
}

static term_list read_result_value(reader *self, const type_ref *type)
{
    term_list values = {0};
    if (type->kind != KIND_WME) {
        read_value(self, type, (term){0}, (purpose){GIVEN, &values});
        return values;
    }
    const type_def *declared = &self->program->types[type->index];
    imp_read_symbol(self, declared->name);
    return imp_with_defaults(self->memory, declared,
                             read_fields_in_parentheses(self, declared, GIVEN));
}

void imp_read_result(reader *self, order *line)
{
    const act_def *act = line->calls.items[0].act;
    for (size_t i = 1; i < line->calls.count; i++) {
        const type_ref *other = &line->calls.items[i].act->result;
        if (other->kind != act->result.kind ||
            (other->kind != KIND_VOID && !same_name(other->name, act->result.name))) {
            imp_reject(self, self->at, "the results of these differ; name one of them");
        }
    }
    if (act->result.kind == KIND_VOID) {
        if (token_is(self->at, "result")) {
            imp_reject(self, self->at, "'%s' has no result", act->name);
        }
    } else if (imp_read_if(self, "result")) {
        line->terms = read_result_value(self, &act->result);
    } else {
        imp_reject_next(
            self, imp_format(self->memory, "'result' and a value of type %s", act->result.name));
    }
}

static void read_arguments(reader *self, call *overload, term_use use)
{
    self->conversions = 0;
    if (imp_read_if(self, "(")) {
        read_in_order(self, overload->name, overload->parameters, 0,
                      (purpose){use, &overload->arguments});
    } else if (use == GIVEN && overload->parameters->member_count > 0) {
        imp_reject_next(self, imp_format(self->memory, "the arguments of %s",
                                         signature_of(self, overload->name, overload->parameters)));
    }
    overload->conversions = self->conversions;
}

/* `trial` is a copy of the reader, whose mistakes nobody hears. */
static bool try_arguments(reader *trial, call *overload, term_use use)
{
    if (setjmp(trial->on_mistake)) {
        return false;
    }
    read_arguments(trial, overload, use);
    return true;
}

call_list imp_read_call(reader *self, call_list overloads, term_use use)
{
    if (overloads.count == 1) {
        read_arguments(self, &overloads.items[0], use);
        return overloads;
    }
    const token *first = self->at;
    call_list fitting = {0};
    text signatures = {.allocator = &self->memory->allocator};
    for (size_t i = 0; i < overloads.count; i++) {
        call overload = overloads.items[i];
        diagnostics unheard = {.scratch = self->memory};
        reader trial = *self;
        trial.at = first;
        trial.log = &unheard;
        if (try_arguments(&trial, &overload, use)) {
            APPEND(self->memory, &fitting, overload);
            self->at = trial.at;
        }
        imp_text_printf(&signatures, "%s%s", i ? ", " : "",
                        signature_of(self, overload.name, overload.parameters));
    }
    if (fitting.count == 0) {
        imp_reject(self, first, "the arguments fit none of %s", imp_text_string(&signatures));
    }
    return fitting;
}

term_list imp_read_given_arguments(reader *self, call_list overloads)
{
    call_list fitting = imp_read_call(self, overloads, GIVEN);
    const call *nearest = &fitting.items[0];
    for (size_t i = 1; i < fitting.count; i++) {
        nearest = fitting.items[i].conversions < nearest->conversions ? &fitting.items[i] : nearest;
    }
    return nearest->arguments;
}

term_list imp_read_event_fields(reader *self, const type_def *type)
{
    call in_order = {.name = type->name, .parameters = &type->fields};
    if (token_is(self->at, "(")) {
        read_arguments(self, &in_order, GIVEN);
        return in_order.arguments;
    }
    term_list given = {0};
    while (imp_at_field(self) || (self->at->kind == TOKEN_NAME && !token_is(self->at, "refused"))) {
        read_field(self, &type->fields, type->name, (purpose){GIVEN, &given});
        imp_read_if(self, ",");
    }
    return imp_with_defaults(self->memory, type, given);
}
