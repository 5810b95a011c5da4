/* Short forms of reloading, for the latest program. */
#ifndef IMPEL_TESTS_EDITS_H
#define IMPEL_TESTS_EDITS_H

#include "charts.h"

/* From now on the log has each report: "reloaded, restarting Walk(), dropping patch",
 * "unchanged" or "refused". The errors of the latest are the game's `message_text`. */
void log_reloads(game *g);

/* As try_load and load_agent. */
impel_status try_reload(game *g, const char *source);
impel_status try_reload_agent(game *g, const char *members);

/* Reloads, and compares the log. */
#define expect_reload(g, members, log)                  \
    do {                                                \
        log_reloads(g);                                 \
        expect_ok(g, try_reload_agent((g), (members))); \
        expect_log(g, log);                             \
    } while (0)

#endif
