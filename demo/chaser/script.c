#include "chaser/script.h"

#include "kit/random.h"

enum { BORDER = 60, CLOSE_ENOUGH = 4, TICKS_BETWEEN_SHOTS = 45 };

script script_start(const game *play, uint64_t seed)
{
    return (script){.random = ~seed, .goal = play->player.at};
}

static float key_toward(float distance)
{
    return distance > CLOSE_ENOUGH ? 1.0F : distance < -CLOSE_ENOUGH ? -1.0F : 0.0F;
}

controls script_play(script *self, const game *play)
{
    vec2 way = vec2_sub(self->goal, play->player.at);
    controls input = {.heading = {key_toward(way.x), key_toward(way.y)}};
    if (vec2_length(input.heading) == 0 && self->rest-- == 0) {
        self->goal.x = random_between(&self->random, BORDER, FIELD_WIDTH - BORDER);
        self->goal.y = random_between(&self->random, BORDER, FIELD_HEIGHT - BORDER);
        self->rest = (int)random_between(&self->random, 0, 40);
    }

    /* It spares the chaser, allowing for a shot still in flight, so that a run shows the unbroken
     * rhythm of one agent. */
    const body *target = game_target(play);
    input.shoot = target && target->health > 2 && play->tick % TICKS_BETWEEN_SHOTS == 0;
    return input;
}
