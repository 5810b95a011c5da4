/* set, add, remove, and the subject wme. */
#include "scenario/groups.h"
#include "scenario/terms.h"
#include "scenario/values.h"
#include "scenario/verbs.h"

/* A program may compute the name of a memory, so one in quotes is not checked. */
static const char *read_memory_name(reader *self)
{
    const token *name = self->at;
    if (name->literal && !token_is(name, "\"\"")) {
        return imp_scan_string(self, "the name of a memory");
    }
    const program *source = self->program;
    guess word = {.written = imp_scan_word(self, "the name of a memory")->text};
    bool is_known = false;
    for (uint32_t i = 0; i < source->memory_name_count; i++) {
        is_known |= is_meant(&word, source->memory_names[i]);
    }
    for (uint32_t i = 0; i < source->entity_count; i++) {
        is_known |= is_meant(&word, imp_format(self->memory, "%sMemory", source->entities[i].name));
    }
    for (size_t i = 0; i < self->test->groups.count; i++) {
        is_known |= is_meant(&word, self->test->groups.items[i]->name);
    }
    if (!is_known) {
        imp_reject_name(self, name, &word, "the program names no memory '%s'", name->text);
    }
    return name->text;
}

/* The named memory that the entity senses a type into, unless it also does so into its own. */
static const char *sensed_into(const program *source, const entity_def *entity,
                               const type_def *type)
{
    const char *name = NULL;
    for (uint32_t i = 0; i < entity->sensor_count; i++) {
        const sensor_def *sensor = &entity->sensors[i];
        if (&source->types[sensor->type] != type) {
            continue;
        }
        if (sensor->memory == OWN_MEMORY) {
            return NULL;
        }
        name = source->memory_names[sensor->memory];
    }
    return name;
}

static void read_wme(reader *self, order *line, term_use use)
{
    const token *name = self->at;
    line->type = imp_read_type_name(self, false);
    if (imp_read_clause(self, "in")) {
        line->memory = read_memory_name(self);
        bool is_relative = self->test->groups.count > 0 && same_name(line->memory, "GroupMemory");
        /* Otherwise the agent is only there to be explained if the line fails. */
        if (is_relative || self->addressee || self->test->cast.count == 1) {
            line->agent = imp_read_addressee(self, false);
        }
        line->group =
            is_relative ? current_group(line->agent) : imp_find_troupe(self, line->memory);
    } else {
        line->agent = imp_read_addressee(self, true);
        const char *shared = sensed_into(self->program, line->agent->entity, line->type);
        if (shared) {
            imp_reject(self, name, "'%s' is registered in a named memory; write '%s in %s'",
                       name->text, name->text, shared);
        }
    }
    line->terms = imp_scan_fields(self, &line->type->fields, line->type->name, use);
}

static bool is_key(const order *line, size_t index)
{
    return line->terms.items[index].slot == line->type->key;
}

static void read_keyed(reader *self, order *line)
{
    read_wme(self, line, GIVEN);
    bool lacks_key = line->type->key != NO_INDEX;
    for (size_t i = 0; i < line->terms.count; i++) {
        lacks_key = lacks_key && !is_key(line, i);
    }
    if (lacks_key) {
        imp_reject_next(self, imp_format(self->memory, "the key '%s'",
                                         line->type->fields.slots[line->type->key].name));
    }
}

static void read_set(reader *self, order *line)
{
    read_keyed(self, line);
    if (line->terms.count == 0 && line->type->struct_size > 0) {
        imp_reject_next(self, "a field to set");
    }
}

static void read_add(reader *self, order *line)
{
    read_keyed(self, line);
    line->terms = imp_with_defaults(self->memory, line->type, line->terms);
}

static void read_remove(reader *self, order *line)
{
    const token *name = self->at;
    read_wme(self, line, GIVEN);
    if (line->terms.count > 0 && line->type->key == NO_INDEX) {
        imp_reject(self, name, "'%s' has no key to remove by; 'remove %s' removes them all",
                   name->text, name->text);
    }
    if (line->terms.count > 1 || (line->terms.count == 1 && !is_key(line, 0))) {
        imp_reject(self, name, "'%s' is removed by its key '%s' alone", name->text,
                   line->type->fields.slots[line->type->key].name);
    }
}

