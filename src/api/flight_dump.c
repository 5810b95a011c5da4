#include "api/flight_dump.h"

#include "api/programs.h"
#include "api/replacement.h"
#include "trace/recorder.h"

#include <errno.h>

static uint64_t hash_of(const program *original)
{
    return imp_hash_number((uintptr_t)original);
}

/* A patch replaces the arrays of a program, and leaves the old ones as they were. */
static bool copy_program(dump *self, const program *original)
{
    program *copy = ARENA_NEW(&self->storage, program);
    if (copy) {
        *copy = *original;
    }
    return copy &&
           imp_table_add(&self->programs, &self->storage.allocator, hash_of(original), copy);
}

bool imp_dump_prepare(dump *self, impel_world *world, const history *kept, const char *path)
{
    *self = (dump){.options = &world->options, .first = kept->first, .last = kept->last};
    imp_arena_init(&self->storage, &world->options.allocator);
    self->path = imp_arena_string(&self->storage, path);
    bool fits = self->path != NULL;
    for (size_t i = 0; fits && i < world->catalog.types.count; i++) {
        fits =
            VEC_PUSH(&self->storage.allocator, &self->catalog.types, world->catalog.types.items[i]);
    }
    for (size_t slot = 0; fits && slot < world->programs.all.count; slot++) {
        const loaded_program *loaded = world->programs.all.items[slot].item;
        fits = !loaded || copy_program(self, loaded->program);
    }
    return fits;
}

void imp_dump_free(dump *self)
{
    imp_arena_free(&self->storage);
}

/* One that has been retired has no copy, as it changes no more. */
static bool use_copies(dump *self, trace_entry *what)
{
    traced_program *programs = ARENA_ARRAY(&self->storage, traced_program, what->program_count);
    for (size_t i = 0; programs && i < what->program_count; i++) {
        programs[i] = what->programs[i];
        const program *copy =
            imp_table_find(&self->programs, hash_of(programs[i].program), NULL, NULL);
        programs[i].program = copy ? copy : programs[i].program;
    }
    what->programs = programs;
    return programs != NULL;
}

static int write_entry(dump *self, recorder *writer, FILE *file, trace_entry what)
{
    if (!use_copies(self, &what) || !imp_record(writer, &what)) {
        return ENOMEM;
    }
    if (what.kind == LINE_TICK) {
        self->first_tick = self->has_ticks ? self->first_tick : what.tick;
        self->last_tick = what.tick;
        self->has_ticks = true;
    }
    size_t size = writer->line.bytes.count;
    return fwrite(imp_text_string(&writer->line), 1, size, file) == size ? 0 : errno;
}

static int write_entries(dump *self, FILE *file)
{
    recorder writer;
    imp_recorder_init(&writer, self->options, &self->catalog);
    int error = 0;
    for (const kept_entry *each = self->first; each && !error;
         each = each == self->last ? NULL : each->next) {
        error = write_entry(self, &writer, file, each->entry);
    }
    if (!error) {
        error = write_entry(self, &writer, file, (trace_entry){.kind = LINE_END});
    }
    imp_recorder_free(&writer);
    return error;
}

void imp_dump_write(void *context)
{
    dump *self = context;
    replacement target;
    if (!imp_replacement_open(&target, &self->options->allocator, self->path)) {
        self->error = errno;
        return;
    }
    self->error = write_entries(self, target.file);
    if (self->error) {
        imp_replacement_discard(&target);
    } else if (!imp_replacement_publish(&target)) {
        self->error = errno;
    }
}
