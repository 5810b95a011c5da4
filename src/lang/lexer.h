/* Text to tokens. They are Java's, with `::` and durations. */
#ifndef IMPEL_LANG_LEXER_H
#define IMPEL_LANG_LEXER_H

#include "lang/literal.h"

typedef enum token_kind {
    TOKEN_END,
    TOKEN_NAME,    /* ABL's own keywords too: the parser knows them by their place */
    TOKEN_KEYWORD, /* one of Java's */
    TOKEN_SYMBOL,
    TOKEN_LITERAL,
    TOKEN_INVALID /* the lexer has reported it */
} token_kind;

typedef struct token {
    token_kind kind;
    location where;
    const char *text;
    const literal *literal;
    const struct token *next; /* the end is followed by itself */
} token;

static inline bool token_is(const token *self, const char *spelling)
{
    return self->text[0] == spelling[0] && same_name(self->text, spelling);
}

/* The place just past it. */
location imp_end_of(const token *self);

/* One copy of each name, which lasts as long as the program does. */
typedef struct word_pool {
    arena *memory;
    table words;
} word_pool;

/* `source` is UTF-8, with '\n' between lines. Returns the first token. */
const token *imp_tokenize(diagnostics *log, word_pool *words, uint32_t file, const char *source);

#endif
