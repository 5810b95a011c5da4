/* Where SCXML meets the compiler. Loading reads each chart and gives it a behavior; checking
 * compiles the ABL that is in it. */
#ifndef IMPEL_LANG_SCXML_H
#define IMPEL_LANG_SCXML_H

#include "lang/check_chart.h"
#include "lang/sources.h"
#include "scxml/scxml.h"

typedef struct scxml_unit {
    const xml_node *root;
    scxml_chart *read; /* NULL after an error */
    const chart_def *def;
} scxml_unit;

typedef struct scxml_link {
    const invoke_spec *invoke;
    invocable *slot;
    const scxml_unit *invoked;
} scxml_link;

/* The charts of one behavior. Their code is compiled for its variables, so they are its alone. */
typedef struct scxml_source {
    VEC(scxml_unit *) units; /* its own, and then all that may be invoked from there */
    VEC(scxml_link) links;
} scxml_source;

/* No ABL begins as XML does. */
static inline bool is_xml(const char *source)
{
    return source[strspn(source, XML_BLANKS)] == '<';
}

/* scxml_encoding.c: turns XML into UTF-8, or says why it cannot. Leaves other files alone. */
const char *imp_recode_xml(arena *scratch, arena *memory, source_file *file);

/* scxml_load.c: reads the chart of each `from`, and makes entities of the other XML files. */
void imp_add_scxml(loader *files, sources *loaded, diagnostics *log, word_pool *words,
                   bool syntax_only);

/* scxml_tokens.c */

/* It is one token, as a signal has a name and yet no `_event`. */
#define EVENT_NAME "_event.name"

const token *imp_made_up_token(arena *scratch, token_kind kind, const char *spelling,
                               location where);

/* Starts a parser on some ABL in an XML file, between two symbols. The first may be NULL. */
parser *imp_parser_in_xml(diagnostics *log, word_pool *words, const xml_text *source,
                          const char *before, const char *after);

/* After a list, which a stray brace would have closed too early. */
void imp_expect_end_of_xml(parser *p);

/* check_scxml.c: with the behavior's scope open. NULL after an error. */
const chart_def *imp_check_scxml(checker *c, const behavior_node *node);

#endif
