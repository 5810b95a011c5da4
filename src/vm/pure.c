/* A shortcut for the short routines that are most of all runs: arguments, durations and screens.
 * They write nothing, fault never and are watched by nobody, so they need no machine. */
#include "vm/cases.h"
#include "vm/vm.h"

static inline const bucket *bucket_named(mind *thinker, const pattern *sought)
{
    const image *linked = thinker->image;
    memory *searched = sought->memory == OWN_MEMORY
                           ? &thinker->memory
                           : memory_meant_to(&thinker->memory, linked->memories[sought->memory]);
    return find_bucket(searched, linked->types[sought->type]);
}

bool imp_evaluate(const routine *pure, cell *r, mind *thinker, const variables *locals)
{
    const instruction *start = pure->code;
    for (const instruction *next = start;;) {
        const instruction *code = next++;
        switch (code->op) {
        case OP_RETURN:
            return code->a;
        case OP_STRING:
            r[code->a] = ref_cell(thinker->image->strings[wide_operand(*code)]);
            continue;
        case OP_GET_LOCAL:
            r[code->a] = locals->cells[code->b];
            continue;
        case OP_GET_GLOBAL:
            r[code->a] = thinker->globals->cells[code->b];
            continue;
        case OP_SOLE: {
            const bucket *found = bucket_named(thinker, &pure->patterns[code->b]);
            if (!found || found->count != 1) {
                return false;
            }
            r[code->a] = ref_cell(found->oldest);
            continue;
        }
            REGISTER_CASES(pure)
        default:
            UNREACHABLE;
        }
    }
}
