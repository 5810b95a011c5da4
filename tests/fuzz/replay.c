/* usage: impel-fuzz --parser=NAME FILE...
 *
 * Stands in for libFuzzer in an ordinary build, and tries each file once. */
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>

static void try_file(const char *path)
{
    printf("%s\n", path);
    fflush(stdout);
    FILE *file = fopen(path, "rb");
    require(file && fseek(file, 0, SEEK_END) == 0 && ftell(file) > 0, "it can be read", path);
    size_t size = (size_t)ftell(file);
    uint8_t *bytes = malloc(size);
    rewind(file);
    require(bytes && fread(bytes, 1, size, file) == size, "it can be read", path);
    fclose(file);
    LLVMFuzzerTestOneInput(bytes, size);
    free(bytes);
}

int main(int argc, char **argv)
{
    LLVMFuzzerInitialize(&argc, &argv);
    for (int i = 2; i < argc; i++) {
        try_file(argv[i]);
    }
    return argc > 2 ? EXIT_SUCCESS : EXIT_FAILURE;
}
