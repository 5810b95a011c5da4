/* The part of a header that is about acts and host functions: a prototype for each, which the game
 * defines, and for each binding an adapter that calls them. */
#include "cli/c_writer.h"

#include <string.h>

/* What differs between acts and functions. */
typedef struct dialect {
    const char *noun, *binding;   /* "act", "actuator" */
    const char *variable, *entry; /* what a callback gets, and its member of the binding */
    const char *return_type;
    const char *answer, *answerer; /* the function that gives a result, and its first parameters */
    const char *failure;           /* the statements for a call that fits no prototype */
} dialect;

static const dialect of_acts = {
    .noun = "act",
    .binding = "actuator",
    .variable = "act",
    .entry = "start",
    .return_type = "impel_outcome",
    .answer = "succeed",
    .answerer = "impel_world *world, impel_act_id act",
    .failure = "    impel_act_result stale;\n"
               "    memset(&stale, 0, sizeof stale);\n"
               "    stale.size = sizeof stale;\n"
               "    stale.reason = \"the game was built with another header for this act\";\n"
               "    (void)impel_act_finish(act->world, act->id, IMPEL_FAILURE, &stale);\n"
               "    return IMPEL_FAILURE;\n"};

static const dialect of_functions = {
    .noun = "function",
    .binding = "function",
    .variable = "call",
    .entry = "call",
    .return_type = "void",
    .answer = "return",
    .answerer = "const impel_call *call",
    .failure = "    (void)impel_call_fail(call, \"the game was built with another header for this "
               "function\");\n"};

typedef struct c_act {
    const dialect *dialect;
    const act_def *def;
    const char *name;     /* which tells it from other acts */
    const char *function; /* NULL if an earlier act's serves */
    c_shape parameters;
    bool is_written;
} c_act;

typedef VEC(c_act) act_list;

