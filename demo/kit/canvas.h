/* Smooth shapes, drawn into memory, so that a picture needs no display. */
#ifndef KIT_CANVAS_H
#define KIT_CANVAS_H

#include "kit/vec2.h"

#include <stdbool.h>
#include <stdint.h>

/* 0xRRGGBB. The byte above those is the transparency. */
typedef uint32_t color;

enum {
    COLOR_PAGE = 0x0B0E14,
    COLOR_FIELD = 0x10151F,
    COLOR_CARD = 0x141925,
    COLOR_RULE = 0x2A3245,
    COLOR_FAINT = 0x8490A8,
    COLOR_TEXT = 0xE4E9F2,
    COLOR_WHITE = 0xFFFFFF,
    COLOR_BLUE = 0x3D9BFF,
    COLOR_RED = 0xFF4552,
    COLOR_GREEN = 0x5FE096,
    COLOR_AMBER = 0xFFC45C,
    COLOR_VIOLET = 0xB9A0FF
};

typedef struct rect {
    int x, y, width, height;
} rect;

typedef struct canvas {
    uint32_t *pixels; /* 0xRRGGBB, row by row */
    int width, height;
    int pitch; /* pixels from one row to the next */
} canvas;

/* The same color, from invisible at 0 to solid at 1. */
color faded(color base, float opacity);

/* The pixels are NULL if memory ran out. */
canvas canvas_create(int width, int height);
void canvas_destroy(canvas *self);

/* An area that lies within the canvas, as a canvas with its own origin and edges. */
canvas canvas_part(const canvas *self, rect area);

void canvas_blend(const canvas *self, int x, int y, color ink, float coverage);
void canvas_fill(const canvas *self, rect area, color ink);
void canvas_box(const canvas *self, vec2 center, vec2 size, float corner, color ink);
void canvas_line(const canvas *self, vec2 from, vec2 to, float width, color ink);
void canvas_disc(const canvas *self, vec2 center, float radius, color ink);

/* A disc that fades to nothing at its edge. */
void canvas_glow(const canvas *self, vec2 center, float radius, color ink);

#endif
