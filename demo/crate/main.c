#include "crate/draw.h"
#include "kit/random.h"

#include <inttypes.h>
#include <stdio.h>

enum { CALL_TICKS = 36, SCRIPT_REST_TICKS = 260 };

static const char help[] =
    "usage: crate [OPTION]...\n"
    "Pairs of porters carry crates and talk. Interrupt one, and both pause.\n"
    "\n"
    "  --headless         play a scripted player, and print what the porters do and a summary\n"
    "  --ticks N          stop after N ticks of 16 ms; headless, the default is 1500\n"
    "  --seed N           choose what is said and whom the script interrupts; default 1\n"
    "  --agent FILE       run this agent instead of agents/crate.abl\n" SHELL_HELP "\n"
    "Keys: arrows or WASD move, Space interrupts the nearest porter, Tab shows the next lane in "
    "the\n"
    "panels, P pauses, N steps one tick, T slows time, Esc quits. A script plays until you do.\n";

typedef struct controls {
    vec2 heading;
    bool hails;
} controls;

typedef struct script {
    uint64_t random;
    int victim; /* a porter */
    int rest;   /* ticks to stand still */
} script;

typedef struct app {
    crew porters;
    view look;
    script player;
    bool is_steered; /* from the keyboard */
} app;

static void choose_victim(script *self)
{
    self->victim = (int)random_between(&self->random, 0, PORTER_COUNT) % PORTER_COUNT;
    self->rest = SCRIPT_REST_TICKS;
}

/* Goes up to a porter, interrupts once it is on its way with a crate, and rests. */
static controls play_script(script *self, const yard *place)
{
    if (self->rest > 0) {
        self->rest--;
        return (controls){0};
    }
    const porter *victim = &place->porters[self->victim];
    vec2 beside = vec2_add(victim->at, vec2_of(victim->role == FRONT ? 52 : -52, 4));
    vec2 way = vec2_sub(beside, place->player);
    if (vec2_length(way) > 6) {
        return (controls){.heading = way};
    }
    bool hails = victim->lift > 0 && victim->is_walking && victim->at.x > PILE_X + 80;
    if (hails) {
        choose_victim(self);
    }
    return (controls){.hails = hails};
}

static controls read_controls(app *self)
{
    shell *host = self->porters.host;
    controls keys = {0};
    if (!host->given.headless) {
        keys = (controls){shell_take_heading(host),
                          window_take_key(&host->display, SDL_SCANCODE_SPACE)};
    }
    self->is_steered = self->is_steered || keys.hails || vec2_length(keys.heading) > 0;
    return self->is_steered ? keys : play_script(&self->player, &self->porters.place);
}

static bool start(void *user, shell *host)
{
    app *self = user;
    self->player.random = host->given.seed;
    choose_victim(&self->player);
    return crew_start(&self->porters, host);
}

static bool tick(void *user)
{
    app *self = user;
    view *look = &self->look;
    controls input = read_controls(self);
    if (look->calling_ticks > 0) {
        look->calling_ticks--;
    } else if (input.hails) {
        int listener = yard_listener(&self->porters.place);
        look->lane = listener < 0 ? look->lane : listener / ROLE_COUNT;
        look->calling_ticks = CALL_TICKS;
        if (listener >= 0 && !crew_hail(&self->porters, listener)) {
            return false;
        }
    }
    return crew_tick(&self->porters, input.heading);
}

static void press(void *user, SDL_Keycode key)
{
    view *look = &((app *)user)->look;
    if (key == SDLK_TAB) {
        look->lane = (look->lane + 1) % LANE_COUNT;
    }
}

static void capture(impel_world *world, void *user)
{
    app *self = user;
    for (int i = 0; i < PORTER_COUNT; i++) {
        panel_capture(&self->look.trees[i], world, self->porters.agents[i]);
    }
}

static void draw(void *user)
{
    const app *self = user;
    view_draw(&self->look, &self->porters);
}

static void summarize(void *user)
{
    const crew *porters = &((const app *)user)->porters;
    printf("summary at tick %" PRIu64 ": the lanes delivered", porters->host->ticks);
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        printf(" %d,", porters->place.delivered[lane]);
    }
    printf(" and no grip slipped by more than %.0f px\n", (double)ceilf(porters->place.worst_slip));
}

static void stop(void *user)
{
    app *self = user;
    for (int i = 0; i < PORTER_COUNT; i++) {
        panel_clear(&self->look.trees[i]);
    }
}

int main(int argc, char **argv)
{
    static const demo crate = {.command.program = "crate",
                               .title = "Crate",
                               .help = help,
                               .agent = "crate.abl",
                               .headless_ticks = 1500,
                               .start = start,
                               .tick = tick,
                               .press = press,
                               .capture = capture,
                               .draw = draw,
                               .summarize = summarize,
                               .stop = stop};
    app self = {0};
    return shell_main(&crate, &self, argc, argv);
}
