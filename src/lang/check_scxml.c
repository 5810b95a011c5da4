/* Compiles the ABL in a behavior's SCXML charts, and adds the charts to the program. */
#include "lang/scxml.h"

#include "lang/chart_checker.h"
#include "lang/java_parser.h"
#include "program/requests.h"

/* `_event` and `_event.name`: locals of each routine that mentions them. */
static const struct {
    const char *name;
    type_tag type;
    request_kind request;
} system_variables[] = {{"_event", TYPE_EVENT, REQUEST_EVENT},
                        {EVENT_NAME, TYPE_STRING, REQUEST_EVENT_NAME}};

typedef struct code_checker {
    chart_checker chart;
    checker *c;
    word_pool words;
    size_t first_data; /* among the variables in scope */
    variable *mentioned[COUNT_OF(system_variables)];
} code_checker;

static void notice_system_variables(code_checker *self, const token *each)
{
    checker *c = self->c;
    for (; each->kind != TOKEN_END; each = each->next) {
        for (size_t i = 0; i < COUNT_OF(system_variables); i++) {
            if (token_is(each, system_variables[i].name) && !imp_find_variable(c, each->text)) {
                const data_type *type = imp_type(system_variables[i].type);
                self->mentioned[i] = imp_new_variable(c, LOCAL_VARIABLE, each, type);
                file_by_name(c->scratch, &c->visible, self->mentioned[i]);
            }
        }
    }
}

/* Puts before some code the system variables that it has mentioned, which are then forgotten. */
static term *close_code(code_checker *self, term *code)
{
    checker *c = self->c;
    for (size_t i = 0; i < COUNT_OF(system_variables); i++) {
        variable *each = self->mentioned[i];
        if (each) {
            term *sequence = imp_statement(c, TERM_SEQUENCE, code->where);
            imp_declare_in(c, sequence, each,
                           imp_builtin(c, system_variables[i].request, system_variables[i].type,
                                       each->where, NULL));
            code = imp_yield(c, sequence, code);
            imp_names_remove(&c->visible, each);
            self->mentioned[i] = NULL;
        }
    }
    return code;
}

static parser *open_code(code_checker *self, const xml_text *source, const char *before,
                         const char *after)
{
    parser *p = imp_parser_in_xml(self->c->log, &self->words, source, before, after);
    notice_system_variables(self, p->token);
    return p;
}

/* What an attribute holds is followed by its closing quote. */
static parser *open_attribute(code_checker *self, const xml_text *source)
{
    return open_code(self, source, NULL, "\"");
}

/* Returns whether all of it has been parsed. */
static bool end_attribute(parser *p)
{
    if (p->token->next->kind != TOKEN_END) {
        imp_expected(p, "the end of the value");
    }
    return !p->failed_at;
}

static expr_node *finish_expression(parser *p)
{
    location start = p->token->where;
    expr_node *node = imp_parse_initializer(p);
    if (!end_attribute(p)) {
        node = ARENA_NEW(p->scratch, expr_node);
        *node = (expr_node){.kind = EXPR_INVALID, .start = start};
    }
    return node;
}

static expr_node *parse_expression(code_checker *self, const xml_text *source)
{
    return finish_expression(open_attribute(self, source));
}

/* NULL after an error. */
static const token *parse_name(code_checker *self, const xml_text *source)
{
    parser *p = open_attribute(self, source);
    const token *name = imp_expect_name(p, "the name of a variable");
    return end_attribute(p) ? name : NULL;
}

static void emit(code_checker *self, term *statement, expression *out)
{
    out->code = imp_emit_statements(&self->c->emitter, close_code(self, statement));
}

static void emit_result(code_checker *self, term *value, expression *out)
{
    term *sequence = imp_statement(self->c, TERM_SEQUENCE, out->where);
    (void)imp_temporary(self->c, sequence, value->type, close_code(self, value));
    emit(self, sequence, out);
}

static variable *add_variable(checker *c, const variable_node *node, const data_type *inferred)
{
    variable *made = node->type ? imp_variable_of(c, BEHAVIOR_VARIABLE, node)
                                : imp_new_variable(c, BEHAVIOR_VARIABLE, node->name, inferred);
    made->node = node;
    imp_lay_out(c, c->frame, made);
    imp_declare(c, made);
    return made;
}

