#include "script/duk_heap.h"

#include "base/random.h"
#include "script/duk_globals.h"
#include "script/duk_text.h"

enum {
    INTERRUPT_PERIOD = 256 * 1024, /* Duktape's own, in instructions */
    WORK_PER_DESCENT = 4,
    WORK_PER_BLOCK = 16,
    BYTES_PER_WORK = 256,
    WORK_PER_STEP = 1024,
    /* A restored heap has another past, so upkeep costs steps only when there is a great deal. */
    STEPS_OF_UPKEEP = 256,
    /* Duktape answers a refusal by collecting garbage and asking again. */
    MOST_REFUSALS = 8,
    /* Each kind of recursion has a limit of its own. This one is for several within each other. */
    MOST_STACK = 160 * 1024
};

string *imp_script_keep(script *self, const text *kept)
{
    return imp_string_create(self->store, self->host->mind->memory.owner, imp_text_string(kept),
                             kept->bytes.count);
}

script *imp_script_of(duk_context *js)
{
    duk_memory_functions functions;
    duk_get_memory_functions(js, &functions);
    return functions.udata;
}

void imp_push_stashed(duk_context *js, stash_slot slot)
{
    duk_push_heap_stash(js);
    duk_get_prop_index(js, -1, slot);
    duk_remove(js, -2);
}

void imp_stash(duk_context *js, stash_slot slot)
{
    duk_push_heap_stash(js);
    duk_swap_top(js, -2);
    duk_put_prop_index(js, -2, slot);
    duk_pop(js);
}

void imp_require_memory(duk_context *js, bool allocated)
{
    if (!allocated) {
        (void)duk_range_error(js, "out of memory");
    }
}

void imp_script_halt(script *self, script_halt reason)
{
    if (self->halt == NOT_HALTED || reason == HALTED_BY_POOL) {
        self->halt = reason;
    }
    imp_halt_duktape(self->js);
}

void imp_script_charge(script *self, size_t work)
{
    self->work += (int64_t)work;
    if (self->halt != NOT_HALTED || self->work > LIMIT_SCRIPT_WORK) {
        imp_script_halt(self, HALTED_BY_WORK);
    }
}

bool imp_script_on_interrupt(void *user)
{
    script *self = user;
    /* The first comes before any instruction. */
    imp_script_charge(self, self->was_interrupted ? INTERRUPT_PERIOD : 0);
    self->was_interrupted = true;
    return self->halt != NOT_HALTED;
}

static uintptr_t stack_position(void)
{
#ifdef __GNUC__
    return (uintptr_t)__builtin_frame_address(0);
#else
    volatile char here = 0;
    return (uintptr_t)&here;
#endif
}

/* Duktape asks whenever its C code recurses, which is how a regular expression backtracks. */
bool imp_script_on_descent(void *user)
{
    script *self = user;
    imp_script_charge(self, WORK_PER_DESCENT);
    return self->halt != NOT_HALTED || stack_position() + MOST_STACK < self->stack_base;
}

bool imp_script_on_scan(void *user, size_t work)
{
    script *self = user;
    imp_script_charge(self, work < LIMIT_SCRIPT_WORK ? work : LIMIT_SCRIPT_WORK + 1);
    return self->halt != NOT_HALTED;
}

double imp_script_random(void *user)
{
    script *self = user;
    return (double)(random_next(&self->host->mind->random) >> 11) * 0x1p-53;
}

double imp_script_clock(void *user)
{
    const script *self = user;
    impel_time milliseconds = self->store->now / IMPEL_MS(1);
    return (double)milliseconds;
}

/* The heap itself and its globals are made whatever the tree holds. */
static bool has_room(const script *self, size_t growth)
{
    return growth <= LIMIT_SCRIPT_BYTES - self->held &&
           (!self->host || self->owner->tree_bytes + growth <= LIMIT_TREE_BYTES);
}

/* Allocating is work too, which is what stops a built-in function that goes on and on. */
static bool may_grow(script *self, size_t old_size, size_t new_size)
{
    if (!has_room(self, new_size - old_size)) {
        if (++self->refusals >= MOST_REFUSALS) {
            imp_script_halt(self, HALTED_BY_SIZE);
        }
        return false;
    }
    size_t work = WORK_PER_BLOCK + new_size / BYTES_PER_WORK;
    self->upkeep += (int64_t)work;
    imp_script_charge(self, work);
    return self->halt == NOT_HALTED;
}

static void *reallocate(void *user, void *block, size_t old_size, size_t new_size)
{
    script *self = user;
    if (new_size > old_size && !may_grow(self, old_size, new_size)) {
        return NULL;
    }
    pool *source = &self->store->pool;
    jmp_buf *way_out = source->on_failure;
    /* Duktape recurses without end if it is refused while it makes its heap. */
    source->on_failure = self->js ? NULL : way_out;
    void *moved = source->allocator.reallocate(source, block, old_size, new_size);
    source->on_failure = way_out;
    if (!moved && new_size != 0) {
        imp_script_halt(self, HALTED_BY_POOL);
        return NULL;
    }
    self->held += new_size - old_size;
    self->owner->tree_bytes += new_size - old_size;
    return moved;
}

/* Duktape does not say how large a block was, so each begins with its size. */
static void *resize_block(void *user, void *block, duk_size_t size)
{
    uint64_t *start = block ? (uint64_t *)block - 1 : NULL;
    size_t new_size = size == 0 || size > LIMIT_SCRIPT_BYTES ? size : sizeof *start + size;
    start = reallocate(user, start, start ? (size_t)*start : 0, new_size);
    if (!start) {
        return NULL;
    }
    *start = new_size;
    return start + 1;
}

