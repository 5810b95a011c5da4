#include "explain/journal.h"

#include "explain/notebook.h"

typedef struct followed {
    uint64_t agent;
    notebook *notebook; /* NULL until there is something to write */
    bool is_kept;
} followed;

struct journal {
    observer observer;
    planner *observed;
    const impel_allocator *allocator;
    table agents;
    size_t kept_count; /* of those agents */
    bool keeps_all;    /* of the others */
};

static followed *find_followed(const journal *self, uint64_t agent_id)
{
    return imp_table_find(&self->agents, imp_hash_number(agent_id), NULL, NULL);
}

static void set_kept(journal *self, followed *changed, bool keep)
{
    self->kept_count = self->kept_count - changed->is_kept + keep;
    changed->is_kept = keep;
}

static followed *follow(journal *self, uint64_t agent_id, bool keep)
{
    followed *added = imp_alloc(self->allocator, sizeof *added);
    if (!added ||
        !imp_table_add(&self->agents, self->allocator, imp_hash_number(agent_id), added)) {
        imp_free(self->allocator, added, sizeof *added);
        return NULL;
    }
    added->agent = agent_id;
    set_kept(self, added, keep);
    return added;
}

static void free_followed(journal *self, followed *freed)
{
    set_kept(self, freed, false);
    imp_notebook_destroy(freed->notebook);
    imp_free(self->allocator, freed, sizeof *freed);
}

static void unfollow(journal *self, followed *gone)
{
    imp_table_remove(&self->agents, imp_hash_number(gone->agent), gone);
    free_followed(self, gone);
}

static void notice(observer *base, const happening *what)
{
    journal *self = CONTAINER_OF(base, journal, observer);
    followed *found = find_followed(self, id_of(what->agent));
    if (what->kind == AGENT_ENDING) {
        if (found) {
            unfollow(self, found);
        }
        return;
    }
    if (!found && self->keeps_all) {
        found = follow(self, id_of(what->agent), true);
    }
    if (!found || !found->is_kept) {
        return;
    }
    if (!found->notebook) {
        found->notebook = imp_notebook_create(self->allocator);
    }
    if (found->notebook) {
        imp_notebook_add(found->notebook, what);
    }
}

journal *imp_journal_create(planner *observed, const impel_allocator *allocator)
{
    journal *self = imp_alloc(allocator, sizeof *self);
    if (self) {
        *self = (journal){.observer.notice = notice, .observed = observed, .allocator = allocator};
    }
    return self;
}

static void forget_all(journal *self)
{
    for (uint32_t row = 0; row < self->agents.capacity; row++) {
        if (self->agents.rows[row].item) {
            free_followed(self, self->agents.rows[row].item);
        }
    }
    imp_table_free(&self->agents, self->allocator);
}

void imp_journal_destroy(journal *self)
{
    if (self) {
        forget_all(self);
        imp_free(self->allocator, self, sizeof *self);
    }
}

/* A journal that keeps nothing costs the agents nothing. */
static void update_observing(journal *self)
{
    observer **link = &self->observed->observers;
    while (*link && *link != &self->observer) {
        link = &(*link)->next;
    }
    if (self->keeps_all || self->kept_count > 0) {
        *link = &self->observer;
    } else if (*link) {
        *link = self->observer.next;
        self->observer.next = NULL;
        forget_all(self);
    }
}

bool imp_journal_keep(journal *self, uint64_t agent_id, bool keep)
{
    if (agent_id == 0) {
        self->keeps_all = keep;
        for (uint32_t row = 0; row < self->agents.capacity; row++) {
            if (self->agents.rows[row].item) {
                set_kept(self, self->agents.rows[row].item, keep);
            }
        }
    } else if (find_followed(self, agent_id)) {
        set_kept(self, find_followed(self, agent_id), keep);
    } else if (keep != self->keeps_all && !follow(self, agent_id, keep)) {
        return false;
    }
    update_observing(self);
    return true;
}

/* A removal may move another item into the same row. */
void imp_journal_start_afresh(journal *self, const slots *living)
{
    for (uint32_t row = 0; row < self->agents.capacity; row++) {
        followed *each;
        while ((each = self->agents.rows[row].item) && !slots_find(living, each->agent)) {
            unfollow(self, each);
        }
        if (each) {
            imp_notebook_destroy(each->notebook);
            each->notebook = NULL;
        }
    }
    update_observing(self);
}

void imp_journal_write(const journal *self, const agent *explained, const char *goal, text *out)
{
    const followed *found = self ? find_followed(self, id_of(explained)) : NULL;
    if (found ? found->is_kept : self && self->keeps_all) {
        imp_notebook_write(found ? found->notebook : NULL, explained->planner->tick_number, goal,
                           out);
    } else {
        imp_text_printf(out,
                        "The reasons for decisions are not being kept: see impel_keep_reasons.\n");
    }
}
