#include "api/held_acts.h"

#include "api/values.h"

static void save_plain(document_writer *out, const char *key, const impel_value *value)
{
    if (value->type == IMPEL_STRING) {
        imp_write_word(out, key, value->as.s);
        return;
    }
    cell held = cell_at((value_kind)value->type, &value->as);
    if (value->type == IMPEL_BOOL) {
        imp_write_bool(out, key, held.i != 0);
    } else if (value->type == IMPEL_INT || value->type == IMPEL_LONG) {
        imp_write_integer(out, key, held.i);
    } else if (value->type == IMPEL_FLOAT || value->type == IMPEL_DOUBLE) {
        imp_write_real(out, key, held.d);
    } else {
        imp_write_bits(out, key, held.bits);
    }
}

/* As a map of one item, whose key is the type. It goes two deep at most. */
static void save_value(document_writer *out, const char *key, const impel_value *value)
{
    const char *kind = imp_kind_name((value_kind)value->type);
    const impel_wme *given = value->type == IMPEL_WME ? value->as.wme : NULL;
    imp_begin_map(out, key);
    if (given) {
        imp_begin_map(out, kind);
        imp_write_word(out, "type", given->type);
        imp_write_bits(out, "serial", given->serial);
        imp_begin_map(out, "fields");
        for (size_t i = 0; i < given->field_count; i++) {
            save_value(out, given->fields[i].name, &given->fields[i].value);
        }
        imp_end_datum(out);
        imp_end_datum(out);
    } else if (value->type == IMPEL_WME) {
        imp_write_null(out, kind);
    } else {
        save_plain(out, kind, value);
    }
    imp_end_datum(out);
}

void imp_save_held_act(impel_world *world, document_writer *out, const game_act *act)
{
    argument_list *arguments = &world->arguments;
    if (!imp_unpack_arguments(arguments, &act->def->parameters, PAYLOAD_OF(act->start))) {
        out->bytes.failed = true;
        return;
    }
    imp_begin_map(out, NULL);
    imp_write_bits(out, "id", act->id);
    imp_write_word(out, "name", act->def->name);
    imp_begin_list(out, "arguments");
    for (size_t i = 0; i < arguments->values.count; i++) {
        save_value(out, NULL, &arguments->values.items[i]);
    }
    imp_end_datum(out);
    imp_end_datum(out);
}

/* Reading makes an OUT_START again. */

static cell load_plain(loader *from, const datum *value, value_kind kind)
{
    if (kind == KIND_BOOL) {
        return int_cell(imp_load_flag(from, value, NULL));
    }
    if (kind == KIND_INT || kind == KIND_LONG) {
        return int_cell(imp_load_integer(from, value, NULL, INT64_MIN, INT64_MAX));
    }
    if (kind == KIND_FLOAT || kind == KIND_DOUBLE) {
        const datum *real = imp_load_datum(from, value, NULL, DATUM_REAL);
        return canonical_real(real ? real->real : 0);
    }
    uint64_t saved = imp_load_bits(from, value, NULL);
    const outside *game = &from->outside;
    return bits_cell(saved ? (kind == KIND_AGENT ? game->agent : game->handle)(game->user, saved)
                           : 0);
}

static bool load_value(loader *from, const datum *saved, value_kind kind, bool has_fields,
                       frame *to);

static bool load_wme(loader *from, const datum *saved, bool has_fields, frame *to)
{
    if (!saved) {
        frame_put(to, bits_cell(0));
        return true;
    }
    const wme_type *type = imp_catalog_find(from->catalog, imp_load_name(from, saved, "type"));
    if (!type) {
        return false;
    }
    frame_put(to, bits_cell((uint64_t)type->id + 1));
    frame_put(to, bits_cell(imp_load_bits(from, saved, "serial")));
    const datum *fields = imp_datum_at(saved, "fields");
    for (uint32_t i = 0; has_fields && i < type->fields.slot_count; i++) {
        const slot_def *slot = &type->fields.slots[i];
        if ((slot->kind == KIND_WME || kind_is_plain(slot->kind)) &&
            !load_value(from, imp_datum_at(fields, slot->name), slot->kind, false, to)) {
            return false;
        }
    }
    return true;
}

static bool load_value(loader *from, const datum *saved, value_kind kind, bool has_fields,
                       frame *to)
{
    const datum *value = imp_datum_at(saved, imp_kind_name(kind));
    if (value && kind == KIND_WME) {
        return load_wme(from, imp_load_datum(from, value, NULL, DATUM_MAP), has_fields, to);
    }
    if (value && kind == KIND_STRING) {
        const datum *words = imp_load_datum(from, value, NULL, DATUM_TEXT);
        imp_frame_put_string(to, words ? words->bytes : NULL);
        return !words || !imp_string_problem(words->bytes);
    }
    if (value) {
        frame_put(to, load_plain(from, value, kind));
    }
    return value != NULL;
}

static bool load_arguments(loader *from, const datum *saved, const shape *parameters, frame *to)
{
    const datum *each = first_in(saved);
    for (uint32_t i = 0; i < parameters->slot_count; i++, each = each->next) {
        if (!each || !load_value(from, each, parameters->slots[i].kind, true, to)) {
            return false;
        }
    }
    return !each;
}

bool imp_load_held_act(loader *from, const datum *saved, impel_world *world, agent_proxy *proxy,
                       uint64_t id, const act_def *awaited)
{
    const entity_def *entity = proxy->entity->def;
    const char *name = imp_load_name(from, saved, "name");
    const datum *arguments = imp_load_datum(from, saved, "arguments", DATUM_LIST);
    frame made = {.allocator = &from->scratch->allocator};
    for (const act_def *def = entity->acts; def < entity->acts + entity->act_count; def++) {
        if (awaited ? def != awaited : strcmp(def->name, name) != 0) {
            continue;
        }
        out_start start = {{OUT_START, 0}, .agent = proxy->id, .act = id, .index = def->index};
        frame_begin(&made, &start, sizeof start);
        if (load_arguments(from, arguments, &def->parameters, &made) && frame_end(&made)) {
            imp_hold_act(world, proxy, def, (const out_start *)frame_record_at(&made, made.open));
            world->broken |= !VEC_PUSH(&world->pool.allocator, &world->unblocked, proxy->id);
            return true;
        }
        frame_cancel(&made);
    }
    return false;
}
