#include "api/inspect.h"

#include "api/acts.h"
#include "api/agents.h"
#include "api/memories.h"
#include "api/values.h"
#include "explain/outline.h"
#include "explain/words.h"
#include "plan/charts.h"
#include "plan/checks.h"
#include "plan/teams.h"

#include <stdlib.h>

/* Its arena jumps out when memory runs out, so the functions that fill it check nothing. */
typedef struct inspection {
    impel_inspection shown;
    const impel_world *world; /* only while it is filled */
    arena storage;
    VEC(const impel_node *) nodes;
    const char **paths; /* copies of the program's, made as they are needed */
} inspection;

static impel_wme *copy_reference(arena *storage, const wme *original)
{
    impel_wme *copy = ARENA_NEW(storage, impel_wme);
    copy->type = imp_arena_string(storage, original->type->name);
    copy->serial = original->serial;
    return copy;
}

static impel_value copy_value(arena *storage, value_kind kind, cell held)
{
    if (kind == KIND_WME) {
        return (impel_value){IMPEL_WME,
                             {.wme = held.ref ? copy_reference(storage, held.ref) : NULL}};
    }
    if (kind == KIND_STRING) {
        return impel_string(held.ref ? imp_arena_string(storage, ((string *)held.ref)->bytes)
                                     : NULL);
    }
    return value_of_cell(kind, held);
}

/* Leaves out the kinds that the game never sees. */
static const impel_named_value *copy_values(arena *storage, const shape *layout, const cell *cells,
                                            size_t *count)
{
    impel_named_value *copies = ARENA_ARRAY(storage, impel_named_value, layout->slot_count);
    for (uint32_t i = 0; i < layout->slot_count; i++) {
        const slot_def *slot = &layout->slots[i];
        if (slot->kind <= KIND_WME) {
            copies[*count].name = imp_arena_string(storage, slot->name);
            copies[(*count)++].value = copy_value(storage, slot->kind, cells[i]);
        }
    }
    return copies;
}

static int by_age(const void *a, const void *b)
{
    uint64_t left = (*(const entry *const *)a)->serial;
    uint64_t right = (*(const entry *const *)b)->serial;
    return (left > right) - (left < right);
}

static void copy_memory(inspection *self, const memory *original)
{
    arena *storage = &self->storage;
    const entry **entries = ARENA_ARRAY(storage, const entry *, original->count);
    size_t count = 0;
    const bucket *top;
    for (uint32_t row = 0; (top = imp_memory_next_top_bucket(original, &row));) {
        LIST_FOR_EACH (place, each, &top->places, link) {
            entries[count++] = entry_at(each);
        }
    }
    qsort((void *)entries, count, sizeof(const entry *), by_age);
    const impel_wme **copies = ARENA_ARRAY(storage, const impel_wme *, count);
    for (size_t i = 0; i < count; i++) {
        const wme *held = entry_wme(entries[i]);
        impel_wme *copy = copy_reference(storage, held);
        copy->fields = copy_values(storage, &held->type->fields, held->fields, &copy->field_count);
        copies[i] = copy;
    }
    self->shown.wmes = copies;
    self->shown.wme_count = count;
}

static impel_node *add_node(inspection *self, const agent *owner, const char *name, location where)
{
    arena *storage = &self->storage;
    if (!self->paths[where.file]) {
        const source_file *file = &owner->mind.image->program->files[where.file];
        self->paths[where.file] = imp_arena_string(storage, file->path);
    }
    impel_node *node = ARENA_NEW(storage, impel_node);
    *node = (impel_node){.name = imp_arena_string(storage, name ? name : ""),
                         .file = self->paths[where.file],
                         .line = where.line,
                         .time_left = IMPEL_NEVER};
    (void)VEC_PUSH(&storage->allocator, &self->nodes, node);
    return node;
}

static const char *copy_role(inspection *self, const agent *player)
{
    text role = {.allocator = &self->storage.allocator};
    imp_say_agent(&role, player);
    return imp_text_string(&role);
}

