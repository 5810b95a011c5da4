/* Loading and unloading programs, from memory, files and the file hook. */
#include "game.h"

#include <stdlib.h>
#include <string.h>

typedef struct archive {
    game *g;
    const char *const *entries; /* path, text, path, text, ..., NULL */
    int open_files;
} archive;

/* The bytes have no NUL after them and are freed on closing, for the sanitizers to watch. */
static bool open_entry(const char *path, const char **bytes, size_t *size, void *user)
{
    archive *a = user;
    note(a->g, NULL, path);
    for (const char *const *entry = a->entries; *entry; entry += 2) {
        if (strcmp(entry[0], path) == 0) {
            *size = strlen(entry[1]);
            char *copy = malloc(*size);
            *bytes = copy ? memcpy(copy, entry[1], *size) : NULL;
            a->open_files++;
            return copy != NULL;
        }
    }
    return false;
}

static void close_entry(const char *bytes, size_t size, void *user)
{
    (void)size;
    archive *a = user;
    a->open_files--;
    free((void *)bytes);
}

static void mount(archive *a)
{
    restart(a->g, (impel_world_desc){.files = {open_entry, close_entry, a}});
}

static void includes_are_read_through_the_hook_once_each_relative_to_their_file(game *g)
{
    static const char *const entries[] = {
        "npc/guard.abl",
        ("include \"../lib/types.abl\"; include \"./../lib/words.abl\";"
         "behaving_entity Guard { initial_tree { act say(WORD); }" STOCK_ACTS "}"),
        "lib/types.abl",
        "include \"words.abl\"; include \"../npc/guard.abl\";",
        "lib/words.abl",
        "const String WORD = \"halt\";",
        NULL};
    archive a = {g, entries, 0};
    mount(&a);
    expect_ok(g, impel_load_file(g->world, "npc/guard.abl"));
    expect_log(g, "npc/guard.abl; lib/types.abl; lib/words.abl");
    assert_int_equal(a.open_files, 0);
    spawn(g, "Guard", NULL);
    expect_tick(g, "halt");
}

static void missing_source_is_not_found_and_a_missing_include_is_an_error_in_its_file(game *g)
{
    static const char *const entries[] = {"a.abl", "\ninclude \"b.abl\";", NULL};
    archive a = {g, entries, 0};
    mount(&a);
    expect_status(g, impel_load_file(g->world, "c.abl"), IMPEL_NOT_FOUND);
    expect_error_part(g, "c.abl");
    expect_status(g, impel_load_file(g->world, "a.abl"), IMPEL_BAD_PROGRAM);
    expect_error_part(g, "a.abl:2:");
    expect_error_part(g, "b.abl");
    assert_int_equal(a.open_files, 0);
}

static bool open_constant(const char *path, const char **bytes, size_t *size, void *user)
{
    (void)path;
    *bytes = user;
    *size = strlen(*bytes);
    return true;
}

static void hook_needs_no_close(game *g)
{
    char source[] = "behaving_entity Guard { initial_tree { wait; } }";
    restart(g, (impel_world_desc){.files = {.open = open_constant, .user = source}});
    expect_ok(g, impel_load_file(g->world, "any.abl"));
    spawn(g, "Guard", NULL);
}

static void file_system_is_the_default_hook(game *g)
{
    expect_ok(g, impel_load_file(g->world, IMPEL_SOURCE_DIR "/tests/api/guard.abl"));
    expect_status(g, impel_load_file(g->world, IMPEL_SOURCE_DIR "/none.abl"), IMPEL_NOT_FOUND);
    expect_status(g, impel_load_file(g->world, IMPEL_SOURCE_DIR), IMPEL_NOT_FOUND);
}

static void sources_loaded_together_are_one_program_and_are_copied(game *g)
{
    char entities[] = "behaving_entity Ann { initial_tree { act say(WORD); }" STOCK_ACTS "}"
                      "behaving_entity Bob { initial_tree { wait; } }";
    const char *word = "const String WORD = \"hi\"; this is past the length";
    const impel_source sources[] = {{"entities.abl", entities, 0},
                                    {"word.abl", word, (size_t)(strchr(word, ';') + 1 - word)}};
    expect_ok(g, impel_load(g->world, sources, COUNT_OF(sources), &g->program));
    memset(entities, '?', sizeof entities);
    assert_string_equal(impel_program_entity(g->world, g->program, 0), "Ann");
    assert_string_equal(impel_program_entity(g->world, g->program, 1), "Bob");
    assert_null(impel_program_entity(g->world, g->program, 2));
    spawn(g, "Ann", NULL);
    expect_tick(g, "hi");
}

