/* `impel test`. */
#include "base/system.h"
#include "cli/command.h"
#include "cli/draft.h"
#include "lang/unicode.h"
#include "scenario/recordings.h"
#include "scenario/results.h"
#include "scenario/values.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { JUNIT, RECORD };

/* The worlds use it too. A jump could not leave their callbacks, and nothing is lost by ending. */
static void *reallocate_or_exit(void *user, void *block, size_t old_size, size_t new_size)
{
    void *moved = imp_system_allocator().reallocate(user, block, old_size, new_size);
    if (!moved && new_size > 0) {
        exit((int)imp_memory_error());
    }
    return moved;
}

/* What agents and files say must not be able to steer the terminal that shows it. */
static void print_lines(arena *memory, const char *indent, const char *at)
{
    text safe = {.allocator = &memory->allocator};
    for (bool starts_line = true; *at;) {
        uint32_t code = imp_read_character(&at);
        imp_text_printf(&safe, "%s", starts_line ? indent : "");
        starts_line = code == '\n';
        imp_write_character(&safe, is_control(code) && !starts_line ? ' ' : code);
    }
    fputs(imp_text_string(&safe), stdout);
    fflush(stdout);
}

/* False if a trace that was asked for is missing. */
static bool run_file(arena *memory, const scenario *file, coverage *covered)
{
    bool has_all_traces = true;
    if (file->errors) {
        imp_diagnose("%s", file->errors);
        print_lines(memory, "", imp_format(memory, "FAIL %s: has errors\n", file->path));
    }
    for (size_t i = 0; i < file->tests.count; i++) {
        test_case *test = file->tests.items[i];
        test->failure = imp_run_test(memory, file, test, covered);
        print_lines(memory, test->failure ? "FAIL " : "pass ",
                    imp_format(memory, "%s:%" PRIu32 ": %s\n", file->path, test->line, test->name));
        print_lines(memory, "     ", test->failure ? test->failure : "");
        if (test->is_recorded) {
            print_lines(memory, "     ", imp_format(memory, "Recorded in %s\n", test->trace));
        }
        has_all_traces &= test->is_recorded || !test->trace;
    }
    return has_all_traces;
}

/* `impel test --junit a.scenario b.scenario` is an easy slip, so the name counts too. */
static bool may_be_input(const char *path, const path_list *inputs)
{
    return imp_is_input(path, inputs) || imp_has_source_extension(path);
}

static exit_status save_junit(arena *memory, const char *path, const scenario *files, size_t count)
{
    text xml = {.allocator = &memory->allocator};
    imp_write_junit(&xml, files, count);
    if (imp_save_whole(path, imp_text_string(&xml))) {
        return EXIT_OK;
    }
    return imp_input_error("cannot write '%s': %s", path, strerror(errno));
}

static exit_status run_files(arena *memory, const scenario *files, size_t count, const char *junit)
{
    coverage covered = {.memory = memory};
    bool has_all_traces = true;
    for (size_t i = 0; i < count; i++) {
        has_all_traces &= run_file(memory, &files[i], &covered);
    }
    exit_status status = junit ? save_junit(memory, junit, files, count) : EXIT_OK;
    score total = imp_score(files, count);
    size_t failed = total.failed + total.malformed;
    text summary = {.allocator = &memory->allocator};
    imp_report_coverage(&covered, &summary);
    print_lines(memory, "",
                imp_format(memory, "\n%s%zu passed, %zu failed\n", imp_text_string(&summary),
                           total.passed, failed));
    return failed > 0 || !has_all_traces ? EXIT_BAD_INPUT : status;
}

static exit_status prepare_outputs(arena *memory, const invocation *given, const scenario *files,
                                   const path_list *inputs)
{
    const char *junit = given->values[JUNIT];
    const char *folder = given->values[RECORD];
    if (junit && may_be_input(junit, inputs)) {
        return imp_usage_error(given->command, "will not write results over '%s', an input", junit);
    }
    if (folder && !imp_make_folder(folder)) {
        return imp_input_error("cannot record in '%s': %s", folder, strerror(errno));
    }
    if (folder) {
        imp_name_traces(memory, folder, files, given->source_count, inputs);
    }
    return EXIT_OK;
}

static exit_status test(const invocation *given)
{
    arena memory;
    imp_arena_init(&memory, &(impel_allocator){.reallocate = reallocate_or_exit});
    path_list inputs = {0};
    scenario *files = ARENA_ARRAY(&memory, scenario, given->source_count);
    for (size_t i = 0; i < given->source_count; i++) {
        files[i] = imp_read_scenario(&memory, given->sources[i].path, &inputs);
    }
    exit_status status = prepare_outputs(&memory, given, files, &inputs);
    if (status == EXIT_OK) {
        status = run_files(&memory, files, given->source_count, given->values[JUNIT]);
    }
    for (size_t i = 0; i < given->source_count; i++) {
        imp_program_destroy(files[i].program);
    }
    imp_arena_free(&memory);
    return status;
}

const command imp_test_command = {
    .name = "test",
    .synopsis = "FILE.scenario... [--junit FILE] [--record DIR]",
    .summary = "test agents against scenarios, without a game",
    .description =
        "Runs each test of each scenario in a fresh world. A failure shows what happened instead,\n"
        "and why. Ends with the behaviors, states and transitions that no test reached, and the\n"
        "numbers passed and failed.",
    .options = {[JUNIT] = {.name = "--junit",
                           .value_name = "FILE",
                           .help = "also write the results there, as JUnit XML"},
                [RECORD] = {.name = "--record",
                            .value_name = "DIR",
                            .help = "write a trace of each test there, for why and view"}},
    .run = test};
