/* Carries out input records. */
#ifndef IMPEL_CORE_APPLY_H
#define IMPEL_CORE_APPLY_H

#include "core/core.h"

void imp_apply_frame(core *self, const frame *applied);

/* The records that write and remove WMEs. */
void imp_apply_wmes(core *self, const in_wmes *order);

void imp_apply_event(core *self, const in_event *order);
void imp_apply_signal(core *self, const in_signal *order);
void imp_apply_ability(core *self, const in_ability *order);

#endif
