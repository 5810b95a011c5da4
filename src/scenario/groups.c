/* group, disband, join, commander. */
#include "scenario/groups.h"

#include "scenario/verbs.h"

#include <inttypes.h>

troupe *imp_find_troupe(const reader *self, const char *name)
{
    for (size_t i = 0; i < self->test->groups.count; i++) {
        troupe *each = self->test->groups.items[i];
        if (!each->disbanded_on && same_name(each->name, name)) {
            return each;
        }
    }
    return NULL;
}

troupe *imp_read_group(reader *self)
{
    const token *name = imp_scan_word(self, "a group");
    troupe *found = imp_find_troupe(self, name->text);
    guess word = {.written = name->text};
    for (size_t i = self->test->groups.count; !found && i-- > 0;) {
        const troupe *each = self->test->groups.items[i];
        if (is_meant(&word, each->name)) {
            imp_reject(self, name, "'%s' was disbanded on line %" PRIu32, each->name,
                       each->disbanded_on);
        }
    }
    if (!found) {
        imp_reject_unknown(
            self, name, &word,
            imp_format(self->memory, "there is no line 'group %s' before this one", name->text));
    }
    return found;
}

void imp_read_role(reader *self, order *line)
{
    if (imp_read_clause(self, "role")) {
        line->detail = imp_scan_name(self, "a role");
    }
    line->agent->group = line->group;
}

static void read_new_group(reader *self, order *line)
{
    const token *name = imp_scan_word(self, "a name for the group");
    if (imp_find_troupe(self, name->text)) {
        imp_reject(self, name, "there is a group named '%s' already", name->text);
    }
    line->group = ARENA_NEW(self->memory, troupe);
    line->group->name = name->text;
    APPEND(self->memory, &self->test->groups, line->group);
}

static bool create_group(stage *self, const order *line)
{
    return imp_succeeded(self,
                         impel_group_create(self->world, line->group->name, &line->group->id));
}

static void read_disband(reader *self, order *line)
{
    line->group = imp_read_group(self);
    line->group->disbanded_on = line->line;
}

static bool disband(stage *self, const order *line)
{
    return imp_succeeded(self, impel_group_destroy(self->world, line->group->id));
}

static void read_join(reader *self, order *line)
{
    line->agent = imp_read_addressee(self, true);
    if (!imp_read_if(self, "null")) {
        line->group = imp_read_group(self);
    }
    imp_read_role(self, line);
}

static bool join(stage *self, const order *line)
{
    return imp_succeeded(
        self, impel_agent_set_group(self->world, line->agent->id, group_id_of(line), line->detail));
}

static void read_commander(reader *self, order *line)
{
    line->group = imp_read_group(self);
    if (!imp_read_if(self, "null")) {
        const token *name = imp_scan_word(self, "an agent or 'null'");
        line->agent = imp_find_actor(self, name);
        imp_require_alive(self, line->agent, name);
    }
}

static bool set_commander(stage *self, const order *line)
{
    impel_agent_id commander = line->agent ? line->agent->id : (impel_agent_id){0};
    return imp_succeeded(self, impel_group_set_commander(self->world, line->group->id, commander));
}

const topic imp_group_topic = {
    .verbs = (const verb[]){{"group", CHANGES, read_new_group, create_group},
                            {"disband", CHANGES, read_disband, disband},
                            {"join", CHANGES, read_join, join},
                            {"commander", CHANGES, read_commander, set_commander},
                            {0}},
    .subjects = (const subject[]){{0}}};
