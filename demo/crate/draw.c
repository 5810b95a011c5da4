#include "crate/draw.h"

#include <stdio.h>
#include <string.h>

enum {
    SPACE = 8,
    CRATE_WIDTH = 50,
    CRATE_HEIGHT = 30,
    LIFT_HEIGHT = 14,
    FRONT_TREE_HEIGHT = 320,
    TEXT_SIZE = 96,
    COLOR_WOOD = 0xB98648,
    COLOR_PLANK = 0x7A5528
};

/* What an agent's tree says of it. */
typedef struct standing {
    const impel_node *joint_goal; /* or NULL */
    bool answers;
} standing;

static standing standing_of(const panel *tree)
{
    standing found = {0};
    for (size_t i = 0; tree->agent && i < tree->agent->node_count; i++) {
        const impel_node *node = tree->agent->nodes[i];
        found.joint_goal = node->team_size > 0 ? node : found.joint_goal;
        found.answers = found.answers || strcmp(node->name, "answer") == 0;
    }
    return found;
}

static bool is_suspended(standing now)
{
    return now.joint_goal && now.joint_goal->state == IMPEL_NODE_SUSPENDED;
}

static color color_of(standing now)
{
    return now.answers ? COLOR_RED : is_suspended(now) ? COLOR_AMBER : COLOR_GREEN;
}

static void describe(standing now, int role, char text[TEXT_SIZE])
{
    const char *partner = role_names[role == FRONT ? BACK : FRONT];
    const char *goal = now.joint_goal ? now.joint_goal->name : "no goal";
    bool is_done = now.joint_goal && now.joint_goal->state == IMPEL_NODE_WAITING;
    const char *why = now.answers         ? " suspended, to answer you"
                      : is_suspended(now) ? " suspended, along with "
                      : is_done           ? " done, waits for "
                                          : "";
    bool names_partner = *why && !now.answers;
    snprintf(text, TEXT_SIZE, "%s: %s%s%s", role_names[role], goal, why,
             names_partner ? partner : "");
}

/* By the middles of its two ends, so that it tilts if one is higher. */
static void draw_crate(const canvas *onto, vec2 left, vec2 right)
{
    for (int plank = -2; plank <= 2; plank++) {
        vec2 down = {0, (float)plank * CRATE_HEIGHT / 5};
        canvas_line(onto, vec2_add(left, down), vec2_add(right, down), 6.5F,
                    plank % 2 ? COLOR_PLANK : COLOR_WOOD);
    }
    vec2 half = {0, CRATE_HEIGHT * 0.4F};
    canvas_line(onto, vec2_sub(left, half), vec2_add(left, half), 6.5F, COLOR_WOOD);
    canvas_line(onto, vec2_sub(right, half), vec2_add(right, half), 6.5F, COLOR_WOOD);
}

static void draw_resting_crate(const canvas *onto, int x, float floor_y)
{
    vec2 middle = {(float)x, floor_y - CRATE_HEIGHT / 2.0F};
    vec2 half = {CRATE_WIDTH / 2.0F - 3, 0};
    draw_crate(onto, vec2_sub(middle, half), vec2_add(middle, half));
}

static vec2 grip_of(const porter *who)
{
    float reach = HALF_SPAN - CRATE_WIDTH / 2.0F + 3;
    float height = CRATE_HEIGHT / 2.0F + (float)who->lift * LIFT_HEIGHT / LIFT_TICKS;
    return vec2_add(who->at, (vec2){who->role == FRONT ? -reach : reach, -height});
}

/* `step` is how far apart the feet are. */
static void draw_figure(const canvas *onto, vec2 feet, float step, color ink)
{
    vec2 hip = {feet.x, feet.y - 17};
    canvas_line(onto, hip, (vec2){feet.x - step, feet.y - 2}, 5, ink);
    canvas_line(onto, hip, (vec2){feet.x + step, feet.y - 2}, 5, ink);
    canvas_line(onto, (vec2){hip.x, hip.y - 3}, (vec2){hip.x, hip.y - 15}, 14, ink);
    canvas_disc(onto, (vec2){hip.x, hip.y - 31}, 7.5F, ink);
}

static void draw_porter(const canvas *onto, const porter *who, color ink)
{
    float swing = fabsf(fmodf(who->at.x, 28) - 14) / 2;
    draw_figure(onto, who->at, who->is_walking ? swing : 4, ink);
    if (who->lift > 0) {
        canvas_line(onto, (vec2){who->at.x, who->at.y - 33}, grip_of(who), 4, ink);
    }
}

/* The bubble leans away to one side, so that those of a pair never overlap. */
static void draw_bubble(const font *letters, const canvas *onto, vec2 feet, bool leans_left,
                        color plate, const char *words)
{
    int width = font_measure(letters, words) + 2 * letters->width;
    int x = (int)clamp(leans_left ? feet.x + 24 - (float)width : feet.x - 24, 2,
                       (float)(onto->width - width));
    int y = (int)feet.y - 84;
    canvas_line(onto, (vec2){feet.x, feet.y - 66}, (vec2){feet.x, feet.y - 60}, 3, plate);
    draw_chip(letters, onto, x, y, plate, COLOR_PAGE, words);
}

