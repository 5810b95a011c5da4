#include "api/agents.h"
#include "api/values.h"
#include "cli/command.h"
#include "cli/progress.h"

#include <impel/impel.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { TICK, AGENT, GOAL, WITH };

enum {
    MOST_SHOWN = 8,
    MOST_FOLLOWED = 2 * MOST_SHOWN, /* some may die in the very tick */
    /* Keeping reasons is slow, so an agent's last decision is looked for only this far back. */
    TICKS_FOLLOWED = 20000
};

typedef struct inquiry {
    uint64_t tick;
    const char *agent, *goal;
    bool is_following;
    size_t followed;
    progress progress;
} inquiry;

static bool is_asked_about(const inquiry *self, const impel_replay_agent *member)
{
    return !self->agent || strcmp(self->agent, member->name) == 0 ||
           strcmp(self->agent, member->entity) == 0;
}

static bool has_goal(const inquiry *self, const impel_world *world,
                     const impel_replay_agent *member)
{
    const entity_def *entity = find_proxy(world, PACKED(member->id))->entity->def;
    return !self->goal || imp_has_goal_or_act(entity, self->goal);
}

static void follow(impel_world *world, const impel_replay_agent *member, void *user)
{
    inquiry *self = user;
    if (self->is_following && self->followed < MOST_FOLLOWED && is_asked_about(self, member) &&
        has_goal(self, world, member)) {
        impel_keep_reasons(world, member->id, true);
        self->followed++;
    }
}

static void hear(const impel_message *message, void *user)
{
    inquiry *self = user;
    if (message->kind == IMPEL_MESSAGE_WARNING) {
        imp_progress_end(&self->progress);
        imp_diagnose("%s", message->text);
    }
}

static exit_status no_such_agent(const inquiry *self, const impel_replay_tick *tick)
{
    if (tick->agent_count == 0) {
        return imp_input_error("no agent is alive in tick %" PRIu64, tick->number);
    }
    return imp_input_error("no agent '%s' is alive in tick %" PRIu64
                           "; the oldest of the %zu is '%s'",
                           self->agent, tick->number, tick->agent_count, tick->agents[0]->name);
}

/* An agent whose entity has no such goal is passed over, unless that is true of them all. */
static exit_status explain(const inquiry *self, impel_world *world, const impel_replay_tick *tick)
{
    size_t shown = 0;
    bool any_asked = false;
    for (size_t i = 0; i < tick->agent_count; i++) {
        const impel_replay_agent *member = tick->agents[i];
        const char *explanation;
        if (!is_asked_about(self, member)) {
            continue;
        }
        any_asked = true;
        impel_status status = impel_why(world, member->id, self->goal, &explanation);
        if (status != IMPEL_OK && status != IMPEL_NOT_FOUND) {
            return imp_input_error("%s", impel_last_error(world));
        }
        if (status == IMPEL_OK && ++shown <= MOST_SHOWN) {
            printf("%s%s. %s", shown > 1 ? "\n" : "", member->name, explanation);
        }
    }
    if (shown > MOST_SHOWN) {
        imp_diagnose("impel: note: %zu more agents are left out; --agent NAME shows one",
                     shown - MOST_SHOWN);
    }
    if (shown > 0) {
        return EXIT_OK;
    }
    return any_asked ? imp_input_error("%s", impel_last_error(world)) : no_such_agent(self, tick);
}

/* The first tick is always followed, since until it is read nothing says what its number is. */
static void follow_if_near(inquiry *self, impel_world *world, const impel_replay_tick *tick)
{
    bool is_near = self->tick - tick->number <= TICKS_FOLLOWED;
    if (self->is_following && !is_near) {
        impel_keep_reasons(world, (impel_agent_id){0}, false);
    }
    self->is_following = is_near;
    self->followed = 0;
    for (size_t i = 0; is_near && i < tick->agent_count; i++) {
        follow(world, tick->agents[i], self);
    }
    self->followed = 0; /* a restore may replace them all */
}

