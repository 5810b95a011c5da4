#include "chart/matching.h"

static const chart_topic *topic_of_type(const chart_def *def, const wme_type *type,
                                        topic_line *room)
{
    const chart_topic *narrowest = topic_for(def, type->name, (uint32_t)strlen(type->name));
    for (uint32_t i = 0; i < type->depth; i++) {
        const char *name = type->lineage[i]->name;
        const chart_topic *inherited = topic_named(def, name, (uint32_t)strlen(name));
        if (inherited && narrowest) {
            room->copies[i] = *inherited;
            room->copies[i].broader = narrowest;
            room->copies[i].sources = NULL;
            topic_cover(&room->copies[i], narrowest);
            narrowest = &room->copies[i];
        } else if (inherited) {
            narrowest = inherited;
        }
    }
    return narrowest;
}

const chart_topic *imp_topic_of(const chart_def *def, const queued_event *event, topic_line *room)
{
    return event->declared ? topic_of_type(def, event->declared->type, room)
                           : topic_for(def, event->name->bytes, event->name->length);
}

bool imp_filter_matches(const event_filter *filter, const image *linked,
                        const queued_event *offered)
{
    if (filter->type != NO_INDEX) {
        const wme_type *wanted = linked->types[filter->type];
        return offered->declared ? type_is(offered->declared->type, wanted)
                                 : wanted->fields.slot_count == 0 &&
                                       strcmp(wanted->name, offered->name->bytes) == 0;
    }
    const char *name = event_name(offered);
    return filter->length == 0 || (strncmp(name, filter->name, filter->length) == 0 &&
                                   (name[filter->length] == '\0' || name[filter->length] == '.'));
}

bool imp_is_for(const transition_spec *waiting, const image *linked, const queued_event *offered)
{
    if (!offered->declared && waiting->event_count == 1 && waiting->events->type == NO_INDEX) {
        return true; /* the topic was that of its one descriptor */
    }
    for (uint32_t i = 0; i < waiting->event_count; i++) {
        if (imp_filter_matches(&waiting->events[i], linked, offered)) {
            return true;
        }
    }
    return false;
}
