/* Reading and parsing the files of a program: those listed, and those that they include. */
#ifndef IMPEL_LANG_SOURCES_H
#define IMPEL_LANG_SOURCES_H

#include "lang/compile.h"
#include "lang/syntax.h"

typedef struct sources {
    program_node tree;
    VEC(source_file) files; /* as the lexer saw them: UTF-8, with '\n' between lines */
    bool listed_file_missing;
} sources;

typedef struct loader loader;

/* Also gives the program its files, as they were read, with the listed ones first. If `loaded` is
 * set, they are that program's, and nothing is read. `into` begins zeroed. */
void imp_load_sources(const compile_request *request, diagnostics *log, program *output,
                      const program *loaded, sources *into);

/* The index of a file that a chart or a `from` names by a normalised path. It is read, and not
 * parsed, unless the program has it already. NO_INDEX, with no error, if it cannot be read. */
uint32_t imp_load_named(loader *self, const char *path);

#endif