static impel_status open_memory(stage *self, const order *line, impel_memory_id *out)
{
    if (line->group) {
        *out = impel_group_memory(line->group->id);
        return IMPEL_OK;
    }
    if (line->memory) {
        return impel_memory_open(self->world, line->memory, out);
    }
    *out = impel_agent_memory(line->agent->id);
    return IMPEL_OK;
}

typedef impel_status change(impel_world *world, impel_memory_id memory, impel_layout_id layout,
                            const void *values);

/* An array of values serves as the game's struct. */
static bool apply(stage *self, const order *line, change *how)
{
    size_t count = line->terms.count;
    const impel_value *values = imp_given_values(self, line->terms);
    impel_field *fields = ARENA_ARRAY(self->memory, impel_field, count);
    for (size_t i = 0; i < count; i++) {
        fields[i] = (impel_field){line->terms.items[i].name, values[i].type,
                                  i * sizeof *values + offsetof(impel_value, as)};
    }
    impel_layout_desc desc = {.size = sizeof desc,
                              .type = line->type->name,
                              .struct_size =
                                  count ? count * sizeof *values : line->type->struct_size,
                              .fields = fields,
                              .field_count = count};
    impel_memory_id memory;
    impel_layout_id layout;
    return imp_succeeded(self, open_memory(self, line, &memory)) &&
           imp_succeeded(self, impel_layout_create(self->world, &desc, &layout)) &&
           imp_succeeded(self, how(self->world, memory, layout, values)) &&
           imp_succeeded(self, impel_layout_destroy(self->world, layout));
}

static bool set(stage *self, const order *line)
{
    return apply(self, line, impel_wme_put);
}

static bool add(stage *self, const order *line)
{
    return apply(self, line, impel_wme_add);
}

static impel_status remove_one(impel_world *world, impel_memory_id memory, impel_layout_id layout,
                               const void *key)
{
    return impel_wme_remove(world, memory, layout, *(const impel_value *)key);
}

static impel_status remove_all(impel_world *world, impel_memory_id memory, impel_layout_id layout,
                               const void *nothing)
{
    (void)nothing;
    return impel_wme_clear(world, memory, layout);
}

static bool remove_wmes(stage *self, const order *line)
{
    return apply(self, line, line->terms.count ? remove_one : remove_all);
}

/* Those that match if any do, and otherwise all of the type. */
static void show_wmes(const stage *self, const order *line, const impel_inspection *view,
                      term_list sieve, text *seen)
{
    size_t count = 0;
    for (size_t i = 0; i < view->wme_count; i++) {
        if (imp_wme_matches(self, line->type, sieve, view->wmes[i]) && ++count <= MOST_SHOWN) {
            imp_text_printf(seen, "  ");
            imp_show_wme(self, seen, view->wmes[i]);
            imp_text_printf(seen, "\n");
        }
    }
    imp_show_rest(seen, count, MOST_SHOWN);
    if (count == 0) {
        imp_text_printf(seen, "  %s has no %s\n", line->memory ? line->memory : line->agent->name,
                        line->type->name);
    }
}

static bool has_wme(stage *self, const order *line, text *seen)
{
    impel_memory_id memory;
    impel_inspection *view;
    if (!imp_succeeded(self, open_memory(self, line, &memory)) ||
        !imp_succeeded(self, impel_inspect_memory(self->world, memory, &view))) {
        return false;
    }
    bool holds = false;
    for (size_t i = 0; !holds && i < view->wme_count; i++) {
        holds = imp_wme_matches(self, line->type, line->terms, view->wmes[i]);
    }
    if (seen) {
        show_wmes(self, line, view, holds ? line->terms : (term_list){0}, seen);
    }
    impel_inspection_free(view);
    return holds;
}

static void read_wme_test(reader *self, order *line)
{
    read_wme(self, line, TESTED);
    line->holds = has_wme;
}

const topic imp_wme_topic = {.verbs = (const verb[]){{"set", CHANGES, read_set, set},
                                                     {"add", CHANGES, read_add, add},
                                                     {"remove", CHANGES, read_remove, remove_wmes},
                                                     {0}},
                             .subjects = (const subject[]){{"wme", read_wme_test}, {0}}};
