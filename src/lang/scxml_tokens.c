/* ABL inside XML. The lexer sees the characters alone, so its places are moved to the file's. */
#include "lang/scxml.h"

#include "lang/unicode.h"

typedef struct relocation {
    xml_cursor in_file;
    size_t offset;
    location in_text; /* of `offset` */
} relocation;

static relocation start_relocation(const xml_text *source)
{
    return (relocation){.in_file = {.text = source}, .in_text = {0, 1, 1}};
}

static location relocate(relocation *self, location in_text)
{
    const char *bytes = self->in_file.text->bytes;
    if (imp_compare_locations(in_text, self->in_text) < 0) {
        *self = start_relocation(self->in_file.text);
    }
    while (bytes[self->offset] && (imp_compare_locations(self->in_text, in_text) < 0 ||
                                   continues_character(bytes[self->offset]))) {
        imp_move_past(&self->in_text, bytes + self->offset++, 1);
    }
    return imp_xml_locate(&self->in_file, self->offset);
}

static token *new_token(arena *scratch, token_kind kind, const char *spelling, location where)
{
    token *made = ARENA_NEW(scratch, token);
    *made = (token){.kind = kind, .where = where, .text = spelling, .next = made};
    return made;
}

const token *imp_made_up_token(arena *scratch, token_kind kind, const char *spelling,
                               location where)
{
    return new_token(scratch, kind, spelling, where);
}

static token *append(token *last, token *next)
{
    last->next = next;
    return next;
}

static bool is_event_name(const token *first)
{
    return token_is(first, "_event") && token_is(first->next, ".") &&
           token_is(first->next->next, "name");
}

parser *imp_parser_in_xml(diagnostics *log, word_pool *words, const xml_text *source,
                          const char *before, const char *after)
{
    arena *scratch = log->scratch;
    diagnostics lexical = {.scratch = scratch};
    const token *each = imp_tokenize(&lexical, words, 0, source->bytes);
    relocation places = start_relocation(source);
    for (size_t i = 0; i < lexical.errors.count; i++) {
        const diagnostic *error = &lexical.errors.items[i];
        imp_error(log, relocate(&places, error->where), "%s", error->message);
    }

    token *first = new_token(scratch, TOKEN_SYMBOL, before, relocate(&places, (location){0, 1, 1}));
    token *last = first;
    for (; each->kind != TOKEN_END; each = each->next) {
        last = append(last,
                      new_token(scratch, each->kind, each->text, relocate(&places, each->where)));
        last->literal = each->literal;
        if (is_event_name(each)) {
            last->text = EVENT_NAME;
            each = each->next->next;
        }
    }
    location end = relocate(&places, each->where);
    last = append(last, new_token(scratch, TOKEN_SYMBOL, after, end));
    (void)append(last, new_token(scratch, TOKEN_END, "", end));

    parser *p = ARENA_NEW(scratch, parser);
    imp_parser_start(p, log, before ? first : first->next);
    return p;
}

void imp_expect_end_of_xml(parser *p)
{
    if (p->token->kind != TOKEN_END) {
        imp_fail_at(p, p->previous->where, "this '}' has no '{'");
    }
}
