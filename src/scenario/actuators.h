/* The stand-in for every actuator. An act runs until a line or a rule ends it. */
#ifndef IMPEL_SCENARIO_ACTUATORS_H
#define IMPEL_SCENARIO_ACTUATORS_H

#include "scenario/stage.h"

bool imp_bind_stand_in_acts(stage *self);

/* Whether the line is for that agent, and one of its calls fits the name and the values. */
bool imp_names_call(const stage *self, const order *line, const actor *agent, const char *name,
                    const impel_value *arguments, size_t count);

/* Whether one of the line's calls fits the act. */
bool imp_names_act(const stage *self, const order *line, const occurrence *act);

/* Ends the oldest running act that the line names, as the line says. */
bool imp_end_named_act(stage *self, const order *line);

/* Before a tick of that length: finishes the acts whose `auto` time is up by the end of it. */
bool imp_finish_due_acts(stage *self, impel_time elapsed);

#endif
