#include "chart/actions.h"

#include "chart/letters.h"
#include "chart/model.h"
#include "chart/send.h"

static bool run_raise(stint *self, const action *done)
{
    queued_event raised = {.class = EVENT_INTERNAL};
    if (done->name.literal && !done->name.computed) {
        name_signal(&raised, self->chart->store, done->name.literal, strlen(done->name.literal));
    } else if (!imp_text_value(self, done->name, &raised.name)) {
        return false;
    }
    imp_raise_event(self->chart, &raised);
    return true;
}

static bool run_log(stint *self, const action *done)
{
    string *value = NULL;
    if (!imp_text_value(self, (text_value){.computed = done->value}, &value)) {
        return false;
    }
    const char *label = done->name.literal ? done->name.literal : "";
    const string *line = imp_chart_format(self->chart, "%s%s%s", label, *label && value ? ": " : "",
                                          value ? value->bytes : "");
    self->host->calls->say(self->host, IMPEL_MESSAGE_LOG, done->where, line->bytes);
    return true;
}

/* A condition that raises an error is false, and the block goes on. */
static bool run_if(stint *self, const action *choice)
{
    for (uint32_t i = 0; i < choice->body.count; i++) {
        const action *branch = &choice->body.items[i];
        if (!branch->value || imp_model_for(self, branch->value)->holds(self, branch->value)) {
            return imp_run_actions(self, branch->body);
        }
    }
    return true;
}

static bool begin_pass(stint *self, const action *loop)
{
    spend_steps(self, 1);
    if (is_overdrawn(self)) {
        self->chart->place = loop->where;
    }
    return self->chart->excess == NO_EXCESS;
}

/* A fault ends it even from a condition, which could otherwise run to its limit in every pass. */
static bool run_loop(stint *self, const action *loop)
{
    const model *data = imp_model_for(self, loop->value);
    uint32_t length = 0;
    if (!data->open_loop(self, loop, &length)) {
        return false;
    }
    uint32_t done = 0;
    uint32_t fault_count = self->fault_count;
    while (done < length && self->fault_count == fault_count && begin_pass(self, loop) &&
           data->bind_item(self, loop, done) && imp_run_actions(self, loop->body)) {
        done++;
    }
    data->close_loop(self);
    return done == length;
}

static bool run_cancel(stint *self, const action *done)
{
    string *id = NULL;
    if (!imp_text_value(self, done->name, &id)) {
        return false;
    }
    if (id) {
        imp_recall_letters(self, id);
    }
    return true;
}

static bool run_action(stint *self, const action *done)
{
    switch (done->kind) {
    case ACTION_SCRIPT:
        return imp_model_for(self, done->value)->perform(self, done);
    case ACTION_DATA:
    case ACTION_ASSIGN:
        return imp_model_for(self, done->place)->perform(self, done);
    case ACTION_RAISE:
        return run_raise(self, done);
    case ACTION_LOG:
        return run_log(self, done);
    case ACTION_IF:
        return run_if(self, done);
    case ACTION_FOREACH:
        return run_loop(self, done);
    case ACTION_SEND:
        return imp_run_send(self, done);
    case ACTION_CANCEL:
        return run_cancel(self, done);
    case ACTION_BLOCK:
    case ACTION_BRANCH:
        break;
    }
    return imp_run_actions(self, done->body);
}

bool imp_run_actions(stint *self, action_list actions)
{
    for (uint32_t i = 0; i < actions.count; i++) {
        if (!run_action(self, &actions.items[i])) {
            return false;
        }
    }
    return true;
}

void imp_run_blocks(stint *self, action_list blocks)
{
    for (uint32_t i = 0; i < blocks.count; i++) {
        (void)run_action(self, &blocks.items[i]);
    }
}
