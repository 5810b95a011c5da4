#include "line.h"
#include "timers.h"

struct impel_stock {
    impel_timers timers;
    impel_print_callback *print;
    void *user;
};

static void announce(impel_stock *stock, const char *verb, const impel_act *act)
{
    if (!stock->print) {
        return;
    }
    act_line line = {.owner = &stock->timers.part};
    imp_line_add(&line, verb);
    imp_line_add(&line, act->arg_count > 0 ? " " : "");
    imp_line_add_values(&line, act->args, act->arg_count);
    imp_line_print(&line, stock->print, stock->user);
}

static impel_outcome start_instant(const impel_act *act, void *stock)
{
    announce(stock, "act", act);
    return IMPEL_SUCCESS;
}

static impel_outcome start_running(impel_stock *stock, const impel_act *act, impel_outcome outcome)
{
    if (!imp_timers_add(&stock->timers, act, (act_ending){.outcome = outcome})) {
        return IMPEL_FAILURE;
    }
    imp_timers_set_due(&stock->timers, act->id, outcome == IMPEL_RUNNING ? IMPEL_NEVER : 0);
    announce(stock, "start", act);
    return IMPEL_RUNNING;
}

static impel_outcome start_finish(const impel_act *act, void *stock)
{
    return start_running(stock, act, IMPEL_SUCCESS);
}

static impel_outcome start_fail(const impel_act *act, void *stock)
{
    return start_running(stock, act, IMPEL_FAILURE);
}

static impel_outcome start_hold(const impel_act *act, void *stock)
{
    return start_running(stock, act, IMPEL_RUNNING);
}

static impel_outcome abort_running(const impel_act *act, void *user)
{
    impel_stock *stock = user;
    const impel_act *started = imp_timers_find(&stock->timers, act->id);
    if (started) {
        imp_timers_set_due(&stock->timers, act->id, IMPEL_NEVER);
        announce(stock, "abort", started);
    }
    return IMPEL_SUCCESS;
}

static impel_status bind_all(impel_stock *stock)
{
    const impel_actuator actuators[] = {
        {.name = "Instant", .start = start_instant, .instant = true},
        {.name = "Finish", .start = start_finish, .abort = abort_running},
        {.name = "Fail", .start = start_fail, .abort = abort_running},
        {.name = "Hold", .start = start_hold, .abort = abort_running},
    };
    part *self = &stock->timers.part;
    for (size_t i = 0; i < sizeof actuators / sizeof *actuators; i++) {
        impel_status status = imp_part_bind_actuator(self, actuators[i], NULL, NULL);
        if (status != IMPEL_OK) {
            while (i > 0) {
                impel_unbind_actuator(self->world, actuators[--i].name);
            }
            return status;
        }
    }
    return IMPEL_OK;
}

impel_status impel_bind_stock(impel_world *world, impel_print_callback *print, void *user,
                              impel_stock **out)
{
    if (!world) {
        return IMPEL_INVALID;
    }
    if (!out) {
        return impel_set_error(world, IMPEL_INVALID, "there is nowhere to put the stock actuators");
    }
    impel_stock *stock = imp_part_create(world, sizeof *stock, imp_timers_clear);
    if (!stock) {
        return IMPEL_NO_MEMORY;
    }
    stock->print = print;
    stock->user = user;
    impel_status status = bind_all(stock);
    if (status == IMPEL_OK) {
        *out = stock;
    }
    imp_part_release(stock);
    return status;
}

impel_status impel_stock_update(impel_stock *stock)
{
    return stock ? impel_timers_update(&stock->timers) : IMPEL_INVALID;
}

impel_resumption impel_stock_adopt(impel_stock *stock, const impel_act *act,
                                   const impel_stock *former, impel_act_id saved_id)
{
    bool is_adopted = stock && act && former && former != stock &&
                      imp_timers_adopt(&stock->timers, act, &former->timers, saved_id);
    return is_adopted ? IMPEL_RESUMPTION_CONTINUE : IMPEL_RESUMPTION_RESTART;
}

size_t impel_stock_pending(const impel_stock *stock)
{
    return stock ? stock->timers.count : 0;
}
