#include "explain/notebook.h"

#include "explain/narration.h"
#include "explain/words.h"
#include "program/branches.h"

#include <inttypes.h>

enum { LINES_PER_TICK = 1000, STEPS_SEARCHED = 64, LINES_SEARCHED = 32 };

typedef struct subject {
    const char *name;
    uint64_t last_tick;
} subject;

typedef struct line {
    uint64_t tick;
    impel_time now;
    size_t subject_count, length;
} line;

/* The subjects and the words of the lines lie one after another, in the same order. */
struct notebook {
    const impel_allocator *allocator;
    VEC(line) lines;
    VEC(subject *) subjects;
    text words;
    table subjects_by_name;
    uint32_t lines_in_tick;
    uint32_t lines_since_move; /* of this tick, since a chart last took a transition */
    size_t lines_kept;         /* by the last weeding */
};

notebook *imp_notebook_create(const impel_allocator *allocator)
{
    notebook *self = imp_alloc(allocator, sizeof *self);
    if (self) {
        *self = (notebook){.allocator = allocator, .words.allocator = allocator};
    }
    return self;
}

void imp_notebook_destroy(notebook *self)
{
    if (!self) {
        return;
    }
    for (uint32_t row = 0; row < self->subjects_by_name.capacity; row++) {
        imp_free(self->allocator, self->subjects_by_name.rows[row].item, sizeof(subject));
    }
    imp_table_free(&self->subjects_by_name, self->allocator);
    VEC_FREE(self->allocator, &self->lines);
    VEC_FREE(self->allocator, &self->subjects);
    imp_text_free(&self->words);
    imp_free(self->allocator, self, sizeof *self);
}

/* The subjects of a line. */

static void add_subject(notebook *self, const step_def *def)
{
    const char *name = imp_step_name(def);
    subject *known = name ? imp_names_find(&self->subjects_by_name, name) : NULL;
    if (name && !known && (known = imp_alloc(self->allocator, sizeof *known))) {
        known->name = name;
        if (!imp_names_add(&self->subjects_by_name, self->allocator, known)) {
            imp_free(self->allocator, known, sizeof *known);
            return;
        }
    }
    if (known) {
        (void)VEC_PUSH(self->allocator, &self->subjects, known);
    }
}

static void add_step_and_above(notebook *self, const step *at)
{
    for (int count = 0; at && count < STEPS_SEARCHED; at = goal_above(at), count++) {
        add_subject(self, at->def);
    }
}

static void add_below(notebook *self, const step *top)
{
    const step *at = top;
    for (int count = 0; count < STEPS_SEARCHED && (at = imp_next_step(top, at, true)); count++) {
        add_subject(self, at->def);
    }
}

/* The recursion follows the blocks in the source, which nest to a limit. */
static void add_written_in(notebook *self, const behavior_def *def)
{
    for (uint32_t i = 0; def && i < def->step_count && i < STEPS_SEARCHED; i++) {
        add_subject(self, &def->steps[i]);
        FOR_EACH_BRANCH (each, &def->steps[i]) {
            add_written_in(self, each->body);
            add_written_in(self, last_else_of(each));
        }
    }
}

static void add_bodies_of_targets(notebook *self, const chart_news *news)
{
    for (uint32_t i = 0; i < news->transition->spec->targets.count; i++) {
        const step_def *body = news->def->states[news->transition->targets[i]].spec->body;
        add_written_in(self, body ? body->body : NULL);
    }
}

/* A line also concerns the steps that it removes or suspends, and those that a candidate, a
 * branch or a transition would have run. */
static void add_subjects(notebook *self, const happening *what)
{
    add_step_and_above(self, what->step);
    add_step_and_above(self, what->rival);
    if (what->step) {
        add_below(self, what->step);
    }
    if (what->kind == CANDIDATE_TESTING || what->kind == CANDIDATE_SKIPPED ||
        what->kind == TEAM_REFUSED) {
        add_written_in(self, what->behavior);
    } else if (what->kind == BRANCH_TESTING && what->step) {
        add_written_in(self, what->step->def->body);
        add_written_in(self, what->step->def->otherwise);
    } else if (what->kind == CHART_NEWS &&
               (what->news->kind == NEWS_GUARD_FAILED || what->news->kind == NEWS_TRANSITION)) {
        add_bodies_of_targets(self, what->news);
    }
}

/* Writing. */

static bool is_last_for_any(subject *const *subjects, const line *tested)
{
    for (size_t i = 0; i < tested->subject_count; i++) {
        if (subjects[i]->last_tick == tested->tick) {
            return true;
        }
    }
    return false;
}

