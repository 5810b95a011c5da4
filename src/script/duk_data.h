/* Values to and from data text, which script.h describes. */
#ifndef IMPEL_SCRIPT_DUK_DATA_H
#define IMPEL_SCRIPT_DUK_DATA_H

#include "script/duk_heap.h"

/* `bytes` has a NUL after it. */
void imp_push_data(duk_context *js, const char *bytes, size_t length);

/* These replace the value on top with a string: its data text, or what a person would read. */
void imp_encode_data(duk_context *js);
void imp_display_value(duk_context *js);

#endif
