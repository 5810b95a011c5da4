#include "explain/charts.h"

#include "explain/rehearsal.h"
#include "explain/words.h"
#include "plan/abilities.h"
#include "plan/charts.h"
#include "plan/run.h"

enum { MOST_STATES_NAMED = 8 };

static void say_transition(text *out, const agent *owner, const chart_def *def,
                           const transition_def *said)
{
    imp_say_row(out, def->states[said->source].name, said->spec);
    imp_text_printf(out, " (");
    imp_say_place(out, owner, said->spec->where);
    imp_text_printf(out, ")");
}

static void narrate_refusal(text *out, const happening *what)
{
    const chart_news *news = what->news;
    const transition_spec *spec = news->transition->spec;
    imp_text_printf(out, "chart %s passed over ", news->def->spec->name);
    say_transition(out, what->agent, news->def, news->transition);
    if (news->refusal == REFUSED_BY_STATE) {
        imp_text_printf(out, ": not all of its states are active");
    } else if (news->refusal == REFUSED_BY_COOLDOWN) {
        imp_text_printf(out, ": it is cooling down");
    } else if (news->refusal == REFUSED_BY_COST) {
        imp_text_printf(out, ": it cannot pay ");
        imp_say_cost(out, what->agent, as_chart(what->step->child), spec,
                     news->event ? news->event->declared : NULL);
    } else if (!spec->guard->code) {
        imp_text_printf(out, ": the guard fails"); /* to run a script again might leave a mark */
    } else {
        imp_text_printf(out, ": the guard ");
        registers_of(what->agent)[0] = ref_cell(news->event ? news->event->declared : NULL);
        imp_say_failure(out, what->agent, what->step, spec->guard->code,
                        what->step->child->variables);
    }
}

static bool is_heard_by(const transition_spec *spec, const image *linked, const queued_event *event)
{
    for (uint32_t i = 0; i < spec->event_count; i++) {
        if (imp_filter_matches(&spec->events[i], linked, event)) {
            return true;
        }
    }
    return false;
}

static bool has_row_for(const state_def *state, const image *linked, const queued_event *event)
{
    for (uint32_t i = 0; i < state->transition_count; i++) {
        if (is_heard_by(state->transitions[i].spec, linked, event)) {
            return true;
        }
    }
    return false;
}

/* Adds one to a list that is cut short when it gets long. */
static void list_state(text *out, const char *opening, const char *name, uint32_t *count)
{
    if (++*count <= MOST_STATES_NAMED) {
        imp_text_printf(out, "%s%s", *count == 1 ? opening : ", ", name);
    } else if (*count == MOST_STATES_NAMED + 1) {
        imp_text_printf(out, " and more");
    }
}

/* The states of an invoked chart are not known, and count as inactive. */
static bool is_active(const happening *what, uint32_t state)
{
    return !what->news->is_invoked && imp_chart_is_active(imp_chart_of(what->step->child), state);
}

static void narrate_ignoring(text *out, const happening *what)
{
    const chart_def *def = what->news->def;
    imp_text_printf(out, "chart %s ignores ", def->spec->name);
    imp_say_event(out, what->news->event);
    uint32_t active_count = 0;
    for (uint32_t i = 1; i < def->state_count; i++) {
        if (def->states[i].is_atomic && is_active(what, i)) {
            list_state(out, " in ", def->states[i].name, &active_count);
        }
    }
    uint32_t taker_count = 0;
    bool has_any_row = false;
    for (uint32_t i = 0; i < def->state_count; i++) {
        if (has_row_for(&def->states[i], what->agent->mind.image, what->news->event)) {
            has_any_row = true;
            if (i > 0 && !is_active(what, i)) {
                list_state(out, "; it has a transition for it in ", def->states[i].name,
                           &taker_count);
            }
        }
    }
    imp_text_printf(out, "%s", has_any_row ? "" : "; no state has a transition for it");
}

void imp_narrate_chart(text *out, const happening *what)
{
    const chart_news *news = what->news;
    switch (news->kind) {
    case NEWS_EVENT_TAKEN: /* each transition says what it was taken on */
        break;
    case NEWS_EVENT_IGNORED:
        narrate_ignoring(out, what);
        break;
    case NEWS_GUARD_FAILED:
        narrate_refusal(out, what);
        break;
    case NEWS_TRANSITION:
        imp_text_printf(out, "chart %s took ", news->def->spec->name);
        say_transition(out, what->agent, news->def, news->transition);
        if (news->event && news->transition->spec->trigger == TRIGGER_EVENT) {
            imp_text_printf(out, " for ");
            imp_say_event(out, news->event);
        }
        break;
    case NEWS_STATE_LEFT:
    case NEWS_STATE_ENTERED:
        imp_text_printf(out, "  %s %s", news->kind == NEWS_STATE_LEFT ? "left" : "entered",
                        news->def->states[news->state].name);
        break;
    }
}

void imp_say_prospect(text *out, agent *owner, step *goal, const transition_def *waiting)
{
    const chart *running = imp_chart_of(goal->child);
    const transition_spec *spec = waiting->spec;
    say_transition(out, owner, imp_chart_def(running), waiting);
    uint32_t missing = 0;
    for (uint32_t i = 0; i < spec->joined.count; i++) {
        if (!imp_chart_is_active(running, waiting->joined[i])) {
            list_state(out, ", which waits for ", spec->joined.items[i].name, &missing);
        }
    }
    if (spec->trigger != TRIGGER_EVENT && spec->guard && spec->guard->code) {
        imp_text_printf(out, ", whose guard now ");
        registers_of(owner)[0] = ref_cell(NULL);
        imp_say_rehearsal(out, owner, goal, spec->guard->code, goal->child->variables);
    }
}

typedef struct ability_listing {
    text *out;
    const char *name;
    bool has_heading;
} ability_listing;

static void write_ability(const ability_status *each, void *user)
{
    ability_listing *listing = user;
    if (listing->name && strcmp(listing->name, each->name) != 0) {
        return;
    }
    imp_text_printf(
        listing->out, "%s  %s: %s%s%s\n", listing->has_heading ? "" : "Abilities:\n", each->name,
        each->is_running ? "running; " : "",
        each->is_enabled ? "enabled" : "refused: ", each->is_enabled ? "" : each->reason);
    listing->has_heading = true;
}

void imp_write_abilities(text *out, agent *owner, const char *name)
{
    imp_visit_abilities(owner, write_ability, &(ability_listing){.out = out, .name = name});
}
