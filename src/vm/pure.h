/* A shortcut for the short routines that are most of all runs: arguments, durations, screens and
 * glances. They cannot fault and need no trials, so they need no machine. */
#ifndef IMPEL_VM_PURE_H
#define IMPEL_VM_PURE_H

#include "program/screen.h"
#include "vm/search.h"

/* Runs on the registers `r` from the instruction `next` on, and gives the routine's result. */
bool imp_evaluate(const routine *pure, const instruction *next, cell *r, const mind *thinker,
                  variables *locals);

/* For a routine that `is_pure`. Most only list numbers and variables. */
static inline void evaluate_pure(const routine *code, cell *r, const mind *thinker,
                                 variables *locals)
{
    const instruction *next = code->code;
    for (; next->op == OP_INTEGER || next->op == OP_GET_LOCAL; next++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): code names only what exists. */
        r[next->a] = next->op == OP_GET_LOCAL ? locals->cells[next->b] : wide_integer(*next);
    }
    if (next->op != OP_RETURN) {
        (void)imp_evaluate(code, next, r, thinker, locals);
    }
}

/* False if the screen does not apply. */
static inline bool evaluate_screen(const screen *self, cell *r, mind *thinker)
{
    const image *linked = thinker->image;
    const instruction *next = self->routine.code;
    for (const pattern *sought = self->routine.patterns; next->op == OP_SOLE; sought++, next++) {
        memory *searched = &thinker->memory;
        if (sought->memory != OWN_MEMORY) {
            searched = memory_meant_to(searched, linked->memories[sought->memory]);
        }
        const bucket *found = find_bucket(searched, linked->types[sought->type]);
        if (!found || found->count != 1) {
            return false;
        }
        r[next->a] = ref_cell(found->oldest);
    }
    return imp_evaluate(&self->routine, next, r, thinker, NULL);
}

/* The bucket that a test which `is_glance` looks at, or NULL if that has too much for a glance. */
static inline bucket *bucket_to_glance_at(store *shared, const routine *test, mind *thinker)
{
    bucket *seen = bucket_of(shared, &thinker->memory, thinker->image->types[test->patterns->type]);
    return seen->count < LEAST_INDEXED ? seen : NULL;
}

/* Whether the test holds. It has then read the bucket's members, and its pattern's fields. */
static inline bool glance_at(const bucket *seen, const routine *test, cell *r, const mind *thinker,
                             variables *locals)
{
    const instruction *first = test->code;
    bool has_any = begin_scan(&r[first->a], seen);
    return imp_evaluate(test, first + (has_any ? 1 : first->c), r, thinker, locals);
}

#endif
