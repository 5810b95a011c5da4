/* expect and forbid, and the subjects print, log and fault. */
#include "scenario/history.h"
#include "scenario/verbs.h"

#include <inttypes.h>

static void read_claim(reader *self, order *line)
{
    const char *wanted = imp_format(self->memory, "one of %s", imp_subject_names(self->memory));
    const token *name = self->at;
    guess word = {.written = imp_scan_word(self, wanted)->text};
    const subject *found = imp_find_subject(&word);
    if (!found) {
        imp_reject_name(self, name, &word, "expected %s, not '%s'", wanted, name->text);
    }
    found->read(self, line);
    if (imp_read_if(self, "within")) {
        line->span = imp_read_span(self);
    } else if (at_line_end(self)) {
        imp_require_settled(self, ", or 'within' here");
    }
}

/* Leaves `*at` on the first match from there on that no `expect` has taken, or at the end. */
static bool look(stage *self, const order *line, size_t *at)
{
    if (line->holds) {
        return line->holds(self, line, NULL);
    }
    for (; *at < self->history.count; ++*at) {
        const occurrence *each = self->history.items[*at];
        if (each->kind == line->kind && each->agent == line->agent && !each->taker &&
            line->matches(self, line, each)) {
            return true;
        }
    }
    return false;
}

typedef enum finding { ABSENT, FOUND, INTERRUPTED } finding;

/* Looks, and ticks for as long as the line allows, until it finds what the line names. */
static finding watch(stage *self, const order *line, const size_t *from, size_t *at)
{
    time_span left = line->span;
    if (!span_is_empty(left) && !imp_view_last_tick(self)) {
        return INTERRUPTED;
    }
    *at = *from;
    while (!self->is_settled || !look(self, line, at)) {
        if (span_is_empty(left)) {
            return ABSENT;
        }
        if (!imp_tick_off(self, &left)) {
            return INTERRUPTED;
        }
    }
    return FOUND;
}

static void show_state(stage *self, const order *line, const char *verdict)
{
    text *out = imp_begin_failure(self, line);
    imp_text_printf(out, "%s after tick %" PRIu64 ", at %" PRId64 " ms:\n", verdict,
                    self->tick_count - 1, impel_now(self->world) / IMPEL_MS(1));
    line->holds(self, line, out);
    imp_show_faults(self, out);
}

static void show_absence(stage *self, const order *line)
{
    text *out = imp_begin_failure(self, line);
    size_t passed_over = self->first_in_view;
    if (look(self, line, &passed_over)) {
        imp_text_printf(out, "That happened only before what line %" PRIu32 " took. ",
                        self->history.items[self->next - 1]->taker->line);
    } else {
        imp_text_printf(out, "That did not happen. ");
    }
    imp_show_view(self, out, line);
}

static bool expect(stage *self, const order *line)
{
    size_t at;
    finding result = watch(self, line, &self->next, &at);
    if (result == FOUND && line->matches) {
        self->history.items[at]->taker = line;
        self->next = at + 1;
    } else if (result == ABSENT && line->matches) {
        show_absence(self, line);
    } else if (result == ABSENT) {
        show_state(self, line, "That is not so");
    }
    return result == FOUND;
}

static bool forbid(stage *self, const order *line)
{
    size_t at;
    finding result = watch(self, line, &self->first_in_view, &at);
    if (result == FOUND && line->matches) {
        text *out = imp_begin_failure(self, line);
        imp_text_printf(out, "But that happened:\n");
        imp_show_occurrence(self, out, self->history.items[at]);
        self->blamed.tick = self->history.items[at]->tick;
    } else if (result == FOUND) {
        show_state(self, line, "But that is so");
    }
    return result == ABSENT;
}

bool imp_has_words(const stage *self, const order *line, const occurrence *message)
{
    (void)self;
    return line->words_are_partial ? strstr(message->words, line->words) != NULL
                                   : same_name(message->words, line->words);
}

static void read_message(reader *self, order *line, occurrence_kind kind)
{
    line->agent = imp_read_addressee(self, false);
    line->kind = kind;
    line->matches = imp_has_words;
    line->words_are_partial = true;
    line->words = imp_read_containing(self);
}

static void read_output(reader *self, order *line, occurrence_kind kind)
{
    bool is_whole = self->at->literal != NULL;
    read_message(self, line, kind);
    if (is_whole) {
        line->words = imp_scan_string(self, "text in quotes");
        line->words_are_partial = false;
    }
}

static void read_print(reader *self, order *line)
{
    read_output(self, line, OCCURRED_PRINT);
}

static void read_log(reader *self, order *line)
{
    read_output(self, line, OCCURRED_LOG);
}

static void read_fault(reader *self, order *line)
{
    if (self->at->literal) {
        imp_reject_next(self, "'containing'");
    }
    read_message(self, line, OCCURRED_FAULT);
}

const topic imp_claim_topic = {
    .verbs = (const verb[]){{"expect", CLAIMS, read_claim, expect},
                            {"forbid", CLAIMS, read_claim, forbid},
                            {0}},
    .subjects =
        (const subject[]){{"print", read_print}, {"log", read_log}, {"fault", read_fault}, {0}}};
