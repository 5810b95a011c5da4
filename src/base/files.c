#include "base/files.h"

#include "base/limits.h"
#include "base/system.h"
#include "base/text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* Reads to the end instead of asking for the size, so that pipes work too. */
static bool read_all(FILE *file, text *contents)
{
    char chunk[4096];
    size_t room = (size_t)LIMIT_SOURCE_BYTES + 1;
    while (room > 0 && !contents->failed && !feof(file) && !ferror(file)) {
        size_t count = fread(chunk, 1, room < sizeof chunk ? room : sizeof chunk, file);
        imp_text_append(contents, chunk, count);
        room -= count;
    }
    return !ferror(file) && !contents->failed;
}

static bool open_file(const char *path, const char **bytes, size_t *size, void *allocator)
{
    FILE *file = imp_open_file(path, FILE_READ);
    if (!file) {
        return false;
    }
    text contents = {.allocator = allocator};
    bool whole = read_all(file, &contents);
    int problem = whole ? 0 : errno;
    (void)fclose(file);
    *size = contents.bytes.count;
    *bytes = whole ? imp_copy_text(allocator, imp_text_string(&contents), *size) : NULL;
    bool lacked_memory = contents.failed || (whole && !*bytes);
    imp_text_free(&contents);
    errno = lacked_memory ? ENOMEM : problem;
    return *bytes != NULL;
}

static void close_file(const char *bytes, size_t size, void *allocator)
{
    imp_free(allocator, (char *)bytes, size + 1);
}

impel_file_hook imp_system_files(impel_allocator *allocator)
{
    return (impel_file_hook){open_file, close_file, allocator};
}

impel_status imp_open_through(const impel_file_hook *hook, const char *path, const char **bytes,
                              size_t *size)
{
    errno = 0;
    if (hook->open(path, bytes, size, hook->user)) {
        return IMPEL_OK;
    }
    return errno == ENOMEM ? IMPEL_NO_MEMORY : IMPEL_NOT_FOUND;
}

const char *imp_why_unread(void)
{
    return strerror(errno ? errno : ENOENT);
}

const char *imp_base_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') {
        name--;
    }
    return name;
}
