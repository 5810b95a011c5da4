/* The part of a header that is about structs, WME types and events. */
#include "cli/c_writer.h"

static const char *claim_beside(c_writer *self, const type_def *type, const char *suffix)
{
    return imp_c_global(&self->globals, imp_c_format(self, "%s_%s", type->name, suffix));
}

static void write_struct(c_writer *self, const c_record *record, uint32_t key_slot)
{
    imp_c_write(self, "typedef struct %s {\n", record->name);
    for (size_t i = 0; i < record->shape.members.count; i++) {
        const c_member *member = &record->shape.members.items[i];
        imp_c_write(self, "    %s;%s\n", member->declaration,
                    member->def->slot == key_slot ? " /* key */" : "");
    }
    imp_c_write(self, "} %s;\n\n", record->name);
}

/* The numbers are this machine's, so they say nothing about a target with other pointers. */
static void write_assertions(c_writer *self, const type_def *type, const c_record *record)
{
    c_list facts = {0};
    imp_c_push(self, &facts,
               imp_c_format(self, "sizeof(%s) == %u", record->name, type->struct_size));
    for (size_t i = 0; i < record->shape.slots.count; i++) {
        const c_slot *slot = &record->shape.slots.items[i];
        imp_c_push(self, &facts,
                   imp_c_format(self, "offsetof(%s, %s) == %u", record->name, slot->path,
                                slot->def->offset));
    }
    imp_c_write(self, "#if UINTPTR_MAX == UINT%zu_MAX\n", sizeof(void *) * 8);
    imp_c_write_list(self, "static_assert(", &facts, " &&", ",");
    imp_c_write(self, "              \"%s must have its natural layout\");\n#endif\n\n",
                record->name);
}

/* Returns the statements that put the table in an impel_layout_desc. */
static const char *write_fields(c_writer *self, const type_def *type, const c_record *record)
{
    const char *fields = claim_beside(self, type, "fields");
    const char *count = claim_beside(self, type, "field_count");
    imp_c_write(self, "static const impel_field %s[] = {\n", fields);
    for (size_t i = 0; i < record->shape.slots.count; i++) {
        const c_slot *slot = &record->shape.slots.items[i];
        imp_c_write(self, "    {\"%s\", %s, offsetof(%s, %s)},\n", slot->def->name,
                    imp_c_kind(slot->def->kind)->tag, record->name, slot->path);
    }
    imp_c_write(self, "};\nenum { %s = %zu };\n\n", count, record->shape.slots.count);
    return imp_c_format(self,
                        "    desc.struct_size = sizeof(%s);\n"
                        "    desc.fields = %s;\n"
                        "    desc.field_count = %s;\n",
                        record->name, fields, count);
}

static const char *function_opening(c_writer *self, const type_def *type, const char *verb)
{
    return imp_c_format(self, "static inline impel_status %s(", claim_beside(self, type, verb));
}

static void write_wme(c_writer *self, const type_def *type, const c_record *record)
{
    bool has_struct = record->shape.slots.count > 0;
    const char *description = "";
    imp_c_write(self, "/* wme %s */\n\n", type->name);
    if (has_struct) {
        write_struct(self, record, type->key);
        write_assertions(self, type, record);
        description = write_fields(self, type, record);
    }

    imp_c_write_head(self, function_opening(self, type, "report"), "const impel_sensing *sensing",
                     NULL, has_struct ? imp_c_format(self, "const %s *wme", record->name) : NULL,
                     ")");
    imp_c_write(self, "{\n    return impel_report(sensing, %s);\n}\n\n",
                has_struct ? "wme, sizeof *wme" : "NULL, 0");

    imp_c_write_head(self, function_opening(self, type, "layout"), "impel_world *world", NULL,
                     "impel_layout_id *out", ")");
    imp_c_write(self,
                "{\n"
                "    impel_layout_desc desc;\n"
                "    memset(&desc, 0, sizeof desc);\n"
                "    desc.size = sizeof desc;\n"
                "    desc.type = \"%s\";\n"
                "%s"
                "    return impel_layout_create(world, &desc, out);\n"
                "}\n\n",
                type->name, description);
}

static void write_event(c_writer *self, const type_def *type)
{
    c_shape parameters = imp_c_parameters(self, &type->fields);
    imp_c_write(self, "/* event %s */\n\n", type->name);
    imp_c_write_head(self, function_opening(self, type, "send"),
                     "impel_world *world, impel_agent_id agent", &parameters, NULL, ")");
    imp_c_write(self, "{\n");
    const char *values = imp_c_write_values(self, "", &parameters);
    imp_c_write(self, "    return impel_send(world, agent, \"%s\", %s, %zu);\n}\n\n", type->name,
                values, parameters.slots.count);
}

static c_record make_record(c_writer *self, const char *name, const shape *members)
{
    c_record record = {.name = imp_c_global(&self->globals, name)};
    record.shape = imp_c_members(self, members);
    return record;
}

/* The types of reflection are the agents' alone to write. */
static bool is_built_in(const type_def *type)
{
    return type->where.line == 0;
}

void imp_c_write_types(c_writer *self)
{
    const program *from = self->program;
    self->structs = ARENA_ARRAY(self->arena, c_record, from->struct_count);
    for (uint32_t i = 0; i < from->struct_count; i++) {
        self->structs[i] = make_record(self, from->structs[i].name, &from->structs[i].members);
        if (self->structs[i].shape.slots.count > 0) {
            imp_c_write(self, "/* struct %s */\n\n", from->structs[i].name);
            write_struct(self, &self->structs[i], NO_INDEX);
        }
    }
    /* Types claim their names before any function does. */
    self->types = ARENA_ARRAY(self->arena, c_record, from->type_count);
    for (uint32_t i = 0; i < from->type_count; i++) {
        if (!from->types[i].is_event && !is_built_in(&from->types[i])) {
            self->types[i] = make_record(self, from->types[i].name, &from->types[i].fields);
        }
    }
    for (uint32_t i = 0; i < from->type_count; i++) {
        if (from->types[i].is_event) {
            write_event(self, &from->types[i]);
        } else if (!is_built_in(&from->types[i])) {
            write_wme(self, &from->types[i], &self->types[i]);
        }
    }
}
