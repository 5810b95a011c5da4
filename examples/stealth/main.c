/* Reads the player's commands, one a line. */
#include "game.h"

#include <stdio.h>
#include <stdlib.h>

static const char help[] =
    "wait TURNS | go X Y | throw X Y | stairs | save | load | reload FILE | quit";

static const char *next_word(char *line)
{
    const char *word = strtok(line, " \t\r\n");
    return word ? word : "";
}

/* From 0 to 1,000. */
static int next_number(void)
{
    long number = strtol(next_word(NULL), NULL, 10);
    return number < 0 ? 0 : number > 1000 ? 1000 : (int)number;
}

static point next_point(void)
{
    int x = next_number();
    return (point){x, next_number()};
}

/* False if the player has had enough. */
static bool obey(game *play, char *line)
{
    const char *verb = next_word(line);
    if (strcmp(verb, "wait") == 0) {
        for (int turns = next_number(); turns > 0; turns--) {
            game_play_turn(play);
        }
    } else if (strcmp(verb, "go") == 0) {
        play->now.thief = next_point();
    } else if (strcmp(verb, "throw") == 0) {
        game_make_noise(play, next_point());
    } else if (strcmp(verb, "stairs") == 0) {
        game_change_level(play);
    } else if (strcmp(verb, "save") == 0) {
        game_save(play);
    } else if (strcmp(verb, "load") == 0) {
        game_load(play);
    } else if (strcmp(verb, "reload") == 0) {
        game_reload(play, next_word(NULL));
    } else if (strcmp(verb, "quit") == 0) {
        return false;
    } else {
        puts(help);
    }
    return true;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        printf("usage: stealth guard.abl\nThen type: %s\n", help);
        return EXIT_FAILURE;
    }
    game play;
    game_open(&play, argv[1]);
    char line[256];
    while (fgets(line, sizeof line, stdin) && obey(&play, line)) {
        (void)fflush(stdout);
    }
    game_close(&play);
    return EXIT_SUCCESS;
}
