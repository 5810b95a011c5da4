#include "plan/teams.h"

#include "plan/checks.h"
#include "plan/conflicts.h"
#include "plan/observer.h"
#include "plan/outcome.h"

static size_t team_bytes(uint32_t size)
{
    return sizeof(team) + size * sizeof(member);
}

static team *team_above(const step *inner)
{
    for (const step *at = goal_above(inner); at; at = goal_above(at)) {
        if (member_of(at)) {
            return member_of(at)->team;
        }
    }
    return NULL;
}

team *imp_team_create(planner *shared, uint32_t size)
{
    team *self = imp_alloc(&shared->store.pool.allocator, team_bytes(size));
    *self = (team){.planner = shared, .outcome = IMPEL_RUNNING, .size = size};
    return self;
}

void imp_team_found(team *self, agent *initiator, step *goal, const behavior_def *founder)
{
    self->needs_all = goal->modifiers & NEEDS_TEAM;
    self->founder = founder;
    self->image = initiator->mind.image;
    self->outer = team_above(goal);
    if (self->outer) {
        list_append(&self->outer->nested, &self->nested_link);
    }
}

void imp_team_destroy(team *self)
{
    if (self->is_unsettled) {
        list_remove(&self->planner->unsettled, &self->link);
    }
    if (self->outer) {
        list_remove(&self->outer->nested, &self->nested_link);
    }
    pool_give(&self->planner->store.pool, self, team_bytes(self->size));
}

void imp_team_seat(team *self, uint32_t seat, agent *seated, step *goal)
{
    self->members[seat] = (member){.team = self, .agent = seated, .goal = goal};
    imp_annex_of(seated, goal)->member = &self->members[seat];
}

void imp_team_unseat(member *leaving)
{
    leaving->goal->annex->member = NULL;
    if (leaving->is_held) {
        imp_release_step(leaving->agent, leaving->goal);
    }
    *leaving = (member){.team = leaving->team};
}

bool imp_names_team(const member *self, const behavior_def *candidate)
{
    const behavior_def *founder = self->team->founder;
    if (candidate->team_size != founder->team_size) {
        return false;
    }
    for (uint32_t i = 0; i < founder->team_size; i++) {
        if (self->agent->mind.image->memories[candidate->team[i]] !=
            self->team->image->memories[founder->team[i]]) {
            return false;
        }
    }
    return true;
}

void imp_unsettle_team(member *changed)
{
    team *self = changed->team;
    if (!self->is_unsettled) {
        self->is_unsettled = true;
        list_append(&self->planner->unsettled, &self->link);
    }
}

/* The first decision stands. */
static void decide(member *decider, impel_outcome outcome)
{
    if (decider->team->outcome == IMPEL_RUNNING) {
        decider->team->outcome = outcome;
        decider->team->decider = id_of(decider->agent);
    }
    imp_unsettle_team(decider);
}

void imp_desert_team(member *self)
{
    decide(self, IMPEL_FAILURE);
    imp_team_unseat(self);
}

static void remove_part(member *self)
{
    if (self->goal->state == STATE_EXPANDED) {
        imp_remove_behavior(self->agent, self->goal->child);
    }
    leave_state(self->agent, self->goal);
    enter_state(self->agent, self->goal, STATE_WAITING);
}

/* Returns whether any step is left. */
static bool keep_team_effects(member *self)
{
    behavior *part = self->goal->child;
    for (step *next = first_step(part); next;) {
        step *each = next;
        next = next_sibling(each);
        if (!(each->modifiers & TEAM_EFFECT_ONLY)) {
            imp_discard_step(self->agent, each);
        }
    }
    imp_remove_checks(self->agent, self->goal, BEHAVIOR_CHECKS);
    return first_step(part) != NULL;
}

