/* The body of a behavior: headers, variables and steps. */
#include "lang/parser.h"

#include "base/limits.h"

static step_node *parse_step(parser *p);

/* The words that begin a step come first. */
typedef enum body_word {
    WORD_SEQUENTIAL = SEQUENTIAL,
    WORD_PARALLEL = PARALLEL,
    WORD_COLLECTION = COLLECTION,
    WORD_JOINT,
    WORD_SUBGOAL,
    WORD_SPAWNGOAL,
    WORD_ACT,
    WORD_MENTAL_ACT,
    WORD_WAIT,
    WORD_IF,
    WORD_SUCCEED_STEP,
    WORD_FAIL_STEP,
    WORD_WITH,
    WORD_PRECONDITION,
    WORD_SPECIFICITY,
    WORD_CONTEXT_CONDITION,
    WORD_SUCCESS_CONDITION,
    WORD_ENTRY_CONDITION,
    WORD_TEAMMEMBERS,
    WORD_NEEDED,
    WORD_ON_EXIT
} body_word;

static const char *const body_words[] = {
    [WORD_SEQUENTIAL] = "sequential",
    [WORD_PARALLEL] = "parallel",
    [WORD_COLLECTION] = "collection",
    [WORD_JOINT] = "joint",
    [WORD_SUBGOAL] = "subgoal",
    [WORD_SPAWNGOAL] = "spawngoal",
    [WORD_ACT] = "act",
    [WORD_MENTAL_ACT] = "mental_act",
    [WORD_WAIT] = "wait",
    [WORD_IF] = "if",
    [WORD_SUCCEED_STEP] = "succeed_step",
    [WORD_FAIL_STEP] = "fail_step",
    [WORD_WITH] = "with",
    [WORD_PRECONDITION] = "precondition",
    [WORD_SPECIFICITY] = "specificity",
    [WORD_CONTEXT_CONDITION] = "context_condition",
    [WORD_SUCCESS_CONDITION] = "success_condition",
    [WORD_ENTRY_CONDITION] = "entry_condition",
    [WORD_TEAMMEMBERS] = "teammembers",
    [WORD_NEEDED] = "number_needed_for_success",
    [WORD_ON_EXIT] = "on_exit",
};

typedef enum modifier_word {
    WORD_PRIORITY,
    WORD_PRIORITY_MODIFIER,
    WORD_IGNORE_FAILURE,
    WORD_EFFECT_ONLY,
    WORD_PERSISTENT,
    WORD_SUCCESS_TEST,
    WORD_TIMEOUT,
    WORD_FAILURE_REASON,
    WORD_TEAM_NEEDED,
    WORD_ONE_NEEDED,
    WORD_TEAM_EFFECT_ONLY,
    WORD_POST,
    WORD_POST_TO,
    WORD_PROPERTY
} modifier_word;

static const char *const modifier_words[] = {
    [WORD_PRIORITY] = "priority",
    [WORD_PRIORITY_MODIFIER] = "priority_modifier",
    [WORD_IGNORE_FAILURE] = "ignore_failure",
    [WORD_EFFECT_ONLY] = "effect_only",
    [WORD_PERSISTENT] = "persistent",
    [WORD_SUCCESS_TEST] = "success_test",
    [WORD_TIMEOUT] = "timeout",
    [WORD_FAILURE_REASON] = "failure_reason",
    [WORD_TEAM_NEEDED] = "team_needed_for_success",
    [WORD_ONE_NEEDED] = "one_needed_for_success",
    [WORD_TEAM_EFFECT_ONLY] = "team_effect_only",
    [WORD_POST] = "post",
    [WORD_POST_TO] = "post_to",
    [WORD_PROPERTY] = "property",
};

bool imp_starts_step(const token *first)
{
    first = token_is(first, "joint") ? first->next : first;
    const token *second = first->next;
    if (token_is(first, "subgoal") || token_is(first, "spawngoal") || token_is(first, "act")) {
        return second->kind == TOKEN_NAME && token_is(second->next, "(");
    }
    if (token_is(first, "wait") || token_is(first, "fail_step") ||
        token_is(first, "succeed_step")) {
        return token_is(second, ";") || second->kind == TOKEN_LITERAL;
    }
    if (token_is(first, "with")) {
        return token_is(second, "(");
    }
    return token_is(second, "{") && is_among(first->text, body_words, WORD_WITH);
}

