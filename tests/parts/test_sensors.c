#include "game.h"

#include <impel/sensors.h>

#include <math.h>

#define AGENT "wme Thing { key int id; } register wme Thing; initial_tree { act a(); }"

typedef struct thing {
    float at[3];
    int32_t id;
    int32_t square[2];
} thing;

typedef struct scene {
    game *g;
    impel_span things;
    impel_sphere sphere; /* a radius of zero leaves the usual one */
    int senses;
} scene;

static const impel_field id_field = {"id", IMPEL_INT, offsetof(thing, id)};

static void find_things(const impel_sensing *sensing, impel_span *out, void *user)
{
    (void)sensing;
    scene *s = user;
    s->senses++;
    *out = s->things;
}

static void locate(const impel_sensing *sensing, impel_sphere *sphere, void *user)
{
    (void)sensing;
    const scene *s = user;
    double usual = sphere->radius;
    *sphere = s->sphere;
    sphere->radius = sphere->radius != 0 ? sphere->radius : usual;
}

static bool is_odd(const impel_sensing *sensing, const void *item, void *user)
{
    (void)sensing;
    note(((scene *)user)->g, NULL, "filter");
    return ((const thing *)item)->id % 2 == 1;
}

static impel_array_desc array_in(scene *s)
{
    return (impel_array_desc){.size = sizeof(impel_array_desc),
                              .name = "Thing",
                              .array = find_things,
                              .item_size = sizeof(thing),
                              .fields = &id_field,
                              .field_count = 1,
                              .user = s};
}

static impel_radius_desc radius_of(double radius, uint32_t dimensions)
{
    return (impel_radius_desc){.size = sizeof(impel_radius_desc),
                               .radius = radius,
                               .locate = locate,
                               .offsets = {0, sizeof(float), 2 * sizeof(float)},
                               .dimensions = dimensions};
}

/* A bit for each id that the agent knows of. */
static uint64_t known_ids(game *g)
{
    impel_inspection *memory = NULL;
    expect_ok(g, impel_inspect(g->world, g->agent, &memory));
    uint64_t ids = 0;
    for (size_t i = 0; i < memory->wme_count; i++) {
        ids |= UINT64_C(1) << memory->wmes[i]->fields[0].value.as.i;
    }
    impel_inspection_free(memory);
    return ids;
}

static void an_array_may_move_grow_and_shrink(game *g)
{
    scene s = {g, .things = {(thing[]){{.id = 1}, {.id = 2}}, 2}};
    impel_array_desc array = array_in(&s);
    expect_ok(g, impel_bind_array(g->world, &array));
    start_agent(g, AGENT);
    tick(g);
    expect_own_wmes(g, "Thing(1); Thing(2)");
    s.things = (impel_span){(thing[]){{.id = 4}, {.id = 3}, {.id = 2}}, 3};
    tick(g);
    expect_own_wmes(g, "Thing(2); Thing(4); Thing(3)");
    s.things = (impel_span){NULL, 0};
    tick(g);
    expect_own_wmes(g, "");
}

static void a_filter_leaves_items_out_of_a_shared_memory(game *g)
{
    scene s = {g, .things = {(thing[]){{.id = 1}, {.id = 2}, {.id = 3}}, 3}};
    impel_array_desc array = array_in(&s);
    array.filter = is_odd;
    expect_ok(g, impel_bind_array(g->world, &array));
    start_agent(g,
                "wme Thing { key int id; } register wme Thing in Map; initial_tree { act a(); }");
    tick(g);
    expect_wmes(g, named_memory(g, "Map"), "Thing(1); Thing(3)");
}

static void destroy_agent(game *g)
{
    impel_agent_destroy(g->world, g->agent);
}

static void a_filter_that_destroys_the_agent_is_not_called_again(game *g)
{
    scene s = {g, .things = {(thing[]){{.id = 2}, {.id = 4}}, 2}};
    impel_array_desc array = array_in(&s);
    array.filter = is_odd;
    expect_ok(g, impel_bind_array(g->world, &array));
    start_agent(g, AGENT);
    when(g, "filter", destroy_agent);
    expect_tick(g, "filter");
}

static float random_coordinate(uint32_t *state)
{
    *state = *state * 1664525 + 1013904223;
    return (float)(*state >> 26) / 2 - 16;
}

static uint64_t scatter(thing things[64], const impel_sphere *sphere, uint32_t dimensions,
                        uint32_t *random)
{
    uint64_t within = 0;
    for (int32_t id = 0; id < 64; id++) {
        double squared = 0;
        things[id].id = id;
        for (uint32_t axis = 0; axis < dimensions; axis++) {
            things[id].at[axis] = random_coordinate(random);
            double apart = things[id].at[axis] - sphere->center[axis];
            squared += apart * apart;
        }
        within |= (uint64_t)(squared <= sphere->radius * sphere->radius) << id;
    }
    return within;
}

/* Every other tick takes no time, and the things move all the same. */
static void the_grid_finds_what_a_plain_search_does(game *g)
{
    uint32_t random = 1;
    thing things[64] = {0};
    scene s = {g, .things = {things, COUNT_OF(things)}};
    impel_array_desc array = array_in(&s);
    for (uint32_t dimensions = 1; dimensions <= 3; dimensions++) {
        impel_radius_desc radius = radius_of(8, dimensions);
        restart(g, (impel_world_desc){0});
        expect_ok(g, impel_bind_radius(g->world, &array, &radius));
        start_agent(g, AGENT);
        for (int round = 0; round < 100; round++) {
            for (uint32_t axis = 0; axis < dimensions; axis++) {
                s.sphere.center[axis] = random_coordinate(&random);
            }
            s.sphere.radius = 1 + round % 20;
            uint64_t within = scatter(things, &s.sphere, dimensions, &random);
            advance(g, round % 2 == 0 ? TICK : 0);
            assert_int_equal(known_ids(g), within);
        }
    }
}

