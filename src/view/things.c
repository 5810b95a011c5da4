#include "view/things.h"

#include <inttypes.h>
#include <string.h>

/* A cell that is longer than any number is a String, and worth an atom. */
enum { LONGEST_PLAIN_CELL = 28 };

typedef struct thing {
    uint64_t parent, serial;
    text description, cells;
    uint64_t hash, number, fingerprint;
    bool is_shown;
} thing;

void imp_things_init(things *self, records *out)
{
    text empty = {.allocator = &out->allocator};
    *self = (things){.out = out, .description = empty, .cells = empty};
}

static void discard(things *self, thing *gone)
{
    imp_table_remove(&self->by_identity, gone->hash, gone);
    imp_text_free(&gone->description);
    imp_text_free(&gone->cells);
    imp_free(&self->out->allocator, gone, sizeof *gone);
}

void imp_things_free(things *self)
{
    for (size_t i = 0; i < self->living.count; i++) {
        discard(self, self->living.items[i]);
    }
    VEC_FREE(&self->out->allocator, &self->living);
    imp_table_free(&self->by_identity, &self->out->allocator);
    imp_text_free(&self->description);
    imp_text_free(&self->cells);
}

static bool is_same_text(const text *a, const text *b)
{
    return strcmp(imp_text_string(a), imp_text_string(b)) == 0;
}

static bool is_same_thing(const void *item, const void *key)
{
    const thing *a = item;
    const thing *b = key;
    return a->parent == b->parent && a->serial == b->serial &&
           is_same_text(&a->description, &b->description);
}

static bool is_unchanged(const void *item, const void *key)
{
    const thing *a = item;
    const thing *b = key;
    return a->parent == b->parent && a->serial == b->serial && a->fingerprint == b->fingerprint;
}

static void copy_text(text *to, const text *from)
{
    imp_text_clear(to);
    imp_text_append(to, imp_text_string(from), from->bytes.count);
}

/* Ends the line at `*at` in place, and moves on to the next. NULL past the last. */
static const char *take_line(char **at)
{
    char *line = *at;
    char *end = line ? strchr(line, '\n') : NULL;
    if (!end) {
        return NULL;
    }
    *end = '\0';
    *at = end + 1;
    return line;
}

static char *first_line(text *lines)
{
    return lines->bytes.count > 0 ? lines->bytes.items : NULL;
}

static void put_cell(records *out, const char *cell)
{
    if (strlen(cell) > LONGEST_PLAIN_CELL) {
        imp_text_printf(&out->line, ",[%" PRIu64 "]", imp_atom(out, cell));
    } else {
        imp_text_printf(&out->line, ",%s", cell);
    }
}

static void write_arrival(things *self, thing *arrived)
{
    records *out = self->out;
    imp_record_begin(out, "+");
    imp_text_printf(&out->line, ",%" PRIu64 ",%" PRIu64, arrived->parent,
                    imp_atom(out, imp_text_string(&arrived->description)));
    copy_text(&arrived->cells, &self->cells);
    char *rest = first_line(&self->cells);
    for (const char *cell; (cell = take_line(&rest));) {
        put_cell(out, cell);
    }
    imp_record_end(out);
}

static void write_changes(things *self, thing *changed)
{
    records *out = self->out;
    imp_record_begin(out, "~");
    imp_text_printf(&out->line, ",%" PRIu64, changed->number);
    text before = changed->cells;
    changed->cells = (text){.allocator = &out->allocator};
    copy_text(&changed->cells, &self->cells);
    char *old_rest = first_line(&before);
    char *rest = first_line(&self->cells);
    const char *cell;
    for (size_t index = 0; (cell = take_line(&rest)); index++) {
        const char *old = take_line(&old_rest);
        if (!old || strcmp(old, cell) != 0) {
            imp_text_printf(&out->line, ",%zu", index);
            put_cell(out, cell);
        }
    }
    imp_record_end(out);
    imp_text_free(&before);
}

static thing *add(things *self, const thing *wanted)
{
    const impel_allocator *allocator = &self->out->allocator;
    thing *added = imp_alloc(allocator, sizeof *added);
    if (!added || !VEC_PUSH(allocator, &self->living, added)) {
        imp_free(allocator, added, sizeof *added);
        return NULL;
    }
    *added = *wanted;
    added->number = ++self->count;
    added->description = added->cells = (text){.allocator = allocator};
    copy_text(&added->description, &wanted->description);
    (void)imp_table_add(&self->by_identity, allocator, added->hash, added);
    write_arrival(self, added);
    return added;
}

static thing about_to_show(const things *self, uint64_t parent, uint64_t serial)
{
    return (thing){.parent = parent,
                   .serial = serial,
                   .description = self->description,
                   .fingerprint = self->fingerprint,
                   .hash = imp_hash_number(imp_hash_number(parent) + serial)};
}

bool imp_things_show_unchanged(things *self, uint64_t parent, uint64_t serial)
{
    thing wanted = about_to_show(self, parent, serial);
    thing *shown = imp_table_find(&self->by_identity, wanted.hash, is_unchanged, &wanted);
    if (shown) {
        shown->is_shown = true;
        self->fingerprint = 0;
    }
    return shown != NULL;
}

uint64_t imp_things_show(things *self, uint64_t parent, uint64_t serial)
{
    thing wanted = about_to_show(self, parent, serial);
    thing *shown = imp_table_find(&self->by_identity, wanted.hash, is_same_thing, &wanted);
    if (!shown) {
        shown = add(self, &wanted);
    } else if (!is_same_text(&shown->cells, &self->cells)) {
        write_changes(self, shown);
    }
    imp_text_clear(&self->description);
    imp_text_clear(&self->cells);
    self->fingerprint = 0;
    if (!shown) {
        return 0;
    }
    shown->is_shown = true;
    shown->fingerprint = wanted.fingerprint;
    return shown->number;
}

void imp_things_end_tick(things *self)
{
    size_t kept = 0;
    for (size_t i = 0; i < self->living.count; i++) {
        thing *each = self->living.items[i];
        if (each->is_shown) {
            each->is_shown = false;
            self->living.items[kept++] = each;
        } else {
            imp_record_begin(self->out, "-");
            imp_text_printf(&self->out->line, ",%" PRIu64, each->number);
            imp_record_end(self->out);
            discard(self, each);
        }
    }
    self->living.count = kept;
}
