#include "plan/team_entry.h"

#include "plan/conflicts.h"
#include "plan/goals.h"
#include "plan/observer.h"
#include "plan/outcome.h"

typedef struct answer {
    const behavior_def *part;
    variables *bound; /* its first variables */
} answer;

/* An entry that is being settled. */
typedef struct invitation {
    agent *initiator;
    step *goal;
    const behavior_def *chosen;
    variables *arguments;
    team *team;
    answer *answers; /* one for each seat */
} invitation;

static answer answer_with(agent *self, const behavior_def *part, const cell *bound)
{
    return (answer){part,
                    variables_create(store_of(self), &part->variables, bound, part->entry_slots)};
}

static const named_memory *role_at(const invitation *self, uint32_t index)
{
    return self->initiator->mind.image->memories[self->chosen->team[index]];
}

/* Always false. */
static bool refuse(const invitation *self, const named_memory *role, const agent *refuser,
                   const char *why)
{
    planner *shared = self->initiator->planner;
    if (shared->observers) {
        int length = (int)(strlen(role->name) - strlen(ROLE_SUFFIX));
        imp_text_clear(&shared->message);
        imp_text_printf(&shared->message, "%.*s %s", length, role->name, why);
        OBSERVE(TEAM_REFUSED, self->initiator, .step = self->goal, .behavior = self->chosen,
                .other = refuser, .words = imp_text_string(&shared->message));
    }
    return false;
}

/* Two programs may give one name to different structs. A behavior's variables begin with its
 * parameters. */
static bool has_same_kinds(const goal_def *asked, const invitation *self)
{
    const shape *given = &self->chosen->variables;
    if (asked->parameters.slot_count != self->goal->def->goal->parameters.slot_count) {
        return false;
    }
    for (uint32_t i = 0; i < asked->parameters.slot_count; i++) {
        const slot_def *slot = &asked->parameters.slots[i];
        if (slot->kind != given->slots[i].kind ||
            strcmp(slot->type_name, given->slots[i].type_name) != 0) {
            return false;
        }
    }
    return true;
}

static const step_def *find_joint_goal(const invitation *self, const entity_def *asked)
{
    for (uint32_t i = 0; i < asked->joint_goal_count; i++) {
        const goal_def *goal = asked->joint_goals[i].goal;
        if (strcmp(goal->signature, self->chosen->signature) == 0 && has_same_kinds(goal, self)) {
            return &asked->joint_goals[i];
        }
    }
    return NULL;
}

/* Gives the teammate its goal, and has it choose a part. */
static bool ask(invitation *self, uint32_t seat, const named_memory *role, agent *asked)
{
    if (!asked) {
        return refuse(self, role, NULL, "is not in the group");
    }
    if (asked->paused || asked->step_count >= LIMIT_TREE_STEPS) {
        return refuse(self, role, asked, asked->paused ? "is paused" : "has too many steps");
    }
    const step_def *def = find_joint_goal(self, asked->entity->def);
    if (!def) {
        return refuse(self, role, asked, "has no joint behavior of that signature");
    }
    const shape *parameters = &def->goal->parameters;
    const variables *given = self->arguments;
    spawning origin = {.arguments = given ? variables_create(store_of(asked), parameters,
                                                             given->cells, given->count)
                                          : NULL};
    step *goal = imp_spawn_step(asked, asked->root, def, 0, origin);
    imp_team_seat(self->team, seat, asked, goal);
    leave_state(asked, goal);
    prepare_step(asked, goal);
    const cell *bound = NULL;
    const behavior_def *part = choose_behavior(asked, goal, &bound);
    if (part) {
        self->answers[seat] = answer_with(asked, part, bound);
    }
    flush_line(asked);
    return part || refuse(self, role, asked, "has no behavior for this team that passes");
}

/* The player after `previous`, or the first, that is not the initiator. */
static memory *next_player(const invitation *self, const named_memory *role, const memory *previous)
{
    const memory *own = &self->initiator->mind.memory;
    const list *players = imp_group_players(group_of(own), role);
    memory *next = NULL;
    if (players) {
        next = previous ? LIST_NEXT(previous, memory, role_link)
                        : LIST_FIRST(players, memory, role_link);
    }
    return next == own ? LIST_NEXT(own, memory, role_link) : next;
}

/* The initiator's place in `teammembers`, or NO_INDEX. */
static uint32_t own_place(const invitation *self)
{
    for (uint32_t i = 0; i < self->chosen->team_size; i++) {
        if (role_at(self, i) == self->initiator->mind.memory.role) {
            return i;
        }
    }
    return NO_INDEX;
}

