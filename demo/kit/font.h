/* Text of a fixed pitch, at any size. */
#ifndef KIT_FONT_H
#define KIT_FONT_H

#include "kit/canvas.h"

typedef struct font {
    int width, height; /* of a character, with the space around it */
    float *coverage;   /* of each pixel of each glyph; NULL if memory ran out */
} font;

font font_create(int width);
void font_destroy(font *self);

/* Draws from the top left corner, and returns the x at which the text ends. A byte that is not
 * printable ASCII shows as a question mark. */
int font_draw(const font *self, const canvas *onto, int x, int y, color ink, const char *text);

int font_measure(const font *self, const char *text);

#endif
