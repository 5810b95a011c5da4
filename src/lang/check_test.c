/* Tests. Each becomes a search, in which negations, counts and best matches are further searches.
 */
#include "lang/check_step.h"
#include "lang/plan_search.h"
#include "lang/reflection.h"

typedef struct test_checker {
    checker *c;
    test_role role;
    term *locals;        /* a sequence that declares all the test's own variables */
    variable_list bound; /* what the items so far have written, and is still in scope */
    int enclosures;      /* the searches around the item that keep their new names to themselves */
    bool in_clause;
} test_checker;

static void add_items(test_checker *t, const test_node *node, const token *memory, term *search);

static variable *new_binding(test_checker *t, const token *name, const data_type *type)
{
    checker *c = t->c;
    bool lasts = t->enclosures == 0;
    variable *made = imp_new_variable(c, lasts ? BEHAVIOR_VARIABLE : LOCAL_VARIABLE, name, type);
    if (lasts) {
        imp_lay_out(c, c->frame, made);
    } else {
        imp_declare_in(c, t->locals, made, NULL);
        if (!imp_names_find(&c->test_locals, made->name)) {
            file_by_name(c->scratch, &c->test_locals, made);
        }
    }
    imp_declare(c, made);
    return made;
}

static void bind(test_checker *t, const token *name, term *value, term *search)
{
    checker *c = t->c;
    variable *target = imp_find_variable(c, name->text);
    bool is_outer = target && (target->storage == ENTITY_VARIABLE || target->storage == CONSTANT);
    if (!target || (is_outer && imp_will_be_declared(c, name->text))) {
        target = new_binding(t, name, value->type);
    }
    term *place = imp_require_place(c, imp_read(c, target, name->where), name->where);
    imp_require_binding(c, name, value->type, place->type);
    imp_attach(c, search, imp_assign(c, place, value));
    APPEND(c->scratch, &t->bound, target);
}

void imp_require_binding(checker *c, const token *name, const data_type *bound,
                         const data_type *declared)
{
    if (!imp_is_subtype(bound, declared)) {
        imp_error(c->log, name->where, "'%s' is declared as %s, but is bound to a value of type %s",
                  name->text, declared->name, bound->name);
    }
}

/* As in the original, a name that is no field stands for a getter: `OnTree` for `getOnTree()`. */
static term *select_or_get(checker *c, term *wme, const token *name)
{
    term *got = imp_find_field(wme->type, name->text) ? NULL : imp_call_getter(c, wme, name);
    return got ? got : imp_select(c, wme, name);
}

/* The field of the match that a path leads to. */
static term *matched_field(checker *c, term *match, const token_list *path)
{
    term *wme = imp_read(c, match->variable, match->where);
    term *field = select_or_get(c, wme, path->items[0]);
    for (size_t i = 1; i < path->count; i++) {
        if (field->type->kind == KIND_WME) {
            imp_error(
                c->log, path->items[i]->where,
                "a pattern cannot look into another WME; bind '%s' and test it in a condition",
                path->items[i - 1]->text);
            return imp_invalid(c);
        }
        field = imp_select(c, field, path->items[i]);
    }
    if (field->kind != TERM_FIELD) {
        return field;
    }
    field->op = OP_MATCH_FIELD;
    for (uint32_t i = 0; i < field->type->width; i++) {
        match->pattern.reads |= slot_bit(field->slot + i);
    }
    return field;
}

static void check_event_pattern(const test_checker *t, const token *name, const token *memory)
{
    if (t->role == PRECONDITION || t->role == IF_TEST) {
        imp_error(t->c->log, name->where,
                  "'%s' is an event, which %s would never see; wait for it with a 'success_test'",
                  name->text, t->role == IF_TEST ? "an 'if'" : "a precondition");
    } else if (memory) {
        imp_error(t->c->log, name->where,
                  "'%s' is an event, and events are never in a named memory", name->text);
    }
}

static term *add_match(test_checker *t, const token *name, const token *memory, term *search)
{
    checker *c = t->c;
    const data_type *type = imp_resolve_wme_type(c, name->text, name->where);
    if (type->tag == TYPE_EVENT) {
        check_event_pattern(t, name, memory);
    } else if (type->tag == TYPE_WME && !memory) {
        APPEND(c->scratch, &c->own_memory_patterns, (own_pattern){type->record, name->where});
    }
    term *match = imp_statement(c, TERM_MATCH, name->where);
    match->variable = imp_new_variable(c, LOCAL_VARIABLE, NULL, type);
    match->pattern.type = type->record ? type->record->index : NO_INDEX;
    match->pattern.memory = imp_memory_index(c, memory);
    imp_attach(c, search, match);
    return match;
}

