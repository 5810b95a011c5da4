#include "saves.h"

#include <impel/sensors.h>

#include <stdio.h>

typedef struct enemy {
    int32_t id, x, y;
    impel_handle body;
} enemy;

/* They are made in this order in each world. */
static const impel_layout_id enemy_layout = {0, 1}, noise_layout = {1, 1};

static impel_outcome start_work(const impel_act *act, void *user)
{
    game *g = user;
    camp *self = g->user;
    char ids[64];
    snprintf(ids, sizeof ids, "%u.%u/%u.%u", act->agent.slot, act->agent.generation, act->id.slot,
             act->id.generation);
    note(g, NULL, ids);
    int length = act->arg_count > 1 ? act->args[1].as.i : 2;
    self->acts[act->id.slot % CAMP_ACT_SLOTS] =
        (struct camp_act){act->id, self->ticks + 1 + (int)((unsigned)length % 8)};
    return start_and_hold(act, g);
}

static void sense_self(const impel_sensing *sensing, void *user)
{
    (void)user;
    int32_t hunger = (int32_t)((sensing->now / TICK + sensing->agent.slot) % 10);
    impel_report(sensing, &hunger, sizeof hunger);
}

static void sense_weather(const impel_sensing *sensing, void *user)
{
    (void)user;
    int32_t rain = (int32_t)((sensing->now + sensing->previous) / TICK % 5);
    impel_report(sensing, &rain, sizeof rain);
}

void prepare_camp(game *g, camp *self)
{
    restart(g, (impel_world_desc){.game = "Camp"});
    g->user = self;
    expect_ok(g, impel_bind_actuator(g->world,
                                     OPTIONS(impel_actuator, .name = "Work", .start = start_work,
                                             .abort = abort_at_once, .user = g)));
    expect_ok(g, impel_bind_periodic(g->world,
                                     OPTIONS(impel_sensor, .name = "Self", .sense = sense_self),
                                     3 * TICK));
    expect_ok(g, impel_bind_sensor(
                     g->world, OPTIONS(impel_sensor, .name = "Weather", .sense = sense_weather)));
    expect_ok(g, impel_on_state(g->world, log_state, g));
    expect_ok(g, impel_load(g->world, &(impel_source){.path = SAVES_FOLDER "camp.abl"}, 1, NULL));
    plain_layout(g, "Enemy", sizeof(enemy));
    plain_layout(g, "Noise", sizeof(int32_t));
}

static void enlist_in_camp(game *g, camp *self, size_t place)
{
    impel_agent_desc desc = {.size = sizeof desc, .entity = place < 2 ? "Chief" : "Soldier"};
    desc.group = place % 2 ? self->squad : desc.group;
    expect_ok(g, impel_spawn(g->world, &desc, &self->agents[place]));
}

void open_camp(game *g, camp *self, uint64_t seed)
{
    *self = (camp){.random = seed};
    prepare_camp(g, self);
    self->squad = create_group(g, "Squad");
    for (size_t place = 0; place < CAMP_SIZE; place++) {
        enlist_in_camp(g, self, place);
    }
    expect_ok(g, impel_group_set_commander(g->world, self->squad, self->agents[1]));
}

static void change_patch(game *g, camp *self, impel_agent_id soldier, bool is_for_all)
{
    if (impel_patch_revert(g->world, self->patch) == IMPEL_OK) {
        return;
    }
    impel_patch_desc desc = {
        .size = sizeof desc,
        .source.text =
            "patch Mood { state Dream { -> Asleep after 80ms; } Asleep -> Dream on Hit; }"};
    desc.entity = is_for_all ? "Soldier" : NULL;
    desc.agent = is_for_all ? desc.agent : soldier;
    expect_ok(g, impel_patch_apply(g->world, &desc, &self->patch));
}

