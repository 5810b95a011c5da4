#include "explain/ledger.h"

#include "program/screen.h"

void imp_ledger_init(ledger *self, const impel_allocator *allocator)
{
    *self = (ledger){.scratch.allocator = allocator};
    imp_arena_init(&self->storage, allocator);
}

void imp_ledger_forget_code(ledger *self)
{
    imp_table_free(&self->by_code, &self->storage.source);
}

void imp_ledger_free(ledger *self)
{
    imp_ledger_forget_code(self);
    imp_text_free(&self->scratch);
    imp_arena_free(&self->storage);
}

/* Opening accounts. */

/* What an account stands for. Its name is in the ledger's `scratch`. */
typedef struct subject {
    const void *code;
    impel_cost_kind kind;
    location where;
    const account *owner;
    const routine *test; /* if it is a condition */
} subject;

static uint64_t hash_code(const void *code)
{
    return imp_hash_number((uintptr_t)code);
}

static account *find_account(const ledger *self, const void *code)
{
    return imp_table_find(&self->by_code, hash_code(code), NULL, NULL);
}

static text *begin_words(ledger *self)
{
    self->failed |= self->scratch.failed;
    imp_text_clear(&self->scratch);
    return &self->scratch;
}

static const char *keep_words(ledger *self)
{
    return imp_arena_string(&self->storage, imp_text_string(&self->scratch));
}

static void describe_pattern(text *out, const program *source, const pattern *sought)
{
    const type_def *type = &source->types[sought->type];
    const char *separator = "";
    imp_text_printf(out, "%s%s(", out->bytes.count > 0 ? ", " : "", type->name);
    for (uint32_t slot = 0; slot < type->fields.slot_count; slot++) {
        if (sought->reads & slot_bit(slot)) {
            imp_text_printf(out, "%s%s", separator, type->fields.slots[slot].name);
            separator = ", ";
        }
    }
    imp_text_printf(out, ")");
}

static void note_reads(ledger *self, const program *source, const routine *test, impel_cost *cost)
{
    text *out = begin_words(self);
    for (uint32_t i = 0; test && i < test->length; i++) {
        instruction each = test->code[i];
        if (each.op == OP_FIRST) {
            describe_pattern(out, source, &test->patterns[each.b]);
        }
        cost->reads_clock |= each.op == OP_BUILTIN && each.b == BUILTIN_TIME;
    }
    cost->reads = keep_words(self);
}

/* The subject's name is the first `length` bytes of the identity, which is in `scratch`. */
static account *add_account(ledger *self, const agent *runner, const subject *about, size_t length)
{
    const program *source = runner->mind.image->program;
    const impel_allocator *lasting = &self->storage.allocator;
    account *added = ARENA_NEW(&self->storage, account);
    if (!added) {
        return NULL;
    }
    *added = (account){
        .name = keep_words(self),
        .cost = {.kind = about->kind,
                 .entity = imp_arena_string(&self->storage, runner->entity->def->name),
                 .name = imp_copy_text(lasting, imp_text_string(&self->scratch), length),
                 .file = imp_arena_string(&self->storage, source->files[about->where.file].path),
                 .line = about->where.line,
                 .column = about->where.column},
        .owner = about->owner,
        .index = self->accounts.count};
    note_reads(self, source, about->test, &added->cost);
    bool is_added = !self->storage.failed && !self->scratch.failed &&
                    VEC_PUSH(lasting, &self->accounts, added) &&
                    imp_names_add(&self->by_name, lasting, added);
    return is_added ? added : NULL;
}

static account *open_account(ledger *self, const agent *runner, const subject *about)
{
    size_t length = self->scratch.bytes.count;
    imp_text_printf(&self->scratch, "\n%d %zu %s %s:%u:%u", (int)about->kind,
                    about->owner ? about->owner->index : 0, runner->entity->def->name,
                    runner->mind.image->program->files[about->where.file].path,
                    (unsigned)about->where.line, (unsigned)about->where.column);
    if (self->failed || self->scratch.failed) {
        self->failed = true;
        return &self->spare;
    }
    account *found = imp_names_find(&self->by_name, imp_text_string(&self->scratch));
    found = found ? found : add_account(self, runner, about, length);
    self->failed = !found || !imp_table_add(&self->by_code, &self->storage.source,
                                            hash_code(about->code), found);
    return self->failed ? &self->spare : found;
}

/* Behaviors. */

static account *account_of_behavior(ledger *self, const agent *runner, const behavior_def *def)
{
    account *found = find_account(self, def);
    if (found) {
        return found;
    }
    bool is_root = def == runner->entity->def->root;
    imp_text_printf(begin_words(self), "%s", is_root ? def->name : def->signature);
    impel_cost_kind kind = def->kind == STATECHART ? IMPEL_COST_CHART : IMPEL_COST_BEHAVIOR;
    return open_account(self, runner, &(subject){.code = def, .kind = kind, .where = def->where});
}

impel_cost *imp_behavior_account(ledger *self, const agent *runner, const behavior_def *def)
{
    return &account_of_behavior(self, runner, def)->cost;
}

