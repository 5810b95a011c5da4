/* Random charts, against Appendix D of the SCXML Recommendation written out plainly on sets. */
#include "charts.h"

#include <stdlib.h>
#include <string.h>

enum { SEEDS = 400, EVENTS = 40, MOST_STATES = 30, MOST_ROWS = 40, NONE = -1 };

/* A chart uses the first three descriptors, or more. */
static const char *const descriptors[] = {"e0", "e1", "e2", "e0.a", "e0.a.b", "e1.a", "*"};
static const char *const events[] = {"e0", "e1", "e2", "e0.a", "e0.a.b", "e0.ab", "e1.a.z", "e3"};

typedef uint32_t set; /* of states, which are numbered in document order from the root */

typedef enum kind { PLAIN, PARALLEL, SHALLOW, DEEP } kind;

typedef struct row {
    int source, guard;
    const char *descriptors[2]; /* often the same */
    set targets;
    bool is_internal;
} row;

typedef struct machine {
    uint64_t random;
    int state_count, row_count, descriptor_count;
    struct state {
        kind kind;
        int parent;
        set children, descendants; /* without histories */
        set initial, remembered;
    } states[MOST_STATES];
    row rows[MOST_ROWS];
    set active, shown_active;
    bool is_out_of_order;
    text expected, shown, source;
} machine;

static set only(int state)
{
    return (set)1 << state;
}

#define EACH(state, states)                                \
    for (int(state) = 0; (state) < MOST_STATES; (state)++) \
        if ((states)&only(state))

static int roll(machine *m, int sides)
{
    return (int)draw_below(&m->random, (uint32_t)sides);
}

static bool is_history(const machine *m, int state)
{
    return m->states[state].kind >= SHALLOW;
}

/* Making a chart. */

static int pick(machine *m, set states)
{
    int state = roll(m, MOST_STATES);
    while (!(states & only(state))) {
        state = roll(m, MOST_STATES);
    }
    return state;
}

static int add_state(machine *m, int parent, kind of_kind)
{
    int made = m->state_count++;
    m->states[made] = (struct state){.kind = of_kind, .parent = parent};
    if (parent != NONE && !is_history(m, made)) {
        m->states[parent].children |= only(made);
        for (int outer = parent; outer != NONE; outer = m->states[outer].parent) {
            m->states[outer].descendants |= only(made);
        }
    }
    return made;
}

static void grow(machine *m, int parent, int depth)
{
    for (int i = 2 + roll(m, 2); i > 0 && m->state_count < MOST_STATES; i--) {
        bool has_children = depth < 4 && m->state_count < MOST_STATES - 2 && roll(m, 5) < 3;
        int child = add_state(m, parent, has_children && roll(m, 5) < 2 ? PARALLEL : PLAIN);
        if (has_children) {
            grow(m, child, depth + 1);
        }
    }
    struct state *grown = &m->states[parent];
    grown->initial = only(pick(m, roll(m, 2) ? grown->children : grown->descendants));
    if (parent > 0 && m->state_count < MOST_STATES && roll(m, 2)) {
        int history = add_state(m, parent, roll(m, 2) ? SHALLOW : DEEP);
        m->states[history].initial = only(pick(m, grown->descendants));
    }
}

static bool are_in_separate_regions(const machine *m, int a, int b)
{
    int outer = a;
    while (outer != b && !(m->states[outer].descendants & only(b))) {
        outer = m->states[outer].parent;
    }
    return outer != a && outer != b && m->states[outer].kind == PARALLEL;
}

static void add_row(machine *m)
{
    set ordinary = m->states[0].descendants;
    row *made = &m->rows[m->row_count++];
    made->source = pick(m, ordinary);
    made->descriptors[0] = descriptors[roll(m, m->descriptor_count)];
    made->descriptors[1] =
        roll(m, 4) ? made->descriptors[0] : descriptors[roll(m, m->descriptor_count)];
    made->guard = roll(m, 4) ? NONE : pick(m, ordinary);
    made->is_internal = roll(m, 2);
    set nearby = m->states[m->states[made->source].parent].descendants;
    int target = roll(m, 2) ? pick(m, nearby) : 1 + roll(m, m->state_count - 1);
    int second = pick(m, ordinary);
    made->targets = roll(m, 8) ? only(target) : 0;
    if (!is_history(m, target) && are_in_separate_regions(m, target, second)) {
        made->targets |= only(second);
    }
}

static void write_names(machine *m, const char *attribute, set states)
{
    if (states) {
        append(&m->source, " %s='", attribute);
        EACH(state, states)
        {
            append(&m->source, "s%d ", state);
        }
        append(&m->source, "'");
    }
}

