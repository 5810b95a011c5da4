/* Meta-behaviors: mental acts that change a tree, their own agent's or another's, through its
 * mirrors. Each change takes effect before the next statement. */
#ifndef IMPEL_PLAN_META_H
#define IMPEL_PLAN_META_H

#include "plan/tree.h"

/* Runs and ends a mental act of an agent that reflects, unless it has ended itself. */
void imp_execute_meta_act(agent *self, step *chosen);

/* Serves a request from FIRST_TREE_CHANGE on. VM_RUNNING, or a fault with nothing changed. */
vm_stop imp_change_tree(agent *self, vm *machine);

#endif
