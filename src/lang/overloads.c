/* Java's choice among overloads. */
#include "lang/members.h"

static const data_type *parameter_type(const overload *self, size_t index)
{
    return self->parameters.members.items[index]->type;
}

bool imp_fits(const overload *self, const term_list *arguments, fit_rule *rule)
{
    bool all_fit = arguments->count == self->parameters.members.count;
    for (size_t i = 0; all_fit && i < arguments->count; i++) {
        all_fit = rule(arguments->items[i]->type, parameter_type(self, i));
    }
    return all_fit;
}

const char *imp_list_overloads(checker *c, const family *named)
{
    enum { MOST_LISTED = 4 };
    text known = {.allocator = &c->scratch->allocator};
    size_t count = named->overloads.count;
    imp_text_printf(&known, "%s", count > 1 ? "are" : "is only");
    for (size_t i = 0; i < count && i <= MOST_LISTED; i++) {
        const char *signature = i < MOST_LISTED ? named->overloads.items[i]->signature : "...";
        imp_text_printf(&known, "%s%s", i > 0 ? ", " : " ", signature);
    }
    return imp_text_string(&known);
}

static bool is_as_specific(const overload *self, const overload *other)
{
    for (size_t i = 0; i < self->parameters.members.count; i++) {
        if (!imp_widens(parameter_type(self, i), parameter_type(other, i))) {
            return false;
        }
    }
    return true;
}

/* An overload that fits, and that `self` does not beat; or NULL. */
static const overload *rival_of(const overload *self, const family *named,
                                const term_list *arguments)
{
    for (size_t i = 0; i < named->overloads.count; i++) {
        const overload *each = named->overloads.items[i];
        if (imp_fits(each, arguments, imp_widens) && !is_as_specific(self, each)) {
            return each;
        }
    }
    return NULL;
}

const overload *imp_choose_overload(checker *c, const family *named, const token *name,
                                    term_list *arguments)
{
    const overload *best = NULL;
    for (size_t i = 0; i < named->overloads.count; i++) {
        const overload *each = named->overloads.items[i];
        if (imp_fits(each, arguments, imp_widens) && (!best || is_as_specific(each, best))) {
            best = each;
        }
    }
    const overload *rival = best ? rival_of(best, named, arguments) : NULL;
    if (rival) {
        imp_error(c->log, name->where, "both %s and %s fit; choose one with a cast",
                  best->signature, rival->signature);
        return NULL;
    }
    for (size_t i = 0; best && i < arguments->count; i++) {
        arguments->items[i] = imp_convert(c, arguments->items[i], parameter_type(best, i));
    }
    return best;
}
