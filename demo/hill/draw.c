#include "hill/draw.h"

#include "kit/random.h"

#include <stdio.h>

enum {
    SPACE = 8,
    CARD_MARGIN = 14,
    COMMAND_HEIGHT = 192,
    RADIO_HEIGHT = 136,
    NAME_COLUMN = 96,
    PENNANT_WIDTH = 150,
    PENNANT_HEIGHT = 22,
    TRACER_TICKS = 7,
    MOST_TRACERS = 150, /* or a large battle would be all lines */
    COLOR_SLOPE = 0x8A7A50,
    COLOR_TREE = 0x1E4634,
    COLOR_CYAN = 0x5CDDE8,
    COLOR_ORANGE = 0xFF8A3D,
    COLOR_ASH = 0x566078
};

static const color duty_colors[DUTY_COUNT] = {
    [WAITING] = COLOR_FAINT,  [ADVANCING] = COLOR_BLUE,    [SEEKING] = COLOR_WHITE,
    [FIRING] = COLOR_AMBER,   [CHARGING] = COLOR_CYAN,     [RETREATING] = COLOR_VIOLET,
    [GUARDING] = COLOR_GREEN, [OTHER_DUTY] = COLOR_ORANGE, [FALLEN] = COLOR_ASH};

static void write_centered(const font *letters, const canvas *onto, vec2 at, color ink,
                           const char *text)
{
    font_draw(letters, onto, (int)at.x - font_measure(letters, text) / 2, (int)at.y, ink, text);
}

static void draw_ground(const screen *picture, const canvas *field, bool is_taken)
{
    canvas_fill(field, (rect){0, 0, FIELD_WIDTH, FIELD_HEIGHT}, COLOR_FIELD);
    vec2 top = landmarks[SUMMIT].at;
    for (int radius = HILL_RADIUS + 24; radius > 30; radius -= 24) {
        canvas_disc(field, top, (float)radius, faded(COLOR_SLOPE, 0.11F));
    }
    uint64_t scatter = 3;
    for (int i = 0; i < 16; i++) {
        vec2 offset = {(float)(i % 4 * 26 - 39), (float)(i - i % 4) * 5.5F - 33};
        offset.x += random_between(&scatter, -9, 9);
        offset.y += random_between(&scatter, -7, 7);
        canvas_disc(field, vec2_add(landmarks[WOODS].at, offset), 16, faded(COLOR_TREE, 0.6F));
        vec2 wall = i % 3 ? (vec2){20, 5} : (vec2){5, 20};
        canvas_box(field, vec2_add(landmarks[RUINS].at, offset), wall, 1, faded(COLOR_RULE, 0.8F));
    }
    for (int i = 0; i < LANDMARK_COUNT; i++) {
        vec2 below = {0, i == SUMMIT ? HILL_RADIUS + 30 : SQUAD_RADIUS + 18};
        write_centered(&picture->small_text, field, vec2_add(landmarks[i].at, below), COLOR_ASH,
                       landmarks[i].name);
    }
    vec2 pole = vec2_add(top, (vec2){75, -60});
    canvas_line(field, pole, (vec2){pole.x, pole.y - 30}, 2, COLOR_TEXT);
    canvas_box(field, (vec2){pole.x + 10, pole.y - 24}, (vec2){18, 12}, 1,
               is_taken ? COLOR_GREEN : COLOR_RED);
}

static void draw_tracer(const canvas *field, const battle *fight, const fighter *who, color ink)
{
    uint64_t age = fight->tick - who->shot_tick;
    if (who->shot_tick > 0 && age < TRACER_TICKS) {
        vec2 step = vec2_scale(vec2_sub(who->aim, who->at), 1.0F / TRACER_TICKS);
        vec2 tail = vec2_add(who->at, vec2_scale(step, (float)age));
        canvas_line(field, tail, vec2_add(tail, step), 1.3F, faded(ink, 0.8F));
    }
}

