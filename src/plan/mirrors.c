#include "plan/mirrors.h"

#include "plan/checks.h"

static void set(agent *self, wme *mirror, kit_field field, int64_t value)
{
    imp_kit_set(&self->planner->kit, store_of(self), mirror, field, int_cell(value));
}

static void link_to(agent *self, wme *mirror, kit_field field, wme *other)
{
    imp_kit_set(&self->planner->kit, store_of(self), mirror, field, ref_cell(other));
}

static void name_as(agent *self, wme *mirror, kit_field field, const char *name)
{
    imp_kit_set_text(&self->planner->kit, store_of(self), mirror, field, name ? name : "");
}

static bool is_a(const planner *shared, const wme *mirror, kit_type type)
{
    return type_is(mirror->type, shared->kit.types[type]);
}

static wme *enlist(agent *self, annex *holder, wme *mirror)
{
    (void)imp_table_add(&self->planner->mirrored, &pool_of(self)->allocator,
                        imp_hash_number(mirror->serial), holder);
    return mirror;
}

static wme *create(agent *self, annex *holder, kit_type type)
{
    wme *made = imp_wme_create(store_of(self), NO_MAKER, self->planner->kit.types[type]);
    imp_memory_add(store_of(self), &self->mind.memory, made);
    return enlist(self, holder, made);
}

void imp_begin_reflecting(agent *self)
{
    if (self->mind.image->program->reflects) {
        self->root_annex = imp_alloc(&pool_of(self)->allocator, sizeof *self->root_annex);
        self->root_annex->owner = self;
    }
}

static void retire(agent *self, annex *holder, wme *mirror, kit_field valid)
{
    imp_table_remove(&self->planner->mirrored, imp_hash_number(mirror->serial), holder);
    set(self, mirror, valid, false);
    entry *membership = imp_memory_entry_of(&self->mind.memory, mirror);
    if (membership) {
        imp_entry_remove(store_of(self), membership);
    }
    take_woken_checks(self->planner);
}

static annex *annex_above(const agent *self, const behavior *node)
{
    return node->goal ? node->goal->annex : self->root_annex;
}

annex *imp_find_mirrored(const planner *shared, const wme *mirror)
{
    return imp_table_find(&shared->mirrored, imp_hash_number(mirror->serial), NULL, NULL);
}

const wme *imp_mirror_parent(const planner *shared, const wme *mirror)
{
    bool is_step = is_a(shared, mirror, KIT_STEP);
    if (!is_step && !is_a(shared, mirror, KIT_BEHAVIOR)) {
        return NULL;
    }
    kit_field parent = is_step ? FIELD_STEP_PARENT : FIELD_BEHAVIOR_PARENT;
    return mirror->fields[shared->kit.slots[parent]].ref;
}

/* Blocks are goals with no name, as in the original. */
static const struct {
    kit_type type;
    int number;
} step_types[] = {
    [STEP_ACT] = {KIT_ACT, 0},   [STEP_GOAL] = {KIT_GOAL, 1},  [STEP_BLOCK] = {KIT_GOAL, 1},
    [STEP_IF] = {KIT_GOAL, 1},   [STEP_SPAWN] = {KIT_GOAL, 1}, [STEP_MENTAL] = {KIT_MENTAL, 2},
    [STEP_WAIT] = {KIT_WAIT, 3}, [STEP_FAIL] = {KIT_FAIL, 4},  [STEP_SUCCEED] = {KIT_SUCCEED, 5},
};

static const char *signature_of(const step_def *def)
{
    const goal_def *goal = def->kind == STEP_SPAWN ? def->spawned->goal : def->goal;
    return goal ? goal->signature : NULL;
}

