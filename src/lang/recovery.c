/* Where the parser goes on after a syntax error, so that one mistake makes one message. */
#include "lang/chart_syntax.h"
#include "lang/parser.h"

#include <inttypes.h>

static int brace_change(const token *self)
{
    return token_is(self, "{") - token_is(self, "}");
}

/* Gives up on the tokens from `start` to just before `resume`. */
static void skip(parser *p, const token *start, const token *resume)
{
    for (const token *each = start; each != resume; each = each->next) {
        if (each->kind == TOKEN_NAME) {
            imp_doubt(p->log, each->text);
        }
        p->braces_in_doubt |= each->kind == TOKEN_INVALID;
        p->previous = each;
    }
    p->failed_at = NULL;
    p->token = resume;
}

/* NULL if something that brackets cannot hold comes first. */
static const token *find_closer(const token *open, const char *closer)
{
    ptrdiff_t pairs = 0;
    ptrdiff_t braces = 0;
    for (const token *each = open; each->kind != TOKEN_END; each = each->next) {
        pairs += token_is(each, open->text) - token_is(each, closer);
        braces += brace_change(each);
        if (pairs == 0) {
            return braces == 0 ? each : NULL;
        }
        if (braces < 0 || token_is(each, ";")) {
            break;
        }
    }
    return NULL;
}

bool imp_close_bracket(parser *p, const token *open)
{
    const char *closer = token_is(open, "(") ? ")" : "}";
    imp_expect(p, closer);
    if (!p->failed_at) {
        return true;
    }
    const token *end = find_closer(open, closer);
    if (end && imp_compare_locations(end->where, p->failed_at->where) >= 0) {
        skip(p, open, end->next);
    }
    return false;
}

bool imp_close_heading(parser *p, const token *start)
{
    if (!at(p, "{") && p->unclosed >= 0) {
        imp_expected(p, "'{'");
    }
    if (!p->failed_at) {
        return true;
    }
    const token *body = p->failed_at;
    while (body->kind != TOKEN_END && brace_change(body) == 0 && !token_is(body, ";")) {
        body = body->next;
    }
    if (token_is(body, "{") && start != &p->dead_end) {
        skip(p, start, body);
    }
    return false;
}

/* Whether an item goes on with this token, although it follows a '}' or begins a line. */
static bool continues_item(const token *self)
{
    static const char *const joiners[] = {"{",       ")",      ",",     ";",    "else",    "catch",
                                          "finally", "during", "takes", "cost", "cooldown"};
    return is_among(self->text, joiners, COUNT_OF(joiners));
}

/* An item ends with its ';' or its '}'. If it lacks them, the indentation tells. */
static const token *end_of_item(parser *p, const token *start)
{
    ptrdiff_t braces = 0;
    int header_semicolons = token_is(start, "for") ? 2 : 0;
    bool past_failure = false;
    for (const token *last = start;; last = last->next) {
        const token *next = last->next;
        past_failure |= last == p->failed_at;
        braces += brace_change(last);
        bool terminated = token_is(last, ";") ? header_semicolons-- <= 0 && !token_is(next, "else")
                                              : token_is(last, "}") && !continues_item(next);
        if (next->kind == TOKEN_END || (past_failure && terminated && braces <= 0)) {
            p->braces_in_doubt |= braces > 0;
            return next;
        }
        if (!past_failure && next != p->failed_at) {
            continue;
        }
        bool closes = token_is(next, "}");
        bool outdented = next->where.line > last->where.line && !continues_item(next) &&
                         next->where.column + closes <= start->where.column;
        if (braces <= 0 ? outdented || closes : outdented && braces <= p->unclosed) {
            p->unclosed -= braces;
            return next;
        }
    }
}

static bool starts_entity(const token *first)
{
    return token_is(first, "behaving_entity") && first->next->kind == TOKEN_NAME;
}

static bool starts_member(const token *first)
{
    const token *second = first->next;
    for (int i = 0; i < 2 && (token_is(first, "atomic") || token_is(first, "joint")); i++) {
        first = second;
        second = second->next;
    }
    return (token_is(first, "initial_tree") && token_is(second, "{")) ||
           (first->kind == TOKEN_NAME && token_is(second, "behavior") &&
            second->next->kind == TOKEN_NAME);
}

static bool starts_body_item(const token *first)
{
    return imp_starts_step(first) || imp_starts_chart_item(first);
}

/* Whether the token plainly begins an item of a list outside this one. */
static bool belongs_outside(const token *first, list_level level)
{
    return starts_entity(first) || (level > IN_ENTITY && starts_member(first)) ||
           (level > IN_BEHAVIOR && starts_body_item(first));
}

/* Whether the token, which follows a '}', shows that the list was not meant to end there. */
static bool belongs_inside(const token *first, list_level level)
{
    if (level == IN_ENTITY) {
        return first->kind != TOKEN_END && !starts_entity(first);
    }
    return level == IN_BEHAVIOR && starts_body_item(first);
}

item_list imp_open_list(parser *p, list_level level)
{
    if (!at(p, "{") && !p->failed_at && p->unclosed < 0) {
        imp_error(p->log, p->token->where, "expected '{' before this");
        p->unclosed++;
        return (item_list){.level = level, .open = p->previous};
    }
    return (item_list){.level = level, .open = imp_expect(p, "{")};
}

static bool lacks_closer(parser *p, const item_list *list)
{
    bool at_end = p->token->kind == TOKEN_END;
    if (!at_end && (p->unclosed <= 0 || !belongs_outside(p->token, list->level))) {
        return false;
    }
    if (!p->braces_in_doubt && at_end) {
        imp_error(p->log, list->open->where, "this '{' is never closed");
    } else if (!p->braces_in_doubt) {
        imp_error(p->log, p->token->where,
                  "expected '}' before this, to close the '{' on line %" PRIu32,
                  list->open->where.line);
    }
    p->braces_in_doubt |= at_end;
    p->unclosed--;
    return true;
}

/* Skips a '}' that the file has too many of, if it is further in than the list's own would be. */
static void skip_surplus_closer(parser *p, const item_list *list)
{
    if (p->unclosed < 0 && at(p, "}") && list->item &&
        belongs_inside(p->token->next, list->level) &&
        (list->level == IN_ENTITY || p->token->where.column >= list->item->where.column)) {
        if (!list->damaged) {
            imp_error(p->log, p->token->where, "this '}' has no '{'");
        }
        p->unclosed++;
        advance(p);
    }
}

bool imp_next_item(parser *p, item_list *list)
{
    if (p->failed_at && !list->item) {
        return false;
    }
    if (p->failed_at) {
        skip(p, list->item, end_of_item(p, list->item));
        list->damaged = true;
    }
    skip_surplus_closer(p, list);
    while (list->level != IN_STATEMENTS && at(p, ";")) {
        advance(p);
    }
    list->item = p->token;
    p->was_too_deep &= list->level > IN_ENTITY;
    if (imp_enough_errors(p->log)) {
        return false;
    }
    return list->open ? !take(p, "}") && !lacks_closer(p, list) : p->token->kind != TOKEN_END;
}
