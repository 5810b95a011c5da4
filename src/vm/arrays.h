/* The interpreter's arrays, Lists and Objects. Each function works on the registers from `args` on,
 * as its instruction or its builtin says, or stops the run. */
#ifndef IMPEL_VM_ARRAYS_H
#define IMPEL_VM_ARRAYS_H

#include "memory/array.h"
#include "vm/builtins.h"

vm_stop imp_make_arrays(vm *self, const class_def *def, uint32_t length_count, cell *args);

/* An array of one dimension, a List or a box. `class` is not of a struct. */
vm_stop imp_make_array(vm *self, object_class class, int64_t length, cell *out);

vm_stop imp_reject_index(vm *self, int64_t index, uint32_t length);
vm_stop imp_read_element(vm *self, const cell *args, uint32_t part, cell *out);
vm_stop imp_write_element(vm *self, const cell *args, uint32_t part, cell value);

vm_stop imp_box(vm *self, const class_def *def, cell *args);
vm_stop imp_cast_object(vm *self, const class_def *def, cell *args);
bool imp_is_of_class(const vm *self, const class_def *def, const object *tested);

builtin_function imp_array_length, imp_array_resize, imp_array_move, imp_array_to_string,
    imp_join_chars, imp_list_to_array, imp_list_index_of, imp_list_shuffle;

#endif
