/* Charts given as C tables, and that each way to write a machine gives the same one. */
#include "charts.h"

#define ROWS(...)                             \
    .rows = (impel_table_row[]){__VA_ARGS__}, \
    .row_count = COUNT_OF(((impel_table_row[]){__VA_ARGS__}))

static impel_status load_table(game *g, impel_table_desc table)
{
    table.size = sizeof table;
    table.name = table.name ? table.name : "Agent";
    table.user = g;
    return impel_load_table(g->world, &table, &g->program);
}

static void start_sector(game *g)
{
    char occupied[] = "Occupied";
    impel_table_state states[] = {{"Free", log_state}, {occupied, log_state}};
    expect_ok(g, load_table(g, (impel_table_desc){
                                   ROWS({"Free", "enter", occupied}, {occupied, "leave", "Free"}),
                                   .states = states, .state_count = 2}));
    occupied[0] = '?';
    spawn(g, NULL, "east");
}

static void state_callback_gets_the_event_and_its_data(game *g)
{
    start_sector(g);
    expect_tick(g, "east: +Free");
    expect_ok(g,
              impel_send(g->world, g->agent, "enter", VALUES(impel_string("red"), impel_int(3))));
    expect_tick(g, "east: +Occupied on enter(red, 3)");
    send_event(g, "enter");
    send_event(g, "dance");
    expect_tick(g, "");
    send_event(g, "leave");
    expect_tick(g, "east: +Free on leave");
    assert_string_equal(g->warnings.chars, "");
}

static void events_before_the_first_tick_are_heard(game *g)
{
    start_sector(g);
    send_event(g, "enter");
    expect_tick(g, "east: +Free; east: +Occupied on enter");
}

static void event_has_up_to_4096_values(game *g)
{
    static impel_value values[4097];
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        values[i] = impel_int(1);
    }
    start_sector(g);
    expect_status(g, impel_send(g->world, g->agent, "enter", values, 4097), IMPEL_INVALID);
    expect_ok(g, impel_send(g->world, g->agent, "dance", values, 4096));
    expect_tick(g, "east: +Free");
}

static void table_can_be_patched_and_unloaded(game *g)
{
    start_sector(g);
    expect_ok(
        g,
        patch_entity(
            g,
            "patch Agent { state Lost { -> Occupied on \"retake\"; } Free -> Lost on \"fall\"; }",
            NULL));
    tick(g);
    send_event(g, "fall");
    send_event(g, "retake");
    expect_tick(g, "east: +Occupied on retake");
    expect_ok(g, impel_agent_destroy(g->world, g->agent));
    expect_ok(g, impel_unload(g->world, g->program));
    start_sector(g);
    expect_tick(g, "east: +Free");
}

static void expect_walk(game *g, const char *event, const char *state)
{
    send_event(g, event);
    tick(g);
    expect_states(g, state);
}

static void names_may_be_any_text(game *g)
{
    const char *odd = "\"; } \\u0022 caf\xC3\xA9 \\";
    expect_ok(g,
              load_table(g, (impel_table_desc){ROWS({"state", "a\"b", odd}, {odd, "\\", "->"})}));
    spawn(g, NULL, NULL);
    expect_walk(g, "a\"b", odd);
    expect_walk(g, "\\", "->");
}

static void own_row_beats_the_one_for_any_state(game *g)
{
    expect_ok(g, load_table(g, (impel_table_desc){ROWS({"A", "go", "B"}, {"*", "hit", "A"},
                                                       {"B", "hit.head", "C"}, {"C", "*", "B"})}));
    spawn(g, NULL, NULL);
    expect_walk(g, "go", "B");
    expect_walk(g, "hit.head", "C");
    expect_walk(g, "hit", "B");
    expect_walk(g, "hit.arm", "A");
}

static void expect_refusal(game *g, impel_table_desc table, const char *message)
{
    expect_status(g, load_table(g, table), IMPEL_INVALID);
    expect_error_part(g, message);
}

static void bad_tables_are_refused(game *g)
{
    impel_table_row good = {"A", "go", "B"};
    expect_refusal(g, (impel_table_desc){0}, "has no rows");
    expect_refusal(g, (impel_table_desc){.name = "my sector", ROWS(good)}, "ABL identifier");
    expect_refusal(g, (impel_table_desc){ROWS(good, {"B", NULL, "A"})},
                   "row 2 of table 'Agent' needs");
    expect_refusal(g, (impel_table_desc){ROWS({"", "go", "A"})}, "row 1");
    expect_refusal(g, (impel_table_desc){ROWS({"A\n", "go", "caf\xE9"})}, "one line of UTF-8");
    expect_refusal(g, (impel_table_desc){ROWS({"A", "go on", "B"})}, "has a space in its event");
    expect_refusal(g, (impel_table_desc){ROWS({"A", "go", "*"})}, "must name its next state");
    expect_refusal(g, (impel_table_desc){ROWS(good, good)}, "row 2 of table 'Agent' is never used");
    expect_refusal(g, (impel_table_desc){ROWS(good, {"A", "go.far", "A"})},
                   "row 1 takes 'go.far' in 'A'");
    expect_refusal(g, (impel_table_desc){ROWS(good), .state_count = 1}, "its states are NULL");
    impel_table_state states[] = {{"A", log_state}, {"A", NULL}, {"b", log_state}, {NULL, NULL}};
    expect_refusal(g, (impel_table_desc){ROWS(good), .states = states, .state_count = 2},
                   "'A' twice");
    expect_refusal(g, (impel_table_desc){ROWS(good), .states = states + 2, .state_count = 1},
                   "no row of table 'Agent' has the state 'b'");
    expect_refusal(g, (impel_table_desc){ROWS(good), .states = states + 3, .state_count = 1},
                   "no name");
    expect_status(g, load_table(g, (impel_table_desc){.name = "int", ROWS(good)}),
                  IMPEL_BAD_PROGRAM);
    expect_status(g, impel_load_table(g->world, NULL, NULL), IMPEL_INVALID);
    expect_ok(g, load_table(g, (impel_table_desc){ROWS(good)}));
    expect_status(g, load_table(g, (impel_table_desc){ROWS(good)}), IMPEL_IN_USE);
}

