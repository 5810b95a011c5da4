#include "plan/abilities.h"

#include "plan/chart_host.h"
#include "plan/events.h"
#include "plan/observer.h"
#include "plan/outcome.h"
#include "plan/run.h"
#include "plan/values.h"

/* One question about one name. */
typedef struct inquiry {
    agent *agent;
    host_mode mode;
    const char *name;
    const payload *arguments; /* NULL if they are not known */

    ability_kind kind;
    const step_def *step;  /* what a goal or an act would add */
    queued_event event;    /* what an event would post */
    bool has_all_of_event; /* so that guards can be tested */

    chart_behavior *chart; /* that grants it */
    const state_spec *granter;
    impel_time cooldown_left;
    text *reason;
} inquiry;

static bool fits(const inquiry *self, const shape *parameters)
{
    return !self->arguments || imp_tags_fit(*self->arguments, parameters);
}

static bool refuse_arguments(inquiry *self, const shape *parameters)
{
    imp_text_printf(self->reason, "it takes (");
    for (uint32_t i = 0; i < parameters->slot_count; i++) {
        imp_text_printf(self->reason, "%s%s", i ? ", " : "", parameters->slots[i].type_name);
    }
    imp_text_printf(self->reason, ")");
    return false;
}

static bool resolve_event(inquiry *self, const wme_type *type)
{
    store *shared = store_of(self->agent);
    self->kind = ABILITY_EVENT;
    if (!fits(self, &type->fields)) {
        return refuse_arguments(self, &type->fields);
    }
    self->event.declared = imp_wme_create(shared, NO_MAKER, type);
    self->has_all_of_event = self->arguments || type->fields.slot_count == 0;
    if (self->arguments) {
        imp_take_tagged(shared, *self->arguments, self->event.declared->fields);
    }
    return true;
}

/* An event comes before a goal of its name, and that before an act. */
static bool resolve(inquiry *self)
{
    const wme_type *type = imp_find_event_type(self->agent, self->name);
    if (type) {
        return resolve_event(self, type);
    }
    const entity_def *entity = self->agent->entity->def;
    const step_def *misfit = NULL;
    for (uint32_t i = 0; i < entity->goal_count + entity->act_count; i++) {
        bool is_act = i >= entity->goal_count;
        const step_def *each =
            is_act ? &entity->act_calls[i - entity->goal_count] : &entity->goals[i];
        if (strcmp(imp_step_name(each), self->name) != 0) {
            continue;
        }
        if (fits(self, imp_step_parameters(each))) {
            self->kind = is_act ? ABILITY_ACT : ABILITY_GOAL;
            self->step = each;
            return true;
        }
        misfit = misfit ? misfit : each;
    }
    if (misfit) {
        return refuse_arguments(self, imp_step_parameters(misfit));
    }
    imp_text_printf(self->reason, "the agent has no such ability");
    return false;
}

/* The active state that stands for a transformation and is not at or above `state`, or NULL. */
static const state_spec *transformation_besides(const chart *engine, uint32_t state)
{
    const chart_def *def = imp_chart_def(engine);
    const state_spec *found = NULL;
    for (uint32_t i = 1; i < def->state_count;) {
        bool is_active = imp_chart_is_active(engine, i);
        if (is_active && def->states[i].spec->leaving) {
            if (state >= i && state < def->states[i].end) {
                return NULL;
            }
            found = def->states[i].spec;
        }
        i = is_active ? i + 1 : def->states[i].end;
    }
    return found;
}

void imp_say_cost(text *out, agent *self, chart_behavior *running, const transition_spec *row,
                  wme *event)
{
    tree_host host = imp_tree_host(self, running, HOST_PEEKING);
    registers_of(self)[0] = ref_cell(event);
    (void)host.host.calls->test(&host.host, row->shortfall, false);
    const string *words = registers_of(self)[1].ref;
    imp_text_printf(out, "%s", words ? words->bytes : row->affordable->text);
}

