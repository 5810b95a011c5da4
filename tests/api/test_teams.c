/* Teams of every size under random refusals, failures, suspensions and deaths. */
#include "charts.h"

#include <string.h>

enum { MOST_MEMBERS = 6, MOST_ACTS = 512, SEEDS = 240, MISHAP_TICKS = 12, DODGE = 0 };

typedef struct member {
    impel_agent_id id;
    bool is_willing, is_present, is_paused, has_worked;
    int failures;  /* of its acts; it has two behaviors to lose */
    bool has_done; /* the last act of a behavior has succeeded */
} member;

typedef struct act_record {
    impel_act_id id;
    member *owner;
    int32_t stage; /* DODGE, or 1 and then 2 of a part */
    int ends;
} act_record;

typedef struct crew {
    game *game;
    uint64_t seed;
    bool needs_all;
    uint32_t size;
    member members[MOST_MEMBERS];
    impel_group_id group;
    bool has_cause_to_fail;

    act_record acts[MOST_ACTS];
    size_t act_count;
    int stray_calls;
    int results;
    impel_outcome result;
} crew;

static impel_outcome start_work(const impel_act *act, void *user)
{
    crew *c = user;
    member *owner = act->agent_user;
    owner->has_worked = owner->has_worked || act->args[0].as.i != DODGE;
    if (c->act_count == MOST_ACTS) {
        c->stray_calls++;
    } else {
        c->acts[c->act_count++] = (act_record){act->id, owner, act->args[0].as.i, 0};
    }
    return IMPEL_RUNNING;
}

static impel_outcome abort_work(const impel_act *act, void *user)
{
    crew *c = user;
    c->stray_calls++;
    for (size_t i = 0; i < c->act_count; i++) {
        if (memcmp(&c->acts[i].id, &act->id, sizeof act->id) == 0) {
            c->acts[i].ends++;
            c->stray_calls--;
        }
    }
    return IMPEL_SUCCESS;
}

static void keep_result(const impel_goal_end *end, void *user)
{
    crew *c = user;
    c->results++;
    c->result = end->outcome;
}

static void load_members(crew *c)
{
    text team = {0};
    text source = {0};
    for (uint32_t i = 0; i < c->size; i++) {
        append(&team, " R%u", (unsigned)i);
    }
    append(&source,
           "behaving_entity Agent { conflict task dodge; boolean willing; register act work(int);"
           "register goal lead; register goal dodge;"
           "sequential behavior dodge() { act work(0); }"
           "sequential behavior lead() { with (%s_needed_for_success) joint subgoal task(); }",
           c->needs_all ? "team" : "one");
    for (int specificity = 0; specificity < 2; specificity++) {
        append(&source,
               "joint sequential behavior task() { teammembers%s; specificity %d;"
               "    precondition { (willing) } act work(1); act work(2); }",
               team.chars, specificity);
    }
    append(&source, "initial_tree { wait; } }");
    load(c->game, source.chars);
}

static void assemble(crew *c)
{
    static const char *const roles[MOST_MEMBERS] = {"R0", "R1", "R2", "R3", "R4", "R5"};
    game *g = c->game;
    expect_ok(g, impel_bind_actuator(g->world,
                                     OPTIONS(impel_actuator, .name = "work", .start = start_work,
                                             .abort = abort_work, .user = c)));
    load_members(c);
    c->group = create_group(g, NULL);
    uint32_t first = draw_below(&c->seed, c->size); /* so that the initiator thinks at any place */
    for (uint32_t i = 0; i < c->size; i++) {
        uint32_t index = (first + i) % c->size;
        member *m = &c->members[index];
        m->is_willing = draw_below(&c->seed, 30) != 0;
        m->is_present = index == 0 || draw_below(&c->seed, 30) != 0;
        c->has_cause_to_fail = c->has_cause_to_fail || !m->is_willing || !m->is_present;
        impel_named_value willing = {"willing", impel_bool(m->is_willing)};
        impel_agent_desc desc = {.size = sizeof desc,
                                 .user = m,
                                 .variables = &willing,
                                 .variable_count = 1,
                                 .group = c->group,
                                 .role = roles[index]};
        if (m->is_present) {
            expect_ok(g, impel_spawn(g->world, &desc, &m->id));
        }
    }
    expect_ok(g, impel_keep_reasons(g->world, (impel_agent_id){0}, true));
    expect_ok(g, impel_goal_start(
                     g->world, c->members[0].id,
                     OPTIONS(impel_goal_desc, .name = "lead", .on_end = keep_result, .user = c),
                     NULL));
}

/* A member whose part is done has nothing for a dodge to suspend. */
static size_t count_running(const crew *c, bool dodges)
{
    size_t count = 0;
    for (const act_record *act = c->acts; act < c->acts + c->act_count; act++) {
        bool matters = act->owner->is_present && !(dodges && act->owner->has_done);
        count += act->ends == 0 && (act->stage == DODGE) == dodges && matters;
    }
    return count;
}

