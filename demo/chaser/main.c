#include "chaser/draw.h"
#include "chaser/history.h"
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
    "  --keys LIST        press C, Tab, R, F5 or F9 before those ticks, as in 200:F5,300:F9\n"
    "  --record TRACE     write a trace, for --replay and for `impel replay`, `why` and `view`\n"
    "  --replay TRACE     show a recorded game; with --agent, until that agent decides otherwise\n"
    "  --help             print this\n"
    "\n"
    "Keys: arrows or WASD move, Space shoots at the nearest chaser, P pauses, N steps one tick,\n"
    "T slows time, C adds a chaser, Tab shows the next one in the panel, Esc quits.\n"
    "R rewinds, F5 saves to " SAVE_FILE " and F9 loads it. Edit the agent's file as you play.\n";

enum { TICKS_PER_TAP = 30 }; /* of rewinding */

typedef struct app {
    shell *host;
    game play;
    script player;
    minds agents;
    recording recorded;
    playback replayed;
    history past;
    int rewind_ticks; /* still to go, though the key is up */
    view look;
} app;

/* Snapshots are of one program. */
static void hear_reload(const impel_reload_report *report, void *user)
{
    app *self = user;
    news_hear_reload(&self->look.latest, self->host, report);
    if (report->changed) {
        self->past.count = 0;
        self->agents.edited = &self->look.latest;
    }
}

/* The game can be played without. */
static void watch_agent(app *self)
{
    shell *host = self->host;
    impel_on_reload(host->world, hear_reload, self);
    if (IMPEL_WITH_LIBUV && !host->given.headless) {
        shell_check(host, impel_watch(host->world, host->program, true) == IMPEL_OK);
    }
}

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
    if (!minds_start(&self->agents)) {
        return false;
    }
    watch_agent(self);
    return !given->record || recording_start(&self->recorded, &self->agents, acts_are_late);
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

static bool wants_to_rewind(app *self)
{
    shell *host = self->host;
    bool is_held = !host->given.headless && window_take_key(&host->display, SDL_SCANCODE_R);
    self->look.is_rewinding = is_held || self->rewind_ticks > 0;
    self->rewind_ticks -= self->rewind_ticks > 0;
    return self->look.is_rewinding;
}

/* At the oldest moment, it stays there. */
static bool rewind_a_tick(app *self)
{
    bool succeeded = self->past.count == 0 || history_go_back(&self->past, &self->agents);
    self->look.selected %= self->play.chaser_count;
    return succeeded;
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
    if (wants_to_rewind(self)) {
        return rewind_a_tick(self);
    }
    bool may_rewind = !given->headless || given->keys;
    if (may_rewind && !history_keep(&self->past, agents)) {
        return false;
    }
    game_update(&self->play, read_controls(self));
    self->look.selected %= self->play.chaser_count;
    return minds_match(agents) && (!given->record || recording_update(&self->recorded, agents)) &&
           minds_tick(agents);
}

static bool rest(void *user)
{
    app *self = user;
    shell *host = self->host;
    return host->given.replay ||
           (shell_check(host, impel_reload_watched(host->world) == IMPEL_OK) &&
            (!wants_to_rewind(self) || rewind_a_tick(self)));
}

static void save(app *self)
{
    const char *problem = save_game(&self->agents);
    news_tell(&self->look.latest, self->host, problem ? COLOR_AMBER : COLOR_GREEN,
              problem ? "Cannot save to " SAVE_FILE ": " : "Saved to " SAVE_FILE,
              problem ? problem : "");
}

static void load(app *self)
{
    const char *problem = load_game(&self->agents);
    news_tell(&self->look.latest, self->host, problem ? COLOR_AMBER : COLOR_GREEN,
              problem ? "Cannot load " SAVE_FILE ": " : "Loaded " SAVE_FILE,
              problem ? problem : "");
    self->look.selected %= self->play.chaser_count;
}

static void press(void *user, SDL_Keycode key)
{
    app *self = user;
    if (key == SDLK_TAB) {
        self->look.selected = (self->look.selected + 1) % self->play.chaser_count;
    }
    if (self->host->given.replay) {
        return;
    }
    if (key == SDLK_c) {
        game_add_chaser(&self->play);
    } else if (key == SDLK_r && !self->look.is_rewinding) {
        self->rewind_ticks = TICKS_PER_TAP;
    } else if (key == SDLK_F5) {
        save(self);
    } else if (key == SDLK_F9) {
        load(self);
    }
}

static void capture(impel_world *world, void *user)
{
    app *self = user;
    panel_capture(&self->look.inspector, world, self->agents.ties[self->look.selected].agent);
}

static void draw(void *user)
{
    app *self = user;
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
    history_free(&self->past);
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
                                .rest = rest,
                                .press = press,
                                .capture = capture,
                                .draw = draw,
                                .summarize = summarize,
                                .stop = stop};
    app self = {0};
    return shell_main(&chaser, &self, argc, argv);
}