impel_cost *imp_poll_account(ledger *self, const agent *runner, const step *goal)
{
    account *found = find_account(self, goal->def);
    if (found) {
        return &found->cost;
    }
    subject about = {.code = goal->def,
                     .kind = IMPEL_COST_POLL,
                     .where = goal->def->where,
                     .owner = account_of_behavior(self, runner, imp_named_behavior_of(goal)->def)};
    imp_text_printf(begin_words(self), "%s", goal->def->goal->signature);
    return &open_account(self, runner, &about)->cost;
}

/* Routines. */

static bool is_of_behavior(const behavior_def *def, const routine *code, impel_cost_kind *kind)
{
    if (!def) {
        return false;
    }
    if (code == def->precondition) {
        *kind = IMPEL_COST_PRECONDITION;
    } else if (code == def->context_condition) {
        *kind = IMPEL_COST_CONTEXT_CONDITION;
    } else if (code == def->success_condition) {
        *kind = IMPEL_COST_SUCCESS_CONDITION;
    } else {
        return code == def->initializer || code == def->on_exit;
    }
    return true;
}

/* The named behavior that the run is charged to. Sets `kind` if it is a condition. */
static const behavior_def *find_owner(const step *at, const vm *machine, impel_cost_kind *kind)
{
    const routine *code = machine->routine;
    const step_def *def = at->def;
    if (code == def->success_test) {
        *kind = IMPEL_COST_SUCCESS_TEST;
    } else if (def->kind == STEP_IF && code == def->code) {
        *kind = IMPEL_COST_IF;
    } else if (def->kind == STEP_GOAL && code != def->code && code != def->timeout) {
        for (uint32_t i = 0; i < def->goal->candidate_count; i++) {
            if (is_of_behavior(def->goal->candidates[i], code, kind)) {
                return def->goal->candidates[i];
            }
        }
        if (child_of(at)) { /* only a chart has other routines */
            *kind = machine->is_test ? IMPEL_COST_GUARD : IMPEL_COST_CODE;
            return at->child->def;
        }
    } else if (!is_of_behavior(def->body, code, kind)) {
        (void)is_of_behavior(def->otherwise, code, kind);
    }
    return imp_named_behavior_of(at)->def;
}

static bool is_screen_of(const step_def *def, const routine *code)
{
    return def->kind == STEP_GOAL && def->goal->screen && code == &def->goal->screen->routine;
}

static account *open_routine(ledger *self, const agent *runner, const step *at, const vm *machine)
{
    const routine *code = machine->routine;
    subject about = {.code = code, .kind = IMPEL_COST_CODE, .where = code->where};
    if (at && is_screen_of(at->def, code)) {
        const goal_def *goal = at->def->goal;
        about.kind = IMPEL_COST_CHOICE;
        about.where = goal->candidates[0]->where;
        imp_text_printf(begin_words(self), "%s", goal->signature);
        return open_account(self, runner, &about);
    }
    const behavior_def *owner =
        at ? find_owner(at, machine, &about.kind) : runner->entity->def->root;
    about.owner = account_of_behavior(self, runner, owner);
    about.test = machine->is_test ? code : NULL;
    text *name = begin_words(self);
    for (uint32_t i = 0; i < code->clause_count; i++) {
        imp_text_printf(name, "%s%s", i > 0 ? " " : "", code->clauses[i].text);
    }
    return open_account(self, runner, &about);
}

impel_cost *imp_run_account(ledger *self, const agent *runner, const step *at, const vm *machine)
{
    account *found = find_account(self, machine->routine);
    return &(found ? found : open_routine(self, runner, at, machine))->cost;
}

/* States and transitions. */

static void describe_transition(text *out, const chart_def *def, const transition_def *taken)
{
    const transition_spec *spec = taken->spec;
    imp_text_printf(out, "%s", taken->source > 0 ? def->states[taken->source].name : "*");
    for (uint32_t i = 0; i < spec->targets.count; i++) {
        imp_text_printf(out, "%s%s", i > 0 ? ", " : " -> ", spec->targets.items[i].name);
    }
    if (spec->label && *spec->label) {
        imp_text_printf(out, ": %s", spec->label);
    }
}

impel_cost *imp_chart_account(ledger *self, const agent *runner, const step *goal,
                              const chart_news *news)
{
    const transition_def *taken = news->kind == NEWS_TRANSITION ? news->transition : NULL;
    const state_def *entered = taken ? NULL : &news->def->states[news->state];
    subject about = {.code = taken ? (const void *)taken : entered};
    account *found = find_account(self, about.code);
    if (found) {
        return &found->cost;
    }
    about.owner = account_of_behavior(self, runner, goal->child->def);
    if (taken) {
        about.kind = IMPEL_COST_TRANSITION;
        about.where = taken->spec->where;
        describe_transition(begin_words(self), news->def, taken);
    } else {
        about.kind = IMPEL_COST_STATE;
        about.where = entered->spec->where;
        imp_text_printf(begin_words(self), "%s", entered->name);
    }
    return &open_account(self, runner, &about)->cost;
}
