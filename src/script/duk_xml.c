#include "script/duk_xml.h"

#include "script/duk_text.h"
#include "scxml/xml.h"

/* The methods follow only these, which a script can neither change nor tie in a circle. */
#define SOURCE DUK_HIDDEN_SYMBOL("source")
#define NODES DUK_HIDDEN_SYMBOL("nodes")
#define ATTRIBUTES DUK_HIDDEN_SYMBOL("attributes")

enum node_type { ELEMENT_NODE = 1, TEXT_NODE = 3, DOCUMENT_NODE = 9 };

/* Pops the value. */
static void append(duk_context *js, duk_idx_t array)
{
    duk_put_prop_index(js, array, (duk_uarridx_t)duk_get_length(js, array));
}

/* Appends the nodes within the one on top that have `key`, with the value at `wanted` unless that
 * is undefined. */
static void gather(duk_context *js, const char *key, duk_idx_t wanted, duk_idx_t found)
{
    duk_require_stack(js, 4);
    duk_get_prop_string(js, -1, NODES);
    duk_size_t count = duk_get_length(js, -1);
    imp_script_charge(imp_script_of(js), count * 16);
    for (duk_uarridx_t i = 0; i < count; i++) {
        duk_get_prop_index(js, -1, i);
        bool matches = duk_get_prop_string(js, -1, key) &&
                       (duk_is_undefined(js, wanted) || duk_strict_equals(js, -1, wanted));
        duk_pop(js);
        if (matches) {
            duk_dup_top(js);
            append(js, found);
        }
        gather(js, key, wanted, found);
        duk_pop(js);
    }
    duk_pop(js);
}

static duk_ret_t get_elements_by_tag_name(duk_context *js)
{
    if (strcmp(duk_to_string(js, 0), "*") == 0) {
        duk_to_undefined(js, 0);
    }
    duk_idx_t found = duk_push_array(js);
    duk_push_this(js);
    gather(js, "tagName", 0, found);
    duk_pop(js);
    return 1;
}

static duk_ret_t get_text_content(duk_context *js)
{
    duk_push_this(js);
    if (duk_get_prop_string(js, 0, "nodeValue")) {
        return 1;
    }
    duk_idx_t found = duk_push_bare_array(js);
    duk_dup(js, 0);
    gather(js, "nodeValue", 1, found);
    duk_idx_t count = (duk_idx_t)duk_get_length(js, found);
    duk_require_stack(js, count + 1);
    for (duk_idx_t i = 0; i < count; i++) {
        duk_get_prop_index(js, found, (duk_uarridx_t)i);
        duk_get_prop_string(js, -1, "nodeValue");
        duk_remove(js, -2);
    }
    duk_concat(js, count);
    return 1;
}

static duk_ret_t get_attribute(duk_context *js)
{
    duk_push_this(js);
    duk_get_prop_string(js, -1, ATTRIBUTES);
    duk_dup(js, 0);
    if (!duk_is_object(js, -2) || !duk_get_prop(js, -2)) {
        duk_push_null(js);
    }
    return 1;
}

static duk_ret_t has_attribute(duk_context *js)
{
    get_attribute(js);
    duk_push_boolean(js, !duk_is_null(js, -1));
    return 1;
}

static void push_methods(duk_context *js)
{
    static const duk_function_list_entry methods[] = {
        {"getElementsByTagName", get_elements_by_tag_name, 1},
        {"getAttribute", get_attribute, 1},
        {"hasAttribute", has_attribute, 1},
        {NULL, NULL, 0}};
    imp_push_stashed(js, STASH_XML_METHODS);
    if (duk_is_object(js, -1)) {
        return;
    }
    duk_pop(js);
    duk_push_object(js);
    duk_put_function_list(js, -1, methods);
    duk_push_string(js, "textContent");
    duk_push_c_function(js, get_text_content, 0);
    duk_def_prop(js, -3, DUK_DEFPROP_HAVE_GETTER);
    duk_dup_top(js);
    imp_stash(js, STASH_XML_METHODS);
}

