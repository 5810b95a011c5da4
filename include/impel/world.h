/* A world holds programs, bindings, agents and their memories. Worlds share nothing. */
#ifndef IMPEL_WORLD_H
#define IMPEL_WORLD_H

#include <impel/types.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum impel_mode {
    IMPEL_MODE_DEFAULT = 0,  /* async, or inline in a build without libuv */
    IMPEL_MODE_ASYNC = 1,    /* agents think on the loop's thread; impel_tick never waits */
    IMPEL_MODE_LOCKSTEP = 2, /* likewise, but the next tick waits: acts come one tick later */
    IMPEL_MODE_INLINE = 3    /* agents think inside impel_tick */
} impel_mode;

/* Works like realloc, and frees when `new_size` is zero. It has the type of Lua's allocator, with
 * `user` first, but `old_size` is zero for a new block. Blocks are aligned as malloc's are. The
 * loop's thread calls it too, as does any thread that finishes an act or sends an event. */
typedef struct impel_allocator {
    void *(*reallocate)(void *user, void *block, size_t old_size, size_t new_size);
    void *user;
} impel_allocator;

/* Where source files come from, those named by `include` too. `open` returns false if it cannot
 * read the file, and may leave the reason in errno. The bytes stay valid until `close`, which is
 * optional and follows at once. */
typedef struct impel_file_hook {
    bool (*open)(const char *path, const char **bytes, size_t *size, void *user);
    void (*close)(const char *bytes, size_t size, void *user);
    void *user;
} impel_file_hook;

typedef enum impel_message_kind {
    IMPEL_MESSAGE_PRINT = 0,   /* a line that an agent printed */
    IMPEL_MESSAGE_WARNING = 1, /* about the source of a program that loaded */
    IMPEL_MESSAGE_NOTICE = 2,  /* a spent step budget, or an instant act that failed */
    IMPEL_MESSAGE_FAULT = 3,   /* a step failed by a mistake, such as a division by zero */
    IMPEL_MESSAGE_LIMIT = 4,   /* a fault that comes from passing one of the limits */
    IMPEL_MESSAGE_LOG = 5      /* a line from an SCXML chart's <log> */
} impel_message_kind;

typedef struct impel_message {
    impel_message_kind kind;
    /* Ready to show, with no final newline. All but PRINT and LOG begin "file:line:column: ",
     * and may go on for several lines. */
    const char *text;
    const char *file;
    uint32_t line, column;
    impel_agent_id agent; /* zero for a warning */
    void *agent_user;
} impel_message;

typedef struct impel_world_desc {
    size_t size;
    impel_mode mode;
    uint64_t seed;        /* agents without a seed of their own derive one from it */
    uint32_t step_budget; /* steps that one agent may take in one tick; default 10,000 */
    uint32_t tick_budget; /* as for impel_set_tick_budget; default: none */
    /* How many events and outcomes may wait for the agents, and, counted apart, how many pushes may
     * pile up behind a busy loop; default 1,000,000. */
    uint32_t queue_limit;
    /* Without it messages are discarded: the library never prints. */
    void (*on_message)(const impel_message *message, void *user);
    void *user;
    impel_allocator allocator; /* default: realloc and free */
    impel_file_hook files;     /* default: the file system */
    const char *game;          /* a save opens only in a world with the same name; default "" */
} impel_world_desc;

/* `desc` may be NULL. Fails with IMPEL_UNSUPPORTED for a mode that this build or system cannot
 * give. There is no world to ask for a message then: use impel_status_text. */
IMPEL_API impel_status impel_world_create(const impel_world_desc *desc, impel_world **out);

/* Destroys every agent, as impel_agent_destroy does, and then the world. NULL is ignored. No other
 * thread may use the world any more. Fails only with IMPEL_IN_CALLBACK. */
IMPEL_API impel_status impel_world_destroy(impel_world *world);

/* Why the latest failed call failed. Valid until the next call on the world. It is for the game's
 * thread; other threads have impel_status_text. */
IMPEL_API const char *impel_last_error(impel_world *world);

/* For sensors and actuators that are written as libraries: sets the message that impel_last_error
 * gives, and returns `status`. */
IMPEL_API impel_status impel_set_error(impel_world *world, impel_status status,
                                       const char *message);

/* Likewise: the allocator that the world uses. Valid until the world is destroyed. */
IMPEL_API const impel_allocator *impel_world_allocator(const impel_world *world);

/* Advances game time, runs the sensors, lets the agents think, and calls the actuators for what
 * they have decided. While an async loop is busy it only advances time.
 *
 * A tick of zero time counts as part of the tick before it. If a call to impel_report failed, the
 * tick is still completed and returns that status. After IMPEL_NO_MEMORY the agents think no more,
 * and the world can only be destroyed or rolled back. Fails with IMPEL_IN_CALLBACK. */
IMPEL_API impel_status impel_tick(impel_world *world, impel_time elapsed);

/* Waits until the agents have thought about every tick so far, and delivers what they decided.
 * Fails as impel_tick does. */
IMPEL_API impel_status impel_sync(impel_world *world);

/* The sum of the ticks so far. */
IMPEL_API impel_time impel_now(const impel_world *world);

/* How much game time may pass before an agent has anything to do, if the game tells them nothing
 * new: zero if one wants the next tick, IMPEL_NEVER if all wait for the game. Waits for the loop.
 */
IMPEL_API impel_time impel_idle_time(impel_world *world);

/* Limits the steps that all agents together take in one tick, from the next on; zero lifts the
 * limit. They share it equally, and those for whom it does not last come first in the next tick. */
IMPEL_API impel_status impel_set_tick_budget(impel_world *world, uint32_t steps);

typedef struct impel_backlog {
    size_t agents; /* for whom the tick budget did not last */
    /* The game time for which the first of them has waited; zero if only since that tick. */
    impel_time delay;
} impel_backlog;

/* How far behind the agents were after the latest tick whose decisions have been delivered. Does
 * not wait for the loop. */
IMPEL_API impel_backlog impel_tick_backlog(const impel_world *world);

#ifdef __cplusplus
}
#endif

#endif
