#include "api/acts.h"

#include "api/arguments.h"
#include "api/bindings.h"
#include "api/values.h"

static impel_act_id id_in_epoch(uint64_t id, uint32_t epoch)
{
    return (impel_act_id){id_slot(id), id_generation(id), id ? epoch : 0};
}

impel_act_id imp_public_act_id(const impel_world *world, uint64_t id)
{
    const game_act *act = slots_find(&world->acts, id);
    return id_in_epoch(id, act ? act->epoch : world->epoch);
}

/* All but the world and the arguments. */
static inline void describe(impel_act *shown, const agent_proxy *proxy, const act_def *def,
                            impel_act_id id)
{
    shown->id = id;
    shown->agent = UNPACKED(impel_agent_id, proxy->id);
    shown->agent_user = proxy->user;
    shown->name = def->name;
    shown->result_types = def->result_types;
    shown->result_count = def->result_count;
}

static impel_act describe_tracked(impel_world *world, const game_act *act)
{
    impel_act shown = {.world = world};
    describe(&shown, act->agent, act->def, id_in_epoch(act->id, act->epoch));
    return shown;
}

/* NULL, with the world broken, if memory ran out. */
static inline game_act *track(impel_world *world, agent_proxy *proxy, const act_def *def,
                              uint64_t id)
{
    game_act *act = pool_take(&world->pool, sizeof *act);
    if (!act || (id && !slots_mirror(&world->acts, &world->pool.allocator, id, act))) {
        world->broken = true;
        return NULL;
    }
    *act = (game_act){
        .id = id, .agent = proxy, .def = def, .phase = PHASE_RUNNING, .epoch = world->epoch};
    list_append(&proxy->acts, &act->link);
    return act;
}

/* Most acts end within their `start`, so one gets no record until something may ask for it. */
typedef struct starting_act {
    impel_act shown;
    agent_proxy *agent;
    const act_def *def;
} starting_act;

static inline void track_starting(impel_world *world)
{
    const starting_act *starting = world->starting;
    if (starting) {
        world->starting = NULL;
        (void)track(world, starting->agent, starting->def, PACKED(starting->shown.id));
    }
}

static game_act *find_stopping(const impel_world *world, uint64_t id)
{
    return imp_table_find(&world->stopping, imp_hash_number(id), NULL, NULL);
}

/* Those that are left may have been waiting for it. */
static void remove_obstacle(impel_world *world, agent_proxy *proxy)
{
    proxy->obstacles--;
    if (proxy->obstacles > 0 && !VEC_PUSH(&world->pool.allocator, &world->unblocked, proxy->id)) {
        world->broken = true;
    }
}

static inline void forget(impel_world *world, game_act *act)
{
    if (act->phase == PHASE_STOPPING) {
        imp_table_remove(&world->stopping, imp_hash_number(act->id), act);
    } else if (act->id) {
        slots_unmirror(&world->acts, act->id);
    }
    if (act->phase == PHASE_HELD) {
        world->held_count--;
        imp_free(&world->pool.allocator, act->start, act->start ? act->start->head.size : 0);
    }
    if (act->phase == PHASE_HELD || act->phase == PHASE_STOPPING) {
        remove_obstacle(world, act->agent);
    }
    list_remove(&act->agent->acts, &act->link);
    pool_give(&world->pool, act, sizeof *act);
}

/* Outcomes. */

static inline void begin_outcome(impel_world *world, const game_act *act, act_ending ending)
{
    in_outcome *outcome = frame_begin_in_place(&world->pending.changes, sizeof *outcome);
    if (outcome) {
        *outcome = (in_outcome){{IN_OUTCOME, 0}, act->id, id_slot(act->agent->id), ending};
    }
}

static bool result_fits(const act_def *def, uint32_t count, payload types)
{
    for (uint32_t i = 0; count == def->result_count && i < count; i++) {
        if (payload_cell(&types).i != def->result_types[i]) {
            return false;
        }
    }
    return count == def->result_count;
}

static void put_misfit(impel_world *world, const act_def *def)
{
    text reason = {.allocator = &world->pool.allocator};
    imp_text_printf(&reason, "the game finished act '%s' with the wrong result; it takes (",
                    def->name);
    for (uint32_t i = 0; i < def->result_count; i++) {
        imp_text_printf(&reason, "%s%s", i ? ", " : "",
                        imp_kind_name((value_kind)def->result_types[i]));
    }
    imp_text_printf(&reason, ")");
    imp_frame_put_string(&world->pending.changes, imp_text_string(&reason));
    imp_text_free(&reason);
}

