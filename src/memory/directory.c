#include "memory/directory.h"

named_memory *imp_named_find(const store *shared, const char *name)
{
    return imp_names_find(&shared->named, name);
}

/* The name lies after the struct. */
static size_t named_size(const char *name)
{
    return sizeof(named_memory) + strlen(name) + 1;
}

named_memory *imp_named_create(store *shared, const char *name)
{
    named_memory *made = pool_take(&shared->pool, named_size(name));
    *made = (named_memory){.name = memcpy(made + 1, name, strlen(name) + 1)};
    (void)imp_names_add(&shared->named, &shared->pool.allocator, made);
    shared->allocated += named_size(name);
    return made;
}

named_memory *imp_named_open(store *shared, const char *name)
{
    named_memory *found = imp_named_find(shared, name);
    if (!found) {
        found = imp_named_create(shared, name);
    }
    found->users++;
    return found;
}

static bool free_if_unused(store *shared, named_memory *named)
{
    if (named->users > 0 || named->shared.count > 0 || named->watches.first) {
        return false;
    }
    imp_names_remove(&shared->named, named);
    imp_memory_free(shared, &named->shared);
    pool_give(&shared->pool, named, named_size(named->name));
    return true;
}

void imp_named_close(store *shared, named_memory *closed)
{
    closed->users--;
    (void)free_if_unused(shared, closed);
}

/* Removing a name may move another into its row. */
void imp_directory_sweep(store *shared)
{
    for (uint32_t row = 0; row < shared->named.capacity;) {
        named_memory *each = shared->named.rows[row].item;
        row += !each || !free_if_unused(shared, each);
    }
}

void imp_role_name(text *out, const char *role)
{
    imp_text_printf(out, "%s" ROLE_SUFFIX, role);
}

void imp_role_enter(store *shared, memory *owned)
{
    if (!owned->role->players.first) {
        wake_watchers(shared, &owned->role->watches, WATCH_ALL);
    }
    list_append(&owned->role->players, &owned->role_link);
    owned->role->player_count++;
    shared->ungrouped_count++;
}

void imp_role_leave(store *shared, memory *owned)
{
    if (memory_meant_by(owned->role) == owned) {
        wake_watchers(shared, &owned->role->watches, WATCH_ALL);
    }
    list_remove(&owned->role->players, &owned->role_link);
    owned->role->player_count--;
    shared->ungrouped_count--;
}

void imp_directory_enter(store *shared, memory *owned, uint64_t owner)
{
    *owned = (memory){.owner = owner};
    (void)slots_mirror(&shared->owned, &shared->pool.allocator, owner, owned);
}

void imp_directory_leave(store *shared, memory *owned)
{
    slots_unmirror(&shared->owned, owned->owner);
    imp_memory_free(shared, owned);
}

void imp_directory_visit(store *shared, void (*visit)(store *shared, memory *each, void *context),
                         void *context)
{
    for (size_t i = 0; i < shared->owned.all.count; i++) {
        if (shared->owned.all.items[i].item) {
            visit(shared, shared->owned.all.items[i].item, context);
        }
    }
    for (uint32_t row = 0; row < shared->named.capacity; row++) {
        named_memory *named = shared->named.rows[row].item;
        if (named) {
            visit(shared, &named->shared, context);
        }
    }
}
