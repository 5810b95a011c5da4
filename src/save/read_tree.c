#include "archive/slot_tables.h"
#include "chart/saving.h"
#include "lang/compile_patch.h"
#include "plan/chart_host.h"
#include "save/names.h"
#include "save/read.h"

/* One step, as it is being read. */
typedef struct site {
    reading *reading;
    loader *loader;
    agent *owner;
    const datum *saved;
} site;

static read_step *find_record(const read_agent *among, int64_t serial)
{
    return imp_table_find(&among->by_serial, imp_hash_number((uint64_t)serial), NULL, NULL);
}

step *imp_find_read_step(const read_agent *among, int64_t serial)
{
    const read_step *found = find_record(among, serial);
    return found ? found->step : NULL;
}

static bool has(const site *self, const char *key)
{
    return imp_datum_at(self->saved, key) != NULL;
}

static bool flag(const site *self, const char *key)
{
    return imp_load_flag(self->loader, self->saved, key);
}

static void tell_of_restart(const site *self, const datum *map, const char *key)
{
    const restorer *host = self->reading->host;
    host->restarted(host->outside.user, id_of(self->owner), imp_load_name(self->loader, map, key));
}

static variables *read_cells(reading *self, const datum *map, const shape *layout)
{
    variables *made = variables_create(&self->planner->store, layout, NULL, 0);
    if (made) {
        imp_load_cells(&self->loader, map, layout, made->cells, NULL);
    }
    return made;
}

/* A patch's variables follow those of its behavior. */
static bool begins_with(const shape *whole, const shape *start)
{
    for (uint32_t i = 0; whole != start && i < start->slot_count; i++) {
        if (i == whole->slot_count || whole->slots[i].kind != start->slots[i].kind ||
            strcmp(whole->slots[i].type_name, start->slots[i].type_name) != 0) {
            return false;
        }
    }
    return true;
}

static variables *read_scope(reading *self, const datum *holder, const shape *layout)
{
    int64_t number = imp_load_integer(&self->loader, holder, "scope", 0, self->scope_count);
    if (number == 0) {
        return read_cells(self, imp_datum_at(holder, "variables"), layout);
    }
    struct shared_scope *shared = &self->scopes[number - 1];
    if (shared->made && shared->image == self->loader.image &&
        begins_with(shared->made->shape, layout)) {
        return variables_hold(shared->made);
    }
    shared->image = self->loader.image;
    return shared->made = read_cells(self, shared->saved, layout);
}

static const step_def *find_signed(const site *self, const char *key, const step_def *among,
                                   uint32_t count)
{
    return imp_step_signed(self->loader->scratch, among, count,
                           imp_load_name(self->loader, self->saved, key));
}

static const state_spec *find_granter(const site *self, behavior *parent)
{
    if (!as_chart(parent)) {
        imp_reject_save(self->loader, "an ability is outside a chart");
    }
    const chart_def *def = imp_chart_def(imp_chart_of(parent));
    uint32_t state = chart_find_state(def, imp_load_name(self->loader, self->saved, "ability_of"));
    return state == NO_INDEX ? NULL : def->states[state].spec;
}

/* A step that was added to a running behavior: its form, or NULL if an edit has removed that. */
static const step_def *read_origin(const site *self, behavior *parent, spawning *origin)
{
    const entity_def *entity = self->owner->entity->def;
    if (has(self, "body")) {
        origin->token = imp_load_bits(self->loader, self->saved, "body");
        const step_def *body =
            as_chart(parent) ? imp_chart_body(imp_chart_of(parent), origin->token) : NULL;
        origin->scope = body ? variables_hold(parent->variables) : NULL;
        return body;
    }
    if (has(self, "spawngoal")) {
        const spawn_site *found =
            imp_spawn_site_with(self->owner->mind.image->program, entity,
                                imp_load_bits(self->loader, self->saved, "spawngoal"));
        if (found && reads_spawner(found->goal)) {
            origin->scope = read_scope(self->reading, self->saved, found->scope);
        }
        return found ? found->goal : NULL;
    }
    if (has(self, "ability_of") && !(origin->granter = find_granter(self, parent))) {
        return NULL;
    }
    if (has(self, "joint")) {
        return find_signed(self, "joint", entity->joint_goals, entity->joint_goal_count);
    }
    return has(self, "call") ? find_signed(self, "call", entity->act_calls, entity->act_count)
                             : find_signed(self, "goal", entity->goals, entity->goal_count);
}

