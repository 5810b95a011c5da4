/* The whole picture: the field, the chain of command, one agent's tree, and the radio. */
#ifndef HILL_DRAW_H
#define HILL_DRAW_H

#include "hill/army.h"
#include "kit/panel.h"

/* `selected` is the mind that the panel shows. */
void draw_battle(const army *troops, const panel *inspector, const mind *selected);

#endif
