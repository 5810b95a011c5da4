/* Declaring functions, classes, and the constants and methods of types. What is declared again in
 * the same words is one thing, so that several files may each declare what they use. */
#include "lang/members.h"

const member_scope *imp_inherited_scope(const member_scope *self)
{
    const data_type *parent = self->record ? self->record->type.parent : NULL;
    return parent && parent->record ? &parent->record->members : NULL;
}

variable *imp_find_constant(const member_scope *scope, const char *name)
{
    variable *found = NULL;
    for (; scope && !found; scope = imp_inherited_scope(scope)) {
        found = imp_names_find(&scope->constants, name);
    }
    return found;
}

static member_scope *scope_called(const checker *c, const char *name)
{
    record *type = imp_names_find(&c->types, name);
    return type ? &type->members : imp_names_find(&c->classes, name);
}

const member_scope *imp_named_scope(checker *c, const expr_node *node)
{
    const expr_node *first = node;
    while (first->kind == EXPR_MEMBER) {
        first = first->subject;
    }
    const char *root = first->kind == EXPR_NAME ? first->token->text : NULL;
    if (!root || imp_find_variable(c, root) || (first != node && scope_called(c, root))) {
        return NULL;
    }
    return scope_called(c, node->token->text);
}

static bool is_repeat(const function *earlier, const function_node *node, const data_type *result)
{
    const function_node *first = earlier->node;
    if (earlier->overload->result != result || first->is_static != node->is_static) {
        return false;
    }
    if (first->is_registered && node->is_registered) {
        return same_name(binding_of(first), binding_of(node));
    }
    return imp_same_tokens(first->name, node->name, first->end, node->end);
}

static procedure *new_procedure(checker *c, const function *self)
{
    const char *name = self->node->name->text;
    procedure *made = ARENA_NEW(c->memory, procedure);
    const char *prefix = self->node->is_constructor ? "new " : "";
    bool is_member = self->owner->name && !self->node->is_constructor;
    made->name = imp_format(c->memory, "%s%s%s", is_member ? self->owner->name : prefix,
                            is_member ? "." : "", name);
    made->input_width =
        self->overload->parameters.width + (self->receiver ? self->receiver->width : 0);
    made->result_width = self->overload->result->width;
    return made;
}

static void declare_function(checker *c, const function_node *node, member_scope *owner,
                             const table *entity_constants)
{
    const data_type *receiver = owner->record && !node->is_static ? &owner->record->type : NULL;
    if (receiver && receiver->tag == TYPE_STRUCT && (node->is_constructor || !node->body)) {
        imp_error(c->log, node->name->where, "a struct cannot have %s",
                  node->body ? "a constructor; write a static method" : "an abstract method");
        return;
    }
    const data_type *result =
        node->result ? imp_resolve_type(c, node->result) : imp_type(TYPE_VOID);
    result = node->is_constructor && receiver ? receiver : result;
    layout parameters = imp_lay_out_parameters(c, &node->parameters, LOCAL_VARIABLE);
    overload *declared =
        imp_overload(c, node->is_constructor ? &owner->constructors : &owner->functions, node->name,
                     &parameters);
    if (declared->function) {
        if (!is_repeat(declared->function, node, result)) {
            imp_error(c->log, node->name->where, "%s is already declared %s", declared->signature,
                      imp_place_of(c, declared->function->node->name->where, node->name->where));
        }
        return;
    }
    function *made = declared->function = ARENA_NEW(c->scratch, function);
    declared->result = result;
    *made = (function){node, declared, owner, entity_constants, .receiver = receiver};
    made->procedure = node->is_registered ? NULL : new_procedure(c, made);
    APPEND(c->scratch, &owner->declared, made);
}

static void declare_constant(checker *c, const variable_node *node, member_scope *owner,
                             const table *entity_constants)
{
    const variable *earlier = imp_names_find(&owner->constants, node->name->text);
    const variable *field =
        owner->record ? imp_find_field(&owner->record->type, node->name->text) : NULL;
    if (field) {
        imp_already_declared(c, node->name, field->where);
    } else if (!earlier || !token_is(node->type, earlier->node->type->text) ||
               !imp_same_tokens(earlier->node->name, node->name, earlier->node->end, node->end)) {
        variable *made = imp_declare_constant(c, node, &owner->constants);
        made->entity_constants = entity_constants;
        made->within = owner;
    }
}

static void declare_in(checker *c, const member_nodes *nodes, member_scope *owner,
                       const table *entity_constants)
{
    for (size_t i = 0; i < nodes->constants.count; i++) {
        declare_constant(c, &nodes->constants.items[i], owner, entity_constants);
    }
    for (size_t i = 0; i < nodes->functions.count; i++) {
        const function_node *each = nodes->functions.items[i];
        declare_function(c, each, each->is_registered ? &c->top : owner, entity_constants);
    }
}

