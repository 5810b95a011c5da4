/* Types, and the declarations of variables and parameters. */
#include "lang/java_parser.h"

bool imp_is_primitive(const token *word)
{
    return word->kind == TOKEN_KEYWORD && imp_built_in_type(word->text);
}

const token *imp_skip_qualified_name(const token *name)
{
    while (token_is(name->next, ".") && name->next->next->kind == TOKEN_NAME) {
        name = name->next->next;
    }
    return name->next;
}

static bool is_dimension(const token *open)
{
    return token_is(open, "[") && token_is(open->next, "]");
}

static void skip_dimensions(parser *p)
{
    while (is_dimension(p->token)) {
        advance(p);
        advance(p);
    }
}

const token *imp_skip_type(const token *first)
{
    if (first->kind != TOKEN_NAME && !imp_is_primitive(first)) {
        return NULL;
    }
    const token *next = imp_skip_qualified_name(first);
    while (is_dimension(next)) {
        next = next->next->next;
    }
    return next;
}

/* Whether this is the '<' of something like `List<Enemy> x` or `new ArrayList<>()`. */
static bool starts_type_arguments(const token *open)
{
    if (!token_is(open, "<")) {
        return false;
    }
    const token *each = open->next;
    while (each->kind == TOKEN_NAME || imp_is_primitive(each) || token_is(each, ",") ||
           token_is(each, ".") || token_is(each, "?") || token_is(each, "<")) {
        each = each->next;
    }
    return token_is(each, ">") || token_is(each, ">>") || token_is(each, ">>>");
}

/* Two names begin a declaration only if what follows fits one, so that a misspelt keyword, as in
 * `subgaol rest();`, is not taken for a type. */
bool imp_starts_variables(const token *first)
{
    if (first->kind != TOKEN_NAME) {
        return imp_is_primitive(first) || token_is(first, "final");
    }
    const token *name = imp_skip_qualified_name(first);
    const token *next = name->next;
    if (name->kind != TOKEN_NAME) {
        return is_dimension(name) || starts_type_arguments(name);
    }
    bool line_ends = next->where.line > name->where.line && name->where.line == first->where.line;
    return token_is(next, "=") || token_is(next, ",") || token_is(next, ";") ||
           token_is(next, ":") || token_is(next, "[") || token_is(next, "}") ||
           (line_ends && !token_is(next, "{"));
}

/* type = (primitive | ID {"." ID}) {"[" "]"} */
const token *imp_parse_type(parser *p)
{
    const token *name =
        imp_is_primitive(p->token) ? advance(p) : imp_expect_qualified_name(p, "a type");
    if (starts_type_arguments(p->token)) {
        imp_syntax_error(p, "generic types are not supported; write an array, or 'List' alone");
    }
    skip_dimensions(p);
    return name;
}

/* variables = ["final"] type ID ["=" expression] {"," ID ["=" expression]} ";" */
void imp_parse_variables(parser *p, variable_node_list *into)
{
    variable_node declared = {.is_final = take(p, "final")};
    declared.type = imp_parse_type(p);
    do {
        declared.name = imp_expect_name(p, "a name");
        if (at(p, "(")) {
            imp_syntax_error(p, "a function is declared in an entity, in a type, or outside both");
        } else if (at(p, "[") && !is_dimension(p->token)) {
            imp_syntax_error(
                p, "the length of an array goes after 'new', as in 'int[] a = new int[3];'");
        }
        skip_dimensions(p);
        declared.value = take(p, "=") ? imp_parse_initializer(p) : NULL;
        declared.end = p->token;
        if (!p->failed_at && (at(p, ",") || at(p, ";") || at(p, "}") || at_new_line(p))) {
            APPEND(p->scratch, into, declared);
        }
    } while (take(p, ","));
    imp_expect_semicolon(p);
}

/* parameter = ["final"] type ID */
variable_node imp_parse_parameter(parser *p, bool needs_name)
{
    variable_node parameter = {.is_final = take(p, "final")};
    parameter.type = imp_parse_type(p);
    if (needs_name || at_name(p)) {
        parameter.name = imp_expect_name(p, "the parameter's name after its type");
        skip_dimensions(p);
    }
    return parameter;
}

/* parameters = "(" [parameter {"," parameter}] ")" */
void imp_parse_parameters(parser *p, bool need_names, variable_node_list *into)
{
    imp_expect(p, "(");
    if (!at(p, ")")) {
        do {
            variable_node parameter = imp_parse_parameter(p, need_names);
            if (!p->failed_at) {
                APPEND(p->scratch, into, parameter);
            }
        } while (take(p, ","));
    }
    imp_expect(p, ")");
}
