#ifndef IMPEL_VM_BUILTINS_H
#define IMPEL_VM_BUILTINS_H

#include "vm/vm.h"

/* The result replaces args[0]. */
vm_stop imp_call_builtin(vm *self, builtin called, cell *args);

#endif
