/* patch, revert. */
#include "scenario/patches.h"

#include "base/files.h"
#include "lang/paths.h"
#include "lang/source_text.h"
#include "scenario/verbs.h"

#include <ctype.h>

static bool is_in_word(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || (unsigned char)byte >= 0x80;
}

bool imp_patches_mention(const reader *self, const char *name)
{
    size_t length = strlen(name);
    for (size_t i = 0; length > 0 && i < self->test->patches.count; i++) {
        const char *start = self->test->patches.items[i]->source.text;
        for (const char *at = start; (at = strstr(at, name)); at++) {
            if ((at == start || !is_in_word(at[-1])) && !is_in_word(at[length])) {
                return true;
            }
        }
    }
    return false;
}

/* Each token stays at its line and column, so that an error in the patch points into the scenario.
 */
static void copy_in_place(text *out, location *end, const token *copied)
{
    for (; end->line < copied->where.line; end->line++) {
        imp_text_printf(out, "\n");
        end->column = 1;
    }
    imp_text_printf(out, "%*s%s", (int)(copied->where.column - end->column), "", copied->text);
    *end = imp_end_of(copied);
}

static impel_source read_in_place(reader *self)
{
    text source = {.allocator = &self->memory->allocator};
    location end = {0, 1, 1};
    copy_in_place(&source, &end, self->verb);
    copy_in_place(&source, &end, imp_scan_word(self, "a path in quotes, or the name of a chart"));
    const token *opening = self->at;
    imp_read_symbol(self, "{");
    copy_in_place(&source, &end, opening);
    for (size_t depth = 1; depth > 0; next_token(self)) {
        if (at_line_end(self)) {
            imp_reject(self, opening, "this '{' is never closed");
        }
        depth = depth + token_is(self->at, "{") - token_is(self->at, "}");
        copy_in_place(&source, &end, self->at);
    }
    return (impel_source){.path = self->path, .text = imp_text_string(&source)};
}

static impel_source read_from_file(reader *self)
{
    const token *written = self->at;
    source_file file = {.path = imp_path_beside(self->memory, self->path,
                                                imp_scan_string(self, "a path in quotes"))};
    if (!self->files.open(file.path, &file.text, &file.length, self->files.user)) {
        imp_reject(self, written, "cannot read '%s': %s", file.path, imp_why_unread());
    }
    const char *problem = imp_why_unusable(self->memory, &file);
    if (problem) {
        imp_reject(self, written, "%s", problem);
    }
    return (impel_source){.path = file.path, .text = imp_clean_text(self->memory, &file)};
}

/* The latest that is in force, of that name unless it is NULL. */
static amendment *find_patch(const reader *self, guess *word)
{
    for (size_t i = self->test->patches.count; i-- > 0;) {
        amendment *each = self->test->patches.items[i];
        if (each->is_in_force && (!word->written || (each->name && is_meant(word, each->name)))) {
            return each;
        }
    }
    return NULL;
}

static impel_status try_patch(stage *self, const order *line)
{
    impel_patch_desc desc = {.size = sizeof desc, .source = line->patch->source};
    if (line->patch->entity) {
        desc.entity = line->patch->entity->name;
    } else {
        desc.agent = line->agent->id;
    }
    return impel_patch_apply(self->world, &desc, &line->patch->id);
}

static bool apply(stage *self, const order *line)
{
    return imp_succeeded(self, try_patch(self, line));
}

static bool apply_in_vain(stage *self, const order *line)
{
    return imp_was_refused(self, try_patch(self, line), IMPEL_BAD_PROGRAM);
}

static bool revert(stage *self, const order *line)
{
    return imp_succeeded(self, impel_patch_revert(self->world, line->patch->id));
}

static bool revert_in_vain(stage *self, const order *line)
{
    return imp_was_refused(self, impel_patch_revert(self->world, line->patch->id), IMPEL_IN_USE);
}

static void read_patch(reader *self, order *line)
{
    static const verb refused = {"patch", CLAIMS, NULL, apply_in_vain};
    amendment *patch = ARENA_NEW(self->memory, amendment);
    patch->source = self->at->literal ? read_from_file(self) : read_in_place(self);
    if (imp_read_if(self, "for")) {
        patch->entity = imp_find_entity_def(self, imp_scan_word(self, "an entity"));
    } else {
        line->agent = imp_read_addressee(self, true);
    }
    if (imp_read_if(self, "refused")) {
        line->verb = &refused;
        line->detail = imp_read_containing(self);
    } else {
        patch->name =
            imp_read_if(self, "as") ? imp_scan_word(self, "a name for the patch")->text : NULL;
        patch->is_in_force = true;
    }
    line->patch = patch;
    APPEND(self->memory, &self->test->patches, patch);
}

static void read_revert(reader *self, order *line)
{
    static const verb refused = {"revert", CLAIMS, NULL, revert_in_vain};
    const token *name = self->at;
    guess word = {0};
    if (name->kind == TOKEN_NAME && !token_is(name, "refused")) {
        word.written = next_token(self)->text;
    }
    line->patch = find_patch(self, &word);
    if (!line->patch && word.written) {
        imp_reject_unknown(self, name, &word,
                           imp_format(self->memory, "no patch named '%s' is in force", name->text));
    }
    if (!line->patch) {
        imp_reject_untimely(self, self->verb, "no patch is in force");
    }
    if (imp_read_if(self, "refused")) {
        line->verb = &refused;
        line->detail = imp_read_containing(self);
    } else {
        line->patch->is_in_force = false;
    }
}

const topic imp_patch_topic = {.verbs = (const verb[]){{"patch", CHANGES, read_patch, apply},
                                                       {"revert", CHANGES, read_revert, revert},
                                                       {0}},
                               .subjects = (const subject[]){{0}}};