static void note_what_came_before(const inquiry *self, const impel_replay_tick *tick, bool is_first)
{
    const char *leap = tick->was_rolled_back             ? "rolled back"
                       : tick->was_restored && !is_first ? "restored a save"
                       : tick->was_reloaded              ? "reloaded a program"
                                                         : NULL;
    if (leap) {
        imp_diagnose("impel: note: the game %s just before this tick", leap);
    }
    if (tick->number > self->tick) {
        imp_diagnose("impel: note: the loop was busy, so tick %" PRIu64
                     " was merged into tick %" PRIu64,
                     self->tick, tick->number);
    }
}

static exit_status replay_and_explain(inquiry *self, impel_replay *replay)
{
    impel_world *world = impel_replay_world(replay);
    const impel_replay_tick *tick = NULL;
    impel_status status;
    uint64_t first = 0;
    uint64_t played = 0;
    while ((status = impel_replay_step(replay, &tick)) == IMPEL_OK && tick &&
           tick->number < self->tick) {
        first = played ? first : tick->number;
        played = tick->number + 1;
        follow_if_near(self, world, tick);
        imp_progress_show(&self->progress, (double)(played - first) / (double)(self->tick - first));
    }
    imp_progress_end(&self->progress);
    if (status != IMPEL_OK) {
        imp_diagnose("%s", impel_last_error(world));
    }
    /* The tick in which edited agents diverge is the very one to ask about. */
    bool has_arrived = tick && tick->number >= self->tick;
    if (status != IMPEL_OK && !(status == IMPEL_DIVERGED && has_arrived)) {
        return EXIT_BAD_INPUT;
    }
    if (!has_arrived) {
        return played ? imp_input_error("the trace ends with tick %" PRIu64, played - 1)
                      : imp_input_error("the trace has no ticks");
    }
    if (!played && tick->was_restored && tick->number > self->tick) {
        return imp_input_error("the trace begins with tick %" PRIu64, tick->number);
    }
    note_what_came_before(self, tick, !played);
    exit_status explained = explain(self, world, tick);
    return status == IMPEL_OK ? explained : EXIT_BAD_INPUT;
}

static exit_status why(const invocation *call)
{
    inquiry self = {
        .agent = call->values[AGENT], .goal = call->values[GOAL], .progress.label = "replaying"};
    if (!call->values[TICK]) {
        return imp_usage_error(call->command, "say which tick, with '--tick N'");
    }
    if ((call->source_count > 1) != (call->values[WITH] != NULL)) {
        return imp_usage_error(call->command,
                               "give one trace, and any edited files after '--with'");
    }
    if (imp_option_number(call, TICK, &self.tick) != EXIT_OK) {
        return EXIT_BAD_USAGE;
    }
    self.is_following = true;
    impel_replay_desc desc = {.size = sizeof desc,
                              .path = call->sources[0].path,
                              .edits = call->sources + 1,
                              .edit_count = call->source_count - 1,
                              .on_message = hear,
                              .on_spawn = follow,
                              .user = &self};
    impel_replay *replay = NULL;
    impel_status opened = impel_replay_open(&desc, &replay);
    exit_status status = EXIT_BAD_INPUT;
    if (opened == IMPEL_OK) {
        status = replay_and_explain(&self, replay);
    } else if (replay) {
        imp_diagnose("%s", impel_last_error(impel_replay_world(replay)));
    } else {
        imp_input_error("%s", impel_status_text(opened));
    }
    impel_replay_close(replay);
    return status;
}

const command imp_why_command = {
    .name = "why",
    .synopsis = "TRACE --tick N [--agent A] [--goal G] [--with FILE...]",
    .summary = "explain the decisions of one tick of a trace",
    .description =
        "Replays the trace, and says for each agent which steps it chose and over what, which\n"
        "clause of each candidate behavior failed and on what values, and what it then waits for.",
    .options = {[TICK] = {.name = "--tick", .value_name = "N", .help = "the tick, from 0"},
                [AGENT] = {.name = "--agent",
                           .value_name = "A",
                           .help = "only this agent (Guard#3), or those of this entity"},
                [GOAL] = {.name = "--goal",
                          .value_name = "G",
                          .help = "only what concerns this goal or act"},
                [WITH] = {.name = "--with", .help = "replay with the edited files that follow"}},
    .run = why};
