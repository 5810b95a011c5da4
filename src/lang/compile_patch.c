#include "lang/compile_patch.h"

#include "base/files.h"
#include "base/limits.h"
#include "lang/chart_checker.h"
#include "lang/fingerprint.h"
#include "lang/source_text.h"
#include "lang/sources.h"
#include "lang/trie.h"

struct compiled_patch {
    const compiled_patch *earlier;
    const trie *all; /* this one and the earlier ones */
    const entity_def *entity;
    const behavior_def *subject;
    source_file source;
    uint32_t file;
    uint32_t first_file; /* of the earliest; those before it are the program's own */
    uint64_t fingerprint;
    const chart_draft *draft;
    const shape *variables;
};

/* What one patch makes of one form. */
typedef struct patched_form {
    const struct patched_form *earlier;
    const trie *all; /* this one and the earlier ones */
    const chart_def *before, *after;
    const compiled_patch *patch;
} patched_form;

/* One call of this file's interface. */
typedef struct transaction {
    const compile_request *request;
    program *target;
    arena scratch;
    ration ration;
    diagnostics log;
    jmp_buf out_of_memory;

    const entity_def *entity;
    const compiled_patch *patch;
    const compiled_patch *const *patches;
    size_t patch_count;
    const chart_def *form;
} transaction;

void imp_rewind_program(program *self, const program *earlier)
{
    imp_arena_rewind(&self->arena, &earlier->arena);
    *self = *earlier;
}

const chart_def *imp_patch_subject(const compiled_patch *self)
{
    return self->subject->chart;
}

const source_file *imp_patch_source(const compiled_patch *self)
{
    return &self->source;
}

const compiled_patch *imp_last_patch(const program *target, const chart_def **form)
{
    const patched_form *made = target->forms;
    while (made->after != *form) {
        made = made->earlier;
    }
    *form = made->before;
    return made->patch;
}

const compiled_patch *imp_patch_of_slot(const program *target, const slot_def *slot)
{
    const compiled_patch *each = slot->patch ? target->patches : NULL;
    while (each && each->fingerprint != slot->patch) {
        each = each->earlier;
    }
    return each;
}

const compiled_patch *imp_patch_in_file(const program *target, uint32_t file)
{
    const compiled_patch *each = target->patches;
    while (each && each->file != file) {
        each = each->earlier;
    }
    return each;
}

/* The program's own have been heard already. */
static void keep_warnings_in(diagnostics *log, uint32_t file)
{
    size_t count = 0;
    for (size_t i = 0; i < log->warnings.count; i++) {
        if (log->warnings.items[i].where.file == file) {
            log->warnings.items[count++] = log->warnings.items[i];
        }
    }
    log->warnings.count = count;
}

static void report(transaction *self)
{
    const diagnostic_list *shown =
        self->log.errors.count > 0 ? &self->log.errors : &self->log.warnings;
    if (shown->count == 0 || !self->request->report) {
        return;
    }
    source_file *files = ARENA_ARRAY(&self->scratch, source_file, self->target->file_count);
    for (size_t i = 0; i < shown->count; i++) {
        uint32_t index = shown->items[i].where.file;
        const source_file *read = &self->target->files[index];
        if (!files[index].path) {
            files[index].path = read->path;
            files[index].text =
                imp_why_unusable(&self->scratch, read) ? "" : imp_clean_text(&self->scratch, read);
        }
    }
    message_list messages = imp_render_diagnostics(&self->log, files);
    for (size_t i = 0; i < messages.count; i++) {
        self->request->report(&messages.items[i], self->request->user);
    }
}

typedef impel_status task(transaction *self);

static impel_status run_guarded(transaction *self, task *work)
{
    if (setjmp(self->out_of_memory)) {
        if (!imp_blame_ration(&self->log)) {
            return IMPEL_NO_MEMORY;
        }
        report(self);
        return IMPEL_BAD_PROGRAM;
    }
    impel_status status = work(self);
    report(self);
    return status == IMPEL_OK && self->log.errors.count > 0 ? IMPEL_BAD_PROGRAM : status;
}

