#include "plan/aftermath.h"

#include "plan/checks.h"
#include "plan/teams.h"

void imp_settle_change(planner *shared)
{
    take_woken_checks(shared);
    if (shared->unsettled.first) {
        imp_settle_teams(shared);
    }
}
