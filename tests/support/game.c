/* Short forms of the calls that tests expect to succeed. */
#include "game.h"

void destroy_world(game *g)
{
    expect_ok(g, impel_world_destroy(g->world));
    g->world = NULL;
}

void restart(game *g, impel_world_desc desc)
{
    destroy_world(g);
    clear(&g->log);
    clear(&g->warnings);
    g->act_count = 0;
    expect_ok(g, create_world(g, desc));
    expect_ok(g, bind_actuators(g));
}

impel_status try_load(game *g, const char *source)
{
    return impel_load(g->world, &(impel_source){.path = "agent.abl", .text = source}, 1,
                      &g->program);
}

void load(game *g, const char *source)
{
    expect_ok(g, try_load(g, source));
}

void load_agent(game *g, const char *members)
{
    text source = {0};
    append(&source, "behaving_entity Agent { %s " STOCK_ACTS " }", members);
    load(g, source.chars);
}

impel_agent_id spawn(game *g, const char *entity, char *name)
{
    impel_agent_desc desc = {.size = sizeof desc, .entity = entity};
    desc.user = name;
    expect_ok(g, impel_spawn(g->world, &desc, &g->agent));
    return g->agent;
}

void start_agent(game *g, const char *members)
{
    load_agent(g, members);
    spawn(g, "Agent", NULL);
}

impel_goal_id start_goal(game *g, const char *name, int32_t priority)
{
    impel_goal_desc desc = {
        .size = sizeof desc, .name = name, .priority = priority, .on_end = log_goal_end, .user = g};
    impel_goal_id goal = {0};
    expect_ok(g, impel_goal_start(g->world, g->agent, &desc, &goal));
    return goal;
}

void send_event(game *g, const char *event)
{
    expect_ok(g, impel_send(g->world, g->agent, event, NULL, 0));
}

impel_layout_id plain_layout(game *g, const char *type, size_t struct_size)
{
    impel_layout_desc desc = {.size = sizeof desc, .type = type, .struct_size = struct_size};
    impel_layout_id layout = {0};
    expect_ok(g, impel_layout_create(g->world, &desc, &layout));
    return layout;
}

impel_memory_id named_memory(game *g, const char *name)
{
    impel_memory_id memory = {0};
    expect_ok(g, impel_memory_open(g->world, name, &memory));
    return memory;
}

void finish(game *g, const char *label, impel_outcome outcome)
{
    expect_ok(g, impel_act_finish(g->world, act_id(g, label), outcome, NULL));
}

const char *advance(game *g, impel_time elapsed)
{
    expect_ok(g, impel_tick(g->world, elapsed));
    expect_ok(g, impel_sync(g->world));
    return take_log(g);
}

const char *tick(game *g)
{
    return advance(g, TICK);
}
