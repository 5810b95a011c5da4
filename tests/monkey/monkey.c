/* The monkey's programs and callbacks. */
#include "monkey.h"

#include <string.h>

#define AGENT(edit)                                                                               \
    "wme Item { key int id; float x; String name; } event Hit { int n; } event go;"               \
    "register function int roll(int);"                                                            \
    "behaving_entity Agent { register wme Item; register act a(); register act int b(String);"    \
    "    register act q() with Queue; register act t() with Timed; register act f() with Fail;"   \
    "    register act i() with Quick; conflict a q errand; int n; " edit                          \
    "    joint parallel behavior carry() { teammembers Agent Mate; act t(); }"                    \
    "    sequential behavior errand() { on_exit { System.out.println(n++); } act i(); act q(); }" \
    "    fsm behavior Machine() { state Idle { ability errand when (roll(n) > 0); act f(); }"     \
    "        state Busy { n = act b(\"x\" + n); -> Idle on success; -> Idle after 40ms; }"        \
    "        Idle -> Busy on go, Hit, \"signal\"; }"                                              \
    "    initial_tree { with (persistent) subgoal work(); subgoal Machine();"                     \
    "        with (persistent, timeout 50ms) joint subgoal carry();"                              \
    "        with (persistent, success_test { Board (Item x > 1) }) act t();"                     \
    "        with (persistent) { wait 30ms; mental_act { n /= roll(n); } subgoal errand(); } } }"

static const char *const agent_edits[] = {
    AGENT("sequential behavior work() { context_condition { !(Item id == 1) } act a(); }"),
    AGENT("String added = \"new\"; sequential behavior work() { act t(); act a(); }"),
    AGENT("sequential behavior work() { act unknown(); }")};

static const char chart[] =
    "<scxml name='Chart' datamodel='ecmascript'><datamodel><data id='seen' expr='[]'/></datamodel>"
    "<state id='a'><onentry><send event='go' delay='20ms'/><log expr='seen.length'/></onentry>"
    "<transition event='*' target='a'><script>seen = [_event.data]</script></transition>"
    "</state></scxml>";

static const item items[] = {{0, 0.5F, "zero"}, {1, 2, NULL}, {2, -1, "two"}};

uint32_t below(monkey *self, uint32_t limit)
{
    return draw_below(&self->random, limit);
}

impel_value any_value(monkey *self)
{
    impel_agent_id agent = ANY(self->kept.agents);
    return ONE_OF(impel_value, impel_int(0), impel_int(1), impel_int(2), impel_int(1),
                  impel_string("word"), impel_string(NULL), impel_double(0.5),
                  impel_agent_value(agent), {.type = IMPEL_WME}, {0});
}

static monkey *play_about(void *user)
{
    monkey *self = user;
    self->depth++;
    while (self->depth < 4 && below(self, 3) == 0) {
        make_any_call(self);
    }
    self->depth--;
    return self;
}

bool open_file(const char *path, const char **bytes, size_t *size, void *user)
{
    monkey *self = play_about(user);
    *bytes = strcmp(path, "chart.scxml") == 0 ? chart : agent_edits[below(self, 9) / 4];
    *size = strlen(*bytes);
    return strchr(path, '.');
}

void close_file(const char *bytes, size_t size, void *user)
{
    (void)bytes, (void)size;
    play_about(user);
}

/* What a callback is given must outlast any call that it makes, which a sanitizer then sees. */
static void read_text(monkey *self, const char *words)
{
    self->random += words ? strlen(words) : 0;
}

static void read_values(monkey *self, const impel_value *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        self->random += impel_value_format(&values[i], NULL, 0);
    }
}

void hear_message(const impel_message *message, void *user)
{
    read_text(play_about(user), message->text);
    read_text(user, message->file);
}

void hear_line(const char *line, void *user)
{
    read_text(play_about(user), line);
}

void hear_goal_end(const impel_goal_end *end, void *user)
{
    read_text(play_about(user), end->reason);
}

