#include "lang/sources.h"

#include "base/files.h"
#include "base/limits.h"
#include "lang/scxml.h"
#include "lang/unicode.h"

/* A file that is, or will be, part of the program. */
typedef struct wanted_file {
    const char *normal_path;
    impel_source source;
    const token *include; /* NULL if it is listed */
    int depth;
    uint32_t index; /* among the program's files */
} wanted_file;

struct loader {
    arena *scratch;
    diagnostics *log;
    const impel_file_hook *hook;
    program *output;
    const program *loaded;
    table paths, loaded_paths;
    VEC(wanted_file *) wanted;
    VEC(source_file) as_read;
    sources *result;
};

static const char separators[] = "/\\";

static bool is_absolute(const char *path)
{
    return path[0] && (strchr(separators, path[0]) || path[1] == ':');
}

/* Without `.`, `folder/..` or doubled separators, but for the two before a server's name. */
static const char *normalise(arena *scratch, const char *path)
{
    text normal = {.allocator = &scratch->allocator};
    size_t root = strspn(path, separators);
    root = root > 2 ? 1 : root;
    imp_text_append(&normal, "//", root);
    VEC(size_t) folders = {0}; /* the length of the path before each part that `..` can remove */
    for (size_t length; *(path += strspn(path, separators)); path += length) {
        length = strcspn(path, separators);
        bool is_parent = length == 2 && strncmp(path, "..", 2) == 0;
        if (is_parent && folders.count > 0) {
            normal.bytes.count = folders.items[--folders.count];
            imp_text_append(&normal, "", 0);
        } else if (length > 1 || path[0] != '.') {
            if (!is_parent) {
                APPEND(scratch, &folders, normal.bytes.count);
            }
            imp_text_append(&normal, "/", normal.bytes.count > root);
            imp_text_append(&normal, path, length);
        }
    }
    return imp_text_string(&normal);
}

const char *imp_path_beside(arena *scratch, const char *file, const char *path)
{
    int folder = is_absolute(path) ? 0 : (int)strlen(file);
    while (folder > 0 && !strchr(separators, file[folder - 1])) {
        folder--;
    }
    return normalise(scratch, imp_format(scratch, "%.*s%s", folder, file, path));
}

/* Texts from memory may share a path and yet differ. */
static bool is_same_source(const impel_source *a, const impel_source *b)
{
    return !b->text ||
           (a->text && a->length == b->length && memcmp(a->text, b->text, a->length) == 0);
}

static void add_wanted(loader *self, wanted_file file)
{
    file.index = (uint32_t)self->wanted.count;
    wanted_file *kept = imp_keep(self->scratch, &file, 1, sizeof file);
    if (!imp_names_find(&self->paths, file.normal_path)) {
        file_by_name(self->scratch, &self->paths, kept);
    }
    APPEND(self->scratch, &self->wanted, kept);
}

static void want(loader *self, wanted_file file)
{
    file.normal_path = normalise(self->scratch, file.source.path);
    const wanted_file *earlier = imp_names_find(&self->paths, file.normal_path);
    if (earlier && is_same_source(&earlier->source, &file.source)) {
        return;
    }
    if (file.depth > LIMIT_INCLUDE_DEPTH) {
        self->log->file_missing = true;
        imp_error(self->log, file.include->where,
                  "includes are nested too deeply (the limit is %d)", LIMIT_INCLUDE_DEPTH);
        return;
    }
    add_wanted(self, file);
}

static void want_include(loader *self, const wanted_file *includer, const token *include)
{
    const char *path =
        imp_path_beside(self->scratch, includer->source.path, include->literal->string.bytes);
    want(self,
         (wanted_file){.source = {.path = path}, .include = include, .depth = includer->depth + 1});
}

/* What is past the limit is not copied: the length alone makes the error. */
static void keep_text(arena *memory, source_file *file, const char *bytes, size_t length)
{
    file->length = length;
    bool is_kept = length > 0 && length <= LIMIT_SOURCE_BYTES;
    file->text = is_kept ? imp_copy_text(&memory->allocator, bytes, length) : "";
}

bool imp_read_source(arena *memory, const impel_file_hook *hook, const impel_source *source,
                     source_file *file)
{
    *file = (source_file){.path = imp_arena_string(memory, source->path), .text = ""};
    const char *bytes = source->text;
    size_t length = source->length;
    if (bytes) {
        keep_text(memory, file, bytes, length);
        return true;
    }
    impel_status status = imp_open_through(hook, source->path, &bytes, &length);
    if (status == IMPEL_NO_MEMORY) {
        longjmp(*memory->on_failure, 1);
    }
    if (status != IMPEL_OK) {
        return false;
    }
    /* The file must be closed even if memory runs out. */
    jmp_buf *on_failure = memory->on_failure;
    memory->on_failure = NULL;
    keep_text(memory, file, bytes, length);
    memory->on_failure = on_failure;
    if (hook->close) {
        hook->close(hook->user, bytes, length);
    }
    if (!file->text) {
        longjmp(*on_failure, 1);
    }
    return true;
}

void imp_allow_for_source(ration *memory, const source_file *file)
{
    memory->left += (uint64_t)file->length * LIMIT_COMPILING_RATIO;
}

static bool is_utf16(const source_file *file)
{
    const char *bytes = file->text;
    if (strncmp(bytes, "\xFF\xFE", 2) == 0 || strncmp(bytes, "\xFE\xFF", 2) == 0) {
        return true;
    }
    return file->length >= 4 && !bytes[0] != !bytes[1] && !bytes[0] == !bytes[2] &&
           !bytes[1] == !bytes[3];
}

