#include "api/mailbox.h"

#include "api/acts.h"
#include "api/values.h"

#include <stdio.h>

bool imp_mailbox_init(mailbox *self, const impel_allocator *allocator)
{
    atomic_init(&self->has_mail, false);
    self->incoming.allocator = allocator;
    self->taken.allocator = allocator;
    self->lock = imp_lock_create(allocator);
    return self->lock != NULL;
}

void imp_mailbox_free(mailbox *self, const impel_allocator *allocator)
{
    imp_lock_destroy(self->lock, allocator);
    imp_frame_free(&self->incoming);
    imp_frame_free(&self->taken);
}

void imp_mailbox_take_error(mailbox *self, text *into)
{
    imp_lock(self->lock);
    if (into && self->error[0]) {
        imp_text_clear(into);
        imp_text_append(into, self->error, strlen(self->error));
    }
    self->error[0] = '\0';
    imp_unlock(self->lock);
}

void imp_read_mail(impel_world *world, bool frame_is_leaving)
{
    mailbox *self = &world->mailbox;
    imp_lock(self->lock);
    frame arrived = self->incoming;
    self->incoming = self->taken;
    self->taken = arrived;
    self->waiting = frame_is_leaving ? 0 : self->waiting;
    atomic_store_explicit(&self->has_mail, false, memory_order_relaxed);
    imp_unlock(self->lock);

    for (const record *each = NULL; (each = frame_next(&self->taken, each));) {
        if (each->kind == MAIL_OUTCOME) {
            imp_take_outcome(world, (const mail_outcome *)each);
        } else if (!frame_add(&world->pending.changes, each, each->size)) {
            world->broken = true;
        }
    }
    frame_clear(&self->taken);
}

/* The rest runs on any thread, under the lock. */

static impel_status refuse(mailbox *self, impel_status status, const char *format, ...)
    PRINTF_LIKE(3, 4);

static impel_status refuse(mailbox *self, impel_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(self->error, sizeof self->error, format, arguments);
    va_end(arguments);
    return status;
}

/* Ends the record that is being written. */
static impel_status post(impel_world *world)
{
    mailbox *self = &world->mailbox;
    if (self->waiting >= world->options.queue_limit) {
        frame_cancel(&self->incoming);
        return refuse(self, IMPEL_QUEUE_FULL,
                      "%u events and outcomes are waiting for the agents, the world's queue_limit",
                      (unsigned)self->waiting);
    }
    if (!frame_end(&self->incoming)) {
        return refuse(self, IMPEL_NO_MEMORY, "%s", impel_status_text(IMPEL_NO_MEMORY));
    }
    self->waiting++;
    atomic_store_explicit(&self->has_mail, true, memory_order_release);
    return IMPEL_OK;
}

static impel_status post_event(impel_world *world, uint64_t receiver, const char *name,
                               const impel_value *values, size_t count)
{
    mailbox *self = &world->mailbox;
    if (!name || (count > 0 && !values)) {
        return refuse(self, IMPEL_INVALID, "the event's name or values are NULL");
    }
    if (!slots_find(&world->agents, receiver)) {
        return refuse(self, IMPEL_STALE_ID, "cannot send '%.100s': there is no such agent", name);
    }
    const wme_type *type = imp_catalog_find(&world->catalog, name);
    if (!type || !type->is_event) {
        return refuse(self, IMPEL_NOT_FOUND, "no loaded program declares an event '%.100s'", name);
    }
    if (count != type->fields.slot_count) {
        return refuse(self, IMPEL_INVALID, "event '%.100s' takes %u values, not %zu", name,
                      (unsigned)type->fields.slot_count, count);
    }
    for (size_t i = 0; i < count; i++) {
        char problem[PROBLEM_SIZE];
        if (!imp_value_fits(&values[i], type->fields.slots[i].kind, problem)) {
            return refuse(self, IMPEL_INVALID, "field '%.80s' of event '%.80s' %s",
                          type->fields.slots[i].name, name, problem);
        }
    }
    in_event event = {{IN_EVENT, 0}, receiver, type->id};
    frame_begin(&self->incoming, &event, sizeof event);
    for (size_t i = 0; i < count; i++) {
        imp_put_value(&self->incoming, &values[i]);
    }
    return post(world);
}

impel_status impel_send(impel_world *world, impel_agent_id agent_id, const char *event,
                        const impel_value *values, size_t count)
{
    if (!world) {
        return IMPEL_INVALID;
    }
    imp_lock(world->mailbox.lock);
    impel_status status = post_event(world, PACKED(agent_id), event, values, count);
    imp_unlock(world->mailbox.lock);
    return status;
}

static impel_status check_result(mailbox *self, const impel_act_result *result)
{
    if ((result->count > 0 && !result->values) || result->count > LIMIT_SLOTS) {
        return refuse(self, IMPEL_INVALID, "the result's values are NULL, or too many");
    }
    for (size_t i = 0; i < result->count; i++) {
        char problem[PROBLEM_SIZE];
        if (!imp_value_fits(&result->values[i], (value_kind)result->values[i].type, problem)) {
            return refuse(self, IMPEL_INVALID, "value %zu of the result %s", i + 1, problem);
        }
    }
    const char *problem = imp_string_problem(result->reason);
    return problem ? refuse(self, IMPEL_INVALID, "the reason %s", problem) : IMPEL_OK;
}

static impel_status post_outcome(impel_world *world, uint64_t act, impel_outcome outcome,
                                 const impel_act_result *given)
{
    mailbox *self = &world->mailbox;
    if (outcome != IMPEL_SUCCESS && outcome != IMPEL_FAILURE) {
        return refuse(self, IMPEL_INVALID, "an act finishes with IMPEL_SUCCESS or IMPEL_FAILURE");
    }
    impel_act_result result = {0};
    if (given &&
        !imp_copy_options(&result, sizeof result, SIZE_THROUGH(impel_act_result, reason), given)) {
        return refuse(self, IMPEL_INVALID, "set the result's size to sizeof(impel_act_result)");
    }
    impel_status status = check_result(self, &result);
    if (status != IMPEL_OK) {
        return status;
    }
    mail_outcome mail = {{MAIL_OUTCOME, 0}, act, outcome == IMPEL_SUCCESS, (uint32_t)result.count};
    frame_begin(&self->incoming, &mail, sizeof mail);
    imp_frame_put_string(&self->incoming, result.reason);
    for (size_t i = 0; i < result.count; i++) {
        frame_put(&self->incoming, int_cell(result.values[i].type));
    }
    for (size_t i = 0; i < result.count; i++) {
        imp_put_value(&self->incoming, &result.values[i]);
    }
    return post(world);
}

impel_status impel_act_finish(impel_world *world, impel_act_id act, impel_outcome outcome,
                              const impel_act_result *result)
{
    if (!world) {
        return IMPEL_INVALID;
    }
    imp_lock(world->mailbox.lock);
    impel_status status = post_outcome(world, PACKED(act), outcome, result);
    imp_unlock(world->mailbox.lock);
    return status;
}