/* Notes a word in a set of those seen, in which it must not be yet. */
static void see_once(parser *p, unsigned *seen, int word, const char *const *words)
{
    if (*seen & (1U << word)) {
        imp_error(p->log, p->previous->where, "'%s' is given twice", words[word]);
    }
    *seen |= 1U << word;
}

/* persistence = "persistent" ["when_fails" | "when_succeeds"] */
static unsigned parse_persistence(parser *p)
{
    static const char *const whens[] = {"when_fails", "when_succeeds"};
    if (!at_name(p)) {
        return RESTARTS_ON_SUCCESS | RESTARTS_ON_FAILURE;
    }
    int when =
        imp_expect_keyword(p, whens, COUNT_OF(whens), "'when_fails', 'when_succeeds' or ','");
    return when == 0 ? RESTARTS_ON_FAILURE : RESTARTS_ON_SUCCESS;
}

static void forbid_both(parser *p, unsigned seen, modifier_word word, modifier_word other)
{
    if (seen & (1U << other)) {
        imp_error(p->log, p->previous->where, "'%s' cannot go with '%s'", modifier_words[word],
                  modifier_words[other]);
    }
}

/* property = "property" ID expression */
static void parse_property(parser *p, step_node *node)
{
    property_node property = {.name = imp_expect_name(p, "the name of a property")};
    property.value = imp_parse_expression(p);
    APPEND(p->scratch, &node->properties, property);
}

/* modifier = ("priority" | "priority_modifier" | "timeout") expression | "ignore_failure"
 *          | "effect_only" | persistence | "success_test" test | "failure_reason" path
 *          | mode | "team_effect_only" | "post" | "post_to" ID | property */
static void parse_modifier(parser *p, step_node *node, unsigned *seen)
{
    int word = imp_expect_keyword(p, modifier_words, COUNT_OF(modifier_words), "a step modifier");
    if (word == NO_KEYWORD) {
        return;
    }
    if (word != WORD_PROPERTY) {
        see_once(p, seen, word, modifier_words);
    }
    switch ((modifier_word)word) {
    case WORD_PRIORITY:
        node->priority = imp_parse_expression(p);
        break;
    case WORD_PRIORITY_MODIFIER:
        node->priority_modifier = imp_parse_expression(p);
        break;
    case WORD_IGNORE_FAILURE:
        node->modifiers |= IGNORES_FAILURE;
        break;
    case WORD_EFFECT_ONLY:
        node->modifiers |= EFFECT_ONLY;
        break;
    case WORD_PERSISTENT:
        node->modifiers |= parse_persistence(p);
        break;
    case WORD_SUCCESS_TEST:
        node->success_test = imp_parse_test(p);
        break;
    case WORD_TIMEOUT:
        node->timeout = imp_parse_expression(p);
        break;
    case WORD_FAILURE_REASON:
        node->failure_reason = imp_parse_path(p);
        break;
    case WORD_TEAM_NEEDED:
        forbid_both(p, *seen, WORD_TEAM_NEEDED, WORD_ONE_NEEDED);
        node->mode = p->previous;
        break;
    case WORD_ONE_NEEDED:
        forbid_both(p, *seen, WORD_ONE_NEEDED, WORD_TEAM_NEEDED);
        node->mode = p->previous;
        break;
    case WORD_TEAM_EFFECT_ONLY:
        node->team_effect_only = p->previous;
        break;
    case WORD_POST:
        forbid_both(p, *seen, WORD_POST, WORD_POST_TO);
        node->modifiers |= POSTS;
        break;
    case WORD_POST_TO:
        forbid_both(p, *seen, WORD_POST_TO, WORD_POST);
        node->modifiers |= POSTS;
        node->post_memory = imp_expect_name(p, "the name of a memory");
        break;
    case WORD_PROPERTY:
        parse_property(p, node);
        break;
    }
}

