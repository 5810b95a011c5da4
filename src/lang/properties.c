/* Properties. A world's programs share the type of steps, so it cannot have a field for each. It
 * has a list of holders instead, which the code that is made here searches by their types. */
#include "lang/reflection.h"

typedef struct named_property {
    const char *name;
    location where;
    const record *holder;
} named_property;

static bool is_built_in_field(checker *c, const char *name)
{
    for (size_t i = 0; i < c->wme_types.count; i++) {
        const data_type *type = &c->wme_types.items[i]->type;
        if (imp_is_reflection_of(type, "StepWME") && imp_find_field(type, name)) {
            return true;
        }
    }
    return false;
}

void imp_declare_properties(checker *c, const variable_node_list *nodes, table *into)
{
    for (size_t i = 0; i < nodes->count; i++) {
        const token *name = nodes->items[i].name;
        const named_property *earlier = imp_names_find(into, name->text);
        if (is_invalid(imp_need_reflection_type(c, "StepWME", name->where))) {
            imp_doubt(c->log, name->text);
        } else if (earlier) {
            imp_already_declared(c, name, earlier->where);
        } else {
            if (is_built_in_field(c, name->text)) {
                imp_error(c->log, name->where, "steps already have a field '%s'", name->text);
            }
            named_property *made = ARENA_NEW(c->scratch, named_property);
            *made = (named_property){name->text, name->where,
                                     imp_declare_property_type(c, &nodes->items[i])};
            file_by_name(c->scratch, into, made);
        }
    }
}

static const record *find_property(const checker *c, const char *name)
{
    const named_property *found = c->entity ? imp_names_find(&c->entity->properties, name) : NULL;
    return found ? found->holder : NULL;
}

const record *imp_property_of(const checker *c, const data_type *type, const char *name)
{
    bool can_have_it = imp_find_field(type, FIRST_PROPERTY) && !imp_find_field(type, name);
    return can_have_it ? find_property(c, name) : NULL;
}

const record *imp_resolve_property(checker *c, const char *name, location where)
{
    const record *found = find_property(c, name);
    if (found || imp_in_doubt(c->log, name)) {
        return found;
    }
    guess spelling = {.written = name};
    if (c->entity) {
        imp_guess_among(&spelling, &c->entity->properties);
    }
    imp_error(
        c->log, where, "unknown property '%s'%s", name,
        spelling.nearest
            ? imp_did_you_mean(c->scratch, &spelling)
            : imp_format(c->scratch, "; declare it in the entity: 'property TYPE %s;'", name));
    return NULL;
}

static term *field_of(checker *c, term *owner, const char *name)
{
    return imp_field(c, owner, imp_find_field(owner->type, name), owner->where);
}

static variable *value_field(const record *property)
{
    return property->fields.members.items[property->fields.members.count - 1];
}

static term *value_of(checker *c, term *holder)
{
    return imp_field(c, holder, value_field(holder->type->record), holder->where);
}

static term *zero_like(checker *c, const term *model)
{
    return imp_constant(c, model->type, int_cell(0), model->where);
}

static term *is_null(checker *c, term *holder)
{
    return imp_comparison(c, OP_JUMP_EQUAL, false, holder, zero_like(c, holder));
}

static term *either(checker *c, term *a, term *b)
{
    return imp_term_of(c, TERM_ANY, a->type, a, b);
}

static term *choose(checker *c, term *condition, term *then, term *otherwise)
{
    term *choice = imp_term_of(c, TERM_CHOICE, then->type, condition, then);
    imp_attach(c, choice, otherwise);
    return choice;
}

/* Adds the search to a sequence. Returns a variable that then has the holder, or null. */
static term *find_holder(checker *c, term *sequence, term *owner, const record *property)
{
    term *first = field_of(c, owner, FIRST_PROPERTY);
    term *each = imp_temporary(c, sequence, first->type, first);
    term *is_it = imp_term_of(c, TERM_INSTRUCTION, imp_type(TYPE_BOOLEAN), each, NULL);
    is_it->op = OP_INSTANCE_OF;
    is_it->index = property->index;
    term *leave = imp_statement(c, TERM_BREAK, owner->where);
    term *body = choose(c, either(c, is_null(c, each), is_it), leave, NULL);
    term *tail = imp_assign(c, each, field_of(c, each, "next"));
    imp_attach(c, sequence, imp_term_of(c, TERM_LOOP, body->type, body, tail));
    return imp_retype(c, each, &property->type);
}

/* Null if the owner lacks the property. */
static term *holder_of(checker *c, term *owner, const record *property)
{
    term *sequence = imp_statement(c, TERM_SEQUENCE, owner->where);
    term *holder = find_holder(c, sequence, owner, property);
    term *lacks = either(c, is_null(c, holder), imp_not(c, field_of(c, holder, "isSet")));
    return imp_yield(c, sequence, choose(c, lacks, zero_like(c, holder), holder));
}

/* It is a sequence that begins by finding the holder, and whose `variable` is the value's field.
 * Reading a value that cannot be null faults if there is no holder, as unboxing does in Java. */
term *imp_get_property(checker *c, term *owner, const record *property)
{
    term *sequence = imp_statement(c, TERM_SEQUENCE, owner->where);
    term *holder = imp_temporary(c, sequence, &property->type, holder_of(c, owner, property));
    term *value = value_of(c, holder);
    sequence->variable = value->variable;
    if (is_nullable(value->type)) {
        value = choose(c, is_null(c, holder), zero_like(c, value), value);
    }
    return imp_yield(c, sequence, value);
}

