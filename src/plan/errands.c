#include "plan/errands.h"

/* With the request, it tells the agent too. */
static uint64_t hash_of(const agent *self, uint64_t request)
{
    return imp_hash_number(request) + id_of(self);
}

static bool has_request(const void *item, const void *request)
{
    return request_of(item) == *(const uint64_t *)request;
}

void imp_note_errand(agent *self, step *asked)
{
    (void)imp_table_add(&self->planner->errands, &pool_of(self)->allocator,
                        hash_of(self, request_of(asked)), asked);
}

step *imp_find_errand(const agent *self, uint64_t request)
{
    return imp_table_find(&self->planner->errands, hash_of(self, request), has_request, &request);
}

void imp_forget_errand(agent *self, step *asked)
{
    imp_table_remove(&self->planner->errands, hash_of(self, request_of(asked)), asked);
    origin_of(asked)->request = 0;
}

void imp_end_errand(agent *self, step *asked, impel_outcome outcome)
{
    imp_tell_game(self, request_of(asked), outcome, NULL);
    imp_forget_errand(self, asked);
}

void imp_tell_game(agent *self, uint64_t request, impel_outcome outcome, const char *reason)
{
    out_goal_end end = {{OUT_GOAL_END, 0}, request, outcome};
    frame_begin(self->planner->output, &end, sizeof end);
    if (reason) {
        imp_frame_put_string(self->planner->output, reason);
    }
    end_output(self->planner);
}
