/* A table becomes ABL, so that traces, patches and graphs need nothing more for it. */
#include "api/programs.h"
#include "api/values.h"

/* Its arena jumps out when memory runs out. */
typedef struct translation {
    impel_world *world;
    const impel_table_desc *given;
    arena scratch;
    table states; /* pointers to their names */
    table rows;   /* by state and event */
    text source;
} translation;

static bool is_any(const char *name)
{
    return strcmp(name, "*") == 0;
}

/* Checking. */

static bool is_identifier(const char *name)
{
    static const char allowed[] =
        "0123456789_$abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    return name && *name && !(*name >= '0' && *name <= '9') && !name[strspn(name, allowed)];
}

static bool is_printable(const char *name)
{
    for (const char *at = name; at && *at; at++) {
        if ((unsigned char)*at < ' ') {
            return false;
        }
    }
    return is_name(name);
}

static const char *problem_with(const impel_table_row *row)
{
    if (!is_printable(row->state) || !is_printable(row->event) || !is_printable(row->next)) {
        return "needs a state, an event and a next state, each one line of UTF-8";
    }
    if (strchr(row->event, ' ')) {
        return "has a space in its event";
    }
    return is_any(row->next) ? "must name its next state" : NULL;
}

typedef struct row_key {
    const char *state, *event;
    size_t length; /* of the event */
} row_key;

static uint64_t hash_of(row_key key)
{
    return imp_hash_number(imp_hash_name(key.state)) + imp_hash_bytes(key.event, key.length);
}

static bool has_key(const void *item, const void *wanted)
{
    const impel_table_row *row = item;
    const row_key *key = wanted;
    return strcmp(row->state, key->state) == 0 && strlen(row->event) == key->length &&
           memcmp(row->event, key->event, key->length) == 0;
}

static const impel_table_row *find_row(const translation *self, row_key key)
{
    return imp_table_find(&self->rows, hash_of(key), has_key, &key);
}

/* An earlier row of the same state that takes every event that this one would, or NULL. */
static const impel_table_row *find_shadow(const translation *self, const impel_table_row *row)
{
    const impel_table_row *found = find_row(self, (row_key){row->state, "*", 1});
    for (size_t end = 1; !found && row->event[end - 1]; end++) {
        if (row->event[end] == '.' || !row->event[end]) {
            found = find_row(self, (row_key){row->state, row->event, end});
        }
    }
    return found;
}

static impel_status check_row(translation *self, size_t index)
{
    const impel_table_desc *given = self->given;
    const impel_table_row *row = &given->rows[index];
    const char *problem = problem_with(row);
    if (problem) {
        return imp_fail(self->world, IMPEL_INVALID, "row %zu of table '%s' %s", index + 1,
                        given->name, problem);
    }
    const impel_table_row *shadow = find_shadow(self, row);
    if (shadow) {
        return imp_fail(self->world, IMPEL_INVALID,
                        "row %zu of table '%s' is never used: row %zu takes '%s' in '%s' first",
                        index + 1, given->name, (size_t)(shadow - given->rows) + 1, row->event,
                        row->state);
    }
    uint64_t hash = hash_of((row_key){row->state, row->event, strlen(row->event)});
    (void)imp_table_add(&self->rows, &self->scratch.allocator, hash, (void *)row);
    return IMPEL_OK;
}

static impel_status check_callbacks(translation *self)
{
    const impel_table_desc *given = self->given;
    table listed = {0};
    for (size_t i = 0; i < given->state_count; i++) {
        const impel_table_state *each = &given->states[i];
        if (!each->name) {
            return imp_fail(self->world, IMPEL_INVALID, "state %zu of table '%s' has no name",
                            i + 1, given->name);
        }
        if (!imp_names_find(&self->states, each->name)) {
            return imp_fail(self->world, IMPEL_INVALID, "no row of table '%s' has the state '%s'",
                            given->name, each->name);
        }
        if (imp_names_find(&listed, each->name)) {
            return imp_fail(self->world, IMPEL_INVALID, "table '%s' lists the state '%s' twice",
                            given->name, each->name);
        }
        (void)imp_names_add(&listed, &self->scratch.allocator, (void *)each);
    }
    return IMPEL_OK;
}

/* Writing. */

static void write_name(text *out, const char *before, const char *name)
{
    imp_text_printf(out, "%s\"", before);
    for (; *name; name++) {
        imp_text_append(out, "\\", *name == '"' || *name == '\\');
        imp_text_append(out, name, 1);
    }
    imp_text_printf(out, "\"");
}

