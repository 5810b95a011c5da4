#ifndef IMPEL_TESTS_FUZZ_PROGRAMS_H
#define IMPEL_TESTS_FUZZ_PROGRAMS_H

#include "fuzz.h"

/* Plays the program as the lot decides, and saves it for `try_save`. Returns the size, or zero. */
size_t make_save(const bundle *files, uint32_t lot, char *into, size_t room);

#endif
