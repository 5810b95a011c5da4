#include "replay/matching.h"

#include <string.h>

static bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

size_t imp_path_likeness(const char *a, const char *b)
{
    size_t parts = 0;
    for (size_t i = strlen(a), j = strlen(b);; i--, j--) {
        bool a_ends = i == 0 || is_separator(a[i - 1]);
        bool b_ends = j == 0 || is_separator(b[j - 1]);
        parts += a_ends && b_ends;
        if (i == 0 || j == 0 || (a[i - 1] != b[j - 1] && !(a_ends && b_ends))) {
            return parts;
        }
    }
}

/* An edited file may not compile, and cannot by itself, so its entities are found by their word. */

typedef struct word {
    const char *start;
    size_t length;
} word;

#define WORD(literal) ((word){(literal), sizeof(literal) - 1})

static bool is_in_word(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '$' || (unsigned char)c >= 0x80;
}

/* Past a comment, a literal or one character. */
static const char *skip_other(const char *at)
{
    if (at[0] == '/' && at[1] == '/') {
        return at + strcspn(at, "\r\n");
    }
    if (at[0] == '/' && at[1] == '*') {
        const char *end = strstr(at + 2, "*/");
        return end ? end + 2 : at + strlen(at);
    }
    char first = *at++;
    if (first != '"' && first != '\'') {
        return at;
    }
    while (*at && *at != first && *at != '\n') {
        at += at[0] == '\\' && at[1] ? 2 : 1;
    }
    return at + (*at != '\0');
}

/* Empty at the end. */
static word next_word(word previous)
{
    word next = {previous.start + previous.length, 0};
    while (*next.start && !is_in_word(*next.start)) {
        next.start = skip_other(next.start);
    }
    while (is_in_word(next.start[next.length])) {
        next.length++;
    }
    return next;
}

static bool same_word(word a, word b)
{
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

static word next_entity(word previous)
{
    do {
        previous = next_word(previous);
    } while (previous.length > 0 && !same_word(previous, WORD("behaving_entity")));
    return next_word(previous);
}

static const char *skip_mark(const char *source)
{
    static const char mark[] = "\xEF\xBB\xBF";
    return source + (strncmp(source, mark, strlen(mark)) == 0 ? strlen(mark) : 0);
}

static const char blanks[] = " \t\r\n";

static bool begins_with_tag(const char *source)
{
    source = skip_mark(source);
    return source[strspn(source, blanks)] == '<';
}

/* Only XML may be in UTF-16. */
bool imp_is_markup(const impel_source *source)
{
    return begins_with_tag(source->text) || strlen(source->text) < source->length;
}

bool imp_is_patch(const impel_source *source)
{
    return same_word(next_word((word){skip_mark(source->text), 0}), WORD("patch"));
}

/* Past the name of the first element; or NULL. */
static const char *find_root(const char *at)
{
    while ((at = strchr(at, '<')) && (at[1] == '?' || at[1] == '!')) {
        const char *end = strncmp(at, "<!--", strlen("<!--")) == 0 ? strstr(at, "-->") : NULL;
        at = end ? end : at + 1;
    }
    return at ? at + strcspn(at, " \t\r\n>") : NULL;
}

/* The `name` of an SCXML document. */
static word chart_name(const char *source)
{
    for (const char *at = find_root(source); at && *at && *at != '>';) {
        at += strspn(at, blanks);
        word key = {at, strcspn(at, "= \t\r\n>")};
        at += strcspn(at, "\"'>");
        const char *end = *at && *at != '>' ? strchr(at + 1, *at) : NULL;
        if (end && same_word(key, WORD("name"))) {
            return (word){at + 1, (size_t)(end - at - 1)};
        }
        at = end ? end + 1 : NULL;
    }
    return WORD("");
}

static word first_entity(const char *source)
{
    return begins_with_tag(source) ? chart_name(source) : next_entity((word){skip_mark(source), 0});
}

bool imp_defines_an_entity(const char *source)
{
    return first_entity(source).length > 0;
}

static bool share_an_entity(const char *a, const char *b)
{
    for (word left = first_entity(a); left.length > 0; left = next_entity(left)) {
        for (word right = first_entity(b); right.length > 0; right = next_entity(right)) {
            if (same_word(left, right)) {
                return true;
            }
        }
    }
    return false;
}

/* Two levels may each have an agent.abl, so a name counts only if the entities do not deny it. */
static size_t fitness(const source_file *recorded, const impel_source *edited)
{
    bool shares = share_an_entity(recorded->text, edited->text);
    if (!shares && imp_defines_an_entity(recorded->text) && imp_defines_an_entity(edited->text)) {
        return 0;
    }
    return 2 * imp_path_likeness(recorded->path, edited->path) + shares;
}

uint32_t imp_find_replaced(const source_file *files, uint32_t count, const impel_source *edited)
{
    uint32_t found = NO_INDEX;
    size_t best = 0;
    for (uint32_t i = 0; i < count; i++) {
        size_t score = fitness(&files[i], edited);
        if (score > best) {
            best = score;
            found = i;
        }
    }
    return found;
}
