#include "plan/agent.h"

#include "plan/charts.h"
#include "plan/checks.h"
#include "plan/command.h"
#include "plan/events.h"
#include "plan/footprint.h"
#include "plan/mirrors.h"
#include "plan/observer.h"
#include "plan/outcome.h"
#include "plan/run.h"
#include "plan/values.h"

static uint32_t next_given_slot(payload *given)
{
    return given->at < given->end ? (uint32_t)payload_cell(given).bits : NO_INDEX;
}

/* Each given value is written in its turn, so that later initializers see it. */
static void initialize_variables(agent *self, payload given)
{
    const entity_def *def = self->entity->def;
    const shape *layout = &def->variables;
    variables *globals = self->mind.globals;
    uint32_t slot = next_given_slot(&given);
    for (uint32_t i = 0; i < layout->member_count; i++) {
        uint32_t first = layout->members[i].slot;
        uint32_t end =
            i + 1 < layout->member_count ? layout->members[i + 1].slot : layout->slot_count;
        bool replaced = slot == first && end == first + 1;
        if (def->initializers && def->initializers[i] && !replaced) {
            run_code(self, NULL, def->initializers[i], NULL);
        }
        for (; slot < end; slot = next_given_slot(&given)) {
            globals->cells[slot] = take_value(store_of(self), &given, layout->slots[slot].kind);
        }
    }
}

agent *imp_agent_allocate(planner *shared, const image *linked, const in_spawn *order)
{
    entity_image *entity = &linked->entities[order->entity];
    if (entity->room_size == 0) {
        entity->room_size = imp_room_size_for(entity->def);
    }
    agent *self = pool_take(&shared->store.pool, agent_size(entity));
    *self = (agent){
        .planner = shared,
        .entity = entity,
        .steps_left = order->step_budget,
        .step_budget = order->step_budget,
        .turn_tick = shared->tick,
        .mind = {.image = linked, .random = order->seed},
    };
    room_init(ROOM_OF(self), entity->room_size);
    self->mind.globals = create_variables(self, &entity->def->variables, NULL, 0);
    imp_directory_enter(&shared->store, &self->mind.memory, order->agent);
    imp_roster_add(&shared->roster, &shared->store.pool.allocator, self);
    return self;
}

void imp_plant_root(agent *self)
{
    const behavior_def *root = self->entity->def->root;
    variables *own = create_variables(self, &root->variables, NULL, 0);
    if (root->initializer) {
        run_code(self, NULL, root->initializer, own);
    }
    imp_start_behavior(self, NULL, root, own);
    flush_line(self);
}

agent *imp_agent_create(planner *shared, const image *linked, const in_spawn *order, group *joined)
{
    agent *self = imp_agent_allocate(shared, linked, order);
    payload given = PAYLOAD_OF(order);
    imp_join_group(self, joined, order->has_role ? imp_payload_text(&given).bytes : NULL);
    initialize_variables(self, given);
    imp_begin_reflecting(self);
    imp_plant_root(self);
    return self;
}

void imp_agent_destroy(agent *self)
{
    imp_remove_behavior(self, self->root);
    flush_line(self);
    OBSERVE(AGENT_ENDING, self, .step = NULL);
    imp_discard_events(self);
    imp_forget_chart_forms(self);
    imp_free(&pool_of(self)->allocator, self->root_annex, sizeof *self->root_annex);
    imp_free_contest(self);
    imp_discard_ticket(self);
    imp_group_forget(store_of(self), &self->mind.memory);
    imp_directory_leave(store_of(self), &self->mind.memory);
    variables_release(store_of(self), self->mind.globals);
    imp_roster_remove(&self->planner->roster, self);
    pool_give(pool_of(self), self, agent_size(self->entity));
}

void imp_agent_pause(agent *self, impel_time since)
{
    if (!self->paused) {
        self->paused = true;
        self->paused_at = since;
        imp_stop_timers(self);
        imp_unschedule(self);
    }
}

void imp_agent_resume(agent *self, impel_time since)
{
    if (self->paused) {
        self->paused = false;
        self->time_paused += since - self->paused_at;
        wake_agent(self);
    }
}

void imp_agent_start_goal(agent *self, const in_goal *order)
{
    const step_def *def = &self->entity->def->goals[order->goal];
    const shape *parameters = &def->goal->parameters;
    variables *arguments = variables_create(store_of(self), parameters, NULL, 0);
    payload given = PAYLOAD_OF(order);
    for (uint32_t i = 0; i < parameters->slot_count; i++) {
        arguments->cells[i] = take_value(store_of(self), &given, parameters->slots[i].kind);
    }
    imp_spawn_step(self, self->root, def, order->priority,
                   (spawning){.arguments = arguments, .request = order->request});
    wake_agent(self);
}

void imp_agent_cancel_goal(agent *self, uint64_t request)
{
    step *goal = imp_find_errand(self, request);
    if (goal) {
        imp_end_step(self, goal, IMPEL_CANCELLED);
        flush_line(self);
        wake_agent(self);
    } else {
        imp_cancel_waiting_ability(self, request);
    }
}

void imp_agent_mark(const agent *self)
{
    store *shared = store_of(self);
    variables_mark(shared, self->mind.globals);
    variables_mark(shared, self->root->variables);
    const step *at = first_step(self->root);
    for (; at; at = imp_next_step(NULL, at, true)) {
        if (at->is_spawned) {
            variables_mark(shared, origin_of(at)->arguments);
            variables_mark(shared, origin_of(at)->scope);
        }
        if (at->state == STATE_EXPANDED && at->child->def->name) {
            variables_mark(shared, at->child->variables);
        }
        imp_mark_mirrors(shared, at->annex);
    }
    imp_mark_mirrors(shared, self->root_annex);
    LIST_FOR_EACH (chart_behavior, each, &self->charts, link) {
        imp_chart_mark(each->engine);
    }
    imp_mark_events(self);
}
