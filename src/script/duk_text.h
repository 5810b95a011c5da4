/* Strings on their way in and out. Impel's are UTF-8. Duktape's are CESU-8, which writes a
 * character past U+FFFF as its two surrogates. */
#ifndef IMPEL_SCRIPT_DUK_TEXT_H
#define IMPEL_SCRIPT_DUK_TEXT_H

#include "script/duk_heap.h"

/* `bytes` has a NUL after it. */
void imp_push_text(duk_context *js, const char *bytes, size_t length);

/* These two push undefined for NULL. */
void imp_push_words(duk_context *js, const char *words);
void imp_push_string(duk_context *js, const string *pushed);

/* Turns the value into a string, with which it replaces what `out` held. */
void imp_pull_text(duk_context *js, duk_idx_t index, text *out);

#endif
