#include "scxml/xml.h"

#include <string.h>

const xml_text *imp_xml_attribute(const xml_node *element, const char *space, const char *local)
{
    for (uint32_t i = 0; i < element->attribute_count; i++) {
        const xml_attribute *each = &element->attributes[i];
        if (strcmp(each->name.local, local) == 0 && strcmp(each->name.space, space) == 0) {
            return &each->value;
        }
    }
    return NULL;
}

void imp_move_past(location *where, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] == '\n') {
            where->line++;
            where->column = 1;
        } else if (((unsigned char)bytes[i] & 0xC0) != 0x80) {
            where->column++;
        }
    }
}

size_t imp_trimmed_length(const char *bytes)
{
    size_t length = strlen(bytes);
    while (length > 0 && strchr(XML_BLANKS, bytes[length - 1])) {
        length--;
    }
    return length;
}

const xml_text *imp_xml_text_at(arena *memory, const char *bytes, location where)
{
    xml_anchor *anchor = ARENA_NEW(memory, xml_anchor);
    anchor->where = where;
    xml_text *made = ARENA_NEW(memory, xml_text);
    *made = (xml_text){bytes, anchor, 1};
    return made;
}

location imp_xml_locate(xml_cursor *self, size_t offset)
{
    const xml_anchor *anchors = self->text->anchors;
    while (self->next_anchor < self->text->anchor_count &&
           anchors[self->next_anchor].offset <= offset) {
        self->offset = anchors[self->next_anchor].offset;
        self->where = anchors[self->next_anchor++].where;
    }
    imp_move_past(&self->where, self->text->bytes + self->offset, offset - self->offset);
    self->offset = offset;
    return self->where;
}

static void write_escaped(text *out, const char *bytes, const char *special)
{
    while (*bytes) {
        size_t plain = strcspn(bytes, special);
        imp_text_append(out, bytes, plain);
        bytes += plain;
        if (*bytes) {
            imp_text_printf(out, "&#%d;", *bytes++);
        }
    }
}

static void write_value(text *out, const char *bytes)
{
    imp_text_printf(out, "=\"");
    write_escaped(out, bytes, "<&\"\t\n\r");
    imp_text_printf(out, "\"");
}

static void write_name(text *out, const char *before, const xml_name *name)
{
    imp_text_printf(out, "%s%s%s%s", before, name->prefix, *name->prefix ? ":" : "", name->local);
}

static void declare(text *out, const xml_name *name)
{
    imp_text_printf(out, " xmlns%s%s", *name->prefix ? ":" : "", name->prefix);
    write_value(out, name->space);
}

/* Whether an attribute's prefix needs no declaration besides those written before it. */
static bool is_declared(const xml_node *element, uint32_t index)
{
    const char *prefix = element->attributes[index].name.prefix;
    bool found = !*prefix || strcmp(prefix, element->name.prefix) == 0;
    for (uint32_t i = index; i > 0 && !found; i--) {
        found = strcmp(prefix, element->attributes[i - 1].name.prefix) == 0;
    }
    return found;
}

/* `outer` is the namespace of names with no prefix, around the node. */
static void write_node(text *out, const xml_node *node, const char *outer)
{
    if (!node->name.local) {
        write_escaped(out, node->text.bytes, "<>&\r");
        return;
    }
    write_name(out, "<", &node->name);
    if (*node->name.prefix || strcmp(node->name.space, outer) != 0) {
        declare(out, &node->name);
    }
    for (uint32_t i = 0; i < node->attribute_count; i++) {
        if (!is_declared(node, i)) {
            declare(out, &node->attributes[i].name);
        }
        write_name(out, " ", &node->attributes[i].name);
        write_value(out, node->attributes[i].value.bytes);
    }
    imp_text_printf(out, node->first_child ? ">" : "/>");
    for (const xml_node *child = node->first_child; child; child = child->next) {
        write_node(out, child, *node->name.prefix ? outer : node->name.space);
    }
    if (node->first_child) {
        write_name(out, "</", &node->name);
        imp_text_printf(out, ">");
    }
}

void imp_xml_write(text *out, const xml_node *node)
{
    write_node(out, node, "");
}
