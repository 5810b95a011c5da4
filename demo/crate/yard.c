#include "crate/yard.h"

#include <stddef.h>
#include <string.h>

enum { FLOOR_Y = 112, PLAYER_STRIDE = 3, PLAYER_MARGIN = 14 };

static vec2 place_of(const porter *who, int x)
{
    return vec2_of(x + (who->role == FRONT ? HALF_SPAN : -HALF_SPAN),
                   who->lane * LANE_HEIGHT + FLOOR_Y);
}

void yard_start(yard *self)
{
    *self = (yard){.player = {CART_X, LANE_HEIGHT * 2}};
    for (int i = 0; i < PORTER_COUNT; i++) {
        porter *who = &self->porters[i];
        *who = (porter){.lane = i / ROLE_COUNT, .role = i % ROLE_COUNT};
        who->at = place_of(who, PILE_X + who->lane * 110 + (who->role == FRONT ? 60 : 0));
    }
}

bool yard_send(porter *who, const char *place)
{
    bool is_pile = strcmp(place, "pile") == 0;
    who->goal = place_of(who, is_pile ? PILE_X : CART_X);
    who->is_walking = is_pile || strcmp(place, "cart") == 0;
    return who->is_walking;
}

static void update_porter(porter *who)
{
    who->has_arrived =
        who->is_walking && vec2_approach(&who->at, who->goal, who->lift > 0 ? 0.75F : 2.0F);
    who->is_walking = who->is_walking && !who->has_arrived;
    who->lift = (int)clamp((float)(who->lift + who->heave), 0, LIFT_TICKS);
}

static void update_lane(yard *self, int lane)
{
    porter *pair = self->porters + (ptrdiff_t)lane * ROLE_COUNT;
    bool was_held = pair[FRONT].lift + pair[BACK].lift > 0;
    update_porter(&pair[FRONT]);
    update_porter(&pair[BACK]);
    if (pair[FRONT].lift + pair[BACK].lift > 0) {
        float slip = fabsf(pair[FRONT].at.x - pair[BACK].at.x - 2 * HALF_SPAN);
        self->worst_slip = fmaxf(self->worst_slip, slip);
    } else if (was_held && pair[FRONT].at.x > CART_X) {
        self->delivered[lane]++;
    }
}

void yard_update(yard *self, vec2 heading)
{
    vec2 to = vec2_add(self->player, vec2_resize(heading, PLAYER_STRIDE));
    self->player = (vec2){clamp(to.x, PLAYER_MARGIN, YARD_WIDTH - PLAYER_MARGIN),
                          clamp(to.y, 3 * PLAYER_MARGIN, YARD_HEIGHT - 2)};
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        update_lane(self, lane);
    }
}

int yard_listener(const yard *self)
{
    int listener = -1;
    float nearest = EARSHOT;
    for (int i = 0; i < PORTER_COUNT; i++) {
        float away = vec2_length(vec2_sub(self->porters[i].at, self->player));
        if (away < nearest) {
            nearest = away;
            listener = i;
        }
    }
    return listener;
}
