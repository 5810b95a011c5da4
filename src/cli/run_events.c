#include "cli/run_events.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/number.h"
#include "cli/run_clock.h"
#include "lang/unicode.h"

#include <errno.h>
#include <string.h>

#define BLANKS " \t"
#define DIGITS "0123456789"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { MOST_MILLISECOND_DIGITS = 12 };

static exit_status complain(const event_file *self, size_t line, size_t column, const char *words)
{
    imp_diagnose("%s:%zu:%zu: error: %s", self->path, line, column, words);
    return EXIT_BAD_INPUT;
}

static bool read_duration(const char *digits, impel_time *out)
{
    size_t whole = strspn(digits, DIGITS);
    size_t length = digits[whole] == '.' ? whole + 1 + strspn(digits + whole + 1, DIGITS) : whole;
    if (whole == 0 || whole > MOST_MILLISECOND_DIGITS || digits[length] != '\0') {
        return false;
    }
    *out = (impel_time)(imp_parse_real(digits, length, false) * IMPEL_MS(1) + 0.5);
    return true;
}

static void trim_end(char *words)
{
    size_t length = strlen(words);
    while (length > 0 && strchr(BLANKS, words[length - 1])) {
        words[--length] = '\0';
    }
}

/* Any name is a signal to a chart that takes them, so a mistyped one would be ignored in silence.
 */
static exit_status check_name(event_file *self, const char *start, const event_line *line)
{
    for (const char *at = line->name; *at;) {
        size_t column = (size_t)(at - start) + 1;
        const char *lookalike = imp_describe_lookalike(imp_read_character(&at));
        if (lookalike) {
            imp_text_printf(&self->problem, "the event's name has %s", lookalike);
            return complain(self, line->number, column, imp_text_string(&self->problem));
        }
    }
    return EXIT_OK;
}

static exit_status read_line(event_file *self, char *start, size_t number, impel_world *world)
{
    trim_end(start);
    char *at = start + strspn(start, BLANKS);
    if (*at == '\0' || *at == '#') {
        return EXIT_OK;
    }
    event_line line = {.number = number};
    if (*at == '+') {
        if (!read_duration(at + 1 + strspn(at + 1, BLANKS), &line.duration)) {
            return complain(self, number, (size_t)(at - start) + 2,
                            "expected only a number of milliseconds, as in '+250'");
        }
    } else {
        char *name_end = at + strcspn(at, BLANKS);
        const char *data = name_end + strspn(name_end, BLANKS);
        line.name = at;
        line.data = *data ? data : NULL;
        *name_end = '\0';
        if (check_name(self, start, &line) != EXIT_OK) {
            return EXIT_BAD_INPUT;
        }
        if (!imp_read_event_data(&line, world, &self->arena, &self->problem)) {
            return complain(self, number, (size_t)(data - start) + 1,
                            imp_text_string(&self->problem));
        }
    }
    return VEC_PUSH(&self->arena.source, &self->lines, line) ? EXIT_OK : imp_memory_error();
}

static exit_status read_lines(event_file *self, const char *bytes, size_t size, impel_world *world)
{
    if (size > LIMIT_SOURCE_BYTES) {
        return imp_input_error("'%s' has more than %d bytes", self->path, LIMIT_SOURCE_BYTES);
    }
    if (memchr(bytes, '\0', size)) {
        return imp_input_error("'%s' is not text in UTF-8", self->path);
    }
    jmp_buf on_failure;
    self->arena.on_failure = &on_failure;
    if (setjmp(on_failure)) {
        return imp_memory_error();
    }
    char *at = imp_copy_text(&self->arena.allocator, bytes, size);
    if (strncmp(at, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) {
        at += strlen(BYTE_ORDER_MARK);
    }
    exit_status status = EXIT_OK;
    for (size_t number = 1; status == EXIT_OK && *at; number++) {
        char *end = at + strcspn(at, "\r\n");
        char *next = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
        status = read_line(self, at, number, world);
        at = next;
    }
    return status;
}

exit_status imp_read_events(event_file *self, const char *path, impel_world *world)
{
    impel_allocator allocator = imp_system_allocator();
    impel_file_hook disk = imp_system_files(&allocator);
    self->path = path;
    imp_arena_init(&self->arena, &allocator);
    self->problem.allocator = &self->arena.allocator;
    const char *bytes;
    size_t size;
    if (!disk.open(path, &bytes, &size, disk.user)) {
        return imp_input_error("cannot read '%s': %s", path, strerror(errno));
    }
    exit_status status = read_lines(self, bytes, size, world);
    self->arena.on_failure = NULL;
    disk.close(bytes, size, disk.user);
    return status;
}

void imp_free_events(event_file *self)
{
    if (self->path) {
        VEC_FREE(&self->arena.source, &self->lines);
        imp_arena_free(&self->arena);
    }
}

static exit_status send_to_all(game *player, const event_file *events, const event_line *line)
{
    impel_world *world = player->world;
    for (size_t i = 0; i < player->agents.count; i++) {
        impel_agent_id agent = player->agents.items[i];
        impel_status status =
            line->data ? impel_send_text(world, agent, line->name, line->data)
                       : impel_send(world, agent, line->name, line->values, line->value_count);
        if (status != IMPEL_OK) {
            return complain(events, line->number, 1, impel_last_error(world));
        }
    }
    return EXIT_OK;
}

static exit_status settle_and_show(game *player, bool prints_configuration)
{
    exit_status status = imp_settle(player);
    if (status != EXIT_OK || player->has_stopped || !prints_configuration) {
        return status;
    }
    return imp_print_configuration(&player->states) ? EXIT_OK : imp_memory_error();
}

exit_status imp_play_events(game *player, const event_file *events, bool prints_configurations)
{
    exit_status status = settle_and_show(player, prints_configurations);
    size_t shares = 1; /* of the present budget, that have been used */
    for (size_t i = 0; status == EXIT_OK && !player->has_stopped && i < events->lines.count; i++) {
        const event_line *line = &events->lines.items[i];
        if (!line->name) {
            status = imp_let_time_pass(player, line->duration);
            continue;
        }
        if (shares++ % EVENTS_PER_BUDGET == 0) {
            status = imp_renew_budgets(player);
        }
        if (status == EXIT_OK) {
            status = send_to_all(player, events, line);
        }
        if (status == EXIT_OK) {
            status = settle_and_show(player, prints_configurations);
        }
    }
    return status;
}
