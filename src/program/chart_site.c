#include "program/chart_site.h"

#include <stdlib.h>

static bool attempt(chart_site *site, chart_def *(*work)(chart_site *, const void *),
                    const void *user)
{
    jmp_buf escape;
    site->kept->on_failure = site->scratch->on_failure = &escape;
    if (setjmp(escape)) {
        return false;
    }
    site->def = work(site, user);
    return true;
}

chart_def *imp_open_site(const chart_builder *builder,
                         chart_def *(*work)(chart_site *site, const void *user), const void *user)
{
    chart_site site = {.builder = builder, .kept = builder->kept, .scratch = builder->scratch};
    jmp_buf *kept_escape = site.kept->on_failure;
    jmp_buf *scratch_escape = site.scratch->on_failure;
    bool finished = attempt(&site, work, user);
    site.kept->on_failure = kept_escape;
    site.scratch->on_failure = scratch_escape;
    if (finished) {
        return site.def;
    }
    jmp_buf *escape = site.kept->failed ? kept_escape : scratch_escape;
    if (escape) {
        longjmp(*escape, 1);
    }
    return NULL;
}

PRINTF_LIKE(3, 0)
static void report(chart_site *self, chart_problem problem, const char *format, va_list arguments)
{
    text message = {.allocator = &self->scratch->allocator};
    imp_text_vprintf(&message, format, arguments);
    problem.message = imp_text_string(&message);
    self->has_erred |= !problem.is_warning;
    self->builder->report(self->builder->user, &problem);
}

PRINTF_LIKE(3, 4)
static void report_as(chart_site *self, chart_problem problem, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(self, problem, format, arguments);
    va_end(arguments);
}

void imp_site_error(chart_site *self, location where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(self, (chart_problem){.where = where}, format, arguments);
    va_end(arguments);
}

void imp_site_warning(chart_site *self, location where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(self, (chart_problem){.where = where, .is_warning = true}, format, arguments);
    va_end(arguments);
}

void *imp_site_find(chart_site *self, const table *known, state_ref wanted)
{
    void *found = imp_names_find(known, wanted.name);
    if (!found) {
        chart_problem problem = {.where = wanted.where, .unknown = wanted.name, .known = known};
        report_as(self, problem, "unknown state '%s'", wanted.name);
    }
    return found;
}

const uint32_t *imp_site_resolve(chart_site *self, state_refs names)
{
    uint32_t *states = ARENA_ARRAY(self->kept, uint32_t, names.count);
    bool are_known = true;
    for (uint32_t i = 0; i < names.count; i++) {
        const state_def *found = imp_site_find(self, &self->def->by_name, names.items[i]);
        states[i] = found ? (uint32_t)(found - self->states) : NO_INDEX;
        are_known &= found != NULL;
    }
    return are_known ? states : NULL;
}

typedef struct claim {
    uint32_t scope; /* the state; but a history decides for all that its parent holds */
    uint32_t state;
    uint32_t place; /* among the names */
} claim;

static int compare_claims(const void *first, const void *second)
{
    const claim *a = first;
    const claim *b = second;
    if (a->scope != b->scope) {
        return a->scope < b->scope ? -1 : 1;
    }
    return (a->place > b->place) - (a->place < b->place);
}

static bool are_in_separate_regions(const chart_def *def, uint32_t earlier, uint32_t later)
{
    uint32_t common = earlier;
    while (common != later && !state_holds(def, common, later)) {
        common = def->states[common].parent;
    }
    return common != earlier && def->states[common].is_parallel;
}

/* In document order, it is enough that each agrees with the next. */
void imp_site_check_together(chart_site *self, state_refs names, const uint32_t *states,
                             uint32_t also)
{
    uint32_t count = names.count + (also != NO_INDEX);
    if (count < 2) {
        return;
    }
    claim *claims = ARENA_ARRAY(self->scratch, claim, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t state = i < names.count ? states[i] : also;
        const state_def *named = &self->states[state];
        claims[i] = (claim){named->is_history ? named->parent : state, state, i};
    }
    qsort(claims, count, sizeof *claims, compare_claims);
    for (uint32_t i = 1; i < count; i++) {
        claim a = claims[i - 1];
        claim b = claims[i];
        if (a.state != b.state && !are_in_separate_regions(self->def, a.scope, b.scope)) {
            imp_site_error(self, names.items[b.place < names.count ? b.place : a.place].where,
                           "'%s' and '%s' are not in separate regions of a parallel state",
                           self->states[a.state].name, self->states[b.state].name);
            return;
        }
    }
}
