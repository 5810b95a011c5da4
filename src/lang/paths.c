#include "lang/paths.h"

static const char separators[] = "/\\";

static bool is_absolute(const char *path)
{
    return path[0] && (strchr(separators, path[0]) || path[1] == ':');
}

const char *imp_normal_path(arena *scratch, const char *path)
{
    text normal = {.allocator = &scratch->allocator};
    size_t root = strspn(path, separators);
    root = root > 2 ? 1 : root;
    imp_text_append(&normal, "//", root);
    VEC(size_t) folders = {0}; /* the length of the path before each part that `..` can remove */
    for (size_t length; *(path += strspn(path, separators)); path += length) {
        length = strcspn(path, separators);
        bool is_parent = length == 2 && strncmp(path, "..", 2) == 0;
        if (is_parent && folders.count > 0) {
            normal.bytes.count = folders.items[--folders.count];
            imp_text_append(&normal, "", 0);
        } else if (length > 1 || path[0] != '.') {
            if (!is_parent) {
                APPEND(scratch, &folders, normal.bytes.count);
            }
            imp_text_append(&normal, "/", normal.bytes.count > root);
            imp_text_append(&normal, path, length);
        }
    }
    return imp_text_string(&normal);
}

const char *imp_path_beside(arena *scratch, const char *file, const char *path)
{
    int folder = is_absolute(path) ? 0 : (int)strlen(file);
    while (folder > 0 && !strchr(separators, file[folder - 1])) {
        folder--;
    }
    return imp_normal_path(scratch, imp_format(scratch, "%.*s%s", folder, file, path));
}
