#include "scenario/actuators.h"

#include "api/values.h"
#include "scenario/history.h"
#include "scenario/values.h"

/* Whether the values could be the arguments of this overload. */
static bool could_take(const stage *self, const act_def *def, const impel_value *arguments,
                       size_t count)
{
    const shape *parameters = &def->parameters;
    bool fits = parameters->slot_count == count;
    for (uint32_t i = 0; fits && i < count; i++) {
        fits = parameters->slots[i].kind == (value_kind)arguments[i].type;
    }
    for (uint32_t i = 0; fits && i < parameters->member_count; i++) {
        const member_def *each = &parameters->members[i];
        if (each->type.kind == KIND_WME && each->type.index != NO_INDEX) {
            const impel_wme *given = arguments[each->slot].as.wme;
            const type_def *declared = &self->file->program->types[each->type.index];
            fits = !given || imp_wme_matches(self, declared, (term_list){0}, given);
        }
    }
    return fits;
}

/* An actuator is not told which overload it was called through, only the values. */
static const act_def *overload_of(const stage *self, const impel_act *act)
{
    const act_def *def = ((const actor *)act->agent_user)->entity->acts;
    while (!same_name(def->name, act->name) || def->result_count != act->result_count ||
           !could_take(self, def, act->args, act->arg_count)) {
        def++;
    }
    return def;
}

bool imp_names_call(const stage *self, const order *line, const actor *agent, const char *name,
                    const impel_value *arguments, size_t count)
{
    if (line->agent && line->agent != agent) {
        return false;
    }
    for (size_t i = 0; i < line->calls.count; i++) {
        const call *each = &line->calls.items[i];
        if (same_name(each->name, name) && could_take(self, each->act, arguments, count) &&
            imp_arguments_match(self, each->arguments, arguments)) {
            return true;
        }
    }
    return false;
}

bool imp_names_act(const stage *self, const order *line, const occurrence *act)
{
    return imp_names_call(self, line, act->agent, act->words, act->arguments,
                          act->act->parameters.slot_count);
}

/* The latest rule for an act decides. NULL if it is for a line to end. */
static const order *auto_rule_for(const stage *self, const occurrence *act)
{
    for (size_t i = self->rules.count; i-- > 0;) {
        act_rule rule = self->rules.items[i];
        if (imp_names_act(self, rule.line, act)) {
            return rule.is_auto ? rule.line : NULL;
        }
    }
    return NULL;
}

static const occurrence *note_start(stage *self, const impel_act *act)
{
    impel_value *arguments = ARENA_ARRAY(self->memory, impel_value, act->arg_count);
    for (size_t i = 0; i < act->arg_count; i++) {
        arguments[i] = imp_keep_value(self, act->args[i]);
    }
    return imp_note_occurrence(self, (occurrence){.kind = OCCURRED_ACT,
                                                  .agent = act->agent_user,
                                                  .words = act->name,
                                                  .act = overload_of(self, act),
                                                  .arguments = arguments});
}

static impel_outcome start_instant(const impel_act *act, void *user)
{
    note_start(user, act);
    return IMPEL_SUCCESS;
}

static impel_outcome start_lasting(const impel_act *act, void *user)
{
    stage *self = user;
    const occurrence *start = note_start(self, act);
    if (start) {
        const order *rule = auto_rule_for(self, start);
        APPEND(self->memory, &self->acts,
               (running_act){act->id, start, rule, rule ? rule->span.time : 0});
    }
    return IMPEL_RUNNING;
}

static running_act take_out(stage *self, size_t index)
{
    running_act *place = &self->acts.items[index];
    running_act taken = *place;
    memmove(place, place + 1, (--self->acts.count - index) * sizeof *place);
    return taken;
}

static impel_outcome abort_lasting(const impel_act *act, void *user)
{
    stage *self = user;
    for (size_t i = 0; i < self->acts.count; i++) {
        if (PACKED(self->acts.items[i].id) == PACKED(act->id)) {
            occurrence aborted = *take_out(self, i).start;
            aborted.kind = OCCURRED_ABORT;
            imp_note_occurrence(self, aborted);
            break;
        }
    }
    return IMPEL_SUCCESS;
}

bool imp_bind_stand_in_acts(stage *self)
{
    impel_actuator stand_in = {.size = sizeof stand_in,
                               .name = "*",
                               .start = start_lasting,
                               .abort = abort_lasting,
                               .user = self};
    impel_status status = impel_bind_actuator(self->world, &stand_in);
    stand_in.start = start_instant;
    stand_in.instant = true;
    for (size_t i = 0; status == IMPEL_OK && i < self->test->instant_actuators.count; i++) {
        stand_in.name = self->test->instant_actuators.items[i];
        status = impel_bind_actuator(self->world, &stand_in);
    }
    return imp_succeeded(self, status);
}

static bool end_act(stage *self, size_t index, const order *how)
{
    impel_act_result result = {.size = sizeof result,
                               .values = imp_given_values(self, how->terms),
                               .value_count = how->terms.count,
                               .reason = how->words};
    return imp_succeeded(self, impel_act_finish(self->world, take_out(self, index).id,
                                                (impel_outcome)how->number, &result));
}

bool imp_end_named_act(stage *self, const order *line)
{
    for (size_t i = 0; i < self->acts.count; i++) {
        if (imp_names_act(self, line, self->acts.items[i].start)) {
            return end_act(self, i, line);
        }
    }
    text *out = imp_begin_failure(self, line);
    imp_text_printf(out, self->acts.count ? "No such act is running. These are:\n"
                                          : "No act is running.\n");
    for (size_t i = 0; i < self->acts.count && i < MOST_SHOWN; i++) {
        imp_show_occurrence(self, out, self->acts.items[i].start);
    }
    imp_show_rest(out, self->acts.count, MOST_SHOWN);
    return false;
}

bool imp_finish_due_acts(stage *self, impel_time elapsed)
{
    for (size_t i = 0; i < self->acts.count;) {
        running_act *act = &self->acts.items[i];
        act->time_left -= elapsed;
        if (!act->rule || act->time_left > 0) {
            i++;
        } else if (!end_act(self, i, act->rule)) {
            return false;
        }
    }
    return true;
}
