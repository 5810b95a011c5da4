/* The subjects state, enter and leave. */
#include "scenario/states.h"

#include "api/world.h"
#include "program/chart.h"
#include "scenario/history.h"
#include "scenario/patches.h"
#include "scenario/terms.h"
#include "scenario/values.h"
#include "scenario/verbs.h"

static void hear_change(const impel_state_change *change, void *user)
{
    imp_note_occurrence(user, (occurrence){.kind = change->entered ? OCCURRED_ENTRY : OCCURRED_EXIT,
                                           .agent = change->agent_user,
                                           .words = change->state,
                                           .detail = change->event});
}

static void hear_ignored(void *agent_user, const char *event, void *user)
{
    imp_note_occurrence(
        user, (occurrence){.kind = OCCURRED_IGNORED, .agent = agent_user, .words = event});
}

bool imp_follow_states(stage *self)
{
    self->world->on_ignored = hear_ignored;
    return imp_succeeded(self, impel_on_state(self->world, hear_change, self));
}

static bool has_state(const chart_def *searched, guess *word)
{
    for (uint32_t i = 1; searched && i < searched->state_count; i++) {
        if (is_meant(word, searched->states[i].spec->name)) {
            return true;
        }
    }
    return false;
}

/* Only the charts of the entity's own behaviors are ever listed as active. */
static bool is_known(const reader *self, const order *line, guess *word)
{
    const entity_def *entity = line->agent->entity;
    bool is_found = false;
    for (uint32_t i = 0; i < entity->behavior_count; i++) {
        is_found |= has_state(entity->behaviors[i].chart, word);
    }
    for (uint32_t i = 0; line->matches && i < self->program->chart_count; i++) {
        is_found |= has_state(self->program->charts[i], word);
    }
    return is_found;
}

static const char *read_state_name(reader *self, const order *line)
{
    const token *first = self->at;
    const char *name = imp_scan_name(self, "a state");
    bool may_be_patched = imp_patches_mention(self, name);
    if (imp_read_if(self, "->")) {
        const char *target = imp_scan_name(self, "a state");
        may_be_patched = may_be_patched && imp_patches_mention(self, target);
        name = imp_format(self->memory, "%s->%s", name, target);
    }
    guess word = {.written = name};
    if (!is_known(self, line, &word) && !may_be_patched) {
        imp_reject_name(self, first, &word, "'%s' has no state '%s'", line->agent->entity->name,
                        name);
    }
    return name;
}

static bool fits(const stage *self, const order *line, const impel_state *state)
{
    const impel_named_value measures[] = {{"progress", impel_double(state->progress)},
                                          {"elapsed", impel_long(state->elapsed / IMPEL_MS(1))}};
    return imp_fields_match(self, line->terms, measures, COUNT_OF(measures));
}

static void show_states(const stage *self, const order *line, impel_state_list active, text *seen)
{
    for (size_t i = 0; i < active.count; i++) {
        const impel_state *each = active.items[i];
        imp_text_printf(seen, "  %*sin %s, ", (int)(2 * each->depth), "", each->name);
        imp_show_field(self, seen,
                       &(impel_named_value){"elapsed", impel_long(each->elapsed / IMPEL_MS(1))});
        imp_text_printf(seen, "ms");
        if (each->duration != IMPEL_NEVER) {
            imp_text_printf(seen, ", ");
            imp_show_field(self, seen,
                           &(impel_named_value){"progress", impel_double(each->progress)});
        }
        imp_text_printf(seen, "\n");
    }
    if (active.count == 0) {
        imp_text_printf(seen, "  %s is running no chart\n", line->agent->name);
    }
}

static bool is_in_states(stage *self, const order *line, text *seen)
{
    impel_state_list active;
    if (!imp_succeeded(self, impel_agent_states(self->world, line->agent->id, &active))) {
        return false;
    }
    if (seen) {
        show_states(self, line, active, seen);
    }
    for (size_t i = 0; i < line->states.count; i++) {
        size_t at = 0;
        while (at < active.count && !(same_name(active.items[at]->name, line->states.items[i]) &&
                                      fits(self, line, active.items[at]))) {
            at++;
        }
        if (at == active.count) {
            return false;
        }
    }
    return true;
}

static void read_state(reader *self, order *line)
{
    static const member_def members[] = {{"progress", {KIND_DOUBLE, "double", NO_INDEX}, 0},
                                         {"elapsed", {KIND_LONG, "long", NO_INDEX}, 1}};
    static const slot_def cells[] = {{.name = "progress"}, {.name = "elapsed"}};
    static const shape measures = {members, cells, COUNT_OF(members), COUNT_OF(cells)};
    line->agent = imp_read_addressee(self, true);
    line->holds = is_in_states;
    do {
        if (line->states.count > 0 && token_is(self->verb, "forbid")) {
            imp_reject(self, self->at, "forbid each state on a line of its own");
        }
        APPEND(self->memory, &line->states, read_state_name(self, line));
    } while (imp_read_if(self, ","));
    if (imp_at_field(self)) {
        line->terms = imp_scan_fields(self, &measures, "state", TESTED);
    }
}

static void read_change(reader *self, order *line, occurrence_kind kind)
{
    line->agent = imp_read_addressee(self, false);
    line->kind = kind;
    line->matches = imp_has_words;
    line->words = read_state_name(self, line);
}

static void read_enter(reader *self, order *line)
{
    read_change(self, line, OCCURRED_ENTRY);
}

static void read_leave(reader *self, order *line)
{
    read_change(self, line, OCCURRED_EXIT);
}

const topic imp_state_topic = {
    .verbs = (const verb[]){{0}},
    .subjects = (const subject[]){
        {"state", read_state}, {"enter", read_enter}, {"leave", read_leave}, {0}}};
