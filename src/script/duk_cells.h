/* ABL's values as ECMAScript's. A struct or a WME is an object with a copy of its fields. A long, a
 * handle or an agent is a number, or its digits in a string where a number would round it. */
#ifndef IMPEL_SCRIPT_DUK_CELLS_H
#define IMPEL_SCRIPT_DUK_CELLS_H

#include "script/duk_heap.h"

/* Gives the object on top a property for each member. */
void imp_put_cells(duk_context *js, const shape *layout, const cell *cells);

/* Pushes undefined for no value, the value for one, and an array for more. */
void imp_push_tagged(duk_context *js, const string *values);

/* Reads the value at `index` into the cells of a parameter. False if it is not of that type. */
bool imp_read_cells(duk_context *js, duk_idx_t index, const type_ref *type, cell *cells);

#endif
