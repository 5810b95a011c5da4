#include "chaser/draw.h"
#include "chaser/playback.h"
#include "chaser/recording.h"
#include "chaser/script.h"
#include "kit/options.h"
#include "kit/window.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { EXIT_USAGE = 2, HEADLESS_TICKS = 600, FRAMES_PER_SLOW_TICK = 4 };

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
    options given;
    game play;
    minds agents;
    recording recorded;
    playback replayed;
    view look;
    window display;
} app;

static void update_panel(impel_world *world, void *user)
{
    app *self = user;
    panel_capture(&self->look.inspector, world, self->agents.agents[self->look.selected]);
}

static bool is_over(const app *self)
{
    return self->given.has_ticks && self->play.tick >= self->given.ticks;
}

static bool tick(app *self, controls input)
{
    minds *agents = &self->agents;
    if (self->given.replay) {
        bool succeeded = playback_tick(&self->replayed, agents);
        self->look.has_ended = self->replayed.is_over;
        self->look.selected %= self->play.chaser_count;
        return succeeded;
    }
    game_update(&self->play, input);
    self->look.selected %= self->play.chaser_count;
    return minds_match(agents) &&
           (!self->given.record || recording_update(&self->recorded, agents)) && minds_tick(agents);
}

static bool play_headless(app *self)
{
    const game *play = &self->play;
    script player = script_start(play, self->given.seed);
    while (!is_over(self) && !self->replayed.is_over) {
        if (!tick(self, script_play(&player, play))) {
            return false;
        }
        /* No frame rate gives an async loop time to think here, and the run must be repeatable. */
        if (self->given.mode == IMPEL_MODE_ASYNC && !minds_sync(&self->agents)) {
            return false;
        }
    }
    printf("summary at tick %" PRIu64 ": the chaser hit with %" PRIu64 " of %" PRIu64
           " shots, and the player with %" PRIu64 " of %" PRIu64 "\n",
           play->tick, play->hits_by[SIDE_CHASERS], play->shots_by[SIDE_CHASERS],
           play->hits_by[SIDE_PLAYER], play->shots_by[SIDE_PLAYER]);
    return true;
}

static int take_either(window *display, SDL_Scancode first, SDL_Scancode second)
{
    bool down = window_take_key(display, first);
    return window_take_key(display, second) || down;
}

static controls read_controls(window *display)
{
    int left = take_either(display, SDL_SCANCODE_LEFT, SDL_SCANCODE_A);
    int right = take_either(display, SDL_SCANCODE_RIGHT, SDL_SCANCODE_D);
    int up = take_either(display, SDL_SCANCODE_UP, SDL_SCANCODE_W);
    int down = take_either(display, SDL_SCANCODE_DOWN, SDL_SCANCODE_S);
    return (controls){vec2_of(right - left, down - up),
                      window_take_key(display, SDL_SCANCODE_SPACE)};
}

/* Returns how many single ticks were asked for. */
static int obey_keys(app *self)
{
    view *look = &self->look;
    int steps = 0;
    SDL_KeyboardEvent press;
    while (window_next_press(&self->display, &press)) {
        switch (press.keysym.sym) {
        case SDLK_p:
            look->paused ^= !press.repeat;
            break;
        case SDLK_t:
            look->slow ^= !press.repeat;
            break;
        case SDLK_n:
            look->paused = true;
            steps++;
            break;
        case SDLK_c:
            if (!look->is_replay) {
                game_add_chaser(&self->play);
            }
            break;
        case SDLK_TAB:
            look->selected = (look->selected + 1) % self->play.chaser_count;
            break;
        case SDLK_ESCAPE:
            self->display.closed = true;
            break;
        default:
            break;
        }
    }
    return steps;
}

