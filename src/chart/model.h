/* Data models. Whatever gives false here has raised its error. */
#ifndef IMPEL_CHART_MODEL_H
#define IMPEL_CHART_MODEL_H

#include "chart/session.h"

typedef struct model {
    /* False too if it does not hold. */
    bool (*holds)(stint *self, const expression *guard);
    /* An ACTION_SCRIPT, ACTION_DATA or ACTION_ASSIGN. */
    bool (*perform)(stint *self, const action *done);
    bool (*text)(stint *self, const expression *value, string **words);
    bool (*assign_text)(stint *self, const expression *target, string *words);
    /* Gives text, or NULL if there is no content. */
    bool (*data)(stint *self, const event_content *content, string **data);
    /* Each loop that opens is closed. */
    bool (*open_loop)(stint *self, const action *loop, uint32_t *length);
    bool (*bind_item)(stint *self, const action *loop, uint32_t index);
    void (*close_loop)(stint *self);
} model;

/* The running session's. */
const model *imp_model(const stint *self);

/* The same, unless the expression is a routine, as those of a patch are in any chart. */
const model *imp_model_for(const stint *self, const expression *evaluated);

/* Makes the running session's data, and runs its script. */
void imp_start_model(stint *self);

/* With late binding, gives a state its data if it has none yet. */
void imp_bind_late(stint *self, uint32_t state);

/* The value of an attribute or its twin; NULL if there is neither. */
bool imp_text_value(stint *self, text_value value, string **words);

/* For the rest of the engine, which needs routines whatever the model. */

/* NULL does nothing. */
bool imp_run_routine(stint *self, const routine *code);

/* A test, which is given the event that caused the microstep. */
bool imp_routine_holds(stint *self, const routine *test, bool watched);

/* The span that a routine leaves in milliseconds; `otherwise` if it faults. */
impel_time imp_routine_span(stint *self, const routine *code, impel_time otherwise);

const model *imp_routine_model(void);
const model *imp_script_model(void);

/* What only ECMAScript needs, on the running session. */

/* The first gives it one with no variables, and the second with those of the behavior. */
struct script *imp_create_script(stint *self);
void imp_start_script(stint *self);
void imp_declare_in_script(stint *self, const action *data);

/* Whether the variable has been given an argument of the invocation or the behavior. */
bool imp_take_script_argument(stint *self, const action *data);

/* Makes the session's current event `_event`. */
void imp_show_event_to_script(stint *self);

/* Copies what the current event has for each location among an invocation's arguments. */
void imp_return_to_script(stint *self, const event_content *arguments);

#endif
