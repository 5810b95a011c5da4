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

void imp_write_words(text *out, const char *words, const lettering *style)
{
    size_t line_start = 0;
    for (size_t i = 0; words[i]; i++) {
        if (words[i] == ' ' && i + strcspn(words + i + 1, " ") - line_start >= style->width) {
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
