/* The save is restored as a game's is, through all the same checks. The rest of its line is then
 * held against what has come out of it, so that whatever the agents later speak of has a name. */
#include "replay/restoring.h"

#include "api/agents.h"
#include "api/memories.h"
#include "api/restoring.h"
#include "api/values.h"
#include "replay/feed.h"
#include "replay/reading.h"
#include "replay/sources.h"
#include "trace/base64.h"
#include "trace/roll.h"

/* What the edits have done to the save. */
typedef struct upset {
    impel_replay *replay;
    const impel_restart *heard;
    VEC(impel_restart) restarts;
} upset;

static void edit_patches(impel_replay *self, const datum *whole)
{
    FOR_EACH_DATUM (each, imp_datum_at(imp_datum_at(whole, "game"), "patches")) {
        const datum *path = imp_datum_at(each, "path");
        datum *source = (datum *)imp_datum_at(each, "text");
        if (path && source && path->kind == DATUM_TEXT && source->kind == DATUM_TEXT) {
            impel_source edited =
                imp_edited_patch(self, (impel_source){path->bytes, source->bytes, source->length});
            source->bytes = edited.text;
            source->length = (uint32_t)edited.length;
        }
    }
}

static const datum *read_save(impel_replay *self, const json *line)
{
    size_t size = 0;
    const char *bytes =
        imp_base64_decode(page_of(self), imp_read_string(self, line, "save"), &size);
    if (!bytes) {
        imp_replay_refuse(self, "'save' must be in base64");
    }
    text problem = {.allocator = &page_of(self)->allocator};
    const datum *whole = imp_parse_document(page_of(self), bytes, size, &problem);
    if (!whole) {
        imp_replay_refuse(self, "%s", imp_text_string(&problem));
    }
    const datum *is_whole = imp_datum_at(whole, "whole");
    if (!is_whole || is_whole->kind != DATUM_TRUE) {
        imp_replay_refuse(self, "the save is not of a whole world");
    }
    edit_patches(self, whole);
    return whole;
}

/* A game keeps its memories open through a restore, but a rollback closes them. The save says which
 * are. */
static void close_memories(impel_replay *self)
{
    const slots *opened = &self->world->memories;
    for (size_t slot = 0; slot < opened->all.count; slot++) {
        const opened_memory *each = opened->all.items[slot].item;
        if (each) {
            imp_replay_require(
                self, impel_memory_destroy(self->world, UNPACKED(impel_memory_id, each->id)));
        }
    }
}

static impel_resumption keep_running(const impel_act *act, impel_act_id saved_id, void *user)
{
    (void)act;
    (void)saved_id;
    (void)user;
    return IMPEL_RESUMPTION_CONTINUE;
}

static void keep_restart(impel_replay *self, void *context)
{
    upset *noted = context;
    impel_restart kept = *noted->heard;
    kept.name = imp_arena_string(page_of(self), kept.name);
    (void)VEC_PUSH(&page_of(self)->allocator, &noted->restarts, kept);
}

static void hear_of_restart(const impel_restart *restart, void *user)
{
    upset *noted = user;
    noted->heard = restart;
    if (restart->kind != IMPEL_RESTART_ENDED_ACT) {
        imp_replay_shield(noted->replay, keep_restart, noted);
    }
}

static void name_agents(impel_replay *self, const json *listed)
{
    const troupe *everyone = &self->scribe.troupe;
    JSON_FOR_EACH(each, listed)
    {
        const char *name = imp_read_new_name(self, each, "agent");
        uint64_t id = imp_read_agent_id(json_get(each, "id"));
        if (!find_proxy(self->world, id) || find_by_number(&everyone->by_id, id)) {
            imp_replay_refuse(self, "the save has no agent for '%.100s'", name);
        }
        imp_introduce_agent(self, name, id);
    }
    const slots *restored = &self->world->agents;
    for (size_t slot = 0; slot < restored->all.count; slot++) {
        const agent_proxy *each = restored->all.items[slot].item;
        if (each && !find_by_number(&everyone->by_id, each->id)) {
            imp_replay_refuse(self, "the save has an agent that 'agents' lacks");
        }
    }
}