static void weed(notebook *self)
{
    uint64_t last_tick = self->lines.items[self->lines.count - 1].tick;
    subject *const *subjects = self->subjects.items;
    const char *words = self->words.bytes.items;
    size_t count = self->lines.count;
    self->lines.count = self->subjects.count = self->words.bytes.count = 0;
    for (size_t i = 0; i < count; i++) {
        line each = self->lines.items[i];
        bool stays = each.tick == last_tick || is_last_for_any(subjects, &each);
        for (size_t k = 0; k < each.subject_count; k++, subjects++) {
            self->subjects.items[self->subjects.count] = *subjects;
            self->subjects.count += stays;
        }
        if (stays) {
            memmove(self->words.bytes.items + self->words.bytes.count, words, each.length);
            self->words.bytes.count += each.length;
            self->lines.items[self->lines.count++] = each;
        }
        words += each.length;
    }
    self->lines_kept = self->lines.count;
}

static void begin_tick_if_new(notebook *self, uint64_t tick)
{
    if (self->lines.count > 0 && self->lines.items[self->lines.count - 1].tick != tick) {
        self->lines_in_tick = self->lines_since_move = 0;
        if (self->lines.count > 2 * self->lines_kept + LINES_PER_TICK / 10) {
            weed(self);
        }
    }
}

static bool is_news(const happening *what, chart_news_kind kind)
{
    return what->kind == CHART_NEWS && what->news->kind == kind;
}

/* A chart tries its eventless transitions again after each event, mostly to the same end. */
static bool is_repeated(const notebook *self, size_t first_byte, size_t length)
{
    const char *latest = self->words.bytes.items + first_byte;
    const char *words = latest;
    for (size_t back = 1; back <= self->lines_since_move && back <= LINES_SEARCHED; back++) {
        const line *each = &self->lines.items[self->lines.count - back];
        words -= each->length;
        if (each->length == length && memcmp(words, latest, length) == 0) {
            return true;
        }
    }
    return false;
}

void imp_notebook_add(notebook *self, const happening *what)
{
    const planner *observed = what->agent->planner;
    begin_tick_if_new(self, observed->tick_number);
    size_t first_subject = self->subjects.count;
    size_t first_byte = self->words.bytes.count;
    if (self->lines_in_tick == LINES_PER_TICK) {
        imp_text_printf(&self->words, "and more, which is left out");
    } else if (self->lines_in_tick < LINES_PER_TICK) {
        imp_narrate(&self->words, what);
        add_subjects(self, what);
    }
    line added = {observed->tick_number, observed->store.now, self->subjects.count - first_subject,
                  self->words.bytes.count - first_byte};
    if (added.length == 0 || self->words.failed ||
        (is_news(what, NEWS_GUARD_FAILED) && !what->news->event &&
         is_repeated(self, first_byte, added.length)) ||
        !VEC_PUSH(self->allocator, &self->lines, added)) {
        self->subjects.count = first_subject;
        self->words.bytes.count = first_byte;
        self->words.failed = false;
        return;
    }
    self->lines_in_tick++;
    self->lines_since_move = is_news(what, NEWS_TRANSITION) ? 0 : self->lines_since_move + 1;
    for (size_t i = first_subject; i < self->subjects.count; i++) {
        self->subjects.items[i]->last_tick = added.tick;
    }
}

/* Reading. */

static void write_tick(const notebook *self, uint64_t tick, const subject *wanted, text *out)
{
    subject *const *subjects = self->subjects.items;
    const char *words = self->words.bytes.items;
    for (const line *each = self->lines.items; each < self->lines.items + self->lines.count;
         each++) {
        bool is_about = !wanted;
        for (size_t i = 0; i < each->subject_count; i++) {
            is_about = *subjects++ == wanted || is_about;
        }
        if (each->tick == tick && is_about) {
            imp_text_printf(out, "  %.*s\n", (int)each->length, words);
        }
        words += each->length;
    }
}

static const line *last_line_of(const notebook *self, const subject *wanted)
{
    for (size_t i = self->lines.count; i-- > 0;) {
        if (!wanted || self->lines.items[i].tick == wanted->last_tick) {
            return &self->lines.items[i];
        }
    }
    return NULL;
}

void imp_notebook_write(const notebook *self, uint64_t this_tick, const char *goal, text *out)
{
    const subject *wanted = self && goal ? imp_names_find(&self->subjects_by_name, goal) : NULL;
    const line *last = self && (wanted || !goal) ? last_line_of(self, wanted) : NULL;
    bool is_cut =
        self && self->lines_in_tick > LINES_PER_TICK && last_line_of(self, NULL)->tick == this_tick;
    if (goal && is_cut) {
        imp_text_printf(out, "Only the first %d lines of this tick were kept.\n", LINES_PER_TICK);
    }
    if (last && last->tick == this_tick) {
        imp_text_printf(out, "Decided in this tick:\n");
    } else if (!is_cut) {
        imp_text_printf(out, "Nothing%s%s was decided in this tick.%s", goal ? " about " : "",
                        goal ? goal : "", last ? " " : "\n");
    }
    if (last && last->tick != this_tick) {
        imp_text_printf(out, "The last decisions were in tick %" PRIu64 ", at ", last->tick);
        imp_say_time(out, last->now);
        imp_text_printf(out, ":\n");
    }
    if (last) {
        write_tick(self, last->tick, wanted, out);
    }
}
