/* Which recorded file another file stands for. */
#ifndef IMPEL_REPLAY_MATCHING_H
#define IMPEL_REPLAY_MATCHING_H

#include "program/program.h"

#include <impel/program.h>

/* How many parts two paths share at their ends; zero unless their base names are the same. */
size_t imp_path_likeness(const char *a, const char *b);

/* These go by the text, which may be in any encoding. */
bool imp_is_markup(const impel_source *source);
bool imp_is_patch(const impel_source *source);
bool imp_defines_an_entity(const char *source);

/* The file that an edited one replaces: that of the same base name, or else the one that defines
 * the same entity. NO_INDEX if there is none. */
uint32_t imp_find_replaced(const source_file *files, uint32_t count, const impel_source *edited);

#endif
