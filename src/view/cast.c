#include "view/cast.h"

#include "api/agents.h"
#include "api/values.h"
#include "view/json.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* One item of the list of wanted names. */
typedef struct item {
    const char *start;
    size_t length;
} item;

static bool next_item(const char **rest, item *out)
{
    static const char separators[] = ", ";
    out->start = *rest + strspn(*rest, separators);
    out->length = strcspn(out->start, separators);
    *rest = out->start + out->length;
    return out->length > 0;
}

/* An item fits the agent of that name, or all whose names have it before the `#`. */
static bool fits(item wanted, const char *name)
{
    return strncmp(name, wanted.start, wanted.length) == 0 &&
           (name[wanted.length] == '\0' || name[wanted.length] == '#');
}

static bool is_wanted(const cast *self, const char *name)
{
    if (!self->wanted) {
        return self->places_taken < DEFAULT_CAST_SIZE;
    }
    item each;
    for (const char *rest = self->wanted; next_item(&rest, &each);) {
        if (fits(each, name)) {
            return true;
        }
    }
    return false;
}

static text new_text(const cast *self, const char *first_words)
{
    text made = {.allocator = &self->out->allocator};
    imp_text_append(&made, first_words, strlen(first_words));
    return made;
}

void imp_cast_init(cast *self, records *out, const char *wanted)
{
    *self = (cast){.out = out, .wanted = wanted, .first_left_out = {.allocator = &out->allocator}};
}

static uint64_t hash_of(impel_agent_id id)
{
    return imp_hash_number(pack_id(id.slot, id.generation));
}

static void discard(cast *self, member *gone)
{
    imp_table_remove(&self->by_id, hash_of(gone->id), gone);
    imp_text_free(&gone->name);
    imp_text_free(&gone->description);
    imp_text_free(&gone->explanation);
    imp_free(&self->out->allocator, gone, sizeof *gone);
}

void imp_cast_free(cast *self)
{
    const impel_allocator *allocator = &self->out->allocator;
    for (size_t i = 0; i < self->members.count; i++) {
        discard(self, self->members.items[i]);
    }
    for (size_t i = 0; i < self->entities.count; i++) {
        imp_text_free(&self->entities.items[i].name);
    }
    VEC_FREE(allocator, &self->members);
    VEC_FREE(allocator, &self->entities);
    imp_table_free(&self->by_id, allocator);
    imp_text_free(&self->first_left_out);
}

member *imp_cast_find(const cast *self, impel_agent_id id)
{
    return imp_table_find(&self->by_id, hash_of(id), NULL, NULL);
}

/* Each agent has its own list, since a game may load another text under the same path. */
static void list_sources(const cast *self, text *out, member *chosen, const program *source)
{
    text file = new_text(self, "");
    for (uint32_t i = chosen->file_count; i < source->file_count; i++) {
        const char *parts[] = {source->files[i].path, source->files[i].text};
        imp_text_clear(&file);
        imp_text_append(&file, "[", 1);
        imp_page_strings(&file, parts, COUNT_OF(parts));
        imp_text_append(&file, "]", 1);
        imp_text_printf(out, "%s%" PRIu64, i > chosen->file_count ? "," : "",
                        imp_atom(self->out, imp_text_string(&file)));
    }
    chosen->file_count = source->file_count;
    imp_text_free(&file);
}

static const program *program_of(const impel_world *world, const member *living)
{
    return find_proxy(world, PACKED(living->id))->entity->owner->program;
}

void imp_cast_add_sources(const cast *self, const impel_world *world, member *chosen)
{
    const program *source = program_of(world, chosen);
    if (chosen->file_count < source->file_count) {
        imp_record_begin(self->out, chosen->file_count > 0 ? "s" : "r");
        imp_text_printf(&self->out->line, ",%" PRIu64 ",", chosen->thing);
        list_sources(self, &self->out->line, chosen, source);
        imp_record_end(self->out);
    }
}

void imp_cast_forget_sources(const cast *self)
{
    for (size_t i = 0; i < self->members.count; i++) {
        self->members.items[i]->file_count = 0;
    }
}

static void consider(cast *self, impel_world *world, const impel_replay_agent *candidate)
{
    member *chosen = imp_cast_find(self, candidate->id);
    if (self->is_closed || !chosen || chosen->is_chosen || !is_wanted(self, candidate->name)) {
        return;
    }
    chosen->is_chosen = true;
    self->places_taken++;
    self->out->ran_out_of_memory |= impel_keep_reasons(world, chosen->id, true) == IMPEL_NO_MEMORY;

    text *description = &chosen->description;
    imp_text_printf(description, "{\"is\":\"agent\",\"name\":");
    imp_page_string(description, candidate->name);
    imp_text_printf(description, ",\"sources\":[");
    list_sources(self, description, chosen, program_of(world, chosen));
    imp_text_printf(description, "]}");
}

