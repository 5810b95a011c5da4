/*  file    = ["version" INT] load {load} ["setup" {line}] test {test}
 *  load    = "load" STRING {[","] STRING}
 *  test    = "test" STRING {line}
 *  line    = [AGENT ":"] VERB ...
 */
#include "scenario/scenario.h"

#include "base/files.h"
#include "base/system.h"
#include "cli/command.h"
#include "lang/compile.h"
#include "lang/paths.h"
#include "lang/source_text.h"
#include "scenario/lines.h"
#include "scenario/verbs.h"

#include <inttypes.h>

typedef struct scenario_parser {
    reader reader;
    scenario *file;
    line_list lines;
    const token_line *line; /* the one being read */
    path_list *inputs;
    impel_file_hook disk;
    VEC(const token *) loads; /* one for each source */
    table test_names;
    text errors;
    bool is_newer;
} scenario_parser;

typedef void line_reading(scenario_parser *self);

static const char *const headings[] = {"version", "load", "setup", "test"};

/* False after a mistake. */
static bool read_line(scenario_parser *self, size_t index, line_reading *read)
{
    self->line = &self->lines.items[index];
    self->reader.at = self->line->first;
    if (setjmp(self->reader.on_mistake)) {
        return false;
    }
    read(self);
    if (!at_line_end(&self->reader)) {
        imp_reject_next(&self->reader, "the end of the line");
    }
    return true;
}

static bool begins_with(const scenario_parser *self, size_t index, const char *heading)
{
    const token *first = index < self->lines.count ? self->lines.items[index].first : NULL;
    return first && token_is(first, heading) && !token_is(first->next, ":");
}

/* The index of the next `setup` or `test`, or else the end. */
static size_t next_section(const scenario_parser *self, size_t index)
{
    while (index < self->lines.count && !begins_with(self, index, "setup") &&
           !begins_with(self, index, "test")) {
        index++;
    }
    return index;
}

static const verb *read_verb(reader *self)
{
    self->verb = imp_scan_word(self, "a verb");
    guess word = {.written = self->verb->text};
    const verb *found = imp_find_verb(&word);
    for (size_t i = 0; !found && i < COUNT_OF(headings); i++) {
        if (is_meant(&word, headings[i])) {
            imp_reject(self, self->verb,
                       "'%s' is out of place; the order is version, load, setup, tests",
                       word.written);
        }
    }
    if (!found) {
        imp_reject_name(self, self->verb, &word, "unknown verb '%s'", word.written);
    }
    return found;
}

static void read_addressee_and_verb(reader *self, order *line)
{
    self->addressee = token_is(self->at->next, ":") ? imp_scan_word(self, "an agent") : NULL;
    if (self->addressee) {
        next_token(self);
    }
    line->verb = read_verb(self);
}

/* The head of the file. */

static void read_version(scenario_parser *self)
{
    reader *in = &self->reader;
    next_token(in);
    const token *number = in->at;
    int64_t version = imp_scan_integer(in, "a version", 1, INT32_MAX);
    if (version > SCENARIO_VERSION) {
        /* Whatever else looks wrong may be right in that version. */
        in->log->errors.count = 0;
        self->is_newer = true;
        imp_reject(in, number, "this scenario is of version %" PRId64 "; this impel reads up to %d",
                   version, SCENARIO_VERSION);
    }
}

static void read_load(scenario_parser *self)
{
    reader *in = &self->reader;
    if (!imp_read_if(in, "load")) {
        read_addressee_and_verb(in, &(order){0});
        imp_reject(in, in->verb, "'%s' belongs under a 'setup' or a 'test' line", in->verb->text);
    }
    do {
        const token *written = in->at;
        const char *path = imp_scan_string(in, "a path in quotes");
        APPEND(in->memory, &self->loads, written);
        APPEND(in->memory, &self->file->sources,
               (impel_source){.path = imp_path_beside(in->memory, self->file->path, path)});
    } while (imp_read_if(in, ",") || in->at->literal);
}

