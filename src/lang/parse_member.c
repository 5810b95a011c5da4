/* What is declared as in Java: functions, classes, and the members of types. */
#include "lang/java_parser.h"

typedef struct modifiers {
    bool any, is_static, is_final, is_abstract;
} modifiers;

static bool is_modifier(const token *word)
{
    static const char *const reserved[] = {"@",      "final",  "private",     "protected",
                                           "public", "static", "synchronized"};
    static const char *const others[] = {"abstract", "strictfp", "transient", "volatile"};
    bool word_follows = word->next->kind == TOKEN_NAME || word->next->kind == TOKEN_KEYWORD;
    return is_among(word->text, reserved, COUNT_OF(reserved)) ||
           (word_follows && is_among(word->text, others, COUNT_OF(others)));
}

/* modifier = "public" | "static" | ... | "@" name [operands] */
static modifiers parse_modifiers(parser *p)
{
    modifiers found = {0};
    while (is_modifier(p->token)) {
        const token *word = advance(p);
        found.any = true;
        found.is_static |= token_is(word, "static");
        found.is_final |= token_is(word, "final");
        found.is_abstract |= token_is(word, "abstract");
        if (token_is(word, "@") && imp_expect_qualified_name(p, "an annotation") && at(p, "(")) {
            imp_parse_operands(p, &(expr_list){0});
        }
    }
    return found;
}

/* The name of the function, if the token begins a result type, a name and a '('; else NULL. */
static const token *function_name(const token *first)
{
    const token *name = token_is(first, "void") ? first->next : imp_skip_type(first);
    return name && name->kind == TOKEN_NAME && token_is(name->next, "(") ? name : NULL;
}

/* Two names and a '(' also begin a step, and a behavior that lacks a word. */
static bool is_plainly_function(const token *first)
{
    static const char *const kinds[] = {"behavior", "collection", "fsm", "parallel", "sequential"};
    const token *each = function_name(first);
    if (!each || first->kind == TOKEN_KEYWORD) {
        return each != NULL;
    }
    while (each->kind != TOKEN_END && !token_is(each, ")") && !token_is(each, ";")) {
        each = each->next;
    }
    return token_is(each->next, "{") && !is_among(first->text, kinds, COUNT_OF(kinds));
}

/* heading = ("void" | type) ID parameters; a constructor's has no type */
static function_node *parse_heading(parser *p, function_node start)
{
    function_node *node = imp_keep(p->scratch, &start, 1, sizeof start);
    if (!node->is_constructor && !take(p, "void")) {
        node->result = imp_parse_type(p);
    }
    node->name = imp_expect_name(p, "the name of the function");
    imp_parse_parameters(p, !node->is_registered, &node->parameters);
    return node;
}

static void keep_function(parser *p, function_node *node, member_nodes *into)
{
    node->end = p->token;
    if (!p->failed_at) {
        APPEND(p->scratch, &into->functions, node);
    }
}

/* function = heading (statements | ";") */
static void parse_function(parser *p, function_node start, bool is_abstract, member_nodes *into)
{
    function_node *node = parse_heading(p, start);
    if (is_abstract) {
        imp_expect_semicolon(p);
    } else if (at(p, ";")) {
        imp_syntax_error(p, "a function needs a body; one of the game's is a 'register function'");
    } else if (at(p, "throws")) {
        imp_syntax_error(p, "exceptions are not supported; a fault fails its step");
    } else {
        size_t errors = p->log->errors.count;
        node->body = imp_parse_statements(p);
        node->is_damaged = p->log->errors.count > errors || p->braces_in_doubt;
    }
    keep_function(p, node, into);
}

/* registered = "register" "function" heading ["with" name] ";" */
static void parse_registered(parser *p, member_nodes *into)
{
    if (at_name(p) && token_is(p->token->next, "(")) {
        imp_syntax_error(p, "the type of the result, or 'void', goes before the function's name");
    }
    function_node *node = parse_heading(p, (function_node){.is_registered = true});
    if (take(p, "with")) {
        node->binding = imp_expect_qualified_name(p, "the name that the game binds");
    }
    imp_expect_semicolon(p);
    keep_function(p, node, into);
}

static void parse_variables(parser *p, modifiers before, bool is_key, variable_node_list *into)
{
    size_t first = into->count;
    imp_parse_variables(p, into);
    for (size_t i = first; i < into->count; i++) {
        into->items[i].is_key = is_key;
        into->items[i].is_final |= before.is_final;
    }
}

static void parse_constants(parser *p, modifiers before, variable_node_list *into)
{
    if (!before.is_final) {
        imp_syntax_error(p, "agents share no variables; make this 'static final', or keep it in a "
                            "WME in a named memory");
    }
    imp_parse_variables(p, into);
}

