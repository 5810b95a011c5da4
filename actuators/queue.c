#include "kept_act.h"

/* One entry serves an act's start and then its abort, so that an abort needs no memory. An entry is
 * spare when it is neither in the queue nor in `running`. */
typedef struct entry {
    struct entry *previous, *next;
    bool queued;
    impel_command_kind kind;
    kept_act kept;
} entry;

struct impel_queue {
    part part;
    entry ends;          /* closes the ring of waiting commands */
    entry *spares;       /* linked by `next` */
    part_buffer running; /* for each slot of an act's id, the entry of its last start, or NULL */
    impel_command taken;
};

static entry **running_in(const impel_queue *queue, impel_act_id id)
{
    bool has_slot = id.slot < queue->running.size / sizeof(entry *);
    return has_slot ? (entry **)queue->running.bytes + id.slot : NULL;
}

static void enqueue(impel_queue *queue, entry *item, impel_command_kind kind)
{
    item->previous = queue->ends.previous;
    item->next = &queue->ends;
    item->previous->next = item->next->previous = item;
    item->queued = true;
    item->kind = kind;
}

static void make_spare(impel_queue *queue, entry *item)
{
    item->next = queue->spares;
    queue->spares = item;
}

static void dequeue(impel_queue *queue, entry *item)
{
    item->previous->next = item->next;
    item->next->previous = item->previous;
    item->queued = false;
    entry **running = running_in(queue, item->kept.act.id);
    if (!running || *running != item) {
        make_spare(queue, item);
    }
}

static entry *make_entry(impel_queue *queue, const impel_act *act)
{
    entry *item = queue->spares ? queue->spares : imp_part_alloc(&queue->part, sizeof *item);
    if (!item) {
        return NULL;
    }
    queue->spares = item->next;
    if (!imp_act_keep(&queue->part, &item->kept, act)) {
        make_spare(queue, item);
        return NULL;
    }
    return item;
}

static impel_outcome start_instant(const impel_act *act, void *queue)
{
    entry *item = make_entry(queue, act);
    if (!item) {
        return IMPEL_FAILURE;
    }
    enqueue(queue, item, IMPEL_COMMAND_START);
    return IMPEL_SUCCESS;
}

static impel_outcome start_running(const impel_act *act, void *user)
{
    impel_queue *queue = user;
    entry **running =
        imp_part_reserve(&queue->part, &queue->running, (size_t)act->id.slot + 1, sizeof *running);
    if (!running) {
        return IMPEL_FAILURE;
    }
    /* The game finishes acts behind the queue's back. It learns so when the slot comes again. */
    entry *finished = running[act->id.slot];
    if (finished && !finished->queued) {
        make_spare(queue, finished);
    }
    entry *item = running[act->id.slot] = make_entry(queue, act);
    if (!item) {
        return IMPEL_FAILURE;
    }
    enqueue(queue, item, IMPEL_COMMAND_START);
    return IMPEL_RUNNING;
}

/* True if the game will see the abort, because it has seen the start. */
static bool queue_abort(impel_queue *queue, const impel_act *act)
{
    entry **running = running_in(queue, act->id);
    if (!running || !*running) {
        return false;
    }
    entry *item = *running;
    *running = NULL;
    if (item->queued) {
        dequeue(queue, item);
        return false;
    }
    if (!impel_agent_is_alive(act->world, act->agent)) {
        item->kept.act.agent_user = NULL; /* by the next poll, a restore may have revived its id */
    }
    enqueue(queue, item, IMPEL_COMMAND_ABORT);
    return true;
}

static impel_outcome abort_at_once(const impel_act *act, void *queue)
{
    queue_abort(queue, act);
    return IMPEL_SUCCESS;
}

static impel_outcome abort_slowly(const impel_act *act, void *queue)
{
    return queue_abort(queue, act) ? IMPEL_RUNNING : IMPEL_SUCCESS;
}

const impel_command *impel_queue_poll(impel_queue *queue)
{
    while (queue && queue->ends.next != &queue->ends) {
        entry *item = queue->ends.next;
        impel_act *act = &item->kept.act;
        dequeue(queue, item);
        bool alive = impel_agent_is_alive(act->world, act->agent);
        if (alive || item->kind == IMPEL_COMMAND_ABORT) {
            act->agent_user = alive ? act->agent_user : NULL;
            queue->taken = (impel_command){item->kind, act};
            return &queue->taken;
        }
    }
    return NULL;
}

static void clear_queue(void *self)
{
    impel_queue *queue = self;
    while (queue->ends.next != &queue->ends) {
        dequeue(queue, queue->ends.next);
    }
    entry **running = queue->running.bytes;
    for (size_t slot = 0; slot < queue->running.size / sizeof *running; slot++) {
        if (running[slot]) {
            make_spare(queue, running[slot]);
        }
    }
    imp_part_free(self, running, queue->running.size);
    while (queue->spares) {
        entry *item = queue->spares;
        queue->spares = item->next;
        imp_part_free(self, item->kept.storage.bytes, item->kept.storage.size);
        imp_part_free(self, item, sizeof *item);
    }
}

static impel_queue *create_queue(impel_world *world)
{
    impel_queue *queue = imp_part_create(world, sizeof *queue, clear_queue);
    if (queue) {
        queue->ends.previous = queue->ends.next = &queue->ends;
    }
    return queue;
}

impel_status impel_bind_queue(impel_world *world, const impel_queue_desc *desc, impel_queue **out)
{
    impel_queue_desc options;
    impel_status status = PART_OPTIONS(world, impel_queue_desc, user, desc, &options);
    if (status != IMPEL_OK) {
        return status;
    }
    if (options.share && options.share->part.world != world) {
        return impel_set_error(world, IMPEL_INVALID, "the shared queue belongs to another world");
    }
    if (!options.share && !out) {
        return impel_set_error(world, IMPEL_INVALID, "there is nowhere to put the new queue");
    }
    impel_queue *queue = options.share ? imp_part_hold(&options.share->part) : create_queue(world);
    if (!queue) {
        return IMPEL_NO_MEMORY;
    }
    impel_actuator actuator = {.name = options.name,
                               .signature = options.signature,
                               .instant = options.instant,
                               .start = options.instant ? start_instant : start_running,
                               .abort = options.slow_abort ? abort_slowly : abort_at_once};
    status = imp_part_bind_actuator(&queue->part, actuator, options.log, options.user);
    if (status == IMPEL_OK && out) {
        *out = queue;
    }
    imp_part_release(queue);
    return status;
}
