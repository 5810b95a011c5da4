/* The whole picture: the score, the field, the panel and the keys. */
#ifndef CHASER_DRAW_H
#define CHASER_DRAW_H

#include "chaser/game.h"
#include "chaser/news.h"
#include "kit/panel.h"
#include "kit/shell.h"

typedef struct view {
    const shell *host;
    panel inspector;
    news latest;
    bool is_rewinding;
    int selected; /* the chaser in the panel */
} view;

void view_draw(view *self, const game *play);

#endif
