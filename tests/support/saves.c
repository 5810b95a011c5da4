#include "saves.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void make_room(saved_game *saved, size_t size)
{
    free_save(saved);
    *saved = (saved_game){malloc(size), size};
    assert_non_null(saved->bytes);
}

void save_agents(game *g, const impel_save_desc *desc, saved_game *into)
{
    impel_bytes written;
    expect_ok(g, impel_save(g->world, desc, &written));
    make_room(into, written.length);
    memcpy(into->bytes, written.data, written.length);
    impel_bytes_free(&written);
}

void save_world(game *g, saved_game *into)
{
    save_agents(g, NULL, into);
}

void read_save(const char *path, saved_game *into)
{
    enum { MOST_BYTES = 100000 };
    make_room(into, MOST_BYTES);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    into->size = fread(into->bytes, 1, MOST_BYTES, file);
    fclose(file);
}

void free_save(saved_game *saved)
{
    free(saved->bytes);
    *saved = (saved_game){0};
}

impel_status restore_with(game *g, const saved_game *saved, impel_restore_desc desc)
{
    desc.size = sizeof desc;
    desc.bytes = saved->bytes;
    desc.length = saved->size;
    desc.user = g;
    return impel_restore(g->world, &desc);
}

static impel_resumption go_on(const impel_act *act, impel_act_id saved_id, void *user)
{
    (void)saved_id;
    game *g = user;
    started_act *known = &g->acts[g->act_count++ % COUNT_OF(g->acts)];
    known->id = act->id;
    snprintf(known->label, sizeof known->label, "%s", act->name);
    return IMPEL_RESUMPTION_CONTINUE;
}

static void follow_goal(impel_restored_goal *goal, void *user)
{
    goal->on_end = log_goal_end;
    goal->user = user;
}

static void log_restart(const impel_restart *restart, void *user)
{
    static const char *const verbs[] = {[IMPEL_RESTART_BEHAVIOR] = "restarted",
                                        [IMPEL_RESTART_ENDED_ACT] = "ended",
                                        [IMPEL_RESTART_DROPPED_PATCH] = "dropped"};
    game *g = user;
    char entry[128];
    snprintf(entry, sizeof entry, "%s %.100s", verbs[restart->kind], restart->name);
    note(g, restart->agent_user, entry);
    append(&g->warnings, "%s", restart->errors ? restart->errors : "");
}

impel_restore_desc going_on(void)
{
    return (impel_restore_desc){.on_restart = log_restart, .on_goal = follow_goal, .on_act = go_on};
}

impel_status restore(game *g, const saved_game *saved)
{
    return restore_with(g, saved, going_on());
}

void move_to_agent(game *g, const char *members)
{
    saved_game saved = {0};
    save_world(g, &saved);
    restart(g, (impel_world_desc){0});
    load_agent(g, members);
    impel_status status = restore(g, &saved);
    free_save(&saved);
    expect_ok(g, status);
}
