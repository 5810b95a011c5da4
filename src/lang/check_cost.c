/* The costs of a row. Testing them, explaining a refusal and paying all begin with the same
 * reckoning, in which each cost comes out of what the earlier ones leave. */
#include "lang/chart_checker.h"
#include "lang/check_step.h"

typedef struct bill_item {
    const cost_node *cost;
    term *purse;        /* a place that nothing can move any more */
    term *is_covered;   /* a condition */
    term *total, *rest; /* that it and the earlier ones take from that purse, and leave in it */
} bill_item;

typedef struct bill {
    term *reckoning; /* a sequence */
    VEC(bill_item) items;
} bill;

static bool require_number(checker *c, const term *value, const expr_node *node, const char *rule)
{
    if (!is_number(value->type) && !is_invalid(value->type)) {
        imp_error(c->log, node->start, "%s, not %s", rule, value->type->name);
    }
    return is_number(value->type);
}

/* What a place is found through: a WME, or an array and an index. */
static const term_list *keys_of(const term *place)
{
    return place->op == OP_GET_ELEMENT ? &operand_of(place, 0)->operands : &place->operands;
}

static term *pin(checker *c, term *sequence, term *place)
{
    if (place->kind != TERM_FIELD) {
        return place;
    }
    term *held[2] = {0};
    for (size_t i = 0; i < keys_of(place)->count; i++) {
        term *key = keys_of(place)->items[i];
        held[i] = imp_temporary(c, sequence, key->type, key);
    }
    term *pinned = imp_retype(c, place, place->type);
    pinned->operands = (term_list){0};
    imp_attach(c, pinned,
               held[1] ? imp_term_of(c, TERM_STRUCT, operand_of(place, 0)->type, held[0], held[1])
                       : held[0]);
    return pinned;
}

/* The condition that two pinned places are one; NULL if they cannot be. */
static term *are_one(checker *c, const term *a, const term *b)
{
    if (a->kind != b->kind || a->op != b->op || a->slot != b->slot || a->type != b->type ||
        (a->kind == TERM_VARIABLE && a->variable != b->variable)) {
        return NULL;
    }
    term *all = imp_term(c, TERM_ALL, imp_type(TYPE_BOOLEAN), a->where);
    imp_attach(c, all, imp_constant(c, all->type, int_cell(true), a->where));
    for (size_t i = 0; i < keys_of(a)->count; i++) {
        imp_attach(
            c, all,
            imp_comparison(c, OP_JUMP_EQUAL, false, keys_of(a)->items[i], keys_of(b)->items[i]));
    }
    return all;
}

static void reckon(checker *c, bill *self, const cost_node *cost, term *amount, term *purse)
{
    location where = cost->amount->start;
    term *sequence = self->reckoning;
    amount = imp_temporary(c, sequence, amount->type, amount);
    bill_item made = {cost, pin(c, sequence, purse), .total = amount};
    term *left = imp_temporary(c, sequence, purse->type, made.purse);
    for (size_t i = 0; i < self->items.count; i++) {
        const bill_item *earlier = &self->items.items[i];
        term *is_shared = are_one(c, made.purse, earlier->purse);
        if (is_shared) {
            imp_attach(c, sequence,
                       imp_term_of(c, TERM_CHOICE, imp_type(TYPE_VOID), is_shared,
                                   imp_assign(c, left, earlier->rest)));
            made.total =
                imp_binary(c, "+", where, amount, imp_binary(c, "-", where, made.purse, left));
        }
    }
    made.is_covered = imp_binary(c, ">=", where, left, amount);
    made.rest = imp_cast(c, imp_binary(c, "-", where, left, amount), purse->type, where);
    APPEND(c->scratch, &self->items, made);
}

