#include "replay/replay.h"

#include "replay/calls.h"
#include "replay/compare.h"
#include "replay/feed.h"
#include "replay/reading.h"
#include "replay/restoring.h"
#include "replay/showing.h"
#include "replay/sources.h"

#include <errno.h>
#include <inttypes.h>

_Noreturn static void fail_to_read(impel_replay *self)
{
    imp_replay_stop(self,
                    imp_fail(self->world, IMPEL_IO_ERROR, "%s: error: cannot read this file: %s",
                             self->desc.path, strerror(errno)));
}

/* Lines. */

static line_status next_line(impel_replay *self)
{
    cJSON_Delete(self->line);
    self->line = NULL;
    self->calls = (table){0};
    line_status status = imp_lines_next(&self->lines, JSON_LINE_LIMIT);
    if (status == READ_FAILED) {
        fail_to_read(self);
    }
    if (status == READ_NO_MEMORY) {
        imp_replay_stop(self, imp_out_of_memory(self->world));
    }
    if (status == READ_TOO_LONG) {
        imp_replay_refuse(self, "this line is longer than any in a trace");
    }
    return status;
}

_Noreturn static void refuse_first_line(impel_replay *self)
{
    const char *start = imp_text_string(&self->lines.line);
    if (strncmp(start, "\xFF\xFE", 2) == 0 || strncmp(start, "\xFE\xFF", 2) == 0) {
        imp_replay_refuse(self, "this file is in UTF-16; save it as UTF-8");
    }
    if (strncmp(start, "\x1F\x8B", 2) == 0 || strncmp(start, "PK\3\4", 4) == 0) {
        imp_replay_refuse(self, "this file is compressed; unpack it first");
    }
    if (strcmp(start, "{") == 0) {
        imp_replay_refuse(self, "a trace has each record on one line, as `jq -c` writes them");
    }
    imp_replay_refuse(self, "this is not an Impel trace, which begins {\"impel_trace\":");
}

/* Whether a line of JSON begins with a brace that has no match. */
static bool is_left_open(const char *at)
{
    size_t depth = 0;
    bool in_string = false;
    for (; *at && (depth > 0 || *at == '{'); at++) {
        if (in_string && *at == '\\' && at[1]) {
            at++;
        } else if (*at == '"') {
            in_string = !in_string;
        } else if (!in_string && *at == '{') {
            depth++;
        } else if (!in_string && *at == '}') {
            depth--;
        }
    }
    return depth > 0;
}

/* Whether the line is the last, and only unfinished: an editor or a filter has added its end. */
static bool was_cut_and_ended(impel_replay *self)
{
    uint64_t number = self->lines.number;
    bool is_last =
        is_left_open(imp_text_string(&self->lines.line)) && next_line(self) == READ_NOTHING;
    self->lines.number = number;
    return is_last;
}

/* False if the file ends before a whole line does. */
static bool parse_line(impel_replay *self)
{
    line_status status = next_line(self);
    if (status == READ_NOTHING) {
        return false;
    }
    const char *start = imp_text_string(&self->lines.line);
    const char *problem = NULL;
    self->line = imp_json_parse(start, self->lines.line.bytes.count, &self->scratch, &problem);
    if (self->scratch.failed) {
        imp_replay_stop(self, imp_out_of_memory(self->world));
    }
    if (self->line || (status == READ_UNENDED && (self->has_header || start[0] == '{'))) {
        return self->line != NULL;
    }
    if (!self->has_header && (start[0] != '{' || !start[1])) {
        refuse_first_line(self);
    }
    if (self->has_header && was_cut_and_ended(self)) {
        return false;
    }
    imp_replay_refuse(self, "this line is damaged: %s", problem);
}

static void end_early(impel_replay *self)
{
    self->has_ended = true;
    if (self->has_ticked) {
        imp_replay_warn(self, "the trace is cut short; its last whole tick is %" PRIu64,
                        self->tick.number);
    } else {
        imp_replay_warn(self, "the trace is cut short before its first tick");
    }
}

static void note_reload(impel_replay *self)
{
    const text *line = &self->lines.line;
    const char *problem = NULL;
    self->line = imp_json_parse(line->bytes.items, line->bytes.count, &self->scratch, &problem);
    uint64_t number = 0;
    if (!imp_json_to_unsigned(json_get(self->line, "reload"), &number)) {
        return;
    }
    uint64_t *last = find_by_number(&self->last_reloads, number);
    if (!last) {
        last = imp_alloc(lasting(self), sizeof *last);
        (void)imp_table_add(&self->last_reloads, lasting(self), imp_hash_number(number), last);
    }
    *last = self->lines.number;
}

/* Reads the file through, unless it is a pipe. What is wrong with it is left for later. */
static void find_last_reloads(impel_replay *self)
{
    if (self->lines.size == 0) {
        return;
    }
    while (next_line(self) != READ_NOTHING) {
        if (strstr(imp_text_string(&self->lines.line), "\"reload\"")) {
            note_reload(self);
        }
    }
    imp_lines_rewind(&self->lines);
}

