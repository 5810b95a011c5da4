/* Files, entities, and what they declare. */
#include "lang/chart_syntax.h"
#include "lang/java_parser.h"

/* A file begins its items with the first words, an entity with the last, and both with those from
 * `const` to `event`. */
typedef enum declaration_word {
    WORD_PACKAGE,
    WORD_IMPORT,
    WORD_CONSTANTS,
    WORD_INCLUDE,
    WORD_BEHAVING_ENTITY,
    WORD_CONST,
    WORD_STRUCT,
    WORD_WME,
    WORD_EVENT,
    WORD_CONFLICT,
    WORD_REGISTER,
    WORD_INITIAL_TREE,
    WORD_PROPERTY,
    WORD_NEGOTIATION,
    WORD_ATOMIC,
    WORD_JOINT,
    WORD_SEQUENTIAL,
    WORD_PARALLEL,
    WORD_COLLECTION,
    WORD_FSM
} declaration_word;

static const char *const declaration_words[] = {
    [WORD_PACKAGE] = "package",
    [WORD_IMPORT] = "import",
    [WORD_CONSTANTS] = "constants",
    [WORD_INCLUDE] = "include",
    [WORD_BEHAVING_ENTITY] = "behaving_entity",
    [WORD_CONST] = "const",
    [WORD_STRUCT] = "struct",
    [WORD_WME] = "wme",
    [WORD_EVENT] = "event",
    [WORD_CONFLICT] = "conflict",
    [WORD_REGISTER] = "register",
    [WORD_INITIAL_TREE] = "initial_tree",
    [WORD_PROPERTY] = "property",
    [WORD_NEGOTIATION] = "joint_goal_success_negotiation",
    [WORD_ATOMIC] = "atomic",
    [WORD_JOINT] = "joint",
    [WORD_SEQUENTIAL] = "sequential",
    [WORD_PARALLEL] = "parallel",
    [WORD_COLLECTION] = "collection",
    [WORD_FSM] = "fsm",
};

static int parse_word(parser *p, declaration_word first, const char *what)
{
    size_t count = COUNT_OF(declaration_words) - first;
    int word = imp_expect_keyword(p, declaration_words + first, count, what);
    return word == NO_KEYWORD ? word : word + (int)first;
}

/* Takes a word that is optional where no other name could come. */
static bool take_keyword(parser *p, const char *word, const char *what)
{
    return at_name(p) && imp_expect_keyword(p, &word, 1, what) != NO_KEYWORD;
}

/* record = ("struct" | "wme" | "event") ID ["extends" name] ["lifetime" expression]
 *          "{" {member} "}" */
static void parse_record(parser *p, type_tag tag, declarations *into)
{
    static const char *const clauses[] = {"extends", "lifetime"};
    record_node *node = ARENA_NEW(p->scratch, record_node);
    node->tag = tag;
    node->name = imp_expect_name(p, "the name of the type");
    if (p->failed_at) {
        return;
    }
    const token *heading = p->token;
    while (at_name(p) && !node->lifetime) {
        if (imp_expect_keyword(p, clauses, COUNT_OF(clauses), "'{'") == 0) {
            node->parent = imp_expect_qualified_name(p, "a type");
        } else {
            node->lifetime = imp_parse_expression(p);
        }
    }
    if (!imp_close_heading(p, heading)) {
        *node = (record_node){.tag = tag, .name = node->name, .damaged = true};
    }
    item_list list = imp_open_list(p, IN_BEHAVIOR);
    while (imp_next_item(p, &list)) {
        imp_parse_type_member(p, node);
    }
    node->damaged |= list.damaged;
    APPEND(p->scratch, &into->records, node);
}

/* bare_events = "event" ID {"," ID} ";" */
static void parse_bare_events(parser *p, declarations *into)
{
    do {
        record_node *node = ARENA_NEW(p->scratch, record_node);
        node->tag = TYPE_EVENT;
        node->name = imp_expect_name(p, "the name of an event");
        if (!p->failed_at) {
            APPEND(p->scratch, &into->records, node);
        }
    } while (take(p, ","));
    imp_expect_semicolon(p);
}

