/* What the parts of the emitter share.
 *
 * Registers are a stack. A term is computed into a target that it writes only after its last read,
 * so the target may be a variable that the term uses, or the first free register. */
#ifndef IMPEL_LANG_EMIT_H
#define IMPEL_LANG_EMIT_H

#include "lang/emitter.h"

static inline uint32_t reserve(emitter *e, uint32_t count)
{
    e->out.top += count;
    imp_need_registers(&e->out, e->out.top);
    return e->out.top - count;
}

static inline void jump(emitter *e, const term *self, jump_list *list)
{
    imp_put_jump(&e->out, self->where, OP_JUMP, 0, 0, list);
}

static inline bool is_in_register(const emitter *e, const term *self)
{
    return self->kind == TERM_VARIABLE &&
           (self->variable->storage == LOCAL_VARIABLE ||
            (self->variable->storage == BEHAVIOR_VARIABLE && e->in_precondition));
}

static inline uint32_t first_slot(const term *place)
{
    return place->variable->slot + place->slot;
}

/* emit_value.c */
void imp_compute(emitter *e, const term *self, uint32_t target);

/* Runs a term for its effects. */
static inline void perform(emitter *e, const term *self)
{
    imp_compute(e, self, e->out.top);
}

/* Computes a value into new registers. */
uint32_t imp_push(emitter *e, const term *self);

/* Where a value is: in a variable's own registers, or else in new ones. */
uint32_t imp_locate(emitter *e, const term *self);

/* The same, for a value that must last while `next` is computed, as the first `i` of `i + i++`. */
uint32_t imp_locate_before(emitter *e, const term *self, const term *next);

/* emit_condition.c */

/* Jumps if the condition has the value `when`, and otherwise goes on. */
void imp_branch(emitter *e, const term *self, bool when, jump_list *list);
void imp_compute_condition(emitter *e, const term *self, uint32_t target);

/* A match jumps to `on_match`, unless that is NULL. Control goes on when none is left. */
void imp_search(emitter *e, const term *self, jump_list *on_match);
void imp_begin_clause(emitter *e, const term *mark);

/* emitter.c */

/* Performs a sequence up to its value, and returns that; NULL if it is void. */
const term *imp_begin_sequence(emitter *e, const term *self);
void imp_choose(emitter *e, const term *self, uint32_t target);
void imp_repeat(emitter *e, const term *self);
void imp_switch(emitter *e, const term *self);

/* Where a `break` or a `continue` goes; NULL for any other term. */
jump_list *imp_exit_of(const emitter *e, const term *self);

#endif