static void draw_lane(const view *self, const screen *picture, const canvas *onto,
                      const yard *place, int lane)
{
    const font *letters = &picture->small_text;
    int first = lane * ROLE_COUNT;
    const porter *pair = &place->porters[first];
    int top = lane * LANE_HEIGHT;
    int floor_y = (int)pair->at.y;
    canvas_fill(onto, (rect){0, top, YARD_WIDTH, LANE_HEIGHT - 2},
                lane == self->lane ? COLOR_CARD : COLOR_FIELD);
    canvas_fill(onto, (rect){0, floor_y, YARD_WIDTH, 2}, COLOR_RULE);

    char text[TEXT_SIZE];
    snprintf(text, sizeof text, "Lane %d", lane + 1);
    font_draw(&picture->body_text, onto, 14, top + 10,
              lane == self->lane ? COLOR_TEXT : COLOR_FAINT, text);
    snprintf(text, sizeof text, "%d delivered", place->delivered[lane]);
    font_draw(letters, onto, YARD_WIDTH - 14 - font_measure(letters, text), top + 12, COLOR_FAINT,
              text);

    draw_resting_crate(onto, 40, (float)floor_y);
    draw_resting_crate(onto, 40, (float)(floor_y - CRATE_HEIGHT - 2));
    canvas_box(onto, vec2_of(695, floor_y - 16), vec2_of(70, 5), 2, COLOR_FAINT);
    canvas_disc(onto, vec2_of(675, floor_y - 7), 7, COLOR_RULE);
    canvas_disc(onto, vec2_of(715, floor_y - 7), 7, COLOR_RULE);
    for (int i = 0; i < place->delivered[lane] && i < 2; i++) {
        draw_resting_crate(onto, 695, (float)(floor_y - 19 - i * (CRATE_HEIGHT + 2)));
    }
    if (pair[FRONT].lift + pair[BACK].lift > 0) {
        draw_crate(onto, grip_of(&pair[BACK]), grip_of(&pair[FRONT]));
    } else {
        draw_resting_crate(onto, PILE_X, (float)floor_y);
    }

    for (int role = 0; role < ROLE_COUNT; role++) {
        standing now = standing_of(&self->trees[first + role]);
        draw_porter(onto, &pair[role], color_of(now));
        describe(now, role, text);
        font_draw(letters, onto, role == BACK ? 14 : YARD_WIDTH / 2, floor_y + 14, color_of(now),
                  text);
        if (*pair[role].words) {
            draw_bubble(letters, onto, pair[role].at, role == BACK, COLOR_TEXT, pair[role].words);
        }
    }
}

static void draw_player(const view *self, const screen *picture, const canvas *onto,
                        const yard *place)
{
    int listener = yard_listener(place);
    if (listener >= 0) {
        canvas_box(onto, vec2_add(place->porters[listener].at, (vec2){0, 2}), (vec2){30, 4}, 2,
                   COLOR_BLUE);
    }
    canvas_glow(onto, vec2_add(place->player, (vec2){0, -28}), 56, faded(COLOR_BLUE, 0.4F));
    draw_figure(onto, place->player, 4, COLOR_BLUE);
    if (self->calling_ticks > 0) {
        draw_bubble(&picture->small_text, onto, place->player, false, COLOR_BLUE, "Excuse me!");
    }
}

void view_draw(const view *self, const crew *porters)
{
    static const key_hint keys[] = {
        {"Arrows/WASD", "move"}, {"Space", "interrupt"}, {"Tab", "next lane"}, {"P", "pause"},
        {"N", "one tick"},       {"T", "slow time"},     {"Esc", "quit"}};
    const screen *picture = &porters->host->picture;
    screen_begin(picture, "CRATE", COLOR_AMBER, keys, SDL_arraysize(keys));
    font_draw(
        &picture->body_text, &picture->page, 136, 24, COLOR_FAINT,
        "One joint scene, staged four times. You are blue: interrupt a porter, and both pause.");

    canvas ground =
        canvas_part(&picture->page, (rect){GAP, HEADER_HEIGHT, YARD_WIDTH, YARD_HEIGHT});
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        draw_lane(self, picture, &ground, &porters->place, lane);
    }
    draw_player(self, picture, &ground, &porters->place);
    screen_banner(picture, &ground, shell_pace(porters->host));

    /* The front porter's tree is the deeper, since it starts the joint goals. */
    static const int heights[ROLE_COUNT] = {
        [FRONT] = FRONT_TREE_HEIGHT, [BACK] = YARD_HEIGHT - SPACE - FRONT_TREE_HEIGHT};
    rect side = {GAP + YARD_WIDTH + SPACE, HEADER_HEIGHT, 0, 0};
    side.width = SCREEN_WIDTH - GAP - side.x;
    for (int role = 0; role < ROLE_COUNT; role++) {
        char title[TEXT_SIZE];
        snprintf(title, sizeof title, "%s, of lane %d", role_names[role], self->lane + 1);
        side.height = heights[role];
        canvas card = canvas_part(&picture->page, side);
        panel_draw(&self->trees[self->lane * ROLE_COUNT + role], &card, &picture->small_text,
                   title);
        side.y += side.height + SPACE;
    }
}
