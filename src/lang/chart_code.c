/* The names, guards and actions of a chart, in the form that a program keeps. */
#include "lang/chart_checker.h"

#include "lang/check_step.h"
#include "program/requests.h"

const char *imp_kept_name(checker *c, const token *name)
{
    return name->literal ? imp_arena_string(c->memory, name_in(name)) : name->text;
}

const char *imp_kept_phrase(checker *c, phrase words)
{
    return words.first ? imp_arena_string(c->memory, imp_source_between(c, words.first, words.last))
                       : "";
}

state_refs imp_state_refs(checker *c, const token *const *names, size_t count)
{
    state_ref *refs = ARENA_ARRAY(c->memory, state_ref, count);
    for (size_t i = 0; i < count; i++) {
        refs[i] = (state_ref){imp_kept_name(c, names[i]), names[i]->where};
    }
    return (state_refs){refs, (uint32_t)count};
}

/* Notes the states that the code asks about, and refuses patterns that could never match. */
static void survey(chart_checker *self, const term *code)
{
    checker *c = self->c;
    const term *first = operand_of(code, 0);
    if (code->kind == TERM_INSTRUCTION && code->op == OP_BUILTIN &&
        code->index == REQUEST_IN_STATE && is_constant(first) && first->string.bytes) {
        APPEND(c->scratch, &self->asked, (state_ref){first->string.bytes, first->where});
    } else if (code->kind == TERM_MATCH && code->variable->type->tag == TYPE_EVENT) {
        const char *name = code->variable->type->name;
        imp_error(c->log, code->where,
                  "'%s' is an event, which a 'when' would never see; write 'on %s'", name, name);
    }
    for (size_t i = 0; i < code->operands.count; i++) {
        survey(self, code->operands.items[i]);
    }
}

term *imp_check_guard(chart_checker *self, const test_node *node, test_role role)
{
    checker *c = self->c;
    c->chart_code = IN_CHART_GUARD;
    term *test = imp_check_test(c, node, role);
    c->chart_code = NOT_IN_CHART;
    survey(self, test);
    return test;
}

static const expression *keep_expression(checker *c, expression made)
{
    return imp_keep(c->memory, &made, 1, sizeof made);
}

const expression *imp_emit_guard(checker *c, const term *test, const char *words, location where)
{
    return keep_expression(c, (expression){words, where, imp_emit_test(&c->emitter, test)});
}

void imp_add_actions(chart_checker *self, const statement_node *node, term *sequence)
{
    checker *c = self->c;
    if (node) {
        c->chart_code = IN_CHART_ACTION;
        term *actions = imp_check_statement(c, node);
        c->chart_code = NOT_IN_CHART;
        survey(self, actions);
        imp_attach(c, sequence, actions);
    }
}

action_list imp_emit_actions(checker *c, const term *sequence)
{
    const routine *code = imp_emit_statements(&c->emitter, sequence);
    if (!code) {
        return (action_list){0};
    }
    action *script = ARENA_NEW(c->memory, action);
    *script = (action){.kind = ACTION_SCRIPT,
                       .where = sequence->where,
                       .value = keep_expression(c, (expression){"", sequence->where, code})};
    return (action_list){script, 1};
}