static void read_header(impel_replay *self)
{
    const json *header = self->line;
    if (!json_get(header, "impel_trace")) {
        refuse_first_line(self);
    }
    int64_t version = imp_read_integer(self, header, "impel_trace", 1, INT64_MAX);
    if (version > TRACE_VERSION) {
        imp_replay_refuse(self,
                          "this trace is in format version %" PRId64
                          ", from a newer release; Impel %s reads up to version %d",
                          version, IMPEL_VERSION, TRACE_VERSION);
    }
    self->has_header = true;
    self->may_skip_ticks = imp_read_word(self, header, "mode", &imp_mode_words) == IMPEL_MODE_ASYNC;
    self->world->options.seed = imp_read_unsigned(self, header, "seed");
    const json *programs = imp_read_array(self, header, "programs");
    JSON_FOR_EACH(each, programs)
    {
        imp_replay_load(self, each);
    }
}

/* Playing. */

/* A trace that begins with a save may begin at any tick. An async world that rolls back to when it
 * owed the agents a tick gives them that under its latest number, which they may have had. */
static void read_tick_number(impel_replay *self)
{
    uint64_t next = self->world->tick_count;
    uint64_t number = (uint64_t)imp_read_integer(self, self->line, "tick", 0, INT64_MAX);
    bool may_skip = self->may_skip_ticks || (self->has_restored && !self->has_ticked);
    bool may_repeat = self->may_skip_ticks && self->tick.was_rolled_back && number + 1 == next;
    if ((number < next && !may_repeat) || (number > next && !may_skip)) {
        imp_replay_refuse(self,
                          "tick %" PRIu64 " comes where tick %" PRIu64 " should; a line is %s",
                          number, next, number < next ? "repeated or misplaced" : "missing");
    }
    self->has_ticked = true;
    self->tick.number = number;
    self->world->tick_count = number + 1;
}

static const char *find_difference(impel_replay *self)
{
    const char *missing = imp_check_calls(self);
    const char *other =
        imp_compare_decisions(self, &self->world->output, imp_read_array(self, self->line, "out"));
    return missing ? missing : other;
}

/* `when` leads up to the number of the latest tick. `difference` may be NULL. */
static void stop_if_diverged(impel_replay *self, const char *when, const char *difference)
{
    if (!difference) {
        return;
    }
    imp_show_tick(self);
    impel_time now = self->world->now;
    text moment = {.allocator = &page_of(self)->allocator};
    if (self->has_ticked) {
        imp_text_printf(&moment, "%stick %" PRIu64, when, self->tick.number);
    } else {
        imp_text_printf(&moment, "before the first tick");
    }
    imp_replay_stop(
        self, imp_fail(self->world, IMPEL_DIVERGED, "%s:%" PRIu64 ": %s, at %" PRId64 ".%03d s: %s",
                       self->desc.path, self->lines.number, imp_text_string(&moment),
                       now / IMPEL_MS(1000), (int)(now / IMPEL_MS(1) % 1000), difference));
}

/* A tick, or changes between two. */
static void play_frame(impel_replay *self, bool is_tick)
{
    impel_world *world = self->world;
    const json *line = self->line;
    if (is_tick) {
        read_tick_number(self);
    }
    impel_time now = imp_read_integer(self, line, "time", world->now, IMPEL_NEVER - 1);
    imp_feed_changes(self, imp_read_array(self, line, "in"), now);
    if (is_tick) {
        imp_feed_reports(self, imp_read_array(self, line, "reports"));
    }
    imp_read_calls(self, imp_read_array(self, line, "calls"));
    world->now = now;
    imp_replay_require(self, is_tick ? imp_submit(world) : imp_flush_changes(world));
    const char *difference = world->core.broken ? NULL : find_difference(self);
    imp_deliver(world);
    if (world->broken) {
        imp_replay_stop(self, imp_out_of_memory(world));
    }
    imp_troupe_settle(&self->scribe.troupe);
    stop_if_diverged(self, is_tick ? "" : "after ", difference);
    if (is_tick) {
        imp_show_tick(self);
    }
}

/* True if the line was a tick. */
static bool play_line(impel_replay *self)
{
    size_t kind = 0;
    imp_read_kind(self, self->line, &imp_line_words, &kind);
    switch ((line_kind)kind) {
    case LINE_TICK:
    case LINE_FLUSH:
        play_frame(self, kind == LINE_TICK);
        break;
    case LINE_LOAD:
        imp_replay_load(self, self->line);
        break;
    case LINE_UNLOAD:
        imp_replay_unload(self, self->line);
        break;
    case LINE_RELOAD:
        self->tick.was_reloaded = true;
        stop_if_diverged(self, "in the reload after ", imp_replay_reload(self, self->line));
        break;
    case LINE_RESTORE:
        stop_if_diverged(self, "in the save after ", imp_replay_restore(self, self->line));
        break;
    case LINE_END:
        if (next_line(self) != READ_NOTHING) {
            imp_replay_refuse(self, "this line comes after the end of the trace");
        }
        self->has_ended = true;
        break;
    case LINE_HEADER:
        imp_replay_refuse(self, "another trace begins here");
    }
    return kind == LINE_TICK;
}

