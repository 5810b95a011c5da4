#include "kit/shell.h"

#include <stdio.h>
#include <stdlib.h>

enum { EXIT_USAGE = 2, FRAMES_PER_SLOW_TICK = 4 };

bool shell_check(const shell *self, bool succeeded)
{
    if (!succeeded) {
        fprintf(stderr, "%s\n", impel_last_error(self->world));
    }
    return succeeded;
}

void shell_show_message(const impel_message *message, void *self)
{
    fprintf(message->kind == IMPEL_MESSAGE_PRINT ? stdout : stderr, "%s\n", message->text);
    if (message->kind == IMPEL_MESSAGE_FAULT || message->kind == IMPEL_MESSAGE_LIMIT) {
        ((shell *)self)->faulted = true;
    }
}

bool shell_create_world(shell *self)
{
    impel_world_desc desc = {.size = sizeof desc,
                             .mode = self->given.mode,
                             .seed = self->given.seed,
                             .on_message = shell_show_message,
                             .user = self,
                             .game = self->kind->command.program};
    impel_status status = impel_world_create(&desc, &self->world);
    if (status != IMPEL_OK) {
        fprintf(stderr, "%s: cannot run agents in this mode: %s\n", self->kind->command.program,
                impel_status_text(status));
        return false;
    }
    impel_source source = {.path = self->agent_file};
    return shell_check(self, impel_load(self->world, &source, 1, &self->program) == IMPEL_OK);
}

bool shell_record(shell *self)
{
    const char *path = self->given.record;
    return !path || shell_check(self, impel_record_start(self->world, path) == IMPEL_OK);
}

static int take_either(window *display, SDL_Scancode first, SDL_Scancode second)
{
    bool down = window_take_key(display, first);
    return window_take_key(display, second) || down;
}

vec2 shell_take_heading(shell *self)
{
    int left = take_either(&self->display, SDL_SCANCODE_LEFT, SDL_SCANCODE_A);
    int right = take_either(&self->display, SDL_SCANCODE_RIGHT, SDL_SCANCODE_D);
    int up = take_either(&self->display, SDL_SCANCODE_UP, SDL_SCANCODE_W);
    int down = take_either(&self->display, SDL_SCANCODE_DOWN, SDL_SCANCODE_S);
    return vec2_of(right - left, down - up);
}

const char *shell_pace(const shell *self)
{
    return self->paused ? "PAUSED" : self->slow ? "SLOW MOTION" : "";
}

static bool is_over(const shell *self)
{
    return self->given.has_ticks && self->ticks >= self->given.ticks;
}

static void press_listed_keys(shell *self)
{
    uint64_t due;
    SDL_Keycode key;
    for (const char *rest = self->given.keys; rest && next_listed_key(&rest, &due, &key);) {
        if (due == self->ticks) {
            self->kind->press(self->user, key);
        }
    }
}

static bool tick(shell *self)
{
    press_listed_keys(self);
    bool succeeded = self->kind->tick(self->user);
    self->ticks++;
    return succeeded;
}

static bool play_headless(shell *self)
{
    /* No frame rate gives an async loop time to think here, and the run must be repeatable. */
    bool syncs = self->given.mode == IMPEL_MODE_ASYNC;
    while (!is_over(self) && !self->has_ended) {
        if (!tick(self) || (syncs && !shell_check(self, impel_sync(self->world) == IMPEL_OK))) {
            return false;
        }
    }
    self->kind->summarize(self->user);
    return true;
}

/* Returns how many single ticks were asked for. */
static int obey_keys(shell *self)
{
    int steps = 0;
    SDL_KeyboardEvent press;
    while (window_next_press(&self->display, &press)) {
        switch (press.keysym.sym) {
        case SDLK_p:
            self->paused ^= !press.repeat;
            break;
        case SDLK_t:
            self->slow ^= !press.repeat;
            break;
        case SDLK_n:
            self->paused = true;
            steps++;
            break;
        case SDLK_ESCAPE:
            self->display.closed = true;
            break;
        default:
            self->kind->press(self->user, press.keysym.sym);
            break;
        }
    }
    return steps;
}