static void regroup(game *g, camp *self)
{
    expect_ok(g, impel_group_destroy(g->world, self->squad));
    self->squad = create_group(g, NULL);
    for (size_t place = 1; place < CAMP_SIZE; place += 2) {
        expect_ok(g, impel_agent_set_group(g->world, self->agents[place], self->squad, NULL));
    }
}

static void give_order(game *g, camp *self, impel_agent_id soldier, int32_t number)
{
    impel_value length = impel_int(number);
    impel_goal_desc errand = {sizeof errand, "errand", &length, 1, number, log_goal_end, g};
    if (number < 2) {
        (void)impel_goal_cancel(g->world, self->errand);
    } else if (number < 6) {
        expect_ok(g, impel_goal_start(g->world, soldier, &errand, &self->errand));
    } else if (impel_ability_invoke(g->world, soldier, &errand, &self->errand) != IMPEL_OK) {
        note(g, NULL, "refused");
    }
}

static void change_the_camp(game *g, camp *self, size_t place, int32_t number)
{
    if (number < 2) {
        expect_ok(g, impel_agent_destroy(g->world, self->agents[place]));
        enlist_in_camp(g, self, place);
    } else if (number < 5) {
        change_patch(g, self, self->agents[place], number == 2);
    } else if (number < 6) {
        regroup(g, self);
    } else {
        expect_ok(g, impel_agent_set_paused(g->world, self->agents[place], number == 6));
    }
}

static void make_move(game *g, camp *self)
{
    size_t place = 2 + draw_below(&self->random, CAMP_SIZE - 2);
    impel_agent_id soldier = self->agents[place];
    impel_memory_id own = impel_agent_memory(soldier);
    int32_t number = (int32_t)draw_below(&self->random, 10);
    enemy foe = {number % 3, number, self->ticks, 100 + (impel_handle)number};
    switch (draw_below(&self->random, 7)) {
    case 0:
        expect_ok(g, impel_wme_put(g->world, own, enemy_layout, &foe));
        break;
    case 1:
        expect_ok(g, impel_wme_remove(g->world, own, enemy_layout, impel_int(foe.id)));
        break;
    case 2:
        expect_ok(g, impel_wme_add(g->world, number < 2 ? impel_group_memory(self->squad) : own,
                                   noise_layout, &number));
        break;
    case 3:
        expect_ok(g, impel_send(g->world, soldier, "Hit", VALUES(impel_int(number))));
        break;
    case 4:
        expect_ok(g, impel_send(g->world, soldier, number < 4 ? "nap" : "wake", NULL, 0));
        break;
    case 5:
        give_order(g, self, soldier, number);
        break;
    default:
        change_the_camp(g, self, place, number);
    }
}

void make_moves(game *g, camp *self)
{
    for (const struct camp_act *each = self->acts; each < self->acts + CAMP_ACT_SLOTS; each++) {
        if (each->due > 0 && each->due == self->ticks) {
            impel_outcome outcome = each->due % 7 ? IMPEL_SUCCESS : IMPEL_FAILURE;
            expect_ok(g, impel_act_finish(g->world, each->id, outcome, NULL));
        }
    }
    for (uint32_t count = draw_below(&self->random, 4); count > 0; count--) {
        make_move(g, self);
    }
}

void resume_camp(const game *g, camp *self)
{
    for (size_t i = 0; i < COUNT_OF(g->acts); i++) {
        impel_act_id id = g->acts[i].id;
        impel_act_id *kept = &self->acts[id.slot % CAMP_ACT_SLOTS].id;
        if (impel_act_is_same(*kept, id) && impel_act_is_running(g->world, id)) {
            *kept = id;
        }
    }
}

void tick_camp(game *g, camp *self)
{
    expect_ok(g, impel_tick(g->world, TICK));
    expect_ok(g, impel_sync(g->world));
    self->ticks++;
}

const char *play_camp(game *g, camp *self, int turns)
{
    for (int turn = 0; turn < turns; turn++) {
        make_moves(g, self);
        tick_camp(g, self);
    }
    return take_log(g);
}