/* modifiers = "(" modifier {"," modifier} ")" */
static void parse_modifiers(parser *p, step_node *node)
{
    unsigned seen = 0;
    const token *open = imp_expect(p, "(");
    do {
        parse_modifier(p, node, &seen);
    } while (take(p, ","));
    if (!at(p, ")")) {
        imp_expected(p, "',' or ')'");
    }
    if (!imp_close_bracket(p, open)) {
        *node = (step_node){0};
    }
}

/* call = ID operands ["at" path] ";" */
static void parse_call(parser *p, step_node *node, step_kind kind)
{
    node->kind = kind;
    node->name = imp_expect_name(p, kind == STEP_ACT ? "the name of an act" : "the name of a goal");
    imp_parse_operands(p, &node->arguments);
    if (kind == STEP_SPAWN && take(p, "at")) {
        node->host = imp_parse_path(p);
    } else if (at(p, "at") && !at_new_line(p)) {
        imp_syntax_error(p, "only a 'spawngoal' can have 'at'");
    }
    imp_expect_semicolon(p);
}

/* joint = "joint" ("subgoal" | "spawngoal") call, once the first word is taken */
static void parse_joint_call(parser *p, step_node *node)
{
    int word = imp_expect_keyword(p, body_words + WORD_SUBGOAL, 2, "'subgoal' or 'spawngoal'");
    node->is_joint = true;
    parse_call(p, node, word == 0 ? STEP_GOAL : STEP_SPAWN);
}

static behavior_node *new_block(parser *p, behavior_kind kind)
{
    behavior_node *block = ARENA_NEW(p->scratch, behavior_node);
    block->where = p->token->where;
    block->kind = kind;
    return block;
}

/* block = [kind] body, once the kind is taken */
static behavior_node *parse_block(parser *p, behavior_kind kind)
{
    behavior_node *block = new_block(p, kind);
    imp_parse_behavior_body(p, block);
    return block;
}

/* branch = step, which runs as a block unless it is a plain one already */
static behavior_node *parse_branch(parser *p)
{
    for (behavior_kind kind = SEQUENTIAL; kind <= COLLECTION; kind++) {
        if (at(p, "{") || (token_is(p->token->next, "{") && take(p, body_words[kind]))) {
            return parse_block(p, kind);
        }
    }
    behavior_node *block = new_block(p, SEQUENTIAL);
    step_node *only = parse_step(p);
    APPEND(p->scratch, &block->steps, only);
    return block;
}

/* if = "if" test branch {"else" "if" test branch} ["else" branch], once the first word is taken */
static void parse_if(parser *p, step_node *node)
{
    node->kind = STEP_IF;
    do {
        if (at(p, "(")) {
            imp_syntax_error(p, "the test of an 'if' step goes in braces: if { (condition) }");
        } else if (node->branches.count == LIMIT_TREE_DEPTH) {
            imp_syntax_error(p, imp_format(p->scratch, "too many 'else if' steps (the limit is %d)",
                                           LIMIT_TREE_DEPTH));
        }
        branch_node branch = {.where = p->previous->where};
        branch.test = imp_parse_test(p);
        branch.body = parse_branch(p);
        APPEND(p->scratch, &node->branches, branch);
        if (!take(p, "else")) {
            return;
        }
    } while (take(p, "if"));
    node->body = parse_branch(p);
}

/* Past a name and its fields and indices. */
static const token *skip_path(const token *name)
{
    const token *next = imp_skip_qualified_name(name);
    for (int depth = 0;
         (depth > 0 || token_is(next, "[")) && next->kind != TOKEN_END && !token_is(next, ";");) {
        depth += token_is(next, "[") - token_is(next, "]");
        next = depth > 0 ? next->next : imp_skip_qualified_name(next);
    }
    return next;
}

static bool at_result(const parser *p)
{
    const token *sign = at_name(p) ? skip_path(p->token) : p->token;
    return at_name(p) && token_is(sign, "=") && token_is(sign->next, "act");
}

