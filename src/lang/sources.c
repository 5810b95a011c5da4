#include "lang/sources.h"

#include "base/files.h"
#include "base/limits.h"
#include "lang/paths.h"
#include "lang/scxml.h"
#include "lang/source_text.h"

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
    file.normal_path = imp_normal_path(self->scratch, file.source.path);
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
            imp_error(self->log, wanted->include->where, "cannot read '%s': %s", file.path,
                      imp_why_unread());
        } else {
            imp_error(self->log, (location){.file = wanted->index}, "cannot read this file: %s",
                      imp_why_unread());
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
            add_wanted(self,
                       (wanted_file){.normal_path = imp_normal_path(self->scratch, file->path),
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