void imp_mirror_step(agent *self, step *entered)
{
    annex *own = imp_annex_of(self, entered);
    if (own->mirror) {
        return;
    }
    const step_def *def = entered->def;
    wme *parent = annex_above(self, entered->parent)->behavior_mirror;
    wme *mirror = own->mirror = create(self, own, step_types[def->kind].type);
    link_to(self, mirror, FIELD_STEP_PARENT, parent);
    set(self, mirror, FIELD_STEP_VALID, true);
    set(self, mirror, FIELD_STEP_HAS_TEST, def->success_test != NULL);
    set(self, mirror, FIELD_STEP_TYPE, step_types[def->kind].number);
    if (def->kind == STEP_ACT) {
        name_as(self, mirror, FIELD_ACT_NAME, def->act->name);
    } else if (step_types[def->kind].type == KIT_GOAL) {
        name_as(self, mirror, FIELD_GOAL_SIGNATURE, signature_of(def));
    }
    if (entered->parent->def->kind == SEQUENTIAL) {
        link_to(self, parent, FIELD_SEQUENTIAL_CHILD, mirror);
    } else {
        imp_wme_announce(store_of(self), parent, ~(slot_mask)0); /* its children */
    }
    take_woken_checks(self->planner);
    if (def->properties) {
        registers_of(self)[0] = ref_cell(mirror);
        run_code(self, NULL, def->properties, scope_of(entered));
    }
}

void imp_update_mirror(agent *self, step *changed)
{
    enum { RESTARTS = RESTARTS_ON_SUCCESS | RESTARTS_ON_FAILURE };
    wme *mirror = changed->annex->mirror;
    unsigned restarts = changed->modifiers & RESTARTS;
    set(self, mirror, FIELD_STEP_PRIORITY, changed->priority);
    set(self, mirror, FIELD_STEP_SUSPENDED, changed->suspensions > 0);
    set(self, mirror, FIELD_STEP_IGNORES_FAILURE, (changed->modifiers & IGNORES_FAILURE) != 0);
    set(self, mirror, FIELD_STEP_EFFECT_ONLY, (changed->modifiers & EFFECT_ONLY) != 0);
    set(self, mirror, FIELD_STEP_PERSISTENT, restarts == RESTARTS);
    set(self, mirror, FIELD_STEP_WHEN_FAILS, restarts == RESTARTS_ON_FAILURE);
    set(self, mirror, FIELD_STEP_WHEN_SUCCEEDS, restarts == RESTARTS_ON_SUCCESS);
    if (is_a(self->planner, mirror, KIT_EXECUTABLE)) {
        bool is_under_way = changed->state == STATE_ACTING || changed->state == STATE_EXPANDED;
        set(self, mirror, FIELD_EXECUTABLE_EXECUTING, is_under_way && changed->suspensions == 0);
    }
    take_woken_checks(self->planner);
}

void imp_end_step_mirror(agent *self, step *ended)
{
    wme *mirror = ended->annex->mirror;
    wme *parent = annex_above(self, ended->parent)->behavior_mirror;
    if (is_a(self->planner, mirror, KIT_EXECUTABLE)) {
        set(self, mirror, FIELD_EXECUTABLE_EXECUTING, false);
    }
    if (ended->parent->def->kind != SEQUENTIAL) {
        imp_wme_announce(store_of(self), parent, ~(slot_mask)0);
    }
    retire(self, ended->annex, mirror, FIELD_STEP_VALID);
}

static void show_child(agent *self, const step *goal, wme *child)
{
    if (goal) {
        link_to(self, goal->annex->mirror, FIELD_GOAL_CHILD, child);
        set(self, goal->annex->mirror, FIELD_GOAL_EXPANDED, child != NULL);
    }
}

static const kit_type behavior_types[] = {[SEQUENTIAL] = KIT_SEQUENTIAL,
                                          [PARALLEL] = KIT_PARALLEL,
                                          [COLLECTION] = KIT_COLLECTION,
                                          [STATECHART] = KIT_MULTI_STEP};

