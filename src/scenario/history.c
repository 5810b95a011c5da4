#include "scenario/history.h"

#include "scenario/values.h"

#include <inttypes.h>

enum { MOST_KEPT = 1000000 };

const occurrence *imp_note_occurrence(stage *self, occurrence what)
{
    self->is_deaf = self->is_deaf || self->history.count == MOST_KEPT;
    if (self->is_deaf) {
        return NULL;
    }
    occurrence *kept = imp_keep(self->memory, &what, 1, sizeof what);
    kept->words = imp_arena_string(self->memory, what.words);
    kept->detail = what.detail ? imp_arena_string(self->memory, what.detail) : NULL;
    kept->taker = NULL; /* an abort is a copy of its start */
    APPEND(self->memory, &self->history, kept);
    return kept;
}

bool imp_close_tick(stage *self)
{
    self->first_of_last_tick = self->first_of_next_tick;
    self->first_of_next_tick = self->history.count;
    for (size_t i = self->first_of_last_tick; i < self->history.count; i++) {
        self->history.items[i]->tick = self->tick_count;
        self->history.items[i]->time = impel_now(self->world);
        self->history.items[i]->cause = self->line;
    }
    if (self->is_deaf) {
        imp_text_printf(imp_begin_failure(self, self->line),
                        "The agents have done more than %d things, the limit of one test.\n",
                        MOST_KEPT);
    }
    return !self->is_deaf;
}

static bool is_unexpected_fault(const occurrence *what)
{
    return what->kind == OCCURRED_FAULT && !what->taker;
}

static bool start_view(stage *self, size_t first, uint64_t tick)
{
    for (; self->first_in_view < first; self->first_in_view++) {
        const occurrence *passed = self->history.items[self->first_in_view];
        if (is_unexpected_fault(passed)) {
            text *out = imp_begin_failure(self, passed->cause);
            imp_text_printf(out, "There was a fault that no line expects:\n");
            imp_show_occurrence(self, out, passed);
            self->blamed = (moment){passed->agent, passed->tick};
            return false;
        }
    }
    self->next = self->next > first ? self->next : first;
    self->first_tick_in_view = tick;
    return true;
}

bool imp_clear_view(stage *self)
{
    return start_view(self, self->first_of_next_tick, self->tick_count);
}

bool imp_view_last_tick(stage *self)
{
    return !self->is_settled || start_view(self, self->first_of_last_tick, self->tick_count - 1);
}

static void show_message(text *out, const char *message)
{
    for (const char *end; (end = strchr(message, '\n')); message = end + 1) {
        imp_text_printf(out, "%.*s\n  ", (int)(end - message), message);
    }
    imp_text_printf(out, "%s", message);
}

static void show_detail(text *out, const char *introduction, const occurrence *what)
{
    if (what->detail) {
        imp_text_printf(out, "%s%s", introduction, what->detail);
    }
}

void imp_show_occurrence(const stage *self, text *out, const occurrence *what)
{
    static const char *const endings[] = {
        [IMPEL_SUCCESS] = "succeeded", [IMPEL_FAILURE] = "failed", [IMPEL_CANCELLED] = "cancelled"};
    imp_text_printf(out, "  tick %" PRIu64 ", %" PRId64 " ms, %s: ", what->tick,
                    what->time / IMPEL_MS(1), what->agent->name);
    switch (what->kind) {
    case OCCURRED_ACT:
    case OCCURRED_ABORT:
        imp_text_printf(out, what->kind == OCCURRED_ACT ? "act " : "abort ");
        imp_show_act(self, out, what);
        break;
    case OCCURRED_GOAL_END:
        imp_text_printf(out, "%s %s %s", what->is_ability ? "ability" : "goal", what->words,
                        endings[what->outcome]);
        show_detail(out, ": ", what);
        break;
    case OCCURRED_ENTRY:
    case OCCURRED_EXIT:
        imp_text_printf(out, "%s %s", what->kind == OCCURRED_ENTRY ? "enter" : "leave",
                        what->words);
        show_detail(out, ", on ", what);
        break;
    case OCCURRED_IGNORED:
        imp_text_printf(out, "ignored %s", what->words);
        break;
    case OCCURRED_PRINT:
    case OCCURRED_LOG:
        imp_text_printf(out, what->kind == OCCURRED_PRINT ? "print " : "log ");
        imp_show_string(out, what->words);
        break;
    case OCCURRED_FAULT:
    case OCCURRED_NOTICE:
        show_message(out, what->words);
        break;
    }
    if (what->taker) {
        imp_text_printf(out, " (taken by line %" PRIu32 ")", what->taker->line);
    }
    imp_text_printf(out, "\n");
}

static bool is_alike(const order *line, const occurrence *what)
{
    bool has_name = line->calls.count == 0 || same_name(line->calls.items[0].name, what->words);
    return is_unexpected_fault(what) ||
           (what->kind == line->kind && what->agent == line->agent && has_name);
}

static bool is_anything(const order *line, const occurrence *what)
{
    (void)line;
    return what != NULL;
}

static bool is_stray_fault(const order *line, const occurrence *what)
{
    (void)line;
    return is_unexpected_fault(what);
}

typedef bool sieve(const order *line, const occurrence *what);

static size_t count_in_view(const stage *self, sieve *keeps, const order *line)
{
    size_t count = 0;
    for (size_t i = self->first_in_view; i < self->history.count; i++) {
        count += keeps(line, self->history.items[i]);
    }
    return count;
}

/* Returns how many it showed. */
static size_t show_first(const stage *self, text *out, sieve *keeps, const order *line)
{
    size_t shown = 0;
    for (size_t i = self->first_in_view; i < self->history.count && shown < MOST_SHOWN; i++) {
        if (keeps(line, self->history.items[i])) {
            imp_show_occurrence(self, out, self->history.items[i]);
            shown++;
        }
    }
    return shown;
}

void imp_show_view(const stage *self, text *out, const order *line)
{
    size_t total = self->history.count - self->first_in_view;
    if (self->first_tick_in_view + 1 == self->tick_count) {
        imp_text_printf(out, "Tick %" PRIu64, self->first_tick_in_view);
    } else {
        imp_text_printf(out, "Ticks %" PRIu64 " to %" PRIu64, self->first_tick_in_view,
                        self->tick_count - 1);
    }
    imp_text_printf(out, total ? " brought:\n" : " brought nothing.\n");
    bool is_sifted = total > MOST_SHOWN && count_in_view(self, is_alike, line) > 0;
    imp_show_rest(out, total, show_first(self, out, is_sifted ? is_alike : is_anything, line));
}

void imp_show_faults(const stage *self, text *out)
{
    if (count_in_view(self, is_stray_fault, NULL) > 0) {
        imp_text_printf(out, "There were faults too:\n");
        show_first(self, out, is_stray_fault, NULL);
    }
}