static void declare_classes(checker *c, const member_nodes *nodes, const table *entity_constants)
{
    for (size_t i = 0; i < nodes->classes.count; i++) {
        const class_node *each = nodes->classes.items[i];
        member_scope *scope = scope_called(c, each->name->text);
        if (!scope) {
            scope = ARENA_NEW(c->scratch, member_scope);
            scope->name = each->name->text;
            file_by_name(c->scratch, &c->classes, scope);
            APPEND(c->scratch, &c->shared_scopes, scope);
        }
        declare_in(c, &each->members, scope, entity_constants);
    }
}

static void open_classes(checker *c, const member_nodes *nodes, table *seen)
{
    for (size_t i = 0; i < nodes->opened.count; i++) {
        member_scope *scope = scope_called(c, nodes->opened.items[i]->text);
        if (scope && !imp_names_find(seen, scope->name)) {
            file_by_name(c->scratch, seen, scope);
            APPEND(c->scratch, &c->opened, scope);
        }
    }
}

static void override(checker *c, const function *method, function *inherited)
{
    const overload *own = method->overload;
    location where = method->node->name->where;
    const char *earlier = imp_place_of(c, inherited->node->name->where, where);
    if (!method->receiver != !inherited->receiver) {
        imp_error(c->log, where, "%s is %sstatic in %s, %s", own->signature,
                  method->receiver ? "" : "not ", inherited->owner->name, earlier);
    } else if (method->receiver && !imp_is_subtype(own->result, inherited->overload->result)) {
        imp_error(c->log, where, "%s must return %s, as it does in %s, %s", own->signature,
                  inherited->overload->result->name, inherited->owner->name, earlier);
    } else if (method->receiver) {
        procedure *overridden = inherited->procedure;
        APPEND(c->memory, &inherited->overrides,
               (struct override){method->owner->record->index, method->procedure});
        overridden->overrides = inherited->overrides.items;
        overridden->override_count++;
    }
}

static void link_method(checker *c, const function *method)
{
    bool overrides = false;
    for (const member_scope *scope = method->owner; (scope = imp_inherited_scope(scope));) {
        const overload *same =
            imp_names_find(&scope->functions.overloads, method->overload->signature);
        if (same) {
            overrides = true;
            override(c, method, same->function);
        }
    }
    const data_type *parent = method->owner->record->type.parent;
    const token *name = method->node->name;
    if (!overrides && imp_is_accessor(c, parent, name->text, method->node->parameters.count)) {
        imp_error(c->log, name->where,
                  "'%s' cannot override what %s only has by its field; declare it there too",
                  name->text, parent->name);
    }
}

/* Subtypes come after their supertypes, so from the last back the nearest override comes first. */
static void link_methods(checker *c)
{
    for (size_t i = c->wme_types.count; i-- > 0;) {
        const member_scope *scope = &c->wme_types.items[i]->members;
        for (size_t j = 0; j < scope->declared.count; j++) {
            if (!scope->declared.items[j]->node->is_constructor) {
                link_method(c, scope->declared.items[j]);
            }
        }
    }
}

/* They get their shapes later, when types have theirs. */
static void number_registered(checker *c)
{
    function_def *defs = ARENA_ARRAY(c->memory, function_def, c->top.declared.count);
    uint32_t count = 0;
    for (size_t i = 0; i < c->top.declared.count; i++) {
        function *each = c->top.declared.items[i];
        const function_node *node = each->node;
        if (node->is_registered) {
            defs[count] = (function_def){node->name->text, binding_of(node), node->name->where,
                                         .index = count};
            each->overload->act = &defs[count++];
        }
    }
    c->program->functions = defs;
    c->program->function_count = count;
}

void imp_declare_members(checker *c, const program_node *tree, entity_scope *scopes)
{
    APPEND(c->scratch, &c->shared_scopes, &c->top);
    for (size_t i = 0; i < c->records.count; i++) {
        record *each = c->records.items[i];
        member_scope *scope = each->repeats ? &each->repeats->members : &each->members;
        if (!each->repeats) {
            APPEND(c->scratch, &c->shared_scopes, scope);
        }
        declare_in(c, &each->node->members, scope, each->entity_constants);
    }
    declare_in(c, &tree->declared.members, &c->top, NULL);
    declare_classes(c, &tree->declared.members, NULL);
    for (size_t i = 0; i < tree->entities.count; i++) {
        const member_nodes *nodes = &tree->entities.items[i]->declared.members;
        declare_in(c, nodes, &scopes[i].members, &scopes[i].constants);
        declare_classes(c, nodes, &scopes[i].constants);
    }
    table opened = {0};
    open_classes(c, &tree->declared.members, &opened);
    for (size_t i = 0; i < tree->entities.count; i++) {
        open_classes(c, &tree->entities.items[i]->declared.members, &opened);
    }
    link_methods(c);
    number_registered(c);
}
