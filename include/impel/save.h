/* Saves, which are portable bytes that outlive edits of the program, and snapshots, which are
 * copies in memory for rollback. docs/saves.md describes both.
 *
 * From a callback, saving, restoring, taking a snapshot and rolling back fail with
 * IMPEL_IN_CALLBACK. */
#ifndef IMPEL_SAVE_H
#define IMPEL_SAVE_H

#include <impel/act.h>
#include <impel/agent.h>
#include <impel/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The agents to save, which may be none. */
typedef struct impel_save_desc {
    size_t size;
    const impel_agent_id *agents;
    size_t agent_count;
} impel_save_desc;

/* The caller's, and may outlive the world, though not its allocator. */
typedef struct impel_bytes {
    void *data;
    size_t length;
    size_t capacity; /* these two are for impel_bytes_free */
    impel_allocator allocator;
} impel_bytes;

/* Leaves it zeroed. NULL, and a zeroed one, are ignored. */
IMPEL_API void impel_bytes_free(impel_bytes *bytes);

/* Syncs, gives the agents what the game has said since the last tick, and saves: the whole world if
 * `desc` is NULL. Fails with IMPEL_INVALID, naming the variable, if an ECMAScript value would be
 * lost, and if the time is past 2^61, some 73,000 years; and with IMPEL_IN_USE if the callbacks
 * that it runs never stop causing more. */
IMPEL_API impel_status impel_save(impel_world *world, const impel_save_desc *desc,
                                  impel_bytes *out);

/* Likewise, to a file, which is replaced only once the new one is whole and on the disk. Fails
 * with IMPEL_IO_ERROR too. To read it back, give impel_restore the path. */
IMPEL_API impel_status impel_save_file(impel_world *world, const impel_save_desc *desc,
                                       const char *path);

typedef struct impel_restored_agent {
    impel_world *world;
    impel_agent_id id;
    impel_agent_id saved_id; /* the same, in a save of a whole world */
    const char *entity;
    impel_group_id group; /* zero for the world's own; one that is new is the game's to destroy */
} impel_restored_agent;

typedef struct impel_restored_goal {
    impel_world *world;
    impel_goal_id id, saved_id;
    impel_agent_id agent;
    void *agent_user;
    const char *name;
    /* For the game to set, as in impel_goal_desc. */
    void (*on_end)(const impel_goal_end *end, void *user);
    void *user;
} impel_restored_goal;

typedef enum impel_resumption {
    IMPEL_RESUMPTION_RESTART = 0,  /* its step is chosen again and starts anew, with no abort */
    IMPEL_RESUMPTION_CONTINUE = 1, /* it is running: the game will finish it, or hear its abort */
    IMPEL_RESUMPTION_FAIL = 2
} impel_resumption;

typedef enum impel_restart_kind {
    IMPEL_RESTART_BEHAVIOR = 0,     /* or a spawned goal that is gone; `name` is its signature */
    IMPEL_RESTART_ENDED_ACT = 1,    /* it was running below one of those, and is not restored */
    IMPEL_RESTART_DROPPED_PATCH = 2 /* it no longer compiles or fits; `name` is its path */
} impel_restart_kind;

/* Something that could not go on, because the program has been edited. */
typedef struct impel_restart {
    impel_restart_kind kind;
    impel_agent_id agent; /* zero for a patch of a whole entity */
    void *agent_user;
    const char *name;
    impel_act_id act;   /* of an ended act, for impel_act_is_same with the saved one */
    const char *errors; /* of a dropped patch; otherwise NULL */
} impel_restart;

/* Every callback is optional. */
typedef struct impel_restore_desc {
    size_t size;
    const void *bytes; /* the save; or else `path` names its file */
    size_t length;
    const char *path;
    void *user;

    /* These three are asked while the save is read, perhaps many times, and before it is known to
     * be good. They cannot use the world. The last two are only for a save of chosen agents. */

    /* What a handle that is not null has become. Default: the same. */
    impel_handle (*map_handle)(impel_handle saved, void *user);
    /* What an agent outside the save has become. Default: null. */
    void (*map_agent)(impel_agent_id saved, impel_agent_id *out, void *user);
    /* The living group that the saved one's members join. Default, and for zero: a new group, under
     * the same name if that is free. */
    void (*map_group)(impel_group_id saved, const char *name, impel_group_id *out, void *user);

    /* These are called once the restore has succeeded, in this order, and may make any call that a
     * callback may. */

    /* Returns the agent's user pointer. */
    void *(*on_agent)(const impel_restored_agent *agent, void *user);
    void (*on_restart)(const impel_restart *restart, void *user);
    /* For each goal or ability that the game had started. */
    void (*on_goal)(impel_restored_goal *goal, void *user);
    /* For each act that was running. It has no arguments. Default: IMPEL_RESUMPTION_RESTART. To
     * continue it, keep `act->id`: the id that the game saved no longer ends it, though
     * impel_act_is_same matches that with `saved_id`. */
    impel_resumption (*on_act)(const impel_act *act, impel_act_id saved_id, void *user);
} impel_restore_desc;

/* Load the programs and make the bindings first.
 *
 * A whole save replaces the world's time, agents, groups, patches and the contents of its named
 * memories, all under the ids that they had; only acts get new ones. The agents that it replaces
 * are destroyed as by impel_agent_destroy, so their user pointers must still be good, and what
 * their last callbacks do to the world goes with them. A save of chosen agents syncs, and adds them
 * under new ids.
 *
 * Fails with IMPEL_BAD_SAVE, IMPEL_IO_ERROR, or as impel_spawn does. */
IMPEL_API impel_status impel_restore(impel_world *world, const impel_restore_desc *desc);

/* It belongs to its world, and is freed with that at the latest. */
typedef struct impel_snapshot impel_snapshot;

/* Makes an empty one. */
IMPEL_API impel_status impel_snapshot_create(impel_world *world, impel_snapshot **out);

/* Makes it a copy of the world as it is now. Waits for the loop, but delivers nothing. Allocates
 * only if the world has grown; if that fails, the snapshot is empty. */
IMPEL_API impel_status impel_snapshot_take(impel_world *world, impel_snapshot *snapshot);

/* Makes the world what it was, with every id and user pointer, and calls no callback: the game
 * rolls back its own objects and acts. Acts that start again have a new epoch. All snapshots stay
 * valid. Fails with IMPEL_STALE_ID if a program, a binding or a layout has come, gone or been
 * reloaded since. */
IMPEL_API impel_status impel_rollback(impel_world *world, const impel_snapshot *snapshot);

/* The bytes that it holds. */
IMPEL_API size_t impel_snapshot_size(const impel_snapshot *snapshot);

/* NULL is ignored. Waits for the loop. */
IMPEL_API void impel_snapshot_destroy(impel_snapshot *snapshot);

#ifdef __cplusplus
}
#endif

#endif
