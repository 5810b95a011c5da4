/* Acts that outlive the callback that brought them. */
#ifndef IMPEL_ACTUATORS_KEPT_ACT_H
#define IMPEL_ACTUATORS_KEPT_ACT_H

#include "part.h"

typedef struct kept_act {
    impel_act act;
    part_buffer storage; /* all that `act` points to; the next act to be kept uses it again */
} kept_act;

/* False if memory ran out, and then nothing has changed. */
bool imp_act_keep(const part *owner, kept_act *kept, const impel_act *act);

/* Ends an act with success, and with zeros for its result if it has one. */
impel_status imp_act_succeed(const part *owner, part_buffer *scratch, const impel_act *act);

#endif