static step *add_spawned(const site *self, behavior *parent)
{
    if (parent->def->kind == SEQUENTIAL) {
        imp_reject_save(self->loader, "a goal is spawned in a sequential behavior");
    }
    spawning origin = {0};
    const step_def *def = read_origin(self, parent, &origin);
    if (!def) {
        if (has(self, "goal") || has(self, "joint")) {
            tell_of_restart(self, self->saved, has(self, "goal") ? "goal" : "joint");
        }
        return NULL;
    }
    if (def->kind != STEP_BLOCK) {
        origin.arguments = read_cells(self->reading, imp_datum_at(self->saved, "arguments"),
                                      imp_step_parameters(def));
    }
    uint64_t request = (uint64_t)load_count(self->loader, self->saved, "request");
    if (request && def->kind != STEP_BLOCK) {
        const restorer *host = self->reading->host;
        origin.request =
            host->request(host->outside.user, id_of(self->owner), request, imp_step_name(def));
    }
    return imp_add_step(self->owner, parent, def, priority_under(parent, def), &origin);
}

static step *add_own(const site *self, behavior *parent)
{
    const behavior_def *def = parent->def;
    int64_t index =
        imp_load_integer(self->loader, self->saved, "index", 0, (int64_t)def->step_count - 1);
    const step *last = last_step(parent);
    if (last && (def->kind == SEQUENTIAL || last->is_spawned || last->def >= &def->steps[index])) {
        imp_reject_save(self->loader, "a behavior has steps that it cannot have together");
    }
    return imp_add_step(self->owner, parent, &def->steps[index],
                        priority_under(parent, &def->steps[index]), NULL);
}

/* A new `initial_tree` has its own steps already, and spawns its own goals again. */
static bool is_roots_own(const site *self)
{
    const entity_def *entity = self->owner->entity->def;
    uint64_t spawner = imp_load_bits(self->loader, self->saved, "spawngoal");
    return has(self, "index") ||
           is_in_root(imp_spawn_site_with(self->owner->mind.image->program, entity, spawner),
                      entity);
}

static step *add(const site *self, behavior *parent, bool is_new_root)
{
    if (is_new_root && is_roots_own(self)) {
        return NULL;
    }
    if (has(self, "index")) {
        return add_own(self, parent);
    }
    step *added = add_spawned(self, parent);
    bool counts = !flag(self, "uncounted");
    uint32_t *needed = &as_bundle(parent)->needed;
    if (is_new_root) {
        *needed += added && counts;
    } else if (!added && counts && *needed > 0) {
        --*needed;
    }
    return added;
}

static void read_priority(loader *self, const datum *saved, int32_t *priority)
{
    if (imp_datum_at(saved, "priority")) {
        *priority = (int32_t)imp_load_integer(self, saved, "priority", INT32_MIN, INT32_MAX);
    }
}

static void read_settings(const site *self, step *read)
{
    enum { CHANGEABLE = RESTARTS_ON_SUCCESS | RESTARTS_ON_FAILURE | IGNORES_FAILURE | EFFECT_ONLY };
    read_priority(self->loader, self->saved, &read->priority);
    if (has(self, "modifiers")) {
        int64_t saved = imp_load_integer(self->loader, self->saved, "modifiers", 0, UINT8_MAX);
        read->modifiers = (uint8_t)((read->modifiers & ~CHANGEABLE) | (saved & CHANGEABLE));
    }
    read->pass_chosen = flag(self, "chosen");
    read->pass_changed = flag(self, "changed");
    read->pass_tick = self->reading->planner->tick - !flag(self, "this_tick");
    read->opens = flag(self, "opens");
}

