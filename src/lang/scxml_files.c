#include "lang/scxml_files.h"

#include "lang/paths.h"

static scxml_files *files_of(scxml_host *host)
{
    return CONTAINER_OF(host, scxml_files, host);
}

static const char *hint(arena *scratch, const char *unknown, const char *known)
{
    guess spelling = {.written = unknown};
    for (size_t length; unknown && known && *known; known += length + strspn(known + length, " ")) {
        length = strcspn(known, " ");
        imp_guess_name(&spelling, imp_copy_text(&scratch->allocator, known, length));
    }
    return imp_did_you_mean(scratch, &spelling);
}

static void report_error(scxml_host *host, location where, const char *message, const char *unknown,
                         const char *known)
{
    imp_error(files_of(host)->log, where, "%s%s", message, hint(host->scratch, unknown, known));
}

static void report_warning(scxml_host *host, location where, const char *message,
                           const char *unknown, const char *known)
{
    imp_warning(files_of(host)->log, where, "%s%s", message, hint(host->scratch, unknown, known));
}

static const xml_text *read_src(scxml_host *host, const xml_text *src)
{
    scxml_files *self = files_of(host);
    if (self->syntax_only) {
        return NULL;
    }
    self->log->latest = src->anchors->where;
    const char *path = imp_path_in_url(host->scratch, src->bytes);
    uint32_t file = imp_require_file(self, path, src->anchors->where);
    return file == NO_INDEX ? NULL
                            : imp_xml_text_at(host->scratch, self->loaded->files.items[file].text,
                                              (location){file, 1, 1});
}

void imp_start_scxml_files(scxml_files *self, arena *kept)
{
    self->host = (scxml_host){kept, self->log->scratch, report_error, report_warning, read_src};
}

/* -1 for any other character. */
static int hex_value(char digit)
{
    static const char digits[] = "0123456789abcdef0123456789ABCDEF";
    const char *found = digit ? strchr(digits, digit) : NULL;
    return found ? (int)(found - digits) % 16 : -1;
}

const char *imp_path_in_url(arena *scratch, const char *src)
{
    const char *at = src + strspn(src, XML_BLANKS);
    if (strncmp(at, "file:", strlen("file:")) == 0) {
        at += strlen("file:");
        at += strncmp(at, "//", 2) == 0 ? 2 : 0;
        at += at[0] == '/' && at[1] && at[2] == ':'; /* before a drive's letter */
    }
    text path = {.allocator = &scratch->allocator};
    for (const char *end = at + imp_trimmed_length(at); at < end; at++) {
        char byte = *at;
        if (byte == '%' && hex_value(at[1]) >= 2 && hex_value(at[2]) >= 0) {
            byte = (char)(hex_value(at[1]) * 16 + hex_value(at[2]));
            at += 2;
        }
        imp_text_append(&path, &byte, 1);
    }
    return imp_text_string(&path);
}

static const char *resolve(const scxml_files *self, const char *path, location where)
{
    return imp_path_beside(self->host.scratch, self->loaded->files.items[where.file].path, path);
}

uint32_t imp_find_file(scxml_files *self, const char *path, location where)
{
    return strstr(path, "://") ? NO_INDEX
                               : imp_load_named(self->loader, resolve(self, path, where));
}

uint32_t imp_require_file(scxml_files *self, const char *path, location where)
{
    uint32_t file = imp_find_file(self, path, where);
    if (file != NO_INDEX) {
        return file;
    }
    if (strstr(path, "://")) {
        imp_error(self->log, where, "cannot read '%s': only files can be read", path);
    } else {
        imp_error(self->log, where, "cannot read '%s'", resolve(self, path, where));
    }
    self->log->file_missing = true;
    return NO_INDEX;
}

const xml_document *imp_document_in(scxml_files *self, uint32_t file)
{
    arena *scratch = self->host.scratch;
    xml_document *document = imp_table_find(&self->documents, imp_hash_number(file), NULL, NULL);
    if (!document) {
        const source_file *source = &self->loaded->files.items[file];
        document = ARENA_NEW(scratch, xml_document);
        *document = is_xml(source->text)
                        ? imp_xml_read(scratch, source->text, source->length, file)
                        : (xml_document){.problem = "expected a chart, but this file is not XML",
                                         .where = {file, 1, 1}};
        (void)imp_table_add(&self->documents, &scratch->allocator, imp_hash_number(file), document);
    }
    return document;
}

const xml_node *imp_require_root(scxml_files *self, uint32_t file)
{
    const xml_document *document = imp_document_in(self, file);
    if (!document->root) {
        imp_error(self->log, document->where, "%s", document->problem);
        self->log->file_missing = true;
    }
    return document->root;
}

const char *imp_file_stem(scxml_files *self, uint32_t file)
{
    const char *name = self->loaded->files.items[file].path;
    for (const char *separator; (separator = strpbrk(name, "/\\"));) {
        name = separator + 1;
    }
    const char *dot = strrchr(name, '.');
    return imp_copy_text(&self->host.kept->allocator, name,
                         dot && dot > name ? (size_t)(dot - name) : strlen(name));
}
