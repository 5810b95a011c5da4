/* The words of the format. Each topic is a file that both reads and runs its own. */
#ifndef IMPEL_SCENARIO_VERBS_H
#define IMPEL_SCENARIO_VERBS_H

#include "scenario/reader.h"
#include "scenario/stage.h"

typedef enum verb_effect {
    ARRANGES, /* how later lines run */
    CHANGES,  /* the world, which the agents see in the next tick */
    ADVANCES,
    CLAIMS
} verb_effect;

typedef struct verb {
    const char *name;
    verb_effect effect;
    void (*read)(reader *self, order *line);     /* what follows the verb */
    bool (*run)(stage *self, const order *line); /* false ends the test */
} verb;

/* What follows `expect` or `forbid`. Reading it sets the order's `matches` or `holds`. */
typedef struct subject {
    const char *name;
    void (*read)(reader *self, order *line);
} subject;

/* Each list ends with a zeroed item. */
typedef struct topic {
    const verb *verbs;
    const subject *subjects;
} topic;

extern const topic imp_ability_topic, imp_act_topic, imp_agent_topic, imp_claim_topic,
    imp_clock_topic, imp_event_topic, imp_function_topic, imp_goal_topic, imp_group_topic,
    imp_patch_topic, imp_state_topic, imp_wme_topic;

/* A `matches` for any subject that is only a name or a message. */
bool imp_has_words(const stage *self, const order *line, const occurrence *message);

/* These give NULL for an unknown word, having tried each known one on the guess. */
const verb *imp_find_verb(guess *word);
const subject *imp_find_subject(guess *word);

/* "act, abort, ..." */
const char *imp_subject_names(arena *memory);

#endif
