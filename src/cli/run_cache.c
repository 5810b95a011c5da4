#include "cli/run_cache.h"

#include "base/files.h"

typedef struct cached_file {
    const char *name;
    const char *bytes;
    size_t size;
} cached_file;

void imp_cache_init(file_cache *self)
{
    impel_allocator allocator = imp_system_allocator();
    *self = (file_cache){0};
    imp_arena_init(&self->storage, &allocator);
    self->disk = imp_system_files(&self->storage.source);
}

void imp_cache_free(file_cache *self)
{
    imp_arena_free(&self->storage);
}

static const cached_file *read_from_disk(file_cache *self, const char *path)
{
    const char *bytes;
    size_t size;
    if (!self->disk.open(path, &bytes, &size, self->disk.user)) {
        return NULL;
    }
    arena *storage = &self->storage;
    cached_file *kept = ARENA_NEW(storage, cached_file);
    if (kept) {
        *kept = (cached_file){imp_arena_string(storage, path),
                              size ? imp_copy_text(&storage->allocator, bytes, size) : "", size};
    }
    self->disk.close(bytes, size, self->disk.user);
    return !storage->failed && imp_names_add(&self->files, &storage->allocator, kept) ? kept : NULL;
}

bool imp_cache_read(file_cache *self, const char *path, const char **bytes, size_t *size)
{
    const cached_file *found = imp_names_find(&self->files, path);
    found = found ? found : read_from_disk(self, path);
    if (found) {
        *bytes = found->bytes;
        *size = found->size;
    }
    return found != NULL;
}
