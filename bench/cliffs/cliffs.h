/* Ways in which a game can grow, and a world that has grown in one of them. */
#ifndef IMPEL_BENCH_CLIFFS_H
#define IMPEL_BENCH_CLIFFS_H

#include "../workloads.h"

typedef struct probe {
    trial trial; /* its count is N */
    int tick;
    impel_world *world;
    impel_memory_id shared;
    impel_layout_id items;
    int agent_count;
    impel_agent_id *agents;
    impel_act_id *held;   /* the running acts, by slot */
    impel_goal_id *goals; /* N of them */
} probe;

/* How much there is to do in a tick. */
typedef enum pace {
    ONE,  /* one unit of work, which ends in one act, whatever N is */
    EACH, /* N units, each with its act */
    SWEEP /* N units, and then one act */
} pace;

typedef enum cast { ALONE, CROWD, PAIRS /* N groups of two */ } cast;

typedef struct dimension {
    const char *name; /* also of its section in programs.txt */
    const char *meaning;
    pace pace;
    cast cast;
    void (*before_tick)(probe *self);
    void (*after_spawning)(probe *self);
    void (*before_spawning)(probe *self);
    int divisor;         /* of N, where a limit of the language needs one */
    const char *program; /* another's section, instead of its own */
} dimension;

extern const dimension dimensions[];
extern const size_t dimension_count;

/* The caller frees it. `edit` is written at its end. */
char *write_program(const char *section, int count, const char *edit);

void bind_game(probe *self);
void spawn_probe(probe *self, int id, impel_group_id group);

#endif
