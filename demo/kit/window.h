/* Shows a canvas, reads the keys and keeps time. After a failure, SDL_GetError says why. */
#ifndef KIT_WINDOW_H
#define KIT_WINDOW_H

#include "kit/canvas.h"

#include <SDL.h>

typedef struct window {
    SDL_Window *frame;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    bool closed;
    bool tapped[SDL_NUM_SCANCODES];
    uint32_t next_frame; /* in SDL's milliseconds */
} window;

/* False if there is no display. */
bool window_open(window *self, const char *title, int width, int height);
void window_close(window *self);

/* Takes the next press of a key. False if there is none. */
bool window_next_press(window *self, SDL_KeyboardEvent *press);

/* Whether a key is down, or has been since this was last asked, so that no tap is too short. */
bool window_take_key(window *self, SDL_Scancode key);

void window_show(window *self, const canvas *picture);

/* Sleeps until the next frame, and returns how many are due: more than one if drawing is slow. */
int window_wait(window *self, uint32_t frame_ms);

/* Needs no window. */
bool save_bmp(const canvas *picture, const char *path);

#endif