static bool open_input(const char *path, const char **bytes, size_t *size, void *user)
{
    scenario_parser *self = user;
    arena *memory = self->reader.memory;
    path = imp_arena_string(memory, path);
    APPEND(memory, self->inputs, path);
    if (self->disk.open(path, bytes, size, self->disk.user)) {
        APPEND(memory, &self->file->opened, (source_file){path, *bytes, *size});
        return true;
    }
    for (size_t i = 0; i < self->loads.count; i++) {
        if (same_name(self->file->sources.items[i].path, path)) {
            imp_error(self->reader.log, self->loads.items[i]->where, "cannot read '%s': %s", path,
                      imp_why_unread());
        }
    }
    return false;
}

bool imp_is_input(const char *path, const path_list *inputs)
{
    for (size_t i = 0; i < inputs->count; i++) {
        if (imp_is_same_file(path, inputs->items[i])) {
            return true;
        }
    }
    return false;
}

static void add_error(scenario_parser *self, const char *message)
{
    imp_text_printf(&self->errors, "%s%s", self->errors.bytes.count ? "\n" : "", message);
}

/* A source that cannot be read has no line of its own, and is reported at its `load`. */
static void hear_compiler(const impel_message *message, void *user)
{
    if (message->kind == IMPEL_MESSAGE_WARNING) {
        imp_diagnose("%s", message->text);
    } else if (message->line > 0) {
        add_error(user, message->text);
    }
}

static bool compile(scenario_parser *self)
{
    scenario *file = self->file;
    compile_request request = {.allocator = &self->reader.memory->source,
                               .files = &(impel_file_hook){.open = open_input, .user = self},
                               .sources = file->sources.items,
                               .source_count = file->sources.count,
                               .report = hear_compiler,
                               .user = self};
    bool is_compiled = imp_compile(&request, &file->program) == IMPEL_OK;
    self->reader.program = file->program;
    return is_compiled;
}

/* Tests. */

static void read_setup(scenario_parser *self)
{
    next_token(&self->reader);
}

static void read_test_name(scenario_parser *self)
{
    reader *in = &self->reader;
    if (!imp_read_if(in, "test")) {
        imp_reject(in, in->at, "a scenario has one 'setup', before its tests");
    }
    const token *written = in->at;
    in->test->name = imp_scan_string(in, "the test's name in quotes");
    if (!*in->test->name || strchr(in->test->name, '\n')) {
        imp_reject(in, written, "a test's name is one line of text");
    }
    const test_case *earlier = imp_names_find(&self->test_names, in->test->name);
    if (earlier) {
        imp_reject(in, written, "the test on line %" PRIu32 " has this name too", earlier->line);
    }
    file_by_name(in->memory, &self->test_names, in->test);
}

static void read_order(scenario_parser *self)
{
    reader *in = &self->reader;
    order *line = ARENA_NEW(in->memory, order);
    line->line = in->at->where.line;
    line->text = self->line->text;
    read_addressee_and_verb(in, line);
    line->verb->read(in, line);
    if (in->addressee) {
        imp_reject(in, in->addressee, "'%s' is not for one agent", line->verb->name);
    }
    verb_effect effect = line->verb->effect;
    if (effect == ADVANCES || (effect == CLAIMS && !span_is_empty(line->span))) {
        in->has_ticked = true;
        in->has_changed = false;
    }
    in->has_changed |= effect == CHANGES;
    in->test->expects_something |= effect == CLAIMS;
    APPEND(in->memory, &in->test->orders, line);
}

/* Reads the lines under a heading. A line with a mistake may have been meant to give a name. */
static void read_section(scenario_parser *self, size_t heading)
{
    for (size_t i = heading + 1, end = next_section(self, i); i < end; i++) {
        if (read_line(self, i, read_order)) {
            continue;
        }
        for (const token *at = self->line->first; at->kind != TOKEN_END; at = at->next) {
            if (token_is(at, "as") || token_is(at, "spawn") || token_is(at, "group")) {
                imp_doubt(self->reader.log, at->next->text);
            }
        }
    }
}

