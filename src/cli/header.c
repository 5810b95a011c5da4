#include "base/files.h"
#include "cli/c_writer.h"
#include "cli/compose.h"

#include <ctype.h>
#include <string.h>

enum { OUTPUT, PREFIX };

static const char *guard_for(c_writer *writer, const char *path)
{
    const char *name = imp_base_name(path);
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
        imp_c_write(writer, " %s", imp_base_name(call->sources[i].path));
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
    imp_c_write_charts(writer);
    imp_c_write(writer, "#ifdef __cplusplus\n}\n#endif\n\n#endif\n");
}

static const char *prefix_of(const invocation *call)
{
    return call->values[PREFIX] ? call->values[PREFIX] : "abl";
}

static exit_status compose_header(const invocation *call, const program *compiled, arena *memory,
                                  text *out)
{
    c_writer writer = {.program = compiled,
                       .arena = memory,
                       .globals = {.arena = memory, .prefix = prefix_of(call)},
                       .out = *out};
    write_header(&writer, call);
    *out = writer.out;
    return EXIT_OK;
}

static exit_status header(const invocation *call)
{
    if (!imp_is_c_prefix(prefix_of(call))) {
        return imp_usage_error(call->command,
                               "'--prefix' takes a C identifier other than impel, not '%s'",
                               prefix_of(call));
    }
    return imp_compose(call, "a header", call->values[OUTPUT], compose_header);
}

const command imp_header_command = {
    .name = "header",
    .synopsis = "FILE... [-o FILE] [--prefix NAME]",
    .summary = "write a C header with a program's types, acts, functions and states",
    .description =
        "Writes a header for C and C++ with the program's structs and WME types, a function to\n"
        "send each event, a prototype for each act and host function, and the names of states and\n"
        "abilities. A game that uses it stops compiling when it no longer fits the program.",
    .options = {[OUTPUT] = {.name = "--output",
                            .short_name = "-o",
                            .value_name = "FILE",
                            .help = "write there instead of to standard output"},
                [PREFIX] = {.name = "--prefix",
                            .value_name = "NAME",
                            .help = "begin every name with NAME_ (default abl)"}},
    .run = header};
