/* The values of a running test: giving them, testing them and showing them. */
#ifndef IMPEL_SCENARIO_VALUES_H
#define IMPEL_SCENARIO_VALUES_H

#include "scenario/stage.h"

enum { MOST_SHOWN = 12 }; /* of a list in a report */

static inline bool is_control(uint32_t code)
{
    return code < ' ' || (code >= 0x7F && code < 0xA0);
}

/* In the stage's memory. */
impel_value *imp_given_values(stage *self, term_list terms);
impel_named_value *imp_given_fields(stage *self, term_list terms);

/* A copy that outlives the callback. */
impel_value imp_keep_value(stage *self, impel_value value);

bool imp_arguments_match(const stage *self, term_list terms, const impel_value *arguments);
bool imp_fields_match(const stage *self, term_list terms, const impel_named_value *fields,
                      size_t count);
bool imp_wme_matches(const stage *self, const type_def *type, term_list terms,
                     const impel_wme *found);

/* These write as a scenario would. */
void imp_show_string(text *out, const char *string);
void imp_show_field(const stage *self, text *out, const impel_named_value *field);
void imp_show_wme(const stage *self, text *out, const impel_wme *shown);
void imp_show_act(const stage *self, text *out, const occurrence *start);

/* Ends a list of `count` items that stopped after `shown`. */
void imp_show_rest(text *out, size_t count, size_t shown);

#endif
