/* The rows of a chart: their triggers, guards and actions. */
#include "lang/chart_checker.h"
#include "lang/check_step.h"

void imp_guess_event(checker *c, guess *spelling)
{
    for (size_t i = 0; i < c->wme_types.count; i++) {
        if (c->wme_types.items[i]->type.tag == TYPE_EVENT) {
            imp_guess_name(spelling, c->wme_types.items[i]->type.name);
        }
    }
}

static const data_type *resolve_event(checker *c, const token *name)
{
    const data_type *type = imp_find_type(c, name->text);
    if (type && type->tag == TYPE_EVENT && type->record) {
        return type;
    }
    if (type && type->tag == TYPE_WME) {
        imp_error(c->log, name->where,
                  "'%s' is not an event; to wait for such a WME, write 'when (%s)'", name->text,
                  name->text);
    } else if (type) {
        imp_error(c->log, name->where, "'%s' is not a declared event", name->text);
    } else if (!c->log->file_missing && !imp_in_doubt(c->log, name->text)) {
        guess spelling = {.written = name->text};
        imp_guess_name(&spelling, "success");
        imp_guess_name(&spelling, "failure");
        imp_guess_event(c, &spelling);
        imp_error(c->log, name->where, "unknown event '%s'%s", name->text,
                  spelling.nearest
                      ? imp_did_you_mean(c->scratch, &spelling)
                      : imp_format(c->scratch, "; declare it with 'event %s;'", name->text));
    }
    return imp_type(TYPE_INVALID);
}

/* "a.b.*" and "a.b." mean "a.b", and "*" means every name. */
static event_filter signal_filter(checker *c, const char *descriptor)
{
    size_t length = strlen(descriptor);
    if (descriptor[length - 1] == '*' && (length == 1 || descriptor[length - 2] == '.')) {
        length--;
    }
    if (length > 1 && descriptor[length - 1] == '.') {
        length--;
    }
    return (event_filter){imp_copy_text(&c->memory->allocator, descriptor, length),
                          (uint32_t)length, NO_INDEX};
}

static const data_type *either_event(const data_type *a, const data_type *b)
{
    return is_invalid(a) || is_invalid(b) ? imp_type(TYPE_INVALID) : imp_common_supertype(a, b);
}

static void check_events(checker *c, row_node *row)
{
    event_filter *filters = ARENA_ARRAY(c->memory, event_filter, row->events.count);
    for (size_t i = 0; i < row->events.count; i++) {
        const token *name = row->events.items[i];
        const data_type *type = name->literal ? imp_type(TYPE_INVALID) : resolve_event(c, name);
        filters[i] = signal_filter(c, name_in(name));
        filters[i].type = type->record ? type->record->index : NO_INDEX;
        row->event_type = i > 0 ? either_event(row->event_type, type) : type;
        if (name->literal && row->binding) {
            imp_error(c->log, row->binding->where,
                      "a signal has no type, so it cannot be bound; declare it as an event");
        }
    }
    row->checked.events = filters;
    row->checked.event_count = (uint32_t)row->events.count;
}

static bool is_made_by_row(const chart_checker *self, const variable *named)
{
    return named && named->storage == BEHAVIOR_VARIABLE && named->position >= self->first_binding;
}

/* Rows may bind events of several types to one name. Each row then knows its own event's type,
 * which is sound only if nothing else can assign the variable. */
static void share_binding(chart_checker *self, const row_node *row)
{
    checker *c = self->c;
    variable *shared = row->binding ? imp_find_variable(c, row->binding->text) : NULL;
    if (!is_made_by_row(self, shared) || shared->type == row->event_type) {
        return;
    }
    variable_node *node = ARENA_NEW(c->scratch, variable_node);
    *node = (variable_node){.type = row->events.items[0],
                            .name = row->binding,
                            .value = ARENA_NEW(c->scratch, expr_node),
                            .is_final = true};
    shared->node = node;
    shared->type = either_event(shared->type, row->event_type);
}

/* A patch's binding hides a variable that could not take its event. */
static void declare_binding(chart_checker *self, const row_node *row)
{
    checker *c = self->c;
    const token *name = row->binding;
    variable *named = imp_find_variable(c, name->text);
    if (is_made_by_row(self, named)) {
        return;
    }
    if (!named || (self->is_patch && (!imp_is_subtype(row->event_type, named->type) ||
                                      (named->node && named->node->is_final)))) {
        named = imp_new_variable(c, BEHAVIOR_VARIABLE, name, row->event_type);
        imp_lay_out(c, c->frame, named);
        imp_declare(c, named);
    } else {
        term *place = imp_require_place(c, imp_read(c, named, name->where), name->where);
        imp_require_binding(c, name, row->event_type, place->type);
    }
}

