#include "scenario/verbs.h"

static const topic *const topics[] = {&imp_act_topic,   &imp_agent_topic,    &imp_clock_topic,
                                      &imp_goal_topic,  &imp_wme_topic,      &imp_state_topic,
                                      &imp_event_topic, &imp_ability_topic,  &imp_patch_topic,
                                      &imp_group_topic, &imp_function_topic, &imp_claim_topic};

const verb *imp_find_verb(guess *word)
{
    for (size_t i = 0; i < COUNT_OF(topics); i++) {
        for (const verb *each = topics[i]->verbs; each->name; each++) {
            if (is_meant(word, each->name)) {
                return each;
            }
        }
    }
    return NULL;
}

const subject *imp_find_subject(guess *word)
{
    for (size_t i = 0; i < COUNT_OF(topics); i++) {
        for (const subject *each = topics[i]->subjects; each->name; each++) {
            if (is_meant(word, each->name)) {
                return each;
            }
        }
    }
    return NULL;
}

const char *imp_subject_names(arena *memory)
{
    text names = {.allocator = &memory->allocator};
    for (size_t i = 0; i < COUNT_OF(topics); i++) {
        for (const subject *each = topics[i]->subjects; each->name; each++) {
            imp_text_printf(&names, "%s%s", names.bytes.count ? ", " : "", each->name);
        }
    }
    return imp_text_string(&names);
}
