/* The game's side of a world. It writes input frames and reads output frames, and touches the core
 * itself only while the loop is at rest. */
#ifndef IMPEL_API_WORLD_H
#define IMPEL_API_WORLD_H

#include "api/arguments.h"
#include "api/listing.h"
#include "api/mailbox.h"
#include "core/core.h"
#include "loop/loop.h"

#include <impel/impel.h>

typedef enum thread_kind { NO_THREAD, GAME_THREAD, LOOP_THREAD } thread_kind;

typedef struct pacing {
    tick_span span;      /* of the latest frame that the agents have been given */
    slots paces;         /* by the ids of their agents */
    VEC(uint64_t) marks; /* a bit for each slot: whether its turn may have come */
    timers alarms;
    uint64_t change_count;
    impel_backlog backlog;
} pacing;

struct impel_world {
    impel_world_desc options; /* with the defaults filled in */
    pool pool;                /* for the game's thread alone; a rollback takes all of it back */
    text error;
    unsigned callback_depth;
    bool closing;         /* its agents are being destroyed, and no more can come */
    bool is_replacing;    /* that is because a save replaces them */
    uint64_t setup_count; /* of changes to programs, bindings and layouts; each stales snapshots */
    list snapshots;
    uint32_t epoch; /* of the acts that start now; each whole restore and rollback begins one */

    /* tick.c */
    bool has_flushed;    /* the agents have been given changes without a tick */
    uint64_t tick_count; /* neither a rollback nor a restore changes it */
    size_t cast_size;    /* the number of agents' slots, as it was when it last doubled */
    input pending;       /* what the game has said since the last frame */
    void (*on_rest)(impel_world *world, void *user);
    void *on_rest_user;
    loop *loop; /* NULL in inline mode */

    /* These five are the loop's while it is busy. */
    core core;
    input submitted;
    bool is_setting_up; /* its changes take more room than later ones are likely to */
    frame output;
    struct recording *recording; /* NULL unless the world is recording */

    /* Other threads read this and `agents`, so they change only under the mailbox's lock. */
    catalog catalog;
    mailbox mailbox;

    /* functions.c; all but the first belong to the thread that has the core */
    _Atomic(thread_kind) calling_thread; /* the one in a callback that cannot use the world */
    struct open_call *call;
    argument_list call_arguments;
    frame answer;

    /* states.c */
    impel_state_callback *on_state;
    /* For scenarios: an event that no chart of the agent took. Its `user` is on_state_user. */
    void (*on_ignored)(void *agent_user, const char *event, void *user);
    void *on_state_user;
    uint64_t shown_agent; /* whose changes are being delivered; zero if it or `on_state` has gone */

    /* reload.c, watching.c */
    impel_reload_callback *on_reload;
    void *on_reload_user;
    loop *watch_loop; /* an inline world's, once it has watched */
    size_t watch_count;

    /* why.c */
    struct journal *journal; /* NULL until reasons are first kept */
    text explanation;

    /* profile.c */
    struct meter *meter; /* NULL unless it is profiling */

    /* acts.c */
    const struct starting_act *starting; /* the one whose `start` is running, until it is tracked */

    /* sensing.c */
    const list *walking;
    list_link *next_to_sense;
    struct open_report *report;
    const struct agent_proxy *sensed_agent; /* whose sensors are running; NULL once it is gone */
    uint64_t sensing_round;

    /* A copy of the world has all from here on, and only these may point into `pool`. */

    impel_time now;
    bool broken;      /* memory ran out where nothing could be undone */
    bool owes_frame;  /* a tick has passed that the agents have not been given */
    bool owes_output; /* they have been given one, and the game has not heard what came of it */

    /* programs.c, bindings.c */
    slots programs;
    table entities;
    table actuators, sensors, functions;

    /* agents.c, goals.c */
    slots agents;
    VEC(uint8_t) generations; /* by slot; zero unless an agent is there, and its own fits */
    uint64_t seed, spawn_count, goal_count;
    table goals;

