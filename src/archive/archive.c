#include "archive/archive.h"

void imp_refuse_save(saver *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    imp_text_printf(self->problem, "cannot save %s: ", self->subject ? self->subject : "the world");
    imp_text_vprintf(self->problem, format, arguments);
    va_end(arguments);
    longjmp(*self->store->pool.on_failure, 1);
}

void imp_reject_save(loader *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    imp_text_printf(self->problem, "the save is damaged: ");
    imp_text_vprintf(self->problem, format, arguments);
    va_end(arguments);
    longjmp(*self->store->pool.on_failure, 1);
}

static const datum *find(const datum *map, const char *key)
{
    const datum *found = key ? imp_datum_at(map, key) : map;
    return found && found->kind != DATUM_NULL ? found : NULL;
}

static _Noreturn void reject_value(loader *self, const datum *value, const char *fault)
{
    imp_reject_save(self, "'%.60s' is %s", value->key ? value->key : "an item", fault);
}

const datum *imp_load_datum(loader *self, const datum *map, const char *key, datum_kind kind)
{
    const datum *found = find(map, key);
    if (found && found->kind != kind) {
        reject_value(self, found, "of the wrong kind");
    }
    return found;
}

bool imp_load_flag(loader *self, const datum *map, const char *key)
{
    const datum *found = find(map, key);
    return found && found->kind != DATUM_FALSE && imp_load_datum(self, found, NULL, DATUM_TRUE);
}

int64_t imp_load_integer(loader *self, const datum *map, const char *key, int64_t least,
                         int64_t most)
{
    const datum *found = imp_load_datum(self, map, key, DATUM_INTEGER);
    int64_t value = found ? found->integer : 0;
    if (value < least || value > most) {
        reject_value(self, found ? found : &(datum){.key = key},
                     found ? "out of range" : "missing");
    }
    return value;
}

uint64_t imp_load_bits(loader *self, const datum *map, const char *key)
{
    const datum *found = imp_load_datum(self, map, key, DATUM_BITS);
    return found ? found->bits : 0;
}

const char *imp_load_name(loader *self, const datum *map, const char *key)
{
    const datum *found = imp_load_datum(self, map, key, DATUM_TEXT);
    if (!found) {
        reject_value(self, &(datum){.key = key}, "missing");
    }
    return found->bytes;
}
