#include "scenario/lines.h"

#include "lang/unicode.h"

static const char *skip_characters(const char *at, uint32_t count)
{
    for (; count > 0 && *at && *at != '\n'; count--) {
        (void)imp_read_character(&at);
    }
    return at;
}

static bool begins_test(const token *at)
{
    return token_is(at, "test") && at->next->literal;
}

/* The last token of the line that `at` is in, or of the one where its braces close if they do. */
static const token *last_of_line(const token *at)
{
    const token *last_beside = NULL;
    for (int depth = 0; at->kind != TOKEN_END; at = at->next) {
        depth += token_is(at, "{") - token_is(at, "}");
        if (at->next->kind == TOKEN_END || at->next->where.line != at->where.line) {
            if (depth <= 0) {
                return at;
            }
            last_beside = last_beside ? last_beside : at;
            if (begins_test(at->next)) {
                break;
            }
        }
    }
    return last_beside;
}

/* Copies the tokens of one line, whose text is at `start`, and moves past them. */
static token_line cut_line(arena *memory, const token **at, const char *start)
{
    const token *first = *at;
    const token *last_beside = first;
    token before_first = {0};
    token *last = &before_first;
    for (const token *after = last_of_line(first)->next; *at != after; *at = (*at)->next) {
        token *copy = imp_keep(memory, *at, 1, sizeof *copy);
        last->next = copy;
        last = copy;
        last_beside = copy->where.line == first->where.line ? copy : last_beside;
    }
    token *end = ARENA_NEW(memory, token);
    *end = (token){.kind = TOKEN_END, .where = imp_end_of(last), .text = "", .next = end};
    last->next = end;

    const char *from = skip_characters(start, first->where.column - 1);
    const char *to = skip_characters(start, imp_end_of(last_beside).column - 1);
    return (token_line){before_first.next,
                        imp_copy_text(&memory->allocator, from, (size_t)(to - from))};
}

line_list imp_split_lines(diagnostics *log, const char *source)
{
    word_pool words = {.memory = log->scratch};
    line_list lines = {0};
    uint32_t line = 1;
    for (const token *at = imp_tokenize(log, &words, 0, source); at->kind != TOKEN_END;) {
        for (; line < at->where.line; line++) {
            source = strchr(source, '\n') + 1;
        }
        APPEND(log->scratch, &lines, cut_line(log->scratch, &at, source));
    }
    return lines;
}