static void copy_team(inspection *self, impel_node *node, const team *original)
{
    const impel_teammate **copies =
        ARENA_ARRAY(&self->storage, const impel_teammate *, original->size);
    for (const member *each = original->members; each < original->members + original->size;
         each++) {
        if (each->agent) {
            impel_teammate *copy = ARENA_NEW(&self->storage, impel_teammate);
            *copy = (impel_teammate){.agent = UNPACKED(impel_agent_id, id_of(each->agent)),
                                     .role = copy_role(self, each->agent),
                                     .is_done = each->is_done};
            copies[node->team_size++] = copy;
        }
    }
    node->team = copies;
}

static void copy_behavior(inspection *self, const agent *owner, const behavior *original,
                          uint32_t depth)
{
    static const impel_node_kind kinds[] = {[SEQUENTIAL] = IMPEL_NODE_SEQUENTIAL,
                                            [PARALLEL] = IMPEL_NODE_PARALLEL,
                                            [COLLECTION] = IMPEL_NODE_COLLECTION,
                                            [STATECHART] = IMPEL_NODE_CHART};
    const behavior_def *def = original->def;
    const step *goal = original->goal;
    impel_node *node = add_node(self, owner, def->name, def->where);
    node->kind = kinds[def->kind];
    node->state = goal && goal->suspensions ? IMPEL_NODE_SUSPENDED : IMPEL_NODE_RUNNING;
    node->depth = depth;
    node->priority = goal ? goal->priority : 0;
    node->serial = goal ? goal->serial : 0;
    node->specificity = def->specificity;
    const variables *own = goal ? original->variables : owner->mind.globals;
    if (own && def->name) {
        node->variables =
            copy_values(&self->storage, own->shape, own->cells, &node->variable_count);
    }
}

static impel_node_state state_of(const step *original)
{
    if (original->suspensions) {
        return IMPEL_NODE_SUSPENDED;
    }
    switch ((step_state)original->state) {
    case STATE_READY:
        return IMPEL_NODE_READY;
    case STATE_WAITING:
        return IMPEL_NODE_WAITING;
    case STATE_SLEEPING:
        return IMPEL_NODE_SLEEPING;
    default:
        return IMPEL_NODE_RUNNING;
    }
}

static void copy_step(inspection *self, const agent *owner, const step *original, uint32_t depth)
{
    static const impel_node_kind kinds[] = {
        [STEP_GOAL] = IMPEL_NODE_GOAL, [STEP_BLOCK] = IMPEL_NODE_BLOCK,
        [STEP_IF] = IMPEL_NODE_IF,     [STEP_SPAWN] = IMPEL_NODE_SPAWNGOAL,
        [STEP_ACT] = IMPEL_NODE_ACT,   [STEP_MENTAL] = IMPEL_NODE_MENTAL_ACT,
        [STEP_WAIT] = IMPEL_NODE_WAIT, [STEP_SUCCEED] = IMPEL_NODE_SUCCEED,
        [STEP_FAIL] = IMPEL_NODE_FAIL};
    const step_def *def = original->def;
    impel_node *node = add_node(self, owner, imp_step_name(def), def->where);
    node->kind = kinds[def->kind];
    node->state = state_of(original);
    node->depth = depth;
    node->priority = original->priority;
    node->serial = original->serial;
    node->is_persistent = is_persistent(original);
    for (const check *each = original->checks; each; each = each->next) {
        if (imp_check_time_left(each) < node->time_left) {
            node->time_left = imp_check_time_left(each);
        }
    }
    if (member_of(original)) {
        copy_team(self, node, member_of(original)->team);
    }
    if (original->state == STATE_ACTING) {
        node->act = imp_public_act_id(self->world, original->act);
    }
}

static void copy_state(inspection *self, const agent *owner, outline_item active)
{
    const state_def *def = &imp_chart_def(imp_chart_of(active.step->child))->states[active.state];
    impel_node *node = add_node(self, owner, def->name, def->spec->where);
    node->kind = IMPEL_NODE_STATE;
    node->state = state_of(active.step);
    node->depth = active.depth;
    node->priority = active.step->priority;
    node->serial = active.step->serial;
    node->time_left = imp_state_time_left(owner, active);
    node->is_parallel = def->is_parallel;
}

