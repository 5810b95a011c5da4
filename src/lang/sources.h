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

/* Also gives the program its files, as they were read. */
sources imp_load_sources(const compile_request *request, diagnostics *log, program *output);

/* What `path` means when `file` names it, normalised. */
const char *imp_path_beside(arena *scratch, const char *file, const char *path);

/* A message if the file is too large, in UTF-16 or binary; otherwise NULL. */
const char *imp_why_unusable(arena *scratch, const source_file *file);

/* The text of a usable file in UTF-8, with no byte order mark, and with '\n' between lines. */
const char *imp_clean_text(arena *scratch, const source_file *file);

#endif
