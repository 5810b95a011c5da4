/* A roll as JSON: the names and numbers that the lines after a save use for what is in it. */
#include "trace/recorder.h"

#include "trace/roll.h"

static void forget_memories(recorder *self)
{
    for (size_t i = 0; i < self->memories.all.count; i++) {
        char *name = self->memories.all.items[i].item;
        if (name) {
            pool_give(&self->scribe.troupe.pool, name, strlen(name) + 1);
        }
        self->memories.all.items[i].item = NULL;
    }
}

static void learn_entity(recorder *self, const roll_entity *rolled)
{
    payload rest = PAYLOAD_OF(rolled);
    *imp_spawn_count(self, imp_payload_text(&rest).bytes) = rolled->spawn_count;
}

static json *record_agent(recorder *self, const roll_agent *rolled)
{
    scribe *writer = &self->scribe;
    const known_program *known = slots_find(&self->programs, rolled->program);
    const entity_def *entity = &known->program->entities[rolled->entity];
    const char *name = imp_agent_name(self, entity->name, rolled->number);
    imp_troupe_enter(&writer->troupe, name, rolled->agent, known->program, entity);
    json *made = imp_scribe_record(writer, "agent", imp_json_string(&writer->page, name));
    imp_json_add(made, "id", imp_scribe_id(writer, rolled->agent));
    return made;
}

static json *record_errand(scribe *writer, const char *kind, const roll_errand *rolled)
{
    character *owner = find_by_number(&writer->troupe.by_id, rolled->agent);
    json *made = imp_scribe_errand(
        writer, kind, imp_troupe_begin(&writer->troupe, imp_rolled_errand(owner, rolled)));
    add_unsigned(writer, made, "id", rolled->id);
    return made;
}

void imp_record_roll(recorder *self, json *line, payload roll)
{
    scribe *writer = &self->scribe;
    imp_troupe_disband(&writer->troupe);
    forget_memories(self);
    imp_record_bindings(self, line, roll);
    json *agents = imp_json_add(line, "agents", imp_json_array(&writer->page));
    json *acts = imp_json_add(line, "acts", imp_json_array(&writer->page));
    json *goals = imp_json_add(line, "goals", imp_json_array(&writer->page));
    for (const record *each; (each = take_record(&roll));) {
        if (each->kind == ROLL_ENTITY) {
            learn_entity(self, (const roll_entity *)each);
        } else if (each->kind == ROLL_AGENT) {
            imp_json_add(agents, NULL, record_agent(self, (const roll_agent *)each));
        } else if (each->kind == ROLL_ACT) {
            imp_json_add(acts, NULL, record_errand(writer, "act", (const roll_errand *)each));
        } else if (each->kind == ROLL_GOAL) {
            imp_json_add(goals, NULL, record_errand(writer, "goal", (const roll_errand *)each));
        } else if (each->kind == IN_OPEN_MEMORY) {
            (void)imp_record_change(self, each);
        }
    }
}

static void add_instant(recorder *self, json *entities, const known_program *known)
{
    for (uint32_t i = 0; i < known->program->entity_count; i++) {
        json *names = imp_record_instant(self, known, i);
        if (names->child) {
            json *made = imp_json_add(entities, NULL, imp_json_object(&self->scribe.page));
            add_string(&self->scribe, made, "entity", known->program->entities[i].name);
            imp_json_add(made, "actuators", names);
        }
    }
}

void imp_record_bindings(recorder *self, json *line, payload roll)
{
    for (const record *each; (each = take_record(&roll));) {
        if (each->kind == IN_BIND) {
            (void)imp_record_change(self, each);
        }
    }
    json *entities = imp_json_add(line, "instant", imp_json_array(&self->scribe.page));
    for (size_t i = 0; i < self->programs.all.count; i++) {
        if (self->programs.all.items[i].item) {
            add_instant(self, entities, self->programs.all.items[i].item);
        }
    }
}
