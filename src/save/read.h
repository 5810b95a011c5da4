/* What the parts of the reader share. It builds trees with the planner's own constructors, and
 * works out whatever it can, so that no save can give one that the planner could not have made. */
#ifndef IMPEL_SAVE_READ_H
#define IMPEL_SAVE_READ_H

#include "plan/teams.h"
#include "save/save.h"

typedef struct read_step {
    agent *owner;
    step *step; /* NULL if an edit has ended it */
    const datum *saved;
} read_step;

typedef struct read_agent {
    agent *agent;
    const datum *saved;
    VEC(read_step *) steps; /* those that go on, depth first */
    table by_serial;        /* all */
    VEC(struct form_course *) courses;
    bool has_new_root;
} read_agent;

typedef struct reading {
    loader loader;
    core *core;
    planner *planner;
    const restorer *host;
    VEC(read_agent *) agents;
    table by_saved_id;
    int64_t last_serial; /* that the saved world had given to a step */
    struct shared_scope {
        const datum *saved;
        variables *made;
        const image *image; /* whose shape that has */
    } * scopes;
    uint32_t scope_count;
} reading;

/* The one whose id, as it was saved, is under that key; or NULL. */
const read_agent *imp_find_read_agent(reading *self, const datum *map, const char *key);

static inline const datum *list_at(reading *self, const datum *map, const char *key)
{
    return imp_load_datum(&self->loader, map, key, DATUM_LIST);
}

/* NULL if there is none, or it has ended. */
step *imp_find_read_step(const read_agent *among, int64_t serial);

/* read_tree.c: its nodes and their states, and then how they stand to each other. */
void imp_read_tree(reading *self, read_agent *target);

/* read_ties.c */
void imp_read_ties(reading *self, read_agent *target);
void imp_read_teams(reading *self);

/* These two need every tree and memory. */
void imp_read_mirrors(reading *self);
void imp_read_checks(reading *self, read_agent *target);

#endif
