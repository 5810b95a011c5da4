/* The files that charts are in or name, and the host through which the reader sees them. */
#ifndef IMPEL_LANG_SCXML_FILES_H
#define IMPEL_LANG_SCXML_FILES_H

#include "lang/scxml.h"

typedef struct scxml_files {
    scxml_host host;
    loader *loader;
    sources *loaded;
    diagnostics *log;
    bool syntax_only; /* then no `src` is read */
    table documents;  /* by the index of their file */
} scxml_files;

void imp_start_scxml_files(scxml_files *self, arena *kept);

/* The index of the file at a path, as seen from a place in another. NO_INDEX after an error. */
uint32_t imp_require_file(scxml_files *self, const char *path, location where);

/* The path in a `src`, which may be a "file:" URL. */
const char *imp_path_in_url(arena *scratch, const char *src);

/* Likewise, but NO_INDEX is no error. */
uint32_t imp_find_file(scxml_files *self, const char *path, location where);

/* The XML in a file, which is parsed once. Its problem is not reported. */
const xml_document *imp_document_in(scxml_files *self, uint32_t file);

/* NULL after an error. */
const xml_node *imp_require_root(scxml_files *self, uint32_t file);

/* Its name without the folder and the extension. */
const char *imp_file_stem(scxml_files *self, uint32_t file);

#endif
