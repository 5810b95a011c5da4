#include "explain/rehearsal.h"

#include "explain/words.h"
#include "plan/requests.h"
#include "plan/run.h"

/* Of more values than this the last are kept: for a negation, those are the ones that matched. */
enum { MOST_SIGHTINGS = 8 };

/* The first tries at a clause are kept, and the last. */
enum { MOST_ATTEMPTS = 4 };

/* A value that a clause read. */
typedef struct sighting {
    const wme *holder; /* NULL for a variable */
    const char *name;
    value_kind kind;
    cell value;
} sighting;

typedef struct attempt {
    sighting sightings[MOST_SIGHTINGS];
    uint32_t sighting_count;
    bool saw_more;
    const pattern *searched; /* the clause's first pattern */
    uint32_t candidates;     /* the WMEs of that type */
} attempt;

typedef struct rehearsal {
    probe probe;
    vm *machine;

    const clause *furthest;
    uint32_t attempt_count; /* at that clause */
    attempt attempts[MOST_ATTEMPTS];
    attempt *latest;
} rehearsal;

static void sight(attempt *self, sighting seen)
{
    for (uint32_t i = 0; i < self->sighting_count; i++) {
        if (self->sightings[i].holder == seen.holder &&
            strcmp(self->sightings[i].name, seen.name) == 0) {
            self->sightings[i] = seen;
            return;
        }
    }
    if (self->sighting_count == MOST_SIGHTINGS) {
        memmove(self->sightings, self->sightings + 1, --self->sighting_count * sizeof seen);
        self->saw_more = true;
    }
    self->sightings[self->sighting_count++] = seen;
}

static void sight_slot(rehearsal *self, const wme *holder, const shape *layout, const cell *cells,
                       uint32_t slot)
{
    sight(self->latest,
          (sighting){holder, layout->slots[slot].name, layout->slots[slot].kind, cells[slot]});
}

static void begin_attempt(rehearsal *self, const clause *tried)
{
    uint32_t earlier = tried == self->furthest ? self->attempt_count : 0;
    self->furthest = tried;
    self->attempt_count = earlier + 1;
    self->latest = &self->attempts[earlier < MOST_ATTEMPTS ? earlier : MOST_ATTEMPTS - 1];
    *self->latest = (attempt){0};
    for (uint32_t i = 0; i < tried->input_count; i++) {
        const struct clause_input *read = &tried->inputs[i];
        sight(self->latest,
              (sighting){NULL, read->name, read->kind, self->machine->registers.items[read->reg]});
    }
}

static void sight_search(rehearsal *self, const pattern *sought)
{
    mind *thinker = self->machine->mind;
    memory *searched = sought->memory == OWN_MEMORY
                           ? &thinker->memory
                           : imp_group_resolve(group_of(&thinker->memory),
                                               thinker->image->memories[sought->memory]);
    self->latest->searched = sought;
    self->latest->candidates =
        bucket_of(self->machine->store, searched, thinker->image->types[sought->type])->count;
}

static void sight_operand(rehearsal *self, instruction code)
{
    const vm *machine = self->machine;
    if (code.op == OP_GET_LOCAL || code.op == OP_GET_GLOBAL) {
        const variables *owner = code.op == OP_GET_LOCAL ? machine->locals : machine->mind->globals;
        sight_slot(self, NULL, owner->shape, owner->cells, code.b);
    } else if (code.op == OP_GET_FIELD || code.op == OP_MATCH_FIELD) {
        const wme *holder = machine->registers.items[code.b].ref;
        if (holder) {
            sight_slot(self, holder, &holder->type->fields, holder->fields, code.c);
        }
    } else if (code.op == OP_FIRST && !self->latest->searched) {
        sight_search(self, &machine->routine->patterns[code.b]);
    } else if (code.op == OP_BUILTIN && code.b == BUILTIN_TIME) {
        sight(self->latest,
              (sighting){NULL, "the time", KIND_LONG, int_cell(machine->store->now / IMPEL_MS(1))});
    }
}

static void before_instruction(probe *base, uint32_t index)
{
    rehearsal *self = CONTAINER_OF(base, rehearsal, probe);
    const routine *test = self->machine->routine;
    instruction code = test->code[index];
    const clause *tried = self->furthest ? self->furthest : test->clauses;
    for (; tried && tried < test->clauses + test->clause_count && tried->first <= index; tried++) {
        if (index == tried->first && index < tried->end) {
            begin_attempt(self, tried);
        }
    }
    if (self->furthest && index >= self->furthest->first && index < self->furthest->end) {
        sight_operand(self, code);
    }
}

