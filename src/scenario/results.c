#include "scenario/results.h"

#include "lang/unicode.h"

#include <inttypes.h>

/* XML has no way to write some characters, even as references. */
static bool is_allowed(uint32_t code)
{
    return code < ' ' ? code == '\t' || code == '\n' || code == '\r'
                      : code != 0xFFFE && code != 0xFFFF;
}

static void write_escaped(text *out, const char *at, size_t length, bool is_attribute)
{
    for (const char *end = at + length; at < end;) {
        uint32_t code = imp_read_character(&at);
        const char *special = is_attribute ? "&<>\r\"\t\n" : "&<>\r";
        if (code < 0x80 && strchr(special, (int)code)) {
            imp_text_printf(out, "&#%" PRIu32 ";", code);
        } else {
            imp_write_character(out, is_allowed(code) ? code : 0xFFFD);
        }
    }
}

static void write_attribute(text *out, const char *name, const char *value, size_t length)
{
    imp_text_printf(out, " %s=\"", name);
    write_escaped(out, value, length, true);
    imp_text_printf(out, "\"");
}

/* `problem` is NULL for a test that passed. */
static void write_case(text *out, const char *path, const char *name, uint32_t line,
                       const char *element, const char *problem)
{
    imp_text_printf(out, "    <testcase");
    write_attribute(out, "name", name, strlen(name));
    write_attribute(out, "classname", path, strlen(path));
    write_attribute(out, "file", path, strlen(path));
    imp_text_printf(out, " line=\"%" PRIu32 "\"", line);
    if (!problem) {
        imp_text_printf(out, "/>\n");
        return;
    }
    imp_text_printf(out, ">\n      <%s", element);
    write_attribute(out, "message", problem, strcspn(problem, "\n"));
    imp_text_printf(out, ">");
    write_escaped(out, problem, strlen(problem), false);
    imp_text_printf(out, "</%s>\n    </testcase>\n", element);
}

static void write_counts(text *out, const scenario *files, size_t count)
{
    score total = imp_score(files, count);
    imp_text_printf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n",
                    total.passed + total.failed + total.malformed, total.failed, total.malformed);
}

void imp_write_junit(text *out, const scenario *files, size_t count)
{
    imp_text_printf(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites");
    write_counts(out, files, count);
    for (const scenario *file = files; file < files + count; file++) {
        imp_text_printf(out, "  <testsuite");
        write_attribute(out, "name", file->path, strlen(file->path));
        write_counts(out, file, 1);
        if (file->errors) {
            write_case(out, file->path, file->path, 1, "error", file->errors);
        }
        for (size_t i = 0; i < file->tests.count; i++) {
            const test_case *test = file->tests.items[i];
            write_case(out, file->path, test->name, test->line, "failure", test->failure);
        }
        imp_text_printf(out, "  </testsuite>\n");
    }
    imp_text_printf(out, "</testsuites>\n");
}

score imp_score(const scenario *files, size_t count)
{
    score total = {0};
    for (const scenario *file = files; file < files + count; file++) {
        total.malformed += file->errors != NULL;
        for (size_t i = 0; i < file->tests.count; i++) {
            total.failed += file->tests.items[i]->failure != NULL;
            total.passed += file->tests.items[i]->failure == NULL;
        }
    }
    return total;
}
