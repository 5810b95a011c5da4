/* An entity as a diagram: each goal leads to its behaviors, and those to their goals and acts. */
#include "cli/compile.h"
#include "cli/diagram.h"
#include "explain/words.h"
#include "program/branches.h"
#include "program/chart.h"

#include <ctype.h>

typedef struct named_node {
    const char *name;
    node *node;
} named_node;

typedef struct goal_drawing {
    diagram *diagram;
    const entity_def *entity;
    table nodes;
    VEC(const behavior_def *) behaviors; /* that have a node, in the order of getting it */
} goal_drawing;

/* The node that goes by `key`, which is made if there is none. */
static node *node_for(goal_drawing *self, const char *key, figure form, const char *title,
                      bool *is_new)
{
    named_node *known = imp_names_find(&self->nodes, key);
    *is_new = !known;
    if (!known) {
        known = ARENA_NEW(self->diagram->memory, named_node);
        *known = (named_node){key, imp_add_node(self->diagram, &self->diagram->root, form, title)};
        file_by_name(self->diagram->memory, &self->nodes, known);
    }
    return known->node;
}

static void note_test(arena *scratch, node *noted, const char *what, const routine *test)
{
    if (test) {
        text note = {.allocator = &scratch->allocator};
        imp_text_printf(&note, "%s", what);
        for (uint32_t i = 0; i < test->clause_count; i++) {
            imp_text_printf(&note, " %s", test->clauses[i].text);
        }
        APPEND(scratch, &noted->notes, imp_text_string(&note));
    }
}

static void note_behavior(diagram *drawn, node *noted, const behavior_def *def)
{
    arena *scratch = drawn->memory;
    APPEND(scratch, &noted->notes,
           imp_format(scratch, "%s:%u", drawn->program->files[def->where.file].path,
                      (unsigned)def->where.line));
    if (def->team_size > 0) {
        text team = {.allocator = &scratch->allocator};
        imp_text_printf(&team, "team: ");
        imp_say_team(&team, drawn->program, def);
        APPEND(scratch, &noted->notes, imp_text_string(&team));
    }
    if (def->specificity != 0) {
        APPEND(scratch, &noted->notes,
               imp_format(scratch, "specificity %d", (int)def->specificity));
    }
    note_test(scratch, noted, "if", def->precondition);
    note_test(scratch, noted, "while", def->context_condition);
    note_test(scratch, noted, "until", def->success_condition);
}

static node *behavior_node(goal_drawing *self, const behavior_def *def)
{
    static const char *const kinds[] = {[SEQUENTIAL] = "sequential",
                                        [PARALLEL] = "parallel",
                                        [COLLECTION] = "collection",
                                        [STATECHART] = "fsm"};
    arena *scratch = self->diagram->memory;
    const char *title = def == self->entity->root
                            ? def->name
                            : imp_format(scratch, "%s %s", kinds[def->kind], def->name);
    bool is_new;
    node *found = node_for(self, imp_format(scratch, "behavior %p", (const void *)def),
                           def->team_size ? FIGURE_JOINT_BOX : FIGURE_BOX, title, &is_new);
    if (is_new) {
        note_behavior(self->diagram, found, def);
        APPEND(scratch, &self->behaviors, def);
    }
    return found;
}

static node *goal_node(goal_drawing *self, const goal_def *goal)
{
    const char *title =
        imp_format(self->diagram->memory, "%s%s", goal->is_joint ? "joint " : "", goal->signature);
    bool is_new;
    node *found =
        node_for(self, title, goal->is_joint ? FIGURE_JOINT_GOAL : FIGURE_GOAL, title, &is_new);
    for (uint32_t i = 0; is_new && i < goal->candidate_count; i++) {
        imp_add_dashed_edge(self->diagram, found, behavior_node(self, goal->candidates[i]), "");
    }
    return found;
}

static node *act_node(goal_drawing *self, const act_def *act)
{
    text title = {.allocator = &self->diagram->memory->allocator};
    imp_text_printf(&title, "act %s(", act->name);
    imp_describe_types(&title, &act->parameters);
    imp_text_printf(&title, ")");
    bool is_new;
    return node_for(self, imp_text_string(&title), FIGURE_ACT, imp_text_string(&title), &is_new);
}

static const char *label_of(arena *scratch, const char *position, const step_def *def)
{
    const step_def *goal = def->kind == STEP_SPAWN ? def->spawned : def;
    text label = {.allocator = &scratch->allocator};
    imp_text_printf(&label, "%s%s%s", position, def->kind == STEP_SPAWN ? " spawn" : "",
                    goal->modifiers & (RESTARTS_ON_SUCCESS | RESTARTS_ON_FAILURE) ? " persistent"
                                                                                  : "");
    if (def->modifiers & HAS_OWN_PRIORITY) {
        imp_text_printf(&label, " priority %d", (int)def->priority);
    }
    return imp_text_string(&label) + strspn(imp_text_string(&label), " ");
}

/* An edge says where its step is: "2.1" is the first step in the second. The recursion follows the
 * blocks in the source, which nest to a limit. */
