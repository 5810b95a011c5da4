#include "cli/compile.h"

#include "base/files.h"
#include "lang/compile.h"

static void print_diagnostic(const impel_message *message, void *user)
{
    (void)user;
    imp_diagnose("%s", message->text);
}

exit_status imp_compile_files(const invocation *call, bool syntax_only, program **out)
{
    impel_allocator allocator = imp_system_allocator();
    impel_file_hook files = imp_system_files(&allocator);
    compile_request request = {.allocator = &allocator,
                               .files = &files,
                               .sources = call->sources,
                               .source_count = call->source_count,
                               .syntax_only = syntax_only,
                               .report = print_diagnostic};
    *out = NULL;
    impel_status status = imp_compile(&request, out);
    if (status == IMPEL_NO_MEMORY) {
        return imp_memory_error();
    }
    return status == IMPEL_OK ? EXIT_OK : EXIT_BAD_INPUT;
}
