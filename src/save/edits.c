#include "save/edits.h"

#include "plan/charts.h"
#include "plan/outcome.h"
#include "plan/teams.h"
#include "save/names.h"
#include "save/save.h"

typedef struct edit {
    const image *image;
    const program *edited;
    const restorer *host;
    arena *scratch;
    const entity_def **successors; /* for each entity; NULL if it is gone */
    table behaviors;               /* of the edited program, by fingerprint */
} edit;

static bool is_emptied(const step *goal)
{
    const behavior *held = child_of(goal);
    return held && !first_step(held) && successes_needed(held) == 0 &&
           held->def->kind != STATECHART && !(member_of(goal) && member_of(goal)->is_done);
}

void imp_end_emptied_behaviors(agent *self)
{
    step *at = first_step(self->root);
    while (at) {
        if (!is_emptied(at)) {
            at = imp_next_step(NULL, at, true);
            continue;
        }
        imp_end_step(self, at, IMPEL_SUCCESS);
        flush_line(self);
        wake_agent(self);
        imp_settle_teams(self->planner);
        at = first_step(self->root);
    }
}

static bool has_signed(const edit *self, const step_def *among, uint32_t count, const step *sought)
{
    return imp_step_signed(self->scratch, among, count,
                           imp_step_signature(self->scratch, sought->def));
}

/* As read_tree.c decides it. */
static bool survives(const edit *self, const agent *owner, const entity_def *successor,
                     const step *tested)
{
    bool has_new_root =
        !goal_above(tested) && successor->root->fingerprint != owner->root->def->fingerprint;
    if (!tested->is_spawned || tested->def->kind == STEP_BLOCK) {
        return !has_new_root;
    }
    if (tested->def->fingerprint) {
        const spawn_site *site =
            imp_spawn_site_with(self->edited, successor, tested->def->fingerprint);
        return site && !(has_new_root && is_in_root(site, successor));
    }
    if (imp_is_asked_of(owner, tested)) {
        return has_signed(self, successor->joint_goals, successor->joint_goal_count, tested);
    }
    return tested->def->kind == STEP_ACT
               ? has_signed(self, successor->act_calls, successor->act_count, tested)
               : has_signed(self, successor->goals, successor->goal_count, tested);
}

static void tell_of_restart(const edit *self, const agent *owner, const char *signature)
{
    self->host->restarted(self->host->outside.user, id_of(owner), signature);
}

static void end_step(const edit *self, agent *owner, step *ended)
{
    if (ended->is_spawned && ended->def->kind == STEP_GOAL) {
        tell_of_restart(self, owner, ended->def->goal->signature);
    }
    if (request_of(ended)) {
        imp_end_errand(owner, ended, IMPEL_CANCELLED);
    }
    imp_discard_step(owner, ended);
}

static bool holds_changed(const edit *self, const step *goal)
{
    const behavior *held = child_of(goal);
    if (!held || !held->def->name) {
        return false;
    }
    const behavior_def *edited =
        imp_table_find(&self->behaviors, held->def->fingerprint, NULL, NULL);
    return !edited || edited->shape_fingerprint != held->def->shape_fingerprint;
}

static void end_changed_in(const edit *self, agent *owner, const entity_def *successor)
{
    for (step *at = first_step(owner->root); at;) {
        step *beside = imp_next_step(NULL, at, false);
        if (!survives(self, owner, successor, at)) {
            end_step(self, owner, at);
        } else if (holds_changed(self, at)) {
            tell_of_restart(self, owner, at->child->def->signature);
            imp_begin_goal_again(owner, at);
        } else {
            at = imp_next_step(NULL, at, true);
            continue;
        }
        wake_agent(owner);
        at = beside;
    }
    flush_line(owner);
    imp_settle_teams(owner->planner);
    imp_end_emptied_behaviors(owner);
}

static void study(edit *self)
{
    const program *former = self->image->program;
    table by_name = {0};
    for (uint32_t i = 0; i < self->edited->entity_count; i++) {
        const entity_def *each = &self->edited->entities[i];
        (void)imp_names_add(&by_name, &self->scratch->allocator, (void *)each);
        for (uint32_t j = 0; j < each->behavior_count; j++) {
            (void)imp_table_add(&self->behaviors, &self->scratch->allocator,
                                each->behaviors[j].fingerprint, (void *)&each->behaviors[j]);
        }
    }
    self->successors = ARENA_ARRAY(self->scratch, const entity_def *, former->entity_count);
    for (uint32_t i = 0; i < former->entity_count; i++) {
        self->successors[i] = imp_names_find(&by_name, former->entities[i].name);
    }
}

static void end_changed(core *target, const void *argument)
{
    edit self = *(const edit *)argument;
    self.scratch->on_failure = target->planner.store.pool.on_failure;
    study(&self);
    const roster *everyone = &target->planner.roster;
    for (size_t i = 0; i < everyone->agents.count; i++) {
        agent *each = everyone->agents.items[i];
        const entity_def *successor = each && each->mind.image == self.image
                                          ? self.successors[each->entity - self.image->entities]
                                          : NULL;
        if (successor) {
            end_changed_in(&self, each, successor);
        }
    }
}

bool imp_core_end_changed(core *self, uint64_t program_id, const program *edited,
                          const restorer *host, frame *output)
{
    arena scratch;
    imp_arena_init(&scratch, &self->planner.store.pool.source);
    self->planner.output = output;
    edit change = {slots_find(&self->images, program_id), edited, host, &scratch, NULL, {0}};
    bool is_done = imp_core_attempt(self, end_changed, &change);
    imp_arena_free(&scratch);
    return is_done;
}
