/* The order of the checker's work: types, then constants, then entities. */
#include "lang/check_chart.h"
#include "lang/fingerprint.h"
#include "lang/members.h"
#include "lang/reflection.h"
#include "lang/teams.h"

uint32_t imp_memory_index(checker *c, const token *name)
{
    return name ? imp_pool_index(&c->memory_names, string_of(name->text)) : OWN_MEMORY;
}

static void declare_records(checker *c, const declarations *declared, const table *entity_constants)
{
    for (size_t i = 0; i < declared->records.count; i++) {
        imp_declare_record(c, declared->records.items[i], entity_constants);
    }
}

static void declare_constants(checker *c, const declarations *declared, table *entity_constants)
{
    for (size_t i = 0; i < declared->constants.count; i++) {
        imp_declare_constant(c, &declared->constants.items[i], entity_constants);
    }
}

static void check_declarations(checker *c, const program_node *tree, entity_scope *scopes)
{
    declare_records(c, &tree->declared, NULL);
    for (size_t i = 0; i < tree->entities.count; i++) {
        declare_records(c, &tree->entities.items[i]->declared, &scopes[i].constants);
    }
    imp_resolve_records(c);

    declare_constants(c, &tree->declared, NULL);
    for (size_t i = 0; i < tree->entities.count; i++) {
        declare_constants(c, &tree->entities.items[i]->declared, &scopes[i].constants);
    }
    imp_declare_members(c, tree, scopes);
    for (size_t i = 0; i < c->all_constants.count; i++) {
        variable *each = c->all_constants.items[i];
        (void)imp_initial_value(c, each, each->where);
    }
    imp_finish_records(c);
    for (size_t i = 0; i < tree->entities.count; i++) {
        imp_declare_properties(c, &tree->entities.items[i]->properties, &scopes[i].properties);
    }
}

static void check_entities(checker *c, const program_node *tree, entity_scope *scopes)
{
    entity_def *entities = ARENA_ARRAY(c->memory, entity_def, tree->entities.count);
    table names = {0};
    for (size_t i = 0; i < tree->entities.count; i++) {
        scopes[i].node = tree->entities.items[i];
        uint32_t first_site = c->program->spawn_site_count;
        imp_check_entity(c, &scopes[i], &entities[i]);
        imp_fingerprint_entity(c, scopes[i].node, &entities[i], (uint32_t)i, first_site);
        const entity_def *earlier = imp_names_find(&names, entities[i].name);
        if (earlier) {
            imp_already_declared(c, scopes[i].node->name, earlier->where);
        } else {
            file_by_name(c->scratch, &names, &entities[i]);
        }
    }
    c->program->entities = entities;
    c->program->entity_count = (uint32_t)tree->entities.count;
}

static void keep_texts(checker *c)
{
    program *out = c->program;
    while (out->string_count < c->emitter.strings.texts.count) {
        const string_def *next = &c->emitter.strings.texts.items[out->string_count];
        EXTEND(c->memory, out->strings, out->string_count, next, 1);
    }
    while (out->memory_name_count < c->memory_names.texts.count) {
        const string_def *next = &c->memory_names.texts.items[out->memory_name_count];
        EXTEND(c->memory, out->memory_names, out->memory_name_count, &next->bytes, 1);
    }
}

void imp_check_program(const program_node *tree, diagnostics *log, program *output)
{
    text_pool empty_pool = {.scratch = log->scratch, .memory = &output->arena};
    checker c = {
        .scratch = log->scratch,
        .memory = &output->arena,
        .log = log,
        .program = output,
        .emitter = {.scratch = log->scratch,
                    .out = {.log = log, .program = output},
                    .strings = empty_pool},
        .memory_names = empty_pool,
    };
    imp_resume_pools(&c);
    output->register_count = 1;
    entity_scope *scopes = ARENA_ARRAY(c.scratch, entity_scope, tree->entities.count);
    const type_def *earlier_types = output->types;
    uint32_t earlier_count = output->type_count;
    check_declarations(&c, tree, scopes);
    imp_redeclare_reflection_types(&c, earlier_types, earlier_count);
    imp_check_shared_functions(&c);
    check_entities(&c, tree, scopes);
    imp_define_types(&c);
    imp_warn_of_patterns(&c);
    imp_warn_of_roles(&c, tree);
    keep_texts(&c);
}
