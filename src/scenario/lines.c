#include "scenario/lines.h"

#include "lang/unicode.h"

static const char *skip_characters(const char *at, uint32_t count)
{
    for (; count > 0 && *at && *at != '\n'; count--) {
        (void)imp_read_character(&at);
    }
    return at;
}

/* Copies the tokens of one line, whose text is at `start`, and moves past them. */
static token_line cut_line(arena *memory, const token **at, const char *start)
{
    token before_first = {0};
    token *last = &before_first;
    for (uint32_t line = (*at)->where.line; (*at)->kind != TOKEN_END && (*at)->where.line == line;
         *at = (*at)->next) {
        token *copy = imp_keep(memory, *at, 1, sizeof *copy);
        last->next = copy;
        last = copy;
    }
    token *end = ARENA_NEW(memory, token);
    *end = (token){.kind = TOKEN_END, .where = last->where, .text = "", .next = end};
    for (const char *byte = last->text; *byte; byte++) {
        end->where.column += !continues_character(*byte);
    }
    last->next = end;

    const token *first = before_first.next;
    const char *from = skip_characters(start, first->where.column - 1);
    const char *to = skip_characters(start, end->where.column - 1);
    return (token_line){first, imp_copy_text(&memory->allocator, from, (size_t)(to - from))};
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
