/* Ready-made actuators. The world owns each one: it lives until the last of its names is unbound or
 * the world is destroyed. Binding fails as impel_bind_actuator does. */
#ifndef IMPEL_ACTUATORS_H
#define IMPEL_ACTUATORS_H

#include <impel/save.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Receives one line, with no newline. */
typedef void impel_print_callback(const char *line, void *user);

/* Binds `actuator` so that each start and abort also prints a line:
 *
 *     2.016 s, agent 1: fire(3, 4) succeeded
 *
 * The number is the slot of the agent's id. An actuator with no `start` only logs: its acts
 * succeed, with zeros for a result. */
IMPEL_API impel_status impel_bind_logged(impel_world *world, const impel_actuator *actuator,
                                         impel_print_callback *print, void *user);

/* Starts and aborts that wait, in order, for a game that polls. */
typedef struct impel_queue impel_queue;

typedef struct impel_queue_desc {
    size_t size;
    const char *name; /* these three are as in impel_actuator */
    const char *signature;
    bool instant;
    bool slow_abort;    /* stopping takes time: the game finishes each act that it sees aborted */
    impel_queue *share; /* default: a new queue */
    impel_print_callback *log; /* optional: as for impel_bind_logged */
    void *user;                /* for `log` */
} impel_queue_desc;

typedef enum impel_command_kind {
    IMPEL_COMMAND_START = 0, /* unless the act is instant, end it with impel_act_finish */
    IMPEL_COMMAND_ABORT = 1
} impel_command_kind;

typedef struct impel_command {
    impel_command_kind kind;
    /* An abort has the arguments too. If its agent has been destroyed, `agent_user` is NULL. */
    const impel_act *act;
} impel_command;

/* Binds an actuator that queues its acts. `out` may be NULL if the queue is shared. */
IMPEL_API impel_status impel_bind_queue(impel_world *world, const impel_queue_desc *desc,
                                        impel_queue **out);

/* Takes the oldest command, or returns NULL. It is valid until the next poll, tick or sync. An act
 * that was aborted before its start was taken gives neither command, and a destroyed agent starts
 * nothing. */
IMPEL_API const impel_command *impel_queue_poll(impel_queue *queue);

/* Acts that end after some game time. */
typedef struct impel_timers impel_timers;

typedef struct impel_timed_desc {
    size_t size;
    const char *name; /* these two are as in impel_actuator */
    const char *signature;
    impel_time duration;
    /* Optional. Returns how long this act takes, in place of `duration`; negative fails it. */
    impel_time (*begin)(const impel_act *act, void *user);
    /* Optional. Called, with the arguments, when the time is up; returns the outcome, which is
     * otherwise success. A result is zeros, unless this gives one through impel_act_finish. It must
     * not tick or sync. */
    impel_outcome (*complete)(const impel_act *act, void *user);
    /* Optional: as in impel_actuator. An act that is aborted never completes. */
    impel_outcome (*abort)(const impel_act *act, void *user);
    impel_timers *share;       /* default: new timers */
    impel_print_callback *log; /* optional: as for impel_bind_logged */
    void *user;
} impel_timed_desc;

/* Binds an actuator whose acts take time. `out` may be NULL if the timers are shared. */
IMPEL_API impel_status impel_bind_timed(impel_world *world, const impel_timed_desc *desc,
                                        impel_timers **out);

/* Completes the acts whose time is up, the earliest first. Call it after each tick. It fails as
 * impel_act_finish does, and then the next call carries on. */
IMPEL_API impel_status impel_timers_update(impel_timers *timers);

/* The actuators of `impel run`. X is the act's arguments, with commas between them.
 *
 *     Instant   prints "act X" and succeeds at once
 *     Finish    prints "start X" and succeeds at the next impel_stock_update
 *     Fail      likewise, but fails
 *     Hold      prints "start X" and never ends
 *
 * The last three print "abort X" if they are aborted. */
typedef struct impel_stock impel_stock;

/* Binds all four, or none. `print` may be NULL. The world owns `*out`. */
IMPEL_API impel_status impel_bind_stock(impel_world *world, impel_print_callback *print, void *user,
                                        impel_stock **out);

/* Ends every running Finish and Fail, the oldest first. Fails as impel_timers_update does. */
IMPEL_API impel_status impel_stock_update(impel_stock *stock);

/* For the `on_act` of a restore into another world: takes the act over from the stock of the world
 * that was saved, and continues it. If that stock lacks it, or memory runs out, it starts again. */
IMPEL_API impel_resumption impel_stock_adopt(impel_stock *stock, const impel_act *act,
                                             const impel_stock *former, impel_act_id saved_id);

/* How many acts the next update would end. */
IMPEL_API size_t impel_stock_pending(const impel_stock *stock);

#ifdef __cplusplus
}
#endif

#endif
