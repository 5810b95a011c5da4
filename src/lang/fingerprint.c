#include "lang/fingerprint.h"

#include "lang/scxml.h"

/* The finalizer of SplitMix64. */
uint64_t imp_mix_number(uint64_t fingerprint, uint64_t number)
{
    uint64_t mixed = (fingerprint ^ number) + UINT64_C(0x9E3779B97F4A7C15);
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94D049BB133111EB);
    return mixed ^ mixed >> 31;
}

static uint64_t mix_bytes(uint64_t fingerprint, const char *bytes, size_t length)
{
    fingerprint = imp_mix_number(fingerprint, length);
    for (size_t i = 0; i < length; i++) {
        fingerprint = imp_mix_number(fingerprint, (unsigned char)bytes[i]);
    }
    return fingerprint;
}

static uint64_t mix_name(uint64_t fingerprint, const char *name)
{
    return mix_bytes(fingerprint, name, strlen(name));
}

/* The blanks between them do not count. NULL has none. */
static uint64_t mix_words(uint64_t fingerprint, const char *words)
{
    while (words && *(words += strspn(words, XML_BLANKS))) {
        size_t length = strcspn(words, XML_BLANKS);
        fingerprint = mix_bytes(fingerprint, words, length);
        words += length;
    }
    return fingerprint;
}

uint64_t imp_mix_tokens(uint64_t fingerprint, const token *first, const token *last)
{
    for (const token *at = first; at && at->kind != TOKEN_END; at = at == last ? NULL : at->next) {
        fingerprint = mix_name(fingerprint, at->text);
    }
    return fingerprint;
}

static uint64_t mix_xml_name(uint64_t fingerprint, xml_name name)
{
    return mix_name(mix_name(fingerprint, name.space), name.local);
}

/* What <impel:declare> holds is not part of the chart. It goes no deeper than LIMIT_NESTING. */
static uint64_t mix_xml(uint64_t fingerprint, const xml_node *node)
{
    if (!node->name.local) {
        return mix_words(fingerprint, node->text.bytes);
    }
    if (same_name(node->name.space, IMPEL_NAMESPACE) && same_name(node->name.local, "declare")) {
        return fingerprint;
    }
    uint64_t attributes = 0; /* in any order */
    for (uint32_t i = 0; i < node->attribute_count; i++) {
        attributes +=
            mix_words(mix_xml_name(0, node->attributes[i].name), node->attributes[i].value.bytes);
    }
    fingerprint = imp_mix_number(mix_xml_name(fingerprint, node->name), attributes);
    for (const xml_node *child = node->first_child; child; child = child->next) {
        fingerprint = mix_xml(fingerprint, child);
    }
    return imp_mix_number(fingerprint, 0);
}

/* An inline chart is part of another's XML. */
static uint64_t mix_charts(uint64_t fingerprint, const scxml_source *source)
{
    for (size_t i = 0; source && i < source->units.count; i++) {
        const scxml_unit *unit = source->units.items[i];
        fingerprint = unit->root->parent ? fingerprint : mix_xml(fingerprint, unit->root);
        for (size_t j = 0; unit->read && j < unit->read->files.count; j++) {
            fingerprint = mix_words(fingerprint, unit->read->files.items[j]->bytes);
        }
    }
    return fingerprint;
}

/* Adds how many of the same have been seen. Never zero. */
static uint64_t distinguish(checker *c, table *seen, uint64_t fingerprint)
{
    uint64_t *count = imp_table_find(seen, fingerprint, NULL, NULL);
    if (!count) {
        count = ARENA_NEW(c->scratch, uint64_t);
        (void)imp_table_add(seen, &c->scratch->allocator, fingerprint, count);
    }
    fingerprint = imp_mix_number(fingerprint, (*count)++);
    return fingerprint ? fingerprint : 1;
}

static spawn_site *site_at(const checker *c, uint32_t index)
{
    return (spawn_site *)&c->program->spawn_sites[index];
}

void imp_note_spawn_site(checker *c, step_def *goal, const step_node *node)
{
    program *target = c->program;
    goal->fingerprint = imp_mix_tokens(0, node->first, node->last);
    EXTEND(c->memory, target->spawn_sites, target->spawn_site_count, &(spawn_site){.goal = goal},
           1);
}

void imp_scope_spawn_sites(checker *c, uint32_t first, const shape *scope, uint64_t owner)
{
    for (uint32_t i = first; i < c->program->spawn_site_count; i++) {
        spawn_site *site = site_at(c, i);
        step_def *goal = (step_def *)site->goal;
        if (!site->scope) {
            site->scope = scope;
            goal->fingerprint = imp_mix_number(goal->fingerprint, owner);
        }
    }
}

uint64_t imp_signature_fingerprint(const behavior_def *def)
{
    return mix_name(0, def->signature);
}

static void fingerprint_behavior(checker *c, table *seen, const char *entity,
                                 const behavior_node *node, const behavior_def *def)
{
    if (node && !node->is_skipped) {
        uint64_t own =
            imp_mix_tokens(mix_name(mix_name(0, entity), def->name), node->first, node->last);
        ((behavior_def *)def)->fingerprint =
            distinguish(c, seen, mix_charts(own, node->chart ? node->chart->scxml : NULL));
    }
}

void imp_fingerprint_entity(checker *c, const entity_node *node, entity_def *entity, uint32_t index,
                            uint32_t first_site)
{
    table seen = {0};
    fingerprint_behavior(c, &seen, entity->name, node->initial_tree, entity->root);
    for (uint32_t i = 0; i < entity->behavior_count; i++) {
        fingerprint_behavior(c, &seen, entity->name, node->behaviors.items[i],
                             &entity->behaviors[i]);
    }
    for (uint32_t i = first_site; i < c->program->spawn_site_count; i++) {
        step_def *goal = (step_def *)site_at(c, i)->goal;
        goal->fingerprint = distinguish(c, &seen, goal->fingerprint);
        site_at(c, i)->entity = index;
    }
}

uint64_t imp_shape_fingerprint(const shape *variables)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < variables->slot_count; i++) {
        sum += mix_name(mix_name(0, variables->slots[i].name), variables->slots[i].type_name);
    }
    return sum;
}
