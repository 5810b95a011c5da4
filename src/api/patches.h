/* The patches that are in force. The game's side keeps each agent's stack of them, and tells the
 * core only which form of a chart results. */
#ifndef IMPEL_API_PATCHES_H
#define IMPEL_API_PATCHES_H

#include "api/agents.h"
#include "lang/compile_patch.h"

typedef struct applied_patch {
    list_link link; /* among its agent's or its entity's, oldest first */
    uint64_t serial;
    loaded_entity *entity;
    agent_proxy *agent; /* NULL for all of the entity's */
    const compiled_patch *compiled;
    /* In an entity's latest patch of each chart: the form that its new agents get. In an agent's,
     * the form that imp_fit_patches last found. */
    const chart_def *form;
} applied_patch;

/* Gives an agent that has just been spawned its entity's patches. False if memory ran out. */
bool imp_patch_newcomer(impel_world *world, const agent_proxy *proxy);

/* For traces: an IN_PATCH or an IN_UNPATCH; and the latter for each patch of an agent whose
 * IN_DESTROY has been written. False if memory ran out. */
bool imp_write_patch(frame *to, input_kind kind, const applied_patch *patch);
bool imp_write_dropped_patches(impel_world *world, const agent_proxy *proxy);

/* For those of an agent that is being destroyed, or of an entity that is being unloaded. */
void imp_forget_patches(impel_world *world, list *patches);

/* Putting patches back, after a reload or from a save, when the program may have been edited. These
 * tell the core nothing and call no callback. They may add to the program, which must be linked
 * afterwards. `proxy` is NULL for the entity's own, and false means that memory ran out. */

/* Hears of each patch that no longer compiles or fits. */
typedef struct patch_listener {
    void (*left_off)(void *user, const agent_proxy *proxy, const source_file *source,
                     const char *why);
    void *user;
} patch_listener;

/* For each patch of an entity or an agent, oldest first. */
bool imp_reinstate_patch(impel_world *world, loaded_entity *entity, agent_proxy *proxy,
                         uint64_t serial, const source_file *source,
                         const patch_listener *listener);

/* Then for the entity, and after that for each of its agents. */
bool imp_fit_patches(impel_world *world, loaded_entity *entity, agent_proxy *proxy,
                     const patch_listener *listener);

/* Then the forms of the agent's patched charts, in turn; NULL past the last. */
const chart_def *imp_patched_chart(const agent_proxy *proxy, size_t index);

#endif
