/* The crowd and idle workloads in hand-written Lua 5.4. A chaser is two coroutines and a guard is
 * one, resumed by a scheduler in C. A coroutine yields nothing to wait for the next tick, or a
 * number of milliseconds to sleep; a sleeping one is not resumed. */
#include "../crowd_game.h"
#include "../idle_game.h"

#include <lauxlib.h>
#include <lua.h>

static const char script[] = "local sense, move, fire, alarm, respond, wait = ...\n"
                             "function attack(id)\n"
                             "  wait(2000)\n"
                             "  while true do\n"
                             "    local x, y, px, py = sense(id)\n"
                             "    fire(id, px - x, py - y)\n"
                             "    wait(500)\n"
                             "  end\n"
                             "end\n"
                             "function chase(id)\n"
                             "  while true do\n"
                             "    local x, y, px, py = sense(id)\n"
                             "    if y > py + 2 then move(id, 1)\n"
                             "    elseif y < py - 2 then move(id, 2)\n"
                             "    elseif x > px + 2 then move(id, 3)\n"
                             "    elseif x < px - 2 then move(id, 4)\n"
                             "    else move(id, 5) end\n"
                             "    wait()\n"
                             "  end\n"
                             "end\n"
                             "function guard(id)\n"
                             "  while true do\n"
                             "    local level = alarm(id)\n"
                             "    if level ~= 0 then respond(id, level) end\n"
                             "    wait()\n"
                             "  end\n"
                             "end\n";

/* Globals, as that is the fastest way for Lua's callbacks to reach them. */
static crowd game;
static struct {
    trial trial;
    int tick;
    int *alarms;
} garrison;

static int argument(lua_State *state, int index)
{
    return (int)lua_tointeger(state, index);
}

static int sense(lua_State *state)
{
    const body *self = &game.bodies[argument(state, 1)];
    lua_pushinteger(state, self->at.x);
    lua_pushinteger(state, self->at.y);
    lua_pushinteger(state, game.player.x);
    lua_pushinteger(state, game.player.y);
    return 4;
}

static int move(lua_State *state)
{
    crowd_move(&game, &game.bodies[argument(state, 1)], argument(state, 2));
    return 0;
}

static int fire(lua_State *state)
{
    crowd_fire(&game, &game.bodies[argument(state, 1)], argument(state, 2), argument(state, 3));
    return 0;
}

static int get_alarm(lua_State *state)
{
    lua_pushinteger(state, garrison.alarms[argument(state, 1)]);
    return 1;
}

static int respond(lua_State *state)
{
    int id = argument(state, 1);
    trial_record(&garrison.trial, garrison.tick, id, (uint32_t)argument(state, 2));
    garrison.alarms[id] = 0;
    return 0;
}

static int yield(lua_State *state)
{
    return lua_yield(state, lua_gettop(state));
}

typedef struct task {
    lua_State *coroutine;
    int wake_at, argument_count;
} task;

static task create_task(lua_State *state, const char *function, int id)
{
    task made = {lua_newthread(state), 0, 1};
    luaL_ref(state, LUA_REGISTRYINDEX);
    lua_getglobal(made.coroutine, function);
    lua_pushinteger(made.coroutine, id);
    return made;
}

static void run_task(task *self, int now)
{
    int results;
    if (now < self->wake_at) {
        return;
    }
    if (lua_resume(self->coroutine, NULL, self->argument_count, &results) != LUA_YIELD) {
        fprintf(stderr, "lua-bench: %s\n", lua_tostring(self->coroutine, -1));
        exit(1);
    }
    self->argument_count = 0;
    if (results) {
        self->wake_at = now + argument(self->coroutine, -1);
        lua_pop(self->coroutine, results);
    }
}

static void run_tasks(task *tasks, int count, int tick)
{
    for (int i = 0; i < count; i++) {
        run_task(&tasks[i], tick * TICK_MS);
    }
}

static task *allocate_tasks(lua_State *state, int count)
{
    return lua_newuserdatauv(state, (size_t)count * sizeof(task), 0);
}

static void play_crowd(lua_State *state, trial asked)
{
    task *tasks = allocate_tasks(state, 2 * asked.count);
    for (int i = 0; i < 2 * asked.count; i++) {
        tasks[i] = create_task(state, i % 2 == 0 ? "attack" : "chase", i / 2);
    }
    game = crowd_create(asked);
    while (crowd_begin_tick(&game)) {
        run_tasks(tasks, 2 * asked.count, game.tick);
        crowd_end_tick(&game);
    }
    crowd_finish(&game);
}

static void play_idle(lua_State *state, trial asked)
{
    garrison.trial = asked;
    garrison.trial.agents = asked.count;
    garrison.alarms = allocate(asked.count, sizeof *garrison.alarms);
    task *tasks = allocate_tasks(state, asked.count);
    for (int id = 0; id < asked.count; id++) {
        tasks[id] = create_task(state, "guard", id);
    }
    run_tasks(tasks, asked.count, 0);
    for (; trial_begin_tick(&garrison.trial, garrison.tick); garrison.tick++) {
        for (int level = 1; level <= alarms_per_tick(&asked); level++) {
            garrison.alarms[alarmed_guard(&asked, garrison.tick, level)] = level;
        }
        run_tasks(tasks, asked.count, garrison.tick);
    }
    trial_report(&garrison.trial, 1);
    free(garrison.alarms);
}

int main(int argc, char **argv)
{
    static const lua_CFunction given[] = {sense, move, fire, get_alarm, respond, yield};
    enum { GIVEN_COUNT = sizeof given / sizeof *given };
    trial asked;
    bool is_crowd = trial_parse(&asked, "crowd", argc, argv);
    if (!is_crowd && !trial_parse(&asked, "idle", argc, argv)) {
        fputs("usage: lua-bench crowd|idle N TICKS\n", stderr);
        return 2;
    }
    tally heap = {0};
    asked.heap = &heap;
    lua_State *state = lua_newstate(tally_reallocate, &heap);
    luaL_loadstring(state, script);
    for (int i = 0; i < GIVEN_COUNT; i++) {
        lua_pushcfunction(state, given[i]);
    }
    lua_call(state, GIVEN_COUNT, 0);
    (is_crowd ? play_crowd : play_idle)(state, asked);
    lua_close(state);
    return 0;
}
