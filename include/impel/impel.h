/* Impel: a reactive planning runtime for game agents.
 *
 * These rules hold for every function unless its comment says otherwise.
 *
 * Threads.   One thread at a time uses a world, and all that belongs to it: "the game's thread".
 *            Every callback runs on it, but for host functions and the allocator. Only
 *            impel_act_finish, impel_send and impel_send_text may be called from other threads
 *            meanwhile, and functions that take nothing of a world's. A call that "waits for the
 *            loop" blocks until the agents have finished thinking; one that "syncs" also delivers
 *            what they decided, as impel_sync does.
 * Callbacks. They may make any call that is not said to fail with IMPEL_IN_CALLBACK. They must
 *            return: no longjmp, and no exception.
 * Failure.   A call that fails returns a status, leaves the world as it was, and leaves a message
 *            for impel_last_error. Any call may fail with IMPEL_INVALID for a bad argument,
 *            IMPEL_STALE_ID for a bad id, and IMPEL_NO_MEMORY; its comment has the other statuses.
 *            For the same faults a function that has no status gives false, NULL or zero.
 * Ownership. Structs, strings and arrays that are passed in are copied. Those passed to a callback
 *            are valid until it returns. `user` pointers stay the game's. What a `_create` or an
 *            `_open` makes lasts until its `_destroy` or `_close`, and no longer than its world;
 *            what has a `_free` is the caller's. Strings are UTF-8.
 * Options.   A struct that begins with `size` takes sizeof(the struct) there, and zero in any other
 *            field means the default.
 * Ids.       A zeroed id names nothing. The id of something destroyed stays invalid, unless a
 *            restore or a rollback goes back to an earlier time.
 * Releases.  A compiled game runs with later ones. They may add fields at the end of a struct that
 *            begins with `size`, or that only the library makes; so lists of the latter are arrays
 *            of pointers. Every other struct stays as it is. They may add values to any enum: pass
 *            over a kind or a type that you do not know, and take an unknown status for a
 *            failure. */
#ifndef IMPEL_IMPEL_H
#define IMPEL_IMPEL_H

#include <impel/act.h>
#include <impel/actuators.h>
#include <impel/agent.h>
#include <impel/chart.h>
#include <impel/function.h>
#include <impel/group.h>
#include <impel/inspect.h>
#include <impel/memory.h>
#include <impel/profile.h>
#include <impel/program.h>
#include <impel/save.h>
#include <impel/sensors.h>
#include <impel/trace.h>
#include <impel/types.h>
#include <impel/world.h>

#endif
