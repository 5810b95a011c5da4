#include "lang/source_text.h"

#include "base/files.h"
#include "base/limits.h"
#include "lang/unicode.h"

/* What is past the limit is not copied: the length alone makes the error. */
static void keep_text(arena *memory, source_file *file, const char *bytes, size_t length)
{
    file->length = length;
    bool is_kept = length > 0 && length <= LIMIT_SOURCE_BYTES;
    file->text = is_kept ? imp_copy_text(&memory->allocator, bytes, length) : "";
}

bool imp_read_source(arena *memory, const impel_file_hook *hook, const impel_source *source,
                     source_file *file)
{
    *file = (source_file){.path = imp_arena_string(memory, source->path), .text = ""};
    const char *bytes = source->text;
    size_t length = source->length;
    if (bytes) {
        keep_text(memory, file, bytes, length);
        return true;
    }
    impel_status status = imp_open_through(hook, source->path, &bytes, &length);
    if (status == IMPEL_NO_MEMORY) {
        longjmp(*memory->on_failure, 1);
    }
    if (status != IMPEL_OK) {
        return false;
    }
    /* The file must be closed even if memory runs out. */
    jmp_buf *on_failure = memory->on_failure;
    memory->on_failure = NULL;
    keep_text(memory, file, bytes, length);
    memory->on_failure = on_failure;
    if (hook->close) {
        hook->close(bytes, length, hook->user);
    }
    if (!file->text) {
        longjmp(*on_failure, 1);
    }
    return true;
}

void imp_allow_for_source(ration *memory, const source_file *file)
{
    memory->left += (uint64_t)file->length * LIMIT_COMPILING_RATIO;
}

static bool is_utf16(const source_file *file)
{
    const char *bytes = file->text;
    if (strncmp(bytes, "\xFF\xFE", 2) == 0 || strncmp(bytes, "\xFE\xFF", 2) == 0) {
        return true;
    }
    return file->length >= 4 && !bytes[0] != !bytes[1] && !bytes[0] == !bytes[2] &&
           !bytes[1] == !bytes[3];
}

/* Text has no NUL, and next to no other control characters. */
static bool is_binary(const source_file *file)
{
    size_t controls = 0;
    for (const char *at = file->text; *at; at++) {
        controls += (unsigned char)*at < ' ' && (*at < '\t' || *at > '\r');
    }
    return strlen(file->text) < file->length || (controls > 2 && controls > file->length / 32);
}

const char *imp_why_unusable(arena *scratch, const source_file *file)
{
    if (file->length > LIMIT_SOURCE_BYTES) {
        return imp_format(scratch, "this file is too large (the limit is %d bytes)",
                          LIMIT_SOURCE_BYTES);
    }
    if (is_utf16(file)) {
        return "this file is in UTF-16; save it as UTF-8";
    }
    return is_binary(file) ? "this is a binary file, not text" : NULL;
}

const char *imp_clean_text(arena *scratch, const source_file *file)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    text clean = {.allocator = &scratch->allocator};
    (void)VEC_RESERVE(clean.allocator, &clean.bytes, file->length + 1);
    const char *at = file->text;
    if (strncmp(at, byte_order_mark, strlen(byte_order_mark)) == 0) {
        at += strlen(byte_order_mark);
    }
    while (*at) {
        uint32_t code = imp_read_character(&at);
        if (code != '\r' || *at != '\n') {
            imp_write_character(&clean, code == '\r' ? '\n' : code);
        }
    }
    return imp_text_string(&clean);
}
