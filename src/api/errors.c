/* Statuses and their messages, and the checks on option structs that every call begins with. */
#include "api/world.h"

const char *impel_status_text(impel_status status)
{
    static const char *const texts[] = {
        [IMPEL_OK] = "success",
        [IMPEL_INVALID] = "invalid argument",
        [IMPEL_NO_MEMORY] = "out of memory",
        [IMPEL_NOT_FOUND] = "not found",
        [IMPEL_STALE_ID] = "stale id",
        [IMPEL_BAD_PROGRAM] = "the program has errors",
        [IMPEL_UNBOUND] = "a sensor, actuator or function is missing or does not fit",
        [IMPEL_IN_USE] = "in use",
        [IMPEL_QUEUE_FULL] = "too much input is waiting",
        [IMPEL_IN_CALLBACK] = "not allowed in a callback",
        [IMPEL_UNSUPPORTED] = "not supported by this build or system",
        [IMPEL_IO_ERROR] = "a file could not be read or written",
        [IMPEL_BAD_TRACE] = "the trace cannot be used",
        [IMPEL_DIVERGED] = "the replay diverged",
        [IMPEL_REFUSED] = "the ability is not enabled",
        [IMPEL_BAD_SAVE] = "the save cannot be used",
    };
    return (unsigned)status < COUNT_OF(texts) ? texts[status] : "unknown status";
}

text *imp_begin_error(impel_world *world)
{
    imp_mailbox_take_error(&world->mailbox, NULL);
    imp_text_clear(&world->error);
    return &world->error;
}

impel_status imp_fail(impel_world *world, impel_status status, const char *format, ...)
{
    /* Written apart, since an argument may be the previous message. */
    text message = {.allocator = world->error.allocator};
    va_list arguments;
    va_start(arguments, format);
    imp_text_vprintf(&message, format, arguments);
    va_end(arguments);
    imp_text_free(imp_begin_error(world));
    world->error = message;
    return status;
}

impel_status imp_out_of_memory(impel_world *world)
{
    imp_begin_error(world)->failed = true;
    return IMPEL_NO_MEMORY;
}

impel_status impel_set_error(impel_world *world, impel_status status, const char *message)
{
    return is_usable(world)
               ? imp_fail(world, status, "%s", message ? message : impel_status_text(status))
               : status;
}

const char *impel_last_error(impel_world *world)
{
    if (!is_usable(world)) {
        return world ? "a host function can make only the calls that any thread can"
                     : "there is no world";
    }
    imp_mailbox_take_error(&world->mailbox, &world->error);
    return world->error.failed ? impel_status_text(IMPEL_NO_MEMORY)
                               : imp_text_string(&world->error);
}

bool imp_copy_options(void *out, size_t size, size_t first_size, const void *given)
{
    enum { LARGEST_PLAUSIBLE = 4096 };
    size_t given_size = *(const size_t *)given;
    if (given_size < first_size || given_size > LARGEST_PLAUSIBLE) {
        return false;
    }
    /* A caller built for a later release may run, as long as it uses nothing new. */
    for (size_t i = size; i < given_size; i++) {
        if (((const char *)given)[i] != 0) {
            return false;
        }
    }
    memset(out, 0, size);
    memcpy(out, given, given_size < size ? given_size : size);
    return true;
}

impel_status imp_read_options(impel_world *world, void *out, size_t size, size_t first_size,
                              const void *given, const char *type)
{
    if (!is_usable(world)) {
        return why_unusable(world);
    }
    if (!given) {
        return imp_fail(world, IMPEL_INVALID, "the %s is NULL", type);
    }
    if (!imp_copy_options(out, size, first_size, given)) {
        return imp_fail(world, IMPEL_INVALID, "the %s has a size of %zu; set it to sizeof(%s)",
                        type, *(const size_t *)given, type);
    }
    return IMPEL_OK;
}
