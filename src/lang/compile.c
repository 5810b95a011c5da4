/* Sources are parsed into one syntax tree (syntax.h). The checker (checker.h) resolves its names,
 * builds the program's tables, and turns each piece of code into typed terms (term.h), of which the
 * emitter (emitter.h) makes bytecode. */
#include "lang/compile.h"

#include "lang/checker.h"
#include "lang/plan_search.h"
#include "lang/sources.h"
#include "program/screen.h"

static impel_status run_phases(const compile_request *request, arena *scratch, program *output)
{
    diagnostics log = {.scratch = scratch};
    sources loaded = imp_load_sources(request, &log, output, NULL);
    if (!request->syntax_only && !imp_enough_errors(&log)) {
        imp_check_program(&loaded.tree, &log, output);
    }
    if (!request->syntax_only && log.errors.count == 0) {
        imp_find_unread_bindings(scratch, output);
        imp_add_screens(output);
    }
    message_list messages = imp_render_diagnostics(&log, loaded.files.items);
    for (size_t i = 0; i < messages.count && request->report; i++) {
        request->report(&messages.items[i], request->user);
    }
    if (loaded.listed_file_missing) {
        return IMPEL_NOT_FOUND;
    }
    return log.errors.count > 0 ? IMPEL_BAD_PROGRAM : IMPEL_OK;
}

/* The arenas belong to the caller, as a jump leaves this function's own variables undefined. */
static impel_status run_guarded(const compile_request *request, arena *scratch, program *output,
                                jmp_buf *out_of_memory)
{
    if (setjmp(*out_of_memory)) {
        return IMPEL_NO_MEMORY;
    }
    return run_phases(request, scratch, output);
}

impel_status imp_compile(const compile_request *request, program **out)
{
    program *output = imp_program_create(request->allocator);
    impel_status status = IMPEL_NO_MEMORY;
    if (output) {
        jmp_buf out_of_memory;
        arena scratch;
        imp_arena_init(&scratch, request->allocator);
        scratch.on_failure = output->arena.on_failure = &out_of_memory;
        status = run_guarded(request, &scratch, output, &out_of_memory);
        output->arena.on_failure = NULL;
        imp_arena_free(&scratch);
    }
    if (status != IMPEL_OK || request->syntax_only) {
        imp_program_destroy(output);
        output = NULL;
    }
    *out = output;
    return status;
}
