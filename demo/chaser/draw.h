/* The whole picture: the score, the field, the panel and the keys. */
#ifndef CHASER_DRAW_H
#define CHASER_DRAW_H

#include "chaser/game.h"
#include "kit/panel.h"
#include "kit/shell.h"

typedef struct view {
    const shell *host;
    panel inspector;
    int selected; /* the chaser in the panel */
} view;

void view_draw(const view *self, const game *play);

#endif
