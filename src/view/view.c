#include "base/system.h"
#include "cli/command.h"
#include "cli/draft.h"
#include "cli/progress.h"
#include "view/json.h"
#include "view/page.h"
#include "view/painter.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

enum { OUTPUT, FROM, TO, AGENT };

/* Without --to, the page ends at whichever of these comes first. */
enum { DEFAULT_TICKS = 10000, DEFAULT_BYTES = 32 * 1024 * 1024 };

typedef struct viewing {
    const invocation *call;
    uint64_t from, to;
    impel_replay *replay;
    progress progress;
    records records;
    cast cast;
    painter painter;
    stays stays;

    uint64_t read_count, last_read;
    uint64_t shown_count, first_shown, last_shown;
    bool is_full;        /* no more ticks are shown */
    impel_status ending; /* of the replay */
    text notes;          /* JSON for the page */
} viewing;

static impel_world *world_of(const viewing *self)
{
    return impel_replay_world(self->replay);
}

static void note_on_page(viewing *self, const char *level, const char *words)
{
    const char *parts[] = {level, words};
    imp_text_printf(&self->notes, "%s[", self->notes.bytes.count > 0 ? "," : "");
    imp_page_strings(&self->notes, parts, COUNT_OF(parts));
    imp_text_append(&self->notes, "]", 1);
}

/* For the replay's messages, which say where they are from. */
static void pass_on(viewing *self, const char *level, const char *words)
{
    imp_progress_end(&self->progress);
    imp_diagnose("%s", words);
    note_on_page(self, level, words);
}

PRINTF_LIKE(2, 3) static void note(viewing *self, const char *format, ...)
{
    text words = {.allocator = &self->records.allocator};
    va_list arguments;
    va_start(arguments, format);
    imp_text_vprintf(&words, format, arguments);
    va_end(arguments);
    imp_diagnose("impel: note: %s", imp_text_string(&words));
    note_on_page(self, "note", imp_text_string(&words));
    imp_text_free(&words);
}

static void hear(const impel_message *message, void *user)
{
    if (message->kind == IMPEL_MESSAGE_WARNING) {
        pass_on(user, "warning", message->text);
    }
}

static void welcome(impel_world *world, const impel_replay_agent *agent, void *user)
{
    viewing *self = user;
    imp_cast_add(&self->cast, world, agent);
}

static bool is_within_default(const viewing *self)
{
    return self->shown_count < DEFAULT_TICKS && self->records.size < DEFAULT_BYTES;
}

/* Ticks that the game's world merged have the number of the last, so the page ends with the first
 * that reaches --to. */
static impel_status show(viewing *self, const impel_replay_tick *tick)
{
    self->first_shown = self->shown_count++ == 0 ? tick->number : self->first_shown;
    self->last_shown = tick->number;
    impel_status status = imp_paint_tick(&self->painter, world_of(self), tick, &self->stays);
    self->is_full = self->call->values[TO] ? tick->number >= self->to : !is_within_default(self);
    return status;
}

static impel_status take(viewing *self, const impel_replay_tick *tick)
{
    self->read_count++;
    self->last_read = tick->number;
    bool is_shown = tick->number >= self->from && !self->is_full;
    if (tick->was_reloaded) {
        imp_cast_forget_sources(&self->cast);
    }
    impel_status status = is_shown ? show(self, tick) : IMPEL_OK;
    imp_cast_end_tick(&self->cast, world_of(self), tick, is_shown);
    if (is_shown && self->is_full) {
        imp_cast_close(&self->cast, world_of(self));
        imp_stays_watch(&self->stays, world_of(self), false);
    }
    imp_stays_clear(&self->stays);
    imp_progress_show(&self->progress, tick->progress);
    return status;
}

/* A page that is full by default still reads on, to say what it left out. */
static bool should_stop(const viewing *self)
{
    return self->ending != IMPEL_OK || (self->is_full && self->call->values[TO]) ||
           self->records.ran_out_of_memory || ferror(self->records.file);
}

