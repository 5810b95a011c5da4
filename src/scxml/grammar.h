/* Which elements and attributes SCXML has, and where they may be. */
#ifndef IMPEL_SCXML_GRAMMAR_H
#define IMPEL_SCXML_GRAMMAR_H

#include "scxml/scxml.h"

#include <string.h>

/* Reports what is out of place in a chart, and returns whether it can be read. */
bool imp_check_grammar(scxml_host *host, const xml_node *root);

/* The first of a node and the siblings after it that is an element of SCXML, or NULL. Those of
 * other namespaces are an editor's or another engine's. */
const xml_node *imp_next_element(const xml_node *node);

#define FOR_EACH_ELEMENT(child, parent)                                          \
    for (const xml_node *child = imp_next_element((parent)->first_child); child; \
         child = imp_next_element(child->next))

static inline bool is_named(const xml_node *element, const char *name)
{
    return strcmp(element->name.local, name) == 0;
}

/* Qt Creator may put one in any element. */
static inline bool is_editor_note(const xml_node *node)
{
    return node->name.local && is_named(node, "editorinfo");
}

static inline bool is_blank(const char *bytes)
{
    return !bytes[strspn(bytes, XML_BLANKS)];
}

/* NULL if it is absent or blank, as editors write what has not been filled in. */
static inline const xml_text *attribute_of(const xml_node *element, const char *name)
{
    const xml_text *value = imp_xml_attribute(element, "", name);
    return value && !is_blank(value->bytes) ? value : NULL;
}

/* NULL if there is none of that name. */
const xml_node *imp_find_child(const xml_node *element, const char *name);

/* Whether there is more in it than blanks and editors' notes. */
bool imp_has_content(const xml_node *element);

bool imp_is_declaration(const xml_node *node);

/* Moves `at` to the next of the words that blanks separate, and gives its length, or zero. */
static inline size_t next_word(const char **at)
{
    *at += strspn(*at, XML_BLANKS);
    return strcspn(*at, XML_BLANKS);
}

bool imp_is_listed(const char *word, const char *list);

#endif
