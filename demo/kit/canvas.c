#include "kit/canvas.h"

#include <stdlib.h>

color faded(color base, float opacity)
{
    return (base & 0xFFFFFF) | (uint32_t)(255 * (1 - clamp(opacity, 0, 1))) << 24;
}

canvas canvas_create(int width, int height)
{
    return (canvas){calloc((size_t)width * (size_t)height, sizeof(uint32_t)), width, height, width};
}

void canvas_destroy(canvas *self)
{
    free(self->pixels);
    self->pixels = NULL;
}

static uint32_t *pixel_at(const canvas *self, int x, int y)
{
    return &self->pixels[y * self->pitch + x];
}

canvas canvas_part(const canvas *self, rect area)
{
    return (canvas){pixel_at(self, area.x, area.y), area.width, area.height, self->pitch};
}

void canvas_blend(const canvas *self, int x, int y, color ink, float coverage)
{
    if (coverage <= 0 || x < 0 || y < 0 || x >= self->width || y >= self->height) {
        return;
    }
    uint32_t *pixel = pixel_at(self, x, y);
    uint32_t weight = (uint32_t)(clamp(coverage, 0, 1) * (float)(255 - (ink >> 24)));
    uint32_t mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t over = ink >> shift & 0xFF;
        uint32_t under = *pixel >> shift & 0xFF;
        mixed |= (over * weight + under * (255 - weight) + 127) / 255 << shift;
    }
    *pixel = mixed;
}

typedef struct bounds {
    int left, top, right, bottom;
} bounds;

/* The pixels of the canvas that a shape between these corners can touch. */
static bounds bounds_of(const canvas *self, vec2 a, vec2 b, float margin)
{
    return (bounds){(int)clamp(floorf(fminf(a.x, b.x) - margin), 0, (float)self->width),
                    (int)clamp(floorf(fminf(a.y, b.y) - margin), 0, (float)self->height),
                    (int)clamp(ceilf(fmaxf(a.x, b.x) + margin), 0, (float)self->width),
                    (int)clamp(ceilf(fmaxf(a.y, b.y) + margin), 0, (float)self->height)};
}

static vec2 middle_of(int x, int y)
{
    return (vec2){(float)x + 0.5F, (float)y + 0.5F};
}

void canvas_fill(const canvas *self, rect area, color ink)
{
    bounds in = bounds_of(self, vec2_of(area.x, area.y),
                          vec2_of(area.x + area.width, area.y + area.height), 0);
    for (int y = in.top; y < in.bottom; y++) {
        for (int x = in.left; x < in.right; x++) {
            if (ink >> 24) {
                canvas_blend(self, x, y, ink, 1);
            } else {
                *pixel_at(self, x, y) = ink;
            }
        }
    }
}

void canvas_box(const canvas *self, vec2 center, vec2 size, float corner, color ink)
{
    vec2 half = vec2_scale(size, 0.5F);
    bounds in = bounds_of(self, vec2_sub(center, half), vec2_add(center, half), 1);
    for (int y = in.top; y < in.bottom; y++) {
        for (int x = in.left; x < in.right; x++) {
            vec2 offset = vec2_sub(middle_of(x, y), center);
            vec2 beyond = {clamp(fabsf(offset.x) - half.x + corner, 0, INFINITY),
                           clamp(fabsf(offset.y) - half.y + corner, 0, INFINITY)};
            canvas_blend(self, x, y, ink, corner + 0.5F - vec2_length(beyond));
        }
    }
}

void canvas_line(const canvas *self, vec2 from, vec2 to, float width, color ink)
{
    float reach = width / 2 + 0.5F;
    bounds in = bounds_of(self, from, to, reach);
    for (int y = in.top; y < in.bottom; y++) {
        for (int x = in.left; x < in.right; x++) {
            canvas_blend(self, x, y, ink, reach - distance_to_segment(middle_of(x, y), from, to));
        }
    }
}

void canvas_disc(const canvas *self, vec2 center, float radius, color ink)
{
    canvas_line(self, center, center, 2 * radius, ink);
}

void canvas_glow(const canvas *self, vec2 center, float radius, color ink)
{
    bounds in = bounds_of(self, center, center, radius);
    for (int y = in.top; y < in.bottom; y++) {
        for (int x = in.left; x < in.right; x++) {
            float nearness = 1 - vec2_length(vec2_sub(middle_of(x, y), center)) / radius;
            canvas_blend(self, x, y, ink, nearness * fabsf(nearness));
        }
    }
}