static void copy_membership(inspection *self, const agent *owner)
{
    const group *joined = group_of(&owner->mind.memory);
    self->shown.role = copy_role(self, owner);
    if (joined) {
        self->shown.group = imp_arena_string(&self->storage, joined->common->name);
    }
    if (joined && joined->commander) {
        self->shown.commander = UNPACKED(impel_agent_id, joined->commander->owner);
    }
}

static void copy_tree(inspection *self, const agent *owner)
{
    self->paths = ARENA_ARRAY(&self->storage, const char *, owner->mind.image->program->file_count);
    copy_behavior(self, owner, owner->root, 0);
    outline walk = {.allocator = &self->storage.allocator, .owner = owner};
    for (outline_item at; imp_outline_next(&walk, &at);) {
        if (at.state != NO_INDEX) {
            copy_state(self, owner, at);
            continue;
        }
        copy_step(self, owner, at.step, at.depth);
        if (child_of(at.step)) {
            copy_behavior(self, owner, at.step->child, at.depth + 1);
        }
    }
    self->shown.nodes = self->nodes.items;
    self->shown.node_count = self->nodes.count;
}

/* What to inspect: an agent and its memory, an agent's memory alone, or a named one. */
typedef struct target {
    uint64_t owner;
    const agent_proxy *proxy;
    const char *name; /* and not an id, which the core may not have heard of yet */
} target;

static const memory *memory_of(const impel_world *world, target sought)
{
    if (!sought.name) {
        return imp_core_memory(&world->core, sought.owner);
    }
    named_memory *named = imp_named_find(&world->core.planner.store, sought.name);
    return named ? memory_meant_by(named) : NULL;
}

/* False if memory ran out. */
static bool fill(inspection *self, const impel_world *world, target sought)
{
    jmp_buf on_failure;
    self->storage.on_failure = &on_failure;
    if (setjmp(on_failure)) {
        return false;
    }
    self->world = world;
    self->shown.now = world->core.planner.store.now;
    const memory *known = memory_of(world, sought);
    if (known) {
        copy_memory(self, known);
    }
    if (sought.proxy) {
        self->shown.entity = imp_arena_string(&self->storage, sought.proxy->entity->name);
    }
    if (sought.proxy && known) {
        const agent *owner = find_agent(&world->core.planner, sought.owner);
        copy_membership(self, owner);
        copy_tree(self, owner);
    }
    self->storage.on_failure = NULL;
    return true;
}

static impel_status inspect(impel_world *world, target sought, impel_inspection **out)
{
    if (!out) {
        return imp_fail(world, IMPEL_INVALID, "there is nowhere to put the inspection");
    }
    wait_for_loop(world);
    inspection *self = world->core.broken
                           ? NULL
                           : imp_arena_create(&world->options.allocator, sizeof *self,
                                              offsetof(inspection, storage));
    if (self && fill(self, world, sought)) {
        *out = &self->shown;
        return IMPEL_OK;
    }
    impel_inspection_free(self ? &self->shown : NULL);
    return imp_out_of_memory(world);
}

impel_status impel_inspect(impel_world *world, impel_agent_id agent_id, impel_inspection **out)
{
    impel_status status;
    const agent_proxy *proxy = imp_require_agent(world, agent_id, &status);
    return proxy ? inspect(world, (target){.owner = proxy->id, .proxy = proxy}, out) : status;
}

impel_status impel_inspect_memory(impel_world *world, impel_memory_id memory_id,
                                  impel_inspection **out)
{
    impel_status status =
        is_usable(world) ? imp_check_memory(world, PACKED(memory_id)) : why_unusable(world);
    if (status != IMPEL_OK) {
        return status;
    }
    const opened_memory *opened = find_opened_memory(world, PACKED(memory_id));
    return inspect(world,
                   (target){.owner = PACKED(memory_id), .name = opened ? opened->name : NULL}, out);
}

impel_status imp_inspect_named(impel_world *world, const char *name, impel_inspection **out)
{
    return inspect(world, (target){.name = name}, out);
}

void impel_inspection_free(impel_inspection *shown)
{
    if (shown) {
        imp_arena_free(&CONTAINER_OF(shown, inspection, shown)->storage);
    }
}
