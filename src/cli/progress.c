#define _POSIX_C_SOURCE 200809L

#include "cli/progress.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

enum { FIRST_AFTER_MS = 500, THEN_EVERY_MS = 100 };

static int64_t now_ms(void)
{
    struct timespec now = {0};
    timespec_get(&now, TIME_UTC);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

void imp_progress_show(progress *self, double fraction)
{
    if (!self->has_begun) {
        self->has_begun = true;
        self->is_on_terminal = isatty(fileno(stderr));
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
