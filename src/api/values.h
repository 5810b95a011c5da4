/* Between the game's values and cells. Any thread may call these. */
#ifndef IMPEL_API_VALUES_H
#define IMPEL_API_VALUES_H

#include "frame/frame.h"

/* For any of the public id structs. */
#define PACKED(id) pack_id((id).slot, (id).generation)
#define UNPACKED(type, packed) \
    ((type){.slot = id_slot(packed), .generation = id_generation(packed)})

/* What is wrong with a String from the game, to follow "it", or NULL. */
const char *imp_string_problem(const char *given);

static inline bool is_name(const char *given)
{
    return given && *given && !imp_string_problem(given);
}

/* Long enough for any problem below. */
enum { PROBLEM_SIZE = 64 };

/* Whether a value will do for that kind. If not, says why, to follow its name: "is not UTF-8". */
bool imp_value_fits(const impel_value *given, value_kind kind, char problem[PROBLEM_SIZE]);

/* The first that is not a plain value of its own type, with the problem; or else `count`. */
size_t imp_find_misfit(const impel_value *given, size_t count, char problem[PROBLEM_SIZE]);

/* For plain values that fit their own types. */
void imp_put_value(frame *to, const impel_value *given);
void imp_put_tagged(frame *to, const impel_value *given, size_t count);

/* For a plain kind other than String. */
static inline impel_value value_of_cell(value_kind kind, cell held)
{
    impel_value value = {.type = (impel_type)kind};
    if (kind == KIND_INT) {
        value.as.i = (int32_t)held.i;
        return value;
    }
    switch (kind) {
    case KIND_BOOL:
        value.as.b = held.i != 0;
        break;
    case KIND_FLOAT:
        value.as.f = (float)held.d;
        break;
    case KIND_AGENT:
        value.as.agent = UNPACKED(impel_agent_id, held.bits);
        break;
    default:
        value.as.handle = held.bits; /* a long and a double have the same bits too */
    }
    return value;
}

/* The inverse, from the C type that holds the kind, wherever it lies. */
static inline cell cell_at(value_kind kind, const void *address)
{
    impel_value value;
    if (kind == KIND_INT) {
        memcpy(&value.as.i, address, sizeof value.as.i);
        return int_cell(value.as.i);
    }
    switch (kind) {
    case KIND_BOOL:
        return int_cell(*(const unsigned char *)address != 0);
    case KIND_FLOAT:
        memcpy(&value.as.f, address, sizeof value.as.f);
        return canonical_real((double)value.as.f);
    case KIND_DOUBLE:
        memcpy(&value.as.d, address, sizeof value.as.d);
        return canonical_real(value.as.d);
    case KIND_AGENT:
        memcpy(&value.as.agent, address, sizeof value.as.agent);
        return bits_cell(PACKED(value.as.agent));
    default:
        memcpy(&value.as.handle, address, sizeof value.as.handle);
        return bits_cell(value.as.handle);
    }
}

#endif
