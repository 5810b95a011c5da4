/* The rows of a chart. */
#include "lang/chart_syntax.h"

typedef enum clause_word {
    WORD_ON,
    WORD_AFTER,
    WORD_WHEN,
    WORD_TAKES,
    WORD_COST,
    WORD_COOLDOWN,
    WORD_DO,
    WORD_DURING
} clause_word;

static const char *const clause_words[] = {
    [WORD_ON] = "on",       [WORD_AFTER] = "after",   [WORD_WHEN] = "when",
    [WORD_TAKES] = "takes", [WORD_COST] = "cost",     [WORD_COOLDOWN] = "cooldown",
    [WORD_DO] = "do",       [WORD_DURING] = "during",
};

static bool is_clause_word(const token *word)
{
    return is_among(word->text, clause_words, COUNT_OF(clause_words));
}

/* `=>` and `- >` are taken for rows too, to be told what is wrong with them. */
static bool starts_with_source(const token *first)
{
    const token *second = first->next;
    bool is_bad_arrow =
        (token_is(second, "=") || token_is(second, "-") || token_is(second, "--")) &&
        token_is(second->next, ">");
    return imp_is_chart_name(first) && (token_is(second, "->") || token_is(second, ",") ||
                                        token_is(second, "&") || is_bad_arrow);
}

bool imp_starts_row(const token *first)
{
    return token_is(first, "->") || token_is(first, "*") || starts_with_source(first) ||
           (token_is(first, "on") && imp_is_chart_name(first->next));
}

/* sources = "*" | names | name "&" name {"&" name} */
static void parse_sources(parser *p, row_node *row)
{
    if (take(p, "*")) {
        row->from_each = true;
        return;
    }
    row->is_join = token_is(p->token->next, "&");
    do {
        const token *name = imp_expect_chart_name(p, "the name of a state");
        APPEND(p->scratch, &row->sources, name);
    } while (take(p, row->is_join ? "&" : ","));
    if (at(p, ",") || at(p, "&")) {
        imp_syntax_error(p, "a row leaves either from any of its states (',') or from all ('&')");
    }
}

/* Any other name there is a clause, misspelt. */
static bool at_binding(const parser *p)
{
    const token *next = p->token->next;
    return at_name(p) && !at_new_line(p) && !is_clause_word(p->token) &&
           (token_is(next, ";") || token_is(next, "}") || next->kind == TOKEN_NAME ||
            is_clause_word(next) || next->where.line > p->token->where.line);
}

/* events = "success" | "failure" | names [ID] */
static void parse_events(parser *p, row_node *row)
{
    if (take(p, "success") || take(p, "failure")) {
        row->trigger = token_is(p->previous, "success") ? TRIGGER_SUCCESS : TRIGGER_FAILURE;
        return;
    }
    row->trigger = TRIGGER_EVENT;
    imp_parse_chart_names(p, "the name of an event", &row->events);
    row->binding = at_binding(p) ? advance(p) : NULL;
}

/* costs = expression "from" path {"," expression "from" path} */
static void parse_costs(parser *p, row_node *row)
{
    static const char *const from[] = {"from"};
    do {
        cost_node cost;
        cost.amount = imp_parse_expression(p);
        (void)imp_expect_keyword(p, from, 1, "'from' and the variable that pays");
        cost.purse = imp_parse_path(p);
        APPEND(p->scratch, &row->costs, cost);
    } while (take(p, ","));
}

/* clause = "on" events | "when" group | "cost" costs | "do" statements | "during" state_body
 *        | ("after" | "takes" | "cooldown") expression */
static void parse_clause(parser *p, clause_word word, row_node *row)
{
    const token *first = p->token;
    switch (word) {
    case WORD_ON:
        parse_events(p, row);
        break;
    case WORD_AFTER:
        row->trigger = TRIGGER_TIME;
        row->after = imp_parse_expression(p);
        break;
    case WORD_WHEN:
        row->guard = imp_parse_group(p);
        row->guard_text = (phrase){first, p->previous};
        break;
    case WORD_TAKES:
        row->duration = imp_parse_expression(p);
        row->duration_text = (phrase){first, p->previous};
        break;
    case WORD_COST:
        parse_costs(p, row);
        row->cost_text = (phrase){first, p->previous};
        break;
    case WORD_COOLDOWN:
        row->cooldown = imp_parse_expression(p);
        break;
    case WORD_DO:
        row->actions = imp_parse_statements(p);
        break;
    case WORD_DURING:
        row->during = ARENA_NEW(p->scratch, state_node);
        row->during->where = p->previous->where;
        imp_parse_state_body(p, row->during);
        break;
    }
}

