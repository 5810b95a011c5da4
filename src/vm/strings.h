/* The interpreter's Strings. Each function leaves its result in `out`, or stops the run. */
#ifndef IMPEL_VM_STRINGS_H
#define IMPEL_VM_STRINGS_H

#include "vm/vm.h"

/* With no `bytes`, the caller fills in the text. */
vm_stop imp_make_string(vm *self, const char *bytes, size_t length, cell *out);

/* A String may be put together in the run's `message`, and then taken from there. */
void imp_write_text(vm *self, value_kind kind, bool is_char, cell value);
vm_stop imp_take_text(vm *self, cell *out);

vm_stop imp_to_string(vm *self, value_kind kind, cell value, cell *out);
vm_stop imp_char_to_string(vm *self, uint32_t code, cell *out);
vm_stop imp_concatenate(vm *self, const cell *parts, uint32_t count, cell *out);

/* Adds to the unfinished line. */
vm_stop imp_print(vm *self, const string *printed);

#endif
