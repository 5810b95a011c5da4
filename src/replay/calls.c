#include "replay/calls.h"

#include "api/functions.h"
#include "replay/compare.h"
#include "replay/reading.h"
#include "replay/showing.h"

/* What one agent was told when it called one function with the same arguments, in order. Once they
 * are used up the last one stands, as an edited agent may ask more often. */
typedef struct answers {
    VEC(const json *) calls;
    size_t next;
} answers;

static uint64_t hash_of(const json *call)
{
    return imp_hash_number(imp_hash_value(json_get(call, "agent"))) +
           imp_hash_number(imp_hash_value(json_get(call, "call")) + 1) +
           imp_hash_value(json_get(call, "args"));
}

static bool are_for(const void *item, const void *call)
{
    const json *first = ((const answers *)item)->calls.items[0];
    return imp_same_member(first, call, "agent") && imp_same_member(first, call, "call") &&
           imp_same_member(first, call, "args");
}

static answers *find_answers(const impel_replay *self, const json *call)
{
    return imp_table_find(&self->calls, hash_of(call), are_for, call);
}

void imp_read_calls(impel_replay *self, const json *calls)
{
    arena *page = page_of(self);
    JSON_FOR_EACH(call, calls)
    {
        imp_read_string(self, call, "call");
        imp_read_string(self, call, "agent");
        if (!imp_read_array(self, call, "args")) {
            imp_replay_refuse(self, "the call of a function has no 'args'");
        }
        answers *known = find_answers(self, call);
        if (!known) {
            known = ARENA_NEW(page, answers);
            (void)imp_table_add(&self->calls, &page->allocator, hash_of(call), known);
        }
        (void)VEC_PUSH(&page->allocator, &known->calls, call);
    }
}

static void note_missing(impel_replay *self, const open_call *call, const json *asked)
{
    const out_call *made = call->record;
    text words = {.allocator = &page_of(self)->allocator};
    imp_text_printf(&words, "%s calls %s", imp_read_string(self, asked, "agent"), call->def->name);
    imp_say_arguments(&words, json_get(asked, "args"), call->def);
    imp_text_printf(&words, ", and the trace has no result for that");
    imp_quote_line(&words, &call->caller->files[made->file], made->line);
    self->missing_call = imp_text_string(&words);
    self->missing_call_offset = self->world->output.bytes.count;
}

static void look_up(impel_replay *self, void *context)
{
    const open_call *call = context;
    if (!find_by_number(&self->scribe.troupe.by_id, call->record->agent)) {
        (void)impel_call_fail(&call->shown, "a trace has no results for the restoring of a save");
        return;
    }
    const json *asked = imp_scribe_question(&self->scribe, call->caller, call->record);
    answers *known = find_answers(self, asked);
    if (!known) {
        if (!call->is_rehearsal && !self->missing_call) {
            note_missing(self, call, asked);
        }
        (void)impel_call_fail(&call->shown, "the trace has no result for these arguments");
        return;
    }
    const json *given = known->calls.items[known->next];
    known->next += !call->is_rehearsal && known->next + 1 < known->calls.count;
    if (json_get(given, "reason")) {
        (void)impel_call_fail(&call->shown, imp_read_string(self, given, "reason"));
    } else {
        (void)impel_call_return(&call->shown,
                                imp_read_recorded_result(self, given, call->caller, call->def),
                                call->def->result_count);
    }
}

/* A failure waits for imp_check_calls. */
static void answer(const impel_call *shown, void *user)
{
    impel_replay *self = user;
    const open_call *call = open_call_of(shown);
    impel_status earlier = self->status;
    if (earlier == IMPEL_OK || call->is_rehearsal) {
        imp_replay_shield(self, look_up, (void *)call);
    }
    if (call->is_rehearsal) {
        self->status = earlier;
    }
}

void imp_bind_recorded_functions(impel_replay *self)
{
    impel_function any = {.size = sizeof any, .name = "*", .call = answer, .user = self};
    imp_replay_require(self, impel_bind_function(self->world, &any));
    imp_allow_rehearsed_calls(self->world, true);
}

const char *imp_check_calls(impel_replay *self)
{
    if (self->status != IMPEL_OK) {
        imp_replay_stop(self, self->status);
    }
    if (self->missing_call && self->missing_call_offset < self->world->output.bytes.count) {
        self->world->output.bytes.count = self->missing_call_offset;
    }
    return self->missing_call;
}
