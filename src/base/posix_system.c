#define _XOPEN_SOURCE 700

#include "base/system.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

FILE *imp_open_file(const char *path, file_use use)
{
    return fopen(path, use == FILE_READ ? "rb" : use == FILE_WRITE ? "wb" : "wbx");
}

bool imp_remove_file(const char *path)
{
    return unlink(path) == 0;
}

bool imp_rename_file(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool imp_make_folder(const char *path)
{
    struct stat found;
    if (stat(path, &found) != 0) {
        return mkdir(path, 0777) == 0;
    }
    errno = ENOTDIR;
    return S_ISDIR(found.st_mode);
}

bool imp_is_same_file(const char *a, const char *b)
{
    struct stat left;
    struct stat right;
    return stat(a, &left) == 0 && stat(b, &right) == 0 && left.st_dev == right.st_dev &&
           left.st_ino == right.st_ino;
}

path_target imp_find_target(const char *path, text *resolved)
{
    char real[PATH_MAX];
    struct stat found;
    bool exists = stat(path, &found) == 0;
    bool is_file = exists && S_ISREG(found.st_mode);
    if (is_file && (access(path, W_OK) != 0 || !realpath(path, real))) {
        return TARGET_REFUSED;
    }
    imp_text_printf(resolved, "%s", is_file ? real : path);
    return exists && !is_file ? TARGET_SPECIAL : TARGET_FILE;
}

void imp_copy_permissions(FILE *file, const char *path)
{
    struct stat model;
    if (stat(path, &model) == 0) {
        (void)fchmod(fileno(file), model.st_mode & 0777);
    }
}

bool imp_sync_file(FILE *file)
{
    return fsync(fileno(file)) == 0 || errno == EINVAL;
}

impel_time imp_wall_time(void)
{
    struct timespec now = {0};
    (void)timespec_get(&now, TIME_UTC);
    return IMPEL_MS(1000) * now.tv_sec + now.tv_nsec / 1000;
}
