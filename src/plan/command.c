#include "plan/command.h"

#include "plan/checks.h"
#include "plan/events.h"
#include "plan/teams.h"

static const char *spell_role(planner *shared, const char *role)
{
    imp_text_clear(&shared->message);
    imp_role_name(&shared->message, role);
    return imp_text_string(&shared->message);
}

/* Its conditions do not watch which group it is in or which it commands, as that seldom changes. */
static void reconsider(agent *self)
{
    if (self && self->root) {
        take_woken_checks(self->planner);
        imp_wake_all_checks(self);
    }
}

/* Takes one more use of the role. */
static void move(agent *self, group *joined, named_memory *role)
{
    memory *own = &self->mind.memory;
    if (own->role == role && group_of(own) == joined) {
        return;
    }
    if (self->root) {
        imp_fail_teams(self);
    }
    role->users++;
    imp_group_join(store_of(self), joined, own, role);
    reconsider(self);
}

void imp_join_group(agent *self, group *joined, const char *role)
{
    if (!role) {
        move(self, joined, self->entity->role);
        return;
    }
    named_memory *named = imp_named_open(store_of(self), spell_role(self->planner, role));
    move(self, joined, named);
    imp_named_close(store_of(self), named);
}

void imp_appoint_commander(planner *shared, group *commanded, agent *commander)
{
    agent *former = owner_of(commanded->commander);
    imp_group_set_commander(&shared->store, commanded, commander ? &commander->mind.memory : NULL);
    reconsider(former);
    reconsider(commander);
}

void imp_close_group(planner *shared, group *closed)
{
    imp_appoint_commander(shared, closed, NULL);
    while (closed->members.first) {
        memory *owned = LIST_FIRST(&closed->members, standing, member_link)->owner;
        move(owner_of(owned), NULL, owned->role);
    }
    imp_group_destroy(&shared->store, closed);
}

static agent *commander_of(const agent *self)
{
    const group *own = group_of(&self->mind.memory);
    return own && own->commander != &self->mind.memory ? owner_of(own->commander) : NULL;
}

static muster muster_of(agent *self, const char *role)
{
    const standing *own = self->mind.memory.standing;
    return (muster){.commander = self,
                    .regroupings = store_of(self)->regroupings,
                    .takes_all = !role,
                    .role = role ? imp_named_find(store_of(self), spell_role(self->planner, role))
                                 : NULL,
                    .group = own ? LIST_FIRST(&own->commands, group, command_link) : NULL};
}

static agent *next_subordinate(muster *self)
{
    while (self->group) {
        self->passed++;
        self->at = self->at ? LIST_NEXT(self->at, standing, member_link)
                            : LIST_FIRST(&self->group->members, standing, member_link);
        if (!self->at) {
            self->group = LIST_NEXT(self->group, group, command_link);
        } else if (owner_of(self->at->owner) != self->commander &&
                   (self->takes_all || self->at->owner->role == self->role)) {
            self->found++;
            return owner_of(self->at->owner);
        }
    }
    return NULL;
}

static const char *role_argument(const vm *machine)
{
    const string *role = machine->arguments[0].ref;
    return role ? role->bytes : NULL;
}

static cell agent_cell(const agent *given)
{
    return bits_cell(given ? id_of(given) : 0);
}

/* Also watches them. */
static int64_t count_subordinates(agent *self, vm *machine, const muster *walk)
{
    const memory *own = &self->mind.memory;
    int64_t count = 0;
    for (group *each = (group *)walk->group; each; each = LIST_NEXT(each, group, command_link)) {
        note_read(machine, &each->watches, WATCH_ALL);
        count += walk->takes_all ? each->member_count : imp_group_count(each, walk->role);
        count -= group_of(own) == each && (walk->takes_all || own->role == walk->role);
        machine->fuel--;
    }
    return count;
}

/* A loop over them goes on from where its last pass stopped. */
static agent *find_subordinate(agent *self, vm *machine, int64_t wanted)
{
    muster walk = muster_of(self, role_argument(machine));
    int64_t count = count_subordinates(self, machine, &walk);
    if (wanted < 0 || wanted >= count) {
        return NULL;
    }
    muster *latest = &self->planner->muster;
    if (latest->commander != self || latest->regroupings != walk.regroupings ||
        latest->takes_all != walk.takes_all || latest->role != walk.role ||
        latest->found > wanted + 1) {
        *latest = walk;
    }
    size_t passed_before = latest->passed;
    while (latest->found <= wanted) {
        next_subordinate(latest);
    }
    machine->fuel -= (int64_t)(latest->passed - passed_before);
    return owner_of(latest->at->owner);
}

/* The world's own group tells nobody of a change. */
static cell ask_of_members(agent *self, vm *machine)
{
    const group *own = group_of(&self->mind.memory);
    if (!own) {
        depend_on_time(machine);
    }
    const char *name = role_argument(machine);
    const named_memory *role =
        name ? imp_named_find(machine->store, spell_role(self->planner, name)) : NULL;
    if (machine->request == REQUEST_MEMBER_COUNT && !name) {
        return int_cell(own ? own->member_count : machine->store->ungrouped_count);
    }
    if (machine->request == REQUEST_MEMBER_COUNT) {
        return int_cell(role ? imp_group_count(own, role) : 0);
    }
    const list *players = role ? imp_group_players(own, role) : NULL;
    return bits_cell(players ? LIST_FIRST(players, memory, role_link)->owner : 0);
}

