#include "cli/compose.h"

#include "base/files.h"
#include "base/system.h"
#include "cli/compile.h"
#include "cli/draft.h"

#include <errno.h>
#include <string.h>

/* `impel header -o agent.abl types.abl` is an easy slip, and would destroy agent.abl. */
static bool looks_like_a_source(const invocation *call, const char *path)
{
    for (size_t i = 0; i < call->source_count; i++) {
        if (strcmp(imp_base_name(path), imp_base_name(call->sources[i].path)) == 0) {
            return true;
        }
    }
    return imp_has_source_extension(path);
}

static bool is_part_of(const program *compiled, const char *path)
{
    for (uint32_t i = 0; i < compiled->file_count; i++) {
        if (imp_is_same_file(path, compiled->files[i].path)) {
            return true;
        }
    }
    return false;
}

static exit_status refuse(const invocation *call, const char *what, const char *path)
{
    return imp_usage_error(call->command, "will not write %s to '%s', a source's name", what, path);
}

static exit_status compose_or_run_out(const invocation *call, const program *compiled,
                                      arena *memory, composer *compose, text *out)
{
    jmp_buf on_failure;
    if (setjmp(on_failure)) {
        return imp_memory_error();
    }
    memory->on_failure = &on_failure;
    exit_status status = compose(call, compiled, memory, out);
    memory->on_failure = NULL;
    return status;
}

static exit_status save(const char *path, const char *contents)
{
    if (!path) {
        fputs(contents, stdout);
    } else if (!imp_save_whole(path, contents)) {
        return imp_input_error("cannot write '%s': %s", path, strerror(errno));
    }
    return EXIT_OK;
}

exit_status imp_compose(const invocation *call, const char *what, const char *path,
                        composer *compose)
{
    if (path && looks_like_a_source(call, path)) {
        return refuse(call, what, path);
    }
    program *compiled = NULL;
    exit_status status = imp_compile_files(call, false, &compiled);
    if (status == EXIT_OK && path && is_part_of(compiled, path)) {
        status = refuse(call, what, path);
    }
    impel_allocator system = imp_system_allocator();
    arena memory;
    imp_arena_init(&memory, &system);
    text out = {.allocator = &memory.allocator};
    if (status == EXIT_OK) {
        status = compose_or_run_out(call, compiled, &memory, compose, &out);
    }
    if (status == EXIT_OK) {
        status = save(path, imp_text_string(&out));
    }
    imp_arena_free(&memory);
    imp_program_destroy(compiled);
    return status;
}