/* `result` is the types of `count` values, and then the values. */
static void finish(impel_world *world, game_act *act, bool succeeded, frame_text reason,
                   uint32_t count, payload result)
{
    frame *changes = &world->pending.changes;
    if (!succeeded) {
        begin_outcome(world, act, ACT_FAILED);
        imp_frame_put_text(changes, reason.bytes, reason.length);
    } else if (!result_fits(act->def, count, result)) {
        begin_outcome(world, act, ACT_FAULTED);
        put_misfit(world, act->def);
    } else {
        begin_outcome(world, act, ACT_SUCCEEDED);
        if (count > 0) {
            const char *values = result.at + count * sizeof(cell);
            frame_put_bytes(changes, values, (size_t)(result.end - values));
        }
    }
    if (!frame_end(changes)) {
        world->broken = true;
    }
    forget(world, act);
}

void imp_take_outcome(impel_world *world, const mail_outcome *mail)
{
    track_starting(world);
    game_act *act = slots_find(&world->acts, mail->act);
    if (act && act->phase == PHASE_RUNNING && act->epoch == mail->epoch) {
        payload rest = PAYLOAD_OF(mail);
        frame_text reason = imp_payload_text(&rest);
        finish(world, act, mail->succeeded != 0, reason, mail->value_count, rest);
        return;
    }
    act = find_stopping(world, mail->act);
    if (act && act->epoch == mail->epoch) {
        forget(world, act);
    }
}

bool impel_act_is_running(impel_world *world, impel_act_id act_id)
{
    if (!is_usable(world)) {
        return false;
    }
    catch_up_on_mail(world);
    track_starting(world);
    const game_act *act = slots_find(&world->acts, PACKED(act_id));
    return act && act->phase == PHASE_RUNNING && act->epoch == act_id.epoch;
}

/* Starting. */

static void tell_about_act(impel_world *world, const agent_proxy *proxy, const act_def *def,
                           impel_message_kind kind, const char *what)
{
    const char *file = acting_entity(proxy)->owner->program->files[def->where.file].path;
    text words = {.allocator = &world->pool.allocator};
    imp_text_printf(&words, "%s:%u:%u: %s: instant act '%s' %s", file, (unsigned)def->where.line,
                    (unsigned)def->where.column, kind == IMPEL_MESSAGE_NOTICE ? "note" : "error",
                    def->name, what);
    imp_show_message(world, &(impel_message){kind, imp_text_string(&words), file, def->where.line,
                                             def->where.column, UNPACKED(impel_agent_id, proxy->id),
                                             proxy->user});
    imp_text_free(&words);
}

/* For an act with no result. */
static inline void write_success(impel_world *world, const out_start *start)
{
    in_outcome *outcome = frame_add_in_place(&world->pending.changes, sizeof *outcome);
    if (outcome) {
        *outcome = (in_outcome){
            {IN_OUTCOME, sizeof *outcome}, start->act, id_slot(start->agent), ACT_SUCCEEDED};
    } else {
        world->broken = true;
    }
}

OUT_OF_LINE static void finish_started(impel_world *world, uint64_t id, impel_outcome outcome)
{
    track_starting(world);
    if (outcome == IMPEL_RUNNING) {
        return;
    }
    catch_up_on_mail(world); /* the callback may have finished it, with a result */
    game_act *act = slots_find(&world->acts, id);
    if (act) {
        finish(world, act, outcome == IMPEL_SUCCESS, (frame_text){0}, 0, (payload){0});
    }
}

OUT_OF_LINE static bool unpack_any(impel_world *world, const act_def *def, const out_start *start)
{
    world->broken |= !imp_unpack_arguments(&world->arguments, &def->parameters, PAYLOAD_OF(start));
    return !world->broken;
}

/* The caller counts the callback in `callback_depth`, and has set the world in `starting`. */
static inline void start_now(impel_world *world, agent_proxy *proxy, const out_start *start,
                             starting_act *starting)
{
    const loaded_entity *entity = acting_entity(proxy);
    const act_def *def = &entity->def->acts[start->index];
    if (!unpack_numbers(&world->arguments, &def->parameters, start + 1) &&
        !unpack_any(world, def, start)) {
        return;
    }
    impel_act *shown = &starting->shown;
    shown->args = world->arguments.values.items;
    shown->arg_count = def->parameters.slot_count;
    describe(shown, proxy, def, UNPACKED(impel_act_id, start->act));
    const impel_actuator *desc = &entity->actuators[start->index]->desc;
    if (!start->act) {
        impel_outcome outcome = desc->start(shown, desc->user);
        if (outcome != IMPEL_SUCCESS && outcome != IMPEL_RUNNING &&
            find_proxy(world, start->agent)) {
            tell_about_act(world, proxy, def, IMPEL_MESSAGE_NOTICE, "failed");
        }
        return;
    }
    shown->id.epoch = world->epoch;
    starting->agent = proxy;
    starting->def = def;
    world->starting = starting;
    impel_outcome outcome = desc->start(shown, desc->user);
    if (world->starting && outcome == IMPEL_SUCCESS && def->result_count == 0 &&
        !has_mail(&world->mailbox)) {
        world->starting = NULL;
        write_success(world, start);
    } else {
        finish_started(world, start->act, outcome);
    }
}

