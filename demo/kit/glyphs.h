/* A bitmap font of printable ASCII. Capitals fill seven rows, and tails the two below. */
#ifndef KIT_GLYPHS_H
#define KIT_GLYPHS_H

#include <stdbool.h>

enum { GLYPH_FIRST = ' ', GLYPH_COUNT = 95, GLYPH_COLUMNS = 5, GLYPH_ROWS = 9 };

/* `glyph` counts from GLYPH_FIRST. There are no dots outside the grid. */
bool glyph_has_dot(int glyph, int column, int row);

#endif