static void settle(crew *c)
{
    for (int i = 0; i < 4; i++) {
        expect_ok(c->game, impel_tick(c->game->world, TICK));
        expect_ok(c->game, impel_sync(c->game->world));
    }
    assert_string_equal(c->game->message_text.chars, "");
}

static void finish_some_acts(crew *c, bool may_fail)
{
    for (size_t i = 0; i < c->act_count; i++) {
        act_record *act = &c->acts[i];
        if (act->ends > 0 || draw_below(&c->seed, 3) != 0) {
            continue;
        }
        bool fails = may_fail && act->stage != DODGE && draw_below(&c->seed, 6) == 0;
        act->ends++;
        act->owner->failures += fails;
        act->owner->has_done = act->owner->has_done || (act->stage == 2 && !fails);
        c->has_cause_to_fail = c->has_cause_to_fail || act->owner->failures >= 2;
        expect_ok(c->game, impel_act_finish(c->game->world, act->id,
                                            fails ? IMPEL_FAILURE : IMPEL_SUCCESS, NULL));
    }
}

static void strike(crew *c, member *m)
{
    game *g = c->game;
    uint32_t mishap = draw_below(&c->seed, 40);
    if (mishap < 2) {
        m->is_present = false;
        c->has_cause_to_fail = true;
        expect_ok(g, mishap == 0
                         ? impel_agent_destroy(g->world, m->id)
                         : impel_agent_set_group(g->world, m->id, (impel_group_id){0}, NULL));
    } else if (mishap < 10) {
        expect_ok(g,
                  impel_goal_start(g->world, m->id,
                                   OPTIONS(impel_goal_desc, .name = "dodge", .priority = 5), NULL));
    } else if (mishap < 14) {
        m->is_paused = !m->is_paused;
        expect_ok(g, impel_agent_set_paused(g->world, m->id, m->is_paused));
    }
}

static bool any_is_paused(const crew *c)
{
    bool found = false;
    for (uint32_t i = 0; i < c->size; i++) {
        found = found || c->members[i].is_paused;
    }
    return found;
}

static void play(crew *c)
{
    settle(c);
    for (int i = 0; i < MISHAP_TICKS; i++) {
        member *m = &c->members[draw_below(&c->seed, c->size)];
        finish_some_acts(c, true);
        if (m->is_present) {
            strike(c, m);
        }
        settle(c);
        if (!any_is_paused(c) && (count_running(c, true) > 0 || c->results > 0)) {
            assert_int_equal(count_running(c, false), 0);
        }
    }
    for (uint32_t i = 0; i < c->size; i++) {
        (void)impel_agent_set_paused(c->game->world, c->members[i].id, false);
    }
    for (int i = 0; i < 60; i++) {
        finish_some_acts(c, false);
        tick(c->game);
    }
}

static void check_result(const crew *c)
{
    uint32_t done = 0;
    for (uint32_t i = 0; i < c->size; i++) {
        done += c->members[i].has_done;
    }
    assert_int_equal(c->results, 1);
    if (c->result == IMPEL_SUCCESS) {
        assert_true(done >= (c->needs_all ? c->size : 1));
    } else {
        assert_true(c->has_cause_to_fail);
    }
    for (size_t i = 0; i < c->act_count; i++) {
        assert_int_equal(c->acts[i].ends, 1);
    }
    assert_int_equal(c->stray_calls, 0);
    assert_int_equal(impel_idle_time(c->game->world), IMPEL_NEVER);
}

/* A teammate's result goes nowhere, so its reasons are what tell it. */
static void check_agreement(const crew *c)
{
    for (const member *m = c->members + 1; m < c->members + c->size; m++) {
        if (m->is_present && m->has_worked) {
            const char *why = "";
            expect_ok(c->game, impel_why(c->game->world, m->id, "task", &why));
            expect_part(why, c->result == IMPEL_SUCCESS ? "goal task (agent.abl:1) succeeded"
                                                        : "goal task (agent.abl:1) failed");
        }
    }
}

static void team_comes_to_rest_agreed_and_ends_each_act_once(game *g)
{
    static crew c;
    int outcomes[IMPEL_CANCELLED + 1] = {0};
    for (uint32_t number = 0; number < SEEDS; number++) {
        restart(g, (impel_world_desc){0});
        c = (crew){.game = g,
                   .seed = number,
                   .size = 1 + number % MOST_MEMBERS,
                   .needs_all = number / MOST_MEMBERS % 2};
        assemble(&c);
        play(&c);
        check_result(&c);
        check_agreement(&c);
        outcomes[c.result]++;
    }
    assert_true(outcomes[IMPEL_SUCCESS] > SEEDS / 5 && outcomes[IMPEL_FAILURE] > SEEDS / 10);
}

int main(void)
{
    const game_test tests[] = {TEST(team_comes_to_rest_agreed_and_ends_each_act_once)};
    return run_in_each_mode(tests, COUNT_OF(tests));
}
