/* Traces, scenarios and the tools, through the command. */
#include "fuzz.h"

/* The command's main, compiled under this name. */
int command_main(int argc, char **argv);

/* The arguments end with NULL. Returns whether it succeeded. */
static bool run(char **arguments)
{
    int count = 0;
    while (arguments[count]) {
        count++;
    }
    int status = command_main(count, arguments);
    require(status == 0 || status == 1 || status == 2, "the exit status is known", arguments[1]);
    return status == 0;
}

#define IMPEL(...) run((char *[]){"impel", __VA_ARGS__, NULL})

void try_trace(const bundle *files)
{
    if (find_file(files, "edit.abl")) {
        IMPEL("replay", "input", "--with", "edit.abl");
    } else if (IMPEL("replay", "input")) {
        IMPEL("view", "input", "-o", "/dev/null");
        IMPEL("profile", "input");
    }
}

void try_scenario(const bundle *files)
{
    (void)files;
    IMPEL("test", "input");
}

void try_tools(const bundle *files)
{
    if (!IMPEL("check", "input")) {
        return;
    }
    IMPEL("header", "input");
    IMPEL("graph", "input", "--format", "mermaid");
    if (find_file(files, "1.patch")) {
        IMPEL("graph", "input", "1.patch");
    } else {
        IMPEL("graph", "input");
    }
    if (find_file(files, "events")) {
        IMPEL("run", "input", "--ticks", "8", "--events", "events", "--configurations");
    }
}
