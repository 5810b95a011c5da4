#include "api/mailbox.h"

#include "api/acts.h"
#include "api/values.h"

#include <assert.h>
#include <stdio.h>

void imp_mailbox_init(mailbox *self, const impel_allocator *allocator)
{
    lock_init(&self->lock);
    atomic_init(&self->has_mail, false);
    self->incoming.allocator = allocator;
    self->taken.allocator = allocator;
}

void imp_mailbox_free(mailbox *self)
{
    imp_frame_free(&self->incoming);
    imp_frame_free(&self->taken);
}

void imp_mailbox_take_error(mailbox *self, text *into)
{
    lock_take(&self->lock);
    if (into && self->error[0]) {
        imp_text_clear(into);
        imp_text_append(into, self->error, strlen(self->error));
    }
    self->error[0] = '\0';
    lock_release(&self->lock);
}

void imp_discard_mail(mailbox *self)
{
    lock_take(&self->lock);
    frame_clear(&self->incoming);
    self->waiting = 0;
    atomic_store_explicit(&self->has_mail, false, memory_order_relaxed);
    lock_release(&self->lock);
}

void imp_set_addressees(mailbox *self, const slots *addressees)
{
    lock_take(&self->lock);
    self->addressees = addressees;
    lock_release(&self->lock);
}

/* Those between two offsets of the mail that has been taken. */
static void pass_on_events(impel_world *world, size_t start, size_t end)
{
    const char *taken = world->mailbox.taken.bytes.items;
    if (taken && start < end) {
        frame_begin(&world->pending.changes, taken + start, end - start);
        world->broken = world->broken || world->pending.changes.failed;
    }
}

