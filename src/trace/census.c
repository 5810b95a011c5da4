#include "trace/census.h"

#include "plan/agent.h"

#include <stdlib.h>

typedef struct counted_entity {
    const char *name; /* it lies after the struct */
    uint64_t spawn_count;
} counted_entity;

void imp_census_init(census *self, const core *counted, const impel_allocator *allocator)
{
    *self = (census){.core = counted};
    imp_pool_init(&self->pool, allocator);
}

void imp_census_free(census *self)
{
    imp_pool_free(&self->pool);
}

/* Agents. */

static counted_entity *find_or_add_entity(census *self, const char *name)
{
    counted_entity *found = imp_names_find(&self->entities, name);
    if (found) {
        return found;
    }
    found = pool_take(&self->pool, sizeof *found + strlen(name) + 1);
    if (!found) {
        return NULL;
    }
    *found = (counted_entity){.name = memcpy(found + 1, name, strlen(name) + 1)};
    return imp_names_add(&self->entities, &self->pool.allocator, found) ? found : NULL;
}

static void count_agent(census *self, uint64_t id, const entity_def *def, bool is_new)
{
    counted_entity *entity = find_or_add_entity(self, def->name);
    if (!entity || !VEC_RESERVE(&self->pool.allocator, &self->agents, (size_t)id_slot(id) + 1)) {
        self->failed = true;
        return;
    }
    struct counted_agent *counted = &self->agents.items[id_slot(id)];
    if (is_new || counted->id != id || counted->entity != entity) {
        *counted = (struct counted_agent){id, ++entity->spawn_count, entity};
    }
}

static void count_spawn(census *self, const in_spawn *order)
{
    const image *linked = slots_find(&self->core->images, order->program);
    count_agent(self, order->agent, linked->entities[order->entity].def, true);
}

/* Patches. */

static void remove_patch(census *self, const in_patch *order)
{
    in_patch *kept = find_by_number(&self->patches, order->serial);
    if (kept) {
        imp_table_remove(&self->patches, imp_hash_number(kept->serial), kept);
        pool_give(&self->pool, kept, kept->head.size);
    }
}

static void add_patch(census *self, const in_patch *order)
{
    in_patch *kept = pool_take(&self->pool, order->head.size);
    if (!kept || !imp_table_add(&self->patches, &self->pool.allocator,
                                imp_hash_number(order->serial), kept)) {
        self->failed = true;
        return;
    }
    memcpy(kept, order, order->head.size);
    kept->head.kind = IN_PATCH;
}

static void for_each_patch(census *self, payload among, input_kind kind,
                           void (*visit)(census *self, const in_patch *order))
{
    for (const record *each; (each = take_record(&among));) {
        if (each->kind == kind) {
            visit(self, (const in_patch *)each);
        }
    }
}

static void clear_patches(census *self)
{
    for (uint32_t row = 0; row < self->patches.capacity; row++) {
        in_patch *kept = self->patches.rows[row].item;
        if (kept) {
            pool_give(&self->pool, kept, kept->head.size);
        }
    }
    imp_table_free(&self->patches, &self->pool.allocator);
}

void imp_census_take(census *self, payload patches, payload pending)
{
    self->failed = false;
    const roster *everyone = &self->core->planner.roster;
    for (size_t i = 0; i < everyone->agents.count; i++) {
        const agent *each = everyone->agents.items[i];
        if (each) {
            count_agent(self, id_of(each), each->entity->def, false);
        }
    }
    clear_patches(self);
    for_each_patch(self, patches, IN_PATCH, add_patch);
    for_each_patch(self, pending, IN_UNPATCH, add_patch);
    for_each_patch(self, pending, IN_PATCH, remove_patch);
}

void imp_census_follow(census *self, payload changes)
{
    for (const record *each; (each = take_record(&changes));) {
        if (each->kind == IN_SPAWN) {
            count_spawn(self, (const in_spawn *)each);
        } else if (each->kind == IN_PATCH) {
            add_patch(self, (const in_patch *)each);
        } else if (each->kind == IN_UNPATCH) {
            remove_patch(self, (const in_patch *)each);
        }
    }
}

/* Telling. */

static uint64_t program_id_of(const core *agents, const image *linked)
{
    uint32_t slot = 0;
    while (agents->images.all.items[slot].item != linked) {
        slot++;
    }
    return pack_id(slot, agents->images.all.items[slot].generation);
}

static bool roll_one_agent(const census *self, frame *roll, const agent *called)
{
    const image *linked = called->mind.image;
    roll_agent rolled = {{ROLL_AGENT, 0},
                         id_of(called),
                         program_id_of(self->core, linked),
                         (uint64_t)(called->entity - linked->entities),
                         self->agents.items[id_slot(id_of(called))].number};
    return frame_add(roll, &rolled, sizeof rolled);
}

bool imp_census_roll(const census *self, frame *roll)
{
    bool fits = !self->failed;
    for (uint32_t row = 0; fits && row < self->entities.capacity; row++) {
        const counted_entity *each = self->entities.rows[row].item;
        if (each) {
            roll_entity rolled = {{ROLL_ENTITY, 0}, each->spawn_count};
            frame_begin(roll, &rolled, sizeof rolled);
            imp_frame_put_string(roll, each->name);
            fits = frame_end(roll);
        }
    }
    const roster *everyone = &self->core->planner.roster;
    for (size_t i = 0; fits && i < everyone->agents.count; i++) {
        fits = !everyone->agents.items[i] || roll_one_agent(self, roll, everyone->agents.items[i]);
    }
    return fits;
}

static int by_serial(const void *a, const void *b)
{
    uint64_t left = (*(const in_patch *const *)a)->serial;
    uint64_t right = (*(const in_patch *const *)b)->serial;
    return (left > right) - (left < right);
}

bool imp_census_patches(const census *self, frame *patches)
{
    VEC(const in_patch *) sorted = {0};
    bool fits = !self->failed;
    for (uint32_t row = 0; fits && row < self->patches.capacity; row++) {
        const in_patch *each = self->patches.rows[row].item;
        fits = !each || VEC_PUSH(patches->allocator, &sorted, each);
    }
    if (sorted.count > 1) {
        qsort((void *)sorted.items, sorted.count, sizeof(const in_patch *), by_serial);
    }
    for (size_t i = 0; fits && i < sorted.count; i++) {
        fits = frame_add(patches, sorted.items[i], sorted.items[i]->head.size);
    }
    VEC_FREE(patches->allocator, &sorted);
    return fits;
}
