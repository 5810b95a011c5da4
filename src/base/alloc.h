/* Memory from an impel_allocator. Arenas and pools offer the same interface, so the containers work
 * on all three. */
#ifndef IMPEL_BASE_ALLOC_H
#define IMPEL_BASE_ALLOC_H

#include <impel/world.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define CONTAINER_OF(pointer, type, member) \
    ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

/* On Windows, gcc takes `printf` to mean Microsoft's old one. MinGW has a standard one, for C11. */
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_DIALECT gnu_printf
#else
#define PRINTF_DIALECT printf
#endif

#ifdef __GNUC__
#define PRINTF_LIKE(format_index, first_index) \
    __attribute__((format(PRINTF_DIALECT, format_index, first_index)))
#define FALL_THROUGH __attribute__((fallthrough))
/* For the rare half of a busy function, which would make the other half save registers. */
#define OUT_OF_LINE __attribute__((noinline))
#define UNREACHABLE __builtin_unreachable()
#else
#define OUT_OF_LINE
#define UNREACHABLE ((void)0)
#define FALL_THROUGH ((void)0)
#define PRINTF_LIKE(format_index, first_index)
#endif

/* realloc and free. */
impel_allocator imp_system_allocator(void);

/* Zeroed memory, or NULL. */
void *imp_alloc(const impel_allocator *allocator, size_t size);

/* NULL is ignored. */
void imp_free(const impel_allocator *allocator, void *block, size_t size);

/* A copy of the first `length` bytes with a NUL after them, or NULL. */
char *imp_copy_text(const impel_allocator *allocator, const char *text, size_t length);

#endif