/* Gives the row's variable another type, if rows have made it. Returns the type that it had. */
static const data_type *retype_binding(chart_checker *self, const row_node *row,
                                       const data_type *type)
{
    variable *named = row->binding ? imp_find_variable(self->c, row->binding->text) : NULL;
    if (!is_made_by_row(self, named)) {
        return NULL;
    }
    const data_type *earlier = named->type;
    named->type = type;
    return earlier;
}

term *imp_bind_event(checker *c, const row_node *row, location where)
{
    term *sequence = imp_statement(c, TERM_SEQUENCE, where);
    if (row->binding) {
        term *place = imp_read(c, imp_find_variable(c, row->binding->text), row->binding->where);
        imp_attach(c, sequence,
                   imp_assign(c, place, imp_temporary(c, sequence, place->type, NULL)));
    } else {
        (void)imp_temporary(c, sequence, imp_type(TYPE_INT), NULL);
    }
    return sequence;
}

static void check_guard(chart_checker *self, row_node *row)
{
    checker *c = self->c;
    const data_type *outside = retype_binding(self, row, row->event_type);
    term *test = row->guard ? imp_check_guard(self, row->guard, CONDITION)
                            : imp_constant(c, imp_type(TYPE_BOOLEAN), int_cell(true), row->where);
    location where = row->guard_text.first ? row->guard_text.first->where : row->where;
    row->checked.guard = imp_emit_guard(c, imp_yield(c, imp_bind_event(c, row, where), test),
                                        imp_kept_phrase(c, row->guard_text), where);
    (void)retype_binding(self, row, outside);
}

void imp_check_triggers(chart_checker *self)
{
    self->first_binding = self->c->in_scope.count;
    for (size_t i = 0; i < self->rows.count; i++) {
        row_node *row = self->rows.items[i];
        check_events(self->c, row);
        if (row->binding) {
            declare_binding(self, row);
        }
    }
    for (size_t i = 0; i < self->rows.count; i++) {
        share_binding(self, self->rows.items[i]);
    }
    for (size_t i = 0; i < self->rows.count; i++) {
        row_node *row = self->rows.items[i];
        if (row->guard || row->binding) {
            check_guard(self, row);
        }
    }
}

static void check_effects(chart_checker *self, const row_node *row, transition_spec *spec)
{
    checker *c = self->c;
    const data_type *outside = retype_binding(self, row, row->event_type);
    term *actions =
        imp_statement(c, TERM_SEQUENCE, row->actions ? row->actions->where : row->where);
    if (row->costs.count > 0) {
        imp_check_costs(c, row, spec);
    }
    imp_add_actions(self, row->actions, actions);
    spec->actions = imp_emit_actions(c, actions);
    spec->cooldown = imp_check_duration(c, row->cooldown);
    (void)retype_binding(self, row, outside);
}

static const transformation *check_transformation(chart_checker *self, const row_node *row)
{
    checker *c = self->c;
    transformation *made = ARENA_NEW(c->memory, transformation);
    made->state.where = row->where;
    made->arrival = (transition_spec){
        .source.where = row->where,
        .where = row->where,
        .label = imp_format(c->memory, "after %s", imp_kept_phrase(c, row->duration_text)),
        .trigger = TRIGGER_TIME,
        .after = imp_check_duration(c, row->duration)};
    imp_draft_contents(self, row->during, &made->state, &made->contents);
    return made;
}

/* Its sources may be in regions that run at once, so each has a `during` of its own. */
void imp_draft_row(chart_checker *self, const row_node *row, state_ref holder, draft_lists *into)
{
    checker *c = self->c;
    transition_spec spec = row->checked;
    spec.where = row->where;
    spec.label = imp_kept_phrase(c, row->label);
    spec.trigger = row->trigger;
    spec.after = imp_check_duration(c, row->after);
    spec.from_each_child = row->from_each;
    spec.targets = imp_state_refs(c, row->targets.items, row->targets.count);
    spec.is_internal = true;
    check_effects(self, row, &spec);

    state_refs sources = imp_state_refs(c, row->sources.items, row->sources.count);
    if (sources.count == 0) {
        sources = (state_refs){&holder, 1};
    } else if (row->is_join) {
        spec.joined = (state_refs){sources.items + 1, sources.count - 1};
        sources.count = 1;
    }
    for (uint32_t i = 0; i < sources.count; i++) {
        spec.source = sources.items[i];
        const transformation *via = row->during ? check_transformation(self, row) : NULL;
        APPEND(c->memory, &into->rows, (row_draft){spec, via});
    }
}
