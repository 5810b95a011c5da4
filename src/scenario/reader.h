/* Reads the tokens of one line. A mistake is reported, and ends the line by a jump. */
#ifndef IMPEL_SCENARIO_READER_H
#define IMPEL_SCENARIO_READER_H

#include "lang/lexer.h"
#include "scenario/scenario.h"

typedef struct reader {
    arena *memory;
    diagnostics *log;
    const program *program;
    const char *path;
    impel_file_hook files;
    const token *at;        /* the line ends with a TOKEN_END */
    const token *addressee; /* the name before a colon, until imp_read_addressee uses it */
    const token *verb;
    jmp_buf on_mistake;
    unsigned conversions; /* counts the literals that were not of the type wanted */

    /* What the earlier lines of the test come to. */
    test_case *test;
    impel_time interval;
    bool has_ticked;
    bool has_changed; /* since the last tick */
    bool has_mistake;
} reader;

/* Whether the name is the one written. If not, it may be the one meant. */
static inline bool is_meant(guess *word, const char *name)
{
    imp_guess_name(word, name);
    return same_name(word->written, name);
}

_Noreturn void imp_reject(reader *self, const token *at, const char *format, ...) PRINTF_LIKE(3, 4);

/* Adds the nearest name to the message. */
_Noreturn void imp_reject_name(reader *self, const token *at, const guess *word, const char *format,
                               ...) PRINTF_LIKE(4, 5);

/* "expected WANTED, not ..." at the next token. */
_Noreturn void imp_reject_next(reader *self, const char *wanted);

/* For a line that lacks an earlier one. Says nothing if that may be a line with a mistake. */
_Noreturn void imp_reject_untimely(reader *self, const token *at, const char *message);

static inline bool at_line_end(const reader *self)
{
    return self->at->kind == TOKEN_END;
}

static inline const token *next_token(reader *self)
{
    const token *taken = self->at;
    self->at = taken->next;
    return taken;
}

/* Whether the next token names a field or a variable: a symbol follows it. So no word is reserved.
 */
bool imp_at_field(const reader *self);

/* Moves past the word or symbol if it is next. */
bool imp_read_if(reader *self, const char *spelling);

/* Likewise, unless it names a field. */
bool imp_read_clause(reader *self, const char *word);

void imp_read_symbol(reader *self, const char *spelling);
const token *imp_scan_word(reader *self, const char *wanted);
const char *imp_scan_string(reader *self, const char *wanted);

/* Words joined by dots, or any text in quotes. */
const char *imp_scan_name(reader *self, const char *wanted);

/* The text after `containing`, or with no such clause an empty one. */
const char *imp_read_containing(reader *self);

/* A literal, which is negated if a minus comes first. */
literal imp_read_signed(reader *self, const char *wanted);

int64_t imp_scan_integer(reader *self, const char *wanted, int64_t least, int64_t most);
impel_time imp_read_duration(reader *self);

/* `N ticks` or a duration. */
time_span imp_read_span(reader *self);
time_span imp_read_tick_count(reader *self);

/* Rejects a line about how things stand, if the agents have yet to see them. */
void imp_require_settled(reader *self, const char *otherwise);

/* Says nothing if a line with a mistake may have been meant to give that name. */
_Noreturn void imp_reject_unknown(reader *self, const token *name, const guess *word,
                                  const char *message);

const entity_def *imp_find_entity_def(reader *self, const token *name);

actor *imp_find_actor(reader *self, const token *name);

/* The agent that the line names before its verb, or else the only one. */
actor *imp_read_addressee(reader *self, bool must_live);

void imp_require_alive(reader *self, const actor *agent, const token *at);

/* Reads one of the words, and gives its index. */
size_t imp_read_choice(reader *self, const char *const *words, size_t count);

const type_def *imp_read_type_name(reader *self, bool is_event);

#endif
