#include "cli/progress.h"

#include "base/system.h"
#include "cli/process.h"

#include <string.h>

enum { FIRST_AFTER_MS = 500, THEN_EVERY_MS = 100 };

static int64_t now_ms(void)
{
    return imp_wall_time() / IMPEL_MS(1);
}

void imp_progress_show(progress *self, double fraction)
{
    if (!self->has_begun) {
        self->has_begun = true;
        self->is_on_terminal = imp_is_terminal(stderr);
        self->next_ms = now_ms() + FIRST_AFTER_MS;
    }
    if (self->is_on_terminal && now_ms() >= self->next_ms) {
        fprintf(stderr, "\r%s %3d%%", self->label, (int)(fraction * 100));
        self->is_shown = true;
        self->next_ms = now_ms() + THEN_EVERY_MS;
    }
}

void imp_progress_end(progress *self)
{
    if (self->is_shown) {
        fprintf(stderr, "\r%*s\r", (int)(strlen(self->label) + strlen(" 100%")), "");
        self->is_shown = false;
    }
}