void imp_end_part(member *self, impel_outcome outcome, bool is_from_below)
{
    team *shared = self->team;
    bool is_news = !self->is_done;
    if (outcome == IMPEL_SUCCESS && is_news) {
        self->is_done = true;
        shared->done_count++;
    }
    if (outcome != IMPEL_SUCCESS || !shared->needs_all || shared->done_count == shared->size) {
        decide(self, outcome);
        return;
    }
    if (is_news) {
        OBSERVE(TEAM_PART_DONE, self->agent, .step = self->goal);
    }
    if (!is_from_below || !keep_team_effects(self)) {
        remove_part(self);
    }
}

bool imp_reset_part(member *self)
{
    if (!self || is_initiator(self)) {
        return false;
    }
    self->team->done_count -= self->is_done;
    self->is_done = false;
    imp_begin_goal_again(self->agent, self->goal);
    return true;
}

void imp_fail_teams(agent *self)
{
    const step *at = first_step(self->root);
    for (; at; at = imp_next_step(NULL, at, true)) {
        if (member_of(at)) {
            decide(member_of(at), IMPEL_FAILURE);
        }
    }
}

/* The initiator of a team that goes `with_outer` reports nothing, as its goal is removed next. */
static void disband(team *self, bool with_outer)
{
    const agent *decider = find_agent(self->planner, self->decider);
    for (member *each = self->members; each < self->members + self->size; each++) {
        agent *leaver = each->agent;
        step *goal = each->goal;
        if (!leaver) {
            continue;
        }
        OBSERVE(TEAM_LEAVING, leaver, .step = goal, .count = self->outcome, .other = decider);
        remove_part(each);
        imp_team_unseat(each);
        if (!with_outer || !is_initiator(each)) {
            imp_end_step(leaver, goal, self->outcome);
        }
        flush_line(leaver);
        wake_agent(leaver);
    }
    imp_team_destroy(self);
}

/* The innermost first. */
static void leave(team *top)
{
    for (team *at = top; at;) {
        team *inner = LIST_FIRST(&at->nested, team, nested_link);
        if (inner && inner->outcome == IMPEL_RUNNING) {
            inner->outcome = IMPEL_FAILURE;
            inner->decider = top->decider;
        }
        team *next = inner || at == top ? inner : at->outer;
        if (!inner) {
            disband(at, at != top);
        }
        at = next;
    }
}

/* Two are enough to give each member a cause other than itself. Returns whether any is held. */
static bool find_causes(const team *self, const member *causes[2])
{
    bool any_is_held = false;
    for (const member *each = self->members; each < self->members + self->size; each++) {
        any_is_held = any_is_held || each->is_held;
        if (!causes[1] && is_suspended_itself(each)) {
            causes[causes[0] != NULL] = each;
        }
    }
    return any_is_held;
}

void imp_share_suspension(team *self)
{
    member *const end = self->members + self->size;
    const member *causes[2] = {NULL, NULL};
    if (find_causes(self, causes) && !causes[0]) {
        /* A rival may have started meanwhile, and then nobody must resume even for a moment. */
        for (member *each = self->members; each < end; each++) {
            if (each->goal->def->conflict && child_of(each->goal)) {
                imp_yield_to_rivals(each->agent, each->goal);
            }
        }
        find_causes(self, causes);
    }
    for (member *each = self->members; each < end; each++) {
        const member *cause = causes[causes[0] == each];
        if (each->is_held != (cause != NULL)) {
            each->is_held = cause != NULL;
            OBSERVE(TEAM_HELD, each->agent, .step = each->goal, .count = each->is_held,
                    .other = cause ? cause->agent : NULL);
            (each->is_held ? imp_suspend_step : imp_release_step)(each->agent, each->goal);
            wake_agent(each->agent);
        }
    }
}

void imp_settle_teams(planner *shared)
{
    while (shared->unsettled.first) {
        team *settled = LIST_FIRST(&shared->unsettled, team, link);
        list_remove(&shared->unsettled, &settled->link);
        settled->is_unsettled = false;
        if (settled->outcome == IMPEL_RUNNING) {
            imp_share_suspension(settled);
        } else {
            leave(settled);
        }
    }
}
