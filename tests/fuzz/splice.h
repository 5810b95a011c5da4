/* Changes a text by whole words, lines, statements, XML elements and bracketed groups, so that it
 * often still parses. That serves for ABL, SCXML, JSON and scenarios alike. */
#ifndef IMPEL_TESTS_FUZZ_SPLICE_H
#define IMPEL_TESTS_FUZZ_SPLICE_H

#include "../support/forgery.h"

/* Some bytes of a text, and what is to stand in their place. */
typedef struct splice {
    span removed, added;
} splice;

/* What it adds is from `donor`, which may be the text itself. Neither is empty. */
splice draw_splice(span text, span donor, uint64_t *random);

#endif
