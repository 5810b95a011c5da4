#include "save/turns.h"

bool imp_awaits_turn(const agent *tested)
{
    const ticket *held = imp_ticket_of(tested);
    return roster_is_awake(&tested->planner->roster, tested->rank) ||
           (held && (held->is_queued || held->alarm.position));
}

void imp_write_cadence(writing *self, const agent *written)
{
    const ticket *held = imp_ticket_of(written);
    if (held && held->is_paced) {
        imp_write_integer(self->out, "interval", held->cadence.interval);
        write_nonzero(self->out, "first_turn", held->cadence.first);
    }
}

/* An agent that joins a world takes its place among the turns there, as a new one does. */
void imp_read_cadence(reading *self, agent *read, const datum *saved)
{
    loader *from = &self->loader;
    if (!imp_datum_at(saved, "interval")) {
        return;
    }
    impel_time now = self->planner->store.now;
    impel_time interval = imp_load_integer(from, saved, "interval", 0, LONGEST_INTERVAL);
    cadence given = changed_cadence((cadence){0}, id_of(read), interval, now);
    if (from->replaces_world) {
        given.first = imp_load_integer(from, saved, "first_turn", 0, time_after(now, interval));
    }
    imp_set_cadence(read, given);
}

void imp_write_schedule(writing *self)
{
    const schedule *turns = &self->planner->schedule;
    write_nonzero(self->out, "tick_budget", turns->budget);
    write_nonzero(self->out, "steps_spent", turns->spent);
    if (turns->paced_count > 0) {
        write_nonzero(self->out, "tick_length", turns->span.until - turns->span.after);
    }
    if (!turns->queue.first) {
        return;
    }
    imp_begin_list(self->out, "backlog");
    LIST_FOR_EACH (const ticket, each, &turns->queue, link) {
        imp_begin_map(self->out, NULL);
        imp_write_bits(self->out, "agent", id_of(each->agent));
        write_nonzero(self->out, "waited", turns->span.until - each->since);
        imp_end_datum(self->out);
    }
    imp_end_datum(self->out);
}

void imp_read_schedule(reading *self)
{
    loader *from = &self->loader;
    schedule *turns = &self->planner->schedule;
    impel_time now = self->planner->store.now;
    turns->budget = (uint32_t)imp_load_integer(from, from->whole, "tick_budget", 0, UINT32_MAX);
    turns->spent = load_count(from, from->whole, "steps_spent");
    turns->span =
        (tick_span){now - imp_load_integer(from, from->whole, "tick_length", 0, now), now};
    FOR_EACH_DATUM (each, list_at(self, from->whole, "backlog")) {
        const read_agent *waiting = imp_find_read_agent(self, each, "agent");
        if (!waiting) {
            imp_reject_save(from, "the backlog names an agent that is not there");
        }
        imp_queue_agent(waiting->agent, now - imp_load_integer(from, each, "waited", 0, now));
    }
}
