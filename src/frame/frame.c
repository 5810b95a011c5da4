/* A text is a cell with its size, NUL included (zero for null), then its bytes in whole cells. */
#include "frame/frame.h"

static size_t padded(size_t size)
{
    return (size + sizeof(cell) - 1) / sizeof(cell) * sizeof(cell);
}

bool imp_frame_grow(frame *self, size_t size)
{
    self->failed =
        self->failed || !VEC_RESERVE(self->allocator, &self->bytes, self->bytes.count + size);
    return !self->failed;
}

void imp_frame_put_text(frame *self, const char *bytes, size_t length)
{
    frame_put(self, bits_cell(bytes ? length + 1 : 0));
    if (bytes) {
        static const cell zeros = {0};
        frame_put_bytes(self, bytes, length);
        frame_put_bytes(self, &zeros, padded(length + 1) - length);
    }
}

void imp_frame_put_string(frame *self, const char *string)
{
    imp_frame_put_text(self, string, string ? strlen(string) : 0);
}

frame_text imp_payload_text(payload *self)
{
    size_t size = (size_t)payload_cell(self).bits;
    if (size == 0) {
        return (frame_text){0};
    }
    frame_text found = {self->at, size - 1};
    self->at += padded(size);
    return found;
}

void imp_frame_free(frame *self)
{
    VEC_FREE(self->allocator, &self->bytes);
}
