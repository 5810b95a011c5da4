/* What the agents of one world share as they think. */
#ifndef IMPEL_PLAN_PLANNER_H
#define IMPEL_PLAN_PLANNER_H

#include "frame/output.h"
#include "plan/mirror_kit.h"
#include "plan/muster.h"
#include "plan/roster.h"
#include "plan/schedule.h"
#include "vm/vm.h"

/* How the game's functions are called. It is the one way out of a tick. */
typedef struct function_host {
    /* The record has the arguments. This appends to `result` either the
     * result, or, returning false, a text with the reason. */
    bool (*call)(void *user, const program *caller, const out_call *call, frame *result);
    /* Optional, for explanations: gives the result that such a call has in this tick, with no
     * effect. False if that is not known. */
    bool (*recall)(void *user, const program *caller, const out_call *call, frame *result);
    void *user;
} function_host;

typedef struct planner {
    store store;
    vm vm;
    frame *output;
    uint32_t tick;        /* counts the ticks that took time; only ever compared for equality */
    uint64_t serial;      /* gives steps and checks their age */
    uint64_t tick_number; /* as the game counts; for observers */
    struct observer *observers;
    function_host functions;
    roster roster;
    schedule schedule;
    timers deadlines; /* of checks */
    slots acts;       /* the steps of running acts */
    table errands;    /* steps: see errands.h */
    /* While a goal chooses: its arguments, and the variables of the best behavior so far. */
    VEC(cell) arguments, bindings;
    VEC(struct step *) rivals; /* of the step whose conflicts are being settled */
    text message;
    text refusal;       /* of an ability */
    frame call, result; /* of a function */
    list unsettled;     /* teams */
    muster muster;      /* the latest in which a subordinate was asked for by number */
    /* mirrors.c and meta.c */
    mirror_kit kit;
    table mirrored;        /* annexes, by the serials of their WMEs */
    struct step *meta_act; /* the mental act that is running, until it leaves the tree */
    wme *meta_mirror;      /* its WME, while it may change trees */
} planner;

/* The planner points into itself, so it cannot be moved afterwards. */
void imp_planner_init(planner *self, const impel_allocator *allocator);

/* The same, for one that is zeroed but for its pool. */
void imp_planner_attach(planner *self);

/* Makes room for a program's registers. */
void imp_planner_reserve(planner *self, uint32_t register_count);

/* Ends the output record that is being written. */
static inline void end_output(planner *self)
{
    if (!frame_end(self->output)) {
        longjmp(*self->store.pool.on_failure, 1);
    }
}

#endif