static bool ask_all(invitation *self)
{
    uint32_t own = own_place(self);
    uint32_t seat = 1;
    memory *player = NULL;
    for (uint32_t i = 0; i < self->chosen->team_size; i++) {
        if (i == own) {
            continue;
        }
        const named_memory *role = role_at(self, i);
        player = next_player(self, role, player && player->role == role ? player : NULL);
        if (!ask(self, seat++, role, owner_of(player))) {
            return false;
        }
    }
    return true;
}

static bool has_only_team_effects(const behavior_def *part)
{
    for (uint32_t i = 0; i < part->step_count; i++) {
        if (!(part->steps[i].modifiers & TEAM_EFFECT_ONLY)) {
            return false;
        }
    }
    return true;
}

static void start_part(member *self, const behavior_def *part, const cell *bound)
{
    imp_expand_goal(self->agent, self->goal, part, bound);
    /* Nothing in it is needed, so the others must not wait for it. */
    if (self->team->needs_all && child_of(self->goal) && has_only_team_effects(part)) {
        imp_end_part(self, IMPEL_SUCCESS, true);
    }
}

/* A teammate that is busy with a rival enters suspended, which holds the others too. */
static void enter(const invitation *self)
{
    for (uint32_t seat = 0; seat < self->team->size; seat++) {
        member *each = &self->team->members[seat];
        const answer *given = &self->answers[seat];
        OBSERVE(TEAM_ENTERED, each->agent, .step = each->goal, .behavior = given->part,
                .other = self->initiator);
        if (seat > 0 && each->goal->def->conflict) {
            imp_yield_to_rivals(each->agent, each->goal);
        }
        start_part(each, given->part, given->bound ? given->bound->cells : NULL);
        flush_line(each->agent);
        wake_agent(each->agent);
    }
}

static void call_off(const invitation *self)
{
    for (uint32_t seat = 0; seat < self->team->size; seat++) {
        member asked = self->team->members[seat];
        if (asked.agent) {
            imp_team_unseat(&self->team->members[seat]);
        }
        if (asked.agent && seat > 0) {
            imp_discard_step(asked.agent, asked.goal);
        }
    }
    imp_team_destroy(self->team);
    imp_pass_over(self->initiator, self->goal, self->chosen);
}

/* The goal's arguments are in the planner's. */
static void form_team(agent *self, step *goal, const behavior_def *chosen, const cell *bound)
{
    const impel_allocator *allocator = &pool_of(self)->allocator;
    const shape *parameters = &goal->def->goal->parameters;
    invitation asked = {.initiator = self, .goal = goal, .chosen = chosen};
    uint32_t size = chosen->team_size + (own_place(&asked) == NO_INDEX);
    asked.arguments = variables_create(store_of(self), parameters, self->planner->arguments.items,
                                       parameters->slot_count);
    asked.answers = imp_alloc(allocator, size * sizeof *asked.answers);
    asked.answers[0] = answer_with(self, chosen, bound);
    asked.team = imp_team_create(self->planner, size);
    asked.team->serial = ++self->planner->serial;
    imp_team_found(asked.team, self, goal, chosen);
    imp_team_seat(asked.team, 0, self, goal);

    OBSERVE(TEAM_ASKED, self, .step = goal, .behavior = chosen);
    flush_line(self);
    self->steps_left -= size - 1;
    if (ask_all(&asked)) {
        enter(&asked);
    } else {
        call_off(&asked);
    }
    for (uint32_t seat = 0; seat < size; seat++) {
        variables_release(store_of(self), asked.answers[seat].bound);
    }
    imp_free(allocator, asked.answers, size * sizeof *asked.answers);
    variables_release(store_of(self), asked.arguments);
}

void imp_execute_joint_goal(agent *self, step *goal)
{
    const cell *bound = NULL;
    const behavior_def *chosen =
        prepare_step(self, goal) ? choose_behavior(self, goal, &bound) : NULL;
    member *own = member_of(goal);
    if (!chosen) {
        imp_end_step(self, goal, IMPEL_FAILURE);
    } else if (!own) {
        form_team(self, goal, chosen, bound);
    } else if (imp_names_team(own, chosen)) {
        start_part(own, chosen, bound);
    } else {
        /* The old team leaves before the goal is chosen again. */
        imp_desert_team(own);
        enter_state(self, goal, STATE_READY);
    }
}
