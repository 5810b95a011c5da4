#include "api/restoring.h"
#include "base/number.h"
#include "cli/command.h"
#include "lang/unicode.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* Beyond it, a reader that keeps numbers as doubles would change them. */
#define LARGEST_EXACT ((int64_t)1 << 53)

enum { MOST_ON_ONE_LINE = 8 };

static bool is_utf8(const char *bytes, size_t length)
{
    for (const char *at = bytes; at < bytes + length;) {
        const char *start = at;
        if (*at == '\0') {
            at++;
        } else if (imp_read_character(&at) >= 0x80 && at == start + 1) {
            return false;
        }
    }
    return true;
}

static void print_string(const char *bytes, size_t length)
{
    putchar('"');
    for (size_t i = 0; i < length; i++) {
        unsigned char c = (unsigned char)bytes[i];
        if (c == '"' || c == '\\') {
            printf("\\%c", c);
        } else if (c == '\n') {
            fputs("\\n", stdout);
        } else if (c < ' ' || c == 0x7F) {
            printf("\\u%04x", c);
        } else {
            putchar(c);
        }
    }
    putchar('"');
}

static void print_hex(const char *bytes, size_t length)
{
    putchar('"');
    for (size_t i = 0; i < length; i++) {
        printf("%02x", (unsigned char)bytes[i]);
    }
    putchar('"');
}

static void print_key(const char *key)
{
    (is_utf8(key, strlen(key)) ? print_string : print_hex)(key, strlen(key));
    fputs(": ", stdout);
}

static void print_text(const datum *value)
{
    if (is_utf8(value->bytes, value->length)) {
        print_string(value->bytes, value->length);
        return;
    }
    fputs("{\"bytes\": ", stdout);
    print_hex(value->bytes, value->length);
    putchar('}');
}

static void print_scalar(const datum *value)
{
    if (value->kind == DATUM_INTEGER) {
        bool is_exact = value->integer >= -LARGEST_EXACT && value->integer <= LARGEST_EXACT;
        printf(is_exact ? "%" PRId64 : "\"%" PRId64 "\"", value->integer);
    } else if (value->kind == DATUM_BITS) {
        printf("\"0x%" PRIx64 "\"", value->bits);
    } else if (value->kind == DATUM_REAL) {
        char digits[NUMBER_TEXT_SIZE];
        imp_format_real(value->real, false, digits);
        printf(isfinite(value->real) ? "%s" : "\"%s\"", digits);
    } else if (value->kind == DATUM_TEXT) {
        print_text(value);
    } else if (value->kind == DATUM_NULL) {
        fputs("null", stdout);
    } else {
        fputs(value->kind == DATUM_TRUE ? "true" : "false", stdout);
    }
}

static bool fits_on_a_line(const datum *container)
{
    FOR_EACH_DATUM (each, container) {
        if (first_in(each)) {
            return false;
        }
    }
    return container->length <= MOST_ON_ONE_LINE;
}

static void print_datum(const datum *value, int depth);

static void print_items(const datum *container, int depth)
{
    bool is_flat = depth > 0 && fits_on_a_line(container);
    FOR_EACH_DATUM (each, container) {
        if (!is_flat) {
            printf("\n%*s", 2 * depth + 2, "");
        }
        if (each->key) {
            print_key(each->key);
        }
        print_datum(each, depth + 1);
        if (each->next) {
            fputs(is_flat ? ", " : ",", stdout);
        }
    }
    if (!is_flat) {
        printf("\n%*s", 2 * depth, "");
    }
}

static void print_datum(const datum *value, int depth)
{
    if (value->kind < DATUM_LIST) {
        print_scalar(value);
        return;
    }
    putchar(value->kind == DATUM_MAP ? '{' : '[');
    print_items(value, depth);
    putchar(value->kind == DATUM_MAP ? '}' : ']');
}

static exit_status print_save(const char *path, const text *bytes)
{
    arena storage;
    imp_arena_init(&storage, bytes->allocator);
    text problem = {.allocator = &storage.allocator};
    const datum *whole =
        imp_parse_document(&storage, bytes->bytes.items, bytes->bytes.count, &problem);
    exit_status status = EXIT_OK;
    if (whole) {
        print_datum(whole, 0);
        putchar('\n');
    } else {
        status = storage.failed ? imp_memory_error()
                                : imp_input_error("%s: %s", path, imp_text_string(&problem));
    }
    imp_arena_free(&storage);
    return status;
}

static exit_status inspect(const invocation *call)
{
    if (call->source_count > 1) {
        return imp_usage_error(call->command, "expected one save, not %zu files",
                               call->source_count);
    }
    const char *path = call->sources[0].path;
    impel_allocator allocator = imp_system_allocator();
    text bytes = {.allocator = &allocator};
    exit_status status = EXIT_OK;
    if (imp_read_save(path, &bytes)) {
        status = print_save(path, &bytes);
    } else {
        status = bytes.failed ? imp_memory_error()
                              : imp_input_error("cannot read '%s': %s", path, strerror(errno));
    }
    imp_text_free(&bytes);
    return status;
}

const command imp_inspect_command = {
    .name = "inspect",
    .synopsis = "SAVE",
    .summary = "print a save as JSON",
    .description =
        "Checks a save's version and checksum, and prints all that it holds. It needs no "
        "program.\n\n"
        "What a JSON number cannot hold is a string: ids, handles and hashes in hexadecimal,\n"
        "integers beyond 2^53, NaN and the infinities. A text that is not UTF-8 is\n"
        "{\"bytes\": HEX}.",
    .run = inspect};
