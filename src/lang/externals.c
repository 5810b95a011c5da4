/* What passes between an agent and the game, in an act or in a call of the game's function. */
#include "lang/members.h"

layout imp_lay_out_parameters(checker *c, const variable_node_list *nodes, storage kind)
{
    layout parameters = {.owner = "this parameter list"};
    for (size_t i = 0; i < nodes->count; i++) {
        imp_lay_out(c, &parameters, imp_variable_of(c, kind, &nodes->items[i]));
    }
    imp_need_registers(&c->emitter.out, parameters.width);
    return parameters;
}

static void require_passable(checker *c, const char *sort, const data_type *type,
                             const token *written, bool is_result)
{
    bool is_wme = type->tag == TYPE_WME || type->tag == TYPE_EVENT;
    if (!is_plain_or_struct(type) &&
        (!is_wme || (is_result && (!type->record || type->tag == TYPE_EVENT)))) {
        imp_error(c->log, written->where, "%s cannot %s a value of type %s", sort,
                  is_result ? "give" : "take", type->name);
    }
}

static void describe_result(checker *c, const data_type *type, act_def *out)
{
    VEC(impel_type) supplied = {0};
    if (type->record) {
        const shape *fields = &type->record->shape;
        for (uint32_t i = 0; i < fields->slot_count; i++) {
            if (kind_is_plain(fields->slots[i].kind)) {
                APPEND(c->scratch, &supplied, (impel_type)fields->slots[i].kind);
            }
        }
    } else if (type->tag != TYPE_VOID) {
        APPEND(c->scratch, &supplied, (impel_type)type->kind);
    }
    out->result = imp_type_ref(type);
    out->result_types = KEEP(c->memory, &supplied);
    out->result_count = (uint32_t)supplied.count;
    imp_need_registers(&c->emitter.out, out->result_count + 1);
    imp_note_in_own_memory(type);
}

void imp_define_external(checker *c, const char *sort, const layout *parameters,
                         const token *written, act_def *out)
{
    const data_type *result = written ? imp_resolve_type(c, written) : imp_type(TYPE_VOID);
    if (written) {
        require_passable(c, sort, result, written, true);
    }
    size_t outer = imp_open_scope(c);
    for (size_t i = 0; i < parameters->members.count; i++) {
        variable *each = parameters->members.items[i];
        require_passable(c, sort, each->type, each->node->type, false);
        if (each->node->name) {
            imp_declare(c, each);
        }
    }
    imp_close_scope(c, outer);
    out->parameters = imp_make_shape(c, parameters);
    describe_result(c, result, out);
}
