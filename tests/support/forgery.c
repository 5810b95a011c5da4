#include "forgery.h"

#include <stdlib.h>
#include <string.h>

enum { LENGTH_AT = 12, CHECKSUM_AT = 20, HEADER_SIZE = 28, DEEPEST = 60 };

static void *resize(void *block, size_t size)
{
    void *moved = realloc(block, size);
    if (!moved) {
        abort();
    }
    return moved;
}

typedef struct scanner {
    const unsigned char *at, *end;
    span *words;
    size_t word_count;
    bool failed;
} scanner;

/* Zero past the end, which ends whatever is being scanned. */
static unsigned scan_byte(scanner *self)
{
    self->failed |= self->at == self->end;
    return self->failed ? 0 : *self->at++;
}

static uint64_t scan_count(scanner *self)
{
    uint64_t count = 0;
    for (int shift = 0;; shift += 7) {
        unsigned byte = scan_byte(self);
        count |= (uint64_t)(byte & 0x7F) << shift % 64;
        if (byte < 0x80) {
            return count;
        }
    }
}

static span scan_text(scanner *self)
{
    size_t length = (size_t)scan_count(self);
    self->failed |= length > (size_t)(self->end - self->at);
    length = self->failed ? 0 : length;
    self->at += length;
    return (span){(const char *)self->at - length, length};
}

static span scan_word(scanner *self)
{
    uint64_t number = scan_count(self);
    self->failed |= number > self->word_count;
    if (self->failed) {
        return (span){0};
    }
    return number ? self->words[number - 1] : (self->words[self->word_count++] = scan_text(self));
}

static void scan_value(scanner *self, piece *into)
{
    if (into->kind == PIECE_INTEGER) {
        uint64_t folded = scan_count(self);
        into->number = folded & 1 ? ~(folded >> 1) : folded >> 1;
    } else if (into->kind == PIECE_BITS) {
        into->number = scan_count(self);
    } else if (into->kind == PIECE_TEXT || into->kind == PIECE_WORD) {
        into->words = into->kind == PIECE_TEXT ? scan_text(self) : scan_word(self);
        into->kind = PIECE_TEXT;
    }
    for (int i = 0; into->kind == PIECE_REAL && i < 8; i++) {
        into->number |= (uint64_t)scan_byte(self) << (8 * i);
    }
}

forgery take_apart(const impel_bytes *save)
{
    if (save->length <= HEADER_SIZE) {
        return (forgery){0};
    }
    forgery made = {.pieces = resize(NULL, save->length * sizeof(piece)), .header = save->data};
    scanner reader = {.at = (const unsigned char *)save->data + HEADER_SIZE,
                      .end = (const unsigned char *)save->data + save->length,
                      .words = resize(NULL, save->length * sizeof(span))};
    uint64_t maps = 2; /* a bit for each depth */
    for (size_t depth = 1; depth > 0 && !reader.failed;) {
        piece next = {.kind = (piece_kind)scan_byte(&reader), .depth = depth};
        reader.failed |= next.kind > PIECE_MAP || depth > DEEPEST;
        if (next.kind == PIECE_END) {
            maps &= ~((uint64_t)1 << depth--);
            continue;
        }
        next.key = maps >> depth & 1 ? scan_word(&reader) : (span){0};
        scan_value(&reader, &next);
        made.pieces[made.count++] = next;
        depth += next.kind >= PIECE_LIST;
        maps |= (uint64_t)(next.kind == PIECE_MAP) << depth;
    }
    free(reader.words);
    made.count = reader.failed ? 0 : made.count;
    return made;
}

void discard_forgery(forgery *self)
{
    free(self->pieces);
    free(self->bytes);
}

bool same_span(span a, span b)
{
    return a.bytes && b.bytes ? a.length == b.length && memcmp(a.bytes, b.bytes, a.length) == 0
                              : a.bytes == b.bytes;
}

