/* Hashing, copying and comparing names a machine word at a time, for those that arrive in every
 * tick. Most are so short that calling the C library would cost more than the work. */
#ifndef IMPEL_BASE_WORDS_H
#define IMPEL_BASE_WORDS_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static inline uint64_t word_at(const char *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static inline uint32_t half_word_at(const char *bytes)
{
    uint32_t half;
    memcpy(&half, bytes, sizeof half);
    return half;
}

/* The last eight bytes, or all if there are fewer, in a form that is unique for each length. */
static inline uint64_t last_word(const char *bytes, size_t length)
{
    if (length >= 8) {
        return word_at(bytes + length - 8);
    }
    if (length >= 4) {
        return (uint64_t)half_word_at(bytes) << 32 | half_word_at(bytes + length - 4);
    }
    const unsigned char *few = (const unsigned char *)bytes;
    return length > 0 ? (uint64_t)few[0] << 16 | (uint64_t)few[length / 2] << 8 | few[length - 1]
                      : 0;
}

#define WORD_SCRAMBLE UINT64_C(0x9E3779B97F4A7C15)

/* A hash of which only the high bits are good. It differs between machines, and skips the middle of
 * a very long name. */
static inline uint64_t fold_words(const char *bytes, size_t length, uint64_t last)
{
    enum { MOST_READ = 256 };
    uint64_t hash = (last + length) * WORD_SCRAMBLE;
    for (size_t i = 0; i + 8 < length && i < MOST_READ; i += 8) {
        hash = (hash ^ hash >> 32 ^ word_at(bytes + i)) * WORD_SCRAMBLE;
    }
    return hash;
}

static inline uint64_t hash_words(const char *bytes, size_t length)
{
    uint64_t hash = fold_words(bytes, length, last_word(bytes, length));
    hash = (hash ^ hash >> 32) * WORD_SCRAMBLE;
    return hash ^ hash >> 32;
}

static inline void copy_words(char *to, const char *from, size_t length)
{
    if (length >= 4 && length <= 8) {
        memcpy(to, from, 4);
        memcpy(to + length - 4, from + length - 4, 4);
    } else if (length > 8 && length <= 16) {
        memcpy(to, from, 8);
        memcpy(to + length - 8, from + length - 8, 8);
    } else {
        memcpy(to, from, length);
    }
}

/* Leaves the last word to the caller. */
static inline bool same_first_words(const char *a, const char *b, size_t length)
{
    for (size_t i = 0; i + 8 < length; i += 8) {
        if (word_at(a + i) != word_at(b + i)) {
            return false;
        }
    }
    return true;
}

static inline bool same_words(const char *a, const char *b, size_t length)
{
    return same_first_words(a, b, length) && last_word(a, length) == last_word(b, length);
}

#endif