static void warn_of_restarts(impel_replay *self, const upset *noted)
{
    if (noted->restarts.count == 0) {
        return;
    }
    const impel_restart *first = noted->restarts.items;
    const character *owner = find_by_number(&self->scribe.troupe.by_id, PACKED(first->agent));
    text words = {.allocator = &page_of(self)->allocator};
    imp_text_printf(
        &words, first->kind == IMPEL_RESTART_DROPPED_PATCH ? "drops the patch %s" : "restarts %s",
        first->name);
    if (owner) {
        imp_text_printf(&words, " in %s", owner->name);
    }
    if (noted->restarts.count > 1) {
        imp_text_printf(&words, ", and %zu more", noted->restarts.count - 1);
    }
    imp_replay_warn(self, "this save was made before the edit, which %s", imp_text_string(&words));
}

/* The acts or the goals. */
typedef struct errand_kind {
    roll_kind rolled;
    const char *list, *word;
} errand_kind;

static table index_roll(impel_replay *self, payload roll, roll_kind kind)
{
    table by_id = {0};
    for (const record *each; (each = take_record(&roll));) {
        if (each->kind == kind) {
            (void)imp_table_add(&by_id, &page_of(self)->allocator,
                                imp_hash_number(((const roll_errand *)each)->id), (void *)each);
        }
    }
    return by_id;
}

/* Returns the first that is listed but was not restored, or NULL. */
static const json *number_errands(impel_replay *self, const json *line, payload roll,
                                  errand_kind kind)
{
    troupe *everyone = &self->scribe.troupe;
    ledger *book = kind.rolled == ROLL_ACT ? &everyone->acts : &everyone->goals;
    table restored = index_roll(self, roll, kind.rolled);
    const json *listed = imp_read_array(self, line, kind.list);
    JSON_FOR_EACH(each, listed)
    {
        int64_t number = (int64_t)book->count + 1;
        imp_read_integer(self, each, "number", number, number);
        imp_read_string(self, each, kind.word);
        character *owner = imp_read_agent(self, each, "agent");
        uint64_t id = imp_read_unsigned(self, each, "id");
        const roll_errand *found = find_by_number(&restored, id);
        if (!found || found->agent != owner->id) {
            return each;
        }
        imp_table_remove(&restored, imp_hash_number(id), found);
        imp_troupe_begin(everyone, imp_rolled_errand(owner, found));
    }
    if (restored.count > 0) {
        imp_replay_refuse(self, "the save has more than '%s' lists", kind.list);
    }
    return NULL;
}

static const char *match_errands(impel_replay *self, const json *line, bool is_upset)
{
    static const errand_kind kinds[] = {{ROLL_ACT, "acts", "act"}, {ROLL_GOAL, "goals", "goal"}};
    frame roll = {.allocator = &page_of(self)->allocator};
    (void)imp_roll_errands(&roll, &self->world->core);
    for (const errand_kind *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
        const json *lost = number_errands(self, line, part_from(&roll, 0), *kind);
        if (!lost) {
            continue;
        }
        const char *name = imp_read_string(self, lost, kind->word);
        const char *owner = imp_read_string(self, lost, "agent");
        if (!is_upset) {
            imp_replay_refuse(self, "the save lacks the %s '%.100s' of %.100s", kind->word, name,
                              owner);
        }
        text words = {.allocator = &page_of(self)->allocator};
        imp_text_printf(&words,
                        "%s diverges\n  recorded: %s %s goes on\n  replayed: the edit ends it",
                        owner, kind->word, name);
        return imp_text_string(&words);
    }
    return NULL;
}

const char *imp_replay_restore(impel_replay *self, const json *line)
{
    impel_world *world = self->world;
    size_t cause = imp_read_word(self, line, "restore", &imp_cause_words);
    const datum *whole = read_save(self, line);
    close_memories(self);
    imp_troupe_disband(&self->scribe.troupe);
    upset noted = {.replay = self};
    impel_restore_desc desc = {
        .size = sizeof desc, .user = &noted, .on_restart = hear_of_restart, .on_act = keep_running};
    impel_status status = imp_restore_document(world, whole, &desc);
    imp_replay_require(self, self->status == IMPEL_NO_MEMORY ? self->status : status);
    imp_deliver(world);

    frame_clear(&self->earlier_reports);
    self->has_restored = self->agents_changed = true;
    self->tick.was_restored = self->tick.was_restored || cause != CAUSE_ROLLBACK;
    self->tick.was_rolled_back = self->tick.was_rolled_back || cause == CAUSE_ROLLBACK;
    name_agents(self, imp_read_array(self, line, "agents"));
    warn_of_restarts(self, &noted);
    imp_feed_instant(self, line);
    return match_errands(self, line, self->desc.edit_count > 0);
}
