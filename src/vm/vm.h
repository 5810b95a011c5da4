/* The bytecode interpreter. It knows variables and memories, and nothing of the tree: for anything
 * else it stops with a request, and its caller resumes it. */
#ifndef IMPEL_VM_VM_H
#define IMPEL_VM_VM_H

#include "base/limits.h"
#include "memory/group.h"
#include "vm/image.h"
#include "vm/variables.h"

/* The part of an agent that its code can reach. */
typedef struct mind {
    memory memory;
    const image *image;
    variables *globals;
    uint64_t random;
    size_t tree_bytes; /* what counts towards LIMIT_TREE_BYTES */
} mind;

typedef enum vm_stop {
    VM_FALSE,   /* the routine returned; for a test, with this result */
    VM_TRUE,    /* likewise */
    VM_FAULT,   /* `message` says what went wrong; it cannot be resumed */
    VM_LIMIT,   /* likewise */
    VM_RUNNING, /* no stop: what the interpreter's helpers return to let it go on */
    VM_PRINT,   /* `line` is complete: take it and clear it */
    VM_SEND,    /* `event` is for `receiver`, or for all others if that is zero */
    VM_REQUEST  /* `request` is to be served, on `arguments`, which its result replaces */
} vm_stop;

/* What a test first overwrote. */
typedef struct trial_write {
    variables *owner; /* NULL for the state of a Random */
    uint32_t slot;
    uint64_t *bits;
    cell before;
} trial_write;

/* Follows a test instruction by instruction, at no cost to other runs: the interpreter is given
 * PROBE instructions in place of the real ones. The test's writes to variables and its draws from
 * Randoms are undone, and it prints nothing. The functions that it calls are not followed. */
typedef struct probe {
    const instruction *code; /* as many of OP_PROBE as the routine is long */
    void (*before)(struct probe *self, uint32_t index);
    /* Then the run is an ordinary one in every way, and is followed into functions too, so `code`
     * must be as long as any routine. */
    bool only_counts;
} probe;

/* What becomes of what a test binds. */
enum keeping { KEEPS_ALWAYS, KEEPS_IF_TRUE, KEEPS_NEVER };

typedef VEC(cell) register_file;

typedef struct vm {
    store *store;
    register_file registers;
    struct caller *caller; /* NULL but within a procedure: see calls.h */

    /* The run. */
    mind *mind;
    variables *locals;
    watcher *reader; /* is given a watch on all that the run reads; may be NULL */
    /* While it tries a WME for a memo, the `reader` is that attempt's and its own is the `asker`.
     */
    struct attempt *attempt;
    watcher *asker;
    probe *probe; /* NULL but for the length of a probed run */
    const routine *routine;
    int64_t fuel; /* instructions left */
    size_t allocated_before;
    uint64_t serial_before;
    VEC(trial_write) trials;
    uint64_t bound_locals; /* a bit for each of the first 64 that is among those */
    uint32_t next;         /* the instruction to go on from */
    bool is_test;
    bool ends_if_true;    /* a result of true is final, so that the reader needs no watches then */
    bool has_sole_access; /* as its routine says, so that its locals need no trials or watches */
    uint8_t keeping;

    /* What it changed. */
    bool has_written;             /* anything at all, so that it may have woken a watcher */
    bool changed_shared;          /* a memory, a WME in one, or an entity variable */
    uint32_t first_changed_local; /* the lowest slot, or NO_INDEX */

    /* What it stopped for. */
    text message;
    text line;
    wme *event;
    uint64_t receiver;
    request_kind request;
    cell *arguments;
} vm;

static inline bool is_rehearsing(const vm *self)
{
    return self->probe && !self->probe->only_counts;
}

/* Has the run's reader, if any, woken by those changes. */
static inline void note_read(vm *self, list *watches, watch_mask mask)
{
    if (self->reader) {
        imp_watch(self->store, self->reader, watches, mask);
    }
}

/* A condition whose result can change by itself is tested again each tick. */
static inline void depend_on_time(vm *self)
{
    note_read(self, &self->store->clock, WATCH_ALL);
}

void imp_vm_init(vm *self, store *shared);

/* Prepares a run. Its inputs are the registers as they are. */
static inline void vm_begin(vm *self, mind *thinker, const routine *code, variables *locals)
{
    self->mind = thinker;
    self->locals = locals;
    self->reader = NULL;
    self->is_test = false;
    self->ends_if_true = false;
    self->has_sole_access = false;
    self->keeping = KEEPS_ALWAYS;
    self->routine = code;
    self->next = 0;
    self->fuel = LIMIT_INSTRUCTIONS;
    self->allocated_before = self->store->allocated;
    self->serial_before = self->store->wme_serial;
    self->has_written = false;
    self->changed_shared = false;
    self->first_changed_local = NO_INDEX;
}

/* Runs until the next stop. */
vm_stop imp_vm_run(vm *self);

/* Ends a run that has stopped with a request which could not be served. */
void imp_vm_abandon(vm *self);

/* Moves a stopped run into `aside`, so that others can be made before it is taken back. */
void imp_vm_set_aside(vm *self, vm *aside);
void imp_vm_take_back(vm *self, const vm *aside);

/* Of the instruction that it stopped at. */
location imp_vm_location(const vm *self);

/* Ends the run: sets the message, with a line for each call under way, and returns `stop`, which is
 * VM_FAULT or VM_LIMIT. */
vm_stop imp_vm_fail(vm *self, vm_stop stop, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
