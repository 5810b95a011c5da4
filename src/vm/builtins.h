/* The builtins that the interpreter serves itself. */
#ifndef IMPEL_VM_BUILTINS_H
#define IMPEL_VM_BUILTINS_H

#include "vm/vm.h"

/* Its result replaces its first argument. */
typedef vm_stop builtin_function(vm *self, cell *args);

static inline vm_stop give(cell *args, cell result)
{
    args[0] = result;
    return VM_RUNNING;
}

vm_stop imp_call_builtin(vm *self, builtin called, cell *args);

#endif
