/* The body of an `fsm behavior`, and its states. */
#include "lang/chart_syntax.h"

typedef enum state_word {
    WORD_STATE,
    WORD_PARALLEL,
    WORD_FINAL,
    WORD_HISTORY,
    WORD_DEEP,
    WORD_INITIAL,
    WORD_ABILITY,
    WORD_DISABLED,
    WORD_ON_ENTRY,
    WORD_ON_EXIT
} state_word;

static const char *const state_words[] = {
    [WORD_STATE] = "state",     [WORD_PARALLEL] = "parallel", [WORD_FINAL] = "final",
    [WORD_HISTORY] = "history", [WORD_DEEP] = "deep",         [WORD_INITIAL] = "initial",
    [WORD_ABILITY] = "ability", [WORD_DISABLED] = "disabled", [WORD_ON_ENTRY] = "on_entry",
    [WORD_ON_EXIT] = "on_exit",
};

bool imp_is_chart_name(const token *word)
{
    return word->kind == TOKEN_NAME || (word->literal && word->literal->type == TYPE_STRING);
}

const token *imp_expect_chart_name(parser *p, const char *what)
{
    const literal *quoted = p->token->literal;
    if (!imp_is_chart_name(p->token)) {
        imp_expected(p, what);
    } else if (quoted && quoted->string.length == 0) {
        imp_syntax_error(p, "a name cannot be empty");
    } else if (quoted && strlen(quoted->string.bytes) < quoted->string.length) {
        imp_syntax_error(p, "a name cannot hold a NUL");
    }
    return advance(p);
}

/* names = name {"," name} */
void imp_parse_chart_names(parser *p, const char *what, token_list *into)
{
    do {
        const token *name = imp_expect_chart_name(p, what);
        APPEND(p->scratch, into, name);
    } while (take(p, ","));
}

static state_node *parse_name(parser *p, state_kind kind)
{
    state_node *node = ARENA_NEW(p->scratch, state_node);
    node->name = imp_expect_chart_name(p, "the name of a state");
    node->where = node->name->where;
    node->kind = kind;
    return node;
}

/* states = name ["fails"] (state_body | ";" | "," states) */
static void parse_states(parser *p, state_kind kind, state_node *into)
{
    static const char *const fails[] = {"fails"};
    do {
        state_node *node = parse_name(p, kind);
        if (at(p, "fails") && kind != STATE_FINAL) {
            imp_syntax_error(p, "only a final state fails; declare it with 'final'");
        } else if (kind == STATE_FINAL && at_name(p) && !at_new_line(p)) {
            node->fails = imp_expect_keyword(p, fails, 1, "'fails', '{' or ';'") != NO_KEYWORD;
        }
        if (p->failed_at) {
            return;
        }
        APPEND(p->scratch, &into->children, node);
        if (at(p, "{")) {
            imp_parse_state_body(p, node);
            return;
        }
    } while (take(p, ","));
    imp_expect_semicolon(p);
}

/* history = name ["->" names] ";" */
static void parse_history(parser *p, state_kind kind, state_node *into)
{
    state_node *node = parse_name(p, kind);
    if (take(p, "->")) {
        imp_parse_chart_names(p, "the name of a state", &node->initial);
    }
    imp_expect_semicolon(p);
    if (!p->failed_at) {
        APPEND(p->scratch, &into->children, node);
    }
}

/* initial = names ";" */
static void parse_initial(parser *p, state_node *into)
{
    token_list names = {0};
    if (into->initial.count > 0) {
        imp_error(p->log, p->previous->where, "'initial' is given twice");
    }
    imp_parse_chart_names(p, "the name of a state", &names);
    imp_expect_semicolon(p);
    if (!p->failed_at) {
        into->initial = names;
    }
}

/* abilities = ID ["when" group] {"," ID ["when" group]} ";" */
static void parse_abilities(parser *p, bool is_disabled, state_node *into)
{
    static const char *const when[] = {"when"};
    do {
        ability_node node = {.is_disabled = is_disabled};
        node.name = imp_expect_name(p, "the name of a goal, an act or an event");
        if (at(p, "when") || (at_name(p) && !at_new_line(p))) {
            (void)imp_expect_keyword(p, when, 1, "'when', ',' or ';'");
            node.guard_text.first = p->token;
            node.guard = imp_parse_group(p);
            node.guard_text.last = p->previous;
        }
        if (!p->failed_at) {
            APPEND(p->scratch, &into->abilities, node);
        }
    } while (take(p, ","));
    imp_expect_semicolon(p);
}

static void parse_actions(parser *p, state_word word, statement_node **into)
{
    if (*into) {
        imp_error(p->log, p->previous->where, "'%s' is given twice", state_words[word]);
    }
    *into = imp_parse_statements(p);
}

static void expect_word(parser *p, state_word word)
{
    const char *quoted = imp_format(p->scratch, "'%s'", state_words[word]);
    (void)imp_expect_keyword(p, &state_words[word], 1, quoted);
}

/* part = (["parallel"] "state" | "final" ["state"]) states | ["deep"] "history" history
 *      | "initial" initial | ["disabled"] "ability" abilities | ("on_entry" | "on_exit") statements
 */
