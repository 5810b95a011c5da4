/* What the window says of edits, saves and loads. */
#ifndef CHASER_NEWS_H
#define CHASER_NEWS_H

#include "kit/shell.h"

typedef struct news {
    char line[160];
    color ink;
    int frames_left; /* of the line */
    const char *verdict;
    char errors[2048]; /* of the agent's file, until they are mended */
} news;

/* Shows a line for a while. A headless game prints it. */
void news_tell(news *self, const shell *host, color ink, const char *what, const char *detail);

/* Shows them until the next reload. */
void news_keep_errors(news *self, const shell *host, const char *verdict, const char *errors);

void news_hear_reload(news *self, const shell *host, const impel_reload_report *report);

/* Also lets a frame pass. */
void news_draw(news *self, const screen *picture, const canvas *field);

#endif
