#include "cli/command.h"
#include "cli/process.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const command *const commands[] = {
    &imp_check_command,   &imp_run_command,    &imp_test_command, &imp_header_command,
    &imp_graph_command,   &imp_replay_command, &imp_why_command,  &imp_view_command,
    &imp_profile_command, &imp_inspect_command};

static void print_overview(FILE *stream)
{
    fputs("usage: impel COMMAND FILE... [OPTION...]\n"
          "       impel --help | --version\n\n"
          "Impel runs game agents that are written in ABL.\n\n"
          "Commands:\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        fprintf(stream, "  %-9s%s\n", commands[i]->name, commands[i]->summary);
    }
    fputs("\n'impel COMMAND --help' describes one of them.\n"
          "Exit status: 0 success; 1 the input is wrong, an agent faulted, a test failed or a "
          "replay\n"
          "diverged; 2 wrong usage.\n",
          stream);
}

static void print_option(const option *self)
{
    enum { HELP_COLUMN = 24 };
    int width = printf("  ");
    if (self->short_name) {
        width += printf("%s, ", self->short_name);
    }
    width += printf("%s %s", self->name, self->value_name ? self->value_name : "");
    printf("%*s%s\n", HELP_COLUMN - width, "", self->help);
}

static void print_help(const command *self)
{
    printf("usage: impel %s %s\n\n%s\n\nOptions:\n", self->name, self->synopsis, self->description);
    for (size_t i = 0; i < MAX_OPTIONS && self->options[i].name; i++) {
        print_option(&self->options[i]);
    }
    print_option(&(option){.name = "--help", .short_name = "-h", .help = "show this help"});
}

static exit_status invoke(const command *self, char *const *arguments, size_t count)
{
    invocation call = {.command = self, .sources = calloc(count + 1, sizeof *call.sources)};
    if (!call.sources) {
        return imp_memory_error();
    }
    exit_status status = imp_parse_arguments(&call, arguments, count);
    if (call.wants_help) {
        print_help(self);
    } else if (status == EXIT_OK) {
        status = self->run(&call);
    }
    free(call.sources);
    return status;
}

static exit_status dispatch(const char *first, char *const *rest, size_t count)
{
    if (imp_asks_for_help(first)) {
        print_overview(stdout);
        return EXIT_OK;
    }
    if (strcmp(first, "--version") == 0) {
        printf("impel %s\n", impel_version());
        return EXIT_OK;
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(first, commands[i]->name) == 0) {
            return invoke(commands[i], rest, count);
        }
    }
    if (first[0] == '-') {
        return imp_usage_error(NULL, "expected a command before '%s'", first);
    }
    return imp_usage_error(NULL, "unknown command '%s'", first);
}

int main(int argc, char **argv)
{
    if (!imp_prepare_process(&argc, &argv)) {
        return (int)imp_memory_error();
    }
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_BAD_USAGE;
    }
    exit_status status = dispatch(argv[1], argv + 2, (size_t)argc - 2);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        status = imp_input_error("cannot write to standard output");
    }
    return (int)status;
}
