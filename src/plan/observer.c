#include "plan/observer.h"

void imp_tell_observers(const happening *what)
{
    for (observer *each = what->agent->planner->observers; each; each = each->next) {
        if (what->kind <= AGENT_ENDING || each->run) {
            each->notice(each, what);
        }
    }
}
