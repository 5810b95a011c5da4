#include "memory/memo.h"

enum {
    MOST_MEMOS = 32,        /* of one bucket: a crowd's would take more room than the WMEs */
    COST_OF_AN_ATTEMPT = 4, /* in plain tries */
    CREDIT_PER_WME = 4 * COST_OF_AN_ATTEMPT,
    RUNS_OF_REST = 64,
    ATTEMPT_ROOM = (sizeof(struct watch) + ROOM_GRAIN - 1) / ROOM_GRAIN * ROOM_GRAIN,
    ATTEMPT_SIZE = sizeof(attempt) + sizeof(struct room) + ATTEMPT_ROOM
};

static size_t memo_size(const pattern *sought)
{
    return sizeof(memo) + sought->input_count * sizeof(cell);
}

static void clear_suspicion(memo *self, const attempt *cleared)
{
    self->suspect_count -= rank_set_has(&self->suspects, cleared->rank);
    rank_set_remove(&self->suspects, cleared->rank);
}

static void free_attempt(store *shared, attempt *freed)
{
    memo *self = freed->memo;
    if (freed->watcher.is_woken) {
        list_remove(&shared->woken, &freed->watcher.link);
    }
    imp_unwatch(shared, &freed->watcher);
    imp_detach_listing(&freed->listing, freed->entry);
    clear_suspicion(self, freed);
    self->attempts.items[freed->rank] = NULL;
    self->attempt_count--;
    pool_give(&shared->pool, freed, ATTEMPT_SIZE);
}

static void reset(store *shared, memo *self)
{
    for (size_t rank = 0; rank < self->attempts.count; rank++) {
        if (self->attempts.items[rank]) {
            free_attempt(shared, self->attempts.items[rank]);
        }
    }
    self->attempts.count = 0;
    self->newest = NULL;
}

static void close_gaps(memo *self)
{
    size_t kept = 0;
    for (size_t rank = 0; rank < self->attempts.count; rank++) {
        attempt *moved = self->attempts.items[rank];
        if (!moved) {
            continue;
        }
        if (rank_set_has(&self->suspects, rank)) {
            rank_set_remove(&self->suspects, rank);
            rank_set_add(&self->suspects, kept);
        }
        moved->rank = kept;
        self->attempts.items[kept++] = moved;
    }
    self->attempts.count = kept;
}

static memo *create(store *shared, memory *owner, bucket *searched, const pattern *sought)
{
    memo *made = imp_alloc(&shared->pool.allocator, memo_size(sought));
    made->owner = owner;
    made->bucket = searched;
    made->pattern = sought;
    list_append(&owner->memos, &made->owner_link);
    list_append(&searched->memos, &made->bucket_link);
    searched->memo_count++;
    searched->has_listings = true;
    return made;
}

static bool has_inputs(const memo *self, const cell *inputs)
{
    for (uint32_t i = 0; i < self->pattern->input_count; i++) {
        if (self->inputs[i].bits != inputs[i].bits) {
            return false;
        }
    }
    return true;
}

/* One that some test relies on is never emptied, or two could keep waking each other. */
static bool is_relied_on(const memo *self)
{
    return self->watches.first != NULL;
}

static memo *find_or_make(store *shared, memory *owner, bucket *searched, const pattern *sought,
                          const cell *inputs)
{
    memo *spare = NULL;
    LIST_FOR_EACH (memo, each, &owner->memos, owner_link) {
        if (each->pattern == sought && each->bucket == searched) {
            if (has_inputs(each, inputs)) {
                return each;
            }
            spare = is_relied_on(each) ? spare : each;
        }
    }
    if (!spare && searched->memo_count < MOST_MEMOS) {
        spare = create(shared, owner, searched, sought);
    }
    if (spare) {
        reset(shared, spare);
        memcpy(spare->inputs, inputs, sought->input_count * sizeof *inputs);
    }
    return spare;
}