/* Each test reads the set-up for itself, and so has its own agents. */
static void read_test(scenario_parser *self, size_t setup, size_t heading)
{
    reader *in = &self->reader;
    test_case *test = ARENA_NEW(in->memory, test_case);
    test->line = self->lines.items[heading].first->where.line;
    *in = (reader){.memory = in->memory,
                   .log = in->log,
                   .program = in->program,
                   .path = self->file->path,
                   .files = {.open = open_input, .user = self},
                   .test = test,
                   .interval = DEFAULT_INTERVAL};
    if (begins_with(self, setup, "setup")) {
        read_section(self, setup);
    }
    test->expects_something = false;
    read_line(self, heading, read_test_name);
    read_section(self, heading);
    APPEND(in->memory, &self->file->tests, test);
}

static bool resembles_scenario(const scenario_parser *self)
{
    for (size_t i = 0; i < self->lines.count; i++) {
        if ((begins_with(self, i, "load") || begins_with(self, i, "test")) &&
            self->lines.items[i].first->next->literal) {
            return true;
        }
    }
    return false;
}

static void read_lines(scenario_parser *self)
{
    diagnostics *log = self->reader.log;
    size_t index = 0;
    if (begins_with(self, index, "version") && !read_line(self, index++, read_version) &&
        self->is_newer) {
        return;
    }
    if (!resembles_scenario(self)) {
        log->errors.count = 0;
        imp_error(log, (location){0}, "this is no scenario: it has no line 'load \"FILE.abl\"'");
        return;
    }
    size_t setup = next_section(self, index);
    bool may_lack_sources = false;
    for (; index < setup; index++) {
        may_lack_sources |= !read_line(self, index, read_load) && begins_with(self, index, "load");
    }
    if (self->loads.count == 0 && log->errors.count == 0) {
        imp_error(log, (location){0, 1, 1}, "a scenario begins with 'load \"FILE.abl\"'");
    }
    if (self->loads.count == 0 || may_lack_sources || !compile(self)) {
        return;
    }
    if (begins_with(self, setup, "setup")) {
        read_line(self, setup, read_setup);
        index = next_section(self, setup + 1);
    }
    for (; index < self->lines.count; index = next_section(self, index + 1)) {
        read_test(self, setup, index);
    }
    if (self->file->tests.count == 0) {
        imp_error(log, (location){0}, "there is no line 'test \"NAME\"'");
    }
}

/* Gives the text for the lexer, or NULL after an error. */
static const char *read_text(scenario_parser *self)
{
    arena *memory = self->reader.memory;
    source_file file = {.path = self->file->path};
    if (!open_input(file.path, &file.text, &file.length, self)) {
        imp_error(self->reader.log, (location){0}, "cannot read this file: %s", imp_why_unread());
        return NULL;
    }
    const char *problem = imp_why_unusable(memory, &file);
    if (problem) {
        imp_error(self->reader.log, (location){0}, "%s", problem);
        return NULL;
    }
    return imp_clean_text(memory, &file);
}

scenario imp_read_scenario(arena *memory, const char *path, path_list *inputs)
{
    scenario file = {.path = path};
    diagnostics log = {.scratch = memory};
    scenario_parser self = {.reader = {.memory = memory, .log = &log},
                            .file = &file,
                            .inputs = inputs,
                            .disk = imp_system_files(&memory->allocator),
                            .errors = {.allocator = &memory->allocator}};
    source_file source = {.path = path, .text = read_text(&self)};
    if (source.text) {
        self.lines = imp_split_lines(&log, source.text);
        read_lines(&self);
    }
    message_list messages = imp_render_diagnostics(&log, &source);
    for (size_t i = 0; i < messages.count; i++) {
        add_error(&self, messages.items[i].text);
    }
    if (self.errors.bytes.count > 0) {
        file.errors = imp_text_string(&self.errors);
        file.tests.count = 0;
    }
    return file;
}
