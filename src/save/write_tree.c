/* A tree is written as a flat list of steps, depth first, each with the behavior that it holds. A
 * step is known by its serial. */
#include "chart/saving.h"
#include "plan/charts.h"
#include "plan/conflicts.h"
#include "plan/ready.h"
#include "save/forms.h"
#include "save/names.h"

static void write_cells(writing *self, const char *key, const variables *written)
{
    if (written) {
        imp_save_cells(&self->saver, key, written->shape, written->cells);
    }
}

static void write_scope(writing *self, const variables *scope)
{
    if (!scope || scope->holders == 1) {
        write_cells(self, "variables", scope);
        return;
    }
    const impel_allocator *allocator = &self->saver.scratch->allocator;
    uint64_t hash = imp_hash_number((uintptr_t)scope);
    int64_t *number = imp_table_find(&self->scopes_seen, hash, NULL, NULL);
    if (!number) {
        (void)VEC_PUSH(allocator, &self->scopes, scope);
        number = ARENA_NEW(self->saver.scratch, int64_t);
        *number = (int64_t)self->scopes.count;
        (void)imp_table_add(&self->scopes_seen, allocator, hash, number);
    }
    imp_write_integer(self->out, "scope", *number);
}

static void write_serial(writing *self, const char *key, const step *named)
{
    if (named) {
        imp_write_integer(self->out, key, (int64_t)named->serial);
    }
}

static void write_behavior(writing *self, const agent *owner, behavior *written)
{
    const annex *holder = written->goal ? written->goal->annex : owner->root_annex;
    const behavior_def *def = written->def;
    imp_begin_map(self->out, written->goal ? "behavior" : "root");
    if (def->name) {
        imp_write_word(self->out, "signature", def->signature);
        imp_write_bits(self->out, "fingerprint", def->fingerprint);
        if (def->shape_fingerprint) {
            imp_write_bits(self->out, "types", def->shape_fingerprint);
        }
        write_scope(self, written->variables);
    } else {
        write_flag(self->out, "else", written->goal && def != written->goal->def->body);
    }
    if (written->goal && written->priority != written->goal->priority) {
        imp_write_integer(self->out, "priority", written->priority);
    }
    write_nonzero(self->out, "needed", successes_needed(written));
    write_serial(self, "line", line_of(written));
    if (holder && holder->behavior_mirror) {
        imp_save_object(&self->saver, "mirror", &holder->behavior_mirror->head);
    }
    if (as_chart(written)) {
        write_flag(self->out, "patched", as_chart(written)->is_patched);
        write_flag(self->out, "has_patch_variables",
                   imp_note_declaring_patches(self, owner, written->variables));
        imp_begin_map(self->out, "chart");
        imp_save_chart(&self->saver, imp_chart_of(written));
        imp_end_datum(self->out);
    }
    imp_end_datum(self->out);
}

static void write_origin(writing *self, const agent *owner, const step *written)
{
    const spawning *origin = origin_of(written);
    const step_def *def = written->def;
    if (def->kind == STEP_GOAL || def->kind == STEP_ACT) {
        imp_write_word(self->out, "name", imp_step_name(def));
    }
    if (!origin) {
        imp_write_integer(self->out, "index", def - written->parent->def->steps);
        return;
    }
    if (is_state_body(written)) {
        imp_write_bits(self->out, "body", origin->token);
        return;
    }
    const char *kind = def->kind == STEP_ACT ? "call" : "goal";
    imp_write_word(self->out, imp_is_asked_of(owner, written) ? "joint" : kind,
                   imp_step_signature(self->saver.scratch, def));
    if (def->fingerprint) {
        imp_write_bits(self->out, "spawngoal", def->fingerprint);
        imp_note_spawning_patch(self, owner, def);
    }
    if (origin->granter) {
        imp_write_word(self->out, "ability_of", origin->granter->name);
    }
    write_nonzero(self->out, "request", (int64_t)origin->request);
    write_flag(self->out, "uncounted", written->modifiers & EFFECT_ONLY);
    write_cells(self, "arguments", origin->arguments);
    write_scope(self, origin->scope);
}

/* What reflection may have changed is written only if it has, so that it follows an edit. */
static void write_settings(writing *self, const step *written)
{
    bool has_own_priority = written->is_spawned && !is_state_body(written);
    if (has_own_priority || written->priority != priority_under(written->parent, written->def)) {
        imp_write_integer(self->out, "priority", written->priority);
    }
    if (written->modifiers != written->def->modifiers) {
        imp_write_integer(self->out, "modifiers", written->modifiers);
    }
}

