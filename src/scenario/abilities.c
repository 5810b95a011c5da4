/* invoke, and the subject ability. */
#include "program/chart.h"
#include "scenario/goals.h"
#include "scenario/patches.h"
#include "scenario/terms.h"

typedef enum ability_standing { ENABLED, REFUSED, RUNNING, STANDING_COUNT } ability_standing;

static void read_ability_name(reader *self, order *line)
{
    const entity_def *entity = line->agent->entity;
    const token *name = imp_scan_word(self, "an ability");
    guess word = {.written = name->text};
    bool is_known = imp_patches_mention(self, name->text);
    for (uint32_t i = 0; i < entity->behavior_count; i++) {
        const chart_def *each = entity->behaviors[i].chart;
        for (uint32_t j = 0; each && j < each->ability_count; j++) {
            is_known |= is_meant(&word, each->abilities[j].spec->name);
        }
    }
    if (!is_known) {
        imp_reject_name(self, name, &word, "'%s' has no ability '%s'", entity->name, name->text);
    }
    line->words = name->text;
}

/* The name means an event if there is one, or else a goal, or else an act. */
static term_list read_arguments(reader *self, const order *line, const token *name)
{
    for (uint32_t i = 0; i < self->program->type_count; i++) {
        const type_def *type = &self->program->types[i];
        if (type->is_event && same_name(type->name, name->text)) {
            return imp_read_event_fields(self, type);
        }
    }
    const entity_def *entity = line->agent->entity;
    call_list overloads = {0};
    for (uint32_t i = 0; i < entity->goal_count; i++) {
        const goal_def *goal = entity->goals[i].goal;
        if (same_name(goal->name, name->text)) {
            APPEND(self->memory, &overloads,
                   (call){.name = goal->name, .parameters = &goal->parameters});
        }
    }
    bool is_goal = overloads.count > 0;
    for (uint32_t i = 0; !is_goal && i < entity->act_count; i++) {
        const act_def *act = &entity->acts[i];
        if (same_name(act->name, name->text)) {
            APPEND(self->memory, &overloads,
                   (call){.name = act->name, .parameters = &act->parameters});
        }
    }
    if (overloads.count == 0) {
        imp_reject(self, name, "'%s' is no event, goal or act of '%s'", name->text, entity->name);
    }
    return imp_read_given_arguments(self, overloads);
}

static bool invoke(stage *self, const order *line)
{
    impel_status status = imp_begin_goal(self, line, impel_ability_invoke);
    if (status != IMPEL_REFUSED) {
        return imp_succeeded(self, status);
    }
    imp_text_printf(imp_begin_failure(self, line), "That was refused: %s\n",
                    impel_last_error(self->world));
    return false;
}

static bool invoke_in_vain(stage *self, const order *line)
{
    return imp_was_refused(self, imp_begin_goal(self, line, impel_ability_invoke), IMPEL_REFUSED);
}

static void read_invoke(reader *self, order *line)
{
    static const verb refused = {"invoke", CLAIMS, NULL, invoke_in_vain};
    line->agent = imp_read_addressee(self, true);
    const token *name = self->at;
    read_ability_name(self, line);
    line->terms = read_arguments(self, line, name);
    if (imp_read_if(self, "refused")) {
        line->verb = &refused;
        line->detail = imp_read_containing(self);
        imp_require_settled(self, "");
    } else {
        line->starts_goal = line->is_invocation = true;
    }
}

static bool stands_so(const order *line, const impel_ability *ability)
{
    if (line->number == RUNNING) {
        return ability->is_running;
    }
    return line->number == ENABLED ? ability->is_enabled
                                   : !ability->is_enabled && strstr(ability->reason, line->detail);
}

static bool has_ability(stage *self, const order *line, text *seen)
{
    impel_ability_list abilities;
    if (!imp_succeeded(self, impel_agent_abilities(self->world, line->agent->id, &abilities))) {
        return false;
    }
    for (size_t i = 0; i < abilities.count; i++) {
        const impel_ability *each = abilities.items[i];
        if (!same_name(each->name, line->words)) {
            continue;
        }
        if (seen) {
            imp_text_printf(
                seen, "  %s is %s%s%s\n", each->name, each->is_running ? "running and " : "",
                each->is_enabled ? "enabled" : "refused: ", each->is_enabled ? "" : each->reason);
        }
        return stands_so(line, each);
    }
    if (seen) {
        imp_text_printf(seen, "  no running chart of %s has %s\n", line->agent->name, line->words);
    }
    return line->number == REFUSED && !*line->detail;
}

static void read_ability(reader *self, order *line)
{
    static const char *const words[] = {"enabled", "refused", "running", ENDING_WORDS};
    const token *name = self->at;
    line->agent = imp_read_addressee(self, false);
    read_ability_name(self, line);
    const token *word = self->at;
    size_t choice = imp_read_choice(self, words, COUNT_OF(words));
    if (choice >= STANDING_COUNT) {
        imp_claim_end(self, line, name, choice - STANDING_COUNT);
        return;
    }
    imp_require_alive(self, line->agent, word);
    line->number = (int64_t)choice;
    line->detail = choice == REFUSED ? imp_read_containing(self) : "";
    line->holds = has_ability;
}

const topic imp_ability_topic = {.verbs =
                                     (const verb[]){{"invoke", CHANGES, read_invoke, invoke}, {0}},
                                 .subjects = (const subject[]){{"ability", read_ability}, {0}}};
