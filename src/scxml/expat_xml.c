/* Builds the tree as Expat reads. Expat's own working memory comes from malloc, as its allocator
 * hooks carry no context. Nothing may jump through its frames, so allocations here are checked. */
#include "scxml/xml.h"

#include "base/limits.h"

#include <expat.h>
#include <inttypes.h>
#include <string.h>

/* Expat puts this between the parts of a name. XML allows it nowhere. */
#define SEPARATOR '\1'

/* Each name holds a copy of its namespace, so this bounds the tree by the size of the file. */
enum { LONGEST_NAME = 1000 };

typedef VEC(xml_anchor) anchor_list;

typedef struct reader {
    arena *memory;
    XML_Parser parser;
    const char *source; /* what Expat was given */
    const char *at;     /* only moves forward */
    location where;     /* of `at` */
    xml_document result;

    xml_node *open;  /* the innermost element that has not ended */
    xml_node **link; /* where the next node goes */
    int depth;
    text words; /* since the last tag */
    anchor_list anchors;
} reader;

static location move_to(reader *self, const char *place)
{
    if (place > self->at) {
        imp_move_past(&self->where, self->at, (size_t)(place - self->at));
        self->at = place;
    }
    return self->where;
}

static location catch_up(reader *self)
{
    XML_Index index = XML_GetCurrentByteIndex(self->parser);
    return move_to(self, self->source + (index > 0 ? index : 0));
}

static bool has_stopped(const reader *self)
{
    return self->result.problem || self->memory->failed;
}

PRINTF_LIKE(3, 4)
static void refuse(reader *self, location where, const char *format, ...)
{
    if (has_stopped(self)) {
        return;
    }
    text message = {.allocator = &self->memory->allocator};
    va_list arguments;
    va_start(arguments, format);
    imp_text_vprintf(&message, format, arguments);
    va_end(arguments);
    self->result = (xml_document){.problem = imp_text_string(&message), .where = where};
    (void)XML_StopParser(self->parser, XML_FALSE);
}

/* Expat gives "LOCAL", "SPACE LOCAL" or "SPACE LOCAL PREFIX". */
static xml_name split_name(reader *self, const char *joined)
{
    if (strlen(joined) > LONGEST_NAME) {
        refuse(self, self->where, "this name, with its namespace, is too long (the limit is %d)",
               LONGEST_NAME);
    }
    char *first = has_stopped(self) ? NULL : imp_arena_string(self->memory, joined);
    char *second = first ? strchr(first, SEPARATOR) : NULL;
    if (!second) {
        return (xml_name){.space = "", .prefix = "", .local = first};
    }
    *second++ = '\0';
    char *third = strchr(second, SEPARATOR);
    if (third) {
        *third++ = '\0';
    }
    return (xml_name){.space = first, .prefix = third ? third : "", .local = second};
}

static void add_anchor(reader *self, size_t offset, location where)
{
    (void)VEC_PUSH(&self->memory->allocator, &self->anchors, (xml_anchor){(uint32_t)offset, where});
}

/* Takes the anchors that have been added. */
static xml_text make_text(reader *self, const char *bytes)
{
    xml_text made = {imp_arena_string(self->memory, bytes), self->anchors.items,
                     (uint32_t)self->anchors.count};
    self->anchors = (anchor_list){0};
    return made;
}

static xml_node *add_node(reader *self, location where)
{
    xml_node *node = has_stopped(self) ? NULL : ARENA_NEW(self->memory, xml_node);
    if (node) {
        *node = (xml_node){.where = where, .parent = self->open};
        *self->link = node;
        self->link = &node->next;
    }
    return node;
}

static void end_text(reader *self)
{
    xml_node *node = self->anchors.count > 0 ? add_node(self, self->anchors.items[0].where) : NULL;
    if (node) {
        node->text = make_text(self, imp_text_string(&self->words));
        imp_text_clear(&self->words);
    }
}

static void XMLCALL on_text(void *user, const char *bytes, int length)
{
    reader *self = user;
    add_anchor(self, self->words.bytes.count, catch_up(self));
    imp_text_append(&self->words, bytes, (size_t)length);
}

/* Expat does not say where attributes are, so these two look at the tag, which is well formed. */
static const char *find_attribute(const char *at)
{
    for (;;) {
        at += strspn(at, XML_BLANKS);
        if (strncmp(at, "xmlns", 5) != 0 || !strchr(XML_BLANKS ":=", at[5])) {
            return at;
        }
        at = strpbrk(at, "\"'");
        at = strchr(at + 1, *at) + 1;
    }
}

static xml_text read_value(reader *self, const char *value)
{
    const char *quote = strpbrk(self->at, "\"'");
    const char *end = strchr(quote + 1, *quote);
    size_t offset = 0;
    add_anchor(self, offset, move_to(self, quote + 1));
    for (const char *at = quote + 1; at < end && value[offset]; at++) {
        offset++;
        if (*at == '&' || *at == '\n') {
            at = *at == '&' ? strchr(at, ';') : at;
            while (((unsigned char)value[offset] & 0xC0) == 0x80) {
                offset++;
            }
            add_anchor(self, offset, move_to(self, at + 1));
        }
    }
    (void)move_to(self, end + 1);
    return make_text(self, value);
}

