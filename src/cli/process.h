/* What the command needs of its process, which differs between systems. */
#ifndef IMPEL_CLI_PROCESS_H
#define IMPEL_CLI_PROCESS_H

#include <stdbool.h>
#include <stdio.h>

/* Sees to it that the arguments and the output are UTF-8, and that lines end in '\n' alone. False
 * if memory is lacking. */
bool imp_prepare_process(int *argc, char ***argv);

unsigned imp_process_id(void);

bool imp_is_terminal(FILE *stream);

/* Names the one file that is to be removed if a signal ends the process, or with NULL none. */
void imp_remove_on_signals(const char *path);

#endif