/* One machine in each of its forms. */

enum { MOST_STATES = 8, EVENT_COUNT = 5, NO_ROW = -1 };

static const char *const state_names[MOST_STATES] = {"S0", "S1", "S2", "S3",
                                                     "S4", "S5", "S6", "S7"};
static const char *const event_names[EVENT_COUNT] = {"go", "gone", "stop", "hit", "rest"};

typedef struct machine {
    int state_count;
    int next[MOST_STATES][EVENT_COUNT];
} machine;

/* Each state leads to the one after it, so that all can be reached. */
static machine random_machine(uint64_t *seed)
{
    machine made = {.state_count = 1 + (int)draw_below(seed, MOST_STATES)};
    for (int state = 0; state < made.state_count; state++) {
        for (int event = 0; event < EVENT_COUNT; event++) {
            made.next[state][event] =
                draw_below(seed, 2) ? (int)draw_below(seed, (uint32_t)made.state_count) : NO_ROW;
        }
        made.next[state][draw_below(seed, EVENT_COUNT)] = (state + 1) % made.state_count;
    }
    return made;
}

static void load_each_form(game *g, const machine *m)
{
    text abl = {0};
    text scxml = {0};
    impel_table_row rows[MOST_STATES * EVENT_COUNT];
    size_t row_count = 0;
    append(&abl, "behaving_entity Abl { event go, gone, stop, hit, rest; fsm behavior M() {");
    append(&scxml, SCXML_TAG "name='Scxml'>");
    for (int state = 0; state < m->state_count; state++) {
        append(&scxml, "<state id='%s'>", state_names[state]);
        for (int event = 0; event < EVENT_COUNT; event++) {
            if (m->next[state][event] != NO_ROW) {
                impel_table_row row = {state_names[state], event_names[event],
                                       state_names[m->next[state][event]]};
                rows[row_count++] = row;
                append(&abl, "%s -> %s on %s;", row.state, row.next, row.event);
                append(&scxml, "<transition event='%s' target='%s'/>", row.event, row.next);
            }
        }
        append(&scxml, "</state>");
    }
    append(&abl, "} initial_tree { subgoal M(); } }");
    append(&scxml, "</scxml>");
    load(g, abl.chars);
    expect_ok(g, load_table(
                     g, (impel_table_desc){.name = "Table", .rows = rows, .row_count = row_count}));
    if (IMPEL_WITH_EXPAT) {
        load(g, scxml.chars);
    }
}

/* Up to four events in one tick. Gives the log that they should make, and returns the new state. */
static int draw_events(const machine *m, int state, uint64_t *seed, const char **events, text *log)
{
    for (uint32_t left = 1 + draw_below(seed, 4); left > 0; left--) {
        uint32_t event = draw_below(seed, EVENT_COUNT);
        int next = m->next[state][event];
        *events++ = event_names[event];
        if (next != NO_ROW) {
            append(log, "%s-S%d; +S%d on %s", log->length ? "; " : "", state, next,
                   event_names[event]);
            state = next;
        }
    }
    return state;
}

static void fsm_table_and_scxml_pass_through_the_same_states(game *g)
{
    static const char *const entities[] = {"Abl", "Table", "Scxml"};
    const size_t form_count = IMPEL_WITH_EXPAT ? 3 : 2;
    for (uint64_t number = 1; number <= 30; number++) {
        uint64_t seed = number;
        machine m = random_machine(&seed);
        restart(g, (impel_world_desc){0});
        load_each_form(g, &m);
        impel_agent_id agents[COUNT_OF(entities)];
        for (size_t form = 0; form < form_count; form++) {
            agents[form] = spawn(g, entities[form], NULL);
        }
        tick(g);
        expect_ok(g, impel_on_state(g->world, log_state, g));
        for (int round = 0, state = 0; round < 25; round++) {
            const char *events[5] = {0};
            text expected = {0};
            state = draw_events(&m, state, &seed, events, &expected);
            for (size_t form = 0; form < form_count; form++) {
                g->agent = agents[form];
                for (const char **event = events; *event; event++) {
                    send_event(g, *event);
                }
                expect_tick(g, expected.chars);
                expect_states(g, state_names[state]);
            }
        }
    }
}

int main(void)
{
    const game_test tests[] = {
        TEST(state_callback_gets_the_event_and_its_data),
        TEST(events_before_the_first_tick_are_heard),
        TEST(event_has_up_to_4096_values),
        TEST(table_can_be_patched_and_unloaded),
        TEST(names_may_be_any_text),
        TEST(own_row_beats_the_one_for_any_state),
        TEST(bad_tables_are_refused),
        TEST(fsm_table_and_scxml_pass_through_the_same_states),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