static bool play_in_window(shell *self)
{
    if (!self->given.replay) {
        impel_on_rest(self->world, self->kind->capture, self->user);
    }
    int frames = 0;
    while (!self->display.closed && !is_over(self)) {
        frames += window_wait(&self->display, TICK_MS);
        int steps = obey_keys(self);
        int frames_per_tick = self->slow ? FRAMES_PER_SLOW_TICK : 1;
        int ticks = self->paused ? steps : frames / frames_per_tick;
        frames %= frames_per_tick;
        if (self->paused && steps == 0 && self->kind->rest && !self->kind->rest(self->user)) {
            return false;
        }
        for (; ticks > 0 && !is_over(self); ticks--) {
            if (!tick(self)) {
                return false;
            }
        }
        /* No tick brings news in a pause, and then, or in a replay, asking is free. */
        if (self->paused || self->given.replay) {
            self->kind->capture(self->world, self->user);
        }
        self->kind->draw(self->user);
        window_show(&self->display, &self->picture.page);
    }
    return true;
}

static bool save_screenshot(shell *self)
{
    self->kind->capture(self->world, self->user);
    self->kind->draw(self->user);
    if (!save_bmp(&self->picture.page, self->given.screenshot)) {
        fprintf(stderr, "%s: cannot write %s: %s\n", self->kind->command.program,
                self->given.screenshot, SDL_GetError());
        return false;
    }
    return true;
}

static void choose_display(shell *self)
{
    options *given = &self->given;
    if (!given->headless &&
        !window_open(&self->display, self->kind->title, SCREEN_WIDTH, SCREEN_HEIGHT)) {
        fprintf(stderr, "%s: no display (%s), so running headless\n", self->kind->command.program,
                SDL_GetError());
        given->headless = true;
    }
    if (given->headless && !given->has_ticks && !given->replay) {
        given->has_ticks = true;
        given->ticks = self->kind->headless_ticks;
    }
    if (given->headless && given->mode == IMPEL_MODE_DEFAULT) {
        given->mode = IMPEL_WITH_LIBUV ? IMPEL_MODE_LOCKSTEP : IMPEL_MODE_INLINE;
    }
}

static bool run(shell *self)
{
    const options *given = &self->given;
    choose_display(self);
    bool succeeded =
        self->kind->start(self->user, self) &&
        (given->headless ? play_headless(self) : play_in_window(self)) &&
        (!given->screenshot || save_screenshot(self)) &&
        (!given->record || shell_check(self, impel_record_stop(self->world) == IMPEL_OK));
    self->has_ended = true;
    if (!given->replay) {
        impel_world_destroy(self->world);
        self->world = NULL;
    }
    self->kind->stop(self->user);
    window_close(&self->display);
    return succeeded && !self->faulted;
}

int shell_main(const demo *kind, void *user, int argc, char **argv)
{
    shell self = {.kind = kind, .user = user};
    if (!options_parse(&self.given, &kind->command, argc, argv)) {
        return EXIT_USAGE;
    }
    if (self.given.help) {
        fputs(kind->help, stdout);
        return EXIT_SUCCESS;
    }

    char *own_agent = find_agent(kind->agent);
    bool draws = !self.given.headless || self.given.screenshot;
    bool succeeded = own_agent && (!draws || screen_create(&self.picture));
    if (succeeded) {
        self.agent_file = self.given.agent ? self.given.agent : own_agent;
        succeeded = run(&self);
    } else {
        fprintf(stderr, "%s: out of memory\n", kind->command.program);
    }
    screen_destroy(&self.picture);
    free(own_agent);

    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "%s: cannot write to standard output\n", kind->command.program);
        return EXIT_FAILURE;
    }
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
