#include "program/cell.h"

#include <inttypes.h>
#include <stdalign.h>
#include <stdio.h>

static const struct {
    const char *name;
    size_t size, alignment;
} kinds[] = {
    [KIND_VOID] = {"void", 0, 1},
    [KIND_BOOL] = {"boolean", sizeof(bool), alignof(bool)},
    [KIND_INT] = {"int", sizeof(int32_t), alignof(int32_t)},
    [KIND_LONG] = {"long", sizeof(int64_t), alignof(int64_t)},
    [KIND_FLOAT] = {"float", sizeof(float), alignof(float)},
    [KIND_DOUBLE] = {"double", sizeof(double), alignof(double)},
    [KIND_STRING] = {"String", sizeof(const char *), alignof(const char *)},
    [KIND_HANDLE] = {"handle", sizeof(impel_handle), alignof(impel_handle)},
    [KIND_AGENT] = {"BehavingEntity", sizeof(impel_agent_id), alignof(impel_agent_id)},
    [KIND_WME] = {"WME", 0, 1},
    [KIND_RANDOM] = {"Random", 0, 1},
    [KIND_MEMORY] = {"WorkingMemory", 0, 1},
    [KIND_OBJECT] = {"Object", 0, 1},
    [KIND_STRUCT] = {"struct", 0, 1},
};

const char *imp_kind_name(value_kind kind)
{
    return (unsigned)kind <= KIND_STRUCT ? kinds[kind].name : "an unknown type";
}

size_t imp_kind_size(value_kind kind)
{
    return kinds[kind].size;
}

size_t imp_kind_alignment(value_kind kind)
{
    return kinds[kind].alignment;
}

size_t imp_format_cell(value_kind kind, cell value, char out[NUMBER_TEXT_SIZE])
{
    int length;
    if (kind == KIND_FLOAT || kind == KIND_DOUBLE) {
        return imp_format_real(value.d, kind == KIND_FLOAT, out);
    }
    if (kind == KIND_BOOL) {
        length = snprintf(out, NUMBER_TEXT_SIZE, "%s", value.i ? "true" : "false");
    } else if (kind == KIND_INT || kind == KIND_LONG) {
        length = snprintf(out, NUMBER_TEXT_SIZE, "%" PRId64, value.i);
    } else if (value.bits == 0) {
        length = snprintf(out, NUMBER_TEXT_SIZE, "null");
    } else if (kind == KIND_AGENT) {
        length = snprintf(out, NUMBER_TEXT_SIZE, "agent#%" PRIu32 ".%" PRIu32, id_slot(value.bits),
                          id_generation(value.bits));
    } else {
        length = snprintf(out, NUMBER_TEXT_SIZE, "handle#%" PRIu64, value.bits);
    }
    return (size_t)length;
}
