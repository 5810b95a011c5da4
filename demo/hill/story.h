/* Who is in which state and why, and what the officers said: all as the game is told it. */
#ifndef HILL_STORY_H
#define HILL_STORY_H

#include "hill/battle.h"

/* The sergeants come first, in the order of their squads. */
enum { CAPTAIN = SQUAD_COUNT, OFFICER_COUNT, STATES_KEPT = 5, LINES_KEPT = 6, LINE_SIZE = 80 };
extern const char *const officer_names[OFFICER_COUNT];

/* The states of a soldier's chart. */
typedef enum duty {
    WAITING,
    ADVANCING,
    SEEKING,
    FIRING,
    CHARGING,
    RETREATING,
    GUARDING,
    OTHER_DUTY, /* of an edited agent */
    FALLEN,
    DUTY_COUNT
} duty;
extern const char *const duty_names[DUTY_COUNT];

typedef struct career {
    const char *states[STATES_KEPT]; /* the latest first; NULL before the first */
    char cause[LINE_SIZE];           /* of the latest: "on attacked", or nothing */
} career;

typedef struct radio_line {
    int speaker;
    char text[LINE_SIZE];
} radio_line;

typedef struct story {
    bool prints;
    career officers[OFFICER_COUNT];
    radio_line radio[LINES_KEPT]; /* the oldest first */
    int line_count;
    int tally[SQUAD_COUNT][DUTY_COUNT];
    uint64_t last_shot; /* the tick in which a soldier last fired */
} story;

duty duty_named(const char *state);

/* `event` may be NULL. */
void story_enter(story *self, uint64_t tick, int officer, const char *state, const char *event);
void story_say(story *self, uint64_t tick, int officer, const char *text);

void story_summarize(const story *self, const battle *fight);

#endif
