#include "plan/messages.h"

#include "plan/observer.h"

/* Of a longer chain, the innermost goals say the most. */
enum { LONGEST_CHAIN = 10 };

void imp_emit(const agent *self, impel_message_kind kind, location where, const text *words)
{
    frame *output = self->planner->output;
    out_message message = {{OUT_MESSAGE, 0}, id_of(self), kind,
                           where.file,       where.line,  where.column};
    frame_begin(output, &message, sizeof message);
    imp_frame_put_text(output, imp_text_string(words), words->bytes.count);
    end_output(self->planner);
}

static const char *path_of(const agent *self, location where)
{
    return self->mind.image->program->files[where.file].path;
}

static void append_chain(const agent *self, text *words, const step *at)
{
    unsigned goals = 0;
    for (; at; at = goal_above(at)) {
        const step_def *def = at->def;
        if (def->kind != STEP_GOAL || ++goals > LONGEST_CHAIN) {
            continue;
        }
        imp_text_printf(words, "\n  in goal %s, ", def->goal->name);
        if (request_of(at)) {
            imp_text_printf(words, "from the game");
        } else {
            imp_text_printf(words, "from %s:%u", path_of(self, def->where),
                            (unsigned)def->where.line);
        }
    }
    if (goals > LONGEST_CHAIN) {
        imp_text_printf(words, "\n  in %u more goals", goals - LONGEST_CHAIN);
    }
    imp_text_printf(words, "\n  in entity %s", self->entity->def->name);
}

void imp_report(agent *self, impel_message_kind kind, step *at, location where, const char *format,
                ...)
{
    text *words = &self->planner->message;
    imp_text_clear(words);
    imp_text_printf(words, "%s:%u:%u: %s: ", path_of(self, where), (unsigned)where.line,
                    (unsigned)where.column, kind == IMPEL_MESSAGE_NOTICE ? "note" : "error");
    va_list arguments;
    va_start(arguments, format);
    imp_text_vprintf(words, format, arguments);
    va_end(arguments);
    OBSERVE(MESSAGE_REPORTED, self, .step = at, .words = imp_text_string(words));
    append_chain(self, words, at);
    imp_emit(self, kind, where, words);
}
