/* The flight recorder. It keeps entries as they are, and makes JSON of them only when it writes.
 *
 * It takes a checkpoint twice in each duration, or sooner if a quarter of the byte limit has come
 * since the last, and a checkpoint may take another quarter. So when the oldest stretch must go,
 * there is always a later one to begin with. */
#include "api/flight_dump.h"
#include "api/recorders.h"
#include "frame/output.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

#define DEFAULT_DURATION IMPEL_MS(10000)
enum { DEFAULT_BYTE_LIMIT = 64 * 1024 * 1024, SHARES = 4 };

struct flight {
    impel_world *world;
    impel_flight_desc desc; /* with the defaults filled in, and its own copy of the path */

    /* These belong to the thread that has the core. */
    history history;
    impel_time now;
    impel_time clock; /* game time that has been played; a restore does not turn it back */
    impel_time tried_at;
    size_t size_since_try;
    impel_time quiet_from; /* until then, a fault is part of the same storm */
    bool owes_dump;
    bool is_in_trouble, is_cramped;
    char news[320]; /* for the game; or empty */

    loop *writer; /* NULL until it is first needed, and in inline mode */
    dump dump;
    bool is_dumping;
};

static flight *flight_of(const impel_world *world)
{
    return world->recording ? world->recording->flight : NULL;
}

static impel_time later_by(impel_time time, impel_time span)
{
    return span < IMPEL_NEVER - time ? time + span : IMPEL_NEVER;
}

/* Keeping. */

/* The game hears of a trouble once, however long it lasts. */
static void note_trouble(flight *self, const char *problem)
{
    if (!self->is_in_trouble) {
        (void)snprintf(self->news, sizeof self->news, "cannot save the agents: %s", problem);
    }
    self->is_in_trouble = true;
}

void imp_flight_lose_track(flight *self)
{
    imp_history_clear(&self->history);
    note_trouble(self, impel_status_text(IMPEL_NO_MEMORY));
}

static void make_room(flight *self, size_t size)
{
    history *kept = &self->history;
    while (kept->first && kept->first->next_start &&
           self->clock - kept->first->next_start->clock >= self->desc.duration) {
        imp_history_shorten(kept);
    }
    while (kept->first && size > self->desc.byte_limit - kept->size) {
        imp_history_shorten(kept);
        if (!self->is_cramped && !self->news[0]) {
            self->is_cramped = true;
            (void)snprintf(self->news, sizeof self->news,
                           "has met its limit of %zu bytes, and keeps less than its duration",
                           self->desc.byte_limit);
        }
    }
}

static void keep(flight *self, const trace_entry *what)
{
    size_t size = imp_kept_size(what);
    make_room(self, size);
    self->size_since_try = what->kind == LINE_RESTORE ? 0 : self->size_since_try + size;
    if ((self->history.first || what->kind == LINE_RESTORE) &&
        !imp_history_add(&self->history, what, self->clock)) {
        imp_flight_lose_track(self);
    }
}

static bool keep_checkpoint(flight *self, const checkpoint *taken)
{
    self->tried_at = self->clock;
    self->size_since_try = 0;
    if (taken->status != IMPEL_OK) {
        note_trouble(self, imp_checkpoint_problem(taken));
        return false;
    }
    size_t size = imp_kept_size(&taken->entry);
    if (size > self->desc.byte_limit / SHARES) {
        char problem[128];
        (void)snprintf(problem, sizeof problem,
                       "they take %zu bytes, which is more than a quarter of its limit", size);
        note_trouble(self, problem);
        return false;
    }
    self->is_in_trouble = false;
    keep(self, &taken->entry);
    return true;
}

static void take_checkpoint(flight *self, const frame *pending)
{
    checkpoint taken;
    imp_take_checkpoint(self->world, &taken, CAUSE_START, pending);
    (void)keep_checkpoint(self, &taken);
    imp_free_checkpoint(self->world, &taken);
}

static bool has_fault(payload output)
{
    for (const record *each; (each = take_record(&output));) {
        uint32_t kind =
            each->kind == OUT_MESSAGE ? ((const out_message *)each)->kind : IMPEL_MESSAGE_PRINT;
        if (kind == IMPEL_MESSAGE_FAULT || kind == IMPEL_MESSAGE_LIMIT) {
            return true;
        }
    }
    return false;
}

