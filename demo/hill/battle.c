#include "hill/battle.h"

#include "kit/random.h"
#include "kit/shell.h"

#include <stdlib.h>
#include <string.h>

enum {
    FULL_HEALTH = 3,
    RANGE = 310,
    CLOSE_RANGE = 130,
    GARRISON_RADIUS = 52,
    PERIMETER_RADIUS = 72,
    GLANCES = 8, /* that a defender takes before a shot */
    TICKS_BETWEEN_SHOTS = 90,
    PINNED_TICKS = 60
};

const landmark landmarks[LANDMARK_COUNT] = {[WOODS] = {"woods", {345, 78}},
                                            [RUINS] = {"ruins", {385, 325}},
                                            [SUMMIT] = {"summit", {590, 200}}};

static vec2 camp_of(int squad_index)
{
    static const vec2 camps[SQUAD_COUNT] = {{90, 85}, {90, 330}, {120, 208}};
    return camps[squad_index];
}

static float distance(vec2 a, vec2 b)
{
    return vec2_length(vec2_sub(a, b));
}

static vec2 turned(vec2 v, vec2 by)
{
    return (vec2){v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x};
}

/* Any number of bodies fill a disc evenly if each is the golden angle on from the last. */
static vec2 next_place(vec2 *bearing, int index, int count, float radius)
{
    *bearing = turned(*bearing, (vec2){-0.7373689F, 0.6754903F});
    return vec2_resize(*bearing, radius * sqrtf(((float)index + 0.5F) / (float)count));
}

static void muster_soldiers(battle *self)
{
    soldier *next = self->soldiers;
    vec2 bearing = {1, 0};
    for (int s = 0; s < SQUAD_COUNT; s++) {
        int size = (self->soldier_count + s) / SQUAD_COUNT;
        self->squads[s] = (squad){.size = size, .alive = size, .center = camp_of(s)};
        for (int i = 0; i < size; i++) {
            vec2 place = next_place(&bearing, i, size, SQUAD_RADIUS);
            *next++ = (soldier){.body = {.at = vec2_add(camp_of(s), place), .health = FULL_HEALTH},
                                .squad = s,
                                .place = place,
                                .in_sight = {NOBODY, NOBODY, NOBODY},
                                .target = NOBODY};
        }
    }
}

static void muster_defenders(battle *self)
{
    vec2 bearing = {1, 0};
    for (int i = 0; i < self->defender_count; i++) {
        vec2 place = next_place(&bearing, i, self->defender_count, GARRISON_RADIUS);
        self->defenders[i] = (defender){
            .body = {.at = vec2_add(landmarks[SUMMIT].at, place), .health = FULL_HEALTH},
            .rank = i,
            .next_shot = (uint64_t)random_between(&self->random, 0, TICKS_BETWEEN_SHOTS)};
        self->standing[self->standing_count++] = i;
    }
}

bool battle_create(battle *self, int soldier_count, uint64_t seed)
{
    int defender_count = soldier_count * 2 / 3;
    *self = (battle){.random = seed,
                     .soldiers = calloc((size_t)soldier_count, sizeof(soldier)),
                     .defenders = calloc((size_t)defender_count, sizeof(defender)),
                     .standing = calloc((size_t)defender_count, sizeof(int)),
                     .soldier_count = soldier_count,
                     .defender_count = defender_count};
    if (!self->soldiers || !self->defenders || !self->standing) {
        return false;
    }
    muster_soldiers(self);
    muster_defenders(self);
    return true;
}

void battle_destroy(battle *self)
{
    free(self->standing);
    free(self->defenders);
    free(self->soldiers);
}

static bool find_place(const soldier *who, const char *name, vec2 *at)
{
    if (strcmp(name, "camp") == 0) {
        *at = vec2_add(camp_of(who->squad), who->place);
        return true;
    }
    if (strcmp(name, "perimeter") == 0) {
        float radius = PERIMETER_RADIUS + vec2_length(who->place) / 2;
        *at = vec2_add(landmarks[SUMMIT].at, vec2_resize(who->place, radius));
        return true;
    }
    for (int i = 0; i < LANDMARK_COUNT; i++) {
        if (strcmp(name, landmarks[i].name) == 0) {
            *at = vec2_add(landmarks[i].at, who->place);
            return true;
        }
    }
    return false;
}

bool battle_send(soldier *who, const char *place, int speed)
{
    bool can_go = speed > 0 && find_place(who, place, &who->goal);
    who->stride = can_go ? (float)speed * TICK_MS / 1000 : 0;
    return can_go;
}

static int pick(battle *self, int count)
{
    return (int)random_between(&self->random, 0, (float)count) % count;
}

