#include "vm/image.h"

/* One more than asked for, since a pool has no empty blocks. */
static void *take_array(store *shared, uint32_t count, size_t item_size)
{
    return imp_alloc(&shared->pool.allocator, (count + 1) * item_size);
}

static void give_array(store *shared, void *items, uint32_t count, size_t item_size)
{
    if (items) {
        pool_give(&shared->pool, items, (count + 1) * item_size);
    }
}

static entity_image link_entity(store *shared, const entity_def *def)
{
    text role = {.allocator = &shared->pool.allocator};
    imp_role_name(&role, def->name);
    entity_image linked = {.def = def, .role = imp_named_open(shared, imp_text_string(&role))};
    imp_text_free(&role);
    linked.instant = take_array(shared, def->act_count, sizeof(bool));
    return linked;
}

/* Copies, because a WME can keep a constant after the program has gone. */
static void link_strings(store *shared, image *self)
{
    uint32_t count = self->program->string_count;
    string **strings = take_array(shared, count, sizeof(string *));
    for (uint32_t i = 0; i < count; i++) {
        const string_def *constant = &self->program->strings[i];
        strings[i] = i < self->string_count
                         ? self->strings[i]
                         : imp_string_create(shared, NO_MAKER, constant->bytes, constant->length);
    }
    give_array(shared, self->strings, self->string_count, sizeof(string *));
    self->strings = strings;
    self->string_count = count;
}

static void link_memories(store *shared, image *self)
{
    uint32_t count = self->program->memory_name_count;
    named_memory **memories = take_array(shared, count, sizeof(named_memory *));
    for (uint32_t i = 0; i < count; i++) {
        memories[i] = i < self->memory_count
                          ? self->memories[i]
                          : imp_named_open(shared, self->program->memory_names[i]);
    }
    give_array(shared, self->memories, self->memory_count, sizeof(named_memory *));
    self->memories = memories;
    self->memory_count = count;
}

void imp_image_extend(store *shared, image *self)
{
    link_strings(shared, self);
    link_memories(shared, self);
    memset(shared->signals, 0, sizeof shared->signals);
}

image *imp_image_create(store *shared, const program *source, wme_type *const *types)
{
    image *self = pool_take(&shared->pool, sizeof *self);
    *self = (image){.program = source, .types = types};
    imp_image_extend(shared, self);
    self->entities = take_array(shared, source->entity_count, sizeof(entity_image));
    for (uint32_t i = 0; i < source->entity_count; i++) {
        self->entities[i] = link_entity(shared, &source->entities[i]);
    }
    return self;
}

void imp_image_destroy(store *shared, image *self)
{
    const program *source = self->program;
    for (uint32_t i = 0; i < source->entity_count; i++) {
        imp_named_close(shared, self->entities[i].role);
        give_array(shared, self->entities[i].instant, source->entities[i].act_count, sizeof(bool));
    }
    for (uint32_t i = 0; i < self->memory_count; i++) {
        imp_named_close(shared, self->memories[i]);
    }
    give_array(shared, self->entities, source->entity_count, sizeof(entity_image));
    give_array(shared, self->memories, self->memory_count, sizeof(named_memory *));
    give_array(shared, self->strings, self->string_count, sizeof(string *));
    pool_give(&shared->pool, self, sizeof *self);
}

void imp_image_mark(store *shared, const image *self)
{
    for (uint32_t i = 0; i < self->string_count; i++) {
        imp_mark_object(shared, &self->strings[i]->head);
    }
}
