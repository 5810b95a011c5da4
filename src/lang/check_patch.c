/* A patch, as checked within a second copy of its program. */
#include "lang/chart_checker.h"

#include "lang/fingerprint.h"
#include "program/branches.h"

static void resume(text_pool *pool, string_def loaded)
{
    arena *memory = pool->memory;
    pool->memory = pool->scratch;
    uint32_t index = imp_pool_index(pool, loaded);
    pool->texts.items[index] = loaded;
    pool->memory = memory;
}

void imp_resume_pools(checker *c)
{
    for (uint32_t i = 0; i < c->program->string_count; i++) {
        resume(&c->emitter.strings, c->program->strings[i]);
    }
    for (uint32_t i = 0; i < c->program->memory_name_count; i++) {
        resume(&c->memory_names, string_of(c->program->memory_names[i]));
    }
}

static const char *optional_name(checker *c, const token *name)
{
    return name ? imp_kept_name(c, name) : NULL;
}

static void add_edits(checker *c, const patch_node *node, chart_draft *into)
{
    for (size_t i = 0; i < node->edits.count; i++) {
        const edit_node *each = &node->edits.items[i];
        struct chart_edit edit = {.kind = each->kind, .where = each->where};
        edit.state = optional_name(c, each->state);
        edit.subject = optional_name(c, each->subject);
        edit.event = optional_name(c, each->event);
        APPEND(c->memory, &into->edits, edit);
    }
}

/* `added` begins where `earlier` ends. */
static const shape *extend_shape(checker *c, const shape *earlier, const layout *added,
                                 uint64_t patch)
{
    shape own = imp_make_shape(c, added);
    if (own.member_count == 0) {
        return earlier;
    }
    uint32_t count = earlier->member_count + own.member_count;
    member_def *members = ARENA_ARRAY(c->memory, member_def, count);
    for (uint32_t i = 0; i < count; i++) {
        members[i] = i < earlier->member_count ? earlier->members[i]
                                               : own.members[i - earlier->member_count];
    }
    slot_def *defs = (slot_def *)own.slots;
    for (uint32_t i = 0; i < own.slot_count; i++) {
        defs[i].patch = patch;
    }
    for (uint32_t i = 0; i < earlier->slot_count; i++) {
        defs[i] = earlier->slots[i];
    }
    return imp_keep(c->memory, &(shape){members, defs, count, own.slot_count}, 1, sizeof(shape));
}

/* Its steps come after those of the source, like the game's. */
void imp_check_patch(checker *c, patch_job *job)
{
    uint32_t taken = job->variables->slot_count;
    layout frame = {.owner = "this behavior, with its patches,", .width = taken, .weight = taken};
    layout *own_frame = c->frame;
    c->frame = &frame;
    c->entity->step_count = job->entity->goals[0].order;
    size_t outer = imp_open_scope(c);

    uint32_t first_site = c->program->spawn_site_count;
    chart_checker self = {.c = c, .is_patch = true};
    imp_draft_chart(&self, &job->node->top);
    add_edits(c, job->node, self.draft);
    job->draft = self.draft;
    job->variables = extend_shape(c, job->variables, &frame, job->node->fingerprint);
    imp_scope_spawn_sites(c, first_site, job->variables, job->node->fingerprint);

    imp_close_scope(c, outer);
    c->frame = own_frame;
}

typedef struct rebinder {
    const entity_def *loaded, *copy;
    arena *kept;
} rebinder;

static const conflict_name *conflict_of(const entity_def *entity, const goal_def *goal)
{
    const step_def *goals = goal->is_joint ? entity->joint_goals : entity->goals;
    while (!same_name(goals->goal->name, goal->name)) {
        goals++;
    }
    return goals->conflict;
}

/* Steps share their goals, so this makes a new one. */
static const goal_def *rebind_goal(const rebinder *self, const goal_def *goal)
{
    const behavior_def **candidates =
        ARENA_ARRAY(self->kept, const behavior_def *, goal->candidate_count);
    for (uint32_t i = 0; i < goal->candidate_count; i++) {
        candidates[i] = self->loaded->behaviors + (goal->candidates[i] - self->copy->behaviors);
    }
    goal_def *rebound = imp_keep(self->kept, goal, 1, sizeof *goal);
    rebound->candidates = candidates;
    return rebound;
}

static void rebind_block(const rebinder *self, const behavior_def *block);

static void rebind_step(const rebinder *self, const step_def *finished)
{
    step_def *step = (step_def *)finished;
    if (!step) {
        return;
    }
    if (step->act) {
        step->act = &self->loaded->acts[step->act->index];
        step->conflict = step->act->conflict;
    }
    if (step->goal) {
        step->goal = rebind_goal(self, step->goal);
        step->conflict = conflict_of(self->loaded, step->goal);
    }
    rebind_step(self, step->spawned);
    FOR_EACH_BRANCH (each, step) {
        rebind_block(self, each->body);
        rebind_block(self, last_else_of(each));
    }
}

static void rebind_block(const rebinder *self, const behavior_def *block)
{
    for (uint32_t i = 0; block && i < block->step_count; i++) {
        rebind_step(self, &block->steps[i]);
    }
}

static void rebind_rows(const rebinder *self, const draft_lists *contents)
{
    for (size_t i = 0; i < contents->rows.count; i++) {
        const transformation *via = contents->rows.items[i].via;
        if (via) {
            rebind_step(self, via->state.body);
            rebind_rows(self, &via->contents);
        }
    }
}

void imp_rebind_patch(const patch_job *job, const entity_def *copy, arena *kept)
{
    rebinder self = {job->entity, copy, kept};
    for (size_t i = 0; i < job->draft->states.count; i++) {
        rebind_step(&self, job->draft->states.items[i].spec.body);
    }
    rebind_rows(&self, &job->draft->contents);
}
