#include "program/chart_site.h"

static void build_abilities(chart_site *site)
{
    uint32_t count = site->spec->ability_count;
    ability_def *abilities = ARENA_ARRAY(site->kept, ability_def, count);
    for (uint32_t i = 0; i < count; i++) {
        const ability_spec *spec = site->spec->abilities[i];
        const state_def *state = imp_site_find(site, &site->def->by_name, spec->state);
        if (state && state->is_history) {
            imp_site_error(site, spec->where,
                           "the history '%s' is never active, so it cannot have abilities",
                           state->name);
        } else if (state) {
            abilities[i] = (ability_def){spec, (uint32_t)(state - site->states), spec->is_disabled};
        }
    }
    site->def->abilities = abilities;
    site->def->ability_count = count;
}

static void list_filters(chart_site *site, const transition_spec *row)
{
    chart_def *def = site->def;
    /* In SCXML an eventless transition can depend on the last event. */
    def->hears_all |= site->spec->is_scxml && row->trigger == TRIGGER_NONE && row->guard &&
                      site->spec->model != MODEL_NULL;
    for (uint32_t i = 0; i < row->event_count; i++) {
        const event_filter *filter = &row->events[i];
        uint64_t hash = imp_hash_bytes(filter->name, filter->length);
        def->hears_all |= filter->length == 0;
        if (!imp_table_find(&def->filters, hash, NULL, NULL)) {
            (void)imp_table_add(&def->filters, &site->kept->allocator, hash, (void *)filter);
        }
    }
}

static void list_events(chart_site *site)
{
    for (uint32_t i = 0; i < site->spec->transition_count; i++) {
        list_filters(site, site->spec->transitions[i]);
    }
    for (uint32_t i = 0; i < site->spec->state_count; i++) {
        const state_spec *state = site->spec->states[i];
        for (uint32_t j = 0; j < state->invoke_count; j++) {
            site->def->hears_all |= state->invokes[j].forwards;
        }
    }
}

static chart_def *build(chart_site *site, const void *spec)
{
    site->spec = spec;
    site->def = ARENA_NEW(site->kept, chart_def);
    *site->def = (chart_def){.spec = spec, .original = site->def};
    if (!imp_build_states(site)) {
        return NULL;
    }
    imp_build_transitions(site);
    build_abilities(site);
    if (site->has_erred) {
        return NULL;
    }
    list_events(site);
    if (site->builder->warns) {
        imp_warn_of_unreached(site);
    }
    return site->def;
}

chart_def *imp_build_chart(const chart_builder *builder, const chart_spec *spec)
{
    return imp_open_site(builder, build, spec);
}
