/* What the parts of the writer share. */
#ifndef IMPEL_SAVE_WRITE_H
#define IMPEL_SAVE_WRITE_H

#include "archive/archive.h"
#include "plan/teams.h"

typedef struct writing {
    saver saver;
    document_writer *out;
    planner *planner;
    VEC(agent *) agents; /* oldest first */
    table chosen;        /* the same, by id */
    table teams_seen, scopes_seen;
    VEC(const team *) teams;
    VEC(const variables *) scopes; /* those that have several holders */
    table forms_seen;
    VEC(const struct passing_form *) forms;
} writing;

/* Into the agent's map. */
void imp_write_tree(writing *self, const agent *owner);

#endif
