/* What ties the steps of a save to each other, to other agents, and to memory. */
#include "plan/charts.h"
#include "plan/conflicts.h"
#include "plan/mirrors.h"
#include "plan/ready.h"
#include "save/names.h"
#include "save/read.h"

static step *step_at(reading *self, const read_agent *among, const datum *map, const char *key)
{
    return imp_find_read_step(among, load_count(&self->loader, map, key));
}

static void read_line(reading *self, const read_agent *target, behavior *holder, const datum *saved)
{
    step *current = step_at(self, target, saved, "line");
    if (current && current->parent == holder && as_bundle(holder) && is_goal(current)) {
        as_bundle(holder)->current = current;
    }
}

static void read_suspensions(reading *self, const read_step *noted)
{
    step *read = noted->step;
    uint32_t calls =
        (uint32_t)imp_load_integer(&self->loader, noted->saved, "suspend_calls", 0, INT32_MAX);
    if (calls > 0 && noted->owner->mind.image->program->reflects) {
        imp_annex_of(noted->owner, read)->pauses = calls;
        imp_suspend_step(noted->owner, read);
        read->suspensions += calls - 1;
    }
    if (imp_load_flag(&self->loader, noted->saved, "resuming") && child_of(read) &&
        read->def->conflict) {
        imp_suspend_step(noted->owner, read);
        read->resuming = noted->owner->has_resuming = true;
    }
}

/* A conflict that an edit has ended holds nobody. */
static void read_hold(reading *self, const read_agent *target, const datum *saved)
{
    step *winner = step_at(self, target, saved, "winner");
    step *loser = step_at(self, target, saved, "loser");
    if (winner && loser && winner != loser && winner->suspensions == 0 &&
        imp_in_conflict(winner->def->conflict, loser->def->conflict) &&
        !(child_of(loser) && imp_is_inside(winner, loser->child))) {
        imp_hold_step(target->agent, winner, loser);
    }
}

static void read_queue(reading *self, const read_agent *target, const char *key, list *queue)
{
    FOR_EACH_DATUM (each, list_at(self, target->saved, key)) {
        step *queued = step_at(self, target, each, NULL);
        if (queued && queue_of(target->agent, queued) == queue) {
            list_remove(queue, &queued->queue);
            list_append(queue, &queued->queue);
        }
    }
}

static void read_behavior_orders(reading *self, const read_agent *target)
{
    agent *owner = target->agent;
    FOR_EACH_DATUM (each, list_at(self, target->saved, "atomic")) {
        step *goal = step_at(self, target, each, NULL);
        behavior *atomic = goal ? child_of(goal) : NULL;
        if (atomic && atomic->def->atomic && !atomic->in_atomics) {
            /* The save has the latest first. */
            imp_enter_atomic(owner, atomic);
            list_remove(&owner->atomics, &goal->annex->atomic_link);
            list_insert(&owner->atomics, owner->atomics.first, &goal->annex->atomic_link);
        }
    }
    FOR_EACH_DATUM (each, list_at(self, target->saved, "charts")) {
        step *goal = step_at(self, target, each, NULL);
        chart_behavior *running = goal ? as_chart(child_of(goal)) : NULL;
        if (running) {
            list_remove(&owner->charts, &running->link);
            list_append(&owner->charts, &running->link);
        }
    }
}

void imp_read_ties(reading *self, read_agent *target)
{
    agent *owner = target->agent;
    read_line(self, target, owner->root, imp_datum_at(target->saved, "root"));
    for (size_t i = 0; i < target->steps.count; i++) {
        const read_step *noted = target->steps.items[i];
        behavior *held = child_of(noted->step);
        if (held && held->def->kind == SEQUENTIAL && !first_step(held)) {
            imp_reject_save(&self->loader, "a sequential behavior is at no step");
        }
        if (held) {
            read_line(self, target, held, imp_datum_at(noted->saved, "behavior"));
        }
        read_suspensions(self, noted);
    }
    FOR_EACH_DATUM (each, list_at(self, target->saved, "holds")) {
        read_hold(self, target, each);
    }
    read_queue(self, target, "contenders", &owner->contenders);
    read_queue(self, target, "completed", &owner->completed);
    read_queue(self, target, "sleeping", &owner->sleeping);
    read_behavior_orders(self, target);
}

typedef struct seat {
    agent *agent;
    step *goal;
    bool is_done;
} seat;

static seat read_seat(reading *self, const datum *saved)
{
    const read_agent *found = imp_find_read_agent(self, saved, "agent");
    step *goal = found ? step_at(self, found, saved, "goal") : NULL;
    if (!goal || goal->def->kind != STEP_GOAL || !goal->def->goal->is_joint || member_of(goal) ||
        goal->state == STATE_SLEEPING) {
        return (seat){0};
    }
    return (seat){found->agent, goal, imp_load_flag(&self->loader, saved, "done")};
}

/* Teammates' goals are at their roots, which is what lets a team leave in any order. */
static bool may_sit(const seat *taken, uint32_t number, table *seated)
{
    return taken->goal && (number == 0 || !goal_above(taken->goal)) &&
           !imp_table_find(seated, imp_hash_number(id_of(taken->agent)), NULL, NULL);
}

/* An edited founder still names the team if one of the goal's behaviors that is running does. */
static const behavior_def *find_founder(reading *self, const datum *saved, const seat *initiator)
{
    const goal_def *goal = initiator->goal->def->goal;
    uint32_t index = imp_candidate_with(goal, imp_load_bits(&self->loader, saved, "founder"));
    if (index != NO_INDEX) {
        return goal->candidates[index];
    }
    return child_of(initiator->goal) ? initiator->goal->child->def : NULL;
}