static void *take_block(void *user, duk_size_t size)
{
    return resize_block(user, NULL, size);
}

static void give_block(void *user, void *block)
{
    resize_block(user, block, 0);
}

/* Nothing throws outside a protected call. If it did, the world would stop and the game go on. */
static void leave_tick(void *user, const char *why)
{
    (void)why;
    const script *self = user;
    longjmp(*self->store->pool.on_failure, 1);
}

/* An error knows its line within a piece of source, whose name is the line that it starts on. */
static uint32_t line_of_error(duk_context *js, duk_idx_t error)
{
    duk_get_prop_string(js, error, "fileName");
    duk_get_prop_string(js, error, "lineNumber");
    duk_uint_t first = duk_to_uint32(js, -2);
    duk_uint_t within = duk_to_uint32(js, -1);
    return first && within ? (uint32_t)(first + within - 1) : 0;
}

static bool tells_of_recursion(const char *words)
{
    return strstr(words, "recursion limit") || strstr(words, "stack limit") ||
           strstr(words, "stack depth limit");
}

static duk_ret_t describe_thrown(duk_context *js, void *job)
{
    script *self = job;
    duk_idx_t thrown = duk_get_top_index(js);
    uint32_t line = duk_is_error(js, thrown) ? line_of_error(js, thrown) : 0;
    bool is_syntax = duk_is_syntax_error(js, thrown);
    bool is_range = duk_is_range_error(js, thrown);
    imp_pull_text(js, thrown, &self->result);
    const char *words = imp_text_string(&self->result);
    self->went_too_deep = is_range && tells_of_recursion(words);
    const char *own_line = is_syntax ? strstr(words, " (line ") : NULL;
    if (own_line) {
        self->result.bytes.count = (size_t)(own_line - words);
        self->result.bytes.items[self->result.bytes.count] = '\0';
    }
    if (line != 0 && line != self->where.line) {
        imp_text_printf(&self->result, " (line %lu)", (unsigned long)line);
    }
    return 0;
}

static void begin_call(script *self, script_host *host)
{
    self->host = host;
    self->work = self->upkeep = 0;
    self->was_interrupted = self->went_too_deep = false;
    self->refusals = 0;
    self->halt = NOT_HALTED;
    self->stack_base = stack_position();
    imp_text_clear(&self->result);
}

static uint32_t steps_spent(const script *self)
{
    if (self->halt != NOT_HALTED) {
        return LIMIT_SCRIPT_WORK / WORK_PER_STEP;
    }
    int64_t lots = self->upkeep / WORK_PER_STEP / STEPS_OF_UPKEEP;
    return (uint32_t)((self->work - self->upkeep) / WORK_PER_STEP + lots * STEPS_OF_UPKEEP);
}

bool imp_script_call(script *self, script_host *host, duk_safe_call_function task, void *job)
{
    begin_call(self, host);
    if (host && host->is_overdrawn) {
        self->halt = HALTED_BY_HOST;
        return false;
    }
    bool finished = duk_safe_call(self->js, task, job, 0, 1) == DUK_EXEC_SUCCESS;
    if (!finished && self->halt == NOT_HALTED &&
        duk_safe_call(self->js, describe_thrown, self, 1, 1) != DUK_EXEC_SUCCESS) {
        imp_text_clear(&self->result);
    }
    duk_pop(self->js);
    imp_release_duktape(self->js);

    /* A script that could go on after this would not do the same in a replay. */
    if (self->halt == HALTED_BY_POOL) {
        leave_tick(self, NULL);
    }
    if (host && steps_spent(self) > 0) {
        host->spend(host, steps_spent(self));
    }
    return finished && self->halt == NOT_HALTED;
}

script_failure imp_script_failure(const script *self)
{
    if (self->halt == HALTED_BY_HOST) {
        return (script_failure){0};
    }
    if (self->halt == HALTED_BY_WORK) {
        return (script_failure){"the script ran for too long; it may be in an endless loop", true};
    }
    if (self->halt == HALTED_BY_SIZE) {
        return (script_failure){"the chart's scripts hold too much memory", true};
    }
    bool has_words = self->result.bytes.count != 0;
    return (script_failure){has_words ? imp_text_string(&self->result) : "the script threw",
                            self->went_too_deep};
}

script *imp_script_create(store *shared, mind *owner, const char *name, const char *session_id)
{
    script *self = pool_take(&shared->pool, sizeof *self);
    *self = (script){.store = shared,
                     .owner = owner,
                     .allocator = {reallocate, self},
                     .scratch.allocator = &self->allocator,
                     .result.allocator = &self->allocator};
    begin_call(self, NULL);
    self->js = duk_create_heap(take_block, resize_block, give_block, self, leave_tick);
    imp_meter_duktape(self->js);
    imp_script_call(self, NULL, imp_define_globals, &(script_identity){name, session_id});
    return self;
}

void imp_script_destroy(script *self)
{
    if (!self) {
        return;
    }
    begin_call(self, NULL);
    duk_destroy_heap(self->js);
    imp_table_free(&self->compiled, &self->allocator);
    imp_text_free(&self->scratch);
    imp_text_free(&self->result);
    pool_give(&self->store->pool, self, sizeof *self);
}
