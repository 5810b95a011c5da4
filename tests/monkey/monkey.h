/* A game that calls the whole API at random: from inside every kind of callback too, with ids that
 * may be stale and arguments that may be missing. */
#ifndef IMPEL_TESTS_MONKEY_H
#define IMPEL_TESTS_MONKEY_H

#include "charts.h"

#include <impel/actuators.h>
#include <impel/sensors.h>

enum { KEPT_IDS = 4 };

/* All that it has been given, living or not. */
typedef struct keepsakes {
    impel_agent_id agents[KEPT_IDS];
    impel_act_id acts[KEPT_IDS];
    impel_goal_id goals[KEPT_IDS];
    impel_group_id groups[KEPT_IDS];
    impel_memory_id memories[KEPT_IDS];
    impel_layout_id layouts[KEPT_IDS];
    impel_patch_id patches[KEPT_IDS];
    impel_program_id programs[KEPT_IDS];
} keepsakes;

typedef struct monkey {
    impel_world *world;
    uint64_t random;
    const char *trace_path;
    keepsakes kept;
    impel_bytes saved;
    impel_snapshot *snapshot;
    impel_queue *queue;
    impel_timers *timers;
    impel_stock *stock;
    struct monkey *guest; /* makes the calls in host functions, on whichever thread those run */

    int depth;       /* of callbacks */
    int acts;        /* starts and aborts */
    int bindings;    /* that have not been released */
    bool is_closing; /* what the world gives out now may go at any moment */
    bool has_trace;  /* a recording has just been stopped, and is whole */
} monkey;

typedef struct item {
    int32_t id;
    float x;
    const char *name;
} item;

/* monkey.c */

uint32_t below(monkey *self, uint32_t limit);

#define ANY(array) ((array)[below(self, COUNT_OF(array))])
#define ONE_OF(type, ...) ANY(((type[]){__VA_ARGS__}))
#define NAME(...) ONE_OF(const char *, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, "Nothing", "", NULL)
#define RARELY_NULL(pointer) (below(self, 16) ? (pointer) : NULL)

impel_value any_value(monkey *self);

/* Each of these callbacks makes a few calls of its own. Their `user` is the monkey. */
bool open_file(const char *path, const char **bytes, size_t *size, void *user);
void close_file(const char *bytes, size_t size, void *user);
void hear_message(const impel_message *message, void *user);
void hear_line(const char *line, void *user);
void hear_goal_end(const impel_goal_end *end, void *user);
void hear_state(const impel_state_change *change, void *user);
void hear_reload(const impel_reload_report *report, void *user);
void hear_rest(impel_world *world, void *user);
void hear_release(void *user);
impel_outcome handle_act(const impel_act *act, void *user);
void sense_items(const impel_sensing *sensing, void *user);
void list_items(const impel_sensing *sensing, impel_span *out, void *user);
void locate_agent(const impel_sensing *sensing, impel_sphere *sphere, void *user);
void answer_call(const impel_call *call, void *user);
impel_restore_desc restore_callbacks(monkey *self);

/* calls.c */

/* Binds, loads and spawns, so that a short game is not all refusals. */
void set_up(monkey *self);

impel_status make_any_call(monkey *self);

#endif
