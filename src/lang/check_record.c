/* The declarations of structs, WME types and events. */
#include "lang/checker.h"

#include "base/limits.h"
#include "lang/reflection.h"

static const char *sort_of(type_tag tag)
{
    if (tag == TYPE_STRUCT) {
        return "a struct";
    }
    return tag == TYPE_EVENT ? "an event" : "a WME type";
}

record *imp_declare_record(checker *c, const record_node *node, const table *entity_constants)
{
    const data_type *built_in = imp_built_in_type(node->name->text);
    if (built_in && (built_in->tag == TYPE_STRING || built_in->tag == TYPE_AGENT ||
                     built_in->tag == TYPE_MEMORY || built_in->tag == TYPE_WME)) {
        imp_error(c->log, node->name->where, "'%s' is the name of a built-in type", built_in->name);
        return NULL;
    }
    record *made = ARENA_NEW(c->scratch, record);
    bool is_struct = node->tag == TYPE_STRUCT;
    made->type = (data_type){.name = node->name->text,
                             .tag = node->tag,
                             .kind = is_struct ? KIND_STRUCT : KIND_WME,
                             .width = 1,
                             .parent = is_struct ? NULL : imp_type(node->tag),
                             .record = made};
    made->node = node;
    made->members = (member_scope){.name = made->type.name, .record = made};
    made->entity_constants = entity_constants;
    made->damaged = node->damaged;
    made->fields.owner = "this type";
    made->repeats = imp_names_find(&c->types, made->type.name);
    if (!made->repeats) {
        file_by_name(c->scratch, &c->types, made);
    }
    APPEND(c->scratch, &c->records, made);
    return made;
}

variable *imp_find_field(const data_type *type, const char *name)
{
    for (; type && type->record; type = type->parent) {
        variable *field = imp_names_find(&type->record->own_fields, name);
        if (field) {
            return field;
        }
    }
    return NULL;
}

static void resolve(checker *c, record *self, uint32_t depth);

/* Resolves the supertype of `self`, or a struct within it. `depth` counts the like that wait. */
static bool build_on(checker *c, record *self, record *base, location where, uint32_t depth)
{
    const char *verb = self->type.tag == TYPE_STRUCT ? "contain" : "extend";
    if (base->progress == UNDER_WAY) {
        imp_error(c->log, where, "'%s' would %s itself", self->type.name, verb);
        return false;
    }
    if (depth < LIMIT_TYPE_DEPTH) {
        resolve(c, base, depth + 1);
    }
    if (base->progress != DONE || base->depth == LIMIT_TYPE_DEPTH) {
        imp_error(c->log, where, "types %s each other too deeply (the limit is %d)", verb,
                  LIMIT_TYPE_DEPTH);
        return false;
    }
    self->depth = base->depth + 1 > self->depth ? base->depth + 1 : self->depth;
    return true;
}

static bool inherit(checker *c, record *self, const token *name, uint32_t depth)
{
    type_tag tag = self->type.tag;
    const data_type *parent = imp_resolve_type(c, name);
    if (tag == TYPE_STRUCT) {
        imp_error(c->log, name->where, "a struct cannot extend a type; give it a member instead");
        return false;
    }
    if (parent->tag != tag) {
        if (!is_invalid(parent)) {
            imp_error(c->log, name->where, "%s can only extend %s, which '%s' is not", sort_of(tag),
                      sort_of(tag), parent->name);
        }
        return false;
    }
    if (is_reflection(parent) && !self->node->is_built_in) {
        imp_error(c->log, name->where, "'%s' is built in, and cannot be extended", parent->name);
        return false;
    }
    record *base = parent->record;
    if (!base || !build_on(c, self, base, name->where, depth)) {
        return !base;
    }
    self->type.parent = parent;
    self->damaged |= base->damaged;
    self->key = base->key;
    self->fields = base->fields;
    self->fields.members.items = KEEP(c->scratch, &base->fields.members);
    self->fields.members.capacity = self->first_own_field = base->fields.members.count;
    return true;
}

