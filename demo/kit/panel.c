#include "kit/panel.h"

#include <stdio.h>
#include <string.h>

enum { MARGIN = 18, DEEPEST_INDENT = 10, STATE_COLUMNS = 14, TEXT_SIZE = 128 };

/* Writes lines down a canvas. */
typedef struct cursor {
    const canvas *onto;
    const font *letters;
    int x, y;
} cursor;

static int line_height(const font *letters)
{
    return 3 * letters->width - 5;
}

void panel_clear(panel *self)
{
    impel_inspection_free(self->agent);
    impel_inspection_free(self->shared);
    self->agent = self->shared = NULL;
}

void panel_capture(panel *self, impel_world *world, impel_agent_id agent)
{
    panel_clear(self);
    if (impel_agent_is_alive(world, agent)) {
        impel_inspect(world, agent, &self->agent);
    }
    impel_memory_id shared;
    if (self->shared_name && impel_memory_open(world, self->shared_name, &shared) == IMPEL_OK) {
        impel_inspect_memory(world, shared, &self->shared);
    }
}

static void write_word(cursor *at, color ink, const char *word)
{
    if (*word) {
        at->x = font_draw(at->letters, at->onto, at->x, at->y, ink, word) + at->letters->width;
    }
}

static void write_ending_at(cursor *at, int right, color ink, const char *word)
{
    at->x = right - font_measure(at->letters, word);
    write_word(at, ink, word);
}

static void new_line(cursor *at)
{
    at->x = MARGIN;
    at->y += line_height(at->letters);
}

static void underline(cursor *at)
{
    new_line(at);
    canvas_fill(at->onto, (rect){MARGIN, at->y - 2, at->onto->width - 2 * MARGIN, 1}, COLOR_RULE);
    at->y += 8;
}

/* False, after saying how much is left out, if this is the last line and more than one remains. */
static bool has_room(cursor *at, int bottom, size_t remaining)
{
    if (at->y + (remaining > 1 ? 2 : 1) * line_height(at->letters) <= bottom) {
        return true;
    }
    char text[TEXT_SIZE];
    snprintf(text, sizeof text, "and %zu more", remaining);
    write_word(at, COLOR_FAINT, text);
    new_line(at);
    return false;
}

static void append(char text[TEXT_SIZE], const char *more)
{
    size_t length = strlen(text);
    snprintf(text + length, TEXT_SIZE - length, "%s", more);
}

/* Formats the first field, or all the members of the struct that it begins, as in "(3, 4)".
 * Returns how many that was. */
static size_t format_field(const impel_named_value *fields, size_t count, char text[TEXT_SIZE])
{
    size_t stem = strcspn(fields[0].name, ".");
    bool is_struct = fields[0].name[stem] == '.';
    size_t used = 0;
    text[0] = '\0';
    do {
        char value[TEXT_SIZE / 4];
        impel_value_format(&fields[used].value, value, sizeof value);
        append(text, used > 0 ? ", " : is_struct ? "(" : "");
        append(text, value);
        used++;
    } while (is_struct && used < count && !strncmp(fields[used].name, fields[0].name, stem + 1));
    append(text, is_struct ? ")" : "");
    return used;
}

static void write_fields(cursor *at, const impel_named_value *fields, size_t count)
{
    for (size_t i = 0; i < count;) {
        char name[TEXT_SIZE];
        char value[TEXT_SIZE];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(fields[i].name, "."), fields[i].name);
        i += format_field(fields + i, count - i, value);
        int width = font_measure(at->letters, name) + font_measure(at->letters, value);
        if (at->x + width + at->letters->width > at->onto->width - MARGIN) {
            write_word(at, COLOR_FAINT, "...");
            break;
        }
        write_word(at, COLOR_FAINT, name);
        write_word(at, COLOR_TEXT, value);
    }
    new_line(at);
}

static bool is_behavior(const impel_node *node)
{
    return node->kind == IMPEL_NODE_SEQUENTIAL || node->kind == IMPEL_NODE_PARALLEL ||
           node->kind == IMPEL_NODE_COLLECTION || node->kind == IMPEL_NODE_CHART;
}

static int indent_of(const cursor *at, uint32_t depth)
{
    return MARGIN +
           (2 * at->letters->width - 4) * (int)(depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT);
}

static int state_column(const cursor *at)
{
    return at->onto->width - MARGIN - STATE_COLUMNS * at->letters->width;
}

static void write_state(cursor *at, const impel_node *node)
{
    static const struct {
        const char *word;
        color ink;
    } states[] = {
        [IMPEL_NODE_READY] = {"ready", COLOR_BLUE},
        [IMPEL_NODE_RUNNING] = {"running", COLOR_GREEN},
        [IMPEL_NODE_WAITING] = {"waiting", COLOR_AMBER},
        [IMPEL_NODE_SLEEPING] = {"sleeping", COLOR_FAINT},
        [IMPEL_NODE_SUSPENDED] = {"suspended", COLOR_RED},
    };
    char text[TEXT_SIZE];
    snprintf(text, sizeof text, "%d", (int)node->priority);
    write_ending_at(at, state_column(at) - 2 * at->letters->width, COLOR_TEXT, text);

    at->x = state_column(at);
    write_word(at, states[node->state].ink, states[node->state].word);
    if (node->time_left != IMPEL_NEVER) {
        snprintf(text, sizeof text, "%.2fs", ceil((double)node->time_left / 1e4) / 100);
        write_word(at, COLOR_AMBER, text);
    }
}