static bool would_be_taken(inquiry *self, tree_host *host)
{
    chart_forecast forecast = imp_chart_forecast(host->running->engine, &host->host, &self->event,
                                                 !self->has_all_of_event);
    const transition_spec *row = forecast.transition ? forecast.transition->spec : NULL;
    if (forecast.refusal == NOT_REFUSED) {
        return true;
    }
    if (!row || forecast.refusal == REFUSED_BY_STATE) {
        imp_text_printf(self->reason, "no active state takes it");
    } else if (forecast.refusal == REFUSED_BY_GUARD) {
        imp_text_printf(self->reason, "it needs %s", row->guard->text);
    } else if (forecast.refusal == REFUSED_BY_COST) {
        imp_text_printf(self->reason, "it costs ");
        imp_say_cost(self->reason, self->agent, host->running, row, self->event.declared);
    } else {
        self->cooldown_left = forecast.ready_at - host->host.now;
        imp_text_printf(self->reason, "it is cooling down for another %lld ms",
                        (long long)(self->cooldown_left - 1) / IMPEL_MS(1) + 1);
    }
    return false;
}

static bool holds(tree_host *host, const expression *guard)
{
    registers_of(host->agent)[0] = ref_cell(NULL);
    return !guard || host->host.calls->test(&host->host, guard->code, false) == VM_TRUE;
}

/* For an ability of an active state. */
static bool is_granted(inquiry *self, chart_behavior *running, const ability_def *ability)
{
    tree_host host = imp_tree_host(self->agent, running, self->mode);
    const state_spec *transit = transformation_besides(running->engine, ability->state);
    imp_text_clear(self->reason);
    if (running->node.goal->suspensions > 0) {
        imp_text_printf(self->reason, "%s is suspended", running->node.def->name);
    } else if (ability->is_disabled) {
        imp_text_printf(self->reason, "it is disabled");
    } else if (transit) {
        imp_text_printf(self->reason, "not during %s", transit->name);
    } else if (!holds(&host, ability->spec->guard)) {
        imp_text_printf(self->reason, "it needs %s", ability->spec->guard->text);
    } else {
        return self->kind != ABILITY_EVENT || would_be_taken(self, &host);
    }
    return false;
}

/* An active state's reason says more than a list of the states that are not. */
static bool find_granter(inquiry *self)
{
    bool any_is_active = false;
    LIST_FOR_EACH (chart_behavior, each, &self->agent->charts, link) {
        const chart_def *def = imp_chart_def(each->engine);
        for (const ability_def *at = def->abilities; at < def->abilities + def->ability_count;
             at++) {
            if (strcmp(at->spec->name, self->name) != 0) {
                continue;
            }
            const state_spec *state = def->states[at->state].spec;
            if (at->state == 0 || imp_chart_is_active(each->engine, at->state)) {
                any_is_active = true;
                self->chart = each;
                self->granter = state;
                if (is_granted(self, each, at)) {
                    return true;
                }
            } else if (!any_is_active) {
                imp_text_printf(self->reason, "%s%s",
                                self->reason->bytes.count ? " or " : "only in ", state->name);
            }
        }
    }
    if (self->reason->bytes.count == 0) {
        imp_text_printf(self->reason, self->agent->charts.first ? "the agent has no such ability"
                                                                : "no chart is running");
    }
    return false;
}

static bool inquire(inquiry *self)
{
    store *shared = store_of(self->agent);
    uint64_t wme_serial = shared->wme_serial;
    self->reason = &self->agent->planner->refusal;
    imp_text_clear(self->reason);
    bool is_enabled = resolve(self) && find_granter(self);
    if (self->mode == HOST_PEEKING) {
        shared->wme_serial = wme_serial;
    }
    return is_enabled;
}

/* Abilities are kept ahead of a chart's other steps, of which there may be very many. */
static step *find_under_way(const agent *self, const char *name)
{
    LIST_FOR_EACH (chart_behavior, running, &self->charts, link) {
        step *each = as_ability(first_step(&running->node));
        for (; each; each = as_ability(next_sibling(each))) {
            if (strcmp(imp_step_name(each->def), name) == 0) {
                return each;
            }
        }
    }
    return NULL;
}

void imp_visit_abilities(agent *self, void (*visit)(const ability_status *each, void *user),
                         void *user)
{
    table visited = {0};
    LIST_FOR_EACH (chart_behavior, each, &self->charts, link) {
        const chart_def *def = imp_chart_def(each->engine);
        for (uint32_t i = 0; i < def->ability_count; i++) {
            const ability_spec *ability = def->abilities[i].spec;
            if (imp_names_find(&visited, ability->name)) {
                continue;
            }
            (void)imp_names_add(&visited, &pool_of(self)->allocator, (void *)ability);
            inquiry asked = {.agent = self, .mode = HOST_PEEKING, .name = ability->name};
            bool is_enabled = inquire(&asked);
            visit(&(ability_status){ability->name, asked.kind, is_enabled,
                                    find_under_way(self, ability->name) != NULL,
                                    is_enabled ? NULL : imp_text_string(asked.reason),
                                    is_enabled ? 0 : asked.cooldown_left},
                  user);
        }
    }
    imp_table_free(&visited, &pool_of(self)->allocator);
}

