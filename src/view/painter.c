#include "view/painter.h"

#include "api/inspect.h"
#include "view/json.h"

#include <impel/impel.h>

#include <inttypes.h>
#include <string.h>

void imp_painter_init(painter *self, records *out, const cast *chosen)
{
    *self = (painter){.out = out, .cast = chosen};
    imp_things_init(&self->things, out);
}

void imp_painter_free(painter *self)
{
    imp_things_free(&self->things);
    VEC_FREE(&self->out->allocator, &self->ancestors);
}

static void put_member(text *out, const char *name, const char *value)
{
    imp_text_printf(out, ",\"%s\":", name);
    imp_page_string(out, value);
}

static const char *type_word(impel_type type)
{
    switch (type) {
    case IMPEL_BOOL:
        return "boolean";
    case IMPEL_INT:
    case IMPEL_LONG:
    case IMPEL_FLOAT:
    case IMPEL_DOUBLE:
        return "number";
    case IMPEL_STRING:
        return "string";
    default:
        return "reference";
    }
}

static const char *name_of_agent(const painter *self, impel_agent_id id)
{
    const member *found = imp_cast_find(self->cast, id);
    return found ? imp_text_string(&found->name) : NULL;
}

/* Only an int is a JSON number: a long could lose digits as one, and 1.0 its point. */
static void put_value(const painter *self, text *out, const impel_value *value)
{
    const char *agent = value->type == IMPEL_AGENT ? name_of_agent(self, value->as.agent) : NULL;
    if (value->type == IMPEL_INT) {
        imp_text_printf(out, "%" PRId32, value->as.i);
    } else if (value->type == IMPEL_STRING) {
        imp_page_string(out, value->as.s);
    } else if (agent) {
        imp_page_string(out, agent);
    } else {
        size_t size = impel_value_format(value, NULL, 0) + 1;
        char *words = imp_alloc(out->allocator, size);
        impel_value_format(value, words, size);
        imp_page_string(out, words);
        imp_free(out->allocator, words, size);
    }
}

/* Finishes the description with the fields' names and types, and the cells with their values. */
static uint64_t show_with_fields(painter *self, uint64_t parent, uint64_t serial,
                                 const impel_named_value *fields, size_t count)
{
    text *description = &self->things.description;
    imp_text_printf(description, ",\"fields\":[");
    for (size_t i = 0; i < count; i++) {
        const char *parts[] = {fields[i].name, type_word(fields[i].value.type)};
        imp_text_printf(description, "%s[", i > 0 ? "," : "");
        imp_page_strings(description, parts, COUNT_OF(parts));
        imp_text_append(description, "]", 1);
        put_value(self, &self->things.cells, &fields[i].value);
        imp_text_append(&self->things.cells, "\n", 1);
    }
    imp_text_append(description, "]}", 2);
    return imp_things_show(&self->things, parent, serial);
}

static uint64_t hash_value(const impel_value *value)
{
    const char *bytes = (const char *)&value->as;
    switch (value->type) {
    case IMPEL_BOOL:
        return value->as.b;
    case IMPEL_INT:
    case IMPEL_FLOAT:
        return imp_hash_bytes(bytes, sizeof(int32_t));
    case IMPEL_STRING:
        return value->as.s ? imp_hash_name(value->as.s) + 1 : 0;
    case IMPEL_WME:
        return value->as.wme ? value->as.wme->serial : 0;
    default:
        return imp_hash_bytes(bytes, sizeof(int64_t));
    }
}

static uint64_t fingerprint_of(const impel_wme *original)
{
    uint64_t hash = imp_hash_number(original->serial);
    for (size_t i = 0; i < original->field_count; i++) {
        hash = imp_hash_number(hash + hash_value(&original->fields[i].value));
    }
    return hash;
}