void imp_flight_take(flight *self, const trace_entry *what)
{
    if (what->kind == LINE_TICK) {
        self->clock = later_by(self->clock, what->now - self->now);
        self->now = what->now;
    }
    if (self->history.first) {
        keep(self, what);
    }
    if (self->desc.fault_path &&
        (has_fault(what->parts[PART_OUTPUT]) || has_fault(what->parts[PART_FAREWELL]))) {
        self->owes_dump = self->owes_dump || self->clock >= self->quiet_from;
        self->quiet_from = later_by(self->clock, self->desc.duration);
    }
    if (what->kind == LINE_TICK && (self->clock - self->tried_at > self->desc.duration / 2 ||
                                    self->size_since_try > self->desc.byte_limit / SHARES)) {
        take_checkpoint(self, NULL);
    }
}

bool imp_flight_wants_checkpoint(const flight *self)
{
    return self->history.first || !self->is_in_trouble;
}

void imp_flight_jump(flight *self, const checkpoint *taken)
{
    self->now = self->world->core.planner.store.now;
    if (taken && !keep_checkpoint(self, taken)) {
        imp_history_clear(&self->history);
    }
}

static void wait_for_writer(flight *self)
{
    if (self->writer) {
        imp_loop_wait(self->writer);
    }
    imp_history_take_back(&self->history);
}

void imp_flight_retire(flight *self, program *retired)
{
    if (!imp_history_adopt(&self->history, retired)) {
        wait_for_writer(self);
        imp_history_clear(&self->history);
        imp_program_destroy(retired);
    }
}

/* Writing. */

/* For a loop that is at rest, and when no other dump is under way. */
static impel_status begin_dump(flight *self, const char *path, bool may_return_first)
{
    impel_world *world = self->world;
    if (!self->history.first) {
        return IMPEL_NOT_FOUND;
    }
    if (!imp_dump_prepare(&self->dump, world, &self->history, path)) {
        imp_dump_free(&self->dump);
        return IMPEL_NO_MEMORY;
    }
    may_return_first = may_return_first && world->loop &&
                       (self->writer || imp_loop_create(&world->options.allocator, imp_dump_write,
                                                        &self->dump, &self->writer) == IMPEL_OK);
    self->is_dumping = true;
    imp_history_lend(&self->history);
    if (may_return_first) {
        imp_loop_start(self->writer);
    } else {
        imp_dump_write(&self->dump);
    }
    return IMPEL_OK;
}

static const char *why_not_begun(impel_status status)
{
    return status == IMPEL_NOT_FOUND ? "the flight recorder holds nothing"
                                     : impel_status_text(status);
}

/* For one that has been written. */
static void end_dump(flight *self)
{
    imp_history_take_back(&self->history);
    imp_dump_free(&self->dump);
    self->is_dumping = false;
}

static void describe_dump(const dump *done, text *out)
{
    if (done->error) {
        imp_text_printf(out, "cannot write this trace: %s", strerror(done->error));
    } else if (done->has_ticks) {
        imp_text_printf(out, "the flight recorder has written ticks %" PRIu64 " to %" PRIu64,
                        done->first_tick, done->last_tick);
    } else {
        imp_text_printf(out, "the flight recorder has written a save, and no ticks");
    }
}

/* The callback may stop the recorder, or begin another dump. */
static void tell_of_dump(flight *self)
{
    impel_world *world = self->world;
    wait_for_writer(self);
    text words = {.allocator = &world->options.allocator};
    imp_text_printf(&words, "%s: note: ", self->dump.path);
    describe_dump(&self->dump, &words);
    end_dump(self);
    imp_tell_of_recording(world, "%s", imp_text_string(&words));
    imp_text_free(&words);
}

static void tell_news(flight *self)
{
    char news[sizeof self->news];
    memcpy(news, self->news, sizeof news);
    self->news[0] = '\0';
    imp_tell_of_recording(self->world, "note: the flight recorder %s", news);
}

static void begin_owed_dump(flight *self, bool may_return_first)
{
    self->owes_dump = false;
    impel_status status = begin_dump(self, self->desc.fault_path, may_return_first);
    if (status != IMPEL_OK) {
        imp_tell_of_recording(self->world, "%s: note: cannot write this trace: %s",
                              self->desc.fault_path, why_not_begun(status));
    }
}

/* A callback may stop the recorder, or answer each notice with another dump. So the rounds are only
 * enough for the news, the dump that is under way, and the two ends of one that is owed. */
static void attend(impel_world *world, bool may_wait)
{
    enum { ROUNDS = 4 };
    flight *self;
    for (int round = 0; round < ROUNDS && (self = flight_of(world)); round++) {
        if (self->news[0]) {
            tell_news(self);
        } else if (!self->is_dumping && self->owes_dump) {
            begin_owed_dump(self, !may_wait);
        } else if (self->is_dumping &&
                   (may_wait || !self->writer || !imp_loop_is_busy(self->writer))) {
            tell_of_dump(self);
        } else {
            return;
        }
    }
}