/* NULL if it has none, or after an error. */
static const token *parse_type(code_checker *self, const xml_node *element)
{
    const xml_text *source = imp_xml_attribute(element, IMPEL_NAMESPACE, "type");
    if (!source) {
        return NULL;
    }
    parser *p = open_attribute(self, source);
    const token *type = imp_parse_type(p);
    return end_attribute(p) ? type : NULL;
}

static void check_data(code_checker *self, const scxml_code *code)
{
    checker *c = self->c;
    variable_node *node = ARENA_NEW(c->scratch, variable_node);
    node->name = parse_name(self, code->source);
    node->type = parse_type(self, code->element);
    const variable *given = node->name ? imp_find_variable(c, node->name->text) : NULL;
    /* The behavior's own variable prevails, as does an argument to an invoked chart. */
    if (!node->name ||
        (given && given->storage == BEHAVIOR_VARIABLE && given->position < self->first_data)) {
        emit(self, imp_statement(c, TERM_SEQUENCE, code->compiled->where), code->compiled);
        return;
    }
    node->value = code->second ? parse_expression(self, code->second) : NULL;
    term *value = node->value && !node->type ? imp_check_value(c, node->value) : NULL;
    if (!node->type && (!value || value->type->tag == TYPE_NULL)) {
        imp_error(c->log, code->element->where,
                  "'%s' needs an impel:type, or an 'expr' that shows its type", node->name->text);
        value = imp_invalid(c);
    }
    variable *made = add_variable(c, node, value ? value->type : NULL);
    if (!value) {
        value = node->value ? imp_check_as(c, node->value, made->type)
                            : imp_constant(c, made->type, int_cell(0), made->where);
    }
    emit(self, imp_assign(c, imp_read(c, made, made->where), value), code->compiled);
}

static void check_assign(code_checker *self, const scxml_code *code)
{
    checker *c = self->c;
    term *place = imp_check_place(c, parse_expression(self, code->source));
    if (!code->second) {
        imp_error(c->log, code->element->where, "<assign> needs 'expr'");
    }
    term *value = code->second ? imp_check_as(c, parse_expression(self, code->second), place->type)
                               : imp_invalid(c);
    emit(self, imp_assign(c, place, value), code->compiled);
}

/* A test in braces, or an expression. NULL after an error. */
static test_node *parse_condition(code_checker *self, const xml_text *source)
{
    parser *p = open_attribute(self, source);
    if (at(p, "{")) {
        test_node *test = imp_parse_test(p);
        return end_attribute(p) ? test : NULL;
    }
    item_node *item = ARENA_NEW(p->scratch, item_node);
    *item = (item_node){.kind = ITEM_CONDITION, .first = p->token};
    item->value = finish_expression(p);
    item->last = p->previous;
    test_node *test = ARENA_NEW(p->scratch, test_node);
    test->where = item->first->where;
    APPEND(p->scratch, &test->items, item);
    return p->failed_at ? NULL : test;
}

static void check_condition(code_checker *self, const scxml_code *code)
{
    const test_node *node = parse_condition(self, code->source);
    term *test = node ? imp_check_guard(&self->chart, node, CONDITION) : imp_invalid(self->c);
    code->compiled->code = imp_emit_test(&self->c->emitter, close_code(self, test));
}

static void check_script(code_checker *self, const scxml_code *code)
{
    parser *p = open_code(self, code->source, "{", "}");
    const statement_node *statements = imp_parse_statements(p);
    imp_expect_end_of_xml(p);
    term *sequence = imp_statement(self->c, TERM_SEQUENCE, code->compiled->where);
    imp_add_actions(&self->chart, statements, sequence);
    emit(self, sequence, code->compiled);
}

static void warn_of_arguments(checker *c, const invoke_spec *invoke)
{
    if (invoke->arguments.field_count > 0) {
        imp_warning(c->log, invoke->where,
                    "ABL cannot read a <param> or 'namelist'; use a variable of the entity");
    }
}