/* Most WMEs stand still, and spelling out their numbers in each tick would be most of the work. */
static void paint_wmes(painter *self, uint64_t owner, const impel_inspection *seen)
{
    for (size_t i = 0; i < seen->wme_count; i++) {
        const impel_wme *each = seen->wmes[i];
        self->things.fingerprint = fingerprint_of(each) + self->reload_count;
        if (imp_things_show_unchanged(&self->things, owner, each->serial)) {
            continue;
        }
        imp_text_printf(&self->things.description, "{\"is\":\"wme\"");
        put_member(&self->things.description, "name", each->type);
        imp_text_printf(&self->things.cells, "%" PRIu64 "\n", each->serial);
        show_with_fields(self, owner, each->serial, each->fields, each->field_count);
    }
}

static void put_team(const painter *self, text *cells, const impel_node *node)
{
    text team = {.allocator = cells->allocator};
    for (size_t i = 0; i < node->team_size; i++) {
        const impel_teammate *each = node->team[i];
        const char *name = name_of_agent(self, each->agent);
        size_t length = strlen(each->role);
        bool goes_without_saying =
            name && strncmp(name, each->role, length) == 0 && name[length] == '#';
        imp_text_printf(&team, "%s%s", i > 0 ? ", " : "", name ? name : each->role);
        if (name && !goes_without_saying) {
            imp_text_printf(&team, " as %s", each->role);
        }
    }
    imp_page_string(cells, node->team_size > 0 ? imp_text_string(&team) : NULL);
    imp_text_append(cells, "\n", 1);
    imp_text_free(&team);
}

static void describe_node(text *out, const impel_node *node)
{
    static const char *const kinds[] = {[IMPEL_NODE_SEQUENTIAL] = "sequential",
                                        [IMPEL_NODE_PARALLEL] = "parallel",
                                        [IMPEL_NODE_COLLECTION] = "collection",
                                        [IMPEL_NODE_GOAL] = "goal",
                                        [IMPEL_NODE_BLOCK] = "block",
                                        [IMPEL_NODE_IF] = "if",
                                        [IMPEL_NODE_SPAWNGOAL] = "spawngoal",
                                        [IMPEL_NODE_ACT] = "act",
                                        [IMPEL_NODE_MENTAL_ACT] = "mental_act",
                                        [IMPEL_NODE_WAIT] = "wait",
                                        [IMPEL_NODE_SUCCEED] = "succeed_step",
                                        [IMPEL_NODE_FAIL] = "fail_step",
                                        [IMPEL_NODE_CHART] = "fsm",
                                        [IMPEL_NODE_STATE] = "state"};
    imp_text_printf(out, "{\"is\":\"node\",\"kind\":\"%s\"", kinds[node->kind]);
    put_member(out, "name", node->name);
    put_member(out, "file", node->file);
    imp_text_printf(out,
                    ",\"line\":%" PRIu32 ",\"priority\":%" PRId32 ",\"specificity\":%" PRId32
                    ",\"persistent\":%s",
                    node->line, node->priority, node->specificity,
                    node->is_persistent ? "true" : "false");
    imp_text_printf(out, "%s", node->is_parallel ? ",\"parallel\":true" : "");
}

/* A deadline stays the same from tick to tick, where the time left would not. */
static void put_deadline(text *cells, const impel_node *node, impel_time now)
{
    if (node->time_left >= IMPEL_NEVER - now) {
        imp_text_printf(cells, "null\n");
    } else {
        imp_text_printf(cells, "%" PRId64 "\n", now + node->time_left);
    }
}

static void paint_tree(painter *self, uint64_t agent, const impel_inspection *seen)
{
    static const char *const states[] = {[IMPEL_NODE_READY] = "ready",
                                         [IMPEL_NODE_RUNNING] = "running",
                                         [IMPEL_NODE_WAITING] = "waiting",
                                         [IMPEL_NODE_SLEEPING] = "sleeping",
                                         [IMPEL_NODE_SUSPENDED] = "suspended"};
    if (!VEC_RESERVE(&self->out->allocator, &self->ancestors, seen->node_count + 1)) {
        return;
    }
    self->ancestors.items[0] = (struct ancestor){.thing = agent};
    for (size_t i = 0; i < seen->node_count; i++) {
        const impel_node *node = seen->nodes[i];
        struct ancestor *parent = &self->ancestors.items[node->depth];
        describe_node(&self->things.description, node);
        imp_text_printf(&self->things.cells, "%" PRIu32 "\n\"%s\"\n", parent->child_count++,
                        states[node->state]);
        put_deadline(&self->things.cells, node, seen->now);
        put_team(self, &self->things.cells, node);
        parent[1] =
            (struct ancestor){.thing = show_with_fields(self, parent->thing, node->serial,
                                                        node->variables, node->variable_count)};
    }
}

