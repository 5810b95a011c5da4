#include "api/sensing.h"

#include "api/agents.h"
#include "api/memories.h"
#include "api/pacing.h"
#include "api/values.h"
#include "api/wiring.h"

typedef struct open_report {
    impel_sensing sensing;
    const feed *feed;
    bool is_void;       /* this call of the sensor has failed, or has no news */
    impel_status worst; /* of the round */
    text error;         /* the message that goes with `worst` */
} open_report;

/* Keeps the message, which the game's later calls could replace before the tick returns. */
static void note_failure(impel_world *world, open_report *report, impel_status status)
{
    report->is_void = true;
    report->worst = status;
    imp_text_clear(&report->error);
    imp_text_printf(&report->error, "sensor '%s': %s", report->feed->sensor->binding.name,
                    impel_last_error(world));
}

static impel_status find_report(const impel_sensing *sensing, open_report **out)
{
    if (!sensing || !is_usable(sensing->world)) {
        return why_unusable(sensing ? sensing->world : NULL);
    }
    *out = sensing->world->report;
    return *out ? IMPEL_OK
                : imp_fail(sensing->world, IMPEL_INVALID,
                           "only a sensor that is running can report");
}

OUT_OF_LINE static impel_status report_any(const impel_sensing *sensing, const void *data,
                                           size_t size)
{
    open_report *report = NULL;
    impel_status status = find_report(sensing, &report);
    if (!report) {
        return status;
    }
    impel_world *world = sensing->world;
    const layout *fitted = report->feed->layout;
    status = imp_check_struct_size(world, fitted, size);
    if (status == IMPEL_OK) {
        status = imp_put_wme(world, &world->pending.reports, fitted, data);
    }
    if (status != IMPEL_OK) {
        note_failure(world, report, status);
    }
    return status;
}

impel_status impel_report(const impel_sensing *sensing, const void *data, size_t size)
{
    impel_world *world = sensing ? sensing->world : NULL;
    if (!is_surely_usable(world) || !world->report || !data) {
        return report_any(sensing, data, size);
    }
    const layout *fitted = world->report->feed->layout;
    frame *reports = &world->pending.reports;
    if (fitted->numbers_size == 0 || !fits_struct(fitted, size) ||
        !frame_has_room(reports, fitted->numbers_size)) {
        return report_any(sensing, data, size);
    }
    copy_numbers(frame_take_room(reports, fitted->numbers_size), fitted, data);
    return IMPEL_OK;
}

impel_status impel_report_unchanged(const impel_sensing *sensing)
{
    open_report *report = NULL;
    impel_status status = find_report(sensing, &report);
    if (report) {
        report->is_void = true;
    }
    return status;
}

static inline void run_sensor(impel_world *world, open_report *report, const feed *source,
                              uint64_t memory_id)
{
    const impel_sensor *desc = &source->sensor->desc;
    const layout *fitted = source->layout;
    frame *reports = &world->pending.reports;
    report->feed = source;
    report->sensing.type = fitted->type->name;
    report->is_void = false;

    begin_wmes(reports, IN_REPORT, memory_id, fitted);
    desc->sense(&report->sensing, desc->user);
    if (report->is_void) {
        frame_cancel(reports);
    } else if (!frame_end(reports)) {
        world->broken = true;
    }
}

static void sense_shared(impel_world *world, open_report *report, list_link *link)
{
    feed *source = CONTAINER_OF(link, feed, link);
    if (!source->sensor->desc.sense || source->sensed_round == report->sensing.round) {
        return;
    }
    impel_memory_id opened = UNPACKED(impel_memory_id, source->memory);
    if (!find_opened_memory(world, source->memory) &&
        impel_memory_open(world, source->memory_name, &opened) != IMPEL_OK) {
        world->broken = true;
        return;
    }
    source->memory = PACKED(opened);
    report->sensing.agent = (impel_agent_id){0};
    report->sensing.agent_user = NULL;
    report->sensing.previous = source->sensed_at;
    source->sensed_at = world->now;
    source->sensed_round = report->sensing.round;
    source->users++; /* the sensor may destroy the last agent that uses it */
    run_sensor(world, report, source, source->memory);
    imp_release_feed(world, source);
}

static inline void sense_own(impel_world *world, open_report *report, list_link *link)
{
    agent_proxy *proxy = CONTAINER_OF(link, agent_proxy, sensing_link);
    if (proxy->paused) {
        return;
    }
    uint64_t id = proxy->id;
    loaded_entity *entity = proxy->entity;
    report->sensing.agent = UNPACKED(impel_agent_id, id);
    report->sensing.agent_user = proxy->user;
    report->sensing.previous = proxy->sensed_at;
    proxy->sensed_at = world->now;
    entity->users++; /* likewise */
    const feed *source = entity->own_feeds;
    world->sensed_agent = proxy;
    do {
        run_sensor(world, report, source, id);
        source = source->next_own;
    } while (source && world->sensed_agent);
    release_entity(world, entity);
}

/* From `first` to the end of the list. */
static void walk(impel_world *world, open_report *report, const list *members, list_link *first,
                 void (*sense)(impel_world *world, open_report *report, list_link *link))
{
    world->walking = members;
    for (list_link *link = first; link; link = world->next_to_sense) {
        world->next_to_sense = link->next;
        sense(world, report, link);
    }
    world->walking = NULL;
}

static void sense_paced(impel_world *world, open_report *report)
{
    size_t slot = 0;
    for (agent_proxy *each; (each = imp_next_to_sense(world, &slot));) {
        sense_own(world, report, &each->sensing_link);
    }
}

/* The agents that have never sensed are the last in their list. */
static list_link *first_newcomer(const list *agents)
{
    list_link *first = NULL;
    for (list_link *at = list_last(agents); at; at = list_before(agents, at)) {
        const agent_proxy *proxy = CONTAINER_OF(at, agent_proxy, sensing_link);
        if (proxy->sensed_at >= 0) {
            break;
        }
        first = at;
    }
    return first;
}

impel_status imp_sense(impel_world *world)
{
    open_report report = {
        .sensing = {.world = world, .now = world->now, .round = ++world->sensing_round},
        .error.allocator = &world->pool.allocator};
    world->report = &report;
    world->callback_depth++;
    /* An agent that a sensor spawns must sense too before it thinks, and may bring a new feed.
     * So must one whose interval a sensor changes. */
    for (bool again = false;; again = true) {
        walk(world, &report, &world->shared_feeds, world->shared_feeds.first, sense_shared);
        uint64_t spawned = world->spawn_count;
        uint64_t changed = world->pacing.change_count;
        list_link *first_agent =
            again ? first_newcomer(&world->sensing_agents) : world->sensing_agents.first;
        walk(world, &report, &world->sensing_agents, first_agent, sense_own);
        sense_paced(world, &report);
        if (world->spawn_count == spawned && world->pacing.change_count == changed) {
            break;
        }
    }
    world->pacing.span = span_up_to(world->pacing.span, world->now);
    world->callback_depth--;
    world->report = NULL;
    if (report.worst != IMPEL_OK) {
        imp_fail(world, report.worst, "%s", imp_text_string(&report.error));
    }
    imp_text_free(&report.error);
    return report.worst;
}