static bool play_in_window(app *self)
{
    view *look = &self->look;
    if (!look->is_replay) {
        impel_on_rest(self->agents.world, update_panel, self);
    }
    int frames = 0;
    while (!self->display.closed && !is_over(self)) {
        frames += window_wait(&self->display, TICK_MS);
        int steps = obey_keys(self);
        int frames_per_tick = look->slow ? FRAMES_PER_SLOW_TICK : 1;
        int ticks = look->paused ? steps : frames / frames_per_tick;
        frames %= frames_per_tick;
        for (; ticks > 0 && !is_over(self); ticks--) {
            if (!tick(self, read_controls(&self->display))) {
                return false;
            }
        }
        /* No tick brings the panel news in a pause, and then, or in a replay, asking is free. */
        if (look->paused || look->is_replay) {
            update_panel(self->agents.world, self);
        }
        view_draw(look, &self->play);
        window_show(&self->display, &look->screen);
    }
    return true;
}

static bool save_screenshot(app *self)
{
    update_panel(self->agents.world, self);
    view_draw(&self->look, &self->play);
    if (!save_bmp(&self->look.screen, self->given.screenshot)) {
        fprintf(stderr, "chaser: cannot write %s: %s\n", self->given.screenshot, SDL_GetError());
        return false;
    }
    return true;
}

static void choose_display(app *self)
{
    options *given = &self->given;
    if (!given->headless && !window_open(&self->display, "Chaser", SCREEN_WIDTH, SCREEN_HEIGHT)) {
        fprintf(stderr, "chaser: no display (%s), so running headless\n", SDL_GetError());
        given->headless = true;
    }
    if (given->headless && !given->has_ticks && !given->replay) {
        given->has_ticks = true;
        given->ticks = HEADLESS_TICKS;
    }
    if (given->headless && given->mode == IMPEL_MODE_DEFAULT) {
        given->mode = IMPEL_WITH_LIBUV ? IMPEL_MODE_LOCKSTEP : IMPEL_MODE_INLINE;
    }
}

static bool start(app *self, const char *agent_file)
{
    const options *given = &self->given;
    if (given->replay) {
        self->look.is_replay = true;
        self->play.player.health = self->play.chasers[0].health = 0; /* until the trace has them */
        return playback_open(&self->replayed, &self->agents, given->replay, given->agent);
    }
    bool acts_are_late = given->headless ? given->mode == IMPEL_MODE_LOCKSTEP
                                         : given->mode != IMPEL_MODE_INLINE && IMPEL_WITH_LIBUV;
    return minds_start(&self->agents, given->mode, given->seed, agent_file) &&
           (!given->record ||
            recording_start(&self->recorded, &self->agents, given->record, acts_are_late));
}

static bool run(app *self, const char *agent_file)
{
    const options *given = &self->given;
    choose_display(self);
    game_start(&self->play, given->seed);
    self->agents = (minds){.play = &self->play, .print_shots = given->headless};
    bool succeeded = start(self, agent_file) &&
                     (given->headless ? play_headless(self) : play_in_window(self)) &&
                     (!given->screenshot || save_screenshot(self)) &&
                     (!given->record || recording_stop(&self->agents));
    if (given->replay) {
        playback_close(&self->replayed, &self->agents);
    }
    minds_stop(&self->agents);
    window_close(&self->display);
    return succeeded && !self->agents.faulted;
}

int main(int argc, char **argv)
{
    app self = {0};
    if (!options_parse(&self.given, "chaser", argc, argv)) {
        return EXIT_USAGE;
    }
    if (self.given.help) {
        fputs(help, stdout);
        return EXIT_SUCCESS;
    }

    char *own_agent = find_agent("chaser.abl");
    bool draws = !self.given.headless || self.given.screenshot;
    bool succeeded = own_agent && (!draws || view_create(&self.look));
    if (succeeded) {
        succeeded = run(&self, self.given.agent ? self.given.agent : own_agent);
    } else {
        fputs("chaser: out of memory\n", stderr);
    }
    view_destroy(&self.look);
    free(own_agent);

    if (fflush(stdout) != 0 || ferror(stdout)) {
        fputs("chaser: cannot write to standard output\n", stderr);
        return EXIT_FAILURE;
    }
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