static void parse_member(parser *p, record_node *into, bool in_interface)
{
    modifiers before = parse_modifiers(p);
    function_node start = {.is_static = before.is_static};
    start.is_constructor = at_name(p) && token_is(p->token->next, "(");
    if (at(p, "class")) {
        imp_syntax_error(p, "a class cannot be declared in a type; put it beside this one");
    } else if (start.is_constructor && !at(p, into->name->text)) {
        imp_syntax_error(p, "the type of the result, or 'void', goes before the method's name");
    } else if (start.is_constructor || function_name(p->token)) {
        if (in_interface && !before.is_static) {
            imp_syntax_error(p, "an interface holds only constants here; write an abstract class");
        }
        start.is_static &= !start.is_constructor;
        bool is_abstract = before.is_abstract && !start.is_static && !start.is_constructor;
        parse_function(p, start, is_abstract, &into->members);
    } else if (take(p, "const") || in_interface) {
        imp_parse_variables(p, &into->members.constants);
    } else if (before.is_static) {
        parse_constants(p, before, &into->members.constants);
    } else {
        bool is_key = at(p, "key") && imp_starts_variables(p->token->next) && take(p, "key");
        parse_variables(p, before, is_key, &into->fields);
    }
}

void imp_parse_type_member(parser *p, record_node *into)
{
    parse_member(p, into, false);
}

static bool has_only_static_members(const record_node *node)
{
    bool has_some = node->members.constants.count > 0;
    for (size_t i = 0; i < node->members.functions.count; i++) {
        const function_node *each = node->members.functions.items[i];
        if (!each->is_static && !each->is_constructor) {
            return false;
        }
        has_some |= each->is_static;
    }
    return has_some && node->fields.count == 0 && !node->parent && !node->damaged;
}

/* class = ("class" | "interface") ID ["extends" name] ["implements" name {"," name}]
 *         "{" {member} "}" */
static void parse_class(parser *p, declarations *into)
{
    bool is_interface = token_is(advance(p), "interface");
    record_node *node = ARENA_NEW(p->scratch, record_node);
    node->tag = TYPE_WME;
    node->name = imp_expect_name(p, "the name of the class");
    node->parent = take(p, "extends") ? imp_expect_qualified_name(p, "a type") : NULL;
    for (bool more = take(p, "implements"); more; more = take(p, ",")) {
        const token *name = imp_expect_qualified_name(p, "an interface");
        APPEND(p->scratch, &into->members.opened, name);
    }
    if (p->failed_at) {
        return;
    }
    item_list list = imp_open_list(p, IN_BEHAVIOR);
    while (imp_next_item(p, &list)) {
        parse_member(p, node, is_interface);
    }
    node->damaged = list.damaged;
    if (has_only_static_members(node)) {
        class_node made = {node->name, node->members};
        APPEND(p->scratch, &into->members.classes, imp_keep(p->scratch, &made, 1, sizeof made));
    } else {
        APPEND(p->scratch, &into->records, node);
    }
}

/* opening = "constants" name ";" | "import" "static" name "." (ID | "*") ";" */
static void parse_opening(parser *p, member_nodes *into)
{
    bool names_member = token_is(advance(p), "import") && take(p, "static");
    const token *owner = NULL;
    const token *last = imp_expect_name(p, "a name");
    while (!token_is(last, "*") && take(p, ".")) {
        owner = last;
        last = at(p, "*") ? advance(p) : imp_expect_name(p, "a name");
    }
    imp_expect_semicolon(p);
    APPEND(p->scratch, &into->opened, names_member && owner ? owner : last);
}

static bool at_type_called(const parser *p, const char *word)
{
    const token *name = p->token->next;
    return at(p, word) && name->kind == TOKEN_NAME &&
           (token_is(name->next, "{") || token_is(name->next, "extends"));
}

/* An entity's `static final` is a constant if its type is one that a constant can have. */
static bool at_simple_type(const parser *p)
{
    const token *name = p->token->next;
    return (imp_is_primitive(p->token) || at(p, "String")) && name->kind == TOKEN_NAME &&
           !token_is(name->next, "[");
}

static bool parse_modified(parser *p, declarations *into, variable_node_list *variables)
{
    modifiers before = parse_modifiers(p);
    if (at(p, "class") || at_type_called(p, "interface")) {
        parse_class(p, into);
    } else if (at_type_called(p, "enum")) {
        imp_syntax_error(p, "'enum' is not supported; write a class of 'static final int's");
    } else if (before.any ? function_name(p->token) != NULL : is_plainly_function(p->token)) {
        parse_function(p, (function_node){0}, false, &into->members);
    } else if (!before.any) {
        return false;
    } else if (!imp_starts_variables(p->token)) {
        imp_expected(p, "a function, a variable or a class after the modifier");
    } else if (!variables || (before.is_static && (!before.is_final || at_simple_type(p)))) {
        parse_constants(p, before, &into->constants);
    } else {
        parse_variables(p, before, false, variables);
    }
    return true;
}

bool imp_parse_java_declaration(parser *p, declarations *into, variable_node_list *variables)
{
    const token *second = p->token->next;
    if (at(p, "register") && token_is(second, "function")) {
        advance(p);
        advance(p);
        parse_registered(p, &into->members);
        return true;
    }
    if (!variables && (at(p, "constants") || (at(p, "import") && token_is(second, "static")))) {
        parse_opening(p, &into->members);
        return true;
    }
    return parse_modified(p, into, variables);
}