static void declare_state(translation *self, const char *const *name)
{
    if (!is_any(*name) && !imp_names_find(&self->states, *name)) {
        (void)imp_names_add(&self->states, &self->scratch.allocator, (void *)name);
        write_name(&self->source, "        state ", *name);
        imp_text_printf(&self->source, ";\n");
    }
}

static void write_rows(translation *self, bool from_any)
{
    for (size_t i = 0; i < self->given->row_count; i++) {
        const impel_table_row *row = &self->given->rows[i];
        if (is_any(row->state) != from_any) {
            continue;
        }
        if (from_any) {
            imp_text_printf(&self->source, "        *");
        } else {
            write_name(&self->source, "        ", row->state);
        }
        write_name(&self->source, " -> ", row->next);
        write_name(&self->source, " on ", row->event);
        imp_text_printf(&self->source, ";\n");
    }
}

static impel_status translate(translation *self)
{
    const impel_table_desc *given = self->given;
    imp_text_printf(&self->source, "behaving_entity %s {\n    fsm behavior %s() {\n", given->name,
                    given->name);
    for (size_t i = 0; i < given->row_count; i++) {
        impel_status status = check_row(self, i);
        if (status != IMPEL_OK) {
            return status;
        }
        declare_state(self, &given->rows[i].state);
    }
    /* Sources come first, since the first state to be declared is the initial one. */
    for (size_t i = 0; i < given->row_count; i++) {
        declare_state(self, &given->rows[i].next);
    }
    write_rows(self, false);
    write_rows(self, true);
    imp_text_printf(&self->source, "    }\n    initial_tree { subgoal %s(); }\n}\n", given->name);
    return check_callbacks(self);
}

/* Gives the table's path and text, which lie in the scratch arena. */
static impel_status try_to_translate(translation *self, impel_source *out)
{
    jmp_buf on_failure;
    self->scratch.on_failure = &on_failure;
    if (setjmp(on_failure)) {
        self->scratch.on_failure = NULL;
        return imp_out_of_memory(self->world);
    }
    text path = {.allocator = &self->scratch.allocator};
    imp_text_printf(&path, "%s.table", self->given->name);
    impel_status status = translate(self);
    *out = (impel_source){.path = imp_text_string(&path), .text = imp_text_string(&self->source)};
    self->scratch.on_failure = NULL;
    return status;
}

/* Loading. */

static bool keep_callbacks(loaded_program *loaded, const impel_table_desc *given)
{
    arena *storage = &loaded->program->arena;
    impel_table_state *kept = ARENA_ARRAY(storage, impel_table_state, given->state_count);
    loaded->table_user = given->user;
    for (size_t i = 0; kept && i < given->state_count; i++) {
        kept[i] = (impel_table_state){imp_arena_string(storage, given->states[i].name),
                                      given->states[i].on_entry};
        if (!kept[i].name || (kept[i].on_entry && !imp_names_add(&loaded->table_states,
                                                                 &storage->allocator, &kept[i]))) {
            return false;
        }
    }
    return kept != NULL;
}

static impel_status load(impel_world *world, const impel_table_desc *given,
                         const impel_source *source, impel_program_id *out)
{
    impel_status status;
    loaded_program *loaded = imp_prepare_program(world, source, 1, &status);
    if (!loaded) {
        return status;
    }
    if (!keep_callbacks(loaded, given)) {
        imp_program_destroy(loaded->program);
        return imp_out_of_memory(world);
    }
    return imp_install_program(world, loaded, out);
}

impel_status impel_load_table(impel_world *world, const impel_table_desc *given,
                              impel_program_id *out)
{
    impel_table_desc desc;
    impel_status status = READ_OPTIONS(world, impel_table_desc, user, given, &desc);
    if (status != IMPEL_OK) {
        return status;
    }
    if (!is_identifier(desc.name)) {
        return imp_fail(world, IMPEL_INVALID, "a table needs a name that is an ABL identifier");
    }
    if (!desc.rows || desc.row_count == 0 || (desc.state_count > 0 && !desc.states)) {
        return imp_fail(world, IMPEL_INVALID, "table '%s' has no rows, or its states are NULL",
                        desc.name);
    }
    translation self = {.world = world, .given = &desc};
    imp_arena_init(&self.scratch, &world->options.allocator);
    self.source.allocator = &self.scratch.allocator;
    impel_source source;
    status = try_to_translate(&self, &source);
    if (status == IMPEL_OK) {
        status = load(world, &desc, &source, out);
    }
    imp_arena_free(&self.scratch);
    return status;
}