static void play_to_next_tick(impel_replay *self)
{
    self->decisions.count = 0;
    self->tick.was_restored = self->tick.was_rolled_back = self->tick.was_reloaded = false;
    while (!self->has_ended) {
        if (!parse_line(self)) {
            end_early(self);
        } else if (play_line(self)) {
            return;
        }
    }
    if (self->has_header) {
        imp_check_edits_were_used(self);
    }
}

static impel_outcome keep_running(const impel_act *act, void *user)
{
    (void)act;
    (void)user;
    return IMPEL_RUNNING;
}

static void begin(impel_replay *self)
{
    impel_world *world = self->world;
    if (!self->desc.path || (self->desc.edit_count > 0 && !self->desc.edits)) {
        imp_replay_stop(self,
                        imp_fail(world, IMPEL_INVALID, "a replay's path or sources are NULL"));
    }
    self->desc.path = imp_copy_text(lasting(self), self->desc.path, strlen(self->desc.path));
    impel_actuator any_act = {.size = sizeof any_act, .name = "*", .start = keep_running};
    impel_sensor any_type = {.size = sizeof any_type, .name = "*"};
    imp_replay_require(self, impel_bind_actuator(world, &any_act));
    imp_replay_require(self, impel_bind_sensor(world, &any_type));
    imp_bind_recorded_functions(self);
    if (!imp_lines_open(&self->lines, &self->desc.allocator, self->desc.path)) {
        fail_to_read(self);
    }
    imp_read_edits(self);
    if (self->desc.edit_count > 0) {
        find_last_reloads(self);
    }
    if (parse_line(self)) {
        read_header(self);
    } else {
        end_early(self);
    }
}

/* The public calls. */

static impel_replay *create(const impel_replay_desc *desc)
{
    impel_replay *self =
        imp_arena_create(&desc->allocator, sizeof *self, offsetof(impel_replay, storage));
    if (!self) {
        return NULL;
    }
    /* The game kept to its own limit, on outcomes that did not all have to queue. */
    impel_world_desc options = {.size = sizeof options,
                                .mode = IMPEL_MODE_INLINE,
                                .queue_limit = UINT32_MAX,
                                .on_message = desc->on_message,
                                .user = desc->user,
                                .allocator = desc->allocator};
    if (impel_world_create(&options, &self->world) != IMPEL_OK) {
        imp_arena_free(&self->storage);
        return NULL;
    }
    self->desc = *desc;
    self->failure.allocator = self->scratch.allocator = &self->desc.allocator;
    self->earlier_reports.allocator = lasting(self);
    imp_scribe_init(&self->scribe, &self->desc.allocator, &self->world->catalog);
    return self;
}

impel_status impel_replay_open(const impel_replay_desc *given, impel_replay **out)
{
    if (!out) {
        return IMPEL_INVALID;
    }
    *out = NULL;
    impel_replay_desc desc;
    if (!given ||
        !imp_copy_options(&desc, sizeof desc, SIZE_THROUGH(impel_replay_desc, allocator), given)) {
        return IMPEL_INVALID;
    }
    if (!desc.allocator.reallocate) {
        desc.allocator = imp_system_allocator();
    }
    *out = create(&desc);
    return *out ? imp_replay_attempt(*out, begin) : IMPEL_NO_MEMORY;
}

impel_world *impel_replay_world(const impel_replay *replay)
{
    return replay ? replay->world : NULL;
}

impel_status impel_replay_step(impel_replay *replay, const impel_replay_tick **out)
{
    if (out) {
        *out = NULL;
    }
    if (!replay || !out) {
        return replay ? imp_fail(replay->world, IMPEL_INVALID, "there is nowhere to put the tick")
                      : IMPEL_INVALID;
    }
    if (replay->escape) {
        return imp_fail(replay->world, IMPEL_IN_CALLBACK, "a replay cannot step in its callbacks");
    }
    if (replay->status != IMPEL_OK) {
        return imp_fail(replay->world, replay->status, "%s", imp_text_string(&replay->failure));
    }
    impel_status status = imp_replay_attempt(replay, play_to_next_tick);
    if (status == IMPEL_DIVERGED || (status == IMPEL_OK && !replay->has_ended)) {
        *out = &replay->tick;
    }
    return status;
}

void impel_replay_close(impel_replay *replay)
{
    if (!replay || replay->escape) {
        return;
    }
    (void)impel_world_destroy(replay->world);
    cJSON_Delete(replay->line);
    imp_lines_close(&replay->lines);
    imp_scribe_free(&replay->scribe);
    imp_text_free(&replay->scratch);
    imp_text_free(&replay->failure);
    imp_arena_free(&replay->storage);
}
