/* XML as a tree of elements and text, which knows where in its file each part was written. */
#ifndef IMPEL_SCXML_XML_H
#define IMPEL_SCXML_XML_H

#include "program/program.h"

#define XML_BLANKS " \t\n\r"

/* The characters from `offset` on lie side by side in the file, from `where`. */
typedef struct xml_anchor {
    uint32_t offset;
    location where;
} xml_anchor;

/* Characters in UTF-8, with references such as `&lt;` replaced. */
typedef struct xml_text {
    const char *bytes;
    const xml_anchor *anchors; /* at least one, in rising order from an offset of zero */
    uint32_t anchor_count;
} xml_text;

typedef struct xml_name {
    const char *space, *prefix; /* empty if there is none */
    const char *local;
} xml_name;

typedef struct xml_attribute {
    xml_name name;
    location where;
    xml_text value;
} xml_attribute;

/* An element, or else all the text between two tags. Comments are left out. */
typedef struct xml_node {
    xml_name name; /* `local` is NULL for text */
    location where;
    xml_text text;
    const xml_attribute *attributes; /* without those that declare namespaces */
    uint32_t attribute_count;
    struct xml_node *parent, *first_child, *next;
} xml_node;

typedef struct xml_document {
    const xml_node *root; /* NULL if there is a problem */
    const char *problem;
    location where; /* of the problem */
} xml_document;

/* Reads UTF-8 with a NUL after it, whatever encoding it declares. Refuses entity declarations, and
 * elements nested past LIMIT_NESTING. If memory runs out the arena is marked as failed, and jumps
 * if it is set to; its source must not jump. */
xml_document imp_xml_read(arena *memory, const char *source, size_t length, uint32_t file);

/* Appends a node, with the namespaces that it uses. Reading that and writing it again gives the
 * same text. */
void imp_xml_write(text *out, const xml_node *node);

/* NULL if it has none of that name. */
const xml_text *imp_xml_attribute(const xml_node *element, const char *space, const char *local);

/* Characters that lie side by side in a file. The arena must be one that jumps. */
const xml_text *imp_xml_text_at(arena *memory, const char *bytes, location where);

/* Start one as `xml_cursor c = {.text = t}`. */
typedef struct xml_cursor {
    const xml_text *text;
    uint32_t next_anchor;
    size_t offset;
    location where;
} xml_cursor;

/* Where the byte at that offset was written. The offsets must not fall. */
location imp_xml_locate(xml_cursor *self, size_t offset);

/* Moves a location past some UTF-8. */
void imp_move_past(location *where, const char *bytes, size_t length);

/* Its length without the blanks at its end. */
size_t imp_trimmed_length(const char *bytes);

#endif