static void add_cost(checker *c, bill *self, const cost_node *cost)
{
    c->in_test = true;
    term *amount = imp_check_value(c, cost->amount);
    c->in_test = false;
    term *purse = imp_check_place(c, cost->purse);
    bool has_amount = require_number(c, amount, cost->amount, "a cost is a number");
    if (!require_number(c, purse, cost->purse, "a cost is paid from a number") || !has_amount) {
        return;
    }
    if (is_real(amount->type) && !is_real(purse->type)) {
        imp_error(c->log, cost->amount->start, "a cost that is paid from %s must be a whole number",
                  purse->type->name);
        return;
    }
    reckon(c, self, cost, amount, purse);
}

static term *add_reckoning(checker *c, const bill *self, term *sequence)
{
    for (size_t i = 0; i < self->reckoning->operands.count; i++) {
        imp_attach(c, sequence, self->reckoning->operands.items[i]);
    }
    return sequence;
}

static const expression *emit_affordable(checker *c, const bill *self, const row_node *row)
{
    location where = row->cost_text.first ? row->cost_text.first->where : row->where;
    term *sequence = add_reckoning(c, self, imp_bind_event(c, row, where));
    term *all = imp_term(c, TERM_ALL, imp_type(TYPE_BOOLEAN), row->where);
    for (size_t i = 0; i < self->items.count; i++) {
        imp_attach(c, all, self->items.items[i].is_covered);
    }
    return imp_emit_guard(c, imp_yield(c, sequence, all), imp_kept_phrase(c, row->cost_text),
                          where);
}

static const routine *emit_payment(checker *c, const bill *self)
{
    term *sequence =
        add_reckoning(c, self, imp_statement(c, TERM_SEQUENCE, self->reckoning->where));
    for (size_t i = 0; i < self->items.count; i++) {
        imp_attach(c, sequence,
                   imp_assign(c, self->items.items[i].purse, self->items.items[i].rest));
    }
    return imp_emit_statements(&c->emitter, sequence);
}

static const char *purse_as_written(checker *c, phrase costs, const cost_node *cost)
{
    const token *first = costs.first;
    while (first != costs.last && imp_compare_locations(first->where, cost->purse->start) < 0) {
        first = first->next;
    }
    const token *last = first;
    for (int depth = 0; last != costs.last && (depth > 0 || !token_is(last->next, ","));) {
        last = last->next;
        depth += token_is(last, "(") - token_is(last, ")");
    }
    return imp_source_between(c, first, last);
}

static const routine *emit_shortfall(checker *c, const bill *self, const row_node *row)
{
    term *sequence = imp_bind_event(c, row, row->where);
    term *words = imp_temporary(c, sequence, imp_type(TYPE_STRING),
                                imp_string(c, (string_def){0}, row->where));
    term *choice = imp_statement(c, TERM_CHOICE, row->where);
    for (size_t i = 0; i < self->items.count; i++) {
        const bill_item *each = &self->items.items[i];
        const char *middle = imp_format(c->scratch, " from %s, which has ",
                                        purse_as_written(c, row->cost_text, each->cost));
        term *parts[] = {each->total, imp_string(c, string_of(middle), row->where), each->purse};
        imp_attach(c, choice, imp_not(c, each->is_covered));
        imp_attach(c, choice, imp_assign(c, words, imp_join_texts(c, parts, COUNT_OF(parts))));
    }
    imp_attach(c, add_reckoning(c, self, sequence), choice);
    term *done = imp_constant(c, imp_type(TYPE_BOOLEAN), int_cell(true), row->where);
    return imp_emit_test(&c->emitter, imp_yield(c, sequence, done));
}

void imp_check_costs(checker *c, const row_node *row, transition_spec *spec)
{
    bill self = {.reckoning = imp_statement(c, TERM_SEQUENCE, row->where)};
    for (size_t i = 0; i < row->costs.count; i++) {
        add_cost(c, &self, &row->costs.items[i]);
    }
    spec->affordable = emit_affordable(c, &self, row);
    spec->shortfall = emit_shortfall(c, &self, row);
    spec->payment = emit_payment(c, &self);
}
