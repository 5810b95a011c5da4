#include "lang/lexer.h"

#include "lang/unicode.h"

#include <inttypes.h>

typedef struct lexer {
    arena *scratch;
    diagnostics *log;
    word_pool *words;
    const char *at;
    location where; /* of `at` */
} lexer;

typedef struct word {
    const char *name;
    token_kind kind;
} word;

typedef struct slice {
    const char *bytes;
    size_t length;
} slice;

static const char *const keywords[] = {
    "boolean",   "break",  "byte",       "char",  "class",  "const",  "continue",
    "do",        "double", "else",       "false", "final",  "float",  "for",
    "if",        "int",    "instanceof", "long",  "new",    "null",   "private",
    "protected", "public", "return",     "short", "static", "switch", "synchronized",
    "this",      "throw",  "true",       "try",   "void",   "while",
};

/* Each comes before those that it begins with. */
static const char *const symbols[] = {
    "(",  ")",  "{",  "}",    ";",   ",",   ".",  "[",  "]",  "?", "~",  "::", ":",
    "==", "=",  "!=", "!",    "&&",  "&=",  "&",  "||", "|=", "|", "++", "+=", "+",
    "--", "->", "-=", "-",    "*=",  "*",   "/=", "/",  "%=", "%", "^=", "^",  "<<=",
    "<<", "<=", "<",  ">>>=", ">>>", ">>=", ">>", ">=", ">",  "@",
};

static void move_to(lexer *self, const char *end)
{
    for (; self->at < end; self->at++) {
        if (*self->at == '\n') {
            self->where.line++;
            self->where.column = 1;
        } else if (!continues_character(*self->at)) {
            self->where.column++;
        }
    }
}

/* Stops at a comment that is never closed. Old editors end a file with a Ctrl-Z. */
static void skip_blanks(lexer *self)
{
    for (;;) {
        move_to(self, self->at + strspn(self->at, " \t\n\f\v\x1A"));
        const char *closer = strncmp(self->at, "/*", 2) == 0 ? strstr(self->at + 2, "*/") : NULL;
        if (closer) {
            move_to(self, closer + 2);
        } else if (strncmp(self->at, "//", 2) == 0) {
            move_to(self, self->at + strcspn(self->at, "\n"));
        } else {
            return;
        }
    }
}