    /* acts.c */
    slots acts;              /* running or held back, by the core's ids */
    table stopping;          /* aborted, and still stopping */
    VEC(uint64_t) unblocked; /* agents whose held acts may now start */
    size_t held_count;

    argument_list arguments; /* of the callback that is being delivered */
    listing listed_states, listed_abilities;

    /* patches.c */
    table patches;
    uint64_t patch_count;

    /* layouts.c, memories.c, groups.c, merge.c */
    slots layouts, memories, groups;
    table memory_names;
    uint64_t unnamed_group_count;
    table latest_writes;
    size_t merged_up_to;
    uint32_t backlog;

    /* sensing.c */
    list shared_feeds, sensing_agents;

    pacing pacing;
};

static inline thread_kind current_thread(const impel_world *world)
{
    return world->loop && imp_loop_is_current(world->loop) ? LOOP_THREAD : GAME_THREAD;
}

static inline bool is_in_function(const impel_world *world)
{
    thread_kind calling = atomic_load_explicit(&world->calling_thread, memory_order_relaxed);
    return calling != NO_THREAD && calling == current_thread(world);
}

/* Each public call begins with this, unless any thread may make it. */
static inline bool is_usable(const impel_world *world)
{
    return world && !is_in_function(world);
}

/* For the usual case of a busy call, which saves no registers so long as it calls nothing. */
static inline bool is_surely_usable(const impel_world *world)
{
    return world && atomic_load_explicit(&world->calling_thread, memory_order_relaxed) == NO_THREAD;
}

/* Sets no message, which is not a host function's to touch. */
static inline impel_status why_unusable(const impel_world *world)
{
    return world ? IMPEL_IN_CALLBACK : IMPEL_INVALID;
}

/* Sets the message and returns the status. */
impel_status imp_fail(impel_world *world, impel_status status, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Starts a message that the caller goes on to write. */
text *imp_begin_error(impel_world *world);

impel_status imp_out_of_memory(impel_world *world);

/* Copies an option struct of any release into `out`. `first_size` is the size that it had in the
 * first. Any thread may call this. */
bool imp_copy_options(void *out, size_t size, size_t first_size, const void *given);

/* Likewise, with a message. */
impel_status imp_read_options(impel_world *world, void *out, size_t size, size_t first_size,
                              const void *given, const char *type);

#define SIZE_THROUGH(type, member) (offsetof(type, member) + sizeof(((type *)NULL)->member))

/* `last` is the struct's last member in the first release. */
#define READ_OPTIONS(world, type, last, given, out) \
    imp_read_options((world), (out), sizeof(type), SIZE_THROUGH(type, last), (given), #type)

/* Ends the input record that is being written. */
static inline impel_status end_change(impel_world *world)
{
    return frame_end(&world->pending.changes) ? IMPEL_OK : imp_out_of_memory(world);
}

static inline void wait_for_loop(impel_world *world)
{
    if (world->loop) {
        imp_loop_wait(world->loop);
    }
}

/* Fails for an unusable world, and in a callback. */
impel_status imp_check_not_in_callback(impel_world *world, const char *function);

/* Gives the core the pending changes without a tick. */
impel_status imp_flush_changes(impel_world *world);

/* Syncs, and then flushes and delivers until no change and no output is waiting. */
impel_status imp_settle_world(impel_world *world);

/* The two halves of a tick, for a loop that is at rest. The first senses, gives the agents all that
 * is pending, and returns the status of the sensing. The second hands the game their output. */
impel_status imp_submit(impel_world *world);
void imp_deliver(impel_world *world);

/* Hands the game the records of an output frame, and does nothing else. */
void imp_deliver_frame(impel_world *world, const frame *output);

/* The loop's job. */
void imp_think(void *context);

void imp_show_message(impel_world *world, const impel_message *message);

#endif
