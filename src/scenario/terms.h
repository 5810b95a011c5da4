/* Values as a scenario writes them, checked against the types that the program declares. */
#ifndef IMPEL_SCENARIO_TERMS_H
#define IMPEL_SCENARIO_TERMS_H

#include "scenario/reader.h"

typedef enum term_use {
    GIVEN,       /* plain values */
    TESTED,      /* also `_`, comparisons, and the type of a WME */
    TESTED_FULLY /* also the fields of a WME */
} term_use;

/* Any number of `name = value`. `owner` names the type or the entity, for messages. */
term_list imp_scan_fields(reader *self, const shape *fields, const char *owner, term_use use);

/* All the values that the game gives for a type: those read, and the defaults of the others. */
term_list imp_with_defaults(arena *memory, const type_def *type, term_list given);

/* Reads `result VALUE` into the line's terms, if its acts or functions have one. */
void imp_read_result(reader *self, order *line);

/* Reads the arguments after a name, and keeps the overloads that they fit. A test that has no
 * parentheses fits all. */
call_list imp_read_call(reader *self, call_list overloads, term_use use);

/* Likewise for values that are given: those of the overload that needs the fewest conversions. */
term_list imp_read_given_arguments(reader *self, call_list overloads);

/* All in order, in parentheses; or else any by name, with the defaults of the others. */
term_list imp_read_event_fields(reader *self, const type_def *type);

bool imp_extends(const program *source, const type_def *type, const type_def *ancestor);

#endif
