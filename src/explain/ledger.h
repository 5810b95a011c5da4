/* The accounts of a profile: one for each behavior, routine, state and transition that has run. It
 * copies what it says about them, so that it outlasts their programs. */
#ifndef IMPEL_EXPLAIN_LEDGER_H
#define IMPEL_EXPLAIN_LEDGER_H

#include "chart/chart.h"
#include "plan/tree.h"

#include <impel/profile.h>

typedef struct account {
    const char *name; /* all that identifies it, in any edition of its program */
    impel_cost cost;  /* without its parts' counts, its `work` or its `owner` */
    const struct account *owner;
    size_t index;
} account;

/* It cannot be moved once it is initialised. */
typedef struct ledger {
    arena storage;
    VEC(account *) accounts; /* each after its owner */
    table by_name;
    table by_code; /* by the address of what each stands for */
    text scratch;
    account spare; /* is given out once memory has run out */
    bool failed;
} ledger;

void imp_ledger_init(ledger *self, const impel_allocator *allocator);
void imp_ledger_free(ledger *self);

/* Must be called when a program that has run is freed, as another may come to lie in its place. */
void imp_ledger_forget_code(ledger *self);

/* These find an account, or open it. The first takes a named behavior, and the second a run that
 * has been prepared for a step, or for none. */
impel_cost *imp_behavior_account(ledger *self, const agent *runner, const behavior_def *def);
impel_cost *imp_run_account(ledger *self, const agent *runner, const step *at, const vm *machine);
impel_cost *imp_poll_account(ledger *self, const agent *runner, const step *goal);
impel_cost *imp_chart_account(ledger *self, const agent *runner, const step *goal,
                              const chart_news *news);

#endif
