/* Compares the ids that callbacks hand back. */
#include "api/values.h"

#include <impel/impel.h>

bool impel_agent_is_same(impel_agent_id a, impel_agent_id b)
{
    return PACKED(a) == PACKED(b);
}

bool impel_act_is_same(impel_act_id a, impel_act_id b)
{
    return PACKED(a) == PACKED(b);
}

bool impel_group_is_same(impel_group_id a, impel_group_id b)
{
    return PACKED(a) == PACKED(b);
}

bool impel_program_is_same(impel_program_id a, impel_program_id b)
{
    return PACKED(a) == PACKED(b);
}
