/* instant, auto, manual, finish, fail, and the subjects act and abort. */
#include "scenario/actuators.h"
#include "scenario/terms.h"
#include "scenario/verbs.h"

/* Reading. */

static bool is_instant(const test_case *test, const act_def *act)
{
    return is_among(act->actuator, test->instant_actuators.items, test->instant_actuators.count);
}

/* The acts of one entity, or with NULL of all, whose name is next. */
static call_list read_act_name(reader *self, const entity_def *owner)
{
    const token *name = imp_scan_word(self, "an act");
    guess word = {.written = name->text};
    call_list overloads = {0};
    for (uint32_t i = 0; i < self->program->entity_count; i++) {
        const entity_def *entity = &self->program->entities[i];
        for (uint32_t j = 0; (!owner || entity == owner) && j < entity->act_count; j++) {
            const act_def *act = &entity->acts[j];
            if (is_meant(&word, act->name)) {
                APPEND(self->memory, &overloads,
                       (call){.name = act->name, .parameters = &act->parameters, .act = act});
            }
        }
    }
    if (overloads.count == 0) {
        imp_reject_name(self, name, &word, "%s has no act '%s'",
                        owner ? imp_format(self->memory, "'%s'", owner->name) : "the program",
                        name->text);
    }
    return overloads;
}

static void add_calls(reader *self, order *line, call_list more)
{
    for (size_t i = 0; i < more.count; i++) {
        APPEND(self->memory, &line->calls, more.items[i]);
    }
}

static void read_lasting_act(reader *self, order *line)
{
    const token *name = self->at;
    const entity_def *owner = line->agent ? line->agent->entity : NULL;
    call_list fitting = imp_read_call(self, read_act_name(self, owner), TESTED_FULLY);
    bool lasts = false;
    for (size_t i = 0; i < fitting.count; i++) {
        lasts = lasts || !is_instant(self->test, fitting.items[i].act);
    }
    if (!lasts) {
        imp_reject(self, name, "'%s' is instant, so it is never running", name->text);
    }
    add_calls(self, line, fitting);
}

static bool is_listed(const order *line, const act_def *act)
{
    for (size_t i = 0; i < line->calls.count; i++) {
        if (line->calls.items[i].act == act) {
            return true;
        }
    }
    return false;
}

/* It is an actuator that is instant, so its other acts would become so unseen. */
static void require_whole_actuator(reader *self, const order *line, const act_def *act,
                                   const token *at)
{
    for (uint32_t i = 0; i < self->program->entity_count; i++) {
        const entity_def *entity = &self->program->entities[i];
        for (const act_def *other = entity->acts; other != entity->acts + entity->act_count;
             other++) {
            if (same_name(other->actuator, act->actuator) && !is_listed(line, other)) {
                imp_reject(self, at, "'%s' shares the actuator '%s' with '%s'; list both",
                           act->name, act->actuator, other->name);
            }
        }
    }
}

static void read_instant(reader *self, order *line)
{
    const token *first = self->at;
    do {
        add_calls(self, line, read_act_name(self, NULL));
    } while (imp_read_if(self, ",") || self->at->kind == TOKEN_NAME);
    if (self->has_ticked) {
        imp_reject(self, first, "acts can be made instant only before the first tick");
    }
    for (size_t i = 0; i < line->calls.count; i++) {
        const act_def *act = line->calls.items[i].act;
        if (act->result.kind != KIND_VOID) {
            imp_reject(self, first, "'%s' has a result, so it cannot be instant", act->name);
        }
        require_whole_actuator(self, line, act, first);
        if (!is_instant(self->test, act)) {
            APPEND(self->memory, &self->test->instant_actuators, act->actuator);
        }
    }
}

static void read_manual(reader *self, order *line)
{
    if (self->addressee) {
        line->agent = imp_read_addressee(self, true);
    }
    do {
        read_lasting_act(self, line);
    } while (imp_read_if(self, ",") ||
             (self->at->kind == TOKEN_NAME && !token_is(self->at, "after") &&
              !token_is(self->at, "result")));
}

static void read_auto(reader *self, order *line)
{
    read_manual(self, line);
    if (imp_read_if(self, "after")) {
        line->span.time = imp_read_duration(self);
    }
    imp_read_result(self, line);
    line->number = IMPEL_SUCCESS;
}

static void read_finish(reader *self, order *line)
{
    line->agent = imp_read_addressee(self, true);
    read_lasting_act(self, line);
    imp_read_result(self, line);
    line->number = IMPEL_SUCCESS;
}

static void read_fail(reader *self, order *line)
{
    line->agent = imp_read_addressee(self, true);
    read_lasting_act(self, line);
    if (imp_read_if(self, "reason")) {
        line->words = imp_scan_string(self, "a reason in quotes");
    }
    line->number = IMPEL_FAILURE;
}

static void read_act(reader *self, order *line)
{
    line->agent = imp_read_addressee(self, false);
    line->calls = imp_read_call(self, read_act_name(self, line->agent->entity), TESTED_FULLY);
    line->kind = OCCURRED_ACT;
    line->matches = imp_names_act;
}

static void read_abort(reader *self, order *line)
{
    line->agent = imp_read_addressee(self, false);
    read_lasting_act(self, line);
    line->kind = OCCURRED_ABORT;
    line->matches = imp_names_act;
}

/* Running. */

/* The actuators are bound before the first line runs. */
static bool do_nothing(stage *self, const order *line)
{
    (void)self;
    (void)line;
    return true;
}

static bool add_auto_rule(stage *self, const order *line)
{
    APPEND(self->memory, &self->rules, (act_rule){line, true});
    return true;
}

static bool add_manual_rule(stage *self, const order *line)
{
    APPEND(self->memory, &self->rules, (act_rule){line, false});
    return true;
}

const topic imp_act_topic = {
    .verbs = (const verb[]){{"instant", ARRANGES, read_instant, do_nothing},
                            {"auto", ARRANGES, read_auto, add_auto_rule},
                            {"manual", ARRANGES, read_manual, add_manual_rule},
                            {"finish", CHANGES, read_finish, imp_end_named_act},
                            {"fail", CHANGES, read_fail, imp_end_named_act},
                            {0}},
    .subjects = (const subject[]){{"act", read_act}, {"abort", read_abort}, {0}}};