const char *imp_ability_refusal(agent *self, const char *name, payload arguments)
{
    inquiry asked = {.agent = self, .mode = HOST_PEEKING, .name = name, .arguments = &arguments};
    return inquire(&asked) ? NULL : imp_text_string(asked.reason);
}

static void pursue(const inquiry *granted, uint64_t request)
{
    agent *self = granted->agent;
    behavior *node = &granted->chart->node;
    variables *arguments =
        variables_create(store_of(self), imp_step_parameters(granted->step), NULL, 0);
    if (arguments) {
        imp_take_tagged(store_of(self), *granted->arguments, arguments->cells);
    }
    step *earlier = find_under_way(self, granted->name);
    /* An order wins a conflict with the steps of the states. */
    int32_t priority = node->goal->priority + (node->goal->priority < INT32_MAX);
    step *added = imp_spawn_step(
        self, node, granted->step, priority,
        (spawning){.arguments = arguments, .request = request, .granter = granted->granter});
    list *strands = &granted->chart->bundle.strands;
    list_remove(strands, sibling_link(added));
    list_insert(strands, strands->first, sibling_link(added));
    if (earlier) {
        imp_discard_step(self, earlier);
    }
}

bool imp_offer_ability(agent *self, const queued_event *call, uint64_t request, bool last_chance)
{
    payload arguments = {0};
    if (call->data) {
        arguments = (payload){call->data->bytes, call->data->bytes + call->data->length};
    }
    inquiry asked = {
        .agent = self, .mode = HOST_ASKING, .name = call->name->bytes, .arguments = &arguments};
    if (!inquire(&asked)) {
        if (last_chance) {
            OBSERVE(ABILITY_REFUSED, self, .event = call, .words = imp_text_string(asked.reason));
            imp_tell_game(self, request, IMPEL_FAILURE, imp_text_string(asked.reason));
        }
        return last_chance;
    }
    OBSERVE(ABILITY_INVOKED, self, .step = asked.chart->node.goal, .words = asked.name);
    if (asked.kind == ABILITY_EVENT) {
        imp_post_to_chart(asked.chart, &asked.event);
        imp_tell_game(self, request, IMPEL_SUCCESS, NULL);
    } else {
        pursue(&asked, request);
    }
    return true;
}

/* If so, the step learns that form's own description of the state. */
static bool still_grants(const chart_def *def, const step *under_way)
{
    for (const ability_def *at = def->abilities; at < def->abilities + def->ability_count; at++) {
        const state_spec *state = def->states[at->state].spec;
        if (!at->is_disabled && is_same_declaration(state, origin_of(under_way)->granter) &&
            strcmp(at->spec->name, imp_step_name(under_way->def)) == 0) {
            origin_of(under_way)->granter = state;
            return true;
        }
    }
    return false;
}

static bool is_in_transformation(const chart_def *def, const state_spec *state)
{
    uint32_t at = chart_find_state(def, state->name);
    while (at != NO_INDEX && !def->states[at].spec->leaving) {
        at = def->states[at].parent;
    }
    return at != NO_INDEX;
}

static bool is_withdrawn(const chart_behavior *running, const step *under_way,
                         const chart_news *news)
{
    if (!news) {
        return !still_grants(imp_chart_def(running->engine), under_way);
    }
    const state_spec *state = news->def->states[news->state].spec;
    const state_spec *granter = origin_of(under_way)->granter;
    return news->kind == NEWS_STATE_LEFT
               ? is_same_declaration(state, granter)
               : state->leaving && !is_in_transformation(news->def, granter);
}

void imp_withdraw_abilities(agent *self, chart_behavior *running, const chart_news *news)
{
    for (step *next = as_ability(first_step(&running->node)); next;) {
        step *each = next;
        next = as_ability(next_sibling(each));
        if (is_withdrawn(running, each, news)) {
            imp_discard_step(self, each);
        }
    }
}