/* declaration = "const" variables | record | bare_events */
static void parse_declaration(parser *p, int word, declarations *into)
{
    if (word == WORD_CONST) {
        imp_parse_variables(p, &into->constants);
    } else if (word == WORD_STRUCT) {
        parse_record(p, TYPE_STRUCT, into);
    } else if (word == WORD_WME) {
        parse_record(p, TYPE_WME, into);
    } else if (word == WORD_EVENT &&
               (token_is(p->token->next, ",") || token_is(p->token->next, ";"))) {
        parse_bare_events(p, into);
    } else if (word == WORD_EVENT) {
        parse_record(p, TYPE_EVENT, into);
    }
}

/* conflict = "conflict" ID ID {ID} ";" */
static void parse_conflict(parser *p, entity_node *into)
{
    token_list names = {0};
    bool lacks_semicolon;
    do {
        const token *name = imp_expect_name(p, "the name of a goal or an act");
        APPEND(p->scratch, &names, name);
        lacks_semicolon = at_new_line(p) &&
                          is_among(p->token->text, declaration_words, COUNT_OF(declaration_words));
    } while (names.count < 2 || (at_name(p) && !lacks_semicolon));
    imp_expect_semicolon(p);
    if (!p->failed_at) {
        APPEND(p->scratch, &into->conflicts, names);
    }
}

/* binding = ["with" name] ";" */
static const token *parse_binding(parser *p, const char *what)
{
    const token *name = NULL;
    if ((at(p, "with") || !at_new_line(p)) && take_keyword(p, "with", "'with' or ';'")) {
        name = imp_expect_qualified_name(p, what);
    }
    imp_expect_semicolon(p);
    return name;
}

/* act = [type] ID parameters binding */
static void parse_act(parser *p, entity_node *into)
{
    act_node node = {0};
    if (!take(p, "void") && !token_is(p->token->next, "(") && !token_is(p->token->next, "with")) {
        node.result = imp_parse_type(p);
    }
    node.name = imp_expect_name(p, "the name of the act");
    imp_parse_parameters(p, false, &node.parameters);
    node.actuator = parse_binding(p, "the name of an actuator");
    if (!p->failed_at) {
        APPEND(p->scratch, &into->acts, node);
    }
}

/* sensor = name ["in" ID] binding */
static void parse_sensor(parser *p, entity_node *into)
{
    sensor_node node = {.type = imp_expect_qualified_name(p, "a WME type")};
    if (take(p, "in")) {
        node.memory = imp_expect_name(p, "the name of a memory");
    }
    node.sensor = parse_binding(p, "the name of a sensor");
    if (!p->failed_at) {
        APPEND(p->scratch, &into->sensors, node);
    }
}

/* goals = ID {"," ID} ";" */
static void parse_goals(parser *p, entity_node *into)
{
    do {
        const token *name = imp_expect_name(p, "the name of a goal");
        if (!p->failed_at) {
            APPEND(p->scratch, &into->registered_goals, name);
        }
    } while (take(p, ","));
    imp_expect_semicolon(p);
}

/* register = "register" (("act" | "action") act | "wme" sensor | "goal" goals) */
static void parse_register(parser *p, entity_node *into)
{
    enum { ACT, ACTION, WME, GOAL };
    static const char *const kinds[] = {"act", "action", "wme", "goal"};
    int kind = imp_expect_keyword(p, kinds, COUNT_OF(kinds), "'act', 'wme', 'goal' or 'function'");
    if (kind == ACT || kind == ACTION) {
        parse_act(p, into);
    } else if (kind == WME) {
        parse_sensor(p, into);
    } else if (kind == GOAL) {
        parse_goals(p, into);
    }
}

