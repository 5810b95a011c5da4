/* Who is who in a trace: its names for agents and its numbers for acts and goals, beside the ids
 * that the world has for them. A recording and a replay each keep one.
 *
 * What ends during a line may still be spoken of in that line, so it stays until the troupe
 * settles.
 */
#ifndef IMPEL_TRACE_TROUPE_H
#define IMPEL_TRACE_TROUPE_H

#include "base/pool.h"
#include "base/table.h"
#include "program/program.h"

#include <impel/trace.h>

typedef struct character {
    const char *name; /* "Guard#3" */
    uint64_t id;
    const program *program;
    const entity_def *entity;
    impel_replay_agent shown;
    list errands;
    list_link link;
    bool is_gone;
} character;

/* A running act, or a goal that the game has started. */
typedef struct errand {
    uint64_t id, number;
    const char *name;
    const act_def *act; /* NULL for a goal */
    location where;     /* of an act's step */
    character *owner;
    list_link link;
    bool has_ended;
} errand;

typedef struct ledger {
    table by_id, by_number;
    uint64_t count;
} ledger;

/* Its pool must jump if memory runs out. It cannot be moved. */
typedef struct troupe {
    pool pool;
    table by_id, by_name;
    list living; /* oldest first */
    list gone;
    ledger acts, goals;
    list ended;
} troupe;

void imp_troupe_init(troupe *self, const impel_allocator *allocator);
void imp_troupe_free(troupe *self);

character *imp_troupe_enter(troupe *self, const char *name, uint64_t id, const program *source,
                            const entity_def *entity);
void imp_troupe_leave(troupe *self, character *leaving);

/* Gives it the next number among acts, or among goals. Copies its name. */
errand *imp_troupe_begin(troupe *self, errand begun);
void imp_troupe_end(troupe *self, errand *ending);

/* All leave, and are forgotten. Numbers go on from where they were. */
void imp_troupe_disband(troupe *self);

/* Forgets those that have left, and what has ended. */
void imp_troupe_settle(troupe *self);

/* For the tables by id and by number. NULL if there is none. */
static inline void *find_by_number(const table *among, uint64_t number)
{
    return imp_table_find(among, imp_hash_number(number), NULL, NULL);
}

/* The fields of an act's or a function's result, or NULL if it is one value or none. */
const shape *imp_result_fields(const program *source, const act_def *act);

#endif
