#include "chart/enabling.h"

#include "chart/matching.h"
#include "chart/model.h"

static void wake_by(session *self, impel_time due)
{
    self->wake_at = due < self->wake_at ? due : self->wake_at;
}

static bool is_due(const stint *self, const transition_def *tried)
{
    const configuration *at = &self->session->at;
    switch (tried->spec->trigger) {
    case TRIGGER_TIME:
        if (at->timers[tried->timer] > self->host->now) {
            wake_by(self->session, at->timers[tried->timer]);
            return false;
        }
        return true;
    case TRIGGER_SUCCESS:
        return imp_verdict(at, tried->source) == HAS_SUCCEEDED;
    case TRIGGER_FAILURE:
        return imp_verdict(at, tried->source) == HAS_FAILED;
    case TRIGGER_NONE:
        return true;
    case TRIGGER_EVENT:
        break;
    }
    return false;
}

/* What stands in its way before any test is run. */
static refusal standing_refusal(const configuration *at, const transition_def *tried,
                                impel_time now)
{
    for (uint32_t i = 0; i < tried->spec->joined.count; i++) {
        if (!is_active(at, tried->joined[i])) {
            return REFUSED_BY_STATE;
        }
    }
    bool is_cooling = tried->cooldown != NO_INDEX && at->cooldowns[tried->cooldown] > now;
    return is_cooling ? REFUSED_BY_COOLDOWN : NOT_REFUSED;
}

static bool holds(stint *self, const expression *guard)
{
    if (!guard) {
        return true;
    }
    if (!guard->code || self->cause) {
        return imp_model_for(self, guard)->holds(self, guard);
    }
    self->session->is_watching = self->chart->has_watches = true;
    return imp_routine_holds(self, guard->code, true);
}

static void tell_of_refusal(const stint *self, const transition_def *tried, refusal why)
{
    TELL(self, .kind = NEWS_GUARD_FAILED, .transition = tried, .refusal = why);
}

static bool is_enabled(stint *self, const transition_def *tried)
{
    const configuration *at = &self->session->at;
    refusal why = standing_refusal(at, tried, self->host->now);
    if (why == NOT_REFUSED && !holds(self, tried->spec->guard)) {
        why = REFUSED_BY_GUARD;
    } else if (why == NOT_REFUSED && !holds(self, tried->spec->affordable)) {
        why = REFUSED_BY_COST;
    } else if (why == REFUSED_BY_COOLDOWN && !self->cause) {
        wake_by(self->session, at->cooldowns[tried->cooldown]);
    }
    if (why != NOT_REFUSED && (why != REFUSED_BY_STATE || self->cause)) {
        tell_of_refusal(self, tried, why);
    }
    return why == NOT_REFUSED;
}

const transition_def *imp_first_enabled(stint *self, const transition_def *first,
                                        const chart_topic *awaited)
{
    const state_def *state = &self->session->at.def->states[first->source];
    uint32_t i = (uint32_t)(first - state->transitions);
    for (; i != NO_INDEX; i = next_waiting(state, awaited, i + 1)) {
        const transition_def *tried = &state->transitions[i];
        if ((self->cause ? imp_is_for(tried->spec, self->host->mind->image, self->cause)
                         : is_due(self, tried)) &&
            is_enabled(self, tried)) {
            return tried;
        }
    }
    return NULL;
}

bool imp_is_still_affordable(stint *self, const transition_def *costly)
{
    bool is_affordable = holds(self, costly->spec->affordable);
    if (!is_affordable) {
        tell_of_refusal(self, costly, REFUSED_BY_COST);
    }
    return is_affordable;
}

/* A guard in another model is as false as it was. */
static bool gives_way(stint *self, const transition_def *tried)
{
    const transition_spec *spec = tried->spec;
    return (spec->guard || spec->affordable) && (!spec->guard || spec->guard->code) &&
           is_due(self, tried) &&
           standing_refusal(&self->session->at, tried, self->host->now) == NOT_REFUSED &&
           holds(self, spec->guard) && holds(self, spec->affordable);
}

bool imp_any_guard_gives_way(stint *self)
{
    const configuration *at = &self->session->at;
    for (const seat *each = at->seats; each < at->seats + seat_count(at->def); each++) {
        const state_def *state = each->is_active ? &at->def->states[each->state] : NULL;
        for (uint32_t i = 0; state && i < state->transition_count; i++) {
            if (gives_way(self, &state->transitions[i])) {
                return true;
            }
        }
    }
    return false;
}

static bool would_hold(chart_host *host, const expression *guard, const queued_event *offered)
{
    if (!guard || !guard->code) {
        return true;
    }
    host->vm->registers.items[0] = ref_cell(offered->declared);
    return host->calls->test(host, guard->code, false) == VM_TRUE;
}

static chart_forecast foresee(const configuration *at, chart_host *host,
                              const transition_def *tried, const queued_event *offered,
                              bool skips_guards)
{
    chart_forecast made = {standing_refusal(at, tried, host->now), tried, 0};
    if (made.refusal == REFUSED_BY_COOLDOWN) {
        made.ready_at = at->cooldowns[tried->cooldown];
    } else if (made.refusal != NOT_REFUSED) {
        return made;
    } else if (!skips_guards && !would_hold(host, tried->spec->guard, offered)) {
        made.refusal = REFUSED_BY_GUARD;
    } else if (!would_hold(host, tried->spec->affordable, offered)) {
        made.refusal = REFUSED_BY_COST;
    }
    return made;
}

chart_forecast imp_chart_forecast(const chart *self, chart_host *host, const queued_event *offered,
                                  bool skips_guards)
{
    const configuration *at = &self->top.at;
    const state_def *states = at->def->states;
    topic_line room;
    const chart_topic *awaited = recent_topic_of(at->def, self->store, offered, &room);
    chart_forecast first = {.refusal = REFUSED_BY_STATE};
    if (!awaited) {
        return first;
    }
    for (uint32_t n = awaited->seat; n < awaited->seat_end; n++) {
        const seat *each = &at->seats[n];
        uint32_t state = each->is_active && states[each->state].is_atomic ? each->state : NO_INDEX;
        for (; state != NO_INDEX; state = states[state].parent) {
            for (uint32_t i = 0; (i = next_waiting(&states[state], awaited, i)) != NO_INDEX; i++) {
                const transition_def *tried = &states[state].transitions[i];
                if (!imp_is_for(tried->spec, host->mind->image, offered)) {
                    continue;
                }
                chart_forecast made = foresee(at, host, tried, offered, skips_guards);
                if (made.refusal == NOT_REFUSED) {
                    return made;
                }
                first = first.transition ? first : made;
            }
        }
    }
    return first;
}
