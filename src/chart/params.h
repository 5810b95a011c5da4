/* Lets a chart that knows no declarations command an agent that does. */
#ifndef IMPEL_CHART_PARAMS_H
#define IMPEL_CHART_PARAMS_H

#include "chart/event.h"

/* An event of that type with the data of a <send>, which is data text or NULL. Fields that it does
 * not name keep their defaults. NULL unless it is an object of fields with values that fit them. */
wme *imp_event_of_params(store *shared, const wme_type *type, const string *data);

#endif
