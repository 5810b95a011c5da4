#include "cli/profile_report.h"

#include "base/alloc.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { NAME_WIDTH = 40, MOST_ADVICE = 3 };

static const char *const kind_names[] = {[IMPEL_COST_BEHAVIOR] = "",
                                         [IMPEL_COST_CHART] = "chart ",
                                         [IMPEL_COST_CHOICE] = "choosing ",
                                         [IMPEL_COST_PRECONDITION] = "precondition ",
                                         [IMPEL_COST_CONTEXT_CONDITION] = "context_condition ",
                                         [IMPEL_COST_SUCCESS_CONDITION] = "success_condition ",
                                         [IMPEL_COST_SUCCESS_TEST] = "success_test ",
                                         [IMPEL_COST_IF] = "if ",
                                         [IMPEL_COST_GUARD] = "guard ",
                                         [IMPEL_COST_CODE] = "code in ",
                                         [IMPEL_COST_POLL] = "polling for ",
                                         [IMPEL_COST_STATE] = "state ",
                                         [IMPEL_COST_TRANSITION] = ""};

static double percent(uint64_t part, uint64_t whole)
{
    return whole > 0 ? 100.0 * (double)part / (double)whole : 0;
}

/* At most five digits, and a dash for zero. */
static void print_count(uint64_t count)
{
    const char *unit = " kMGTP";
    for (; count >= 100000; unit++) {
        count = count / 1000 + (count % 1000 >= 500);
    }
    if (count == 0) {
        printf("%8s", "-");
    } else if (*unit == ' ') {
        printf("%8" PRIu64, count);
    } else {
        printf("%7" PRIu64 "%c", count, *unit);
    }
}

static void print_place(const impel_cost *cost)
{
    const char *slash = strrchr(cost->file, '/');
    printf("%s:%" PRIu32, slash ? slash + 1 : cost->file, cost->line);
}

static bool begins_character(char byte)
{
    return ((unsigned char)byte & 0xC0) != 0x80;
}

/* Ends a row with what it is about, cut or padded to its column, and where that is. */
static void print_subject(const impel_cost *cost)
{
    const char *name = cost->kind == IMPEL_COST_CODE ? cost->owner->name : cost->name;
    int room = NAME_WIDTH + 2 - printf("  %s", kind_names[cost->kind]);
    int length = 0;
    for (const char *at = name; *at; at++) {
        length += begins_character(*at);
    }
    const char *ending = length > room ? "..." : "";
    room -= (int)strlen(ending);
    for (; *name && (room > 0 || !begins_character(*name)); name++) {
        room -= begins_character(*name);
        putchar(*name);
    }
    printf("%s%*s  ", ending, room, "");
    print_place(cost);
    putchar('\n');
}

/* Tables. */

typedef struct section {
    const char *columns, *title;
    /* What it ranks by; zero for a cost that it does not list. */
    uint64_t (*weigh)(const impel_cost *cost);
    void (*print_counts)(const impel_cost *cost, const impel_cost *total);
} section;

static uint64_t work_of_whole(const impel_cost *cost)
{
    return cost->owner ? 0 : cost->work;
}

static uint64_t work_of_part(const impel_cost *cost)
{
    return cost->owner ? cost->work : 0;
}

static uint64_t vain_wakes(const impel_cost *cost)
{
    return cost->owner ? cost->in_vain : 0;
}

static uint64_t moves(const impel_cost *cost)
{
    return cost->kind >= IMPEL_COST_STATE ? cost->runs : 0;
}

static void print_work(const impel_cost *cost, const impel_cost *total)
{
    printf("%5.1f%%", percent(cost->work, total->work));
    print_count(cost->runs);
    print_count(cost->steps);
    print_count(cost->instructions);
    print_count(cost->wmes_tried);
}

static void print_wakes(const impel_cost *cost, const impel_cost *total)
{
    printf("%5.1f%%", percent(cost->work, total->work));
    print_count(cost->runs);
    print_count(cost->wakes);
    print_count(cost->in_vain);
    printf("%7.1f%%", percent(cost->in_vain, cost->wakes));
}