static bool is_name_character(uint32_t code)
{
    return (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z') ||
           (code >= '0' && code <= '9') || code == '_' || code == '$' || imp_is_letter(code);
}

static const char *end_of_name(const char *at)
{
    for (const char *next = at; is_name_character(imp_read_character(&next));) {
        at = next;
    }
    return at;
}

/* Takes in whatever might be meant as part of a number, for the reading of it to judge. */
static const char *end_of_number(const char *start)
{
    bool is_hex = start[0] == '0' && (start[1] == 'x' || start[1] == 'X');
    const char *at = end_of_name(start);
    while (*at == '.' || ((*at == '+' || *at == '-') && strchr(is_hex ? "pP" : "eE", at[-1]))) {
        at = end_of_name(at + 1);
    }
    return at;
}

/* The closing quote, or else the end of the line. */
static const char *end_of_quoted(const char *start)
{
    const char *at = start + 1;
    while (*at && *at != '\n' && *at != *start) {
        at += at[0] == '\\' && at[1] && at[1] != '\n' ? 2 : 1;
    }
    return at;
}

static bool is_spelt(const void *item, const void *key)
{
    const char *name = ((const word *)item)->name;
    const slice *spelling = key;
    return strncmp(name, spelling->bytes, spelling->length) == 0 && !name[spelling->length];
}

static void scan_word(lexer *self, token *out)
{
    slice spelling = {self->at, (size_t)(end_of_name(self->at) - self->at)};
    uint64_t hash = imp_hash_bytes(spelling.bytes, spelling.length);
    word *found = imp_table_find(&self->words->words, hash, is_spelt, &spelling);
    if (!found) {
        found = ARENA_NEW(self->scratch, word);
        found->name = imp_copy_text(&self->words->memory->allocator, self->at, spelling.length);
        bool is_keyword = is_among(found->name, keywords, COUNT_OF(keywords));
        found->kind = is_keyword ? TOKEN_KEYWORD : TOKEN_NAME;
        (void)imp_table_add(&self->words->words, &self->scratch->allocator, hash, found);
    }
    out->kind = found->kind;
    out->text = found->name;
    move_to(self, self->at + spelling.length);
}

static void scan_literal(lexer *self, token *out, const char *end)
{
    out->text = imp_copy_text(&self->scratch->allocator, self->at, (size_t)(end - self->at));
    out->kind = TOKEN_LITERAL;
    out->literal = imp_read_literal(self->log, out->text, out->where);
    move_to(self, end);
}

static void scan_quoted(lexer *self, token *out)
{
    const char *end = end_of_quoted(self->at);
    if (*end == *self->at) {
        scan_literal(self, out, end + 1);
        return;
    }
    imp_error(self->log, out->where, "this %s has no closing quote on its line",
              *self->at == '"' ? "string" : "character");
    move_to(self, end);
}

static bool scan_symbol(lexer *self, token *out)
{
    for (size_t i = 0; i < COUNT_OF(symbols); i++) {
        if (*self->at == *symbols[i] && strncmp(self->at, symbols[i], strlen(symbols[i])) == 0) {
            out->kind = TOKEN_SYMBOL;
            out->text = symbols[i];
            move_to(self, self->at + strlen(symbols[i]));
            return true;
        }
    }
    return false;
}

static void scan_stray(lexer *self, const token *previous)
{
    const char *end = self->at;
    uint32_t code = imp_read_character(&end);
    if (previous->kind == TOKEN_INVALID && previous->where.line == self->where.line) {
        /* A run of them is one mistake. */
    } else if (code > ' ' && code < 0x7F) {
        imp_error(self->log, self->where, "unexpected character '%c'", (char)code);
    } else {
        const char *lookalike = imp_describe_lookalike(code);
        imp_error(self->log, self->where, "unexpected character U+%04" PRIX32 "%s%s", code,
                  lookalike ? ", " : "", lookalike ? lookalike : "");
    }
    move_to(self, end);
}

static token *scan(lexer *self, const token *previous)
{
    skip_blanks(self);
    token *next = ARENA_NEW(self->scratch, token);
    *next = (token){.kind = TOKEN_INVALID, .where = self->where, .text = "", .next = next};
    const char *at = self->at;
    if (!*at) {
        next->kind = TOKEN_END;
    } else if (is_decimal_digit(at[0]) || (at[0] == '.' && is_decimal_digit(at[1]))) {
        scan_literal(self, next, end_of_number(at));
    } else if (*at == '"' || *at == '\'') {
        scan_quoted(self, next);
    } else if (is_name_character(imp_read_character(&at))) {
        scan_word(self, next);
    } else if (strncmp(self->at, "/*", 2) == 0) {
        imp_error(self->log, self->where, "this comment has no closing '*/'");
        move_to(self, at + strlen(at));
    } else if (!scan_symbol(self, next)) {
        scan_stray(self, previous);
    }
    return next;
}

location imp_end_of(const token *self)
{
    location where = self->where;
    for (const char *byte = self->text; *byte; byte++) {
        where.column += !continues_character(*byte);
    }
    return where;
}

const token *imp_tokenize(diagnostics *log, word_pool *words, uint32_t file, const char *source)
{
    lexer self = {log->scratch, log, words, source, {file, 1, 1}};
    token before_first = {.kind = TOKEN_SYMBOL};
    for (token *last = &before_first; last->kind != TOKEN_END;) {
        token *next = scan(&self, last);
        last->next = next;
        last = next;
    }
    return before_first.next;
}
