#include "archive/document.h"

#include <string.h>

typedef struct word {
    const char *name;
    uint32_t number; /* from 1 */
} word;

/* CRC-64/XZ. */
uint64_t imp_document_checksum(const char *bytes, size_t size)
{
    uint64_t remainders[256];
    for (uint64_t i = 0; i < 256; i++) {
        uint64_t remainder = i;
        for (int bit = 0; bit < 8; bit++) {
            remainder = remainder >> 1 ^ (remainder & 1 ? UINT64_C(0xC96C5795D7870F42) : 0);
        }
        remainders[i] = remainder;
    }
    uint64_t sum = UINT64_MAX;
    for (size_t i = 0; i < size; i++) {
        sum = sum >> 8 ^ remainders[(sum ^ (unsigned char)bytes[i]) & 0xFF];
    }
    return ~sum;
}

static void put_byte(document_writer *self, unsigned value)
{
    char byte = (char)value;
    imp_text_append(&self->bytes, &byte, 1);
}

static void put_count(document_writer *self, uint64_t value)
{
    char bytes[10];
    size_t size = 0;
    for (; value >= 0x80; value >>= 7) {
        bytes[size++] = (char)(value | 0x80);
    }
    bytes[size++] = (char)value;
    imp_text_append(&self->bytes, bytes, size);
}

static void store_fixed(char *into, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        into[i] = (char)(value >> (8 * i));
    }
}

static void put_text(document_writer *self, const char *bytes, size_t length)
{
    put_count(self, length);
    imp_text_append(&self->bytes, bytes, length);
}

static void put_word(document_writer *self, const char *name)
{
    word *known = imp_names_find(&self->numbered, name);
    put_count(self, known ? known->number : 0);
    if (known) {
        return;
    }
    put_text(self, name, strlen(name));
    known = ARENA_NEW(&self->words, word);
    if (known) {
        *known = (word){imp_arena_string(&self->words, name), self->numbered.count + 1};
    }
    if (self->words.failed || !imp_names_add(&self->numbered, &self->words.allocator, known)) {
        self->bytes.failed = true;
    }
}

static void begin_value(document_writer *self, const char *key, datum_kind kind)
{
    put_byte(self, kind);
    if (key) {
        put_word(self, key);
    }
}

void imp_document_begin(document_writer *self, const impel_allocator *allocator)
{
    static const char header[DOCUMENT_HEADER_SIZE] = DOCUMENT_MAGIC;
    *self = (document_writer){.bytes = {.allocator = allocator}};
    imp_arena_init(&self->words, allocator);
    imp_text_append(&self->bytes, header, sizeof header);
}

bool imp_document_end(document_writer *self)
{
    imp_end_datum(self);
    if (self->bytes.failed) {
        return false;
    }
    char *header = self->bytes.bytes.items;
    size_t length = self->bytes.bytes.count - DOCUMENT_HEADER_SIZE;
    store_fixed(header + 8, SAVE_VERSION, 4);
    store_fixed(header + 12, length, 8);
    store_fixed(header + 20, imp_document_checksum(header + DOCUMENT_HEADER_SIZE, length), 8);
    return true;
}

void imp_document_free(document_writer *self)
{
    imp_text_free(&self->bytes);
    imp_arena_free(&self->words);
}

void imp_begin_map(document_writer *self, const char *key)
{
    begin_value(self, key, DATUM_MAP);
}

void imp_begin_list(document_writer *self, const char *key)
{
    begin_value(self, key, DATUM_LIST);
}

void imp_end_datum(document_writer *self)
{
    put_byte(self, DATUM_END);
}

void imp_write_null(document_writer *self, const char *key)
{
    begin_value(self, key, DATUM_NULL);
}

void imp_write_bool(document_writer *self, const char *key, bool value)
{
    begin_value(self, key, value ? DATUM_TRUE : DATUM_FALSE);
}

/* Small numbers of either sign are short. */
void imp_write_integer(document_writer *self, const char *key, int64_t value)
{
    begin_value(self, key, DATUM_INTEGER);
    put_count(self, value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1);
}

void imp_write_bits(document_writer *self, const char *key, uint64_t value)
{
    begin_value(self, key, DATUM_BITS);
    put_count(self, value);
}

void imp_write_real(document_writer *self, const char *key, double value)
{
    uint64_t bits;
    char bytes[sizeof bits];
    memcpy(&bits, &value, sizeof bits);
    store_fixed(bytes, bits, sizeof bytes);
    begin_value(self, key, DATUM_REAL);
    imp_text_append(&self->bytes, bytes, sizeof bytes);
}

void imp_write_bytes(document_writer *self, const char *key, const char *bytes, size_t length)
{
    begin_value(self, key, DATUM_TEXT);
    put_text(self, bytes, length);
}

void imp_write_word(document_writer *self, const char *key, const char *name)
{
    begin_value(self, key, name ? DATUM_WORD : DATUM_NULL);
    if (name) {
        put_word(self, name);
    }
}
