/* lua-bench: the crowd workload in hand-written Lua 5.4. An agent is two coroutines, resumed by a
 * scheduler in C. One yields nothing to wait for the next tick, or a number of milliseconds to
 * sleep; a sleeping one is not resumed. */
#include "../crowd_game.h"

#include <lauxlib.h>
#include <lua.h>

static const char script[] = "local sense, move, fire, wait = ...\n"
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
                             "end\n";

/* A global, as that is the fastest way for Lua's callbacks to reach it. */
static crowd game;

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

int main(int argc, char **argv)
{
    trial asked;
    if (!trial_parse(&asked, "crowd", argc, argv)) {
        fputs("usage: lua-bench crowd N TICKS\n", stderr);
        return 2;
    }
    game = crowd_create(asked);
    lua_State *state = luaL_newstate();
    luaL_loadstring(state, script);
    lua_pushcfunction(state, sense);
    lua_pushcfunction(state, move);
    lua_pushcfunction(state, fire);
    lua_pushcfunction(state, yield);
    lua_call(state, 4, 0);

    int task_count = 2 * asked.count;
    task *tasks = lua_newuserdatauv(state, (size_t)task_count * sizeof *tasks, 0);
    for (int i = 0; i < task_count; i++) {
        tasks[i] = create_task(state, i % 2 == 0 ? "attack" : "chase", i / 2);
    }
    while (crowd_begin_tick(&game)) {
        for (int i = 0; i < task_count; i++) {
            run_task(&tasks[i], game.tick * TICK_MS);
        }
        crowd_end_tick(&game);
    }
    crowd_finish(&game);
    lua_close(state);
    return 0;
}
