#include "scenario/reader.h"

#include "base/limits.h"

#include <inttypes.h>

enum { MOST_TICKS = WORK_LIMIT(1000000) };

static _Noreturn void abandon_line(reader *self)
{
    self->has_mistake = true;
    longjmp(self->on_mistake, 1);
}

static _Noreturn void reject_with(reader *self, const token *at, const char *message,
                                  const char *ending)
{
    bool is_reported =
        at->kind == TOKEN_INVALID || (at->literal && at->literal->type == TYPE_INVALID);
    if (!is_reported) {
        imp_error(self->log, at->where, "%s%s", message, ending);
    }
    abandon_line(self);
}

void imp_reject(reader *self, const token *at, const char *format, ...)
{
    text message = {.allocator = &self->memory->allocator};
    va_list arguments;
    va_start(arguments, format);
    imp_text_vprintf(&message, format, arguments);
    va_end(arguments);
    reject_with(self, at, imp_text_string(&message), "");
}

void imp_reject_name(reader *self, const token *at, const guess *word, const char *format, ...)
{
    text message = {.allocator = &self->memory->allocator};
    va_list arguments;
    va_start(arguments, format);
    imp_text_vprintf(&message, format, arguments);
    va_end(arguments);
    reject_with(self, at, imp_text_string(&message), imp_did_you_mean(self->memory, word));
}

void imp_reject_next(reader *self, const char *wanted)
{
    if (at_line_end(self)) {
        imp_reject(self, self->at, "expected %s before the end of the line", wanted);
    }
    imp_reject(self, self->at, "expected %s, not '%.60s'", wanted, self->at->text);
}

void imp_reject_untimely(reader *self, const token *at, const char *message)
{
    if (self->has_mistake) {
        abandon_line(self);
    }
    reject_with(self, at, message, "");
}

bool imp_at_field(const reader *self)
{
    const token *after = self->at->next;
    return self->at->kind == TOKEN_NAME && after->kind == TOKEN_SYMBOL && !token_is(after, "-");
}

bool imp_read_if(reader *self, const char *spelling)
{
    return token_is(self->at, spelling) && next_token(self);
}

bool imp_read_clause(reader *self, const char *word)
{
    return !imp_at_field(self) && imp_read_if(self, word);
}

void imp_read_symbol(reader *self, const char *spelling)
{
    if (!imp_read_if(self, spelling)) {
        imp_reject_next(self, imp_format(self->memory, "'%s'", spelling));
    }
}

const token *imp_scan_word(reader *self, const char *wanted)
{
    if (self->at->kind != TOKEN_NAME) {
        imp_reject_next(self, wanted);
    }
    return next_token(self);
}

const char *imp_scan_string(reader *self, const char *wanted)
{
    const literal *written = self->at->literal;
    if (!written || written->type != TYPE_STRING) {
        imp_reject_next(self, wanted);
    }
    if (strlen(written->string.bytes) < written->string.length) {
        imp_reject(self, self->at, "a string in a scenario cannot hold a NUL");
    }
    next_token(self);
    return written->string.bytes;
}

static const char *scan_any_word(reader *self, const char *wanted)
{
    return (self->at->kind == TOKEN_KEYWORD ? next_token(self) : imp_scan_word(self, wanted))->text;
}

const char *imp_scan_name(reader *self, const char *wanted)
{
    if (self->at->literal) {
        return imp_scan_string(self, wanted);
    }
    text name = {.allocator = &self->memory->allocator};
    imp_text_printf(&name, "%s", scan_any_word(self, wanted));
    while (imp_read_if(self, ".")) {
        imp_text_printf(&name, ".%s", scan_any_word(self, "a name"));
    }
    return imp_text_string(&name);
}

const char *imp_read_containing(reader *self)
{
    return imp_read_if(self, "containing") ? imp_scan_string(self, "text in quotes") : "";
}

/* ABL prints these, though it has no literals for them. */
static bool read_unnumbered(reader *self, literal *out)
{
    bool is_nan = imp_read_if(self, "NaN");
    if (!is_nan && !imp_read_if(self, "Infinity")) {
        return false;
    }
    double value = is_nan ? (double)NAN : (double)INFINITY;
    *out = (literal){
        .type = TYPE_DOUBLE, .value = real_cell(value), .may_be_float = true, .as_float = value};
    return true;
}

literal imp_read_signed(reader *self, const char *wanted)
{
    bool is_negative = imp_read_if(self, "-");
    literal number;
    if (!read_unnumbered(self, &number)) {
        const literal *written = self->at->literal;
        if (!written || written->type < TYPE_CHAR || written->type > TYPE_DOUBLE) {
            imp_reject_next(self, wanted);
        }
        if (written->needs_minus && !is_negative) {
            imp_reject(self, self->at, "'%s' is too large for %s", self->at->text,
                       written->type == TYPE_INT ? "an int; a long ends in 'L'" : "a long");
        }
        number = *next_token(self)->literal;
    }
    if (is_negative && number.type >= TYPE_FLOAT) {
        number.value.d = -number.value.d;
        number.as_float = -number.as_float;
    } else if (is_negative && !number.needs_minus) {
        number.value.bits = 0 - number.value.bits;
    }
    return number;
}

