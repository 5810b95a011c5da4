#define _XOPEN_SOURCE 700

#include "cli/process.h"

#ifndef _WIN32

#include <signal.h>
#include <unistd.h>

bool imp_prepare_process(int *argc, char ***argv)
{
    (void)argc;
    (void)argv;
    return true;
}

unsigned imp_process_id(void)
{
    return (unsigned)getpid();
}

bool imp_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

static const char *volatile unfinished;

static void remove_and_die(int number)
{
    if (unfinished) {
        unlink(unfinished);
    }
    signal(number, SIG_DFL);
    raise(number);
}

void imp_remove_on_signals(const char *path)
{
    static const int numbers[] = {SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    unfinished = path;
    for (size_t i = 0; path && i < sizeof numbers / sizeof *numbers; i++) {
        if (signal(numbers[i], remove_and_die) == SIG_IGN) {
            signal(numbers[i], SIG_IGN);
        }
    }
}

#else

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <windows.h>

static UINT console_code_page;

/* The console outlives the process. */
static void restore_console(void)
{
    fflush(NULL);
    SetConsoleOutputCP(console_code_page);
}

/* It lasts as long as the process. */
static char *narrow(const wchar_t *wide)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *bytes = malloc((size_t)size);
    if (bytes) {
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, bytes, size, NULL, NULL);
    }
    return bytes;
}

/* Those that main is given have lost whatever the system's code page lacks. */
static bool read_arguments(int *argc, char ***argv)
{
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), argc);
    *argv = wide ? calloc((size_t)*argc + 1, sizeof **argv) : NULL;
    bool is_whole = *argv != NULL;
    for (int i = 0; is_whole && i < *argc; i++) {
        (*argv)[i] = narrow(wide[i]);
        is_whole = (*argv)[i] != NULL;
    }
    LocalFree(wide);
    return is_whole;
}

bool imp_prepare_process(int *argc, char ***argv)
{
    (void)_setmode(_fileno(stdout), _O_BINARY);
    (void)_setmode(_fileno(stderr), _O_BINARY);
    console_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_console);
    }
    return read_arguments(argc, argv);
}

unsigned imp_process_id(void)
{
    return GetCurrentProcessId();
}

bool imp_is_terminal(FILE *stream)
{
    return _isatty(_fileno(stream));
}

/* Windows cannot remove a file that is open. */
void imp_remove_on_signals(const char *path)
{
    (void)path;
}

#endif
