/* What the parts of the checker of charts and patches share. */
#ifndef IMPEL_LANG_CHART_CHECKER_H
#define IMPEL_LANG_CHART_CHECKER_H

#include "lang/chart_draft.h"
#include "lang/check_chart.h"

typedef VEC(row_node *) row_list;

typedef struct chart_checker {
    checker *c;
    bool is_patch;
    bool damaged; /* by a syntax error, which may have put things in the wrong state */
    chart_draft *draft;
    row_list rows;        /* all of them */
    table states;         /* state_entry, of those declared and implied */
    table targets;        /* the names that rows lead to */
    size_t first_binding; /* among the variables in scope: the first that a row has made */
    VEC(state_ref) asked; /* the states that In() names */
} chart_checker;

/* Compiles all that a top holds. What its rows bind is declared in the current scope. */
void imp_draft_chart(chart_checker *self, state_node *top);

void imp_guess_event(checker *c, guess *spelling);

/* Checks the triggers and guards of all the rows. */
void imp_check_triggers(chart_checker *self);

/* A sequence that declares R[0], and binds the event that it finds there. */
term *imp_bind_event(checker *c, const row_node *row, location where);

void imp_check_costs(checker *c, const row_node *row, transition_spec *spec);

/* These two add to the lists what belongs to that state. */
void imp_draft_row(chart_checker *self, const row_node *row, state_ref holder, draft_lists *into);
void imp_draft_contents(chart_checker *self, const state_node *node, state_spec *spec,
                        draft_lists *into);

/* Warns of each state that In() has named and the chart lacks. */
void imp_warn_of_asked(const chart_checker *self, const chart_def *def);

/* chart_code.c */

/* These are in the program's arena. */
const char *imp_kept_name(checker *c, const token *name);
const char *imp_kept_phrase(checker *c, phrase words);
state_refs imp_state_refs(checker *c, const token *const *names, size_t count);

term *imp_check_guard(chart_checker *self, const test_node *node, test_role role);
const expression *imp_emit_guard(checker *c, const term *test, const char *words, location where);

/* Adds a block of statements, which may be NULL, to a sequence. */
void imp_add_actions(chart_checker *self, const statement_node *node, term *sequence);
action_list imp_emit_actions(checker *c, const term *sequence);

/* check_patch.c */

/* A patch is compiled in a second copy of its program, of which only the declarations and the
 * chart's own behavior are checked. */
typedef struct patch_job {
    patch_node *node;
    const entity_def *entity; /* in the program that is loaded */
    const shape *variables;   /* of the behavior and its earlier patches; then of this one too */
    chart_draft *draft;
} patch_job;

/* With the variables of the chart's behavior in scope. */
void imp_check_patch(checker *c, patch_job *job);

/* Makes the patch's steps refer to the loaded entity in place of its copy. */
void imp_rebind_patch(const patch_job *job, const entity_def *copy, arena *kept);

#endif
