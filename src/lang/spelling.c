#include "lang/spelling.h"

enum {
    SHORT_NAME = 3, /* must begin alike: `sin` is no slip for `min` */
    LONGEST_NAME = 64,
    MOST_EDITS = 4
};

static int fold_case(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static bool same_letter(char a, char b)
{
    return fold_case(a) == fold_case(b);
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* The insertions, deletions, replacements and swaps of neighbours that turn one into the other.
 * It stops counting above `most`. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length,
                            size_t most)
{
    uint8_t rows[3][LONGEST_NAME + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        uint8_t *row = rows[i % 3];
        const uint8_t *above = rows[(i + 2) % 3];
        const uint8_t *two_above = rows[(i + 1) % 3];
        size_t fewest = SIZE_MAX;
        for (size_t j = 0; j <= b_length; j++) {
            size_t edits = i + j;
            if (i > 0 && j > 0) {
                size_t replacing = (size_t)above[j - 1] + !same_letter(a[i - 1], b[j - 1]);
                edits = least(replacing, least(above[j], row[j - 1]) + 1);
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                edits = least(edits, (size_t)two_above[j - 2] + 1);
            }
            row[j] = (uint8_t)edits;
            fewest = least(fewest, edits);
        }
        if (fewest > most) {
            return fewest;
        }
    }
    return rows[a_length % 3][b_length];
}

/* On a tie the longer name wins, as letters are more often left out than added. */
static bool is_nearer(const guess *self, const char *name, size_t distance)
{
    if (!self->nearest || distance != self->distance) {
        return !self->nearest || distance < self->distance;
    }
    size_t length = strlen(name);
    size_t nearest_length = strlen(self->nearest);
    return length != nearest_length ? length > nearest_length : strcmp(name, self->nearest) < 0;
}

void imp_guess_name(guess *self, const char *name)
{
    size_t written_length = strlen(self->written);
    size_t length = strlen(name);
    size_t longer = written_length > length ? written_length : length;
    if (longer > LONGEST_NAME || same_name(self->written, name) ||
        (longer <= SHORT_NAME && !same_letter(*self->written, *name))) {
        return;
    }
    size_t most = least(longer / 3, self->nearest ? self->distance : MOST_EDITS);
    size_t distance = edit_distance(self->written, written_length, name, length, most);
    if (distance <= most && is_nearer(self, name, distance)) {
        self->nearest = name;
        self->distance = distance;
    }
}

void imp_guess_among(guess *self, const table *names)
{
    for (uint32_t i = 0; i < names->capacity; i++) {
        const char *const *name = names->rows[i].item;
        if (name) {
            imp_guess_name(self, *name);
        }
    }
}

const char *imp_did_you_mean(arena *scratch, const guess *self)
{
    return self->nearest ? imp_format(scratch, "; did you mean '%s'?", self->nearest) : "";
}
