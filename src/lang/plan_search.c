/* Finds where a test's search may pass over WMEs without trying them: see memory/index.h and
 * memory/memo.h. That is only where trying one that fails leaves nothing behind for the rest of the
 * search: if each name is bound once, before it is read, or if the WME fails before it binds. */
#include "lang/plan_search.h"

#include "program/bytecode.h"

typedef struct survey {
    checker *c;
    term_list inputs; /* the reads of the behavior's variables that it has not bound */
    size_t input_width;
    table read, bound;
    table rebound; /* the entity's variables that it binds, and others that it had used before */
    size_t unrestored; /* of the behavior's variables that an inner search has bound */
    bool assigns;      /* otherwise than by binding */
    residue residue;
    bool is_pure; /* it only reads and binds, and a watch can be put on all that it reads */
} survey;

static bool has(const table *set, const variable *sought)
{
    return imp_table_find(set, imp_hash_number((uintptr_t)sought), NULL, NULL) != NULL;
}

static void add(survey *self, table *set, variable *added)
{
    if (!has(set, added)) {
        (void)imp_table_add(set, &self->c->scratch->allocator, imp_hash_number((uintptr_t)added),
                            added);
    }
}

static bool is_temporary(const term *tested)
{
    return tested->kind == TERM_VARIABLE && !tested->variable->name[0];
}

static bool is_pure(const term *tested)
{
    switch (tested->kind) {
    case TERM_INSTRUCTION:
        return tested->op == OP_BUILTIN &&
               (tested->index == BUILTIN_STRING_EQUALS || tested->index == BUILTIN_THIS_AGENT);
    case TERM_NEW:
    case TERM_ARRAY:
    case TERM_TEXT:
    case TERM_CONCAT:
        return false;
    default:
        return true;
    }
}

static void note_binding(survey *self, const term *binding, const term *parent, int depth)
{
    const term *target = binding->operands.items[0];
    if (is_temporary(target)) {
        return;
    }
    bool lasts = target->kind == TERM_VARIABLE && target->variable->storage == BEHAVIOR_VARIABLE;
    if (parent->kind == TERM_SEQUENCE && is_temporary(binding->operands.items[1]) &&
        target->kind == TERM_VARIABLE &&
        (has(&self->bound, target->variable) || has(&self->rebound, target->variable))) {
        self->unrestored -= lasts && depth == 1; /* a best match puts its bindings back */
    } else if (target->kind != TERM_VARIABLE || parent->kind != TERM_SEARCH) {
        self->assigns = true;
    } else if (target->variable->storage == ENTITY_VARIABLE || has(&self->read, target->variable) ||
               has(&self->bound, target->variable)) {
        add(self, &self->rebound, target->variable);
    } else {
        add(self, &self->bound, target->variable);
        self->unrestored += lasts && depth > 1;
    }
}

/* `depth` counts the searches around it. */
static void look_over(survey *self, term *at, const term *parent, int depth)
{
    self->is_pure = self->is_pure && is_pure(at);
    if (at->kind == TERM_ASSIGN) {
        look_over(self, at->operands.items[1], at, depth);
        note_binding(self, at, parent, depth);
    } else if (at->kind == TERM_VARIABLE && !has(&self->bound, at->variable)) {
        add(self, &self->read, at->variable);
        if (at->variable->storage == BEHAVIOR_VARIABLE) {
            APPEND(self->c->scratch, &self->inputs, at);
            self->input_width += at->type->width;
        }
    } else if (at->kind != TERM_CLAUSE) {
        for (size_t i = 0; i < at->operands.count; i++) {
            look_over(self, at->operands.items[i], at, depth + (at->kind == TERM_SEARCH));
        }
    }
}

static bool is_field_of(const term *tested, const term *match)
{
    return tested->kind == TERM_FIELD && tested->op == OP_MATCH_FIELD &&
           tested->operands.items[0]->variable == match->variable;
}

/* It can neither fault nor have an effect. */
static bool is_at_hand(const term *tested, const term *match)
{
    return is_constant(tested) || tested->kind == TERM_VARIABLE || is_field_of(tested, match);
}

static bool is_settled(const survey *self, const term *value, const table *bound_here)
{
    return is_constant(value) ||
           (value->kind == TERM_VARIABLE && !has(bound_here, value->variable) &&
            !has(&self->rebound, value->variable) &&
            (self->is_pure || value->variable->storage != ENTITY_VARIABLE));
}

