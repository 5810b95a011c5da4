/* What the parts of the SCXML reader share. The grammar has been checked before they begin. */
#ifndef IMPEL_SCXML_READER_H
#define IMPEL_SCXML_READER_H

#include "scxml/grammar.h"

typedef struct scxml_reader {
    scxml_host *host;
    arena *kept;
    scxml_chart *chart;
    VEC(const state_spec *) states;
    VEC(const transition_spec *) transitions;
    table state_ids, data_ids; /* attributes, by their text */
    bool is_null;              /* it names the null data model */
    bool needs_language;       /* it has code that is more than In(...) */
} scxml_reader;

#define NOTE(reader, vec, ...) \
    ((void)VEC_PUSH(&(reader)->host->scratch->allocator, (vec), __VA_ARGS__))

/* read_values.c */

/* The file that it names; NULL after an error. */
const xml_text *imp_read_src(scxml_reader *self, const xml_text *src);

/* How many children have one of those names. */
uint32_t imp_count_children(const xml_node *element, const char *names);

/* The words of an attribute, which may be NULL, each with its place. */
state_refs imp_read_words(scxml_reader *self, const xml_text *list);

/* An attribute without the blanks around it; NULL if there is none. */
const char *imp_read_attribute(scxml_reader *self, const xml_node *element, const char *name);

/* All the text directly in an element. */
const xml_text *imp_read_inner_text(scxml_reader *self, const xml_node *element);

/* An attribute that holds an expression; NULL if there is none. */
const xml_text *imp_read_source_code(scxml_reader *self, const xml_node *element, const char *name);

/* NULL if there is no source. */
expression *imp_new_expression(scxml_reader *self, const xml_text *source);

/* Likewise, and lists it as a piece of code. */
expression *imp_read_code(scxml_reader *self, scxml_code code);
expression *imp_read_expression(scxml_reader *self, code_role role, const xml_node *element,
                                const char *attribute);
expression *imp_read_condition(scxml_reader *self, const xml_node *element);

/* The attribute of that name, or its twin that ends in "expr". */
text_value imp_read_text_value(scxml_reader *self, const xml_node *element, const char *name);

/* The value that an element holds as text or as XML, or whose file it names; NULL if there is none.
 */
const xml_text *imp_read_literal_value(scxml_reader *self, const xml_node *element);

/* The <scxml> that an element holds, or NULL. */
const xml_node *imp_chart_in(const xml_node *element);

/* The `namelist` and each <param>. */
void imp_read_params(scxml_reader *self, const xml_node *element, event_content *out);

/* Those, or else the <content>. */
void imp_read_event_content(scxml_reader *self, const xml_node *element, event_content *out);

/* read_actions.c */
void imp_read_action(scxml_reader *self, const xml_node *element, action *out);

/* The children of an element, which may be NULL. */
action_list imp_read_actions(scxml_reader *self, const xml_node *element);

void imp_read_invoke(scxml_reader *self, const xml_node *element, invoke_spec *out);

#endif
