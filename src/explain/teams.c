#include "explain/teams.h"

#include "explain/rehearsal.h"
#include "explain/words.h"

enum { MOST_TEAMMATES_NAMED = 12 };

/* One that is missing, is paused or lacks the goal has been given no seat. */
static const member *seat_of(const team *asked, const agent *player)
{
    for (uint32_t i = 1; player && i < asked->size; i++) {
        if (asked->members[i].agent == player) {
            return &asked->members[i];
        }
    }
    return NULL;
}

/* The teammate's own reasons may not be being kept, so its candidates are gone through here. */
static void narrate_refusal(text *out, const happening *what)
{
    imp_text_printf(out, "  refused: %s", what->words);
    const member *refuser = seat_of(member_of(what->step)->team, what->other);
    const goal_def *goal = refuser ? refuser->goal->def->goal : NULL;
    for (uint32_t i = 0; goal && i < goal->candidate_count; i++) {
        const behavior_def *candidate = goal->candidates[i];
        imp_text_printf(out, "\n      its ");
        imp_say_behavior(out, refuser->agent, candidate);
        if (!imp_names_team(refuser, candidate)) {
            imp_text_printf(out, ": is for another team: ");
            imp_say_team(out, refuser->agent->mind.image->program, candidate);
        } else if (candidate->precondition) {
            imp_text_printf(out, ": the precondition ");
            imp_load_arguments(refuser->agent, goal);
            imp_say_failure(out, refuser->agent, refuser->goal, candidate->precondition, NULL);
        }
    }
}

static void say_cause(text *out, const happening *what)
{
    if (what->other == what->agent) {
        imp_text_printf(out, "this agent");
    } else {
        imp_say_agent(out, what->other);
    }
}

static void narrate_entry(text *out, const happening *what)
{
    if (what->other == what->agent) {
        imp_text_printf(out, "  the team has formed");
        return;
    }
    imp_text_printf(out, "joined ");
    imp_say_step(out, what->agent, what->step);
    imp_text_printf(out, " with ");
    imp_say_behavior(out, what->agent, what->behavior);
}

static void narrate_leaving(text *out, const happening *what)
{
    imp_text_printf(out, "the team of ");
    imp_say_step(out, what->agent, what->step);
    imp_text_printf(out, " breaks up, as %s",
                    what->count == IMPEL_SUCCESS     ? "it succeeded for "
                    : what->count == IMPEL_CANCELLED ? "it was cancelled by "
                                                     : "it failed for ");
    say_cause(out, what);
}

void imp_narrate_team(text *out, const happening *what)
{
    switch (what->kind) {
    case TEAM_ASKED:
        imp_text_printf(out, "  asks for the team ");
        imp_say_team(out, what->agent->mind.image->program, what->behavior);
        break;
    case TEAM_REFUSED:
        narrate_refusal(out, what);
        break;
    case TEAM_ENTERED:
        narrate_entry(out, what);
        break;
    case TEAM_LEAVING:
        narrate_leaving(out, what);
        break;
    case TEAM_PART_DONE:
        imp_text_printf(out, "  its part of ");
        imp_say_step(out, what->agent, what->step);
        imp_text_printf(out, " is done, and it waits for the rest of the team");
        break;
    default:
        imp_say_step(out, what->agent, what->step);
        imp_text_printf(out,
                        what->count ? " is suspended along with " : " is released by its team");
        if (what->count) {
            say_cause(out, what);
        }
    }
}

void imp_say_teammates(text *out, const member *own)
{
    const team *shared = own->team;
    uint32_t count = 0;
    for (const member *each = shared->members; each < shared->members + shared->size; each++) {
        if (each != own && ++count <= MOST_TEAMMATES_NAMED) {
            imp_text_printf(out, count == 1 ? ", with " : ", ");
            imp_say_agent(out, each->agent);
            imp_text_printf(out, "%s", each->is_done ? " (done)" : "");
        }
    }
    if (count > MOST_TEAMMATES_NAMED) {
        imp_text_printf(out, " and %u more", (unsigned)count - MOST_TEAMMATES_NAMED);
    }
}

const agent *imp_holder_of(const member *held)
{
    const team *shared = held->team;
    for (const member *each = shared->members; each < shared->members + shared->size; each++) {
        if (each != held && each->goal && is_suspended_itself(each)) {
            return each->agent;
        }
    }
    return NULL;
}