static void write_rows(machine *m, int source)
{
    for (const row *each = m->rows; each < m->rows + m->row_count; each++) {
        if (each->source == source) {
            append(&m->source, "<transition event='%s %s' type='%s'", each->descriptors[0],
                   each->descriptors[1], each->is_internal ? "internal" : "external");
            if (each->guard != NONE) {
                append(&m->source, " cond=\"In('s%d')\"", each->guard);
            }
            write_names(m, "target", each->targets);
            append(&m->source, "/>\n");
        }
    }
}

static void write_state(machine *m, int index)
{
    const struct state *state = &m->states[index];
    if (is_history(m, index)) {
        append(&m->source, "<history id='s%d' type='%s'><transition", index,
               state->kind == DEEP ? "deep" : "shallow");
        write_names(m, "target", state->initial);
        append(&m->source, "/></history>\n");
        return;
    }
    const char *element = state->kind == PARALLEL ? "parallel" : "state";
    append(&m->source, index ? "<%s id='s%d'" : "<scxml name='Random'", element, index);
    write_names(m, "initial", state->kind == PARALLEL ? 0 : state->initial);
    append(&m->source, ">\n");
    write_rows(m, index);
    for (int child = index + 1; child < m->state_count; child++) {
        if (m->states[child].parent == index) {
            write_state(m, child);
        }
    }
    append(&m->source, "</%s>\n", index ? element : "scxml");
}

/* The algorithm. */

static set recall(const machine *m, int history)
{
    const struct state *state = &m->states[history];
    return state->remembered ? state->remembered : state->initial;
}

static set effective_targets(const machine *m, const row *taken)
{
    set targets = 0;
    EACH(target, taken->targets)
    {
        targets |= is_history(m, target) ? recall(m, target) : only(target);
    }
    return targets;
}

static int domain_of(const machine *m, const row *taken)
{
    set targets = effective_targets(m, taken);
    int domain = taken->is_internal ? taken->source : m->states[taken->source].parent;
    while (m->states[domain].kind == PARALLEL || (targets & ~m->states[domain].descendants)) {
        domain = m->states[domain].parent;
    }
    return domain;
}

static set exit_set(const machine *m, const row *taken)
{
    return taken->targets ? m->active & m->states[domain_of(m, taken)].descendants : 0;
}

static void add_targets(const machine *m, set targets, int domain, set *entered);

static void add_regions(const machine *m, int state, set *entered)
{
    EACH(region, m->states[state].kind == PARALLEL ? m->states[state].children : 0)
    {
        if (!(*entered & (only(region) | m->states[region].descendants))) {
            add_targets(m, only(region), state, entered);
        }
    }
}

static void add_targets(const machine *m, set targets, int domain, set *entered)
{
    EACH(target, targets)
    {
        *entered |= only(target);
        add_regions(m, target, entered);
        if (m->states[target].kind == PLAIN) {
            add_targets(m, m->states[target].initial, target, entered);
        }
    }
    EACH(target, targets)
    {
        for (int outer = m->states[target].parent; outer != domain;
             outer = m->states[outer].parent) {
            *entered |= only(outer);
            add_regions(m, outer, entered);
        }
    }
}

static void enter(machine *m, set entered)
{
    EACH(state, entered)
    {
        append(&m->expected, "+s%d ", state);
    }
    m->active |= entered;
}

static void leave(machine *m, set left)
{
    set atomic = 0;
    EACH(state, m->active)
    {
        atomic |= m->states[state].children ? 0 : only(state);
    }
    for (int state = m->state_count - 1; state > 0; state--) {
        const struct state *parent = &m->states[m->states[state].parent];
        if (is_history(m, state) && (left & only(m->states[state].parent))) {
            m->states[state].remembered = m->states[state].kind == DEEP
                                              ? atomic & parent->descendants
                                              : m->active & parent->children;
        } else if (left & only(state)) {
            append(&m->expected, "-s%d ", state);
        }
    }
    m->active &= ~left;
}

static bool describes(const char *descriptor, const char *event)
{
    size_t length = strlen(descriptor);
    return *descriptor == '*' ||
           (strncmp(descriptor, event, length) == 0 && (!event[length] || event[length] == '.'));
}

static int first_enabled(const machine *m, int atomic, const char *event)
{
    for (int state = atomic; state != NONE; state = m->states[state].parent) {
        for (int i = 0; i < m->row_count; i++) {
            const row *tried = &m->rows[i];
            if (tried->source == state &&
                (describes(tried->descriptors[0], event) ||
                 describes(tried->descriptors[1], event)) &&
                (tried->guard == NONE || (m->active & only(tried->guard)))) {
                return i;
            }
        }
    }
    return NONE;
}

static void admit(const machine *m, int found, bool chosen[MOST_ROWS])
{
    bool conflicts[MOST_ROWS] = {0};
    for (int i = 0; i < m->row_count; i++) {
        conflicts[i] = chosen[i] && (exit_set(m, &m->rows[i]) & exit_set(m, &m->rows[found]));
        if (conflicts[i] &&
            !(m->states[m->rows[i].source].descendants & only(m->rows[found].source))) {
            return;
        }
    }
    for (int i = 0; i < m->row_count; i++) {
        chosen[i] = i == found || (chosen[i] && !conflicts[i]);
    }
}