static void add_field_test(test_checker *t, const field_test_node *test, term *field, term *search)
{
    checker *c = t->c;
    if (test->binding) {
        bind(t, test->binding, field, search);
    } else {
        term *value = imp_check_value(c, test->value);
        imp_attach(c, search, imp_binary(c, test->symbol->text, test->symbol->where, field, value));
    }
}

/* Only `==` and `!=` can hold of a step that lacks the property. */
static void add_property_test(test_checker *t, const field_test_node *test, const record *property,
                              term *match, term *search)
{
    checker *c = t->c;
    term *owner = imp_read(c, match->variable, test->symbol->where);
    bool allows_none =
        test->path.count == 1 && (token_is(test->symbol, "==") || token_is(test->symbol, "!="));
    term *value = allows_none ? imp_get_property(c, owner, property)
                              : imp_match_property(c, owner, property, t->locals, search);
    for (size_t i = 1; i < test->path.count; i++) {
        value = imp_select(c, value, test->path.items[i]);
    }
    add_field_test(t, test, value, search);
}

static void add_pattern(test_checker *t, const item_node *item, const token *memory, term *search)
{
    checker *c = t->c;
    term *match = add_match(t, item->name, memory, search);
    if (item->binding) {
        bind(t, item->binding, imp_read(c, match->variable, match->where), search);
    }
    for (size_t i = 0; i < item->field_tests.count; i++) {
        const field_test_node *each = &item->field_tests.items[i];
        const record *property =
            imp_property_of(c, match->variable->type, each->path.items[0]->text);
        if (property) {
            add_property_test(t, each, property, match, search);
        } else {
            add_field_test(t, each, matched_field(c, match, &each->path), search);
        }
    }
}

/* `(Name)` and `(package.Name)` are patterns if the name is a type's. */
static void add_condition(test_checker *t, const expr_node *node, const token *memory, term *search)
{
    checker *c = t->c;
    const expr_node *first = node;
    while (first->kind == EXPR_MEMBER) {
        first = first->subject;
    }
    bool is_name = first->kind == EXPR_NAME;
    bool is_variable = is_name && imp_find_variable(c, first->token->text);
    if (is_name && (first == node || !is_variable) && imp_find_type(c, node->token->text)) {
        (void)add_match(t, node->token, memory, search);
    } else if (is_name && first == node && !is_variable) {
        guess spelling = {.written = node->token->text};
        if (!imp_enough_errors(c->log)) {
            imp_guess_among(&spelling, &c->types);
        }
        imp_unknown_variable(c, node->token, spelling);
    } else {
        imp_attach(c, search, imp_check_condition(c, node));
    }
}

/* A search whose new names end with it. */
static term *enclosed_search(test_checker *t, const test_node *node, const token *memory,
                             type_tag type)
{
    term *search = imp_term(t->c, TERM_SEARCH, imp_type(type), node->where);
    size_t outer = imp_open_scope(t->c);
    size_t bound_outside = t->bound.count;
    t->enclosures++;
    add_items(t, node, memory, search);
    t->enclosures--;
    t->bound.count = bound_outside;
    imp_close_scope(t->c, outer);
    return search;
}

static term *assign_number(checker *c, term *place, int value)
{
    return imp_assign(c, place, imp_constant(c, place->type, int_cell(value), place->where));
}

static void add_count(test_checker *t, const item_node *item, const token *memory, term *search)
{
    checker *c = t->c;
    term *count = imp_temporary(c, t->locals, imp_type(TYPE_INT), NULL);
    term *one = imp_constant(c, count->type, int_cell(1), count->where);
    term *counting = enclosed_search(t, item->group, memory, TYPE_VOID);
    imp_attach(c, counting, imp_assign(c, count, imp_binary(c, "+", count->where, count, one)));
    imp_attach(c, search, assign_number(c, count, 0));
    imp_attach(c, search, counting);
    bind(t, item->binding, count, search);
}

/* Whether a score beats the best so far. Any number beats NaN. */
static term *is_better(checker *c, const token *aim, term *score, term *best, term *found)
{
    term *better = imp_term_of(c, TERM_ANY, found->type, imp_not(c, found), NULL);
    bool least = token_is(aim, "minimize");
    imp_attach(c, better, imp_binary(c, least ? "<" : ">", aim->where, score, best));
    if (is_real(score->type)) {
        term *best_is_nan = imp_binary(c, "!=", aim->where, best, best);
        term *score_is_number = imp_binary(c, "==", aim->where, score, score);
        imp_attach(c, better, imp_term_of(c, TERM_ALL, found->type, best_is_nan, score_is_number));
    }
    return better;
}

/* Takes the items from `first_item` on out of the search, to go through all their matches. The
 * bindings of the best are saved as it is found, and put back at the end. */