static vm_stop rehearse(rehearsal *self, agent *owner, step *at, const routine *test,
                        variables *locals)
{
    store *shared = store_of(owner);
    instruction *probes = pool_take(&shared->pool, test->length * sizeof *probes);
    for (uint32_t i = 0; i < test->length; i++) {
        probes[i] = (instruction){.op = OP_PROBE};
    }
    *self = (rehearsal){.probe = {.code = probes, .before = before_instruction},
                        .machine = &owner->planner->vm};

    vm_begin(self->machine, &owner->mind, test, locals);
    self->machine->probe = &self->probe;
    vm_stop stop = imp_peek(owner, at, self->machine);
    self->machine->probe = NULL;

    pool_give(&shared->pool, probes, test->length * sizeof *probes);
    return stop;
}

static void say_search(text *out, const attempt *self, const program *source)
{
    const pattern *sought = self->searched;
    if (self->candidates == 0) {
        imp_text_printf(out, "there is no %s", source->types[sought->type].name);
    } else {
        imp_text_printf(out, "there %s %u %s", self->candidates == 1 ? "is" : "are",
                        (unsigned)self->candidates, source->types[sought->type].name);
    }
    if (sought->memory != OWN_MEMORY) {
        imp_text_printf(out, " in %s", source->memory_names[sought->memory]);
    }
}

static void say_attempt(text *out, const attempt *self, const char *separator,
                        const program *source)
{
    if (self->searched) {
        imp_text_printf(out, "%s", separator);
        say_search(out, self, source);
        separator = self->saw_more ? ", ..., " : ", ";
    }
    for (uint32_t i = 0; i < self->sighting_count; i++) {
        const sighting *seen = &self->sightings[i];
        imp_text_printf(out, "%s", separator);
        if (seen->holder) {
            imp_say_value(out, KIND_WME, ref_cell((void *)seen->holder));
            imp_text_printf(out, ".");
        }
        imp_text_printf(out, "%s = ", seen->name);
        imp_say_value(out, seen->kind, seen->value);
        separator = ", ";
    }
}

static void say_attempts(text *out, const rehearsal *self, const program *source)
{
    for (const attempt *each = self->attempts; each <= self->latest; each++) {
        bool skips = each == self->latest && self->attempt_count > MOST_ATTEMPTS;
        const char *separator = skips ? "; ...; and where " : "; and where ";
        say_attempt(out, each, each == self->attempts ? ", where " : separator, source);
    }
    if (self->attempt_count > MOST_ATTEMPTS) {
        imp_text_printf(out, " (%u tries)", (unsigned)self->attempt_count);
    }
}

static void say_outcome(text *out, agent *owner, const rehearsal *self, vm_stop stop)
{
    if (stop == VM_REQUEST) {
        imp_text_printf(out, "cannot be explained");
    } else {
        imp_text_printf(out, stop == VM_FALSE ? "fails" : "faults");
    }
    if (self->furthest) {
        imp_text_printf(out, " at %s, ", self->furthest->text);
        imp_say_place(out, owner, self->furthest->where);
        say_attempts(out, self, owner->mind.image->program);
    }
    if (stop == VM_REQUEST) {
        imp_text_printf(out, ": %s", imp_text_string(&self->machine->message));
    }
}

/* False, with nothing said, if it holds. */
static bool say_unless_true(text *out, agent *owner, step *at, const routine *test,
                            variables *locals)
{
    rehearsal self;
    vm_stop stop = rehearse(&self, owner, at, test, locals);
    if (stop != VM_TRUE) {
        say_outcome(out, owner, &self, stop);
    }
    return stop != VM_TRUE;
}

void imp_say_rehearsal(text *out, agent *owner, step *at, const routine *test, variables *locals)
{
    if (!say_unless_true(out, owner, at, test, locals)) {
        imp_text_printf(out, "holds");
    }
}

void imp_say_failure(text *out, agent *owner, step *at, const routine *test, variables *locals)
{
    if (!say_unless_true(out, owner, at, test, locals)) {
        imp_text_printf(out, "failed by chance: a second try passes");
    }
}

void imp_load_arguments(agent *owner, const goal_def *goal)
{
    for (uint32_t i = 0; i < goal->parameters.slot_count; i++) {
        registers_of(owner)[i] = owner->planner->arguments.items[i];
    }
}
