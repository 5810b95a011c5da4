#include "trace/lines.h"

#include "base/system.h"

#include <string.h>

bool imp_lines_open(line_reader *self, const impel_allocator *allocator, const char *path)
{
    self->line.allocator = allocator;
    self->file = imp_open_file(path, FILE_READ);
    if (self->file && fseek(self->file, 0, SEEK_END) == 0) {
        long size = ftell(self->file);
        self->size = size > 0 ? (uint64_t)size : 0;
        rewind(self->file);
    }
    return self->file != NULL;
}

void imp_lines_close(line_reader *self)
{
    if (self->file) {
        (void)fclose(self->file);
    }
    imp_text_free(&self->line);
}

void imp_lines_rewind(line_reader *self)
{
    rewind(self->file);
    self->number = self->consumed = 0;
    self->at = self->end = 0;
    self->after_return = false;
}

static bool has_more(line_reader *self)
{
    if (self->at == self->end) {
        self->consumed += self->end;
        self->at = 0;
        self->end = fread(self->chunk, 1, sizeof self->chunk, self->file);
    }
    return self->at < self->end;
}

static line_status read_line(line_reader *self, size_t longest)
{
    imp_text_clear(&self->line);
    if (self->after_return && has_more(self) && self->chunk[self->at] == '\n') {
        self->at++;
    }
    self->number += has_more(self);
    while (has_more(self)) {
        size_t stop = self->at;
        while (stop < self->end && self->chunk[stop] != '\n' && self->chunk[stop] != '\r') {
            stop++;
        }
        imp_text_append(&self->line, self->chunk + self->at, stop - self->at);
        self->at = stop;
        if (self->line.failed || self->line.bytes.count > longest) {
            return self->line.failed ? READ_NO_MEMORY : READ_TOO_LONG;
        }
        if (stop < self->end) {
            self->after_return = self->chunk[self->at++] == '\r';
            return READ_WHOLE;
        }
    }
    return ferror(self->file) ? READ_FAILED : READ_UNENDED;
}

/* Removes a byte order mark and indentation, and says whether anything is left. */
static bool trim(text *line)
{
    static const char mark[] = "\xEF\xBB\xBF";
    const char *start = imp_text_string(line);
    size_t skipped = strncmp(start, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
    skipped += strspn(start + skipped, " \t");
    if (skipped > 0) {
        line->bytes.count -= skipped;
        memmove(line->bytes.items, start + skipped, line->bytes.count + 1);
    }
    return line->bytes.count > 0;
}

line_status imp_lines_next(line_reader *self, size_t longest)
{
    for (;;) {
        line_status status = read_line(self, longest);
        if (status > READ_UNENDED || trim(&self->line)) {
            return status;
        }
        if (status == READ_UNENDED) {
            return READ_NOTHING;
        }
    }
}

double imp_lines_progress(const line_reader *self)
{
    uint64_t done = self->consumed + self->at;
    return done < self->size ? (double)done / (double)self->size : self->size > 0;
}
