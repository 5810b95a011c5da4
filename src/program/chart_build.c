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
    imp_build_topics(site);
    if (site->builder->warns) {
        imp_warn_of_unreached(site);
    }
    return site->def;
}

chart_def *imp_build_chart(const chart_builder *builder, const chart_spec *spec)
{
    return imp_open_site(builder, build, spec);
}
