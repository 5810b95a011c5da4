#include "kit/screen.h"

bool screen_create(screen *self)
{
    *self = (screen){canvas_create(SCREEN_WIDTH, SCREEN_HEIGHT), font_create(7), font_create(9),
                     font_create(18)};
    return self->page.pixels && self->small_text.coverage && self->body_text.coverage &&
           self->large_text.coverage;
}

void screen_destroy(screen *self)
{
    font_destroy(&self->large_text);
    font_destroy(&self->body_text);
    font_destroy(&self->small_text);
    canvas_destroy(&self->page);
}

void screen_begin(const screen *self, const char *title, color ink, const key_hint *keys,
                  size_t key_count)
{
    const canvas *page = &self->page;
    canvas_fill(page, (rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT}, COLOR_PAGE);
    font_draw(&self->large_text, page, GAP, 14, ink, title);
    screen_keys(&self->body_text, page, GAP, SCREEN_HEIGHT - 36, keys, key_count);
}

void screen_keys(const font *letters, const canvas *onto, int x, int y, const key_hint *keys,
                 size_t key_count)
{
    for (size_t i = 0; i < key_count; i++) {
        x = draw_chip(letters, onto, x, y, COLOR_RULE, COLOR_TEXT, keys[i].key);
        x = font_draw(letters, onto, x + 8, y + 4, COLOR_FAINT, keys[i].effect) + 32;
    }
}

canvas screen_card(const screen *self, rect area)
{
    canvas_fill(&self->page, area, COLOR_CARD);
    return canvas_part(&self->page, area);
}

void screen_banner(const screen *self, const canvas *area, const char *text)
{
    int x = (area->width - font_measure(&self->large_text, text)) / 2;
    font_draw(&self->large_text, area, x, 24, faded(COLOR_TEXT, 0.85F), text);
}

int draw_chip(const font *letters, const canvas *onto, int x, int y, color plate, color ink,
              const char *text)
{
    int padding = letters->width - 2;
    int width = font_measure(letters, text) + 2 * padding;
    vec2 size = vec2_of(width, letters->height + 6);
    canvas_box(onto, vec2_add(vec2_of(x, y), vec2_scale(size, 0.5F)), size, 5, plate);
    font_draw(letters, onto, x + padding, y + 4, ink, text);
    return x + width;
}

void draw_brackets(const canvas *onto, vec2 center, float reach)
{
    float arm = reach * 0.4F;
    for (int corner = 0; corner < 4; corner++) {
        vec2 out = vec2_of(corner % 2 ? 1 : -1, corner / 2 ? 1 : -1);
        vec2 tip = vec2_add(center, vec2_scale(out, reach));
        canvas_line(onto, tip, (vec2){tip.x - arm * out.x, tip.y}, 1.5F, COLOR_TEXT);
        canvas_line(onto, tip, (vec2){tip.x, tip.y - arm * out.y}, 1.5F, COLOR_TEXT);
    }
}
