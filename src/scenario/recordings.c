#include "scenario/recordings.h"

#include "base/files.h"

#include <ctype.h>

enum { LONGEST_NAME = 100 };

typedef struct name_count {
    const char *name;
    unsigned count;
} name_count;

/* Only what needs no quoting, and stays distinct in a file system that ignores case. */
static void append_words(text *name, const char *words, size_t length)
{
    for (size_t i = 0; i < length && name->bytes.count < LONGEST_NAME; i++) {
        if (isalnum((unsigned char)words[i])) {
            bool begins_word = i == 0 || !isalnum((unsigned char)words[i - 1]);
            imp_text_printf(name, "%s%c", begins_word && name->bytes.count > 0 ? "-" : "",
                            tolower((unsigned char)words[i]));
        }
    }
}

/* "guard-reloads-between-shots" */
static const char *name_of(arena *memory, const scenario *file, const test_case *test)
{
    const char *base = imp_base_name(file->path);
    const char *extension = strrchr(base, '.');
    text name = {.allocator = &memory->allocator};
    append_words(&name, base, extension ? (size_t)(extension - base) : strlen(base));
    append_words(&name, test->name, strlen(test->name));
    return name.bytes.count > 0 ? imp_text_string(&name) : "test";
}

/* The second of a name is "NAME.2.trace". */
static const char *next_path(arena *memory, table *used, const char *folder, const char *name)
{
    name_count *uses = imp_names_find(used, name);
    if (!uses) {
        uses = ARENA_NEW(memory, name_count);
        uses->name = name;
        file_by_name(memory, used, uses);
    }
    return imp_format(memory, "%s%s%s%s.trace", folder, *imp_base_name(folder) ? "/" : "", name,
                      ++uses->count > 1 ? imp_format(memory, ".%u", uses->count) : "");
}

void imp_name_traces(arena *memory, const char *folder, const scenario *files, size_t count,
                     const path_list *inputs)
{
    table used = {0};
    for (const scenario *file = files; file < files + count; file++) {
        for (size_t i = 0; i < file->tests.count; i++) {
            test_case *test = file->tests.items[i];
            do {
                test->trace = next_path(memory, &used, folder, name_of(memory, file, test));
            } while (imp_is_input(test->trace, inputs));
        }
    }
}
