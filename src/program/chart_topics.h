/* Finding a chart's topics by name. */
#ifndef IMPEL_PROGRAM_CHART_TOPICS_H
#define IMPEL_PROGRAM_CHART_TOPICS_H

#include "base/words.h"
#include "program/chart.h"

static inline bool is_same_topic(const void *item, const void *key)
{
    const chart_topic *known = item;
    const chart_topic *sought = key;
    return known->length == sought->length && same_words(known->name, sought->name, known->length);
}

/* The one of just that name, or NULL. */
static inline chart_topic *topic_named(const chart_def *def, const char *name, uint32_t length)
{
    chart_topic sought = {.name = name, .length = length};
    return table_find(&def->topics, hash_words(name, length), is_same_topic, &sought);
}

/* The narrowest that is broader than the name, or NULL. */
const chart_topic *imp_topic_above(const chart_def *def, const char *name, uint32_t length);

/* The narrowest that the name falls under, or NULL. */
static inline const chart_topic *topic_for(const chart_def *def, const char *name, uint32_t length)
{
    const chart_topic *exact = topic_named(def, name, length);
    return exact ? exact : imp_topic_above(def, name, length);
}

/* Has the cues and the seats of `self` cover those of `other`. */
static inline void topic_cover(chart_topic *self, const chart_topic *other)
{
    self->cues |= other->cues;
    self->seat = other->seat < self->seat ? other->seat : self->seat;
    self->seat_end = other->seat_end > self->seat_end ? other->seat_end : self->seat_end;
}

#endif