/* An act also waits behind one that is held, or the two would start in the wrong order. `self` is
 * the act's own record, if it has one. */
static bool is_blocked(const agent_proxy *proxy, const act_def *def, const game_act *self)
{
    bool is_earlier = true;
    LIST_FOR_EACH (const game_act, other, &proxy->acts, link) {
        is_earlier = is_earlier && other != self;
        bool obstructs =
            other->phase == PHASE_STOPPING || (other->phase == PHASE_HELD && is_earlier);
        if (obstructs && imp_in_conflict(other->def->conflict, def->conflict)) {
            return true;
        }
    }
    return false;
}

void imp_hold_act(impel_world *world, agent_proxy *proxy, const act_def *def,
                  const out_start *start)
{
    out_start *copy = pool_take(&world->pool, start->head.size);
    game_act *held = copy ? track(world, proxy, def, start->act) : NULL;
    if (!held) {
        world->broken = true;
        return;
    }
    held->phase = PHASE_HELD;
    held->start = memcpy(copy, start, start->head.size);
    proxy->obstacles++;
    world->held_count++;
}

/* False if it may start now. */
OUT_OF_LINE static bool hold_back(impel_world *world, agent_proxy *proxy, const out_start *start)
{
    const act_def *def = &acting_entity(proxy)->def->acts[start->index];
    catch_up_on_mail(world);
    if (!is_blocked(proxy, def, NULL)) {
        return false;
    }
    /* Only instant acts can pile up, as their steps do not wait. */
    if (!start->act && world->held_count >= world->options.queue_limit) {
        tell_about_act(
            world, proxy, def, IMPEL_MESSAGE_LIMIT,
            "was dropped: too many wait for aborted acts that the game has not finished");
    } else {
        imp_hold_act(world, proxy, def, start);
    }
    return true;
}

const char *imp_deliver_starts(impel_world *world, payload records)
{
    starting_act starting;
    starting.shown.world = world;
    world->callback_depth++;
    do {
        const out_start *start = (const out_start *)first_record(records);
        agent_proxy *proxy = find_proxy(world, start->agent);
        if (proxy && (proxy->obstacles == 0 || !hold_back(world, proxy, start))) {
            start_now(world, proxy, start, &starting);
        }
        records.at += start->head.size;
    } while (next_is(records, OUT_START) && !world->broken);
    world->callback_depth--;
    return records.at;
}

static game_act *first_unblocked(const agent_proxy *proxy)
{
    LIST_FOR_EACH (game_act, act, &proxy->acts, link) {
        if (act->phase == PHASE_HELD && !is_blocked(proxy, act->def, act)) {
            return act;
        }
    }
    return NULL;
}

/* Starting one lists its agent as unblocked again, if it has more. */
void imp_start_unblocked_acts(impel_world *world)
{
    for (size_t i = 0; i < world->unblocked.count; i++) {
        agent_proxy *proxy = find_proxy(world, world->unblocked.items[i]);
        game_act *act = proxy ? first_unblocked(proxy) : NULL;
        if (act) {
            out_start *start = act->start;
            act->start = NULL;
            forget(world, act);
            world->callback_depth++;
            start_now(world, proxy, start, &(starting_act){.shown.world = world});
            world->callback_depth--;
            pool_give(&world->pool, start, start->head.size);
        }
    }
    world->unblocked.count = 0;
}

/* Restoring. */

void imp_admit_act(impel_world *world, agent_proxy *proxy, const act_def *def, uint64_t id)
{
    game_act *act = track(world, proxy, def, id);
    if (act) {
        act->phase = PHASE_RESTORED;
    }
}

static bool order_restart(impel_world *world, const game_act *act)
{
    in_outcome order = {{IN_RESTART, 0}, .act = act->id, .agent_slot = id_slot(act->agent->id)};
    return frame_add(&world->pending.changes, &order, sizeof order);
}

bool imp_start_act_again(impel_world *world, uint64_t id)
{
    game_act *act = slots_find(&world->acts, id);
    if (!act) {
        return true;
    }
    bool is_ordered = order_restart(world, act);
    forget(world, act);
    return is_ordered;
}