static bool is_regular(const survey *self)
{
    return self->rebound.count == 0 && self->unrestored == 0;
}

/* Whether nothing sees the binding once the search has gone back past it. */
static bool is_fleeting(const survey *self, const term *binding)
{
    const term *target = binding->operands.items[0];
    return target->kind == TERM_VARIABLE && target->variable->storage == LOCAL_VARIABLE &&
           !has(&self->rebound, target->variable);
}

/* Looks among the items after a pattern for a field that must equal a value known before it. */
static void find_equality(survey *self, term *match, term *const *items, size_t count)
{
    table bound_here = {0};
    bool is_gated = true;
    add(self, &bound_here, match->variable);
    for (size_t i = 0; i < count; i++) {
        const term *item = items[i];
        if (item->kind == TERM_CLAUSE || item->kind == TERM_CLAUSE_END) {
            continue;
        }
        if ((item->kind != TERM_ASSIGN && item->kind != TERM_COMPARE) ||
            !is_at_hand(item->operands.items[0], match) ||
            !is_at_hand(item->operands.items[1], match)) {
            return;
        }
        term *left = item->operands.items[0];
        term *right = item->operands.items[1];
        if (item->kind == TERM_ASSIGN) {
            add(self, &bound_here, left->variable);
            is_gated = is_gated && is_fleeting(self, item);
        } else if ((item->op == OP_JUMP_EQUAL || item->op == OP_JUMP_EQUAL_STRING) &&
                   is_field_of(left, match) && is_settled(self, right, &bound_here)) {
            if (is_gated || self->residue != RESIDUE_ALWAYS) {
                match->pattern.is_indexed = true;
                match->pattern.is_gated = is_gated;
                match->pattern.field = (uint16_t)left->slot;
                imp_attach(self->c, match, right);
            }
            return;
        } else {
            is_gated = false;
        }
    }
}

static void find_equalities(survey *self, term *at)
{
    for (size_t i = 0; at->kind != TERM_MATCH && i < at->operands.count; i++) {
        term **item = &at->operands.items[i];
        find_equalities(self, *item);
        if ((*item)->kind == TERM_MATCH) {
            (*item)->pattern.residue = (uint8_t)self->residue;
            find_equality(self, *item, item + 1, at->operands.count - i - 1);
        }
    }
}

/* The pattern that the test tries first, unless that is to count or to find the best. */
static term *first_pattern(term *search)
{
    for (size_t i = 0; i < search->operands.count; i++) {
        term *item = search->operands.items[i];
        if (item->kind == TERM_OPERATION && item->op == OP_NOT) {
            item = item->operands.items[0];
        }
        if (item->kind == TERM_MATCH) {
            return item;
        }
        if (item->kind == TERM_SEARCH) {
            return item->type->tag == TYPE_VOID ? NULL : first_pattern(item);
        }
    }
    return NULL;
}

static bool binds_lastingly(const survey *self, const term *at)
{
    bool does = at->kind == TERM_ASSIGN && !is_fleeting(self, at);
    for (size_t i = 0; !does && i < at->operands.count; i++) {
        does = binds_lastingly(self, at->operands.items[i]);
    }
    return does;
}

/* Whether it binds what lasts only once it can no longer fail. */
static bool binds_last(const survey *self, const term *search)
{
    term *const *items = search->operands.items;
    size_t tail = search->operands.count;
    while (tail > 0 &&
           (items[tail - 1]->kind == TERM_ASSIGN || items[tail - 1]->kind == TERM_CLAUSE_END)) {
        tail--;
    }
    for (size_t i = 0; i < tail; i++) {
        if (binds_lastingly(self, items[i])) {
            return false;
        }
    }
    return true;
}

void imp_plan_search(checker *c, term *search, bool holds_once)
{
    survey self = {.c = c, .is_pure = true};
    look_over(&self, search, search, 0);
    if (self.assigns) {
        return;
    }
    if (holds_once && binds_last(&self, search)) {
        self.residue = RESIDUE_NONE;
    } else {
        self.residue = is_regular(&self) ? RESIDUE_IF_READ : RESIDUE_ALWAYS;
    }
    find_equalities(&self, search);
    bool may_remember = is_regular(&self) && self.is_pure && self.input_width <= MOST_INPUTS;
    term *first = may_remember ? first_pattern(search) : NULL;
    if (first) {
        first->pattern.is_remembered = true;
        for (size_t i = 0; i < self.inputs.count; i++) {
            imp_attach(c, first, self.inputs.items[i]);
        }
    }
}