static void check_steps(code_checker *self, const scxml_code *code)
{
    checker *c = self->c;
    behavior_node *block = ARENA_NEW(c->scratch, behavior_node);
    *block = (behavior_node){.where = code->element->where, .kind = SEQUENTIAL};
    parser *p = imp_parser_in_xml(c->log, &self->words, code->source, "{", "}");
    imp_parse_behavior_body(p, block);
    imp_expect_end_of_xml(p);
    step_def *body = ARENA_NEW(c->memory, step_def);
    imp_check_step(c, &(step_node){.kind = STEP_BLOCK, .where = block->where, .body = block},
                   SEQUENTIAL, body);
    code->invoke->body = body;
    warn_of_arguments(c, code->invoke);
}

static void check_log(code_checker *self, const scxml_code *code)
{
    term *value = imp_check_value(self->c, parse_expression(self, code->source));
    emit_result(self, imp_join_texts(self->c, &value, 1), code->compiled);
}

static void check_string(code_checker *self, const scxml_code *code)
{
    const expr_node *node = parse_expression(self, code->source);
    emit_result(self, imp_check_as(self->c, node, imp_type(TYPE_STRING)), code->compiled);
}

/* A duration such as `2s` is a number of milliseconds. */
static void check_delay(code_checker *self, const scxml_code *code)
{
    checker *c = self->c;
    location where = code->compiled->where;
    term *value = imp_check_value(c, parse_expression(self, code->source));
    if (value->type->tag != TYPE_STRING) {
        term *parts[] = {imp_coerce(c, value, imp_type(TYPE_LONG), where),
                         imp_string(c, string_of("ms"), where)};
        value = imp_join_texts(c, parts, COUNT_OF(parts));
    }
    emit_result(self, value, code->compiled);
}

static void check_field(code_checker *self, const scxml_code *code)
{
    term *value = imp_check_value(self->c, parse_expression(self, code->source));
    const data_type *type = value->type;
    if (!is_invalid(type) && (type->tag == TYPE_STRUCT || !kind_is_plain(type->kind))) {
        imp_error(self->c->log, code->compiled->where, "a signal cannot carry a value of type %s",
                  type->name);
    }
    code->field->kind = type->kind;
    emit_result(self, value, code->compiled);
}

static void check_id_place(code_checker *self, const scxml_code *code)
{
    checker *c = self->c;
    location where = code->compiled->where;
    term *sequence = imp_statement(c, TERM_SEQUENCE, where);
    term *id = imp_temporary(c, sequence, imp_type(TYPE_STRING), NULL);
    term *place = imp_check_place(c, parse_expression(self, code->source));
    term *assignment = imp_assign(c, place, imp_coerce(c, id, place->type, where));
    imp_attach(c, sequence, close_code(self, assignment));
    emit(self, sequence, code->compiled);
}

/* A loop's item or index is declared, unless there is a variable of that name. */
static void bind_in_loop(code_checker *self, const xml_text *source, term *value, term *sequence)
{
    checker *c = self->c;
    variable_node *node = ARENA_NEW(c->scratch, variable_node);
    node->name = parse_name(self, source);
    if (!node->name) {
        return;
    }
    location where = node->name->where;
    variable *bound = imp_find_variable(c, node->name->text);
    bound = bound ? bound : add_variable(c, node, value->type);
    term *place = imp_require_place(c, imp_read(c, bound, where), where);
    imp_attach(c, sequence, imp_assign(c, place, imp_coerce(c, value, place->type, where)));
}

/* Emits what copies the array into a variable that has no name in ABL, and returns that. */
static term *copy_array(code_checker *self, const scxml_code *code)
{
    checker *c = self->c;
    location where = code->compiled->where;
    term *array = imp_check_value(c, parse_expression(self, code->source));
    if (!array->type->element && !is_invalid(array->type)) {
        imp_error(c->log, where, "expected an array, found %s", array->type->name);
    }
    const token *name = imp_made_up_token(c->scratch, TOKEN_NAME, "<foreach>", where);
    variable *kept = imp_new_variable(c, BEHAVIOR_VARIABLE, name, array->type);
    imp_lay_out(c, c->frame, kept);
    term *items = imp_read(c, kept, where);
    term *length = imp_length_of(c, items, where);
    term *copy = imp_builtin(c, BUILTIN_RESIZE, TYPE_ARRAY, where, items);
    imp_attach(c, copy, length);

    term *sequence = imp_statement(c, TERM_SEQUENCE, where);
    imp_attach(c, sequence, imp_assign(c, items, array));
    imp_attach(c, sequence, imp_assign(c, items, imp_retype(c, copy, items->type)));
    emit_result(self, imp_yield(c, sequence, length), code->compiled);
    return items;
}

