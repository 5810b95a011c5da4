/* All that joins the yard to Impel: a group for each lane, and three actuators. */
#ifndef CRATE_CREW_H
#define CRATE_CREW_H

#include "crate/yard.h"
#include "kit/shell.h"

#include <impel/actuators.h>

extern const char *const role_names[ROLE_COUNT];

typedef struct crew {
    shell *host;
    yard place;
    impel_timers *timers;
    impel_agent_id agents[PORTER_COUNT];
    impel_act_id walks[PORTER_COUNT];
} crew;

/* These explain a failure on standard error. Headless, they print what each porter does. */
bool crew_start(crew *self, shell *host);
bool crew_hail(crew *self, int listener);
bool crew_tick(crew *self, vec2 heading);

#endif
