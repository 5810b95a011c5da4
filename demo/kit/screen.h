/* The picture that a demo draws, with its fonts and what all demos put on it. */
#ifndef KIT_SCREEN_H
#define KIT_SCREEN_H

#include "kit/font.h"

#include <stddef.h>

enum { SCREEN_WIDTH = 1232, SCREEN_HEIGHT = 704, GAP = 16, HEADER_HEIGHT = 56, BODY_BOTTOM = 656 };

typedef struct screen {
    canvas page;
    font small_text, body_text, large_text;
} screen;

typedef struct key_hint {
    const char *key, *effect;
} key_hint;

/* False if memory ran out; the screen must be destroyed even then. */
bool screen_create(screen *self);
void screen_destroy(screen *self);

/* Clears the page, and writes the title above and the keys below. */
void screen_begin(const screen *self, const char *title, color ink, const key_hint *keys,
                  size_t key_count);

/* A row of keys, from its top left corner. */
void screen_keys(const font *letters, const canvas *onto, int x, int y, const key_hint *keys,
                 size_t key_count);

/* An area of the page, filled with the color of a card. */
canvas screen_card(const screen *self, rect area);

/* Large words across the top of an area. */
void screen_banner(const screen *self, const canvas *area, const char *text);

/* Words on a rounded plate, from its top left corner. Returns the x at which the plate ends. */
int draw_chip(const font *letters, const canvas *onto, int x, int y, color plate, color ink,
              const char *text);

/* Four corners around what is selected. */
void draw_brackets(const canvas *onto, vec2 center, float reach);

#endif