/* Membership is shown as a node before the root, and so gets a lane as nodes do. */
static void paint_group(painter *self, uint64_t agent, const impel_inspection *seen)
{
    if (!seen->role || (!seen->group && strcmp(seen->role, seen->entity) == 0)) {
        return;
    }
    text *description = &self->things.description;
    text name = {.allocator = description->allocator};
    imp_text_printf(&name, "%s in %s", seen->role, seen->group ? seen->group : "the world");
    imp_text_printf(description, "{\"is\":\"node\",\"kind\":\"group\"");
    put_member(description, "name", imp_text_string(&name));
    put_member(description, "commander", name_of_agent(self, seen->commander));
    imp_text_printf(&self->things.cells, "-1\n\"running\"\nnull\nnull\n");
    show_with_fields(self, agent, 0, NULL, 0);
    imp_text_free(&name);
}

static const char *after_line(const char *line)
{
    size_t length = strcspn(line, "\n");
    return line + length + (line[length] != '\0');
}

static void paint_explanation(records *out, member *agent, const char *words)
{
    const char *old = imp_text_string(&agent->explanation);
    if (strcmp(old, words) == 0) {
        return;
    }
    imp_record_begin(out, "w");
    imp_text_printf(&out->line, ",%" PRIu64, agent->thing);
    for (const char *line = words; *line; line = after_line(line), old = after_line(old)) {
        size_t length = strcspn(line, "\n");
        if (*old && strcspn(old, "\n") == length && memcmp(old, line, length) == 0) {
            imp_text_append(&out->line, ",0", 2);
        } else {
            imp_record_phrase(out, line, length);
        }
    }
    imp_record_end(out);
    imp_text_clear(&agent->explanation);
    imp_text_append(&agent->explanation, words, strlen(words));
}

/* In the tick of its death an agent is still shown, with no tree, for the sake of its last acts. */
static impel_status paint_agent(painter *self, impel_world *world, member *agent, bool has_leapt)
{
    imp_text_printf(&self->things.description, "%s", imp_text_string(&agent->description));
    agent->thing = imp_things_show(&self->things, 0, imp_hash_name(imp_text_string(&agent->name)));
    if (!member_is_alive(agent, world)) {
        paint_explanation(self->out, agent,
                          has_leapt ? "The game went back to a world without this agent."
                                    : "The game destroyed this agent.");
        return IMPEL_OK;
    }
    imp_cast_add_sources(self->cast, world, agent);
    impel_inspection *seen = NULL;
    impel_status status = impel_inspect(world, agent->id, &seen);
    if (status != IMPEL_OK) {
        return status;
    }
    paint_group(self, agent->thing, seen);
    paint_tree(self, agent->thing, seen);
    paint_wmes(self, agent->thing, seen);
    impel_inspection_free(seen);

    const char *words = NULL;
    status = impel_why(world, agent->id, NULL, &words);
    if (status == IMPEL_OK) {
        paint_explanation(self->out, agent, words);
    }
    return status;
}

/* In a group, `GroupMemory` and `MedicMemory` stand for other memories. */
static bool may_be_alias(const char *name)
{
    static const char suffix[] = "Memory";
    size_t length = strlen(name);
    return length > strlen(suffix) && strcmp(name + length - strlen(suffix), suffix) == 0;
}

