#include "core/core.h"

#include "core/apply.h"
#include "plan/checks.h"
#include "plan/turns.h"

void imp_core_init(core *self, const impel_allocator *allocator, const catalog *types)
{
    *self = (core){.catalog = types};
    imp_planner_init(&self->planner, allocator);
}

void imp_core_free(core *self)
{
    imp_pool_free(&self->planner.store.pool);
}

/* The pool knows its chunks itself, and the rest of these belong to the game's side. */
static void overwrite(core *self, const core *with)
{
    pool own = self->planner.store.pool;
    struct observer *observers = self->planner.observers;
    function_host functions = self->planner.functions;
    *self = *with;
    self->planner.store.pool = own;
    self->planner.observers = observers;
    self->planner.functions = functions;
}

void imp_core_clear(core *self)
{
    imp_pool_clear(&self->planner.store.pool);
    overwrite(self, &(core){.catalog = self->catalog});
    imp_planner_attach(&self->planner);
}

bool imp_core_copy(core *self, core_copy *into)
{
    if (!imp_pool_copy(&self->planner.store.pool, &into->pool)) {
        return false;
    }
    into->state = *self;
    return true;
}

void imp_core_revert(core *self, const core_copy *earlier)
{
    imp_pool_revert(&self->planner.store.pool, &earlier->pool);
    overwrite(self, &earlier->state);
}

void imp_core_drop_copy(core *self, core_copy *dropped)
{
    imp_pool_drop_copy(&self->planner.store.pool, &dropped->pool);
}

/* A failed allocation leaves `work` by a jump. No frame of the game's lies between. */
bool imp_core_attempt(core *self, void (*work)(core *self, const void *argument),
                      const void *argument)
{
    jmp_buf on_failure;
    if (self->broken) {
        return false;
    }
    self->planner.store.pool.on_failure = &on_failure;
    if (setjmp(on_failure)) {
        self->planner.store.pool.on_failure = NULL;
        return false;
    }
    work(self, argument);
    self->planner.store.pool.on_failure = NULL;
    return true;
}

static void mark_memory(store *shared, memory *each, void *context)
{
    (void)context;
    imp_memory_mark(shared, each);
}

static void collect_garbage(planner *shared)
{
    const core *self = CONTAINER_OF(shared, core, planner);
    for (size_t i = 0; i < self->images.all.count; i++) {
        if (self->images.all.items[i].item) {
            imp_image_mark(&shared->store, self->images.all.items[i].item);
        }
    }
    size_t nodes = 0;
    for (size_t i = 0; i < shared->roster.agents.count; i++) {
        if (shared->roster.agents.items[i]) {
            imp_agent_mark(shared->roster.agents.items[i]);
            nodes += 1 + shared->roster.agents.items[i]->step_count;
        }
    }
    imp_directory_sweep(&shared->store);
    imp_directory_visit(&shared->store, mark_memory, NULL);
    imp_sweep(&shared->store, nodes);
}

typedef struct link_order {
    uint64_t id;
    const program *source;
    wme_type *const *types;
} link_order;

static void link_program(core *self, const void *argument)
{
    const link_order *order = argument;
    store *shared = &self->planner.store;
    imp_planner_reserve(&self->planner, order->source->register_count);
    image *linked = imp_image_create(shared, order->source, order->types);
    (void)slots_mirror(&self->images, &shared->pool.allocator, order->id, linked);
    imp_fill_kit(&self->planner.kit, linked);
}

static void relink_program(core *self, const void *argument)
{
    image *linked = slots_find(&self->images, *(const uint64_t *)argument);
    imp_planner_reserve(&self->planner, linked->program->register_count);
    imp_image_extend(&self->planner.store, linked);
}

bool imp_core_relink(core *self, uint64_t id)
{
    return imp_core_attempt(self, relink_program, &id);
}

bool imp_core_link(core *self, uint64_t id, const program *source, wme_type *const *types)
{
    return imp_core_attempt(self, link_program, &(link_order){id, source, types});
}

static void remove_unused_types(store *shared, memory *each, void *context)
{
    const image *unlinked = context;
    for (uint32_t i = 0; i < unlinked->program->type_count; i++) {
        if (unlinked->types[i]->users == 0) {
            imp_memory_clear(shared, each, unlinked->types[i]);
        }
    }
}

static void unlink_program(core *self, const void *argument)
{
    uint64_t id = *(const uint64_t *)argument;
    store *shared = &self->planner.store;
    image *unlinked = slots_find(&self->images, id);
    slots_unmirror(&self->images, id);
    imp_directory_visit(shared, remove_unused_types, unlinked);
    imp_image_destroy(shared, unlinked);
    take_woken_checks(&self->planner);
    if (collection_is_due(shared)) {
        collect_garbage(&self->planner);
    }
}

void imp_core_unlink(core *self, uint64_t id)
{
    self->broken = !imp_core_attempt(self, unlink_program, &id);
}

static void apply_frame(core *self, const void *argument)
{
    imp_apply_frame(self, argument);
}

void imp_core_apply(core *self, const frame *changes, frame *output)
{
    self->planner.output = output;
    self->planner.store.is_between_ticks = true;
    self->broken = !imp_core_attempt(self, apply_frame, changes);
}

static void advance_time(core *self, impel_time now)
{
    planner *shared = &self->planner;
    if (now > shared->store.now || !self->has_begun) {
        self->has_begun = true;
        shared->store.now = now;
        shared->tick++;
        shared->schedule.span = span_up_to(shared->schedule.span, now);
        shared->schedule.spent = 0;
        wake_watchers(&shared->store, &shared->store.clock, WATCH_ALL);
        take_woken_checks(shared);
        imp_wake_timed_checks(shared);
    }
}

static void take_turns(planner *shared)
{
    if (is_in_force(&shared->schedule)) {
        imp_run_schedule(shared, collect_garbage);
    } else {
        imp_take_turns(shared, collect_garbage);
    }
}

static void tick(core *self, const void *argument)
{
    const input *given = argument;
    planner *shared = &self->planner;
    shared->tick_number = given->tick;
    advance_time(self, given->now);
    imp_start_waiting_timers(&shared->store);
    imp_apply_frame(self, &given->changes);
    imp_apply_frame(self, &given->reports);
    /* After the input, which may have renewed them. */
    imp_expire_wmes(&shared->store);
    take_woken_checks(shared);

    take_turns(shared);
    shared->store.round++;
    if (collection_is_due(&shared->store)) {
        collect_garbage(shared);
    }
}

void imp_core_tick(core *self, const input *given, frame *output)
{
    self->planner.output = output;
    self->broken = !imp_core_attempt(self, tick, given);
}

impel_time imp_core_next_wake(const core *self)
{
    const planner *shared = &self->planner;
    if (self->broken) {
        return IMPEL_NEVER;
    }
    if (shared->store.clock.first) {
        return shared->store.now;
    }
    impel_time check_due = imp_timers_next(&shared->deadlines);
    impel_time wme_due = imp_timers_next(&shared->store.lifetimes);
    impel_time due = check_due < wme_due ? check_due : wme_due;
    impel_time turn = imp_next_turn(shared);
    return turn < due ? turn : due;
}
