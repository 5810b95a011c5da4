/* Values on their way between frames and agents. */
#ifndef IMPEL_PLAN_VALUES_H
#define IMPEL_PLAN_VALUES_H

#include "frame/frame.h"
#include "vm/vm.h"

/* NULL for a null text. */
static inline cell string_from_frame(store *shared, frame_text given)
{
    return ref_cell(given.bytes ? imp_string_create(shared, NO_MAKER, given.bytes, given.length)
                                : NULL);
}

/* The next value of a payload, of a plain kind. */
static inline cell take_value(store *shared, payload *from, value_kind kind)
{
    return kind == KIND_STRING ? string_from_frame(shared, imp_payload_text(from))
                               : payload_cell(from);
}

/* A new WME, with its plain fields from the payload. */
wme *imp_take_wme(store *shared, payload *from, const wme_type *type);

/* The result of an act or a function. */
void imp_take_result(const mind *taker, store *shared, const act_def *def, payload from,
                     cell *into);

/* Whether tagged values are just those of a shape. */
bool imp_tags_fit(payload tagged, const shape *layout);
void imp_take_tagged(store *shared, payload tagged, cell *into);
void imp_put_tagged_cells(frame *to, const shape *layout, const cell *values);

/* Writes values as output.h describes. */
void imp_put_values(frame *to, const shape *layout, const cell *values);

#endif