static cell own_role(agent *self)
{
    const char *name = self->mind.memory.role->name;
    return ref_cell(
        imp_string_create(store_of(self), id_of(self), name, strlen(name) - strlen(ROLE_SUFFIX)));
}

/* False if some receiver has too many events waiting. */
static bool order(muster *walk, const queued_event *sent)
{
    bool all_queued = true;
    for (agent *each; (each = next_subordinate(walk));) {
        all_queued = imp_queue_event(each, sent) && all_queued;
    }
    return all_queued;
}

/* Likewise. The world's own group has no list of members. */
static bool broadcast(const agent *self, vm *machine, const queued_event *sent)
{
    const group *own = group_of(&self->mind.memory);
    const roster *everyone = &self->planner->roster;
    bool all_queued = true;
    if (own) {
        LIST_FOR_EACH (const standing, mate, &own->members, member_link) {
            agent *each = owner_of(mate->owner);
            all_queued &= each == self || imp_queue_event(each, sent);
        }
    } else {
        for (size_t i = 0; i < everyone->agents.count; i++) {
            agent *each = everyone->agents.items[i];
            bool is_mate = each && each != self && !group_of(&each->mind.memory);
            all_queued &= !is_mate || imp_queue_event(each, sent);
        }
    }
    machine->fuel -= (int64_t)(own ? own->member_count : everyone->agents.count) * 8;
    return all_queued;
}

static vm_stop send(agent *self, vm *machine)
{
    bool is_order = machine->request == REQUEST_ORDER;
    const wme *original = machine->arguments[is_order].ref;
    if (!original) {
        return imp_vm_fail(machine, VM_FAULT, "cannot send null");
    }
    queued_event sent = {.declared = imp_copy_event(self, original)};
    bool is_sent = true;
    if (is_order) {
        muster walk = muster_of(self, role_argument(machine));
        is_sent = order(&walk, &sent);
        machine->fuel -= (int64_t)walk.passed * 8;
    } else if (machine->request == REQUEST_BROADCAST) {
        is_sent = broadcast(self, machine, &sent);
    } else if (commander_of(self)) {
        is_sent = imp_queue_event(commander_of(self), &sent);
    }
    return is_sent ? VM_RUNNING : imp_fail_to_send(machine);
}

vm_stop imp_serve_group(agent *self, vm *machine)
{
    cell *arguments = machine->arguments;
    group *own = group_of(&self->mind.memory);
    if (own) {
        note_read(machine, &own->watches, WATCH_ALL);
    }
    switch (machine->request) {
    case REQUEST_ROLE:
        arguments[0] = own_role(self);
        break;
    case REQUEST_MEMBER:
    case REQUEST_MEMBER_COUNT:
        arguments[0] = ask_of_members(self, machine);
        break;
    case REQUEST_COMMANDER:
        arguments[0] = agent_cell(commander_of(self));
        break;
    case REQUEST_SUBORDINATE:
        arguments[0] = agent_cell(find_subordinate(self, machine, arguments[1].i));
        break;
    case REQUEST_SUBORDINATE_COUNT: {
        muster walk = muster_of(self, role_argument(machine));
        arguments[0] = int_cell(count_subordinates(self, machine, &walk));
        break;
    }
    default:
        return send(self, machine);
    }
    return VM_RUNNING;
}

static const char *after_prefix(const char *whole, const char *prefix)
{
    return strncmp(whole, prefix, strlen(prefix)) == 0 ? whole + strlen(prefix) : NULL;
}

static agent *agent_numbered(const planner *shared, const char *digits)
{
    uint64_t id = 0;
    for (; *digits; digits++) {
        if (*digits < '0' || *digits > '9' || id > (UINT64_MAX - 9) / 10) {
            return NULL;
        }
        id = id * 10 + (uint64_t)(*digits - '0');
    }
    return find_agent(shared, id);
}

/* A role is looked for among the subordinates, and failing that in the agent's own group. */
static bool send_to_role(agent *self, const char *role, const queued_event *sent)
{
    muster walk = muster_of(self, role);
    muster trial = walk;
    if (next_subordinate(&trial)) {
        return order(&walk, sent);
    }
    const list *players =
        walk.role ? imp_group_players(group_of(&self->mind.memory), walk.role) : NULL;
    return players && imp_queue_event(owner_of(LIST_FIRST(players, memory, role_link)), sent);
}

bool imp_send_to_target(agent *self, const char *target, const queued_event *sent)
{
    const char *role = after_prefix(target, "#_role_");
    const char *number = after_prefix(target, "#_scxml_");
    if (role || strcmp(target, "#_subordinates") == 0) {
        return send_to_role(self, role, sent);
    }
    agent *receiver = number ? agent_numbered(self->planner, number) : NULL;
    receiver = strcmp(target, "#_commander") == 0 ? commander_of(self) : receiver;
    return receiver && imp_queue_event(receiver, sent);
}
