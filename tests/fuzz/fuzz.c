#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct parser {
    const char *option;
    void (*try)(const bundle *files);
} parser;

/* The first three differ in their seeds and dictionaries. */
static const parser parsers[] = {
    {"--parser=abl", try_program},   {"--parser=scxml", try_program},
    {"--parser=patch", try_program}, {"--parser=save", try_save},
    {"--parser=trace", try_trace},   {"--parser=scenario", try_scenario},
    {"--parser=tools", try_tools}};

static const parser *chosen;

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    for (int i = 1; i < *argc; i++) {
        for (const parser *each = parsers; each < parsers + COUNT_OF(parsers); each++) {
            chosen = strcmp((*argv)[i], each->option) == 0 ? each : chosen;
        }
    }
    if (!chosen) {
        fputs("expected one of:\n", stderr);
        for (size_t i = 0; i < COUNT_OF(parsers); i++) {
            fprintf(stderr, "  %s\n", parsers[i].option);
        }
        exit(2);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bundle files = unbundle(data, size);
    mount(&files);
    chosen->try(&files);
    mount(NULL);
    return 0;
}

bool is_fuzzing_saves(void)
{
    return chosen->try == try_save;
}

void require(bool holds, const char *promise, const char *detail)
{
    if (!holds) {
        fprintf(stderr, "broken promise: %s: %s\n", promise, detail);
        abort();
    }
}
