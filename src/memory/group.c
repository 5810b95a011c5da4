#include "memory/group.h"

#include "memory/memo.h"

typedef struct cast {
    list players;
    uint32_t count;
} cast;

/* Nothing walks the table, so an address may serve as the key. */
static uint64_t hash_of(const named_memory *role)
{
    return imp_hash_number((uintptr_t)role);
}

static cast *find_cast(const group *self, const named_memory *role)
{
    return imp_table_find(&self->roles, hash_of(role), NULL, NULL);
}

group *imp_group_create(store *shared, uint64_t id, named_memory *common)
{
    group *self = pool_take(&shared->pool, sizeof *self);
    *self = (group){.id = id, .common = common, .alias = imp_named_open(shared, GROUP_MEMORY_NAME)};
    return self;
}

void imp_group_destroy(store *shared, group *self)
{
    imp_group_set_commander(shared, self, NULL);
    imp_table_free(&self->roles, &shared->pool.allocator);
    imp_named_close(shared, self->alias);
    pool_give(&shared->pool, self, sizeof *self);
}

static standing *standing_of(store *shared, memory *owned)
{
    if (!owned->standing) {
        owned->standing = pool_take(&shared->pool, sizeof *owned->standing);
        *owned->standing = (standing){.owner = owned};
    }
    return owned->standing;
}

void imp_group_set_commander(store *shared, group *self, memory *commander)
{
    if (self->commander) {
        list_remove(&self->commander->standing->commands, &self->command_link);
    }
    self->commander = commander;
    shared->regroupings++;
    if (commander) {
        list_append(&standing_of(shared, commander)->commands, &self->command_link);
    }
    wake_watchers(shared, &self->watches, WATCH_ALL);
}

static void leave_group(store *shared, memory *owned)
{
    group *left = group_of(owned);
    if (!left) {
        imp_role_leave(shared, owned);
        return;
    }
    cast *fellows = find_cast(left, owned->role);
    list_remove(&fellows->players, &owned->role_link);
    shared->regroupings++;
    if (--fellows->count == 0) {
        imp_table_remove(&left->roles, hash_of(owned->role), fellows);
        pool_give(&shared->pool, fellows, sizeof *fellows);
    }
    list_remove(&left->members, &owned->standing->member_link);
    left->member_count--;
    owned->standing->group = NULL;
    wake_watchers(shared, &left->watches, WATCH_ALL);
}

void imp_group_join(store *shared, group *self, memory *owned, named_memory *role)
{
    if (owned->role) {
        leave_group(shared, owned);
        imp_named_close(shared, owned->role);
    }
    owned->role = role;
    imp_free_own_memos(shared, owned); /* names may now mean other memories */
    if (!self) {
        imp_role_enter(shared, owned);
        return;
    }
    cast *fellows = find_cast(self, role);
    if (!fellows) {
        fellows = imp_alloc(&shared->pool.allocator, sizeof *fellows);
        (void)imp_table_add(&self->roles, &shared->pool.allocator, hash_of(role), fellows);
    }
    list_append(&fellows->players, &owned->role_link);
    fellows->count++;
    shared->regroupings++;
    standing_of(shared, owned)->group = self;
    list_append(&self->members, &owned->standing->member_link);
    self->member_count++;
    wake_watchers(shared, &self->watches, WATCH_ALL);
}

void imp_group_forget(store *shared, memory *owned)
{
    leave_group(shared, owned);
    imp_named_close(shared, owned->role);
    standing *former = owned->standing;
    if (!former) {
        return;
    }
    while (former->commands.first) {
        imp_group_set_commander(shared, LIST_FIRST(&former->commands, group, command_link), NULL);
    }
    pool_give(&shared->pool, former, sizeof *former);
}

const list *imp_group_players(const group *self, const named_memory *role)
{
    if (!self) {
        return role->players.first ? &role->players : NULL;
    }
    const cast *found = find_cast(self, role);
    return found ? &found->players : NULL;
}

uint32_t imp_group_count(const group *self, const named_memory *role)
{
    if (!self) {
        return role->player_count;
    }
    const cast *found = find_cast(self, role);
    return found ? found->count : 0;
}

memory *imp_group_resolve(const group *self, named_memory *name)
{
    const list *players = imp_group_players(self, name);
    if (players) {
        return LIST_FIRST(players, memory, role_link);
    }
    return self && name == self->alias ? &self->common->shared : memory_meant_by(name);
}
