#include "frame/frame.h"

bool imp_frame_grow(frame *self, size_t size)
{
    self->failed = self->failed ||
                   !VEC_RESERVE_SNUGLY(self->allocator, &self->bytes, self->bytes.count + size);
    return !self->failed;
}

void imp_frame_put_text(frame *self, const char *bytes, size_t length)
{
    if (!bytes) {
        frame_put(self, bits_cell(0));
        return;
    }
    char *room = frame_extend(self, text_room(length));
    if (room) {
        write_text(room, bytes, length);
    }
}

void imp_frame_put_string(frame *self, const char *string)
{
    imp_frame_put_text(self, string, string ? strlen(string) : 0);
}

frame_text imp_payload_text(payload *self)
{
    if (word_at(self->at) != 0) {
        return payload_name(self);
    }
    self->at += sizeof(cell);
    return (frame_text){0};
}

void imp_frame_free(frame *self)
{
    VEC_FREE(self->allocator, &self->bytes);
}
