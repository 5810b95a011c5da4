#include "base/system.h"

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum { LONGEST_PATH = 4096 };

typedef wchar_t wide_path[LONGEST_PATH];

static bool widen(const char *path, wide_path wide)
{
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, LONGEST_PATH) > 0) {
        return true;
    }
    errno = GetLastError() == ERROR_INSUFFICIENT_BUFFER ? ENAMETOOLONG : EILSEQ;
    return false;
}

/* A handle that only answers questions, and so stands in nobody's way. */
static HANDLE look_up(const wchar_t *path)
{
    return CreateFileW(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

/* Not _wfopen, which in the older C runtime has no "x". */
FILE *imp_open_file(const char *path, file_use use)
{
    static const int flags[] = {[FILE_READ] = _O_RDONLY,
                                [FILE_WRITE] = _O_WRONLY | _O_CREAT | _O_TRUNC,
                                [FILE_WRITE_NEW] = _O_WRONLY | _O_CREAT | _O_EXCL};
    wide_path wide;
    if (!widen(path, wide)) {
        return NULL;
    }
    int descriptor = _wopen(wide, flags[use] | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
    if (descriptor < 0) {
        return NULL;
    }
    FILE *file = _fdopen(descriptor, use == FILE_READ ? "rb" : "wb");
    if (!file) {
        (void)_close(descriptor);
    }
    return file;
}

bool imp_remove_file(const char *path)
{
    wide_path wide;
    return widen(path, wide) && _wunlink(wide) == 0;
}

bool imp_rename_file(const char *from, const char *to)
{
    wide_path wide_from;
    wide_path wide_to;
    errno = EACCES;
    return widen(from, wide_from) && widen(to, wide_to) &&
           MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

bool imp_make_folder(const char *path)
{
    wide_path wide;
    if (!widen(path, wide)) {
        return false;
    }
    DWORD attributes = GetFileAttributesW(wide);
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        return _wmkdir(wide) == 0;
    }
    errno = ENOTDIR;
    return attributes & FILE_ATTRIBUTE_DIRECTORY;
}

static bool identify(const char *path, BY_HANDLE_FILE_INFORMATION *out)
{
    wide_path wide;
    HANDLE file = widen(path, wide) ? look_up(wide) : INVALID_HANDLE_VALUE;
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    bool is_known = GetFileInformationByHandle(file, out);
    CloseHandle(file);
    return is_known;
}

bool imp_is_same_file(const char *a, const char *b)
{
    BY_HANDLE_FILE_INFORMATION left;
    BY_HANDLE_FILE_INFORMATION right;
    return identify(a, &left) && identify(b, &right) &&
           left.dwVolumeSerialNumber == right.dwVolumeSerialNumber &&
           left.nFileIndexHigh == right.nFileIndexHigh && left.nFileIndexLow == right.nFileIndexLow;
}

static path_target kind_of(HANDLE file)
{
    BY_HANDLE_FILE_INFORMATION facts;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &facts) ||
        facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) {
        return TARGET_SPECIAL;
    }
    errno = EACCES;
    return facts.dwFileAttributes & FILE_ATTRIBUTE_READONLY ? TARGET_REFUSED : TARGET_FILE;
}

/* Some file systems cannot say. */
static bool append_real_path(HANDLE file, text *out)
{
    wide_path wide;
    char real[3 * LONGEST_PATH];
    DWORD length = GetFinalPathNameByHandleW(file, wide, LONGEST_PATH, FILE_NAME_NORMALIZED);
    if (length == 0 || length >= LONGEST_PATH ||
        !WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, -1, real, sizeof real, NULL,
                             NULL)) {
        return false;
    }
    imp_text_printf(out, "%s", real);
    return true;
}

path_target imp_find_target(const char *path, text *resolved)
{
    wide_path wide;
    if (!widen(path, wide)) {
        return TARGET_REFUSED;
    }
    HANDLE file = look_up(wide);
    if (file == INVALID_HANDLE_VALUE) {
        imp_text_printf(resolved, "%s", path);
        return TARGET_FILE;
    }
    path_target kind = kind_of(file);
    if (kind != TARGET_FILE || !append_real_path(file, resolved)) {
        imp_text_printf(resolved, "%s", path);
    }
    CloseHandle(file);
    return kind;
}

/* A new file has those of its folder. */
void imp_copy_permissions(FILE *file, const char *path)
{
    (void)file;
    (void)path;
}

bool imp_sync_file(FILE *file)
{
    return _commit(_fileno(file)) == 0;
}

impel_time imp_wall_time(void)
{
    FILETIME now; /* in tenths of a microsecond */
    GetSystemTimeAsFileTime(&now);
    return (impel_time)(((uint64_t)now.dwHighDateTime << 32 | now.dwLowDateTime) / 10);
}
