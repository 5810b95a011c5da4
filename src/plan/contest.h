/* What an agent knows of its conflicts: who holds whom, and, once it has many contenders, where to
 * find those of one name. With it, settling a conflict costs nothing for the steps outside it. */
#ifndef IMPEL_PLAN_CONTEST_H
#define IMPEL_PLAN_CONTEST_H

#include "plan/agent.h"

typedef struct hold {
    list_link link; /* in the contest's `holds` */
    step *winner, *loser;
    struct tie {
        list_link link; /* in the party's `ties` */
        struct hold *hold;
    } to_winner, to_loser;
} hold;

typedef struct contest {
    list holds;    /* oldest first */
    table parties; /* by step; one for each that is `in_holds` */
    /* These are kept only while the agent `has_many_contenders`. */
    table benches; /* lists of parties, by conflict_name */
    size_t contender_count;
    uint64_t arrivals;
    list resuming; /* parties, in the order that they go on in */
    bool is_resuming_sorted;
} contest;

static inline hold *first_hold(const agent *self)
{
    return self->contest ? LIST_FIRST(&self->contest->holds, hold, link) : NULL;
}

hold *imp_add_hold(agent *self, step *winner, step *loser);
void imp_remove_hold(agent *self, hold *removed);

/* For a step that is `in_holds`: its oldest tie or NULL, and, when it has none, an end to that. */
struct tie *imp_first_tie(agent *self, const step *tied);
void imp_leave_contest(agent *self, step *leaving);

/* For an agent that `has_many_contenders`, as a step joins or leaves those. */
void imp_seat_contender(agent *self, step *joining);
void imp_unseat_contender(agent *self, const step *leaving);

/* Leaves in the planner's `rivals` the contenders whose names conflict with this one and that are
 * not suspended, in the order that they became contenders. */
void imp_find_rivals(agent *self, const conflict_name *name);

/* Marks a contender as `resuming`. */
void imp_note_resuming(agent *self, step *released);

/* The first of those with the highest priority, or NULL. */
step *imp_first_resuming(agent *self);

/* For an agent that has no steps left. */
void imp_free_contest(agent *self);

#endif