piece *find_piece(forgery *self, const piece *from, const char *key)
{
    for (size_t i = from ? (size_t)(from - self->pieces) : 0; i < self->count; i++) {
        if (same_span(self->pieces[i].key, (span){key, strlen(key)})) {
            return &self->pieces[i];
        }
    }
    return NULL;
}

size_t draw(uint64_t *random, size_t limit)
{
    *random = *random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (size_t)(*random >> 33) % limit;
}

/* The piece, and all that it holds. */
static size_t extent_of(const forgery *self, size_t index)
{
    size_t end = index + 1;
    while (end < self->count && self->pieces[end].depth > self->pieces[index].depth) {
        end++;
    }
    return end - index;
}

/* Puts a copy of the donor's piece `from`, under that key, in place of `removed` at `index`. */
static void graft(forgery *self, size_t index, size_t removed, const forgery *donor, size_t from,
                  span key)
{
    size_t added = from < donor->count ? extent_of(donor, from) : 0;
    size_t rest = self->count - index - removed;
    piece *pieces = resize(NULL, (self->count + added) * sizeof(piece));
    memcpy(pieces, self->pieces, index * sizeof(piece));
    for (size_t i = 0; i < added; i++) {
        pieces[index + i] = donor->pieces[from + i];
        pieces[index + i].depth += self->pieces[index].depth - donor->pieces[from].depth;
        pieces[index + i].key = i == 0 ? key : pieces[index + i].key;
    }
    memcpy(pieces + index + added, self->pieces + index + removed, rest * sizeof(piece));
    free(self->pieces);
    self->pieces = pieces;
    self->count = index + added + rest;
}

typedef enum likeness { SAME_KIND, SAME_DEPTH, SAME_ROLE } likeness;

static size_t draw_like(const forgery *self, uint64_t *random, size_t index, likeness wanted)
{
    const piece *model = &self->pieces[index];
    for (size_t tries = 0; tries < self->count; tries++) {
        size_t drawn = draw(random, self->count);
        const piece *other = &self->pieces[drawn];
        bool is_level = other->depth == model->depth && !other->key.bytes == !model->key.bytes;
        const bool fits[] = {other->kind == model->kind, is_level,
                             is_level && same_span(other->key, model->key)};
        if (drawn != index && fits[wanted]) {
            return drawn;
        }
    }
    return index;
}

static void tweak(piece *changed, uint64_t *random)
{
    static const uint64_t extremes[] = {0,          1,         2,          UINT64_MAX,   INT32_MAX,
                                        UINT32_MAX, INT64_MAX, 1ULL << 63, INT64_MAX / 4};
    if (changed->kind == PIECE_TEXT) {
        changed->words = draw(random, 2) ? (span){"", 0} : (span){"\xFF\x80\0\xF0", 4};
    } else if (changed->kind <= PIECE_TRUE) {
        changed->kind = (piece_kind)(PIECE_NULL + draw(random, 3));
    } else if (draw(random, 2)) {
        changed->number += draw(random, 5) - 2;
    } else {
        changed->number = extremes[draw(random, sizeof extremes / sizeof *extremes)];
    }
}

void mutate(forgery *self, uint64_t *random)
{
    if (self->count == 0) {
        return;
    }
    size_t index = draw(random, self->count);
    size_t extent = extent_of(self, index);
    span key = self->pieces[index].key;
    size_t kind = draw(random, 6);
    if (kind == 0) {
        graft(self, index, extent, self, self->count, key);
    } else if (kind == 1) {
        size_t from = draw_like(self, random, index, SAME_DEPTH);
        graft(self, index, 0, self, from, self->pieces[from].key);
    } else if (kind == 2) {
        tweak(&self->pieces[index], random);
    } else {
        graft(self, index, extent, self,
              draw_like(self, random, index, kind == 3 ? SAME_KIND : SAME_ROLE), key);
    }
}

static bool has_key(const forgery *self, span key)
{
    size_t index = 0;
    while (index < self->count && !same_span(self->pieces[index].key, key)) {
        index++;
    }
    return index < self->count;
}

