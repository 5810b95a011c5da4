#include "chaser/recording.h"

#include <string.h>

static const impel_source screen_types = {
    .path = "screen.abl",
    .text = "wme ScreenFighter { key int place; BehavingEntity mind; int health; }\n"
            "wme ScreenScore { int score; int best; int deaths; int chasers;\n"
            "                  int playerShots; int playerHits; int chaserHits; int actDelay;\n"
            "                  int jumps; int chaserShots; }\n"};

static bool create_layout(impel_world *world, const char *type, size_t size, impel_layout_id *out)
{
    impel_layout_desc desc = {.size = sizeof desc, .type = type, .struct_size = size};
    return impel_layout_create(world, &desc, out) == IMPEL_OK;
}

bool recording_start(recording *self, const minds *agents, bool acts_are_late)
{
    impel_world *world = agents->host->world;
    *self = (recording){.score.act_delay = acts_are_late};
    return shell_check(
               agents->host,
               impel_load(world, &screen_types, 1, NULL) == IMPEL_OK &&
                   create_layout(world, "ScreenFighter", sizeof(fighter_wme),
                                 &self->fighter_layout) &&
                   create_layout(world, "ScreenScore", sizeof(score_wme), &self->score_layout) &&
                   impel_memory_open(world, "Screen", &self->screen) == IMPEL_OK) &&
           shell_record(agents->host);
}

static bool put_if_changed(const recording *self, const minds *agents, impel_layout_id layout,
                           void *last, const void *now, size_t size)
{
    if (memcmp(last, now, size) == 0) {
        return true;
    }
    memcpy(last, now, size);
    return shell_check(agents->host,
                       impel_wme_put(agents->host->world, self->screen, layout, now) == IMPEL_OK);
}

static fighter_wme fighter_at(const minds *agents, int place)
{
    const game *play = agents->play;
    if (place == MAX_CHASERS) {
        return (fighter_wme){.place = place, .health = play->player.health};
    }
    if (agents->ties[place].agent.generation == 0) {
        return (fighter_wme){0}; /* never used, and so never put */
    }
    return (fighter_wme){place, agents->ties[place].agent,
                         place < play->chaser_count ? play->chasers[place].health : 0};
}

/* After a jump the memory holds what it did then, which may be nothing. */
static bool forget_fighters(recording *self, const minds *agents)
{
    memset(self->fighters, 0, sizeof self->fighters);
    return shell_check(agents->host, impel_wme_clear(agents->host->world, self->screen,
                                                     self->fighter_layout) == IMPEL_OK);
}

bool recording_update(recording *self, const minds *agents)
{
    const game *play = agents->play;
    bool has_jumped = self->score.jumps != agents->jumps;
    if (has_jumped && !forget_fighters(self, agents)) {
        return false;
    }
    score_wme score = {play->score,
                       play->best_score,
                       play->deaths,
                       play->chaser_count,
                       (int32_t)play->shots_by[SIDE_PLAYER],
                       (int32_t)play->hits_by[SIDE_PLAYER],
                       (int32_t)play->hits_by[SIDE_CHASERS],
                       self->score.act_delay,
                       agents->jumps,
                       has_jumped ? (int32_t)play->shots_by[SIDE_CHASERS]
                                  : self->score.chaser_shots};
    bool succeeded =
        put_if_changed(self, agents, self->score_layout, &self->score, &score, sizeof score);
    for (int place = 0; succeeded && place <= MAX_CHASERS; place++) {
        fighter_wme fighter = fighter_at(agents, place);
        succeeded = put_if_changed(self, agents, self->fighter_layout, &self->fighters[place],
                                   &fighter, sizeof fighter);
    }
    return succeeded;
}
