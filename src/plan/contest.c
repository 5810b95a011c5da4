#include "plan/contest.h"

#include "plan/tree.h"

/* So few are as quick to scan. */
enum { FEW_CONTENDERS = 24 };

typedef struct party {
    step *step;
    list ties; /* oldest first */
    list_link bench_link, queue_link;
    list *queue;      /* the list that `queue_link` is in, or NULL */
    uint64_t arrival; /* among the contenders */
    uint32_t place;   /* likewise, among those that are resuming */
} party;

/* Nothing walks the tables, so an address may serve as a key. */
static uint64_t hash_of(const void *key)
{
    return imp_hash_number((uintptr_t)key);
}

static void *find(const table *among, const void *key)
{
    return imp_table_find(among, hash_of(key), NULL, NULL);
}

static void *find_or_add(agent *self, table *among, const void *key, size_t size)
{
    void *found = find(among, key);
    if (!found) {
        found = imp_alloc(&pool_of(self)->allocator, size);
        (void)imp_table_add(among, &pool_of(self)->allocator, hash_of(key), found);
    }
    return found;
}

static contest *contest_of(agent *self)
{
    if (!self->contest) {
        self->contest = imp_alloc(&pool_of(self)->allocator, sizeof *self->contest);
    }
    return self->contest;
}

static party *party_of(agent *self, step *involved)
{
    party *found = find_or_add(self, &contest_of(self)->parties, involved, sizeof *found);
    found->step = involved;
    involved->in_holds = true;
    return found;
}

hold *imp_add_hold(agent *self, step *winner, step *loser)
{
    hold *added = pool_take(pool_of(self), sizeof *added);
    *added =
        (hold){.winner = winner, .loser = loser, .to_winner.hold = added, .to_loser.hold = added};
    list_append(&party_of(self, winner)->ties, &added->to_winner.link);
    list_append(&party_of(self, loser)->ties, &added->to_loser.link);
    list_append(&self->contest->holds, &added->link);
    return added;
}

void imp_remove_hold(agent *self, hold *removed)
{
    list_remove(&party_of(self, removed->winner)->ties, &removed->to_winner.link);
    list_remove(&party_of(self, removed->loser)->ties, &removed->to_loser.link);
    list_remove(&self->contest->holds, &removed->link);
    pool_give(pool_of(self), removed, sizeof *removed);
}

struct tie *imp_first_tie(agent *self, const step *tied)
{
    const party *found = find(&self->contest->parties, tied);
    return LIST_FIRST(&found->ties, struct tie, link);
}

void imp_leave_contest(agent *self, step *leaving)
{
    party *found = party_of(self, leaving);
    imp_table_remove(&self->contest->parties, hash_of(leaving), found);
    pool_give(pool_of(self), found, sizeof *found);
    leaving->in_holds = false;
}

static void dequeue(party *queued)
{
    if (queued->queue) {
        list_remove(queued->queue, &queued->queue_link);
        queued->queue = NULL;
    }
}

void imp_seat_contender(agent *self, step *joining)
{
    party *seated = party_of(self, joining);
    contest *all = self->contest;
    list_append(find_or_add(self, &all->benches, joining->def->conflict, sizeof(list)),
                &seated->bench_link);
    seated->arrival = ++all->arrivals;
    all->contender_count++;
}

void imp_unseat_contender(agent *self, const step *leaving)
{
    contest *all = self->contest;
    party *seated = find(&all->parties, leaving);
    list *bench = find(&all->benches, leaving->def->conflict);
    dequeue(seated);
    list_remove(bench, &seated->bench_link);
    if (!bench->first) {
        imp_table_remove(&all->benches, hash_of(leaving->def->conflict), bench);
        pool_give(pool_of(self), bench, sizeof *bench);
    }
    self->has_many_contenders = --all->contender_count > 0;
}

static void add_rival(planner *shared, step *rival)
{
    (void)VEC_PUSH(&shared->store.pool.allocator, &shared->rivals, rival);
}

