#define _POSIX_C_SOURCE 200809L

#include "bundle.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const bundle *mounted;

static bool is_heading(const char *line, size_t length)
{
    return length > 6 && length - 6 <= LONGEST_NAME && memcmp(line, "-- ", 3) == 0 &&
           memcmp(line + length - 3, " --", 3) == 0;
}

bundle unbundle(const void *input, size_t size)
{
    bundle made = {.files = {{"input", input, size}}, .count = 1};
    const char *end = (const char *)input + size;
    const char *before = memchr(input, '\n', size);
    while (before && made.count < MOST_FILES) {
        const char *line = before + 1;
        const char *after = memchr(line, '\n', (size_t)(end - line));
        bundled_file *last = &made.files[made.count - 1];
        if (after && before >= last->bytes && is_heading(line, (size_t)(after - line))) {
            last->size = (size_t)(before - last->bytes);
            bundled_file *next = &made.files[made.count++];
            *next = (bundled_file){.bytes = after + 1, .size = (size_t)(end - after - 1)};
            memcpy(next->name, line + 3, (size_t)(after - line - 6));
        }
        before = after;
    }
    return made;
}

const bundled_file *find_file(const bundle *self, const char *path)
{
    const char *slash = strrchr(path, '/');
    for (size_t i = 0; i < self->count; i++) {
        if (strcmp(self->files[i].name, slash ? slash + 1 : path) == 0) {
            return &self->files[i];
        }
    }
    return NULL;
}

void mount(const bundle *files)
{
    mounted = files;
}

/* The names are those of the linker's --wrap. */
FILE *real_fopen(const char *path, const char *mode) __asm__("__real_fopen");
FILE *wrapped_fopen(const char *path, const char *mode) __asm__("__wrap_fopen");

FILE *wrapped_fopen(const char *path, const char *mode)
{
    if (!mounted || mode[0] != 'r') {
        return real_fopen(path, mode);
    }
    const bundled_file *found = find_file(mounted, path);
    errno = ENOENT;
    return found ? fmemopen((void *)found->bytes, found->size, "r") : NULL;
}