static bool same_text(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

/* An actuator sees only the name and the values, so to it f(Point) and f(int, int) are one act. */
static bool arrive_alike(const act_def *a, const act_def *b)
{
    if (!same_text(a->actuator, b->actuator) || !same_text(a->name, b->name) ||
        a->parameters.slot_count != b->parameters.slot_count) {
        return false;
    }
    for (uint32_t i = 0; i < a->parameters.slot_count; i++) {
        if (a->parameters.slots[i].kind != b->parameters.slots[i].kind) {
            return false;
        }
    }
    return true;
}

static const char *parameter_types(c_writer *self, const act_def *act, const char *separator)
{
    text types = {.allocator = &self->arena->allocator};
    for (uint32_t i = 0; i < act->parameters.member_count; i++) {
        imp_text_printf(&types, "%s%s", i > 0 ? separator : "",
                        act->parameters.members[i].type.name);
    }
    return imp_text_string(&types);
}

static act_list all_acts(c_writer *self)
{
    act_list acts = {0};
    for (uint32_t e = 0; e < self->program->entity_count; e++) {
        const entity_def *entity = &self->program->entities[e];
        for (uint32_t i = 0; i < entity->act_count; i++) {
            (void)VEC_PUSH(&self->arena->allocator, &acts,
                           (c_act){.dialect = &of_acts, .def = &entity->acts[i]});
        }
    }
    return acts;
}

static act_list all_functions(c_writer *self)
{
    act_list functions = {0};
    for (uint32_t i = 0; i < self->program->function_count; i++) {
        (void)VEC_PUSH(&self->arena->allocator, &functions,
                       (c_act){.dialect = &of_functions, .def = &self->program->functions[i]});
    }
    return functions;
}

/* The act's name, with its actuator's and its parameter types if it takes those to tell it apart.
 */
static const char *distinct_name(c_writer *self, const act_list *acts, const act_def *act)
{
    bool needs_actuator = false;
    bool needs_types = false;
    for (size_t i = 0; i < acts->count; i++) {
        const act_def *other = acts->items[i].def;
        if (same_text(other->name, act->name) && !arrive_alike(other, act)) {
            bool is_overload = same_text(other->actuator, act->actuator);
            needs_types |= is_overload;
            needs_actuator |= !is_overload;
        }
    }
    const char *name = act->name;
    if (needs_actuator) {
        name = imp_c_format(self, "%s_%s", act->actuator, name);
    }
    if (needs_types && act->parameters.member_count > 0) {
        name = imp_c_format(self, "%s_%s", name, parameter_types(self, act, "_"));
    }
    return name;
}

/* Gives a function to the first of each set of acts that arrive alike. */
static void name_functions(c_writer *self, act_list *acts)
{
    for (size_t i = 0; i < acts->count; i++) {
        c_act *act = &acts->items[i];
        size_t first = 0;
        while (!arrive_alike(acts->items[first].def, act->def)) {
            first++;
        }
        if (first == i) {
            act->name = distinct_name(self, acts, act->def);
            act->function = imp_c_global(&self->globals, act->name);
            act->parameters = imp_c_parameters(self, &act->def->parameters);
        }
    }
}

typedef struct c_result {
    const char *declaration; /* of the parameter `result`; NULL if it would hold nothing */
    const char *owner;       /* what goes before the path of each slot */
    c_shape shape;
} c_result;

/* A WME is given as its struct. */
static c_result result_of(c_writer *self, type_ref type)
{
    c_result result = {.owner = "result"};
    if (kind_is_plain(type.kind)) {
        slot_def *slot = ARENA_NEW(self->arena, slot_def);
        slot->kind = type.kind;
        (void)VEC_PUSH(&self->arena->allocator, &result.shape.slots, (c_slot){"", slot});
        result.declaration = imp_c_format(self, "%sresult", imp_c_kind(type.kind)->type);
    } else if (type.index != NO_INDEX) {
        const c_record *record =
            &(type.kind == KIND_STRUCT ? self->structs : self->types)[type.index];
        if (record->shape.slots.count > 0) {
            result =
                (c_result){imp_c_format(self, "%s result", record->name), "result.", record->shape};
        }
    }
    return result;
}

static void write_answer(c_writer *self, const c_act *act)
{
    c_result result = result_of(self, act->def->result);
    const char *function =
        imp_c_global(&self->globals, imp_c_format(self, "%s_%s", act->name, act->dialect->answer));
    imp_c_write_head(self, imp_c_format(self, "static inline impel_status %s(", function),
                     act->dialect->answerer, NULL, result.declaration, ")");
    imp_c_write(self, "{\n");
    const char *values = imp_c_write_values(self, result.owner, &result.shape);
    if (act->dialect == &of_functions) {
        imp_c_write(self, "    return impel_call_return(call, %s, %zu);\n}\n\n", values,
                    result.shape.slots.count);
        return;
    }
    imp_c_write(self,
                "    impel_act_result outcome;\n"
                "    memset(&outcome, 0, sizeof outcome);\n"
                "    outcome.size = sizeof outcome;\n"
                "    outcome.values = %s;\n"
                "    outcome.value_count = %zu;\n"
                "    return impel_act_finish(world, act, IMPEL_SUCCESS, &outcome);\n"
                "}\n\n",
                values, result.shape.slots.count);
}

static const char *first_parameter(c_writer *self, const dialect *words)
{
    return imp_c_format(self, "const impel_%s *%s", words->variable, words->variable);
}

static void write_prototype(c_writer *self, const c_act *act)
{
    imp_c_write(self, "/* %s %s(%s): the game defines this. */\n", act->dialect->noun,
                act->def->name, parameter_types(self, act->def, ", "));
    imp_c_write_head(self, imp_c_format(self, "%s %s(", act->dialect->return_type, act->function),
                     first_parameter(self, act->dialect), &act->parameters, "void *user", ");");
    imp_c_write(self, "\n");
    if (act->def->result.kind != KIND_VOID) {
        write_answer(self, act);
    }
}

/* The values are checked too, as a header can be older than the program that is loaded. */
static void write_guard(c_writer *self, const c_act *act)
{
    const c_shape *parameters = &act->parameters;
    const char *given = act->dialect->variable;
    c_list checks = {0};
    imp_c_push(self, &checks,
               imp_c_format(self, "strcmp(%s->name, \"%s\") == 0", given, act->def->name));
    imp_c_push(self, &checks,
               imp_c_format(self, "%s->arg_count == %zu", given, parameters->slots.count));
    for (size_t i = 0; i < parameters->slots.count; i++) {
        const char *tag = imp_c_kind(parameters->slots.items[i].def->kind)->tag;
        imp_c_push(self, &checks, imp_c_format(self, "%s->args[%zu].type == %s", given, i, tag));
    }
    imp_c_write_list(self, "    if (", &checks, " &&", ") {");
}

static void write_call(c_writer *self, const c_act *act)
{
    const c_shape *parameters = &act->parameters;
    c_list arguments = {0};
    imp_c_push(self, &arguments, act->dialect->variable);
    for (size_t i = 0; i < parameters->members.count; i++) {
        imp_c_write(self, "        %s;\n", parameters->members.items[i].declaration);
        imp_c_push(self, &arguments, parameters->members.items[i].name);
    }
    imp_c_push(self, &arguments, "user");
    for (size_t i = 0; i < parameters->slots.count; i++) {
        const c_slot *slot = &parameters->slots.items[i];
        imp_c_write(self, "        %s = %s->args[%zu].as.%s;\n", slot->path, act->dialect->variable,
                    i, imp_c_kind(slot->def->kind)->member);
    }
    bool is_void = act->dialect == &of_functions;
    imp_c_write_list(self,
                     imp_c_format(self, "        %s%s(", is_void ? "" : "return ", act->function),
                     &arguments, ",", ");");
    imp_c_write(self, "%s", is_void ? "        return;\n" : "");
}

static void write_adapter(c_writer *self, const char *name, const act_list *served)
{
    const dialect *words = served->items[0].dialect;
    imp_c_write_head(self, imp_c_format(self, "static inline %s %s(", words->return_type, name),
                     first_parameter(self, words), NULL, "void *user", ")");
    imp_c_write(self, "{\n");
    for (size_t i = 0; i < served->count; i++) {
        if (served->items[i].function) {
            write_guard(self, &served->items[i]);
            write_call(self, &served->items[i]);
            imp_c_write(self, "    }\n");
        }
    }
    imp_c_write(self, "%s}\n\n", words->failure);
}

/* NULL if the acts differ in their parameters. */
static const char *common_signature(c_writer *self, const act_list *served)
{
    const char *signature = parameter_types(self, served->items[0].def, ", ");
    for (size_t i = 1; i < served->count; i++) {
        if (!same_text(signature, parameter_types(self, served->items[i].def, ", "))) {
            return NULL;
        }
    }
    return signature;
}

static void write_binding(c_writer *self, const act_list *served)
{
    const dialect *words = served->items[0].dialect;
    const char *name = served->items[0].def->actuator;
    imp_c_write(self, "/* %s %s */\n\n", words->binding, name);
    for (size_t i = 0; i < served->count; i++) {
        if (served->items[i].function) {
            write_prototype(self, &served->items[i]);
        }
    }
    const char *adapter =
        imp_c_global(&self->globals, imp_c_format(self, "%s_%s", name, words->entry));
    const char *maker =
        imp_c_global(&self->globals, imp_c_format(self, "%s_%s", name, words->binding));
    write_adapter(self, adapter, served);
    imp_c_write(self,
                "static inline impel_%s %s(void *user)\n"
                "{\n"
                "    impel_%s binding;\n"
                "    memset(&binding, 0, sizeof binding);\n"
                "    binding.size = sizeof binding;\n"
                "    binding.name = \"%s\";\n"
                "    binding.%s = %s;\n"
                "    binding.user = user;\n",
                words->binding, maker, words->binding, name, words->entry, adapter);
    const char *signature = common_signature(self, served);
    if (signature) {
        imp_c_write(self, "    binding.signature = \"%s\";\n", signature);
    }
    imp_c_write(self, "    return binding;\n}\n\n");
}

static void write_bindings(c_writer *self, act_list acts)
{
    name_functions(self, &acts);
    for (size_t first = 0; first < acts.count; first++) {
        act_list served = {0};
        for (size_t i = first; i < acts.count; i++) {
            c_act *act = &acts.items[i];
            if (!act->is_written &&
                same_text(act->def->actuator, acts.items[first].def->actuator)) {
                act->is_written = true;
                (void)VEC_PUSH(&self->arena->allocator, &served, *act);
            }
        }
        if (served.count > 0) {
            write_binding(self, &served);
        }
    }
}

void imp_c_write_acts(c_writer *self)
{
    write_bindings(self, all_acts(self));
    write_bindings(self, all_functions(self));
}
