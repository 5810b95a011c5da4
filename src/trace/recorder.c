#include "trace/recorder.h"

#include "trace/base64.h"
#include "trace/roll.h"

void imp_recorder_init(recorder *self, const impel_world_desc *options, const catalog *types)
{
    *self = (recorder){.options = options, .line.allocator = &options->allocator};
    imp_scribe_init(&self->scribe, &options->allocator, types);
    self->reports.allocator = self->earlier_reports.allocator = &self->scribe.troupe.pool.allocator;
}

void imp_recorder_free(recorder *self)
{
    for (size_t i = 0; i < self->programs.all.count; i++) {
        known_program *known = self->programs.all.items[i].item;
        if (known) {
            imp_arena_free(&known->storage);
        }
    }
    imp_scribe_free(&self->scribe);
    imp_text_free(&self->line);
}

static json *begin_line(recorder *self, line_kind kind, json *subject)
{
    return imp_scribe_record(&self->scribe, imp_line_words.words[kind], subject);
}

static void learn_program(recorder *self, const traced_program *loaded, uint64_t number)
{
    pool *lasting = &self->scribe.troupe.pool;
    const program *source = loaded->program;
    known_program *known = pool_take(lasting, sizeof *known);
    *known = (known_program){.program = source, .number = number};
    imp_arena_init(&known->storage, &lasting->source);
    (void)slots_mirror(&self->programs, &lasting->allocator, loaded->id, known);
    known->storage.on_failure = lasting->on_failure;
    known->instant = ARENA_ARRAY(&known->storage, bool *, source->entity_count);
    for (uint32_t i = 0; i < source->entity_count; i++) {
        known->instant[i] = ARENA_ARRAY(&known->storage, bool, source->entities[i].act_count);
    }
    known->storage.on_failure = NULL;
}

/* Returns its number. */
static uint64_t forget_program(recorder *self, uint64_t id)
{
    known_program *known = slots_find(&self->programs, id);
    uint64_t number = known->number;
    slots_unmirror(&self->programs, id);
    imp_arena_free(&known->storage);
    pool_give(&self->scribe.troupe.pool, known, sizeof *known);
    frame_clear(&self->earlier_reports);
    return number;
}

static json *sources_line(recorder *self, line_kind kind, const traced_program *loaded,
                          uint64_t number)
{
    arena *page = &self->scribe.page;
    learn_program(self, loaded, number);
    json *line = begin_line(self, kind, imp_json_unsigned(page, number));
    json *files = imp_json_add(line, "files", imp_json_array(page));
    for (uint32_t i = 0; i < loaded->file_count; i++) {
        const source_file *source = &loaded->program->files[i];
        json *file = imp_json_add(files, NULL, imp_json_object(page));
        add_string(&self->scribe, file, "path", source->path);
        if (i >= loaded->listed_count) {
            imp_json_add(file, "included", imp_json_bool(page, true));
        }
        imp_json_add(file, "text", imp_json_text(page, source->text, source->length));
    }
    return line;
}

static json *load_line(recorder *self, const traced_program *loaded)
{
    return sources_line(self, LINE_LOAD, loaded, ++self->program_count);
}

static json *unload_line(recorder *self, const traced_program *unloaded)
{
    uint64_t number = forget_program(self, unloaded->id);
    return begin_line(self, LINE_UNLOAD, imp_json_unsigned(&self->scribe.page, number));
}

static json *header_line(recorder *self, const trace_entry *what)
{
    scribe *writer = &self->scribe;
    json *line = begin_line(self, LINE_HEADER, imp_json_integer(&writer->page, TRACE_VERSION));
    add_string(writer, line, "release", IMPEL_VERSION);
    add_string(writer, line, "mode", imp_mode_words.words[self->options->mode]);
    add_unsigned(writer, line, "seed", self->options->seed);
    add_unsigned(writer, line, "step_budget", self->options->step_budget);
    json *programs = imp_json_add(line, "programs", imp_json_array(&writer->page));
    for (size_t i = 0; i < what->program_count; i++) {
        imp_json_add(programs, NULL, load_line(self, &what->programs[i]));
    }
    return line;
}

static void add_unless_empty(json *line, const char *key, json *records)
{
    if (records->child) {
        imp_json_add(line, key, records);
    }
}

