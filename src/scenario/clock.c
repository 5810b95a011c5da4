/* tick, advance, interval. */
#include "scenario/verbs.h"

static void read_tick(reader *self, order *line)
{
    line->span = at_line_end(self) ? (time_span){.ticks = 1} : imp_read_tick_count(self);
}

static void read_advance(reader *self, order *line)
{
    line->span = imp_read_span(self);
}

static bool advance(stage *self, const order *line)
{
    for (time_span left = line->span; !span_is_empty(left);) {
        if (!imp_tick_off(self, &left)) {
            return false;
        }
    }
    return true;
}

static void read_interval(reader *self, order *line)
{
    self->interval = line->span.time = imp_read_duration(self);
}

static bool set_interval(stage *self, const order *line)
{
    self->interval = line->span.time;
    return true;
}

const topic imp_clock_topic = {
    .verbs = (const verb[]){{"tick", ADVANCES, read_tick, advance},
                            {"advance", ADVANCES, read_advance, advance},
                            {"interval", ARRANGES, read_interval, set_interval},
                            {0}},
    .subjects = (const subject[]){{0}}};
