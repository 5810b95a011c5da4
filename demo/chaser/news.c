#include "chaser/news.h"

#include <stdio.h>
#include <string.h>

enum { FIELD_COLUMNS = 84 }; /* of small text */
enum { LINE_FRAMES = 240, MARGIN = 12, MOST_ROWS = 16, COLOR_ERROR_CARD = 0x2A1218 };

void news_tell(news *self, const shell *host, color ink, const char *what, const char *detail)
{
    snprintf(self->line, sizeof self->line, "%s%s", what, detail);
    self->ink = ink;
    self->frames_left = LINE_FRAMES;
    if (host->given.headless) {
        puts(self->line);
    }
}

/* The agent's folder would take up most of a line. */
void news_keep_errors(news *self, const shell *host, const char *verdict, const char *errors)
{
    self->verdict = verdict;
    const char *agent_file = host->agent_file;
    const char *slash = strrchr(agent_file, '/');
    size_t folder = slash ? (size_t)(slash - agent_file) + 1 : 0;
    size_t length = 0;
    for (bool starts_line = true; *errors && length < sizeof self->errors - 1; errors++) {
        if (starts_line && strncmp(errors, agent_file, folder) == 0 && errors[folder]) {
            errors += folder;
        }
        self->errors[length++] = *errors == '\t' ? ' ' : *errors;
        starts_line = *errors == '\n';
    }
    self->errors[length] = '\0';
}

void news_hear_reload(news *self, const shell *host, const impel_reload_report *report)
{
    news_keep_errors(self, host, "Not reloaded. The chasers go on as they were.", report->errors);
    if (report->status != IMPEL_OK) {
        fprintf(stderr, "%s\n", report->errors);
        self->frames_left = 0;
        return;
    }
    char restarted[sizeof self->line] = "";
    for (size_t i = 0; i < report->restart_count; i++) {
        size_t length = strlen(restarted);
        if (!strstr(restarted, report->restarts[i]->name)) {
            snprintf(restarted + length, sizeof restarted - length, "%s%s",
                     length ? ", " : ", and restarted ", report->restarts[i]->name);
        }
    }
    news_tell(self, host, COLOR_GREEN, report->changed ? "Reloaded" : "Mended", restarted);
}

/* Takes the next row of a text that is wrapped at `columns`, at a space if there is one. */
static const char *take_row(const char *text, size_t columns, char *row)
{
    size_t length = strcspn(text, "\n");
    if (length > columns) {
        for (length = columns; length > columns / 2 && text[length] != ' ';) {
            length--;
        }
        length = text[length] == ' ' ? length : columns;
    }
    memcpy(row, text, length);
    row[length] = '\0';
    return text + length + (text[length] == '\n' || text[length] == ' ');
}

static void draw_errors(const news *self, const screen *picture, const canvas *field, int bottom)
{
    const font *letters = &picture->small_text;
    int row_height = letters->height + 3;
    char rows[MOST_ROWS][FIELD_COLUMNS + 1];
    int count = 0;
    for (const char *rest = self->errors; *rest && count < MOST_ROWS; count++) {
        rest = take_row(rest, FIELD_COLUMNS, rows[count]);
    }
    int height = picture->body_text.height + count * row_height + 3 * MARGIN;
    int y = bottom - height;
    canvas_fill(field, (rect){MARGIN, y, field->width - 2 * MARGIN, height},
                faded(COLOR_ERROR_CARD, 0.85F));
    canvas_fill(field, (rect){MARGIN, y, 3, height}, COLOR_RED);
    font_draw(&picture->body_text, field, 2 * MARGIN, y + MARGIN, COLOR_RED, self->verdict);
    y += picture->body_text.height + 2 * MARGIN;
    for (int i = 0; i < count; i++) {
        font_draw(letters, field, 2 * MARGIN, y + i * row_height, COLOR_TEXT, rows[i]);
    }
}

void news_draw(news *self, const screen *picture, const canvas *field)
{
    if (self->errors[0]) {
        draw_errors(self, picture, field, field->height - 3 * MARGIN - 4);
    }
    if (self->frames_left > 0) {
        self->frames_left--;
        char row[FIELD_COLUMNS + 1];
        int y = 6 * MARGIN;
        for (const char *rest = self->line; *rest; y += picture->body_text.height) {
            rest = take_row(rest, (size_t)((field->width - 2 * MARGIN) / picture->body_text.width),
                            row);
            font_draw(&picture->body_text, field,
                      (field->width - font_measure(&picture->body_text, row)) / 2, y, self->ink,
                      row);
        }
    }
}
