/* The examples of docs/embedding.md, and a game that runs them. */
#include "charts.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct npc {
    int32_t x, target;
    bool walking;
    impel_act_id walk;
    impel_agent_id agent;
} npc;

static void sense_body(const impel_sensing *sensing, void *user)
{
    (void)user;
    impel_report(sensing, sensing->agent_user, sizeof(npc));
}

static impel_outcome start_walk(const impel_act *act, void *user)
{
    (void)user;
    npc *self = act->agent_user;
    self->target = act->args[0].as.i;
    self->walk = act->id;
    self->walking = true;
    return IMPEL_RUNNING;
}

static impel_outcome abort_walk(const impel_act *act, void *user)
{
    (void)user;
    npc *self = act->agent_user;
    self->walking = false;
    return IMPEL_SUCCESS;
}

static bool attach(impel_world *world, const char *path, npc *guard)
{
    impel_field x = {"x", IMPEL_INT, offsetof(npc, x)};
    impel_sensor body = {
        .size = sizeof body, .name = "Body", .sense = sense_body, .fields = &x, .field_count = 1};
    impel_actuator legs = {
        .size = sizeof legs, .name = "Legs", .start = start_walk, .abort = abort_walk};
    impel_named_value post = {"post", impel_int(guard->x)};
    impel_agent_desc desc = {
        .size = sizeof desc, .user = guard, .variables = &post, .variable_count = 1};

    if (impel_bind_sensor(world, &body) != IMPEL_OK ||
        impel_bind_actuator(world, &legs) != IMPEL_OK || impel_load_file(world, path) != IMPEL_OK ||
        impel_spawn(world, &desc, &guard->agent) != IMPEL_OK) {
        fprintf(stderr, "%s\n", impel_last_error(world));
        return false;
    }
    return true;
}

static impel_status update(impel_world *world, npc *guard)
{
    if (guard->walking && guard->x != guard->target) {
        guard->x += guard->x < guard->target ? 1 : -1;
    } else if (guard->walking) {
        guard->walking = false;
        impel_act_finish(world, guard->walk, IMPEL_SUCCESS, NULL);
    }
    return impel_tick(world, IMPEL_MS(16));
}

static void attach_guard(game *g, npc *guard)
{
    assert_true(attach(g->world, IMPEL_SOURCE_DIR "/tests/api/guard.abl", guard));
    assert_string_equal(g->warnings.chars, "");
}

static void play(game *g, npc *guard, int frames)
{
    for (int i = 0; i < frames; i++) {
        expect_ok(g, update(g->world, guard));
        expect_ok(g, impel_sync(g->world));
    }
}

static void make_a_noise(impel_world *world)
{
    typedef struct noise {
        int32_t source, x;
    } noise;

    impel_layout_desc desc = {.size = sizeof desc, .type = "Noise", .struct_size = sizeof(noise)};
    impel_layout_id noises;
    impel_memory_id level;
    impel_layout_create(world, &desc, &noises);
    impel_memory_open(world, "Level", &level);

    impel_wme_put(world, level, noises, &(noise){.source = 1, .x = 9});
}

static void on_reported(const impel_goal_end *end, void *user)
{
    note(user, NULL, end->outcome == IMPEL_SUCCESS ? "reported" : "did not report");
}

static void hit_and_call_back(impel_world *world, npc *guard, void *captain)
{
    impel_value damage = impel_int(3);
    impel_send(world, guard->agent, "Hit", &damage, 1);

    impel_value password = impel_string("swordfish");
    impel_goal_desc goal = {.size = sizeof goal,
                            .name = "report",
                            .args = &password,
                            .arg_count = 1,
                            .priority = 1,
                            .on_end = on_reported,
                            .user = captain};
    impel_goal_start(world, guard->agent, &goal, NULL);
}

static void print_tree(impel_world *world, impel_agent_id agent, FILE *out)
{
    impel_inspection *seen;
    if (impel_inspect(world, agent, &seen) == IMPEL_OK) {
        for (size_t i = 0; i < seen->node_count; i++) {
            const impel_node *node = seen->nodes[i];
            fprintf(out, "%*s%s\n", 2 * (int)node->depth, "", node->name);
        }
        impel_inspection_free(seen);
    }
}

static void on_occupied(const impel_state_change *change, void *user)
{
    fprintf(user, "taken by %s\n", change->values[0].as.s);
}

static impel_agent_id occupy_a_sector(impel_world *world, FILE *out)
{
    impel_table_row rows[] = {{"Free", "enter", "Occupied"}, {"Occupied", "leave", "Free"}};
    impel_table_state states[] = {{"Occupied", on_occupied}};
    impel_table_desc table = {sizeof table, "Sector", rows, 2, states, 1, out};
    impel_agent_id sector;
    impel_load_table(world, &table, NULL);
    impel_spawn(world, NULL, &sector);

    impel_value side = impel_string("red");
    impel_send(world, sector, "enter", &side, 1);
    impel_tick(world, IMPEL_MS(16));
    return sector;
}

