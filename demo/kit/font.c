/* Enlarging a bitmap makes steps. Joining its dots with a round pen makes smooth strokes. */
#include "kit/font.h"

#include "kit/glyphs.h"

#include <stdlib.h>
#include <string.h>

/* A diagonal stroke would only thicken a corner that two straight ones already turn. */
static bool is_stroke(int glyph, int column, int row, int right, int down)
{
    bool cuts_corner =
        right != 0 && down != 0 &&
        (glyph_has_dot(glyph, column + right, row) || glyph_has_dot(glyph, column, row + down));
    return (right != 0 || down != 0) && glyph_has_dot(glyph, column + right, row + down) &&
           !cuts_corner;
}

/* To the strokes that leave one dot, measured in dots. A lone dot is fatter, or it would hardly
 * show. */
static float distance_to_strokes(int glyph, int column, int row, vec2 point)
{
    vec2 dot = vec2_of(column, row);
    float least = INFINITY;
    for (int down = -1; down <= 1; down++) {
        for (int right = -1; right <= 1; right++) {
            if (is_stroke(glyph, column, row, right, down)) {
                vec2 to = vec2_of(column + right, row + down);
                least = fminf(least, distance_to_segment(point, dot, to));
            }
        }
    }
    return isinf(least) ? vec2_length(vec2_sub(point, dot)) - 0.3F : least;
}

static float distance_to_glyph(int glyph, vec2 point)
{
    float least = INFINITY;
    for (int row = (int)point.y - 1; row <= (int)point.y + 1; row++) {
        for (int column = (int)point.x - 1; column <= (int)point.x + 1; column++) {
            if (glyph_has_dot(glyph, column, row)) {
                least = fminf(least, distance_to_strokes(glyph, column, row, point));
            }
        }
    }
    return least;
}

font font_create(int width)
{
    /* Stems stay sharp if they fall on the middles of pixels, so the pitches are rounded to make
     * the outer columns, and the rows that letters stand between, do so. */
    vec2 pitch = {roundf((float)width * 2 / 3) / 4, roundf((float)width * 0.39F) / 2};
    float pen = (float)width * 0.07F + 0.5F;
    int margin = (int)pen;
    font self = {width, (int)ceilf(pitch.y * (GLYPH_ROWS - 1)) + 2 * margin + 1, NULL};
    self.coverage = calloc((size_t)self.width * (size_t)self.height, GLYPH_COUNT * sizeof(float));

    float *pixel = self.coverage;
    for (int glyph = 0; pixel && glyph < GLYPH_COUNT; glyph++) {
        for (int y = 0; y < self.height; y++) {
            for (int x = 0; x < self.width; x++) {
                vec2 point = {(float)(x - margin) / pitch.x, (float)(y - margin) / pitch.y};
                *pixel++ = pen - distance_to_glyph(glyph, point) * pitch.x;
            }
        }
    }
    return self;
}

void font_destroy(font *self)
{
    free(self->coverage);
    self->coverage = NULL;
}

int font_draw(const font *self, const canvas *onto, int x, int y, color ink, const char *text)
{
    for (; *text; text++, x += self->width) {
        int glyph = (unsigned char)*text - GLYPH_FIRST;
        if (glyph < 0 || glyph >= GLYPH_COUNT) {
            glyph = '?' - GLYPH_FIRST;
        }
        const float *pixel = &self->coverage[glyph * self->width * self->height];
        for (int row = 0; row < self->height; row++) {
            for (int column = 0; column < self->width; column++) {
                canvas_blend(onto, x + column, y + row, ink, *pixel++);
            }
        }
    }
    return x;
}

int font_measure(const font *self, const char *text)
{
    return (int)strlen(text) * self->width;
}
