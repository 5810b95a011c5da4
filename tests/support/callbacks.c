/* The log, and the callbacks that write it. */
#include "game.h"

#include <stdio.h>
#include <string.h>

void note(game *g, const void *agent_user, const char *entry)
{
    append(&g->log, "%s", g->log.length > 0 ? "; " : "");
    const char *written = g->log.chars + g->log.length;
    if (agent_user) {
        append(&g->log, "%s: ", (const char *)agent_user);
    }
    append(&g->log, "%s", entry);
    if (g->trigger && strcmp(g->trigger, written) == 0) {
        g->trigger = NULL;
        g->reaction(g);
    }
}

void when(game *g, const char *entry, void (*reaction)(game *g))
{
    g->trigger = entry;
    g->reaction = reaction;
}

const char *take_log(game *g)
{
    clear(&g->answer);
    append(&g->answer, "%s", g->log.chars);
    clear(&g->log);
    return g->answer.chars;
}

static void log_message(const impel_message *message, void *user)
{
    game *g = user;
    g->message = *message;
    clear(&g->message_text);
    append(&g->message_text, "%s", message->text);
    clear(&g->message_file);
    append(&g->message_file, "%s", message->file ? message->file : "");
    switch (message->kind) {
    case IMPEL_MESSAGE_PRINT:
        note(g, message->agent_user, message->text);
        break;
    case IMPEL_MESSAGE_WARNING:
        append(&g->warnings, "%s\n", message->text);
        break;
    case IMPEL_MESSAGE_NOTICE:
        note(g, message->agent_user, "notice");
        break;
    case IMPEL_MESSAGE_FAULT:
        note(g, message->agent_user, "fault");
        break;
    case IMPEL_MESSAGE_LIMIT:
        note(g, message->agent_user, "limit");
        break;
    case IMPEL_MESSAGE_LOG: {
        text entry = {0};
        append(&entry, "log %s", message->text);
        note(g, message->agent_user, entry.chars);
        break;
    }
    }
}

impel_status create_world(game *g, impel_world_desc desc)
{
    desc.size = sizeof desc;
    desc.mode = g->mode;
    desc.allocator = heap_allocator(&g->heap);
    desc.on_message = log_message;
    desc.user = g;
    return impel_world_create(&desc, &g->world);
}

void log_goal_end(const impel_goal_end *end, void *user)
{
    static const char *const entries[] = {[IMPEL_SUCCESS] = "goal succeeded",
                                          [IMPEL_FAILURE] = "goal failed",
                                          [IMPEL_RUNNING] = "goal running",
                                          [IMPEL_CANCELLED] = "goal cancelled"};
    game *g = user;
    g->goal_end = *end;
    note(g, end->agent_user, entries[end->outcome]);
}

static void append_call(text *to, const impel_act *act)
{
    append(to, "%s", act->name);
    for (size_t i = 0; i < act->arg_count; i++) {
        const impel_value *arg = &act->args[i];
        append(to, "%s", i > 0 ? ", " : "(");
        if (arg->type == IMPEL_WME && arg->as.wme) {
            append_wme(to, arg->as.wme);
        } else {
            append_value(to, arg);
        }
    }
    append(to, "%s", act->arg_count > 0 ? ")" : "");
}

impel_outcome start_and_hold(const impel_act *act, void *user)
{
    game *g = user;
    text entry = {0};
    append(&entry, "start ");
    append_call(&entry, act);

    started_act *started = &g->acts[g->act_count++ % COUNT_OF(g->acts)];
    started->id = act->id;
    snprintf(started->label, sizeof started->label, "%.20s%s%.100s",
             act->agent_user ? (const char *)act->agent_user : "", act->agent_user ? ": " : "",
             entry.chars + strlen("start "));
    note(g, act->agent_user, entry.chars);
    return IMPEL_RUNNING;
}

static impel_outcome start_and_succeed(const impel_act *act, void *user)
{
    start_and_hold(act, user);
    return IMPEL_SUCCESS;
}

static impel_outcome start_and_fail(const impel_act *act, void *user)
{
    start_and_hold(act, user);
    return IMPEL_FAILURE;
}

static impel_outcome say(const impel_act *act, void *user)
{
    note(user, act->agent_user, act->args[0].as.s ? act->args[0].as.s : "null");
    return IMPEL_SUCCESS;
}

impel_outcome abort_at_once(const impel_act *act, void *user)
{
    char entry[128];
    snprintf(entry, sizeof entry, "abort %s", act->name);
    note(user, act->agent_user, entry);
    return IMPEL_SUCCESS;
}

static impel_outcome abort_slowly(const impel_act *act, void *user)
{
    abort_at_once(act, user);
    return IMPEL_RUNNING;
}

impel_status bind_actuators(game *g)
{
    impel_actuator actuators[] = {
        {.name = "Hold", .start = start_and_hold, .abort = abort_at_once},
        {.name = "Linger", .start = start_and_hold, .abort = abort_slowly},
        {.name = "Finish", .start = start_and_succeed, .abort = abort_at_once},
        {.name = "Fail", .start = start_and_fail, .abort = abort_at_once},
        {.name = "Say", .start = say, .abort = abort_at_once, .instant = true},
    };
    impel_status status = IMPEL_OK;
    for (size_t i = 0; i < COUNT_OF(actuators) && status == IMPEL_OK; i++) {
        actuators[i].size = sizeof actuators[i];
        actuators[i].user = g;
        status = impel_bind_actuator(g->world, &actuators[i]);
    }
    return status;
}

impel_act_id act_id(const game *g, const char *label)
{
    for (size_t age = 1; age <= g->act_count && age <= COUNT_OF(g->acts); age++) {
        const started_act *started = &g->acts[(g->act_count - age) % COUNT_OF(g->acts)];
        if (strcmp(started->label, label) == 0) {
            return started->id;
        }
    }
    return (impel_act_id){0};
}
