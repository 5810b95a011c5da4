/* One attempt to replace a program by an edited one. The game's side stays in place and is fitted
 * to the new program; the core is saved, cleared and restored under it. */
#ifndef IMPEL_API_RELOAD_H
#define IMPEL_API_RELOAD_H

#include "api/agents.h"
#include "api/layouts.h"

/* It cannot be moved. */
typedef struct reload {
    impel_world *world;
    uint64_t id;
    /* `loaded` is NULL if there is nothing to install. Both are once it has been installed. */
    loaded_program *former, *loaded;
    file_log log;
    arena scratch; /* if it has `failed`, so does the reload */

    /* For the report. */
    impel_status status;
    const char *errors;
    bool changed;
    VEC(const impel_restart *) restarts;

    /* reload_fitting.c: what is replaced only at the end, by slot. */
    layout **new_layouts;
    list *old_patches; /* each agent's */

    /* reload_core.c: what the agents did as their changed behaviors ended, in the terms of
     * `former`. */
    frame farewell;
} reload;

/* Compiles, which changes nothing. With no sources, it reads the program's files again. */
void imp_begin_reload(reload *self, impel_world *world, loaded_program *former,
                      const impel_source *sources, size_t count);

/* Installs what has been compiled, unless the status is a failure by now. */
void imp_carry_out_reload(reload *self);

void imp_report_reload(const reload *self);
void imp_end_reload(reload *self);

/* Copies the texts. */
void imp_note_in_report(reload *self, impel_restart noted);

/* The stages of installing, for a world with nothing pending. They call no callback, and one that
 * fails leaves no mark but the error. */

/* Readies types, entities, wiring, layouts and patches for the new program, beside the old ones. */
impel_status imp_fit_edition(reload *self);
void imp_unfit_edition(reload *self);

/* Moves the agents to the new program. */
impel_status imp_transplant_agents(reload *self);

/* Drops all that was fitted to the old program but its wiring, which the farewell needs. */
void imp_adopt_edition(reload *self);

/* The agent in a slot, if it is one of that program's; otherwise NULL. */
static inline agent_proxy *agent_of_program(const impel_world *world, size_t slot,
                                            const loaded_program *owner)
{
    agent_proxy *proxy = world->agents.all.items[slot].item;
    return proxy && proxy->entity->owner == owner ? proxy : NULL;
}

#endif
