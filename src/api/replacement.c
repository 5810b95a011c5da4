#include "api/replacement.h"

#include "base/files.h"
#include "base/system.h"
#include "lang/unicode.h"

#include <errno.h>
#include <string.h>

/* A name that is near the longest that file systems allow is cut, between two characters. */
static void set_own_path(replacement *self, const char *suffix)
{
    enum { LONGEST_STEM = 255 - LONGEST_SUFFIX };
    const char *path = imp_text_string(&self->final_path);
    size_t most = (size_t)(imp_base_name(path) - path) + LONGEST_STEM;
    size_t length = strlen(path) < most ? strlen(path) : most;
    while (length > 0 && continues_character(path[length])) {
        length--;
    }
    imp_text_printf(&self->own_path, "%.*s%s", (int)length, path, suffix);
    if (strcmp(imp_text_string(&self->own_path), path) == 0) {
        imp_text_printf(&self->own_path, "~");
    }
}

/* A link stays, and what it leads to is replaced. A file that may not be written is refused,
 * although a rename would go through. */
static bool choose_paths(replacement *self, const char *path, const char *suffix)
{
    path_target target = imp_find_target(path, &self->final_path);
    if (target == TARGET_FILE) {
        set_own_path(self, suffix);
    }
    return target != TARGET_REFUSED;
}

static bool reach_disk(const replacement *self)
{
    imp_copy_permissions(self->file, imp_text_string(&self->final_path));
    return imp_sync_file(self->file);
}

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
        return imp_open_file(imp_text_string(&self->final_path), FILE_WRITE);
    }
    (void)imp_remove_file(imp_text_string(&self->own_path)); /* a crash may have left it */
    return imp_open_file(imp_text_string(&self->own_path), FILE_WRITE_NEW);
}

bool imp_replacement_open(replacement *self, const impel_allocator *allocator, const char *path)
{
    return imp_replacement_open_as(self, allocator, path, ".partial");
}

bool imp_replacement_open_as(replacement *self, const impel_allocator *allocator, const char *path,
                             const char *suffix)
{
    *self = (replacement){.final_path.allocator = allocator, .own_path.allocator = allocator};
    errno = ENOENT;
    self->file = *path && choose_paths(self, path, suffix) ? create(self) : NULL;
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
    if (!is_whole || (!is_direct(self) && !imp_rename_file(imp_text_string(&self->own_path),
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
        (void)imp_remove_file(imp_text_string(&self->own_path));
    }
    forget_paths(self);
    errno = reason;
}
