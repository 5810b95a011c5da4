/* Traces: a record of all that the agents were told and all that they decided, from which a play
 * can be run again without the game. In a build without cJSON these fail with IMPEL_UNSUPPORTED.
 *
 * Ticks are numbered by the calls of impel_tick, from zero. Those that an async world merged into
 * one have the number of the last. A restore or a rollback turns back the time, but not the count.
 */
#ifndef IMPEL_TRACE_H
#define IMPEL_TRACE_H

#include <impel/act.h>
#include <impel/program.h>
#include <impel/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Starts writing a trace. In the middle of a game it begins with a save, for which this waits for
 * the loop, but delivers and changes nothing. Fails with IMPEL_IN_USE while recording, with
 * IMPEL_IO_ERROR if the file cannot be created, and with IMPEL_INVALID, naming the variable, if an
 * ECMAScript value cannot be saved.
 *
 * If writing fails later, the recording stops, the message callback hears why as an
 * IMPEL_MESSAGE_NOTICE, and the game goes on. */
IMPEL_API impel_status impel_record_start(impel_world *world, const char *path);

/* Writes the rest and closes the file, as destroying the world also does. Waits for the loop and
 * the disk. Fails with IMPEL_IO_ERROR if the trace is not whole, and with IMPEL_INVALID if the
 * world is not recording. */
IMPEL_API impel_status impel_record_stop(impel_world *world);

/* The flight recorder keeps the end of a game in memory, and writes it as a trace when asked. It
 * changes no decision, and can run beside impel_record_start. Whatever it has to say, the message
 * callback hears as an IMPEL_MESSAGE_NOTICE. */
typedef struct impel_flight_desc {
    size_t size;
    /* It keeps this much game time, and up to half as much again. Default: 10 s. */
    impel_time duration;
    /* It keeps less time rather than more bytes, and nothing if a save of the world is more than a
     * quarter of this. Default: 64 MiB. */
    size_t byte_limit;
    /* If set, it writes here, as impel_flight_write_later does, when an agent faults or meets a
     * limit; and again only after a whole duration without either. */
    const char *fault_path;
} impel_flight_desc;

/* At any time. `desc` may be NULL. Waits for the loop. Fails with IMPEL_IN_USE if it is running. */
IMPEL_API impel_status impel_flight_start(impel_world *world, const impel_flight_desc *desc);

/* Writes all that it has, up to the last tick that the agents have been given, and goes on. A file
 * at that path is replaced only once the new one is whole and on the disk, which this waits for.
 * Fails with IMPEL_IO_ERROR, with IMPEL_NOT_FOUND if it holds nothing, and with IMPEL_INVALID if it
 * is not running. */
IMPEL_API impel_status impel_flight_write(impel_world *world, const char *path);

/* Likewise, but unless the world is inline another thread does the writing, and this waits only for
 * the loop and for an earlier write. A notice in a later tick says how it went. */
IMPEL_API impel_status impel_flight_write_later(impel_world *world, const char *path);

/* The bytes that it holds; zero if it is not running. Waits for the loop. */
IMPEL_API size_t impel_flight_size(impel_world *world);

/* Finishes any writing and drops the rest, as destroying the world also does. Fails with
 * IMPEL_INVALID if it is not running. */
IMPEL_API impel_status impel_flight_stop(impel_world *world);

typedef struct impel_replay impel_replay;

typedef struct impel_replay_agent {
    impel_agent_id id; /* as it was in the game */
    const char *entity;
    const char *name; /* the entity and its number among that entity's agents: "Guard#3" */
} impel_replay_agent;

typedef struct impel_replay_desc {
    size_t size;
    const char *path;
    /* Edited sources. Each replaces the recorded file of the same base name, or else the one that
     * defines the same entity; in a program that was reloaded, from its last reload on. */
    const impel_source *edits;
    size_t edit_count;
    /* Hears the agents' lines, notices and faults, and, as warnings, what is odd about the trace.
     */
    void (*on_message)(const impel_message *message, void *user);
    /* Called for each agent before it first thinks: the place for impel_keep_reasons. After a save
     * in the trace, it is called again for each agent in that. */
    void (*on_spawn)(impel_world *world, const impel_replay_agent *agent, void *user);
    void *user;
    impel_allocator allocator;
} impel_replay_desc;

typedef enum impel_decision_kind {
    IMPEL_DECISION_START = 0,
    IMPEL_DECISION_ABORT = 1,
    IMPEL_DECISION_GOAL_END = 2,
    IMPEL_DECISION_PRINT = 3,
    IMPEL_DECISION_NOTICE = 4,
    IMPEL_DECISION_FAULT = 5,
    IMPEL_DECISION_LOG = 6,
    IMPEL_DECISION_STATE = 7,  /* a state was entered */
    IMPEL_DECISION_IGNORED = 8 /* no chart took an event */
} impel_decision_kind;

typedef struct impel_decision {
    impel_decision_kind kind;
    impel_agent_id agent;
    const char *text; /* ready to show: "fire(3, 4)", or the line that was printed */
    const char *file; /* of the step or state; NULL for the end of a goal, or an event */
    uint32_t line;
    impel_act_id act;        /* START, ABORT: zero for an instant act; its epoch is zero */
    const char *name;        /* of the act, the state or the event; otherwise NULL */
    const impel_value *args; /* START */
    size_t arg_count;
    const char *chart; /* STATE */
    const char *event; /* STATE: what caused it, or NULL */
} impel_decision;

typedef struct impel_replay_tick {
    uint64_t number;
    impel_time now;
    const impel_decision *const *decisions; /* what the agents decided this time, in order */
    size_t decision_count;
    const impel_replay_agent *const *agents; /* the living, oldest first */
    size_t agent_count;
    const char *const *memories; /* the names of the shared memories that have been mentioned */
    size_t memory_count;
    double progress; /* the part of the file that has been read, from 0 to 1 */
    /* What the game did since the tick before. A trace that begins with a save counts as restored.
     * After either of the first two, the agents, their acts and the time may be any. */
    bool was_restored, was_rolled_back, was_reloaded;
} impel_replay_tick;

/* Reads the header; fails with IMPEL_IO_ERROR or IMPEL_BAD_TRACE. Unless memory ran out, an
 * argument is NULL or the build has no traces, `*out` is set even on failure, so that
 * impel_last_error can be asked of its world; close it either way.
 */
IMPEL_API impel_status impel_replay_open(const impel_replay_desc *desc, impel_replay **out);

/* The inline world that the replay runs in. Inspect it and ask it why, but leave its input and its
 * ticks to the replay, which owns it. */
IMPEL_API impel_world *impel_replay_world(const impel_replay *replay);

/* Plays the next tick. `*out` is valid until the next call, and is NULL at the end of the trace.
 * A trace that is cut short ends at its last whole tick, with a warning.
 *
 * Fails with IMPEL_DIVERGED if the agents decide otherwise than they did: `*out` is that tick, and
 * the message has both decisions with their source lines; likewise if they call a host function
 * with arguments that are not on record. Fails with IMPEL_BAD_TRACE, and the line, or with
 * IMPEL_BAD_PROGRAM; and at the end, with IMPEL_BAD_TRACE if an edited source has replaced nothing.
 * After any failure the replay goes no further. */
IMPEL_API impel_status impel_replay_step(impel_replay *replay, const impel_replay_tick **out);

/* Not from the replay's callbacks. NULL is ignored. */
IMPEL_API void impel_replay_close(impel_replay *replay);

#ifdef __cplusplus
}
#endif

#endif
