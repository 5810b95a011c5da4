/* The game that the API's tests play: a world whose callbacks write a log.
 *
 * A failed assertion jumps out of the test, so callbacks only log and the test asserts afterwards.
 * A log reads "start move(1, 2); abort move(1, 2); fault". The entries of an agent that was spawned
 * with a name begin with it: "bob: start a". */
#ifndef IMPEL_TESTS_GAME_H
#define IMPEL_TESTS_GAME_H

#include "heap.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* An option struct with its size set: OPTIONS(impel_goal_desc, .name = "patrol"). */
#define OPTIONS(type, ...) (&(type){.size = sizeof(type), __VA_ARGS__})

/* An array of values and its length, as two arguments. */
#define VALUES(...) (impel_value[]){__VA_ARGS__}, COUNT_OF(((impel_value[]){__VA_ARGS__}))

#define TICK IMPEL_MS(16)

typedef struct text {
    char chars[32768];
    size_t length;
} text;

/* Text that does not fit is cut off. */
void append(text *to, const char *format, ...) __attribute__((format(printf, 2, 3)));
void append_value(text *to, const impel_value *value);
void append_wme(text *to, const impel_wme *wme);
void clear(text *t);

typedef struct started_act {
    impel_act_id id;
    char label[128];
} started_act;

typedef struct game {
    impel_mode mode;
    heap heap;
    impel_world *world;
    impel_program_id program; /* the latest loaded */
    impel_agent_id agent;     /* the latest spawned */

    text log;
    text answer;           /* what the latest function that returns text returned */
    text warnings;         /* they stay out of the log */
    impel_message message; /* the latest, without its strings */
    text message_text, message_file;
    impel_goal_end goal_end; /* the latest */
    started_act acts[64];    /* the latest, in a ring */
    size_t act_count;

    const char *trigger;
    void (*reaction)(struct game *g);
    void *user; /* the test's own */
} game;

/* Running tests. Each gets a new game, and fails if the world leaves any memory behind. */

typedef struct game_test {
    const char *name;
    void (*run)(game *g);
} game_test;

#define TEST(function) ((game_test){#function, function})

/* These return the number of failures. A mode that the build lacks is left out. */
int run_in_mode(impel_mode mode, const game_test *tests, size_t count);
int run_in_each_mode(const game_test *tests, size_t count);

/* The world. */

/* Fills in the mode, the allocator and the message callback. */
impel_status create_world(game *g, impel_world_desc desc);

/* Binds the actuators that log: Hold runs until it is finished, and Linger takes time to abort as
 * well; Finish and Fail end as they start; Say is instant, and logs only its argument. */
impel_status bind_actuators(game *g);

/* Replaces the world with a new one that has those actuators, and empties the log. */
void restart(game *g, impel_world_desc desc);

void destroy_world(game *g);

/* Programs and agents. */

#define STOCK_ACTS                                                                        \
    "register act a() with Hold; register act b() with Hold; register act c() with Hold;" \
    "register act fade() with Linger; register act win() with Finish;"                    \
    "register act lose() with Fail; register act say(String) with Say;"

/* Loads `source` as agent.abl. */
impel_status try_load(game *g, const char *source);
void load(game *g, const char *source);

/* Loads an entity named Agent with STOCK_ACTS and these members. */
void load_agent(game *g, const char *members);

/* `name`, which may be NULL, becomes the agent's user pointer. */
impel_agent_id spawn(game *g, const char *entity, char *name);

/* load_agent, then spawn. */
void start_agent(game *g, const char *members);

/* Logs "goal succeeded", "goal failed" or "goal cancelled". */
void log_goal_end(const impel_goal_end *end, void *user);
impel_goal_id start_goal(game *g, const char *name, int32_t priority);

void send_event(game *g, const char *event);
impel_layout_id plain_layout(game *g, const char *type, size_t struct_size);
impel_memory_id named_memory(game *g, const char *name);

/* Acts. */

/* The `start` and `abort` of Hold. */
impel_outcome start_and_hold(const impel_act *act, void *user);
impel_outcome abort_at_once(const impel_act *act, void *user);

/* The latest act that started with this label, such as "bob: move(1, 2)"; zero if none did. */
impel_act_id act_id(const game *g, const char *label);
void finish(game *g, const char *label, impel_outcome outcome);

/* The log. */

void note(game *g, const void *agent_user, const char *entry);

/* Calls `reaction` once, inside the callback that next logs `entry`. */
void when(game *g, const char *entry, void (*reaction)(game *g));

/* Returns the log and empties it. */
const char *take_log(game *g);

/* impel_tick and impel_sync, after which the modes do not differ; then take_log. */
const char *advance(game *g, impel_time elapsed);
const char *tick(game *g);

/* What inspection shows. */

/* "Enemy(1, 10); Noise(3)" */
const char *memory_text(game *g, impel_memory_id memory);

/* An entity variable of the latest agent. */
const char *variable_text(game *g, const char *name);

/* Assertions. */

const char *status_name(impel_status status);

/* The status's name, followed by the world's message unless the status is the one expected. */
const char *verdict(game *g, impel_status status, impel_status expected);

/* `part` if `whole` contains it, or else `whole`. */
const char *find_part(const char *whole, const char *part);

#define expect_log(g, log) assert_string_equal(take_log(g), log)
#define expect_tick(g, log) assert_string_equal(tick(g), log)
#define expect_wmes(g, memory, wmes) assert_string_equal(memory_text(g, memory), wmes)
#define expect_own_wmes(g, wmes) expect_wmes(g, impel_agent_memory((g)->agent), wmes)
#define expect_variable(g, name, value) assert_string_equal(variable_text(g, name), value)
#define expect_status(g, call, status) \
    assert_string_equal(verdict(g, call, status), status_name(status))
#define expect_ok(g, call) expect_status(g, call, IMPEL_OK)
#define expect_part(whole, part) assert_string_equal(find_part(whole, part), part)
#define expect_error_part(g, part) expect_part(impel_last_error((g)->world), part)
#define expect_same_id(a, b) assert_memory_equal(&(a), &(b), sizeof(a))

#endif