static void read_failures(const site *self, step *goal)
{
    const datum *failed = imp_load_datum(self->loader, self->saved, "failed", DATUM_LIST);
    if (failed && is_goal(goal) && goal->def->kind != STEP_GOAL) {
        imp_record_failure(self->owner, goal, 0);
    }
    FOR_EACH_DATUM (each, goal->def->kind == STEP_GOAL ? failed : NULL) {
        uint32_t index =
            imp_candidate_with(goal->def->goal, imp_load_bits(self->loader, each, NULL));
        if (index != NO_INDEX) {
            imp_record_failure(self->owner, goal, index);
        }
    }
}

/* They begin due. Their own state is read once there is a world to watch. */
static void add_checks(const site *self, step *checked, check_kind first, check_kind last)
{
    for (int kind = (int)first; kind <= (int)last; kind++) {
        if (has(self, imp_check_kind_names[kind]) && imp_check_code(checked, (check_kind)kind)) {
            imp_add_check(self->owner, checked, (check_kind)kind);
        }
    }
}

static const behavior_def *find_behavior(const site *self, const step *goal, const datum *saved)
{
    const step_def *def = goal->def;
    if (def->kind != STEP_GOAL) {
        return imp_load_flag(self->loader, saved, "else") ? def->otherwise : def->body;
    }
    uint32_t index =
        imp_candidate_with(def->goal, imp_load_bits(self->loader, saved, "fingerprint"));
    return index == NO_INDEX ? NULL : def->goal->candidates[index];
}

static void read_needed(loader *self, const datum *saved, behavior *read)
{
    int64_t needed = imp_load_integer(self, saved, "needed", 0, UINT32_MAX);
    if (as_bundle(read)) {
        as_bundle(read)->needed = (uint32_t)needed;
    }
}

/* `other` may be NULL. */
static const shape *larger(const shape *one, const shape *other)
{
    return other && other->slot_count > one->slot_count ? other : one;
}

/* False if an edit has changed it. */
static bool read_behavior(const site *self, step *goal)
{
    const datum *saved = imp_load_datum(self->loader, self->saved, "behavior", DATUM_MAP);
    if (!saved || !is_goal(goal) || goal->parent->depth >= LIMIT_TREE_DEPTH) {
        imp_reject_save(self->loader, "a step holds a behavior that it cannot");
    }
    const behavior_def *def = find_behavior(self, goal, saved);
    uint64_t types = imp_load_bits(self->loader, saved, "types");
    if (def && types && types != def->shape_fingerprint) {
        def = NULL;
    }
    const chart_def *form = def && def->chart ? imp_chart_form(self->owner, def->chart) : NULL;
    chart *engine = NULL;
    if (form) {
        chart_behavior unplanted = {0};
        tree_host host = imp_tree_host(self->owner, &unplanted, HOST_PEEKING);
        engine = imp_load_chart(self->loader, imp_datum_at(saved, "chart"), form, &host.host);
    }
    if (!def || (form && !engine)) {
        tell_of_restart(self, saved, "signature");
        return false;
    }
    const shape *layout = &def->variables;
    if (engine) {
        layout = larger(larger(layout, form->variables), imp_chart_def(engine)->variables);
    }
    if (engine && imp_load_flag(self->loader, saved, "has_patch_variables")) {
        layout = imp_variables_with_patches(self->loader->image->program, def);
    }
    variables *own = def->name ? read_scope(self->reading, saved, layout) : NULL;
    behavior *read = imp_attach_behavior(self->owner, goal, def, own);
    read_needed(self->loader, saved, read);
    read_priority(self->loader, saved, &read->priority);
    add_checks(self, goal, CHECK_CONTEXT, CHECK_SUCCESS_CONDITION);
    if (engine) {
        imp_plant_chart(self->owner, read, engine);
        as_chart(read)->is_patched = imp_load_flag(self->loader, saved, "patched");
    }
    return true;
}

static uint64_t claim_act_id(const site *self, step *acting, uint64_t saved)
{
    slots *acts = &self->reading->planner->acts;
    if (!self->loader->replaces_world) {
        return slots_add(acts, &pool_of(self->owner)->allocator, acting);
    }
    imp_check_saved_id(self->loader, acts, saved);
    acts->all.items[id_slot(saved)].item = acting;
    return saved;
}

