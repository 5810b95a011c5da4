#include "scenario/coverage.h"

#include "api/world.h"
#include "base/system.h"
#include "explain/words.h"
#include "lang/diagnostics.h"
#include "plan/observer.h"

#include <inttypes.h>
#include <stdlib.h>

typedef enum item_kind { ITEM_BEHAVIOR, ITEM_STATE, ITEM_TRANSITION, ITEM_KINDS } item_kind;

/* Each test compiles the program anew, so an item is known by what the source says of it. */
typedef struct item_key {
    item_kind kind;
    location where;
    const char *name; /* tells apart those that one row makes */
} item_key;

typedef struct item {
    item_key key;
    const char *title;
    size_t number; /* in its file */
    bool is_reached;
} item;

typedef struct covered_file {
    const char *path;
    table by_key;
    VEC(item *) items;
} covered_file;

typedef struct lookout {
    observer link;
    coverage *covered;
    covered_file **files; /* one for each of the program's; those of patches come after them */
    uint32_t file_count;
} lookout;

static item_key behavior_key(const behavior_def *def)
{
    return (item_key){ITEM_BEHAVIOR, def->where, def->name};
}

static item_key state_key(const state_spec *spec)
{
    return (item_key){ITEM_STATE, spec->where, spec->name};
}

static uint64_t hash_of(item_key key)
{
    return imp_hash_number((uint64_t)key.where.line << 32 | key.where.column) ^
           imp_hash_name(key.name);
}

static bool has_key(const void *candidate, const void *sought)
{
    const item_key *a = &((const item *)candidate)->key;
    const item_key *b = sought;
    return a->kind == b->kind && a->where.line == b->where.line &&
           a->where.column == b->where.column && same_name(a->name, b->name);
}

static item *find_item(const lookout *self, item_key key)
{
    return key.where.file < self->file_count
               ? imp_table_find(&self->files[key.where.file]->by_key, hash_of(key), has_key, &key)
               : NULL;
}

/* The name is valid until the next such key is made. */
static item_key transition_key(lookout *self, const transition_spec *spec)
{
    text *name = &self->covered->name;
    imp_text_clear(name);
    imp_say_row(name, NULL, spec);
    return (item_key){ITEM_TRANSITION, spec->where, imp_text_string(name)};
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

static void enter_item(lookout *self, item_key key, const char *owner)
{
    if (find_item(self, key)) {
        return;
    }
    arena *kept = self->covered->memory;
    covered_file *file = self->files[key.where.file];
    item *entered = ARENA_NEW(kept, item);
    *entered = (item){
        .key = {key.kind, {0, key.where.line, key.where.column}, imp_arena_string(kept, key.name)},
        .title = owner ? imp_format(kept, "%s of %s", key.name, owner) : NULL,
        .number = file->items.count};
    (void)imp_table_add(&file->by_key, &kept->allocator, hash_of(key), entered);
    APPEND(kept, &file->items, entered);
}

static void enter_chart(lookout *self, const chart_spec *spec)
{
    for (uint32_t i = 0; i < spec->state_count; i++) {
        const state_spec *each = spec->states[i];
        if (each->parent && each->kind != STATE_SHALLOW_HISTORY &&
            each->kind != STATE_DEEP_HISTORY) {
            enter_item(self, state_key(each), spec->name && *spec->name ? spec->name : NULL);
        }
    }
    for (uint32_t i = 0; i < spec->transition_count; i++) {
        enter_item(self, transition_key(self, spec->transitions[i]), NULL);
    }
}

static void notice(observer *link, const happening *what)
{
    lookout *self = CONTAINER_OF(link, lookout, link);
    const chart_news *news = what->kind == CHART_NEWS ? what->news : NULL;
    item *reached = NULL;
    if (what->kind == BEHAVIOR_STARTING && what->behavior->name) {
        reached = find_item(self, behavior_key(what->behavior));
    } else if (news && news->kind == NEWS_STATE_ENTERED) {
        reached = find_item(self, state_key(news->def->states[news->state].spec));
    } else if (news && news->kind == NEWS_TRANSITION) {
        reached = find_item(self, transition_key(self, news->transition->spec));
    }
    if (reached) {
        reached->is_reached = true;
    }
}

void imp_watch_coverage(coverage *self, arena *scratch, const program *source, impel_world *world)
{
    lookout *watching = ARENA_NEW(scratch, lookout);
    *watching = (lookout){.link = {.notice = notice, .next = world->core.planner.observers},
                          .covered = self,
                          .files = ARENA_ARRAY(scratch, covered_file *, source->file_count),
                          .file_count = source->file_count};
    self->name.allocator = &self->memory->allocator;
    for (uint32_t i = 0; i < source->file_count; i++) {
        watching->files[i] = enter_file(self, source->files[i].path);
    }
    for (uint32_t i = 0; i < source->entity_count; i++) {
        const entity_def *entity = &source->entities[i];
        for (uint32_t j = 0; j < entity->behavior_count; j++) {
            enter_item(watching, behavior_key(&entity->behaviors[j]), entity->name);
        }
    }
    for (uint32_t i = 0; i < source->chart_count; i++) {
        enter_chart(watching, source->charts[i]->spec);
    }
    world->core.planner.observers = &watching->link;
}

static int by_place(const void *a, const void *b)
{
    const item *left = *(const item *const *)a;
    const item *right = *(const item *const *)b;
    int order = imp_compare_locations(left->key.where, right->key.where);
    return order ? order : (left->number > right->number) - (left->number < right->number);
}

static void report_kind(const coverage *self, item_kind kind, text *out)
{
    static const char *const verdicts[][2] = {
        [ITEM_BEHAVIOR] = {"Behaviors that never ran", "Every behavior ran"},
        [ITEM_STATE] = {"States that were never entered", "Every state was entered"},
        [ITEM_TRANSITION] = {"Transitions that were never taken", "Every transition was taken"}};
    text missed = {.allocator = &self->memory->allocator};
    size_t total = 0;
    size_t missed_count = 0;
    for (size_t i = 0; i < self->files.count; i++) {
        const covered_file *file = self->files.items[i];
        item **sorted = KEEP(self->memory, &file->items);
        qsort((void *)sorted, file->items.count, sizeof *sorted, by_place);
        for (size_t j = 0; j < file->items.count; j++) {
            const item *each = sorted[j];
            total += each->key.kind == kind;
            if (each->key.kind == kind && !each->is_reached) {
                imp_text_printf(&missed, "  %s:%" PRIu32 ": %s\n", file->path, each->key.where.line,
                                each->title ? each->title : each->key.name);
                missed_count++;
            }
        }
    }
    if (missed_count > 0) {
        imp_text_printf(out, "%s, %zu of %zu:\n%s", verdicts[kind][0], missed_count, total,
                        imp_text_string(&missed));
    } else if (total > 0) {
        imp_text_printf(out, "%s.\n", verdicts[kind][1]);
    }
}

void imp_report_coverage(const coverage *self, text *out)
{
    for (int kind = 0; kind < ITEM_KINDS; kind++) {
        report_kind(self, (item_kind)kind, out);
    }
}
