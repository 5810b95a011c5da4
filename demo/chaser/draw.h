/* The whole picture: the score, the field, the panel and the keys. */
#ifndef CHASER_DRAW_H
#define CHASER_DRAW_H

#include "chaser/game.h"
#include "kit/panel.h"

enum { SCREEN_WIDTH = 1232, SCREEN_HEIGHT = 704 };

typedef struct view {
    canvas screen;
    font body_text, large_text;
    panel inspector;
    int selected; /* the chaser in the panel */
    bool paused, slow;
    bool is_replay, has_ended;
} view;

/* False if memory ran out; the view must be destroyed even then. */
bool view_create(view *self);
void view_destroy(view *self);

void view_draw(const view *self, const game *play);

#endif
