/* The page's data: one JSON array a line, which page/trace.js reads back.
 *
 *   ["=", VALUE]                      the next atom: a value that later lines name by its number
 *   ["t", TICKS, MICROSECONDS, LEAP]  the next tick, by how far it is from the last; and, if the
 *                                     game did so between them, "rolled back" or the like
 *   ["+", PARENT, ATOM, CELL...]      the next thing appears; the atom describes it
 *   ["~", THING, INDEX, CELL, ...]    some of its cells change
 *   ["-", THING]                      it is gone
 *   ["s", THING, ATOM...]             more sources of an agent: patches
 *   ["r", THING, ATOM...]             its sources from now on, after a reload
 *   ["d", THING, ATOM, PHRASE]        an agent's decision
 *   ["w", THING, PHRASE...]           an agent's explanation, by lines; 0 is an unchanged one
 *   ["end", SUMMARY]
 *
 * Atoms and things are numbered from one. A thing is an agent, a shared memory, a WME or a node of
 * a tree. A cell is a JSON value, or [ATOM]. A phrase is [ATOM, "12 7"]: a text with a 0 in place
 * of each run of digits, and those runs, so that lines which differ only in numbers share an atom.
 */
#ifndef IMPEL_VIEW_RECORDS_H
#define IMPEL_VIEW_RECORDS_H

#include "base/arena.h"
#include "base/table.h"
#include "base/text.h"

#include <stdio.h>

/* It points at itself, so it cannot be moved once it is initialised. */
typedef struct records {
    FILE *file;
    uint64_t size; /* in bytes, so far */
    /* All who write the page allocate from this, and leave it to one check of the flag after it. */
    impel_allocator allocator;
    bool ran_out_of_memory;

    text line; /* the record that is being written */

    table atoms; /* the recent ones */
    arena atom_storage;
    size_t atom_bytes;
    uint64_t atom_count;
    text pattern, digits, quoted;
} records;

void imp_records_init(records *self, FILE *file);
void imp_records_free(records *self);

/* Between these two, append each item to `line`, after a comma. Atoms may be made meanwhile. */
void imp_record_begin(records *self, const char *kind);
void imp_record_end(records *self);

/* The number of the atom with that JSON, which is written if it is new. */
uint64_t imp_atom(records *self, const char *json);

void imp_record_phrase(records *self, const char *words, size_t length);

#endif
