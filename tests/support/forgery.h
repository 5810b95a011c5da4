/* Takes a save apart, changes it, and puts it together with a right checksum. It knows the
 * container from its description alone, and none of the library's code. */
#ifndef IMPEL_TESTS_FORGERY_H
#define IMPEL_TESTS_FORGERY_H

#include <impel/impel.h>

/* Each kind of value, by the byte that begins it. */
typedef enum piece_kind {
    PIECE_END,
    PIECE_NULL,
    PIECE_FALSE,
    PIECE_TRUE,
    PIECE_INTEGER,
    PIECE_BITS,
    PIECE_REAL,
    PIECE_TEXT,
    PIECE_WORD,
    PIECE_LIST,
    PIECE_MAP
} piece_kind;

typedef struct span {
    const char *bytes;
    size_t length;
} span;

typedef struct piece {
    piece_kind kind;
    span key; /* its bytes are NULL in a list */
    uint64_t number;
    span words;
    size_t depth;
} piece;

/* The pieces lie in the order of the save: a map or a list, and then all that is deeper. */
typedef struct forgery {
    piece *pieces;
    size_t count;
    const char *header;
    char *bytes;
    size_t size;
} forgery;

bool same_span(span a, span b);

/* A number below the limit. */
size_t draw(uint64_t *random, size_t limit);

/* The save must outlast it. It has no pieces if the container is damaged. */
forgery take_apart(const impel_bytes *save);
void discard_forgery(forgery *self);

/* The first piece with that key from `from` on, or from the start for NULL; NULL if there is none.
 */
piece *find_piece(forgery *self, const piece *from, const char *key);

/* Makes one change, of a kind that is likely to leave the save nearly right. */
void mutate(forgery *self, uint64_t *random);

/* Adds a piece of another save, in a place like its own. The donor's save must outlast it. */
void borrow(forgery *self, const forgery *donor, uint64_t *random);

/* Gives any bytes the length and the checksum that a save of them would have. */
void seal(char *bytes, size_t size);

/* Leaves the save in `bytes` and `size`. */
void put_together(forgery *self);

#endif