static void parse_part(parser *p, state_node *into)
{
    int word = imp_expect_keyword(p, state_words, COUNT_OF(state_words), "a state or a row");
    switch (word) {
    case WORD_STATE:
        parse_states(p, STATE_PLAIN, into);
        break;
    case WORD_PARALLEL:
        expect_word(p, WORD_STATE);
        parse_states(p, STATE_PARALLEL, into);
        break;
    case WORD_FINAL:
        if (at(p, "state") && imp_is_chart_name(p->token->next)) {
            advance(p);
        }
        parse_states(p, STATE_FINAL, into);
        break;
    case WORD_HISTORY:
        parse_history(p, STATE_SHALLOW_HISTORY, into);
        break;
    case WORD_DEEP:
        expect_word(p, WORD_HISTORY);
        parse_history(p, STATE_DEEP_HISTORY, into);
        break;
    case WORD_INITIAL:
        parse_initial(p, into);
        break;
    case WORD_DISABLED:
        expect_word(p, WORD_ABILITY);
        parse_abilities(p, true, into);
        break;
    case WORD_ABILITY:
        parse_abilities(p, false, into);
        break;
    case WORD_ON_ENTRY:
        parse_actions(p, WORD_ON_ENTRY, &into->on_entry);
        break;
    case WORD_ON_EXIT:
        parse_actions(p, WORD_ON_EXIT, &into->on_exit);
        break;
    default:
        break;
    }
}

/* A final variable has a type, a name and a value. */
static bool at_final_state(const parser *p)
{
    const token *each = p->token->next;
    if (!imp_is_chart_name(each)) {
        return false;
    }
    while (each->kind == TOKEN_NAME || token_is(each, ".")) {
        each = each->next;
    }
    return !token_is(each, "=") && !token_is(each, "[");
}

/* Whether the item begins with one of state_words, or with what can only be meant as one. */
static bool at_part(const parser *p)
{
    const token *next = p->token->next;
    if (at(p, "final")) {
        return at_final_state(p);
    }
    if (!at_name(p) || !(imp_is_chart_name(next) || token_is(next, "{"))) {
        return at(p, "state");
    }
    if (at(p, "parallel") || is_among(p->token->text, state_words, COUNT_OF(state_words))) {
        return !at(p, "parallel") || next->kind == TOKEN_NAME;
    }
    if (imp_starts_step(p->token) || imp_starts_variables(p->token)) {
        return false;
    }
    guess spelling = {.written = p->token->text};
    for (size_t i = 0; i < COUNT_OF(state_words); i++) {
        imp_guess_name(&spelling, state_words[i]);
    }
    return spelling.nearest &&
           !(spelling.nearest == state_words[WORD_PARALLEL] && token_is(next, "{"));
}

bool imp_starts_chart_item(const token *first)
{
    const token *word = token_is(first, "parallel") ? first->next : first;
    return token_is(first, "->") || token_is(first->next, "->") ||
           (token_is(word, "state") && imp_is_chart_name(word->next)) ||
           (token_is(first, "on_entry") && token_is(first->next, "{"));
}

/* item = row | part | variables | header | step */
void imp_parse_state_item(parser *p, state_node *into, behavior_node *owner, unsigned *seen)
{
    if (imp_starts_row(p->token)) {
        imp_parse_row(p, into);
    } else if (at_part(p) && !(owner->name && at(p, "on_exit"))) {
        parse_part(p, into);
    } else {
        imp_parse_body_item(p, owner, seen);
    }
}

/* state_body = "{" {item} "}" */
void imp_parse_state_body(parser *p, state_node *into)
{
    into->body = ARENA_NEW(p->scratch, behavior_node);
    into->body->where = into->where;
    unsigned seen = 0;
    imp_descend(p);
    for (item_list list = imp_open_list(p, IN_BEHAVIOR); imp_next_item(p, &list);) {
        imp_parse_state_item(p, into, into->body, &seen);
    }
    ascend(p);
}

/* from = "from" STRING ";" */
static void parse_from(parser *p, chart_node *into)
{
    if (into->from) {
        imp_error(p->log, p->token->where, "'from' is given twice");
    }
    advance(p);
    const token *path = imp_expect_chart_name(p, "the name of a file, in double quotes");
    into->from = p->failed_at ? NULL : path;
    imp_expect_semicolon(p);
}

/* chart = "{" {from | item} "}" */
void imp_parse_chart(parser *p, behavior_node *into)
{
    chart_node *node = into->chart = ARENA_NEW(p->scratch, chart_node);
    node->top.where = into->where;
    size_t errors = p->log->errors.count;
    unsigned seen = 0;
    item_list list = imp_open_list(p, IN_BEHAVIOR);
    while (imp_next_item(p, &list)) {
        if (at(p, "from") && p->token->next->literal) {
            parse_from(p, node);
        } else {
            imp_parse_state_item(p, &node->top, into, &seen);
        }
        if (into->steps.count > 0) {
            imp_error(p->log, into->steps.items[0]->where,
                      "in an 'fsm behavior', a step belongs in a state");
            into->steps.count = 0;
        }
    }
    node->damaged = list.damaged || p->braces_in_doubt || p->log->errors.count > errors;
}
