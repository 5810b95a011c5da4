/* How a replay reports a problem, and jumps back to the call that it is in. */
#include "replay/replay.h"

#include <inttypes.h>

static void guard(impel_replay *self, jmp_buf *escape)
{
    self->escape = escape;
    imp_scribe_guard(&self->scribe, escape);
}

/* The arenas jump without a status. */
static void note_failure(impel_replay *self)
{
    self->status = self->status ? self->status : imp_out_of_memory(self->world);
}

impel_status imp_replay_attempt(impel_replay *self, void (*work)(impel_replay *self))
{
    jmp_buf escape;
    imp_arena_free(page_of(self));
    self->calls = (table){0};
    guard(self, &escape);
    if (setjmp(escape) == 0) {
        work(self);
    } else {
        note_failure(self);
        imp_text_printf(&self->failure, "%s", impel_last_error(self->world));
    }
    guard(self, NULL);
    return self->status;
}

void imp_replay_shield(impel_replay *self, void (*work)(impel_replay *self, void *context),
                       void *context)
{
    jmp_buf *const outer = self->escape;
    jmp_buf escape;
    guard(self, &escape);
    if (setjmp(escape) == 0) {
        work(self, context);
    } else {
        note_failure(self);
    }
    guard(self, outer);
}

void imp_replay_stop(impel_replay *self, impel_status status)
{
    self->status = status;
    longjmp(*self->escape, 1);
}

void imp_replay_refuse(impel_replay *self, const char *format, ...)
{
    text problem = {.allocator = &self->desc.allocator};
    va_list arguments;
    va_start(arguments, format);
    imp_text_vprintf(&problem, format, arguments);
    va_end(arguments);
    imp_fail(self->world, IMPEL_BAD_TRACE, "%s:%" PRIu64 ": error: %s", self->desc.path,
             self->lines.number, imp_text_string(&problem));
    impel_status status = problem.failed ? imp_out_of_memory(self->world) : IMPEL_BAD_TRACE;
    imp_text_free(&problem);
    imp_replay_stop(self, status);
}

void imp_replay_require(impel_replay *self, impel_status status)
{
    if (status == IMPEL_NO_MEMORY) {
        imp_replay_stop(self, status);
    }
    if (status != IMPEL_OK) {
        imp_replay_refuse(self, "%s", impel_last_error(self->world));
    }
}

void imp_replay_warn(impel_replay *self, const char *format, ...)
{
    uint64_t line = self->lines.number > 0 ? self->lines.number : 1;
    text words = {.allocator = &self->desc.allocator};
    imp_text_printf(&words, "%s:%" PRIu64 ": warning: ", self->desc.path, line);
    va_list arguments;
    va_start(arguments, format);
    imp_text_vprintf(&words, format, arguments);
    va_end(arguments);
    imp_show_message(self->world, &(impel_message){.kind = IMPEL_MESSAGE_WARNING,
                                                   .text = imp_text_string(&words),
                                                   .file = self->desc.path,
                                                   .line = (uint32_t)line});
    imp_text_free(&words);
}
