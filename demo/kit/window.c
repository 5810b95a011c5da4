#include "kit/window.h"

#include <errno.h>
#include <string.h>

enum { MOST_FRAMES_TO_CATCH_UP = 5 };

/* With no display SDL still starts, on a driver whose windows nobody sees. */
static bool start_video(void)
{
    static const char *const unseen[] = {"offscreen", "dummy", "evdev"};
#ifdef __linux__
    /* Trying Wayland where it cannot be makes its library print an error of its own. */
    if (!SDL_getenv("XDG_RUNTIME_DIR") && !SDL_getenv("WAYLAND_DISPLAY")) {
        SDL_SetHint("SDL_VIDEODRIVER", "x11,kmsdrm");
    }
#endif
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    for (size_t i = 0; i < SDL_arraysize(unseen); i++) {
        if (SDL_strcasecmp(SDL_GetCurrentVideoDriver(), unseen[i]) == 0) {
            SDL_SetError("SDL has only its %s driver", unseen[i]);
            return false;
        }
    }
    return true;
}

static float scale_to_fit(int width, int height)
{
    SDL_Rect screen;
    if (SDL_GetDisplayUsableBounds(0, &screen) != 0) {
        return 1;
    }
    return fminf(1, fminf((float)screen.w / (float)width, (float)screen.h / (float)height));
}

static bool create_frame(window *self, const char *title, int width, int height)
{
    vec2 size = vec2_scale(vec2_of(width, height), scale_to_fit(width, height));
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    self->frame = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                   (int)size.x, (int)size.y, SDL_WINDOW_RESIZABLE);
    self->renderer = self->frame ? SDL_CreateRenderer(self->frame, -1, 0) : NULL;
    if (!self->renderer) {
        return false;
    }
    SDL_RenderSetLogicalSize(self->renderer, width, height);
    self->texture = SDL_CreateTexture(self->renderer, SDL_PIXELFORMAT_RGB888,
                                      SDL_TEXTUREACCESS_STREAMING, width, height);
    return self->texture != NULL;
}

bool window_open(window *self, const char *title, int width, int height)
{
    *self = (window){0};
    if (!start_video() || !create_frame(self, title, width, height)) {
        char reason[256];
        SDL_strlcpy(reason, SDL_GetError(), sizeof reason);
        window_close(self);
        SDL_SetError("%s", reason);
        return false;
    }
    SDL_StopTextInput(); /* or an input method may take the letter keys */
    self->next_frame = SDL_GetTicks();
    return true;
}

void window_close(window *self)
{
    if (self->renderer) {
        SDL_DestroyRenderer(self->renderer);
    }
    if (self->frame) {
        SDL_DestroyWindow(self->frame);
    }
    SDL_Quit();
}

bool window_next_press(window *self, SDL_KeyboardEvent *press)
{
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_QUIT) {
            self->closed = true;
        } else if (event.type == SDL_KEYDOWN) {
            self->tapped[event.key.keysym.scancode] = true;
            *press = event.key;
            return true;
        }
    }
    return false;
}

bool window_take_key(window *self, SDL_Scancode key)
{
    bool down = self->tapped[key] || SDL_GetKeyboardState(NULL)[key];
    self->tapped[key] = false;
    return down;
}

static int bytes_in_row(const canvas *picture)
{
    return picture->pitch * (int)sizeof *picture->pixels;
}

void window_show(window *self, const canvas *picture)
{
    SDL_UpdateTexture(self->texture, NULL, picture->pixels, bytes_in_row(picture));
    SDL_RenderClear(self->renderer);
    SDL_RenderCopy(self->renderer, self->texture, NULL, NULL);
    SDL_RenderPresent(self->renderer);
}

int window_wait(window *self, uint32_t frame_ms)
{
    int32_t late = (int32_t)(SDL_GetTicks() - self->next_frame);
    if (late < 0) {
        SDL_Delay((uint32_t)-late);
    }
    uint32_t due = 1 + (late > 0 ? (uint32_t)late / frame_ms : 0);
    self->next_frame += due * frame_ms;
    return due < MOST_FRAMES_TO_CATCH_UP ? (int)due : MOST_FRAMES_TO_CATCH_UP;
}

bool save_bmp(const canvas *picture, const char *path)
{
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormatFrom(picture->pixels, picture->width, picture->height, 32,
                                           bytes_in_row(picture), SDL_PIXELFORMAT_RGB888);
    errno = 0;
    bool saved = surface && SDL_SaveBMP(surface, path) == 0;
    if (!saved && errno != 0) {
        SDL_SetError("%s", strerror(errno));
    }
    SDL_FreeSurface(surface);
    return saved;
}
