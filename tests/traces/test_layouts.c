/* WMEs of any width, with any of their fields given, reach their memory and replay. */
#include "tracing.h"

#include <stdio.h>

enum { WIDEST = 161, NO_KEY = -1, LEFT_OUT = 7 };

/* A type of ints, of which the game gives the key and every other one from `first_given`. */
typedef struct sample {
    int width, key, first_given;
    int32_t values[2][WIDEST];
    int report_count;
} sample;

static bool is_given(const sample *s, int slot)
{
    return slot == s->key || slot % 2 == s->first_given;
}

static void sense(const impel_sensing *sensing, void *user)
{
    const sample *s = user;
    for (int i = 0; i < s->report_count; i++) {
        impel_report(sensing, s->values[i], sizeof s->values[i]);
    }
}

static void change_values(sample *s, int32_t base)
{
    for (int slot = 0; slot < s->width; slot++) {
        s->values[0][slot] = slot == s->key ? 1 : base + slot;
        s->values[1][slot] = slot == s->key ? 2 : -base - slot;
    }
}

static void expect_sample(game *g, impel_memory_id memory, const sample *s, int count)
{
    text expected = {0};
    for (int i = 0; i < count; i++) {
        for (int slot = 0; slot < s->width; slot++) {
            append(&expected, "%s%d",
                   slot ? ", "
                   : i  ? "; Row("
                        : "Row(",
                   is_given(s, slot) ? (int)s->values[i][slot] : LEFT_OUT);
        }
        append(&expected, ")");
    }
    expect_wmes(g, memory, expected.chars);
}

/* Binds the sensor, starts an agent that says a given field in each tick, and gives the layout. */
static impel_layout_id set_up(game *g, sample *s)
{
    char names[WIDEST][16];
    impel_field fields[WIDEST];
    size_t count = 0;
    text members = {0};
    append(&members, "wme Row {");
    for (int slot = 0; slot < s->width; slot++) {
        (void)snprintf(names[slot], sizeof names[slot], "f%d", slot);
        append(&members, slot == s->key ? "key int %s;" : "int %s = 7;", names[slot]);
        if (is_given(s, slot)) {
            fields[count++] = (impel_field){names[slot], IMPEL_INT, (size_t)slot * sizeof(int32_t)};
        }
    }
    append(&members, "} register wme Row; register act show(Row, Row) with Finish;"
                     "sequential behavior look() { precondition { a = (Row) { Arena b = (Row) } } "
                     "act show(a, b); }"
                     "initial_tree { with (persistent) subgoal look(); }");
    expect_ok(
        g, impel_bind_sensor(g->world, OPTIONS(impel_sensor, .name = "Row", .sense = sense,
                                               .user = s, .fields = fields, .field_count = count)));
    start_agent(g, members.chars);
    impel_layout_id layout;
    expect_ok(g, impel_layout_create(g->world,
                                     OPTIONS(impel_layout_desc, .type = "Row",
                                             .struct_size = sizeof s->values[0], .fields = fields,
                                             .field_count = count),
                                     &layout));
    return layout;
}

static void play_sample(game *g, sample *s)
{
    restart(g, (impel_world_desc){0});
    start_recording(g);
    impel_layout_id layout = set_up(g, s);
    impel_memory_id arena = named_memory(g, "Arena");
    const int report_counts[] = {1, 1, 2, 1, 0};
    for (size_t i = 0; i < COUNT_OF(report_counts); i++) {
        s->report_count = report_counts[i];
        change_values(s, 1000 * ((int32_t)i + 1));
        expect_ok(g, impel_wme_put(g->world, arena, layout, s->values[0]));
        tick(g);
        expect_sample(g, arena, s, 1);
        expect_sample(g, impel_agent_memory(g->agent), s, s->report_count);
    }
    assert_int_equal(expect_same_replay(g)->decisions, 4);
}

static void any_fields_of_any_width_arrive(game *g)
{
    const int widths[] = {2, 31, 32, 33, 96, 97, WIDEST};
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        play_sample(g, &(sample){.width = widths[i], .key = NO_KEY, .first_given = 0});
        play_sample(g, &(sample){.width = widths[i], .key = NO_KEY, .first_given = 1});
        play_sample(g, &(sample){.width = widths[i], .key = widths[i] - 1, .first_given = 0});
    }
}

static void sense_marks(const impel_sensing *sensing, void *count)
{
    for (int i = 0; i < *(const int *)count; i++) {
        impel_report(sensing, NULL, 0);
    }
}

static void wmes_without_fields_are_counted(game *g)
{
    const char *const expected[] = {"", "Mark()", "Mark(); Mark()", "Mark(); Mark(); Mark()"};
    const int counts[] = {1, 3, 2, 0, 1};
    int count = 0;
    start_recording(g);
    expect_ok(g, impel_bind_sensor(g->world, OPTIONS(impel_sensor, .name = "Mark",
                                                     .sense = sense_marks, .user = &count)));
    start_agent(g, "wme Mark { } register wme Mark;"
                   "initial_tree { with (persistent) sequential { if { (Mark) } act win(); } }");
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        count = counts[i];
        tick(g);
        expect_own_wmes(g, expected[count]);
    }
    assert_int_equal(expect_same_replay(g)->decisions, 4);
}

int main(void)
{
    const game_test tests[] = {
        TEST(any_fields_of_any_width_arrive),
        TEST(wmes_without_fields_are_counted),
    };
    return run_in_mode(IMPEL_MODE_INLINE, tests, COUNT_OF(tests));
}