static impel_status transact(transaction *self, task *work)
{
    program earlier = *self->target;
    imp_arena_init(&self->scratch, self->request->allocator);
    self->log.scratch = &self->scratch;
    self->scratch.on_failure = self->target->arena.on_failure = &self->out_of_memory;
    self->ration.left = LIMIT_COMPILING_BYTES;
    self->scratch.ration = self->target->arena.ration = &self->ration;
    impel_status status = run_guarded(self, work);
    self->target->arena.on_failure = NULL;
    self->target->arena.ration = NULL;
    imp_arena_free(&self->scratch);
    if (status != IMPEL_OK) {
        imp_rewind_program(self->target, &earlier);
    }
    return status;
}

static uint64_t hash_source(const source_file *source)
{
    return imp_hash_number(imp_hash_name(source->path)) ^ imp_hash_name(source->text);
}

static bool is_same_patch(const void *item, const void *key)
{
    const compiled_patch *a = item;
    const compiled_patch *b = key;
    return a->entity == b->entity && a->source.length == b->source.length &&
           same_name(a->source.path, b->source.path) && same_name(a->source.text, b->source.text);
}

static const trie *all_patches(const program *target)
{
    return target->patches ? target->patches->all : NULL;
}

static const compiled_patch *find_patch(const transaction *self, const source_file *source)
{
    return imp_trie_find(all_patches(self->target), hash_source(source), is_same_patch,
                         &(compiled_patch){.entity = self->entity, .source = *source});
}

static uint32_t add_file(program *target, const source_file *source)
{
    arena *memory = &target->arena;
    source_file added = {.path = imp_arena_string(memory, source->path), .length = source->length};
    added.text = source->length <= LIMIT_SOURCE_BYTES
                     ? imp_copy_text(&memory->allocator, source->text, source->length)
                     : "";
    EXTEND(memory, target->files, target->file_count, &added, 1);
    return target->file_count - 1;
}

/* A behavior's name, or else that of the SCXML document that is its chart. */
static const behavior_def *find_subject(transaction *self, const token *written)
{
    const char *name = name_in(written);
    const entity_def *entity = self->entity;
    const behavior_def *found = NULL;
    guess spelling = {.written = name};
    for (uint32_t i = 0; i < entity->behavior_count; i++) {
        const behavior_def *each = &entity->behaviors[i];
        if (!each->chart) {
            continue;
        }
        imp_guess_name(&spelling, each->name);
        if (!same_name(each->name, name) && !same_name(each->chart->spec->name, name)) {
            continue;
        }
        if (found) {
            imp_error(&self->log, written->where, "'%s' has more than one chart named '%s'",
                      entity->name, name);
            return NULL;
        }
        found = each;
    }
    if (!found) {
        imp_error(&self->log, written->where, "'%s' has no chart named '%s'%s", entity->name, name,
                  imp_did_you_mean(&self->scratch, &spelling));
    }
    return found;
}

const shape *imp_variables_with_patches(const program *target, const behavior_def *subject)
{
    const compiled_patch *each = target->patches;
    while (each && each->subject != subject) {
        each = each->earlier;
    }
    return each ? each->variables : &subject->variables;
}

static void skip_behaviors(const program_node *tree)
{
    for (size_t i = 0; i < tree->entities.count; i++) {
        const entity_node *entity = tree->entities.items[i];
        entity->initial_tree->is_skipped = true;
        for (size_t k = 0; k < entity->behaviors.count; k++) {
            entity->behaviors.items[k]->is_skipped = true;
        }
    }
}

/* Once the file of the patch that is being compiled has been added. */
static uint32_t first_patch_file(const program *target)
{
    return target->patches ? target->patches->first_file : target->file_count - 1;
}