/* Returns the decisions, and adds the calls to their array. */
static json *record_output(recorder *self, payload output, json *calls)
{
    scribe *writer = &self->scribe;
    json *decisions = imp_json_array(&writer->page);
    for (const record *decided; (decided = take_record(&output));) {
        json *decision = imp_scribe_decision(writer, decided).record;
        if (decision) {
            imp_json_add(decisions, NULL, decision);
        } else if (decided->kind == OUT_CALL) {
            imp_json_add(calls, NULL, imp_scribe_call(writer, (const out_call *)decided));
        }
    }
    return decisions;
}

static json *frame_line(recorder *self, const trace_entry *what)
{
    scribe *writer = &self->scribe;
    bool is_tick = what->kind == LINE_TICK;
    json *line = begin_line(self, what->kind,
                            is_tick ? imp_json_unsigned(&writer->page, what->tick)
                                    : imp_json_bool(&writer->page, true));
    add_integer(writer, line, "time", what->now);
    add_unless_empty(line, "in", imp_record_changes(self, what->parts[PART_CHANGES]));
    if (is_tick) {
        add_unless_empty(line, "reports", imp_record_reports(self, what->parts[PART_REPORTS]));
    }
    json *calls = imp_json_array(&writer->page);
    json *decisions = record_output(self, what->parts[PART_OUTPUT], calls);
    add_unless_empty(line, "calls", calls);
    add_unless_empty(line, "out", decisions);
    return line;
}

static json *reload_line(recorder *self, const trace_entry *what)
{
    const traced_program *loaded = what->programs;
    const known_program *former = slots_find(&self->programs, loaded->id);
    json *calls = imp_json_array(&self->scribe.page);
    json *ended = record_output(self, what->parts[PART_FAREWELL], calls);
    imp_recast(&self->scribe.troupe, former->program, loaded->program, what->parts[PART_ROLL]);
    json *decisions = record_output(self, what->parts[PART_OUTPUT], calls);

    json *line = sources_line(self, LINE_RELOAD, loaded, forget_program(self, loaded->id));
    imp_record_bindings(self, line, what->parts[PART_ROLL]);
    add_unless_empty(line, "calls", calls);
    add_unless_empty(line, "ended", ended);
    add_unless_empty(line, "out", decisions);
    return line;
}

static json *restore_line(recorder *self, const trace_entry *what, restore_cause cause)
{
    scribe *writer = &self->scribe;
    payload save = what->parts[PART_SAVE];
    json *line = begin_line(self, LINE_RESTORE,
                            imp_json_string(&writer->page, imp_cause_words.words[cause]));
    imp_record_roll(self, line, what->parts[PART_ROLL]);
    add_string(writer, line, "save", imp_base64_encode(&writer->page, save.at, part_size(save)));
    frame_clear(&self->earlier_reports);
    return line;
}

/* NULL if the entry gives none. */
static json *build_line(recorder *self, const trace_entry *what)
{
    switch (what->kind) {
    case LINE_RESTORE:
        return what->cause == CAUSE_START ? NULL : restore_line(self, what, what->cause);
    case LINE_LOAD:
        return load_line(self, what->programs);
    case LINE_UNLOAD:
        return unload_line(self, what->programs);
    case LINE_RELOAD:
        return reload_line(self, what);
    case LINE_END:
        return begin_line(self, LINE_END, imp_json_bool(&self->scribe.page, true));
    default:
        return frame_line(self, what);
    }
}

static void print_line(recorder *self, const json *line)
{
    if (line) {
        imp_json_print(&self->line, line);
        imp_text_append(&self->line, "\n", 1);
    }
}

static void print_lines(recorder *self, const trace_entry *what)
{
    if (self->has_begun) {
        print_line(self, build_line(self, what));
        return;
    }
    self->has_begun = true;
    print_line(self, header_line(self, what));
    if (part_size(what->parts[PART_SAVE]) > 0) {
        print_line(self, restore_line(self, what, CAUSE_START));
    }
}

bool imp_record(recorder *self, const trace_entry *what)
{
    jmp_buf on_failure;
    if (setjmp(on_failure)) {
        return false;
    }
    imp_scribe_guard(&self->scribe, &on_failure);
    imp_text_clear(&self->line);
    print_lines(self, what);
    imp_troupe_settle(&self->scribe.troupe);
    imp_arena_free(&self->scribe.page);
    imp_scribe_guard(&self->scribe, NULL);
    return !self->line.failed;
}