static void take_event(machine *m, const char *event)
{
    bool seen[MOST_ROWS] = {0};
    bool chosen[MOST_ROWS] = {0};
    EACH(state, m->active)
    {
        int found = m->states[state].children ? NONE : first_enabled(m, state, event);
        if (found != NONE && !seen[found]) {
            seen[found] = true;
            admit(m, found, chosen);
        }
    }
    set left = 0;
    set entered = 0;
    for (int i = 0; i < m->row_count; i++) {
        left |= chosen[i] ? exit_set(m, &m->rows[i]) : 0;
    }
    leave(m, left);
    for (int i = 0; i < m->row_count; i++) {
        if (chosen[i] && m->rows[i].targets) {
            add_targets(m, effective_targets(m, &m->rows[i]), domain_of(m, &m->rows[i]), &entered);
        }
    }
    enter(m, entered);
}

/* The tests. */

static void watch(const impel_state_change *change, void *user)
{
    machine *m = user;
    int state = (int)strtol(change->state + 1, NULL, 10);
    append(&m->shown, "%c%s ", change->entered ? '+' : '-', change->state);
    m->is_out_of_order |= change->entered == ((m->shown_active & only(state)) != 0) ||
                          !(m->shown_active & only(m->states[state].parent)) ||
                          (m->shown_active & m->states[state].descendants);
    m->shown_active ^= only(state);
}

static void begin(game *g, machine *m, uint64_t seed)
{
    *m = (machine){.random = seed, .shown_active = only(0)};
    m->descriptor_count = 3 + roll(m, COUNT_OF(descriptors) - 2);
    grow(m, add_state(m, NONE, PLAIN), 0);
    for (int i = 1 + roll(m, MOST_ROWS); i > 0; i--) {
        add_row(m);
    }
    write_state(m, 0);
    restart(g, (impel_world_desc){0});
    expect_ok(g, impel_on_state(g->world, watch, m));
    load(g, m->source.chars);
    spawn(g, "Random", NULL);
    tick(g);
}

static const char *send_any(game *g, machine *m)
{
    const char *event = events[roll(m, COUNT_OF(events))];
    send_event(g, event);
    return event;
}

static void states_come_and_go_as_the_recommendation_says(game *g)
{
    static machine m;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        begin(g, &m, seed);
        set initial = 0;
        add_targets(&m, m.states[0].initial, 0, &initial);
        enter(&m, initial);
        for (int i = 0; i < EVENTS; i++) {
            take_event(&m, send_any(g, &m));
        }
        tick(g);
        assert_string_equal(m.shown.chars, m.expected.chars);
    }
}

static void expect_legal_configuration(const machine *m, set removed)
{
    assert_false(m->is_out_of_order);
    assert_false(m->shown_active & removed);
    EACH(state, m->shown_active)
    {
        set children = m->states[state].children & ~removed;
        set active = children & m->shown_active;
        bool is_one = active && !(active & (active - 1));
        assert_true(m->states[state].kind == PARALLEL || !children ? active == children : is_one);
    }
}

/* Many removals are refused, as they leave a target behind. */
static void patches_leave_a_legal_configuration(game *g)
{
    static machine m;
    int removals = 0;
    for (uint64_t seed = 1; seed <= SEEDS / 5; seed++) {
        begin(g, &m, seed);
        for (int i = 0; i < EVENTS; i++) {
            int state = pick(&m, m.states[0].descendants);
            bool removes = roll(&m, 4);
            clear(&m.source);
            append(&m.source, "patch Random { %sstate s%d; }", removes ? "remove " : "", state);
            impel_patch_id patch;
            impel_status status = impel_patch_apply(
                g->world,
                OPTIONS(impel_patch_desc, .agent = g->agent, .source.text = m.source.chars),
                &patch);
            expect_status(g, status, removes && status != IMPEL_OK ? IMPEL_BAD_PROGRAM : IMPEL_OK);
            if (status == IMPEL_OK) {
                removals += removes;
                send_any(g, &m);
                tick(g);
                expect_legal_configuration(&m,
                                           removes ? only(state) | m.states[state].descendants : 0);
                expect_ok(g, impel_patch_revert(g->world, patch));
            }
            send_any(g, &m);
            tick(g);
            expect_legal_configuration(&m, 0);
        }
    }
    assert_true(removals > SEEDS / 5);
}

int main(void)
{
    const game_test tests[] = {
        TEST(states_come_and_go_as_the_recommendation_says),
        TEST(patches_leave_a_legal_configuration),
    };
    return IMPEL_WITH_EXPAT ? run_in_mode(IMPEL_MODE_INLINE, tests, COUNT_OF(tests)) : 0;
}
