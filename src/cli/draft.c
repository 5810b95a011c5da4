#define _XOPEN_SOURCE 700

#include "cli/draft.h"

#include "lang/scratch.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* What a signal must remove. */
static const char *volatile unfinished;

static void remove_and_die(int number)
{
    if (unfinished) {
        unlink(unfinished);
    }
    signal(number, SIG_DFL);
    raise(number);
}

static void remove_on_signals(const char *path)
{
    static const int numbers[] = {SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    unfinished = path;
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        if (signal(numbers[i], remove_and_die) == SIG_IGN) {
            signal(numbers[i], SIG_IGN);
        }
    }
}

bool imp_is_same_file(const char *a, const char *b)
{
    struct stat left;
    struct stat right;
    return stat(a, &left) == 0 && stat(b, &right) == 0 && left.st_dev == right.st_dev &&
           left.st_ino == right.st_ino;
}

bool imp_has_source_extension(const char *path)
{
    static const char *const extensions[] = {".abl", ".scxml", ".patch", ".scenario", ".events"};
    const char *extension = strrchr(path, '.');
    return extension && is_among(extension, extensions, COUNT_OF(extensions));
}

/* In the same folder, since a rename cannot cross file systems. */
static char *path_beside(const char *path)
{
    const char *slash = strrchr(path, '/');
    int folder_length = slash ? (int)(slash + 1 - path) : 0;
    size_t size = (size_t)folder_length + sizeof ".impel-view-XXXXXX";
    char *beside = malloc(size);
    if (beside) {
        snprintf(beside, size, "%.*s.impel-view-XXXXXX", folder_length, path);
    }
    return beside;
}

static mode_t mode_of_a_new_file(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static FILE *create_beside(draft *self, mode_t mode)
{
    char *path = path_beside(self->final_path);
    int descriptor = path ? mkstemp(path) : -1;
    if (descriptor < 0) {
        free(path);
        return NULL;
    }
    self->own_path = path;
    remove_on_signals(path);
    (void)fchmod(descriptor, mode); /* some file systems have no modes */
    FILE *file = fdopen(descriptor, "wb");
    if (!file) {
        close(descriptor);
    }
    return file;
}

bool imp_draft_open(draft *self, const char *path)
{
    *self = (draft){0};
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        self->file = fopen(path, "wb");
    } else if (!exists || access(path, W_OK) == 0) {
        self->final_path = exists ? realpath(path, NULL) : strdup(path);
        mode_t mode = exists ? old.st_mode & 0777 : mode_of_a_new_file();
        self->file = self->final_path ? create_beside(self, mode) : NULL;
    }
    if (!self->file) {
        imp_draft_discard(self);
    }
    return self->file != NULL;
}

static void forget_paths(draft *self)
{
    unfinished = NULL;
    free(self->own_path);
    free(self->final_path);
    *self = (draft){0};
}

bool imp_draft_publish(draft *self)
{
    bool is_whole = !ferror(self->file);
    is_whole &= fclose(self->file) == 0;
    self->file = NULL;
    if (!is_whole || (self->own_path && rename(self->own_path, self->final_path) != 0)) {
        imp_draft_discard(self);
        return false;
    }
    forget_paths(self);
    return true;
}

void imp_draft_discard(draft *self)
{
    int reason = errno;
    if (self->file) {
        fclose(self->file);
    }
    if (self->own_path) {
        unlink(self->own_path);
    }
    forget_paths(self);
    errno = reason;
}

bool imp_save_whole(const char *path, const char *contents)
{
    draft saved;
    if (!imp_draft_open(&saved, path)) {
        return false;
    }
    fputs(contents, saved.file);
    return imp_draft_publish(&saved);
}
