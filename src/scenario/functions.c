/* answer. */
#include "scenario/functions.h"

#include "scenario/actuators.h"
#include "scenario/terms.h"
#include "scenario/values.h"
#include "scenario/verbs.h"

static call_list read_function_name(reader *self)
{
    const token *name = imp_scan_word(self, "a function");
    guess word = {.written = name->text};
    call_list overloads = {0};
    for (uint32_t i = 0; i < self->program->function_count; i++) {
        const function_def *each = &self->program->functions[i];
        if (is_meant(&word, each->name)) {
            APPEND(self->memory, &overloads,
                   (call){.name = each->name, .parameters = &each->parameters, .act = each});
        }
    }
    if (overloads.count == 0) {
        imp_reject_name(self, name, &word, "the program registers no function '%s'", name->text);
    }
    return overloads;
}

static void read_answer(reader *self, order *line)
{
    if (self->addressee) {
        line->agent = imp_read_addressee(self, true);
    }
    line->calls = imp_read_call(self, read_function_name(self), TESTED_FULLY);
    if (imp_read_if(self, "reason")) {
        line->words = imp_scan_string(self, "a reason in quotes");
    } else {
        imp_read_result(self, line);
    }
}

static bool add_answer(stage *self, const order *line)
{
    APPEND(self->memory, &self->answers, (answer){line, imp_given_values(self, line->terms)});
    return true;
}

/* The latest answer that fits decides. */
static void stand_in(const impel_call *asked, void *user)
{
    const stage *self = user;
    for (size_t i = self->answers.count; i-- > 0;) {
        answer each = self->answers.items[i];
        if (imp_names_call(self, each.line, asked->agent_user, asked->name, asked->args,
                           asked->arg_count)) {
            (void)(each.line->words
                       ? impel_call_fail(asked, each.line->words)
                       : impel_call_return(asked, each.values, each.line->terms.count));
            return;
        }
    }
    if (asked->result_count > 0) {
        (void)impel_call_fail(asked, "no 'answer' line of the scenario fits this call");
    }
}

bool imp_bind_stand_in_functions(stage *self)
{
    impel_function any = {.size = sizeof any, .name = "*", .call = stand_in, .user = self};
    return imp_succeeded(self, impel_bind_function(self->world, &any));
}

const topic imp_function_topic = {
    .verbs = (const verb[]){{"answer", CHANGES, read_answer, add_answer}, {0}},
    .subjects = (const subject[]){{0}}};
