/* Points and directions, in pixels. Only operations that round alike everywhere are used. */
#ifndef KIT_VEC2_H
#define KIT_VEC2_H

#include <math.h>
#include <stdbool.h>

typedef struct vec2 {
    float x, y;
} vec2;

static inline vec2 vec2_of(int x, int y)
{
    return (vec2){(float)x, (float)y};
}

static inline vec2 vec2_add(vec2 a, vec2 b)
{
    return (vec2){a.x + b.x, a.y + b.y};
}

static inline vec2 vec2_sub(vec2 a, vec2 b)
{
    return (vec2){a.x - b.x, a.y - b.y};
}

static inline vec2 vec2_scale(vec2 v, float factor)
{
    return (vec2){v.x * factor, v.y * factor};
}

static inline float vec2_dot(vec2 a, vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline float vec2_length(vec2 v)
{
    return sqrtf(vec2_dot(v, v));
}

/* The same direction at another length. Zero stays zero. */
static inline vec2 vec2_resize(vec2 v, float length)
{
    float old = vec2_length(v);
    return old > 0 ? vec2_scale(v, length / old) : v;
}

/* Moves a point at most that far. Returns whether it has arrived. */
static inline bool vec2_approach(vec2 *point, vec2 goal, float stride)
{
    vec2 way = vec2_sub(goal, *point);
    bool arrives = vec2_length(way) <= stride;
    *point = arrives ? goal : vec2_add(*point, vec2_resize(way, stride));
    return arrives;
}

static inline float clamp(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}

static inline float distance_to_segment(vec2 point, vec2 from, vec2 to)
{
    vec2 along = vec2_sub(to, from);
    vec2 offset = vec2_sub(point, from);
    float squared = vec2_dot(along, along);
    float part = squared > 0 ? clamp(vec2_dot(offset, along) / squared, 0, 1) : 0;
    return vec2_length(vec2_sub(offset, vec2_scale(along, part)));
}

#endif
