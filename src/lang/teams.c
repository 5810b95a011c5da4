#include "lang/teams.h"

#include <stdlib.h>

static int compare_roles(const void *a, const void *b)
{
    return strcmp((*(const token *const *)a)->text, (*(const token *const *)b)->text);
}

void imp_check_team(checker *c, const behavior_node *node, behavior_def *out)
{
    size_t size = node->team.count;
    if (size == 0) {
        if (!imp_in_doubt(c->log, "teammembers")) {
            imp_error(c->log, node->where, "joint behavior '%s' needs 'teammembers'",
                      node->name->text);
        }
        return;
    }
    const token **roles = KEEP(c->scratch, &node->team);
    qsort((void *)roles, size, sizeof *roles, compare_roles);
    uint32_t *team = ARENA_ARRAY(c->memory, uint32_t, size);
    for (size_t i = 0; i < size; i++) {
        const char *memory = imp_format(c->scratch, "%sMemory", roles[i]->text);
        team[i] = imp_pool_index(&c->memory_names, string_of(memory));
    }
    out->team = team;
    out->team_size = (uint32_t)size;
}

unsigned imp_check_mode(checker *c, const step_node *node)
{
    if (!node->is_joint) {
        if (node->mode) {
            imp_error(c->log, node->mode->where, "only a joint goal can be '%s'", node->mode->text);
        }
        return 0;
    }
    const token *mode = node->mode ? node->mode : c->entity->node->mode;
    return mode && token_is(mode, "team_needed_for_success") ? NEEDS_TEAM : 0;
}

unsigned imp_check_team_effect(checker *c, const step_node *node, const behavior_node *parent)
{
    if (!node->team_effect_only) {
        return 0;
    }
    if (!parent->is_joint) {
        imp_error(c->log, node->team_effect_only->where,
                  "only a step directly in a joint behavior can be 'team_effect_only'");
    }
    return parent->kind == SEQUENTIAL ? 0 : TEAM_EFFECT_ONLY | EFFECT_ONLY;
}

static bool has_role(const token_list *team, const char *name)
{
    for (size_t i = 0; i < team->count; i++) {
        if (token_is(team->items[i], name)) {
            return true;
        }
    }
    return false;
}

/* "Guard2" and "GuardB" are roles for guards. */
static bool is_variant(const char *role, const char *entity)
{
    size_t length = strlen(entity);
    return strncmp(role, entity, length) == 0 && !(role[length] >= 'a' && role[length] <= 'z');
}

static void warn_of_team(checker *c, const program_node *tree, const token_list *team)
{
    for (size_t i = 0; i < team->count && !imp_enough_warnings(c->log); i++) {
        const token *role = team->items[i];
        guess spelling = {.written = role->text};
        bool is_meant = false;
        for (size_t j = 0; j < tree->entities.count && !is_meant; j++) {
            const char *entity = tree->entities.items[j]->name->text;
            is_meant = is_variant(role->text, entity);
            imp_guess_name(&spelling, entity);
        }
        if (!is_meant && spelling.nearest && !has_role(team, spelling.nearest)) {
            imp_warning(c->log, role->where,
                        "no entity is named '%s', so a group must fill this role%s", role->text,
                        imp_did_you_mean(c->scratch, &spelling));
        }
    }
}

void imp_warn_of_roles(checker *c, const program_node *tree)
{
    for (size_t i = 0; i < tree->entities.count; i++) {
        const entity_node *entity = tree->entities.items[i];
        for (size_t j = 0; j < entity->behaviors.count; j++) {
            warn_of_team(c, tree, &entity->behaviors.items[j]->team);
        }
    }
}
