/* The interpreter's Strings. Each function leaves its result in `out`, or stops the run. */
#ifndef IMPEL_VM_STRINGS_H
#define IMPEL_VM_STRINGS_H

#include "vm/vm.h"

vm_stop imp_to_string(vm *self, value_kind kind, cell value, cell *out);
vm_stop imp_char_to_string(vm *self, uint32_t code, cell *out);
vm_stop imp_concatenate(vm *self, const cell *parts, uint32_t count, cell *out);

/* Adds to the unfinished line. */
vm_stop imp_print(vm *self, const string *printed);

/* In UTF-16 units, as Java counts. */
int32_t imp_string_length(const string *measured);

#endif
