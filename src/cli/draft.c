#include "cli/draft.h"

#include "cli/process.h"
#include "lang/scratch.h"

#include <string.h>

bool imp_has_source_extension(const char *path)
{
    static const char *const extensions[] = {".abl", ".scxml", ".patch", ".scenario", ".events"};
    const char *extension = strrchr(path, '.');
    return extension && is_among(extension, extensions, COUNT_OF(extensions));
}

bool imp_draft_open(draft *self, const char *path)
{
    char suffix[LONGEST_SUFFIX + 1];
    snprintf(suffix, sizeof suffix, ".%x.draft", imp_process_id());
    self->allocator = imp_system_allocator();
    if (!imp_replacement_open_as(&self->replacement, &self->allocator, path, suffix)) {
        return false;
    }
    self->file = self->replacement.file;
    imp_remove_on_signals(self->replacement.own_path.bytes.items);
    return true;
}

bool imp_draft_publish(draft *self)
{
    fflush(self->file); /* which may raise a signal */
    imp_remove_on_signals(NULL);
    return imp_replacement_publish(&self->replacement);
}

void imp_draft_discard(draft *self)
{
    imp_remove_on_signals(NULL);
    imp_replacement_discard(&self->replacement);
}

bool imp_save_whole(const char *path, const char *contents)
{
    draft saved;
    if (!imp_draft_open(&saved, path)) {
        return false;
    }
    fputs(contents, saved.file);
    return imp_draft_publish(&saved);
}
