#include "trace/roll.h"

#include "plan/events.h"
#include "plan/tree.h"

static bool roll_image(frame *roll, uint64_t id, const image *linked)
{
    bool fits = true;
    for (uint32_t i = 0; i < linked->program->entity_count; i++) {
        const entity_image *entity = &linked->entities[i];
        for (uint32_t act = 0; fits && act < entity->def->act_count; act++) {
            in_bind bound = {{IN_BIND, 0}, id, i, act, entity->instant[act]};
            fits = frame_add(roll, &bound, sizeof bound);
        }
    }
    return fits;
}

bool imp_roll_bindings(frame *roll, const core *agents, payload pending)
{
    bool fits = true;
    for (uint32_t i = 0; fits && i < agents->images.all.count; i++) {
        const struct slot *each = &agents->images.all.items[i];
        fits = !each->item || roll_image(roll, pack_id(i, each->generation), each->item);
    }
    for (const record *each; fits && (each = take_record(&pending));) {
        fits = each->kind != IN_BIND || frame_add(roll, each, each->size);
    }
    return fits;
}

static bool add_named(frame *roll, const void *fields, size_t size, const char *name)
{
    frame_begin(roll, fields, size);
    imp_frame_put_string(roll, name);
    return frame_end(roll);
}

bool imp_roll_memories(frame *roll, const core *agents)
{
    bool fits = true;
    for (uint32_t i = 0; fits && i < agents->memories.all.count; i++) {
        const struct slot *each = &agents->memories.all.items[i];
        const named_memory *opened = each->item;
        in_memory rolled = {{IN_OPEN_MEMORY, 0}, pack_id(i, each->generation) | NAMED_MEMORY_BIT};
        fits = !opened || add_named(roll, &rolled, sizeof rolled, opened->name);
    }
    return fits;
}

static bool roll_goal(frame *roll, const agent *owner, uint64_t request, const char *name)
{
    roll_errand rolled = {.head = {ROLL_GOAL, 0}, .agent = id_of(owner), .id = request};
    return add_named(roll, &rolled, sizeof rolled, name);
}

static bool roll_step(frame *roll, const agent *owner, const step *at)
{
    if (request_of(at) && !roll_goal(roll, owner, origin_of(at)->request, imp_step_name(at->def))) {
        return false;
    }
    if (at->state != STATE_ACTING) {
        return true;
    }
    roll_errand rolled = {
        {ROLL_ACT, 0}, id_of(owner), at->act, at->def->act->index, at->def->where};
    return frame_add(roll, &rolled, sizeof rolled);
}

static bool roll_errands_of(frame *roll, const agent *owner)
{
    bool fits = true;
    const step *at = first_step(owner->root);
    for (; fits && at; at = imp_next_step(NULL, at, true)) {
        fits = roll_step(roll, owner, at);
    }
    LIST_FOR_EACH (const waiting_event, each, &owner->events, event.link) {
        fits = fits &&
               (!each->request || roll_goal(roll, owner, each->request, event_name(&each->event)));
    }
    return fits;
}

bool imp_roll_errands(frame *roll, const core *agents)
{
    const roster *everyone = &agents->planner.roster;
    bool fits = true;
    for (size_t i = 0; fits && i < everyone->agents.count; i++) {
        fits = !everyone->agents.items[i] || roll_errands_of(roll, everyone->agents.items[i]);
    }
    return fits;
}

errand imp_rolled_errand(character *owner, const roll_errand *rolled)
{
    payload rest = PAYLOAD_OF(rolled);
    const act_def *act = rolled->head.kind == ROLL_ACT ? &owner->entity->acts[rolled->act] : NULL;
    return (errand){.id = rolled->id,
                    .name = act ? act->name : imp_payload_text(&rest).bytes,
                    .act = act,
                    .where = rolled->where,
                    .owner = owner};
}

/* A reload is refused if it drops an entity that has agents. */
static const entity_def *successor_of(const entity_def *entity, const program *loaded)
{
    const entity_def *found = loaded->entities;
    while (strcmp(found->name, entity->name) != 0) {
        found++;
    }
    return found;
}

static void recast_acts(troupe *everyone, character *owner, const table *rolled_acts)
{
    for (errand *each = LIST_FIRST(&owner->errands, errand, link), *next; each; each = next) {
        next = LIST_NEXT(each, errand, link);
        const roll_errand *rolled = each->act ? find_by_number(rolled_acts, each->id) : NULL;
        if (rolled) {
            each->act = &owner->entity->acts[rolled->act];
            each->where = rolled->where;
        } else if (each->act) {
            each->where = owner->entity->where; /* its abort may follow */
            imp_troupe_end(everyone, each);
        }
    }
}

void imp_recast(troupe *everyone, const program *former, const program *loaded, payload roll)
{
    table rolled_acts = {0};
    for (const record *each; (each = take_record(&roll));) {
        if (each->kind == ROLL_ACT) {
            (void)imp_table_add(&rolled_acts, &everyone->pool.allocator,
                                imp_hash_number(((const roll_errand *)each)->id), (void *)each);
        }
    }
    LIST_FOR_EACH (character, each, &everyone->living, link) {
        if (each->program == former) {
            each->program = loaded;
            each->entity = successor_of(each->entity, loaded);
            each->shown.entity = each->entity->name;
            recast_acts(everyone, each, &rolled_acts);
        }
    }
    imp_table_free(&rolled_acts, &everyone->pool.allocator);
}
