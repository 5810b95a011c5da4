#include "chaser/draw.h"

#include <stdio.h>

enum { GRID_STEP = 40, FLASH_TICKS = 8, BANNER_TICKS = 90, COLOR_GRID = 0x19202E };

static color color_of(side whose)
{
    return whose == SIDE_PLAYER ? COLOR_BLUE : COLOR_RED;
}

static void draw_square(const canvas *onto, vec2 center, float size, color ink)
{
    canvas_box(onto, center, (vec2){size, size}, size / 6 + 0.5F, ink);
}

static void draw_health(const canvas *onto, const body *who, vec2 center, vec2 pip)
{
    for (int i = 0; i < FULL_HEALTH; i++) {
        float along = ((float)i - (FULL_HEALTH - 1) / 2.0F) * pip.x * 1.25F;
        canvas_box(onto, (vec2){center.x + along, center.y}, pip, pip.y / 4,
                   i < who->health ? color_of(who->side) : COLOR_RULE);
    }
}

static void draw_trail(const canvas *field, const body *who)
{
    /* Dots stay where they were dropped, instead of following the body. */
    const int spacing = who->side == SIDE_PLAYER ? 3 : 5;
    for (int i = who->age % spacing; who->health > 0 && i < TRAIL_TICKS; i += spacing) {
        float freshness = 1 - (float)i / TRAIL_TICKS;
        draw_square(field, who->trail[i], 2 + 3 * freshness,
                    faded(color_of(who->side), 0.55F * freshness));
    }
}

static void draw_body(const canvas *field, const body *who, vec2 looking_at)
{
    color ink = color_of(who->side);
    canvas_glow(field, who->at, BODY_SIZE * 2, faded(ink, 0.45F));
    if (is_shielded(who)) {
        draw_square(field, who->at, BODY_SIZE + 12, faded(COLOR_WHITE, 0.25F));
    }
    draw_square(field, who->at, BODY_SIZE, who->last_hit < FLASH_TICKS ? COLOR_WHITE : ink);

    vec2 gaze = vec2_add(who->at, vec2_resize(vec2_sub(looking_at, who->at), 4));
    canvas_box(field, (vec2){gaze.x - 4, gaze.y - 1}, (vec2){4, 7}, 2, COLOR_PAGE);
    canvas_box(field, (vec2){gaze.x + 4, gaze.y - 1}, (vec2){4, 7}, 2, COLOR_PAGE);
    draw_health(field, who, (vec2){who->at.x, who->at.y - BODY_SIZE - 2}, (vec2){5, 4});
}

static void draw_particles(const canvas *field, const game *play)
{
    for (const particle *spark = play->sparks; spark < play->sparks + MAX_SPARKS; spark++) {
        if (spark->ticks_left > 0) {
            color ink = faded(color_of(spark->side), (float)spark->ticks_left / SPARK_TICKS);
            canvas_line(field, spark->at, vec2_sub(spark->at, spark->velocity), 3, ink);
        }
    }
    for (const particle *shot = play->shots; shot < play->shots + MAX_SHOTS; shot++) {
        if (shot->ticks_left > 0) {
            color ink = shot->side == SIDE_PLAYER ? COLOR_BLUE : COLOR_AMBER;
            vec2 tail = vec2_resize(shot->velocity, -10);
            canvas_glow(field, shot->at, 20, faded(ink, 0.6F));
            canvas_line(field, shot->at, vec2_add(shot->at, vec2_scale(tail, 2.5F)), 3,
                        faded(ink, 0.35F));
            canvas_line(field, shot->at, vec2_add(shot->at, tail), 5, ink);
            canvas_line(field, shot->at, shot->at, 4, COLOR_WHITE);
        }
    }
}

static void draw_banner(const view *self, const canvas *field, const game *play)
{
    bool just_fell = play->deaths > 0 && play->player.age < BANNER_TICKS;
    const shell *host = self->host;
    screen_banner(&host->picture, field,
                  host->has_ended              ? "END OF THE REPLAY"
                  : self->is_rewinding         ? "REWINDING"
                  : just_fell && !host->paused ? "THEY GOT YOU"
                                               : shell_pace(host));
}