int64_t imp_scan_integer(reader *self, const char *wanted, int64_t least, int64_t most)
{
    const token *first = self->at;
    literal number = imp_read_signed(self, wanted);
    if (number.type >= TYPE_FLOAT) {
        imp_reject(self, first, "expected %s, which has no fraction", wanted);
    }
    if (number.value.i < least || number.value.i > most) {
        imp_reject(self, first, "expected %s, from %" PRId64 " to %" PRId64, wanted, least, most);
    }
    return number.value.i;
}

static bool is_duration(const token *written)
{
    return written->literal && written->literal->type == TYPE_LONG &&
           strchr("sn", written->text[strlen(written->text) - 1]);
}

impel_time imp_read_duration(reader *self)
{
    if (!is_duration(self->at)) {
        imp_reject_next(self, "a time such as 500ms, 2s or 1min");
    }
    return IMPEL_MS(imp_scan_integer(self, "a time in milliseconds", 1, INT32_MAX));
}

time_span imp_read_tick_count(reader *self)
{
    if (is_duration(self->at)) {
        imp_reject(self, self->at, "expected a number of ticks; to pass time, write 'advance %s'",
                   self->at->text);
    }
    return (time_span){.ticks = imp_scan_integer(self, "a number of ticks", 1, MOST_TICKS)};
}

time_span imp_read_span(reader *self)
{
    const token *first = self->at;
    if (token_is(first->next, "ticks") || token_is(first->next, "tick")) {
        time_span counted = imp_read_tick_count(self);
        next_token(self);
        return counted;
    }
    if (!is_duration(first)) {
        imp_reject_next(self, "a time such as 500ms, 2s or '3 ticks'");
    }
    impel_time time = imp_read_duration(self);
    if (time > MOST_TICKS * self->interval) {
        imp_reject(self, first, "that is more than %d ticks; set a longer 'interval'", MOST_TICKS);
    }
    return (time_span){.time = time};
}

void imp_require_settled(reader *self, const char *otherwise)
{
    if (!self->has_ticked || self->has_changed) {
        imp_reject_untimely(
            self, self->at,
            imp_format(self->memory, "the agents have not %s; write 'tick' before this line%s",
                       self->has_ticked ? "seen the last change" : "run yet", otherwise));
    }
}

void imp_reject_unknown(reader *self, const token *name, const guess *word, const char *message)
{
    if (imp_in_doubt(self->log, name->text)) {
        abandon_line(self);
    }
    imp_reject_name(self, name, word, "%s", message);
}

const entity_def *imp_find_entity_def(reader *self, const token *name)
{
    guess word = {.written = name->text};
    for (uint32_t i = 0; i < self->program->entity_count; i++) {
        if (is_meant(&word, self->program->entities[i].name)) {
            return &self->program->entities[i];
        }
    }
    imp_reject_name(self, name, &word, "unknown entity '%s'", name->text);
}

actor *imp_find_actor(reader *self, const token *name)
{
    guess word = {.written = name->text};
    for (size_t i = 0; i < self->test->cast.count; i++) {
        if (is_meant(&word, self->test->cast.items[i]->name)) {
            return self->test->cast.items[i];
        }
    }
    imp_reject_unknown(
        self, name, &word,
        imp_format(self->memory, "no agent named '%s' has been spawned", name->text));
}

static actor *only_actor(reader *self)
{
    const test_case *test = self->test;
    if (test->cast.count == 0) {
        imp_reject_untimely(self, self->verb, "there is no agent yet; write 'spawn' first");
    }
    if (test->cast.count > 1) {
        imp_reject(self, self->verb,
                   "there are several agents; begin the line with one, as in '%s:'",
                   test->cast.items[0]->name);
    }
    return test->cast.items[0];
}

void imp_require_alive(reader *self, const actor *agent, const token *at)
{
    if (agent->destroyed_on) {
        imp_reject(self, at, "'%s' was destroyed on line %" PRIu32, agent->name,
                   agent->destroyed_on);
    }
}

actor *imp_read_addressee(reader *self, bool must_live)
{
    const token *name = self->addressee;
    self->addressee = NULL;
    actor *found = name ? imp_find_actor(self, name) : only_actor(self);
    if (must_live) {
        imp_require_alive(self, found, name ? name : self->verb);
    }
    return found;
}

size_t imp_read_choice(reader *self, const char *const *words, size_t count)
{
    text wanted = {.allocator = &self->memory->allocator};
    for (size_t i = 0; i < count; i++) {
        imp_text_printf(&wanted, "%s%s", i == 0 ? "" : i + 1 < count ? ", " : " or ", words[i]);
    }
    const token *written = imp_scan_word(self, imp_text_string(&wanted));
    guess word = {.written = written->text};
    for (size_t i = 0; i < count; i++) {
        if (is_meant(&word, words[i])) {
            return i;
        }
    }
    imp_reject_name(self, written, &word, "expected %s, not '%s'", imp_text_string(&wanted),
                    written->text);
}

const type_def *imp_read_type_name(reader *self, bool is_event)
{
    const token *name = imp_scan_word(self, is_event ? "an event" : "a WME type");
    guess word = {.written = name->text};
    for (uint32_t i = 0; i < self->program->type_count; i++) {
        const type_def *type = &self->program->types[i];
        if (type->is_event == is_event && is_meant(&word, type->name)) {
            return type;
        }
        if (same_name(type->name, name->text)) {
            imp_reject(self, name, "'%s' is %s", name->text,
                       is_event ? "a WME type, not an event" : "an event, not a WME type");
        }
    }
    imp_reject_name(self, name, &word, "unknown %s '%s'", is_event ? "event" : "WME type",
                    name->text);
}
