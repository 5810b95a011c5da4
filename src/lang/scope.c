/* What names mean. */
#include "lang/members.h"
#include "lang/reflection.h"

#include <inttypes.h>

size_t imp_open_scope(checker *c)
{
    size_t outer_start = c->scope_start;
    c->scope_start = c->in_scope.count;
    return outer_start;
}

void imp_close_scope(checker *c, size_t outer_start)
{
    while (c->in_scope.count > c->scope_start) {
        variable *leaving = c->in_scope.items[--c->in_scope.count];
        imp_names_remove(&c->visible, leaving);
        if (leaving->hidden) {
            file_by_name(c->scratch, &c->visible, leaving->hidden);
        }
    }
    c->scope_start = outer_start;
}

variable *imp_new_variable(checker *c, storage kind, const token *name, const data_type *type)
{
    variable *made = ARENA_NEW(c->scratch, variable);
    made->name = name ? name->text : "";
    made->where = name ? name->where : (location){0};
    made->type = type;
    made->storage = kind;
    return made;
}

/* With a dimension for each `[]` after the token, which may be NULL. */
static const data_type *with_dimensions(checker *c, const data_type *type, const token *after)
{
    uint32_t count = 0;
    for (const token *open = after ? after->next : NULL;
         open && token_is(open, "[") && token_is(open->next, "]"); open = open->next->next) {
        count++;
    }
    return count > 0 ? imp_array_of(c, type, count, after->where) : type;
}

variable *imp_variable_of(checker *c, storage kind, const variable_node *node)
{
    const data_type *type = with_dimensions(c, imp_resolve_type(c, node->type), node->name);
    variable *made = imp_new_variable(c, kind, node->name, type);
    made->where = node->name ? node->name->where : node->type->where;
    made->node = node;
    return made;
}

const char *imp_place_of(checker *c, location where, location seen_from)
{
    if (where.file == seen_from.file) {
        return imp_format(c->scratch, "on line %" PRIu32, where.line);
    }
    return imp_format(c->scratch, "at %s:%" PRIu32, c->program->files[where.file].path, where.line);
}

void imp_already_declared(checker *c, const token *name, location earlier)
{
    imp_error(c->log, name->where, "'%s' is already declared %s", name->text,
              imp_place_of(c, earlier, name->where));
}

/* As in Java, a local may not hide another local. */
void imp_declare(checker *c, variable *declared)
{
    variable *hidden = imp_names_find(&c->visible, declared->name);
    if (hidden) {
        if (hidden->position >= c->scope_start || hidden->storage == LOCAL_VARIABLE) {
            imp_already_declared(c, declared->node->name, hidden->where);
        }
        imp_names_remove(&c->visible, hidden);
    }
    declared->hidden = hidden;
    declared->position = c->in_scope.count;
    APPEND(c->scratch, &c->in_scope, declared);
    file_by_name(c->scratch, &c->visible, declared);
}

variable *imp_find_variable(checker *c, const char *name)
{
    variable *found = imp_names_find(&c->visible, name);
    while (found && found->is_pending) {
        found = found->hidden;
    }
    if (!found && c->function && c->within && c->within->record) {
        found = imp_find_field(&c->within->record->type, name);
    }
    found = found ? found : imp_find_constant(c->within, name);
    if (!found && c->entity_constants) {
        found = imp_names_find(c->entity_constants, name);
    }
    found = found ? found : imp_names_find(&c->constants, name);
    for (size_t i = 0; !found && i < c->opened.count; i++) {
        found = imp_find_constant(c->opened.items[i], name);
    }
    return found;
}

term *imp_this(checker *c, location where)
{
    variable *receiver = imp_names_find(&c->visible, "this");
    return receiver ? imp_read(c, receiver, where) : NULL;
}

bool imp_is_super(checker *c, const expr_node *node)
{
    return node && node->kind == EXPR_NAME && token_is(node->token, "super") &&
           !imp_find_variable(c, "super") && c->function && c->function->receiver &&
           c->function->receiver->parent;
}

static bool may_be_declared_unseen(const checker *c, const char *name)
{
    return c->log->file_missing || imp_in_doubt(c->log, name);
}

bool imp_will_be_declared(const checker *c, const char *name)
{
    for (size_t i = 0; c->entering && i < c->entering->variables.count; i++) {
        if (token_is(c->entering->variables.items[i].name, name)) {
            return true;
        }
    }
    return false;
}

