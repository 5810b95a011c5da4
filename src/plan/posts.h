/* The WMEs that steps marked `post` leave as they end. */
#ifndef IMPEL_PLAN_POSTS_H
#define IMPEL_PLAN_POSTS_H

#include "plan/tree.h"

void imp_post_completion(agent *self, step *ended, impel_outcome outcome);

#endif
