/* The chart, its states and their transitions. */
#include "scxml/reader.h"

#include <inttypes.h>

typedef VEC(action) growing_actions;

/* A state's lists while its children are read. */
typedef struct state_parts {
    growing_actions on_entry, on_exit, data, script;
    invoke_spec *invokes;
} state_parts;

static bool attribute_is(const xml_node *element, const char *name, const char *value)
{
    const xml_text *given = attribute_of(element, name);
    return given && strcmp(given->bytes, value) == 0;
}

static void add_action(scxml_reader *self, const xml_node *element, growing_actions *list)
{
    action read;
    imp_read_action(self, element, &read);
    (void)VEC_PUSH(&self->kept->allocator, list, read);
}

static action_list list_of(const growing_actions *list)
{
    return (action_list){list->items, (uint32_t)list->count};
}

static event_filter read_descriptor(scxml_reader *self, const char *written)
{
    size_t length = strlen(written);
    length -= written[length - 1] == '*' && (length == 1 || written[length - 2] == '.');
    length -= length > 0 && written[length - 1] == '.';
    return (event_filter){imp_copy_text(&self->kept->allocator, written, length), (uint32_t)length,
                          NO_INDEX};
}

static void add_words(text *out, const char *before, const char *words)
{
    const char *gap = before;
    for (size_t length; (length = next_word(&words)); words += length, gap = " ") {
        imp_text_printf(out, "%s%.*s", gap, (int)length, words);
    }
}

/* "event [cond]", as statecharts are drawn. */
static const char *label_of(scxml_reader *self, const xml_text *events, const xml_text *guard)
{
    text label = {.allocator = &self->kept->allocator};
    add_words(&label, "", events ? events->bytes : "");
    if (guard) {
        add_words(&label, events ? " [" : "[", guard->bytes);
        imp_text_printf(&label, "]");
    }
    return imp_text_string(&label);
}

static void read_transition(scxml_reader *self, const xml_node *element, const state_spec *source)
{
    const xml_text *events = attribute_of(element, "event");
    const xml_text *guard = attribute_of(element, "cond");
    const xml_text *targets = attribute_of(element, "target");
    if (!events && !guard && !targets) {
        self->host->warn(self->host, element->where,
                         "this <transition> has no event, cond or target, so it is ignored", NULL,
                         NULL);
        return;
    }
    state_refs descriptors = imp_read_words(self, events);
    event_filter *filters = ARENA_ARRAY(self->kept, event_filter, descriptors.count);
    for (uint32_t i = 0; i < descriptors.count; i++) {
        filters[i] = read_descriptor(self, descriptors.items[i].name);
    }
    transition_spec *row = ARENA_NEW(self->kept, transition_spec);
    *row = (transition_spec){.source = {source->name, source->where},
                             .targets = imp_read_words(self, targets),
                             .is_internal = attribute_is(element, "type", "internal"),
                             .where = element->where,
                             .label = label_of(self, events, guard),
                             .trigger = events ? TRIGGER_EVENT : TRIGGER_NONE,
                             .events = filters,
                             .event_count = descriptors.count};
    row->guard = imp_read_condition(self, element);
    row->actions = imp_read_actions(self, element);
    (void)VEC_PUSH(&self->kept->allocator, &self->transitions, row);
}

/* `holder` is an <initial> or a <history>. Editors save them without a transition, too. */
static void read_default(scxml_reader *self, const xml_node *holder, state_spec *out)
{
    const xml_node *transition = imp_find_child(holder, "transition");
    if (transition) {
        out->initial = imp_read_words(self, attribute_of(transition, "target"));
        out->initial_actions = imp_read_actions(self, transition);
    }
}

static state_kind kind_of(const xml_node *element)
{
    if (is_named(element, "history")) {
        return attribute_is(element, "type", "deep") ? STATE_DEEP_HISTORY : STATE_SHALLOW_HISTORY;
    }
    if (is_named(element, "parallel")) {
        return STATE_PARALLEL;
    }
    return is_named(element, "final") ? STATE_FINAL : STATE_PLAIN;
}

/* A state with no id is named by its place, with a character that no id may have. */
static const char *name_of(scxml_reader *self, const xml_node *element)
{
    const char *id = imp_read_attribute(self, element, "id");
    if (id) {
        return id;
    }
    text name = {.allocator = &self->kept->allocator};
    imp_text_printf(&name, "%s@%" PRIu32 ":%" PRIu32, element->name.local, element->where.line,
                    element->where.column);
    return imp_text_string(&name);
}

static bool marks_failure(scxml_reader *self, const xml_node *element)
{
    const xml_text *fails = imp_xml_attribute(element, IMPEL_NAMESPACE, "fails");
    if (fails && !imp_is_listed(fails->bytes, "false true")) {
        self->host->error(self->host, fails->anchors->where, "'fails' is either 'false' or 'true'",
                          NULL, NULL);
    }
    return is_named(element, "final") && fails && strcmp(fails->bytes, "true") == 0;
}

