/* Numbers the distinct texts of a program: its Strings, or the names of its memories. */
#ifndef IMPEL_LANG_POOL_H
#define IMPEL_LANG_POOL_H

#include "lang/scratch.h"
#include "program/program.h"

typedef struct text_pool {
    arena *scratch;
    arena *memory; /* takes a copy of each */
    table entries;
    VEC(string_def) texts;
} text_pool;

uint32_t imp_pool_index(text_pool *self, string_def wanted);

static inline bool same_string(string_def a, string_def b)
{
    if (!a.bytes || !b.bytes) {
        return a.bytes == b.bytes;
    }
    return a.length == b.length && memcmp(a.bytes, b.bytes, a.length) == 0;
}

static inline string_def string_of(const char *name)
{
    return (string_def){name, (uint32_t)strlen(name)};
}

#endif
