/* Programs, patches and saves, through the library. */
#include "programs.h"

#include "stand_in.h"

#include <string.h>

static const char *const patch_names[] = {"1.patch", "2.patch", "3.patch"};

/* The second is for the whole entity. Returns the first that could be applied. */
static impel_patch_id apply_patches(stand_in *self, const bundle *files)
{
    impel_patch_id first = {0};
    for (size_t i = 0; i < COUNT_OF(patch_names) && self->agent_count > 0; i++) {
        if (!find_file(files, patch_names[i])) {
            continue;
        }
        impel_patch_desc desc = {.size = sizeof desc, .source.path = patch_names[i]};
        if (i == 1) {
            desc.entity = impel_program_entity(self->world, self->program, 0);
        } else {
            desc.agent = self->agents[0];
        }
        impel_status status = impel_patch_apply(self->world, &desc, first.serial ? NULL : &first);
        if (status != IMPEL_NOT_FOUND && succeeded(self, status, IMPEL_BAD_PROGRAM)) {
            play(self, 1);
        }
    }
    return first;
}

/* To be watched turns the shortcuts off. */
static void run_program(stand_in *self, const bundle *files, bool is_disturbed)
{
    (void)impel_keep_reasons(self->world, (impel_agent_id){0}, is_disturbed);
    spawn_agents(self);
    play(self, 2);
    impel_patch_id patch = apply_patches(self, files);
    save(self, is_disturbed);
    play(self, 2);
    if (find_file(files, "edit")) {
        (void)impel_reload(self->world, self->program, &(impel_source){.path = "edit"}, 1);
    }
    play(self, 2);
    (void)impel_patch_revert(self->world, patch);
    play(self, 1);
    if (is_disturbed) {
        look_at_agents(self);
    }
    save(self, is_disturbed);
    play(self, 2);
}

/* From the start of the first line in which they differ; NULL if there is none. */
static const char *first_difference(const char *one, const char *other)
{
    const char *line = one;
    for (; *one == *other; one++, other++) {
        if (!*one) {
            return NULL;
        }
        line = *one == '\n' ? one + 1 : line;
    }
    return *line ? line : other;
}

void try_program(const bundle *files)
{
    stand_in plain, disturbed;
    if (open_game(&plain, files, NULL)) {
        require(open_game(&disturbed, files, NULL), "a program loads each time", "");
        run_program(&plain, files, false);
        run_program(&disturbed, files, true);
        const char *difference = first_difference(plain.transcript, disturbed.transcript);
        require(!difference || plain.ran_out || disturbed.ran_out,
                "neither watching nor restoring changes a decision", difference);
        close_game(&disturbed);
    }
    close_game(&plain);
}

/* That of the kept saves. */
static const char game_name[] = "Camp";

void try_save(const bundle *files)
{
    const bundled_file *given = find_file(files, "save");
    stand_in game;
    if (open_game(&game, files, game_name)) {
        game.lingers = game.is_fickle = true;
        spawn_agents(&game);
        if (!given || restore(&game, given->bytes, given->size)) {
            look_at_agents(&game);
            play(&game, 3);
            save(&game, true);
            play(&game, 1);
        }
    }
    close_game(&game);
}

static void change_the_cast(stand_in *self, uint32_t lot)
{
    impel_agent_id agent = self->agents[0];
    impel_group_id group;
    if (lot == 0) {
        (void)impel_agent_set_paused(self->world, agent, true);
    } else if (lot == 1) {
        (void)impel_agent_set_interval(self->world, agent, IMPEL_MS(40));
    } else if (lot == 2) {
        (void)impel_set_tick_budget(self->world, 1);
    } else if (lot == 3 && impel_group_create(self->world, NULL, &group) == IMPEL_OK) {
        (void)impel_agent_set_group(self->world, agent, group, "Scout");
        (void)impel_group_set_commander(self->world, group, agent);
    }
}

size_t make_save(const bundle *files, uint32_t lot, char *into, size_t room)
{
    size_t size = 0;
    stand_in game;
    impel_bytes saved = {0};
    mount(files);
    if (open_game(&game, files, game_name)) {
        game.lingers = true;
        spawn_agents(&game);
        play(&game, lot % 2);
        apply_patches(&game, files);
        change_the_cast(&game, lot / 2 % 16);
        play(&game, lot / 32 % 8);
        impel_save_desc chosen = {sizeof chosen, game.agents, game.agent_count};
        if (impel_save(game.world, lot / 256 % 4 ? NULL : &chosen, &saved) == IMPEL_OK &&
            saved.length <= room) {
            memcpy(into, saved.data, size = saved.length);
        }
    }
    impel_bytes_free(&saved);
    close_game(&game);
    mount(NULL);
    return size;
}
