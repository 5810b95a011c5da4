#include "view/records.h"

#include "view/json.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

/* Past this the atoms are forgotten, and those that come up again are written again. */
enum { MOST_ATOM_BYTES = 8 * 1024 * 1024 };

typedef struct atom {
    const char *name; /* its JSON */
    uint64_t number;
} atom;

static void *reallocate(void *user, void *block, size_t old_size, size_t new_size)
{
    records *self = user;
    impel_allocator system = imp_system_allocator();
    void *moved = system.reallocate(system.user, block, old_size, new_size);
    self->ran_out_of_memory |= !moved && new_size > 0;
    return moved;
}

void imp_records_init(records *self, FILE *file)
{
    *self = (records){.file = file, .allocator = {reallocate, self}};
    self->line = self->pattern = self->digits = self->quoted =
        (text){.allocator = &self->allocator};
    imp_arena_init(&self->atom_storage, &self->allocator);
}

static void forget_atoms(records *self)
{
    imp_table_free(&self->atoms, &self->allocator);
    imp_arena_free(&self->atom_storage);
    imp_arena_init(&self->atom_storage, &self->allocator);
    self->atom_bytes = 0;
}

void imp_records_free(records *self)
{
    forget_atoms(self);
    imp_text_free(&self->line);
    imp_text_free(&self->pattern);
    imp_text_free(&self->digits);
    imp_text_free(&self->quoted);
}

static void put(records *self, const char *bytes)
{
    self->size += fwrite(bytes, 1, strlen(bytes), self->file);
}

void imp_record_begin(records *self, const char *kind)
{
    imp_text_clear(&self->line);
    imp_text_printf(&self->line, "[\"%s\"", kind);
}

void imp_record_end(records *self)
{
    put(self, imp_text_string(&self->line));
    put(self, "]\n");
}

static void remember(records *self, const char *json, uint64_t number)
{
    if (self->atom_bytes > MOST_ATOM_BYTES) {
        forget_atoms(self);
    }
    atom *made = ARENA_NEW(&self->atom_storage, atom);
    const char *copy = imp_arena_string(&self->atom_storage, json);
    if (made && copy) {
        *made = (atom){copy, number};
        (void)imp_names_add(&self->atoms, &self->allocator, made);
        self->atom_bytes += sizeof *made + strlen(json);
    }
}

uint64_t imp_atom(records *self, const char *json)
{
    const atom *known = imp_names_find(&self->atoms, json);
    if (known) {
        return known->number;
    }
    put(self, "[\"=\",");
    put(self, json);
    put(self, "]\n");
    remember(self, json, ++self->atom_count);
    return self->atom_count;
}

/* Digits after a colon stay in the pattern: they are a line number, which does not vary. */
static void take_out_digits(records *self, const char *words, size_t length)
{
    imp_text_clear(&self->pattern);
    imp_text_clear(&self->digits);
    for (size_t start = 0, end = 0; start < length; start = end) {
        bool is_number = isdigit((unsigned char)words[start]);
        while (end < length && (bool)isdigit((unsigned char)words[end]) == is_number) {
            end++;
        }
        if (is_number && (start == 0 || words[start - 1] != ':')) {
            imp_text_append(&self->pattern, "0", 1);
            imp_text_append(&self->digits, " ", self->digits.bytes.count > 0);
            imp_text_append(&self->digits, words + start, end - start);
        } else {
            imp_text_append(&self->pattern, words + start, end - start);
        }
    }
}

void imp_record_phrase(records *self, const char *words, size_t length)
{
    take_out_digits(self, words, length);
    imp_text_clear(&self->quoted);
    imp_page_string(&self->quoted, imp_text_string(&self->pattern));
    imp_text_printf(&self->line, ",[%" PRIu64, imp_atom(self, imp_text_string(&self->quoted)));
    if (self->digits.bytes.count > 0) {
        imp_text_printf(&self->line, ",\"%s\"", imp_text_string(&self->digits));
    }
    imp_text_append(&self->line, "]", 1);
}
