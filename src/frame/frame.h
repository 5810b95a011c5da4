/* A frame is records of varying length, packed one after another. Each is a struct from input.h or
 * output.h, then a payload of cells and texts. None holds a pointer. */
#ifndef IMPEL_FRAME_FRAME_H
#define IMPEL_FRAME_FRAME_H

#include "base/vec.h"
#include "base/words.h"
#include "program/cell.h"

#include <stdalign.h>
#include <string.h>

typedef struct record {
    alignas(cell) uint32_t kind;
    uint32_t size; /* in bytes, with the payload */
} record;

/* Start one as `frame f = {.allocator = a}`. */
typedef struct frame {
    const impel_allocator *allocator;
    VEC(char) bytes;
    size_t open; /* where the record that is being written begins */
    bool failed; /* that record did not fit in memory */
} frame;

/* A text in a frame. `bytes` is NULL for a null String, and otherwise has a NUL after it. */
typedef struct frame_text {
    const char *bytes;
    size_t length;
} frame_text;

/* Writing is begin, any number of puts, and end. Only the end can fail. */

bool imp_frame_grow(frame *self, size_t size);

static inline bool frame_has_room(const frame *self, size_t size)
{
    return self->bytes.count + size <= self->bytes.capacity;
}

/* For one that has the room. A whole record that is written there needs no begin or end. */
static inline void *frame_take_room(frame *self, size_t size)
{
    char *room = self->bytes.items + self->bytes.count;
    self->bytes.count += size;
    return room;
}

/* Room for that many more bytes, or NULL. */
static inline void *frame_extend(frame *self, size_t size)
{
    bool fits = frame_has_room(self, size) || imp_frame_grow(self, size);
    return fits ? frame_take_room(self, size) : NULL;
}

static inline void frame_put_bytes(frame *self, const void *bytes, size_t size)
{
    void *room = frame_extend(self, size);
    if (room) {
        memcpy(room, bytes, size);
    }
}

/* Begins a record whose struct the caller fills in, unless this gives NULL. That spares a busy
 * writer the copy, which stalls on fields that have only just been stored. */
static inline void *frame_begin_in_place(frame *self, size_t size)
{
    self->open = self->bytes.count;
    self->failed = false;
    return frame_extend(self, size);
}

/* Room for a whole record, whose size the caller sets too; or NULL. It needs no end. */
static inline void *frame_add_in_place(frame *self, size_t size)
{
    return frame_has_room(self, size) ? frame_take_room(self, size)
                                      : frame_begin_in_place(self, size);
}

/* A text is a cell with its size, NUL included (zero for null), then its bytes in whole cells. This
 * is the room that one takes, unless it is null. */
static inline size_t text_room(size_t length)
{
    return (length / sizeof(cell) + 2) * sizeof(cell);
}

static inline void write_text(char *room, const char *bytes, size_t length)
{
    cell size = bits_cell(length + 1);
    memcpy(room, &size, sizeof size);
    memset(room + text_room(length) - sizeof(cell), 0, sizeof(cell));
    copy_words(room + sizeof(cell), bytes, length);
}

/* Like frame_begin_in_place, for a payload that begins with a name. */
static inline void *frame_begin_named(frame *self, size_t size, const char *name, size_t length)
{
    char *room = frame_begin_in_place(self, size + text_room(length));
    if (room) {
        write_text(room + size, name, length);
    }
    return room;
}

/* `fields` is a record struct with its kind set. */
static inline void frame_begin(frame *self, const void *fields, size_t size)
{
    void *room = frame_begin_in_place(self, size);
    if (room) {
        memcpy(room, fields, size);
    }
}

static inline void frame_put(frame *self, cell value)
{
    frame_put_bytes(self, &value, sizeof value);
}

void imp_frame_put_text(frame *self, const char *bytes, size_t length);

/* A C string, or NULL. */
void imp_frame_put_string(frame *self, const char *string);

/* Takes back the record that is being written. */
static inline void frame_cancel(frame *self)
{
    self->bytes.count = self->open;
}

static inline record *frame_record_at(const frame *self, size_t offset)
{
    return (record *)(void *)(self->bytes.items + offset);
}

/* False, with the record taken back, if memory ran out. */
static inline bool frame_end(frame *self)
{
    size_t size = self->bytes.count - self->open;
    if (self->failed || size > UINT32_MAX) {
        frame_cancel(self);
        return false;
    }
    frame_record_at(self, self->open)->size = (uint32_t)size;
    return true;
}

/* Writes a record that has no payload. */
static inline bool frame_add(frame *self, const void *fields, size_t size)
{
    frame_begin(self, fields, size);
    return frame_end(self);
}

static inline bool frame_is_empty(const frame *self)
{
    return self->bytes.count == 0;
}

static inline void frame_clear(frame *self)
{
    self->bytes.count = 0;
}

void imp_frame_free(frame *self);

/* Reading. */

/* The record after `previous`, or the first if that is NULL; NULL at the end. */
static inline const record *frame_next(const frame *self, const record *previous)
{
    size_t offset =
        previous ? (size_t)((const char *)previous - self->bytes.items) + previous->size : 0;
    return offset < self->bytes.count ? frame_record_at(self, offset) : NULL;
}

typedef struct payload {
    const char *at, *end;
} payload;

/* The payload of a pointer to a record struct. */
#define PAYLOAD_OF(fields) \
    ((payload){(const char *)((fields) + 1), (const char *)(fields) + (fields)->head.size})

/* For a frame that is not being written. */
static inline payload records_of(const frame *self)
{
    const char *start = self->bytes.items;
    return (payload){start, start ? start + self->bytes.count : NULL};
}

/* The first of some records in a row, without taking it. */
static inline const record *first_record(payload self)
{
    return (const record *)(const void *)self.at;
}

static inline bool next_is(payload self, uint32_t kind)
{
    return self.at != self.end && first_record(self)->kind == kind;
}

/* NULL at the end. */
static inline const record *take_record(payload *self)
{
    if (self->at == self->end) {
        return NULL;
    }
    const record *taken = first_record(*self);
    self->at += taken->size;
    return taken;
}

/* NULL, with nothing taken, unless the next is of that kind. */
static inline const record *take_record_of(payload *self, uint32_t kind)
{
    return next_is(*self, kind) ? take_record(self) : NULL;
}

/* What follows at most that many of one kind. */
static inline payload skip_records(payload self, uint32_t kind, size_t most)
{
    while (most > 0 && take_record_of(&self, kind)) {
        most--;
    }
    return self;
}

static inline cell payload_cell(payload *self)
{
    cell value;
    memcpy(&value, self->at, sizeof value);
    self->at += sizeof value;
    return value;
}

frame_text imp_payload_text(payload *self);

/* The same in line, for a text that is not null. */
static inline frame_text payload_name(payload *self)
{
    const char *start = self->at;
    size_t length = (size_t)payload_cell(self).bits - 1;
    self->at = start + text_room(length);
    return (frame_text){start + sizeof(cell), length};
}

#endif
