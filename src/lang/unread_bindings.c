#include "lang/plan_search.h"
#include "program/branches.h"

/* Steps are numbered depth first, from 1. */
typedef struct span {
    uint32_t first, last;
} span;

typedef struct readers {
    span steps;    /* `last` is zero if there are none */
    bool outlasts; /* one can run when its own step has gone: an `on_exit`, a spawned goal's test */
} readers;

/* A test whose bindings, when it fails, no step from `first` to `*last` can see. */
typedef struct suspect {
    routine *test;
    uint32_t first;
    const uint32_t *last;      /* NULL for `first` */
    uint32_t first_inner_slot; /* lower ones count as changes to a persistent step's pass */
    struct suspect *next;
} suspect;

typedef struct census {
    arena *scratch;
    readers *slots;
    uint32_t step_count;
    suspect *suspects;
} census;

static void note_reads(census *self, const routine *code, bool outlasts)
{
    for (uint32_t i = 0; code && i < code->length; i++) {
        if (code->code[i].op == OP_GET_LOCAL) {
            readers *of_slot = &self->slots[code->code[i].b];
            of_slot->steps.first = of_slot->steps.last ? of_slot->steps.first : self->step_count;
            of_slot->steps.last = self->step_count;
            of_slot->outlasts = of_slot->outlasts || outlasts;
        }
    }
}

static void add_suspect(census *self, const routine *test, uint32_t first_inner_slot,
                        const uint32_t *last)
{
    if (test) {
        suspect *added = ARENA_NEW(self->scratch, suspect);
        *added =
            (suspect){(routine *)test, self->step_count, last, first_inner_slot, self->suspects};
        self->suspects = added;
    }
}

static void count_behavior(census *self, const behavior_def *def, uint32_t first_inner_slot);

static bool ends_only_by_its_test(const step_def *def)
{
    return def->kind == STEP_WAIT && def->success_test && !def->code && !def->timeout &&
           !(def->modifiers & IGNORES_FAILURE);
}

static void count_step(census *self, const step_def *def, uint32_t first_inner_slot)
{
    const routine *const own[] = {def->code,        def->host,       def->success_test,
                                  def->timeout,     def->properties, def->store_result,
                                  def->store_reason};
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        note_reads(self, own[i], false);
    }
    if (def->spawned) {
        note_reads(self, def->spawned->success_test, true);
        note_reads(self, def->spawned->timeout, true);
        note_reads(self, def->spawned->properties, true);
    }
    uint32_t *end_of_branch = ARENA_NEW(self->scratch, uint32_t);
    add_suspect(self, def->kind == STEP_IF ? def->code : NULL, first_inner_slot, end_of_branch);
    count_behavior(self, def->body, first_inner_slot);
    *end_of_branch = self->step_count;
    count_behavior(self, last_else_of(def), first_inner_slot);
}

static void count_behavior(census *self, const behavior_def *def, uint32_t first_inner_slot)
{
    if (!def) {
        return;
    }
    self->step_count++;
    note_reads(self, def->initializer, true);
    note_reads(self, def->on_exit, true);
    note_reads(self, def->context_condition, false);
    note_reads(self, def->success_condition, false);
    uint32_t *end = ARENA_NEW(self->scratch, uint32_t);
    add_suspect(self, def->context_condition, first_inner_slot, end);
    for (const step_def *each = def->steps; each < def->steps + def->step_count; each++) {
        bool restarts = each->modifiers & (RESTARTS_ON_SUCCESS | RESTARTS_ON_FAILURE);
        uint32_t inner = restarts ? each->first_inner_slot : first_inner_slot;
        self->step_count++;
        if (ends_only_by_its_test(each)) {
            add_suspect(self, each->success_test, inner, def->kind == SEQUENTIAL ? end : NULL);
        }
        FOR_EACH_BRANCH (branch, each) {
            self->step_count += branch != each;
            count_step(self, branch, inner);
        }
    }
    *end = self->step_count;
}

static bool is_read(const census *self, const suspect *tested)
{
    uint32_t last = tested->last ? *tested->last : tested->first;
    for (uint32_t i = 0; i < tested->test->length; i++) {
        instruction code = tested->test->code[i];
        const readers *of_slot = code.op == OP_SET_LOCAL ? &self->slots[code.b] : NULL;
        if (of_slot && (code.b < tested->first_inner_slot || of_slot->outlasts ||
                        (of_slot->steps.last &&
                         (of_slot->steps.first < tested->first || of_slot->steps.last > last)))) {
            return true;
        }
    }
    return false;
}

static void examine(arena *scratch, const behavior_def *def)
{
    if (def->chart || def->variables.slot_count == 0) {
        return;
    }
    census self = {scratch, ARENA_ARRAY(scratch, readers, def->variables.slot_count), 0, NULL};
    count_behavior(&self, def, 0);
    for (const suspect *each = self.suspects; each; each = each->next) {
        if (!is_read(&self, each)) {
            each->test->leaves_bindings = false;
        }
    }
}

/* A meta-behavior can end any step, whatever its test says. */
void imp_find_unread_bindings(arena *scratch, program *checked)
{
    for (uint32_t i = 0; !checked->reflects && i < checked->entity_count; i++) {
        const entity_def *entity = &checked->entities[i];
        examine(scratch, entity->root);
        for (uint32_t j = 0; j < entity->behavior_count; j++) {
            examine(scratch, &entity->behaviors[j]);
        }
    }
}
