#include "kit/options.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool parse_number(const char *text, uint64_t *number)
{
    char *end = NULL;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return isdigit((unsigned char)text[0]) && *end == '\0' && errno == 0;
}

static bool parse_mode(const char *text, impel_mode *mode)
{
    *mode = strcmp(text, "async") == 0      ? IMPEL_MODE_ASYNC
            : strcmp(text, "lockstep") == 0 ? IMPEL_MODE_LOCKSTEP
            : strcmp(text, "inline") == 0   ? IMPEL_MODE_INLINE
                                            : IMPEL_MODE_DEFAULT;
    return *mode != IMPEL_MODE_DEFAULT;
}

static bool parse_path(const char *text, const char **path)
{
    *path = text;
    return *text != '\0' && strncmp(text, "--", 2) != 0;
}

static bool parse_size(const char *text, const usage *command, int *size)
{
    uint64_t number = 0;
    bool valid = parse_number(text, &number) && number >= (uint64_t)command->least_size &&
                 number <= (uint64_t)command->greatest_size;
    *size = valid ? (int)number : 0;
    return valid;
}

bool next_listed_key(const char **list, uint64_t *tick, SDL_Keycode *key)
{
    char number[24];
    char name[24];
    int length = 0;
    if (sscanf(*list, "%23[0-9]:%23[^,]%n", number, name, &length) != 2 ||
        !parse_number(number, tick) || (*key = SDL_GetKeyFromName(name)) == SDLK_UNKNOWN) {
        return false;
    }
    *list += length + ((*list)[length] == ',');
    return true;
}

static bool parse_keys(const char *text, const char **keys)
{
    uint64_t tick;
    SDL_Keycode key;
    *keys = text;
    while (next_listed_key(&text, &tick, &key)) {
        if (!*text) {
            return true;
        }
    }
    return false;
}

static const char **path_option(options *self, const usage *command, const char *flag)
{
    bool is_replay = command->replays && strcmp(flag, "--replay") == 0;
    return strcmp(flag, "--screenshot") == 0 ? &self->screenshot
           : strcmp(flag, "--agent") == 0    ? &self->agent
           : strcmp(flag, "--record") == 0   ? &self->record
           : is_replay                       ? &self->replay
                                             : NULL;
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat left;
    struct stat right;
    if (!a || !b) {
        return false;
    }
    return strcmp(a, b) == 0 || (stat(a, &left) == 0 && stat(b, &right) == 0 && left.st_ino != 0 &&
                                 left.st_ino == right.st_ino && left.st_dev == right.st_dev);
}

/* NULL if the options go together. */
static const char *find_clash(const options *self)
{
    if (self->record && self->replay) {
        return "--record and --replay cannot go together";
    }
    if (is_same_file(self->screenshot, self->replay ? self->replay : self->record)) {
        return "the screenshot would overwrite the trace";
    }
    if (is_same_file(self->screenshot, self->agent)) {
        return "the screenshot would overwrite an agent";
    }
    const char *extension = self->record ? strrchr(self->record, '.') : NULL;
    if (is_same_file(self->record, self->agent) || (extension && strcmp(extension, ".abl") == 0)) {
        return "the trace would overwrite an agent";
    }
    return NULL;
}

static bool parse_option(options *self, const usage *command, const char *flag, const char *value)
{
    const char *program = command->program;
    char range[64];
    const char *wanted = "a whole number, zero or more";
    bool valid = false;
    if (strcmp(flag, "--ticks") == 0) {
        valid = self->has_ticks = parse_number(value, &self->ticks);
    } else if (strcmp(flag, "--seed") == 0) {
        valid = parse_number(value, &self->seed);
    } else if (strcmp(flag, "--mode") == 0) {
        wanted = "async, lockstep or inline";
        valid = parse_mode(value, &self->mode);
    } else if (strcmp(flag, "--keys") == 0) {
        wanted = "a list such as 200:F5,300:Tab";
        valid = parse_keys(value, &self->keys);
    } else if (command->size_flag && strcmp(flag, command->size_flag) == 0) {
        snprintf(range, sizeof range, "a number from %d to %d", command->least_size,
                 command->greatest_size);
        wanted = range;
        valid = parse_size(value, command, &self->size);
    } else if (path_option(self, command, flag)) {
        wanted = "a file";
        valid = parse_path(value, path_option(self, command, flag));
    } else {
        fprintf(stderr, "%s: unknown option '%s'\n", program, flag);
        return false;
    }
    if (!valid && *value) {
        fprintf(stderr, "%s: %s needs %s, not '%s'\n", program, flag, wanted, value);
    } else if (!valid) {
        fprintf(stderr, "%s: %s needs %s\n", program, flag, wanted);
    }
    return valid;
}

bool options_parse(options *self, const usage *command, int argc, char **argv)
{
    const char *program = command->program;
    *self = (options){.seed = 1, .size = command->usual_size};
    for (int i = 1; i < argc; i++) {
        const char *flag = argv[i];
        if (strcmp(flag, "--help") == 0 || strcmp(flag, "-h") == 0) {
            self->help = true;
        } else if (strcmp(flag, "--headless") == 0) {
            self->headless = true;
        } else if (!parse_option(self, command, flag, ++i < argc ? argv[i] : "")) {
            fprintf(stderr, "Try '%s --help'.\n", program);
            return false;
        }
    }
    const char *clash = find_clash(self);
    if (clash) {
        fprintf(stderr, "%s: %s\nTry '%s --help'.\n", program, clash, program);
    }
    return !clash;
}

static char *join_path(const char *base, const char *folder, const char *name)
{
    size_t size = strlen(base) + strlen(folder) + strlen(name) + 2;
    char *path = malloc(size);
    if (path) {
        snprintf(path, size, "%s%s/%s", base, folder, name);
    }
    return path;
}

char *find_agent(const char *name)
{
    char *program_folder = SDL_GetBasePath();
    char *installed = program_folder ? join_path(program_folder, INSTALLED_AGENTS, name) : NULL;
    SDL_free(program_folder);

    FILE *file = installed ? fopen(installed, "rb") : NULL;
    if (file) {
        fclose(file);
        return installed;
    }
    free(installed);
    return join_path("", SOURCE_AGENTS, name);
}
