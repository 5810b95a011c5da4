/* What the parts of a save share as they write and read: values, objects and memories.
 *
 * A save holds logical state by name, so that it opens under an edited program. Nothing in one is
 * trusted. Both a save that cannot be written and one that cannot be read leave by the pool's jump,
 * as running out of memory does, with words in `problem`. */
#ifndef IMPEL_ARCHIVE_ARCHIVE_H
#define IMPEL_ARCHIVE_ARCHIVE_H

#include "archive/document.h"
#include "vm/image.h"

/* Saving changes nothing in the store, and takes nothing from its pool. */
typedef struct saver {
    document_writer *out;
    store *store;
    const catalog *catalog;
    const slots *images; /* of the loaded programs */
    arena *scratch;      /* jumps when memory runs out */
    text *problem;
    const char *subject;           /* for a problem: the entity that is being saved */
    struct saved_objects *objects; /* NULL at first */
} saver;

_Noreturn void imp_refuse_save(saver *self, const char *format, ...) PRINTF_LIKE(2, 3);

/* A map of the cells, by type and name. */
void imp_save_cells(saver *self, const char *key, const shape *layout, const cell *cells);

/* A String, a WME or any other object; NULL is null. */
void imp_save_object(saver *self, const char *key, const object *saved);

/* Tagged values, as frame/input.h describes them. */
void imp_save_tagged(saver *self, const char *key, const string *tagged);

/* Its WMEs in order, with the time that each has left. */
void imp_save_memory(saver *self, const char *key, const memory *saved);

/* Last of all, in the whole: every object that has been referred to. */
void imp_save_objects(saver *self);

/* How what a save refers to outside itself is found. Zero is null. */
typedef struct outside {
    uint64_t (*agent)(void *user, uint64_t saved);
    uint64_t (*handle)(void *user, uint64_t saved);
    void *user;
} outside;

typedef struct loader {
    const datum *whole;
    store *store;
    const catalog *catalog;
    const slots *images;
    arena *scratch; /* jumps when memory runs out */
    text *problem;
    outside outside;
    /* The store is empty and takes the save's time and serials. Otherwise agents are being added to
     * a world that has its own. */
    bool replaces_world;
    const image *image;             /* of the agent that is being restored, or NULL */
    struct loaded_objects *objects; /* NULL at first */
} loader;

/* The words follow "the save is damaged: ". */
_Noreturn void imp_reject_save(loader *self, const char *format, ...) PRINTF_LIKE(2, 3);

/* These reject a value of another kind, or out of range. One that is missing or null, as all are if
 * `map` is NULL, is zero, false or NULL. With a NULL key, `map` is the value itself. */
bool imp_load_flag(loader *self, const datum *map, const char *key);
int64_t imp_load_integer(loader *self, const datum *map, const char *key, int64_t least,
                         int64_t most);
uint64_t imp_load_bits(loader *self, const datum *map, const char *key);
const datum *imp_load_datum(loader *self, const datum *map, const char *key, datum_kind kind);

/* This rejects one that is missing too. */
const char *imp_load_name(loader *self, const datum *map, const char *key);

/* Far enough from the end of the range that counting on from it, or adding two, is safe. */
#define LARGEST_SAVED (INT64_MAX / 4)

static inline int64_t load_count(loader *self, const datum *map, const char *key)
{
    return imp_load_integer(self, map, key, 0, LARGEST_SAVED);
}

/* First of all: makes every object. A WME whose type is gone is null wherever it was. */
void imp_load_objects(loader *self);

/* Writes those of the cells that the map has under the same type and name, each of which is then a
 * value that its type allows. `found`, unless it is NULL, gets a flag for each slot. */
void imp_load_cells(loader *self, const datum *map, const shape *layout, cell *cells, bool *found);

/* These give NULL for null, and for a missing value. */
string *imp_load_string(loader *self, const datum *value);
wme *imp_load_wme(loader *self, const datum *value);
string *imp_load_tagged(loader *self, const datum *value);

/* Adds to the memory. */
void imp_load_memory(loader *self, const datum *saved, memory *into);

/* Calls `visit` for each WME that imp_load_objects has made. */
void imp_visit_loaded_wmes(loader *self, void (*visit)(wme *each, void *user), void *user);

#endif