static void read_attributes(reader *self, xml_node *element, const char **pairs)
{
    element->attribute_count = (uint32_t)XML_GetSpecifiedAttributeCount(self->parser) / 2;
    xml_attribute *attributes = ARENA_ARRAY(self->memory, xml_attribute, element->attribute_count);
    (void)move_to(self, self->at + strcspn(self->at, XML_BLANKS "/>"));
    for (size_t i = 0; i < element->attribute_count && !has_stopped(self); i++) {
        attributes[i].where = move_to(self, find_attribute(self->at));
        attributes[i].name = split_name(self, pairs[2 * i]);
        attributes[i].value = read_value(self, pairs[2 * i + 1]);
    }
    element->attributes = attributes;
}

static void XMLCALL on_start(void *user, const char *name, const char **pairs)
{
    reader *self = user;
    end_text(self);
    if (++self->depth > LIMIT_NESTING) {
        refuse(self, catch_up(self), "this is nested too deeply (the limit is %d)", LIMIT_NESTING);
    }
    xml_node *element = add_node(self, catch_up(self));
    if (element) {
        element->name = split_name(self, name);
        read_attributes(self, element, pairs);
        self->open = element;
        self->link = &element->first_child;
    }
}

static void XMLCALL on_end(void *user, const char *name)
{
    reader *self = user;
    (void)name;
    end_text(self);
    if (!has_stopped(self)) {
        self->link = &self->open->next;
        self->open = self->open->parent;
        self->depth--;
    }
}

/* A few lines of entities can expand to gigabytes, or overflow Expat's stack. */
static void XMLCALL on_doctype(void *user, const char *name, const char *system_id,
                               const char *public_id, int has_internal_subset)
{
    (void)name;
    (void)system_id;
    (void)public_id;
    if (has_internal_subset) {
        refuse(user, catch_up(user), "a DOCTYPE may not declare entities or anything else");
    }
}

static void XMLCALL on_skipped_entity(void *user, const char *name, int is_parameter)
{
    (void)is_parameter;
    refuse(user, catch_up(user), "malformed XML: undefined entity '%s'", name);
}

/* The usual cause of an invalid token is code that was pasted in as it was. */
static const char *hint_at_token(const reader *self)
{
    if (self->at > self->source && self->at[-1] == '&') {
        return "; write '&' as '&amp;'";
    }
    bool follows_bracket = self->at > self->source && self->at[-1] == '<';
    return follows_bracket || *self->at == '<' ? "; in text or a value, write '<' as '&lt;'" : "";
}

static void explain_error(reader *self)
{
    enum XML_Error code = XML_GetErrorCode(self->parser);
    location where = catch_up(self);
    if (code == XML_ERROR_NO_MEMORY) {
        self->memory->failed = true;
    } else if (code == XML_ERROR_TAG_MISMATCH) {
        refuse(self, where,
               "malformed XML: expected the end of <%s>, which begins on line %" PRIu32,
               self->open->name.local, self->open->where.line);
    } else if (code == XML_ERROR_NO_ELEMENTS && self->open) {
        refuse(self, self->open->where, "malformed XML: this <%s> is never closed",
               self->open->name.local);
    } else if (code == XML_ERROR_INVALID_TOKEN) {
        refuse(self, where, "malformed XML: unexpected character%s", hint_at_token(self));
    } else {
        refuse(self, where, "malformed XML: %s", XML_ErrorString(code));
    }
}

static void parse(reader *self, size_t length)
{
    XML_SetUserData(self->parser, self);
    XML_SetReturnNSTriplet(self->parser, XML_TRUE);
    XML_SetElementHandler(self->parser, on_start, on_end);
    XML_SetCharacterDataHandler(self->parser, on_text);
    XML_SetStartDoctypeDeclHandler(self->parser, on_doctype);
    XML_SetSkippedEntityHandler(self->parser, on_skipped_entity);
    if (length > LIMIT_SOURCE_BYTES) {
        refuse(self, self->where, "this is too large (the limit is %d bytes)", LIMIT_SOURCE_BYTES);
    } else if (XML_Parse(self->parser, self->source, (int)length, XML_TRUE) != XML_STATUS_OK &&
               !has_stopped(self)) {
        explain_error(self);
    }
}

xml_document imp_xml_read(arena *memory, const char *source, size_t length, uint32_t file)
{
    /* XML allows nothing before its declaration, but a chart in a C string often has a newline. */
    size_t blanks = strspn(source, XML_BLANKS);
    xml_node *root = NULL;
    reader self = {.memory = memory,
                   .parser = XML_ParserCreateNS("UTF-8", SEPARATOR),
                   .source = source + blanks,
                   .at = source,
                   .where = {file, 1, 1},
                   .link = &root,
                   .words = {.allocator = &memory->allocator}};
    jmp_buf *on_failure = memory->on_failure;
    memory->on_failure = NULL;
    if (self.parser) {
        parse(&self, length - blanks);
        XML_ParserFree(self.parser);
    } else {
        memory->failed = true;
    }
    memory->on_failure = on_failure;
    if (memory->failed && on_failure) {
        longjmp(*on_failure, 1);
    }
    if (memory->failed) {
        return (xml_document){.problem = "out of memory", .where = self.where};
    }
    return self.result.problem ? self.result : (xml_document){.root = root};
}