static void wild_positions_are_harmless(game *g)
{
    thing things[40] = {
        {.at = {3, 4}, .id = 1}, {.at = {NAN, 0}, .id = 2}, {.at = {3e38F, 0}, .id = 3}};
    for (size_t i = 3; i < COUNT_OF(things); i++) {
        things[i] = (thing){.at = {-INFINITY, 0}, .id = (int32_t)i + 1};
    }
    scene s = {g, .things = {things, COUNT_OF(things)}};
    impel_array_desc array = array_in(&s);
    impel_radius_desc radius = radius_of(5, 0);
    expect_ok(g, impel_bind_radius(g->world, &array, &radius));
    start_agent(g, AGENT);
    const struct {
        impel_sphere sphere;
        const char *found;
    } cases[] = {
        {{{0}, 0}, "Thing(1)"}, {{{3e38F}, 0}, "Thing(3)"}, {{{NAN}, 0}, ""},
        {{{0}, -9}, ""},        {{{0}, NAN}, ""},           {{{0}, 1e100}, "Thing(1); Thing(3)"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        s.sphere = cases[i].sphere;
        tick(g);
        expect_own_wmes(g, cases[i].found);
    }
}

static void a_steady_tick_allocates_nothing(game *g)
{
    thing things[30];
    for (int32_t i = 0; i < 30; i++) {
        things[i] = (thing){.id = i, .square = {i, -1}};
    }
    scene s = {g, .things = {things, COUNT_OF(things)}};
    impel_array_desc array = array_in(&s);
    impel_radius_desc radius = {
        .size = sizeof radius,
        .radius = 2,
        .locate = locate,
        .type = IMPEL_INT,
        .offsets = {offsetof(thing, square[0]), offsetof(thing, square[1])}};
    expect_ok(g, impel_bind_radius(g->world, &array, &radius));
    start_agent(g, AGENT);
    size_t settled = 0;
    for (int i = 0; i < 20; i++) {
        settled = i == 10 ? heap_requests(&g->heap) : settled;
        tick(g);
    }
    assert_int_equal(heap_requests(&g->heap), settled);
    assert_int_equal(known_ids(g), 3);
}

static void a_crowd_senses_at_once_and_then_in_turns(game *g)
{
    scene s = {g, .things = {&(thing){.id = 1}, 1}};
    impel_array_desc array = array_in(&s);
    array.period = 10 * TICK;
    expect_ok(g, impel_bind_array(g->world, &array));
    load_agent(g, AGENT);
    for (int i = 0; i < 100; i++) {
        spawn(g, "Agent", NULL);
    }
    tick(g);
    assert_int_equal(s.senses, 100);
    for (int i = 1; i <= 30; i++) {
        int before = s.senses;
        tick(g);
        assert_in_range(s.senses - before, 7, 13);
        expect_own_wmes(g, "Thing(1)");
    }
    assert_int_equal(s.senses, 400);
    advance(g, 1000 * TICK);
    assert_int_equal(s.senses, 500);
}

static void sense_nothing(const impel_sensing *sensing, void *g)
{
    note(g, sensing->agent_user, "sensed");
}

static void release(void *g)
{
    note(g, NULL, "released");
}

static void a_wrapped_sensor_is_released_once_and_only_if_it_was_bound(game *g)
{
    impel_sensor sensor = {.size = sizeof sensor,
                           .name = "Thing",
                           .sense = sense_nothing,
                           .user = g,
                           .release = release};
    expect_status(g, impel_bind_periodic(g->world, &sensor, 0), IMPEL_INVALID);
    expect_ok(g, impel_bind_periodic(g->world, &sensor, IMPEL_NEVER));
    expect_status(g, impel_bind_periodic(g->world, &sensor, TICK), IMPEL_IN_USE);
    start_agent(g, AGENT);
    expect_tick(g, "sensed; start a");
    expect_tick(g, "");
    destroy_world(g);
    expect_log(g, "abort a; released");
}

static void wrong_options_are_refused(game *g)
{
    impel_array_desc array = array_in(NULL);
    impel_radius_desc wrong[7];
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        wrong[i] = radius_of(1, 2);
    }
    wrong[0].radius = 0;
    wrong[1].radius = NAN;
    wrong[2].dimensions = 4;
    wrong[3].type = IMPEL_STRING;
    wrong[4].offsets[1] = sizeof(thing) - 1;
    wrong[5].offsets[1] = 0;
    wrong[6].locate = NULL;
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        expect_status(g, impel_bind_radius(g->world, &array, &wrong[i]), IMPEL_INVALID);
    }
    array.period = -1;
    expect_status(g, impel_bind_array(g->world, &array), IMPEL_INVALID);
    expect_error_part(g, "period");
    array.item_size = 0;
    expect_status(g, impel_bind_array(g->world, &array), IMPEL_INVALID);
    expect_error_part(g, "item_size");
}

int main(void)
{
    const game_test tests[] = {
        TEST(an_array_may_move_grow_and_shrink),
        TEST(a_filter_leaves_items_out_of_a_shared_memory),
        TEST(a_filter_that_destroys_the_agent_is_not_called_again),
        TEST(the_grid_finds_what_a_plain_search_does),
        TEST(wild_positions_are_harmless),
        TEST(a_steady_tick_allocates_nothing),
        TEST(a_crowd_senses_at_once_and_then_in_turns),
        TEST(a_wrapped_sensor_is_released_once_and_only_if_it_was_bound),
        TEST(wrong_options_are_refused),
    };
    return run_in_each_mode(tests, COUNT_OF(tests));
}