static impel_status paint_memory(painter *self, impel_world *world, const char *name)
{
    impel_inspection *seen = NULL;
    impel_status status = imp_inspect_named(world, name, &seen);
    if (status == IMPEL_OK && (seen->wme_count > 0 || !may_be_alias(name))) {
        imp_text_printf(&self->things.description, "{\"is\":\"memory\"");
        put_member(&self->things.description, "name", name);
        paint_wmes(self, show_with_fields(self, 0, imp_hash_name(name), NULL, 0), seen);
    }
    impel_inspection_free(seen);
    return status;
}

static void paint_mark(records *out, const member *agent, const char *kind,
                       const impel_decision *decision)
{
    text description = {.allocator = &out->allocator};
    imp_text_printf(&description, "{\"kind\":\"%s\"", kind);
    put_member(&description, "name", decision->name);
    put_member(&description, "file", decision->file);
    imp_text_printf(&description, ",\"line\":%" PRIu32 "}", decision->line);

    imp_record_begin(out, "d");
    imp_text_printf(&out->line, ",%" PRIu64 ",%" PRIu64, agent->thing,
                    imp_atom(out, imp_text_string(&description)));
    imp_record_phrase(out, decision->text, strlen(decision->text));
    imp_record_end(out);
    imp_text_free(&description);
}

static void paint_decision(painter *self, const impel_decision *decision)
{
    static const char *const kinds[] = {
        [IMPEL_DECISION_START] = "start",    [IMPEL_DECISION_ABORT] = "abort",
        [IMPEL_DECISION_GOAL_END] = "goal",  [IMPEL_DECISION_PRINT] = "print",
        [IMPEL_DECISION_NOTICE] = "notice",  [IMPEL_DECISION_FAULT] = "fault",
        [IMPEL_DECISION_LOG] = "log",        [IMPEL_DECISION_STATE] = "state",
        [IMPEL_DECISION_IGNORED] = "ignored"};
    const member *agent = imp_cast_find(self->cast, decision->agent);
    if (agent && agent->is_chosen) {
        paint_mark(self->out, agent, kinds[decision->kind], decision);
    }
}

static void paint_stays(painter *self, const stays *seen)
{
    for (size_t i = 0; i < seen->all.count; i++) {
        const impel_decision *each = &seen->all.items[i];
        const member *agent = imp_cast_find(self->cast, each->agent);
        if (agent && agent->is_chosen) {
            paint_mark(self->out, agent, "transition", each);
        }
    }
}

/* What the game did just before, or NULL. */
static const char *leap_before(const painter *self, const impel_replay_tick *tick)
{
    if (tick->was_rolled_back) {
        return "rolled back";
    }
    if (tick->was_restored && self->has_painted) {
        return "restored";
    }
    return tick->was_reloaded ? "reloaded" : NULL;
}

impel_status imp_paint_tick(painter *self, impel_world *world, const impel_replay_tick *tick,
                            const stays *seen)
{
    imp_record_begin(self->out, "t");
    imp_text_printf(&self->out->line, ",%" PRIu64 ",%" PRId64, tick->number - self->number,
                    tick->now - self->now);
    if (leap_before(self, tick)) {
        imp_text_printf(&self->out->line, ",\"%s\"", leap_before(self, tick));
    }
    self->has_painted = true;
    self->reload_count += tick->was_reloaded;
    imp_record_end(self->out);
    self->number = tick->number;
    self->now = tick->now;

    impel_status status = IMPEL_OK;
    for (size_t i = 0; i < self->cast->members.count && status == IMPEL_OK; i++) {
        member *each = self->cast->members.items[i];
        status = each->is_chosen
                     ? paint_agent(self, world, each, tick->was_restored || tick->was_rolled_back)
                     : IMPEL_OK;
    }
    for (size_t i = 0; i < tick->memory_count && status == IMPEL_OK; i++) {
        status = paint_memory(self, world, tick->memories[i]);
    }
    for (size_t i = 0; i < tick->decision_count; i++) {
        paint_decision(self, tick->decisions[i]);
    }
    paint_stays(self, seen);
    imp_things_end_tick(&self->things);
    return status;
}