static void set_key(checker *c, record *self, variable *field)
{
    type_tag tag = field->type->tag;
    if (self->type.tag != TYPE_WME) {
        imp_error(c->log, field->where, "%s cannot have a key", sort_of(self->type.tag));
    } else if (self->key) {
        imp_error(c->log, field->where, "'%s' already has the key '%s'", self->type.name,
                  self->key->name);
    } else if (tag == TYPE_INT || tag == TYPE_LONG || tag == TYPE_STRING || tag == TYPE_HANDLE ||
               tag == TYPE_AGENT || tag == TYPE_INVALID) {
        self->key = field;
    } else {
        imp_error(c->log, field->node->type->where,
                  "a key must be an int, a long, a String, a handle or a BehavingEntity");
    }
}

static bool can_hold(checker *c, record *self, const variable *field, uint32_t depth)
{
    const data_type *type = field->type;
    location where = field->node->type->where;
    if (self->type.tag != TYPE_WME && !is_plain_or_struct(type)) {
        imp_error(c->log, where, "%s cannot hold a reference to %s", sort_of(self->type.tag),
                  type->name);
        return false;
    }
    if (type->tag != TYPE_STRUCT) {
        return true;
    }
    if (self->type.tag == TYPE_STRUCT) {
        return build_on(c, self, type->record, where, depth);
    }
    resolve(c, type->record, 0);
    return true;
}

static void add_field(checker *c, record *self, const variable_node *node, uint32_t depth)
{
    variable *field = imp_variable_of(c, FIELD, node);
    field->entity_constants = self->entity_constants;
    field->within = &(self->repeats ? self->repeats : self)->members;
    const variable *earlier = imp_find_field(&self->type, field->name);
    if (earlier) {
        imp_already_declared(c, node->name, earlier->where);
        self->damaged = true;
        return;
    }
    if (!can_hold(c, self, field, depth)) {
        field->type = imp_type(TYPE_INVALID);
    }
    if (node->value && self->type.tag == TYPE_STRUCT) {
        imp_error(c->log, node->value->start,
                  "a struct's members start at zero, and take no initializer");
    }
    if (node->is_key) {
        set_key(c, self, field);
    }
    imp_lay_out(c, &self->fields, field);
    self->damaged |= self->fields.is_full;
    file_by_name(c->scratch, &self->own_fields, field);
}

static void resolve(checker *c, record *self, uint32_t depth)
{
    if (self->progress != NOT_BEGUN) {
        return;
    }
    self->progress = UNDER_WAY;
    const record_node *node = self->node;
    c->log->latest = node->name->where;
    if (node->parent && !inherit(c, self, node->parent, depth)) {
        self->damaged = true;
    }
    for (size_t i = 0; i < node->fields.count; i++) {
        add_field(c, self, &node->fields.items[i], depth);
    }
    self->progress = DONE;
    bool is_struct = node->tag == TYPE_STRUCT;
    self->type.width = is_struct ? self->fields.width : 1;
    if (!self->repeats) {
        record_list *numbered = is_struct ? &c->structs : &c->wme_types;
        self->index = (uint32_t)numbered->count;
        APPEND(c->scratch, numbered, self);
    }
}

void imp_resolve_record(checker *c, record *self)
{
    resolve(c, self, 0);
}

void imp_resolve_records(checker *c)
{
    for (size_t i = 0; i < c->records.count; i++) {
        resolve(c, c->records.items[i], 0);
    }
}

/* Checks the initializers and the lifetime. Its supertype's have been. */
static void evaluate(checker *c, record *self)
{
    for (size_t i = self->first_own_field; i < self->fields.members.count; i++) {
        variable *field = self->fields.members.items[i];
        (void)imp_initial_value(c, field, field->where);
    }
    const data_type *parent = self->type.parent;
    self->lifetime = parent && parent->record ? parent->record->lifetime : 0;
    const expr_node *lifetime = self->node->lifetime;
    c->entity_constants = self->entity_constants;
    if (lifetime && self->type.tag != TYPE_WME) {
        imp_error(c->log, lifetime->start, "%s cannot have a lifetime", sort_of(self->type.tag));
    } else if (lifetime &&
               imp_check_integer(c, lifetime, TYPE_LONG, "a lifetime", &self->lifetime) &&
               self->lifetime <= 0) {
        imp_error(c->log, lifetime->start, "a lifetime must be at least 1ms");
    }
}

