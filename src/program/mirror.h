/* What tells the WMEs of steps and behaviors from all others, in whichever program. */
#ifndef IMPEL_PROGRAM_MIRROR_H
#define IMPEL_PROGRAM_MIRROR_H

#include "program/catalog.h"

#include <string.h>

/* The last field of StepWME and of BehaviorWME, which no program can name. */
#define FIRST_PROPERTY "(first property)"

#define MIRRORS_ARE_THE_TREES \
    "steps and behaviors come and go with the tree; end a step with 'succeed()' or 'fail()'"

static inline bool type_is_mirror(const wme_type *self)
{
    for (uint32_t i = 0; i <= self->depth; i++) {
        const shape *fields = &self->lineage[i]->fields;
        if (fields->slot_count > 0) {
            return strcmp(fields->slots[fields->slot_count - 1].name, FIRST_PROPERTY) == 0;
        }
    }
    return false;
}

#endif