static void draw_fighter(const canvas *field, const fighter *who, float radius, color ink)
{
    if (who->health > 0) {
        canvas_disc(field, who->at, radius, ink);
        return;
    }
    for (int side = -1; side <= 1; side += 2) {
        vec2 arm = vec2_scale(vec2_of(side, 1), radius * 0.6F);
        canvas_line(field, vec2_sub(who->at, arm), vec2_add(who->at, arm), radius / 3,
                    faded(ink, 0.55F));
    }
}

static void draw_fighters(const canvas *field, const army *troops)
{
    const battle *fight = &troops->fight;
    float radius = clamp(28 / sqrtf((float)fight->soldier_count), 0.6F, 6);
    int one_in = 1 + fight->soldier_count / MOST_TRACERS;
    for (int i = 0; i < fight->defender_count; i++) {
        draw_fighter(field, &fight->defenders[i].body, radius, COLOR_RED);
        if (i % one_in == 0) {
            draw_tracer(field, fight, &fight->defenders[i].body, COLOR_RED);
        }
    }
    for (int i = OFFICER_COUNT; i < troops->mind_count; i++) {
        const mind *who = &troops->minds[i];
        draw_fighter(field, &who->unit->body, radius, duty_colors[who->state]);
        if (i % one_in == 0) {
            draw_tracer(field, fight, &who->unit->body, COLOR_AMBER);
        }
    }
}

/* Moves a pennant up until it is clear of those that are placed. */
static vec2 clear_of(vec2 at, const vec2 *placed, int count)
{
    for (int pass = 0; pass < count; pass++) {
        for (const vec2 *other = placed; other < placed + count; other++) {
            if (fabsf(at.x - other->x) < PENNANT_WIDTH && fabsf(at.y - other->y) < PENNANT_HEIGHT) {
                at.y = other->y - PENNANT_HEIGHT;
            }
        }
    }
    return at;
}

/* Over each squad is its sergeant's state. */
static void draw_pennants(const screen *picture, const canvas *field, const army *troops)
{
    const font *letters = &picture->small_text;
    vec2 placed[SQUAD_COUNT] = {0};
    for (int s = 0; s < SQUAD_COUNT; s++) {
        const char *state = troops->told.officers[s].states[0];
        char text[LINE_SIZE];
        snprintf(text, sizeof text, "%s: %s", officer_names[s], state ? state : "");
        vec2 above = vec2_add(troops->fight.squads[s].center, (vec2){0, -SQUAD_RADIUS - 32});
        placed[s] = clear_of(above, placed, s);
        draw_chip(letters, field, (int)placed[s].x - font_measure(letters, text) / 2,
                  (int)placed[s].y, faded(COLOR_RULE, 0.75F), COLOR_TEXT, text);
    }
}

static void draw_field(const screen *picture, const canvas *field, const army *troops,
                       const mind *selected)
{
    draw_ground(picture, field, troops->fight.is_taken);
    for (int s = 0; s < SQUAD_COUNT; s++) {
        const squad *each = &troops->fight.squads[s];
        if (each->draws_fire) {
            canvas_glow(field, each->center, 2.2F * SQUAD_RADIUS, faded(COLOR_ORANGE, 0.45F));
        }
    }
    draw_fighters(field, troops);
    draw_pennants(picture, field, troops);
    if (selected->unit) {
        draw_brackets(field, selected->unit->body.at, 11);
    }
    screen_banner(picture, field, shell_pace(troops->host));
}

static void draw_career(const screen *picture, const canvas *card, int y, const career *past)
{
    const font *letters = &picture->small_text;
    int x = NAME_COLUMN;
    for (int i = STATES_KEPT - 1; i > 0; i--) {
        if (past->states[i]) {
            x = font_draw(letters, card, x, y + 4, COLOR_FAINT, past->states[i]);
            x = font_draw(letters, card, x, y + 4, COLOR_ASH, " > ");
        }
    }
    if (past->states[0]) {
        x = draw_chip(letters, card, x, y, COLOR_TEXT, COLOR_PAGE, past->states[0]);
        font_draw(letters, card, x, y + 4, COLOR_AMBER, past->cause);
    }
}

