#include "chaser/game.h"

#include "kit/random.h"

#include <string.h>

enum {
    PLAYER_SPEED = 4,
    CHASER_SPEED = 2,
    PLAYER_SHOT_SPEED = 10,
    CHASER_SHOT_SPEED = 5,
    SHOT_TICKS = 200,
    RELOAD_TICKS = 16,
    SHIELD_TICKS = 100,
    GRACE_TICKS = 40,
    HEAL_TICKS = 150,
    POINTS_PER_CHASER = 2, /* each time that the player scores this many, one more joins in */
    LONG_AGO = 10000
};

static vec2 random_direction(game *self, float length)
{
    vec2 direction;
    direction.x = random_between(&self->random, -1, 1);
    direction.y = random_between(&self->random, -1, 1);
    return vec2_resize(direction, length);
}

static vec2 within_field(vec2 at)
{
    float half = BODY_SIZE / 2.0F;
    return (vec2){clamp(at.x, half, FIELD_WIDTH - half), clamp(at.y, half, FIELD_HEIGHT - half)};
}

static void appear(body *who, side whose, vec2 at)
{
    *who = (body){.side = whose, .at = at, .health = FULL_HEALTH, .last_hit = LONG_AGO};
    for (int i = 0; i < TRAIL_TICKS; i++) {
        who->trail[i] = at;
    }
}

/* Near the corner that is farthest from the player. */
static void chaser_appears(game *self, body *chaser)
{
    vec2 at;
    at.x = random_between(&self->random, 40, 200);
    at.y = random_between(&self->random, 40, 140);
    at.x = self->player.at.x < FIELD_WIDTH / 2.0F ? FIELD_WIDTH - at.x : at.x;
    at.y = self->player.at.y < FIELD_HEIGHT / 2.0F ? FIELD_HEIGHT - at.y : at.y;
    appear(chaser, SIDE_CHASERS, at);
}

void game_add_chaser(game *self)
{
    if (self->chaser_count < MAX_CHASERS) {
        chaser_appears(self, &self->chasers[self->chaser_count++]);
    }
}

void game_start(game *self, uint64_t seed)
{
    *self = (game){.random = seed};
    appear(&self->player, SIDE_PLAYER, vec2_of(FIELD_WIDTH * 2 / 3, FIELD_HEIGHT * 2 / 3));
    game_add_chaser(self);
}

bool is_shielded(const body *target)
{
    return target->age < SHIELD_TICKS ||
           (target->side == SIDE_PLAYER && target->last_hit < GRACE_TICKS);
}

void game_steer(body *chaser, vec2 heading)
{
    chaser->velocity = vec2_resize(heading, CHASER_SPEED);
}

/* If none is free, the one with the least time left makes way. */
static void emit(particle *pool, int count, particle fresh)
{
    particle *oldest = pool;
    for (int i = 1; i < count && oldest->ticks_left > 0; i++) {
        oldest = pool[i].ticks_left < oldest->ticks_left ? &pool[i] : oldest;
    }
    *oldest = fresh;
}

static void burst(game *self, const body *source, int count)
{
    for (int i = 0; i < count; i++) {
        vec2 velocity = random_direction(self, random_between(&self->random, 1, 4));
        emit(self->sparks, MAX_SPARKS, (particle){source->side, source->at, velocity, SPARK_TICKS});
    }
}

void game_shoot(game *self, const body *shooter, vec2 target)
{
    float speed = shooter->side == SIDE_PLAYER ? PLAYER_SHOT_SPEED : CHASER_SHOT_SPEED;
    vec2 aim = vec2_sub(target, shooter->at);
    vec2 velocity = vec2_length(aim) > 0 ? vec2_resize(aim, speed) : random_direction(self, speed);
    emit(self->shots, MAX_SHOTS, (particle){shooter->side, shooter->at, velocity, SHOT_TICKS});
    self->shots_by[shooter->side]++;
}

const body *game_target(const game *self)
{
    const body *nearest = NULL;
    float least = INFINITY;
    for (int i = 0; i < self->chaser_count; i++) {
        float distance = vec2_length(vec2_sub(self->chasers[i].at, self->player.at));
        if (self->chasers[i].health > 0 && distance < least) {
            nearest = &self->chasers[i];
            least = distance;
        }
    }
    return nearest;
}

static void control_player(game *self, controls input)
{
    self->player.velocity = vec2_resize(input.heading, PLAYER_SPEED);
    const body *target = game_target(self);
    if (self->reload > 0) {
        self->reload--;
    } else if (input.shoot && target) {
        game_shoot(self, &self->player, target->at);
        self->reload = RELOAD_TICKS;
    }
}

static void move_body(body *who, vec2 to)
{
    memmove(who->trail + 1, who->trail, sizeof who->trail - sizeof *who->trail);
    who->trail[0] = who->at;
    who->at = within_field(to);
    who->age += who->age < LONG_AGO;
    who->last_hit += who->last_hit < LONG_AGO;
}