void imp_offer_act(impel_world *world, uint64_t id, uint64_t saved_id,
                   const impel_restore_desc *desc)
{
    game_act *act = slots_find(&world->acts, id);
    if (!act || act->phase != PHASE_RESTORED) {
        return;
    }
    act->phase = PHASE_RUNNING;
    impel_resumption choice = IMPEL_RESUMPTION_RESTART;
    if (desc->on_act) {
        impel_act shown = describe_tracked(world, act);
        world->callback_depth++;
        choice = desc->on_act(&shown, UNPACKED(impel_act_id, saved_id), desc->user);
        world->callback_depth--;
        catch_up_on_mail(world); /* the callback may have finished it */
        act = slots_find(&world->acts, id);
    }
    if (act && choice == IMPEL_RESUMPTION_FAIL) {
        finish(world, act, false, (frame_text){0}, 0, (payload){0});
    } else if (act && choice != IMPEL_RESUMPTION_CONTINUE && !imp_start_act_again(world, id)) {
        world->broken = true;
    }
}

void imp_forget_acts(impel_world *world, agent_proxy *proxy)
{
    track_starting(world);
    while (proxy->acts.first) {
        forget(world, LIST_FIRST(&proxy->acts, game_act, link));
    }
}

/* Aborting. */

static bool begin_stopping(impel_world *world, game_act *act)
{
    if (!imp_table_add(&world->stopping, &world->pool.allocator, imp_hash_number(act->id), act)) {
        world->broken = true;
        return false;
    }
    slots_unmirror(&world->acts, act->id);
    act->phase = PHASE_STOPPING;
    act->agent->obstacles++;
    return true;
}

/* Only an act that has conflicts can hold another up, so only then does it matter when it stops. */
static void abort_act(impel_world *world, game_act *act, bool may_linger)
{
    const impel_actuator *desc = &acting_entity(act->agent)->actuators[act->def->index]->desc;
    uint64_t id = act->id;
    impel_act shown = describe_tracked(world, act);
    bool is_heard = act->phase == PHASE_RUNNING && desc->abort;
    if (!is_heard || !may_linger || !act->def->conflict || !begin_stopping(world, act)) {
        forget(world, act);
    }
    world->callback_depth++;
    bool has_stopped = is_heard && desc->abort(&shown, desc->user) != IMPEL_RUNNING;
    world->callback_depth--;
    game_act *stopped = has_stopped ? find_stopping(world, id) : NULL;
    if (stopped) {
        forget(world, stopped);
    }
}

void imp_deliver_abort(impel_world *world, const out_abort *order)
{
    catch_up_on_mail(world); /* the game may have finished it meanwhile */
    game_act *act = slots_find(&world->acts, order->act);
    if (act) {
        abort_act(world, act, true);
    }
}

void imp_abort_acts(impel_world *world, agent_proxy *proxy)
{
    track_starting(world);
    for (catch_up_on_mail(world); proxy->acts.first; catch_up_on_mail(world)) {
        abort_act(world, LIST_FIRST(&proxy->acts, game_act, link), false);
    }
}

/* Reloading. */

static bool same_slots(const shape *a, const shape *b)
{
    bool is_same = a->slot_count == b->slot_count;
    for (uint32_t i = 0; is_same && i < a->slot_count; i++) {
        is_same = a->slots[i].kind == b->slots[i].kind;
    }
    return is_same;
}

/* The edited program's declaration of the act, if to the game it is the same act; or NULL. */
static const act_def *successor_of(const game_act *act)
{
    const loaded_entity *entity = act->agent->entity;
    const act_def *was = act->def;
    for (uint32_t i = 0; i < entity->def->act_count; i++) {
        const act_def *def = &entity->def->acts[i];
        if (entity->actuators[i] == entity->former->actuators[was->index] &&
            strcmp(def->name, was->name) == 0 && same_slots(&def->parameters, &was->parameters) &&
            def->result_count == was->result_count &&
            (def->result_count == 0 ||
             memcmp(def->result_types, was->result_types,
                    def->result_count * sizeof *def->result_types) == 0)) {
            return def;
        }
    }
    return NULL;
}

static game_act *first_altered(const agent_proxy *proxy)
{
    LIST_FOR_EACH (game_act, act, &proxy->acts, link) {
        if (!successor_of(act)) {
            return act;
        }
    }
    return NULL;
}

void imp_restart_altered_acts(impel_world *world, uint64_t agent_id)
{
    for (;;) {
        catch_up_on_mail(world);
        const agent_proxy *proxy = find_proxy(world, agent_id);
        game_act *act = proxy ? first_altered(proxy) : NULL;
        if (!act) {
            return;
        }
        if (act->id && act->phase != PHASE_STOPPING && !order_restart(world, act)) {
            world->broken = true;
        }
        abort_act(world, act, false);
    }
}

void imp_refit_acts(agent_proxy *proxy)
{
    LIST_FOR_EACH (game_act, act, &proxy->acts, link) {
        act->def = successor_of(act);
        if (act->start) {
            act->start->index = act->def->index;
        }
    }
}
