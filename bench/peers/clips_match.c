/* The match workload in CLIPS 6.30. Facts go in through the C API, with no parsing. That API has no
 * modify, so a change is a retraction and an assertion, as it is within the modify command. */
#include "../match_game.h"

#include <clips/clips.h>

/* The facts of one template. */
typedef struct table {
    void *template;
    const char *strength; /* the slot beside the id, if any */
    void **facts;         /* by id */
} table;

/* Globals, as that is the fastest way for the rule's action to reach them. */
static trial played;
static int tick;
static table units, targets, engaged;

static table create_table(void *clips, const char *name, const char *strength)
{
    return (table){EnvFindDeftemplate(clips, name), strength,
                   allocate(played.count, sizeof(void *))};
}

static void fill_slot(void *clips, void *made, const char *slot, int value)
{
    DATA_OBJECT field;
    SetType(field, INTEGER);
    SetValue(field, EnvAddLong(clips, value));
    EnvPutFactSlot(clips, made, slot, &field);
}

static void retract(void *clips, table *from, int id)
{
    if (from->facts[id]) {
        EnvRetract(clips, from->facts[id]);
        from->facts[id] = NULL;
    }
}

static void put(void *clips, table *into, fighter given)
{
    retract(clips, into, given.id);
    void *made = EnvCreateFact(clips, into->template);
    fill_slot(clips, made, "id", given.id);
    if (into->strength) {
        fill_slot(clips, made, into->strength, given.strength);
    }
    into->facts[given.id] = EnvAssert(clips, made);
}

static int engage(void *clips)
{
    int id = (int)EnvRtnLong(clips, 1);
    record_engagement(&played, tick, id, (int)EnvRtnLong(clips, 2), (int)EnvRtnLong(clips, 3));
    put(clips, &engaged, (fighter){.id = id});
    return 0;
}

static void set_up(void *clips)
{
    EnvSetFactDuplication(clips, TRUE); /* skips the search for an equal fact */
    EnvDefineFunction2(clips, "engage", 'v', engage, "engage", "33i");
    EnvBuild(clips, "(deftemplate unit (slot id) (slot power))");
    EnvBuild(clips, "(deftemplate target (slot id) (slot armor))");
    EnvBuild(clips, "(deftemplate engaged (slot id))");
    EnvBuild(clips, "(defrule attack"
                    "  (unit (id ?i) (power ?p))"
                    "  (target (id ?i) (armor ?a&:(< ?a ?p)))"
                    "  (not (engaged (id ?i)))"
                    "  => (engage ?i ?p ?a))");
    EnvReset(clips);
    units = create_table(clips, "unit", "power");
    targets = create_table(clips, "target", "armor");
    engaged = create_table(clips, "engaged", NULL);
    for (int id = 0; id < played.count; id++) {
        if (begins_engaged(id)) {
            put(clips, &engaged, (fighter){.id = id});
        }
        put(clips, &units, first_unit(id));
        put(clips, &targets, first_target(id));
    }
}

int main(int argc, char **argv)
{
    if (!trial_parse(&played, "match", argc, argv)) {
        fputs("usage: clips-bench match UNITS TICKS\n", stderr);
        return 2;
    }
    void *clips = CreateEnvironment();
    set_up(clips);
    for (; trial_begin_tick(&played, tick); tick++) {
        for (int i = 0; i < changes_per_tick(&played); i++) {
            fighter changed = changed_fighter(&played, tick, i);
            put(clips, changes_a_unit(i) ? &units : &targets, changed);
            retract(clips, &engaged, changed.id);
        }
        EnvRun(clips, -1);
    }
    trial_report(&played, 1);
    return 0;
}