/* A row needs no ';' after a '}', and then an `on` begins the next. */
static bool at_clause(const parser *p)
{
    bool may_end = token_is(p->previous, "}");
    if (is_clause_word(p->token)) {
        return !starts_with_source(p->token) && !(may_end && at(p, "on"));
    }
    return at_name(p) && !may_end && !at_new_line(p);
}

static void parse_clauses(parser *p, row_node *row)
{
    enum { TRIGGERS = 1U << WORD_ON | 1U << WORD_AFTER };
    unsigned seen = 0;
    while ((seen == 0 && at(p, "on")) || at_clause(p)) {
        const token *first = p->token;
        int word =
            imp_expect_keyword(p, clause_words, COUNT_OF(clause_words), "'on', 'when' or ';'");
        if (word == NO_KEYWORD) {
            return;
        }
        if (word <= WORD_AFTER && (seen & TRIGGERS)) {
            imp_fail_at(p, first->where, "a row has one 'on' or 'after'; write another row");
        } else if (seen & 1U << word) {
            imp_fail_at(p, first->where,
                        imp_format(p->scratch, "'%s' is given twice", clause_words[word]));
        } else if (word <= WORD_WHEN && seen >> word) {
            imp_fail_at(p, first->where,
                        "a row has its 'on' or 'after' first, and then its 'when'");
        }
        seen |= 1U << word;
        parse_clause(p, (clause_word)word, row);
        if (word <= WORD_WHEN) {
            const token *start = word == WORD_ON ? first->next : first;
            row->label = (phrase){row->label.first ? row->label.first : start, p->previous};
        }
    }
}

/* A state may have the name of a clause, but then what follows shows it. */
static bool lacks_target(const parser *p)
{
    const token *next = p->token->next;
    return is_clause_word(p->token) && !is_clause_word(next) && !token_is(next, ";") &&
           !token_is(next, ",");
}

/* What is wrong with a row whose parts are each well formed; NULL if nothing is. */
static const char *flaw_in(const row_node *row)
{
    if (row->targets.count == 0 && row->trigger != TRIGGER_EVENT) {
        return "a row with no target needs an event, or it would be taken forever";
    }
    if (row->during && !row->duration) {
        return "only a row that takes time has a 'during'; say how long with 'takes'";
    }
    if (row->duration && row->targets.count == 0) {
        return "a row that takes time needs a target";
    }
    if (row->duration && (row->from_each || row->is_join)) {
        return "a row that takes time cannot leave from '*' or from a join";
    }
    return NULL;
}

/* row = ([sources] "->" names {clause} | "on" events {clause}) ";" */
void imp_parse_row(parser *p, state_node *into)
{
    row_node *row = ARENA_NEW(p->scratch, row_node);
    row->where = p->token->where;
    if (!at(p, "on") || starts_with_source(p->token)) {
        if (!at(p, "->")) {
            parse_sources(p, row);
        }
        imp_expect(p, "->");
        if (lacks_target(p)) {
            imp_expected(p, "the name of a state");
        }
        imp_parse_chart_names(p, "the name of a state", &row->targets);
    }
    parse_clauses(p, row);
    if (!token_is(p->previous, "}")) {
        imp_expect_semicolon(p);
    }
    if (p->failed_at) {
        return;
    }
    const char *flaw = flaw_in(row);
    if (flaw) {
        imp_error(p->log, row->where, "%s", flaw);
        return;
    }
    if (row->duration && !row->during) {
        row->during = ARENA_NEW(p->scratch, state_node);
        row->during->where = row->where;
    }
    APPEND(p->scratch, &into->rows, row);
}
