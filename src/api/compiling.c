#include "api/compiling.h"

/* Payload: texts with the words and the path. */
typedef struct warning {
    record head;
    uint32_t line, column;
} warning;

static void hear(const impel_message *message, void *user)
{
    compilation *self = user;
    if (message->kind != IMPEL_MESSAGE_WARNING) {
        imp_text_printf(&self->errors, "%s%s", self->errors.bytes.count ? "\n" : "", message->text);
        return;
    }
    warning kept = {.line = message->line, .column = message->column};
    frame_begin(&self->warnings, &kept, sizeof kept);
    imp_frame_put_string(&self->warnings, message->text);
    imp_frame_put_string(&self->warnings, message->file);
    (void)frame_end(&self->warnings); /* a lost warning is no reason to undo the work */
}

void imp_begin_compiling(compilation *self, impel_world *world, const impel_source *sources,
                         size_t count)
{
    const impel_allocator *allocator = &world->options.allocator;
    *self = (compilation){.request = {.allocator = allocator,
                                      .files = &world->options.files,
                                      .sources = sources,
                                      .source_count = count,
                                      .report = hear,
                                      .user = self},
                          .world = world,
                          .errors.allocator = allocator,
                          .warnings.allocator = allocator};
}

static void show_warning(impel_world *world, const warning *kept)
{
    payload rest = PAYLOAD_OF(kept);
    impel_message message = {
        .kind = IMPEL_MESSAGE_WARNING, .line = kept->line, .column = kept->column};
    message.text = imp_payload_text(&rest).bytes;
    message.file = imp_payload_text(&rest).bytes;
    imp_show_message(world, &message);
}

impel_status imp_end_compiling(compilation *self, impel_status status)
{
    for (const record *each = NULL; (each = frame_next(&self->warnings, each));) {
        show_warning(self->world, (const warning *)each);
    }
    if (status == IMPEL_NO_MEMORY || self->errors.failed) {
        status = imp_out_of_memory(self->world);
    } else if (status != IMPEL_OK) {
        imp_fail(self->world, status, "%s", imp_text_string(&self->errors));
    }
    imp_text_free(&self->errors);
    imp_frame_free(&self->warnings);
    return status;
}
