#include "hill/story.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

const char *const officer_names[OFFICER_COUNT] = {"Alpha", "Bravo", "Charlie", "Captain"};

const char *const duty_names[DUTY_COUNT] = {"Waiting",  "Advancing", "Seeking",
                                            "Firing",   "Charging",  "Retreating",
                                            "Guarding", "other",     "fallen"};

duty duty_named(const char *state)
{
    duty found = WAITING;
    while (found < OTHER_DUTY && strcmp(state, duty_names[found]) != 0) {
        found++;
    }
    return found;
}

void story_enter(story *self, uint64_t tick, int officer, const char *state, const char *event)
{
    career *past = &self->officers[officer];
    memmove(past->states + 1, past->states, (STATES_KEPT - 1) * sizeof *past->states);
    past->states[0] = state;
    snprintf(past->cause, sizeof past->cause, "%s%s", event ? " on " : "", event ? event : "");
    if (self->prints) {
        printf("tick %" PRIu64 ": %s enters %s%s\n", tick, officer_names[officer], state,
               past->cause);
    }
}

void story_say(story *self, uint64_t tick, int officer, const char *text)
{
    if (self->line_count == LINES_KEPT) {
        memmove(self->radio, self->radio + 1, (LINES_KEPT - 1) * sizeof *self->radio);
        self->line_count--;
    }
    radio_line *line = &self->radio[self->line_count++];
    line->speaker = officer;
    snprintf(line->text, sizeof line->text, "%s", text);
    if (self->prints) {
        printf("tick %" PRIu64 ": %s says \"%s\"\n", tick, officer_names[officer], text);
    }
}

void story_summarize(const story *self, const battle *fight)
{
    printf("summary at tick %" PRIu64 ": the hill is %s, and %d of %d defenders live\n",
           fight->tick, fight->is_taken ? "taken" : "not taken", fight->standing_count,
           fight->defender_count);
    for (int s = 0; s < SQUAD_COUNT; s++) {
        const char *joint = ":";
        printf("  %s", officer_names[s]);
        for (int d = 0; d < DUTY_COUNT; d++) {
            if (self->tally[s][d] > 0) {
                printf("%s %d %s", joint, self->tally[s][d], duty_names[d]);
                joint = ",";
            }
        }
        putchar('\n');
    }
    printf("  soldiers found a new target %" PRIu64 " times, and last fired in tick %" PRIu64 "\n",
           fight->new_targets, self->last_shot);
}