static void push_name(duk_context *js, const xml_name *name)
{
    imp_push_words(js, name->prefix);
    duk_push_string(js, *name->prefix ? ":" : "");
    imp_push_words(js, name->local);
    duk_concat(js, 3);
}

static void put_words(duk_context *js, const char *key, const char *words)
{
    imp_push_words(js, words);
    duk_put_prop_string(js, -2, key);
}

static void put_element(duk_context *js, const xml_node *element)
{
    push_name(js, &element->name);
    duk_dup_top(js);
    duk_put_prop_string(js, -3, "nodeName");
    duk_put_prop_string(js, -2, "tagName");
    put_words(js, "localName", element->name.local);
    duk_push_bare_object(js);
    for (uint32_t i = 0; i < element->attribute_count; i++) {
        push_name(js, &element->attributes[i].name);
        imp_push_words(js, element->attributes[i].value.bytes);
        duk_put_prop(js, -3);
    }
    duk_put_prop_string(js, -2, ATTRIBUTES);
}

static void push_node(duk_context *js, const xml_node *node);

/* Pushes a node that has nothing yet but its children. */
static void push_parent(duk_context *js, enum node_type type, const xml_node *first_child)
{
    duk_require_stack(js, 8);
    duk_idx_t parent = duk_push_object(js);
    push_methods(js);
    duk_set_prototype(js, parent);
    duk_push_int(js, (duk_int_t)type);
    duk_put_prop_string(js, parent, "nodeType");
    duk_idx_t children = duk_push_array(js);
    for (const xml_node *child = first_child; child; child = child->next) {
        push_node(js, child);
        append(js, children);
    }
    duk_freeze(js, children);
    duk_dup_top(js);
    duk_put_prop_string(js, parent, NODES);
    duk_put_prop_string(js, parent, "childNodes");
}

static void push_node(duk_context *js, const xml_node *node)
{
    push_parent(js, node->name.local ? ELEMENT_NODE : TEXT_NODE, node->first_child);
    if (node->name.local) {
        put_element(js, node);
    } else {
        put_words(js, "nodeName", "#text");
        put_words(js, "nodeValue", node->text.bytes);
    }
}

static duk_ret_t push_document(duk_context *js, void *job)
{
    const xml_document *read = job;
    push_parent(js, DOCUMENT_NODE, read->root);
    put_words(js, "nodeName", "#document");
    duk_get_prop_string(js, -1, NODES);
    duk_get_prop_index(js, -1, 0);
    duk_put_prop_string(js, -3, "documentElement");
    duk_pop(js);
    return 1;
}

bool imp_push_xml(duk_context *js, const char *bytes, size_t length)
{
    size_t blanks = strspn(bytes, XML_BLANKS);
    if (bytes[blanks] != '<') {
        return false;
    }
    duk_require_stack(js, 2);
    script *self = imp_script_of(js);
    imp_script_charge(self, length);
    /* The pool's own blocks are not aligned enough for an arena. */
    arena tree;
    imp_arena_init(&tree, &self->store->pool.source);
    xml_document read = imp_xml_read(&tree, bytes + blanks, length - blanks, 0);
    bool was_read = !tree.failed;
    bool is_xml = was_read && read.root;
    bool threw = is_xml && duk_safe_call(js, push_document, &read, 0, 1) != DUK_EXEC_SUCCESS;
    imp_arena_free(&tree);
    if (!was_read) {
        imp_script_halt(self, HALTED_BY_POOL);
    }
    imp_require_memory(js, was_read);
    if (threw) {
        (void)duk_throw(js);
    }
    if (is_xml) {
        imp_push_text(js, bytes, length);
        duk_put_prop_string(js, -2, SOURCE);
    }
    return is_xml;
}

bool imp_push_xml_text(duk_context *js, duk_idx_t index)
{
    if (!duk_is_object(js, index)) {
        return false;
    }
    bool is_document = duk_get_prop_string(js, index, SOURCE);
    if (!is_document) {
        duk_pop(js);
    }
    return is_document;
}
