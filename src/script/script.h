/* SCXML's ECMAScript data model: the variables of one running chart, and the means to evaluate its
 * expressions. All that it keeps lies in the store's pool, and it holds on to no object.
 *
 * Values travel as "data text": XML, or words, or JSON in which {"$impel": "undefined"} stands for
 * what JSON lacks. So do "NaN", "Infinity", "-Infinity", "-0", and the text of an XML value. */
#ifndef IMPEL_SCRIPT_SCRIPT_H
#define IMPEL_SCRIPT_SCRIPT_H

#include "program/chart_actions.h"
#include "vm/vm.h"

#define SCXML_EVENT_PROCESSOR "http://www.w3.org/TR/scxml/#SCXMLEventProcessor"

typedef struct script script;
typedef struct script_host script_host;

/* Lasts for one call. Its functions do not call back into the script that is running. */
struct script_host {
    bool (*is_in)(script_host *self, const char *state);
    /* For `act.NAME(...)`, whose arguments have been checked. */
    void (*call_act)(script_host *self, const act_def *act, const cell *arguments, location where);
    /* Charges the agent for a long evaluation. One that is stopped costs the most. */
    void (*spend)(script_host *self, uint32_t steps);
    bool is_overdrawn; /* then the call fails at once */
    const entity_def *entity;
    mind *mind; /* draws its random numbers, and is the maker of its Strings */
};

/* `name` may be NULL. It is the chart's own, and `session_id` follows "#_scxml_" in its address.
 * Its heap counts as part of the owner's tree. */
script *imp_script_create(store *shared, mind *owner, const char *name, const char *session_id);

/* NULL is ignored. */
void imp_script_destroy(script *self);

typedef struct script_failure {
    const char *words; /* "ReferenceError: identifier 'x' undefined"; NULL if overdrawn */
    bool is_limit;     /* it ran for too long, or took too much memory */
} script_failure;

/* Why a function below has just given false. Valid until the next call. */
script_failure imp_script_failure(const script *self);

/* Expressions are compiled once and known by their address, so they must outlast the script. */

/* Makes a variable for each member, with a copy of its value. */
bool imp_script_import(script *self, script_host *host, const shape *layout, const cell *cells);

/* Makes a variable that is undefined, unless there is one. */
bool imp_script_declare(script *self, script_host *host, const char *name);

/* Does an ACTION_DATA, which leaves its variable declared even if it fails; an ACTION_ASSIGN; or an
 * ACTION_SCRIPT. */
bool imp_script_perform(script *self, script_host *host, const action *done);

/* For an invoked chart, in place of its ACTION_DATA: if `arguments`, which is data text or NULL,
 * has a field of that name, gives it to that variable. False, with no failure, if it has none. */
bool imp_script_take_argument(script *self, script_host *host, const char *name,
                              const string *arguments);

/* For an empty <finalize>: if `data` likewise has the field, assigns it to the field's location. */
bool imp_script_take_back(script *self, script_host *host, const event_field *field,
                          const string *data);

/* For `idlocation`. */
bool imp_script_assign_text(script *self, script_host *host, const expression *target,
                            const char *words);

/* Sets `holds` to false if it fails. */
bool imp_script_test(script *self, script_host *host, const expression *guard, bool *holds);

/* A string gives itself, an XML value the text that it was made from, and other objects JSON. */
bool imp_script_text(script *self, script_host *host, const expression *value, string **words);

/* Gives data text, or NULL if there is no content. */
bool imp_script_data(script *self, script_host *host, const event_content *content, string **data);

/* An ACTION_FOREACH. Opening checks it and copies its array. Loops nest, and each that was opened
 * must be closed. Binding sets the item and the counter of the innermost. */
bool imp_script_open_loop(script *self, script_host *host, const action *loop, uint32_t *length);
bool imp_script_bind_item(script *self, script_host *host, const action *loop, uint32_t index);
void imp_script_close_loop(script *self);

/* What becomes `_event`. All but the first two may be NULL. */
typedef struct script_event {
    const char *name;
    const char *type; /* "external", "internal" or "platform" */
    const string *send_id, *invoke_id;
    const string *origin; /* if set, its type is SCXML_EVENT_PROCESSOR */
    const wme *declared;
    const string *data; /* data text, or else tagged values as frame/input.h describes them */
    bool data_is_text;
} script_event;

bool imp_script_set_event(script *self, script_host *host, const script_event *current);

#endif