/* Fails with advice at the things that are most often taken for a step. */
static void reject_statement(parser *p)
{
    static const char *const loops[] = {"while", "for", "do"};
    static const char *const effects[] = {".", "[", "=", "++", "--", "+=", "-=", "*=", "/="};
    guess with = {.written = p->token->text};
    imp_guess_name(&with, "with");
    bool at_plain_name = at_name(p) && !at(p, "with") && !at(p, "wait") && !with.nearest;
    if (is_among(p->token->text, loops, COUNT_OF(loops))) {
        imp_syntax_error(p, "a loop is not a step; use 'with (persistent)', or a mental act");
    } else if (at_plain_name && token_is(p->token->next, "(")) {
        imp_expected(p, "'subgoal', 'spawngoal' or 'act'");
    } else if (at_plain_name && is_among(p->token->next->text, effects, COUNT_OF(effects))) {
        imp_syntax_error(p, "a Java statement is not a step; put it in 'mental_act { }'");
    }
}

/* plain = ("subgoal" | "spawngoal" | "act") call | joint | "mental_act" statements
 *       | "wait" [expression] ";" | kind body | if | ("succeed_step" | "fail_step") ";" */
static void parse_plain(parser *p, step_node *node, int word)
{
    switch (word) {
    case WORD_SEQUENTIAL:
    case WORD_PARALLEL:
    case WORD_COLLECTION:
        node->kind = STEP_BLOCK;
        if (at(p, "behavior")) {
            imp_syntax_error(p, "a behavior cannot be declared inside another");
        }
        node->body = parse_block(p, (behavior_kind)word);
        break;
    case WORD_JOINT:
        parse_joint_call(p, node);
        break;
    case WORD_SUBGOAL:
        parse_call(p, node, STEP_GOAL);
        break;
    case WORD_SPAWNGOAL:
        parse_call(p, node, STEP_SPAWN);
        break;
    case WORD_ACT:
        parse_call(p, node, STEP_ACT);
        break;
    case WORD_MENTAL_ACT:
        node->kind = STEP_MENTAL;
        node->statements = imp_parse_statements(p);
        break;
    case WORD_WAIT:
        node->kind = STEP_WAIT;
        if (!at(p, ";") && !at(p, "}") && !imp_starts_step(p->token)) {
            node->duration = imp_parse_expression(p);
        }
        imp_expect_semicolon(p);
        break;
    case WORD_IF:
        parse_if(p, node);
        break;
    case WORD_SUCCEED_STEP:
    case WORD_FAIL_STEP:
        node->kind = word == WORD_FAIL_STEP ? STEP_FAIL : STEP_SUCCEED;
        imp_expect_semicolon(p);
        break;
    default:
        break;
    }
}

/* Takes the word that a step or a header begins with, from among the first `count`. A block with no
 * kind counts as `sequential`, and an assignment of a result as `act`. */
static int parse_opening(parser *p, step_node *node, size_t count)
{
    node->where = p->token->where;
    node->first = node->first ? node->first : p->token;
    if (at_result(p)) {
        node->result = imp_parse_path(p);
        imp_expect(p, "=");
        imp_expect(p, "act");
        return WORD_ACT;
    }
    reject_statement(p);
    return at(p, "{") ? WORD_SEQUENTIAL : imp_expect_keyword(p, body_words, count, "a step");
}

/* step = ["with" modifiers] (plain | body | path "=" "act" call), once its opening is taken */
static void finish_step(parser *p, step_node *node, int word)
{
    imp_descend(p);
    if (word == WORD_WITH) {
        parse_modifiers(p, node);
        word = parse_opening(p, node, WORD_WITH);
        if (word == WORD_SUCCEED_STEP || word == WORD_FAIL_STEP) {
            imp_error(p->log, node->where, "'%s' takes no modifiers", body_words[word]);
        }
    }
    parse_plain(p, node, word);
    node->last = p->previous;
    ascend(p);
}

