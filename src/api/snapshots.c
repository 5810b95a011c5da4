/* A snapshot is a copy of the world, and of the mail that it has not read. */
#include "api/snapshots.h"

#include "api/copy.h"
#include "api/reasons.h"
#include "api/recording.h"

struct impel_snapshot {
    list_link link;
    impel_world *world;
    world_copy copy;
    frame mail;
    uint32_t mail_waiting;
    uint64_t setup_count;
    bool is_taken;
};

impel_status impel_snapshot_create(impel_world *world, impel_snapshot **out)
{
    if (!is_usable(world)) {
        return why_unusable(world);
    }
    if (!out) {
        return imp_fail(world, IMPEL_INVALID, "there is nowhere to put the snapshot");
    }
    *out = imp_alloc(&world->options.allocator, sizeof **out);
    if (!*out) {
        return imp_out_of_memory(world);
    }
    (*out)->world = world;
    (*out)->mail.allocator = &world->options.allocator;
    list_append(&world->snapshots, &(*out)->link);
    return IMPEL_OK;
}

static impel_status begin(impel_world *world, const impel_snapshot *snapshot, const char *function)
{
    impel_status status = imp_check_not_in_callback(world, function);
    if (status != IMPEL_OK) {
        return status;
    }
    if (!snapshot || snapshot->world != world) {
        return imp_fail(world, IMPEL_INVALID, "the snapshot is NULL, or another world's");
    }
    wait_for_loop(world);
    return IMPEL_OK;
}

static bool copy_mail(mailbox *from, impel_snapshot *into)
{
    lock_take(&from->lock);
    bool is_copied = imp_copy_frame(&into->mail, &from->incoming);
    into->mail_waiting = from->waiting;
    lock_release(&from->lock);
    return is_copied;
}

impel_status impel_snapshot_take(impel_world *world, impel_snapshot *snapshot)
{
    impel_status status = begin(world, snapshot, "impel_snapshot_take");
    if (status != IMPEL_OK) {
        return status;
    }
    if (world->broken || world->core.broken) {
        return imp_out_of_memory(world);
    }
    snapshot->setup_count = world->setup_count;
    snapshot->is_taken =
        imp_copy_world(world, &snapshot->copy) && copy_mail(&world->mailbox, snapshot);
    return snapshot->is_taken ? IMPEL_OK : imp_out_of_memory(world);
}

static bool revert_mail(mailbox *to, const impel_snapshot *earlier)
{
    lock_take(&to->lock);
    bool is_copied = imp_copy_frame(&to->incoming, &earlier->mail);
    if (is_copied) {
        to->waiting = earlier->mail_waiting;
        to->has_outcomes = true;
        atomic_store(&to->has_mail, !frame_is_empty(&to->incoming));
    }
    lock_release(&to->lock);
    return is_copied;
}

impel_status impel_rollback(impel_world *world, const impel_snapshot *snapshot)
{
    impel_status status = begin(world, snapshot, "impel_rollback");
    if (status != IMPEL_OK) {
        return status;
    }
    if (!snapshot->is_taken) {
        return imp_fail(world, IMPEL_INVALID, "the snapshot is empty");
    }
    if (snapshot->setup_count != world->setup_count) {
        return imp_fail(world, IMPEL_STALE_ID,
                        "the snapshot is stale: the world's programs, bindings or layouts have "
                        "changed since it was taken");
    }
    if (!imp_prepare_to_revert(world, &snapshot->copy) || !revert_mail(&world->mailbox, snapshot)) {
        return imp_out_of_memory(world);
    }
    imp_revert_world(world, &snapshot->copy);
    world->epoch++;
    imp_trace_restore(world, true);
    imp_forget_reasons(world);
    return IMPEL_OK;
}

size_t impel_snapshot_size(const impel_snapshot *snapshot)
{
    return snapshot && snapshot->is_taken
               ? imp_world_copy_size(&snapshot->copy) + snapshot->mail.bytes.count
               : 0;
}

void impel_snapshot_destroy(impel_snapshot *snapshot)
{
    if (!snapshot || !is_usable(snapshot->world)) {
        return;
    }
    impel_world *world = snapshot->world;
    wait_for_loop(world);
    list_remove(&world->snapshots, &snapshot->link);
    imp_drop_world_copy(world, &snapshot->copy);
    imp_frame_free(&snapshot->mail);
    imp_free(&world->options.allocator, snapshot, sizeof *snapshot);
}

void imp_free_snapshots(impel_world *world)
{
    while (world->snapshots.first) {
        impel_snapshot_destroy(LIST_FIRST(&world->snapshots, impel_snapshot, link));
    }
}
