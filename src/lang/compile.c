/* Sources are parsed into one syntax tree (syntax.h). The checker (checker.h) resolves its names,
 * builds the program's tables, and turns each piece of code into typed terms (term.h), of which the
 * emitter (emitter.h) makes bytecode. */
#include "lang/compile.h"

#include "base/limits.h"
#include "lang/checker.h"
#include "lang/plan_search.h"
#include "lang/sources.h"
#include "program/plainness.h"
#include "program/screen.h"

typedef struct compilation {
    const compile_request *request;
    program *output;
    arena scratch;
    ration ration;
    jmp_buf out_of_memory;
    diagnostics log;
    sources loaded;
} compilation;

static void run_phases(compilation *self)
{
    diagnostics *log = &self->log;
    imp_load_sources(self->request, log, self->output, NULL, &self->loaded);
    if (!self->request->syntax_only && !imp_enough_errors(log)) {
        imp_check_program(&self->loaded.tree, log, self->output);
    }
    if (!self->request->syntax_only && log->errors.count == 0) {
        imp_find_unread_bindings(&self->scratch, self->output);
        imp_add_screens(self->output);
        imp_mark_plain_parts(self->output);
    }
}

static impel_status report(compilation *self)
{
    message_list messages = imp_render_diagnostics(&self->log, self->loaded.files.items);
    for (size_t i = 0; i < messages.count && self->request->report; i++) {
        self->request->report(&messages.items[i], self->request->user);
    }
    if (self->loaded.listed_file_missing) {
        return IMPEL_NOT_FOUND;
    }
    return self->log.errors.count > 0 ? IMPEL_BAD_PROGRAM : IMPEL_OK;
}

/* The state belongs to the caller, as a jump leaves this function's own variables undefined. */
static impel_status run_guarded(compilation *self)
{
    if (setjmp(self->out_of_memory)) {
        bool is_error = self->loaded.files.count > 0 && imp_blame_ration(&self->log);
        return is_error ? report(self) : IMPEL_NO_MEMORY;
    }
    run_phases(self);
    return report(self);
}

impel_status imp_compile(const compile_request *request, program **out)
{
    program *output = imp_program_create(request->allocator);
    impel_status status = IMPEL_NO_MEMORY;
    if (output) {
        compilation self = {request, output, .ration.left = LIMIT_COMPILING_BYTES};
        imp_arena_init(&self.scratch, request->allocator);
        self.log.scratch = &self.scratch;
        self.scratch.on_failure = output->arena.on_failure = &self.out_of_memory;
        self.scratch.ration = output->arena.ration = &self.ration;
        status = run_guarded(&self);
        output->arena.on_failure = NULL;
        output->arena.ration = NULL;
        imp_arena_free(&self.scratch);
    }
    if (status != IMPEL_OK || request->syntax_only) {
        imp_program_destroy(output);
        output = NULL;
    }
    *out = output;
    return status;
}
