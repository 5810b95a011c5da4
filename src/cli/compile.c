#include "cli/compile.h"

#include "base/files.h"
#include "lang/chart_syntax.h"
#include "lang/compile_patch.h"
#include "lang/source_text.h"

typedef struct patch_file {
    impel_source source;
    const char *chart; /* the name of the one that it changes */
} patch_file;

typedef struct compilation {
    arena scratch;
    compile_request request;
    VEC(impel_source) sources;
    VEC(patch_file) patches;
    program *program;
} compilation;

static void print_diagnostic(const impel_message *message, void *user)
{
    (void)user;
    imp_diagnose("%s", message->text);
}

/* `patch f(` would begin a function. */
static bool begins_patch(const token *first)
{
    return token_is(first, "patch") && !token_is(first->next->next, "(");
}

/* Files it by its content, which is read only once, as it may come from a pipe. False if it is a
 * patch with syntax errors. The compiler reports all other trouble. */
static bool sort_file(compilation *self, const char *path)
{
    arena *scratch = &self->scratch;
    impel_file_hook disk = imp_system_files(&scratch->allocator);
    source_file file = {.path = path};
    bool is_read = disk.open(path, &file.text, &file.length, disk.user);
    impel_source source = {.path = path, .text = file.text, .length = file.length};
    file.text = is_read && !imp_why_unusable(scratch, &file) ? imp_clean_text(scratch, &file) : "";

    diagnostics log = {.scratch = scratch};
    const token *first = imp_tokenize(&log, &(word_pool){.memory = scratch}, 0, file.text);
    if (!begins_patch(first)) {
        APPEND(scratch, &self->sources, source);
        return true;
    }
    const patch_node *patch = imp_parse_patch(&log, first);
    if (log.errors.count == 0) {
        APPEND(scratch, &self->patches, (patch_file){source, name_in(patch->name)});
        return true;
    }
    message_list messages = imp_render_diagnostics(&log, &file);
    for (size_t i = 0; i < messages.count; i++) {
        print_diagnostic(&messages.items[i], NULL);
    }
    return false;
}

/* Patched forms follow all the charts that were loaded. */
const chart_def *imp_latest_form(const program *compiled, const chart_def *original)
{
    const chart_def *const *last = &compiled->charts[compiled->chart_count - 1];
    while ((*last)->original != *last && (*last)->original != original) {
        last--;
    }
    return (*last)->original == original ? *last : original;
}

static impel_status patch_entity(compilation *self, const patch_file *file,
                                 const entity_def *entity)
{
    compile_request request = self->request;
    request.sources = &file->source;
    request.source_count = 1;
    const compiled_patch *patch;
    impel_status status = imp_compile_patch(&request, self->program, entity, &patch);
    if (status != IMPEL_OK) {
        return status;
    }
    const chart_def *form = imp_latest_form(self->program, imp_patch_subject(patch));
    return imp_patched_form(&request, self->program, form, &patch, 1, &form);
}

static bool has_chart(const entity_def *entity, const char *name, guess *spelling)
{
    for (uint32_t i = 0; i < entity->behavior_count; i++) {
        const behavior_def *each = &entity->behaviors[i];
        if (!each->chart) {
            continue;
        }
        if (same_name(each->name, name) || same_name(each->chart->spec->name, name)) {
            return true;
        }
        imp_guess_name(spelling, each->name);
    }
    return false;
}

/* To each entity that has the chart. */
static impel_status apply(compilation *self, const patch_file *file)
{
    guess spelling = {.written = file->chart};
    bool has_subject = false;
    impel_status status = IMPEL_OK;
    for (uint32_t i = 0; status == IMPEL_OK && i < self->program->entity_count; i++) {
        if (has_chart(&self->program->entities[i], file->chart, &spelling)) {
            has_subject = true;
            status = patch_entity(self, file, &self->program->entities[i]);
        }
    }
    if (!has_subject) {
        imp_diagnose("%s: error: the program has no chart named '%s'%s", file->source.path,
                     file->chart, imp_did_you_mean(&self->scratch, &spelling));
    }
    return has_subject ? status : IMPEL_BAD_PROGRAM;
}

static impel_status compile(compilation *self, const invocation *call)
{
    bool are_well_formed = true;
    for (size_t i = 0; i < call->source_count; i++) {
        are_well_formed &= sort_file(self, call->sources[i].path);
    }
    self->request.sources = self->sources.items;
    self->request.source_count = self->sources.count;
    impel_status status = IMPEL_OK;
    if (self->sources.count > 0) {
        status = imp_compile(&self->request, &self->program);
    } else if (are_well_formed && !self->request.syntax_only) {
        imp_diagnose("%s: error: this is a patch; name the program that it changes too",
                     call->sources[0].path);
        status = IMPEL_BAD_PROGRAM;
    }
    if (status == IMPEL_OK && !are_well_formed) {
        status = IMPEL_BAD_PROGRAM;
    }
    for (size_t i = 0; status == IMPEL_OK && self->program && i < self->patches.count; i++) {
        status = apply(self, &self->patches.items[i]);
    }
    return status;
}

static impel_status compile_or_run_out(compilation *self, const invocation *call)
{
    jmp_buf on_failure;
    if (setjmp(on_failure)) {
        return IMPEL_NO_MEMORY;
    }
    self->scratch.on_failure = &on_failure;
    impel_status status = compile(self, call);
    self->scratch.on_failure = NULL;
    return status;
}

exit_status imp_compile_files(const invocation *call, bool syntax_only, program **out)
{
    impel_allocator allocator = imp_system_allocator();
    impel_file_hook files = imp_system_files(&allocator);
    compilation self = {.request = {.allocator = &allocator,
                                    .files = &files,
                                    .syntax_only = syntax_only,
                                    .report = print_diagnostic}};
    imp_arena_init(&self.scratch, &allocator);
    impel_status status = compile_or_run_out(&self, call);
    imp_arena_free(&self.scratch);
    *out = status == IMPEL_OK ? self.program : NULL;
    if (status == IMPEL_OK) {
        return EXIT_OK;
    }
    imp_program_destroy(self.program);
    return status == IMPEL_NO_MEMORY ? imp_memory_error() : EXIT_BAD_INPUT;
}
