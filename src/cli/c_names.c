#include "cli/c_names.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

/* The keywords of C and C++, what the generated code calls, and the macros that a game is likely to
 * have in scope. Each is between spaces. */
static const char RESERVED[] =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await"
    " co_return co_yield compl concept const const_cast consteval constexpr constinit continue"
    " decltype default delete do double dynamic_cast else enum explicit export extern false float"
    " for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator"
    " or or_eq private protected public register reinterpret_cast requires restrict return short"
    " signed sizeof static static_assert static_cast struct switch template this thread_local throw"
    " true try typedef typeid typename typeof typeof_unqual union unsigned using virtual void"
    " volatile while xor xor_eq"
    " assert memset offsetof strcmp"
    " EOF INFINITY NAN NDEBUG NULL complex errno i386 linux noreturn stderr stdin stdout unix ";

/* The standard headers keep these for their types and limits. */
static const char *const RESERVED_ENDINGS[] = {"_t", "_MAX", "_MIN", "_WIDTH"};

typedef struct claim {
    const char *name;
} claim;

static bool is_listed(const char *name)
{
    size_t length = strlen(name);
    for (const char *at = strstr(RESERVED, name); at; at = strstr(at + 1, name)) {
        if (at[-1] == ' ' && at[length] == ' ') {
            return true;
        }
    }
    return false;
}

static bool is_reserved(const char *name)
{
    size_t length = strlen(name);
    for (size_t i = 0; i < COUNT_OF(RESERVED_ENDINGS); i++) {
        size_t ending = strlen(RESERVED_ENDINGS[i]);
        if (length > ending && strcmp(name + length - ending, RESERVED_ENDINGS[i]) == 0) {
            return true;
        }
    }
    return is_listed(name);
}

/* Whether the name is `word`, or begins with it and an underscore, in any case. */
static bool is_in_family(const char *name, const char *word)
{
    for (; *word; name++, word++) {
        if (tolower((unsigned char)*name) != tolower((unsigned char)*word)) {
            return false;
        }
    }
    return *name == '_' || *name == '\0';
}

/* Whether it may belong to the compiler, to Impel or to the header, whatever its ending. */
static bool begins_like_anothers(const char *name, const char *prefix)
{
    return (name[0] == '_' && (name[1] == '_' || isupper((unsigned char)name[1]))) ||
           is_in_family(name, "impel") || is_in_family(name, prefix);
}

static const char *in_c_letters(arena *memory, const char *name)
{
    text letters = {.allocator = &memory->allocator};
    for (const char *at = name; *at; at++) {
        unsigned char byte = (unsigned char)*at;
        if (byte > 0x7F) {
            imp_text_printf(&letters, "x%02X", byte);
        } else {
            imp_text_append(&letters, isalnum(byte) ? at : "_", 1);
        }
    }
    return imp_text_string(&letters);
}

static const char *claim_nearest(c_scope *scope, const char *before, const char *name,
                                 const char *after)
{
    text candidate = {.allocator = &scope->arena->allocator};
    imp_text_printf(&candidate, "%s%s%s", before, name, after);
    for (unsigned number = 2; imp_names_find(&scope->taken, imp_text_string(&candidate));
         number++) {
        imp_text_clear(&candidate);
        imp_text_printf(&candidate, "%s%s_%u", before, name, number);
    }
    claim *entry = ARENA_NEW(scope->arena, claim);
    entry->name = imp_text_string(&candidate);
    (void)imp_names_add(&scope->taken, &scope->arena->allocator, entry);
    return entry->name;
}

const char *imp_c_global(c_scope *scope, const char *name)
{
    text whole = {.allocator = &scope->arena->allocator};
    imp_text_printf(&whole, "%s_%s", scope->prefix, in_c_letters(scope->arena, name));
    const char *letters = imp_text_string(&whole);
    return claim_nearest(scope, "", letters, is_listed(letters) ? "_" : "");
}

const char *imp_c_local(c_scope *scope, const char *name)
{
    const char *letters = in_c_letters(scope->arena, name);
    if (begins_like_anothers(letters, scope->prefix)) {
        return claim_nearest(scope, "the_", letters, "");
    }
    return claim_nearest(scope, "", letters, is_reserved(letters) ? "_" : "");
}

bool imp_is_c_prefix(const char *prefix)
{
    for (const char *at = prefix; *at; at++) {
        if (!isalnum((unsigned char)*at) && *at != '_') {
            return false;
        }
    }
    return isalpha((unsigned char)prefix[0]) && !is_in_family(prefix, "impel");
}
