#include "cli/command.h"

#include <stdarg.h>
#include <stdio.h>

PRINTF_LIKE(2, 0) static void write_line(const char *opening, const char *format, va_list arguments)
{
    fflush(stdout);
    fputs(opening, stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void imp_diagnose(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line("", format, arguments);
    va_end(arguments);
}

exit_status imp_input_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line("impel: error: ", format, arguments);
    va_end(arguments);
    return EXIT_BAD_INPUT;
}

exit_status imp_usage_error(const command *about, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line("impel: error: ", format, arguments);
    va_end(arguments);
    if (about) {
        imp_diagnose("usage: impel %s %s", about->name, about->synopsis);
    } else {
        imp_diagnose("'impel --help' lists the commands.");
    }
    return EXIT_BAD_USAGE;
}

exit_status imp_memory_error(void)
{
    return imp_input_error("%s", impel_status_text(IMPEL_NO_MEMORY));
}
