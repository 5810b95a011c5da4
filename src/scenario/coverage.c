#include "scenario/coverage.h"

#include "api/world.h"
#include "cli/draft.h"
#include "lang/diagnostics.h"
#include "plan/observer.h"

#include <inttypes.h>
#include <stdlib.h>

/* Each test compiles the program anew, so a behavior is known by its place. */
typedef struct covered_behavior {
    location where;
    const char *title;
    bool has_run;
} covered_behavior;

typedef struct covered_file {
    const char *path;
    table by_place;
    VEC(covered_behavior *) behaviors;
} covered_file;

typedef struct lookout {
    observer link;
    covered_file **files; /* one for each of the program's */
} lookout;

static uint64_t hash_of(location where)
{
    return imp_hash_number((uint64_t)where.line << 32 | where.column);
}

static covered_behavior *find_behavior(const covered_file *file, location where)
{
    return imp_table_find(&file->by_place, hash_of(where), NULL, NULL);
}

static covered_file *enter_file(coverage *self, const char *path)
{
    for (size_t i = 0; i < self->files.count; i++) {
        if (imp_is_same_file(self->files.items[i]->path, path)) {
            return self->files.items[i];
        }
    }
    covered_file *file = ARENA_NEW(self->memory, covered_file);
    file->path = imp_arena_string(self->memory, path);
    APPEND(self->memory, &self->files, file);
    return file;
}

static void enter_behavior(coverage *self, covered_file *file, const entity_def *entity,
                           const behavior_def *def)
{
    if (find_behavior(file, def->where)) {
        return;
    }
    covered_behavior *entered = ARENA_NEW(self->memory, covered_behavior);
    entered->where = (location){0, def->where.line, def->where.column};
    entered->title = imp_format(self->memory, "%s of %s", def->name, entity->name);
    (void)imp_table_add(&file->by_place, &self->memory->allocator, hash_of(def->where), entered);
    APPEND(self->memory, &file->behaviors, entered);
}

static void notice(observer *link, const happening *what)
{
    if (what->kind == BEHAVIOR_STARTING && what->behavior->name) {
        location where = what->behavior->where;
        find_behavior(CONTAINER_OF(link, lookout, link)->files[where.file], where)->has_run = true;
    }
}

void imp_watch_behaviors(coverage *self, arena *scratch, const program *source, impel_world *world)
{
    lookout *watching = ARENA_NEW(scratch, lookout);
    watching->files = ARENA_ARRAY(scratch, covered_file *, source->file_count);
    for (uint32_t i = 0; i < source->file_count; i++) {
        watching->files[i] = enter_file(self, source->files[i].path);
    }
    for (uint32_t i = 0; i < source->entity_count; i++) {
        const entity_def *entity = &source->entities[i];
        for (uint32_t j = 0; j < entity->goal_count; j++) {
            const goal_def *goal = entity->goals[j].goal;
            for (uint32_t k = 0; k < goal->candidate_count; k++) {
                const behavior_def *def = goal->candidates[k];
                enter_behavior(self, watching->files[def->where.file], entity, def);
            }
        }
    }
    watching->link = (observer){notice, world->core.planner.observers};
    world->core.planner.observers = &watching->link;
}

static int by_place(const void *a, const void *b)
{
    return imp_compare_locations((*(const covered_behavior *const *)a)->where,
                                 (*(const covered_behavior *const *)b)->where);
}

void imp_report_coverage(const coverage *self, text *out)
{
    text idle = {.allocator = &self->memory->allocator};
    size_t total = 0;
    size_t idle_count = 0;
    for (size_t i = 0; i < self->files.count; i++) {
        const covered_file *file = self->files.items[i];
        covered_behavior **sorted = KEEP(self->memory, &file->behaviors);
        qsort((void *)sorted, file->behaviors.count, sizeof *sorted, by_place);
        for (size_t j = 0; j < file->behaviors.count; j++, total++) {
            if (!sorted[j]->has_run) {
                imp_text_printf(&idle, "  %s:%" PRIu32 ": %s\n", file->path, sorted[j]->where.line,
                                sorted[j]->title);
                idle_count++;
            }
        }
    }
    if (idle_count > 0) {
        imp_text_printf(out, "Behaviors that never ran, %zu of %zu:\n%s", idle_count, total,
                        imp_text_string(&idle));
    } else if (total > 0) {
        imp_text_printf(out, "Every behavior ran.\n");
    }
}
