#include "cli/c_writer.h"
#include "cli/compile.h"
#include "cli/draft.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { OUTPUT, PREFIX };

static const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static const char *guard_for(c_writer *writer, const char *path)
{
    const char *name = base_name(path);
    const char *stem = imp_c_format(writer, "%.*s_H", (int)strcspn(name, "."), name);
    char *guard = imp_arena_string(writer->arena, imp_c_global(&writer->globals, stem));
    for (char *at = guard; *at; at++) {
        *at = (char)toupper((unsigned char)*at);
    }
    return guard;
}

static void write_header(c_writer *writer, const invocation *call)
{
    const char *guard = guard_for(writer, call->sources[0].path);
    imp_c_write(writer, "/* Written by `impel header` from");
    for (size_t i = 0; i < call->source_count; i++) {
        imp_c_write(writer, " %s", base_name(call->sources[i].path));
    }
    imp_c_write(writer,
                ". Do not edit. */\n"
                "#ifndef %s\n#define %s\n\n"
                "#include <impel/impel.h>\n\n"
                "#include <assert.h>\n#include <string.h>\n\n"
                "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n",
                guard, guard);
    imp_c_write_types(writer);
    imp_c_write_acts(writer);
    imp_c_write(writer, "#ifdef __cplusplus\n}\n#endif\n\n#endif\n");
}

static bool save(const char *path, const char *contents)
{
    FILE *file = fopen(path, "w");
    if (!file) {
        return false;
    }
    bool is_whole = fputs(contents, file) != EOF;
    return fclose(file) == 0 && is_whole;
}

static exit_status emit(const invocation *call, const program *compiled, const char *prefix,
                        arena *memory)
{
    c_writer writer = {.program = compiled,
                       .arena = memory,
                       .globals = {.arena = memory, .prefix = prefix},
                       .out = {.allocator = &memory->allocator}};
    write_header(&writer, call);
    const char *path = call->values[OUTPUT];
    if (!path) {
        fputs(imp_text_string(&writer.out), stdout);
    } else if (!save(path, imp_text_string(&writer.out))) {
        return imp_input_error("cannot write '%s': %s", path, strerror(errno));
    }
    return EXIT_OK;
}

static exit_status emit_or_run_out(const invocation *call, const program *compiled,
                                   const char *prefix, arena *memory)
{
    jmp_buf on_failure;
    if (setjmp(on_failure)) {
        return imp_memory_error();
    }
    memory->on_failure = &on_failure;
    exit_status status = emit(call, compiled, prefix, memory);
    memory->on_failure = NULL;
    return status;
}

/* `impel header -o agent.abl types.abl` is an easy slip, and would destroy agent.abl. */
static bool looks_like_a_source(const invocation *call, const char *path)
{
    for (size_t i = 0; i < call->source_count; i++) {
        if (strcmp(base_name(path), base_name(call->sources[i].path)) == 0) {
            return true;
        }
    }
    return imp_has_source_extension(path);
}

static exit_status header(const invocation *call)
{
    const char *path = call->values[OUTPUT];
    if (path && looks_like_a_source(call, path)) {
        return imp_usage_error(call->command, "will not write a header to '%s', a source's name",
                               path);
    }
    const char *prefix = call->values[PREFIX] ? call->values[PREFIX] : "abl";
    if (!imp_is_c_prefix(prefix)) {
        return imp_usage_error(
            call->command, "'--prefix' takes a C identifier other than impel, not '%s'", prefix);
    }
    program *compiled = NULL;
    exit_status status = imp_compile_files(call, false, &compiled);
    if (status == EXIT_OK) {
        impel_allocator system = imp_system_allocator();
        arena memory;
        imp_arena_init(&memory, &system);
        status = emit_or_run_out(call, compiled, prefix, &memory);
        imp_arena_free(&memory);
    }
    imp_program_destroy(compiled);
    return status;
}

const command imp_header_command = {
    .name = "header",
    .synopsis = "FILE... [-o FILE] [--prefix NAME]",
    .summary = "write a C header with a program's types and acts",
    .description =
        "Writes a header for C and C++ with the program's structs and WME types, a function to\n"
        "send each event, and a prototype for each act. A game that uses it stops compiling\n"
        "when it no longer fits the program.",
    .options = {[OUTPUT] = {.name = "--output",
                            .short_name = "-o",
                            .value_name = "FILE",
                            .help = "write there instead of to standard output"},
                [PREFIX] = {.name = "--prefix",
                            .value_name = "NAME",
                            .help = "begin every name with NAME_ (default abl)"}},
    .run = header};