static void print_moves(const impel_cost *cost, const impel_cost *total)
{
    (void)total;
    printf("%6s", "");
    print_count(cost->runs);
    printf("%24s", "");
}

#define WORK_COLUMNS "  work    runs   steps   instr    WMEs"

static const section sections[] = {
    {WORK_COLUMNS, "Behaviors and charts", work_of_whole, print_work},
    {WORK_COLUMNS, "Their parts", work_of_part, print_work},
    {"  work    runs   woken in vain   share", "Woken in vain", vain_wakes, print_wakes},
    {"          runs", "States and transitions", moves, print_moves}};

/* The index of the heaviest that ranks after `previous`; `cost_count` stands for none in both. */
static size_t next_in_rank(const section *self, const impel_profile *profile, size_t previous)
{
    size_t best = profile->cost_count;
    uint64_t most = 0;
    uint64_t limit = previous < best ? self->weigh(profile->costs[previous]) : UINT64_MAX;
    for (size_t i = 0; i < profile->cost_count; i++) {
        uint64_t weight = self->weigh(profile->costs[i]);
        if (weight > most && (weight < limit || (weight == limit && i > previous))) {
            best = i;
            most = weight;
        }
    }
    return best;
}

static void print_section(const section *self, const impel_profile *profile, uint64_t top)
{
    size_t at = next_in_rank(self, profile, profile->cost_count);
    if (at < profile->cost_count) {
        printf("\n%-*s  %s\n", (int)strlen(WORK_COLUMNS), self->columns, self->title);
    }
    for (; at < profile->cost_count && top > 0; at = next_in_rank(self, profile, at), top--) {
        self->print_counts(profile->costs[at], profile->total);
        print_subject(profile->costs[at]);
    }
}

/* Advice. */

static void begin_advice(const impel_cost *cost, bool is_first)
{
    printf("%s  ", is_first ? "\nWhat to change\n" : "");
    print_place(cost);
}

/* False if it has nothing to say. */
static bool advise(const impel_cost *cost, bool is_first)
{
    enum { MANY_WMES = 8, MANY_WAKES = 100, MANY_INSTRUCTIONS = 200 };
    bool is_restless = cost->in_vain >= MANY_WAKES && percent(cost->in_vain, cost->runs) >= 75;
    if (is_restless && cost->kind == IMPEL_COST_POLL) {
        begin_advice(cost, is_first);
        printf(" finds no behavior for %s time after time.\n    Wait for what"
               " it needs, with a success_test on a wait: that costs nothing until it is woken.\n",
               cost->name);
    } else if (cost->wmes_tried / cost->runs >= MANY_WMES) {
        begin_advice(cost, is_first);
        printf(" tries %" PRIu64 " WMEs in a run.\n    Compare a field by == ahead of any other"
               " test, so that an index finds them; or keep fewer in that memory.\n",
               cost->wmes_tried / cost->runs);
    } else if (is_restless && cost->reads_clock) {
        begin_advice(cost, is_first);
        puts(" reads the clock, so it is tested in every tick.\n"
             "    Use wait, timeout or after instead.");
    } else if (is_restless) {
        begin_advice(cost, is_first);
        printf(" is woken in vain by changes to %s.\n    Read what changes less often, such as a"
               " flag that the game sets, or wait for an event.\n",
               *cost->reads ? cost->reads : "the variables or fields that it reads");
    } else if (cost->instructions / cost->runs >= MANY_INSTRUCTIONS) {
        begin_advice(cost, is_first);
        printf(" takes %" PRIu64 " instructions in a run.\n    Keep its result in a variable,"
               " or have the game work it out.\n",
               cost->instructions / cost->runs);
    } else {
        return false;
    }
    return true;
}

void imp_print_profile(const impel_profile *profile, uint64_t top)
{
    enum { LEAST_PERCENT = 5 };
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        print_section(&sections[i], profile, top);
    }
    int given = 0;
    for (size_t i = 0; i < profile->cost_count && given < MOST_ADVICE; i++) {
        const impel_cost *each = profile->costs[i];
        if (percent(work_of_part(each), profile->total->work) >= LEAST_PERCENT) {
            given += advise(each, given == 0);
        }
    }
}