void imp_check_flight(impel_world *world)
{
    attend(world, false);
}

/* Waits until nothing is under way. NULL if there is no recorder, or no longer one. */
static flight *settled_flight(impel_world *world)
{
    wait_for_loop(world);
    attend(world, true);
    flight *self = flight_of(world);
    if (self && self->is_dumping) {
        wait_for_writer(self);
        end_dump(self);
    }
    return self;
}

static void free_flight(impel_world *world)
{
    flight *self = world->recording->flight;
    if (self) {
        const char *path = self->desc.fault_path;
        if (self->writer) {
            imp_loop_destroy(self->writer);
        }
        imp_history_clear(&self->history);
        imp_free(&world->options.allocator, (char *)path, path ? strlen(path) + 1 : 0);
        imp_free(&world->options.allocator, self, sizeof *self);
    }
    world->recording->flight = NULL;
    imp_close_recording(world);
}

void imp_end_flight(impel_world *world)
{
    if (settled_flight(world)) {
        free_flight(world);
    }
}

/* The public calls. */

static bool create_flight(impel_world *world, impel_flight_desc desc)
{
    const impel_allocator *allocator = &world->options.allocator;
    flight *self = world->recording->flight = imp_alloc(allocator, sizeof *self);
    if (!self) {
        return false;
    }
    const char *path = desc.fault_path;
    desc.fault_path = path ? imp_copy_text(allocator, path, strlen(path)) : NULL;
    desc.duration = desc.duration ? desc.duration : DEFAULT_DURATION;
    desc.byte_limit = desc.byte_limit ? desc.byte_limit : DEFAULT_BYTE_LIMIT;
    *self = (flight){.world = world,
                     .desc = desc,
                     .history.allocator = allocator,
                     .now = world->core.planner.store.now};
    return !path || desc.fault_path;
}

impel_status impel_flight_start(impel_world *world, const impel_flight_desc *given)
{
    impel_flight_desc desc = {.size = sizeof desc};
    impel_flight_desc defaults = desc;
    impel_status status =
        READ_OPTIONS(world, impel_flight_desc, fault_path, given ? given : &defaults, &desc);
    if (status != IMPEL_OK) {
        return status;
    }
    if (desc.duration < 0) {
        return imp_fail(world, IMPEL_INVALID, "the flight recorder's duration is negative");
    }
    if (flight_of(world)) {
        return imp_fail(world, IMPEL_IN_USE, "the flight recorder is running already");
    }
    status = imp_open_recording(world);
    if (status != IMPEL_OK) {
        return status;
    }
    if (!create_flight(world, desc)) {
        free_flight(world);
        return imp_out_of_memory(world);
    }
    take_checkpoint(flight_of(world), &world->pending.changes);
    return IMPEL_OK;
}

static impel_status not_running(impel_world *world)
{
    return imp_fail(world, IMPEL_INVALID, "the flight recorder is not running");
}

static impel_status begin_requested_dump(impel_world *world, const char *path,
                                         bool may_return_first)
{
    if (!is_usable(world)) {
        return why_unusable(world);
    }
    if (!path) {
        return imp_fail(world, IMPEL_INVALID, "the path of the trace is NULL");
    }
    flight *self = settled_flight(world);
    if (!self) {
        return not_running(world);
    }
    impel_status status = begin_dump(self, path, may_return_first);
    return status == IMPEL_OK ? status
                              : imp_fail(world, status, "cannot write the trace '%s': %s", path,
                                         why_not_begun(status));
}

impel_status impel_flight_write_later(impel_world *world, const char *path)
{
    return begin_requested_dump(world, path, true);
}

impel_status impel_flight_write(impel_world *world, const char *path)
{
    impel_status status = begin_requested_dump(world, path, false);
    if (status != IMPEL_OK) {
        return status;
    }
    flight *self = flight_of(world);
    int error = self->dump.error;
    end_dump(self);
    return !error ? IMPEL_OK
                  : imp_fail(world, error == ENOMEM ? IMPEL_NO_MEMORY : IMPEL_IO_ERROR,
                             "cannot write the trace '%s': %s", path, strerror(error));
}

size_t impel_flight_size(impel_world *world)
{
    if (!is_usable(world) || !flight_of(world)) {
        return 0;
    }
    wait_for_loop(world);
    return flight_of(world)->history.size;
}

impel_status impel_flight_stop(impel_world *world)
{
    if (!is_usable(world)) {
        return why_unusable(world);
    }
    if (!flight_of(world)) {
        return not_running(world);
    }
    imp_end_flight(world);
    return IMPEL_OK;
}
