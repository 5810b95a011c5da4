/* Agents as the game's thread knows them, which is without waiting for the loop. */
#ifndef IMPEL_API_AGENTS_H
#define IMPEL_API_AGENTS_H

#include "api/programs.h"

typedef struct agent_proxy {
    uint64_t id;
    void *user;
    loaded_entity *entity;
    uint32_t obstacles; /* its acts that are stopping or held back */
    bool paused;
    bool is_paced;
    list acts, goals, patches;
    impel_time sensed_at;
    list_link sensing_link; /* if its entity senses, and it is not paced */
} agent_proxy;

static inline agent_proxy *find_proxy(const impel_world *world, uint64_t id)
{
    return slots_find(&world->agents, id);
}

/* A byte for each agent stays in the cache where their slots do not. */
static inline bool is_alive(const impel_world *world, uint64_t id)
{
    uint32_t known =
        id_slot(id) < world->generations.capacity ? world->generations.items[id_slot(id)] : 0;
    return (known != 0 && known == id_generation(id)) || find_proxy(world, id);
}

/* The entity that the agent's acts and output are in terms of. While a reload delivers what ending
 * the changed behaviors brought, that is still the old program's. */
static inline const loaded_entity *acting_entity(const agent_proxy *proxy)
{
    return proxy->entity->former ? proxy->entity->former : proxy->entity;
}

/* The living agent, or NULL and a status. */
agent_proxy *imp_require_agent(impel_world *world, impel_agent_id id, impel_status *status);

/* For an entity whose use has been counted. Does not tell the core. NULL if memory ran out. */
agent_proxy *imp_admit_agent(impel_world *world, loaded_entity *entity);

/* Neither tells the core. The first is for a world that is closing; the second calls no callback,
 * and reads no mail. */
void imp_destroy_agents(impel_world *world);
void imp_forget_agents(impel_world *world);

#endif
