/* A patch: what a chart may hold, and edits to what is there. */
#include "lang/chart_syntax.h"

/* ability_edit = "ability" ID {"," ID} ["in" name] ";" */
static void parse_ability_edit(parser *p, enum chart_edit_kind kind, patch_node *into)
{
    static const char *const ability[] = {"ability"};
    token_list names = {0};
    (void)imp_expect_keyword(p, ability, 1,
                             kind == REMOVE_ABILITY ? "'state', 'ability' or a row" : "'ability'");
    imp_parse_chart_names(p, "the name of an ability", &names);
    const token *state = take(p, "in") ? imp_expect_chart_name(p, "the name of a state") : NULL;
    imp_expect_semicolon(p);
    for (size_t i = 0; i < names.count && !p->failed_at; i++) {
        const token *name = names.items[i];
        APPEND(p->scratch, &into->edits, (edit_node){kind, name->where, state, name, NULL});
    }
}

/* state_removal = names ";" */
static void parse_state_removal(parser *p, patch_node *into)
{
    token_list names = {0};
    imp_parse_chart_names(p, "the name of a state", &names);
    imp_expect_semicolon(p);
    for (size_t i = 0; i < names.count && !p->failed_at; i++) {
        const token *name = names.items[i];
        APPEND(p->scratch, &into->edits, (edit_node){REMOVE_STATE, name->where, name, NULL, NULL});
    }
}

/* row_removal = (name | "*") "->" name ["on" name] ";" */
static void parse_row_removal(parser *p, patch_node *into)
{
    edit_node edit = {.kind = REMOVE_TRANSITION, .where = p->token->where};
    edit.state = at(p, "*") ? advance(p) : imp_expect_chart_name(p, "the name of a state");
    imp_expect(p, "->");
    edit.subject = imp_expect_chart_name(p, "the name of a state");
    edit.event = take(p, "on") ? imp_expect_chart_name(p, "the name of an event") : NULL;
    imp_expect_semicolon(p);
    if (!p->failed_at) {
        APPEND(p->scratch, &into->edits, edit);
    }
}

/* removal = row_removal | "state" state_removal | ability_edit */
static void parse_removal(parser *p, patch_node *into)
{
    if (token_is(p->token->next, "->")) {
        parse_row_removal(p, into);
    } else if (take(p, "state")) {
        parse_state_removal(p, into);
    } else {
        parse_ability_edit(p, REMOVE_ABILITY, into);
    }
}

/* extension = name state_body */
static void parse_extension(parser *p, patch_node *into)
{
    state_node *node = ARENA_NEW(p->scratch, state_node);
    node->name = imp_expect_chart_name(p, "the name of a state");
    node->where = node->mention = node->name->where;
    node->is_extension = true;
    imp_parse_state_body(p, node);
    if (!p->failed_at) {
        APPEND(p->scratch, &into->top.children, node);
    }
}

/* edit = "in" extension | "remove" removal | ("enable" | "disable") ability_edit. Returns false if
 * the item is none of these. */
static bool parse_edit(parser *p, patch_node *into)
{
    enum { IN, REMOVE, ENABLE, DISABLE };
    static const char *const words[] = {"in", "remove", "enable", "disable"};
    guess spelling = {.written = p->token->text};
    for (size_t i = REMOVE; i < COUNT_OF(words); i++) {
        imp_guess_name(&spelling, words[i]);
    }
    bool is_edit = is_among(p->token->text, words, COUNT_OF(words)) ||
                   (spelling.nearest && !at(p, "disabled"));
    if (!is_edit || imp_starts_row(p->token)) {
        return false;
    }
    int word = imp_expect_keyword(p, words, COUNT_OF(words), "a state, a row or an edit");
    if (word == IN) {
        parse_extension(p, into);
    } else if (word == REMOVE) {
        parse_removal(p, into);
    } else {
        parse_ability_edit(p, word == ENABLE ? ENABLE_ABILITY : DISABLE_ABILITY, into);
    }
    return true;
}

/* patch = "patch" name "{" {edit | item} "}" */
patch_node *imp_parse_patch(diagnostics *log, const token *first)
{
    static const char *const patch[] = {"patch"};
    patch_node *node = ARENA_NEW(log->scratch, patch_node);
    parser *p = ARENA_NEW(log->scratch, parser);
    imp_parser_start(p, log, first);
    (void)imp_expect_keyword(p, patch, 1, "'patch'");
    const token *name = imp_expect_chart_name(p, "the name of a chart");
    if (p->failed_at) {
        return node;
    }
    node->name = name;
    node->top.where = name->where;
    node->top.is_extension = true;
    node->top.body = ARENA_NEW(p->scratch, behavior_node);
    unsigned seen = 0;
    for (item_list list = imp_open_list(p, IN_BEHAVIOR); imp_next_item(p, &list);) {
        if (!parse_edit(p, node)) {
            imp_parse_state_item(p, &node->top, node->top.body, &seen);
        }
    }
    if (p->token->kind != TOKEN_END) {
        imp_syntax_error(p, "a patch is one 'patch' block, with nothing after it");
    }
    return node;
}
