#include "cli/command.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool spells(const char *name, const char *argument, size_t length)
{
    return name && strlen(name) == length && memcmp(name, argument, length) == 0;
}

static const option *find_option(const command *self, const char *argument, size_t length)
{
    for (size_t i = 0; i < MAX_OPTIONS; i++) {
        const option *candidate = &self->options[i];
        if (spells(candidate->name, argument, length) ||
            spells(candidate->short_name, argument, length)) {
            return candidate;
        }
    }
    return NULL;
}

/* Reads the option at `*at`, and moves on to its value if that is the next argument. */
static exit_status parse_option(invocation *call, char *const *arguments, size_t count, size_t *at)
{
    const command *self = call->command;
    const char *argument = arguments[*at];
    size_t length = strcspn(argument, "=");
    const option *found = find_option(self, argument, length);
    if (!found) {
        return imp_usage_error(self, "unknown option '%.*s'", (int)length, argument);
    }
    const char *value = "";
    if (argument[length] == '=') {
        if (!found->value_name) {
            return imp_usage_error(self, "'%s' takes no value", found->name);
        }
        value = argument + length + 1;
    } else if (found->value_name && *at + 1 < count) {
        value = arguments[++*at];
    }
    if (found->value_name && !*value) {
        return imp_usage_error(self, "'%.*s' needs a value", (int)length, argument);
    }
    call->values[found - self->options] = value;
    return EXIT_OK;
}

exit_status imp_parse_arguments(invocation *call, char *const *arguments, size_t count)
{
    bool only_files = false;
    for (size_t at = 0; at < count; at++) {
        const char *argument = arguments[at];
        if (only_files || argument[0] != '-') {
            call->sources[call->source_count++] = (impel_source){.path = argument};
        } else if (strcmp(argument, "--") == 0) {
            only_files = true;
        } else if (imp_asks_for_help(argument)) {
            call->wants_help = true;
            return EXIT_OK;
        } else if (parse_option(call, arguments, count, &at) != EXIT_OK) {
            return EXIT_BAD_USAGE;
        }
    }
    return call->source_count ? EXIT_OK : imp_usage_error(call->command, "no file was given");
}

exit_status imp_option_number(const invocation *call, size_t index, uint64_t *out)
{
    const char *value = call->values[index];
    if (!value) {
        return EXIT_OK;
    }
    errno = 0;
    uint64_t number = strtoull(value, NULL, 10);
    if (errno != 0 || value[strspn(value, "0123456789")] != '\0') {
        return imp_usage_error(call->command,
                               "'%s' takes a whole number from 0 to %" PRIu64 ", not '%s'",
                               call->command->options[index].name, UINT64_MAX, value);
    }
    *out = number;
    return EXIT_OK;
}

bool imp_asks_for_help(const char *argument)
{
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}