static bool is_worthwhile(store *shared, memo *self)
{
    int64_t bound = (int64_t)self->bucket->count * CREDIT_PER_WME;
    self->credit += self->attempt_count - self->suspect_count;
    self->credit = self->credit < bound ? self->credit : bound;
    if (self->credit < -bound && !is_relied_on(self)) {
        reset(shared, self);
        self->credit = 0;
        self->runs_to_rest = RUNS_OF_REST;
    }
    if (self->runs_to_rest == 0) {
        return true;
    }
    self->runs_to_rest--;
    return false;
}

memo *imp_memo_for(store *shared, memory *owner, bucket *searched, const pattern *sought,
                   const cell *inputs)
{
    memo *found = find_or_make(shared, owner, searched, sought, inputs);
    return found && is_worthwhile(shared, found) ? found : NULL;
}

OUT_OF_LINE static attempt *try_newer(store *shared, memo *self)
{
    list_link *next = self->newest ? self->newest->next : self->bucket->places.first;
    if (!next) {
        return NULL;
    }
    attempt *made = pool_take(&shared->pool, ATTEMPT_SIZE);
    room_init(ROOM_OF(made), ATTEMPT_ROOM);
    place *tried = CONTAINER_OF(next, place, link);
    made->entry = entry_at(tried);
    made->wme = tried->wme;
    made->memo = self;
    made->rank = self->attempts.count;
    made->watcher = (watcher){.room = ROOM_OF(made), .is_attempt = true};
    attach_listing(&made->listing, made->entry, NULL);
    (void)VEC_PUSH(&shared->pool.allocator, &self->attempts, made);
    (void)rank_set_reserve(&self->suspects, &shared->pool.allocator, made->rank);
    suspect_again(made);
    self->attempt_count++;
    self->newest = next;
    return made;
}

attempt *imp_memo_next(store *shared, memo *self, attempt *failed)
{
    if (failed) {
        clear_suspicion(self, failed);
        self->credit -= COST_OF_AN_ATTEMPT;
    }
    if (self->suspect_count == 0) {
        return try_newer(shared, self);
    }
    attempt *next = self->attempts.items[rank_set_lowest(&self->suspects)];
    unwatch(shared, &next->watcher);
    return next;
}

void imp_memo_hear_removal(store *shared, attempt *removed)
{
    memo *self = removed->memo;
    if (self->newest == &removed->entry->places[self->bucket->type->depth].link) {
        self->newest = list_before(&self->bucket->places, self->newest);
    }
    free_attempt(shared, removed);
    if (self->attempt_count < self->attempts.count / 2) {
        close_gaps(self);
    }
}

/* Or a new object could be taken for one that had the same address. */
void imp_mark_memos(store *shared, const memory *owner)
{
    LIST_FOR_EACH (memo, each, &owner->memos, owner_link) {
        for (uint32_t i = 0; i < each->pattern->input_count; i++) {
            if (kind_is_reference(each->pattern->inputs[i].kind)) {
                imp_mark_object(shared, each->inputs[i].ref);
            }
        }
    }
}

static void free_memo(store *shared, memo *self)
{
    reset(shared, self);
    wake_watchers(shared, &self->watches, WATCH_ALL);
    list_remove(&self->owner->memos, &self->owner_link);
    list_remove(&self->bucket->memos, &self->bucket_link);
    self->bucket->memo_count--;
    VEC_FREE(&shared->pool.allocator, &self->attempts);
    rank_set_free(&self->suspects, &shared->pool.allocator);
    pool_give(&shared->pool, self, memo_size(self->pattern));
}

void imp_free_own_memos(store *shared, memory *owner)
{
    while (owner->memos.first) {
        free_memo(shared, LIST_FIRST(&owner->memos, memo, owner_link));
    }
}

void imp_free_memos_of(store *shared, bucket *searched)
{
    while (searched->memos.first) {
        free_memo(shared, LIST_FIRST(&searched->memos, memo, bucket_link));
    }
}