/* property = "property" type ID ";" */
static void parse_property(parser *p, entity_node *into)
{
    variable_node node = {.type = imp_parse_type(p)};
    node.name = imp_expect_name(p, "the name of the property");
    imp_expect_semicolon(p);
    if (!p->failed_at) {
        APPEND(p->scratch, &into->properties, node);
    }
}

/* negotiation = "joint_goal_success_negotiation" mode ";" */
static void parse_negotiation(parser *p, entity_node *into)
{
    static const char *const modes[] = {"team_needed_for_success", "one_needed_for_success"};
    if (into->mode) {
        imp_error(p->log, p->previous->where, "'%s' is given twice",
                  declaration_words[WORD_NEGOTIATION]);
    }
    into->mode = p->token;
    (void)imp_expect_keyword(p, modes, COUNT_OF(modes),
                             "'team_needed_for_success' or 'one_needed_for_success'");
    imp_expect_semicolon(p);
}

/* behavior = {"atomic" | "joint"} kind "behavior" ID parameters body, once the first word is taken
 */
static void parse_behavior(parser *p, int word, entity_node *into)
{
    behavior_node *node = ARENA_NEW(p->scratch, behavior_node);
    node->first = p->previous;
    while (word == WORD_ATOMIC || word == WORD_JOINT) {
        bool *given = word == WORD_ATOMIC ? &node->atomic : &node->is_joint;
        if (*given) {
            imp_error(p->log, p->previous->where, "'%s' is given twice", declaration_words[word]);
        }
        *given = true;
        word = parse_word(p, WORD_ATOMIC, "'sequential', 'parallel', 'collection' or 'fsm'");
    }
    if (word == WORD_FSM && node->is_joint) {
        imp_error(p->log, p->previous->where,
                  "an fsm behavior cannot be joint; make it a subgoal of one that is");
        node->is_joint = false;
    }
    if (!take_keyword(p, "behavior", "'behavior'")) {
        imp_expected(p, "'behavior'");
    }
    node->name = imp_expect_name(p, "the name of the behavior");
    if (p->failed_at) {
        return;
    }
    node->kind = (behavior_kind)(word - WORD_SEQUENTIAL);
    node->where = node->name->where;
    imp_parse_parameters(p, true, &node->parameters);
    (void)imp_close_heading(p, node->name);
    if (node->kind != STATECHART) {
        imp_parse_behavior_body(p, node);
    } else {
        imp_parse_chart(p, node);
    }
    node->last = p->previous;
    if (!p->failed_at) {
        APPEND(p->scratch, &into->behaviors, node);
    }
}

/* initial_tree = "initial_tree" "{" {step} "}" */
static void parse_initial_tree(parser *p, entity_node *into)
{
    behavior_node *node = ARENA_NEW(p->scratch, behavior_node);
    *node = (behavior_node){.where = p->previous->where, .kind = COLLECTION, .is_root = true};
    if (into->initial_tree) {
        imp_error(p->log, node->where, "an entity has only one 'initial_tree'");
    } else {
        into->initial_tree = node;
    }
    node->first = p->previous;
    imp_parse_behavior_body(p, node);
    node->last = p->previous;
}

/* Some other members begin with two names too. */
static bool at_variables(const parser *p)
{
    static const char *const others[] = {"joint_goal_success_negotiation", "conflict", "import",
                                         "event"};
    bool is_property = at(p, "property") && imp_starts_variables(p->token->next);
    return imp_starts_variables(p->token) && !is_property &&
           !is_among(p->token->text, others, COUNT_OF(others));
}

/* member = variables | declaration | conflict | register | property | negotiation | initial_tree
 *        | behavior */