static void check_loop(code_checker *self, const scxml_code *code)
{
    checker *c = self->c;
    location where = code->item->where;
    term *items = copy_array(self, code);
    term *sequence = imp_statement(c, TERM_SEQUENCE, where);
    term *index = imp_temporary(c, sequence, imp_type(TYPE_INT), NULL);
    term *item = items->type->element ? imp_element(c, items, index, where) : imp_invalid(c);
    term *bindings = imp_statement(c, TERM_SEQUENCE, where);
    bind_in_loop(self, code->second, item, bindings);
    if (code->counter) {
        bind_in_loop(self, code->counter, index, bindings);
    }
    imp_attach(c, sequence, close_code(self, bindings));
    emit(self, sequence, code->item);
}

/* All the code sees the variables that <data> declares, and that conditions and loops bind. */
enum { DECLARING, BINDING, THE_REST, PASS_COUNT };

static const struct {
    int pass;
    void (*check)(code_checker *self, const scxml_code *code);
} roles[] = {
    [CODE_DATA] = {DECLARING, check_data},    [CODE_TEST] = {BINDING, check_condition},
    [CODE_LOOP] = {BINDING, check_loop},      [CODE_SCRIPT] = {THE_REST, check_script},
    [CODE_ASSIGN] = {THE_REST, check_assign}, [CODE_LOG] = {THE_REST, check_log},
    [CODE_STRING] = {THE_REST, check_string}, [CODE_DELAY] = {THE_REST, check_delay},
    [CODE_FIELD] = {THE_REST, check_field},   [CODE_ID_PLACE] = {THE_REST, check_id_place},
    [CODE_STEPS] = {THE_REST, check_steps},
};

static void check_unit(checker *c, scxml_unit *unit)
{
    const scxml_chart *chart = unit->read;
    code_checker self = {
        .chart = {.c = c}, .c = c, .words = {.memory = c->memory}, .first_data = c->in_scope.count};
    for (int pass = 0; pass < PASS_COUNT; pass++) {
        for (size_t i = 0; i < chart->code.count; i++) {
            const scxml_code *code = &chart->code.items[i];
            bool is_steps = code->role == CODE_STEPS;
            if (roles[code->role].pass == pass && (is_steps || chart->spec->model == MODEL_IMPEL)) {
                c->chart_code = is_steps ? NOT_IN_CHART : IN_CHART_GUARD;
                roles[code->role].check(&self, code);
            }
        }
    }
    c->chart_code = NOT_IN_CHART;
    unit->def = imp_define_chart(c, chart->spec);
    if (unit->def) {
        imp_warn_of_asked(&self.chart, unit->def);
    }
}

static void complete_link(checker *c, const scxml_link *link)
{
    const chart_def *invoked = link->slot->chart = link->invoked->def;
    if (invoked && invoked->spec->model == MODEL_IMPEL) {
        warn_of_arguments(c, link->invoke);
    }
}

const chart_def *imp_check_scxml(checker *c, const behavior_node *node)
{
    const scxml_source *source = node->chart->scxml;
    if (!source) {
        return NULL;
    }
    /* The behavior's own chart is last, as what it declares stays in scope, for patches. */
    for (size_t i = 1; i < source->units.count; i++) {
        size_t outer = imp_open_scope(c);
        if (source->units.items[i]->read) {
            check_unit(c, source->units.items[i]);
        }
        imp_close_scope(c, outer);
    }
    check_unit(c, source->units.items[0]);
    for (size_t i = 0; i < source->links.count; i++) {
        complete_link(c, &source->links.items[i]);
    }
    return source->units.items[0]->def;
}
