/* Strings for the names of signals. The same few come again and again, so each is made only once
 * between two collections, unless another takes its place. */
#ifndef IMPEL_MEMORY_NAMES_H
#define IMPEL_MEMORY_NAMES_H

#include "base/words.h"
#include "memory/object.h"

static inline string *shared_name(store *shared, const char *bytes, size_t length)
{
    enum { LONGEST_SHARED = 64 }; /* a save would show that longer ones are one and the same */
    string **recent = &shared->names[hash_words(bytes, length) % COUNT_OF(shared->names)];
    if (!*recent || (*recent)->length != length || length > LONGEST_SHARED ||
        !same_words((*recent)->bytes, bytes, length)) {
        *recent = imp_string_create(shared, NO_MAKER, bytes, length);
    }
    return *recent;
}

#endif
