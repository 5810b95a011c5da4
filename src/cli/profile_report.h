/* A profile as tables and advice, on standard output. */
#ifndef IMPEL_CLI_PROFILE_REPORT_H
#define IMPEL_CLI_PROFILE_REPORT_H

#include <impel/profile.h>

/* Each table has at most `top` rows. */
void imp_print_profile(const impel_profile *profile, uint64_t top);

#endif