static void draw_steps(goal_drawing *self, const node *from, const behavior_def *block,
                       const char *outer)
{
    arena *scratch = self->diagram->memory;
    for (uint32_t i = 0; block && i < block->step_count; i++) {
        const step_def *each = &block->steps[i];
        const char *position =
            block->kind == SEQUENTIAL && block->step_count > 1
                ? imp_format(scratch, "%s%s%u", outer, *outer ? "." : "", (unsigned)i + 1)
                : outer;
        const goal_def *goal = each->kind == STEP_SPAWN ? each->spawned->goal : each->goal;
        if (goal || each->act) {
            const node *to = goal ? goal_node(self, goal) : act_node(self, each->act);
            imp_add_edge(self->diagram, from, to, label_of(scratch, position, each));
        }
        FOR_EACH_BRANCH (branch, each) {
            draw_steps(self, from, branch->body, position);
            draw_steps(self, from, last_else_of(branch), position);
        }
    }
}

static void draw_ability(goal_drawing *self, const node *from, const ability_spec *ability)
{
    const entity_def *entity = self->entity;
    const char *label = imp_format(self->diagram->memory, "ability%s%s",
                                   *ability->state.name ? " in " : "", ability->state.name);
    for (uint32_t i = 0; i < entity->goal_count; i++) {
        if (same_name(entity->goals[i].goal->name, ability->name)) {
            imp_add_edge(self->diagram, from, goal_node(self, entity->goals[i].goal), label);
        }
    }
    for (uint32_t i = 0; i < entity->act_count; i++) {
        if (same_name(entity->acts[i].name, ability->name)) {
            imp_add_edge(self->diagram, from, act_node(self, &entity->acts[i]), label);
        }
    }
}

/* The act's index is a constant, which is loaded before the arguments. */
static bool code_issues(const routine *code, const act_def *act)
{
    for (const instruction *at = code->code; at < code->code + code->length; at++) {
        if (at->op != OP_BUILTIN || at->b != REQUEST_ACT) {
            continue;
        }
        const instruction *load = at - 1;
        while (load > code->code && (load->op != OP_INTEGER || load->a != at->a)) {
            load--;
        }
        if (wide_operand(*load) == act->index) {
            return true;
        }
    }
    return false;
}

static bool script_issues(const char *script, const act_def *act)
{
    size_t length = strlen(act->name);
    for (const char *at = script; (at = strstr(at, "act."));) {
        bool is_whole_word = at == script || !(isalnum((unsigned char)at[-1]) || at[-1] == '_');
        at += strlen("act.");
        if (is_whole_word && strncmp(at, act->name, length) == 0 &&
            at[length + strspn(at + length, " ")] == '(') {
            return true;
        }
    }
    return false;
}

/* The recursion follows the elements in the source, which nest to a limit. */
static bool issues(action_list actions, const act_def *act)
{
    for (uint32_t i = 0; i < actions.count; i++) {
        const expression *value = actions.items[i].value;
        if (value &&
            (value->code ? code_issues(value->code, act) : script_issues(value->text, act))) {
            return true;
        }
        if (issues(actions.items[i].body, act)) {
            return true;
        }
    }
    return false;
}

static void draw_actions(goal_drawing *self, const node *from, action_list actions,
                         const char *occasion, const char *subject)
{
    for (uint32_t i = 0; actions.count > 0 && i < self->entity->act_count; i++) {
        if (issues(actions, &self->entity->acts[i])) {
            imp_add_edge(self->diagram, from, act_node(self, &self->entity->acts[i]),
                         imp_format(self->diagram->memory, "%s%s", occasion, subject));
        }
    }
}

static void draw_states(goal_drawing *self, const node *from, const chart_def *def)
{
    for (uint32_t i = 0; i < def->state_count; i++) {
        const state_spec *state = def->states[i].spec;
        draw_actions(self, from, state->on_entry, "entering ", state->name);
        draw_actions(self, from, state->on_exit, "leaving ", state->name);
        draw_steps(self, from, state->body ? state->body->body : NULL, state->name);
        for (uint32_t j = 0; j < state->invoke_count; j++) {
            const step_def *body = state->invokes[j].body;
            draw_steps(self, from, body ? body->body : NULL, state->name);
        }
    }
    for (uint32_t i = 0; i < def->spec->transition_count; i++) {
        const transition_spec *row = def->spec->transitions[i];
        text said = {.allocator = &self->diagram->memory->allocator};
        imp_say_row(&said, NULL, row);
        draw_actions(self, from, row->actions, "", imp_text_string(&said));
    }
    for (uint32_t i = 0; i < def->ability_count; i++) {
        draw_ability(self, from, def->abilities[i].spec);
    }
}

void imp_draw_goals(diagram *self, const entity_def *entity)
{
    goal_drawing drawing = {.diagram = self, .entity = entity};
    self->runs_sideways = true;
    behavior_node(&drawing, entity->root);
    for (uint32_t i = 0; i < entity->goal_count; i++) {
        goal_node(&drawing, entity->goals[i].goal);
    }
    for (uint32_t i = 0; i < entity->joint_goal_count; i++) {
        goal_node(&drawing, entity->joint_goals[i].goal);
    }
    for (size_t i = 0; i < drawing.behaviors.count; i++) {
        const behavior_def *def = drawing.behaviors.items[i];
        const node *from = behavior_node(&drawing, def);
        draw_steps(&drawing, from, def, "");
        if (def->chart) {
            draw_states(&drawing, from, imp_latest_form(self->program, def->chart));
        }
    }
}