static void print_abilities(impel_world *world, impel_agent_id agent, FILE *out)
{
    impel_ability_list abilities = {0};
    impel_agent_abilities(world, agent, &abilities);
    for (size_t i = 0; i < abilities.count; i++) {
        const impel_ability *each = abilities.items[i];
        fprintf(out, "%s: %s\n", each->name, each->is_enabled ? "ready" : each->reason);
    }
}

static void add_a_lock(impel_world *world, impel_agent_id agent)
{
    impel_patch_desc keycard = {.size = sizeof keycard, .agent = agent};
    keycard.source.text = "patch Sector { state Locked; Free -> Locked on \"lock\"; }";
    impel_patch_id patch;
    impel_patch_apply(world, &keycard, &patch);
}

static void form_a_squad(impel_world *world, impel_agent_id agent)
{
    impel_group_id squad;
    impel_group_create(world, "Alpha", &squad);
    impel_agent_desc medic = {.size = sizeof medic, .group = squad, .role = "Medic"};
    impel_spawn(world, &medic, NULL);
    impel_group_set_commander(world, squad, agent);
}

static void distance(const impel_call *call, void *user)
{
    (void)user;
    const impel_value *at = call->args;
    impel_value result = impel_float(hypotf(at[0].as.f - at[2].as.f, at[1].as.f - at[3].as.f));
    impel_call_return(call, &result, 1);
}

static void bind_distance(impel_world *world)
{
    impel_function function = {
        .size = sizeof function, .name = "distance", .call = distance, .thread_safe = true};
    impel_bind_function(world, &function);
}

static void read_and_close(FILE *file, text *to)
{
    assert_non_null(file);
    to->length += fread(to->chars + to->length, 1, sizeof to->chars - to->length - 1, file);
    to->chars[to->length] = '\0';
    assert_true(feof(file));
    fclose(file);
}

static void expect_written(FILE *file, const char *part)
{
    text written = {0};
    assert_int_equal(fseek(file, 0, SEEK_SET), 0);
    read_and_close(file, &written);
    expect_part(written.chars, part);
}

static void guard_walks_to_a_noise(game *g)
{
    npc guard = {.x = 2};
    attach_guard(g, &guard);
    make_a_noise(g->world);
    play(g, &guard, 3);

    FILE *file = tmpfile();
    assert_non_null(file);
    print_tree(g->world, guard.agent, file);
    expect_written(file, "initial_tree\n  investigate\n    investigate\n      walk\n");

    play(g, &guard, 10);
    assert_int_equal(guard.x, 9);
    assert_false(guard.walking);
    destroy_world(g);
}

static void guard_turns_back_to_report(game *g)
{
    npc guard = {.x = 2};
    attach_guard(g, &guard);
    make_a_noise(g->world);
    play(g, &guard, 3);
    assert_int_equal(guard.x, 4);
    hit_and_call_back(g->world, &guard, g);
    play(g, &guard, 5);
    assert_int_equal(guard.x, 2);
    expect_part(take_log(g), "swordfish, health 7; reported");
    destroy_world(g);
}

static void sector_is_taken_and_then_locked(game *g)
{
    FILE *file = tmpfile();
    assert_non_null(file);
    g->agent = occupy_a_sector(g->world, file);
    tick(g);
    expect_written(file, "taken by red\n");
    add_a_lock(g->world, g->agent);
    send_event(g, "leave");
    send_event(g, "lock");
    tick(g);
    expect_states(g, "Locked");
}

static void commander_has_a_medic_and_a_foe_in_range(game *g)
{
    bind_distance(g->world);
    start_chart(
        g, "struct Point { float x; float y; } register function float distance(Point a, Point b);",
        "state Ready { ability a when (distance(new Point(1, 1), new Point(4, 5)) == 5);"
        "    ability b when (Group.subordinateCount(\"Medic\") == 1); disabled ability c; }");
    form_a_squad(g->world, g->agent);
    tick(g);
    FILE *file = tmpfile();
    assert_non_null(file);
    print_abilities(g->world, g->agent, file);
    expect_written(file, "a: ready\nb: ready\nc: it is disabled\n");
}

int main(void)
{
    const game_test tests[] = {
        TEST(guard_walks_to_a_noise),
        TEST(guard_turns_back_to_report),
        TEST(sector_is_taken_and_then_locked),
        TEST(commander_has_a_medic_and_a_foe_in_range),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