bool imp_same_tokens(const token *a, const token *b, const token *a_end, const token *b_end)
{
    for (; a != a_end && b != b_end && token_is(a, b->text); a = a->next) {
        b = b->next;
    }
    return a == a_end && b == b_end;
}

/* Constants are compared by value, and other initializers by their text. */
static bool same_initializer(const variable *a, const variable *b)
{
    if (!a->initial || !b->initial) {
        return a->initial == b->initial;
    }
    if (is_constant(a->initial) && is_constant(b->initial)) {
        return a->initial->value.bits == b->initial->value.bits &&
               same_string(a->initial->string, b->initial->string);
    }
    return imp_same_tokens(a->node->name, b->node->name, a->node->end, b->node->end);
}

static bool same_field(const variable *a, const variable *b)
{
    return same_name(a->name, b->name) && a->node->is_key == b->node->is_key &&
           (a->type == b->type || is_invalid(a->type) || is_invalid(b->type)) &&
           same_initializer(a, b);
}

/* NULL if the two are alike. */
static const char *difference(checker *c, const record *a, const record *b)
{
    if (a->type.tag != b->type.tag) {
        return imp_format(c->scratch, "as %s", sort_of(b->type.tag));
    }
    if (a->type.parent != b->type.parent) {
        return "with another supertype";
    }
    if (a->lifetime != b->lifetime) {
        return "with another lifetime";
    }
    bool same = a->fields.members.count == b->fields.members.count;
    for (size_t i = a->first_own_field; same && i < a->fields.members.count; i++) {
        same = same_field(a->fields.members.items[i], b->fields.members.items[i]);
    }
    return same ? NULL : "with other fields";
}

static void check_repeat(checker *c, record *self)
{
    record *first = self->repeats;
    evaluate(c, self);
    const char *how = self->damaged || first->damaged ? NULL : difference(c, self, first);
    if (how) {
        location where = self->node->name->where;
        imp_error(c->log, where, "'%s' is already declared %s, %s", self->type.name,
                  imp_place_of(c, first->node->name->where, where), how);
        first->damaged = true;
    }
}

static type_def define_type(const record *self)
{
    const record *parent = self->type.parent->record;
    return (type_def){.name = self->type.name,
                      .where = self->node->name->where,
                      .parent = parent ? parent->index : NO_INDEX,
                      .fields = self->shape,
                      .struct_size = self->size,
                      .key = self->key ? self->key->slot : NO_INDEX,
                      .lifetime = self->lifetime,
                      .is_event = self->type.tag == TYPE_EVENT};
}

void imp_define_types(checker *c)
{
    type_def *types = ARENA_ARRAY(c->memory, type_def, c->wme_types.count);
    for (size_t i = 0; i < c->wme_types.count; i++) {
        types[i] = define_type(c->wme_types.items[i]);
    }
    c->program->types = types;
    c->program->type_count = (uint32_t)c->wme_types.count;
}

void imp_finish_records(checker *c)
{
    struct_def *structs = ARENA_ARRAY(c->memory, struct_def, c->structs.count);
    for (size_t i = 0; i < c->structs.count; i++) {
        record *each = c->structs.items[i];
        evaluate(c, each);
        imp_shape_record(c, each);
        structs[i] = (struct_def){each->type.name, each->shape};
    }
    for (size_t i = 0; i < c->wme_types.count; i++) {
        record *each = c->wme_types.items[i];
        evaluate(c, each);
        imp_shape_record(c, each);
    }
    for (size_t i = 0; i < c->records.count; i++) {
        if (c->records.items[i]->repeats) {
            check_repeat(c, c->records.items[i]);
        }
    }
    c->program->structs = structs;
    c->program->struct_count = (uint32_t)c->structs.count;
}
