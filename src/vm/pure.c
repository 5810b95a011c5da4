#include "vm/pure.h"

#include "vm/cases.h"

bool imp_evaluate(const routine *pure, const instruction *next, cell *r, const mind *thinker,
                  variables *locals)
{
    for (const instruction *start = pure->code;;) {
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
        case OP_SET_LOCAL:
            locals->cells[code->b] = r[code->a];
            continue;
        case OP_GET_GLOBAL:
            r[code->a] = thinker->globals->cells[code->b];
            continue;
        case OP_NEXT:
            next = move_cursor(&r[code->a], r[code->a].ref) ? start + code->c : next;
            continue;
            REGISTER_CASES(pure)
        default:
            UNREACHABLE;
        }
    }
}