static void bom_crlf_tabs_and_latin_1_comments_load_like_a_clean_file(game *g)
{
    load(g, "\xef\xbb\xbf// caf\xe9\r\n"
            "behaving_entity Agent {\r\n"
            "\tint zero; /* \xff\xfe */\r\n"
            "\tinitial_tree { mental_act { System.out.println(\"hi\"); zero /= zero; } }\r\n"
            "}\r\n");
    assert_string_equal(g->warnings.chars, "");
    spawn(g, "Agent", NULL);
    expect_tick(g, "hi; fault");
    assert_int_equal(g->message.line, 4);
}

static void wrong_program_lists_every_error_and_leaves_nothing_behind(game *g)
{
    expect_status(g,
                  try_load(g, "wme Item { int n; } behaving_entity Agent {\n"
                              "    initial_tree { act nothing();\n"
                              "                   subgoal nowhere(); } }"),
                  IMPEL_BAD_PROGRAM);
    expect_error_part(g, "agent.abl:2:");
    expect_error_part(g, "agent.abl:3:");
    expect_status(g, impel_spawn(g->world, NULL, NULL), IMPEL_NOT_FOUND);
    start_agent(g, "wme Item { float other; } initial_tree { act a(); }");
    expect_tick(g, "start a");
}

static void source_cut_off_anywhere_loads_or_is_refused(game *g)
{
    const char *source = "const int N = 0x1F; /* a */ wme T lifetime 1.5s { key String s; }"
                         "behaving_entity A { register act int f(char); int n; initial_tree {"
                         "with (success_test { !(T s == \"a\\n\") }) n = act f('\\t'); } }";
    for (size_t length = 1; length <= strlen(source); length++) {
        impel_status status =
            impel_load(g->world, &(impel_source){"cut.abl", source, length}, 1, &g->program);
        if (status == IMPEL_OK || length == strlen(source)) {
            expect_ok(g, status);
            expect_ok(g, impel_unload(g->world, g->program));
        } else {
            expect_status(g, status, IMPEL_BAD_PROGRAM);
            expect_error_part(g, "cut.abl:1:");
        }
    }
}

static void warning_goes_to_the_message_callback(game *g)
{
    load_agent(g, "initial_tree { act a(); }\n"
                  "sequential behavior unused() { act b(); }");
    assert_int_equal(g->message.kind, IMPEL_MESSAGE_WARNING);
    assert_string_equal(g->message_file.chars, "agent.abl");
    assert_int_equal(g->message.line, 2);
    assert_int_equal(g->message.agent.generation, 0);
    expect_part(g->message_text.chars, "agent.abl:2:");
    expect_part(g->message_text.chars, "unused");
}

#define WRITER                                                                      \
    "wme Note { int n; } wme Draft { int n; } behaving_entity Writer {"             \
    "    initial_tree { mental_act { WorkingMemory.addWME(\"Board\", new Note(1));" \
    "                                WorkingMemory.addWME(\"Board\", new Draft(2)); } } }"

#define READER                                               \
    "wme Note { int n; } int n; initial_tree { sequential {" \
    "    with (success_test { Board (Note n::n) }) wait; act say(\"read \" + n); } }"

static void programs_share_a_type_that_they_declare_identically(game *g)
{
    start_agent(g, READER);
    expect_tick(g, "");
    load(g, WRITER);
    spawn(g, "Writer", NULL);
    expect_tick(g, "");
    expect_tick(g, "read 1");
}

static void load_and_put_a_memo(game *g)
{
    load(g, "wme Note { int n; } wme Memo extends Note { int m; }");
    expect_ok(g, impel_wme_put(g->world, named_memory(g, "Board"),
                               plain_layout(g, "Memo", 2 * sizeof(int32_t)), (int32_t[]){3, 4}));
}

static void program_may_add_a_subtype_to_a_type_in_use(game *g)
{
    start_agent(g, READER);
    expect_tick(g, "");
    load_and_put_a_memo(g);
    expect_tick(g, "read 3");
}

static void program_that_disagrees_with_a_loaded_one_is_refused_whole(game *g)
{
    load(g, WRITER);
    expect_status(g, try_load(g, "wme Fresh { int n; } wme Note { long n; }"), IMPEL_BAD_PROGRAM);
    expect_error_part(g, "Note");
    expect_status(g, try_load(g, "wme Fresh { int n; } behaving_entity Writer { initial_tree {} }"),
                  IMPEL_IN_USE);
    expect_error_part(g, "Writer");
    load(g, "wme Fresh { float other; }");
}

static void unloading_removes_the_types_that_no_other_program_declares(game *g)
{
    load_agent(g, READER);
    load(g, WRITER);
    impel_layout_id note_layout = plain_layout(g, "Note", sizeof(int32_t));
    impel_layout_id draft_layout = plain_layout(g, "Draft", sizeof(int32_t));
    impel_memory_id board = named_memory(g, "Board");
    spawn(g, "Writer", NULL);
    tick(g);
    expect_status(g, impel_unload(g->world, g->program), IMPEL_IN_USE);
    expect_wmes(g, board, "Note(1); Draft(2)");

    const int32_t three = 3;
    expect_ok(g, impel_wme_add(g->world, board, draft_layout, &three));
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    expect_ok(g, impel_unload(g->world, g->program));
    expect_wmes(g, board, "Note(1)");
    expect_status(g, impel_wme_add(g->world, board, draft_layout, &three), IMPEL_STALE_ID);
    expect_ok(g, impel_wme_add(g->world, board, note_layout, &three));
    spawn(g, NULL, NULL);
    expect_tick(g, "read 1");
    expect_wmes(g, board, "Note(1); Note(3)");
}