static uint64_t arrival_at(const list_link *link)
{
    return CONTAINER_OF(link, party, queue_link)->arrival;
}

/* One that shares two declarations with the name is met twice. No step that is `resuming`, and so
 * in the other queue, is free of suspensions. */
static void look_on_benches(agent *self, const conflict_name *name)
{
    list found = {0};
    for (const struct conflict_listing *in = name->listings; in < name->listings + name->count;
         in++) {
        for (const conflict_name *const *other = in->names; *other; other++) {
            const list *bench =
                *other != name || in->repeated ? find(&self->contest->benches, *other) : NULL;
            party *each = bench ? LIST_FIRST(bench, party, bench_link) : NULL;
            for (; each; each = LIST_NEXT(each, party, bench_link)) {
                if (each->step->suspensions == 0 && each->queue != &found) {
                    dequeue(each);
                    each->queue = &found;
                    list_append(&found, &each->queue_link);
                }
            }
        }
    }
    imp_list_sort(&found, arrival_at);
    LIST_FOR_EACH (party, each, &found, queue_link) {
        each->queue = NULL;
        add_rival(self->planner, each->step);
    }
}

void imp_find_rivals(agent *self, const conflict_name *name)
{
    self->planner->rivals.count = 0;
    if (self->has_many_contenders && name->reach < self->contest->contender_count) {
        look_on_benches(self, name);
        return;
    }
    size_t count = 0;
    LIST_FOR_EACH (step, each, &self->contenders, queue) {
        if (each->suspensions == 0 && imp_in_conflict(each->def->conflict, name)) {
            add_rival(self->planner, each);
        }
        count++;
    }
    if (count > FEW_CONTENDERS && !self->has_many_contenders) {
        self->has_many_contenders = true;
        LIST_FOR_EACH (step, each, &self->contenders, queue) {
            imp_seat_contender(self, each);
        }
        self->contest->is_resuming_sorted = false;
    }
}

void imp_note_resuming(agent *self, step *released)
{
    released->resuming = self->has_resuming = true;
    if (self->has_many_contenders) {
        self->contest->is_resuming_sorted = false;
    }
}

static step *scan_for_resuming(const agent *self)
{
    step *best = NULL;
    LIST_FOR_EACH (step, each, &self->contenders, queue) {
        if (each->resuming && (!best || each->priority > best->priority)) {
            best = each;
        }
    }
    return best;
}

static uint64_t rank_at(const list_link *link)
{
    const party *queued = CONTAINER_OF(link, party, queue_link);
    return (uint64_t)((int64_t)INT32_MAX - queued->step->priority) << 32 | queued->place;
}

static void sort_resuming(agent *self)
{
    contest *all = self->contest;
    uint32_t count = 0;
    LIST_FOR_EACH (step, each, &self->contenders, queue) {
        party *seated = party_of(self, each);
        dequeue(seated);
        if (each->resuming) {
            seated->place = count++;
            seated->queue = &all->resuming;
            list_append(&all->resuming, &seated->queue_link);
        }
    }
    imp_list_sort(&all->resuming, rank_at);
    all->is_resuming_sorted = true;
}

/* Reflection may change a priority at any time. */
step *imp_first_resuming(agent *self)
{
    if (!self->has_many_contenders || self->root_annex) {
        return scan_for_resuming(self);
    }
    if (!self->contest->is_resuming_sorted) {
        sort_resuming(self);
    }
    party *first;
    while ((first = LIST_FIRST(&self->contest->resuming, party, queue_link)) &&
           !first->step->resuming) {
        dequeue(first);
    }
    return first ? first->step : NULL;
}

void imp_free_contest(agent *self)
{
    if (self->contest) {
        imp_table_free(&self->contest->parties, &pool_of(self)->allocator);
        imp_table_free(&self->contest->benches, &pool_of(self)->allocator);
        pool_give(pool_of(self), self->contest, sizeof *self->contest);
    }
}