/* The copy lies in the program's arena, since the patch's code refers to its names. */
static const program *check_in_copy(transaction *self, const behavior_def *subject, patch_job *job)
{
    const program *target = self->target;
    program *copy = imp_program_create(&target->arena.allocator);
    program unpatched = *target;
    unpatched.file_count = first_patch_file(target);
    sources loaded = {0};
    imp_load_sources(self->request, &self->log, copy, &unpatched, &loaded);
    skip_behaviors(&loaded.tree);
    const entity_node *entity = loaded.tree.entities.items[self->entity - target->entities];
    behavior_node *node = entity->behaviors.items[subject - self->entity->behaviors];
    node->is_skipped = false;
    node->chart->job = job;

    copy->files = target->files;
    copy->types = target->types;
    copy->strings = target->strings;
    copy->memory_names = target->memory_names;
    copy->file_count = target->file_count;
    copy->type_count = target->type_count;
    copy->string_count = target->string_count;
    copy->memory_name_count = target->memory_name_count;
    imp_check_program(&loaded.tree, &self->log, copy);
    return copy;
}

static void take_from_copy(program *target, const program *copy)
{
    target->strings = copy->strings;
    target->string_count = copy->string_count;
    target->memory_names = copy->memory_names;
    target->memory_name_count = copy->memory_name_count;
    if (target->register_count < copy->register_count) {
        target->register_count = copy->register_count;
    }
}

static void take_spawn_sites(program *target, const program *copy, uint32_t file)
{
    for (uint32_t i = 0; i < copy->spawn_site_count; i++) {
        const spawn_site *site = &copy->spawn_sites[i];
        if (site->goal->where.file == file) {
            EXTEND(&target->arena, target->spawn_sites, target->spawn_site_count, site, 1);
        }
    }
}

static void add_patch(transaction *self, patch_node *node, const behavior_def *subject,
                      uint32_t file)
{
    program *target = self->target;
    patch_job job = {node, self->entity, imp_variables_with_patches(target, subject), NULL};
    const program *copy = check_in_copy(self, subject, &job);
    keep_warnings_in(&self->log, file);
    if (copy->type_count > target->type_count) {
        imp_error(&self->log, node->name->where,
                  "a patch cannot be the first part of a program to use reflection or 'post'");
    }
    if (self->log.errors.count > 0) {
        return;
    }
    imp_rebind_patch(&job, &copy->entities[self->entity - target->entities], &target->arena);
    take_from_copy(target, copy);
    take_spawn_sites(target, copy, file);
    compiled_patch added = {.earlier = target->patches,
                            .entity = self->entity,
                            .subject = subject,
                            .source = target->files[file],
                            .file = file,
                            .first_file = first_patch_file(target),
                            .fingerprint = node->fingerprint,
                            .draft = job.draft,
                            .variables = job.variables};
    compiled_patch *kept = imp_keep(&target->arena, &added, 1, sizeof added);
    kept->all =
        imp_trie_with(&target->arena, all_patches(target), hash_source(&kept->source), kept);
    self->patch = target->patches = kept;
}

static impel_status compile(transaction *self)
{
    impel_source source = self->request->sources[0];
    source.path = source.path ? source.path : "<patch>";
    source.length = source.text && !source.length ? strlen(source.text) : source.length;
    source_file read;
    if (!imp_read_source(&self->scratch, self->request->files, &source, &read)) {
        const char *reason = imp_why_unread();
        read = (source_file){.path = source.path, .text = ""};
        imp_error(&self->log, (location){.file = add_file(self->target, &read)},
                  "cannot read this file: %s", reason);
        return IMPEL_NOT_FOUND;
    }
    imp_allow_for_source(&self->ration, &read);
    const char *problem = imp_why_unusable(&self->scratch, &read);
    self->patch = problem ? NULL : find_patch(self, &read);
    if (self->patch) {
        return IMPEL_OK;
    }
    uint32_t file = add_file(self->target, &read);
    if (problem) {
        imp_error(&self->log, (location){file, 1, 1}, "%s", problem);
        return IMPEL_BAD_PROGRAM;
    }
    word_pool words = {.memory = &self->target->arena};
    const token *first =
        imp_tokenize(&self->log, &words, file, imp_clean_text(&self->scratch, &read));
    patch_node *node = imp_parse_patch(&self->log, first);
    const behavior_def *subject =
        self->log.errors.count == 0 ? find_subject(self, node->name) : NULL;
    if (subject) {
        node->fingerprint = imp_mix_tokens(0, first, NULL);
        add_patch(self, node, subject, file);
    }
    return IMPEL_OK;
}

