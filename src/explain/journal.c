#include "explain/journal.h"

#include "explain/narration.h"
#include "explain/words.h"

#include <inttypes.h>

/* An agent has two pages. When the newer is full, the next tick starts over on the older. */
enum { LINES_PER_PAGE = 1000, LINES_PER_TICK = 1000, SUBJECTS_PER_LINE = 32 };

typedef struct line {
    uint64_t tick;
    impel_time now;
    /* Offsets into the page's words. The subjects are the names of the step and of the goals above
     * it, each between two spaces; the text follows them. */
    size_t subjects, text, end;
} line;

typedef struct page {
    VEC(line) lines;
    text words;
} page;

typedef struct notebook {
    uint64_t agent;
    page older, newer;
    uint64_t tick;
    uint32_t lines_in_tick;
    bool is_kept;
} notebook;

struct journal {
    observer observer;
    planner *observed;
    const impel_allocator *allocator;
    table notebooks;
    size_t kept_count; /* of those notebooks */
    bool keeps_all;    /* those that have no notebook yet */
};

static notebook *find_notebook(const journal *self, uint64_t agent_id)
{
    return imp_table_find(&self->notebooks, imp_hash_number(agent_id), NULL, NULL);
}

static notebook *add_notebook(journal *self, uint64_t agent_id, bool is_kept)
{
    notebook *added = imp_alloc(self->allocator, sizeof *added);
    if (!added ||
        !imp_table_add(&self->notebooks, self->allocator, imp_hash_number(agent_id), added)) {
        imp_free(self->allocator, added, sizeof *added);
        return NULL;
    }
    *added = (notebook){.agent = agent_id, .is_kept = is_kept};
    added->older.words.allocator = self->allocator;
    added->newer.words.allocator = self->allocator;
    self->kept_count += is_kept;
    return added;
}

static void free_notebook(journal *self, notebook *freed)
{
    self->kept_count -= freed->is_kept;
    VEC_FREE(self->allocator, &freed->older.lines);
    VEC_FREE(self->allocator, &freed->newer.lines);
    imp_text_free(&freed->older.words);
    imp_text_free(&freed->newer.words);
    imp_free(self->allocator, freed, sizeof *freed);
}

static void begin_tick(notebook *book, uint64_t tick)
{
    book->tick = tick;
    book->lines_in_tick = 0;
    if (book->newer.lines.count >= LINES_PER_PAGE) {
        page reused = book->older;
        book->older = book->newer;
        book->newer = reused;
        book->newer.lines.count = 0;
        imp_text_clear(&book->newer.words);
    }
}

static void write_subjects(text *out, const step *at)
{
    const char *previous = NULL;
    for (unsigned count = 0; at && count < SUBJECTS_PER_LINE; at = goal_above(at)) {
        const char *name = imp_step_name(at->def);
        if (name && (!previous || strcmp(name, previous) != 0)) {
            imp_text_printf(out, " %s ", name);
            previous = name;
            count++;
        }
    }
}

/* A line that does not fit in memory is left out; the agents must go on regardless. */
static void write_line(journal *self, notebook *book, const happening *what)
{
    text *words = &book->newer.words;
    line written = {
        .tick = book->tick, .now = self->observed->store.now, .subjects = words->bytes.count};
    write_subjects(words, what->step);
    write_subjects(words, what->rival);
    written.text = words->bytes.count;
    if (book->lines_in_tick < LINES_PER_TICK) {
        imp_narrate(words, what);
    } else {
        imp_text_printf(words, "and more, which is left out");
    }
    written.end = words->bytes.count;
    if (written.end > written.text && !words->failed &&
        VEC_PUSH(self->allocator, &book->newer.lines, written)) {
        book->lines_in_tick++;
    } else {
        words->bytes.count = written.subjects;
        words->failed = false;
    }
}

static void notice(observer *base, const happening *what)
{
    journal *self = CONTAINER_OF(base, journal, observer);
    notebook *book = find_notebook(self, id_of(what->agent));
    if (what->kind == AGENT_ENDING) {
        if (book) {
            imp_table_remove(&self->notebooks, imp_hash_number(book->agent), book);
            free_notebook(self, book);
        }
        return;
    }
    if (!book && self->keeps_all) {
        book = add_notebook(self, id_of(what->agent), true);
    }
    if (!book || !book->is_kept) {
        return;
    }
    if (book->tick != self->observed->tick_number) {
        begin_tick(book, self->observed->tick_number);
    }
    if (book->lines_in_tick <= LINES_PER_TICK) {
        write_line(self, book, what);
    }
}

