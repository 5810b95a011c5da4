#include "api/profile.h"

#include "explain/meter.h"

#include <stdlib.h>

/* Roughly what these take of the processor, in the interpreter's instructions. */
enum { WORK_OF_A_RUN = 10, WORK_OF_A_STEP = 30 };

typedef struct profile_copy {
    impel_profile shown;
    impel_cost total;
    arena storage;
} profile_copy;

impel_status impel_profile_start(impel_world *world)
{
    if (!is_usable(world)) {
        return why_unusable(world);
    }
    wait_for_loop(world);
    const impel_allocator *allocator = &world->options.allocator;
    if (world->meter) {
        imp_ledger_free(&world->meter->ledger);
        imp_ledger_init(&world->meter->ledger, allocator);
        return IMPEL_OK;
    }
    world->meter = imp_alloc(allocator, sizeof *world->meter);
    if (!world->meter) {
        return imp_out_of_memory(world);
    }
    imp_meter_attach(world->meter, &world->core.planner, allocator);
    return IMPEL_OK;
}

void imp_retire_profiled_code(impel_world *world)
{
    if (world->meter) {
        imp_ledger_forget_code(&world->meter->ledger);
    }
}

void imp_end_profile(impel_world *world)
{
    if (world->meter) {
        imp_meter_detach(world->meter);
        imp_free(&world->options.allocator, world->meter, sizeof *world->meter);
        world->meter = NULL;
    }
}

impel_status impel_profile_stop(impel_world *world)
{
    if (!is_usable(world)) {
        return why_unusable(world);
    }
    wait_for_loop(world);
    imp_end_profile(world);
    return IMPEL_OK;
}

static impel_cost copy_cost(arena *storage, const impel_cost *original)
{
    impel_cost copy = *original;
    copy.entity = imp_arena_string(storage, copy.entity);
    copy.name = imp_arena_string(storage, copy.name);
    copy.file = imp_arena_string(storage, copy.file);
    copy.reads = imp_arena_string(storage, copy.reads);
    bool is_code = copy.kind >= IMPEL_COST_CHOICE && copy.kind <= IMPEL_COST_CODE;
    copy.work =
        copy.instructions + copy.steps * WORK_OF_A_STEP + (is_code ? copy.runs * WORK_OF_A_RUN : 0);
    return copy;
}

static void add_cost(impel_cost *sum, const impel_cost *part)
{
    sum->steps += part->steps;
    sum->instructions += part->instructions;
    sum->wmes_tried += part->wmes_tried;
    sum->wakes += part->wakes;
    sum->in_vain += part->in_vain;
    sum->work += part->work;
}

/* They lie in one array, in the order first met. */
static int compare_costs(const void *left, const void *right)
{
    const impel_cost *a = *(const impel_cost *const *)left;
    const impel_cost *b = *(const impel_cost *const *)right;
    if (a->work != b->work) {
        return a->work > b->work ? -1 : 1;
    }
    if (a->runs != b->runs) {
        return a->runs > b->runs ? -1 : 1;
    }
    return (a > b) - (a < b);
}

static bool copy_ledger(profile_copy *self, const ledger *counts)
{
    size_t count = counts->accounts.count;
    impel_cost *costs = ARENA_ARRAY(&self->storage, impel_cost, count);
    const impel_cost **ranked = ARENA_ARRAY(&self->storage, const impel_cost *, count);
    if (!costs || !ranked) {
        return false;
    }
    self->total = (impel_cost){.entity = "", .name = "", .file = "", .reads = ""};
    for (size_t i = 0; i < count; i++) {
        const account *each = counts->accounts.items[i];
        costs[i] = copy_cost(&self->storage, &each->cost);
        ranked[i] = &costs[i];
        add_cost(&self->total, &costs[i]);
        if (each->owner) {
            costs[i].owner = &costs[each->owner->index];
            add_cost(&costs[each->owner->index], &costs[i]);
        }
    }
    qsort((void *)ranked, count, sizeof *ranked, compare_costs);
    self->shown = (impel_profile){ranked, count, &self->total};
    return !self->storage.failed;
}

impel_status impel_profile_read(impel_world *world, impel_profile **out)
{
    if (!is_usable(world)) {
        return why_unusable(world);
    }
    if (!out) {
        return imp_fail(world, IMPEL_INVALID, "there is nowhere to put the profile");
    }
    *out = NULL;
    if (!world->meter) {
        return imp_fail(world, IMPEL_INVALID,
                        "the world is not profiling; call impel_profile_start first");
    }
    wait_for_loop(world);
    if (world->meter->ledger.failed) {
        return imp_out_of_memory(world);
    }
    profile_copy *copy =
        imp_arena_create(&world->options.allocator, sizeof *copy, offsetof(profile_copy, storage));
    if (!copy || !copy_ledger(copy, &world->meter->ledger)) {
        impel_profile_free(copy ? &copy->shown : NULL);
        return imp_out_of_memory(world);
    }
    *out = &copy->shown;
    return IMPEL_OK;
}

void impel_profile_free(impel_profile *profile)
{
    if (profile) {
        imp_arena_free(&CONTAINER_OF(profile, profile_copy, shown)->storage);
    }
}