/* This is also the key to the colors on the field. */
static void draw_tally(const screen *picture, const canvas *card, int y, const int *tally)
{
    int x = NAME_COLUMN;
    for (int d = 0; d < DUTY_COUNT; d++) {
        if (tally[d] > 0) {
            char text[LINE_SIZE];
            snprintf(text, sizeof text, "%d %s", tally[d], duty_names[d]);
            fighter sample = {.at = vec2_of(x + 5, y + 6), .health = d != FALLEN};
            draw_fighter(card, &sample, 5, duty_colors[d]);
            x = font_draw(&picture->small_text, card, x + 16, y, duty_colors[d], text) + 20;
        }
    }
}

static void draw_command(const screen *picture, const canvas *card, const story *told)
{
    font_draw(&picture->body_text, card, CARD_MARGIN, 12, COLOR_TEXT, officer_names[CAPTAIN]);
    draw_career(picture, card, 10, &told->officers[CAPTAIN]);
    for (int s = 0; s < SQUAD_COUNT; s++) {
        int y = 38 + 51 * s;
        canvas_fill(card, (rect){CARD_MARGIN, y, card->width - 2 * CARD_MARGIN, 1}, COLOR_RULE);
        font_draw(&picture->body_text, card, CARD_MARGIN, y + 8, COLOR_TEXT, officer_names[s]);
        draw_career(picture, card, y + 6, &told->officers[s]);
        draw_tally(picture, card, y + 32, told->tally[s]);
    }
}

static void draw_radio(const screen *picture, const canvas *card, const story *told)
{
    const font *letters = &picture->small_text;
    for (int i = 0; i < told->line_count; i++) {
        const radio_line *line = &told->radio[i];
        int y = 12 + 20 * i;
        font_draw(letters, card, CARD_MARGIN, y, COLOR_BLUE, officer_names[line->speaker]);
        font_draw(letters, card, CARD_MARGIN + 8 * letters->width, y,
                  i + 1 == told->line_count ? COLOR_TEXT : COLOR_FAINT, line->text);
    }
}

static void name_mind(const army *troops, const mind *who, char name[LINE_SIZE])
{
    if (who->unit) {
        snprintf(name, LINE_SIZE, "Soldier %td, of %s", who->unit - troops->fight.soldiers + 1,
                 officer_names[who->unit->squad]);
    } else {
        snprintf(name, LINE_SIZE, "%s%s", who->officer == CAPTAIN ? "" : "Sergeant ",
                 officer_names[who->officer]);
    }
}

void draw_battle(const army *troops, const panel *inspector, const mind *selected)
{
    static const key_hint keys[] = {
        {"0", "captain"},  {"1 2 3", "sergeants"}, {"Tab", "next soldier"}, {"P", "pause"},
        {"N", "one tick"}, {"T", "slow time"},     {"Esc", "quit"}};
    const screen *picture = &troops->host->picture;
    screen_begin(picture, "TAKE THE HILL", COLOR_GREEN, keys, SDL_arraysize(keys));
    font_draw(&picture->body_text, &picture->page, 280, 24, COLOR_FAINT,
              "A captain, three sergeants and their soldiers: each is an agent, with a chart.");

    canvas field = screen_card(picture, (rect){GAP, HEADER_HEIGHT, FIELD_WIDTH, FIELD_HEIGHT});
    draw_field(picture, &field, troops, selected);
    canvas command = screen_card(
        picture, (rect){GAP, BODY_BOTTOM - COMMAND_HEIGHT, FIELD_WIDTH, COMMAND_HEIGHT});
    draw_command(picture, &command, &troops->told);

    rect side = {GAP + FIELD_WIDTH + SPACE, BODY_BOTTOM - RADIO_HEIGHT, 0, RADIO_HEIGHT};
    side.width = SCREEN_WIDTH - GAP - side.x;
    canvas radio = screen_card(picture, side);
    draw_radio(picture, &radio, &troops->told);

    char name[LINE_SIZE];
    name_mind(troops, selected, name);
    canvas tree = screen_card(
        picture, (rect){side.x, HEADER_HEIGHT, side.width, side.y - SPACE - HEADER_HEIGHT});
    panel_draw(inspector, &tree, &picture->small_text, name);
}
