#include "core/apply.h"

#include "plan/aftermath.h"
#include "plan/values.h"

/* One record, as it is being read. */
typedef struct update {
    store *store;
    memory *memory;
    const wme_type *type;
    bucket *members; /* of that type in that memory */
    const in_wmes *order;
    payload values;
} update;

static inline wme_key take_key(update *self)
{
    if (self->type->fields.slots[self->type->key].kind != KIND_STRING) {
        return (wme_key){.bits = payload_cell(&self->values).bits};
    }
    frame_text name = imp_payload_text(&self->values);
    return (wme_key){.bytes = name.bytes, .length = name.length};
}

/* The next value. A String is made only if it is neither `current` nor `reported`. */
static cell take_field(update *self, value_kind kind, cell current, cell reported)
{
    if (kind != KIND_STRING) {
        return payload_cell(&self->values);
    }
    frame_text given = imp_payload_text(&self->values);
    if (string_is(current.ref, given.bytes, given.length)) {
        return current;
    }
    return string_is(reported.ref, given.bytes, given.length)
               ? reported
               : string_from_frame(self->store, given);
}

/* The usual case, with no Strings and nothing that an agent has set. `given` has a bit for each of
 * the values to take. Returns the fields that have changed. */
static inline slot_mask write_numbers(wme *written, slot_mask given, payload *values)
{
    slot_mask changed = 0;
    for (; given; given &= given - 1) {
        unsigned slot = lowest_bit(given);
        cell value = payload_cell(values);
        changed |= (slot_mask)(written->fields[slot].bits != value.bits) << slot;
        written->fields[slot] = value;
    }
    return changed;
}

static inline void announce_numbers(store *shared, wme *written, slot_mask given, payload *values)
{
    slot_mask changed = write_numbers(written, given, values);
    if (changed) {
        imp_wme_announce(shared, written, changed);
    }
}

OUT_OF_LINE static void write_any_fields(update *self, wme *written)
{
    const wme_type *type = self->type;
    for (uint32_t slot = 0; slot < type->fields.slot_count; slot++) {
        if (!is_given(self->order, slot)) {
            continue;
        }
        value_kind kind = type->fields.slots[slot].kind;
        cell current = written->fields[slot];
        cell reported = written->reported ? written->reported[slot] : current;
        cell value = take_field(self, kind, current, reported);
        /* What an agent has set survives for as long as the sensor has no news of that field. */
        if (self->order->head.kind == IN_REPORT && cells_same(kind, value, reported)) {
            continue;
        }
        if (written->reported) {
            written->reported[slot] = value;
        }
        if (!cells_same(kind, value, current)) {
            written->fields[slot] = value;
            imp_wme_announce(self->store, written, slot_bit(slot));
        }
    }
}

static inline void write_fields(update *self, wme *written)
{
    if (self->type->is_small_and_numeric && !written->reported) {
        announce_numbers(self->store, written, self->order->given, &self->values);
    } else {
        write_any_fields(self, written);
    }
}

static inline void renew(store *shared, entry *member)
{
    if (member->expiry.position || entry_wme(member)->type->lifetime) {
        imp_entry_renew(shared, member);
    }
}

static inline entry *rewrite(update *self, entry *member)
{
    write_fields(self, entry_wme(member));
    renew(self->store, member);
    return member;
}

OUT_OF_LINE static entry *add(update *self, wme_key key)
{
    wme *added = imp_wme_create(self->store, NO_MAKER, self->type);
    if (self->type->key != NO_INDEX) {
        added->fields[self->type->key] =
            key.bytes ? string_from_frame(self->store, (frame_text){key.bytes, key.length})
                      : bits_cell(key.bits);
    }
    write_fields(self, added);
    return imp_memory_add(self->store, self->memory, added);
}

/* The first place from `link` on whose WME is of exactly the update's type. */
static place *next_exact(const update *self, list_link *link)
{
    while (link && CONTAINER_OF(link, place, link)->wme->type != self->type) {
        link = link->next;
    }
    return LIST_ITEM(link, place, link);
}

/* For a type that has a key: whether its own bucket finds a WME by that cell. */
static inline bool has_own_number(const wme_type *type)
{
    return type->is_small_and_numeric && type->key_depth == type->depth;
}

static inline entry *find_keyed(const update *self, wme_key key)
{
    return has_own_number(self->type) ? find_numbered(self->members, bits_cell(key.bits))
                                      : imp_memory_find(self->store, self->memory, self->type, key);
}

static inline entry *write_keyed(update *self)
{
    wme_key key = take_key(self);
    entry *member = self->order->head.kind == IN_ADD ? NULL : find_keyed(self, key);
    return member && type_is(entry_wme(member)->type, self->type) ? rewrite(self, member)
                                                                  : add(self, key);
}

static entry *write_keyless(update *self, place *existing)
{
    return existing ? rewrite(self, entry_at(existing)) : add(self, (wme_key){0});
}

/* Also clears the marks of those that were reported. */
static void withdraw_unreported(update *self, place *first, bool with_subtypes)
{
    for (place *next = first; next;) {
        entry *member = entry_at(next);
        bool counts = with_subtypes || next->wme->type == self->type;
        next = LIST_NEXT(next, place, link);
        if (counts && !member->in_report) {
            imp_entry_withdraw(self->store, member);
        } else {
            member->in_report = false;
        }
    }
}