static void write_progress(writing *self, const step *written)
{
    imp_write_word(self->out, "state", imp_step_state_names[written->state]);
    if (written->state == STATE_ACTING) {
        imp_write_bits(self->out, "act", written->act);
    }
    write_flag(self->out, "succeeded", written->state == STATE_COMPLETED && written->succeeded);
    write_flag(self->out, "chosen", written->pass_chosen);
    write_flag(self->out, "changed", written->pass_changed);
    write_flag(self->out, "this_tick", written->pass_tick == self->planner->tick);
    write_flag(self->out, "opens", written->opens);
    write_flag(self->out, "resuming", written->resuming);
}

static void write_failures(writing *self, const step *goal)
{
    imp_begin_list(self->out, "failed");
    const goal_def *def = goal->def->kind == STEP_GOAL ? goal->def->goal : NULL;
    for (uint32_t i = 0; def && i < def->candidate_count; i++) {
        if (has_failed(goal, i)) {
            imp_write_bits(self->out, NULL, def->candidates[i]->fingerprint);
        }
    }
    imp_end_datum(self->out);
}

static void write_check(writing *self, const check *written)
{
    imp_begin_map(self->out, imp_check_kind_names[written->kind]);
    imp_write_integer(self->out, "serial", (int64_t)written->serial);
    if (written->deadline >= 0) {
        imp_write_integer(self->out, "deadline", written->deadline);
    }
    write_flag(self->out, "due", written->is_due);
    write_flag(self->out, "dormant", written->is_dormant);
    write_flag(self->out, "fires", written->decision == VERDICT_TRUE);
    write_flag(self->out, "faults", written->decision == VERDICT_FAULT);
    imp_end_datum(self->out);
}

static void write_annex(writing *self, const annex *written)
{
    write_nonzero(self->out, "suspend_calls", written->pauses);
    if (written->mirror) {
        imp_save_object(&self->saver, "mirror", &written->mirror->head);
    }
    const team *joined = written->member ? written->member->team : NULL;
    uint64_t hash = imp_hash_number((uintptr_t)joined);
    if (joined && !imp_table_find(&self->teams_seen, hash, NULL, NULL)) {
        const impel_allocator *allocator = &self->saver.scratch->allocator;
        (void)imp_table_add(&self->teams_seen, allocator, hash, (void *)joined);
        (void)VEC_PUSH(allocator, &self->teams, joined);
    }
}

static void write_step(writing *self, const agent *owner, const step *written)
{
    imp_begin_map(self->out, NULL);
    write_serial(self, "serial", written);
    write_serial(self, "under", goal_above(written));
    write_origin(self, owner, written);
    write_settings(self, written);
    write_progress(self, written);
    if (failures_of(written)) {
        write_failures(self, written);
    }
    for (const check *each = written->checks; each; each = each->next) {
        write_check(self, each);
    }
    if (written->annex) {
        write_annex(self, written->annex);
    }
    if (child_of(written)) {
        write_behavior(self, owner, written->child);
    }
    imp_end_datum(self->out);
}

/* The order of one is no news. */
static void write_queue(writing *self, const char *key, const list *queue)
{
    if (queue->first && queue->first->next) {
        imp_begin_list(self->out, key);
        LIST_FOR_EACH (step, each, queue, queue) {
            write_serial(self, NULL, each);
        }
        imp_end_datum(self->out);
    }
}

static void write_orders(writing *self, const agent *owner)
{
    write_queue(self, "contenders", &owner->contenders);
    write_queue(self, "completed", &owner->completed);
    write_queue(self, "sleeping", &owner->sleeping);
    if (first_hold(owner)) {
        imp_begin_list(self->out, "holds");
        LIST_FOR_EACH (hold, each, &owner->contest->holds, link) {
            imp_begin_map(self->out, NULL);
            write_serial(self, "winner", each->winner);
            write_serial(self, "loser", each->loser);
            imp_end_datum(self->out);
        }
        imp_end_datum(self->out);
    }
    if (owner->atomics.first) {
        imp_begin_list(self->out, "atomic");
        for (const behavior *each = NULL; (each = imp_earlier_atomic(owner, each));) {
            write_serial(self, NULL, each->goal);
        }
        imp_end_datum(self->out);
    }
    if (owner->charts.first) {
        imp_begin_list(self->out, "charts");
        LIST_FOR_EACH (chart_behavior, each, &owner->charts, link) {
            write_serial(self, NULL, each->node.goal);
        }
        imp_end_datum(self->out);
    }
}

void imp_write_tree(writing *self, const agent *owner)
{
    write_behavior(self, owner, owner->root);
    imp_begin_list(self->out, "steps");
    const step *at = first_step(owner->root);
    for (; at; at = imp_next_step(NULL, at, true)) {
        write_step(self, owner, at);
    }
    imp_end_datum(self->out);
    write_orders(self, owner);
    LIST_FOR_EACH (chart_behavior, each, &owner->charts, link) {
        const chart_def *form = imp_chart_def(each->engine);
        if (form != imp_chart_form(owner, form->original)) {
            imp_note_passing_form(self, owner, form);
        }
    }
}