static void add_best(test_checker *t, const item_node *item, size_t first_item, size_t first_bound,
                     term *search)
{
    checker *c = t->c;
    term *value = imp_check_value(c, item->value);
    if (!is_number(value->type)) {
        if (!is_invalid(value->type)) {
            imp_error(c->log, item->value->start, "'%s' needs a number, not %s", item->name->text,
                      value->type->name);
        }
        return;
    }
    term *all = imp_statement(c, TERM_SEARCH, item->name->where);
    for (size_t i = first_item; i < search->operands.count; i++) {
        imp_attach(c, all, search->operands.items[i]);
    }
    search->operands.count = first_item;

    term *found = imp_temporary(c, t->locals, imp_type(TYPE_BOOLEAN), NULL);
    term *score = imp_temporary(c, t->locals, value->type, NULL);
    term *best = imp_temporary(c, t->locals, value->type, NULL);
    imp_attach(c, all, imp_assign(c, score, value));
    imp_attach(c, all, is_better(c, item->name, score, best, found));
    imp_attach(c, all, assign_number(c, found, true));
    imp_attach(c, all, imp_assign(c, best, score));
    term *restore = imp_statement(c, TERM_SEQUENCE, all->where);
    for (size_t i = first_bound; i < t->bound.count; i++) {
        term *binding = imp_read(c, t->bound.items[i], all->where);
        term *saved = imp_temporary(c, t->locals, binding->type, NULL);
        imp_attach(c, all, imp_assign(c, saved, binding));
        imp_attach(c, restore, imp_assign(c, binding, saved));
    }
    imp_attach(c, search, assign_number(c, found, false));
    imp_attach(c, search, all);
    imp_attach(c, search, found);
    imp_attach(c, search, restore);
}

static void add_item(test_checker *t, const item_node *item, const token *memory, term *search)
{
    if (item->kind == ITEM_PATTERN) {
        add_pattern(t, item, memory, search);
    } else if (item->kind == ITEM_CONDITION) {
        add_condition(t, item->value, memory, search);
    } else if (item->kind == ITEM_COUNT) {
        add_count(t, item, memory, search);
    } else {
        imp_attach(t->c, search,
                   imp_not(t->c, enclosed_search(t, item->group, memory, TYPE_BOOLEAN)));
    }
}

const char *imp_source_between(checker *c, const token *first, const token *last)
{
    text source = {.allocator = &c->scratch->allocator};
    for (const token *each = first; each != last; each = each->next) {
        bool touches = imp_compare_locations(imp_end_of(each), each->next->where) == 0;
        imp_text_printf(&source, "%s%s", each->text, touches ? "" : " ");
    }
    imp_text_printf(&source, "%s", last->text);
    return imp_text_string(&source);
}

/* An item between the marks by which an explanation knows it. */
static void add_clause(test_checker *t, const item_node *item, const token *memory, term *search)
{
    checker *c = t->c;
    term *mark = imp_statement(c, TERM_CLAUSE, item->first->where);
    mark->string = string_of(imp_source_between(c, item->first, item->last));
    imp_attach(c, search, mark);
    size_t known_before = c->in_scope.count;
    c->reads.count = 0;
    t->in_clause = true;
    add_item(t, item, memory, search);
    t->in_clause = false;
    for (size_t i = 0; i < c->reads.count; i++) {
        variable *read = c->reads.items[i];
        if (read->position < known_before && read->last_clause != mark) {
            read->last_clause = mark;
            imp_attach(c, mark, imp_read(c, read, mark->where));
        }
    }
    imp_attach(c, search, imp_statement(c, TERM_CLAUSE_END, mark->where));
}

static void add_items(test_checker *t, const test_node *node, const token *memory, term *search)
{
    size_t first_item = search->operands.count;
    size_t first_bound = t->bound.count;
    memory = node->memory ? node->memory : memory;
    for (size_t i = 0; i < node->items.count; i++) {
        const item_node *item = node->items.items[i];
        if (item->kind == ITEM_GROUP) {
            add_items(t, item->group, memory, search);
        } else if (item->kind == ITEM_BEST) {
            add_best(t, item, first_item, first_bound, search);
        } else if (t->in_clause) {
            add_item(t, item, memory, search);
        } else {
            add_clause(t, item, memory, search);
        }
    }
}

term *imp_check_test(checker *c, const test_node *node, test_role role)
{
    test_checker t = {.c = c, .role = role, .locals = imp_statement(c, TERM_SEQUENCE, node->where)};
    term *search;
    c->in_test = true;
    if (role == SUCCESS_TEST || role == IF_TEST) {
        search = enclosed_search(&t, node, NULL, TYPE_BOOLEAN);
    } else {
        search = imp_term(c, TERM_SEARCH, imp_type(TYPE_BOOLEAN), node->where);
        add_items(&t, node, NULL, search);
    }
    c->in_test = false;
    if (c->log->errors.count == 0) {
        imp_plan_search(c, search, role == SUCCESS_TEST);
    }
    return imp_yield(c, t.locals, search);
}