/* Returns whether that was the victim's end. */
static bool shoot(battle *self, fighter *shooter, fighter *victim, float far_odds, float close_odds)
{
    float odds = distance(shooter->at, victim->at) < CLOSE_RANGE ? close_odds : far_odds;
    shooter->aim = victim->at;
    shooter->shot_tick = self->tick;
    return victim->health > 0 && random_between(&self->random, 0, 1) < odds &&
           --victim->health == 0;
}

bool battle_fire(battle *self, soldier *who, int target)
{
    if (target < 0 || target >= self->defender_count) {
        return false;
    }
    if (who->target != NOBODY && who->target != target) {
        self->new_targets += self->defenders[who->target].body.health == 0;
    }
    who->target = target;

    defender *victim = &self->defenders[target];
    victim->pinned_until = self->tick + PINNED_TICKS;
    if (shoot(self, &who->body, &victim->body, 0.07F, 0.4F)) {
        int last = self->standing[--self->standing_count];
        self->standing[victim->rank] = last;
        self->defenders[last].rank = victim->rank;
    }
    return true;
}

static bool can_see(const battle *self, const soldier *who, int enemy)
{
    const fighter *other = &self->defenders[enemy].body;
    return other->health > 0 && distance(who->body.at, other->at) < RANGE;
}

/* A soldier keeps a few defenders in sight, and glances at one more if there is room. */
static void look_around(battle *self, soldier *who)
{
    int *room = NULL;
    for (int *seen = who->in_sight; seen < who->in_sight + MOST_IN_SIGHT; seen++) {
        if (*seen == NOBODY || !can_see(self, who, *seen)) {
            *seen = NOBODY;
            room = seen;
        }
    }
    if (!room || self->standing_count == 0) {
        return;
    }
    int enemy = self->standing[pick(self, self->standing_count)];
    bool is_new = can_see(self, who, enemy);
    for (int i = 0; i < MOST_IN_SIGHT; i++) {
        is_new = is_new && who->in_sight[i] != enemy;
    }
    *room = is_new ? enemy : NOBODY;
}

/* Returns how many are on the summit. */
static int update_soldiers(battle *self)
{
    vec2 sums[SQUAD_COUNT] = {0};
    int alive[SQUAD_COUNT] = {0};
    int on_top = 0;
    for (soldier *who = self->soldiers; who < self->soldiers + self->soldier_count; who++) {
        who->has_arrived = who->was_shot_at = false;
        if (who->body.health == 0) {
            continue;
        }
        if (who->stride > 0 && vec2_approach(&who->body.at, who->goal, who->stride)) {
            who->stride = 0;
            who->has_arrived = true;
        }
        look_around(self, who);
        sums[who->squad] = vec2_add(sums[who->squad], vec2_sub(who->body.at, who->place));
        alive[who->squad]++;
        on_top += distance(who->body.at, landmarks[SUMMIT].at) < GARRISON_RADIUS;
    }
    for (int s = 0; s < SQUAD_COUNT; s++) {
        self->squads[s].alive = alive[s];
        if (alive[s] > 0) {
            self->squads[s].center = vec2_scale(sums[s], 1 / (float)alive[s]);
        }
    }
    return on_top;
}

/* The nearest of those glanced at, though a squad that draws fire seems far nearer than it is. */
static soldier *choose_victim(battle *self, const defender *shooter)
{
    soldier *victim = NULL;
    float nearest = INFINITY;
    for (int i = 0; i < GLANCES; i++) {
        soldier *each = &self->soldiers[pick(self, self->soldier_count)];
        float away = distance(shooter->body.at, each->body.at);
        float seeming = self->squads[each->squad].draws_fire ? away / 4 : away;
        if (each->body.health > 0 && away < RANGE && seeming < nearest) {
            nearest = seeming;
            victim = each;
        }
    }
    return victim;
}

static void defend(battle *self, defender *who)
{
    if (self->tick < who->next_shot) {
        return;
    }
    bool is_pinned = self->tick < who->pinned_until;
    who->next_shot = self->tick + (uint64_t)(is_pinned ? 2 : 1) * TICKS_BETWEEN_SHOTS;
    soldier *victim = choose_victim(self, who);
    if (victim) {
        bool has_cover = distance(victim->body.at, landmarks[WOODS].at) <= SQUAD_RADIUS;
        victim->was_shot_at = true;
        shoot(self, &who->body, &victim->body, has_cover ? 0.03F : 0.2F, 0.4F);
    }
}

static void flee(defender *who)
{
    vec2_approach(&who->body.at, (vec2){2 * FIELD_WIDTH, who->body.at.y}, 0.6F);
}

void battle_update(battle *self)
{
    self->tick++;
    int on_top = update_soldiers(self);
    self->is_taken = self->is_taken || on_top > self->standing_count;
    for (int i = 0; i < self->standing_count; i++) {
        defender *who = &self->defenders[self->standing[i]];
        if (self->is_taken) {
            flee(who);
        } else {
            defend(self, who);
        }
    }
}
