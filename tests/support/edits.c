#include "edits.h"

static void log_report(const impel_reload_report *report, void *user)
{
    game *g = user;
    text entry = {0};
    append(&entry, "%s",
           report->status != IMPEL_OK ? "refused"
           : report->changed          ? "reloaded"
                                      : "unchanged");
    clear(&g->message_text);
    append(&g->message_text, "%s", report->errors);
    for (size_t i = 0; i < report->restart_count; i++) {
        const impel_restart *each = report->restarts[i];
        const char *name = each->agent_user;
        append(&entry, ", %s %s%s%s",
               each->kind == IMPEL_RESTART_DROPPED_PATCH ? "dropping" : "restarting",
               name ? name : "", name ? "'s " : "", each->name);
        append(&g->message_text, "%s", each->errors ? each->errors : "");
    }
    note(g, NULL, entry.chars);
}

void log_reloads(game *g)
{
    expect_ok(g, impel_on_reload(g->world, log_report, g));
}

impel_status try_reload(game *g, const char *source)
{
    return impel_reload(g->world, g->program, &(impel_source){.path = "agent.abl", .text = source},
                        1);
}

impel_status try_reload_agent(game *g, const char *members)
{
    text source = {0};
    append(&source, "behaving_entity Agent { %s " STOCK_ACTS " }", members);
    return try_reload(g, source.chars);
}