static step_node *parse_step(parser *p)
{
    step_node *node = ARENA_NEW(p->scratch, step_node);
    finish_step(p, node, parse_opening(p, node, WORD_WITH + 1));
    return node;
}

static void parse_test_header(parser *p, test_node **into)
{
    test_node *test = imp_parse_test(p);
    *into = p->failed_at ? NULL : test;
}

static void parse_number_header(parser *p, expr_node **into)
{
    expr_node *number = imp_parse_expression(p);
    imp_expect_semicolon(p);
    *into = p->failed_at ? NULL : number;
}

/* team = "teammembers" ID {ID} ";" */
static void parse_team(parser *p, behavior_node *into)
{
    if (!into->is_joint) {
        imp_error(p->log, p->previous->where, "only a joint behavior has 'teammembers'");
    }
    bool lacks_semicolon;
    do {
        const token *role = imp_expect_name(p, "the name of an entity or a role");
        APPEND(p->scratch, &into->team, role);
        lacks_semicolon =
            at_new_line(p) && is_among(p->token->text, body_words, COUNT_OF(body_words));
    } while (at_name(p) && !lacks_semicolon);
    if (at(p, ",")) {
        imp_syntax_error(p, "'teammembers' takes no commas");
    }
    imp_expect_semicolon(p);
}

/* header = ("precondition" | "context_condition" | "success_condition" | "entry_condition") test
 *        | ("specificity" | "number_needed_for_success") expression ";" | "on_exit" statements
 *        | team */
static void parse_header(parser *p, behavior_node *into, int word)
{
    if (!into->name && (word == WORD_PRECONDITION || word == WORD_SPECIFICITY)) {
        imp_fail_at(
            p, p->previous->where,
            imp_format(p->scratch, "only a named behavior can have a %s", body_words[word]));
    } else if (word == WORD_PRECONDITION) {
        parse_test_header(p, &into->precondition);
    } else if (word == WORD_CONTEXT_CONDITION) {
        parse_test_header(p, &into->context_condition);
    } else if (word == WORD_SUCCESS_CONDITION) {
        parse_test_header(p, &into->success_condition);
    } else if (word == WORD_ENTRY_CONDITION) {
        parse_test_header(p, &into->entry_condition);
    } else if (word == WORD_TEAMMEMBERS) {
        parse_team(p, into);
    } else if (word == WORD_SPECIFICITY) {
        parse_number_header(p, &into->specificity);
    } else if (word == WORD_NEEDED) {
        parse_number_header(p, &into->needed);
    } else {
        into->on_exit = imp_parse_statements(p);
    }
}

static bool at_variables(const parser *p)
{
    return imp_starts_variables(p->token) &&
           !is_among(p->token->text, body_words, COUNT_OF(body_words));
}

static void require_before_steps(parser *p, const behavior_node *into, location where,
                                 const char *what)
{
    if (into->is_root) {
        imp_error(p->log, where, "'initial_tree' holds only steps; put this in a behavior");
    } else if (into->steps.count > 0) {
        imp_error(p->log, where, "%s must come before the first step", what);
    }
}

/* body_item = variables | header | step */
void imp_parse_body_item(parser *p, behavior_node *into, unsigned *headers_seen)
{
    if (at_variables(p)) {
        require_before_steps(p, into, p->token->where, "variables");
        imp_parse_variables(p, &into->variables);
        return;
    }
    step_node *node = ARENA_NEW(p->scratch, step_node);
    int word = parse_opening(p, node, COUNT_OF(body_words));
    if (word > WORD_WITH) {
        see_once(p, headers_seen, word, body_words);
        require_before_steps(p, into, node->where, "a header");
        parse_header(p, into, word);
        return;
    }
    finish_step(p, node, word);
    if (!p->failed_at) {
        APPEND(p->scratch, &into->steps, node);
    }
}

/* body = "{" {header | variables} {step} "}" */
void imp_parse_behavior_body(parser *p, behavior_node *into)
{
    unsigned seen = 0;
    for (item_list list = imp_open_list(p, IN_BEHAVIOR); imp_next_item(p, &list);) {
        imp_parse_body_item(p, into, &seen);
    }
}
