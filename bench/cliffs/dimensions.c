/* The dimensions, and the game's side of each. */
#include "cliffs.h"

typedef struct item {
    int32_t id, value;
} item;

enum { LONGEST_NAME = 80 };

static impel_outcome finish(const impel_act *act, void *user)
{
    probe *self = user;
    trial_record(&self->trial, self->tick, 0, (uint32_t)act->args[0].as.i);
    return IMPEL_SUCCESS;
}

static impel_outcome hold(const impel_act *act, void *user)
{
    probe *self = user;
    self->held[act->id.slot] = act->id;
    return IMPEL_RUNNING;
}

/* In an order that changes, as a game's spatial query gives. */
static void sense_items(const impel_sensing *sensing, void *user)
{
    const probe *self = user;
    for (int i = 0; i < self->trial.count; i++) {
        item each = {(i + self->tick * 7) % self->trial.count, self->tick};
        impel_report(sensing, &each, sizeof each);
    }
}

static void bind_act(probe *self, impel_actuator actuator)
{
    actuator.size = sizeof actuator;
    actuator.user = self;
    check(self->world, impel_bind_actuator(self->world, &actuator));
}

void bind_game(probe *self)
{
    impel_sensor eyes = {.size = sizeof eyes, .name = "Item", .sense = sense_items, .user = self};
    impel_layout_desc items = {.size = sizeof items, .type = "Item", .struct_size = sizeof(item)};
    bind_act(self, (impel_actuator){.name = "done", .start = finish});
    bind_act(self, (impel_actuator){.name = "note", .start = finish, .instant = true});
    bind_act(self, (impel_actuator){.name = "hold", .start = hold});
    check(self->world, impel_bind_sensor(self->world, &eyes));
    check(self->world, impel_layout_create(self->world, &items, &self->items));
    check(self->world, impel_memory_open(self->world, "Shared", &self->shared));
}

void spawn_probe(probe *self, int id, impel_group_id group)
{
    impel_named_value variable = {"id", impel_int(id)};
    impel_agent_desc desc = {.size = sizeof desc,
                             .entity = "Probe",
                             .variables = &variable,
                             .variable_count = 1,
                             .group = group};
    check(self->world, impel_spawn(self->world, &desc, &self->agents[id]));
}

/* Which of the N has its turn. They come in a scattered order. */
static int turn(const probe *self)
{
    return (int)((int64_t)self->tick * 7919 % self->trial.count);
}

static void put(probe *self, item written)
{
    check(self->world, impel_wme_put(self->world, self->shared, self->items, &written));
}

static void put_all(probe *self)
{
    for (int id = 0; id < self->trial.count; id++) {
        put(self, (item){id, 0});
    }
}

static void put_one(probe *self)
{
    put(self, (item){turn(self), self->tick + 1});
}

static void put_first(probe *self)
{
    put(self, (item){0, self->tick + 1});
}

static void ping(probe *self)
{
    impel_value value = impel_int(self->tick);
    check(self->world, impel_send(self->world, self->agents[0], "Ping", &value, 1));
}

static void ping_often(probe *self)
{
    for (int i = 0; i < self->trial.count; i++) {
        ping(self);
    }
}

static void send_one(probe *self)
{
    char name[LONGEST_NAME];
    snprintf(name, sizeof name, "Event%d", turn(self));
    check(self->world, impel_send(self->world, self->agents[0], name, NULL, 0));
}

static void finish_one(probe *self)
{
    check(self->world, impel_act_finish(self->world, self->held[turn(self)], IMPEL_SUCCESS, NULL));
}

static void order(probe *self, int index)
{
    impel_goal_desc errand = {.size = sizeof errand, .name = "errand"};
    check(self->world,
          impel_goal_start(self->world, self->agents[0], &errand, &self->goals[index]));
}

static void order_all(probe *self)
{
    for (int i = 0; i < self->trial.count; i++) {
        order(self, i);
    }
}

static void reorder_one(probe *self)
{
    check(self->world, impel_goal_cancel(self->world, self->goals[turn(self)]));
    order(self, turn(self));
}

static void replace(probe *self, int id, impel_group_id group)
{
    check(self->world, impel_agent_destroy(self->world, self->agents[id]));
    spawn_probe(self, id, group);
}

static void replace_one(probe *self)
{
    replace(self, turn(self), (impel_group_id){0});
}

static void replace_all(probe *self)
{
    for (int id = 0; id < self->trial.count; id++) {
        replace(self, id, (impel_group_id){0});
    }
}

static void replace_in_brief_group(probe *self)
{
    impel_group_id group;
    check(self->world, impel_group_create(self->world, NULL, &group));
    replace(self, turn(self), group);
    check(self->world, impel_group_set_commander(self->world, group, self->agents[turn(self)]));
    check(self->world, impel_group_destroy(self->world, group));
}

static void bind_many(probe *self)
{
    for (int i = 0; i < self->trial.count; i++) {
        char name[LONGEST_NAME];
        snprintf(name, sizeof name, "Actuator%d", i);
        bind_act(self, (impel_actuator){.name = name, .start = finish});
    }
}

