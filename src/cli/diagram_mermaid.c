/* A diagram for Mermaid. Charts too are flowcharts: its state diagrams have no history, and no
 * transition between the insides of two states. */
#include "cli/diagram.h"

#include <ctype.h>

/* A label is read as Markdown and then as HTML. */
static void write_byte(text *out, const char *words, size_t index)
{
    unsigned char byte = (unsigned char)words[index];
    bool may_begin_list = index < 4 && strchr("-+.)", byte) && words[index + 1] == ' ';
    bool is_in_word = index > 0 && isalnum((unsigned char)words[index - 1]) &&
                      isalnum((unsigned char)words[index + 1]);
    if (strchr("\"#$%&*:<>[\\]`|~", byte) || may_begin_list || (byte == '_' && !is_in_word)) {
        imp_text_printf(out, "#%d;", byte);
    } else {
        imp_text_append(out, &words[index], 1);
    }
}

static const lettering markup = {"<br/>", 24, write_byte};

static const struct look {
    const char *opening, *closing, *style;
} looks[] = {[FIGURE_BOX] = {"(", ")", NULL},
             [FIGURE_PASSAGE] = {"(", ")", "fill:none,stroke-dasharray:4"},
             [FIGURE_REGION] = {"[", "]", "fill:none,stroke-dasharray:4"},
             [FIGURE_START] = {"((", "))", "fill:#000,stroke:#000"},
             [FIGURE_BAR] = {"[", "]", "fill:#000,stroke:#000"},
             [FIGURE_HISTORY] = {"((", "))", NULL},
             [FIGURE_SUCCESS] = {"(((", ")))", "stroke:#2a7d35"},
             [FIGURE_FAILURE] = {"(((", ")))", "stroke:#c0392b"},
             [FIGURE_GOAL] = {"([", "])", NULL},
             [FIGURE_JOINT_GOAL] = {"([", "])", "stroke-width:3px"},
             [FIGURE_JOINT_BOX] = {"(", ")", "stroke-width:3px"},
             [FIGURE_ACT] = {"[[", "]]", NULL}};

static void write_label(text *out, const node *labelled, bool is_frame)
{
    static const lettering one_line = {"", SIZE_MAX, write_byte};
    imp_text_printf(out, "\"%s", *labelled->title ? "<b>" : " ");
    imp_write_words(out, labelled->title, is_frame ? &one_line : &markup);
    imp_text_printf(out, "%s", *labelled->title ? "</b>" : "");
    if (!is_frame && labelled->notes.count > 0) {
        imp_text_printf(out, "%s", markup.line_break);
        imp_write_notes(out, labelled, &markup);
    }
    imp_text_printf(out, "\"");
}

/* A subgraph has room for one line, so its notes are a node inside it. */
static void write_notes_within(text *out, const node *noted, int indent)
{
    if (noted->notes.count > 0) {
        imp_text_printf(out, "%*snotes%zu[\"", indent, "", noted->number);
        imp_write_notes(out, noted, &markup);
        imp_text_printf(out, "\"]\n%*sstyle notes%zu fill:none,stroke:none\n", indent, "",
                        noted->number);
    }
}

/* The recursion follows the states in the source, which nest to a limit. */
static void write_contents(text *out, const node *parent, int indent)
{
    write_notes_within(out, parent, indent);
    for (size_t i = 0; i < parent->children.count; i++) {
        const node *each = parent->children.items[i];
        const struct look *look = &looks[each->figure];
        if (each->children.count == 0) {
            imp_text_printf(out, "%*sn%zu%s", indent, "", each->number, look->opening);
            write_label(out, each, false);
            imp_text_printf(out, "%s\n", look->closing);
        } else {
            imp_text_printf(out, "%*ssubgraph n%zu[", indent, "", each->number);
            write_label(out, each, true);
            imp_text_printf(out, "]\n");
            write_contents(out, each, indent + 4);
            imp_text_printf(out, "%*send\n", indent, "");
        }
        if (look->style) {
            imp_text_printf(out, "%*sstyle n%zu %s\n", indent, "", each->number, look->style);
        }
    }
}

void imp_write_mermaid(text *out, const diagram *drawn)
{
    imp_text_printf(out, "flowchart %s\n", drawn->runs_sideways ? "LR" : "TB");
    write_contents(out, &drawn->root, 4);
    for (size_t i = 0; i < drawn->edges.count; i++) {
        const edge *each = &drawn->edges.items[i];
        imp_text_printf(out, "    n%zu %s", each->from->number, each->is_dashed ? "-.->" : "-->");
        if (*each->label) {
            imp_text_printf(out, "|\"");
            imp_write_words(out, each->label, &markup);
            imp_text_printf(out, "\"|");
        }
        imp_text_printf(out, " n%zu\n", each->to->number);
    }
}
