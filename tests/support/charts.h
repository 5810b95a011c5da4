/* Short forms of the calls on charts and groups, for the latest agent. */
#ifndef IMPEL_TESTS_CHARTS_H
#define IMPEL_TESTS_CHARTS_H

#include "game.h"

/* An Agent whose tree pursues `fsm behavior Machine() { body }`. The second also gives it a tick,
 * and empties the log. */
void load_chart(game *g, const char *members, const char *body);
void start_chart(game *g, const char *members, const char *body);

/* Logs "+Walk on go(3)" and "-Walk". `user` is the game. */
void log_state(const impel_state_change *change, void *user);

/* The active states: "Work Aim". */
const char *states_text(game *g, impel_agent_id agent);

/* The abilities, with '-' before a disabled one and '*' after a running one: "move* -fire". */
const char *abilities_text(game *g);

/* Its end is logged as a goal's. */
impel_status invoke(game *g, const char *ability);

impel_status patch_agent(game *g, const char *source, impel_patch_id *out);
impel_status patch_entity(game *g, const char *source, impel_patch_id *out);

impel_group_id create_group(game *g, const char *name);

/* An Agent whose name in the log is its role. */
impel_agent_id enlist(game *g, impel_group_id group, char *role);

/* Replaces the world with one that reads only these, which end with a NULL path. */
void restart_with_files(game *g, const impel_source *files);

/* A number below `limit`, from a generator with that state. */
uint32_t draw_below(uint64_t *state, uint32_t limit);

#define SCXML_TAG "<scxml xmlns='http://www.w3.org/2005/07/scxml' version='1.0' "

#define expect_states(g, states) assert_string_equal(states_text(g, (g)->agent), states)
#define expect_abilities(g, abilities) assert_string_equal(abilities_text(g), abilities)

#define skip_unless(condition) \
    do {                       \
        if (!(condition)) {    \
            skip();            \
        }                      \
    } while (0)

#endif