static void draw_field(const view *self, const canvas *field, const game *play)
{
    canvas_fill(field, (rect){0, 0, FIELD_WIDTH, FIELD_HEIGHT}, COLOR_FIELD);
    for (int at = GRID_STEP; at < FIELD_WIDTH; at += GRID_STEP) {
        canvas_fill(field, (rect){at, 0, 1, FIELD_HEIGHT}, COLOR_GRID);
        canvas_fill(field, (rect){0, at, FIELD_WIDTH, 1}, COLOR_GRID);
    }
    draw_trail(field, &play->player);
    for (int i = 0; i < play->chaser_count; i++) {
        draw_trail(field, &play->chasers[i]);
    }
    for (int i = 0; i < play->chaser_count; i++) {
        if (play->chasers[i].health > 0) {
            draw_body(field, &play->chasers[i], play->player.at);
        }
    }
    if (play->chasers[self->selected].health > 0) {
        draw_brackets(field, play->chasers[self->selected].at, BODY_SIZE * 0.75F);
    }
    const body *target = game_target(play);
    draw_body(field, &play->player, target ? target->at : play->player.at);
    draw_particles(field, play);
    draw_banner(self, field, play);
}

static int draw_count(const screen *picture, int x, const char *label, int count)
{
    char number[16];
    snprintf(number, sizeof number, "%d", count);
    x = font_draw(&picture->body_text, &picture->page, x, 24, COLOR_FAINT, label);
    return font_draw(&picture->large_text, &picture->page, x + 8, 14, COLOR_TEXT, number) + 24;
}

static void draw_frame(const screen *picture, const game *play, bool is_replay)
{
    enum { PLAYING_KEYS = 3 }; /* the first, which do nothing in a replay */
    static const key_hint keys[] = {
        {"Arrows/WASD", "move"}, {"Space", "shoot"}, {"C", "add chaser"}, {"Tab", "next chaser"},
        {"P", "pause"},          {"N", "one tick"},  {"T", "slow time"},  {"Esc", "quit"}};
    size_t skipped = is_replay ? PLAYING_KEYS : 0;
    screen_begin(picture, "CHASER", COLOR_RED, keys + skipped, SDL_arraysize(keys) - skipped);

    draw_health(&picture->page, &play->player, vec2_of(GAP + FIELD_WIDTH - 60, 31),
                vec2_of(20, 12));
    draw_count(picture, draw_count(picture, 230, "score", play->score), "best", play->best_score);
    font_draw(&picture->body_text, &picture->page, 2 * GAP + FIELD_WIDTH + 18, 24, COLOR_FAINT,
              is_replay          ? "A replay: the agents are thinking it all again."
              : IMPEL_WITH_LIBUV ? "Each red square runs chaser.abl. Edit it as you play."
                                 : "Each red square is an Impel agent, written in ABL.");
}

/* The row below the picture has no room for these. */
static void draw_time_keys(const screen *picture, const canvas *field)
{
    static const key_hint keys[] = {{"R", "rewind"}, {"F5", "save"}, {"F9", "load"}};
    screen_keys(&picture->small_text, field, 12, FIELD_HEIGHT - 30, keys, SDL_arraysize(keys));
}

void view_draw(view *self, const game *play)
{
    const screen *picture = &self->host->picture;
    draw_frame(picture, play, self->host->given.replay != NULL);

    rect area = {GAP, HEADER_HEIGHT, FIELD_WIDTH, FIELD_HEIGHT};
    canvas field = canvas_part(&picture->page, area);
    draw_field(self, &field, play);
    if (!self->host->given.replay) {
        draw_time_keys(picture, &field);
    }
    news_draw(&self->latest, picture, &field);

    area.x += FIELD_WIDTH + GAP;
    area.width = SCREEN_WIDTH - GAP - area.x;
    canvas beside = canvas_part(&picture->page, area);
    char title[48];
    snprintf(title, sizeof title, "Chaser %d of %d", self->selected + 1, play->chaser_count);
    panel_draw(&self->inspector, &beside, &picture->body_text, title);
}