static void count_entity(cast *self, const impel_replay_agent *counted)
{
    const char *mark = strrchr(counted->name, '#');
    uint64_t number = mark ? strtoull(mark + 1, NULL, 10) : 0;
    for (size_t i = 0; i < self->entities.count; i++) {
        struct entity_count *known = &self->entities.items[i];
        if (strcmp(imp_text_string(&known->name), counted->entity) == 0) {
            known->first = number < known->first ? number : known->first;
            known->last = number > known->last ? number : known->last;
            return;
        }
    }
    (void)VEC_PUSH(&self->out->allocator, &self->entities,
                   (struct entity_count){new_text(self, counted->entity), number, number});
}

/* True if it is the same agent. */
static bool meet_again(cast *self, impel_world *world, member *known, const char *name)
{
    bool is_same = strcmp(imp_text_string(&known->name), name) == 0;
    if (!is_same) {
        known->is_replaced = true;
        imp_table_remove(&self->by_id, hash_of(known->id), known);
    }
    bool is_explained = is_same && known->is_chosen && !self->is_closed;
    self->out->ran_out_of_memory |=
        impel_keep_reasons(world, known->id, is_explained) == IMPEL_NO_MEMORY;
    return is_same;
}

void imp_cast_add(cast *self, impel_world *world, const impel_replay_agent *spawned)
{
    member *known = imp_cast_find(self, spawned->id);
    if (known && meet_again(self, world, known, spawned->name)) {
        return;
    }
    const impel_allocator *allocator = &self->out->allocator;
    member *added = imp_alloc(allocator, sizeof *added);
    if (!added || !VEC_PUSH(allocator, &self->members, added)) {
        imp_free(allocator, added, sizeof *added);
        return;
    }
    *added = (member){.id = spawned->id,
                      .name = new_text(self, spawned->name),
                      .description = {.allocator = allocator},
                      .explanation = {.allocator = allocator}};
    (void)imp_table_add(&self->by_id, allocator, hash_of(added->id), added);
    count_entity(self, spawned);
    consider(self, world, spawned);
}

static void count_newcomers(cast *self)
{
    size_t first = self->members.count;
    while (first > 0 && !self->members.items[first - 1]->is_counted) {
        first--;
    }
    for (size_t i = first; i < self->members.count; i++) {
        member *each = self->members.items[i];
        each->is_counted = true;
        if (each->is_chosen) {
            self->shown_count++;
        } else if (self->left_out_count++ == 0) {
            imp_text_printf(&self->first_left_out, "%s", imp_text_string(&each->name));
        }
    }
}

/* True if that frees a place. */
static bool forget_the_dead(cast *self, const impel_world *world)
{
    size_t places_taken = self->places_taken;
    size_t kept = 0;
    for (size_t i = 0; i < self->members.count; i++) {
        member *each = self->members.items[i];
        if (member_is_alive(each, world)) {
            self->members.items[kept++] = each;
        } else {
            self->places_taken -= each->is_chosen && !each->is_counted;
            discard(self, each);
        }
    }
    self->members.count = kept;
    return self->places_taken < places_taken;
}

void imp_cast_end_tick(cast *self, impel_world *world, const impel_replay_tick *tick,
                       bool was_shown)
{
    if (was_shown) {
        count_newcomers(self);
    }
    if (self->members.count != tick->agent_count && forget_the_dead(self, world)) {
        for (size_t i = 0; i < tick->agent_count; i++) {
            consider(self, world, tick->agents[i]);
        }
    }
}

void imp_cast_close(cast *self, impel_world *world)
{
    self->is_closed = true;
    for (size_t i = 0; i < self->members.count; i++) {
        if (self->members.items[i]->is_chosen) {
            (void)impel_keep_reasons(world, self->members.items[i]->id, false);
        }
    }
}

static bool names_anyone(const cast *self, item wanted)
{
    const char *mark = memchr(wanted.start, '#', wanted.length);
    item entity = {wanted.start, mark ? (size_t)(mark - wanted.start) : wanted.length};
    for (size_t i = 0; i < self->entities.count; i++) {
        const struct entity_count *known = &self->entities.items[i];
        if (!fits(entity, imp_text_string(&known->name))) {
            continue;
        }
        if (!mark) {
            return true;
        }
        char *end = NULL;
        uint64_t number = strtoull(mark + 1, &end, 10);
        bool is_plain = mark[1] >= '1' && mark[1] <= '9' && end == wanted.start + wanted.length;
        return is_plain && number >= known->first && number <= known->last;
    }
    return false;
}

static void list_agents(const cast *self, text *out)
{
    for (size_t i = 0; i < self->entities.count; i++) {
        const struct entity_count *known = &self->entities.items[i];
        imp_text_printf(out, "%s%s#%" PRIu64, i > 0 ? ", " : "; there are ",
                        imp_text_string(&known->name), known->first);
        if (known->last > known->first) {
            imp_text_printf(out, " to #%" PRIu64, known->last);
        }
    }
}

bool imp_cast_check_names(const cast *self, text *complaint)
{
    item each;
    for (const char *rest = self->wanted ? self->wanted : ""; next_item(&rest, &each);) {
        if (!names_anyone(self, each)) {
            imp_text_printf(complaint, "no agent is named '%.*s'", (int)each.length, each.start);
            list_agents(self, complaint);
            return false;
        }
    }
    return true;
}
