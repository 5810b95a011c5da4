/* The part of a header that is about charts: a macro for the name of each state and ability. */
#include "cli/c_writer.h"
#include "lang/scratch.h"
#include "program/chart.h"

/* Any byte may be in a state's name, and two question marks may begin a trigraph. */
static void write_literal(c_writer *self, const char *name)
{
    imp_c_write(self, "\"");
    for (const char *at = name; *at; at++) {
        if (*at < ' ' || *at > '~' || strchr("\"\\?", *at)) {
            imp_c_write(self, "\\%03o", (unsigned char)*at);
        } else {
            imp_c_write(self, "%c", *at);
        }
    }
    imp_c_write(self, "\"");
}

/* Charts of one name share the macros that they have in common. */
static void write_name(c_writer *self, table *written, const char *stem, const char *name)
{
    const char **key = ARENA_NEW(self->arena, const char *);
    *key = imp_c_format(self, "%s_%s", stem, name);
    if (imp_names_find(written, *key)) {
        return;
    }
    file_by_name(self->arena, written, (void *)key);
    imp_c_write(self, "#define %s ", imp_c_global(&self->globals, *key));
    write_literal(self, name);
    imp_c_write(self, "\n");
}

void imp_c_write_charts(c_writer *self)
{
    table written = {0};
    for (uint32_t i = 0; i < self->program->chart_count; i++) {
        const chart_def *each = self->program->charts[i];
        const char *name = each->spec->name;
        size_t count_before = written.count;
        for (uint32_t j = 1; name && *name && j < each->state_count; j++) {
            write_name(self, &written, imp_c_format(self, "%s_state", name), each->states[j].name);
        }
        for (uint32_t j = 0; j < each->ability_count; j++) {
            write_name(self, &written, "ability", each->abilities[j].spec->name);
        }
        imp_c_write(self, "%s", written.count > count_before ? "\n" : "");
    }
}
