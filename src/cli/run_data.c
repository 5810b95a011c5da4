#include "cli/run_events.h"

bool imp_read_event_data(event_line *line, impel_world *world, arena *memory, text *problem)
{
    (void)line, (void)world, (void)memory, (void)problem;
    return true;
}
