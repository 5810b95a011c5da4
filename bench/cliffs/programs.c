/* Expands the templates of programs.txt. */
#include "cliffs.h"

#define TEMPLATES IMPEL_BENCH_DIR "/cliffs/programs.txt"

enum { LONGEST_LINE = 256 };

typedef struct page {
    char *text;
    size_t length, capacity;
} page;

static void append(page *self, const char *text, size_t length)
{
    if (self->length + length >= self->capacity) {
        self->capacity = 2 * (self->length + length) + 1;
        char *grown = allocate(1, self->capacity);
        if (self->text) {
            memcpy(grown, self->text, self->length);
        }
        free(self->text);
        self->text = grown;
    }
    memcpy(self->text + self->length, text, length);
    self->length += length;
}

static void write_line(page *self, const char *line, int index, int count)
{
    while (*line) {
        size_t plain = strcspn(line, "#@$");
        append(self, line, plain);
        line += plain;
        if (*line) {
            char digits[16];
            int number = *line == '$' ? count : index + (*line == '@');
            append(self, digits, (size_t)snprintf(digits, sizeof digits, "%d", number));
            line++;
        }
    }
}

static bool begins_section(const char *line, const char *section)
{
    size_t length = strcspn(line + 3, "\r\n");
    return length == strlen(section) && strncmp(line + 3, section, length) == 0;
}

char *write_program(const char *section, int count, const char *edit)
{
    FILE *templates = fopen(TEMPLATES, "r");
    if (!templates) {
        perror(TEMPLATES);
        exit(1);
    }
    page program = {0};
    const char *closing = "}\n";
    bool is_wanted = false;
    write_line(&program, "behaving_entity Probe {\n", 0, count);
    for (char line[LONGEST_LINE]; fgets(line, sizeof line, templates);) {
        if (strncmp(line, "== ", 3) == 0) {
            is_wanted = begins_section(line, "shared") || begins_section(line, section);
        } else if (is_wanted && strncmp(line, "--", 2) == 0) {
            write_line(&program, closing, 0, count);
            closing = "";
        } else if (is_wanted) {
            bool repeats = line[0] == '*';
            for (int i = 0; i < (repeats ? count : 1); i++) {
                write_line(&program, line + repeats, i, count);
            }
        }
    }
    fclose(templates);
    write_line(&program, closing, 0, count);
    write_line(&program, edit, 0, count);
    return program.text;
}
