/* Traces, in a build without cJSON: nothing can start recording or replaying. */
#include "api/recording.h"

impel_status impel_record_start(impel_world *world, const char *path)
{
    (void)path;
    return impel_record_stop(world);
}

impel_status impel_record_stop(impel_world *world)
{
    return is_usable(world) ? imp_fail(world, IMPEL_UNSUPPORTED, "traces need a build with cJSON")
                            : why_unusable(world);
}

impel_status impel_flight_start(impel_world *world, const impel_flight_desc *desc)
{
    (void)desc;
    return impel_record_stop(world);
}

impel_status impel_flight_write(impel_world *world, const char *path)
{
    return impel_record_start(world, path);
}

impel_status impel_flight_write_later(impel_world *world, const char *path)
{
    return impel_record_start(world, path);
}

size_t impel_flight_size(impel_world *world)
{
    (void)world;
    return 0;
}

impel_status impel_flight_stop(impel_world *world)
{
    return impel_record_stop(world);
}

impel_status impel_replay_open(const impel_replay_desc *desc, impel_replay **out)
{
    if (out) {
        *out = NULL;
    }
    return desc && out ? IMPEL_UNSUPPORTED : IMPEL_INVALID;
}

impel_world *impel_replay_world(const impel_replay *replay)
{
    (void)replay;
    return NULL;
}

impel_status impel_replay_step(impel_replay *replay, const impel_replay_tick **out)
{
    (void)replay;
    if (out) {
        *out = NULL;
    }
    return IMPEL_UNSUPPORTED;
}

void impel_replay_close(impel_replay *replay)
{
    (void)replay;
}

void imp_trace_tick(impel_world *world, size_t output_start)
{
    (void)world;
    (void)output_start;
}

void imp_trace_flush(impel_world *world, size_t output_start)
{
    imp_trace_tick(world, output_start);
}

void imp_trace_load(impel_world *world, const loaded_program *loaded)
{
    (void)world;
    (void)loaded;
}

void imp_trace_unload(impel_world *world, const loaded_program *unloaded)
{
    imp_trace_load(world, unloaded);
}

void imp_trace_restore(impel_world *world, bool is_rollback)
{
    (void)world;
    (void)is_rollback;
}

void imp_trace_reload(impel_world *world, const loaded_program *loaded, const frame *farewell)
{
    (void)world;
    (void)loaded;
    (void)farewell;
}

void imp_retire_program(impel_world *world, program *retired)
{
    (void)world;
    imp_program_destroy(retired);
}

void imp_check_recording(impel_world *world)
{
    (void)world;
}

void imp_end_recording(impel_world *world)
{
    (void)world;
}