impel_status imp_compile_patch(const compile_request *request, program *target,
                               const entity_def *entity, const compiled_patch **out)
{
    transaction self = {.request = request, .target = target, .entity = entity};
    impel_status status = transact(&self, compile);
    *out = status == IMPEL_OK ? self.patch : NULL;
    return status;
}

static void log_problem(void *user, const chart_problem *problem)
{
    transaction *self = user;
    if (problem->unknown && chart_find_state(self->form, problem->unknown) != NO_INDEX) {
        imp_error(&self->log, problem->where, "the patch removes '%s', which is still needed here",
                  problem->unknown);
    } else if (!problem->is_warning || problem->where.file == self->patch->file) {
        imp_log_chart_problem(&self->log, problem);
    }
}

static bool is_same_form(const void *item, const void *key)
{
    const patched_form *a = item;
    const patched_form *b = key;
    return a->before == b->before && a->patch == b->patch;
}

/* NULL after an error. */
static const chart_def *next_form(transaction *self)
{
    program *target = self->target;
    patched_form wanted = {.earlier = target->forms, .before = self->form, .patch = self->patch};
    uint64_t hash = imp_hash_number((uint64_t)self->form->index << 32 | self->patch->file);
    const trie *all = target->forms ? target->forms->all : NULL;
    const patched_form *known = imp_trie_find(all, hash, is_same_form, &wanted);
    if (known) {
        return known->after;
    }
    imp_allow_for_source(&self->ration, &target->files[self->form->spec->where.file]);
    imp_allow_for_source(&self->ration, &self->patch->source);
    self->log.latest = (location){self->patch->file, 1, 1};
    chart_patch flat =
        imp_flatten_draft(&self->log, &target->arena, self->patch->draft, self->form);
    if (self->log.errors.count > 0) {
        return NULL;
    }
    flat.variables = self->patch->variables;
    chart_builder builder = {&target->arena, &self->scratch, true, log_problem, self};
    chart_def *built = imp_patch_chart(&builder, self->form, &(const chart_patch *){&flat}, 1);
    if (built) {
        built->fingerprint = imp_mix_number(self->form->fingerprint, self->patch->fingerprint);
        imp_add_chart(target, built);
        patched_form *added = imp_keep(&target->arena, &wanted, 1, sizeof wanted);
        added->after = built;
        added->all = imp_trie_with(&target->arena, all, hash, added);
        target->forms = added;
    }
    return built;
}

static impel_status apply(transaction *self)
{
    for (size_t i = 0; i < self->patch_count && self->form; i++) {
        self->patch = self->patches[i];
        self->form = next_form(self);
    }
    return self->form || self->log.errors.count > 0 ? IMPEL_OK : IMPEL_NO_MEMORY;
}

impel_status imp_patched_form(const compile_request *request, program *target,
                              const chart_def *original, const compiled_patch *const *patches,
                              size_t patch_count, const chart_def **out)
{
    transaction self = {.request = request,
                        .target = target,
                        .patches = patches,
                        .patch_count = patch_count,
                        .form = original};
    impel_status status = transact(&self, apply);
    *out = status == IMPEL_OK ? self.form : NULL;
    return status;
}
