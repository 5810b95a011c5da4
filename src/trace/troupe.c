#include "trace/troupe.h"

#include <string.h>

void imp_troupe_init(troupe *self, const impel_allocator *allocator)
{
    *self = (troupe){0};
    imp_pool_init(&self->pool, allocator);
}

void imp_troupe_free(troupe *self)
{
    imp_pool_free(&self->pool);
}

static void file_by_number(troupe *self, table *among, uint64_t number, void *item)
{
    (void)imp_table_add(among, &self->pool.allocator, imp_hash_number(number), item);
}

/* The name lies after the struct. */
static size_t character_size(const char *name)
{
    return sizeof(character) + strlen(name) + 1;
}

character *imp_troupe_enter(troupe *self, const char *name, uint64_t id, const program *source,
                            const entity_def *entity)
{
    character *made = pool_take(&self->pool, character_size(name));
    name = memcpy(made + 1, name, strlen(name) + 1);
    *made = (character){.name = name,
                        .id = id,
                        .program = source,
                        .entity = entity,
                        .shown = {{id_slot(id), id_generation(id)}, entity->name, name}};
    file_by_number(self, &self->by_id, id, made);
    (void)imp_names_add(&self->by_name, &self->pool.allocator, made);
    list_append(&self->living, &made->link);
    return made;
}

void imp_troupe_leave(troupe *self, character *leaving)
{
    leaving->is_gone = true;
    list_remove(&self->living, &leaving->link);
    list_append(&self->gone, &leaving->link);
    while (leaving->errands.first) {
        imp_troupe_end(self, LIST_FIRST(&leaving->errands, errand, link));
    }
}

static ledger *ledger_of(troupe *self, const errand *listed)
{
    return listed->act ? &self->acts : &self->goals;
}

static size_t errand_size(const errand *sized)
{
    return sizeof *sized + strlen(sized->name) + 1;
}

errand *imp_troupe_begin(troupe *self, errand begun)
{
    ledger *book = ledger_of(self, &begun);
    errand *made = pool_take(&self->pool, errand_size(&begun));
    *made = begun;
    made->name = memcpy(made + 1, begun.name, strlen(begun.name) + 1);
    made->number = ++book->count;
    file_by_number(self, &book->by_id, made->id, made);
    file_by_number(self, &book->by_number, made->number, made);
    list_append(&made->owner->errands, &made->link);
    return made;
}

void imp_troupe_end(troupe *self, errand *ending)
{
    if (!ending->has_ended) {
        ending->has_ended = true;
        list_remove(&ending->owner->errands, &ending->link);
        list_append(&self->ended, &ending->link);
    }
}

void imp_troupe_settle(troupe *self)
{
    while (self->ended.first) {
        errand *ended = LIST_FIRST(&self->ended, errand, link);
        ledger *book = ledger_of(self, ended);
        list_remove(&self->ended, &ended->link);
        imp_table_remove(&book->by_id, imp_hash_number(ended->id), ended);
        imp_table_remove(&book->by_number, imp_hash_number(ended->number), ended);
        pool_give(&self->pool, ended, errand_size(ended));
    }
    while (self->gone.first) {
        character *gone = LIST_FIRST(&self->gone, character, link);
        list_remove(&self->gone, &gone->link);
        imp_table_remove(&self->by_id, imp_hash_number(gone->id), gone);
        imp_names_remove(&self->by_name, gone);
        pool_give(&self->pool, gone, character_size(gone->name));
    }
}

void imp_troupe_disband(troupe *self)
{
    while (self->living.first) {
        imp_troupe_leave(self, LIST_FIRST(&self->living, character, link));
    }
    imp_troupe_settle(self);
}

const shape *imp_result_fields(const program *source, const act_def *act)
{
    type_ref result = act->result;
    if (result.kind == KIND_STRUCT) {
        return &source->structs[result.index].members;
    }
    return result.kind == KIND_WME ? &source->types[result.index].fields : NULL;
}
