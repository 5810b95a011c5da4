#include "chaser/draw.h"
#include "chaser/playback.h"
#include "chaser/recording.h"
#include "chaser/script.h"

#include <inttypes.h>
#include <stdio.h>

static const char help[] =
    "usage: chaser [OPTION]...\n"
    "You are the blue square. The red ones are agents, written in ABL.\n"
    "\n"
    "  --headless         play a scripted player, and print the chaser's shots and a summary\n"
    "  --mode MODE        async (the window's default), lockstep (the headless one) or inline\n"
    "  --ticks N          stop after N ticks of 16 ms; headless, the default is 600\n"
    "  --seed N           choose where chasers appear and where the script goes; default 1\n"
    "  --screenshot FILE  save the last tick as a BMP; needs no display\n"
    "  --agent FILE       run this agent instead of agents/chaser.abl\n"
    "  --record TRACE     write a trace, for --replay and for `impel replay`, `why` and `view`\n"
    "  --replay TRACE     show a recorded game; with --agent, until that agent decides otherwise\n"
    "  --help             print this\n"
    "\n"
    "Keys: arrows or WASD move, Space shoots at the nearest chaser, P pauses, N steps one tick,\n"
    "T slows time, C adds a chaser, Tab shows the next one in the panel, Esc quits.\n";

typedef struct app {
    shell *host;
    game play;
    script player;
    minds agents;
    recording recorded;
    playback replayed;
    view look;
} app;

static bool start(void *user, shell *host)
{
    app *self = user;
    const options *given = &host->given;
    self->host = host;
    game_start(&self->play, given->seed);
    self->player = script_start(&self->play, given->seed);
    self->agents = (minds){.host = host, .play = &self->play};
    self->look = (view){.host = host, .inspector = {.shared_name = "Arena", .memory_lines = 8}};
    if (given->replay) {
        self->play.player.health = self->play.chasers[0].health = 0; /* until the trace has them */
        return playback_open(&self->replayed, &self->agents, given->replay, given->agent);
    }
    bool acts_are_late = given->headless ? given->mode == IMPEL_MODE_LOCKSTEP
                                         : given->mode != IMPEL_MODE_INLINE && IMPEL_WITH_LIBUV;
    return minds_start(&self->agents) &&
           (!given->record || recording_start(&self->recorded, &self->agents, acts_are_late));
}

static controls read_controls(app *self)
{
    shell *host = self->host;
    if (host->given.headless) {
        return script_play(&self->player, &self->play);
    }
    return (controls){shell_take_heading(host),
                      window_take_key(&host->display, SDL_SCANCODE_SPACE)};
}

static bool tick(void *user)
{
    app *self = user;
    minds *agents = &self->agents;
    const options *given = &self->host->given;
    if (given->replay) {
        bool succeeded = playback_tick(&self->replayed, agents);
        self->host->has_ended = self->replayed.is_over;
        self->look.selected %= self->play.chaser_count;
        return succeeded;
    }
    game_update(&self->play, read_controls(self));
    self->look.selected %= self->play.chaser_count;
    return minds_match(agents) && (!given->record || recording_update(&self->recorded, agents)) &&
           minds_tick(agents);
}

static void press(void *user, SDL_Keycode key)
{
    app *self = user;
    if (key == SDLK_c && !self->host->given.replay) {
        game_add_chaser(&self->play);
    } else if (key == SDLK_TAB) {
        self->look.selected = (self->look.selected + 1) % self->play.chaser_count;
    }
}

static void capture(impel_world *world, void *user)
{
    app *self = user;
    panel_capture(&self->look.inspector, world, self->agents.agents[self->look.selected]);
}

static void draw(void *user)
{
    const app *self = user;
    view_draw(&self->look, &self->play);
}

static void summarize(void *user)
{
    const game *play = &((const app *)user)->play;
    printf("summary at tick %" PRIu64 ": the chaser hit with %" PRIu64 " of %" PRIu64
           " shots, and the player with %" PRIu64 " of %" PRIu64 "\n",
           play->tick, play->hits_by[SIDE_CHASERS], play->shots_by[SIDE_CHASERS],
           play->hits_by[SIDE_PLAYER], play->shots_by[SIDE_PLAYER]);
}

static void stop(void *user)
{
    app *self = user;
    panel_clear(&self->look.inspector);
    if (self->host->given.replay) {
        playback_close(&self->replayed, &self->agents);
    }
}

int main(int argc, char **argv)
{
    static const demo chaser = {.command = {.program = "chaser", .replays = true},
                                .title = "Chaser",
                                .help = help,
                                .agent = "chaser.abl",
                                .headless_ticks = 600,
                                .start = start,
                                .tick = tick,
                                .press = press,
                                .capture = capture,
                                .draw = draw,
                                .summarize = summarize,
                                .stop = stop};
    app self = {0};
    return shell_main(&chaser, &self, argc, argv);
}
