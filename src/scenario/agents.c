/* spawn, destroy, pause, resume, and the subject var. */
#include "scenario/groups.h"
#include "scenario/terms.h"
#include "scenario/values.h"
#include "scenario/verbs.h"

static bool at_entity(const reader *self)
{
    static const char *const clauses[] = {"as", "in", "role", "seed"};
    return self->at->kind == TOKEN_NAME && !imp_at_field(self) &&
           !is_among(self->at->text, clauses, COUNT_OF(clauses));
}

static const entity_def *read_entity(reader *self)
{
    const program *source = self->program;
    if (!at_entity(self)) {
        if (source->entity_count != 1) {
            imp_reject(self, self->at, "name the entity to spawn: the program has %u",
                       (unsigned)source->entity_count);
        }
        return &source->entities[0];
    }
    return imp_find_entity_def(self, next_token(self));
}

static void read_settings(reader *self, order *line)
{
    const entity_def *entity = line->agent->entity;
    if (imp_read_clause(self, "seed")) {
        line->number = imp_scan_integer(self, "a seed", 1, INT64_MAX);
    }
    const token *first = self->at;
    line->terms = imp_scan_fields(self, &entity->variables, entity->name, GIVEN);
    for (size_t i = 0; i < line->terms.count; i++) {
        if (line->terms.items[i].agent == line->agent) {
            imp_reject(self, first, "an agent cannot be given itself as it is spawned");
        }
    }
}

static void read_spawn(reader *self, order *line)
{
    const token *name = self->at;
    actor *spawned = ARENA_NEW(self->memory, actor);
    spawned->entity = read_entity(self);
    spawned->name = spawned->entity->name;
    if (imp_read_clause(self, "as")) {
        name = imp_scan_word(self, "a name for the agent");
        spawned->name = name->text;
    }
    for (size_t i = 0; i < self->test->cast.count; i++) {
        if (same_name(self->test->cast.items[i]->name, spawned->name)) {
            imp_reject(self, name, "there is an agent named '%s' already; give another after 'as'",
                       spawned->name);
        }
    }
    APPEND(self->memory, &self->test->cast, spawned);
    line->agent = spawned;
    if (imp_read_clause(self, "in")) {
        line->group = imp_read_group(self);
    }
    imp_read_role(self, line);
    read_settings(self, line);
}

static bool spawn(stage *self, const order *line)
{
    impel_agent_desc desc = {.size = sizeof desc,
                             .entity = line->agent->entity->name,
                             .user = line->agent,
                             .seed = (uint64_t)line->number,
                             .variables = imp_given_fields(self, line->terms),
                             .variable_count = line->terms.count,
                             .group = group_id_of(line),
                             .role = line->detail};
    return imp_succeeded(self, impel_spawn(self->world, &desc, &line->agent->id));
}

/* `destroy bob` reads better than `bob: destroy`, and means the same. */
static void read_object(reader *self, order *line)
{
    if (!self->addressee && self->at->kind == TOKEN_NAME) {
        self->addressee = next_token(self);
    }
    line->agent = imp_read_addressee(self, true);
}

static void read_destroy(reader *self, order *line)
{
    read_object(self, line);
    line->agent->destroyed_on = line->line;
}

static bool destroy(stage *self, const order *line)
{
    return imp_succeeded(self, impel_agent_destroy(self->world, line->agent->id));
}

static bool pause_agent(stage *self, const order *line)
{
    return imp_succeeded(self, impel_agent_set_paused(self->world, line->agent->id, true));
}

static bool resume_agent(stage *self, const order *line)
{
    return imp_succeeded(self, impel_agent_set_paused(self->world, line->agent->id, false));
}

static bool is_tested(const order *line, const char *name)
{
    for (size_t i = 0; i < line->terms.count; i++) {
        if (same_name(line->terms.items[i].name, name)) {
            return true;
        }
    }
    return false;
}

static bool has_variables(stage *self, const order *line, text *seen)
{
    impel_inspection *view;
    if (!imp_succeeded(self, impel_inspect(self->world, line->agent->id, &view))) {
        return false;
    }
    const impel_node *root = view->nodes[0];
    bool holds = imp_fields_match(self, line->terms, root->variables, root->variable_count);
    for (size_t i = 0; seen && i < root->variable_count; i++) {
        if (is_tested(line, root->variables[i].name)) {
            imp_text_printf(seen, "  ");
            imp_show_field(self, seen, &root->variables[i]);
            imp_text_printf(seen, "\n");
        }
    }
    impel_inspection_free(view);
    return holds;
}

static void read_var(reader *self, order *line)
{
    line->agent = imp_read_addressee(self, true);
    const entity_def *entity = line->agent->entity;
    const token *first = self->at;
    line->terms = imp_scan_fields(self, &entity->variables, entity->name, TESTED);
    if (line->terms.count == 0) {
        imp_reject(self, first, "expected a test of a variable, such as 'hp == 3'");
    }
    line->holds = has_variables;
}

const topic imp_agent_topic = {.verbs =
                                   (const verb[]){{"spawn", CHANGES, read_spawn, spawn},
                                                  {"destroy", CHANGES, read_destroy, destroy},
                                                  {"pause", CHANGES, read_object, pause_agent},
                                                  {"resume", CHANGES, read_object, resume_agent},
                                                  {0}},
                               .subjects = (const subject[]){{"var", read_var}, {0}}};
