#include "cli/diagram.h"

node *imp_add_node(diagram *self, node *parent, figure form, const char *title)
{
    node *added = ARENA_NEW(self->memory, node);
    *added = (node){.number = ++self->node_count, .figure = form, .title = title};
    APPEND(self->memory, &parent->children, added);
    return added;
}

void imp_add_edge(diagram *self, const node *from, const node *to, const char *label)
{
    APPEND(self->memory, &self->edges, (edge){from, to, label, false});
}

void imp_add_dashed_edge(diagram *self, const node *from, const node *to, const char *label)
{
    APPEND(self->memory, &self->edges, (edge){from, to, label, true});
}

static bool is_operator(const char *word, size_t length)
{
    return length > 0 && strspn(word, "<>=!+-*/%:{}") >= length;
}

/* How much of the text stays on one line: a word, with any operator and operand that follow it. */
static size_t unbroken_length(const char *words)
{
    size_t length = strcspn(words, " ");
    for (bool is_open = is_operator(words, length); words[length];) {
        const char *next = words + length + 1;
        size_t next_length = strcspn(next, " ");
        if (!is_open && !is_operator(next, next_length)) {
            break;
        }
        is_open = is_operator(next, next_length);
        length += 1 + next_length;
    }
    return length;
}

void imp_write_words(text *out, const char *words, const lettering *style)
{
    size_t line_start = 0;
    size_t next_gap = unbroken_length(words);
    for (size_t i = 0; words[i]; i++) {
        bool is_gap = i == next_gap;
        next_gap += is_gap ? 1 + unbroken_length(words + i + 1) : 0;
        if (is_gap && next_gap - line_start > style->width) {
            imp_text_printf(out, "%s", style->line_break);
            line_start = i + 1;
        } else if ((unsigned char)words[i] < ' ' || words[i] == 0x7F) {
            imp_text_printf(out, " ");
        } else {
            style->write_byte(out, words, i);
        }
    }
}

void imp_write_notes(text *out, const node *noted, const lettering *style)
{
    for (size_t i = 0; i < noted->notes.count; i++) {
        imp_text_printf(out, "%s", i ? style->line_break : "");
        imp_write_words(out, noted->notes.items[i], style);
    }
}
