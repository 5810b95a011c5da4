#include "trace/recorder.h"

void imp_recorder_init(recorder *self, const impel_allocator *allocator, const catalog *types)
{
    *self = (recorder){.line.allocator = allocator};
    imp_scribe_init(&self->scribe, allocator, types);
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

static const known_program *learn_program(recorder *self, const traced_program *loaded)
{
    pool *memory = &self->scribe.troupe.pool;
    const program *source = loaded->program;
    known_program *known = pool_take(memory, sizeof *known);
    *known = (known_program){.program = source, .number = ++self->program_count};
    imp_arena_init(&known->storage, &memory->source);
    (void)slots_mirror(&self->programs, &memory->allocator, loaded->id, known);
    known->storage.on_failure = memory->on_failure;
    known->instant = ARENA_ARRAY(&known->storage, bool *, source->entity_count);
    for (uint32_t i = 0; i < source->entity_count; i++) {
        known->instant[i] = ARENA_ARRAY(&known->storage, bool, source->entities[i].act_count);
    }
    known->storage.on_failure = NULL;
    return known;
}

static json *load_line(recorder *self, const traced_program *loaded)
{
    arena *page = &self->scribe.page;
    uint64_t number = learn_program(self, loaded)->number;
    json *line = begin_line(self, LINE_LOAD, imp_json_unsigned(page, number));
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

static json *unload_line(recorder *self, const traced_program *unloaded)
{
    pool *memory = &self->scribe.troupe.pool;
    known_program *known = slots_find(&self->programs, unloaded->id);
    json *line =
        begin_line(self, LINE_UNLOAD, imp_json_unsigned(&self->scribe.page, known->number));
    (void)slots_mirror(&self->programs, &memory->allocator, unloaded->id, NULL);
    imp_arena_free(&known->storage);
    pool_give(memory, known, sizeof *known);
    frame_clear(&self->earlier_reports);
    return line;
}

static json *header_line(recorder *self, const trace_entry *what)
{
    scribe *writer = &self->scribe;
    json *line = begin_line(self, LINE_HEADER, imp_json_integer(&writer->page, TRACE_VERSION));
    add_string(writer, line, "release", IMPEL_VERSION);
    add_string(writer, line, "mode", imp_mode_words.words[what->options->mode]);
    add_unsigned(writer, line, "seed", what->options->seed);
    add_unsigned(writer, line, "step_budget", what->options->step_budget);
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

static json *frame_line(recorder *self, const trace_entry *what)
{
    scribe *writer = &self->scribe;
    bool is_tick = what->kind == LINE_TICK;
    json *line = begin_line(self, what->kind,
                            is_tick ? imp_json_unsigned(&writer->page, what->given->tick)
                                    : imp_json_bool(&writer->page, true));
    add_integer(writer, line, "time", what->given->now);
    add_unless_empty(line, "in", imp_record_changes(self, &what->given->changes));
    if (is_tick) {
        add_unless_empty(line, "reports", imp_record_reports(self, &what->given->reports));
    }
    json *calls = imp_json_array(&writer->page);
    json *decisions = imp_json_array(&writer->page);
    for (size_t at = what->output_start; at < what->output->bytes.count;) {
        const record *decided = frame_record_at(what->output, at);
        json *decision = imp_scribe_decision(writer, decided).record;
        if (decision) {
            imp_json_add(decisions, NULL, decision);
        } else if (decided->kind == OUT_CALL) {
            imp_json_add(calls, NULL, imp_scribe_call(writer, (const out_call *)decided));
        }
        at += decided->size;
    }
    add_unless_empty(line, "calls", calls);
    add_unless_empty(line, "out", decisions);
    return line;
}

static json *build_line(recorder *self, const trace_entry *what)
{
    switch (what->kind) {
    case LINE_HEADER:
        return header_line(self, what);
    case LINE_LOAD:
        return load_line(self, what->programs);
    case LINE_UNLOAD:
        return unload_line(self, what->programs);
    case LINE_END:
        return begin_line(self, LINE_END, imp_json_bool(&self->scribe.page, true));
    default:
        return frame_line(self, what);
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
    imp_json_print(&self->line, build_line(self, what));
    imp_text_append(&self->line, "\n", 1);
    imp_troupe_settle(&self->scribe.troupe);
    imp_arena_free(&self->scribe.page);
    imp_scribe_guard(&self->scribe, NULL);
    return !self->line.failed;
}
