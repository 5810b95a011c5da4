#include "match_game.h"
#include "workloads.h"

typedef struct field {
    trial trial;
    int tick;
    impel_memory_id memory;
    impel_layout_id units, targets, engaged;
} field;

static impel_outcome engage(const impel_act *act, void *user)
{
    field *self = user;
    record_engagement(&self->trial, self->tick, act->args[0].as.i, act->args[1].as.i,
                      act->args[2].as.i);
    return IMPEL_SUCCESS;
}

static impel_layout_id layout_of(impel_world *world, const char *type, size_t size)
{
    impel_layout_id made;
    impel_layout_desc desc = {.size = sizeof desc, .type = type, .struct_size = size};
    check(world, impel_layout_create(world, &desc, &made));
    return made;
}

static void set_up(impel_world *world, field *self)
{
    impel_actuator engager = {
        .size = sizeof engager, .name = "Engage", .start = engage, .user = self, .instant = true};
    impel_sensor pushed = {.size = sizeof pushed, .name = "*"};
    impel_agent_desc desc = {.size = sizeof desc, .step_budget = UINT32_MAX};
    impel_agent_id commander;
    check(world, impel_bind_actuator(world, &engager));
    check(world, impel_bind_sensor(world, &pushed));
    check(world, impel_load_file(world, IMPEL_BENCH_DIR "/match.abl"));
    check(world, impel_spawn(world, &desc, &commander));
    self->memory = impel_agent_memory(commander);
    self->units = layout_of(world, "Unit", sizeof(fighter));
    self->targets = layout_of(world, "Target", sizeof(fighter));
    self->engaged = layout_of(world, "Engaged", sizeof(int32_t));
    for (int32_t i = 0; i < self->trial.count; i++) {
        fighter unit = first_unit(i);
        fighter target = first_target(i);
        check(world, impel_wme_put(world, self->memory, self->units, &unit));
        check(world, impel_wme_put(world, self->memory, self->targets, &target));
        if (begins_engaged(i)) {
            check(world, impel_wme_put(world, self->memory, self->engaged, &i));
        }
    }
    play_tick(world, 0);
}

void play_match(impel_world *world, trial asked)
{
    field self = {.trial = asked};
    set_up(world, &self);
    self.trial.agents = 1;
    for (; trial_begin_tick(&self.trial, self.tick); self.tick++) {
        for (int i = 0; i < changes_per_tick(&asked); i++) {
            fighter changed = changed_fighter(&asked, self.tick, i);
            impel_layout_id layout = changes_a_unit(i) ? self.units : self.targets;
            check(world, impel_wme_put(world, self.memory, layout, &changed));
            check(world, impel_wme_remove(world, self.memory, self.engaged, impel_int(changed.id)));
        }
        play_tick(world, self.tick + 1);
    }
    trial_report(&self.trial, 1);
}
