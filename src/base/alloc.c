#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

static void *system_reallocate(void *user, void *block, size_t old_size, size_t new_size)
{
    (void)user;
    (void)old_size;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, new_size);
}

impel_allocator imp_system_allocator(void)
{
    return (impel_allocator){.reallocate = system_reallocate};
}

void *imp_alloc(const impel_allocator *allocator, size_t size)
{
    void *block = allocator->reallocate(allocator->user, NULL, 0, size);
    return block ? memset(block, 0, size) : NULL;
}

void imp_free(const impel_allocator *allocator, void *block, size_t size)
{
    if (block) {
        allocator->reallocate(allocator->user, block, size, 0);
    }
}

char *imp_copy_text(const impel_allocator *allocator, const char *text, size_t length)
{
    char *copy = imp_alloc(allocator, length + 1);
    return copy ? memcpy(copy, text, length) : NULL;
}
