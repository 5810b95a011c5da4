/* The container that a save is written in: maps, lists and scalars, as in JSON, but packed, and
 * with a version and a checksum. docs/saves.md gives the bytes. It knows nothing of agents. */
#ifndef IMPEL_ARCHIVE_DOCUMENT_H
#define IMPEL_ARCHIVE_DOCUMENT_H

#include "base/arena.h"
#include "base/table.h"
#include "base/text.h"

enum {
    SAVE_VERSION = 1,
    DOCUMENT_HEADER_SIZE = 28, /* the magic, the version, the body's length and its checksum */
    DOCUMENT_DEPTH_LIMIT = 32
};

#define DOCUMENT_MAGIC "IMPELSAV"

/* Each value begins with one of these, as a byte. */
typedef enum datum_kind {
    DATUM_END, /* of a map or a list; never in a datum */
    DATUM_NULL,
    DATUM_FALSE,
    DATUM_TRUE,
    DATUM_INTEGER,
    DATUM_BITS,
    DATUM_REAL,
    DATUM_TEXT,
    DATUM_WORD, /* a text that is written once and then numbered; read, it is a DATUM_TEXT */
    DATUM_LIST,
    DATUM_MAP
} datum_kind;

uint64_t imp_document_checksum(const char *bytes, size_t size);

/* Writing. A value in a map has a key, and one in a list has NULL. The whole is a map. */

typedef struct document_writer {
    text bytes; /* `failed` if memory ran out */
    arena words;
    table numbered;
} document_writer;

/* The writer cannot be moved afterwards. */
void imp_document_begin(document_writer *self, const impel_allocator *allocator);

/* Leaves the whole in `bytes`. False if memory ran out. */
bool imp_document_end(document_writer *self);
void imp_document_free(document_writer *self);

void imp_begin_map(document_writer *self, const char *key);
void imp_begin_list(document_writer *self, const char *key);
void imp_end_datum(document_writer *self);

void imp_write_null(document_writer *self, const char *key);
void imp_write_bool(document_writer *self, const char *key, bool value);
void imp_write_integer(document_writer *self, const char *key, int64_t value);
void imp_write_bits(document_writer *self, const char *key, uint64_t value); /* ids, hashes */
void imp_write_real(document_writer *self, const char *key, double value);
void imp_write_bytes(document_writer *self, const char *key, const char *bytes, size_t length);
void imp_write_word(document_writer *self, const char *key, const char *name); /* NULL: null */

/* What is left out reads as false or zero. */
static inline void write_flag(document_writer *self, const char *key, bool value)
{
    if (value) {
        imp_write_bool(self, key, true);
    }
}

static inline void write_nonzero(document_writer *self, const char *key, int64_t value)
{
    if (value) {
        imp_write_integer(self, key, value);
    }
}

/* Reading. */

typedef struct datum {
    const char *key;    /* in a map */
    struct datum *next; /* in the map or list that has it */
    union {
        int64_t integer;
        uint64_t bits;
        double real;
        const char *bytes; /* with a NUL after them */
        struct datum *first;
    };
    uint32_t length; /* of a text, a map or a list */
    datum_kind kind;
} datum;

/* Returns the whole, in `storage`; or NULL, and says why in `problem` unless memory ran out. */
const datum *imp_parse_document(arena *storage, const char *bytes, size_t size, text *problem);

/* NULL if there is no such key, and if `map` is NULL or no map. */
const datum *imp_datum_at(const datum *map, const char *key);

/* Of a list or a map. Anything else, and NULL, has none. */
static inline const datum *first_in(const datum *self)
{
    return self && self->kind >= DATUM_LIST ? self->first : NULL;
}

#define FOR_EACH_DATUM(each, container) \
    for (const datum *each = first_in(container); (each); (each) = (each)->next)

#endif
