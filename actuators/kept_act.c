#include "kept_act.h"

#include <stdalign.h>
#include <string.h>

/* Lays copies end to end. With no `bytes` it only measures, and each copy is NULL. */
typedef struct packer {
    char *bytes;
    size_t used;
} packer;

static void *pack(packer *self, const void *from, size_t size)
{
    if (!from) {
        return NULL;
    }
    size_t unit = alignof(impel_value); /* nothing that is packed needs more */
    size_t at = self->used;
    self->used += (size + unit - 1) / unit * unit;
    return self->bytes ? memcpy(self->bytes + at, from, size) : NULL;
}

static const char *pack_string(packer *self, const char *string)
{
    return string ? pack(self, string, strlen(string) + 1) : NULL;
}

static const impel_wme *pack_wme(packer *self, const impel_wme *wme);

static impel_value pack_value(packer *self, impel_value value)
{
    if (value.type == IMPEL_STRING) {
        value.as.s = pack_string(self, value.as.s);
    } else if (value.type == IMPEL_WME && value.as.wme) {
        value.as.wme = pack_wme(self, value.as.wme);
    }
    return value;
}

static const impel_wme *pack_wme(packer *self, const impel_wme *wme)
{
    impel_named_value *fields = pack(self, wme->fields, wme->field_count * sizeof *fields);
    for (size_t i = 0; wme->fields && i < wme->field_count; i++) {
        impel_named_value field = {.name = pack_string(self, wme->fields[i].name)};
        field.value = pack_value(self, wme->fields[i].value);
        if (fields) {
            fields[i] = field;
        }
    }
    impel_wme copy = *wme;
    copy.type = pack_string(self, wme->type);
    copy.fields = fields;
    return pack(self, &copy, sizeof copy);
}

static impel_act pack_act(packer *self, const impel_act *act)
{
    impel_value *args = pack(self, act->args, act->arg_count * sizeof *args);
    for (size_t i = 0; act->args && i < act->arg_count; i++) {
        impel_value arg = pack_value(self, act->args[i]);
        if (args) {
            args[i] = arg;
        }
    }
    impel_act copy = *act;
    copy.name = pack_string(self, act->name);
    copy.args = args;
    copy.result_types = pack(self, act->result_types, act->result_count * sizeof(impel_type));
    return copy;
}

bool imp_act_keep(const part *owner, kept_act *kept, const impel_act *act)
{
    packer measure = {0};
    pack_act(&measure, act);
    char *bytes = imp_part_reserve(owner, &kept->storage, measure.used, 1);
    if (bytes) {
        kept->act = pack_act(&(packer){.bytes = bytes}, act);
    }
    return bytes != NULL;
}

impel_status imp_act_succeed(const part *owner, part_buffer *scratch, const impel_act *act)
{
    if (act->result_count == 0) {
        return impel_act_finish(act->world, act->id, IMPEL_SUCCESS, NULL);
    }
    impel_value *zeros = imp_part_reserve(owner, scratch, act->result_count, sizeof *zeros);
    if (!zeros) {
        return impel_set_error(act->world, IMPEL_NO_MEMORY, impel_status_text(IMPEL_NO_MEMORY));
    }
    for (size_t i = 0; i < act->result_count; i++) {
        zeros[i].type = act->result_types[i];
    }
    impel_act_result result = {
        .size = sizeof result, .values = zeros, .value_count = act->result_count};
    return impel_act_finish(act->world, act->id, IMPEL_SUCCESS, &result);
}