static void reference_to_a_wme_of_an_unloaded_type_stays_safe(game *g)
{
    start_agent(g, "wme Note { int n; } Note kept; initial_tree {"
                   "    with (success_test { Board kept = (Note) }) wait;"
                   "    with (persistent) act say(\"n \" + kept.n); }");
    load_and_put_a_memo(g);
    expect_tick(g, "n 3");
    expect_ok(g, impel_unload(g->world, g->program));
    expect_tick(g, "n 3");
    expect_variable(g, "kept", "Memo");
}

static void string_constant_outlives_its_program(game *g)
{
    load(g, "wme Sign { String s; }");
    load(g, "wme Sign { String s; } behaving_entity Painter { initial_tree {"
            "    mental_act { WorkingMemory.addWME(\"Board\", new Sign(\"wet paint\")); } } }");
    spawn(g, "Painter", NULL);
    tick(g);
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    expect_ok(g, impel_unload(g->world, g->program));
    tick(g);
    expect_wmes(g, named_memory(g, "Board"), "Sign(wet paint)");
}

static void level_can_change_with_decisions_still_undelivered(game *g)
{
    for (int level = 0; level < 3; level++) {
        text members = {0};
        append(&members,
               "wme Item { int n%d; } initial_tree { sequential {"
               "    act say(\"level %d\"); wait 1ms; act a(); } }",
               level, level);
        start_agent(g, members.chars);
        expect_part(tick(g), "level ");
        expect_ok(g, impel_tick(g->world, TICK));
        expect_ok(g, impel_agent_destroy(g->world, g->agent));
        expect_ok(g, impel_unload(g->world, g->program));
        expect_log(g, g->mode == IMPEL_MODE_INLINE ? "start a; abort a" : "");
    }
}

static void loading_waits_for_the_loop_but_delivers_nothing(game *g)
{
    start_agent(g, "initial_tree { act a(); }");
    expect_ok(g, impel_tick(g->world, TICK));
    size_t delivered = g->log.length;
    load(g, WRITER);
    assert_int_equal(g->log.length, delivered);
    expect_tick(g, "start a");
}

static void unloading_does_not_cut_short_what_was_just_pushed(game *g)
{
    start_agent(
        g, "wme Flash lifetime 10ms { int n; } wme Blip { key int n; } initial_tree { sequential {"
           "with (success_test { (Flash) (Blip) }) wait; act say(\"seen\"); } }");
    load(g, "wme Unrelated {}");
    tick(g);
    impel_memory_id own = impel_agent_memory(g->agent);
    impel_layout_id blips = plain_layout(g, "Blip", sizeof(int32_t));
    const int32_t one = 1;
    expect_ok(g, impel_wme_put(g->world, own, plain_layout(g, "Flash", sizeof one), &one));
    expect_ok(g, impel_wme_put(g->world, own, blips, &one));
    expect_ok(g, impel_wme_remove(g->world, own, blips, impel_int(1)));
    expect_ok(g, impel_unload(g->world, g->program));
    expect_tick(g, "seen");
    tick(g);
    expect_own_wmes(g, "");
}

int main(void)
{
    const game_test tests[] = {
        TEST(includes_are_read_through_the_hook_once_each_relative_to_their_file),
        TEST(missing_source_is_not_found_and_a_missing_include_is_an_error_in_its_file),
        TEST(hook_needs_no_close),
        TEST(file_system_is_the_default_hook),
        TEST(sources_loaded_together_are_one_program_and_are_copied),
        TEST(bom_crlf_tabs_and_latin_1_comments_load_like_a_clean_file),
        TEST(wrong_program_lists_every_error_and_leaves_nothing_behind),
        TEST(source_cut_off_anywhere_loads_or_is_refused),
        TEST(warning_goes_to_the_message_callback),
        TEST(programs_share_a_type_that_they_declare_identically),
        TEST(program_may_add_a_subtype_to_a_type_in_use),
        TEST(program_that_disagrees_with_a_loaded_one_is_refused_whole),
        TEST(unloading_removes_the_types_that_no_other_program_declares),
        TEST(reference_to_a_wme_of_an_unloaded_type_stays_safe),
        TEST(string_constant_outlives_its_program),
        TEST(unloading_does_not_cut_short_what_was_just_pushed),
        TEST(level_can_change_with_decisions_still_undelivered),
        TEST(loading_waits_for_the_loop_but_delivers_nothing),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