static void write_label(cursor at, const impel_node *node)
{
    static const char *const keywords[] = {
        [IMPEL_NODE_SEQUENTIAL] = "sequential",
        [IMPEL_NODE_PARALLEL] = "parallel",
        [IMPEL_NODE_COLLECTION] = "collection",
        [IMPEL_NODE_GOAL] = "subgoal",
        [IMPEL_NODE_BLOCK] = "block",
        [IMPEL_NODE_IF] = "if",
        [IMPEL_NODE_SPAWNGOAL] = "spawngoal",
        [IMPEL_NODE_ACT] = "act",
        [IMPEL_NODE_MENTAL_ACT] = "mental_act",
        [IMPEL_NODE_WAIT] = "wait",
        [IMPEL_NODE_SUCCEED] = "succeed_step",
        [IMPEL_NODE_FAIL] = "fail_step",
        [IMPEL_NODE_CHART] = "fsm",
        [IMPEL_NODE_STATE] = "state",
    };
    write_word(&at, COLOR_AMBER, node->team_size > 0 ? "joint" : "");
    write_word(&at, is_behavior(node) ? COLOR_VIOLET : COLOR_BLUE,
               node->depth > 0 ? keywords[node->kind] : "initial_tree");
    write_word(&at, COLOR_TEXT, node->depth > 0 ? node->name : "");
    write_word(&at, COLOR_FAINT, node->is_persistent ? "persistent" : "");
    if (node->specificity != 0) {
        char text[TEXT_SIZE];
        snprintf(text, sizeof text, "specificity %d", (int)node->specificity);
        write_word(&at, COLOR_AMBER, text);
    }
}

static void draw_guides(const cursor *at, uint32_t depth)
{
    for (uint32_t i = 0; i < depth && i < DEEPEST_INDENT; i++) {
        canvas_fill(at->onto, (rect){indent_of(at, i) + 3, at->y - 3, 1, line_height(at->letters)},
                    COLOR_RULE);
    }
}

static void write_node(cursor *at, const impel_node *node, int bottom)
{
    if (node->state == IMPEL_NODE_RUNNING && node->kind == IMPEL_NODE_ACT) {
        canvas_fill(at->onto, (rect){0, at->y - 3, at->onto->width, line_height(at->letters)},
                    faded(COLOR_GREEN, 0.14F));
    }
    draw_guides(at, node->depth);

    canvas label_area = *at->onto;
    label_area.width =
        is_behavior(node) ? label_area.width - MARGIN : state_column(at) - 5 * at->letters->width;
    write_label((cursor){&label_area, at->letters, indent_of(at, node->depth), at->y}, node);
    if (!is_behavior(node)) {
        write_state(at, node);
    }
    new_line(at);

    if (node->variable_count > 0 && at->y + 2 * line_height(at->letters) <= bottom) {
        draw_guides(at, node->depth + 1);
        at->x = indent_of(at, node->depth + 1);
        write_fields(at, node->variables, node->variable_count);
    }
}

static void write_tree(cursor *at, const impel_inspection *agent, int bottom)
{
    write_word(at, COLOR_FAINT, "BEHAVIOR TREE");
    write_ending_at(at, state_column(at) - 2 * at->letters->width, COLOR_FAINT, "PRIORITY");
    at->x = state_column(at);
    write_word(at, COLOR_FAINT, "STATE");
    underline(at);

    size_t count = agent ? agent->node_count : 0;
    if (count == 0) {
        write_word(at, COLOR_FAINT, agent ? "empty" : "no agent");
    }
    for (size_t i = 0; i < count && has_room(at, bottom, count - i); i++) {
        write_node(at, agent->nodes[i], bottom);
    }
}

static void write_memory(cursor at, const char *name, const impel_inspection *memory, int lines)
{
    int bottom = at.y + lines * line_height(at.letters) + 8;
    write_word(&at, COLOR_FAINT, "WORKING MEMORY");
    write_ending_at(&at, at.onto->width - MARGIN, COLOR_FAINT, name);
    underline(&at);

    size_t count = memory ? memory->wme_count : 0;
    if (count == 0) {
        write_word(&at, COLOR_FAINT, "empty");
    }
    for (size_t i = 0; i < count && has_room(&at, bottom, count - i); i++) {
        write_word(&at, COLOR_VIOLET, memory->wmes[i]->type);
        write_fields(&at, memory->wmes[i]->fields, memory->wmes[i]->field_count);
    }
}

void panel_draw(const panel *self, const canvas *onto, const font *letters, const char *title)
{
    canvas_fill(onto, (rect){0, 0, onto->width, onto->height}, COLOR_CARD);
    cursor at = {onto, letters, MARGIN, MARGIN};
    char text[TEXT_SIZE];
    write_word(&at, COLOR_TEXT, title);
    if (self->agent) {
        snprintf(text, sizeof text, "at %.2fs", (double)self->agent->now / 1e6);
        write_ending_at(&at, onto->width - MARGIN, COLOR_FAINT, text);
    }
    new_line(&at);
    at.y += line_height(at.letters) / 2;

    if (self->memory_lines == 0) {
        write_tree(&at, self->agent, onto->height);
        return;
    }
    /* The memories keep their place while the tree grows and shrinks. */
    int memories = onto->height - self->memory_lines * line_height(at.letters) - MARGIN;
    write_tree(&at, self->agent, memories);
    int lines = self->shared_name ? self->memory_lines / 2 : self->memory_lines;
    write_memory((cursor){onto, letters, MARGIN, memories}, "own", self->agent, lines);
    if (self->shared_name) {
        snprintf(text, sizeof text, "shared: %s", self->shared_name);
        write_memory(
            (cursor){onto, letters, MARGIN, memories + lines * line_height(at.letters) + 8}, text,
            self->shared, lines);
    }
}
