/* XML as a value: a small part of the DOM, for reading only. */
#ifndef IMPEL_SCRIPT_DUK_XML_H
#define IMPEL_SCRIPT_DUK_XML_H

#include "script/duk_heap.h"

/* Pushes a document. False, with nothing pushed, if the text is not XML. */
bool imp_push_xml(duk_context *js, const char *bytes, size_t length);

/* Pushes the text that a document was made from. False, likewise, for any other value. */
bool imp_push_xml_text(duk_context *js, duk_idx_t index);

#endif
