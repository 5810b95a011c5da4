/* What the compiler works out so that tests need not try every WME. */
#ifndef IMPEL_LANG_PLAN_SEARCH_H
#define IMPEL_LANG_PLAN_SEARCH_H

#include "lang/checker.h"

/* For a whole test. A TERM_MATCH that `is_indexed` gets the value as its first operand, and one
 * that `is_remembered` gets the test's inputs after that. A test `holds_once` if it is not asked
 * again after it has held. */
void imp_plan_search(checker *c, term *search, bool holds_once);

/* A test that fails leaves in its variables whatever it last bound, which depends on every WME that
 * it tried. This clears `leaves_bindings` where nothing could read them. */
void imp_find_unread_bindings(arena *scratch, program *checked);

#endif
