/* Java's methods of String, as builtins. */
#ifndef IMPEL_VM_STRING_METHODS_H
#define IMPEL_VM_STRING_METHODS_H

#include "vm/builtins.h"

builtin_function imp_string_length, imp_string_char_at, imp_string_substring, imp_string_tail,
    imp_string_index_of, imp_string_last_index_of, imp_string_starts_with, imp_string_ends_with,
    imp_string_compare, imp_string_to_lower, imp_string_to_upper, imp_string_trim,
    imp_string_replace, imp_string_split, imp_string_to_chars, imp_string_hash, imp_parse_int,
    imp_parse_long, imp_parse_float, imp_parse_double;

#endif
