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

/* Copies a source into an arena that jumps. If it cannot be read, the file is empty. */
bool imp_read_source(arena *memory, const impel_file_hook *hook, const impel_source *source,
                     source_file *file);

/* Adds the memory that compiling the file may take. */
void imp_allow_for_source(ration *memory, const source_file *file);

/* What `path` means when `file` names it, normalised. */
const char *imp_path_beside(arena *scratch, const char *file, const char *path);

/* A message if the file is too large, in UTF-16 or binary; otherwise NULL. */
const char *imp_why_unusable(arena *scratch, const source_file *file);

/* The text of a usable file in UTF-8, with no byte order mark, and with '\n' between lines. */
const char *imp_clean_text(arena *scratch, const source_file *file);

#endif
