/* From the bytes of one file to text for the lexer. */
#ifndef IMPEL_LANG_SOURCE_TEXT_H
#define IMPEL_LANG_SOURCE_TEXT_H

#include "lang/scratch.h"
#include "program/program.h"

#include <impel/program.h>

/* Copies a source into an arena that jumps. If it cannot be read, the file is empty. */
bool imp_read_source(arena *memory, const impel_file_hook *hook, const impel_source *source,
                     source_file *file);

/* Adds the memory that compiling the file may take. */
void imp_allow_for_source(ration *memory, const source_file *file);

/* A message if the file is too large, in UTF-16 or binary; otherwise NULL. */
const char *imp_why_unusable(arena *scratch, const source_file *file);

/* The text of a usable file in UTF-8, with no byte order mark, and with '\n' between lines. */
const char *imp_clean_text(arena *scratch, const source_file *file);

#endif