static void patch(probe *self, impel_agent_id agent, int number)
{
    char text[LONGEST_NAME];
    snprintf(text, sizeof text, "patch Patched { state Extra%d { -> On on Ping; } }", number);
    impel_patch_desc desc = {.size = sizeof desc, .agent = agent, .source.text = text};
    check(self->world, impel_patch_apply(self->world, &desc, NULL));
}

static void stack_patches(probe *self)
{
    for (int i = 0; i < self->trial.count; i++) {
        patch(self, self->agents[0], i);
    }
}

static void patch_each(probe *self)
{
    for (int id = 0; id < self->trial.count; id++) {
        patch(self, self->agents[id], 0);
    }
}

const dimension dimensions[] = {
    {"behaviors", "behaviors for one goal, all tested", .pace = SWEEP},
    {"specificities", "likewise, of which the first passes", .pace = ONE},
    {"fallbacks", "likewise, which fail in turn", .pace = SWEEP},
    {"goals", "goals, and steps in one sequence", .pace = ONE},
    {"parallel", "acts in one parallel", .pace = EACH},
    {"parallel-goals", "goals in one parallel", .pace = EACH},
    {"priorities", "priorities among ready steps", .pace = EACH},
    {"atomic", "atomic behaviors under way", .pace = EACH},
    {"waiting", "success tests of one agent", ONE, ALONE, put_one, .after_spawning = put_all},
    {"spawned", "goals spawned in a tick", .pace = EACH},
    {"descent", "depth, gone down and up", .pace = SWEEP, .divisor = 2},
    {"depth", "depth above a busy step", .pace = ONE, .divisor = 2},
    {"depth-conflicts", "likewise, atomic and in conflict", .pace = ONE, .divisor = 2},
    {"lookup", "WMEs of one type, found by key", ONE, ALONE, put_one, .after_spawning = put_all},
    {"standing", "likewise, under a waiting test", ONE, ALONE, put_one, .after_spawning = put_all},
    {"best", "likewise, searched for the best", SWEEP, ALONE, put_one, .after_spawning = put_all},
    {"sensed", "likewise, reported by a sensor", .pace = SWEEP},
    {"queue", "likewise, the oldest deleted", .pace = ONE},
    {"stack", "likewise, the newest deleted", .pace = ONE},
    {"lifetimes", "likewise, fading", .pace = ONE},
    {"types", "types of WME in one memory", .pace = ONE},
    {"readers", "agents that read one shared WME", EACH, CROWD, .before_tick = put_first},
    {"keyed-readers", "agents with a shared WME each", ONE, CROWD, put_one,
     .after_spawning = put_all},
    {"bystanders", "agents that wait on another field", ONE, CROWD, .before_tick = put_first},
    {"memories", "named memories", .pace = ONE},
    {"timers", "timers of one agent", .pace = ONE},
    {"sleepers", "agents with a timer each", ONE, .cast = CROWD},
    {"conflicts", "pairs in conflict", .pace = ONE},
    {"clique", "goals all in conflict", .pace = ONE},
    {"rivals", "running acts that have conflicts", .pace = ONE},
    {"suspended", "acts that one suspends", .pace = SWEEP},
    {"contenders", "steps that queue for one act", .pace = SWEEP},
    {"states", "states of a chart", ONE, .before_tick = ping},
    {"rows", "rows of one state", ONE, .before_tick = send_one},
    {"regions", "regions that all move", EACH, .before_tick = ping},
    {"quiet-regions", "regions of which one moves", ONE, .before_tick = send_one},
    {"charts", "charts of one agent", EACH, .before_tick = ping},
    {"patches", "patches on one agent", ONE, ALONE, ping, stack_patches, .divisor = 20},
    {"patched", "agents with a patch each", ONE, CROWD, ping, patch_each, .program = "patches"},
    {"events", "events queued for one agent", EACH, .before_tick = ping_often},
    {"broadcast", "agents that hear one event", EACH, .cast = CROWD},
    {"acts", "running acts of one agent", ONE, .before_tick = finish_one},
    {"orders", "the game's goals for one agent", ONE, ALONE, reorder_one,
     .after_spawning = order_all},
    {"turnover", "agents, one replaced", ONE, CROWD, .before_tick = replace_one},
    {"waves", "agents, all replaced", EACH, CROWD, replace_all, .program = "turnover"},
    {"groups", "groups, one made and destroyed", ONE, PAIRS, replace_in_brief_group,
     .program = "turnover"},
    {"members", "members of one group", ONE, .cast = CROWD},
    {"teams", "teams", EACH, .cast = PAIRS},
    {"bindings", "acts and their actuators", ONE, .before_spawning = bind_many},
    {"functions", "functions and constants", .pace = ONE},
    {"variables", "variables of one entity", .pace = ONE, .divisor = 4},
    {"entities", "entities", .pace = ONE},
};

const size_t dimension_count = sizeof dimensions / sizeof *dimensions;
