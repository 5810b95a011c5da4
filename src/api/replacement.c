#define _XOPEN_SOURCE 700

#include "api/replacement.h"

#include "lang/unicode.h"

#include <errno.h>
#include <string.h>

/* A name that is near the longest that file systems allow is cut, between two characters. */
static void set_paths(replacement *self, const char *path)
{
    enum { LONGEST_STEM = 240 };
    const char *slash = strrchr(path, '/');
    size_t most = (slash ? (size_t)(slash + 1 - path) : 0) + LONGEST_STEM;
    size_t length = strlen(path) < most ? strlen(path) : most;
    while (length > 0 && continues_character(path[length])) {
        length--;
    }
    imp_text_printf(&self->final_path, "%s", path);
    imp_text_printf(&self->own_path, "%.*s.partial", (int)length, path);
    if (strcmp(imp_text_string(&self->own_path), path) == 0) {
        imp_text_printf(&self->own_path, "~");
    }
}

#ifdef _WIN32

#include <io.h>
#include <windows.h>

static bool choose_paths(replacement *self, const char *path)
{
    set_paths(self, path);
    return true;
}

static bool reach_disk(const replacement *self)
{
    return _commit(_fileno(self->file)) == 0;
}

static bool take_name(const char *own_path, const char *final_path)
{
    errno = EACCES;
    return MoveFileExA(own_path, final_path, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

#else

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* A link stays, and what it leads to is replaced. A file that may not be written is refused,
 * although a rename would go through. */
static bool choose_paths(replacement *self, const char *path)
{
    char resolved[PATH_MAX];
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        imp_text_printf(&self->final_path, "%s", path);
        return true;
    }
    if (exists && (access(path, W_OK) != 0 || !realpath(path, resolved))) {
        return false;
    }
    set_paths(self, exists ? resolved : path);
    return true;
}

static bool reach_disk(const replacement *self)
{
    struct stat old;
    if (stat(imp_text_string(&self->final_path), &old) == 0) {
        (void)fchmod(fileno(self->file), old.st_mode & 0777); /* some file systems have no modes */
    }
    return fsync(fileno(self->file)) == 0 || errno == EINVAL;
}

static bool take_name(const char *own_path, const char *final_path)
{
    return rename(own_path, final_path) == 0;
}

#endif

static bool is_direct(const replacement *self)
{
    return self->own_path.bytes.count == 0;
}

static void forget_paths(replacement *self)
{
    int reason = errno;
    imp_text_free(&self->final_path);
    imp_text_free(&self->own_path);
    errno = reason;
}

static FILE *create(const replacement *self)
{
    if (self->final_path.failed || self->own_path.failed) {
        errno = ENOMEM;
        return NULL;
    }
    if (is_direct(self)) {
        return fopen(imp_text_string(&self->final_path), "wb");
    }
    (void)remove(imp_text_string(&self->own_path)); /* a crash may have left it */
    return fopen(imp_text_string(&self->own_path), "wbx");
}

bool imp_replacement_open(replacement *self, const impel_allocator *allocator, const char *path)
{
    *self = (replacement){.final_path.allocator = allocator, .own_path.allocator = allocator};
    errno = ENOENT;
    self->file = *path && choose_paths(self, path) ? create(self) : NULL;
    if (!self->file) {
        forget_paths(self);
    }
    return self->file != NULL;
}

bool imp_replacement_publish(replacement *self)
{
    bool is_whole =
        fflush(self->file) == 0 && !ferror(self->file) && (is_direct(self) || reach_disk(self));
    if (is_whole) {
        is_whole = fclose(self->file) == 0;
        self->file = NULL;
    }
    if (!is_whole || (!is_direct(self) && !take_name(imp_text_string(&self->own_path),
                                                     imp_text_string(&self->final_path)))) {
        imp_replacement_discard(self);
        return false;
    }
    forget_paths(self);
    return true;
}

void imp_replacement_discard(replacement *self)
{
    int reason = errno;
    if (self->file) {
        (void)fclose(self->file);
        self->file = NULL;
    }
    if (!is_direct(self)) {
        (void)remove(imp_text_string(&self->own_path));
    }
    forget_paths(self);
    errno = reason;
}