journal *imp_journal_create(planner *observed, const impel_allocator *allocator)
{
    journal *self = imp_alloc(allocator, sizeof *self);
    if (self) {
        *self = (journal){.observer.notice = notice, .observed = observed, .allocator = allocator};
    }
    return self;
}

static void forget_all(journal *self)
{
    for (uint32_t row = 0; row < self->notebooks.capacity; row++) {
        if (self->notebooks.rows[row].item) {
            free_notebook(self, self->notebooks.rows[row].item);
        }
    }
    imp_table_free(&self->notebooks, self->allocator);
}

void imp_journal_destroy(journal *self)
{
    if (self) {
        forget_all(self);
        imp_free(self->allocator, self, sizeof *self);
    }
}

/* A journal that keeps nothing costs the agents nothing. */
static void update_observing(journal *self)
{
    bool is_needed = self->keeps_all || self->kept_count > 0;
    observer **link = &self->observed->observers;
    while (*link && *link != &self->observer) {
        link = &(*link)->next;
    }
    if (is_needed) {
        *link = &self->observer;
    } else if (*link) {
        *link = self->observer.next;
        self->observer.next = NULL;
        forget_all(self);
    }
}

static void set_kept(journal *self, notebook *book, bool keep)
{
    self->kept_count = self->kept_count - book->is_kept + keep;
    book->is_kept = keep;
}

bool imp_journal_keep(journal *self, uint64_t agent_id, bool keep)
{
    if (agent_id == 0) {
        self->keeps_all = keep;
        for (uint32_t row = 0; row < self->notebooks.capacity; row++) {
            if (self->notebooks.rows[row].item) {
                set_kept(self, self->notebooks.rows[row].item, keep);
            }
        }
    } else if (find_notebook(self, agent_id)) {
        set_kept(self, find_notebook(self, agent_id), keep);
    } else if (keep != self->keeps_all && !add_notebook(self, agent_id, keep)) {
        return false;
    }
    update_observing(self);
    return true;
}

static bool is_about(const page *held, const line *candidate, const char *goal)
{
    if (!goal) {
        return true;
    }
    size_t length = strlen(goal);
    const char *words = held->words.bytes.items;
    for (size_t at = candidate->subjects; at + length + 2 <= candidate->text; at++) {
        if (words[at] == ' ' && words[at + length + 1] == ' ' &&
            memcmp(words + at + 1, goal, length) == 0) {
            return true;
        }
    }
    return false;
}

/* Writes the page's latest tick that has a line about the goal. False if there is none. */
static bool write_latest(const journal *self, const page *held, const char *goal, text *out)
{
    size_t end = held->lines.count;
    while (end > 0 && !is_about(held, &held->lines.items[end - 1], goal)) {
        end--;
    }
    if (end == 0) {
        return false;
    }
    const line *last = &held->lines.items[end - 1];
    if (last->tick == self->observed->tick_number) {
        imp_text_printf(out, "Decided in this tick:\n");
    } else {
        imp_text_printf(out,
                        "Nothing was decided in this tick. The last decisions were in tick %" PRIu64
                        ", at ",
                        last->tick);
        imp_say_time(out, last->now);
        imp_text_printf(out, ":\n");
    }
    for (const line *each = held->lines.items; each <= last; each++) {
        if (each->tick == last->tick && is_about(held, each, goal)) {
            imp_text_printf(out, "  %.*s\n", (int)(each->end - each->text),
                            held->words.bytes.items + each->text);
        }
    }
    return true;
}

void imp_journal_write(const journal *self, const agent *explained, const char *goal, text *out)
{
    const notebook *book = self ? find_notebook(self, id_of(explained)) : NULL;
    if (book ? !book->is_kept : !self || !self->keeps_all) {
        imp_text_printf(out,
                        "The reasons for decisions are not being kept: see impel_keep_reasons.\n");
    } else if (!book || (!write_latest(self, &book->newer, goal, out) &&
                         !write_latest(self, &book->older, goal, out))) {
        imp_text_printf(out, "Nothing was decided in this tick.\n");
    }
}