void imp_mirror_behavior(agent *self, behavior *started)
{
    const behavior_def *def = started->def;
    annex *holder = annex_above(self, started);
    wme *mirror = holder->behavior_mirror = create(self, holder, behavior_types[def->kind]);
    name_as(self, mirror, FIELD_BEHAVIOR_SIGNATURE, def->signature);
    link_to(self, mirror, FIELD_BEHAVIOR_PARENT, holder->mirror);
    set(self, mirror, FIELD_BEHAVIOR_VALID, true);
    set(self, mirror, FIELD_BEHAVIOR_SPECIFICITY, def->specificity);
    set(self, mirror, FIELD_BEHAVIOR_HAS_CONTEXT, def->context_condition != NULL);
    set(self, mirror, FIELD_BEHAVIOR_TYPE, def->kind);
    if (def->kind != SEQUENTIAL) {
        set(self, mirror, FIELD_MULTI_STEP_STEPS, def->step_count);
        set(self, mirror, FIELD_MULTI_STEP_NEEDED, def->needed);
    }
    show_child(self, started->goal, mirror);
    take_woken_checks(self->planner);
}

void imp_recount_mirror(agent *self, behavior *changed, int added, int completed)
{
    wme *mirror = annex_above(self, changed)->behavior_mirror;
    const cell *fields = mirror->fields;
    const uint32_t *slot_of = self->planner->kit.slots;
    set(self, mirror, FIELD_MULTI_STEP_NEEDED, fields[slot_of[FIELD_MULTI_STEP_NEEDED]].i + added);
    set(self, mirror, FIELD_MULTI_STEP_COMPLETED,
        fields[slot_of[FIELD_MULTI_STEP_COMPLETED]].i + completed);
    take_woken_checks(self->planner);
}

void imp_end_behavior_mirror(agent *self, behavior *ended)
{
    annex *holder = annex_above(self, ended);
    show_child(self, ended->goal, NULL);
    retire(self, holder, holder->behavior_mirror, FIELD_BEHAVIOR_VALID);
    holder->behavior_mirror = NULL;
}

static bool can_adopt(const planner *shared, const wme *mirror, kit_type type)
{
    return mirror && mirror->type == shared->kit.types[type] && !imp_find_mirrored(shared, mirror);
}

void imp_adopt_step_mirror(agent *self, step *restored, wme *mirror)
{
    annex *own = imp_annex_of(self, restored);
    if (can_adopt(self->planner, mirror, step_types[restored->def->kind].type)) {
        own->mirror = enlist(self, own, mirror);
    }
    imp_mirror_step(self, restored);
    imp_update_mirror(self, restored);
    if (!child_of(restored) && is_goal(restored)) {
        show_child(self, restored, NULL);
    }
}

void imp_adopt_behavior_mirror(agent *self, behavior *restored, wme *mirror)
{
    annex *holder = annex_above(self, restored);
    if (can_adopt(self->planner, mirror, behavior_types[restored->def->kind])) {
        holder->behavior_mirror = enlist(self, holder, mirror);
    } else {
        imp_mirror_behavior(self, restored);
    }
}

void imp_retire_stray_mirror(planner *shared, wme *restored)
{
    bool is_step = is_a(shared, restored, KIT_STEP);
    kit_field valid = is_step ? FIELD_STEP_VALID : FIELD_BEHAVIOR_VALID;
    if ((!is_step && !is_a(shared, restored, KIT_BEHAVIOR)) ||
        !restored->fields[shared->kit.slots[valid]].i || imp_find_mirrored(shared, restored)) {
        return;
    }
    imp_kit_set(&shared->kit, &shared->store, restored, valid, int_cell(false));
    while (restored->entries.first) {
        imp_entry_remove(&shared->store, LIST_FIRST(&restored->entries, entry, link));
    }
}

void imp_mark_mirrors(store *shared, const annex *marked)
{
    if (marked) {
        imp_mark_object(shared, (object *)marked->mirror);
        imp_mark_object(shared, (object *)marked->behavior_mirror);
    }
}