static void read_state(scxml_reader *self, const xml_node *element, const char *parent);

static void read_part(scxml_reader *self, const xml_node *child, state_spec *state,
                      state_parts *parts)
{
    if (is_named(child, "transition")) {
        read_transition(self, child, state);
    } else if (is_named(child, "onentry")) {
        add_action(self, child, &parts->on_entry);
    } else if (is_named(child, "onexit")) {
        add_action(self, child, &parts->on_exit);
    } else if (is_named(child, "script")) {
        add_action(self, child, &parts->script);
    } else if (is_named(child, "datamodel")) {
        FOR_EACH_ELEMENT(data, child)
        {
            add_action(self, data, &parts->data);
        }
    } else if (is_named(child, "invoke")) {
        imp_read_invoke(self, child, parts->invokes++);
    } else if (is_named(child, "donedata")) {
        imp_read_event_content(self, child, &state->outcome);
    } else if (is_named(child, "initial")) {
        read_default(self, child, state);
    } else {
        read_state(self, child, state->name);
    }
}

static void read_parts(scxml_reader *self, const xml_node *element, state_spec *state)
{
    state->invoke_count = imp_count_children(element, "invoke");
    state_parts parts = {.invokes = ARENA_ARRAY(self->kept, invoke_spec, state->invoke_count)};
    state->invokes = parts.invokes;
    FOR_EACH_ELEMENT(child, element)
    {
        read_part(self, child, state, &parts);
    }
    state->on_entry = list_of(&parts.on_entry);
    state->on_exit = list_of(&parts.on_exit);
    state->data = list_of(&parts.data);
    if (!state->parent) {
        self->chart->spec->script = list_of(&parts.script);
    }
}

static void read_state(scxml_reader *self, const xml_node *element, const char *parent)
{
    state_spec *state = ARENA_NEW(self->kept, state_spec);
    *state = (state_spec){.name = parent ? name_of(self, element) : "",
                          .parent = parent,
                          .kind = kind_of(element),
                          .where = element->where,
                          .fails = marks_failure(self, element)};
    (void)VEC_PUSH(&self->kept->allocator, &self->states, state);
    if (is_named(element, "history")) {
        read_default(self, element, state);
        return;
    }
    if (state->kind == STATE_PLAIN) {
        /* The second is its name in the early drafts. */
        const xml_text *initial = attribute_of(element, "initial");
        state->initial =
            imp_read_words(self, initial ? initial : attribute_of(element, "initialstate"));
    }
    read_parts(self, element, state);
}

static void collect_ids(scxml_reader *self, const xml_node *element)
{
    FOR_EACH_ELEMENT(child, element)
    {
        bool is_data = is_named(child, "data");
        if (!is_data && !imp_is_listed(child->name.local, "state parallel final datamodel")) {
            continue;
        }
        const xml_text *id = attribute_of(child, "id");
        table *ids = is_data ? &self->data_ids : &self->state_ids;
        if (id && !imp_names_find(ids, id->bytes)) {
            (void)imp_names_add(ids, &self->host->scratch->allocator, (xml_text *)id);
        }
        if (!is_data) {
            collect_ids(self, child);
        }
    }
}

static data_model choose_model(scxml_reader *self, const xml_node *root)
{
    const xml_text *named = attribute_of(root, "datamodel");
    if (!named) {
        return self->needs_language ? MODEL_ECMASCRIPT : MODEL_NULL;
    }
    if (attribute_is(root, "datamodel", "ecmascript")) {
        return MODEL_ECMASCRIPT;
    }
    if (attribute_is(root, "datamodel", "impel")) {
        return MODEL_IMPEL;
    }
    self->chart->unknown_model = self->is_null ? NULL : named;
    return MODEL_NULL;
}

scxml_chart *imp_read_scxml(scxml_host *host, const xml_node *root)
{
    if (!imp_check_grammar(host, root)) {
        return NULL;
    }
    scxml_reader self = {.host = host,
                         .kept = host->kept,
                         .chart = ARENA_NEW(host->scratch, scxml_chart),
                         .is_null = attribute_is(root, "datamodel", "null")};
    collect_ids(&self, root);
    for (const xml_node *child = root->first_child; child; child = child->next) {
        if (imp_is_declaration(child)) {
            const xml_text *declarations = imp_read_inner_text(&self, child);
            NOTE(&self, &self.chart->declarations, declarations);
        }
    }
    chart_spec *spec = self.chart->spec = ARENA_NEW(self.kept, chart_spec);
    read_state(&self, root, NULL);
    spec->name = imp_read_attribute(&self, root, "name");
    spec->where = root->where;
    spec->model = choose_model(&self, root);
    spec->is_scxml = true;
    spec->binds_late = attribute_is(root, "binding", "late");
    spec->states = self.states.items;
    spec->state_count = (uint32_t)self.states.count;
    spec->transitions = self.transitions.items;
    spec->transition_count = (uint32_t)self.transitions.count;
    return self.chart;
}
