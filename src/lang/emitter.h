/* Terms to bytecode. */
#ifndef IMPEL_LANG_EMITTER_H
#define IMPEL_LANG_EMITTER_H

#include "lang/assembler.h"
#include "lang/pool.h"
#include "lang/term.h"

/* A pattern whose NEXT is yet to come. */
typedef struct open_match {
    const term *match;
    uint32_t cursor, first_instruction;
    jump_list when_exhausted;
} open_match;

typedef struct emitter {
    arena *scratch;
    assembler out;
    text_pool strings;
    bool in_precondition;
    jump_list *breaks, *continues;
    VEC(const term *) operations;
    VEC(open_match) matches;
} emitter;

/* Once the parser or the checker has found an error these give NULL, as terms may then be invalid.
 */

/* The variables that a sequence declares take the registers from R[0] on. That is how a routine
 * finds its input, and leaves its results. */
const routine *imp_emit_statements(emitter *e, const term *body);

const routine *imp_emit_test(emitter *e, const term *test);

/* The first `entry_slots` of the behavior's variables are in registers. */
const routine *imp_emit_precondition(emitter *e, const term *test, uint32_t entry_slots);

#endif