/* `acting` is NULL if an edit has ended it. */
static void read_act(const site *self, step *acting)
{
    const restorer *host = self->reading->host;
    uint64_t saved = imp_load_bits(self->loader, self->saved, "act");
    if (acting) {
        acting->act = claim_act_id(self, acting, saved);
    }
    host->act(host->outside.user, id_of(self->owner), saved, acting ? acting->act : 0,
              imp_load_name(self->loader, self->saved, "name"), acting ? acting->def->act : NULL);
}

static step_state read_state(const site *self)
{
    const char *name = imp_load_name(self->loader, self->saved, "state");
    for (int state = STATE_READY; state <= STATE_SLEEPING; state++) {
        if (strcmp(name, imp_step_state_names[state]) == 0) {
            return (step_state)state;
        }
    }
    imp_reject_save(self->loader, "a step has the state '%.40s'", name);
}

static bool can_be(const step_def *def, step_state state)
{
    if (state == STATE_ACTING || state == STATE_COMPLETED) {
        return def->kind == STEP_ACT;
    }
    if (state == STATE_WAITING) {
        return def->kind == STEP_WAIT || (def->kind == STEP_GOAL && def->goal->is_joint);
    }
    return state != STATE_READY || def->kind != STEP_WAIT;
}

static void fill_step(const site *self, step *read, step_state state)
{
    if (!can_be(read->def, state)) {
        imp_reject_save(self->loader, "a step is %s that cannot be", imp_step_state_names[state]);
    }
    read_settings(self, read);
    read_failures(self, read);
    if (state != STATE_SLEEPING) {
        add_checks(self, read, CHECK_SUCCESS_TEST, CHECK_TIMEOUT);
    }
    if (state == STATE_ACTING) {
        read_act(self, read);
    } else if (state == STATE_COMPLETED) {
        read->succeeded = flag(self, "succeeded");
    }
    if (state != STATE_EXPANDED) {
        enter_state(self->owner, read, state);
    } else if (!read_behavior(self, read)) {
        enter_state(self->owner, read, STATE_READY);
    }
}

static void read_one_step(reading *self, read_agent *target, const datum *saved)
{
    site here = {self, &self->loader, target->agent, saved};
    int64_t serial = imp_load_integer(&self->loader, saved, "serial", 1, self->last_serial);
    int64_t under = load_count(&self->loader, saved, "under");
    const read_step *above = find_record(target, under);
    if (find_record(target, serial) || (under && !above) ||
        target->agent->step_count >= LIMIT_TREE_STEPS * 2) {
        imp_reject_save(&self->loader, "the steps of an agent do not make a tree");
    }
    const impel_allocator *scratch = &self->loader.scratch->allocator;
    read_step *noted = ARENA_NEW(self->loader.scratch, read_step);
    (void)imp_table_add(&target->by_serial, scratch, imp_hash_number((uint64_t)serial), noted);

    behavior *parent = target->agent->root;
    if (above) {
        parent = above->step ? child_of(above->step) : NULL;
    }
    step *read = parent ? add(&here, parent, !above && target->has_new_root) : NULL;
    step_state state = read_state(&here);
    *noted = (read_step){target->agent, read, saved};
    if (read) {
        read->serial = (uint64_t)serial;
        (void)VEC_PUSH(scratch, &target->steps, noted);
        fill_step(&here, read, state);
    } else if (state == STATE_ACTING) {
        read_act(&here, NULL);
    }
}

void imp_read_tree(reading *self, read_agent *target)
{
    agent *owner = target->agent;
    const behavior_def *def = owner->entity->def->root;
    const datum *root = imp_load_datum(&self->loader, target->saved, "root", DATUM_MAP);
    target->has_new_root = imp_load_bits(&self->loader, root, "fingerprint") != def->fingerprint;
    if (target->has_new_root) {
        self->host->restarted(self->host->outside.user, id_of(owner), def->name);
        imp_plant_root(owner);
    } else {
        imp_attach_behavior(owner, NULL, def, read_scope(self, root, &def->variables));
        read_needed(&self->loader, root, owner->root);
    }
    uint64_t serial = self->planner->serial; /* the checks will have their own back */
    FOR_EACH_DATUM (each, imp_load_datum(&self->loader, target->saved, "steps", DATUM_LIST)) {
        read_one_step(self, target, each);
    }
    self->planner->serial = serial;
}
