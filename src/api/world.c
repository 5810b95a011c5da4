#include "api/world.h"

#include "api/agents.h"
#include "api/bindings.h"
#include "api/functions.h"
#include "api/profile.h"
#include "api/programs.h"
#include "api/recording.h"
#include "api/snapshots.h"
#include "api/watching.h"
#include "base/files.h"
#include "explain/journal.h"

enum { DEFAULT_STEP_BUDGET = 10000, DEFAULT_QUEUE_LIMIT = 1000000 };

static impel_status resolve_options(const impel_world_desc *given, impel_world_desc *options)
{
    *options = (impel_world_desc){0};
    if (given &&
        !imp_copy_options(options, sizeof *options, SIZE_THROUGH(impel_world_desc, game), given)) {
        return IMPEL_INVALID;
    }
    if ((unsigned)options->mode > IMPEL_MODE_INLINE) {
        return IMPEL_INVALID;
    }
    if (options->mode == IMPEL_MODE_DEFAULT) {
        options->mode = imp_loop_is_available() ? IMPEL_MODE_ASYNC : IMPEL_MODE_INLINE;
    }
    if (!options->allocator.reallocate) {
        options->allocator = imp_system_allocator();
    }
    options->step_budget = options->step_budget ? options->step_budget : DEFAULT_STEP_BUDGET;
    options->queue_limit = options->queue_limit ? options->queue_limit : DEFAULT_QUEUE_LIMIT;
    return IMPEL_OK;
}

static void free_world(impel_world *world)
{
    impel_allocator allocator = world->options.allocator;
    imp_end_watching(world);
    if (world->loop) {
        imp_loop_destroy(world->loop);
        world->loop = NULL;
    }
    imp_free_snapshots(world);
    imp_end_profile(world);
    imp_core_free(&world->core);
    imp_journal_destroy(world->journal);
    imp_text_free(&world->explanation);
    imp_free_programs(world);
    imp_catalog_free(&world->catalog);
    imp_mailbox_free(&world->mailbox);
    imp_frame_free(&world->pending.changes);
    imp_frame_free(&world->pending.reports);
    imp_frame_free(&world->submitted.changes);
    imp_frame_free(&world->submitted.reports);
    imp_frame_free(&world->output);
    imp_frame_free(&world->answer);
    imp_arguments_free(&world->call_arguments);
    imp_text_free(&world->error);
    imp_pool_free(&world->pool);
    imp_free(&allocator, world, sizeof *world);
}

impel_status impel_world_create(const impel_world_desc *desc, impel_world **out)
{
    if (!out) {
        return IMPEL_INVALID;
    }
    *out = NULL;
    impel_world_desc options;
    impel_status status = resolve_options(desc, &options);
    if (status != IMPEL_OK) {
        return status;
    }
    impel_world *world = imp_alloc(&options.allocator, sizeof *world);
    if (!world) {
        return IMPEL_NO_MEMORY;
    }
    world->options = options;
    world->seed = options.seed;
    impel_allocator *allocator = &world->options.allocator;
    if (!options.files.open) {
        world->options.files = imp_system_files(allocator);
    }
    world->error.allocator = allocator;
    world->explanation.allocator = allocator;
    world->output.allocator = allocator;
    world->pending = (input){.changes.allocator = allocator, .reports.allocator = allocator};
    world->submitted = world->pending;
    imp_pool_init(&world->pool, allocator);
    world->arguments =
        (argument_list){.allocator = &world->pool.allocator, .catalog = &world->catalog};
    world->listed_states.pool = world->listed_abilities.pool = &world->pool;
    imp_catalog_init(&world->catalog, allocator);
    imp_core_init(&world->core, allocator, &world->catalog);
    imp_host_functions(world);
    imp_mailbox_init(&world->mailbox, allocator);

    const char *game = options.game ? options.game : "";
    world->options.game = imp_copy_text(&world->pool.allocator, game, strlen(game));
    if (!world->options.game) {
        status = IMPEL_NO_MEMORY;
    } else if (options.tick_budget > 0) {
        status = impel_set_tick_budget(world, options.tick_budget);
    }
    if (status == IMPEL_OK && options.mode != IMPEL_MODE_INLINE) {
        status = imp_loop_create(allocator, imp_think, world, &world->loop);
    }
    if (status != IMPEL_OK) {
        free_world(world);
        return status;
    }
    *out = world;
    return IMPEL_OK;
}

impel_status impel_world_destroy(impel_world *world)
{
    if (!world) {
        return IMPEL_OK;
    }
    if (!is_usable(world)) {
        return why_unusable(world);
    }
    if (world->callback_depth > 0) {
        return imp_fail(world, IMPEL_IN_CALLBACK, "a world cannot be destroyed from its callbacks");
    }
    wait_for_loop(world);
    world->closing = true;
    imp_end_recording(world);
    imp_destroy_agents(world);
    imp_release_bindings(world);
    free_world(world);
    return IMPEL_OK;
}

const impel_allocator *impel_world_allocator(const impel_world *world)
{
    return world ? &world->options.allocator : NULL;
}

void imp_show_message(impel_world *world, const impel_message *message)
{
    if (world->options.on_message) {
        world->callback_depth++;
        world->options.on_message(message, world->options.user);
        world->callback_depth--;
    }
}

const char *impel_version(void)
{
    return IMPEL_VERSION;
}