/* One that has lost a member, or what named it, is called off. */
static void read_team(reading *self, const datum *saved)
{
    const datum *members = list_at(self, saved, "members");
    if (!first_in(members)) {
        imp_reject_save(&self->loader, "a team has no members");
    }
    seat first = read_seat(self, members->first);
    const behavior_def *founder = first.goal ? find_founder(self, saved, &first) : NULL;
    team *made = imp_team_create(self->planner, members->length);
    if (founder) {
        imp_team_found(made, first.agent, first.goal, founder);
    }
    made->serial = (uint64_t)load_count(&self->loader, saved, "serial");
    made->needs_all = imp_load_flag(&self->loader, saved, "needs_all");
    made->outcome = founder ? IMPEL_RUNNING : IMPEL_FAILURE;
    table seated = {0};
    uint32_t number = 0;
    for (const datum *each = members->first; each; each = each->next, number++) {
        seat taken = read_seat(self, each);
        made->members[number].team = made;
        if (number == 0 && taken.goal && !founder) {
            imp_begin_goal_again(taken.agent, taken.goal);
        } else if (may_sit(&taken, number, &seated)) {
            (void)imp_table_add(&seated, &self->loader.scratch->allocator,
                                imp_hash_number(id_of(taken.agent)), taken.agent);
            imp_team_seat(made, number, taken.agent, taken.goal);
            made->members[number].is_done = taken.is_done;
            made->done_count += taken.is_done;
        } else {
            made->outcome = IMPEL_FAILURE;
        }
    }
    if (made->outcome == IMPEL_RUNNING) {
        imp_share_suspension(made);
    }
    imp_unsettle_team(made->members);
}

void imp_read_teams(reading *self)
{
    FOR_EACH_DATUM (each, list_at(self, self->loader.whole, "teams")) {
        read_team(self, each);
    }
}

static wme *mirror_in(reading *self, const datum *saved)
{
    return imp_load_wme(&self->loader, imp_datum_at(saved, "mirror"));
}

/* Each node takes back its WME. One that is new, or was saved without reflection, gets a new one.
 */
static void read_agent_mirrors(reading *self, const read_agent *target)
{
    agent *owner = target->agent;
    imp_begin_reflecting(owner);
    if (!owner->root_annex) {
        return;
    }
    const datum *root = target->has_new_root ? NULL : imp_datum_at(target->saved, "root");
    imp_adopt_behavior_mirror(owner, owner->root, mirror_in(self, root));
    step *at = first_step(owner->root);
    for (; at; at = imp_next_step(NULL, at, true)) {
        const read_step *noted =
            imp_table_find(&target->by_serial, imp_hash_number(at->serial), NULL, NULL);
        const datum *saved = noted && noted->step == at ? noted->saved : NULL;
        imp_adopt_step_mirror(owner, at, mirror_in(self, saved));
        if (child_of(at)) {
            imp_adopt_behavior_mirror(owner, at->child,
                                      mirror_in(self, imp_datum_at(saved, "behavior")));
        }
    }
}

static void retire_if_stray(wme *each, void *user)
{
    imp_retire_stray_mirror(user, each);
}

void imp_read_mirrors(reading *self)
{
    bool any_reflects = false;
    for (size_t i = 0; i < self->agents.count; i++) {
        read_agent_mirrors(self, self->agents.items[i]);
        any_reflects = any_reflects || self->agents.items[i]->agent->root_annex;
    }
    if (any_reflects) {
        imp_visit_loaded_wmes(&self->loader, retire_if_stray, self->planner);
    }
}

/* One that depends on the time or on chance may come out otherwise now, but it has been tested for
 * this moment. In another world, what it has bound may be out of date. */
static bool stays_at_rest(reading *self, check *read)
{
    const list *clock = &self->planner->store.clock;
    const list_link *last = list_last(clock);
    return self->loader.replaces_world && (imp_watch_check_again(read) || list_last(clock) != last);
}

static void read_check(reading *self, check *read, const datum *saved)
{
    loader *from = &self->loader;
    read->serial = (uint64_t)load_count(from, saved, "serial");
    if (imp_datum_at(saved, "deadline")) {
        read->deadline = imp_load_integer(from, saved, "deadline", 0, IMPEL_NEVER);
    }
    if (imp_load_flag(from, saved, "fires") || imp_load_flag(from, saved, "faults")) {
        read->decision = imp_load_flag(from, saved, "fires") ? VERDICT_TRUE : VERDICT_FAULT;
    }
    read->is_dormant = imp_load_flag(from, saved, "dormant") && read->step->suspensions > 0;
    if (!saved || imp_load_flag(from, saved, "due") ||
        (!read->is_dormant && !stays_at_rest(self, read))) {
        imp_wake_check(read);
    }
}

void imp_read_checks(reading *self, read_agent *target)
{
    /* All first, or each that is due would be sorted past the others. */
    for (size_t i = 0; i < target->steps.count; i++) {
        for (check *each = target->steps.items[i]->step->checks; each; each = each->next) {
            take_from_due(target->agent, each);
        }
    }
    for (size_t i = 0; i < target->steps.count; i++) {
        const read_step *noted = target->steps.items[i];
        for (check *each = noted->step->checks; each; each = each->next) {
            read_check(self, each, imp_datum_at(noted->saved, imp_check_kind_names[each->kind]));
        }
    }
}
