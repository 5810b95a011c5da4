/* A picture as nested nodes and the edges between them, apart from any format. It lies in an arena
 * that jumps out when memory runs out. */
#ifndef IMPEL_CLI_DIAGRAM_H
#define IMPEL_CLI_DIAGRAM_H

#include "lang/scratch.h"
#include "program/program.h"

typedef enum figure {
    FIGURE_BOX,     /* a state or a behavior */
    FIGURE_PASSAGE, /* a transformation, or what stands for other states */
    FIGURE_REGION,  /* of a parallel state */
    FIGURE_START,   /* has no label */
    FIGURE_BAR,     /* a fork or a join; likewise */
    FIGURE_HISTORY,
    FIGURE_SUCCESS, /* a final state */
    FIGURE_FAILURE, /* one that fails */
    FIGURE_GOAL,
    FIGURE_JOINT_GOAL,
    FIGURE_JOINT_BOX,
    FIGURE_ACT
} figure;

typedef struct node {
    size_t number;
    figure figure;
    const char *title;
    VEC(const char *) notes; /* lines under the title */
    VEC(struct node *) children;
} node;

typedef struct edge {
    const node *from, *to; /* if one has children, the other is outside it */
    const char *label;
    bool is_dashed;
} edge;

typedef struct diagram {
    arena *memory;
    const program *program;
    node root; /* its title is the diagram's */
    size_t node_count;
    VEC(edge) edges;
    bool runs_sideways;
} diagram;

node *imp_add_node(diagram *self, node *parent, figure form, const char *title);

void imp_add_edge(diagram *self, const node *from, const node *to, const char *label);
void imp_add_dashed_edge(diagram *self, const node *from, const node *to, const char *label);

/* How a format spells text. */
typedef struct lettering {
    const char *line_break;
    size_t width; /* of a line, in bytes */
    void (*write_byte)(text *out, const char *words, size_t index);
} lettering;

/* Breaks long lines at spaces, but not beside an operator. */
void imp_write_words(text *out, const char *words, const lettering *style);
void imp_write_notes(text *out, const node *noted, const lettering *style);

void imp_draw_chart(diagram *self, node *parent, const chart_def *chart);
void imp_draw_goals(diagram *self, const entity_def *entity);

void imp_write_dot(text *out, const diagram *drawn);
void imp_write_mermaid(text *out, const diagram *drawn);

#endif
