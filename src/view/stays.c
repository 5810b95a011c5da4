#include "view/stays.h"

#include "api/values.h"
#include "api/world.h"
#include "explain/words.h"
#include "plan/observer.h"

typedef struct stay_watcher {
    observer observer;
    stays *seen;
} stay_watcher;

static void notice(observer *base, const happening *what)
{
    const chart_news *news = what->news;
    if (what->kind != CHART_NEWS || news->kind != NEWS_TRANSITION ||
        news->transition->spec->targets.count > 0) {
        return;
    }
    stays *self = CONTAINER_OF(base, stay_watcher, observer)->seen;
    const transition_spec *spec = news->transition->spec;
    const char *path = what->agent->mind.image->program->files[spec->where.file].path;
    text words = {.allocator = &self->storage.allocator};
    imp_say_row(&words, news->def->states[news->transition->source].name, spec);
    impel_decision seen = {.agent = UNPACKED(impel_agent_id, id_of(what->agent)),
                           .text = imp_text_string(&words),
                           .file = imp_arena_string(&self->storage, path),
                           .line = spec->where.line};
    (void)VEC_PUSH(&self->storage.allocator, &self->all, seen);
}

void imp_stays_init(stays *self, const impel_allocator *allocator)
{
    *self = (stays){.watcher = imp_alloc(allocator, sizeof *self->watcher)};
    imp_arena_init(&self->storage, allocator);
    if (self->watcher) {
        *self->watcher = (stay_watcher){.observer.notice = notice, .seen = self};
    }
}

void imp_stays_free(stays *self)
{
    imp_free(&self->storage.source, self->watcher, sizeof *self->watcher);
    imp_arena_free(&self->storage);
}

void imp_stays_watch(stays *self, impel_world *world, bool watch)
{
    observer *own = self->watcher ? &self->watcher->observer : NULL;
    observer **link = &world->core.planner.observers;
    while (*link && *link != own) {
        link = &(*link)->next;
    }
    if (watch) {
        *link = own;
    } else if (*link) {
        *link = own->next;
        own->next = NULL;
    }
}

void imp_stays_clear(stays *self)
{
    VEC_FREE(&self->storage.allocator, &self->all);
    imp_arena_free(&self->storage);
}
