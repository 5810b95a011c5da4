#include "archive/document.h"

#include <string.h>

typedef struct parsing {
    arena *storage;
    const unsigned char *at, *end;
    VEC(datum) words;
    bool failed;
} parsing;

static uint64_t load_fixed(const unsigned char *from, size_t size)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value |= (uint64_t)from[i] << (8 * i);
    }
    return value;
}

/* NULL, and failed, if there are not that many. */
static const unsigned char *take(parsing *self, uint64_t size)
{
    self->failed = self->failed || size > (uint64_t)(self->end - self->at);
    if (self->failed) {
        return NULL;
    }
    self->at += size;
    return self->at - size;
}

static uint64_t take_count(parsing *self)
{
    uint64_t value = 0;
    const unsigned char *byte;
    for (int shift = 0; shift < 64 && (byte = take(self, 1)); shift += 7) {
        value |= (uint64_t)(*byte & 0x7F) << shift;
        if (*byte < 0x80) {
            return value;
        }
    }
    self->failed = true;
    return 0;
}

static void take_text(parsing *self, datum *into)
{
    uint64_t length = take_count(self);
    const unsigned char *bytes = take(self, length > UINT32_MAX ? UINT64_MAX : length);
    char *copy = bytes ? ARENA_ARRAY(self->storage, char, (size_t)length + 1) : NULL;
    self->failed = !copy;
    if (copy) {
        into->bytes = memcpy(copy, bytes, (size_t)length);
        into->length = (uint32_t)length;
    }
}

static datum take_word(parsing *self)
{
    datum taken = {.kind = DATUM_TEXT};
    uint64_t number = take_count(self);
    if (number == 0) {
        take_text(self, &taken);
        self->failed = self->failed || !VEC_PUSH(&self->storage->allocator, &self->words, taken);
    } else if (number <= self->words.count) {
        taken = self->words.items[number - 1];
    } else {
        self->failed = true;
    }
    return taken;
}

static void take_scalar(parsing *self, datum *into)
{
    if (into->kind == DATUM_INTEGER) {
        uint64_t folded = take_count(self);
        into->bits = folded & 1 ? ~(folded >> 1) : folded >> 1;
    } else if (into->kind == DATUM_BITS) {
        into->bits = take_count(self);
    } else if (into->kind == DATUM_REAL) {
        const unsigned char *bytes = take(self, sizeof into->bits);
        into->bits = bytes ? load_fixed(bytes, sizeof into->bits) : 0;
    } else if (into->kind == DATUM_TEXT) {
        take_text(self, into);
    } else if (into->kind == DATUM_WORD) {
        const char *key = into->key;
        *into = take_word(self);
        into->key = key;
    }
}

static void take_items(parsing *self, datum *container, int depth)
{
    datum **link = &container->first;
    const unsigned char *kind;
    while ((kind = take(self, 1)) && *kind != DATUM_END) {
        datum *item = ARENA_NEW(self->storage, datum);
        if (!item || *kind > DATUM_MAP || depth >= DOCUMENT_DEPTH_LIMIT ||
            ++container->length == UINT32_MAX) {
            self->failed = true;
            return;
        }
        item->kind = (datum_kind)*kind;
        item->key = container->kind == DATUM_MAP ? take_word(self).bytes : NULL;
        if (item->kind >= DATUM_LIST) {
            take_items(self, item, depth + 1);
        } else {
            take_scalar(self, item);
        }
        *link = item;
        link = &item->next;
    }
}

static bool has_sound_header(const char *bytes, size_t size, text *problem)
{
    const unsigned char *header = (const unsigned char *)bytes;
    if (size == 0 || memcmp(bytes, DOCUMENT_MAGIC, size < 8 ? size : 8) != 0) {
        imp_text_printf(problem, size == 0 ? "the save is empty" : "this is not an Impel save");
        return false;
    }
    if (size < DOCUMENT_HEADER_SIZE) {
        imp_text_printf(problem, "the save is cut short, inside its header");
        return false;
    }
    uint64_t version = load_fixed(header + 8, 4);
    uint64_t length = load_fixed(header + 12, 8);
    size_t given = size - DOCUMENT_HEADER_SIZE;
    if (version > SAVE_VERSION) {
        imp_text_printf(problem, "the save is of format %llu; this release reads up to %d",
                        (unsigned long long)version, SAVE_VERSION);
    } else if (given < length) {
        imp_text_printf(problem, "the save is cut short: %llu bytes are missing",
                        (unsigned long long)(length - given));
    } else if (given > length) {
        imp_text_printf(problem, "the save is damaged: %llu bytes follow its end",
                        (unsigned long long)(given - length));
    } else if (version == 0 || imp_document_checksum(bytes + DOCUMENT_HEADER_SIZE, given) !=
                                   load_fixed(header + 20, 8)) {
        imp_text_printf(problem, "the save is damaged: its checksum is wrong");
    } else {
        return true;
    }
    return false;
}

const datum *imp_parse_document(arena *storage, const char *bytes, size_t size, text *problem)
{
    datum *whole = has_sound_header(bytes, size, problem) ? ARENA_NEW(storage, datum) : NULL;
    if (!whole) {
        return NULL;
    }
    const unsigned char *start = (const unsigned char *)bytes;
    parsing self = {.storage = storage, .at = start + DOCUMENT_HEADER_SIZE, .end = start + size};
    whole->kind = DATUM_MAP;
    take_items(&self, whole, 0);
    if (!self.failed && self.at == self.end) {
        return whole;
    }
    if (!storage->failed) {
        imp_text_printf(problem, "the save is damaged near byte %zu", (size_t)(self.at - start));
    }
    return NULL;
}

const datum *imp_datum_at(const datum *map, const char *key)
{
    if (!map || map->kind != DATUM_MAP) {
        return NULL;
    }
    const datum *each = map->first;
    while (each && (each->key[0] != key[0] || strcmp(each->key, key) != 0)) {
        each = each->next;
    }
    return each;
}
