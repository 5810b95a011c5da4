#include "cli/tally.h"

#include "cli/command.h"

#include <inttypes.h>
#include <string.h>

typedef struct tallied {
    const char *message;
    uint64_t count;
} tallied;

void imp_tally_init(tally *self)
{
    *self = (tally){0};
    impel_allocator system = imp_system_allocator();
    imp_arena_init(&self->arena, &system);
}

/* Without memory for it, the message is simply shown again next time. */
static const char *remember(tally *self, const char *message)
{
    tallied *entry = ARENA_NEW(&self->arena, tallied);
    const char *copy = imp_arena_string(&self->arena, message);
    if (entry && copy && VEC_PUSH(&self->arena.allocator, &self->in_order, entry)) {
        *entry = (tallied){copy, 1};
        (void)imp_names_add(&self->by_text, &self->arena.allocator, entry);
    }
    return copy;
}

const char *imp_tally_show(tally *self, const char *message)
{
    tallied *seen = imp_names_find(&self->by_text, message);
    if (seen) {
        seen->count++;
        return seen->message;
    }
    imp_diagnose("%s", message);
    return remember(self, message);
}

void imp_tally_close(tally *self)
{
    for (size_t i = 0; i < self->in_order.count; i++) {
        const tallied *entry = self->in_order.items[i];
        if (entry->count > 1) {
            imp_diagnose("impel: note: %" PRIu64 " times: %.*s", entry->count,
                         (int)strcspn(entry->message, "\n"), entry->message);
        }
    }
    imp_arena_free(&self->arena);
}
