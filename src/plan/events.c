#include "plan/events.h"

#include "chart/params.h"
#include "plan/abilities.h"
#include "plan/chart_feed.h"
#include "plan/charts.h"
#include "plan/checks.h"
#include "plan/observer.h"
#include "plan/outcome.h"
#include "plan/teams.h"
#include "plan/values.h"

bool imp_queue_ability(agent *receiver, const queued_event *call, uint64_t request)
{
    waiting_event *queued = add_waiting_event(receiver);
    if (queued) {
        list_link link = queued->event.link;
        queued->event = *call;
        queued->event.link = link;
        queued->request = request;
    }
    return queued != NULL;
}

const wme_type *imp_find_event_type(const agent *self, const char *name)
{
    const image *linked = self->mind.image;
    for (uint32_t i = 0; i < linked->program->type_count; i++) {
        if (linked->types[i]->is_event && strcmp(linked->types[i]->name, name) == 0) {
            return linked->types[i];
        }
    }
    return NULL;
}

/* A chart that knows no declarations can so command an agent that does. */
bool imp_queue_event(agent *receiver, const queued_event *sent)
{
    const wme_type *type =
        sent->origin && !sent->declared ? imp_find_event_type(receiver, sent->name->bytes) : NULL;
    if (!type || (sent->data && type->fields.slot_count == 0)) {
        return imp_queue_ability(receiver, sent, 0);
    }
    queued_event declared = *sent;
    declared.declared = imp_event_of_params(store_of(receiver), type, sent->data);
    declared.data = NULL;
    return declared.declared && imp_queue_ability(receiver, &declared, 0);
}

bool imp_send_event(const agent *sender, uint64_t receiver, wme *sent)
{
    queued_event declared = {.declared = sent};
    if (receiver) {
        agent *found = find_agent(sender->planner, receiver);
        return !found || imp_queue_event(found, &declared);
    }
    const roster *everyone = &sender->planner->roster;
    bool all_queued = true;
    for (size_t i = 0; i < everyone->agents.count; i++) {
        agent *other = everyone->agents.items[i];
        if (other && other != sender && !imp_queue_event(other, &declared)) {
            all_queued = false;
        }
    }
    return all_queued;
}

vm_stop imp_fail_to_send(vm *machine)
{
    return imp_vm_fail(machine, VM_LIMIT, "%d events are waiting for one agent, the limit",
                       LIMIT_WMES);
}

wme *imp_copy_event(const agent *sender, const wme *original)
{
    wme *copy = imp_wme_create(store_of(sender), id_of(sender), original->type);
    memcpy(copy->fields, original->fields, original->type->fields.slot_count * sizeof(cell));
    return copy;
}

/* `after` is NULL if nothing waits before it. */
static void change_form(agent *self, waiting_event *after, const chart_def *form)
{
    if (!after) {
        imp_use_chart_form(self, form);
        return;
    }
    chart_form *queued = pool_take(pool_of(self), sizeof *queued);
    queued->def = form;
    list_append(&after->forms, &queued->link);
}

void imp_queue_chart_form(agent *self, const chart_def *form)
{
    change_form(self, LIST_ITEM(list_last(&self->events), waiting_event, event.link), form);
}

static void drop(agent *self, waiting_event *dropped)
{
    list_link *before = list_before(&self->events, &dropped->event.link);
    while (dropped->forms.first) {
        chart_form *next = LIST_FIRST(&dropped->forms, chart_form, link);
        list_remove(&dropped->forms, &next->link);
        change_form(self, LIST_ITEM(before, waiting_event, event.link), next->def);
        pool_give(pool_of(self), next, sizeof *next);
    }
    list_remove(&self->events, &dropped->event.link);
    pool_give(pool_of(self), dropped, sizeof *dropped);
    self->event_count--;
}

void imp_cancel_waiting_ability(agent *self, uint64_t request)
{
    LIST_FOR_EACH (waiting_event, each, &self->events, event.link) {
        if (each->request == request) {
            imp_tell_game(self, request, IMPEL_CANCELLED, NULL);
            drop(self, each);
            return;
        }
    }
}