OUT_OF_LINE static void report(update *self)
{
    const bucket *members = self->members;
    place *unmatched = next_exact(self, members->places.first);
    while (self->values.at < self->values.end) {
        const char *start = self->values.at;
        entry *member;
        if (self->type->key != NO_INDEX) {
            member = write_keyed(self);
        } else {
            place *existing = unmatched;
            unmatched = existing ? next_exact(self, existing->link.next) : NULL;
            member = write_keyless(self, existing);
        }
        skip_if_blank(&self->values, start);
        member->in_report = true;
        entry_wme(member)->sensed = true;
    }
    withdraw_unreported(self, LIST_FIRST(&members->places, place, link), false);
}

static void remove_by_key(update *self)
{
    entry *member = find_keyed(self, take_key(self));
    if (member && type_is(entry_wme(member)->type, self->type)) {
        imp_entry_withdraw(self->store, member);
    }
}

OUT_OF_LINE static void apply_any(store *shared, memory *changed, bucket *members,
                                  const in_wmes *order)
{
    update change = {.store = shared,
                     .memory = changed,
                     .type = members->type,
                     .members = members,
                     .order = order,
                     .values = PAYLOAD_OF(order)};
    if (order->head.kind == IN_REMOVE) {
        remove_by_key(&change);
        return;
    }
    if (order->head.kind == IN_CLEAR) {
        withdraw_unreported(&change, LIST_FIRST(&members->places, place, link), true);
        return;
    }
    change.values = wmes_in(order, change.type->fields.slot_count);
    if (order->head.kind == IN_REPORT) {
        report(&change);
    } else if (change.type->key != NO_INDEX) {
        write_keyed(&change);
    } else {
        write_keyless(&change, order->head.kind == IN_PUT
                                   ? next_exact(&change, members->places.first)
                                   : NULL);
    }
}

/* The two usual changes. Each gives false if apply_any is still needed, which is none the worse for
 * finding a WME already written. */

/* What an agent knows of itself is one WME, time after time, with nothing to add, remove, renew or
 * look up. */
static inline bool rewrite_sole(store *shared, bucket *members, const in_wmes *order)
{
    bool rewrites = order->head.kind == IN_PUT || order->head.kind == IN_REPORT;
    if (!rewrites || order->head.size == sizeof *order || members->count != 1) {
        return false;
    }
    wme *sole = members->oldest;
    bool is_leaving = shared->lifetimes.heap.count > 0 &&
                      CONTAINER_OF(members->places.first, entry, places[0].link)->expiry.position;
    if (sole->type != members->type || sole->reported || sole->entry_count > 1 || is_leaving ||
        members->has_listings) {
        return false;
    }
    sole->sensed |= order->head.kind == IN_REPORT;
    payload values = PAYLOAD_OF(order);
    slot_mask changed = write_numbers(sole, order->given, &values);
    if (changed) {
        wake_watchers(shared, &sole->watches, changed);
        wake_watchers(shared, &members->watches, changed);
    }
    return values.at == values.end;
}

/* What it knows of others is put and removed by number. */
static inline bool change_numbered(store *shared, const bucket *members, const in_wmes *order)
{
    if (order->head.kind != IN_PUT && order->head.kind != IN_REMOVE) {
        return false;
    }
    payload values = PAYLOAD_OF(order);
    entry *member = find_numbered(members, payload_cell(&values));
    if (order->head.kind == IN_REMOVE) {
        if (member) {
            imp_entry_withdraw(shared, member);
        }
        return true;
    }
    if (!member || entry_wme(member)->reported) {
        return false;
    }
    announce_numbers(shared, entry_wme(member), order->given, &values);
    renew(shared, member);
    return true;
}

static inline void apply_wmes(core *self, const in_wmes *order)
{
    store *shared = &self->planner.store;
    memory *changed = imp_core_memory(self, order->memory);
    if (!changed) {
        return;
    }
    const wme_type *type = self->catalog->types.items[order->type];
    bucket *members = bucket_of(shared, changed, type);
    bool is_done = type->is_simple ? rewrite_sole(shared, members, order)
                                   : type->key != NO_INDEX && has_own_number(type) &&
                                         change_numbered(shared, members, order);
    if (!is_done) {
        apply_any(shared, changed, members, order);
    }
}

const char *imp_apply_wmes(core *self, payload records, lookout *ahead)
{
    report_lookout reports = look_out_for_reports(records);
    bool fetches_reports = next_is(records, IN_REPORT) && dwarfs_cache(&self->planner.store.pool);
    do {
        if (fetches_reports) {
            look_ahead_at_reports(&reports, self);
        } else if (ahead && (next_is(records, IN_PUT) || next_is(records, IN_REMOVE))) {
            look_ahead(ahead, self);
        }
        apply_wmes(self, (const in_wmes *)first_record(records));
        settle_change(&self->planner);
        records.at += first_record(records)->size;
    } while (records.at != records.end && first_record(records)->kind >= IN_PUT);
    return records.at;
}
