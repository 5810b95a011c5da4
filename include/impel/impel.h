/* Impel: a reactive planning runtime for game agents.
 *
 * These rules hold for every function unless its comment says otherwise.
 *
 * Threads.   One thread at a time uses a world: "the game's thread". Every callback runs on it,
 *            but for host functions. Only impel_act_finish, impel_send and impel_send_text may be
 *            called from other threads meanwhile.
 * Failure.   A call that fails returns a status, leaves the world as it was, and leaves a message
 *            for impel_last_error.
 * Ownership. Strings and arrays that are passed in are copied. Those passed to a callback are valid
 *            until it returns.
 * Options.   A struct that begins with `size` takes sizeof(the struct) there, and zero in any other
 *            field means the default.
 * Ids.       A zeroed id names nothing. The id of something destroyed stays invalid, unless a
 *            restore or a rollback goes back to an earlier time. */
#ifndef IMPEL_IMPEL_H
#define IMPEL_IMPEL_H

#include <impel/act.h>
#include <impel/agent.h>
#include <impel/chart.h>
#include <impel/function.h>
#include <impel/group.h>
#include <impel/inspect.h>
#include <impel/memory.h>
#include <impel/profile.h>
#include <impel/program.h>
#include <impel/save.h>
#include <impel/trace.h>
#include <impel/types.h>
#include <impel/world.h>

#endif
