/* What libFuzzer calls, or replay.c in its place, and the parser that it is aimed at. */
#ifndef IMPEL_TESTS_FUZZ_FUZZ_H
#define IMPEL_TESTS_FUZZ_FUZZ_H

#include "bundle.h"

#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Takes the parser from an argument --parser=NAME. */
int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Whether the inputs are those of `try_save`. */
bool is_fuzzing_saves(void);

/* A broken promise is a finding, as a crash is. */
void require(bool holds, const char *promise, const char *detail);

/* In each, `input` is what is named first. Any other file may be included or loaded. */

/* A program, with any of `events`, `1.patch` to `3.patch`, and an `edit` to reload it from. */
void try_program(const bundle *files);

/* A program and its `save`. */
void try_save(const bundle *files);

/* A trace, perhaps with an edit.abl. */
void try_trace(const bundle *files);

void try_scenario(const bundle *files);

/* A program, as for `try_program`, but given to the subcommands that take one. */
void try_tools(const bundle *files);

#endif