void imp_read_mail(impel_world *world, bool frame_is_leaving)
{
    mailbox *self = &world->mailbox;
    lock_take(&self->lock);
    frame arrived = self->incoming;
    self->incoming = self->taken;
    self->taken = arrived;
    bool has_outcomes = self->has_outcomes;
    self->has_outcomes = false;
    self->waiting = frame_is_leaving ? 0 : self->waiting;
    atomic_store_explicit(&self->has_mail, false, memory_order_relaxed);
    lock_release(&self->lock);

    size_t start = 0;
    for (const record *each = NULL; has_outcomes && (each = frame_next(&self->taken, each));) {
        if (each->kind == MAIL_OUTCOME) {
            size_t offset = (size_t)((const char *)each - self->taken.bytes.items);
            pass_on_events(world, start, offset);
            imp_take_outcome(world, (const mail_outcome *)each);
            start = offset + each->size;
        }
    }
    pass_on_events(world, start, self->taken.bytes.count);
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
static inline impel_status post(impel_world *world)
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

/* Its data is the text, if there is one, and otherwise the values. */
typedef struct letter {
    uint64_t receiver;
    const char *name;
    const impel_value *values;
    size_t count;
    const char *text;
} letter;

OUT_OF_LINE static impel_status post_event(impel_world *world, const letter *sent,
                                           const wme_type *type)
{
    mailbox *self = &world->mailbox;
    if (sent->text) {
        return refuse(self, IMPEL_INVALID, "event '%.100s' is declared, so it takes no text",
                      sent->name);
    }
    if (sent->count != type->fields.slot_count) {
        return refuse(self, IMPEL_INVALID, "event '%.100s' takes %u values, not %zu", sent->name,
                      (unsigned)type->fields.slot_count, sent->count);
    }
    for (size_t i = 0; i < sent->count; i++) {
        char problem[PROBLEM_SIZE];
        if (!imp_value_fits(&sent->values[i], type->fields.slots[i].kind, problem)) {
            return refuse(self, IMPEL_INVALID, "field '%.80s' of event '%.80s' %s",
                          type->fields.slots[i].name, sent->name, problem);
        }
    }
    in_event event = {{IN_EVENT, 0}, sent->receiver, type->id};
    frame_begin(&self->incoming, &event, sizeof event);
    for (size_t i = 0; i < sent->count; i++) {
        imp_put_value(&self->incoming, &sent->values[i]);
    }
    return post(world);
}

static impel_status check_values(mailbox *self, const impel_value *values, size_t count,
                                 const char *owner)
{
    if ((count > 0 && !values) || count > LIMIT_SLOTS) {
        return refuse(self, IMPEL_INVALID, "the %s's values are NULL, or too many", owner);
    }
    char problem[PROBLEM_SIZE];
    size_t misfit = imp_find_misfit(values, count, problem);
    return misfit == count
               ? IMPEL_OK
               : refuse(self, IMPEL_INVALID, "value %zu of the %s %s", misfit + 1, owner, problem);
}

static impel_status check_text(mailbox *self, const char *given, const char *what)
{
    const char *problem = imp_string_problem(given);
    return problem ? refuse(self, IMPEL_INVALID, "the %s %s", what, problem) : IMPEL_OK;
}

/* Zero if it is not a name. */
static size_t name_length(const char *given)
{
    size_t length = 0;
    while ((signed char)given[length] > 0) {
        length++;
    }
    if (given[length] == '\0' && length <= LIMIT_STRING_BYTES) {
        return length;
    }
    return is_name(given) ? strlen(given) : 0;
}

static inline void begin_signal(mailbox *self, const letter *sent, size_t length)
{
    in_signal *order = frame_begin_named(&self->incoming, sizeof *order, sent->name, length);
    if (order) {
        *order = (in_signal){{IN_SIGNAL, 0}, sent->receiver, sent->text != NULL};
    }
}

OUT_OF_LINE static impel_status post_with_data(impel_world *world, const letter *sent,
                                               size_t length)
{
    mailbox *self = &world->mailbox;
    impel_status status = sent->text ? check_text(self, sent->text, "signal's text")
                                     : check_values(self, sent->values, sent->count, "signal");
    if (status != IMPEL_OK) {
        return status;
    }
    begin_signal(self, sent, length);
    if (sent->text) {
        imp_frame_put_string(&self->incoming, sent->text);
    } else {
        imp_put_tagged(&self->incoming, sent->values, sent->count);
    }
    return post(world);
}

static inline impel_status post_signal(impel_world *world, const letter *sent)
{
    size_t length = name_length(sent->name);
    if (length == 0) {
        return refuse(&world->mailbox, IMPEL_INVALID, "a signal needs a name in UTF-8");
    }
    if (sent->text || sent->count > 0) {
        return post_with_data(world, sent, length);
    }
    begin_signal(&world->mailbox, sent, length);
    return post(world);
}

/* NULL if there is no such agent. */
static const loaded_program *program_of(const impel_world *world, uint64_t agent_id)
{
    if (world->mailbox.addressees) {
        return slots_find(world->mailbox.addressees, agent_id);
    }
    const agent_proxy *proxy = find_proxy(world, agent_id);
    return proxy ? proxy->entity->owner : NULL;
}

static inline impel_status post_letter(impel_world *world, const letter *sent)
{
    mailbox *self = &world->mailbox;
    if (!sent->name || (sent->count > 0 && !sent->values)) {
        return refuse(self, IMPEL_INVALID, "the event's name or values are NULL");
    }
    const loaded_program *receiver = program_of(world, sent->receiver);
    if (!receiver) {
        return refuse(self, IMPEL_STALE_ID, "cannot send '%.100s': there is no such agent",
                      sent->name);
    }
    bool is_signal = receiver->takes_signals && !receiver->declares_events;
    const wme_type *type = is_signal ? NULL : imp_find_event(world, receiver, sent->name);
    if (type) {
        return post_event(world, sent, type);
    }
    return receiver->takes_signals
               ? post_signal(world, sent)
               : refuse(self, IMPEL_NOT_FOUND, "no loaded program declares an event '%.100s'",
                        sent->name);
}

static inline impel_status send_letter(impel_world *world, const letter *sent)
{
    if (!world) {
        return IMPEL_INVALID;
    }
    lock_take(&world->mailbox.lock);
    impel_status status = post_letter(world, sent);
    lock_release(&world->mailbox.lock);
    return status;
}

impel_status impel_send(impel_world *world, impel_agent_id agent_id, const char *event,
                        const impel_value *values, size_t count)
{
    return send_letter(world, &(letter){PACKED(agent_id), event, values, count, NULL});
}

impel_status impel_send_text(impel_world *world, impel_agent_id agent_id, const char *event,
                             const char *data)
{
    return send_letter(world, &(letter){PACKED(agent_id), event, NULL, 0, data});
}

static_assert(LIMIT_SLOTS <= UINT16_MAX, "mail_outcome counts the values of a result in 16 bits");

static impel_status check_result(mailbox *self, const impel_act_result *result)
{
    impel_status status = check_values(self, result->values, result->value_count, "result");
    return status == IMPEL_OK ? check_text(self, result->reason, "reason") : status;
}

static impel_status post_outcome(impel_world *world, impel_act_id act, impel_outcome outcome,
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
    mail_outcome mail = {{MAIL_OUTCOME, 0},
                         PACKED(act),
                         act.epoch,
                         outcome == IMPEL_SUCCESS,
                         (uint16_t)result.value_count};
    self->has_outcomes = true;
    frame_begin(&self->incoming, &mail, sizeof mail);
    imp_frame_put_string(&self->incoming, result.reason);
    for (size_t i = 0; i < result.value_count; i++) {
        frame_put(&self->incoming, int_cell(result.values[i].type));
    }
    for (size_t i = 0; i < result.value_count; i++) {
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
    lock_take(&world->mailbox.lock);
    impel_status status = post_outcome(world, act, outcome, result);
    lock_release(&world->mailbox.lock);
    return status;
}
