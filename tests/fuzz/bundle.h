/* A fuzzer's input is a bundle of files, each after a line `-- NAME --`. What comes before the
 * first such line is the file `input`, so any single file is a bundle too. */
#ifndef IMPEL_TESTS_FUZZ_BUNDLE_H
#define IMPEL_TESTS_FUZZ_BUNDLE_H

#include <stdbool.h>
#include <stddef.h>

enum { MOST_FILES = 16, LONGEST_NAME = 40 };

typedef struct bundled_file {
    char name[LONGEST_NAME + 1];
    const char *bytes; /* in the input; without the newline that precedes the next name */
    size_t size;
} bundled_file;

typedef struct bundle {
    bundled_file files[MOST_FILES];
    size_t count;
} bundle;

bundle unbundle(const void *input, size_t size);

/* The first file with the base name of that path, or NULL. */
const bundled_file *find_file(const bundle *self, const char *path);

/* Until it is called with NULL, these files are all that fopen can read. So no input reaches the
 * disk, whatever paths it names. */
void mount(const bundle *files);

#endif