/* Text has no NUL, and next to no other control characters. */
static bool is_binary(const source_file *file)
{
    size_t controls = 0;
    for (const char *at = file->text; *at; at++) {
        controls += (unsigned char)*at < ' ' && (*at < '\t' || *at > '\r');
    }
    return strlen(file->text) < file->length || (controls > 2 && controls > file->length / 32);
}

const char *imp_why_unusable(arena *scratch, const source_file *file)
{
    if (file->length > LIMIT_SOURCE_BYTES) {
        return imp_format(scratch, "this file is too large (the limit is %d bytes)",
                          LIMIT_SOURCE_BYTES);
    }
    if (is_utf16(file)) {
        return "this file is in UTF-16; save it as UTF-8";
    }
    return is_binary(file) ? "this is a binary file, not text" : NULL;
}

const char *imp_clean_text(arena *scratch, const source_file *file)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    text clean = {.allocator = &scratch->allocator};
    (void)VEC_RESERVE(clean.allocator, &clean.bytes, file->length + 1);
    const char *at = file->text;
    if (strncmp(at, byte_order_mark, strlen(byte_order_mark)) == 0) {
        at += strlen(byte_order_mark);
    }
    while (*at) {
        uint32_t code = imp_read_character(&at);
        if (code != '\r' || *at != '\n') {
            imp_write_character(&clean, code == '\r' ? '\n' : code);
        }
    }
    return imp_text_string(&clean);
}

static bool fetch(loader *self, const impel_source *source, source_file *file)
{
    if (!self->loaded) {
        return imp_read_source(&self->output->arena, self->hook, source, file);
    }
    const source_file *found = imp_names_find(&self->loaded_paths, source->path);
    if (source->text) {
        *file = (source_file){source->path, source->text, source->length};
    } else {
        *file = found ? *found : (source_file){.path = source->path, .text = ""};
    }
    return source->text || found;
}

/* Returns its text for the lexer, which is empty after an error. */
static const char *add_file(loader *self, source_file file)
{
    location start = {(uint32_t)self->as_read.count, 1, 1};
    imp_allow_for_source(self->scratch->ration, &file);
    const char *problem = imp_recode_xml(self->scratch, &self->output->arena, &file);
    problem = problem ? problem : imp_why_unusable(self->scratch, &file);
    if (problem) {
        imp_error(self->log, start, "%s", problem);
        self->log->file_missing = true;
    }
    const char *clean = problem ? "" : imp_clean_text(self->scratch, &file);
    APPEND(self->scratch, &self->as_read, file);
    APPEND(self->scratch, &self->result->files, (source_file){file.path, clean, strlen(clean)});
    self->log->latest = start;
    return clean;
}

static const char *load(loader *self, const wanted_file *wanted)
{
    source_file file;
    if (!fetch(self, &wanted->source, &file)) {
        if (wanted->include) {
            imp_error(self->log, wanted->include->where, "cannot read '%s'", file.path);
        } else {
            imp_error(self->log, (location){.file = wanted->index}, "cannot read this file");
            self->result->listed_file_missing = true;
        }
        self->log->file_missing = true;
    }
    return add_file(self, file);
}

uint32_t imp_load_named(loader *self, const char *path)
{
    const wanted_file *earlier = imp_names_find(&self->paths, path);
    if (earlier) {
        return earlier->index;
    }
    wanted_file wanted = {.normal_path = path, .source = {.path = path}};
    source_file file;
    if (!fetch(self, &wanted.source, &file)) {
        return NO_INDEX;
    }
    add_wanted(self, wanted);
    (void)add_file(self, file);
    return (uint32_t)self->wanted.count - 1;
}

static void want_listed(loader *self, const compile_request *request)
{
    for (size_t i = 0; i < request->source_count; i++) {
        impel_source source = request->sources[i];
        source.path = source.path ? source.path : "<memory>";
        source.length = source.text && !source.length ? strlen(source.text) : source.length;
        want(self, (wanted_file){.source = source});
    }
}

static void want_again(loader *self, const program *loaded)
{
    for (uint32_t i = 0; i < loaded->file_count; i++) {
        const source_file *file = &loaded->files[i];
        if (i < loaded->listed_file_count) {
            add_wanted(self, (wanted_file){.normal_path = normalise(self->scratch, file->path),
                                           .source = {file->path, file->text, file->length}});
        } else if (!imp_names_find(&self->loaded_paths, file->path)) {
            file_by_name(self->scratch, &self->loaded_paths, (source_file *)file);
        }
    }
}

void imp_load_sources(const compile_request *request, diagnostics *log, program *output,
                      const program *loaded, sources *into)
{
    loader self = {.scratch = log->scratch,
                   .log = log,
                   .hook = request->files,
                   .output = output,
                   .loaded = loaded,
                   .result = into};
    if (loaded) {
        want_again(&self, loaded);
    } else {
        want_listed(&self, request);
    }
    output->listed_file_count = (uint32_t)self.wanted.count;

    word_pool words = {.memory = &output->arena};
    for (uint32_t i = 0; i < self.wanted.count; i++) {
        const wanted_file *wanted = self.wanted.items[i];
        const char *clean = load(&self, wanted);
        if (is_xml(clean)) {
            continue;
        }
        token_list includes = imp_parse_file(log, imp_tokenize(log, &words, i, clean), &into->tree);
        for (size_t j = 0; j < includes.count && !request->syntax_only; j++) {
            want_include(&self, wanted, includes.items[j]);
        }
    }
    imp_add_scxml(&self, into, log, &words, request->syntax_only);
    EXTEND(&output->arena, output->files, output->file_count, self.as_read.items,
           self.as_read.count);
}