/* That of the first piece in the same map or list. */
static span first_key_beside(const forgery *self, size_t index)
{
    size_t depth = self->pieces[index].depth;
    while (index > 0 && self->pieces[index - 1].depth >= depth) {
        index--;
    }
    return self->pieces[index].key;
}

/* A save leaves out what is false or zero, so a key that this one lacks is worth the most. */
void borrow(forgery *self, const forgery *donor, uint64_t *random)
{
    if (self->count == 0 || donor->count == 0) {
        return;
    }
    size_t from = draw(random, donor->count);
    for (size_t tries = draw(random, 64); tries > 0 && has_key(self, donor->pieces[from].key);
         tries--) {
        from = draw(random, donor->count);
    }
    span neighbor = first_key_beside(donor, from);
    for (size_t tries = 0; tries < 4 * self->count; tries++) {
        size_t index = draw(random, self->count);
        const piece *place = &self->pieces[index];
        if (place->depth == donor->pieces[from].depth && same_span(place->key, neighbor)) {
            graft(self, index, 0, donor, from, donor->pieces[from].key);
            return;
        }
    }
}

static void put_byte(forgery *self, uint64_t byte)
{
    self->bytes[self->size++] = (char)byte;
}

static void put_count(forgery *self, uint64_t count)
{
    for (; count >= 0x80; count >>= 7) {
        put_byte(self, count | 0x80);
    }
    put_byte(self, count);
}

static void put_text(forgery *self, span words)
{
    put_count(self, words.length);
    memcpy(self->bytes + self->size, words.bytes, words.length);
    self->size += words.length;
}

static void store_fixed(char *into, uint64_t value)
{
    for (int i = 0; i < 8; i++) {
        into[i] = (char)(value >> (8 * i));
    }
}

static void put_piece(forgery *self, const piece *each)
{
    put_byte(self, each->kind);
    if (each->key.bytes) {
        put_count(self, 0);
        put_text(self, each->key);
    }
    if (each->kind == PIECE_INTEGER) {
        put_count(self, each->number >> 63 ? ~(each->number << 1) : each->number << 1);
    } else if (each->kind == PIECE_BITS) {
        put_count(self, each->number);
    } else if (each->kind == PIECE_REAL) {
        store_fixed(self->bytes + self->size, each->number);
        self->size += 8;
    } else if (each->kind == PIECE_TEXT) {
        put_text(self, each->words);
    }
}

/* CRC-64/XZ. */
static uint64_t checksum_of(const char *bytes, size_t size)
{
    uint64_t sum = UINT64_MAX;
    for (size_t i = 0; i < size; i++) {
        sum ^= (unsigned char)bytes[i];
        for (int bit = 0; bit < 8; bit++) {
            sum = sum >> 1 ^ (sum & 1 ? UINT64_C(0xC96C5795D7870F42) : 0);
        }
    }
    return ~sum;
}

void seal(char *bytes, size_t size)
{
    if (size >= HEADER_SIZE) {
        store_fixed(bytes + LENGTH_AT, size - HEADER_SIZE);
        store_fixed(bytes + CHECKSUM_AT, checksum_of(bytes + HEADER_SIZE, size - HEADER_SIZE));
    }
}

void put_together(forgery *self)
{
    enum { MOST_PER_PIECE = 32 };
    size_t room = HEADER_SIZE + 1;
    for (size_t i = 0; i < self->count; i++) {
        room += MOST_PER_PIECE + self->pieces[i].key.length + self->pieces[i].words.length;
    }
    self->bytes = memcpy(resize(self->bytes, room), self->header, HEADER_SIZE);
    self->size = HEADER_SIZE;
    for (size_t i = 0; i < self->count; i++) {
        const piece *each = &self->pieces[i];
        put_piece(self, each);
        size_t next_depth = i + 1 < self->count ? each[1].depth : 1;
        for (size_t open = each->depth + (each->kind >= PIECE_LIST); open > next_depth; open--) {
            put_byte(self, PIECE_END);
        }
    }
    put_byte(self, PIECE_END);
    seal(self->bytes, self->size);
}
