/* send, and the subject ignored. */
#include "base/limits.h"
#include "program/chart.h"
#include "scenario/patches.h"
#include "scenario/terms.h"
#include "scenario/values.h"
#include "scenario/verbs.h"

/* JSON is written in place, since its tokens are among ABL's. */

static void copy_token(reader *self, text *out)
{
    imp_text_printf(out, "%s", next_token(self)->text);
}

static void copy_symbol(reader *self, text *out, const char *spelling)
{
    imp_read_symbol(self, spelling);
    imp_text_printf(out, "%s", spelling);
}

static bool is_json_scalar(const token *written, bool is_negated)
{
    static const char *const constants[] = {"true", "false", "null"};
    const char *spelling = written->text;
    bool is_number = spelling[0] >= '0' && spelling[0] <= '9' &&
                     spelling[strspn(spelling, "0123456789.eE+-")] == '\0';
    return is_number || (!is_negated && (spelling[0] == '"' ||
                                         is_among(spelling, constants, COUNT_OF(constants))));
}

static void read_json(reader *self, text *out, int depth)
{
    bool is_object = token_is(self->at, "{");
    if (!is_object && !token_is(self->at, "[")) {
        bool is_negated = imp_read_if(self, "-");
        if (!is_json_scalar(self->at, is_negated)) {
            imp_reject_next(self, "a JSON value");
        }
        imp_text_printf(out, "%s%s", is_negated ? "-" : "", next_token(self)->text);
        return;
    }
    if (depth == LIMIT_NESTING) {
        imp_reject(self, self->at, "this is nested more than %d deep", LIMIT_NESTING);
    }
    const char *closing = is_object ? "}" : "]";
    copy_token(self, out);
    for (bool is_first = true; !token_is(self->at, closing); is_first = false) {
        if (!is_first) {
            copy_symbol(self, out, ",");
        }
        if (is_object) {
            if (self->at->text[0] != '"') {
                imp_reject_next(self, "a key in quotes");
            }
            copy_token(self, out);
            copy_symbol(self, out, ":");
        }
        read_json(self, out, depth + 1);
    }
    copy_token(self, out);
}

/* Nothing declares a signal's values, so each has the type of its literal. */
static impel_value read_untyped(reader *self, term *into)
{
    if (token_is(self->at, "true") || token_is(self->at, "false")) {
        return impel_bool(token_is(next_token(self), "true"));
    }
    if (self->at->text[0] == '"') {
        return impel_string(imp_scan_string(self, "a String"));
    }
    if (self->at->kind == TOKEN_NAME && !token_is(self->at, "NaN") &&
        !token_is(self->at, "Infinity")) {
        into->agent = imp_find_actor(self, next_token(self));
        return impel_agent_value((impel_agent_id){0});
    }
    literal number = imp_read_signed(self, "a value");
    switch (number.type) {
    case TYPE_DOUBLE:
        return impel_double(number.value.d);
    case TYPE_FLOAT:
        return impel_float((float)number.as_float);
    case TYPE_LONG:
        return impel_long(number.value.i);
    default:
        return impel_int((int32_t)number.value.i);
    }
}

static void read_signal_data(reader *self, order *line)
{
    if (token_is(self->at, "{") || token_is(self->at, "[")) {
        text json = {.allocator = &self->memory->allocator};
        read_json(self, &json, 0);
        line->detail = imp_text_string(&json);
    } else if (imp_read_if(self, "text")) {
        line->detail = imp_scan_string(self, "text in quotes");
    } else if (imp_read_if(self, "(") && !imp_read_if(self, ")")) {
        do {
            term given = {0};
            given.value = read_untyped(self, &given);
            APPEND(self->memory, &line->terms, given);
        } while (imp_read_if(self, ","));
        imp_read_symbol(self, ")");
    }
}

/* Names. */

static bool describes(const event_filter *filter, guess *word)
{
    const char *name = word->written;
    imp_guess_name(word, filter->name);
    return filter->length == 0 || (strncmp(name, filter->name, filter->length) == 0 &&
                                   (name[filter->length] == '\0' || name[filter->length] == '.'));
}

static bool listens_for(const chart_spec *listener, guess *word)
{
    for (uint32_t i = 0; i < listener->transition_count; i++) {
        const transition_spec *row = listener->transitions[i];
        for (uint32_t j = 0; j < row->event_count; j++) {
            if (row->events[j].type == NO_INDEX && describes(&row->events[j], word)) {
                return true;
            }
        }
    }
    return false;
}

/* Sets the line's words, and its type unless it is a signal. A signal in quotes is not checked. */
static void read_event_name(reader *self, order *line)
{
    const program *source = self->program;
    const token *first = self->at;
    if (!source->takes_signals && !first->literal && self->test->patches.count == 0) {
        line->type = imp_read_type_name(self, true);
        line->words = line->type->name;
        return;
    }
    line->words = imp_scan_name(self, "an event");
    guess word = {.written = line->words};
    for (uint32_t i = 0; i < source->type_count; i++) {
        if (source->types[i].is_event && is_meant(&word, source->types[i].name)) {
            line->type = &source->types[i];
            return;
        }
    }
    bool is_heard =
        (first->literal && source->takes_signals) || imp_patches_mention(self, line->words);
    for (uint32_t i = 0; i < source->chart_count; i++) {
        is_heard |= listens_for(source->charts[i]->spec, &word);
    }
    if (!is_heard) {
        imp_reject_name(self, first, &word, "unknown event '%s'%s", line->words,
                        source->takes_signals && !word.nearest
                            ? "; a signal that no chart names goes in quotes"
                            : "");
    }
}

static void read_send(reader *self, order *line)
{
    line->agent = imp_read_addressee(self, true);
    read_event_name(self, line);
    if (line->type) {
        line->terms = imp_read_event_fields(self, line->type);
    } else {
        read_signal_data(self, line);
    }
}

static bool send_event(stage *self, const order *line)
{
    impel_agent_id receiver = line->agent->id;
    return imp_succeeded(
        self, line->detail ? impel_send_text(self->world, receiver, line->words, line->detail)
                           : impel_send(self->world, receiver, line->words,
                                        imp_given_values(self, line->terms), line->terms.count));
}

static void read_ignored(reader *self, order *line)
{
    line->agent = imp_read_addressee(self, false);
    line->kind = OCCURRED_IGNORED;
    line->matches = imp_has_words;
    if (at_line_end(self) || token_is(self->at, "within")) {
        line->words = "";
        line->words_are_partial = true;
    } else {
        read_event_name(self, line);
    }
}

const topic imp_event_topic = {.verbs =
                                   (const verb[]){{"send", CHANGES, read_send, send_event}, {0}},
                               .subjects = (const subject[]){{"ignored", read_ignored}, {0}}};
