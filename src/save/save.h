/* The agents' part of a save, and what a reload takes from them. The game's side adds its own part
 * to the same document. Each function is for a core that is between ticks. */
#ifndef IMPEL_SAVE_SAVE_H
#define IMPEL_SAVE_SAVE_H

#include "archive/archive.h"
#include "core/core.h"

/* Writes into the whole of the document: the whole world if `agents` is NULL, and otherwise those,
 * which are alive and distinct, and their groups. Changes nothing. Fails with IMPEL_NO_MEMORY, or
 * with IMPEL_INVALID and words in `problem`. */
impel_status imp_core_save(core *self, const uint64_t *agents, size_t count, document_writer *out,
                           text *problem);

/* What the game's side has made of the save's agents and groups before they are restored, and what
 * it needs to hear. It must undo all of that if restoring fails. */
typedef struct restorer {
    outside
        outside; /* `agent` gives each saved agent a new id, or its old one; `user` is for all */
    uint64_t (*group)(void *user, uint64_t saved); /* one that is open, or zero */
    /* The ids of its program, and the index of its entity there. */
    void (*entity)(void *user, uint64_t agent, uint64_t *program, uint32_t *entity);
    /* The agent's patched charts, in turn; NULL past the last. */
    const chart_def *(*form)(void *user, uint64_t agent, size_t index);
    /* A goal or an ability that the game asked for is still going: gives its number, not zero. */
    uint64_t (*request)(void *user, uint64_t agent, uint64_t saved, const char *name);
    /* An act that was running. If an edit has ended it, `id` is zero and `def` NULL. */
    void (*act)(void *user, uint64_t agent, uint64_t saved, uint64_t id, const char *name,
                const act_def *def);
    /* An edit has ended a behavior or a spawned goal. Those below it are not named. */
    void (*restarted)(void *user, uint64_t agent, const char *signature);
} restorer;

/* Adds the save's agents. If it `replaces_world`, the core has none, and takes the save's time and
 * named memories too. The restorer has checked that each item of "agents" and of "groups" is a map
 * with an "id" of its own. What the agents do about an edit is appended to `output`. A patch
 * that a chart has yet to leave behind is compiled again, which adds to its program.
 *
 * Fails with IMPEL_NO_MEMORY, or with IMPEL_INVALID and words in `problem`. The core must then be
 * reverted to a copy. */
impel_status imp_core_restore(core *self, const datum *whole, bool replaces_world,
                              const restorer *host, frame *output, text *problem);

/* Before a program is replaced by an edited one: ends, with their aborts and `on_exit`, the
 * behaviors and spawned goals of its agents that the edit has changed. Only `restarted` and `user`
 * of the host are used. False if memory ran out, and then the core must be reverted. */
bool imp_core_end_changed(core *self, uint64_t program_id, const program *edited,
                          const restorer *host, frame *output);

#endif