static exit_status play(viewing *self)
{
    impel_status status = IMPEL_OK;
    const impel_replay_tick *tick = NULL;
    do {
        self->ending = impel_replay_step(self->replay, &tick);
        if (self->ending != IMPEL_OK) {
            pass_on(self, "error", impel_last_error(world_of(self)));
        }
        if (tick && (self->ending == IMPEL_OK || self->ending == IMPEL_DIVERGED)) {
            status = take(self, tick);
        }
    } while (tick && status == IMPEL_OK && !should_stop(self));
    imp_progress_end(&self->progress);
    return status == IMPEL_OK ? EXIT_OK : imp_input_error("%s", impel_last_error(world_of(self)));
}

static exit_status require_something_to_show(viewing *self)
{
    if (self->read_count == 0) {
        return imp_input_error("the trace has no tick to show");
    }
    if (self->shown_count == 0) {
        return imp_input_error("'--from %" PRIu64 "' is past the last tick, %" PRIu64, self->from,
                               self->last_read);
    }
    text complaint = {.allocator = &self->records.allocator};
    exit_status status = EXIT_OK;
    if (!imp_cast_check_names(&self->cast, &complaint)) {
        status = imp_input_error("up to tick %" PRIu64 ", %s", self->last_read,
                                 imp_text_string(&complaint));
    }
    imp_text_free(&complaint);
    return status;
}

static void note_what_is_left_out(viewing *self)
{
    const cast *agents = &self->cast;
    if (self->last_read > self->last_shown) {
        note(self,
             "ticks %" PRIu64 " to %" PRIu64 " are left out; --from %" PRIu64
             " shows the next of them, and --to %" PRIu64 " all",
             self->last_shown + 1, self->last_read, self->last_shown + 1, self->last_read);
    } else if (self->ending != IMPEL_OK) {
        note(self, "the page ends with tick %" PRIu64 ", where the replay stopped",
             self->last_shown);
    }
    if (agents->left_out_count > 0 && !agents->wanted) {
        const char *name = imp_text_string(&agents->first_left_out);
        note(self,
             "%" PRIu64 " of %" PRIu64 " agents %s left out; --agent %s shows that one, and"
             " --agent %.*s all of its entity",
             agents->left_out_count, agents->left_out_count + agents->shown_count,
             agents->left_out_count == 1 ? "is" : "are", name, (int)strcspn(name, "#"), name);
    } else if (agents->shown_count == 0) {
        note(self, "no %sagent lives in ticks %" PRIu64 " to %" PRIu64,
             agents->wanted ? "chosen " : "", self->first_shown, self->last_shown);
    }
}

static void write_summary(viewing *self)
{
    text *line = &self->records.line;
    imp_record_begin(&self->records, "end");
    imp_text_printf(line, ",{\"path\":");
    imp_page_string(line, self->call->sources[0].path);
    imp_text_printf(line, ",\"agentsLeftOut\":%" PRIu64 ",\"notes\":[%s]}",
                    self->cast.left_out_count, imp_text_string(&self->notes));
    imp_record_end(&self->records);
}

/* A replay that stops early still gives a page, so that is not a failure here. */
static exit_status write_page(viewing *self)
{
    impel_replay_desc desc = {.size = sizeof desc,
                              .path = self->call->sources[0].path,
                              .on_message = hear,
                              .on_spawn = welcome,
                              .user = self};
    fputs((const char *)imp_page_head, self->records.file);
    impel_status opened = impel_replay_open(&desc, &self->replay);
    if (opened != IMPEL_OK) {
        if (!self->replay) {
            return imp_input_error("%s", impel_status_text(opened));
        }
        imp_diagnose("%s", impel_last_error(world_of(self)));
        return EXIT_BAD_INPUT;
    }
    imp_stays_watch(&self->stays, world_of(self), true);
    exit_status status = play(self);
    if (status == EXIT_OK && !self->records.ran_out_of_memory && !ferror(self->records.file)) {
        status = require_something_to_show(self);
    }
    if (status != EXIT_OK) {
        return status;
    }
    note_what_is_left_out(self);
    write_summary(self);
    fputs((const char *)imp_page_tail, self->records.file);
    return self->records.ran_out_of_memory ? imp_memory_error() : EXIT_OK;
}