void hear_state(const impel_state_change *change, void *user)
{
    read_text(play_about(user), change->state);
    read_text(user, change->event);
    read_text(user, change->text);
    read_values(user, change->values, change->value_count);
}

static void hear_restart(const impel_restart *restart, void *user)
{
    read_text(play_about(user), restart->name);
    read_text(user, restart->errors);
}

void hear_reload(const impel_reload_report *report, void *user)
{
    read_text(play_about(user), report->errors);
    for (size_t i = 0; i < report->restart_count; i++) {
        hear_restart(report->restarts[i], user);
    }
}

void hear_rest(impel_world *world, void *user)
{
    (void)world;
    play_about(user);
}

void hear_release(void *user)
{
    play_about(user)->bindings--;
}

impel_outcome handle_act(const impel_act *act, void *user)
{
    monkey *self = user;
    ANY(self->kept.acts) = act->id;
    self->acts++;
    read_text(play_about(self), act->name);
    read_values(self, act->args, act->arg_count);
    return ONE_OF(impel_outcome, IMPEL_RUNNING, IMPEL_RUNNING, IMPEL_SUCCESS, IMPEL_FAILURE);
}

void sense_items(const impel_sensing *sensing, void *user)
{
    monkey *self = user;
    for (size_t i = 0; i < COUNT_OF(items) && below(play_about(self), 3); i++) {
        impel_report(sensing, &items[i], sizeof(item) + !below(self, 50));
    }
    if (!below(self, 8)) {
        impel_report_unchanged(sensing);
    }
    read_text(self, sensing->type);
}

void list_items(const impel_sensing *sensing, impel_span *out, void *user)
{
    (void)sensing;
    *out = (impel_span){items, below(play_about(user), COUNT_OF(items) + 1)};
}

void locate_agent(const impel_sensing *sensing, impel_sphere *sphere, void *user)
{
    (void)sensing;
    sphere->center[0] = below(play_about(user), 3);
}

void answer_call(const impel_call *call, void *user)
{
    monkey *self = ((monkey *)user)->guest;
    ANY(self->kept.agents) = call->agent;
    impel_value answer = any_value(play_about(self));
    if (below(self, 8)) {
        impel_call_return(call, RARELY_NULL(&answer), 1);
    } else {
        impel_call_fail(call, NAME("no"));
    }
}

static impel_handle map_handle(impel_handle saved, void *user)
{
    play_about(user);
    return saved;
}

static void map_agent(impel_agent_id saved, impel_agent_id *out, void *user)
{
    (void)saved;
    monkey *self = play_about(user);
    *out = ANY(self->kept.agents);
}

static void map_group(impel_group_id saved, const char *name, impel_group_id *out, void *user)
{
    (void)saved;
    monkey *self = play_about(user);
    read_text(self, name);
    *out = ANY(self->kept.groups);
}

static void *adopt_agent(const impel_restored_agent *agent, void *user)
{
    monkey *self = user;
    ANY(self->kept.agents) = agent->id;
    read_text(play_about(self), agent->entity);
    return self;
}

static void adopt_goal(impel_restored_goal *goal, void *user)
{
    read_text(play_about(user), goal->name);
    goal->on_end = hear_goal_end;
    goal->user = user;
}

static impel_resumption adopt_act(const impel_act *act, impel_act_id saved_id, void *user)
{
    (void)saved_id;
    handle_act(act, user);
    return (impel_resumption)below(user, 3);
}

impel_restore_desc restore_callbacks(monkey *self)
{
    return (impel_restore_desc){.size = sizeof(impel_restore_desc),
                                .user = self,
                                .map_handle = map_handle,
                                .map_agent = map_agent,
                                .map_group = map_group,
                                .on_agent = adopt_agent,
                                .on_restart = hear_restart,
                                .on_goal = adopt_goal,
                                .on_act = adopt_act};
}
