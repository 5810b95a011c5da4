#include "charts.h"

#include <string.h>

void load_chart(game *g, const char *members, const char *body)
{
    text source = {0};
    append(&source, "%s fsm behavior Machine() { %s } initial_tree { subgoal Machine(); }", members,
           body);
    load_agent(g, source.chars);
}

void start_chart(game *g, const char *members, const char *body)
{
    load_chart(g, members, body);
    spawn(g, "Agent", NULL);
    tick(g);
}

void log_state(const impel_state_change *change, void *user)
{
    text entry = {0};
    append(&entry, "%c%s", change->entered ? '+' : '-', change->state);
    if (change->entered && change->event) {
        append(&entry, " on %s", change->event);
        for (size_t i = 0; i < change->value_count; i++) {
            append(&entry, "%s", i > 0 ? ", " : "(");
            append_value(&entry, &change->values[i]);
        }
        append(&entry, "%s", change->value_count > 0 ? ")" : "");
    }
    if (change->entered && change->text) {
        append(&entry, " %s", change->text);
    }
    note(user, change->agent_user, entry.chars);
}

const char *states_text(game *g, impel_agent_id agent)
{
    impel_state_list states = {0};
    expect_ok(g, impel_agent_states(g->world, agent, &states));
    clear(&g->answer);
    for (size_t i = 0; i < states.count; i++) {
        append(&g->answer, "%s%s", i > 0 ? " " : "", states.items[i]->name);
    }
    return g->answer.chars;
}

const char *abilities_text(game *g)
{
    impel_ability_list abilities = {0};
    expect_ok(g, impel_agent_abilities(g->world, g->agent, &abilities));
    clear(&g->answer);
    for (size_t i = 0; i < abilities.count; i++) {
        const impel_ability *each = abilities.items[i];
        assert_int_equal(each->is_enabled, each->reason == NULL);
        append(&g->answer, "%s%s%s%s", i > 0 ? " " : "", each->is_enabled ? "" : "-", each->name,
               each->is_running ? "*" : "");
    }
    return g->answer.chars;
}

impel_status invoke(game *g, const char *ability)
{
    return impel_ability_invoke(
        g->world, g->agent,
        OPTIONS(impel_goal_desc, .name = ability, .on_end = log_goal_end, .user = g), NULL);
}

impel_status patch_agent(game *g, const char *source, impel_patch_id *out)
{
    return impel_patch_apply(
        g->world, OPTIONS(impel_patch_desc, .agent = g->agent, .source.text = source), out);
}

impel_status patch_entity(game *g, const char *source, impel_patch_id *out)
{
    return impel_patch_apply(
        g->world, OPTIONS(impel_patch_desc, .entity = "Agent", .source.text = source), out);
}

impel_group_id create_group(game *g, const char *name)
{
    impel_group_id group = {0};
    expect_ok(g, impel_group_create(g->world, name, &group));
    return group;
}

impel_agent_id enlist(game *g, impel_group_id group, char *role)
{
    impel_agent_desc desc = {.size = sizeof desc, .entity = "Agent", .group = group, .role = role};
    desc.user = role;
    expect_ok(g, impel_spawn(g->world, &desc, &g->agent));
    return g->agent;
}

static bool open_listed(const char *path, const char **bytes, size_t *size, void *user)
{
    for (const impel_source *file = user; file->path; file++) {
        if (strcmp(file->path, path) == 0) {
            *bytes = file->text;
            *size = file->length ? file->length : strlen(file->text);
            return true;
        }
    }
    return false;
}

void restart_with_files(game *g, const impel_source *files)
{
    restart(g, (impel_world_desc){.files = {.open = open_listed, .user = (void *)files}});
}

uint32_t draw_below(uint64_t *state, uint32_t limit)
{
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(*state >> 33) % limit;
}
