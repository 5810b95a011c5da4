/* A diagram for Graphviz. Labels are of its HTML kind, which can have a title and notes. */
#include "cli/diagram.h"

static void write_byte(text *out, const char *words, size_t index)
{
    char byte = words[index];
    if (byte == '\\') {
        imp_text_printf(out, "\\\\"); /* or "\N" would be the node's name */
    } else if (strchr("<>&\"[]", byte)) {
        imp_text_printf(out, "&#%d;", byte);
    } else {
        imp_text_append(out, &byte, 1);
    }
}

static const lettering html = {"<br/>", 40, write_byte};

static void write_label(text *out, const node *labelled)
{
    if (!*labelled->title) {
        imp_text_printf(out, "label=\"\"");
        return;
    }
    imp_text_printf(out, "label=<<b>");
    imp_write_words(out, labelled->title, &html);
    imp_text_printf(out, "</b>");
    if (labelled->notes.count > 0) {
        imp_text_printf(out, "<br/><font point-size=\"10\">");
        imp_write_notes(out, labelled, &html);
        imp_text_printf(out, "</font>");
    }
    imp_text_printf(out, ">");
}

static const char *const looks[] = {
    [FIGURE_BOX] = "",
    [FIGURE_PASSAGE] = ", style=\"rounded,dashed\"",
    [FIGURE_REGION] = ", style=\"dashed,filled\"",
    [FIGURE_START] = ", shape=point, width=0.14, fillcolor=black",
    [FIGURE_BAR] = ", style=filled, fillcolor=black, width=0.6, height=0.06",
    [FIGURE_HISTORY] = ", shape=circle, margin=0.02, fillcolor=white",
    [FIGURE_SUCCESS] = ", peripheries=2, fillcolor=\"#e2f3e4\"",
    [FIGURE_FAILURE] = ", peripheries=2, fillcolor=\"#fbe3e1\"",
    [FIGURE_GOAL] = ", shape=ellipse, fillcolor=\"#fdf3d8\"",
    [FIGURE_JOINT_GOAL] = ", shape=ellipse, peripheries=2, fillcolor=\"#fdf3d8\"",
    [FIGURE_JOINT_BOX] = ", peripheries=2",
    [FIGURE_ACT] = ", style=filled, fillcolor=\"#e2f3e4\""};

/* The recursion follows the states in the source, which nest to a limit. */
static void write_children(text *out, const node *parent, int indent)
{
    for (size_t i = 0; i < parent->children.count; i++) {
        const node *each = parent->children.items[i];
        if (each->children.count == 0) {
            imp_text_printf(out, "%*sn%zu [", indent, "", each->number);
            write_label(out, each);
            imp_text_printf(out, "%s];\n", looks[each->figure]);
            continue;
        }
        imp_text_printf(out, "%*ssubgraph cluster%zu {\n%*sgraph [", indent, "", each->number,
                        indent + 4, "");
        write_label(out, each);
        imp_text_printf(out, ", style=\"%s\"];\n",
                        each->figure == FIGURE_REGION    ? "dashed"
                        : each->figure == FIGURE_PASSAGE ? "rounded,dashed"
                                                         : "rounded");
        write_children(out, each, indent + 4);
        imp_text_printf(out, "%*s}\n", indent, "");
    }
}

/* An edge of a cluster is one of a node inside it, cut off at the border. */
static size_t anchor_of(const node *end, bool is_tail)
{
    while (end->children.count > 0) {
        end = end->children.items[is_tail ? end->children.count - 1 : 0];
    }
    return end->number;
}

static void write_edge(text *out, const edge *written)
{
    imp_text_printf(out, "    n%zu -> n%zu [label=<", anchor_of(written->from, true),
                    anchor_of(written->to, false));
    imp_text_printf(out, " ");
    imp_write_words(out, written->label, &html);
    imp_text_printf(out, " >%s", written->is_dashed ? ", style=dashed" : "");
    if (written->from->children.count > 0) {
        imp_text_printf(out, ", ltail=cluster%zu", written->from->number);
    }
    if (written->to->children.count > 0) {
        imp_text_printf(out, ", lhead=cluster%zu", written->to->number);
    }
    imp_text_printf(out, "];\n");
}

void imp_write_dot(text *out, const diagram *drawn)
{
    imp_text_printf(out, "digraph {\n    graph [");
    write_label(out, &drawn->root);
    imp_text_printf(out,
                    ", labelloc=t, rankdir=%s, compound=true, newrank=true, fontname=Helvetica, "
                    "fontsize=12];\n"
                    "    node [shape=box, style=\"rounded,filled\", fillcolor=\"#e8effa\", "
                    "fontname=Helvetica, fontsize=12, width=0.3, height=0.3];\n"
                    "    edge [fontname=Helvetica, fontsize=10, arrowsize=0.7];\n",
                    drawn->runs_sideways ? "LR" : "TB");
    write_children(out, &drawn->root, 4);
    for (size_t i = 0; i < drawn->edges.count; i++) {
        write_edge(out, &drawn->edges.items[i]);
    }
    imp_text_printf(out, "}\n");
}