/* What gives the holder of a value from imp_get_property; NULL for any other value. */
static term *holder_behind(const term *value)
{
    bool is_property = value->kind == TERM_SEQUENCE && value->variable;
    return is_property ? operand_of(operand_of(value, 0), 0) : NULL;
}

term *imp_compare_property(checker *c, const char *symbol, location where, term *left, term *right)
{
    bool is_equality = same_name(symbol, "==");
    term *property = holder_behind(left) ? left : right;
    term *other = property == left ? right : left;
    term *source = holder_behind(property);
    if (!source || (!is_equality && !same_name(symbol, "!="))) {
        return NULL;
    }
    term *equal;
    if (other->type->tag == TYPE_NULL) {
        equal = is_null(c, source);
    } else if (is_nullable(property->type)) {
        return NULL;
    } else {
        term *sequence = imp_statement(c, TERM_SEQUENCE, where);
        term *holder = imp_temporary(c, sequence, source->type, source);
        term *value = imp_convert(c, value_of(c, holder), property->type);
        term *same = imp_binary(c, "==", where, value, other);
        equal =
            imp_yield(c, sequence,
                      imp_term_of(c, TERM_ALL, same->type, imp_not(c, is_null(c, holder)), same));
    }
    return is_equality || is_invalid(equal->type) ? equal : imp_not(c, equal);
}

/* What `make` gives for the property's value, or else null. */
static term *unless_missing(checker *c, term *value, term *(*make)(checker *, term *))
{
    term *source = holder_behind(value);
    if (!source) {
        return NULL;
    }
    term *sequence = imp_statement(c, TERM_SEQUENCE, value->where);
    term *holder = imp_temporary(c, sequence, source->type, source);
    term *present = make(c, imp_convert(c, value_of(c, holder), value->type));
    return imp_yield(c, sequence, choose(c, is_null(c, holder), zero_like(c, present), present));
}

static term *as_text(checker *c, term *value)
{
    return imp_join_texts(c, &value, 1);
}

static term *as_object(checker *c, term *value)
{
    return imp_convert(c, value, imp_type(TYPE_OBJECT));
}

term *imp_property_text(checker *c, term *value)
{
    return unless_missing(c, value, as_text);
}

term *imp_property_object(checker *c, term *value)
{
    return unless_missing(c, value, as_object);
}

static term *mark_as_set(checker *c, term *holder, bool is_set)
{
    term *flag = field_of(c, holder, "isSet");
    return imp_assign(c, flag, imp_constant(c, flag->type, int_cell(is_set), flag->where));
}

term *imp_set_property(checker *c, term *owner, const record *property, term *value, location where)
{
    const data_type *type = value_field(property)->type;
    term *sequence = imp_statement(c, TERM_SEQUENCE, where);
    owner = imp_temporary(c, sequence, owner->type, owner);
    value = imp_temporary(c, sequence, type, imp_coerce(c, value, type, where));
    term *holder = find_holder(c, sequence, owner, property);

    term *first = field_of(c, owner, FIRST_PROPERTY);
    term *fresh = imp_term(c, TERM_NEW, &property->type, where);
    fresh->index = property->index;
    term *insertion = imp_statement(c, TERM_SEQUENCE, where);
    imp_attach(c, insertion, imp_assign(c, holder, fresh));
    imp_attach(c, insertion, imp_assign(c, field_of(c, holder, "next"), first));
    imp_attach(c, insertion, imp_assign(c, first, holder));

    imp_attach(c, sequence, choose(c, is_null(c, holder), insertion, NULL));
    imp_attach(c, sequence, imp_assign(c, value_of(c, holder), value));
    imp_attach(c, sequence, mark_as_set(c, holder, true));
    return sequence;
}

term *imp_delete_property(checker *c, term *owner, const record *property)
{
    term *sequence = imp_statement(c, TERM_SEQUENCE, owner->where);
    term *holder = find_holder(c, sequence, owner, property);
    term *has_one = imp_not(c, is_null(c, holder));
    imp_attach(c, sequence, choose(c, has_one, mark_as_set(c, holder, false), NULL));
    return sequence;
}

term *imp_match_property(checker *c, term *owner, const record *property, term *locals,
                         term *search)
{
    term *holder = imp_temporary(c, locals, &property->type, NULL);
    imp_attach(c, search, imp_assign(c, holder, holder_of(c, owner, property)));
    imp_attach(c, search, imp_not(c, is_null(c, holder)));
    return value_of(c, holder);
}

const routine *imp_check_step_properties(checker *c, const step_node *node)
{
    if (node->properties.count == 0) {
        return NULL;
    }
    term *sequence = imp_statement(c, TERM_SEQUENCE, node->where);
    term *step =
        imp_temporary(c, sequence, imp_need_reflection_type(c, "StepWME", node->where), NULL);
    for (size_t i = 0; i < node->properties.count; i++) {
        const property_node *each = &node->properties.items[i];
        const record *property = imp_resolve_property(c, each->name->text, each->name->where);
        term *value = imp_check_value(c, each->value);
        if (property) {
            term *single = value_field(property)->type->tag == TYPE_FLOAT
                               ? imp_as_float_literal(c, each->value)
                               : NULL;
            imp_attach(
                c, sequence,
                imp_set_property(c, step, property, single ? single : value, each->value->start));
        }
    }
    return imp_emit_statements(&c->emitter, sequence);
}
