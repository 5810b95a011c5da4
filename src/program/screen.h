/* A shortcut for choosing a behavior: the preconditions of a goal's candidates as one routine,
 * which finds each WME once and never backtracks. It is valid while each type that they match has
 * exactly one WME, as is usual for what an agent senses about itself, and otherwise gives up at
 * once.
 *
 * It has the arguments from R[0] on. If it returns true, R[passed] has a bit for each candidate
 * of the highest specificity that passes, whose first variables begin at its `windows` entry. */
#ifndef IMPEL_PROGRAM_SCREEN_H
#define IMPEL_PROGRAM_SCREEN_H

#include "program/program.h"

/* A bit for each must fit in the operand of ADD_SMALL. */
enum { MOST_SCREENED = 15 };

typedef struct screen {
    routine routine;
    uint16_t passed;
    uint16_t windows[MOST_SCREENED];
} screen;

/* Gives a screen to each goal whose preconditions are simple enough, and can neither fault nor have
 * any effect. The program's arena must be one that jumps when memory runs out. */
void imp_add_screens(program *self);

#endif