static void update_body(body *who)
{
    move_body(who, vec2_add(who->at, who->velocity));
    if (who->health > 0 && who->health < FULL_HEALTH && who->last_hit % HEAL_TICKS == 0) {
        who->health++;
    }
}

static void make_way(game *self, body *chaser, const body *other)
{
    vec2 away = vec2_sub(chaser->at, other->at);
    float overlap = BODY_SIZE + 8 - vec2_length(away);
    if (other != chaser && other->health > 0 && overlap > 0) {
        vec2 direction = vec2_length(away) > 0 ? away : random_direction(self, 1);
        chaser->at = within_field(vec2_add(chaser->at, vec2_resize(direction, overlap / 2)));
    }
}

static void update_chaser(game *self, body *chaser)
{
    update_body(chaser);
    if (chaser->health > 0) {
        make_way(self, chaser, &self->player);
        for (int i = 0; i < self->chaser_count; i++) {
            make_way(self, chaser, &self->chasers[i]);
        }
    } else if (chaser->last_hit >= RESPAWN_TICKS) {
        chaser_appears(self, chaser);
    }
}

static void chaser_falls(game *self, body *chaser)
{
    chaser->velocity = (vec2){0, 0};
    self->score++;
    self->best_score = self->score > self->best_score ? self->score : self->best_score;
    if (self->score % POINTS_PER_CHASER == 0) {
        game_add_chaser(self);
    }
}

/* The player starts again at once, across the field, against half as many chasers. */
static void player_falls(game *self)
{
    self->score = 0;
    self->deaths++;
    self->chaser_count = (self->chaser_count + 1) / 2;
    vec2 at = {self->player.at.x < FIELD_WIDTH / 2.0F ? FIELD_WIDTH - 100 : 100,
               self->player.at.y < FIELD_HEIGHT / 2.0F ? FIELD_HEIGHT - 100 : 100};
    appear(&self->player, SIDE_PLAYER, at);
}

/* Ends the shot if it touches the target. */
static bool lands(particle *shot, const body *target)
{
    vec2 apart = vec2_sub(shot->at, target->at);
    bool touching = fmaxf(fabsf(apart.x), fabsf(apart.y)) < BODY_SIZE / 2.0F + 2;
    if (!touching || shot->ticks_left == 0 || shot->side == target->side || target->health == 0) {
        return false;
    }
    shot->ticks_left = 0;
    return true;
}

static void hurt(game *self, body *target, int health_left)
{
    target->last_hit = 0;
    target->health = health_left;
    burst(self, target, health_left > 0 ? 10 : 60);
}

static void hit_if_touching(game *self, particle *shot, body *target)
{
    if (!lands(shot, target) || is_shielded(target)) {
        return;
    }
    self->hits_by[shot->side]++;
    hurt(self, target, target->health - 1);
    if (target->health == 0 && target->side == SIDE_PLAYER) {
        player_falls(self);
    } else if (target->health == 0) {
        chaser_falls(self, target);
    }
}

static void fly(particle *pool, int count)
{
    for (int i = 0; i < count; i++) {
        if (pool[i].ticks_left > 0) {
            pool[i].at = vec2_add(pool[i].at, pool[i].velocity);
            pool[i].ticks_left--;
        }
    }
}

void game_update(game *self, controls input)
{
    self->tick++;
    control_player(self, input);
    update_body(&self->player);
    for (int i = 0; i < self->chaser_count; i++) {
        update_chaser(self, &self->chasers[i]);
    }
    fly(self->sparks, MAX_SPARKS);
    fly(self->shots, MAX_SHOTS);
    for (particle *shot = self->shots; shot < self->shots + MAX_SHOTS; shot++) {
        hit_if_touching(self, shot, &self->player);
        for (int i = 0; i < self->chaser_count; i++) {
            hit_if_touching(self, shot, &self->chasers[i]);
        }
    }
}

void game_animate(game *self)
{
    self->tick++;
    move_body(&self->player, self->player.at);
    for (int i = 0; i < self->chaser_count; i++) {
        move_body(&self->chasers[i], self->chasers[i].at);
    }
    fly(self->sparks, MAX_SPARKS);
    fly(self->shots, MAX_SHOTS);
    for (particle *shot = self->shots; shot < self->shots + MAX_SHOTS; shot++) {
        lands(shot, &self->player);
        for (int i = 0; i < self->chaser_count; i++) {
            lands(shot, &self->chasers[i]);
        }
    }
}

void game_show_body(game *self, body *who, vec2 at, int health)
{
    if (who->health == 0 && health > 0) {
        appear(who, who == &self->player ? SIDE_PLAYER : SIDE_CHASERS, within_field(at));
    }
    who->at = within_field(at);
    if (health < who->health) {
        hurt(self, who, health);
    }
    who->health = health;
}