static exit_status write_page_to(viewing *self, FILE *file)
{
    imp_records_init(&self->records, file);
    imp_cast_init(&self->cast, &self->records, self->call->values[AGENT]);
    imp_painter_init(&self->painter, &self->records, &self->cast);
    imp_stays_init(&self->stays, &self->records.allocator);
    self->notes = (text){.allocator = &self->records.allocator};

    exit_status status = write_page(self);

    impel_replay_close(self->replay);
    imp_text_free(&self->notes);
    imp_stays_free(&self->stays);
    imp_painter_free(&self->painter);
    imp_cast_free(&self->cast);
    imp_records_free(&self->records);
    return status;
}

static exit_status read_options(viewing *self)
{
    const invocation *call = self->call;
    const char *path = call->values[OUTPUT];
    const char *agents = call->values[AGENT];
    if (call->source_count > 1) {
        return imp_usage_error(call->command, "give one trace, not %zu files", call->source_count);
    }
    if (!path) {
        return imp_usage_error(call->command, "say where to write the page, as in '-o page.html'");
    }
    if (imp_is_same_file(path, call->sources[0].path)) {
        return imp_usage_error(call->command, "will not write the page to '%s', which is the trace",
                               path);
    }
    if (imp_has_source_extension(path)) {
        return imp_usage_error(call->command, "will not write the page to '%s', a source's name",
                               path);
    }
    if (agents && !agents[strspn(agents, ", ")]) {
        return imp_usage_error(call->command, "'--agent' needs a name");
    }
    if (imp_option_number(call, FROM, &self->from) != EXIT_OK ||
        imp_option_number(call, TO, &self->to) != EXIT_OK) {
        return EXIT_BAD_USAGE;
    }
    if (self->from > self->to) {
        return imp_usage_error(call->command, "'--from %" PRIu64 "' is after '--to %" PRIu64 "'",
                               self->from, self->to);
    }
    return EXIT_OK;
}

static exit_status cannot_write(const char *path)
{
    return imp_input_error("cannot write '%s': %s", path, strerror(errno));
}

static exit_status view(const invocation *call)
{
    viewing self = {.call = call, .to = UINT64_MAX, .progress = {.label = "replaying"}};
    exit_status status = read_options(&self);
    if (status != EXIT_OK) {
        return status;
    }
    draft page;
    if (!imp_draft_open(&page, call->values[OUTPUT])) {
        return cannot_write(call->values[OUTPUT]);
    }
    status = write_page_to(&self, page.file);
    if (status != EXIT_OK) {
        imp_draft_discard(&page);
        return status;
    }
    if (!imp_draft_publish(&page)) {
        return cannot_write(call->values[OUTPUT]);
    }
    return self.ending == IMPEL_OK ? EXIT_OK : EXIT_BAD_INPUT;
}

const command imp_view_command = {
    .name = "view",
    .synopsis = "TRACE -o PAGE.html [--from N] [--to N] [--agent NAME,...]",
    .summary = "write a page for stepping through a trace",
    .description = "Replays a trace, and writes one HTML file that opens offline. It has a "
                   "timeline of goals,\n"
                   "states and acts, and for each tick the tree, the memories, the explanation and "
                   "the source.",
    .options = {[OUTPUT] = {.name = "--output",
                            .short_name = "-o",
                            .value_name = "FILE",
                            .help = "where to write the page"},
                [FROM] = {.name = "--from",
                          .value_name = "N",
                          .help = "begin with tick N (default: the first)"},
                [TO] = {.name = "--to",
                        .value_name = "N",
                        .help = "end with tick N (default: after 10000 ticks or 32 MB)"},
                [AGENT] = {.name = "--agent",
                           .value_name = "NAME,...",
                           .help =
                               "show these: Guard#3, or Guard for all (default: the first 12)"}},
    .run = view};
