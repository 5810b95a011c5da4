/* The syntax of an `fsm behavior` and of a patch. The name of a state or an event is a token that
 * is either a name or a String literal. */
#ifndef IMPEL_LANG_CHART_SYNTAX_H
#define IMPEL_LANG_CHART_SYNTAX_H

#include "lang/parser.h"
#include "program/chart.h"

typedef struct state_node state_node;

/* The tokens from `first` to `last`. */
typedef struct phrase {
    const token *first, *last;
} phrase;

typedef struct cost_node {
    expr_node *amount, *purse;
} cost_node;

typedef struct row_node {
    location where;
    token_list sources; /* none for the state that holds it, and for `*` */
    bool from_each, is_join;
    token_list targets;
    phrase label; /* its trigger and guard; all NULL if it has neither */

    trigger_kind trigger;
    token_list events;
    const token *binding;
    expr_node *after;
    test_node *guard;
    VEC(cost_node) costs;
    expr_node *cooldown, *duration;
    phrase guard_text, cost_text, duration_text;
    statement_node *actions;
    state_node *during; /* set along with `duration` */

    /* Triggers and guards are checked first, as all the chart's code sees what they bind. */
    transition_spec checked;
    const data_type *event_type; /* what all its events are */
} row_node;

typedef struct ability_node {
    const token *name;
    bool is_disabled;
    test_node *guard;
    phrase guard_text;
} ability_node;

/* A state, the top of a chart or of a patch, an `in`, or a `during`. */
struct state_node {
    const token *name; /* NULL for a top or a `during` */
    location where;
    state_kind kind;
    bool fails;
    bool is_extension; /* `in` */
    bool is_implied;   /* only a row declares it */
    location mention;  /* the first in its parent, as a declaration or as a source */
    token_list initial;
    statement_node *on_entry, *on_exit;
    behavior_node *body;
    VEC(state_node *) children;
    VEC(row_node *) rows;
    VEC(ability_node) abilities;
};

typedef struct edit_node {
    enum chart_edit_kind kind;
    location where;
    const token *state, *subject, *event; /* as in a chart_edit */
} edit_node;

typedef struct patch_node {
    const token *name;
    state_node top;
    VEC(edit_node) edits;
    uint64_t fingerprint; /* of all its tokens */
} patch_node;

typedef struct chart_node {
    state_node top;
    bool damaged;      /* by a syntax error */
    const token *from; /* the String literal that names an SCXML file, instead of all the above */
    const struct scxml_source *scxml;
    struct patch_job *job; /* set if it is being checked again, for the sake of a patch */
} chart_node;

/* The body of an `fsm behavior`. */
void imp_parse_chart(parser *p, behavior_node *into);

/* Whether this plainly begins a row or a state, for recovery from a stray or missing brace. */
bool imp_starts_chart_item(const token *first);

/* A whole file. Its name is NULL if it does not even begin as a patch. */
patch_node *imp_parse_patch(diagnostics *log, const token *first);

/* What the parts of the chart's parser share. */

/* Variables, headers and steps go to `owner`, whose headers so far are in `seen`. */
void imp_parse_state_item(parser *p, state_node *into, behavior_node *owner, unsigned *seen);

bool imp_is_chart_name(const token *word);
const token *imp_expect_chart_name(parser *p, const char *what);
void imp_parse_chart_names(parser *p, const char *what, token_list *into);
bool imp_starts_row(const token *first);
void imp_parse_row(parser *p, state_node *into);
void imp_parse_state_body(parser *p, state_node *into);

static inline const char *name_in(const token *word)
{
    return word->literal ? word->literal->string.bytes : word->text;
}

#endif
