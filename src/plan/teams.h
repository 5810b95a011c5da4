/* Teams: the members of one joint goal, from its entry until they leave it.
 *
 * What one member does to its own tree only marks the team as unsettled. The others' trees follow
 * when it is settled, which is before any agent takes another step. So nobody waits for an answer,
 * and all agree on the result. */
#ifndef IMPEL_PLAN_TEAMS_H
#define IMPEL_PLAN_TEAMS_H

#include "plan/tree.h"

typedef struct member {
    struct team *team;
    agent *agent; /* both NULL once it has left */
    step *goal;
    bool is_done; /* its part has succeeded */
    bool is_held; /* it has one suspension because a teammate's goal is suspended */
} member;

typedef struct team {
    planner *planner;
    list_link link; /* in the planner's `unsettled` */
    uint64_t serial;
    bool is_unsettled;
    bool needs_all;
    impel_outcome outcome; /* IMPEL_RUNNING until it is decided */
    uint64_t decider;      /* that agent's id */
    /* The behavior that named it, and the program that has that. */
    const behavior_def *founder;
    const image *image;
    /* The joint goals that were started beneath its parts, and the one that it was started beneath.
     */
    list nested;
    struct team *outer;
    list_link nested_link;
    uint32_t size, done_count;
    member members[]; /* the initiator first */
} team;

/* With no members yet. */
team *imp_team_create(planner *shared, uint32_t size);
void imp_team_found(team *self, agent *initiator, step *goal, const behavior_def *founder);
void imp_team_seat(team *self, uint32_t seat, agent *seated, step *goal);

/* Takes a member out of its team, with no effect on the others. */
void imp_team_unseat(member *leaving);

/* For a team whose members have all left. */
void imp_team_destroy(team *self);

static inline bool is_initiator(const member *self)
{
    return self == self->team->members;
}

/* NULL unless it is a joint goal that has a team. */
static inline member *member_of(const step *goal)
{
    return goal->annex ? goal->annex->member : NULL;
}

static inline bool is_suspended_itself(const member *self)
{
    return self->goal->suspensions > (uint32_t)(self->is_held + self->goal->resuming);
}

/* Whether a behavior of that member's names the same team. */
bool imp_names_team(const member *self, const behavior_def *candidate);

/* A teammate never changes team. `self` may be NULL. */
static inline bool suits_team(const member *self, const behavior_def *candidate)
{
    return !self || is_initiator(self) || imp_names_team(self, candidate);
}

void imp_unsettle_team(member *changed);

/* In place of ending a member's goal. `is_from_below` says that its behavior has succeeded. */
void imp_end_part(member *self, impel_outcome outcome, bool is_from_below);

/* For a member whose goal is removed, or starts afresh: the goal fails for the others. */
void imp_desert_team(member *self);

/* Has a teammate choose its part again. False, with nothing done, for an initiator or NULL. */
bool imp_reset_part(member *self);

/* Fails the agent's joint goals, for all their members. */
void imp_fail_teams(agent *self);

/* Part of settling a team that goes on: holds each member for as long as any other is suspended for
 * a reason of its own. */
void imp_share_suspension(team *self);

/* Needs every tree whole, and no unfinished line. */
void imp_settle_teams(planner *shared);

#endif
