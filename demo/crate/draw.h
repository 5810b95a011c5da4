/* The whole picture: the yard, and the trees of the two porters of one lane. */
#ifndef CRATE_DRAW_H
#define CRATE_DRAW_H

#include "crate/crew.h"
#include "kit/panel.h"

typedef struct view {
    panel trees[PORTER_COUNT];
    int lane;          /* that the panels show */
    int calling_ticks; /* for which the player's words stay up */
} view;

void view_draw(const view *self, const crew *porters);

#endif
