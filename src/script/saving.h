/* A script's part of a save: its variables and `_event`. They may hold JSON's values, undefined,
 * NaN and the infinities, in objects and arrays that may be shared or refer to themselves. */
#ifndef IMPEL_SCRIPT_SAVING_H
#define IMPEL_SCRIPT_SAVING_H

#include "archive/archive.h"
#include "script/script.h"

/* Refuses the save if any other value would be lost. Runs no code, and allocates nothing there. */
void imp_save_script(saver *self, const char *key, const script *saved, const char *chart_name);

/* Into one that has only just been created. */
void imp_load_script(loader *self, const datum *saved, script *into);

#endif