static void parse_member(parser *p, entity_node *into)
{
    if (imp_parse_java_declaration(p, &into->declared, &into->variables)) {
        return;
    }
    if (at_variables(p)) {
        imp_parse_variables(p, &into->variables);
        return;
    }
    if (at(p, "behavior")) {
        imp_syntax_error(
            p, "a behavior begins with its kind: 'sequential', 'parallel' or 'collection'");
    } else if (imp_starts_step(p->token)) {
        imp_syntax_error(p, "a step belongs in a behavior or in 'initial_tree'");
    } else if (is_among(p->token->text, declaration_words, WORD_CONST)) {
        imp_syntax_error(p,
                         imp_format(p->scratch, "'%s' belongs outside any entity", p->token->text));
    }
    int word = parse_word(p, WORD_CONST, "a declaration or a behavior");
    if (word >= WORD_ATOMIC) {
        parse_behavior(p, word, into);
    } else if (word == WORD_INITIAL_TREE) {
        parse_initial_tree(p, into);
    } else if (word == WORD_REGISTER) {
        parse_register(p, into);
    } else if (word == WORD_PROPERTY) {
        parse_property(p, into);
    } else if (word == WORD_NEGOTIATION) {
        parse_negotiation(p, into);
    } else if (word == WORD_CONFLICT) {
        parse_conflict(p, into);
    } else {
        parse_declaration(p, word, &into->declared);
    }
}

/* members = "{" {member} "}" */
bool imp_parse_members(parser *p, entity_node *into)
{
    item_list list = imp_open_list(p, IN_ENTITY);
    while (imp_next_item(p, &list)) {
        parse_member(p, into);
    }
    return !list.damaged;
}

/* entity = "behaving_entity" ID members */
static void parse_entity(parser *p, program_node *into)
{
    entity_node *node = ARENA_NEW(p->scratch, entity_node);
    node->name = imp_expect_name(p, "the name of the entity");
    if (p->failed_at) {
        return;
    }
    (void)imp_close_heading(p, p->token);
    bool is_whole = imp_parse_members(p, node);
    if (p->failed_at) {
        return;
    }
    if (!node->initial_tree && is_whole && !p->braces_in_doubt) {
        imp_error(p->log, node->name->where, "entity '%s' has no 'initial_tree'", node->name->text);
    }
    APPEND(p->scratch, &into->entities, node);
}

/* import = ("package" | "import") ID {"." ID} [".*"] ";" */
static void parse_import(parser *p)
{
    do {
        imp_expect_name(p, "a name");
    } while (take(p, ".") && !take(p, "*"));
    imp_expect_semicolon(p);
}

/* include = "include" STRING ";" */
static void parse_include(parser *p, token_list *into)
{
    if (p->token->kind != TOKEN_LITERAL || p->token->literal->type != TYPE_STRING) {
        p->log->file_missing = true;
        imp_expected(p, "the name of a file, in double quotes");
        return;
    }
    APPEND(p->scratch, into, advance(p));
    imp_expect_semicolon(p);
}

/* file = {import | include | declaration | entity} */
token_list imp_parse_file(diagnostics *log, const token *first, program_node *tree)
{
    token_list includes = {0};
    parser *p = ARENA_NEW(log->scratch, parser);
    imp_parser_start(p, log, first);
    for (item_list list = {.level = IN_FILE}; imp_next_item(p, &list);) {
        if (imp_parse_java_declaration(p, &tree->declared, NULL)) {
            continue;
        }
        if (at(p, "}")) {
            imp_syntax_error(p, "this '}' has no '{'");
        } else if (imp_is_primitive(p->token)) {
            imp_syntax_error(p, "a variable belongs in an entity; a constant begins with 'const'");
        }
        int word = parse_word(p, WORD_PACKAGE, "'behaving_entity' or a declaration");
        if (word > WORD_EVENT) {
            imp_fail_at(p, p->previous->where, "this belongs inside a 'behaving_entity'");
        } else if (word == WORD_BEHAVING_ENTITY) {
            parse_entity(p, tree);
        } else if (word == WORD_INCLUDE) {
            parse_include(p, &includes);
        } else if (word >= WORD_CONST) {
            parse_declaration(p, word, &tree->declared);
        } else {
            parse_import(p);
        }
    }
    return includes;
}
