/* All that joins the battle to Impel: the chain of command, two sensors and five actuators. */
#ifndef HILL_ARMY_H
#define HILL_ARMY_H

#include "hill/story.h"
#include "kit/shell.h"

#include <impel/actuators.h>

/* What the callbacks know an agent by. */
/* `Enemy` in hill.abl. */
typedef struct enemy_wme {
    int32_t id, range;
} enemy_wme;

typedef struct mind {
    impel_agent_id agent;
    int officer;   /* or NOBODY, for a soldier */
    soldier *unit; /* the rest is a soldier's */
    impel_act_id march;
    duty state;
    enemy_wme reported[MOST_IN_SIGHT];
    size_t reported_count;
} mind;

typedef struct army {
    shell *host;
    battle fight;
    story told;
    impel_timers *timers;
    mind *minds; /* the officers, and then the soldiers */
    int mind_count;
} army;

/* These explain a failure on standard error. Destroy the army even then, after its world. */
bool army_create(army *self, shell *host);
bool army_tick(army *self);

void army_destroy(army *self);

#endif