void imp_tell_of_event(agent *self, const queued_event *told, bool is_taken)
{
    frame *output = self->planner->output;
    bool is_text = told->data && told->data_is_text;
    const char *name = event_name(told);
    out_event *head = frame_begin_named(output, sizeof *head, name,
                                        told->declared ? strlen(name) : told->name->length);
    if (head) {
        *head = (out_event){{OUT_EVENT, 0}, id_of(self), is_taken, is_text};
    }
    if (told->declared) {
        imp_put_tagged_cells(output, &told->declared->type->fields, told->declared->fields);
    } else if (is_text) {
        imp_frame_put_text(output, told->data->bytes, told->data->length);
    } else if (told->data) {
        frame_put_bytes(output, told->data->bytes, told->data->length);
    }
    end_costly_output(self);
}

bool imp_watches_for(agent *self, const wme_type *type)
{
    for (uint32_t i = 0; i <= type->depth; i++) {
        const bucket *visited = bucket_of(store_of(self), &self->mind.memory, type->lineage[i]);
        if (visited->watches.first || visited->indexes.first || visited->memos.first) {
            return true;
        }
    }
    return type->key != NO_INDEX;
}

static bool offer_to_checks(agent *self, wme *offered)
{
    entry *visit = imp_memory_add(store_of(self), &self->mind.memory, offered);
    take_woken_checks(self->planner);
    bool taken = imp_decide_due_checks(self);
    imp_entry_remove(store_of(self), visit);
    take_woken_checks(self->planner);
    return taken;
}

void imp_tell_of_fate(agent *self, const queued_event *offered, bool is_taken)
{
    OBSERVE(is_taken ? EVENT_TAKEN : EVENT_DROPPED, self, .event = offered);
    if (self->charts.first) {
        imp_tell_of_event(self, offered, is_taken);
    }
}

/* Returns whether it is used up. A chart that is given it says itself what became of it. */
static bool offer(agent *self, const queued_event *offered, bool last_chance)
{
    wme *declared = offered->declared;
    bool taken =
        declared && imp_watches_for(self, declared->type) && offer_to_checks(self, declared);
    bool is_given = (taken || last_chance || imp_charts_await(self, offered)) &&
                    imp_offer_to_charts(self, offered);
    if (taken && is_given) {
        OBSERVE(EVENT_TAKEN, self, .event = offered);
    } else if (taken || (last_chance && !is_given)) {
        imp_tell_of_fate(self, offered, taken);
    }
    return taken || is_given || last_chance;
}

/* The charts must have moved on an event before a patch that came after it changes them. */
static void let_charts_move(agent *self)
{
    schedule *turns = &self->planner->schedule;
    int64_t withheld = turns->withheld;
    turns->withheld = 0;
    for (check *due; self->steps_left > 0 && (due = next_due_check(self));) {
        imp_settle_check(self, due);
        flush_line(self);
        imp_settle_teams(self->planner);
    }
    turns->withheld = withheld;
}

void imp_offer_event(agent *self, bool last_chance)
{
    if (last_chance && imp_feed_chart(self)) {
        return;
    }
    waiting_event *oldest = LIST_FIRST(&self->events, waiting_event, event.link);
    if (oldest->request ? imp_offer_ability(self, &oldest->event, oldest->request, last_chance)
                        : offer(self, &oldest->event, last_chance)) {
        if (oldest->forms.first) {
            let_charts_move(self);
        }
        drop(self, oldest);
    }
}

void imp_discard_events(agent *self)
{
    while (self->events.first) {
        drop(self, LIST_FIRST(&self->events, waiting_event, event.link));
    }
}

void imp_mark_events(const agent *self)
{
    LIST_FOR_EACH (waiting_event, each, &self->events, event.link) {
        event_mark(store_of(self), &each->event);
    }
}
