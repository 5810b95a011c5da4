/* Expecting tokens, and saying what is wrong when they do not come. */
#include "lang/parser.h"

#include "base/limits.h"

static const char no_exceptions[] = "exceptions are not supported; a fault fails its step";
static const char no_access[] =
    "only what a file, an entity or a type declares can have this modifier";

/* What it means when a rule stops at one of these. */
static const struct {
    const char *spelling, *message;
} unsupported[] = {
    {"private", no_access},   {"protected", no_access}, {"public", no_access},
    {"throw", no_exceptions}, {"try", no_exceptions},
};

static const char *why_unsupported(const token *word)
{
    for (size_t i = 0; i < COUNT_OF(unsupported); i++) {
        if (token_is(word, unsupported[i].spelling)) {
            return unsupported[i].message;
        }
    }
    return NULL;
}

void imp_parser_start(parser *p, diagnostics *log, const token *first)
{
    *p = (parser){.scratch = log->scratch, .log = log, .token = first, .previous = first};
    p->dead_end =
        (token){.kind = TOKEN_END, .where = first->where, .text = "", .next = &p->dead_end};
    for (const token *each = first; each->kind != TOKEN_END; each = each->next) {
        p->unclosed += token_is(each, "{") - token_is(each, "}");
    }
}

static void fail(parser *p)
{
    p->failed_at = p->token;
    p->token = &p->dead_end;
}

void imp_fail_at(parser *p, location where, const char *message)
{
    if (p->failed_at) {
        return;
    }
    if (p->token->kind != TOKEN_INVALID) {
        imp_error(p->log, where, "%s", message);
    }
    fail(p);
}

void imp_syntax_error(parser *p, const char *message)
{
    imp_fail_at(p, p->token->where, message);
}

void imp_expected(parser *p, const char *what)
{
    if (p->failed_at) {
        return;
    }
    const token *found = p->token;
    const char *reason = why_unsupported(found);
    if (reason) {
        imp_syntax_error(p, reason);
    } else if (found->kind == TOKEN_END) {
        imp_fail_at(p, imp_end_of(p->previous),
                    imp_format(p->scratch, "expected %s, but the file ends", what));
    } else {
        const char *quote = strchr("\"'", found->text[0]) ? "" : "'";
        imp_syntax_error(p, imp_format(p->scratch, "expected %s, found %s%s%s", what, quote,
                                       found->text, quote));
    }
}

const token *imp_expect(parser *p, const char *spelling)
{
    if (!at(p, spelling) && !p->failed_at) {
        imp_expected(p, imp_format(p->scratch, "'%s'", spelling));
    }
    return advance(p);
}

const token *imp_expect_name(parser *p, const char *what)
{
    if (!at_name(p)) {
        imp_expected(p, what);
    }
    return advance(p);
}

const token *imp_expect_qualified_name(parser *p, const char *what)
{
    const token *name = imp_expect_name(p, what);
    while (take(p, ".")) {
        name = imp_expect_name(p, "a name");
    }
    return name;
}

void imp_expect_semicolon(parser *p)
{
    if (p->failed_at || take(p, ";")) {
        return;
    }
    bool item_follows = at_new_line(p) && (at_name(p) || p->token->kind == TOKEN_KEYWORD);
    if (item_follows || at(p, "}")) {
        imp_error(p->log, imp_end_of(p->previous), "expected ';'");
    } else {
        imp_expected(p, "';'");
    }
}

int imp_expect_keyword(parser *p, const char *const *words, size_t count, const char *what)
{
    guess spelling = {.written = p->token->text};
    for (size_t i = 0; i < count; i++) {
        if (take(p, words[i])) {
            return (int)i;
        }
    }
    const token *next = p->token->next;
    if (at_name(p) && !why_unsupported(p->token) && !token_is(next, "=") && !token_is(next, ".")) {
        for (size_t i = 0; i < count; i++) {
            imp_guess_name(&spelling, words[i]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (words[i] == spelling.nearest) {
            imp_error(p->log, advance(p)->where, "unknown word '%s'%s", spelling.written,
                      imp_did_you_mean(p->scratch, &spelling));
            return (int)i;
        }
    }
    imp_expected(p, what);
    return NO_KEYWORD;
}

void imp_descend(parser *p)
{
    if (++p->depth <= LIMIT_NESTING || p->failed_at) {
        return;
    }
    if (!p->was_too_deep) {
        imp_error(p->log, p->token->where, "this is nested too deeply (the limit is %d)",
                  LIMIT_NESTING);
    }
    p->was_too_deep = true;
    fail(p);
}
