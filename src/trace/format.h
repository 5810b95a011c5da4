/* The words of a trace, which docs/trace-format.md describes. Each record has exactly one key from
 * the list for its place, and that key gives its kind. */
#ifndef IMPEL_TRACE_FORMAT_H
#define IMPEL_TRACE_FORMAT_H

#include "frame/input.h"

#include <impel/trace.h>

enum { TRACE_VERSION = 1 };

typedef enum line_kind {
    LINE_TICK,
    LINE_FLUSH,
    LINE_LOAD,
    LINE_UNLOAD,
    LINE_RELOAD,
    LINE_RESTORE,
    LINE_END,
    LINE_HEADER
} line_kind;

typedef enum restore_cause { CAUSE_START, CAUSE_SAVE, CAUSE_ROLLBACK } restore_cause;

/* A word for each value of an enum; NULL for those that a trace never names. */
typedef struct vocabulary {
    const char *const *words;
    size_t count;
} vocabulary;

extern const vocabulary imp_line_words;     /* line_kind */
extern const vocabulary imp_cause_words;    /* restore_cause */
extern const vocabulary imp_input_words;    /* input_kind */
extern const vocabulary imp_decision_words; /* impel_decision_kind */
extern const vocabulary imp_mode_words;     /* impel_mode */
extern const vocabulary imp_ending_words;   /* act_ending */
extern const vocabulary imp_outcome_words;  /* impel_outcome */

/* The value that has this word, or else `count`. */
size_t imp_find_word(const vocabulary *among, const char *word);

#endif