void imp_unknown_variable(checker *c, const token *name, guess spelling)
{
    if (may_be_declared_unseen(c, name->text)) {
        return;
    }
    if (imp_names_find(&c->visible, name->text)) {
        imp_error(c->log, name->where, "'%s' is used before it is initialized", name->text);
    } else if (imp_will_be_declared(c, name->text)) {
        imp_error(c->log, name->where, "'%s' does not exist yet when the precondition is tested",
                  name->text);
    } else if (!c->in_test && imp_names_find(&c->test_locals, name->text)) {
        const variable *bound = imp_names_find(&c->test_locals, name->text);
        imp_error(
            c->log, name->where,
            "'%s' is local to the test %s; to use it outside, declare '%s %s;' in the behavior",
            name->text, imp_place_of(c, bound->where, name->where), bound->type->name, name->text);
    } else if (c->chart_code != NOT_IN_CHART && imp_names_find(&c->state_locals, name->text)) {
        imp_error(
            c->log, name->where,
            "'%s' is only for the steps of its state; to use it here, declare it in the behavior",
            name->text);
    } else {
        imp_guess_among(&spelling, &c->visible);
        imp_guess_among(&spelling, &c->constants);
        if (c->entity_constants) {
            imp_guess_among(&spelling, c->entity_constants);
        }
        for (const member_scope *scope = c->within; scope; scope = imp_inherited_scope(scope)) {
            imp_guess_among(&spelling, &scope->constants);
            if (scope->record && c->function) {
                imp_guess_among(&spelling, &scope->record->own_fields);
            }
        }
        imp_guess_among(&spelling, &c->classes);
        imp_guess_name(&spelling, "true");
        imp_guess_name(&spelling, "false");
        imp_guess_name(&spelling, "null");
        imp_error(c->log, name->where, "unknown %s '%s'%s",
                  c->entity || c->function ? "name" : "constant", name->text,
                  imp_did_you_mean(c->scratch, &spelling));
    }
}

const data_type *imp_find_type(checker *c, const char *name)
{
    const record *declared = imp_names_find(&c->types, name);
    const data_type *type = declared ? &declared->type : imp_built_in_type(name);
    return type ? type : imp_find_reflection_type(c, name);
}

/* What to write for a type from Java or C; NULL for any other. */
static const char *advice_for(const char *name)
{
    static const char collections[] = "write an array, or keep the items as WMEs";
    static const char builders[] = "join Strings with '+'";
    static const struct {
        const char *name, *advice;
    } known[] = {
        {"bool", "write 'boolean'"}, {"var", "only a local with a value can be a 'var'"},
        {"StringBuilder", builders}, {"StringBuffer", builders},
        {"Map", collections},        {"Set", collections},
        {"Hashtable", collections},  {"LinkedList", collections},
        {"ArrayList", collections},  {"Vector", collections},
        {"HashMap", collections},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (same_name(name, known[i].name)) {
            return known[i].advice;
        }
    }
    return NULL;
}

static const data_type *unknown_type(checker *c, guess spelling, location where)
{
    const char *name = spelling.written;
    if (!may_be_declared_unseen(c, name)) {
        imp_guess_among(&spelling, &c->types);
        imp_guess_reflection_type(&spelling);
        const char *advice = imp_names_find(&c->classes, name)
                                 ? "that class has only static members"
                                 : advice_for(name);
        imp_error(c->log, where, "unknown type '%s'%s%s", name, advice ? "; " : "",
                  advice ? advice : imp_did_you_mean(c->scratch, &spelling));
    }
    return imp_type(TYPE_INVALID);
}

const data_type *imp_resolve_type(checker *c, const token *name)
{
    const data_type *type = imp_find_type(c, name->text);
    if (type) {
        return with_dimensions(c, type, name);
    }
    guess spelling = {.written = name->text};
    imp_guess_built_in_type(&spelling);
    return unknown_type(c, spelling, name->where);
}

const data_type *imp_resolve_wme_type(checker *c, const char *name, location where)
{
    const data_type *type = imp_find_type(c, name);
    if (!type) {
        return unknown_type(c, (guess){.written = name}, where);
    }
    if (type->kind == KIND_WME && type->record) {
        return type;
    }
    imp_error(c->log, where, "'%s' is %s; name a declared WME type", name,
              type->kind == KIND_WME ? "too general here" : "not a WME");
    return imp_type(TYPE_INVALID);
}
