/* From the XML of an <scxml> element to the description of a chart. What needs the compiler, or
 * another chart, is listed for the caller to finish. */
#ifndef IMPEL_SCXML_SCXML_H
#define IMPEL_SCXML_SCXML_H

#include "program/chart.h"
#include "scxml/xml.h"

#define IMPEL_NAMESPACE "urn:impel"

typedef struct scxml_host scxml_host;

/* Both arenas jump when memory runs out. The description lies in `kept`. */
struct scxml_host {
    arena *kept, *scratch;
    /* `unknown`, unless it is NULL, is a word that may be a misspelling of one among `known`, which
     * are separated by spaces. */
    void (*error)(scxml_host *self, location where, const char *message, const char *unknown,
                  const char *known);
    void (*warn)(scxml_host *self, location where, const char *message, const char *unknown,
                 const char *known);
    /* The file that a `src` names. NULL if there is none, which the host has reported. */
    const xml_text *(*read)(scxml_host *self, const xml_text *src);
};

/* What the routine of an expression must do, in the `impel` model: see chart_actions.h. */
typedef enum code_role {
    CODE_TEST,
    CODE_SCRIPT,
    CODE_DATA,   /* source: the id; second: the value, or NULL */
    CODE_ASSIGN, /* source: the place; second: the value, or NULL */
    CODE_LOOP,   /* source: the array; second: the item */
    CODE_LOG,
    CODE_STRING,
    CODE_DELAY,
    CODE_FIELD,
    CODE_ID_PLACE,
    CODE_STEPS
} code_role;

typedef struct scxml_code {
    code_role role;
    const xml_node *element;
    const xml_text *source, *second;
    expression *compiled;
    const xml_text *counter; /* CODE_LOOP; may be NULL */
    expression *item;        /* CODE_LOOP */
    event_field *field;      /* CODE_FIELD: its kind is yet to be set */
    invoke_spec *invoke;     /* CODE_STEPS: likewise its body */
} scxml_code;

/* An <invoke> of a chart, whose `charts` are yet to be set. It has at most one of the others. */
typedef struct scxml_invocation {
    invoke_spec *invoke;
    const xml_text *src;
    const xml_node *inline_chart;
} scxml_invocation;

/* A value that may be a chart for <content expr> to start: an <scxml>, or a file. */
typedef struct scxml_value {
    const char *literal;
    const xml_node *chart;
    const xml_text *src;
} scxml_value;

typedef struct scxml_chart {
    chart_spec *spec; /* its name is NULL if it has none */
    const xml_text *unknown_model;
    VEC(scxml_code) code; /* in document order; in other models, only CODE_STEPS matters */
    VEC(scxml_invocation) invocations;
    VEC(scxml_value) values;
    VEC(const xml_text *) declarations; /* of each <impel:declare> */
    VEC(const xml_text *) files;        /* the scripts and data that it has read */
} scxml_chart;

/* NULL if it has reported that the elements or attributes are not those of SCXML. */
scxml_chart *imp_read_scxml(scxml_host *host, const xml_node *root);

/* The length of what a string literal holds, given its opening quote. */
size_t imp_quoted_length(const char *quote);

#endif
