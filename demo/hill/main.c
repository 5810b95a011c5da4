#include "hill/draw.h"

static const char help[] =
    "usage: hill [OPTION]...\n"
    "A captain, three sergeants and their soldiers take a hill. Each is an agent with a chart.\n"
    "\n"
    "  --headless         print the officers' states and words, and a summary\n"
    "  --soldiers N       from 3 to 100000, against two thirds as many; default 24\n"
    "  --ticks N          stop after N ticks of 16 ms; headless, the default is 3000\n"
    "  --seed N           choose who sees and hits whom; default 1\n"
    "  --agent FILE       run these agents instead of agents/hill.abl\n" SHELL_HELP "\n"
    "Keys: 0 shows the captain in the panel, 1 to 3 a sergeant and Tab the next soldier,\n"
    "P pauses, N steps one tick, T slows time, Esc quits.\n";

typedef struct app {
    army troops;
    panel inspector;
    int selected; /* among the minds */
} app;

static bool start(void *user, shell *host)
{
    app *self = user;
    self->selected = OFFICER_COUNT;
    self->inspector.memory_lines = 4;
    return army_create(&self->troops, host);
}

/* It stays where it is if no other soldier lives. */
static void select_next_soldier(app *self)
{
    const army *troops = &self->troops;
    for (int step = 1; step < troops->mind_count; step++) {
        int next = (self->selected + step) % troops->mind_count;
        if (next >= OFFICER_COUNT && troops->minds[next].state != FALLEN) {
            self->selected = next;
            return;
        }
    }
}

static bool tick(void *user)
{
    app *self = user;
    bool succeeded = army_tick(&self->troops);
    if (self->troops.minds[self->selected].state == FALLEN) {
        select_next_soldier(self);
    }
    return succeeded;
}

static void press(void *user, SDL_Keycode key)
{
    app *self = user;
    if (key == SDLK_TAB) {
        select_next_soldier(self);
    } else if (key == SDLK_0) {
        self->selected = CAPTAIN;
    } else if (key >= SDLK_1 && key < SDLK_1 + SQUAD_COUNT) {
        self->selected = key - SDLK_1;
    }
}

static void capture(impel_world *world, void *user)
{
    app *self = user;
    panel_capture(&self->inspector, world, self->troops.minds[self->selected].agent);
}

static void draw(void *user)
{
    const app *self = user;
    draw_battle(&self->troops, &self->inspector, &self->troops.minds[self->selected]);
}

static void summarize(void *user)
{
    const app *self = user;
    story_summarize(&self->troops.told, &self->troops.fight);
}

static void stop(void *user)
{
    app *self = user;
    panel_clear(&self->inspector);
    army_destroy(&self->troops);
}

int main(int argc, char **argv)
{
    static const demo hill = {.command = {.program = "hill",
                                          .size_flag = "--soldiers",
                                          .least_size = SQUAD_COUNT,
                                          .usual_size = 24,
                                          .greatest_size = 100000},
                              .title = "Take the hill",
                              .help = help,
                              .agent = "hill.abl",
                              .headless_ticks = 3000,
                              .start = start,
                              .tick = tick,
                              .press = press,
                              .capture = capture,
                              .draw = draw,
                              .summarize = summarize,
                              .stop = stop};
    app self = {0};
    return shell_main(&hill, &self, argc, argv);
}
